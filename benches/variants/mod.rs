//! Programs that differ a little from a given one: by a bug, or by a slip of the pen.

const CHANGES: [(&str, &[&str]); 17] = [
    ("<", &["<=", ">"]),
    ("<=", &["<", ">="]),
    (">", &[">=", "<"]),
    (">=", &[">", "<="]),
    ("==", &["!=", ">="]),
    ("!=", &["=="]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("+=", &["=", "-="]),
    ("-=", &["+="]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("max", &["min"]),
    ("x", &["y"]),
    ("y", &["x"]),
    ("size_x", &["(size_x - 1)", "(size_x + 1)", "size_y"]),
    ("size_y", &["(size_y - 1)", "(size_y + 1)", "size_x"]),
];

/// What to find, and the slip that takes its place. One that ends in a line break is at the end of a line.
const SLIPS: [(&str, &str); 16] = [
    (":\n", "\n"),
    (");\n", ")\n"),
    (");\n", "));\n"),
    (")\n", "))\n"),
    ("y)\n", "y\n"),
    (" then\n", "\n"),
    (" do\n", "\n"),
    ("    }\n", "    }\n    }\n"),
    (" >= ", " => "),
    (" <= ", " =< "),
    (" == ", " = = "),
    (" != ", " =! "),
    ("return ", "retrun "),
    ("while ", "whlie "),
    ("if ", "If "),
    ("size_x", "siez_x"),
];

/// Words, numbers, runs of operator signs, and single other characters.
fn tokens(line: &str) -> Vec<&str> {
    let class = |letter: char| (letter.is_alphanumeric() || letter == '_', "<>=!+-".contains(letter));
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let joins = |letter| class(letter) == class(first) && class(first) != (false, false);
        let (token, after) =
            rest.split_at(rest.find(|letter| !joins(letter)).unwrap_or(rest.len()).max(first.len_utf8()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// Each way to put one small bug into a line of pseudo-code.
pub fn changed_lines(line: &str) -> Vec<String> {
    let code = line.split('#').next().unwrap_or_default().trim_end();
    let tokens = tokens(code);
    let mut lines = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let listed = CHANGES.iter().filter(|change| change.0 == *token).flat_map(|change| change.1);
        let off_by_one = token.parse::<i64>().into_iter().flat_map(|number| [number - 1, number + 1]);
        for new in listed.map(|new| new.to_string()).chain(off_by_one.map(|number| format!("({number})"))) {
            lines.push(tokens[..at].concat() + &new + &tokens[at + 1..].concat());
        }
    }
    if !code.is_empty() && !code.ends_with(':') {
        lines.push(format!("{}pass", &code[..code.len() - code.trim_start().len()]));
    }
    lines
}

/// The program with a slip on each of up to `count` lines, chosen by the seed.
pub fn with_slips(text: &str, count: usize, mut seed: u64) -> String {
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % limit
    };
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let is_code = |line: &str| !line.contains(['#', '"', '\'', '|']) && !line.contains("//");
    let places = lines.iter().enumerate().filter(|(_, line)| is_code(line));
    let mut places: Vec<_> = places
        .flat_map(|(at, line)| SLIPS.iter().filter(|slip| line.contains(slip.0)).map(move |slip| (at, slip)))
        .collect();
    for _ in 0..count {
        let Some(&(at, (was, now))) = places.get(below(places.len().max(1))) else { break };
        lines[at] = lines[at].replacen(was, now, 1);
        places.retain(|place| place.0 != at);
    }
    lines.concat()
}
