//! Names the slips that beginners make, where the grammar can only say that it is stuck.

use super::layout::{DEDENT, INDENT};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Span;

messages! {
    missing_colon() => "this line must end in `:`", "в конце этой строки нужно двоеточие `:`";
    write_instead(wrong, right) =>
        "Python has no `{wrong}`; write `{right}`",
        "в Python нет `{wrong}`, пишите `{right}`";
    assignment_in_condition() =>
        "`=` assigns; to compare, write `==`",
        "`=` означает присваивание, а для сравнения пишите `==`";
    else_with_condition() =>
        "`else` takes no condition; write `elif`",
        "у `else` не бывает условия, пишите `elif`";
    print_needs_brackets() => "`print` needs brackets: `print(x)`", "для `print` нужны скобки: `print(x)`";
    orphan(word, opener) =>
        "this `{word}` has no `{opener}` with the same indentation just above it",
        "перед этим `{word}` нет `{opener}` с таким же отступом";
    def_needs_brackets() =>
        "a function's name must be followed by brackets: `def name():`",
        "после имени функции нужны скобки: `def имя():`";
}

const FOREIGN_OPERATORS: [(&str, &str); 9] = [
    ("&&", "and"),
    ("||", "or"),
    ("++", "+= 1"),
    ("--", "-= 1"),
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=>", ">="),
    ("=<", "<="),
];

fn first_word(line: &str) -> &str {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

pub fn starts_block(line: &str) -> bool {
    matches!(
        first_word(line),
        "if" | "elif" | "else" | "for" | "while" | "def" | "class" | "try" | "except" | "finally"
    )
}

/// Rewords a syntax error if its line shows a known slip.
pub fn explain(mut error: Diagnostic, marked: &str) -> Diagnostic {
    let Some(span) = error.span.filter(|span| *span != Span::default()) else { return error };
    let at = marked.floor_char_boundary(span.start as usize);
    let start = marked[..at].rfind('\n').map_or(0, |index| index + 1);
    let end = marked[at..].find('\n').map_or(marked.len(), |index| at + index);
    let line = marked[start..end].trim_start_matches(INDENT).trim_start_matches(DEDENT);
    if let Some(message) = slip(line, at.saturating_sub(end - line.len())) {
        error = Diagnostic::error(message).at(span);
    }
    error
}

fn slip(line: &str, column: usize) -> Option<Text> {
    let near = &line[line.floor_char_boundary(column.saturating_sub(3))..line.ceil_char_boundary(column + 3)];
    if let Some((wrong, right)) = FOREIGN_OPERATORS.iter().find(|(wrong, _)| near.contains(wrong)) {
        return Some(write_instead(wrong, right));
    }
    let word = first_word(line);
    let after = line[word.len()..].trim_start();
    let stuck_at_start = column <= word.len();
    let lone =
        |operator: char| near.contains(operator) && !["==", "!=", "<=", ">="].iter().any(|two| near.contains(two));
    Some(match word {
        "else" if first_word(after) == "if" => write_instead("else if", "elif"),
        "elseif" | "elsif" => write_instead(word, "elif"),
        "else" if !after.is_empty() && !after.starts_with(':') => else_with_condition(),
        "if" | "elif" | "while" if lone('=') => assignment_in_condition(),
        "print" if after.starts_with(|next: char| next.is_alphanumeric() || "\"'".contains(next)) => {
            print_needs_brackets()
        }
        "def" if !after.contains('(') => def_needs_brackets(),
        _ if lone('!') => write_instead("!", "not"),
        _ if starts_block(line) && !line.contains(':') => missing_colon(),
        "else" | "elif" if stuck_at_start => orphan(word, "if"),
        "except" | "finally" if stuck_at_start => orphan(word, "try"),
        _ => return None,
    })
}
