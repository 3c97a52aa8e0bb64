//! How fast grading and the solver are, as ratios of runs made side by side. It needs `python3`.
//!
//! `cargo bench --bench grading`

mod timing;

use std::fs;
use std::path::Path;
use std::process::Command;

use timing::{Runs, SHARIK, command, median, race};

const CORPUS: &str = "tests/corpus";
const PYTHON_STUDENTS: [&str; 3] = ["s01", "s05", "s11"];
/// Runs the command in its arguments, and prints the most memory that it held, in KiB on Linux.
const PEAK_MEMORY: &str = "import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";

fn output(command: Command) -> String {
    let [runs] = race([command], 1);
    runs.outputs.concat().trim().to_owned()
}

fn grade(class: &str, jobs: &str) -> Command {
    command(SHARIK, ["grade", class, "--jobs", jobs])
}

fn seconds(runs: &Runs) -> f64 {
    median(runs.seconds.iter().copied())
}

fn make_class(folder: &str, students: &[&str], copies: usize) {
    for (student, copy) in students.iter().flat_map(|student| (0..copies).map(move |copy| (student, copy))) {
        let target = Path::new(folder).join(format!("{student}-{copy}"));
        fs::create_dir_all(&target).expect("a folder can be made");
        for file in fs::read_dir(Path::new(CORPUS).join(student)).expect("the corpus is there").flatten() {
            fs::copy(file.path(), target.join(file.file_name())).expect("a file can be copied");
        }
    }
}

/// A random field of five colours with no line on it.
fn field(side: usize) -> String {
    let mut state = 1_u64;
    let mut rows = vec![vec![b'0'; side]; side];
    for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
        let lines_up = |rows: &[Vec<u8>], ball| {
            (x > 1 && rows[y][x - 2..x] == [ball; 2]) || (y > 1 && [rows[y - 2][x], rows[y - 1][x]] == [ball; 2])
        };
        while rows[y][x] == b'0' || lines_up(&rows, rows[y][x]) {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            rows[y][x] = b'1' + ((state >> 33) % 5) as u8;
        }
    }
    String::from_utf8_lossy(&rows.join(&b'\n')).into_owned()
}

fn against_cpython(python: &str, path: impl Fn(&str) -> String) {
    let (class, tests) = (path("python"), path("tests"));
    output(command(SHARIK, ["gen", "--out", &tests]));
    make_class(&class, &PYTHON_STUDENTS, 1);
    let mut cpython = command(python, ["benches/run_in_cpython.py", &tests]);
    cpython.args(PYTHON_STUDENTS.map(|student| format!("{CORPUS}/{student}")));
    let [one, mut cpython, two] = race([grade(&class, "1"), cpython, grade(&class, "2")], 21);
    cpython.seconds = cpython.outputs.iter().map(|output| output.trim().parse().expect("it prints seconds")).collect();
    let (on_one, on_two) = (cpython.against(&one), cpython.against(&two));
    println!("Python students: {on_one:.2} times faster than CPython on one core, {on_two:.2} on two");

    let small = command(SHARIK, ["run", "programs/solutions/part1.m3", "--part", "1"]);
    let [ours, cpython] = race([small, command(python, ["-c", "pass"])], 101);
    println!("`run --part 1`: {:.2} of the time of `python3 -c pass`", ours.against(&cpython));
}

fn classes(python: &str, path: impl Fn(&str) -> String) {
    let [one, two] = race([grade(CORPUS, "1"), grade(CORPUS, "2")], 15);
    println!("corpus: {:.2} s on two cores, {:.2} times faster than on one", seconds(&two), one.against(&two));

    let everyone: Vec<String> = (1..=14).map(|number| format!("s{number:02}")).collect();
    let everyone: Vec<&str> = everyone.iter().map(String::as_str).collect();
    let (tenfold, thousand) = (path("tenfold"), path("thousand"));
    make_class(&tenfold, &everyone, 10);
    let [usual, larger] = race([grade(CORPUS, "2"), grade(&tenfold, "2")], 5);
    println!("ten times the students: {:.2} times as long", larger.against(&usual));

    make_class(&thousand, &everyone, 72);
    let peak = output(command(python, ["-c", PEAK_MEMORY, SHARIK, "grade", &thousand, "--jobs", "2", "--json"]));
    println!("1,008 students: {} MiB", peak.parse::<u64>().expect("it prints a number") >> 10);
}

fn solver(path: impl Fn(&str) -> String) {
    let solve = |(part, side): (&str, usize)| {
        let file = path(&format!("field{side}"));
        fs::write(&file, field(side)).expect("the field can be written");
        command(SHARIK, ["solve", "--part", part, "--field", &file])
    };
    let [small, large, usual, wide] = race([("4", 316), ("4", 1000), ("5", 100), ("5", 250)].map(solve), 7);
    println!("part 4: ten times the cells take {:.1} times as long", large.against(&small));
    println!("part 5: {:.3} s on 100 by 100, {:.2} s on 250 by 250", seconds(&usual), seconds(&wide));
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let path = |name: &str| folder.path().join(name).display().to_string();
    // `python3` may be a version manager's script, whose start would count against CPython.
    let python = output(command("python3", ["-c", "import sys; print(sys.executable)"]));
    against_cpython(&python, path);
    classes(&python, path);
    solver(path);
}
