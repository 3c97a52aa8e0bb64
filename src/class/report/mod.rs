//! The reports on a marked class. None holds a time or a date, so the same pile gives the same bytes.

mod feedback;
mod gradescope;
mod html;
mod json;
mod junit;
mod spreadsheet;
mod terminal;
mod words;

use std::collections::BTreeSet;

pub use gradescope::write_gradescope;
pub use html::write_html;
pub use json::json;
pub use junit::junit;
pub use spreadsheet::csv;
pub use terminal::terminal;

use super::Class;
use crate::base::diagnostic::Lang;
use crate::judge::{PartResult, Verdict};

/// With a decimal comma in Russian.
fn number(value: f64, lang: Lang) -> String {
    match lang {
        Lang::En => value.to_string(),
        Lang::Ru => value.to_string().replace('.', ","),
    }
}

/// How a part went, in four grades of colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Right,
    Partly,
    Wrong,
    Absent,
}

impl Tone {
    fn of(result: &PartResult) -> Self {
        match result.verdict {
            Verdict::Accepted => Self::Right,
            Verdict::Missing => Self::Absent,
            _ if result.score >= 0.5 => Self::Partly,
            _ => Self::Wrong,
        }
    }

    fn paint(self, text: &str, colour: bool) -> String {
        let code = match self {
            Self::Right => 32,
            Self::Partly => 33,
            Self::Wrong => 31,
            Self::Absent => 2,
        };
        if colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// What a part earned. Points that the gate keeps out stand in brackets.
fn part_points(class: &Class, result: &PartResult, lang: Lang) -> String {
    let earned = number(class.earned(result), lang);
    match result.verdict {
        Verdict::Missing => "—".to_owned(),
        _ if result.counted => earned,
        _ => format!("({earned})"),
    }
}

/// A name for each student's file that is safe, and differs from the others, on every system.
fn file_names(class: &Class) -> Vec<String> {
    const MAX_LENGTH: usize = 60;
    let mut taken = BTreeSet::new();
    let name_for = |student: &super::Marked| {
        let words = student.name().split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut base: String = words.collect::<Vec<_>>().join("-").chars().take(MAX_LENGTH).collect();
        let lower = base.to_lowercase();
        let is_device =
            matches!(lower.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
        if base.is_empty() || is_device {
            base.insert_str(0, "student");
        }
        let numbered = (2..).map(|number| format!("{base}-{number}"));
        std::iter::once(base.clone()).chain(numbered).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    class.students.iter().map(name_for).collect()
}
