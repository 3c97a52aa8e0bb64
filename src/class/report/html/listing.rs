//! A program as a page shows it.

use std::ops::Range;

use crate::base::diagnostic::{Lang, safe_line, safe_text, shorten};
use crate::class::paper::Mend;

const MAX_LINES: usize = 500;
const MAX_COLUMNS: usize = 300;

pub struct CodeLine {
    /// Empty where lines are left out.
    pub number: String,
    pub pieces: Vec<Piece>,
    pub is_marked: bool,
}

/// Text as it was written, and the mend to it if there is one.
pub struct Piece {
    pub text: String,
    pub mend: Option<Change>,
}

pub struct Change {
    pub now: String,
    pub why: String,
}

/// With its own line numbers. The blank lines that stand for the rest of a report are folded. `mends` are in order.
pub fn listing(text: &str, mends: &[Mend], lang: Lang, is_marked: impl Fn(usize) -> bool) -> Vec<CodeLine> {
    let last_mend = mends.iter().map(|mend| mend.bytes.start).max().unwrap_or(0);
    let end = text.trim_end().len().max(last_mend);
    let (mut lines, mut after_blank, mut start) = (Vec::new(), true, 0);
    for (number, line) in (1..).zip(text.split('\n')) {
        let bytes = start..start + line.len();
        start = bytes.end + 1;
        let pieces = pieces(text, &bytes, mends, lang);
        let is_blank = line.trim().is_empty() && pieces.len() == 1;
        if bytes.start > end || (std::mem::replace(&mut after_blank, is_blank) && is_blank) {
            continue;
        }
        if lines.len() == MAX_LINES {
            lines.push(CodeLine {
                number: String::new(),
                pieces: vec![Piece { text: "…".into(), mend: None }],
                is_marked: false,
            });
            break;
        }
        lines.push(CodeLine { number: number.to_string(), pieces, is_marked: !is_blank && is_marked(number) });
    }
    lines
}

/// A mend over several lines strikes out its share of each, and puts its new text on the first.
fn pieces(text: &str, line: &Range<usize>, mends: &[Mend], lang: Lang) -> Vec<Piece> {
    let shown = |text: &str| safe_text(&shorten(text, MAX_COLUMNS)).into_owned();
    let piece = |bytes: Range<usize>, mend| Piece { text: shown(text.get(bytes).unwrap_or("")), mend };
    let (mut pieces, mut at) = (Vec::new(), line.start);
    for mend in mends.iter().take_while(|mend| mend.bytes.start <= line.end) {
        let starts_here = mend.bytes.start >= line.start;
        if starts_here || mend.bytes.end > line.start {
            let from = mend.bytes.start.max(at);
            let to = mend.bytes.end.clamp(from, line.end);
            let now = if starts_here { shown(&mend.now) } else { String::new() };
            pieces.extend([
                piece(at..from, None),
                piece(from..to, Some(Change { now, why: safe_line(mend.message.get(lang)) })),
            ]);
            at = to;
        }
    }
    pieces.push(piece(at..line.end, None));
    pieces
}
