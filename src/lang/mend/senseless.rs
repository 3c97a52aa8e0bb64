//! Slips that show in the tokens alone. They are mended before parsing, since many would parse as nonsense.

use std::collections::HashMap;
use std::ops::Range;

use super::draft::{Edit, Mend};
use super::familiar::Familiar;
use super::language::{ASSIGNMENTS, COMPARISONS, CONDITIONS, CONNECTIVES, HEAD_ENDS, RUSSIAN};
use super::prose::Prose;
use super::scan::{SIGHT, Scan};
use super::spelling::{Nearness, nearest, nearness};
use super::{habits, idioms, messages};
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, Effect, keywords};

/// Each costs a walk over the whole text.
const MOST_SUSPECT_WORDS: usize = 50;
/// How many tokens or lines are looked through for a word's other uses.
const FAR_SIGHT: usize = 8 * SIGHT;

struct Finder<'s, 't> {
    scan: &'s Scan<'t>,
    /// C lets a condition assign and a loop be empty, and only in a hand-in is that surely a slip.
    is_hand_in: bool,
    familiar: &'s Familiar,
    own_words: HashMap<&'t str, bool>,
    found: Vec<Mend>,
}

pub fn find(scan: &Scan, is_hand_in: bool, familiar: &Familiar) -> Vec<Mend> {
    let mut finder = Finder { scan, is_hand_in, familiar, own_words: HashMap::new(), found: habits::capitals(scan) };
    (0..scan.tokens.len()).for_each(|at| finder.token(at));
    if is_hand_in && scan.dialect == Dialect::Pascal {
        scan.comments.iter().for_each(|comment| finder.braces_for_a_block(comment));
    }
    if scan.dialect == Dialect::Kumir {
        scan.comments.iter().for_each(|comment| finder.reversed_inequality(comment.start));
    }
    finder.more_arrows();
    let mut found = finder.found;
    found.extend(idioms::find(scan, is_hand_in));
    if !found.is_empty() {
        let prose = Prose::new(scan, familiar);
        let is_in_prose = |mend: &Mend| {
            let at = scan.token_at(mend.edits[0].place.start);
            let earlier = scan.line_of(at).tokens.start..at;
            prose.is_sentence(scan.line_number(at)) || earlier.rev().take(SIGHT).any(|at| prose.skip_from(at).is_some())
        };
        found.retain(|mend| !is_in_prose(mend));
    }
    found.extend(habits::bars(scan));
    found
}

