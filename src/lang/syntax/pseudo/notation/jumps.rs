//! Gives jumps their labels, and makes functions of what is only ever jumped into and returned from.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::token::{self, Kind, Token};

/// Starts the name of a function that was a subroutine. Its number follows, so that a later part can call it.
pub const ROUTINE: &str = "___";

type Line = Vec<Token>;

/// Finds the line that a step's number or a label's name stands for.
struct Targets {
    steps: HashMap<Arc<str>, Vec<(usize, usize, usize)>>,
    labels: HashMap<Arc<str>, usize>,
    /// The list that each line is in.
    lists: Vec<usize>,
}

impl Targets {
    fn new(lines: &[Line]) -> Self {
        let mut targets = Self { steps: HashMap::new(), labels: HashMap::new(), lists: Vec::new() };
        for (at, line) in lines.iter().enumerate() {
            let mut list = targets.lists.last().copied().unwrap_or(0);
            if let Some((own, number)) = &line[0].step {
                list = *own;
                let lines = targets.steps.entry(Arc::clone(number)).or_default();
                lines.extend((lines.len() < 100).then_some((list, line[0].indent(), at)));
            }
            if let [_, name, colon, ..] = &line[..]
                && colon.is(":")
            {
                targets.labels.entry(Arc::clone(&name.key)).and_modify(|line| *line = usize::MAX).or_insert(at);
            }
            targets.lists.push(list);
        }
        targets
    }

    /// The lines that start a step, in order.
    fn starts(&self) -> BTreeSet<usize> {
        self.steps.values().flatten().map(|(.., line)| *line).collect()
    }

    fn find(&self, target: &Token, from: usize) -> Option<usize> {
        if target.is("__next") {
            return self.starts().range(from + 1..).next().copied();
        }
        if target.is("__last") {
            return self.starts().into_iter().rfind(|&line| self.lists[line] == self.lists[from]);
        }
        if let Some(back) = ["__this", "__previous"].iter().position(|word| target.is(word)) {
            return self.starts().range(..=from).nth_back(back).copied();
        }
        let steps = self.steps.get(&target.key).into_iter().flatten();
        let nearest = steps.min_by_key(|(list, indent, line)| {
            (*list != self.lists[from], if target.is_word() { line.abs_diff(from) } else { *indent })
        });
        nearest.map(|(.., line)| *line).or(self.labels.get(&target.key).copied().filter(|line| *line != usize::MAX))
    }
}

/// Reads «да → Б19», where a step's name is all that a branch has.
fn with_bare_jumps(tokens: Vec<Token>) -> Vec<Token> {
    let steps = BTreeSet::from_iter(
        tokens
            .iter()
            .filter_map(|line| line.step.as_ref())
            .map(|(_, name)| name)
            .filter(|name| name.ends_with(char::is_numeric)),
    );
    let with_jump = |(at, token): (usize, &Token)| {
        let is_jump = steps.contains(&token.key)
            && tokens[..at]
                .iter()
                .rev()
                .take(2)
                .find(|before| !before.is_newline())
                .is_some_and(|before| before.is_any(&["then", "else"]))
            && !tokens[at].is_made
            && tokens.get(at + 1).is_none_or(|next| next.is_newline() || next.is(";"))
            && (token.is_word() || tokens[at - 1].is_newline());
        let jump = if is_jump { token::made(" goto", token.span) } else { Vec::new() };
        jump.into_iter().chain([token.clone()])
    };
    if steps.is_empty() { tokens } else { tokens.iter().enumerate().flat_map(with_jump).collect() }
}

