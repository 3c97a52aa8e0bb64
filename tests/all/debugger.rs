//! The debugger, through a pipe and in a terminal.

use assert_cmd::Command;
use tempfile::TempDir;

const PROGRAM: &str = "\
def clear(x):
    ball = get(x, 0)
    set(x, 0, 0)
    return ball

total = 0
seen = []
for x in range(3):
    total += clear(x)
    seen.append(x)
print(total)
";

fn folder_with(program: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("program.py"), program).unwrap();
    folder
}

/// Standard output and standard error.
fn debug(folder: &TempDir, arguments: &[&str], commands: &str) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    let lang = if arguments.contains(&"--lang") { [].as_slice() } else { &["--lang", "en"] };
    let done =
        command.current_dir(folder).arg("debug").args(lang).args(arguments).write_stdin(commands).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    assert_eq!(done.status.code(), Some(0), "{}", text(done.stderr));
    (text(done.stdout), text(done.stderr))
}

fn piped(program: &str, commands: &str) -> (String, String) {
    debug(&folder_with(program), &["program.py", "--rows", "123/345"], commands)
}

/// The lines at which the debugger stopped.
fn stops(output: &str) -> Vec<usize> {
    output.lines().filter_map(|line| line.split_once("before line ")?.1.split(',').next()?.parse().ok()).collect()
}

#[test]
fn the_part_comes_from_the_name_and_may_call_an_earlier_one() {
    let folder = folder_with("");
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("part2.py", "def cells():\n    return [(x, y) for x in range(size_x) for y in range(size_y)]\n");
    write("part3.py", "for x, y in cells():\n    pop(x, y)\n");
    write("part4.py", "print(6 * 7)\n");
    assert!(debug(&folder, &["part3.py"], "c\n").0.contains("verdict: accepted"));
    assert!(debug(&folder, &["part4.py"], "c\n").0.contains("42\nthe program has ended"));
}

#[test]
fn step_goes_into_a_call_and_next_over_it_and_out_leaves_it() {
    assert_eq!(stops(&piped(PROGRAM, "s\ns\ns\ns\ns\nout\nn\nn\nn\n").0), [6, 7, 8, 9, 2, 3, 10, 8, 9, 10]);
}

#[test]
fn breakpoints_stop_each_time_until_deleted() {
    let (output, _) = piped(PROGRAM, "break clear\nc\nc\nstack\nvars\ndelete 2\nb 11\nc\nc\n");
    assert_eq!(stops(&output), [6, 2, 2, 11]);
    assert!(output.contains("clear, line 2\nthe main program, line 9\nx = 1\n"), "{output}");
    assert!(output.contains("12\nthe program has ended"), "{output}");
}

#[test]
fn back_undoes_variables_and_the_field() {
    let (output, _) = piped(PROGRAM, "b 10\nc\np total, get(0, 0)\nback 2\np ball, get(0, 0)\nback 99\n");
    assert_eq!(stops(&output), [6, 10, 3, 6]);
    assert!(output.contains("\n(3, 0)\n") && output.contains("\n(3, 3)\n"), "{output}");
}

#[test]
fn printing_calls_functions_and_leaves_the_run_unchanged() {
    let (output, errors) =
        piped(PROGRAM, "b 9\nc\np clear(2) * 100\np seen.append(7)\np seen, get(2, 0)\nd\nc\np total + 1\n");
    assert!(output.contains("\n500\nNone\n([], 5)\n") && output.ends_with("\n13\n"), "{output}{errors}");
}

#[test]
fn printing_sees_members_outer_variables_and_a_pascal_result() {
    let cpp =
        "const int K = 7;\nstruct P { int x; int twice() {\nreturn 2 * x; } };\nint main() { P p{4}; p.twice(); }\n";
    let pascal = "var Total: integer;\nfunction F(k: integer): integer;\nbegin Result := k;\nResult := 0 end;\n\
                  begin Total := 7; writeln(F(4)) end.\n";
    for (dialect, program, commands) in
        [("cpp", cpp, "b 3\nc\np x * K\n"), ("pascal", pascal, "b 4\nc\np result * total\n")]
    {
        let (output, errors) = debug(&folder_with(program), &["program.py", "--dialect", dialect], commands);
        assert!(output.ends_with("\n28\n"), "{output}{errors}");
    }
}

#[test]
fn hidden_variables_stay_hidden() {
    let (output, _) = piped("def f(n):\n    return n\nall = [f(i) for i in range(2)]\n", "b 2\nc\nvars\nout\nvars\n");
    assert!(output.contains("n = 0") && !output.contains("esult") && !output.contains('%'), "{output}");
}

#[test]
fn next_goes_into_the_main_algorithm_of_kumir() {
    let program = "алг\nнач\n  цел а\n  а := 1\n  вывод а\nкон\n";
    let (output, _) = debug(&folder_with(program), &["program.py", "--dialect", "kumir"], "n\nn\n");
    assert_eq!(stops(&output), [1, 3, 4]);
}