impl<'t> Finder<'_, 't> {
    fn respell(&mut self, at: usize, now: &str) {
        self.found.push(Edit::respell(self.scan, at, now).into());
    }

    fn merge(&mut self, tokens: Range<usize>, now: &str) {
        let place = self.scan.tokens[tokens.start].start..self.scan.tokens[tokens.end - 1].end();
        self.found.push(Edit::new(place, now).into());
    }

    fn is_own(&mut self, at: usize) -> bool {
        let word = self.scan.tokens[at].text;
        if self.own_words.len() == MOST_SUSPECT_WORDS && !self.own_words.contains_key(word) {
            return true;
        }
        *self.own_words.entry(word).or_insert_with(|| self.scan.is_own(word))
    }

    fn token(&mut self, at: usize) {
        let scan = self.scan;
        let is_python = scan.dialect == Dialect::Python;
        self.foreign_operator(at);
        if scan.dialect == Dialect::Pseudo && wraps_to_the_margin(scan, at) {
            return self.join(at);
        }
        match scan.key(at) {
            "else" if is_python && scan.key(at + 1) == "if" && scan.starts_line(at) && !scan.starts_line(at + 1) => {
                self.merge(at..at + 2, "elif");
            }
            step @ ("++" | "--")
                if is_python && scan.touches(at) && (scan.starts_line(at + 1) || scan.key(at + 1) == ";") =>
            {
                self.respell(at, &format!(" {}= 1", &step[..1]));
            }
            "," if is_python && scan.starts_line(at + 1) => self.wrapped_list(at),
            ";" => self.semicolon(at),
            "." if self.is_hand_in && stands_for_comma(scan, at) => self.respell(at, ","),
            "return" if self.is_hand_in && takes_next_statement(scan, at) => {
                self.found.push(Mend::from(Edit::insert(scan.tokens[at].end(), ";")).weighing(0));
            }
            "=>" if self.is_hand_in && compares_a_call(scan, at) => self.respell(at, ">="),
            "=" if scan.language.brackets_conditions && scan.before(at) == ")" => {
                let callee = scan.partner(at - 1).and_then(|opener| opener.checked_sub(1));
                let reads = |&name: &usize| scan.words.has_effect(scan.key(name), Effect::Reads);
                if callee.filter(reads).is_some_and(|name| !scan.starts_statement(name) && scan.before(name) != ".") {
                    self.equals_in_condition(at);
                }
            }
            "for" if scan.key(at + 1) == "(" && !is_python => self.counted_head(at + 1),
            _ if scan.dialect == Dialect::Pseudo && heads_counted_loop(scan, at) => self.counted_head(at + 1),
            // `in` would give the indices, as strings.
            "in" if scan.dialect == Dialect::JavaScript && scan.key(at + 1) == "range" && scan.key(at + 2) == "(" => {
                self.respell(at, "of");
            }
            word if scan.is_of(at, Class::Word) && CONDITIONS.contains(&word) => self.condition(scan.condition(at)),
            _ => {}
        }
        if scan.is_name(at) && scan.starts_statement(at) {
            self.command(at);
        }
    }

    fn foreign_operator(&mut self, at: usize) {
        let scan = self.scan;
        let text = scan.tokens[at].text;
        let mut table = scan.language.foreign_operators.iter();
        let Some(&(foreign, now)) = table.find(|(foreign, _)| text.eq_ignore_ascii_case(foreign)) else { return };
        let follows_operand =
            at > 0 && scan.ends_operand(at - 1) && !scan.is(at - 1, &CONNECTIVES) && !scan.starts_line(at);
        let is_reversed_sign = scan.before(at) == "=" && scan.touches(at);
        let fits = match foreign {
            "!" => !follows_operand && scan.starts_operand(at + 1) && !is_reversed_sign,
            "not" => !follows_operand && scan.is_name(at + 1) && !scan.starts_line(at + 1) && scan.before(at) != ".",
            _ => follows_operand || scan.is_of(at, Class::Sign),
        };
        if fits && text != now {
            self.respell(at, now);
        }
    }

    /// A word at the start of a statement, which may be a keyword in the wrong case, language or spelling.
    fn command(&mut self, at: usize) {
        let scan = self.scan;
        let (word, next) = (scan.key(at), scan.key(at + 1));
        let stands_alone = scan.starts_line(at + 1) || next == ";";
        if (scan.is_of(at + 1, Class::Sign) && !stands_alone && !matches!(next, "(" | "{" | ":" | "-" | "!"))
            || word.len() > 24
        {
            return;
        }
        let is_pseudo = scan.dialect == Dialect::Pseudo;
        let russian = if is_pseudo || scan.dialect == Dialect::Kumir { &[][..] } else { &RUSSIAN };
        let (mut foreign, folded) = (scan.language.foreign_commands.iter().chain(russian), word.to_lowercase());
        let foreign = foreign.find(|(foreign, _)| folded == *foreign).map(|(_, now)| *now);
        let commands = match scan.dialect {
            // Here a misspelt keyword stops the grammar.
            Dialect::Pascal => &[][..],
            // A name may be several words, so these do not.
            Dialect::Kumir => &["иначе", "вывод"],
            _ => scan.language.commands,
        };
        let is_near = |keyword: &&str| match nearness(word, keyword) {
            Some(Nearness::Case) => !word.contains('_'),
            Some(Nearness::Swap | Nearness::OneLetter) => keyword.len() >= 4 && !stands_alone,
            _ => false,
        };
        let Some(keyword) = foreign.or_else(|| commands.iter().copied().find(is_near)) else { return };
        // `whale(x);` is a call, and `whale(x) {` is not.
        let after = scan.past(at + 1);
        let is_plain_call = next == "("
            && (scan.is(after, &[";", ".", ","]) || scan.starts_line(after))
            && scan.key(after) != "{"
            && !scan.has_deeper_follower(scan.line_number(after - 1));
        let is_label = next == ":" && !["else", "try", "except", "finally", "default"].contains(&keyword);
        let is_taught = || keywords().binary_search(&word).is_ok() || self.familiar.speaks_of(word);
        if !(is_plain_call || is_label || self.is_own(at) || (is_pseudo && is_taught())) {
            self.respell(at, nearer_habit(scan, at, keyword).unwrap_or(keyword));
        }
    }

    fn condition(&mut self, tokens: Range<usize>) {
        let scan = self.scan;
        for at in tokens.clone().take(SIGHT) {
            let is_argument =
                || scan.enclosing(at).is_some_and(|opener| opener >= tokens.start && is_list(scan, opener));
            match scan.key(at) {
                "=" if matches!(scan.before(at), ">" | "<" | "!" | "=") => {}
                "=>" if !is_argument() && compares_here(scan, at, &tokens) => self.respell(at, ">="),
                "=" if scan.key(at + 1) == "!" && scan.touches(at + 1) => self.merge(at..at + 2, "!="),
                "=" if scan.language.brackets_conditions && self.is_hand_in && !is_argument() => {
                    let in_own_brackets = scan.enclosing(at).is_some_and(|opener| {
                        opener > tokens.start
                            && (scan.compares(scan.past(opener))
                                || scan.before(opener) == "(" && scan.key(scan.past(opener)) == ")")
                    });
                    if !in_own_brackets && cannot_assign(scan, at) {
                        self.equals_in_condition(at);
                    }
                }
                _ => {}
            }
        }
    }

    /// Whoever compares with `=>` in conditions does so elsewhere too.
    fn more_arrows(&mut self) {
        let scan = self.scan;
        let is_arrow = |mend: &Mend| &scan.text[mend.edits[0].place.clone()] == "=>";
        if scan.dialect != Dialect::Pseudo || !self.found.iter().any(is_arrow) {
            return;
        }
        for at in (1..scan.tokens.len()).filter(|&at| scan.key(at) == "=>" && scan.is_of(at + 1, Class::Number)) {
            let is_key =
                scan.enclosing(at).is_some_and(|opener| scan.key(opener) == "[") || scan.is_of(at - 1, Class::Quoted);
            if scan.ends_operand(at - 1) && !is_key && !scan.is(scan.line_of(at).tokens.start, &CONDITIONS) {
                self.respell(at, ">=");
            }
        }
    }

    fn equals_in_condition(&mut self, at: usize) {
        let is_reversed = self.scan.key(at + 1) == "!" && self.scan.touches(at + 1);
        if is_reversed { self.merge(at..at + 2, "!=") } else { self.respell(at, "==") }
    }

    /// `for (i = 0, i < n, i++)`, and the condition of such a head.
    fn counted_head(&mut self, opener: usize) {
        let scan = self.scan;
        let inside = opener + 1..scan.past(opener) - 1;
        let separators: Vec<_> = scan.outer(inside.clone()).filter(|&at| scan.is(at, &[",", ";"])).collect();
        let compares = |pair: &&[usize]| scan.outer(pair[0]..pair[1]).any(|at| scan.is(at, &COMPARISONS));
        let semicolons: Vec<_> = separators.iter().copied().filter(|&at| scan.key(at) == ";").collect();
        if let [first, second] = semicolons[..] {
            return self.condition(first + 1..second);
        }
        let starts_well = |first: usize| scan.outer(inside.start..first).any(|at| scan.is(at, &["=", ":="]));
        if let Some(pair) = separators.windows(2).find(compares).filter(|pair| starts_well(pair[0])) {
            let commas = pair.iter().filter(|&&at| scan.key(at) == ",");
            let edits: Vec<_> = commas.map(|&at| Edit::respell(scan, at, ";")).collect();
            self.found.extend((!edits.is_empty()).then(|| Mend::of(edits, 1)));
        }
    }

    fn semicolon(&mut self, at: usize) {
        let scan = self.scan;
        if let Some(opener) = scan.enclosing(at).filter(|&opener| scan.key(opener) == "(" && scan.calls_world(opener)) {
            let defines = scan.outer(opener + 1..scan.past(opener)).any(|inside| scan.key(inside) == ":");
            if scan.partner(opener).is_some_and(|closer| scan.line_number(closer) == scan.line_number(opener))
                && !defines
            {
                self.respell(at, ",");
            }
            return;
        }
        if scan.dialect == Dialect::Pseudo && is_bare_head(scan, at) {
            return self.respell(at, ":");
        }
        let ends_head = match scan.before(at) {
            ")" if scan.language.brackets_conditions => scan.partner(at - 1).is_some_and(|opener| {
                let closes_do = opener > 0 && scan.before(opener - 1) == "}" && scan.before(opener) == "while";
                matches!(scan.before(opener), "if" | "for" | "while") && !closes_do
            }),
            word => scan.dialect == Dialect::Pascal && matches!(word, "then" | "do"),
        };
        let body_follows = scan.is(at + 1, &["{", "begin"])
            || (scan.starts_line(at + 1) && scan.has_deeper_follower(scan.line_number(at)));
        if self.is_hand_in && ends_head && body_follows {
            self.found.push(Mend::from(Edit::respell(scan, at, "")).guessed(true));
        }
    }

    /// A line of Python that breaks off after a comma makes a shorter tuple, and leaves the rest with no effect.
    fn wrapped_list(&mut self, comma: usize) {
        let scan = self.scan;
        let Some(next) = scan.lines.get(scan.line_number(comma) + 1).filter(|next| !next.is_inside) else { return };
        let line = scan.line_of(comma).tokens.clone();
        let equals = |tokens: &Range<usize>| scan.outer(tokens.clone()).find(|&at| scan.key(at) == "=");
        let is_unfinished = match equals(&line) {
            _ if scan.enclosing(comma).is_some() || scan.is_keyword(next.tokens.start) => false,
            Some(sign) => scan.outer(line.start..sign).any(|at| scan.key(at) == ",") && equals(&next.tokens).is_none(),
            None => scan.is_keyword(line.start) || equals(&next.tokens).is_some() && scan.before(comma) != ")",
        };
        if is_unfinished {
            self.join(comma);
        }
    }

    /// Joins the next line to the one that ends with this token.
    fn join(&mut self, last: usize) {
        let gap = self.scan.tokens[last].end()..self.scan.tokens[last + 1].start;
        self.found.push(Edit::new(gap, " ").noting(messages::joined()).into());
    }

    /// In KuMir the `!` of `=!` starts a comment.
    fn reversed_inequality(&mut self, comment: usize) {
        let (before, rest) = self.scan.text.split_at(comment);
        if rest.starts_with('!') && before.strip_suffix('=').is_some_and(|before| !before.ends_with([':', '<', '>'])) {
            self.found.push(Edit::new(comment - 1..comment + 1, "<>").into());
        }
    }

    /// In Pascal `{ … }` is a comment, even where it is the whole body of a statement.
    fn braces_for_a_block(&mut self, comment: &Range<usize>) {
        let scan = self.scan;
        let (text, next) = (&scan.text[comment.clone()], scan.token_at(comment.end));
        let is_code = text.starts_with('{') && text.ends_with('}') && (text.contains(":=") || text.contains(");"));
        let Some(last) = next.checked_sub(1).filter(|_| is_code) else { return };
        let heads = scan.is(last, &["then", "do", "else"])
            || (scan.key(last) == ")" && scan.is(scan.line_of(last).tokens.start, &["if", "for", "while"]));
        let is_on_its_line = !scan.text[scan.tokens[last].end()..comment.start].contains('\n');
        let has_other_body = !scan.starts_line(next) && scan.key(next) != "else"
            || scan.key(next) == "begin"
            || scan.has_deeper_follower(scan.line_number(last));
        if heads && is_on_its_line && !has_other_body {
            let end = if scan.key(next) == "else" { " end" } else { " end;" };
            let edits =
                [(comment.start, " begin "), (comment.end - 1, end)].map(|(at, now)| Edit::new(at..at + 1, now));
            self.found.push(Mend::of(edits.into(), 1).guessed(true));
        }
    }
}