pub fn settle(tokens: Vec<Token>) -> Vec<Token> {
    let tokens = with_bare_jumps(tokens);
    let is_jump = |token: &Token| token.is("goto") || (token.is_made && token.is_any(&["gosub", "steps"]));
    if !tokens.iter().any(is_jump) {
        return tokens;
    }
    let mut lines: Vec<Line> = token::lines(&tokens).map(<[Token]>::to_vec).collect();
    let targets = Targets::new(&lines);
    for at in 0..lines.len() {
        take_steps(&mut lines, at, &targets);
        skip_steps(&mut lines, at, &targets);
    }
    let is_in_loop = in_loops(&lines);
    let (mut labelled, mut routines) = (BTreeMap::new(), BTreeSet::new());
    for (from, line) in lines.iter_mut().enumerate() {
        for at in (1..line.len() - 1).rev() {
            if !is_jump(&line[at]) || line[at].is("steps") {
                continue;
            }
            let span = line[at].span.to(line[at + 1].span);
            if line[at + 1].is("__next") && is_in_loop[from] {
                line.splice(at..at + 2, token::made("continue", span));
                continue;
            }
            let Some(target) = targets.find(&line[at + 1], from) else {
                // An earlier part may have the subroutine. Otherwise the compiler names what is missing.
                let prefix = if line[at + 1].kind == Kind::Number { "step_" } else { "" };
                if line[at + 1].may_end_value() && !line[at + 1].closes() {
                    let jump = match line[at].is("goto") || line[at + 1].is_word() {
                        true => format!("goto {prefix}{}", line[at + 1].text.replace('.', "_")),
                        false => routine_call(&line[at + 1].key),
                    };
                    line.splice(at..at + 2, token::made(&jump, span));
                }
                continue;
            };
            let jump =
                if line[at].is("goto") { format!("goto __line_{target}") } else { routine_call(&line[at + 1].key) };
            routines.extend(line[at].is("gosub").then_some(target));
            labelled.insert(target, Arc::clone(&line[at + 1].key));
            line.splice(at..at + 2, token::made(&jump, span));
        }
    }

    let ends: BTreeSet<usize> = routines.iter().map(|&start| routine_end(&lines, start, &routines)).collect();
    let mut settled = Vec::with_capacity(tokens.len());
    for (at, line) in lines.iter().enumerate() {
        let mut line = line.clone();
        let start = line[0].clone();
        let mut add = |margin: &str, text: &str| {
            settled.push(start.with_margin(margin));
            settled.extend(token::made(text, start.span));
        };
        if routines.contains(&at) {
            add(&start.text, &format!("function {} {{", routine_call(&labelled[&at])));
        }
        if let Some(name) = labelled.get(&at) {
            if line.get(1).is_some_and(|first| first.key == *name) && line.get(2).is_some_and(|colon| colon.is(":")) {
                line.drain(1..3);
            }
            // A label before a closing word is the last line of that block.
            let next = std::iter::once(&line).chain(&lines[at + 1..]).find(|line| line.len() > 1).unwrap_or(&line);
            let closes = next.get(1).is_some_and(|first| first.is_any(&["end", "until", "else", "elif"]));
            add(&format!("{}{}", next[0].text, if closes { " " } else { "" }), &format!("@__line_{at}"));
        }
        let falls_into_next = routines.contains(&(at + 1)) && !line.get(1).is_some_and(|first| first.is("return"));
        settled.append(&mut line);
        if ends.contains(&at) {
            let call = if falls_into_next { routine_call(&labelled[&(at + 1)]) } else { String::new() };
            settled.push(start.clone());
            settled.extend(token::made(&format!("{call} }}"), start.span));
        }
    }
    settled
}

/// For each line, whether it is inside a loop. There "the next step" is the loop's.
fn in_loops(lines: &[Line]) -> Vec<bool> {
    let mut outermost = None;
    let is_inside = |line: &Line| {
        if line.len() > 1 {
            outermost.take_if(|margin| line[0].indent() <= *margin);
        }
        let is_loop = line.iter().any(|token| token.is_any(&["for", "while", "repeat", "loop", "forever"]));
        outermost = outermost.or(is_loop.then(|| line[0].indent()));
        outermost.is_some()
    };
    lines.iter().map(is_inside).collect()
}

fn routine_call(label: &str) -> String {
    format!("{ROUTINE}{}()", label.replace('.', "_"))
}

/// The last line of a subroutine: its last plain `return` before the next subroutine.
fn routine_end(lines: &[Line], start: usize, routines: &BTreeSet<usize>) -> usize {
    let next = routines.range(start + 1..).next().copied().unwrap_or(lines.len());
    (start..next).rfind(|&at| lines[at].get(1).is_some_and(|first| first.is("return"))).unwrap_or(next - 1)
}

