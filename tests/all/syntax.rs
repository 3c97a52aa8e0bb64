//! Reading what students save: detection, cleaning, the wording of errors, traps, and the manual's examples.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

struct Answer {
    status: Option<i32>,
    output: String,
    errors: String,
}

fn sharik(folder: &Path, arguments: &[&str]) -> Answer {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    let done = command.current_dir(folder).args(["--lang", "en"]).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Answer { status: done.status.code(), output: text(done.stdout), errors: text(done.stderr) }
}

/// Runs a command on a text saved under `name`.
fn on_text(command: &str, name: &str, text: &str) -> Answer {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    sharik(folder.path(), &[command, name])
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Each corpus file with its style, and whether it is right.
fn corpus() -> Vec<(String, String, bool)> {
    let labels = fs::read_to_string(in_project("tests/corpus/labels.tsv")).unwrap();
    let row = |line: &str| {
        let cells: Vec<_> = line.split('\t').collect();
        (cells[0].to_owned(), cells[2].to_owned(), cells[3] == "pass")
    };
    labels.lines().skip(1).map(row).collect()
}

#[test]
fn syntax_errors_are_worded_plainly() {
    let folder = in_project("tests/fixtures/check/errors");
    let mut report = String::new();
    for name in names_in(&folder) {
        let answer = sharik(&folder, &["check", &name]);
        assert_eq!(answer.status, Some(1), "{name}: {}", answer.output);
        report += &format!("{}{}\n", answer.output, answer.errors);
    }
    insta::assert_snapshot!(report);
}

#[test]
fn slips_are_worded_plainly() {
    let answer = sharik(&in_project("tests/fixtures/check"), &["check", "slips"]);
    insta::assert_snapshot!(format!("{}{}", answer.output, answer.errors).replace('\\', "/"));
}

#[test]
fn each_trap_is_reported_on_its_line() {
    let folder = in_project("tests/fixtures/check/traps");
    for name in names_in(&folder) {
        let text = fs::read_to_string(folder.join(&name)).unwrap();
        let answer = sharik(&folder, &["check", &name]);
        let reports: Vec<_> = answer.errors.split("warning:").skip(1).collect();
        let traps: Vec<_> =
            (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, line.split_once("trap: ")?.1))).collect();
        assert_eq!((answer.status, reports.len()), (Some(0), traps.len()), "{name}:\n{}", answer.errors);
        for (report, (line, words)) in reports.iter().zip(traps) {
            let message = report.lines().next().unwrap();
            assert!(message.contains(words) && report.contains(&format!("{name}:{line}:")), "{name}:{line}:\n{report}");
        }
    }
}

#[test]
fn right_programs_get_no_warnings() {
    // That one is right only once its `a == b == c` is mended.
    let right = corpus().into_iter().filter(|(file, _, is_right)| *is_right && file != "s13/part1.cpp");
    let right = right.map(|(file, ..)| format!("tests/corpus/{file}"));
    let ours = ["programs/solutions", "programs/examples"].into_iter();
    let ours =
        ours.flat_map(|folder| names_in(&in_project(folder)).into_iter().map(move |name| format!("{folder}/{name}")));
    let files: Vec<_> = right.chain(ours).collect();
    let arguments: Vec<_> = std::iter::once("check").chain(files.iter().map(String::as_str)).collect();
    let answer = sharik(&in_project(""), &arguments);
    assert_eq!((answer.status, answer.errors.as_str()), (Some(0), ""));
}

#[test]
fn a_dialect_is_found_without_its_extension() {
    for (file, style, _) in
        corpus().into_iter().filter(|(file, ..)| file.ends_with("part4.txt") || file.contains("part1."))
    {
        let dialect = match style.as_str() {
            // Typed functions alone are as much pseudo-code as C++.
            "brace-pseudo" | "python-pseudo" | "cpp-fragment" => "pseudo-code",
            "cpp-full" => "C++",
            "csharp" => "C#",
            "javascript" => "JavaScript",
            "kumir" => "KuMir",
            "pascal-classic" | "pascalabc" => "Pascal",
            _ => "Python",
        };
        let text = fs::read_to_string(in_project("tests/corpus").join(&file)).unwrap();
        let answer = on_text("check", "part.txt", &text);
        assert!(answer.output.starts_with(&format!("part.txt: {dialect} (")), "{file}: {}", answer.output);
    }
}

