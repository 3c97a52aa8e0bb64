//! Rounds of Gold Battle a second on one core, beside `arena_loop.js` under Node.js with and without its JIT.
//!
//! `cargo bench --bench arena`. Each figure is the best of three runs, start-up included.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const BOTS: [&str; 5] = ["bulwark", "farmer", "gambler", "reaper", "vulture"];
/// How many bots play how many rounds.
const SIZES: [(usize, u32); 2] = [(5, 300), (50, 6)];
const RUNS: usize = 3;

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    println!("bots  engine          rounds/s  sharik's speed  mean worth");
    for (count, rounds) in SIZES {
        let files: Vec<_> =
            BOTS.iter().cycle().take(count).map(|bot| root.join(format!("programs/bots/{bot}.js"))).collect();
        let mut sharik = Command::new(env!("CARGO_BIN_EXE_sharik"));
        sharik.args(["arena", "--json", "--jobs=1", "--rounds"]);
        let node = |flags: &[&str]| {
            let mut node = Command::new("node");
            node.args(flags).arg("--single-threaded").arg(root.join("benches/arena_loop.js"));
            node
        };

        let mut ours = None;
        for (name, mut command) in [("sharik", sharik), ("node --jitless", node(&["--jitless"])), ("node", node(&[]))] {
            let Some((seconds, worth)) = measure(command.arg(rounds.to_string()).args(&files)) else {
                println!("{count:>4}  {name:<14}  could not be run");
                continue;
            };
            let (speed, ratio) = (f64::from(rounds) / seconds, seconds / *ours.get_or_insert(seconds));
            println!("{count:>4}  {name:<14}  {speed:>8.1}  {ratio:>13.2}x  {worth:>10.0}");
        }
    }
}

/// The least time, and the bots' mean worth, which shows that the engines played the same game.
fn measure(command: &mut Command) -> Option<(f64, f64)> {
    let (mut least, mut worth) = (f64::INFINITY, 0.0);
    for _ in 0..RUNS {
        let (before, started) = (children_seconds(), Instant::now());
        let output = command.output().ok().filter(|output| output.status.success())?;
        let used = children_seconds().zip(before).map(|(after, before)| after - before);
        least = least.min(used.unwrap_or_else(|| started.elapsed().as_secs_f64()));

        let results: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        let bots = results["bots"].as_array()?;
        worth = bots.iter().filter_map(|bot| bot["worth"].as_f64()).sum::<f64>() / bots.len() as f64;
    }
    Some((least, worth))
}

/// The processor time of finished children, which a busy machine disturbs less than the clock. Linux only.
fn children_seconds() -> Option<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = status.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_PER_SECOND)).sum()
}
