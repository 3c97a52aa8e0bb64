//! A class of 30 on a task of 50 small tests, against compiling and running the same files with their own
//! toolchains, each on one core. It needs `python3`, `g++`, `fpc`, `javac`, `java` and `node`.
//!
//! `cargo bench --bench tasks`

mod timing;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use timing::{Runs, SHARIK, command, median, race};

const TESTS: u64 = 50;
const ROUNDS: usize = 3;
/// A file's name, how many students hand it in, and its text. Each prints the largest of N numbers.
const PROGRAMS: [(&str, usize, &str); 5] = [
    ("main.py", 14, "n = int(input())\nprint(max(map(int, input().split())))\n"),
    (
        "main.cpp",
        6,
        "#include <iostream>\nint main() {\n    int n, best, next;\n    std::cin >> n >> best;\n    \
         while (--n) {\n        std::cin >> next;\n        if (next > best) best = next;\n    }\n    \
         std::cout << best << std::endl;\n}\n",
    ),
    (
        "main.pas",
        6,
        "var n, i, best, next: longint;\nbegin\n  read(n, best);\n  for i := 2 to n do\n  begin\n    read(next);\n    \
         if next > best then best := next\n  end;\n  writeln(best)\nend.\n",
    ),
    (
        "Main.java",
        2,
        "import java.util.Scanner;\npublic class Main {\n    public static void main(String[] args) {\n        \
         Scanner in = new Scanner(System.in);\n        int n = in.nextInt(), best = in.nextInt();\n        \
         while (--n > 0) best = Math.max(best, in.nextInt());\n        System.out.println(best);\n    }\n}\n",
    ),
    (
        "main.js",
        2,
        "const numbers = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);\n\
         console.log(Math.max(...numbers.slice(1)));\n",
    ),
];

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().expect("it is in a folder")).expect("a folder can be made");
    fs::write(path, text).expect("a file can be written");
}

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8_lossy(&done.stdout).trim().to_owned()
}

/// Builds one student's program in `folder`, and checks it on every test.
fn with_its_toolchain(python: &str, file: &str, folder: &Path, task: &Path) {
    let binary = folder.join("main").display().to_string();
    let (build, run): (&[&str], &[&str]) = match file {
        "main.py" => (&[], &[python, file]),
        "main.cpp" => (&["g++", "-o", "main", file], &[&binary]),
        "main.pas" => (&["fpc", file], &[&binary]),
        "Main.java" => (&["javac", file], &["java", "Main"]),
        _ => (&[], &["node", file]),
    };
    if let [compiler, arguments @ ..] = build {
        output(command(compiler, arguments).current_dir(folder));
    }
    for test in 1..=TESTS {
        let input = fs::File::open(task.join(format!("{test}.in"))).expect("the test is there");
        let answer = fs::read_to_string(task.join(format!("{test}.ans"))).expect("the answer is there");
        assert_eq!(output(command(run[0], &run[1..]).current_dir(folder).stdin(input)), answer, "{file}");
    }
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let [task, class, builds] = ["task", "class", "builds"].map(|name| folder.path().join(name));
    for test in 1..=TESTS {
        let numbers = Vec::from_iter((0..2 * test).map(|index| (index * 7919 + test * 104_729) % 1000));
        let line = Vec::from_iter(numbers.iter().map(u64::to_string)).join(" ");
        write(&task.join(format!("{test}.in")), &format!("{}\n{line}\n", numbers.len()));
        write(&task.join(format!("{test}.ans")), &numbers.iter().max().expect("there are numbers").to_string());
    }
    let files = PROGRAMS.iter().flat_map(|&(file, students, text)| std::iter::repeat_n((file, text), students));
    let students = Vec::from_iter(files.enumerate().map(|(index, (file, text))| (format!("s{index:02}"), file, text)));
    for (student, file, text) in &students {
        [&class, &builds].into_iter().for_each(|root| write(&root.join(student).join(file), text));
    }
    // `python3` may be a version manager's script, whose start would count against CPython.
    let python = output(&mut command("python3", ["-c", "import sys; print(sys.executable)"]));

    let (mut ours, mut theirs) = (Runs::default(), Runs::default());
    for _ in 0..ROUNDS {
        let mut grade = command(SHARIK, ["grade", "--jobs", "1", "--json", "--task"]);
        grade.args([&task, &class]);
        let [runs] = race([grade], 5);
        let report: serde_json::Value = serde_json::from_str(&runs.outputs[0]).expect("it prints JSON");
        let graded = report["students"].as_array().expect("it lists the students");
        assert_eq!(graded.iter().filter(|student| student["points"] == 100.0).count(), students.len());
        ours.seconds.push(median(runs.seconds));

        let start = Instant::now();
        for (student, file, _) in &students {
            with_its_toolchain(&python, file, &builds.join(student), &task);
        }
        theirs.seconds.push(start.elapsed().as_secs_f64());
    }
    let seconds = |runs: &Runs| median(runs.seconds.iter().copied());
    println!(
        "a class of 30 on 50 tests: {:.2} s against {:.1} s, {:.0} times as fast",
        seconds(&ours),
        seconds(&theirs),
        theirs.against(&ours)
    );
}
