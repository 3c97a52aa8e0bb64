//! The command runs threaded code and the browser app a switch. Marks are alike only if both take the same steps.

use std::path::Path;

use assert_cmd::Command;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::programs::files_under;

/// A long program is cut short, at a place that shows any difference too.
const MOST_STEPS: &str = "1500000";

fn report(path: &Path, flag: Option<&str>) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.args(["run", "--json", "--max-steps", MOST_STEPS]).arg(path).args(flag);
    let input = std::fs::read(path.with_extension("in")).unwrap_or_default();
    String::from_utf8_lossy(&command.write_stdin(input).output().unwrap().stdout).into_owned()
}

fn differs(path: &Path) -> bool {
    let threaded = report(path, None);
    !threaded.contains("\"steps\"") || threaded != report(path, Some("--switch-only"))
}

#[test]
fn threaded_code_and_the_switch_take_the_same_steps() {
    let folders = ["tests/differential", "benches/typed", "benches/workloads"];
    let mut paths = Vec::from_iter(
        folders.iter().flat_map(|folder| files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))),
    );
    paths.retain(|path| {
        path.extension().is_some_and(|kind| !["in", "out", "lua", "txt"].iter().any(|other| kind == *other))
    });
    let differing: Vec<_> = paths.par_iter().filter(|path| differs(path)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

/// One way to write a rule of a grammar in `loops.txt`.
fn written(grammar: &str, rule: &str, depth: u32, random: &mut ChaCha8Rng) -> String {
    let ways = Vec::from_iter(grammar.lines().filter_map(|line| line.strip_prefix(rule)?.strip_prefix(": ")));
    let way = if depth > 5 { ways[0] } else { ways.choose(random).unwrap() };
    let piece = |(place, piece): (usize, &str)| match place % 2 {
        0 => piece.replace('¶', "\n"),
        _ => written(grammar, piece, depth + 1, random),
    };
    way.split(['«', '»']).enumerate().map(piece).collect()
}

#[test]
fn typed_copies_of_loops_do_what_the_switch_does() {
    let grammars = include_str!("loops.txt").split("=== ").skip(1).filter_map(|entry| entry.split_once('\n'));
    let cases = Vec::from_iter(grammars.flat_map(|grammar| (0..25).map(move |seed| (grammar, seed))));
    let differing = cases.into_par_iter().filter_map(|((name, grammar), seed)| {
        let (folder, program) =
            (tempfile::tempdir().unwrap(), written(grammar, "program", 0, &mut ChaCha8Rng::seed_from_u64(seed)));
        std::fs::write(folder.path().join(name), &program).unwrap();
        differs(&folder.path().join(name)).then_some(program)
    });
    assert_eq!(differing.collect::<Vec<_>>(), [""; 0]);
}

/// An error, and each limit, in a small function that has long stood in the place of its call.
#[test]
fn a_copy_stops_where_its_loop_would() {
    let programs = [
        "def f(a, i):\n    return a[i] + 1\na = [0] * 30000\nt = 0\nfor i in range(30001):\n    t += f(a, i)\n",
        "def f(i):\n    return 7 // (30000 - i)\nt = 0\nfor i in range(30009):\n    try:\n        t += f(i)\n    except ZeroDivisionError:\n        print(i, t)\n",
        "def f(i):\n    return i * 3 % 7 + 1\ni = 0\nwhile True:\n    i = f(i)\n",
        "def f(i):\n    return i + 1\ndef down(n):\n    for i in range(3):\n        f(i)\n    down(n + 1)\ndown(0)\n",
        "def f(i):\n    return [i, (i, i)]\nkept = []\nfor i in range(40000):\n    kept.append(f(i))\nprint(kept[-1])\n",
    ];
    let folder = tempfile::tempdir().unwrap();
    for program in programs {
        std::fs::write(folder.path().join("a.py"), program).unwrap();
        assert!(!differs(&folder.path().join("a.py")), "{program}");
    }
}
