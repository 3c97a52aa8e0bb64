//! Walks the tree of labels, and gives each file to a person or to nobody.

use std::collections::{BTreeMap, BTreeSet};

use super::branch::{Branch, Work};
use super::company::Company;
use super::crowd::{Child, Family, Prior, Verdict};
use super::labels::{Label, Piece, Sort};
use super::platforms::Account;
use super::row::{Claim, Row};
use crate::class::intake::names::{Likeness, PersonName};
use crate::class::intake::words::words;

/// A folder so named holds more than one student's work.
const CLASS_WORDS: &str =
    "class classes submissions handins students pupils works downloads загрузки класс классы работы ученики отчеты";

/// Somebody, and what they handed in.
#[derive(Clone, Debug)]
pub struct Person {
    pub text: String,
    /// With what tells them from a namesake.
    pub shown: String,
    pub name: PersonName,
    pub likeness: Likeness,
    pub group: Option<String>,
    pub account: Option<Account>,
    /// The folders above, from the top of the pile.
    pub place: Vec<String>,
    /// The sort of the nearest of them, if it says that this work came late or on some date.
    pub occasion: Option<Sort>,
    /// The step of the path that names them, or 0 for the pile's own name.
    pub depth: usize,
    pub items: Vec<usize>,
    pub work: Work,
    /// Their row in the class list.
    pub row: Option<usize>,
    /// They are called after a folder whose name says nothing.
    pub is_unnamed: bool,
    /// They are unlike the others, and may be the task's own files.
    pub is_odd: bool,
    /// A date, or a word such as "fixed", is on all their files.
    pub is_revised: bool,
}

impl Person {
    pub fn new(text: String, likeness: Likeness) -> Self {
        let name = PersonName::new(&text);
        let (place, items, work) = (Vec::new(), Vec::new(), Work::default());
        Self {
            shown: text.clone(),
            text,
            name,
            likeness,
            group: None,
            account: None,
            place,
            occasion: None,
            depth: 0,
            items,
            work,
            row: None,
            is_unnamed: false,
            is_odd: false,
            is_revised: false,
        }
    }

    pub fn id(&self) -> Option<&str> {
        self.account.as_ref()?.id.as_deref()
    }
}

/// Hand-ins that were kept apart and may be one student's. Each is given by its files.
pub type Split = Vec<Vec<usize>>;

pub struct Census<'a> {
    labels: &'a [Label],
    works: &'a [Work],
    pub people: Vec<Person>,
    pub splits: Vec<Split>,
}

/// What was not given away under a branch.
struct Rest<'a> {
    items: Vec<usize>,
    /// The best name for them that was seen below.
    name: Option<&'a Piece>,
    /// How many people were found below.
    people: usize,
    /// Which of the splits is about the names right under it.
    doubt: Option<usize>,
}

impl<'a> Rest<'a> {
    /// The name below, if it says more than the branch's own.
    fn better_name(&self, own: &Piece) -> Option<&'a Piece> {
        self.name.filter(|inner| match own.sort {
            _ if inner.is_given && inner.likeness >= own.likeness.max(Likeness::Capitalised) => true,
            Sort::Name if own.is_everyday() && inner.likeness >= Likeness::Capitalised && !inner.is_everyday() => true,
            Sort::Name | Sort::Teachers => inner.likeness >= Likeness::Pair && inner.likeness > own.likeness,
            Sort::Serial => inner.likeness >= Likeness::Capitalised,
            Sort::Group | Sort::Late => true,
        })
    }
}

impl<'a> Census<'a> {
    /// `items` are the files to share out, and `pile` is what the pile is called. One file alone is one person's.
    pub fn take(
        pile: &str,
        root: &'a Label,
        labels: &'a [Label],
        works: &'a [Work],
        items: &[usize],
        is_lone: bool,
        has_roster: bool,
    ) -> Self {
        let mut census = Self { labels, works, people: Vec::new(), splits: Vec::new() };
        let (known, others): (Vec<usize>, Vec<usize>) = items.iter().partition(|&&item| labels[item].account.is_some());
        census.add_accounts(&known);
        let named = root.pieces.iter().filter(|piece| piece.sort == Sort::Name);
        let mut tree = Branch { piece: named.rev().max_by_key(|piece| piece.likeness), ..Branch::default() };
        others.iter().for_each(|&item| tree.insert(item, &labels[item], &works[item]));
        let is_class = has_roster
            || !known.is_empty()
            || root.pieces.iter().any(|piece| piece.sort == Sort::Group)
            || words(pile).iter().any(|word| word.is(CLASS_WORDS));
        let prior = match tree.piece {
            Some(piece) if piece.likeness >= Likeness::Pair && known.is_empty() => Prior::Person(piece),
            _ if is_class && !is_lone => Prior::Class,
            _ => Prior::Top,
        };
        let rest = census.visit(&tree, prior, &Row::default(), &mut Vec::new());
        let is_owner = matches!(prior, Prior::Person(_)) && rest.people < 3 && census.work_of(&rest.items).has_parts();
        if census.people.is_empty() || is_owner {
            let outdoes = |inner: &&Piece| match tree.piece {
                _ if inner.is_folder && inner.precedes_part && inner.likeness < Likeness::Pair => false,
                Some(outer) => {
                    inner.likeness > outer.likeness
                        || ((inner.is_folder || is_lone)
                            && inner.likeness == outer.likeness
                            && inner.likeness < Likeness::Pair)
                }
                None => inner.is_folder || is_lone || inner.likeness >= Likeness::Capitalised,
            };
            let piece = rest.name.filter(outdoes).or(tree.piece.filter(|piece| piece.likeness >= Likeness::Pair));
            let person = piece.map_or_else(
                || {
                    Person::new(
                        pile.to_owned(),
                        tree.piece.filter(|_| !is_class).map_or(Likeness::Number, |piece| piece.likeness),
                    )
                },
                |piece| Person::new(piece.text.clone(), piece.likeness),
            );
            census.add(Person { depth: piece.map_or(0, |piece| piece.depth), ..person }, rest.items, &[]);
        }
        census
    }

