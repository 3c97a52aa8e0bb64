//! The marks as CSV for Excel.

use sha2::{Digest, Sha256};

use super::{entry_text, feedback, number, words};
use crate::base::diagnostic::{Lang, Text, safe_line, shorten};
use crate::class::{Class, Marked};

const MAX_CELL: usize = 2000;

/// `style` is the language of the Excel that will open it: the Russian one wants semicolons and decimal commas.
pub fn csv(class: &Class, lang: Lang, style: Lang) -> String {
    let column = |title: Text, cell: &dyn Fn(&Marked) -> String| {
        Vec::from_iter(std::iter::once(title.get(lang).to_owned()).chain(class.students.iter().map(cell)))
    };
    let text_or_none = |text: Option<&str>| text.map(as_text).unwrap_or_default();
    let parts = || class.rubric.numbers().enumerate();

    let mut columns = vec![column(words::student(), &|student| as_text(student.name()))];
    columns.extend(parts().map(|(index, part)| {
        column(words::part(part), &|student| match &student.parts[index] {
            part if part.is_open() && part.score == 0.0 => String::new(),
            part => number(part.points(), style),
        })
    }));
    columns.push(column(words::points(), &|student| number(student.points, style)));
    columns.extend(class.rubric.gives_marks().then(|| column(words::mark(), &|student| text_or_none(student.mark))));
    columns.extend(parts().map(|(index, part)| {
        column(words::verdict_of(part), &|student| feedback::outcome(&student.parts[index]).get(lang).to_owned())
    }));
    columns
        .push(column(words::review(), &|student| joined(student.review.iter().map(|entry| entry_text(entry, lang)))));
    columns.push(column(words::pending(), &|student| {
        (if student.is_pending { words::yes() } else { words::no() }).get(lang).to_owned()
    }));
    let optional = [
        column(words::group(), &|student| text_or_none(student.person.group.as_deref())),
        column(words::id(), &|student| text_or_none(student.person.id.as_deref())),
        column(words::comment(), &|student| {
            let on_parts =
                student.parts.iter().filter_map(|part| Some(words::in_part(part.number(), part.comment.as_ref()?)));
            joined(student.comment.clone().into_iter().chain(on_parts.map(|text| text.get(lang).to_owned())))
        }),
        column(words::assumed(), &|student| {
            let lines = student.parts.iter().flat_map(|part| {
                let listed = feedback::assumed(part.finding).into_iter().flat_map(|(_, listed)| listed);
                listed.map(|line| words::in_part(part.number(), line).get(lang).to_owned())
            });
            joined(lines)
        }),
    ];
    columns.extend(optional.into_iter().filter(|column| column[1..].iter().any(|cell| !cell.is_empty())));
    let seals = (1..=class.students.len()).map(|row| seal(columns.iter().map(|column| &column[row])));
    columns.push(std::iter::once(words::seal().get(lang).to_owned()).chain(seals).collect());

    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(if style == Lang::Ru { b';' } else { b',' });
    let text = written(builder, (0..=class.students.len()).map(|row| columns.iter().map(move |column| &column[row])));
    // Without the mark Excel reads UTF-8 in the system's code page.
    if style == Lang::Ru || !text.is_ascii() { format!("\u{feff}{text}") } else { text }
}

/// The rows are all of one length.
pub fn written<'a>(
    mut builder: csv::WriterBuilder,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = &'a String>>,
) -> String {
    let mut writer = builder.terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("every row is as long as the header"));
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any bytes")).into_owned()
}

pub fn records(text: &str, separator: u8) -> Vec<Vec<String>> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).map(|record| record.iter().map(str::to_owned).collect()).collect()
}

/// A few letters that change with any other cell of a row, but not when a spreadsheet only saves it in its own way.
fn seal<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    let mut hash = Sha256::new();
    for cell in cells {
        let plain =
            cell.replace(',', ".").parse::<f64>().map_or_else(|_| cell.replace('\'', ""), |value| value.to_string());
        hash.update(plain.trim().to_owned() + "\n");
    }
    hash.finalize()[..5].iter().map(|byte| char::from(b'a' + byte % 26)).collect()
}

/// Whether a teacher has typed in a cell, or added a row.
pub fn is_filled_in(text: &str) -> bool {
    let separator = if text.lines().next().is_some_and(|header| header.contains(';')) { b';' } else { b',' };
    let rows = records(text, separator);
    let Some((header, rows)) = rows.split_first() else { return false };
    let has = |title: Text| header.contains(&title.en) || header.contains(&title.ru);
    let is_sealed = |row: &Vec<String>| row.split_last().is_some_and(|(last, cells)| *last == seal(cells.iter()));
    has(words::pending()) && !rows.iter().all(|row| is_sealed(row) || row.iter().all(String::is_empty))
}

/// Whether a line is a header of ours, with no column that a teacher has added.
pub fn is_header(line: &str) -> bool {
    let needed = [words::student(), words::part(""), words::points(), words::verdict_of(""), words::review()];
    let optional = [
        words::mark(),
        words::pending(),
        words::group(),
        words::id(),
        words::comment(),
        words::assumed(),
        words::seal(),
    ];
    let cells =
        Vec::from_iter(line.split([',', ';']).map(|cell| cell.trim_end_matches(|mark: char| mark.is_ascii_digit())));
    [Lang::En, Lang::Ru].into_iter().any(|lang| {
        needed.iter().all(|title| cells.contains(&title.get(lang)))
            && cells.iter().all(|cell| needed.iter().chain(&optional).any(|title| title.get(lang) == *cell))
    })
}

fn joined(pieces: impl Iterator<Item = String>) -> String {
    as_text(&Vec::from_iter(pieces).join(" | "))
}

fn as_text(text: &str) -> String {
    without_formulas(&safe_line(&shorten(text, MAX_CELL)))
}

/// An apostrophe keeps a spreadsheet from taking text for a formula. One goes after each separator too, because
/// an Excel set up for the other separator starts a new cell there.
pub fn without_formulas(text: &str) -> String {
    let starts_formula = |piece: &str| {
        piece
            .trim_start_matches(|mark: char| mark.is_whitespace() || mark == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    text.split_inclusive([',', ';']).flat_map(|piece| [if starts_formula(piece) { "'" } else { "" }, piece]).collect()
}
