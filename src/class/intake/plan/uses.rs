//! What each of one student's files is for.

use std::collections::{BTreeMap, BTreeSet};

use super::branch::Work;
use super::labels::Label;
use crate::class::intake::kinds::Name;
use crate::class::intake::listing::{Content, Item};
use crate::class::intake::sections::Summary;
use crate::class::intake::words::{fold, is_among, starts_with_any, words};
use crate::judge::PartNumber;

/// A file so named is there for the programs to lean on.
const HELPER_STEMS: &str = "common util helper lib func bnf legend grammar syntax общ функци вспомогат бнф легенд \
    обозначен грамматик синтаксис";

const TEST_LIBRARIES: &str = "unittest pytest";

/// Why a file is taken for a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Name,
    /// Its name is more like this part's than any other's. The cases must bear that out.
    Guess,
    Heading,
    Teacher,
    /// Only this part is being graded.
    OnlyPart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Use {
    /// All of it is the program for each of these.
    Whole(BTreeSet<PartNumber>, Ground),
    /// The code under these parts' headings.
    Divided(BTreeSet<PartNumber>),
    /// Code or a description that programs may lean on.
    Helper,
    /// Words with no code. It may be named for a part.
    Prose(Option<PartNumber>),
    /// Code with no sign of its part.
    Unplaced,
    /// We cannot see into it. It may be named for a part.
    Unread(Option<PartNumber>),
    /// A compiled program, a shortcut or a backup, named for a part.
    Trace(PartNumber),
    /// A task's text or a model solution.
    Teachers,
    /// The teacher has named another file for its part.
    Superseded,
    Nothing,
}

impl Use {
    pub fn parts(&self) -> BTreeSet<PartNumber> {
        match self {
            Self::Whole(parts, _) | Self::Divided(parts) => parts.clone(),
            Self::Unread(part) => part.iter().copied().collect(),
            _ => BTreeSet::new(),
        }
    }
}

/// Files that lie together, and so may explain each other.
pub struct Neighbours {
    /// How many files are named for each part.
    named: BTreeMap<PartNumber, usize>,
    imported: BTreeSet<String>,
}

impl Neighbours {
    pub fn of<'a>(files: impl Iterator<Item = (&'a Item, &'a Label)> + Clone) -> Self {
        let texts = files.filter_map(|(item, label)| Some((item.summary()?, label)));
        let mut named = BTreeMap::new();
        let coded = texts.clone().filter(|(summary, _)| summary.has_code);
        coded.filter_map(|(_, label)| label.part).for_each(|part| *named.entry(part).or_insert(0) += 1);
        Self { named, imported: texts.flat_map(|(summary, _)| summary.imports.iter().cloned()).collect() }
    }

    pub fn use_of(&self, item: &Item, label: &Label) -> Use {
        let summary = match &item.content {
            Content::Text(summary) => summary,
            Content::Unreadable(_) | Content::Picture => return Use::Unread(label.part),
            Content::Trace => return label.part.map_or(Use::Nothing, Use::Trace),
            _ => return Use::Nothing,
        };
        let stem = Name::of_file(item.name()).stem;
        let is_helper = self.imported.contains(&fold(stem))
            || words(stem).first().is_some_and(|word| starts_with_any(&word.lower, HELPER_STEMS));
        match (label.part, summary.headed.first()) {
            _ if summary.is_data => Use::Prose(label.part),
            (None, _) if summary.is_guessed && self.imported.contains(&fold(stem)) => Use::Helper,
            (_, None) if stem.contains("test") && summary.imports.iter().any(|name| is_among(name, TEST_LIBRARIES)) => {
                Use::Helper
            }
            _ if self.is_divided(summary, label) => Use::Divided(summary.headed.clone()),
            _ if !summary.has_code && (summary.is_report || label.part.is_none()) => Use::Prose(label.part),
            // It shares a part's folder with the program.
            (Some(named), None)
                if is_helper && self.named.get(&named) > Some(&1) && !stem.contains(char::is_numeric) =>
            {
                Use::Helper
            }
            (Some(named), None) if label.is_guessed => Use::Whole([named].into(), Ground::Guess),
            (Some(named), _) => Use::Whole([named].into(), Ground::Name),
            (None, Some(&headed)) => Use::Whole([headed].into(), Ground::Heading),
            (None, None) if is_helper => Use::Helper,
            (None, None) => Use::Unplaced,
        }
    }

    /// In `part5.py` headings may only label code carried over from earlier parts, and numbers only its steps.
    fn is_divided(&self, summary: &Summary, label: &Label) -> bool {
        let headed = &summary.headed;
        let Some(named) = label.part.filter(|_| !label.is_several) else { return headed.len() > 1 };
        let mut lacking = headed.iter().filter(|&&part| part != named && !self.named.contains_key(&part));
        let is_all = headed.len() > 2 && lacking.clone().count() + 1 >= headed.len();
        headed.len() > 1
            && (!summary.is_guessed || (is_all && summary.is_report))
            && (is_all || !headed.contains(&named) || lacking.any(|&part| part > named))
    }

    /// What a file amounts to, before it is known whose it is.
    pub fn work_of(&self, item: &Item, label: &Label) -> Work {
        let found = self.use_of(item, label);
        let is_report = item.summary().is_none_or(|summary| summary.is_report);
        let (programs, reports) =
            if is_report { (BTreeSet::new(), found.parts()) } else { (found.parts(), BTreeSet::new()) };
        let is_data = matches!(item.content, Content::Data);
        let has_files = !item.is_ignored() && !is_data;
        let is_words =
            item.summary().is_some_and(|text| text.is_data || (found == Use::Prose(None) && !text.has_pictures));
        Work {
            programs,
            reports,
            has_loose_code: found == Use::Unplaced,
            has_unread: found == Use::Unread(None),
            has_scan: found == Use::Unread(None) && Name::of_file(item.name()).extension != "png",
            has_more_than_words: has_files && !is_words,
            has_files,
        }
    }
}

