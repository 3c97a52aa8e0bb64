//! A folder of tests, and what `task.toml` adds.

use serde_json::json;

use super::{ADDS, Desk, SUMS, assert_refused, desk_with, feedback, graded, put_tests, report, score};

#[test]
fn a_class_in_four_languages() {
    let desk = desk_with("task", &SUMS);
    desk.put("class/Alpha.py", ADDS)
        .put(
            "class/Beta.cpp",
            "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a * b; }\n",
        )
        .put("class/Gamma.pas", "var a, b: integer;\nbegin\n  read(a, b);\n  writeln(a + b)\nend.\n")
        .put("class/Delta.txt", "ввод a, b\nвывод a + b\n");
    let report = report(&desk, &["class", "--task", "task"]);
    let points = report["students"].as_array().unwrap().iter().map(|one| json!([one["name"], one["points"].as_f64()]));
    assert_eq!(
        json!(Vec::from_iter(points)),
        json!([["Alpha", 100.0], ["Beta", 50.0], ["Delta", 100.0], ["Gamma", 100.0]])
    );
}

#[test]
fn tests_are_found_however_they_are_named_and_saved() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let desk = Desk::new();
    desk.put("task/a.IN", "\u{feff}3 4\r\n").put("task/a.out", "\u{feff}7\r\n");
    desk.put("task/tests/01", "1\u{a0}1").put("task/tests/01.a", "2");
    desk.put("task/b.in", utf16("5 5\r\n")).put("task/b.ans", utf16("10\r\n"));
    desk.put("task/._a.in", [0, 5, 22, 7]).put("task/notes.txt", "for Monday");
    let result = graded(&desk, ADDS);
    assert_eq!((&result["verdict"], &result["cases"]), (&json!("accepted"), &json!(3)));
}

#[test]
fn hanging_on_a_few_tests_costs_those_tests() {
    let tests = Vec::from_iter((0..10).map(|number| (format!("{number} 0\n"), format!("{number}\n"))));
    let desk =
        desk_with("task", &Vec::from_iter(tests.iter().map(|(input, answer)| (input.as_str(), answer.as_str()))));
    desk.put("task/task.toml", "[limits]\nsteps = 100_000");
    let result = graded(&desk, "a, b = map(int, input().split())\nwhile a < 6:\n    pass\nprint(a)");
    assert_eq!((&result["verdict"], &result["passed"]), (&json!("step-limit"), &json!(4)));
}

#[test]
fn parts_have_weights_a_gate_and_groups() {
    let desk = desk_with("task/part1", &SUMS);
    put_tests(&desk, "task/second/easy", &SUMS[2..]);
    put_tests(&desk, "task/second/hard", &SUMS[1..3]);
    let groups = "[[part.group]]\ntests = 'easy'\npoints = 1\n[[part.group]]\ntests = 'hard'\npoints = 3\n";
    desk.put(
        "task/task.toml",
        format!("gate = 0.6\n[[part]]\nweight = 20\n[[part]]\nweight = 80\nfolder = 'second'\n{groups}"),
    );
    let multiplies = ADDS.replace('+', "*");
    desk.put("class/Alpha/part1.py", ADDS).put("class/Alpha/part2.py", &multiplies);
    desk.put("class/Beta/part1.py", "print(7)").put("class/Beta/part2.py", ADDS);
    let report = report(&desk, &["class", "--task", "task"]);
    assert_eq!([0, 1].map(|student| report["students"][student]["points"].as_f64()), [Some(40.0), Some(5.0)]);
    assert!(desk.refusal(&["class", "--task", "task", "--part", "3"]).contains("the parts are 1 to 2"));
}

#[test]
fn a_secret_test_stays_off_a_students_page_unless_it_is_allowed() {
    let desk = desk_with("task/samples", &SUMS[..1]);
    put_tests(&desk, "task/secret", &[("918273 1\n", "918274\n")]);
    desk.put("class/Alpha.py", "print(7)").put("class/Gamma.py", "print(8)");
    desk.put("class/Beta.py", "line = input()\nif len(line) > 3:\n    raise Exception(line)\nprint(7)");
    desk.put("class/Delta.py", "raise Exception(input())");
    let pages = |folder: &str| {
        report(&desk, &["class", "--task", "task", "--html", folder, "--gradescope", &format!("{folder}-scope")]);
        let own =
            ["Alpha", "Beta", "Gamma", "Delta"].map(|name| desk.read(&format!("{folder}-scope/{name}/results.json")));
        let files = std::fs::read_dir(desk.path(&format!("{folder}/students"))).unwrap();
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).chain(own).collect::<String>()
    };
    let closed = pages("closed");
    assert!(!closed.contains("91827") && closed.contains("3 4") && closed.contains("secret test"));
    desk.put("task/task.toml", "show_secret_tests = true");
    assert!(pages("open").contains("918273"));
}

#[test]
fn the_command_for_a_failure_shows_it_again_with_a_replay() {
    let desk = desk_with("task/samples", &SUMS);
    let command = graded(&desk, &ADDS.replace('+', "*"))["counterexample"]["command"].as_str().unwrap().to_owned();
    let words = Vec::from_iter(command.split(' ').skip(1).chain(["--replay", "replay.html"]));
    let (status, output, _) = desk.sharik(&words);
    assert!(status == 1 && output.contains("`7` was expected, but the program printed `12`"), "{command}\n{output}");
    assert!(desk.read("replay.html").contains("<pre id=\"input\">3 4</pre>"));
    assert_eq!(feedback(&desk, ADDS), "accepted; tests passed: 4 of 4\n");
    assert_eq!(desk.sharik(&["run", "a.py", "--task", "task", "--replay", "task/samples/1.in"]).0, 2);
}

#[test]
fn a_broken_task_is_refused_with_the_file_and_the_cause() {
    assert_refused(Desk::new().put("task/notes.txt", "nothing yet"), &["has no tests", "1.in"]);
    assert_refused(desk_with("task", &SUMS).put("task/5.in", "1 1"), &["task/5.in", "has no answer"]);
    for (manifest, expected) in [
        ("titel = 'Sums'", ["task.toml:1:1", "did you mean `title`?"]),
        ("[compare]\nspacing = 'tight'", ["task.toml:2:11", "\"lines\""]),
        ("samples = ['9']", ["task.toml:1:12", "no test"]),
        ("[[group]]\ntests = '1'\npoints = 1", ["task.toml", "`2` is in no group"]),
        ("checker = 'judge.py'", ["task/judge.py", "no such file"]),
        ("[[part]]\nweight = 1", ["task/part1", "no such file or folder"]),
        ("generated = 5", ["generator.py", "task"]),
    ] {
        assert_refused(desk_with("task", &SUMS).put("task/task.toml", manifest), &expected);
    }
}

#[test]
fn the_copy_for_students_is_a_task_with_nothing_secret() {
    let desk = desk_with("whole/samples", &SUMS[..2]);
    put_tests(&desk, "whole/secret", &[("918273 1\n", "918274\n")]);
    desk.put("whole/solution.py", ADDS).put("whole/task.toml", "statement = 'Add them.'\n[compare]\ntolerance = 0.5");
    assert_eq!(desk.sharik(&["task", "share", "whole", "task"]).0, 0);
    assert_eq!(desk.read("task/statement.md"), "Add them.");
    assert_eq!(std::fs::read_dir(desk.path("task/part1")).unwrap().count(), 1);
    assert_eq!(
        (graded(&desk, ADDS)["cases"].as_u64(), score(&desk, &ADDS.replace("+ b", "+ b + 0.25"))),
        (Some(2), 1.0)
    );
}
