//! The reports on a marked class, as text. None holds a time or a date, so the same pile gives the same bytes.

mod feedback;
mod gradescope;
mod html;
mod json;
mod junit;
mod names;
mod ours;
mod spreadsheet;
mod terminal;
mod words;
mod worksheet;

pub use gradescope::{GRADESCOPE_FILE, gradescope};
pub use html::{OVERVIEW_FILE, STUDENTS_FOLDER, kind_of_page, pages};
pub use json::json;
pub use junit::junit;
pub use names::{file_names, is_file_name};
pub use ours::{Kind, is_ours};
pub use spreadsheet::csv;
pub use terminal::terminal;
pub use worksheet::Worksheet;

use super::{Entry, Settled, Standing};
use crate::base::diagnostic::{Lang, Text, safe_line};

/// With a decimal comma in Russian.
fn numeral(value: f64) -> Text {
    Text::new(value.to_string(), value.to_string().replace('.', ","))
}

fn number(value: f64, lang: Lang) -> String {
    numeral(value).get(lang).to_owned()
}

pub(super) fn percent(share: f64) -> Text {
    let Text { en, ru } = numeral((share * 10_000.0).round() / 100.0);
    Text::new(en + "%", ru + "%")
}

/// An entry of the review list, with its part if it has one.
fn entry_text(entry: &Entry, lang: Lang) -> String {
    safe_line(entry.part.map_or(entry.text.clone(), |part| words::in_part(part, entry.text.clone())).get(lang))
}

/// How a part went, as a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Right,
    Partly,
    Wrong,
    Absent,
    Pending,
}

impl Tone {
    fn of(part: &Settled) -> Self {
        match () {
            () if part.is_open() => Self::Pending,
            () if part.is_solved() => Self::Right,
            () if part.is_absent() => Self::Absent,
            () if part.score >= 0.5 => Self::Partly,
            () => Self::Wrong,
        }
    }

    fn paint(self, text: &str, colour: bool) -> String {
        let code = match self {
            Self::Right => 32,
            Self::Partly => 33,
            Self::Wrong => 31,
            Self::Absent => 2,
            Self::Pending => 36,
        };
        if colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// What a part earned, with `?` if it waits and `*` if the teacher decided it. Points that the gate keeps out stand
/// in brackets.
fn part_points(part: &Settled, lang: Lang) -> String {
    let earned = number(part.earned(), lang);
    let shown = match part.standing {
        _ if part.is_absent() => return "—".to_owned(),
        Standing::Judged => earned,
        Standing::Decided => earned + "*",
        Standing::Pending | Standing::Unfound if part.score == 0.0 => "?".to_owned(),
        Standing::Pending | Standing::Unfound => earned + "?",
    };
    if part.is_counted() { shown } else { format!("({shown})") }
}

/// What the signs in a table of marks mean, for those that it has.
fn legends(class: &super::Class) -> Vec<Text> {
    let has = |is_so: fn(&Settled) -> bool| class.students.iter().flat_map(|student| &student.parts).any(is_so);
    let legends = [
        (class.pending_count() > 0).then(|| words::pending_legend(class.pending_count())),
        has(|part| !part.is_counted() && !part.is_absent()).then(words::gate_legend),
        has(|part| part.standing == Standing::Decided).then(words::decided_legend),
    ];
    legends.into_iter().flatten().collect()
}
