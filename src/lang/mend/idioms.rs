//! An idiom that is half remembered, or is another language's, and would parse as nonsense.

use std::ops::Range;

use super::draft::{Edit, Mend};
use super::language::ASSIGNMENTS;
use super::scan::Scan;
use crate::lang::syntax::Dialect;
use crate::lang::syntax::tokens::Class;

pub fn find(scan: &Scan, is_hand_in: bool) -> Vec<Mend> {
    let edits = (0..scan.tokens.len()).map(|at| match (scan.dialect, scan.key(at)) {
        (Dialect::Cpp, "cout" | "cin") => stream(scan, at),
        (Dialect::Cpp, "scanf" | "scanf_s") if is_hand_in => lost_addresses(scan, at),
        (Dialect::Python, "def") if is_hand_in => lost_self(scan, at),
        (Dialect::Python, "if") => main_guard(scan, at),
        (Dialect::Python, "++" | "--") if is_hand_in => prefix_step(scan, at),
        (Dialect::Pseudo, ".") => spaced_member(scan, at),
        (Dialect::Kumir, "нц") => late_opener(scan, at),
        (Dialect::Cpp | Dialect::JavaScript, "(") if is_hand_in => tuple(scan, at),
        (Dialect::Cpp | Dialect::JavaScript, ",") if is_hand_in => parallel_assignment(scan, at),
        (Dialect::JavaScript, "[") if is_hand_in => unpacking_line(scan, at),
        (Dialect::Java | Dialect::CSharp, "println" | "WriteLine") => printed_list(scan, at),
        (Dialect::Cpp | Dialect::Java | Dialect::CSharp | Dialect::JavaScript, "input" | "read" | "ввод")
            if is_hand_in =>
        {
            read_list(scan, at)
        }
        (Dialect::Cpp | Dialect::Java | Dialect::CSharp, ";") if is_hand_in => closed_header(scan, at),
        (Dialect::Cpp | Dialect::Java | Dialect::CSharp, "int") if is_hand_in => typed_argument(scan, at),
        (_, "for") if is_hand_in && scan.language.brackets_conditions => idle_step(scan, at),
        (_, name) if is_hand_in && scan.words.command(name).is_some() => lost_comma(scan, at),
        (Dialect::Pseudo, "gets" | "readline") if is_hand_in => unpacked_line(scan, at),
        (Dialect::Pascal, "знач") => result(scan, at),
        (_, "=") if is_hand_in && scan.is(at + 1, &["input", "read", "prompt", "ввод"]) => read_declared(scan, at),
        (_, "=") if is_hand_in => reversed_sum(scan, at),
        _ => Vec::new(),
    });
    edits.filter(|edits| !edits.is_empty()).map(|edits| Mend::of(edits, 1)).collect()
}

/// From a token to the end of its statement.
fn rest(scan: &Scan, at: usize) -> Range<usize> {
    let ends = |&later: &usize| {
        scan.is(later, &[";", "}", ")"])
            || (later > at && scan.starts_line(later) && !scan.is_operator(later) && !scan.is_operator(later - 1))
    };
    at..scan.outer(at..scan.tokens.len()).find(ends).unwrap_or(scan.line_of(at).tokens.end)
}

fn place(scan: &Scan, tokens: Range<usize>) -> Range<usize> {
    scan.tokens[tokens.start].start..scan.tokens[tokens.end - 1].end()
}

fn around(scan: &Scan, tokens: Range<usize>, opener: &str, closer: &str) -> [Edit; 2] {
    let place = place(scan, tokens);
    [Edit::insert(place.start, opener), Edit::insert(place.end, closer)]
}