/// A word that starts other lines of pseudo-code, and is as near as the keyword: `elsi` is `esli` sooner than `else`.
fn nearer_habit<'s>(scan: &'s Scan, at: usize, keyword: &str) -> Option<&'s str> {
    let firsts = scan.lines.iter().map(|line| scan.key(line.tokens.start)).filter(|_| scan.dialect == Dialect::Pseudo);
    let (near, habits) = nearest(scan.key(at), firsts.take(FAR_SIGHT))?;
    let keywords = nearness(scan.key(at), keyword)?;
    (near < keywords || (near == keywords && !habits.contains(&keyword))).then_some(habits[0])
}

/// Whether an indented line breaks off at a sign and goes on at the left edge, where it would seem to end its blocks.
fn wraps_to_the_margin(scan: &Scan, last: usize) -> bool {
    let (line, indent) = (scan.line_number(last), |line: usize| scan.lines.get(line).map(|line| line.indent));
    let is_outdented = scan.starts_line(last + 1) && indent(line) > Some(0) && indent(line + 1) == Some(0);
    is_outdented
        && scan.text[scan.tokens[last].end()..scan.tokens[last + 1].start].trim_matches(' ') == "\n"
        && match scan.key(last) {
            "," => indent(line + 2) >= indent(line),
            _ => (scan.compares(last) || scan.is(last, &CONNECTIVES)) && !scan.touches(last) && !scan.starts_line(last),
        }
        && !scan.is_keyword(last + 1)
}