    fn work_of(&self, items: &[usize]) -> Work {
        Work::sum(items.iter().map(|&item| &self.works[item]))
    }

    fn add_accounts(&mut self, items: &[usize]) {
        let mut accounts: BTreeMap<&Account, (&Vec<String>, Vec<usize>)> = BTreeMap::new();
        for &item in items {
            let Some((account, download)) = &self.labels[item].account else { continue };
            accounts.entry(account).or_insert((download, Vec::new())).1.push(item);
        }
        for (account, (download, items)) in accounts {
            let person =
                Person { account: Some(account.clone()), ..Person::new(account.name.clone(), Likeness::Known) };
            self.add(person, items, &[]);
            self.people
                .last_mut()
                .into_iter()
                .for_each(|person| person.place = download.iter().skip(1).cloned().collect());
        }
    }

    fn add(&mut self, person: Person, items: Vec<usize>, above: &[&Piece]) {
        let group = items.iter().find_map(|&item| self.labels[item].group.clone());
        let is_their_group = |piece: &Piece| {
            piece.sort == Sort::Group && group.as_ref().is_some_and(|group| group.contains(&piece.text))
        };
        let places = above.iter().filter(|piece| !is_their_group(piece) && piece.depth != person.depth);
        let occasion =
            places.clone().next_back().map(|piece| piece.sort).filter(|sort| matches!(sort, Sort::Late | Sort::Serial));
        self.people.push(Person {
            place: places.map(|piece| piece.text.clone()).collect(),
            group,
            occasion,
            is_revised: items.iter().all(|&item| self.labels[item].revised_at >= Some(person.depth.max(1))),
            work: self.work_of(&items),
            items,
            ..person
        });
    }

