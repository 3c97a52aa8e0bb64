//! Takes the numbers and bullets off a listing's lines, and gives each line the margin that they imply.

use std::sync::Arc;

use super::markers::{self, marker};
use super::token::{self, Kind, Token};
use super::vocabulary::core_role;
use super::wraps;

const BLOCKS: [&str; 7] = ["if", "elif", "else", "for", "while", "repeat", "loop"];
const LEVEL: usize = 4;

/// Where a line's code starts. Numbers of different widths leave either measure unchanged.
#[derive(Clone, Copy)]
struct Start {
    column: usize,
    without_marker: usize,
}

fn is_listing(tokens: &[Token]) -> bool {
    let lines: Vec<_> = token::lines(tokens).filter(|line| line.len() > 1).collect();
    let is_marked = |line: &[Token]| marker(&line[1..]).is_some();
    let marked = lines.iter().filter(|line| is_marked(line)).count();
    // The labels of a `case` are numbers too, but they stand inside a block.
    let outer = lines.iter().filter(|line| is_marked(line) && line[0].indent() < 2).count();
    let lists_block = |pair: &[&[Token]]| {
        let is_item =
            marker(&pair[1][1..]).is_some_and(|item| !pair[1][item.length].is(":") && pair[1].len() > item.length + 1);
        let is_choice = pair[1].get(2).is_some_and(|word| matches!(core_role(&word.key), "if" | "case"));
        is_item && (opens_block(pair[0]) || is_choice) && pair[0][pair[0].len() - 1].is(":")
    };
    (marked >= 2 && (marked * 3 >= lines.len() * 2 || (outer >= 2 && marked * 4 >= lines.len())))
        || lines.windows(2).any(lists_block)
}

/// The tokens without markers, and whether the text is a numbered listing.
pub fn read(tokens: Vec<Token>, text: &str) -> (Vec<Token>, bool) {
    let tokens = markers::evened(tokens);
    if !is_listing(&tokens) {
        return (tokens, false);
    }
    let tokens = wraps::joined(&tokens);
    let mut read = Vec::with_capacity(tokens.len());
    // The open levels of the current list.
    let mut levels: Vec<Start> = Vec::new();
    let (mut list, mut base, mut depth, mut shift) = (0, 0, 0, 0);
    let mut above: &[Token] = &[];
    let mut is_marked_above = false;
    // The margin of the plain line that the current list stands under.
    let mut outside = 0;
    for line in token::lines(&tokens) {
        let marker = marker(&line[1..]);
        let (lead, code) = (line[0].indent(), &line[1 + marker.as_ref().map_or(0, |marker| marker.length)..]);
        let number = marker.as_ref().and_then(|marker| marker.number.clone());
        let is_lettered_line = marker.is_some() && line[1].is_word();
        let restarts = number.as_deref() == Some("1") && (lead < 2 || levels.is_empty());
        let continues = marker.is_none()
            && above.last().is_some_and(|last| {
                last.is_any(&[":", "{", ","]) || (lead > 0 && matches!(core_role(&last.key), "then" | "do"))
            });
        // The block of a step may be written flush, with semicolons between its lines.
        let is_listed = marker.is_none() && !is_marked_above && above.last().is_some_and(|last| last.is(";"));
        if is_listed && line.len() > 1 && lead == above[0].indent() && levels.len() > 1 {
            read.push(line[0].with_margin(&" ".repeat(base + LEVEL * (levels.len() - 1))));
            read.extend_from_slice(code);
            above = line;
            continue;
        }
        if line.len() > 1 && (restarts || (marker.is_none() && lead <= outside && !continues && !line[1].closes())) {
            levels.clear();
            list += usize::from(restarts);
        }
        let mut margin = lead;
        if !code.is_empty() && (marker.is_some() || !levels.is_empty()) {
            if levels.is_empty() {
                let is_led = above.last().is_some_and(|last| last.is(":")) && above[0].indent() < lead;
                let is_inside = !is_marked_above && (is_head(above) || opens_block(above) || is_led);
                let plain = above.first().filter(|start| !is_marked_above && (is_inside || start.indent() <= lead));
                outside = plain.map_or(0, Token::indent);
                base = outside + if is_inside { LEVEL } else { 0 };
            }
            let dots = number.as_ref().map(|number| number.matches('.').count());
            depth = dots.unwrap_or(depth);
            let is_lettered = marker.is_some() && dots.is_none() && list > 0;
            if marker.is_some() {
                shift = LEVEL * (depth + usize::from(is_lettered));
            }
            let start = match marker {
                Some(_) => {
                    let between = |from: &Token, to: &Token| &text[from.span.start as usize..to.span.start as usize];
                    let written = between(&line[1], &code[0]);
                    let gap = line[0].with_margin(&written[written.trim_end().len()..]).indent();
                    let width = written.trim_end().chars().count();
                    Start { column: lead + width + gap + shift, without_marker: lead + gap + shift }
                }
                // An unnumbered line under a head is inside it, however it is aligned.
                None if continues && is_marked_above => {
                    let column = levels.last().map_or(0, |level| level.column + 2).max(lead + shift);
                    shift = column - lead;
                    Start { column, without_marker: usize::MAX - lead }
                }
                None => Start { column: lead + shift, without_marker: usize::MAX - lead },
            };
            margin = base + LEVEL * level_of(&mut levels, start, above.last().is_some_and(|last| last.is(":")));
        }
        read.push(Token {
            step: number.or_else(|| is_lettered_line.then(|| Arc::clone(&line[1].key))).map(|name| (list, name)),
            ..line[0].with_margin(&" ".repeat(margin))
        });
        read.extend_from_slice(code);
        if line.len() > 1 {
            (above, is_marked_above) = (line, code.len() + 1 < line.len());
        }
    }
    (read, true)
}

