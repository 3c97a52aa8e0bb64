//! What is left of each path when the part, the version and the commonplace are taken out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::groups::Group;
use super::nameless::{name_the_nameless, read_signatures};
use super::numbers::{Inside, Siblings};
use super::peers::{keep_telling_words, read_together};
use super::platforms::{Account, Platform, take_accounts};
use super::step::{Lead, Role, Step};
use super::topics::{drop_shared_inner_names, drop_topics, keep_names_in_titles};
use super::vocabulary::{ALSO_NAMES, PAPERWORK_WORDS, TEACHERS_STEMS, TEACHERS_WORDS};
use crate::class::intake::kinds::{Name, is_packed};
use crate::class::intake::listing::{Content, Item};
use crate::class::intake::names::{Likeness, PersonName, are_everyday, describes_a_thing};
use crate::class::intake::words::{Parts, Word, fold, is_among, starts_with_any, words};
use crate::judge::PartNumber;

/// What lies deeper is some one student's.
const MAX_PIECES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Name,
    /// A number or a date, which within one student's work tells versions apart.
    Serial,
    Group,
    Late,
    Teachers,
}

/// A run of words that may tell one hand-in from another.
#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    pub key: String,
    pub sort: Sort,
    pub likeness: Likeness,
    /// Which step of the path it is in.
    pub depth: usize,
    /// Of a folder or an archive.
    pub is_folder: bool,
    /// Its step names a part before it, or after it.
    pub follows_part: bool,
    pub precedes_part: bool,
    /// The lab's name comes next, as in `kim lab3`.
    pub precedes_lab: bool,
    /// Its step ends one of several paths that the teacher gave.
    pub is_given: bool,
    /// Its step speaks of the task.
    pub is_topical: bool,
    /// Its words describe something, as in `Моё решение` or `Answer key`.
    pub is_thing: bool,
    /// It is found under more than one named folder.
    pub is_repeated: bool,
}

impl Piece {
    /// One that stands for the whole first step of a path.
    pub fn at_top(text: &str, key: &str, sort: Sort, is_folder: bool) -> Self {
        Self {
            text: text.to_owned(),
            key: key.to_owned(),
            sort,
            likeness: Likeness::Number,
            depth: 1,
            is_folder,
            follows_part: false,
            precedes_part: false,
            precedes_lab: false,
            is_given: false,
            is_topical: false,
            is_thing: false,
            is_repeated: false,
        }
    }

    /// As `okafor.z` has.
    pub fn has_initial(&self) -> bool {
        matches!(&words(&self.text)[..], [name, initial] if !name.is_letter() && !name.is_digits() && initial.is_letter())
    }

    /// `Lesson plan` is written as no name is.
    pub fn is_phrase(&self) -> bool {
        self.likeness == Likeness::Capitalised
            && words(&self.text).get(1).is_some_and(|second| !second.is_digits() && !second.is_capitalised)
            && !self.text.contains(['_', '-', '.'])
            && self.text.is_ascii()
    }

    pub fn is_everyday(&self) -> bool {
        self.likeness != Likeness::Known && are_everyday(&words(&self.text))
    }

    pub fn name(&self) -> PersonName {
        PersonName::new(&self.text)
    }
}

/// What a file's path says of it.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub pieces: Vec<Piece>,
    pub part: Option<PartNumber>,
    /// The name lists several parts, of which `part` is the first.
    pub is_several: bool,
    /// `part` is only the likeliest reading.
    pub is_guessed: bool,
    pub group: Option<String>,
    pub revision: i64,
    /// The deepest step with a date or a word such as "fixed", which says that it is not the first version.
    pub revised_at: Option<usize>,
    /// The step, if any, that ends in a number such as a second download gets.
    pub copied_at: Option<usize>,
    /// With the path of the download that it came in.
    pub account: Option<(Account, Vec<String>)>,
    /// The name is not from the path, but from the text.
    pub is_signed: bool,
    /// It is named as the task's own, and lies in the pile more than once.
    pub is_handed_out: bool,
}

/// Tells a word that only says what a part is about, given the part that its path names.
type IsTopic<'a> = dyn Fn(&Word, Option<PartNumber>) -> bool + 'a;

/// A file or a folder.
pub struct Node {
    pub step: Step,
    pub inside: Inside,
    pub parent: Option<usize>,
}

