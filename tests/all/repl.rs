//! The REPL, through a pipe and in a terminal.

use assert_cmd::Command;

/// The lab's part 5 example, where `1 0 up` pops 3, 6 and 4 balls.
const FIELD: &str = "43412\n12214\n15255\n34353\n13241\n";

struct Said {
    output: String,
    errors: String,
    status: Option<i32>,
}

fn piped(input: &str) -> Said {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("field.txt"), FIELD).unwrap();
    std::fs::write(
        folder.path().join("my program.py"),
        "def twice(n):\n    return 2 * n\nx = int(input())\ny = int(input())\nset(x, y, 0)\n",
    )
    .unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    let done = command
        .current_dir(&folder)
        .args(["repl", "--lang", "en", "--field", "field.txt"])
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Said { output: text(done.stdout), errors: text(done.stderr), status: done.status.code() }
}

#[test]
fn values_are_echoed_and_assignments_are_not() {
    assert_eq!(piped("a = 2\na + 3\n[a, 'up']\nget(0, 4)\n").output, "5\n[2, 'up']\n4\n");
}

#[test]
fn variables_and_functions_survive_errors() {
    let said = piped("a = 7\nfunction f(n):\n    return n + a + later\nget(9, 0)\n1 +* 2\nlater = 1\nf(1)\n");
    assert_eq!((said.output.as_str(), said.status), ("9\n", Some(0)));
    assert!(said.errors.contains("x is 9, but the field is 5 wide"), "{}", said.errors);
}

#[test]
fn a_function_can_be_replaced_under_its_callers() {
    let input = "function f() { return 1 }\nfunction g() { return f() }\nfunction f() { return 2 }\ng()\n";
    assert_eq!(piped(input).output, "2\n");
}

#[test]
fn a_whole_block_at_the_end_runs_and_an_unfinished_one_is_an_error() {
    assert_eq!(piped("for i in 1..2:\n    print(i)").output, "1\n2\n");
    let said = piped("if (true) {\n    print(1)\n");
    assert_eq!((said.output.as_str(), said.status), ("", Some(1)));
    assert!(said.errors.contains("unfinished block"), "{}", said.errors);
}

#[test]
fn a_change_of_the_field_is_marked_and_can_be_undone() {
    let said = piped("set(0, 0, 5)\n:undo\nget(0, 0)\n:undo\n");
    assert!(said.output.contains("[5]") && said.output.contains("[1]"), "{}", said.output);
    assert!(said.output.ends_with("1\nthere is no change of the field to undo\n"), "{}", said.output);
}

#[test]
fn a_cell_can_be_written_as_an_item() {
    let said =
        piped("field(1, 1) = 2\nfield[0][0], field[1, 1] = field[1, 1], field[0][0]\n(field[0][0], get(1, 1))\n");
    assert!(said.output.ends_with("(2, 1)\n"), "{}{}", said.output, said.errors);
}

#[test]
fn a_saved_field_loads_again() {
    assert!(piped(":save copy.txt\n:new 3x7\n(size_x, size_y)\n").output.ends_with("(3, 7)\n"));
    assert!(piped(":save copy.txt\n:new 3x7\n:load copy.txt\n(size_x, get(0, 4))\n").output.ends_with("(5, 4)\n"));
}

#[test]
fn solve_draws_each_wave_and_moves_starts_with_the_best() {
    let waves = piped(":solve 5\n").output;
    assert!(waves.contains("wave 3") && waves.contains("1 0 up"), "{waves}");
    let moves = piped(":part 5\n:moves\n").output;
    assert_eq!(
        moves.lines().nth(1).map(|line| line.split_whitespace().collect()),
        Some(vec!["1", "0", "up", "score", "13"])
    );
}

#[test]
fn a_part_locks_later_commands() {
    assert!(piped(":part 1\npop(0, 0)\n").errors.contains("unlocked from part 3"));
    assert_eq!(piped(":part 1\n:part all\npop(0, 0)\n").errors, "");
}

#[test]
fn a_file_runs_on_the_field_and_leaves_its_names() {
    let said = piped(":run my program.py 1 2\n(twice(4), get(1, 2))\n");
    assert!(said.output.ends_with("(8, 0)\n"), "{}{}", said.output, said.errors);
}

#[test]
fn the_dialect_changes_and_reset_forgets() {
    let said = piped("a = 7\n:dialect cpp\nint b = a / 2;\n:vars\n:reset\n:vars\n:quit\nprint(1)\n");
    assert!(
        said.output.contains("a = 7\nb = 3\n") && said.output.ends_with("there are no variables yet\n"),
        "{}",
        said.output
    );
}

