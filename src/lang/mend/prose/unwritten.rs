//! Words that stand for code which was never written.

use std::ops::Range;

use crate::lang::mend::scan::Scan;

/// What a writer says in place of code that would repeat what is above.
const ELLIPSES: [&str; 14] = [
    "так далее",
    "т.д",
    "т. д",
    "аналогичн",
    "по аналогии",
    "то же самое",
    "тоже самое",
    "так же",
    "and so on",
    "similarly",
    "likewise",
    "the same",
    "same for",
    " etc",
];

/// The comments that end a block by saying that the rest is much the same, and the lines that are only dots.
pub fn unwritten_steps(scan: &Scan) -> Vec<Range<usize>> {
    let ends_block = |comment: &Range<usize>| {
        let start = scan.text[..comment.start].trim_end_matches([' ', '\t']);
        let next = scan.token_at(comment.end);
        let is_last = next == scan.tokens.len()
            || scan.closes_fence(next)
            || scan.margin(scan.line_of(next)).len() < comment.start - start.len();
        next > 0 && start.ends_with('\n') && is_last
    };
    let steps =
        scan.comments.iter().filter(|comment| ends_block(comment) && stands_for_code(&scan.text[(*comment).clone()]));
    let dots = (0..scan.lines.len()).filter(|&line| scan.code_of(line) == "..." && !scan.lines[line].is_inside);
    steps.cloned().chain(dots.map(|line| scan.code_place(line))).collect()
}

/// A sentence that ends in a colon only announces the code below it.
pub fn stands_for_code(text: &str) -> bool {
    let lower = text.to_lowercase();
    let lower = lower.replace("ч.т.д", "");
    lower == "..." || !lower.ends_with(':') && ELLIPSES.iter().any(|words| lower.contains(words))
}
