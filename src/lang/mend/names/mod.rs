//! Names that mean nothing: misspelt, not imported, from another language, or no names at all but prose.

mod calls;
mod lent_types;
mod members;
mod owners;
mod talk;
mod twins;
mod types;
pub mod unknown;
mod world;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use self::talk::{Stranger, Talk};
use super::draft::{Edit, Mend, weight};
use super::familiar::Familiar;
use super::language::CONSTANTS;
use super::messages;
use super::prose::credits_a_part;
use super::scan::Scan;
use super::shelves::{MEMBERS, Shelves, VALUES};
use super::spelling::{Nearness, is_misspelling, nearest};
use super::survey::{Path, Purpose, Survey};
use crate::base::diagnostic::Diagnostic;
use crate::lang::stdlib::{Role, is_real};
use crate::lang::syntax::ast::Name;
use crate::lang::syntax::{Dialect, keywords};

/// Each is compared with every name in the libraries.
const MOST_UNKNOWN: usize = 30;

/// What an editor would have spelt out, and names that are often remembered so.
const TEMPLATES: [(Dialect, &str, &str); 5] = [
    (Dialect::Java, "sout", "System.out.println"),
    (Dialect::CSharp, "cw", "Console.WriteLine"),
    (Dialect::CSharp, "Convert.ToInt", "Convert.ToInt32"),
    (Dialect::Pascal, "writeline", "writeln"),
    (Dialect::Pascal, "readline", "readln"),
];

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
pub enum Meaning<'a> {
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
        let (mut fixes, mut talk) = (Vec::new(), Talk::new(self));
        let (mut meanings, mut member_meanings) = (HashMap::new(), HashMap::new());
        // Each of these changes what the other names mean.
        let first = Vec::from_iter(self.given_direction().into_iter().chain(self.unknown_types()));
        if !first.is_empty() {
            return Ok(first);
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
            fixes.extend(self.own_namesake(root, span, path));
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
            let is_lone = parts.len() == 1 && !self.familiar.defines(root) && at < self.scan.tokens.len();
            let is_said = matches!(path.purpose, Purpose::Converted(function) if self.scan.says(function));
            let is_message = is_said && is_lone && !root.is_ascii() && !self.familiar.may_define(root);
            let meant = meaning.as_ref().map(|(_, meaning)| meaning);
            let remark = talk.skip(&Stranger { path, root, span, meaning: meant, is_lone, is_message })?;
            // The compiler takes `System.out.printLn` and JavaScript's `Math.flor` for some member of a value.
            let is_sure = match meaning {
                Some((3.., Meaning::Spelt(..))) => !self.shelves.has(parts[2], MEMBERS),
                Some((2, Meaning::Spelt(..))) if self.is_hand_in && self.shelves.has(root, &[Role::Constant]) => {
                    !self.shelves.has(parts[1], MEMBERS) && !is_real(self.scan.dialect, parts[1])
                }
                _ => false,
            };
            let fix = remark.map(Fix::from).or_else(|| {
                let (length, meaning) = meaning.or(is_message.then_some((1, Meaning::Message)))?;
                let end = path.members.get(length.wrapping_sub(2)).map_or(span.end, |member: &&Name| member.span.end);
                self.fix(meaning, &parts[..length].join("."), span.start as usize..end as usize)
            });
            fixes.extend(fix.map(|fix| Fix { unknown_at: (!is_sure).then_some(span.start), ..fix }));
        }
        fixes.extend(self.never_read().into_iter().chain(self.lost_owners()));
        Ok(fixes)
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

    /// What a path may stand for, and how many of its parts that covers.
    fn unknown(&self, parts: &[&str], path: &Path) -> Option<(usize, Meaning<'s>)> {
        let (root, is_called) = (parts[0], path.purpose == Purpose::Called);
        let folded = root.to_lowercase();
        let mut constants = CONSTANTS.iter().zip(self.scan.language.constants);
        if let Some((_, constant)) = constants.find(|(spellings, own)| spellings.contains(&&*folded) && !own.is_empty())
        {
            return Some((1, Meaning::Constant(constant)));
        }
        let whole = parts.join(".");
        let is_meant = |known: &str| known == whole || known == root || is_misspelling(&whole, known);
        if let Some((_, known, meant)) =
            TEMPLATES.iter().find(|(dialect, known, _)| *dialect == self.scan.dialect && is_meant(known))
        {
            return Some((known.split('.').count().min(parts.len()), Meaning::Spelt(Nearness::Case, vec![meant])));
        }
        // A name that is made and never used is what this one was meant for, whatever the other parts have.
        let idle = self.own_names().filter(|name| !self.survey.names[name].is_read);
        if let Some((nearness, meant)) = nearest(root, idle.filter(|meant| is_misspelling(root, meant)))
            && (!is_called || root.contains(' ') || !self.familiar.defines(root))
            && !(parts.len() > 1 && is_real(self.scan.dialect, root))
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
        let built_in =
            built_in.filter(|(_, (nearness, meant))| *nearness == Nearness::Case || self.may_mean(path, meant));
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

    /// Whether a call may be a slip for one of these built-ins, and not of a function that the student left out.
    fn may_mean(&self, path: &Path, built_ins: &[&str]) -> bool {
        let (scan, is_call) = (self.scan, path.purpose == Purpose::Called && path.members.is_empty());
        let Some((root, span)) = path.root.filter(|_| is_call) else { return true };
        let opener = scan.token_at(span.end as usize);
        let fits = |name: &&str| scan.key(opener) != "(" || self.shelves.takes(name, scan.arguments(opener));
        let mut comments = scan.comments.iter().map(|comment| &scan.text[comment.clone()]);
        built_ins.iter().any(fits) && !comments.any(|comment| credits_a_part(comment, root))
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
}
