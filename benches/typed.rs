//! Times each program in `typed/` under sharik beside its C++ twin built by `g++`. All must print the same result.
//!
//! `cargo bench --bench typed`

mod timing;

use std::path::{Path, PathBuf};

use timing::{SHARIK, command, race, rounds};

const LANGUAGES: [&str; 4] = ["cpp", "pas", "java", "cs"];

fn show(name: &str, ratios: impl IntoIterator<Item = Option<f64>>) {
    let cell = |ratio: Option<f64>| ratio.map_or(" ".repeat(10), |ratio| format!("{ratio:10.2}"));
    println!("{name:12}{}", String::from_iter(ratios.into_iter().map(cell)));
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms = Vec::from_iter(ratios.map(f64::ln));
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}

fn main() -> std::io::Result<()> {
    let (folder, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/typed"), tempfile::tempdir()?);
    let mut programs: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    programs.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    programs.sort();

    println!("time / g++ -O0's\n{:12}{}{:>10}", "", LANGUAGES.map(|name| format!("{name:>10}")).concat(), "g++ -O2");
    let mut rows: Vec<Vec<Option<f64>>> = Vec::new();
    for program in &programs {
        let [plain, optimised] = ["-O0", "-O2"].map(|level| {
            let built = scratch.path().join(format!("built{level}")).to_string_lossy().into_owned();
            let status = command("g++", ["-std=c++17", level, "-o", &built]).arg(program).status();
            assert!(status.is_ok_and(|status| status.success()), "g++ cannot build {}", program.display());
            built
        });
        let native = |built: &str| command(built, [""; 0]);
        let ours = LANGUAGES.map(|language| {
            let twin = Some(program.with_extension(language)).filter(|twin| twin.exists())?;
            Some(command(SHARIK, [Path::new("run"), &twin]))
        });
        let ratios = ours.into_iter().chain([Some(native(&optimised))]).map(|rival| {
            let [rival, plain] = race([rival?, native(&plain)], rounds(9));
            assert_eq!(rival.outputs[0].lines().next(), plain.outputs[0].lines().next(), "{}", program.display());
            Some(rival.against(&plain))
        });
        rows.push(ratios.collect());
        show(&program.file_stem().unwrap_or_default().to_string_lossy(), rows[rows.len() - 1].clone());
    }
    let columns = 0..=LANGUAGES.len();
    show("mean", columns.clone().map(|column| geometric_mean(rows.iter().filter_map(|row| row[column]))));
    show(
        "against C++",
        columns.map(|column| geometric_mean(rows.iter().filter_map(|row| Some(row[column]? / row[0]?)))),
    );
    Ok(())
}
