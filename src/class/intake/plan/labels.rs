//! What is left of each path when the part, the version and the commonplace are taken out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::numbers::{Inside, Siblings};
use super::person::{Likeness, PersonName};
use super::platforms::{Account, take_accounts};
use super::step::{Lead, Role, Step};
use crate::class::intake::kinds::{Kind, Name};
use crate::class::intake::listing::{Content, Item};
use crate::class::intake::words::{Parts, Word, fold, starts_with_any};
use crate::judge::PartNumber;

/// What lies deeper is some one student's.
const MAX_PIECES: usize = 40;
const TEACHERS_WORDS: &str = "teacher teachers model reference rubric criteria template starter sample example examples \
    statement handout etalon эталон эталоны эталонное эталонные образец образцы пример примеры шаблон шаблоны условие \
    условия критерии материалы учитель учителя правильные разбор";
/// The teacher's too, unless a part is named in or under them: there are students called Marks.
const PAPERWORK_WORDS: &str = "roster marks grades slides worksheet список журнал оценки презентация конспект тз";
const TEACHERS_STEMS: &str = "учительск преподавател методич";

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
    /// Its step ends one of several paths that the teacher gave.
    pub is_given: bool,
    /// Its step speaks of the task.
    pub is_topical: bool,
}

impl Piece {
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
    pub group: Option<String>,
    pub revision: i64,
    /// The step, if any, that ends in a number such as a second download gets.
    pub copied_at: Option<usize>,
    /// With the path of the download that it came in.
    pub account: Option<(Account, Vec<String>)>,
}

struct Node {
    step: Step,
    inside: Inside,
    parent: Option<usize>,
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
                let is_archive = matches!(Kind::of_file(name), Kind::Archive) || Name::of_file(name).extension == "rar";
                let text = if is_last || is_archive { Name::of_file(name).stem } else { name };
                let step = Step::read(
                    if is_account { "" } else { text },
                    is_last && !is_archive,
                    !is_last && !is_archive,
                    parts,
                    listed,
                );
                nodes.push(Node { step, inside: Inside::default(), parent });
                nodes.len() - 1
            }));
        }
        if let Some((summary, &file)) = item.summary().filter(|summary| !summary.is_guessed).zip(chain.last()) {
            nodes[file].inside.headed.clone_from(&summary.headed);
        }
        chains.push(chain);
    }
    settle_numbers(&mut nodes, parts, is_one_each);
    keep_telling_words(&mut nodes);

    let steps = |chain: &[usize]| Vec::from_iter(chain.iter().map(|&node| &nodes[node].step));
    let mut labels: Vec<Label> = chains.iter().map(|chain| Label::of(&steps(chain), 1, parts)).collect();
    for ((label, account), path) in labels.iter_mut().zip(accounts).zip(&paths) {
        label.account = account.map(|(account, at)| (account, path[..at].to_vec()));
    }
    drop_topics(&mut labels, &chains.iter().map(|chain| steps(chain)).collect::<Vec<_>>(), parts);
    name_the_nameless(&mut labels, items, &chains, &nodes);
    for (label, item) in labels.iter_mut().zip(items) {
        label.pieces.iter_mut().for_each(|piece| piece.is_given = piece.depth == item.given);
    }
    (Label::of(&steps(chains.first().map_or(&[], |chain| &chain[..1])), 0, parts), labels)
}

/// `ivan_code` and `ivan_python`, with the same part in each, are two logins: there a common word is all that differs.
/// `game-main` and `game-main (1)` are two downloads, and keep their whole names too.
fn keep_telling_words(nodes: &mut [Node]) {
    let mut alike: BTreeMap<(Option<usize>, Vec<String>), Vec<usize>> = BTreeMap::new();
    for (index, Node { step, parent, .. }) in nodes.iter().enumerate().filter(|(_, node)| node.step.is_plain_folder) {
        let own = Vec::from_iter(step.own_words().map(|word| word.lower.clone()));
        if !own.is_empty() && step.roles.contains(&Role::Common) {
            alike.entry((*parent, own)).or_default().push(index);
        }
    }
    for mut folders in alike.into_values() {
        let is_login = |step: &Step| !step.words.iter().any(|word| word.is_capitalised || word.is_digits());
        if !folders.iter().any(|&folder| nodes[folder].step.is_copy) {
            folders.retain(|&folder| is_login(&nodes[folder].step));
        }
        let held = || folders.iter().flat_map(|&folder| &nodes[folder].inside.named);
        if BTreeSet::from_iter(held()).len() < held().count() {
            for folder in folders {
                nodes[folder]
                    .step
                    .roles
                    .iter_mut()
                    .filter(|role| **role == Role::Common)
                    .for_each(|role| *role = Role::Own);
            }
        }
    }
}

