//! Reads one line as an entry of a legend or a rule of a grammar, whatever stands around it.

use std::cell::Cell;
use std::sync::Arc;

use super::lessons;
use super::own::Own;
use super::pattern::Element;
use super::scene::Scene;
use super::sieve::Sieve;
use super::table::Phrases;
use super::token::{self, Kind, Token};
use super::vocabulary::{self, Flavours, Table, Vocabulary};
use crate::lang::syntax::Words;

static MEANINGS: Table = Table::new(include_str!("../../../../../grammar/words/meanings.words"));
#[rustfmt::skip]
const LINKS: [&str; 14] = [
    "это", "значит", "означает", "обозначает", "вместо", "заменяет", "means", "is", "eto", "znachit", "oznachaet",
    "-", "--", "<=>",
];
/// These are common in code too.
const WEAK_LINKS: [&str; 6] = ["=", ":", "->", "=>", "==", "~"];
/// Words that lead up to the word being explained.
#[rustfmt::skip]
const LEAD_INS: [&str; 14] = [
    "знак", "значок", "символ", "слово", "команда", "оператор", "стрелка", "стрелочка", "у", "меня", "здесь", "где",
    "word", "sign",
];
const BEFORE_MARKS: [&str; 9] = ["после", "posle", "через", "за", "с", "знака", "знаком", "after", "with"];
/// A role's word further into a description is only mentioned there.
const DESCRIPTION: usize = 8;
const LONGEST_FORM: usize = 30;

/// A word or a form, and the description that goes with it.
#[derive(Clone)]
pub struct Entry {
    pub form: Vec<Token>,
    pub description: Vec<Token>,
    pub role: Option<&'static str>,
    /// Whether a line of code could have this shape.
    pub is_weak: bool,
}

impl Entry {
    fn new(form: &[Token], description: &[Token], is_weak: bool) -> Option<Self> {
        // After a comma another sign or word may be explained.
        let is_other =
            |token: &Token| token.is_any(&LINKS) || (token.kind == Kind::Sign && !token.is_any(&[",", ".", "(", ")"]));
        let comma =
            description.iter().position(|token| token.is(",")).filter(|&at| description[at..].iter().any(is_other));
        let stop =
            description.windows(2).position(|pair| pair[0].is(".") && pair[1].text.starts_with(char::is_uppercase));
        let own = &description[..comma.into_iter().chain(stop).min().unwrap_or(description.len())];
        Some(Self { form: form.to_vec(), description: description.to_vec(), role: Some(role_of(own)?), is_weak })
    }

    pub fn rule(name: Vec<Token>, form: &[Token]) -> Self {
        Self {
            form: form.to_vec(),
            role: role_of(&name).or_else(|| role_of(&in_full(&name))),
            description: name,
            is_weak: false,
        }
    }
}

/// The first of the wanted meanings that these words speak of.
fn meaning(words: &[Token], wanted: impl Fn(&str) -> bool, sight: usize) -> Option<String> {
    let (learnt, own, fuel) = (Phrases::default(), Own::default(), Cell::new(super::fuel_for(words)));
    let vocabulary = Vocabulary::new(&learnt, &Flavours::default(), &Words::NONE);
    let scene = Scene::new(words, &vocabulary, &own, &fuel);
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate().take(sight) {
        let scene = Scene { is_first: at == 0, ..scene };
        found.extend(
            MEANINGS.phrases().at(word, Sieve::ANY).filter(|phrase| scene.matches(&phrase.pattern, at).is_some()),
        );
    }
    let in_order = MEANINGS.phrases().all().iter().filter(|phrase| found.iter().any(|one| std::ptr::eq(*one, *phrase)));
    in_order.map(|phrase| phrase.text()).find(|name| wanted(name))
}

fn role_of(description: &[Token]) -> Option<&'static str> {
    let is_lead = |word: &&Token| word.is_any(&LINKS) || word.is_any(&["как", "просто", "обычный", "the", "a", "an"]);
    let role = |name: &str| if name == "loop" { Some("loop") } else { lessons::role_named(name) };
    role(&meaning(
        &description[description.iter().take_while(is_lead).count()..],
        |name| role(name).is_some(),
        DESCRIPTION,
    )?)
}

