//! Names that mean nothing: misspelt, not imported, from another language, or no names at all but prose.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::draft::{Edit, Mend, weight};
use super::familiar::Familiar;
use super::idle;
use super::language::{ASSIGNMENTS, CONSTANTS};
use super::messages;
use super::prose::Prose;
use super::scan::Scan;
use super::shelves::{MEMBERS, Shelves, VALUES};
use super::spelling::{Nearness, is_misspelling, nearest, nearness};
use super::survey::{Path, Purpose, Survey, Use};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::lang::stdlib::{Role, is_real};
use crate::lang::syntax::ast::Name;
use crate::lang::syntax::tokens::Class;
use crate::lang::syntax::{Dialect, closes_block, keywords};

/// Each is compared with every name in the libraries.
const MOST_UNKNOWN: usize = 30;
/// Members that the compiler and the machine know without a library.
const BUILT_IN_MEMBERS: [&str; 7] = ["first", "second", "key", "value", "message", "name", "args"];

/// Macros from a contestant's usual template, which is often left out.
const SHORTHANDS: [(&str, &str); 4] = [("pb", "push_back"), ("eb", "emplace_back"), ("fi", "first"), ("se", "second")];

/// What an editor would have spelt out.
const TEMPLATES: [(Dialect, &str, &str); 2] =
    [(Dialect::Java, "sout", "System.out.println"), (Dialect::CSharp, "cw", "Console.WriteLine")];

/// The mends of one slip, likeliest first.
pub struct Fix {
    pub mends: Vec<Mend>,
    /// Where the compiler must find an unknown name, for this to be a slip at all.
    pub unknown_at: Option<u32>,
    /// Nothing is edited: the name is to be found in another language's library.
    pub borrows: bool,
}

impl Fix {
    fn new(mends: Vec<Mend>) -> Self {
        Self { mends, unknown_at: None, borrows: false }
    }
}

impl From<Mend> for Fix {
    fn from(mend: Mend) -> Self {
        Self::new(vec![mend])
    }
}

pub struct Names<'s, 't> {
    pub scan: &'s Scan<'t>,
    pub survey: &'s Survey<'s>,
    pub shelves: &'s Shelves,
    pub familiar: &'s Familiar,
    pub is_hand_in: bool,
}

