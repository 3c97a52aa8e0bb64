//! Labels that hang in the left margin, as in assembly: `M1:  x := x + 1` among lines that start under the `x`.

use super::token::{self, Token};

/// The column at which the code of such a line starts.
fn code_column(line: &[Token]) -> Option<usize> {
    let [start, label, colon, code, ..] = line else { return None };
    let is_label = start.indent() == 0 && label.is_word() && label.key.ends_with(char::is_numeric) && colon.is(":");
    is_label.then(|| label.text.chars().count() + 1 + code.span.start.saturating_sub(colon.span.end) as usize)
}

/// Puts each label on a line of its own, at the margin of the code.
pub fn set_apart(tokens: Vec<Token>) -> Vec<Token> {
    let Some(column) = token::lines(&tokens).find_map(code_column) else { return tokens };
    let aligned = token::lines(&tokens).filter(|line| line.len() > 1 && line[0].indent() == column).count();
    let labelled = token::lines(&tokens).filter(|line| code_column(line).is_some()).count();
    if aligned < 2 || aligned * 3 < labelled {
        return tokens;
    }
    let apart = |line: &[Token]| {
        let start = [line[0].with_margin(&" ".repeat(column))];
        code_column(line).map_or_else(|| line.to_vec(), |_| [&start, &line[1..3], &start, &line[3..]].concat())
    };
    token::lines(&tokens).flat_map(apart).collect()
}