/// What kind of thing a slot's name speaks of: `body`, `target` or `slot`.
pub fn slot_kind(name: &[Token]) -> Option<String> {
    let kind = |name: &[Token]| meaning(name, |kind| matches!(kind, "body" | "target" | "slot"), DESCRIPTION);
    kind(name).or_else(|| kind(&in_full(name)))
}

/// A grammar's names are often cut short, as «подпр» is, and prose has «вводит» for «ввод».
fn in_full(name: &[Token]) -> Vec<Token> {
    let is_start = |start: &str, word: &str| start.chars().count() > 3 && word.starts_with(start);
    let full = |word: &Token| {
        let starts =
            MEANINGS.phrases().all().iter().filter_map(|phrase| phrase.pattern.iter().find_map(Element::words));
        let full = starts.flatten().find(|full| is_start(&word.key, full) || is_start(full, &word.key));
        Token { russian: full.cloned(), ..word.clone() }
    };
    name.iter().map(full).collect()
}

pub fn speaks_of(words: &[Token], what: &str) -> bool {
    meaning(words, |name| name == what, usize::MAX).is_some()
}

/// «После ;; комментарий», wherever it stands in a line.
pub fn comment_mark(line: &[Token]) -> Option<Entry> {
    let mark = |at: usize| {
        let first = line.get(at + 1).filter(|_| line[at].is_any(&BEFORE_MARKS) || line[at].is(","))?;
        let length = line[at + 2..]
            .iter()
            .take_while(|sign| sign.kind == Kind::Sign && !sign.is_spaced && !sign.is_any(&[".", ",", ")"]))
            .count();
        let form = match first.kind {
            Kind::Text => token::plain(first.text.trim_matches('"')),
            Kind::Sign if !first.opens() && !first.is_any(&[".", ",", ":"]) => line[at + 1..at + 2 + length].to_vec(),
            _ => return None,
        };
        // In a list, only the word right after a sign is about it.
        let (before, after) = if line[at].is(",") { (0, 1) } else { (3, 3) };
        let description = line[at.saturating_sub(before)..line.len().min(at + 2 + length + after)].to_vec();
        (!form.is_empty() && speaks_of(&description, "comment")).then_some(Entry {
            form,
            description,
            role: Some("comment"),
            is_weak: false,
        })
    };
    (0..line.len()).find_map(mark)
}

pub fn includes_end(words: &[Token]) -> Option<bool> {
    meaning(words, |name| matches!(name, "inclusive" | "exclusive"), usize::MAX).map(|name| name == "inclusive")
}

/// «Мои обозначения (для всех частей):».
pub fn is_heading(line: &[Token]) -> bool {
    let is_prose = |token: &Token| {
        token.kind != Kind::Sign || token.is_any(&[":", ",", ".", "-", ")"]) || (token.is("(") && token.is_spaced)
    };
    let is_block = |first: &Token| {
        matches!(
            vocabulary::core_role(&first.key),
            "if" | "while" | "for" | "repeat" | "function" | "algorithm" | "case" | "switch"
        )
    };
    line.first().is_some_and(|first| first.is_word() && !is_block(first))
        && (line.iter().filter(|token| token.is_word()).count() < 5 || line[line.len() - 1].is(":"))
        && line.iter().all(is_prose)
        && speaks_of(line, "heading")
}

/// Whether a line shows a form with its slots left empty, such as `if condition then ... end`.
pub fn is_schematic(line: &[Token]) -> bool {
    let is_gap = |three: &[Token]| {
        let is_blank = three[0].is_any(&["[", "{"]) && three[1].closes() && three[1].is_spaced && !three[2].assigns();
        let is_dotted = three[1].is("...")
            && !three[0].is(",")
            && (three[0].is("(") || (three[1].is_spaced && three[2].is_spaced && !three[2].may_end_value()));
        is_blank || is_dotted || (three[0].opens() && three[1].is("...") && three[2].closes())
    };
    let is_slot =
        |word: &Token| word.is_any(&["усл", "условие", "имя", "выражение", "команды", "condition", "statements"]);
    line.windows(3).any(is_gap)
        || (line.iter().skip(1).any(is_slot) && !line.iter().any(Token::assigns))
        || line.first().is_some_and(|first| first.is("усл"))
}