/// `get(x. y)`: the command lacks just one argument, and what follows the dot is no member.
fn stands_for_comma(scan: &Scan, dot: usize) -> bool {
    let Some(opener) = scan.enclosing(dot).filter(|&opener| scan.opens_call(opener)) else { return false };
    let command = scan.words.command(scan.before(opener)).filter(|_| scan.before(opener - 1) != ".");
    let lacks_one = command.is_some_and(|command| *command.arguments.start() == scan.arguments(opener) + 1);
    let near = || dot.saturating_sub(FAR_SIGHT)..scan.tokens.len().min(dot + FAR_SIGHT);
    let is_variable = |name: usize| {
        let uses = || near().filter(|&at| at != name && scan.key(at) == scan.key(name));
        uses().next().is_some() && uses().all(|at| scan.before(at) != "." && scan.key(at + 1) != ".")
    };
    lacks_one && scan.is_name(dot + 1) && (!scan.touches(dot + 1) || (is_variable(dot - 1) && is_variable(dot + 1)))
}

/// A bare `return` that has lost its `;` would return the statement below it.
fn takes_next_statement(scan: &Scan, word: usize) -> bool {
    let is_level = word + 1 < scan.tokens.len() && scan.line_of(word + 1).indent <= scan.line_of(word).indent;
    let acts = scan.outer(word + 1..scan.line_of(word + 1).tokens.end).any(|at| scan.is(at, &ASSIGNMENTS));
    matches!(scan.dialect, Dialect::Cpp | Dialect::CSharp | Dialect::Java)
        && scan.starts_line(word + 1)
        && is_level
        && (acts || !returns_values(scan, word))
}