/// Gives the label of the pile's own folder, and those of its files.
pub fn labels(
    root: &str,
    items: &[Item],
    parts: &Parts,
    listed: &BTreeSet<String>,
    is_one_each: bool,
) -> (Label, Vec<Label>) {
    let path = |item: &Item| std::iter::once(root.to_owned()).chain(item.steps.iter().cloned()).collect();
    let mut paths: Vec<Vec<String>> = items.iter().map(path).collect();
    let accounts = take_accounts(&mut paths);
    let mut nodes: Vec<Node> = Vec::new();
    let mut known: BTreeMap<(Option<usize>, &str, bool), usize> = BTreeMap::new();
    let mut chains: Vec<Vec<usize>> = Vec::new();
    for ((item, path), account) in items.iter().zip(&paths).zip(&accounts) {
        let mut chain: Vec<usize> = Vec::new();
        // Litter only shows that its folder is there.
        let length = path.len() - usize::from(matches!(item.content, Content::Litter | Content::Ours));
        for (at, name) in path[..length].iter().enumerate() {
            let is_last = at + 1 == path.len() && !matches!(item.content, Content::EmptyFolder);
            let (parent, is_account) = (chain.last().copied(), account.as_ref().is_some_and(|(_, place)| *place == at));
            chain.push(*known.entry((parent, name, is_last)).or_insert_with(|| {
                let is_archive = is_packed(name);
                let text = if is_last || is_archive { Name::of_file(name).stem } else { name };
                let mut step = Step::read(
                    if is_account { "" } else { text },
                    is_last && !is_archive,
                    !is_last && !is_archive,
                    parts,
                    listed,
                );
                parent.into_iter().for_each(|parent| step.read_as_letter_of(&nodes[parent].step.group));
                nodes.push(Node { step, inside: Inside::default(), parent });
                nodes.len() - 1
            }));
        }
        if let Some((summary, &file)) = item.summary().zip(chain.last()) {
            nodes[file].inside.is_code = summary.has_code;
            nodes[file].inside.is_from_canvas =
                account.as_ref().is_some_and(|(own, _)| own.platform == Platform::Canvas);
            nodes[file].inside.headed.extend(summary.headed.iter().filter(|_| !summary.is_guessed));
        }
        chains.push(chain);
    }
    settle_numbers(&mut nodes, parts, is_one_each);
    keep_telling_words(&mut nodes);
    keep_names_in_titles(&mut nodes, &chains, parts);

    let steps = |chain: &[usize]| Vec::from_iter(chain.iter().map(|&node| &nodes[node].step));
    let mut labels: Vec<Label> = chains.iter().map(|chain| Label::of(&steps(chain), 1, parts)).collect();
    for ((label, account), path) in labels.iter_mut().zip(accounts).zip(&paths) {
        label.account = account.map(|(account, at)| (account, path[..at].to_vec()));
    }
    drop_topics(&mut labels, items, &Vec::from_iter(chains.iter().map(|chain| steps(chain))), parts, is_one_each);
    drop_shared_inner_names(&mut labels, items);
    name_the_nameless(&mut labels, items, &chains, &nodes);
    read_signatures(&mut labels, items, listed);
    mark_repeated_pieces(&mut labels);
    let mut handouts: BTreeMap<&String, usize> = BTreeMap::new();
    for (_, item) in labels.iter().zip(items).filter(|(label, _)| label.is_teachers_below(0)) {
        *handouts.entry(&item.digest).or_default() += 1;
    }
    for (label, item) in labels.iter_mut().zip(items) {
        label.is_handed_out = handouts.get(&item.digest).is_some_and(|&count| count > 1);
        label.pieces.iter_mut().for_each(|piece| piece.is_given = piece.depth == item.given);
    }
    (Label::of(&steps(chains.first().map_or(&[], |chain| &chain[..1])), 0, parts), labels)
}

fn mark_repeated_pieces(labels: &mut [Label]) {
    let mut folders: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for pair in labels.iter().flat_map(|label| label.pieces.windows(2)) {
        if pair[0].is_folder && pair[0].sort == Sort::Name {
            folders.entry(pair[1].key.clone()).or_default().insert(pair[0].key.clone());
        }
    }
    for piece in labels.iter_mut().flat_map(|label| &mut label.pieces) {
        piece.is_repeated = folders.get(&piece.key).is_some_and(|folders| folders.len() > 1);
    }
}