    /// `above` ends in this branch's own piece, unless it is the root. `row` has the students around it.
    fn visit(&mut self, branch: &Branch<'a>, prior: Prior<'a>, row: &Row, above: &mut Vec<&'a Piece>) -> Rest<'a> {
        let (before, is_root) = (self.people.len(), above.is_empty());
        let is_wrapper =
            !branch.own_work.has_code() && branch.children.values().filter(|child| child.work.has_code()).count() == 1;
        let own_row = Row::under(branch);
        let mut below = Vec::new();
        for (child, piece) in branch.children.values().filter_map(|child| Some((child, child.piece?))) {
            let inner = prior.passed_down(branch, piece, is_root, is_wrapper && child.work.has_code());
            let has_own_row = !own_row.is_empty() && (is_root || !matches!(prior, Prior::Person(_)));
            above.push(piece);
            below.push((piece, self.visit(child, inner, if has_own_row { &own_row } else { row }, above)));
            above.pop();
        }
        forget_repeated_names(&mut below);
        let works: Vec<Work> = below.iter().map(|(_, rest)| self.work_of(&rest.items)).collect();
        let children = below.iter().zip(&works).map(|((piece, rest), work)| Child {
            piece: if piece.sort == Sort::Name && piece.likeness > Likeness::Number {
                piece
            } else {
                rest.better_name(piece).unwrap_or(piece)
            },
            work,
            is_collection: rest.people > 0,
        });
        let family =
            Family { piece: branch.piece, prior, is_root, own: &branch.own_work, children: children.collect(), row };
        let verdicts = family.verdicts();
        let company = Company::of(&family.children, &branch.work);
        let shelves = family
            .children
            .iter()
            .filter(|child| child.is_collection && child.piece.is_folder && child.piece.sort == Sort::Name)
            .count();
        let occupied = family.children.iter().filter(|child| child.is_collection || child.work.has_code()).count();
        let leaving = verdicts.iter().filter(|&&verdict| verdict != Verdict::Stays).count();

        // Beside nothing but shelves, a folder with several names in it is one more.
        let plain_shelves = below.iter().filter(|(_, rest)| rest.people > 1 && rest.doubt.is_none()).count();
        if own_row.is_empty() && plain_shelves * 2 >= occupied {
            below.iter().filter_map(|(_, rest)| rest.doubt).for_each(|split| self.splits[split].clear());
        }

        let shelved = BTreeSet::from_iter(self.people[before..].iter().map(|person| person.text.clone()));
        let downloads = repeated_downloads(below.iter().map(|(piece, _)| *piece));
        let (mut items, mut names, mut doubted) = (branch.own.clone(), Vec::new(), Vec::new());
        for (((piece, rest), work), verdict) in below.into_iter().zip(&works).zip(verdicts) {
            // Beside folders of students, a folder with one name in it is another such.
            let is_shelf = |inner: &&Piece| {
                let signs_several = inner.precedes_part && work.programs.len() > 1 && own_row.is_empty();
                (shelves * 2 >= occupied || signs_several || shelved.contains(&inner.text))
                    && shelves > 0
                    && piece.likeness < Likeness::Known
                    && inner.likeness >= Likeness::Capitalised
            };
            let is_classmate =
                |inner: &&Piece| own_row.claim(inner) == Claim::Sure && own_row.claim(piece) < Claim::Sure;
            let is_sender = |inner: &&Piece| {
                downloads.contains(&download(piece)) && inner.precedes_part && inner.likeness >= Likeness::Capitalised
            };
            let is_theirs = |inner: &&Piece| is_shelf(inner) || is_classmate(inner) || is_sender(inner);
            let inner = rest.better_name(piece).or(rest.name.filter(is_theirs));
            let name = inner.unwrap_or(piece);
            let is_model = name.sort == Sort::Teachers
                && piece.is_folder
                && matches!(prior, Prior::Top | Prior::Class)
                && !is_wrapper;
            if verdict == Verdict::Stays && !is_model {
                items.extend(rest.items);
                let is_named =
                    name.sort == Sort::Name && (work.has_files || (name.is_folder && !branch.work.has_files));
                names.extend(is_named.then_some((name, work.has_code())));
            } else if company.has_student(
                piece,
                name,
                work,
                if rest.doubt.is_some() { rest.people.min(1) } else { rest.people },
            ) {
                let head = branch.piece.filter(|head| !is_root && head.sort == Sort::Name && head.depth == name.depth);
                let head = head
                    .filter(|head| head.likeness >= name.likeness && (leaving < 3 || head.likeness >= Likeness::Pair));
                let text = head.map_or(name.text.clone(), |head| format!("{} {}", head.text, name.text));
                doubted.extend((verdict == Verdict::LeavesInDoubt).then(|| rest.items.clone()));
                let person = Person { depth: name.depth, ..Person::new(text, head.unwrap_or(name).likeness) };
                self.add(person, rest.items, &Vec::from_iter(above.iter().copied().chain(inner.map(|_| piece))));
            }
        }
        let doubt = (!doubted.is_empty()).then_some(self.splits.len());
        if doubt.is_some() {
            doubted.extend(self.work_of(&items).has_code().then(|| items.clone()));
            self.splits.push(doubted);
        }
        // A name below says whose these are only if all the code is under it, or nothing else is named at all.
        let is_sole = |has_code: bool| {
            names.len() == 1 || (has_code && names.iter().filter(|(_, has_code)| *has_code).count() == 1)
        };
        let name = names.iter().find(|(name, has_code)| {
            is_sole(*has_code) && (!branch.own_work.has_code() || (*has_code && name.likeness == Likeness::Known))
        });
        Rest { items, name: name.map(|(name, _)| *name), people: self.people.len() - before, doubt }
    }
}

/// A name less the number that a second download gets.
fn download(piece: &Piece) -> &str {
    piece.text.rsplit_once('(').map_or(&piece.text[..], |(name, _)| name).trim_end()
}

/// `attachments.zip` and `attachments (1).zip` are named by a mail program. One student may send two, though.
fn repeated_downloads<'a>(pieces: impl Iterator<Item = &'a Piece>) -> BTreeSet<&'a str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for piece in pieces.filter(|piece| piece.is_folder && piece.likeness < Likeness::Pair) {
        *counts.entry(download(piece)).or_default() += 1;
    }
    counts.retain(|name, count| *count > 1 + usize::from(name.starts_with(char::is_uppercase)));
    counts.into_keys().collect()
}

/// What lies in several students' folders, as an editor's `PABCWork.NET` does, is not their name.
fn forget_repeated_names(below: &mut [(&Piece, Rest)]) {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    for inner in below.iter().filter_map(|(_, rest)| rest.name).filter(|inner| inner.likeness < Likeness::Known) {
        *counts.entry(&inner.key).or_default() += 1;
    }
    for (_, rest) in below.iter_mut().filter(|(piece, _)| piece.sort == Sort::Name && piece.likeness > Likeness::Number)
    {
        rest.name.take_if(|inner| counts.get(&inner.key) > Some(&1));
    }
}