/// Whether the function round a token is declared with a type other than `void`.
fn returns_values(scan: &Scan, at: usize) -> bool {
    let head = |opener: usize| scan.partner(opener.checked_sub(1)?).filter(|&bracket| scan.opens_call(bracket));
    let mut heads = std::iter::successors(scan.enclosing(at), |&opener| scan.enclosing(opener)).filter_map(head);
    heads.next().is_none_or(|bracket| scan.before(bracket - 1) != "void")
}

/// Whether a line that ends at this token is only the head of the indented block below it.
fn is_bare_head(scan: &Scan, end: usize) -> bool {
    let first = scan.line_of(end).tokens.start;
    let has_body = |at: usize| {
        let follows_brackets = scan.before(at) == ")" && scan.is_name(at);
        scan.is(at, &HEAD_ENDS) || scan.is(at, &[";", "делать", "выполнять"]) || follows_brackets
    };
    let is_whole = match scan.key(first) {
        "for" | "для" => !scan.outer(first..end).any(has_body),
        word => word != "until" && CONDITIONS.contains(&word) && scan.condition(first).end == end,
    };
    is_whole && scan.starts_line(end + 1) && scan.has_deeper_follower(scan.line_number(end))
}

/// Any word before `(i = 0, i < n, i++)`.
fn heads_counted_loop(scan: &Scan, at: usize) -> bool {
    let uses = || scan.outer(at + 3..scan.past(at + 1)).filter(|&other| scan.key(other) == scan.key(at + 2));
    scan.key(at + 1) == "("
        && scan.is(at + 3, &["=", ":="])
        && scan.is_of(at, Class::Word)
        && scan.starts_statement(at)
        && uses().filter(|&other| matches!(scan.before(other), "," | ";")).count() == 2
}