/// `cin << x`, `cin >> x, y`, `cout << a >> b`, and `end` for `endl`.
fn stream(scan: &Scan, at: usize) -> Vec<Edit> {
    let (right, wrong) = if scan.key(at) == "cout" { ("<<", ">>") } else { (">>", "<<") };
    let statement = rest(scan, at);
    let comma = scan.outer(statement.clone()).find(|&at| scan.key(at) == ",");
    let is_list = scan.starts_statement(at) && comma.is_some_and(|comma| is_idle(scan, comma..statement.end));
    let ends = |at: usize| scan.is(at, &["&&", "||", "?"]) || (scan.key(at) == "," && !is_list);
    let tokens = scan.outer(statement.clone()).take_while(|&at| !ends(at));
    let edit = |at: usize| match scan.key(at) {
        sign if sign == wrong && scan.key(at + 1) != "(" => Some(Edit::respell(scan, at, right)),
        "," => Some(Edit::respell(scan, at, if right == "<<" { " << \" \" <<" } else { " >>" })),
        "end" | "end1" if at + 1 == statement.end && scan.before(at) == "<<" => {
            let is_own = (0..scan.tokens.len())
                .any(|other| scan.key(other) == scan.key(at) && !matches!(scan.before(other), "." | "<<"));
            (!is_own).then(|| Edit::respell(scan, at, "endl"))
        }
        _ => None,
    };
    if scan.is(at + 1, &[right, wrong]) { tokens.filter_map(edit).collect() } else { Vec::new() }
}

/// `scanf("%d", x)`, where `x` is neither a pointer nor an array.
fn lost_addresses(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_plain = |name: usize| {
        let mut uses = (0..name).filter(|&other| scan.key(other) == scan.key(name));
        uses.next().is_some_and(|first| scan.before(first) != "*" && scan.key(first + 1) != "[")
    };
    let is_number = |conversion: &str| conversion.trim_start_matches('l').starts_with(['d', 'i', 'u', 'f']);
    let commas = scan.outer(at + 2..scan.past(at + 1)).filter(|&comma| scan.key(comma) == ",");
    let targets = commas.map(|comma| comma + 1).zip(scan.key(at + 2).split('%').skip(1));
    let bare = targets.filter(|&(name, conversion)| {
        is_number(conversion) && scan.is_name(name) && scan.is(name + 1, &[",", ")"]) && is_plain(name)
    });
    bare.map(|(name, _)| Edit::insert(scan.tokens[name].start, "&")).collect()
}

/// `if name == "main"`, whose underscores a chat or the memory has lost.
fn main_guard(scan: &Scan, at: usize) -> Vec<Edit> {
    let bare = |at: usize| scan.key(at).trim_matches(['_', '"', '\'']);
    let is_guard = bare(at + 1) == "name" && scan.is(at + 2, &["==", "="]) && bare(at + 3) == "main";
    let is_right = scan.key(at + 1) == "__name__" && scan.is(at + 3, &["\"__main__\"", "'__main__'"]);
    let is_slip = is_guard && !is_right && scan.starts_line(at) && scan.line_of(at).indent == 0;
    let is_own = || (0..at).any(|earlier| scan.key(earlier) == scan.key(at + 1));
    Vec::from_iter((is_slip && !is_own()).then(|| Edit::new(place(scan, at + 1..at + 4), "__name__ == \"__main__\"")))
}

/// A method that uses `self` and does not take it.
fn lost_self(scan: &Scan, at: usize) -> Vec<Edit> {
    let (line, opener) = (scan.line_number(at), at + 2);
    let indent = scan.lines[line].indent;
    let owner = scan.lines[..line].iter().rev().find(|above| above.indent < indent);
    let is_method = owner.is_some_and(|owner| scan.key(owner.tokens.start) == "class") && scan.key(opener) == "(";
    let body = scan.lines[line + 1..].iter().take_while(|below| below.indent > indent);
    let first_use = || body.flat_map(|line| line.tokens.clone()).find(|&at| scan.key(at) == "self");
    let takes_it = || (opener..scan.past(opener)).any(|parameter| scan.key(parameter) == "self");
    let is_lost = is_method
        && scan.key(scan.lines[line - 1].tokens.start) != "@"
        && !takes_it()
        && first_use().is_some_and(|first| scan.key(first + 1) == ".");
    let now = if scan.key(opener + 1) == ")" { "self" } else { "self, " };
    Vec::from_iter(is_lost.then(|| Edit::insert(scan.tokens[opener].end(), now)))
}

/// Python's `++n` does nothing.
fn prefix_step(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_whole =
        scan.starts_statement(at) && scan.is_name(at + 1) && scan.starts_line(at + 2) && scan.touches(at + 1);
    let now = || format!("{} {}= 1", scan.key(at + 1), &scan.key(at)[..1]);
    Vec::from_iter(is_whole.then(|| Edit::new(place(scan, at..at + 2), now())))
}