/// From the deepest folders up, since what a folder holds shows what its number is.
fn settle_numbers(nodes: &mut [Node], parts: &Parts, is_one_each: bool) {
    let mut families: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    nodes.iter().enumerate().for_each(|(index, node)| families.entry(node.parent).or_default().push(index));
    let task =
        |node: &Node| node.step.numbers.iter().find(|number| number.lead == Lead::Task).map(|number| number.value);
    let mut is_part = vec![false; nodes.len()];
    let mut may_be_part = Vec::with_capacity(nodes.len());
    for Node { step, parent, .. } in nodes.iter() {
        let is_numbered = step.numbers.iter().any(|number| number.lead != Lead::Lab && number.value <= parts.count());
        may_be_part.push(step.part.is_some() || is_numbered || parent.is_some_and(|parent| may_be_part[parent]));
    }
    // A node comes after its parent.
    for (parent, children) in families.iter().filter_map(|(parent, children)| Some(((*parent)?, children))) {
        let has_tasks = BTreeSet::from_iter(children.iter().filter_map(|&child| task(&nodes[child]))).len() > 1;
        for &child in children {
            is_part[child] =
                is_part[parent] || nodes[child].step.part.is_some() || (has_tasks && task(&nodes[child]).is_some());
        }
    }
    for (parent, children) in families.into_iter().rev() {
        let taken = |&child: &usize| (std::mem::take(&mut nodes[child].step), std::mem::take(&mut nodes[child].inside));
        let mut family: Vec<(Step, Inside)> = children.iter().map(taken).collect();
        let may_lie_in_part = parent.is_some_and(|parent| may_be_part[parent] || is_one_each);
        read_together(&mut family, parts, is_one_each && parent == Some(0), may_lie_in_part);
        let siblings = Siblings {
            parts,
            is_one_each: is_one_each && parent == Some(0),
            is_within_part: parent.is_some_and(|parent| is_part[parent]),
        };
        siblings.settle(&mut Vec::from_iter(family.iter_mut().map(|(step, inside)| (step, &*inside))));
        for (child, (step, inside)) in children.into_iter().zip(family) {
            if let Some(outer) = parent.map(|parent| &mut nodes[parent].inside) {
                outer.has_names |= step.own_words().next().is_some();
                outer.named.extend(inside.named.iter().copied().chain(step.part));
                outer.headed.extend(inside.headed.iter().filter(|_| step.part.is_none() && inside.named.is_empty()));
            }
            (nodes[child].step, nodes[child].inside) = (step, inside);
        }
    }
}

impl Label {
    /// Whether a name deeper than this step is a word for the task's own files.
    pub fn is_teachers_below(&self, depth: usize) -> bool {
        self.pieces.iter().any(|piece| piece.sort == Sort::Teachers && piece.depth > depth)
    }

    /// The first `skipped` steps give no pieces.
    fn of(steps: &[&Step], skipped: usize, parts: &Parts) -> Self {
        Self::without(steps, skipped, &|word, part| part.is_some_and(|part| parts.is_in_title(word, part)))
    }

    pub fn without(steps: &[&Step], skipped: usize, is_topic: &IsTopic) -> Self {
        let named = steps.iter().rev().find(|step| step.part.is_some());
        let mut label = Self {
            part: named.and_then(|step| step.part),
            is_several: named.is_some_and(|step| step.is_several),
            is_guessed: named.is_some_and(|step| step.is_guessed),
            group: Group::within(steps.iter().map(|step| &step.group)).name(),
            revision: steps.iter().skip(skipped).map(|step| step.revision).sum(),
            revised_at: steps.iter().rposition(|step| step.revision > 0 && !step.is_copy),
            copied_at: steps.iter().position(|step| step.is_copy && !step.is_plain_folder && step.revision >= 0),
            ..Self::default()
        };
        for (depth, step) in steps.iter().enumerate().skip(skipped) {
            for piece in pieces(step, depth, label.part, is_topic) {
                if label.pieces.len() < MAX_PIECES && label.pieces.iter().all(|earlier| earlier.key != piece.key) {
                    label.pieces.push(piece);
                }
            }
        }
        label
    }
}

