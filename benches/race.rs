//! Times each workload under sharik, CPython, Lua 5.4 and LuaJIT's interpreter. All must print the same result.
//!
//! `cargo bench --bench race`

mod timing;

use std::fs;
use std::path::{Path, PathBuf};

use timing::{SHARIK, command, race, rounds};

fn main() -> std::io::Result<()> {
    let (folder, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads"), tempfile::tempdir()?);
    let mut programs: Vec<PathBuf> =
        fs::read_dir(&folder)?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;
    programs
        .retain(|path| path.extension().is_some_and(|extension| extension == "py") && !path.ends_with("prelude.py"));
    programs.sort();

    let show =
        |name: &str, ratios: [f64; 3]| println!("{name:10}{}", ratios.map(|ratio| format!("{ratio:14.2}")).concat());
    println!("time / Lua 5.4's\n{:10}{:>14}{:>14}{:>14}", "", "sharik", "luajit -joff", "python3");
    let mut logarithms = [0.0; 3];
    for program in &programs {
        // The other runners get the field's commands from a prelude.
        let joined = |extension: &str| {
            let path = scratch.path().join("joined").with_extension(extension);
            let parts = [folder.join("prelude"), program.clone()]
                .map(|part| fs::read_to_string(part.with_extension(extension)));
            fs::write(&path, parts.into_iter().collect::<Result<String, _>>()?).map(|()| path)
        };
        let (lua, python) = (joined("lua")?, joined("py")?);
        let mut ours = command(SHARIK, ["run", "--max-steps", "100000000000", "--field"]);
        ours.arg(folder.join("field.txt")).arg(program);
        let luajit = command("luajit", [Path::new("-joff"), &lua]);
        let [ours, lua, luajit, cpython] =
            race([ours, command("lua5.4", [&lua]), luajit, command("python3", [&python])], rounds(9));

        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        let ratios = [ours, luajit, cpython].map(|runs| {
            assert_eq!(runs.outputs[0].lines().next(), lua.outputs[0].lines().next(), "{name}");
            runs.against(&lua)
        });
        logarithms.iter_mut().zip(ratios).for_each(|(sum, ratio)| *sum += ratio.ln());
        show(&name, ratios);
    }
    show("mean", logarithms.map(|sum| (sum / programs.len() as f64).exp()));
    Ok(())
}
