//! Times commands side by side.

use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

/// The variable `SHARIK` names another binary to time.
pub const SHARIK: &str = match option_env!("SHARIK") {
    Some(other) => other,
    None => env!("CARGO_BIN_EXE_sharik"),
};

/// The variable `ROUNDS` gives another number of them.
#[allow(dead_code, reason = "not every bench lets it vary")]
pub fn rounds(usual: usize) -> usize {
    std::env::var("ROUNDS").map_or(usual, |rounds| rounds.parse().expect("ROUNDS is a number"))
}

/// One command's runs, round by round.
#[derive(Default)]
pub struct Runs {
    pub seconds: Vec<f64>,
    pub outputs: Vec<String>,
}

impl Runs {
    /// The median over the rounds of this command's time as a share of the other's.
    pub fn against(&self, other: &Runs) -> f64 {
        median(self.seconds.iter().zip(&other.seconds).map(|(own, other)| own / other))
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn command(program: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

/// The commands take turns, so that a slow spell of the machine falls on them all.
pub fn race<const N: usize>(mut commands: [Command; N], rounds: usize) -> [Runs; N] {
    let mut all = std::array::from_fn(|_| Runs::default());
    for _ in 0..rounds {
        for (command, runs) in commands.iter_mut().zip(&mut all) {
            let start = Instant::now();
            let done = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
            runs.seconds.push(start.elapsed().as_secs_f64());
            assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
            runs.outputs.push(String::from_utf8_lossy(&done.stdout).into_owned());
        }
    }
    all
}