/// `part` is the one that the whole path names.
fn pieces(step: &Step, depth: usize, part: Option<PartNumber>, is_topic: &IsTopic) -> Vec<Piece> {
    let is_topic = |word: &Word| !word.is_name && is_topic(word, part);
    let part_at = step.roles.iter().position(|&role| role == Role::Part);
    let has_noun = step.roles.contains(&Role::Common);
    let is_thing = |word: &Word| describes_a_thing(word) || (word.is(ALSO_NAMES) && has_noun && !word.is_name);
    let piece = |words: Range<usize>, sort: Sort| {
        let mut text = step.written(words.clone()).to_owned();
        // The last initial keeps its dot.
        if step.gap(words.end).starts_with('.') && step.words[words.end - 1].is_letter() {
            text.push('.');
        }
        // The rest of a bracket, as in `Lee (a day late)`.
        if text.rfind('(') > text.rfind(')') {
            let rest = &step.text[step.words[words.end - 1].range.end..];
            text.extend(rest.find(')').map(|close| &rest[..=close]));
        }
        let follows_part = part_at.is_some_and(|at| at < words.start);
        // `Lee 2 USE THIS ONE`.
        let is_shouted = follows_part
            && text.chars().count() > 3
            && !text.contains(char::is_lowercase)
            && step.text.contains(char::is_lowercase);
        let likeness = match Likeness::of(&step.words[words.clone()]) {
            _ if sort != Sort::Name => Likeness::Number,
            Likeness::Capitalised | Likeness::Pair if is_shouted && step.roles[0] == Role::Own => Likeness::Word,
            likeness => likeness,
        };
        Piece {
            text: if words.len() == step.words.len() { step.text.trim().to_owned() } else { text },
            key: Vec::from_iter(step.words[words.clone()].iter().map(|word| word.lower.as_str())).join(" "),
            sort,
            likeness,
            depth,
            is_folder: !step.is_file,
            follows_part,
            precedes_part: part_at.is_some_and(|at| at >= words.end),
            precedes_lab: step.words.get(words.end).is_some_and(Word::is_lab_word),
            is_given: false,
            is_topical: step.is_topical,
            is_thing: step.words[words].iter().all(is_thing),
            is_repeated: false,
        }
    };
    // Two folders `Ivanov` and `Ivanov (2)` may well be two people, and so may two downloads that name nobody.
    let is_nobodys = || step.part.is_none() && Likeness::of(&step.words) < Likeness::Pair;
    let is_kept_copy = |at: usize| {
        step.is_copy
            && at + 1 == step.words.len()
            && step.roles[at - 1] == Role::Own
            && (step.is_plain_folder || is_nobodys())
    };
    let is_own = |at: usize| (step.roles[at] == Role::Own && !is_topic(&step.words[at])) || is_kept_copy(at);
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..step.words.len()).filter(|&at| is_own(at)) {
        match runs.last_mut() {
            Some(run) if run.end == at && !step.gap(at).contains(" - ") => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    let named = runs.into_iter().map(|run| {
        let (first, is_after_part) = (&step.words[run.start], part_at.is_some_and(|at| at < run.start));
        let is_mark = run.len() == 1 && first.lower.chars().count() == 1 && !first.is_capitalised;
        let is_teachers = !first.is_name
            && (is_among(first.lower.strip_suffix('s').unwrap_or_default(), TEACHERS_WORDS)
                || first.is(TEACHERS_WORDS)
                || starts_with_any(&first.lower, TEACHERS_STEMS)
                || (first.is(PAPERWORK_WORDS) && part.is_none()));
        piece(
            run,
            if is_teachers {
                Sort::Teachers
            } else if is_after_part && is_mark {
                Sort::Serial
            } else {
                Sort::Name
            },
        )
    });
    let mut pieces: Vec<Piece> = named.collect();
    let whole = |sort| piece(0..step.words.len(), sort);
    if pieces.is_empty() && step.roles.contains(&Role::Late) && !step.is_file {
        pieces.push(whole(Sort::Late));
    } else if pieces.is_empty() && step.roles.contains(&Role::Serial) && step.part.is_none() {
        pieces.push(whole(Sort::Serial));
    } else if pieces.is_empty() {
        // Eight digits may as well be a student's number as a date.
        let is_number = |at: &usize| step.roles[*at] == Role::Serial && step.words[*at].lower.len() == 8;
        pieces.extend((0..step.words.len()).find(is_number).map(|at| piece(at..at + 1, Sort::Serial)));
    }
    if let Some(group) = step.group.name() {
        let is_folder = !step.is_file && pieces.is_empty();
        pieces.insert(0, Piece { key: fold(&group), text: group, is_folder, ..whole(Sort::Group) });
    }
    pieces
}