fn level_of(levels: &mut Vec<Start>, start: Start, is_under_head: bool) -> usize {
    let same = levels.iter().rposition(|level| level.without_marker == start.without_marker);
    let near = || levels.iter().rposition(|level| level.column == start.column);
    let nearly = || levels.iter().rposition(|level| level.column.abs_diff(start.column) == 1 && !is_under_head);
    let level = same.or_else(near).or_else(nearly);
    let level = level.unwrap_or_else(|| levels.iter().take_while(|level| level.column < start.column).count());
    levels.truncate(level);
    levels.push(start);
    level.min(200)
}

/// Whether a line is the head of a branch or a loop, with nothing after it.
fn opens_block(line: &[Token]) -> bool {
    let [_, first, .., last] = line else { return false };
    BLOCKS.contains(&core_role(&first.key)) && (last.is(":") || matches!(core_role(&last.key), "then" | "do"))
}

/// Whether this line starts a definition, whose body a list may be.
fn is_head(line: &[Token]) -> bool {
    let [_, first, .., last] = line else { return false };
    let defines = line[1..3].iter().any(|word| matches!(core_role(&word.key), "function" | "algorithm"));
    // «Вспомогательный алгоритм Каскад», "Sub-algorithm FALL"
    if line.len() < 6
        && last.is_word()
        && line[2..line.len() - 1].iter().any(|word| matches!(core_role(&word.key), "function" | "algorithm"))
    {
        return true;
    }
    (last.is(":") && line.len() < 6 && line.iter().any(|title| title.kind == Kind::Text))
        || line.iter().any(|token| token.is("(") && !token.is_spaced) && (defines || last.is(":"))
        || (defines && first.is("вспомогательный"))
        || (first.is("чтобы") && last.is(":"))
        || (defines && (last.is(":") || (last.is_word() && core_role(&first.key) == "function")))
        || (last.is(":")
            && line.len() > 3
            && line.iter().any(|token| matches!(core_role(&token.key), "function" | "algorithm")))
}