/// `lab.zip` beside `Лаба 3.zip` names nobody, but if each holds the same parts, those words tell two hand-ins apart.
fn name_the_nameless(labels: &mut [Label], items: &[Item], chains: &[Vec<usize>], nodes: &[Node]) {
    let mut handins: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (item, (label, chain)) in labels.iter().zip(chains).enumerate() {
        if label.pieces.iter().all(|piece| piece.sort == Sort::Serial && piece.depth == 1)
            && label.account.is_none()
            && chain.len() > 1
        {
            handins.entry(chain[1]).or_default().push(item);
        }
    }
    let claims = |top: usize, within: &[usize]| {
        let Node { step, inside, .. } = &nodes[top];
        let (parts, is_report) = (
            &inside.named | &inside.headed,
            step.is_file && items[within[0]].summary().is_some_and(|summary| summary.is_report),
        );
        let is_whole = parts.len() > 1
            && (step.revision == 0 || step.is_copy)
            && !step.words.is_empty()
            && (step.is_file || step.part.is_none());
        Vec::from_iter(parts.into_iter().filter(|_| is_whole).map(|part| (part, is_report)))
    };
    let mut counts = BTreeMap::new();
    handins
        .iter()
        .flat_map(|(&top, within)| claims(top, within))
        .for_each(|claim| *counts.entry(claim).or_insert(0) += 1);
    for (&top, within) in
        handins.iter().filter(|(top, within)| claims(**top, within).iter().any(|claim| counts[claim] > 1))
    {
        let (step, name) = (&nodes[top].step, &items[within[0]].steps[0]);
        let piece = Piece {
            text: step.text.clone(),
            key: name.clone(),
            sort: Sort::Serial,
            likeness: Likeness::Number,
            depth: 1,
            is_folder: !step.is_file,
            follows_part: false,
            precedes_part: false,
            is_given: false,
            is_topical: false,
        };
        within.iter().for_each(|&item| labels[item].pieces = vec![piece.clone()]);
    }
}

/// From the deepest folders up, since what a folder holds shows what its number is.
fn settle_numbers(nodes: &mut [Node], parts: &Parts, is_one_each: bool) {
    let mut families: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    nodes.iter().enumerate().for_each(|(index, node)| families.entry(node.parent).or_default().push(index));
    let task =
        |node: &Node| node.step.numbers.iter().find(|number| number.lead == Lead::Task).map(|number| number.value);
    let mut is_part = vec![false; nodes.len()];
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
        let siblings = Siblings {
            parts,
            is_one_each: is_one_each && parent == Some(0),
            is_within_part: parent.is_some_and(|parent| is_part[parent]),
        };
        siblings.settle(&mut Vec::from_iter(family.iter_mut().map(|(step, inside)| (step, &*inside))));
        for (child, (step, inside)) in children.into_iter().zip(family) {
            if let Some(outer) = parent.map(|parent| &mut nodes[parent].inside) {
                outer.named.extend(inside.named.iter().copied().chain(step.part));
                outer.headed.extend(inside.headed.iter().filter(|_| step.part.is_none() && inside.named.is_empty()));
            }
            (nodes[child].step, nodes[child].inside) = (step, inside);
        }
    }
}

impl Label {
    /// The first `skipped` steps give no pieces.
    fn of(steps: &[&Step], skipped: usize, parts: &Parts) -> Self {
        Self::without(steps, skipped, &|word, part| parts.is_in_title(word, part))
    }