/// `placed` has the parts that the teacher gave each file, and `only` is the one part being graded.
pub fn uses(
    files: &[(&Item, &Label)],
    placed: &[BTreeSet<PartNumber>],
    only: Option<PartNumber>,
    is_whole_task: bool,
    depth: usize,
) -> Vec<Use> {
    let neighbours = Neighbours::of(files.iter().copied());
    let decided: BTreeSet<PartNumber> = placed.iter().flatten().copied().collect();
    let use_of = |(&(item, label), placed): (&(&Item, &Label), &BTreeSet<PartNumber>)| match (
        neighbours.use_of(item, label),
        item.summary(),
    ) {
        (Use::Unread(_), _) if !placed.is_empty() => Use::Unread(placed.first().copied()),
        (_, Some(summary))
            if !placed.is_empty()
                && summary.headed.len() > 1
                && placed.is_subset(&summary.headed)
                && !summary.is_guessed =>
        {
            Use::Divided(placed.clone())
        }
        (_, Some(_)) if !placed.is_empty() => Use::Whole(placed.clone(), Ground::Teacher),
        (Use::Nothing, _) => Use::Nothing,
        _ if label.is_teachers_below(depth) => Use::Teachers,
        (Use::Whole(parts, _) | Use::Divided(parts), _) if parts.is_subset(&decided) => Use::Superseded,
        (Use::Divided(parts), _) => Use::Divided(&parts - &decided),
        (found, _) => found,
    };
    let mut uses: Vec<Use> = files.iter().zip(placed).map(use_of).collect();
    grade_filled_templates(&mut uses, files, &neighbours);
    let Some(only) = only.filter(|only| !decided.contains(only)) else { return uses };
    // Even a text with no sign of code, if it is all that there is.
    let is_text = |found: &Use, item: &Item| {
        matches!(found, Use::Prose(_) | Use::Helper)
            && item.summary().is_some_and(|summary| !summary.is_report || summary.has_code)
    };
    let loose = uses.iter().filter(|found| **found == Use::Unplaced).count();
    let texts = uses.iter().zip(files).filter(|(found, (item, _))| is_text(found, item)).count();
    let has_parts = uses.iter().any(|found| matches!(found, Use::Whole(..) | Use::Divided(_)));
    for (found, (item, _)) in uses.iter_mut().zip(files).filter(|_| !has_parts) {
        if (*found == Use::Unplaced && (is_whole_task || loose == 1))
            || (loose == 0 && texts == 1 && is_text(found, item))
        {
            *found = Use::Whole([only].into(), Ground::OnlyPart);
        }
    }
    uses
}

/// A student may write their answers into `template.py`. If nobody else has that very file, it stands for the parts
/// that they have no other file for. A document does so only alone, since a task's own text has parts and code too.
fn grade_filled_templates(uses: &mut [Use], files: &[(&Item, &Label)], neighbours: &Neighbours) {
    let own: BTreeSet<PartNumber> = uses.iter().flat_map(Use::parts).collect();
    for (found, (item, label)) in uses.iter_mut().zip(files) {
        let may_be_filled =
            item.summary().is_some_and(|summary| summary.has_code && (own.is_empty() || !summary.is_report));
        if *found == Use::Teachers && may_be_filled && !label.is_handed_out {
            *found = match neighbours.use_of(item, label) {
                Use::Divided(parts) if !parts.is_subset(&own) => Use::Divided(&parts - &own),
                Use::Whole(parts, ground) if parts.is_disjoint(&own) => Use::Whole(parts, ground),
                Use::Unplaced if own.is_empty() => Use::Unplaced,
                _ => Use::Teachers,
            };
        }
    }
}