/// Reads `steps 4 6` after a head: those ahead become its block, and those behind are gone through again.
fn take_steps(lines: &mut [Line], at: usize, targets: &Targets) {
    let Some(word) = lines[at].iter().position(|token| token.is_made && token.is("steps")) else { return };
    let [_, first, last, ..] = &lines[at][word..] else { return };
    let (Some(first), Some(last)) = (targets.find(first, at), targets.find(last, at)) else { return };
    let span = lines[at][word].span;
    let is_counted = lines[at][..word].iter().any(|token| token.is_any(&["for", "repeat"]));
    let is_next = first > at && lines[at + 1..first].iter().all(|line| line.len() == 1);
    if !is_next && !is_counted && (first <= at || first == last) {
        if let Some(head) = lines[at][..word].iter().rposition(|token| token.is("while")) {
            lines[at].splice(head..=head, token::made("if", span));
        }
        lines[at].splice(word..=word, token::made("goto", span));
        lines[at].remove(word + 2);
    } else if is_next {
        lines[at].drain(word..word + 3);
        let is_inside = |line: &&Line| line[0].step.is_none() || line[0].indent() > lines[last][0].indent();
        let end = last + 1 + lines[last + 1..].iter().take_while(is_inside).count();
        lines[first..end.max(first)].iter_mut().for_each(indent);
        // «…, затем перейти к шагу 7» says only where the loop ends.
        if let [stop, jump, target] = &lines[at][word..]
            && stop.is(";")
            && jump.is("goto")
            && targets.find(target, at) == Some(end)
        {
            lines[at].truncate(word);
        }
    }
}

/// Reads `goto __after 4` as a jump to the step that follows the fourth and all that is inside it.
fn skip_steps(lines: &mut [Line], at: usize, targets: &Targets) {
    let Some(word) = lines[at].iter().position(|token| token.is_made && token.is("__after")) else { return };
    let Some(last) = lines[at].get(word + 1).and_then(|number| targets.find(number, at)) else { return };
    let mut outside = lines[last + 1..].iter().filter(|line| line[0].indent() <= lines[last][0].indent());
    if let Some((_, number)) = outside.find_map(|line| line[0].step.clone()) {
        let span = lines[at][word + 1].span;
        lines[at].splice(word..word + 2, [Token::new(Kind::Number, &number, span, true)]);
    }
}

fn indent(line: &mut Line) {
    line[0] = line[0].with_margin(&format!("    {}", &line[0].text[..line[0].text.len().min(800)]));
}

/// Indents the bodies of definitions that are written flush with their heads, as Scratch's are.
pub fn indent_definitions(tokens: &[Token]) -> Vec<Token> {
    let mut lines: Vec<Line> = token::lines(tokens).map(<[Token]>::to_vec).collect();
    let starts_with =
        |line: &Line, word: &str| line.get(1).is_some_and(|first| first.is(word) && first.kind == Kind::Word);
    let hats: Vec<_> =
        (0..lines.len()).filter(|&at| starts_with(&lines[at], "function") || starts_with(&lines[at], "main")).collect();
    let has_main = hats.last().is_some_and(|&at| starts_with(&lines[at], "main"));
    for (index, &hat) in hats.iter().enumerate() {
        let Some(first) = (hat + 1..lines.len()).find(|&at| lines[at].len() > 1) else { break };
        let is_braced = lines[hat].iter().chain(&lines[first][..2]).any(|token| token.is_any(&["{", "begin"]));
        let is_whole = lines[hat].iter().any(|token| token.assigns() || token.is_any(&["=>", "return"]));
        let is_flush = lines[first][0].indent() <= lines[hat][0].indent();
        if !starts_with(&lines[hat], "function") || !is_flush || is_braced || is_whole {
            continue;
        }
        let is_main = |line: &Line| line.len() == 1 || (starts_with(line, "begin") && line[0].indent() == 0);
        let gap = || (first..lines.len()).find(|&at| is_main(&lines[at]) && !has_main);
        let end = hats.get(index + 1).copied().or_else(gap).unwrap_or(lines.len());
        lines[hat + 1..end].iter_mut().for_each(indent);
    }
    lines.concat()
}
