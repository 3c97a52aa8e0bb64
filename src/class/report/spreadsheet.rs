//! The marks as CSV for Excel.

use super::terminal::note_text;
use super::{number, words};
use crate::base::diagnostic::{Lang, Text, safe_line, shorten};
use crate::class::Class;

const MAX_CELL: usize = 2000;

/// `style` is the language of the Excel that will open it: the Russian one wants semicolons and decimal commas.
pub fn csv(class: &Class, lang: Lang, style: Lang) -> String {
    let say = |text: Text| text.get(lang).to_owned();
    let mut header = vec![words::student()];
    header.extend(class.parts.iter().map(words::part));
    header.push(words::points());
    header.extend(class.has_marks().then(words::mark));
    header.extend(class.parts.iter().map(words::verdict_of));
    header.push(words::review());

    let rows = class.students.iter().map(|student| {
        let parts = &student.result.parts;
        let mut row = vec![as_text(student.name())];
        row.extend(
            parts
                .iter()
                .map(|result| class.points(result))
                .chain([student.result.points])
                .map(|points| number(points, style)),
        );
        row.extend(student.mark.as_deref().map(as_text));
        row.extend(parts.iter().map(|result| say(result.verdict.describe())));
        row.push(as_text(&student.notes.iter().map(|note| note_text(note, lang)).collect::<Vec<_>>().join(" | ")));
        row
    });

    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(if style == Lang::Ru { b';' } else { b',' }).terminator(csv::Terminator::CRLF);
    let mut writer = builder.from_writer(Vec::new());
    for row in std::iter::once(header.into_iter().map(say).collect()).chain(rows) {
        writer.write_record(row).expect("every row is as long as the header");
    }
    let text = String::from_utf8_lossy(&writer.into_inner().expect("memory takes any bytes")).into_owned();
    // Without the mark Excel reads UTF-8 in the system's code page.
    if style == Lang::Ru || !text.is_ascii() { format!("\u{feff}{text}") } else { text }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula. One goes after each separator too, because
/// an Excel set up for the other separator starts a new cell there.
fn as_text(text: &str) -> String {
    let starts_formula = |piece: &str| {
        piece
            .trim_start_matches(|mark: char| mark.is_whitespace() || mark == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let text = safe_line(&shorten(text, MAX_CELL));
    text.split_inclusive([',', ';']).flat_map(|piece| [if starts_formula(piece) { "'" } else { "" }, piece]).collect()
}