pub fn has_link(line: &[Token]) -> bool {
    line.iter().skip(1).any(|token| token.is_any(&LINKS) || token.is_any(&WEAK_LINKS))
}

/// The tokens of a line that may be a rule. The angle brackets of `<from>..<to>` join no sign beside them.
pub fn tokens_of(line: &str) -> Vec<Token> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && !name.ends_with(' ')
            && name.chars().all(|sign| token::is_word_character(sign) || " -".contains(sign))
    };
    let apart = |piece: &str| match piece.split_once('>').filter(|(name, _)| is_name(name)) {
        Some((name, rest)) => format!(" <{name}> {rest}"),
        None => format!("<{piece}"),
    };
    let line = line.replace(['«', '»', '`'], "\"");
    let mut pieces = line.split('<');
    let mut tokens =
        token::plain(&pieces.next().map(str::to_owned).into_iter().chain(pieces.map(apart)).collect::<String>());
    // The dot of «ес. — если» ends no sentence.
    for at in (1..tokens.len().saturating_sub(1)).rev() {
        let is_explained = tokens[at + 1].is_spaced && tokens[at + 1].is_any(&["-", "=", "это"]);
        if tokens[at].is(".") && !tokens[at].is_spaced && tokens[at - 1].is_word() && is_explained {
            tokens.remove(at);
        }
    }
    let numbering = match &tokens[..] {
        [number, mark, ..] if number.kind == Kind::Number && mark.is_any(&[".", ")"]) => 2,
        [bullet, word, ..] if bullet.is_any(&["-", "•"]) && word.is_spaced && !word.is("-") => 1,
        _ => 0,
    };
    tokens.split_off(numbering)
}

/// Reads `<name> ::= form`, and `name = "word" slot` as EBNF has it.
pub fn rule(line: &[Token]) -> Option<Entry> {
    let remark = line.windows(3).position(|three| three[0].is(";") && three[1].is("(") && three[2].is("*"));
    let line = &line[..remark.map_or(line.len(), |semicolon| semicolon + 1)];
    let has_slot =
        |three: &[Token]| three[0].kind == Kind::Text && three[1].is(",") && slot_kind(&three[2..]).is_some();
    // The standard's EBNF has commas between the parts of a form, and ends it with a semicolon.
    let is_standard = line.last().is_some_and(|last| last.is(";") && (last.is_spaced || line.windows(3).any(has_slot)))
        && line.iter().any(|token| token.kind == Kind::Text);
    let bare: Vec<_> = line.iter().filter(|token| is_standard && !token.is(",")).cloned().collect();
    let line = if is_standard { &bare[..] } else { line };
    let name = |at: usize| -> Vec<Token> {
        line[..at].iter().flat_map(|token| token::plain(&token.text.replace(['_', '<', '>'], " "))).collect()
    };
    let is_bracketed = |at: usize| matches!(&line[..at], [open, words @ .., close] if open.is("<") && close.is(">") && words.iter().all(|word| word.is_word() || word.is("-")));
    let is_slot = |pair: &[Token]| {
        let is_free = !vocabulary::is_keyword(&pair[1].key) || vocabulary::is_type(&pair[1].key);
        pair[0].kind == Kind::Text && pair[1].is_word() && is_free
    };
    let is_quoted = |at: usize| {
        let slots = line[at + 1..].windows(2).filter(|pair| is_slot(pair)).count();
        let holds_body = line.windows(4).any(|four| four[0].kind == Kind::Text && four[1].is("{") && four[3].is("}"));
        let is_closed =
            matches!(&line[at..], [_, first, .., dot] if first.kind == Kind::Text && dot.is(".") && dot.is_spaced);
        at == 1 && (holds_body || is_closed || slots > 1 || (slots == 1 && role_of(&name(1)).is_some()))
    };
    let defines = |at: &usize| {
        line[*at].is("::=")
            || (line[*at].is_any(&[":=", "=", "->", "=>", ":"]) && (is_bracketed(*at) || is_quoted(*at)))
    };
    let at = (0..line.len()).find(defines)?;
    // What follows a wide gap says in words what the form is.
    let is_apart = |next: &usize| line[*next].span.start > line[next - 1].span.end + 3;
    let (form, remark) = line[at + 1..].split_at((at + 2..line.len()).find(is_apart).unwrap_or(line.len()) - at - 1);
    let form = &form[..form.len() - usize::from(form.last().is_some_and(|last| last.is(".")))];
    let rule = Entry::rule(name(at), form);
    Some(Entry {
        role: rule.role.or_else(|| role_of(remark)),
        description: [&rule.description, remark].concat(),
        ..rule
    })
}

