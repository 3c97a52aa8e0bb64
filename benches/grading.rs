//! How fast grading and the solver are, as ratios of runs made side by side. It needs `python3`.
//!
//! `cargo bench --bench grading`

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const CORPUS: &str = "tests/corpus";
const PYTHON_STUDENTS: [&str; 3] = ["s01", "s05", "s11"];
/// The least time of this many runs is kept.
const RUNS: usize = 3;

fn least(mut seconds: impl FnMut() -> f64) -> f64 {
    (0..RUNS).map(|_| seconds()).fold(f64::INFINITY, f64::min)
}

fn stdout(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().expect("the program starts");
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn time(program: &str, arguments: &[&str]) -> f64 {
    least(|| {
        let start = Instant::now();
        stdout(program, arguments);
        start.elapsed().as_secs_f64()
    })
}

fn sharik(arguments: &[&str]) -> f64 {
    time(env!("CARGO_BIN_EXE_sharik"), arguments)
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

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let path = |name: &str| folder.path().join(name).display().to_string();

    stdout(env!("CARGO_BIN_EXE_sharik"), &["gen", "--out", &path("tests")]);
    make_class(&path("python"), &PYTHON_STUDENTS, 1);
    let students = PYTHON_STUDENTS.map(|student| format!("{CORPUS}/{student}"));
    let tests = path("tests");
    let arguments = ["benches/run_in_cpython.py", &tests, &students[0], &students[1], &students[2]];
    let cpython = least(|| stdout("python3", &arguments).trim().parse().expect("it prints seconds"));
    let ours = sharik(&["grade", &path("python"), "--jobs", "1"]);
    println!(
        "Python students, one core: {:.2} times faster than CPython ({ours:.2} s, {cpython:.2} s)",
        cpython / ours
    );

    let [one, two] = ["1", "2"].map(|jobs| sharik(&["grade", CORPUS, "--jobs", jobs]));
    println!("corpus: {:.2} times faster on two cores than on one ({two:.2} s, {one:.2} s)", one / two);
    let everyone: Vec<String> = (1..=14).map(|number| format!("s{number:02}")).collect();
    make_class(&path("tenfold"), &everyone.iter().map(String::as_str).collect::<Vec<_>>(), 10);
    println!("ten times the students: {:.2} times as long", sharik(&["grade", &path("tenfold"), "--jobs", "2"]) / two);

    let (ours, cpython) =
        (sharik(&["run", "programs/solutions/part1.m3", "--part", "1"]), time("python3", &["-c", "pass"]));
    println!("`run --part 1`: {:.2} of the time of `python3 -c pass` ({:.1} ms)", ours / cpython, 1000.0 * ours);

    let solve = |part: &str, side: usize| {
        fs::write(path("field"), field(side)).expect("the field can be written");
        sharik(&["solve", "--part", part, "--field", &path("field")])
    };
    let (small, large) = (solve("4", 316), solve("4", 1000));
    println!("part 4: ten times the cells take {:.1} times as long ({large:.2} s on 1000 by 1000)", large / small);
    println!("part 5: {:.3} s on 100 by 100, {:.2} s on 250 by 250", solve("5", 100), solve("5", 250));
}