#[test]
fn a_watched_cell_stops_the_run_when_it_changes() {
    let (output, _) = piped(PROGRAM, "watch 1 0\nc\n");
    assert!(output.contains("cell (1, 0) changed from 4 to 0 in line 3"), "{output}");
    assert_eq!(stops(&output), [6, 4]);
}

#[test]
fn an_error_stops_with_the_variables_as_they_stood() {
    let program = "def look(x):\n    far = x + 5\n    return get(far, 0)\nlook(1)\n";
    let (output, errors) = piped(program, "c\nvars\np far * 2\nback\n");
    assert!(errors.contains("x is 6"), "{errors}");
    assert!(output.contains("x = 1\nfar = 6\n12\n"), "{output}");
    assert_eq!(stops(&output), [4, 3]);
}

#[test]
fn typed_input_is_asked_for_once() {
    let (output, _) = piped("a = int(input())\nb = a + 1\n", "n\n41\nback\nn\np a + 1\n");
    assert!(output.ends_with("\n42\n"), "{output}");
}

#[test]
fn wrong_commands_are_explained_and_the_session_goes_on() {
    let (output, errors) = piped(PROGRAM, "stepp\nb 99\nw 9 9\nw x\np 1 +\np nope\ns 0\nback\nc\ns\np 2 + 2\n");
    for cause in [
        "`step`",
        "from 1 to 11",
        "x is 9",
        "not a cell",
        "not an expression",
        "`nope`",
        "number of steps",
        "first step",
        "has ended",
    ] {
        assert!(errors.contains(cause), "{cause} in {errors}");
    }
    assert!(output.ends_with("\n4\n"), "{output}");
}

#[test]
fn a_program_with_nothing_to_run_just_ends() {
    assert!(piped("# nothing\n", "restart\nvars\n").0.contains("the program has ended"));
}

#[test]
fn it_speaks_russian() {
    let (output, _) = debug(&folder_with(PROGRAM), &["program.py", "--lang", "ru"], "шаг\nhelp\n");
    assert!(output.contains("шаг 2, перед строкой 7") && output.contains("ВЫРАЖЕНИЕ"), "{output}");
}

#[test]
fn it_works_in_every_dialect() {
    let corpus = [
        "s01/part3.py",
        "s02/part3.txt",
        "s03/part3.cpp",
        "s04/part3.pas",
        "s06/part3.js",
        "s08/part3.kum",
        "s10/part3.cs",
    ];
    let corpus = corpus.map(|file| format!("corpus/{file}"));
    for file in corpus.iter().map(String::as_str).chain(["fixtures/debugger/Fall.java"]) {
        let path = format!("{}/tests/{file}", env!("CARGO_MANIFEST_DIR"));
        let ask = |commands: &str| {
            let (output, errors) = debug(&folder_with(""), &[&path, "--part", "3", "--rows", "121/333/212"], commands);
            assert!(!errors.contains("error"), "{file}: {errors}");
            output
        };
        let output = ask("step 8\nvars\nstep\nback\n");
        assert_eq!(stops(&output)[1], stops(&output)[3], "{file}");
        let numbers = output.lines().filter(|line| !line.contains('|')).filter_map(|line| line.split_once(" = "));
        let mut numbers = numbers.filter_map(|(name, value)| Some((name, value.parse::<i64>().ok()?)));
        let (name, value) = numbers.next().unwrap_or_else(|| panic!("{file}: {output}"));

        let output = ask(&format!("step 8\nprint {name} + 1000 * get(0, 0)\nrestart\nwatch 1 1\nc\nunwatch\nc\n"));
        assert!(output.contains(&format!("\n{}\n", value + 2000)), "{file}: {output}");
        assert!(output.contains("cell (1, 1) changed from 3") && output.contains("verdict: "), "{file}: {output}");
    }
}

#[cfg(unix)]
#[test]
fn in_a_terminal_enter_repeats_and_ctrl_c_stops_an_endless_loop() {
    let folder =
        folder_with("n = 0\nprint('looping')\nwhile True:\n    n += 1\n    if n == 5: print('far', 'enough')\n");
    let mut terminal = crate::terminal::Terminal::start(&["debug", "program.py"], folder.path(), false);
    terminal.expect("debug> ");
    assert!(terminal.ask("step", "debug> ").contains("before line 2"));
    assert!(terminal.ask("", "debug> ").contains("looping"));
    terminal.press("continue\r");
    terminal.expect("far enough");
    terminal.press("\x03");
    terminal.expect("stopped by Ctrl-C");
    terminal.expect("debug> ");
    assert!(terminal.ask("print n >= 5", "debug> ").contains("True"));
    assert!(terminal.ask("back", "debug> ").contains("before line"));
    terminal.press("quit\r");
    assert!(terminal.succeeds());
}