/// Finds the code's words in free prose, each with what the rest of its clause speaks of.
pub fn mentions(line: &[Token], is_used: impl Fn(&Token) -> bool) -> Vec<Entry> {
    let unquoted = |token: &Token| match token.kind {
        Kind::Text => token::plain(token.text.trim_matches('"')),
        _ => vec![token.clone()],
    };
    let line: Vec<_> = line.iter().flat_map(unquoted).collect();
    let mention = |clause: &[Token]| {
        let word = clause.iter().find(|word| is_used(word))?;
        let others: Vec<_> = clause.iter().filter(|other| other.is_word() && !is_used(other)).cloned().collect();
        let role = role_of(&others).or_else(|| role_of(&in_full(&others))).filter(|_| others.len() > 1)?;
        Some(Entry { form: vec![word.clone()], description: others, role: Some(role), is_weak: true })
    };
    line.split(|token| token.is_any(&[",", ";", "."])).filter_map(mention).collect()
}

/// Reads `look(x, y) — get(x, y)` and «ширина это size_x», either way round.
pub fn aliases(line: &[Token], world: &Words) -> Vec<(Arc<str>, &'static str)> {
    let mut bare: Vec<&Token> = Vec::new();
    let mut at = 0;
    while let Some(token) = line.get(at) {
        let end = token::after_group(line, at);
        bare.extend(
            (end.is_none() && !token.is_any(&["как", "просто", "же", "то", "самое", "что", "команда"]))
                .then_some(token),
        );
        at = end.unwrap_or(at + 1);
    }
    let alias = |clause: &[&Token]| {
        let link = clause.iter().position(|link| link.is_any(&LINKS) && link.is_spaced)?;
        let links = clause[link..].iter().take_while(|link| link.is_any(&LINKS)).count();
        let (left, right) = (clause[..link].last()?, clause.get(link + links)?);
        let named = |word: &Token| world.names().find(|name| word.is(name));
        let is_alone = clause[..link].iter().chain(&clause[link + links..]).all(|word| word.is_word() || word.is(":"));
        let (word, name) = named(right).map(|name| (left, name)).or(named(left).map(|name| (right, name)))?;
        let is_short = if std::ptr::eq(word, left) {
            link < 3 || clause[link - 2].is(":")
        } else {
            clause.len() == link + links + 1
        };
        let is_test = matches!(vocabulary::core_role(&clause[0].key), "if" | "elif" | "else" | "while" | "case")
            || world.input_position(&word.key).is_some();
        (is_alone
            && is_short
            && !is_test
            && word.is_word()
            && named(word).is_none()
            && !vocabulary::is_canonical(&word.key))
        .then(|| (Arc::clone(&word.key), name))
    };
    bare.split(|token| token.is_any(&[",", ";", "."])).filter_map(alias).collect()
}