#[test]
fn a_word_processor_changes_nothing_in_any_dialect() {
    let programs = [
        ("a.py", "n = 3 - 1\nif n != 1:\n    print(\"a b\", n * 2)"),
        ("a.js", "let n = 3 - 1;\nif (n != 1) console.log(\"a b\", n * 2);"),
        ("a.cpp", "int main() {\n    int n = 3 - 1;\n    if (n != 1) cout << \"a b \" << n * 2 << endl;\n}"),
        ("a.pas", "begin\n  var n := 3 - 1;\n  if n <> 1 then writeln('a b ', n * 2);\nend."),
        ("a.kum", "алг\nнач\n  цел n\n  n := 3 - 1\n  если n <> 1 то вывод \"a b \", n * 2, нс все\nкон"),
    ];
    let changes = [
        ("\"a", "«a"),
        ("b\"", "b»"),
        (" \"", " »"),
        ("'a", "‘a"),
        (" '", " ’"),
        ("-", "–"),
        ("!=", "≠"),
        ("<>", "≠"),
        ("*", "×"),
    ];
    for (name, program) in programs {
        let typeset = changes.iter().fold(program.to_owned(), |text, (plain, fancy)| text.replace(plain, fancy));
        let pasted =
            typeset.replace("if", "i\u{200B}f").replace("если", "ecли").replace('\n', "\n  ").replace(' ', "\u{A0}");
        let answer = on_text("run", name, &format!("Задание 1\n```\n\u{A0}\u{A0}{pasted}\n```\n"));
        assert!(answer.output.starts_with("a b 4\n"), "{name}: {}{}", answer.output, answer.errors);
        assert!(!answer.errors.contains("warning"), "{name}: {}", answer.errors);
    }
}

#[test]
fn an_error_points_at_the_students_own_text() {
    let answer = on_text("check", "a.txt", "Часть 1\n    имя = “а” – очкии\n");
    assert!(answer.errors.contains("a.txt:2:17"), "{}", answer.errors);
}

#[test]
fn a_teachers_alias_yields_to_a_students_own_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lab.toml"), "[aliases]\n\"супротив\" = \"<\"\n").unwrap();
    fs::write(folder.path().join("uses.txt"), "print(1 супротив 2)\n").unwrap();
    fs::write(folder.path().join("owns.txt"), "супротив = 1\nprint(супротив)\n").unwrap();
    assert_eq!(sharik(folder.path(), &["check", "uses.txt"]).status, Some(1));
    assert_eq!(sharik(folder.path(), &["check", "--config", "lab.toml", "uses.txt", "owns.txt"]).status, Some(0));

    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/ivanov_part3.txt"), "if 1 супротив 2: stop()\n").unwrap();
    let report = sharik(folder.path(), &["grade", "class", "--config", "lab.toml", "--json"]).output;
    assert!(report.contains("`<`, by the teacher's alias"), "{report}");
}

#[test]
fn a_missing_file_does_not_hide_the_others() {
    let answer = sharik(&in_project("programs/solutions"), &["check", "absent.m3", "part3.m3"]);
    assert_eq!(answer.status, Some(2));
    assert!(answer.errors.contains("absent.m3") && answer.output.contains("part3.m3"));
}

#[test]
fn the_manuals_examples_print_what_they_say() {
    for page in ["language.md", "language.ru.md", "handout.md", "handout.ru.md"] {
        let text = fs::read_to_string(in_project("docs").join(page)).unwrap();
        let examples: Vec<_> = text.split("```m3\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let promised: String =
                example.lines().filter_map(|line| Some(format!("{}\n", line.split_once("# => ")?.1))).collect();
            let answer = on_text("run", "example.m3", example);
            assert!(
                answer.status == Some(0) && answer.output.starts_with(&promised),
                "{example}\n{}{}",
                answer.output,
                answer.errors
            );
        }
    }
}

#[test]
fn hand_ins_in_every_style_are_accepted() {
    let answer = sharik(&in_project("tests/fixtures"), &["grade", "styles", "--json"]);
    let report: serde_json::Value = serde_json::from_str(&answer.output).unwrap();
    let parts = report["students"].as_array().unwrap().iter().flat_map(|student| student["parts"].as_array().unwrap());
    let handed_in: Vec<_> = parts.filter(|part| part["verdict"] != "missing").collect();
    let folder = in_project("tests/fixtures/styles");
    assert_eq!(
        handed_in.len(),
        names_in(&folder).iter().map(|student| names_in(&folder.join(student)).len()).sum::<usize>()
    );
    for part in handed_in {
        assert_eq!(part["verdict"], "accepted", "{}: {}", part["file"], part["error"]);
    }
}

#[test]
fn english_may_be_typed_in_cyrillic() {
    let folder = tempfile::tempdir().unwrap();
    let program = "с = 0\nфор к ин рендж(сайз_х):\n    иф гет(к, 0) > 0 энд нот к > 5: с += гет(к, 0)\nпринт(с)\n";
    fs::write(folder.path().join("sum.txt"), program).unwrap();
    let answer = sharik(folder.path(), &["run", "sum.txt", "--rows", "12/34"]);
    assert_eq!(answer.output.lines().next(), Some("7"), "{}", answer.errors);
}