/// `n =+ 1`.
fn reversed_sum(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_slip = scan.key(at + 1) == "+" && scan.touches(at + 1) && !scan.touches(at) && !scan.touches(at + 2);
    Vec::from_iter(is_slip.then(|| Edit::new(place(scan, at..at + 2), "+=")))
}

/// A phone starts a new sentence after the dot of `a.append(1)`.
fn spaced_member(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_call = scan.is_name(at + 1) && scan.key(at + 2) == "(" && !scan.starts_line(at + 1) && !scan.touches(at + 1);
    let is_lone = scan.touches(at) && scan.is_name(at - 1) && scan.starts_statement(at - 1);
    let is_variable =
        || (0..at - 1).any(|other| scan.key(other) == scan.before(at) && scan.is(other + 1, &ASSIGNMENTS));
    let edit = || Edit::new(place(scan, at..at + 2), format!(".{}", scan.key(at + 1)));
    Vec::from_iter((is_call && is_lone && is_variable()).then(edit))
}

/// The textbook's `пока …` with `нц` under it, which in KuMir opens a second, endless loop.
fn late_opener(scan: &Scan, at: usize) -> Vec<Edit> {
    let head = scan.line_of(at.saturating_sub(1)).tokens.start;
    if head < at && scan.is(head, &["пока", "для"]) && scan.starts_line(at + 1) {
        return vec![Edit::insert(scan.tokens[head].start, "нц "), Edit::respell(scan, at, "")];
    }
    Vec::new()
}

/// Whether tokens only name or compute a value.
fn is_idle(scan: &Scan, tokens: Range<usize>) -> bool {
    !tokens.is_empty()
        && tokens.into_iter().all(|at| !(scan.is(at, &ASSIGNMENTS) || scan.is(at, &["(", "++", "--", "<<", ">>"])))
}

/// `(x, y)` as a value: the comma operator would drop `x`.
fn tuple(scan: &Scan, opener: usize) -> Vec<Edit> {
    let Some(closer) = scan.partner(opener) else { return Vec::new() };
    let is_value = matches!(scan.before(opener), "(" | "," | "=" | "return" | "[" | "{")
        && (scan.is(closer + 1, &[")", ",", ";", "]", "}"]) || scan.starts_line(closer + 1))
        && !scan.is(closer + 1, &["=>", "{"])
        && !scan.is_lone_bracket(opener - 1)
        && scan.key(scan.line_of(opener).tokens.start) != "#";
    let comma = || scan.outer(opener + 1..closer).find(|&at| scan.key(at) == ",");
    if !is_value || !comma().is_some_and(|comma| is_idle(scan, opener + 1..comma)) {
        return Vec::new();
    }
    let signs = if scan.dialect == Dialect::Cpp { ["make_tuple(", ")"] } else { ["[", "]"] };
    let signs = if scan.dialect == Dialect::Cpp && scan.arguments(opener) == 2 { ["make_pair(", ")"] } else { signs };
    let edits = [opener, closer].into_iter().zip(signs).filter(|&(at, now)| scan.key(at) != now);
    edits.map(|(at, now)| Edit::new(scan.tokens[at].range(), now)).collect()
}

/// `a, b = b, a`.
fn parallel_assignment(scan: &Scan, comma: usize) -> Vec<Edit> {
    if comma == 0 || !scan.is_name(comma - 1) || !scan.starts_statement(comma - 1) || scan.before(comma - 1) == "," {
        return Vec::new();
    }
    let statement = rest(scan, comma - 1);
    let Some(sign) = statement.clone().find(|&at| !scan.is_name(at) && scan.key(at) != ",") else { return Vec::new() };
    let (left, right) = (statement.start..sign, sign + 1..statement.end);
    let count = |side: &Range<usize>, sign: &str| scan.outer(side.clone()).filter(|&at| scan.key(at) == sign).count();
    let is_parallel = scan.key(sign) == "=" && count(&right, "=") == 0 && count(&left, ",") == count(&right, ",");
    match scan.dialect {
        _ if !is_parallel || scan.before(statement.start) == "{" && scan.key(statement.end) == "}" => Vec::new(),
        Dialect::Cpp => [around(scan, left, "tie(", ")"), around(scan, right, "make_tuple(", ")")].concat(),
        _ => [around(scan, left, ";[", "]"), around(scan, right, "[", "]")].concat(),
    }
}

