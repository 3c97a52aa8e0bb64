//! Blanks what is drawn in the margin to show nesting: bars, frames, dots and dashes.

const BARS: [char; 7] = ['.', '│', '┃', '║', '¦', ' ', '\t'];
/// These draw a tree's branches, or else close a frame that a top corner has opened.
const BRANCHES: [char; 5] = ['├', '└', '╰', '┣', '─'];
const TOP_CORNERS: [char; 4] = ['┌', '╔', '╭', '┏'];
/// Each of these may be written once for each level.
const COUNTERS: [char; 9] = ['-', '>', '*', '_', '+', '=', '•', '|', '.'];

/// No comment starts so, but a block or a flowchart's branch does.
const SHAPES: [&str; 6] = ["[", "/ ", "да:", "нет:", "yes:", "no:"];

/// Every byte keeps its place.
pub fn without_guides(text: String) -> String {
    // Word's second bullet is a letter, and a tab after each one sets the margin.
    if text.lines().any(|line| line.trim_start().starts_with("o\t")) {
        let unmarked = |line: &str| match line.trim_start_matches([' ', '\t']).split_once('\t') {
            Some((bullet @ ("o" | "•" | "▪" | "§"), _)) => line.replacen(bullet, &" ".repeat(bullet.len()), 1),
            _ => line.to_owned(),
        };
        return text.split_inclusive('\n').map(unmarked).collect();
    }
    let is_framed = text.contains(TOP_CORNERS);
    // Where dots draw the blocks, a bar still starts KuMir's comment.
    let barred = text.lines().filter(|line| line.starts_with("| ") && is_code(line) && !line.ends_with('|')).count();
    let is_school = text.lines().any(|line| line.starts_with("алг") || line.starts_with("нач"));
    let is_barred = barred > 2 && (!is_school || barred * 3 > text.lines().count() || text.contains("\n| | "));
    let is_shape =
        |line: &str| line.strip_prefix("| ").is_some_and(|code| SHAPES.iter().any(|shape| code.starts_with(shape)));
    let is_barred = is_barred || text.lines().any(is_shape);
    let has_bars = is_barred || text.contains("| |");
    let is_bar =
        |sign: char| BARS.contains(&sign) || (has_bars && sign == '|') || (!is_framed && BRANCHES.contains(&sign));
    let is_nested = |line: &str| {
        let (margin, code) = line.split_at(margin(line, is_bar));
        (!margin.is_ascii() || ["| |", ". .", "........"].iter().any(|bars| margin.contains(bars))) && is_code(code)
            || (margin.contains('|') && code.starts_with('['))
    };
    if is_barred || text.lines().any(is_nested) {
        return blanked(&text, is_bar);
    }
    match COUNTERS.into_iter().find(|&counter| counts_levels(&text, counter)) {
        Some(counter) => blanked(&text, |sign| sign == counter || sign == ' '),
        None => text,
    }
}

fn margin(line: &str, is_guide: impl Fn(char) -> bool) -> usize {
    line.len() - line.trim_start_matches(is_guide).len()
}

fn is_code(line: &str) -> bool {
    line.contains(['=', '(', '←', '"'])
}

fn blanked(text: &str, is_guide: impl Fn(char) -> bool + Copy) -> String {
    let pieces = text.split_inclusive('\n').map(|line| line.split_at(margin(line, is_guide)));
    pieces.flat_map(|(margin, code)| [" ".repeat(margin.len()), code.to_owned()]).collect()
}

/// Whether the signs that start the lines go deeper one at a time, as no comment or operator would.
fn counts_levels(text: &str, counter: char) -> bool {
    if !text.lines().any(|line| line.starts_with(counter)) {
        return false;
    }
    let level = |line| {
        let (margin, code) = str::split_at(line, margin(line, |sign| sign == counter || sign == ' '));
        (!code.is_empty()).then(|| (margin.matches(counter).count(), code))
    };
    let lines: Vec<_> = text.lines().filter_map(level).collect();
    lines.windows(2).all(|pair| pair[1].0 <= pair[0].0 + 1)
        && lines.windows(2).any(|pair| (pair[0].0, pair[1].0) == (1, 2))
        && lines.iter().any(|(level, code)| *level > 1 && is_code(code))
}
