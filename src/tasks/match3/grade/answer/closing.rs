//! What a program prints after its answer, whatever that answer is: a farewell, a count, or the field.

use crate::worlds::field::Field;

const MOST_PIECES: usize = 8;
const LONGEST_LINE: usize = 400;

#[derive(Clone, Debug)]
enum Piece {
    /// With `#` for each number.
    Line(String),
    /// A digit for each cell, however they are laid out.
    Field,
}

/// The last piece first.
#[derive(Clone, Debug, Default)]
pub struct Closing(Vec<Piece>);

impl Closing {
    /// Each closing that these outputs have in common, from none to the longest.
    pub fn shared_by(mut outputs: Vec<(&str, &Field)>) -> Vec<Self> {
        let mut pieces = Vec::new();
        while let Some(piece) = last_piece(&outputs).filter(|_| pieces.len() < MOST_PIECES) {
            outputs.iter_mut().for_each(|(text, field)| *text = piece.cut(text, field).unwrap_or(*text));
            pieces.push(piece);
        }
        (0..=pieces.len()).map(|count| Self(pieces[..count].to_vec())).collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn strip<'a>(&self, output: &'a str, field: &Field) -> &'a str {
        self.0.iter().fold(output, |text, piece| piece.cut(text, field).unwrap_or(text))
    }
}

fn last_piece(outputs: &[(&str, &Field)]) -> Option<Piece> {
    // Some print the field only after a move that was made.
    if outputs.iter().any(|(text, field)| Piece::Field.cut(text, field).is_some()) {
        return Some(Piece::Field);
    }
    let line = Piece::Line(pattern(last_line(outputs.first()?.0)?.1));
    outputs.iter().all(|(text, field)| line.cut(text, field).is_some()).then_some(line)
}

impl Piece {
    /// The text before the piece, if it ends so and something is left.
    fn cut<'a>(&self, mut text: &'a str, field: &Field) -> Option<&'a str> {
        if let Self::Line(known) = self {
            return last_line(text).filter(|(_, line)| pattern(line) == *known).map(|(before, _)| before);
        }
        let mut cells = field.area();
        while cells > 0 {
            let (before, line) = last_line(text)?;
            let digits = line.bytes().filter(u8::is_ascii_digit).count();
            let is_a_row = digits > 0 || !line.contains(char::is_alphabetic);
            (text, cells) = (before, cells.checked_sub(digits).filter(|_| is_a_row)?);
        }
        Some(text)
    }
}

/// With the text before it, unless there is none.
fn last_line(text: &str) -> Option<(&str, &str)> {
    text.trim().rsplit_once('\n')
}

fn pattern(line: &str) -> String {
    let masked = line.trim().chars().take(LONGEST_LINE).map(|sign| if sign.is_ascii_digit() { '#' } else { sign });
    let mut signs = Vec::from_iter(masked);
    signs.dedup_by(|sign, before| *sign == '#' && *before == '#');
    signs.into_iter().collect()
}
