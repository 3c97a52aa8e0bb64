//! Reads a field as people type or export it.

use std::sync::Arc;

use super::{Cell, Field};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::{Source, Span};

messages! {
    no_rows() => "there is no field here", "здесь нет поля";
    what_a_field_is() => "a field is rows of digits from 0 to 5, top row first",
        "поле — это строки из цифр от 0 до 5, начиная с верхней";
    not_a_ball(text) => "`{text}` is not a ball", "`{text}` — не шарик";
    what_a_ball_is() => "a cell holds a ball from 1 to 5, or 0 when it is empty",
        "в клетке стоит шарик от 1 до 5 или 0, если она пуста";
    blank_cell() => "a cell is left blank here", "здесь пропущена клетка";
    ragged(length, width) => "this row has length {length}, but the other rows have length {width}",
        "длина этой строки — {length}, а длина остальных — {width}";
    wrong_size(width, height) => "this line gives a size, but the field under it is {width} wide and {height} high",
        "в этой строке указан размер, но у поля под ней ширина {width} и высота {height}";
    row_or_size() => "this line is taken as the top row, though it could be the size of the field",
        "эта строка прочитана как верхний ряд, хотя может быть и размером поля";
    how_to_write_a_size() => "write a size with an x, such as 2x3", "размер пишите через x, например 2x3";
    too_large(most) => "this field is too large: a field is at most {most} by {most}",
        "поле слишком велико: наибольший размер — {most} на {most}";
}

/// Stands between cells, and two in a row leave a cell out.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
const ROW_ENDS: [char; 4] = [']', ')', '}', '/'];

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;|[](){}/\"'`“”‘’«»\u{feff}\u{200b}\u{1a}".contains(letter)
}

/// A piece of the text, and where it starts.
#[derive(Clone, Copy)]
struct Piece<'a> {
    start: usize,
    text: &'a str,
}

impl<'a> Piece<'a> {
    fn part(self, part: &'a str) -> Self {
        Self { start: self.start + (part.as_ptr() as usize - self.text.as_ptr() as usize), text: part }
    }

    fn split(self, at: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        self.text.split(at).filter(|part| !part.chars().all(is_separator)).map(move |part| self.part(part))
    }

    fn words(self) -> impl Iterator<Item = Self> {
        self.split(is_separator)
    }

    fn span(self) -> Span {
        let trimmed = self.part(self.text.trim());
        Span::new(trimmed.start, trimmed.start + trimmed.text.len())
    }

    fn error(self, message: Text) -> Diagnostic {
        Diagnostic::error(message).at(self.span())
    }

    /// What the row would hold: its words, or the letters of its only word.
    fn cells(self) -> Vec<Self> {
        // One more than a field may have is enough to refuse it.
        let words: Vec<Self> = self.words().take(Field::MAX_SIDE + 1).collect();
        match words[..] {
            [word] if word.ball().is_none() => {
                word.text.split_inclusive(|_| true).take(Field::MAX_SIDE + 1).map(|letter| word.part(letter)).collect()
            }
            _ => words,
        }
    }

    /// A spreadsheet may write `5` as `5.0`.
    fn ball(self) -> Option<u8> {
        match self.text.as_bytes() {
            [b'.' | b'_'] => Some(0),
            [digit] | [digit, b'.', b'0'] | [digit, b'.', b'0', b'0'] => {
                digit.checked_sub(b'0').filter(|&ball| ball <= Field::COLOURS)
            }
            _ => None,
        }
    }

    fn is_numeric(self) -> bool {
        self.text.chars().all(|letter| is_separator(letter) || letter.is_ascii_digit() || "._".contains(letter))
    }

    /// A title or a note, as opposed to a row `width` long, even one with a slip in it.
    fn is_prose(self, width: usize) -> bool {
        let cells = self.cells();
        let balls = cells.iter().filter(|cell| cell.ball().is_some()).count();
        !self.is_numeric() && (cells.len().abs_diff(width) > 1 || 2 * balls <= cells.len())
    }

    /// The numbers of `6 5`, `6x5` or `6`.
    fn stated_size(self) -> Option<(usize, usize)> {
        let mut numbers = self.split(|letter| is_separator(letter) || "xXхХ×*".contains(letter));
        let width = numbers.next()?.text.parse().ok()?;
        let height = numbers.next().map_or(Some(width), |number| number.text.parse().ok())?;
        numbers.next().is_none().then_some((width, height))
    }
}

impl Field {
    /// What is doubtful but usable goes to `warnings`.
    pub fn read(source: &Arc<Source>, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        Self::read_span(source, Span::new(0, source.text.len()), warnings)
    }

    pub fn read_span(source: &Arc<Source>, span: Span, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut doubt = None;
        let field = rows(Piece { start: span.start as usize, text: source.slice(span) })
            .and_then(|rows| without_size_line(rows, &mut doubt))
            .and_then(|rows| assemble(&rows));
        warnings.extend(doubt.map(|doubt| doubt.within(source)));
        field.map_err(|error| error.within(source))
    }

    /// Reads rows that are not in a file, such as `112/231`.
    pub fn from_rows(name: &str, rows: &str) -> Result<Self, Diagnostic> {
        Self::read(&Arc::new(Source::new(name, rows)), &mut Vec::new())
    }
}