/// With no semicolon above it, `[a, b] = [b, a]` indexes the line before.
fn unpacking_line(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_unpacking = at > 0 && scan.starts_line(at) && scan.key(scan.past(at)) == "=" && scan.arguments(at) > 1;
    let is_head = || scan.partner(at - 1).is_some_and(|opener| matches!(scan.before(opener), "if" | "for" | "while"));
    let runs_on = is_unpacking && scan.ends_operand(at - 1) && !is_head();
    Vec::from_iter(runs_on.then(|| Edit::insert(scan.tokens[at - 1].end(), ";")))
}

/// `println(x, y)`, as Python's `print` takes them.
fn printed_list(scan: &Scan, at: usize) -> Vec<Edit> {
    let (opener, owner) = (at + 1, scan.before(at.saturating_sub(1)));
    let inside = opener + 1..scan.past(opener) - 1;
    let commas: Vec<_> = scan.outer(inside.clone()).filter(|&at| scan.key(at) == ",").collect();
    let has_format = (0..scan.tokens.len()).any(|at| scan.is_of(at, Class::Quoted) && scan.key(at).contains("{0"));
    let has_generics = || scan.outer(inside.clone()).any(|at| scan.key(at) == "<");
    if scan.key(opener) != "("
        || !matches!(owner, "out" | "Console")
        || commas.is_empty()
        || has_format
        || has_generics()
    {
        return Vec::new();
    }
    let mut edits = vec![Edit::new(scan.tokens[opener].range(), "((")];
    edits.extend(commas.into_iter().map(|comma| Edit::respell(scan, comma, ") + \" \" + (")));
    edits.push(Edit::insert(scan.tokens[inside.end].start, ")"));
    edits
}

/// Pseudo-code's `input(x, y)`, where the program has no such function.
fn read_list(scan: &Scan, at: usize) -> Vec<Edit> {
    let inside = at + 2..scan.past(at + 1) - 1;
    let is_list = scan.key(at + 1) == "("
        && scan.arguments(at + 1) > 1
        && scan.starts_statement(at)
        && inside.clone().all(|at| scan.is_name(at) || scan.key(at) == ",")
        && !scan.is(inside.end + 1, &["{", "."]);
    let is_own =
        || (0..scan.tokens.len()).any(|other| scan.is(other, &["read", scan.key(at)]) && !scan.starts_statement(other));
    let reads = inside.clone().filter(|&at| scan.is_name(at)).map(|at| format!("{} = read()", scan.key(at)));
    Vec::from_iter(
        (is_list && !is_own()).then(|| Edit::new(place(scan, at..inside.end + 1), Vec::from_iter(reads).join("; "))),
    )
}

/// `void f(int a);` right above its body.
fn closed_header(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_above_block = scan.before(at) == ")" && scan.key(at + 1) == "{";
    let opener = is_above_block.then(|| scan.partner(at - 1)).flatten().filter(|&opener| opener > 1);
    let is_header = |&opener: &usize| {
        let has_type = scan.is_of(opener - 2, Class::Word) && !scan.is(opener - 2, &["return", "new", "else", "do"]);
        scan.opens_call(opener)
            && has_type
            && !scan.starts_line(opener - 1)
            && scan.line_of(opener).indent <= scan.lines[0].indent + 4
            && (scan.key(opener + 1) == ")" || scan.is_of(opener + 2, Class::Word))
    };
    Vec::from_iter(opener.filter(is_header).map(|_| Edit::respell(scan, at, "")))
}

/// `n = count(int x, int y)`, with the header copied into the call.
fn typed_argument(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_argument = matches!(scan.before(at), "(" | ",") && scan.is_name(at + 1) && scan.is(at + 2, &[",", ")"]);
    let opener = is_argument.then(|| scan.enclosing(at)).flatten().filter(|&opener| scan.opens_call(opener));
    let is_call = |&opener: &usize| {
        matches!(scan.before(opener - 1), "(" | "=" | "return" | "==" | "+" | "+=" | "!" | "||")
            && !scan.is(scan.past(opener), &["{", "=>", "->"])
    };
    Vec::from_iter(opener.filter(is_call).map(|_| Edit::respell(scan, at, "")))
}