#[test]
fn help_and_wrong_commands() {
    assert!(piped(":help pop\n").output.contains("pop(x, y)"));
    assert!(piped("gett(0, 0)\n").errors.contains("did you mean `get`?"));
    let errors = piped(":feld\n:new 0x5\n:load\n").errors;
    assert!(
        ["did you mean `:field`", "is not a size", "`:load FILE`"].iter().all(|words| errors.contains(words)),
        "{errors}"
    );
}

#[test]
fn help_knows_create_keywords_directions_and_own_names() {
    let said = piped("n = 41\n:help create\n:help пусть\n:help up\n:help n\n");
    assert_eq!(said.errors, "");
    for words in ["create(name, size, kind)", "a word of the language", "need no quotes", "own name: 41"] {
        assert!(said.output.contains(words), "{}", said.output);
    }
}

#[test]
fn help_describes_a_keyword_and_names_the_language_of_a_rare_built_in() {
    let said = piped(":help пока\nhelp(zip)\n:help math.sqrt\n:help lower_bound\nhelp\n");
    assert_eq!(said.errors, "");
    for words in ["as long as the condition", "zip(a, b)", "square root", "A built-in of C++", "Commands:"] {
        assert!(said.output.contains(words), "{}", said.output);
    }
}

#[test]
fn exit_leaves_unless_it_is_a_variable() {
    assert_eq!(piped("exit\nprint(1)\n").output, "");
    assert_eq!(piped("quit()\nprint(1)\n").output, "");
    assert_eq!(piped("quit = 5\nquit\n").output, "5\n");
}

#[test]
fn an_empty_line_ends_a_block_but_not_a_bracket() {
    assert_eq!(piped("если 1 = 1:\nвывод \"да\"\n\nвывод 6 * 7\n").output, "да\n42\n");
    assert_eq!(piped("function f() {\n\nreturn 3\n}\nf()\n").output, "3\n");
}

#[cfg(unix)]
mod in_a_terminal {
    use crate::terminal::Terminal;

    const PROMPT: &str = "sharik> ";

    fn start(folder: &tempfile::TempDir, colour: bool) -> Terminal {
        let mut terminal = Terminal::start(&["repl"], folder.path(), colour);
        terminal.expect(PROMPT);
        terminal
    }

    #[test]
    fn ctrl_c_stops_a_loop_and_keeps_the_state() {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = start(&folder, false);
        terminal.ask("kept = 40", PROMPT);
        terminal.ask("print(6 * 7); while (true) {}", "42");
        terminal.press("\x03");
        assert!(terminal.expect(PROMPT).contains("the program was stopped"));
        assert!(terminal.ask("kept + 1", PROMPT).contains("41"));
    }

    #[test]
    fn a_block_takes_several_lines_and_tab_completes() {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = start(&folder, false);
        terminal.ask("function tripled_value(n):", "...> ");
        terminal.ask("\treturn 3 * n", "...> ");
        terminal.ask("", PROMPT);
        assert!(terminal.ask("tripled_v\t(111)", PROMPT).contains("333"));
    }

    #[test]
    fn a_body_is_indented_and_else_and_backspace_step_back() {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = start(&folder, false);
        terminal.ask("total = 0", PROMPT);
        for line in ["for i in 1..3:", "if i == 2:", "total += 500"] {
            terminal.ask(line, "...> ");
        }
        // This line is drawn again further left, with a prompt of its own.
        terminal.ask("else:", "else:");
        terminal.expect("...> ");
        for line in ["total += 20", "\x7ftotal += 1"] {
            terminal.ask(line, "...> ");
        }
        terminal.ask("", PROMPT);
        assert!(terminal.ask("total", PROMPT).contains("543"));
    }

    #[test]
    fn lines_typed_ahead_are_not_lost() {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = start(&folder, false);
        terminal.press("a = 111\rb = 7\ra * b\r");
        assert!(!terminal.expect("777").contains("error"));
    }

    #[test]
    fn history_lasts_from_run_to_run() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = start(&folder, false);
        first.ask("111 * 5", PROMPT);
        first.press("\x04");
        assert!(first.succeeds());
        assert!(start(&folder, false).ask("\x1b[A", PROMPT).contains("555"));
    }

    #[test]
    fn keywords_are_highlighted() {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = start(&folder, true);
        terminal.press("while");
        assert!(terminal.expect("mwhile\x1b[").contains("\x1b[38;5;"));
    }
}
