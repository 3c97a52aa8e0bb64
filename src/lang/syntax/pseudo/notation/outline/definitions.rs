//! Finds the word or the sign that defines a function: it stands before a name that the work goes on to call.

use std::collections::BTreeMap;

use super::super::lessons::{Lesson, literals};
use super::super::own::is_signature;
use super::super::pattern::Element;
use super::super::token::{self, Kind, Token};
use super::super::vocabulary;
use super::{Head, Sheet};

const LONGEST_TITLE: usize = 6;
const MOST_CANDIDATES: usize = 40;

/// A line that has the shape of a definition.
struct Candidate<'a> {
    sheet: &'a Sheet<'a>,
    /// All that stands before the parameters.
    title: &'a [Token],
    head: &'a [Token],
    /// Whether it gives a value in place of a block.
    is_formula: bool,
}

/// The lessons, and every lead that defines, whether or not it needs one.
pub fn lessons<'a>(sheets: &'a [Sheet<'a>], heads: &[Head<'a>], known: &[Lesson]) -> (Vec<Lesson>, Vec<Vec<Token>>) {
    let candidates: Vec<_> = (sheets.iter())
        .flat_map(|sheet| (0..sheet.lines.len()).filter_map(move |line| Candidate::at(sheet, line)))
        .filter(|candidate| {
            !known.iter().any(|lesson| lesson.words[0].key == candidate.title[candidate.title.len() - 1].key)
        })
        .take(MOST_CANDIDATES)
        .collect();
    let mut leads: BTreeMap<String, (&[Token], &Candidate)> = BTreeMap::new();
    for candidate in &candidates {
        if let Some(lead) = candidate.lead(sheets) {
            leads.entry(token::fold(&token::written(lead))).or_insert((lead, candidate));
        }
    }
    let taught = known.iter().filter(|lesson| lesson.roles == ["function"]);
    let (mut lessons, mut defining) = (Vec::new(), Vec::from_iter(taught.map(|lesson| lesson.words.clone())));
    for (key, (lead, example)) in leads {
        let uses =
            || candidates.iter().filter(|other| other.title.iter().zip(lead).all(|(one, word)| one.key == word.key));
        let start = if lead[0].is_word() { lead } else { &lead[..1] };
        let blocks = heads.iter().filter(|head| head.starts_with(start)).count();
        let is_taught = defining.iter().any(|words| token::fold(&token::written(words)) == key);
        if is_taught || uses().count() * 3 < blocks * 2 || example.sheet.can_read(example.head) {
            continue;
        }
        let opens = if uses().any(|one| one.is_formula) { "" } else { "<opens>" };
        let follows = [".?", "&$word", opens].into_iter().filter(|text| !text.is_empty()).map(Element::read);
        let pattern = [vec![Element::read("<leading>")], literals(lead), follows.collect()].concat();
        lessons.push(Lesson::outlined(lead, pattern, vec![("function", "function".to_owned())]));
        defining.push(lead.to_vec());
    }
    (lessons, defining)
}

impl<'a> Candidate<'a> {
    fn at(sheet: &'a Sheet<'a>, line: usize) -> Option<Self> {
        let tokens = &sheet.line(line)[1..];
        let is_trim = |sign: &Token| sign.opens() || sign.is(":");
        let title = &tokens[..1 + tokens[1..].iter().take_while(|token| !is_trim(token)).count()];
        if sheet.indent(line) > 0 || !(2..=LONGEST_TITLE).contains(&title.len()) || !title[title.len() - 1].is_word() {
            return None;
        }
        let end = match tokens.get(title.len()) {
            Some(open) if open.is("(") && is_signature(&tokens[title.len() - 1..]) => {
                token::after_group(tokens, title.len())?
            }
            Some(open) if open.is("[") && !open.is_spaced => token::after_group(tokens, title.len()).filter(|end| {
                tokens[title.len() + 1..end - 1].iter().all(|name| name.is_word() || name.is_any(&[",", ";"]))
            })?,
            Some(open) if open.is_any(&["(", "["]) => return None,
            Some(colon) if colon.is(":") && tokens.len() > title.len() + 1 => return None,
            _ => title.len(),
        };
        let next = tokens.get(end).filter(|_| end > title.len());
        let is_formula = next.is_some_and(|sign| sign.is_any(&["=", ":=", "⇔", "<=", "=>"])) && end + 1 < tokens.len();
        let opens = sheet.is_above_block(line)
            || tokens.get(end).is_some_and(|next| next.is("{"))
            || next.is_some_and(|next| next.is(":"));
        (opens || is_formula).then_some(Self { sheet, title, head: &tokens[..end], is_formula })
    }

    /// What stands before the longest name that is called somewhere.
    fn lead(&self, sheets: &[Sheet]) -> Option<&'a [Token]> {
        let title = self.title;
        let first_word = title.iter().rposition(|token| !token.is_word()).map_or(0, |sign| sign + 1);
        let is_plain = |word: &Token| {
            !vocabulary::is_type(&word.key) && (!vocabulary::is_canonical(&word.key) || word.is_any(&["to", "new"]))
        };
        let is_lead = |lead: &[Token]| {
            lead.iter().all(|sign| {
                sign.kind == Kind::Sign && !sign.closes() && !sign.opens() && !sign.is_any(&["¬", "!", "-"])
            }) || lead
                .iter()
                .all(|word| word.is_word() && is_plain(word) && !self.sheet.own.classes.contains(&word.text))
        };
        let before = |start: usize| &title[..start - usize::from(start > 1 && title[start - 1].is("."))];
        if !is_lead(before(first_word.max(1))) {
            return None;
        }
        let start =
            (first_word..title.len()).find(|&start| sheets.iter().any(|sheet| self.is_called_in(sheet, start)))?;
        let own = self.sheet.own;
        let is_taken = own.is_function(&title[start])
            || own.classes.contains(&title[start].text)
            || (self.head.len() == title.len() && own.is_variable(&title[start]));
        Some(before(start)).filter(|lead| !lead.is_empty() && is_lead(lead) && !is_taken)
    }

    fn is_called_in(&self, sheet: &Sheet, start: usize) -> bool {
        let name = &self.title[start..];
        let is_call = |around: &[Token]| {
            let (before, words, next) = (&around[0], &around[1..=name.len()], &around[name.len() + 1]);
            if !words.iter().zip(name).all(|(one, other)| one.key == other.key) {
                return false;
            }
            let is_same_head = match start.checked_sub(1) {
                Some(last) => before.key == self.title[last].key,
                None => before.is_newline() && before.indent() == 0,
            };
            let is_bare = (next.is_newline() || next.is_any(&[";", "->", "}"]))
                && self.head.len() == self.title.len()
                && !vocabulary::is_keyword(&name[0].key)
                && !before.computes()
                && !(name.len() == 1 && (name[0].key.chars().count() == 1 || sheet.operands.has_name(&name[0])));
            let is_boxed =
                next.is("[") && self.head.last().is_some_and(|last| last.is("]")) && !sheet.own.is_assigned(&name[0]);
            !is_same_head && (next.is("(") || is_bare || is_boxed)
        };
        let is_worlds = matches!(name, [only] if sheet.world.spelling(&only.key).is_some());
        !is_worlds && sheet.tokens.windows(name.len() + 2).any(is_call)
    }
}
