//! Whether reading and compiling are linear: a program in each language, at a usual size and at ten and a hundred times that.
//! Then what mending the usual one costs.
//!
//! `cargo bench --bench parsing`

mod timing;

use std::fs;
use std::path::Path;
use std::time::Instant;

use timing::{SHARIK, command, median, race};

/// A large hand-in.
const USUAL_BYTES: usize = 5000;

/// A file name, the program around `@`, and a function to repeat there with a new number for each `#`.
const PROGRAMS: [(&str, &str, &str); 8] = [
    (
        "a.m3",
        "@stop()\n",
        "function f#(a) {\n  for i from 0 to # do\n    if get(i, a) == 1 then a += 2\n  end\n  return a\n}\n",
    ),
    (
        "a.py",
        "@stop()\n",
        "def f#(a):\n    for i in range(#):\n        if get(i, a) == 1:\n            a += 2\n    return a\n",
    ),
    (
        "a.js",
        "@stop();\n",
        "function f#(a) {\n  for (let i = 0; i < #; i++) if (get(i, a) === 1) a += 2;\n  return a;\n}\n",
    ),
    ("a.cpp", "using namespace std;\n@int main() {}\n", C_FUNCTION),
    ("a.cs", "using System;\nclass P {\n@static void Main() {}\n}\n", C_FUNCTION),
    ("a.java", "public class P {\n@public static void main(String[] words) {}\n}\n", C_FUNCTION),
    (
        "a.pas",
        "@begin stop() end.\n",
        "function f#(a: integer): integer;\nvar i: integer;\nbegin\n  for i := 0 to # do if get(i, a) = 1 then a := a + 2;\n  f# := a\nend;\n",
    ),
    (
        "a.kum",
        "алг\nнач\nкон\n@",
        "алг цел ф#(цел а)\nнач\n  цел к\n  знач := а\n  нц для к от 0 до #\n    если get(к, а) = 1 то знач := знач + 2 все\n  кц\nкон\n",
    ),
];
const C_FUNCTION: &str =
    "static int f#(int a) {\n  for (int i = 0; i < #; i++) if (get(i, a) == 1) a += 2;\n  return a;\n}\n";

fn program(frame: &str, function: &str, count: usize) -> String {
    let functions: String = (1000..1000 + count).map(|number| function.replace('#', &number.to_string())).collect();
    frame.replace('@', &functions)
}

fn usual_count(function: &str) -> usize {
    USUAL_BYTES / (function.len() + 9)
}

fn main() {
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    growth(scratch.path());
    mending(scratch.path());
}

/// The whole of `check`, in milliseconds.
fn mending(scratch: &Path) {
    println!("\n{:8}{:>10}{:>10}{:>14}{:>14}{:>10}", "", "clean", "one slip", "all brackets", "all commas", "no mend");
    for (name, frame, function) in PROGRAMS {
        let text = program(frame, function, usual_count(function));
        let (above, last) = text.split_at(text.rfind("get(").expect("each function reads a cell"));
        let time = |text: String| {
            let path = scratch.join(name);
            fs::write(&path, text).expect("the program can be written");
            let once = |_| {
                let start = Instant::now();
                command(SHARIK, ["check".as_ref(), path.as_os_str()]).output().expect("sharik can be run");
                1000.0 * start.elapsed().as_secs_f64()
            };
            median((0..5).map(once))
        };
        let [clean, one, brackets, commas, hopeless] = [
            text.clone(),
            format!("{above}{}", last.replacen(')', "", 1)),
            text.replace(") =", " ="),
            text.replace(", ", ",, "),
            format!("{above}+ * ] ) ? {last}"),
        ]
        .map(time);
        println!("{name:8}{clean:10.0}{one:10.0}{brackets:14.0}{commas:14.0}{hopeless:10.0}");
    }
}

fn growth(scratch: &Path) {
    println!("{:8}{:>10}{:>14}{:>14}", "", "5 KB", "50 KB / 5", "500 KB / 50");
    for (name, frame, function) in PROGRAMS {
        let usual = usual_count(function);
        let run = |count: usize| {
            let path = scratch.join(format!("{count}{name}"));
            fs::write(&path, program(frame, function, count)).expect("the program can be written");
            command(SHARIK, ["run".as_ref(), path.as_os_str()])
        };
        let [least, sized @ ..] = race([1, usual, 10 * usual, 100 * usual].map(run), 9);
        // Starting up would hide a curve.
        let [small, middle, large] = sized.map(|mut runs| {
            runs.seconds.iter_mut().zip(&least.seconds).for_each(|(seconds, start)| *seconds -= start);
            runs
        });
        let (tenfold, again) = (middle.against(&small), large.against(&middle));
        println!("{name:8}{:7.1} ms{tenfold:14.1}{again:14.1}", 1000.0 * median(small.seconds));
    }
}
