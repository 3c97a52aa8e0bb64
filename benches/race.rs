//! Times each workload under sharik, CPython, Lua 5.4 and LuaJIT's interpreter, and sharik's start against CPython's.
//!
//! Runs are interleaved, and a figure is the best of several. All runners must print the same result.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const SHARIK: &str = env!("CARGO_BIN_EXE_sharik");
const RUNNERS: [&str; 4] = ["lua5.4", "luajit -joff", "python3", "sharik"];

fn command(line: &str, file: &Path) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().expect("a command has a name"));
    command.args(words).arg(file);
    command
}

/// The best time of each command in seconds. They must all print the same first line.
fn race<const N: usize>(mut commands: [Command; N], rounds: usize) -> [f64; N] {
    let (mut best, mut result) = ([f64::INFINITY; N], None);
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let done = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
            *best = best.min(start.elapsed().as_secs_f64());
            assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
            let line = String::from_utf8_lossy(&done.stdout).lines().next().unwrap_or_default().to_owned();
            assert_eq!(*result.get_or_insert(line.clone()), line, "{command:?} gives another result");
        }
    }
    best
}

fn sharik(program: &Path, field: &Path) -> Command {
    let mut command = Command::new(SHARIK);
    command.args(["run", "--max-steps", "100000000000", "--field"]).args([field, program]);
    command
}

fn main() -> std::io::Result<()> {
    let (folder, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads"), tempfile::tempdir()?);
    let field = folder.join("field.txt");
    let mut programs: Vec<PathBuf> =
        fs::read_dir(&folder)?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;
    programs
        .retain(|path| path.extension().is_some_and(|extension| extension == "py") && !path.ends_with("prelude.py"));
    programs.sort();

    println!("time / Lua 5.4's\n{:10}{}", "", RUNNERS.map(|runner| format!("{runner:>14}")).concat());
    let mut logarithms = [0.0; RUNNERS.len()];
    for program in &programs {
        // The other runners get the field's commands from a prelude.
        let joined = |extension: &str| {
            let path = scratch.path().join("joined").with_extension(extension);
            let parts = [folder.join("prelude"), program.clone()]
                .map(|part| fs::read_to_string(part.with_extension(extension)));
            fs::write(&path, parts.into_iter().collect::<Result<String, _>>()?).map(|()| path)
        };
        let (lua, python) = (joined("lua")?, joined("py")?);
        let commands = [
            command(RUNNERS[0], &lua),
            command(RUNNERS[1], &lua),
            command(RUNNERS[2], &python),
            sharik(program, &field),
        ];
        let times = race(commands, 5);
        let ratios = times.map(|time| time / times[0]);
        logarithms.iter_mut().zip(ratios).for_each(|(sum, ratio)| *sum += ratio.ln());
        println!(
            "{:10}{}",
            program.file_stem().unwrap_or_default().display(),
            ratios.map(|ratio| format!("{ratio:14.2}")).concat()
        );
    }
    println!("{:10}{}", "mean", logarithms.map(|sum| format!("{:14.2}", (sum / programs.len() as f64).exp())).concat());

    let small = scratch.path().join("small.py");
    fs::write(&small, "print()\n")?;
    let [python, ours] = race([command("python3 -c", Path::new("pass")), sharik(&small, &field)], 30);
    println!("start of `sharik run` / `python3 -c pass`: {:.2}", ours / python);
    Ok(())
}