/// What a name that is not known may stand for.
#[derive(Clone)]
enum Meaning<'a> {
    Spelt(Nearness, Vec<&'a str>),
    Constant(&'static str),
    Qualified(&'static str),
    Borrowed,
    /// The words of a message, with no quotes round them.
    Message,
}

impl<'s> Names<'s, '_> {
    /// The error is for a step that was left as prose.
    pub fn fixes(&self) -> Result<Vec<Fix>, Diagnostic> {
        let (mut fixes, mut prose) = (Vec::new(), None);
        let (mut meanings, mut member_meanings) = (HashMap::new(), HashMap::new());
        let mut skipped = 0;
        if let Some(fix) = self.given_direction() {
            return Ok(vec![fix]);
        }
        for path in &self.survey.paths {
            let Some((root, span)) = path.root.filter(|(root, _)| !self.is_own(root)) else {
                for member in &path.members {
                    if member_meanings.len() < 10 * MOST_UNKNOWN {
                        let meaning = member_meanings.entry(&member.text).or_insert_with(|| self.member(&member.text));
                        fixes.extend(
                            meaning.clone().and_then(|meaning| self.fix(meaning, &member.text, member.span.range())),
                        );
                    }
                }
                continue;
            };
            let parts: Vec<_> =
                std::iter::once(root).chain(path.members.iter().map(|member| &*member.text)).take(5).collect();
            if self.shelves.has(&parts.join("."), VALUES)
                || (parts.len() == 1 && self.scan.words.inputs.contains(&root))
            {
                continue;
            }
            if let Some(fix) = self.spare_owner(root, span, path) {
                fixes.push(fix);
                continue;
            }
            let key = (parts.clone(), path.purpose == Purpose::Called);
            let meaning = match meanings.len() < MOST_UNKNOWN {
                true => meanings.entry(key).or_insert_with(|| self.unknown(&parts, path)).clone(),
                false => meanings.get(&key).cloned().flatten(),
            };
            let at = self.scan.token_at(span.start as usize);
            let fills_line = self.scan.starts_line(at) && self.scan.starts_line(self.scan.token_at(span.end as usize));
            let is_lone = parts.len() == 1 && !self.familiar.defines(root) && at < self.scan.tokens.len();
            let is_talk = path.purpose != Purpose::Called
                && !self.shelves.has(root, VALUES)
                && self.scan.line_number(at) < 2
                && self.scan.line_of(at).tokens.len() > 3
                && prose
                    .get_or_insert_with(|| Prose::new(self.scan, self.familiar))
                    .is_in_opening(self.scan.line_number(at));
            let is_own_slip = matches!(&meaning, Some((_, Meaning::Spelt(_, meant)))
                if is_misspelling(root, meant[0]) && self.survey.names.get(meant[0]).is_some_and(Use::is_bound));
            let remark = match is_talk || (is_lone && !is_own_slip && !(fills_line && meaning.is_some())) {
                true if fills_line && self.is_spare_closer(root) => Some(Edit::new(span.range(), "").into()),
                true => {
                    self.remark(prose.get_or_insert_with(|| Prose::new(self.scan, self.familiar)), at, &mut skipped)?
                }
                false => None,
            };
            // The compiler takes `System.out.printLn` for some member of a value.
            let is_sure = matches!(meaning, Some((3.., Meaning::Spelt(..)))) && !self.shelves.has(parts[2], MEMBERS);
            let is_said = matches!(path.purpose, Purpose::Converted(function) if self.scan.says(function));
            let is_message = is_said && is_lone && !root.is_ascii() && !self.familiar.may_define(root);
            let sign = at.saturating_sub(1 + usize::from(at > 1 && self.scan.before(at - 1) == "<"));
            let is_dashed = is_lone && meaning.is_none() && matches!(self.scan.before(at), "-" | "←" | "->");
            let remark = remark.or_else(|| prose.as_ref().filter(|_| is_dashed)?.skip_last_word(sign, at));
            let may_be_lent = self.familiar.may_define(root) && self.scan.line_number(at) > 1;
            let is_idle = is_lone && meaning.is_none() && !is_message && !may_be_lent && span.start as usize >= skipped;
            let remark = remark.or_else(|| {
                let mend = idle::line(self.scan, prose.as_ref().filter(|_| is_idle)?, self.scan.line_number(at))?;
                skipped = mend.edits[0].place.end;
                Some(mend)
            });
            let fix = remark.map(Fix::from).or_else(|| {
                let (length, meaning) = meaning.or(is_message.then_some((1, Meaning::Message)))?;
                let end = path.members.get(length.wrapping_sub(2)).map_or(span.end, |member: &&Name| member.span.end);
                self.fix(meaning, &parts[..length].join("."), span.start as usize..end as usize)
            });
            fixes.extend(fix.map(|fix| Fix { unknown_at: (!is_sure).then_some(span.start), ..fix }));
        }
        fixes.extend(self.never_read());
        Ok(fixes)
    }

    /// A name that gets no value, and is compared with one direction after another, is the one that was given.
    fn given_direction(&self) -> Option<Fix> {
        let (scan, words) = (self.scan, self.scan.words);
        let given = words.inputs.last().filter(|given| self.is_hand_in && !self.survey.is_bound(given))?;
        let direction = |at: usize| {
            let word = scan.key(at).trim_matches(['"', '\'']).to_lowercase();
            words.spelling(&word).filter(|word| words.is_direction(word))
        };
        let is_unknown = |name: &str| {
            !self.is_own(name) && words.input_position(name).is_none() && words.spelling(&name.to_lowercase()).is_none()
        };
        let roots = self.survey.paths.iter().filter(|path| path.members.is_empty() && path.purpose != Purpose::Called);
        let mut compared: HashMap<&str, HashSet<&str>> = HashMap::new();
        let (name, span) = roots.filter_map(|path| path.root).find(|&(name, span)| {
            let at = scan.token_at(span.start as usize);
            let met = (!scan.is(at + 1, &[",", ":"])).then(|| direction(at + 2)).flatten().filter(|_| is_unknown(name));
            met.is_some_and(|met| compared.entry(name).or_default().insert(met) && compared[name].len() == 3)
        })?;
        let uses = self.survey.paths.iter().filter_map(|path| path.root).filter(|(other, _)| *other == name);
        let edits = uses.map(|(_, span)| Edit::new(span.range(), *given)).collect();
        let is_written = scan.text.get(span.range()).is_some_and(|text| text.to_lowercase() == name.to_lowercase());
        is_written.then(|| Mend::of(edits, 1).into())
    }

    fn is_spare_closer(&self, word: &str) -> bool {
        self.scan.dialect == Dialect::Python && closes_block(&word.to_lowercase())
    }

    /// `game.get(x, y)`, where nothing is called `game`.
    fn spare_owner(&self, root: &str, span: Span, path: &Path) -> Option<Fix> {
        let (words, member) = (self.scan.words, path.members.first()?);
        let opener = self.scan.token_at(member.span.end as usize);
        let is_worlds = words.is_size(&member.text)
            || (self.scan.key(opener) == "(" && {
                words
                    .command(&member.text)
                    .is_some_and(|command| command.arguments.contains(&self.scan.arguments(opener)))
            });
        let place = span.start as usize..member.span.start as usize;
        let is_written = self.scan.text.get(place.clone()).is_some_and(|text| text.strip_suffix('.') == Some(root));
        let is_unknown = || {
            words.command(root).is_some()
                || !(self.shelves.has(root, VALUES)
                    || self.familiar.defines(root)
                    || self.familiar.defines(&member.text))
        };
        (is_worlds && is_written && is_unknown()).then(|| Mend::from(Edit::new(place, "")).into())
    }

    fn is_own(&self, name: &str) -> bool {
        let in_any_case = || {
            let folded = name.to_lowercase();
            self.own_names().any(|own| own.len() == name.len() && own.to_lowercase() == folded)
        };
        name.starts_with(['%', '_'])
            || self.survey.is_bound(name)
            || (matches!(self.scan.dialect, Dialect::Pascal) && !self.shelves.has(name, VALUES) && in_any_case())
    }

    fn own_names(&self) -> impl Iterator<Item = &'s str> + use<'s> {
        self.survey.names.iter().filter(|(_, used)| used.is_bound()).map(|(name, _)| *name)
    }

    /// A sentence or a remark that happens to parse. `skipped` is where the last one ended.
    fn remark(&self, prose: &Prose, at: usize, skipped: &mut usize) -> Result<Option<Mend>, Diagnostic> {
        let (scan, line) = (self.scan, self.scan.line_number(at));
        let mend = match scan.before(at) {
            _ if scan.tokens[at].start < *skipped => None,
            _ if prose.is_sentence(line) => Some(prose.skip(line)?),
            "-" if scan.before(at - 1) == "<" => prose.skip_from(at - 2),
            "//" | "--" | "-" | "/" | "->" | "←" | "→" => prose.skip_from(at - 1),
            _ => None,
        };
        let is_in = |tail: &Mend| (*skipped..=scan.tokens[at].start).contains(&tail.edits[0].place.start);
        let mend = mend.or_else(|| prose.skip_tail(line).filter(is_in));
        *skipped = mend.iter().flat_map(|mend| &mend.edits).fold(*skipped, |end, edit| end.max(edit.place.end));
        Ok(mend)
    }

    /// What a path may stand for, and how many of its parts that covers.
    fn unknown(&self, parts: &[&str], path: &Path) -> Option<(usize, Meaning<'s>)> {
        let (root, is_called) = (parts[0], path.purpose == Purpose::Called);
        let folded = root.to_lowercase();
        let mut constants = CONSTANTS.iter().zip(self.scan.language.constants);
        if let Some((_, constant)) = constants.find(|(spellings, own)| spellings.contains(&&*folded) && !own.is_empty())
        {
            return Some((1, Meaning::Constant(constant)));
        }
        if let Some((.., meant)) =
            TEMPLATES.iter().find(|(dialect, short, _)| (*dialect, *short) == (self.scan.dialect, root))
        {
            return Some((1, Meaning::Spelt(Nearness::Case, vec![meant])));
        }
        // A name that is made and never used is what this one was meant for, whatever the other parts have.
        let idle = self.own_names().filter(|name| !self.survey.names[name].is_read);
        if let Some((nearness, meant)) = nearest(root, idle.filter(|meant| is_misspelling(root, meant)))
            && (!is_called || root.contains(' ') || !self.familiar.defines(root))
        {
            return Some((1, Meaning::Spelt(nearness, meant)));
        }
        if self.familiar.defines(root) {
            return None;
        }
        let own = self.own_names().chain(self.familiar.defined()).chain(self.scan.words.inputs.iter().copied());
        let own =
            nearest(root, own).filter(|(nearness, _)| *nearness == Nearness::Case || !self.familiar.may_define(root));
        let paths =
            (1..=parts.len()).rev().filter_map(|length| Some((length, self.shelves.near_path(&parts[..length])?)));
        let built_in = paths.min_by_key(|(_, (nearness, _))| *nearness);
        let keyword = nearest(root, self.keywords(path)).filter(|_| parts.len() == 1);
        let spelt = own.map(|own| (1, own)).into_iter().chain(built_in).chain(keyword.map(|keyword| (1, keyword)));
        let spelt = spelt.min_by_key(|(_, (nearness, _))| *nearness);
        let spelt = spelt.map(|(length, (nearness, meant))| (length, Meaning::Spelt(nearness, meant)));
        if matches!(spelt, Some((_, Meaning::Spelt(Nearness::Case, _)))) {
            return spelt;
        }

        if self.scan.dialect == Dialect::Pseudo && self.familiar.may_define(root) {
            return None;
        }

        // A variable that was never given a value is not the library's function of that name.
        let roles = if is_called || parts.len() > 1 { VALUES } else { &[Role::Constant] };
        let is_passed = matches!(path.purpose, Purpose::Converted(_) | Purpose::Passed);
        let whole = (1..=parts.len())
            .find_map(|length| self.shelves.qualified(&parts[..length].join(".")).map(|path| (length, path)));
        let qualified = whole.filter(|(_, path)| self.shelves.has(path, roles) || (is_passed && root.len() > 5));
        let qualified = qualified.map(|(length, path)| (length, Meaning::Qualified(path)));
        let borrowed = || {
            let is_foreign = self.is_hand_in
                && self.scan.dialect != Dialect::Pseudo
                && Shelves::of_all().has(&parts.join("."), roles);
            is_foreign.then_some((parts.len(), Meaning::Borrowed))
        };
        let is_real = (is_called || parts.len() > 1) && is_real(self.scan.dialect, root);
        qualified.or_else(borrowed).or(spelt.filter(|_| !is_real))
    }

    /// The keywords that would pass for a name if they were misspelt.
    fn keywords(&self, path: &Path) -> impl Iterator<Item = &'s str> {
        let scan = self.scan;
        let at = scan.token_at(path.root.map_or(0, |(_, span)| span.start as usize));
        let is_lone = scan.dialect == Dialect::Pseudo && scan.starts_line(at) && path.purpose == Purpose::Computed;
        // A closer of the student's own is spelt right on some other line.
        let firsts = scan.lines.iter().map(|line| scan.tokens[line.tokens.start].text);
        let others = firsts.filter(|word| !self.survey.names.contains_key(word)).chain(keywords().iter().copied());
        let constants = scan.language.constants.into_iter().filter(|constant| !constant.is_empty());
        let usual = ["return", "break", "continue", "pass", "exit", "create", "while"].into_iter().chain(constants);
        usual.chain(others.take(if is_lone { usize::MAX } else { 0 }))
    }

    fn member(&self, name: &str) -> Option<Meaning<'s>> {
        let folded = name.to_lowercase();
        if self.shelves.has(name, MEMBERS)
            || name.starts_with(['_', '%'])
            || BUILT_IN_MEMBERS.contains(&folded.as_str())
            || folded.starts_with("item") && folded.ends_with(|last: char| last.is_ascii_digit())
            || self.is_own_member(name)
            || self.familiar.defines(name)
            || self.shelves.prelude_has(&format!("def {name}("))
            || self.shelves.prelude_has(&format!("self.{name}"))
        {
            return None;
        }
        if let Some(&(_, meant)) =
            SHORTHANDS.iter().find(|(short, _)| *short == name && self.scan.dialect == Dialect::Cpp)
        {
            return Some(Meaning::Spelt(Nearness::Case, vec![meant]));
        }
        let used = self.survey.paths.iter().flat_map(|path| &path.members).map(|member| member.text.as_str());
        let defined = self.survey.names.iter().filter(|(_, used)| used.is_defined).map(|(name, _)| *name);
        let own = used.filter(|other| nearness(name, other).is_some() && self.is_own_member(other)).chain(defined);
        let own = own.chain(BUILT_IN_MEMBERS.into_iter().take(if self.scan.dialect == Dialect::Cpp { 2 } else { 0 }));
        // JavaScript may read a member that was never set.
        let own = own.filter(|_| self.is_hand_in || self.scan.dialect != Dialect::JavaScript);
        let spelt = nearest(name, own.chain(self.shelves.names(MEMBERS).map(|name| -> &str { name })))
            .map(|(nearness, meant)| Meaning::Spelt(nearness, meant));
        let is_foreign =
            || self.is_hand_in && self.scan.dialect != Dialect::Pseudo && Shelves::of_all().has(name, MEMBERS);
        match spelt {
            Some(Meaning::Spelt(Nearness::Case, _)) => spelt,
            _ if is_foreign() => Some(Meaning::Borrowed),
            _ if is_real(self.scan.dialect, name) => None,
            None if self.is_hand_in => {
                let all = Shelves::of_all();
                let near = nearest(name, all.names(MEMBERS)).filter(|(nearness, _)| *nearness <= Nearness::Swap);
                near.map(|(nearness, meant)| Meaning::Spelt(nearness, meant))
            }
            _ => spelt,
        }
    }

    fn defines_member(&self, at: usize) -> bool {
        self.scan.is_of(at, Class::Word)
            && (!matches!(self.scan.before(at), "." | "->")
                || self.scan.is(at + 1, &ASSIGNMENTS[..2])
                || (self.scan.key(at + 1) == ","
                    && self.scan.enclosing(at).is_none_or(|open| !self.scan.opens_call(open))))
    }

    /// Members are made in too many ways to follow, so any mention that could make one counts.
    pub fn is_own_member(&self, name: &str) -> bool {
        let scan = self.scan;
        let key = if scan.language.ignores_case { name.to_lowercase() } else { name.to_owned() };
        (0..scan.tokens.len()).any(|at| match scan.tokens[at].class {
            Class::Quoted => scan
                .key(at)
                .split(|sign: char| !sign.is_alphanumeric() && !"_.".contains(sign))
                .any(|word| word == name),
            _ => {
                scan.key(at) == key
                    && self.defines_member(at)
                    && (scan.key(at + 1) != "("
                        || self.survey.is_bound(name)
                        || scan.is(scan.past(at + 1), &["{", ":"]))
            }
        })
    }

    fn fix(&self, meaning: Meaning, written: &str, place: Range<usize>) -> Option<Fix> {
        // A front end makes names of its own, and those are not the student's to mend.
        let text = self.scan.text.get(place.clone()).filter(|text| {
            let (text, written) = (text.to_lowercase(), written.to_lowercase());
            text == written || (matches!(meaning, Meaning::Message) && text.replace(' ', "_") == written)
        })?;
        let respell = |now: &str| Mend::from(Edit::new(place.clone(), now));
        Some(match meaning {
            Meaning::Spelt(nearness, mut meant) => {
                // Of the spellings of one name, take the world's own, or else the nearest.
                let is_usual = |name: &str| self.scan.words.names().any(|usual| usual == name);
                meant.sort_by_key(|name| (!is_usual(name), strsim::osa_distance(text, name)));
                let mut seen = HashSet::new();
                meant.retain(|name| seen.insert(name.to_lowercase().replace('_', "")));
                // A short variable may as well be one that was never given a value.
                let is_short = self.survey.is_bound(meant[0]) && text.chars().count() < 5;
                let is_guess = nearness > Nearness::OneLetter || (nearness == Nearness::OneLetter && is_short);
                Fix::new(meant.into_iter().take(3).map(|now| respell(now).guessed(is_guess)).collect())
            }
            Meaning::Message => respell(&format!("{0}{text}{0}", self.scan.quote())).into(),
            Meaning::Constant(now) => respell(now).weighing(weight::FOREIGN_WORD).into(),
            Meaning::Qualified(path) if self.scan.dialect == Dialect::Python => {
                let module = &path[..path.len() - written.len() - 1];
                let name = written.split('.').next().unwrap_or(written);
                let first = &self.scan.lines[0];
                let import = format!("from {module} import {name}\n{}", &self.scan.text[self.scan.margin(first)]);
                Mend::from(Edit::insert(self.scan.tokens[0].start, import)).into()
            }
            Meaning::Qualified(path) => respell(path).into(),
            Meaning::Borrowed => {
                let edit = Edit::new(place.clone(), text).noting(messages::borrowed(text, self.scan.dialect.title()));
                Fix { borrows: true, ..Mend::from(edit).weighing(weight::FOREIGN_WORD).into() }
            }
        })
    }

    /// `Best = score` beside `best`: a variable that is stored once and never read is its twin misspelt.
    fn never_read(&self) -> Vec<Fix> {
        let names = &self.survey.names;
        let is_lone = |name: &str| self.scan.tokens.iter().filter(|token| token.text == name).count() == 1;
        let is_dead = |name: &str| {
            names[name].stores.len() == 1 && !names[name].is_defined && (!names[name].is_read || is_lone(name))
        };
        let mut dead: Vec<_> = names
            .keys()
            .copied()
            .filter(|name| self.is_hand_in && name.chars().count() >= 3 && is_dead(name))
            .collect();
        dead.sort_unstable();
        let twin = |name: &'s str| {
            let place: Span = names[name].stores[0];
            // Nothing can be added to a variable that never had a value.
            let is_changed = self.scan.is(self.scan.token_at(place.end as usize), &["++", "--", "+=", "-="]);
            let read = names.iter().filter(|(other, used)| {
                (used.is_read || is_changed)
                    && **other != name
                    && (!used.is_defined || self.scan.dialect == Dialect::Pascal)
                    && (used.is_bound() || !self.shelves.has(other, VALUES))
            });
            let (nearness, meant) = nearest(name, read.map(|(other, _)| *other))?;
            let is_same_name = self.scan.dialect == Dialect::Pascal && meant[0].to_lowercase() == name.to_lowercase();
            let is_long = name.chars().count() > 4;
            let furthest = if is_changed || is_long { Nearness::OneLetter } else { Nearness::Swap };
            let is_slip =
                nearness <= furthest && !is_same_name && !self.familiar.defines(name) && self.survey.is_bound(meant[0]);
            let is_written = self.scan.text.get(place.range()) == Some(name);
            let spelt = |now: &str| Mend::from(Edit::new(place.range(), now)).guessed(!is_changed);
            // Another ending may make another name, as in `score` and `scores`, so the text as written stays a rival.
            let may_stay = nearness == Nearness::OneLetter && name.chars().last() != meant[0].chars().last();
            let rival = (may_stay && !is_changed).then(|| spelt(name));
            (is_slip && is_written).then(|| Fix::new([spelt(meant[0])].into_iter().chain(rival).collect()))
        };
        dead.into_iter().take(MOST_UNKNOWN).filter_map(twin).collect()
    }
}
