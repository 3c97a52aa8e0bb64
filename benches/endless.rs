//! How long each endless loop in `endless.txt` takes to be refused. An argument picks those whose names hold it.

#[allow(dead_code)]
mod timing;

use std::fs;
use std::time::Instant;

use timing::{SHARIK, command, median, rounds};

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    let seconds = |(name, program): (&str, &str)| {
        let path = scratch.path().join(name);
        fs::write(&path, program).expect("the program can be written");
        let start = Instant::now();
        let done = command(SHARIK, ["run", "--lang", "en"]).arg(path).output().expect("sharik runs");
        let said = String::from_utf8_lossy(&done.stderr);
        assert!(said.contains(" more than "), "{name} met no limit: {said}");
        start.elapsed().as_secs_f64()
    };
    let loops = Vec::from_iter(include_str!("endless.txt").split("=== ").filter_map(|entry| entry.split_once('\n')));
    let empty = loops[0];
    println!("{:28}{:>8}{:>16}", "", "seconds", format!("/ {}", empty.0));
    for &endless in loops.iter().filter(|(name, _)| name.contains(&wanted)) {
        let rounds = Vec::from_iter((0..rounds(3)).map(|_| (seconds(endless), seconds(empty))));
        let (own, ratio) =
            (median(rounds.iter().map(|round| round.0)), median(rounds.iter().map(|(own, empty)| own / empty)));
        println!("{:28}{own:8.2}{ratio:16.1}", endless.0);
    }
}