/// `for (i = 0; i < n; i + 1)`.
fn idle_step(scan: &Scan, at: usize) -> Vec<Edit> {
    let Some(closer) = scan.partner(at + 1).filter(|&closer| closer > at + 5) else { return Vec::new() };
    let is_idle = scan.key(closer - 4) == ";"
        && scan.is_name(closer - 3)
        && scan.is(closer - 2, &["+", "-"])
        && scan.is_of(closer - 1, Class::Number);
    Vec::from_iter(is_idle.then(|| Edit::respell(scan, closer - 2, &format!("{}=", scan.key(closer - 2)))))
}

/// `get(x y)` and `get(x.y)`, where the command lacks an argument.
fn lost_comma(scan: &Scan, at: usize) -> Vec<Edit> {
    let (name, opener) = (scan.key(at), at + 1);
    let lacks_one = scan.key(opener) == "("
        && scan.before(at) != "."
        && scan.words.command(name).is_some_and(|command| {
            command.coordinates == 2 && *command.arguments.start() == scan.arguments(opener) + 1
        });
    let second = opener + 2 + usize::from(scan.key(opener + 2) == ".");
    let is_pair = scan.is_name(opener + 1) && scan.is_name(second) && scan.is(second + 1, &[",", ")"]);
    if !lacks_one || !is_pair {
        return Vec::new();
    }
    let (first, all) = (opener + 1, 0..scan.tokens.len());
    let is_repeated = |other: usize| {
        other != first && (0..=second - first).all(|step| scan.key(other + step) == scan.key(first + step))
    };
    let stands_alone = |word: usize| {
        let is_bare =
            |other: usize| scan.before(other) != "." && !scan.is(other + 1, &[".", "("]) && !scan.is_name(other + 1);
        all.clone().any(|other| other != word && scan.key(other) == scan.key(word) && is_bare(other))
    };
    let is_defined = |other: usize| {
        scan.key(other) == name
            && scan.key(other + 1) == "("
            && scan.is(scan.past(other + 1), &["{", ":"])
            && scan.starts_line(other.saturating_sub(1))
    };
    let is_slip = stands_alone(first)
        && stands_alone(second)
        && !all.clone().any(|other| is_repeated(other) || is_defined(other));
    Vec::from_iter(is_slip.then(|| Edit::new(scan.tokens[first].end()..scan.tokens[second].start, ", ")))
}

/// KuMir's name for a function's result, unless it is a variable.
fn result(scan: &Scan, at: usize) -> Vec<Edit> {
    let is_declared =
        (0..scan.tokens.len()).any(|other| scan.key(other) == scan.key(at) && scan.is(other + 1, &[":", ","]));
    let has_function = (0..at).any(|earlier| scan.key(earlier) == "function");
    Vec::from_iter((has_function && !is_declared).then(|| Edit::respell(scan, at, "Result")))
}

/// `int x, y, dir = input()`, which would read only the last.
fn read_declared(scan: &Scan, sign: usize) -> Vec<Edit> {
    let first = (0..sign).rev().step_by(2).take(3).find(|&at| scan.before(at) != ",").unwrap_or(0);
    let names: Vec<_> = (first..sign).step_by(2).collect();
    let is_input = |(&at, position): (&usize, u8)| scan.words.input_position(scan.key(at)) == Some(position);
    let is_slip = names.len() > 1
        && names.iter().zip(0..2).all(is_input)
        && matches!(scan.before(first), "int" | "let" | "var" | "const")
        && scan.key(sign + 2) == "("
        && (scan.starts_line(scan.past(sign + 2)) || scan.key(scan.past(sign + 2)) == ";");
    let reads = || Vec::from_iter(names.iter().map(|&at| format!("{} = read()", scan.tokens[at].text))).join("; ");
    Vec::from_iter(is_slip.then(|| Edit::new(place(scan, first - 1..scan.past(sign + 2)), reads())))
}

/// `x, y = gets`: a line of text that is given to several names is read as their values.
fn unpacked_line(scan: &Scan, at: usize) -> Vec<Edit> {
    let line = scan.line_of(at).tokens.clone();
    let is_whole = scan.before(at) == "=" && (at + 1..line.end).all(|later| scan.is(later, &["(", ")", "!", ";"]));
    let signs = |sign: &str| (line.start..at).filter(|&earlier| scan.key(earlier) == sign).count();
    let is_unpacked = is_whole && signs(",") > 0 && signs("=") == 1 && signs("[") == 0;
    Vec::from_iter(is_unpacked.then(|| Edit::new(place(scan, at..line.end), "input()")))
}