/// Reads `word — description`, or several such with commas between them.
pub fn entries(line: &[Token]) -> Vec<Entry> {
    let explains = |token: &Token| token.is_any(&LINKS) || token.is("=") || token.kind == Kind::Text;
    let colon =
        line.iter().position(|token| token.is(":")).filter(|&at| is_heading(&line[..=at]) && at + 1 < line.len());
    let line = &line[colon.map_or(0, |at| at + 1)..];
    // Each of several entries may have a form with signs and gaps of its own.
    let pieces: Vec<_> = line.split(|token| token.is(";")).collect();
    let is_whole = |piece: &&[Token]| matches!(piece, [first, .., last] if !first.is_word() && last.is_word());
    if pieces.len() > 1 && pieces.iter().all(is_whole) {
        return pieces.into_iter().flat_map(entries).collect();
    }
    let columns = line.chunk_by(|one, next| !one.is_word() || next.is_word() || next.span.start <= one.span.end + 2);
    if columns.clone().count() > 1 && columns.clone().all(is_sign_and_words) {
        return columns.flat_map(of_clause).collect();
    }
    let goes_on = |one: &Token, next: &Token| {
        !one.is_any(&[",", ";", "."]) || next.is_any(&["что", "который", "которая", "которое"])
    };
    let trimmed = |clause: &'_ [Token]| clause.len() - usize::from(clause[clause.len() - 1].is_any(&[",", ";", "."]));
    let clauses: Vec<_> = line
        .chunk_by(goes_on)
        .map(|clause| &clause[..trimmed(clause)])
        .filter(|clause| clause.iter().any(explains) || is_sign_and_words(clause))
        .collect();
    // In a table of two columns the gap is the link, whatever signs the form has.
    let is_gap = |at: &usize| {
        line[*at].span.start > line[at - 1].span.end + 1
            && (!line[at - 1].is_any(&[">", ";"]) || line[*at].span.start > line[at - 1].span.end + 3)
            && line[*at].is_word()
    };
    if let Some(at) = (1..line.len()).find(is_gap).filter(|&at| {
        !line[at].is_any(&LINKS) && !line[..at].iter().any(|link| link.is_any(&LINKS[..13]) && link.is_spaced)
    }) && let Some(first) =
        Entry::new(&line[..at], &line[at..], true).filter(|_| is_description(&without_numbers(&line[at..])))
    {
        let (own, more) =
            line[at..].split_at(line[at..].iter().position(|comma| comma.is(",")).unwrap_or(line.len() - at));
        let more: Vec<_> = more
            .split(|comma| comma.is(","))
            .filter(|clause| clause.iter().any(explains))
            .flat_map(of_clause)
            .collect();
        let has_more = line[at + own.len()..].iter().any(explains);
        let first = if has_more { Entry::new(&line[..at], own, true) } else { Some(first) };
        return first.into_iter().chain(more).collect();
    }
    let several: Vec<_> = clauses.iter().flat_map(|clause| of_clause(clause)).collect();
    if several.len() > 1 { several } else { Some(of_clause(line)).filter(|found| !found.is_empty()).unwrap_or(several) }
}

/// «& и», which needs no dash.
fn is_sign_and_words(clause: &[Token]) -> bool {
    let (signs, words) =
        clause.split_at(clause.iter().take_while(|sign| sign.kind == Kind::Sign && !sign.opens()).count());
    !signs.is_empty() && words.first().is_some_and(|word| word.is_spaced) && words.iter().all(Token::is_word)
}

/// Whether tokens start as plain words, or are one sign, as no code is.
fn is_description(tokens: &[Token]) -> bool {
    let ends = |token: &Token| token.is_any(&[",", "."]) || (token.is("(") && token.is_spaced);
    let is_call = |token: &Token| token.is_any(&["(", "["]) && !token.is_spaced;
    let is_worded = |token: &Token| token.is_word() || token.is_any(&["/", "-", "...", ":"]);
    tokens.len() == 1
        || (tokens.iter().take_while(|token| !ends(token)).take(4).all(is_worded)
            && !tokens.iter().take(6).any(is_call))
}

fn without_numbers(tokens: &[Token]) -> Vec<Token> {
    tokens.iter().filter(|token| token.kind != Kind::Number).cloned().collect()
}

/// «Блок закрывается словом "хватит"».
fn of_quotation(clause: &[Token]) -> Option<Entry> {
    let mut quoted = (0..clause.len()).filter(|&at| clause[at].kind == Kind::Text);
    let at = quoted.next().filter(|_| quoted.next().is_none())?;
    let (before, form, after) = (&clause[..at], token::plain(clause[at].text.trim_matches('"')), &clause[at + 1..]);
    if after.first().is_some_and(|link| link.is_any(&LINKS) || link.is("=")) && before.iter().all(Token::is_word) {
        return Entry::new(&form, &after[1..], false).filter(|_| is_description(&after[1..]));
    }
    let is_sentence = before.len() > 1
        && before.iter().all(|word| word.is_word() || word.is("-"))
        && !vocabulary::is_keyword(&before[before.len() - 1].key);
    Entry::new(&form, before, true).filter(|entry| is_sentence && (entry.role != Some("print") || before.len() > 2))
}

