//! Every file under `tests/language/` is a program whose comments say what it must do:
//!
//! | Comment | Meaning |
//! |---|---|
//! | `expect: LINE` | The next line of output |
//! | `expect error: WORDS` | The run fails, with a message that holds these words |
//! | `expect warning: WORDS` | A message holds these words |
//! | `given input: LINE` | The next line of standard input |
//! | `given flags: --dialect pseudo` | More arguments for `sharik run` |

use std::path::Path;

use crate::programs::Case;

#[test]
fn programs_do_what_their_comments_say() {
    crate::programs::check_folder("language", |path| Some(read_comments(path)));
}

fn read_comments(path: &Path) -> Result<Case, String> {
    let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
    let mut case = Case::default();
    for line in text.lines() {
        if let Some(output) = after(line, "expect:") {
            case.output += &format!("{output}\n");
        } else if let Some(words) = after(line, "expect error:") {
            case.messages.push(words.to_owned());
            case.fails = true;
        } else if let Some(words) = after(line, "expect warning:") {
            case.messages.push(words.to_owned());
        } else if let Some(input) = after(line, "given input:") {
            case.input += &format!("{input}\n");
        } else if let Some(flags) = after(line, "given flags:") {
            case.arguments.extend(flags.split_whitespace().map(str::to_owned));
        }
    }
    if case.output.is_empty() && case.messages.is_empty() { Err("it expects nothing".to_owned()) } else { Ok(case) }
}

/// The rest of the comment that starts with `label`.
fn after<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let (before, rest) = line.split_once(label)?;
    let brackets = [("{", "}"), ("/*", "*/"), ("(*", "*)")];
    let closer = brackets.iter().find(|(opener, _)| before.trim_end().ends_with(opener)).map_or("", |pair| pair.1);
    let rest = rest.trim_end().strip_suffix(closer).unwrap_or(rest).trim_end();
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}
