//! What every command shares: the language, help, wrong calls and failed output.

use std::fs::File;
use std::process::{Command, Output, Stdio};

fn sharik(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.args(arguments.split_whitespace());
    command
}

fn text(output: &Output) -> String {
    String::from_utf8_lossy(&[output.stdout.as_slice(), &output.stderr].concat()).into_owned()
}

#[test]
fn help_comes_in_both_languages() {
    for (arguments, expected) in [
        ("--lang en grade --help", "Grade only this part"),
        ("grade --help --lang ru", "Оценить только эту часть"),
        ("--lang=ru help grade", "Использование: sharik grade"),
        ("--lang ru -h", "Команды:"),
    ] {
        let output = sharik(arguments).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty() && text(&output).contains(expected),
            "{}",
            text(&output)
        );
    }
}

#[test]
fn a_wrong_call_is_explained_in_both_languages() {
    for (arguments, english, russian) in [
        ("", "a command must be given", "нужно указать команду"),
        ("grde", "did you mean `grade`?", "имелось в виду `grade`"),
        ("grade", "must be given: <PATH>", "нужно указать: <PATH>"),
        ("grade x --jsno", "did you mean `--json`?", "имелось в виду `--json`"),
        ("grade x --part 6", "the parts are 1 to 5", "от 1 до 5"),
        ("grade x --seed many", "whole number", "целое число"),
        ("grade x --jobs 0", "at least 1", "не меньше 1"),
        ("grade x --csv", "needs a value", "нужно значение"),
        ("grade x --dialect pyton", "did you mean `python`?", "имелось в виду `python`"),
        ("grade x --json --feedback", "cannot be used with", "нельзя указывать вместе"),
    ] {
        for (lang, expected) in [("en", english), ("ru", russian)] {
            let output = sharik(&format!("--lang {lang} {arguments}")).output().unwrap();
            assert!(
                output.status.code() == Some(2) && output.stdout.is_empty() && text(&output).contains(expected),
                "{}",
                text(&output)
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_comes_from_the_locale() {
    for (locale, expected) in [("ru_RU.UTF-8", "Использование"), ("rw_RW", "Usage"), ("C", "Usage")] {
        assert!(
            text(&sharik("--help").env_clear().env("LANG", locale).output().unwrap()).contains(expected),
            "{locale}"
        );
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        for lang in ["en", "ru"] {
            let output = sharik(&format!("completions {shell} --lang {lang}")).output().unwrap();
            assert!(output.status.success() && text(&output).contains("gradescope"), "{shell}");
        }
    }
}

/// Each command that prints must say `cause` and exit with 2 when its output goes to `sink`.
fn cannot_write_to(sink: impl Fn() -> Stdio, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("part1.m3");
    std::fs::write(&program, "print(1)\n").unwrap();
    std::fs::write(folder.path().join("field.txt"), "112\n231\n").unwrap();
    for arguments in [
        "--help",
        "completions bash",
        "run part1.m3",
        "run part1.m3 --json",
        "check part1.m3",
        "debug part1.m3",
        "grade part1.m3",
        "solve --part 4 --field field.txt",
        "repl",
    ] {
        let mut command = sharik(&format!("--lang en {arguments}"));
        let output = command.current_dir(&folder).stdin(File::open(&program).unwrap()).stdout(sink()).output().unwrap();
        assert!(output.status.code() == Some(2) && text(&output).contains(cause), "{arguments}: {}", text(&output));
    }
}

#[test]
fn a_closed_pipe_is_a_clean_error() {
    cannot_write_to(|| std::io::pipe().unwrap().1.into(), "cannot write the output");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_clean_error() {
    cannot_write_to(|| File::options().write(true).open("/dev/full").unwrap().into(), "the disk is full");
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_output_before_the_program_waits_or_works_on() {
    let folder = tempfile::tempdir().unwrap();
    let program = "name = input('Name? ')\nprint('Hello,', name, end='!')\nwhile True:\n    pass\n";
    std::fs::write(folder.path().join("a.py"), program).unwrap();
    let endless = ["run", "a.py", "--max-steps", "1000000000000000"];
    let mut terminal = crate::terminal::Terminal::start(&endless, folder.path(), false);
    terminal.expect("Name? ");
    assert_eq!(terminal.ask("Anna", "!"), "Hello, Anna");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_no_control_characters_from_a_program() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.py"), "print('hi\\x1b[2J!')").unwrap();
    let mut terminal = crate::terminal::Terminal::start(&["run", "a.py"], folder.path(), false);
    assert_eq!(terminal.expect("!"), "hi␛[2J");
}