/// The rows, perhaps after a size, with titles, notes and comments left out.
fn rows(text: Piece) -> Result<Vec<Piece>, Diagnostic> {
    let lines = text.split(|letter| letter == '\n').filter_map(content);
    let mut rows = Vec::new();
    for line in lines {
        if line.is_numeric() || line.text.trim_start().starts_with(['[', '{']) {
            rows.extend(line.split(|letter| ROW_ENDS.contains(&letter)).take(2 * Field::MAX_SIDE));
        } else {
            rows.push(line);
        }
        if rows.len() >= 2 * Field::MAX_SIDE {
            return Err(line.error(too_large(Field::MAX_SIDE)));
        }
    }
    let width = usual_width(&rows);
    let is_kept = |row: &Piece| !row.is_prose(width) || row.stated_size().is_some();
    let nothing = || Diagnostic::error(no_rows()).with_hint(what_a_field_is());
    let first = rows.iter().position(is_kept).ok_or_else(nothing)?;
    let last = rows.iter().rposition(is_kept).ok_or_else(nothing)?;
    Ok(match rows[first..=last] {
        [line] => rows_of_one_line(line),
        ref rows => rows.to_vec(),
    })
}

/// A line without its comment and without the `field =` of a pasted list, unless it is only a rule of dashes.
fn content(line: Piece) -> Option<Piece> {
    let code = line.text.split("# ").next()?.split("//").next()?;
    let list =
        code.rsplit_once(['=', ':']).map(|(_, list)| list).filter(|list| list.trim_start().starts_with(['[', '{']));
    let code = list.unwrap_or(code);
    (!code.chars().all(|letter| is_separator(letter) || "-=+:".contains(letter))).then(|| line.part(code))
}

/// `112 231` and `1 1 2; 2 3 1` are two rows each, but `1 1 2` and `1;1;2` are one.
fn rows_of_one_line(line: Piece) -> Vec<Piece> {
    let groups: Vec<Piece> = line.split(|letter| letter == ';').collect();
    if line.words().all(|word| word.text.len() > 1 && word.ball().is_none()) {
        line.words().collect()
    } else if groups.iter().all(|group| group.words().count() > 1) {
        groups
    } else {
        vec![line]
    }
}

/// The length that most rows have. Of equally common lengths it is the longest, since a size line is short.
fn usual_width(rows: &[Piece]) -> usize {
    let mut widths: Vec<usize> = rows.iter().filter(|row| row.is_numeric()).map(|row| row.cells().len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

fn without_size_line<'a>(
    mut rows: Vec<Piece<'a>>,
    doubt: &mut Option<Diagnostic>,
) -> Result<Vec<Piece<'a>>, Diagnostic> {
    let first = rows[0];
    let Some(size) = first.stated_size().filter(|_| rows.len() > 1) else { return Ok(rows) };
    let (width, height) = (usual_width(&rows[1..]), rows.len() - 1);
    let fits = size == (width, height) || size == (height, width);
    let cells = first.cells();
    let spaced = |row: Piece| row.words().count() > 1;
    let could_be_a_row =
        cells.len() == width && cells.iter().all(|cell| cell.ball().is_some()) && spaced(first) == spaced(rows[1]);
    if fits && could_be_a_row {
        let warning = Diagnostic::warning(row_or_size()).at(first.span()).with_hint(how_to_write_a_size());
        *doubt = (width == 2).then_some(warning);
    } else if fits {
        rows.remove(0);
    } else if !first.is_numeric() || (spaced(first) && cells.len() != width && width > 3) {
        return Err(first.error(wrong_size(width, height)));
    }
    Ok(rows)
}

fn assemble(rows: &[Piece]) -> Result<Field, Diagnostic> {
    let width = usual_width(rows);
    if width > Field::MAX_SIDE || rows.len() > Field::MAX_SIDE {
        let row = rows.get(Field::MAX_SIDE).unwrap_or(&rows[0]);
        return Err(row.error(too_large(Field::MAX_SIDE)));
    }
    let mut field = Field::empty(width, rows.len());
    for (row, y) in rows.iter().zip((0..rows.len() as i32).rev()) {
        let cells = row.cells();
        if let Some(wrong) = cells.iter().find(|cell| cell.ball().is_none()) {
            let text: String = wrong.text.chars().take(20).collect();
            return Err(wrong.error(not_a_ball(text)).with_hint(what_a_ball_is()));
        }
        if let Some(gap) = blank(*row, &cells, rows[0]) {
            return Err(Diagnostic::error(blank_cell()).at(gap).with_hint(what_a_ball_is()));
        }
        if cells.len() != width {
            return Err(row.error(ragged(cells.len(), width)));
        }
        for (x, cell) in (0..).zip(cells) {
            field[Cell::new(x, y)] = cell.ball().unwrap_or_default();
        }
    }
    Ok(field)
}

/// Where a spreadsheet left a cell blank. Passing over it would move the rest of the row to the left.
fn blank(row: Piece, cells: &[Piece], first_row: Piece) -> Option<Span> {
    let between = |start: usize, end: usize| &row.text[start - row.start..end - row.start];
    let margin = |row: Piece| row.text.chars().take_while(|letter| DELIMITERS.contains(letter)).count();
    let is_list = row.text.contains(['[', '(', '{']);
    if !is_list && margin(row) != margin(first_row) {
        return Some(Span::new(row.start, row.start + margin(row).max(cells[0].text.len())));
    }
    let mut gaps = cells.windows(2).map(|pair| (pair[0].start + pair[0].text.len(), pair[1].start));
    let is_doubled = |gap: &str| DELIMITERS.iter().any(|&delimiter| gap.matches(delimiter).count() > 1);
    gaps.find(|&(start, end)| is_doubled(between(start, end))).map(|(start, end)| Span::new(start, end))
}