fn of_clause(clause: &[Token]) -> Vec<Entry> {
    if clause.iter().filter(|token| token.kind == Kind::Text).count() == 1
        && let Some(entry) = of_quotation(clause)
    {
        return Vec::from_iter((!entry.form.is_empty()).then_some(entry));
    }
    let unquoted = |token: &Token| match token.kind {
        Kind::Text => token::plain(token.text.trim_matches('"')),
        _ => Vec::from_iter((!token.is("'")).then(|| token.clone())),
    };
    let has_string = clause.iter().any(|token| token.kind == Kind::Text) && clause[0].kind != Kind::Text;
    let mut clause: Vec<_> = clause.iter().flat_map(unquoted).collect();
    clause.drain(..clause.windows(2).take_while(|pair| pair[0].is_any(&LEAD_INS) && !pair[1].is_any(&LINKS)).count());
    if matches!(&clause[..], [word, colon, link, ..] if word.is_word() && colon.is(":") && link.is_any(&LINKS)) {
        clause.remove(1);
    }
    let is_link = |links: &[&str], at: usize| {
        clause[at].is_any(links) && (clause[at].is("=") || clause.get(at + 1).is_some_and(|next| next.is_spaced))
    };
    let around = |at: usize| (&clause[..at], &clause[at + 1..]);
    let is_aligned = |at: &usize| clause[*at].span.start > clause[*at - 1].span.end + 1;
    let signs = clause.iter().take_while(|token| token.kind == Kind::Sign).count();
    // Each is a form, its description, and whether code could look so.
    let mut ways = Vec::new();
    if let [instead, described @ .., word] = &clause[..]
        && instead.is_any(&["вместо", "instead"])
    {
        ways.push((std::slice::from_ref(word), described, false));
    } else if let Some((left, right)) = (1..clause.len()).find(|&at| is_link(&LINKS, at)).map(around) {
        ways.push((left, right, false));
        ways.extend((left.len() < 5).then_some((right, left, true)));
    } else if !has_string {
        ways.extend(
            (1..clause.len())
                .rfind(|&at| is_link(&WEAK_LINKS, at))
                .map(around)
                .map(|(left, right)| (left, right, true)),
        );
        ways.extend(
            (1..clause.len()).find(|&at| is_link(&WEAK_LINKS, at)).map(around).map(|(left, right)| (right, left, true)),
        );
        let gap = (1..clause.len()).find(is_aligned).or((signs > 0).then_some(signs)).filter(|_| ways.is_empty());
        ways.extend(gap.map(|at| (&clause[..at], &clause[at..], true)));
    }
    let is_usual = |form: &[Token]| form.iter().all(|word| vocabulary::is_canonical(&word.key));
    // Of `if — ежели` it is the other word that needs explaining.
    ways.sort_by_key(|(form, ..)| is_usual(form));
    ways.retain(|(form, description, _)| (1..=LONGEST_FORM).contains(&form.len()) && is_description(description));
    let read = |(form, description, is_weak)| {
        paired(form, description, is_weak).or_else(|| Some(vec![Entry::new(form, description, is_weak)?]))
    };
    ways.into_iter().find_map(read).unwrap_or_default()
}

/// «ежели / инако — if / else».
fn paired(form: &[Token], description: &[Token], is_weak: bool) -> Option<Vec<Entry>> {
    let is_joint = |token: &Token| token.is_any(&["/", "...", "и", ","]);
    let (forms, descriptions): (Vec<_>, Vec<_>) =
        (form.split(is_joint).collect(), description.split(is_joint).collect());
    if forms.len() < 2 || forms.len() != descriptions.len() || forms.iter().any(|form| form.len() != 1) {
        return None;
    }
    forms.into_iter().zip(descriptions).map(|(form, description)| Entry::new(form, description, is_weak)).collect()
}