fn is_list(scan: &Scan, opener: usize) -> bool {
    scan.key(opener) != "(" || scan.opens_call(opener)
}

/// The tokens from the start of a clause of a condition up to one of its signs.
fn clause_before(scan: &Scan, at: usize) -> Range<usize> {
    let back = |&at: &usize| scan.partner(at).map_or(at, |partner| partner.min(at)).checked_sub(1);
    let mut earlier = std::iter::successors(at.checked_sub(1), back).take(SIGHT);
    let is_edge =
        |&at: &usize| scan.is(at, &CONNECTIVES) || scan.is(at, &CONDITIONS) || scan.is(at, &["(", ";", "return"]);
    earlier.find(is_edge).map_or(at, |edge| edge + 1)..at
}

/// `long = count(x, y) => 3`.
fn compares_a_call(scan: &Scan, at: usize) -> bool {
    let opener = at.checked_sub(1).and_then(|closer| scan.partner(closer)).filter(|&opener| scan.opens_call(opener));
    let is_value = |opener: usize| matches!(scan.before(opener - 1), "=" | ":=" | "return");
    scan.is_of(at + 1, Class::Number)
        && !scan.is(scan.line_of(at).tokens.start, &CONDITIONS)
        && opener.is_some_and(is_value)
}

/// In pseudo-code `=>` may also stand for `then`.
fn compares_here(scan: &Scan, at: usize, condition: &Range<usize>) -> bool {
    let is_bracketed = scan.enclosing(at).is_some_and(|opener| opener >= condition.start);
    let has_other_end = scan.is(condition.end, &HEAD_ENDS) || scan.has_deeper_follower(scan.line_number(at));
    let is_first = !scan.outer(clause_before(scan, at)).any(|earlier| scan.compares(earlier));
    let acts =
        scan.is(at + 2, &[":=", "≔", "←", "+=", "-="]) || (scan.key(at + 1) == "ответ" && scan.key(at + 2) == ":");
    let is_compared = scan.starts_operand(at + 1) && !scan.starts_line(at + 1) && !acts;
    is_compared && (is_bracketed || (is_first && (has_other_end || scan.is_of(at + 1, Class::Number))))
}

/// Whether an `=` in a condition of C has no place to store in, or nothing worth storing.
fn cannot_assign(scan: &Scan, at: usize) -> bool {
    let left = clause_before(scan, at);
    let declares = left.len() >= 2 && scan.is_of(at - 2, Class::Word) && scan.is_of(at - 1, Class::Word);
    let is_constant = scan.is_of(at + 1, Class::Number)
        || scan.is_of(at + 1, Class::Quoted)
        || scan.is(at + 1, &scan.language.constants)
        || scan.words.is_direction(scan.key(at + 1))
        || (scan.key(at + 1) == "-" && scan.is_of(at + 2, Class::Number));
    let closer = scan.enclosing(at).map_or(at, |opener| scan.past(opener));
    let is_among_others = CONNECTIVES.contains(&scan.before(left.start))
        || scan.outer(at..closer).any(|later| scan.is(later, &CONNECTIVES));
    let is_computed = scan.before(at) == ")" || scan.outer(left).any(|earlier| scan.is(earlier, &["+", "-", "%"]));
    let wants_truth = matches!(scan.dialect, Dialect::CSharp | Dialect::Java);
    !declares && (is_constant || is_among_others || is_computed || wants_truth)
}
