//! The review list: what a teacher should look at, and what hangs on it.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::Class;
use crate::base::diagnostic::Text;
use crate::judge::{PartNumber, Verdict, round_points};

/// Why a teacher should look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Concern {
    /// A file that is in no part.
    Unplaced,
    /// Files may be somebody else's.
    Owner,
    Unreadable,
    /// Several programs for one part.
    Candidates,
    /// Something was guessed in finding the program.
    Guess,
    /// The verdict may be unfair.
    Verdict,
    /// A shut gate discards good work.
    Gate,
    NearGate,
    /// A decision was about another version of the work.
    Changed,
}

impl Concern {
    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unplaced => "unplaced",
            Self::Owner => "owner",
            Self::Unreadable => "unreadable",
            Self::Candidates => "candidates",
            Self::Guess => "guess",
            Self::Verdict => "verdict",
            Self::Gate => "gate",
            Self::NearGate => "near-gate",
            Self::Changed => "changed",
        }
    }

    /// The others weigh the student's work for the teacher, or may name other students.
    pub fn is_for_student(self) -> bool {
        matches!(self, Self::Unplaced | Self::Unreadable | Self::Candidates | Self::Guess)
    }
}

/// One cause, in one part of one student's work.
#[derive(Clone, Debug)]
pub struct Entry {
    pub concern: Concern,
    pub part: Option<PartNumber>,
    pub text: Text,
    /// Whether the student gets no mark until it is settled.
    pub is_pending: bool,
    /// How many points the teacher's look could change.
    pub stake: f64,
}

/// An entry, with its student's index.
pub type Whose<'a> = (Option<usize>, &'a Entry);

/// One item of the review list.
pub struct Cause<'a> {
    pub is_pending: bool,
    pub stake: f64,
    /// Each text, with the entries that have it. Only one student's unjudged parts give more than one.
    pub lines: Vec<(&'a Text, Vec<Whose<'a>>)>,
}

/// What entries have in common when they have one cause.
#[derive(PartialEq, Eq, Hash)]
enum Root<'a> {
    Remark(Concern, &'a Text, bool),
    /// We cannot follow the way in which this student writes.
    Writing(usize),
    Score(usize, Option<PartNumber>, Concern),
}

impl<'a> Cause<'a> {
    pub fn entries(&self) -> impl Iterator<Item = Whose<'a>> {
        self.lines.iter().flat_map(|(_, entries)| entries).copied()
    }

    /// `entries` go student by student.
    fn new(class: &Class, entries: &[Whose<'a>]) -> Self {
        // A later part's points hang on each earlier one, but can be won only once.
        let by_student = entries.chunk_by(|left, right| left.0 == right.0).map(|own| {
            let stakes = own.iter().map(|(_, entry)| entry.stake);
            let unearned = class.rubric.max_points() - own[0].0.map_or(0.0, |student| class.students[student].points);
            stakes.clone().sum::<f64>().min(stakes.fold(unearned, f64::max))
        });
        let lines = grouped(entries.iter().copied(), |(_, entry)| &entry.text);
        Self {
            is_pending: entries[0].1.is_pending,
            stake: round_points(by_student.sum()),
            lines: lines.into_iter().map(|same| (&same[0].1.text, same)).collect(),
        }
    }
}

impl Class<'_> {
    /// Every entry, student by student.
    pub fn entries(&self) -> impl Iterator<Item = Whose<'_>> {
        let students = self.students.iter().enumerate();
        let own = students.flat_map(|(index, student)| student.review.iter().map(move |entry| (Some(index), entry)));
        own.chain(self.strays.iter().map(|entry| (None, entry)))
    }

    /// The whole review list, the highest stake first.
    pub fn causes(&self) -> Vec<Cause<'_>> {
        let same_texts = grouped(self.entries(), |(_, entry)| &entry.text);
        let shared = same_texts.iter().filter(|same| same.iter().any(|other| other.0 != same[0].0));
        let shared: HashSet<&Text> = shared.map(|same| &same[0].1.text).collect();
        let roots =
            grouped(self.entries(), |(student, entry)| self.root_of(student, entry, shared.contains(&entry.text)));
        let mut causes = Vec::from_iter(roots.iter().map(|entries| Cause::new(self, entries)));
        causes.sort_by(|left, right| right.stake.total_cmp(&left.stake).then(right.is_pending.cmp(&left.is_pending)));
        causes
    }

    fn root_of<'a>(&self, student: Option<usize>, entry: &'a Entry, is_shared: bool) -> Root<'a> {
        // Syntax errors have the same few wordings whatever led to them.
        let is_unread = |student: usize| {
            let part = entry.part.and_then(|part| self.students[student].part(part));
            part.is_some_and(|part| part.finding.verdict == Verdict::SyntaxError)
        };
        match (student, entry.concern) {
            (Some(student), Concern::Gate | Concern::NearGate | Concern::Changed) => {
                Root::Score(student, entry.part, entry.concern)
            }
            (Some(student), Concern::Verdict) if entry.is_pending && (!is_shared || is_unread(student)) => {
                Root::Writing(student)
            }
            _ => Root::Remark(entry.concern, &entry.text, entry.is_pending),
        }
    }
}

/// In the order of each group's first item.
fn grouped<T: Copy, K: Eq + Hash>(items: impl Iterator<Item = T>, key: impl Fn(T) -> K) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}