    /// `is_topic` tells a word that only says what a part is about.
    fn without(steps: &[&Step], skipped: usize, is_topic: &dyn Fn(&Word, PartNumber) -> bool) -> Self {
        let named = steps.iter().rev().find(|step| step.part.is_some());
        let mut label = Self {
            part: named.and_then(|step| step.part),
            is_several: named.is_some_and(|step| step.is_several),
            group: steps.iter().rev().find_map(|step| step.group.clone()),
            revision: steps.iter().skip(skipped).map(|step| step.revision).sum(),
            copied_at: steps.iter().position(|step| step.is_copy && !step.is_plain_folder),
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
fn pieces(
    step: &Step,
    depth: usize,
    part: Option<PartNumber>,
    is_topic: &dyn Fn(&Word, PartNumber) -> bool,
) -> Vec<Piece> {
    let is_topic = |word: &Word| !word.is_listed && part.is_some_and(|part| is_topic(word, part));
    let part_at = step.roles.iter().position(|&role| role == Role::Part);
    let piece = |words: Range<usize>, sort: Sort| {
        let mut text = step.written(words.clone()).to_owned();
        // The last initial keeps its dot, and a folder its bracket.
        let after = step.gap(words.end);
        text.extend(after.chars().next().filter(|&mark| {
            (mark == '.' && step.words[words.end - 1].is_letter()) || (mark == ')' && text.contains('('))
        }));
        Piece {
            text: if words.len() == step.words.len() { step.text.trim().to_owned() } else { text },
            key: Vec::from_iter(step.words[words.clone()].iter().map(|word| word.lower.as_str())).join(" "),
            sort,
            likeness: if sort == Sort::Name { Likeness::of(&step.words[words.clone()]) } else { Likeness::Number },
            depth,
            is_folder: !step.is_file,
            follows_part: part_at.is_some_and(|at| at < words.start),
            precedes_part: part_at.is_some_and(|at| at >= words.end),
            is_given: false,
            is_topical: step.is_topical,
        }
    };
    // Two folders `Ivanov` and `Ivanov (2)` may well be two people.
    let is_kept_copy = |at: usize| {
        step.is_copy && step.is_plain_folder && at + 1 == step.words.len() && step.roles[at - 1] == Role::Own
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
        let is_teachers = !first.is_listed
            && (first.is(TEACHERS_WORDS)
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
    if let Some(group) = &step.group {
        let is_folder = !step.is_file && pieces.is_empty();
        pieces.insert(0, Piece { text: group.clone(), key: fold(group), is_folder, ..whole(Sort::Group) });
    }
    pieces
}

/// A word that goes with one part, whoever hands it in, is that part's topic: `Ivanov_1_move`, `Petrov_1_move`.
fn drop_topics(labels: &mut [Label], steps: &[Vec<&Step>], parts: &Parts) {
    let mut seen: BTreeMap<&str, (BTreeSet<Option<PartNumber>>, BTreeSet<String>)> = BTreeMap::new();
    for (label, steps) in labels.iter().zip(steps) {
        let whole = Vec::from_iter(label.pieces.iter().map(|piece| piece.key.as_str())).join("/");
        for word in steps.iter().flat_map(|step| step.own_words()) {
            let (parts, names) = seen.entry(&word.lower).or_default();
            // A capital may be a first name that two students share.
            let is_piece = label.pieces.iter().any(|piece| piece.key == word.lower && piece.likeness < Likeness::Pair);
            parts.insert(label.part.filter(|_| !word.is_letter() && (!word.is_capitalised || is_piece)));
            names.insert(whole.clone());
        }
    }
    seen.retain(|_, (parts, names)| parts.len() == 1 && !parts.contains(&None) && names.len() > 1);
    // One such word may be a student who handed in one part. Topics come in sets.
    if BTreeSet::from_iter(seen.values().map(|(parts, _)| parts)).len() < 2 {
        return;
    }
    let is_topic = |word: &Word, part| seen.contains_key(word.lower.as_str()) || parts.is_in_title(word, part);
    let shorter: Vec<Vec<Piece>> = steps.iter().map(|steps| Label::without(steps, 1, &is_topic).pieces).collect();
    let count = |all: &mut dyn Iterator<Item = &Vec<Piece>>| {
        let keys = all.map(|pieces| Vec::from_iter(pieces.iter().map(|piece| piece.key.clone())));
        BTreeSet::from_iter(keys.zip(labels.iter().map(|label| label.part))).len()
    };
    // Never drop a word that tells two programs for one part apart.
    if count(&mut shorter.iter()) == count(&mut labels.iter().map(|label| &label.pieces)) {
        labels.iter_mut().zip(shorter).for_each(|(label, pieces)| label.pieces = pieces);
    }
}
