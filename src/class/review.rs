//! The review list: what a teacher should look at, and what hangs on it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Class;
use crate::base::diagnostic::Text;
use crate::judge::{PartNumber, round_points};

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

/// The entries that say the same thing.
pub struct Cause<'a> {
    pub text: &'a Text,
    pub is_pending: bool,
    pub stake: f64,
    /// Each with its student's index, the highest stake first.
    pub entries: Vec<(Option<usize>, &'a Entry)>,
}

impl Class<'_> {
    /// The whole review list, the highest stake first.
    pub fn causes(&self) -> Vec<Cause<'_>> {
        let students = self.students.iter().enumerate();
        let own = students.flat_map(|(index, student)| student.review.iter().map(move |entry| (Some(index), entry)));
        let mut causes: Vec<Cause> = Vec::new();
        let mut places = HashMap::new();
        for (student, entry) in own.chain(self.strays.iter().map(|entry| (None, entry))) {
            let place = *places.entry((entry.concern, &entry.text, entry.is_pending)).or_insert(causes.len());
            if place == causes.len() {
                causes.push(Cause { text: &entry.text, is_pending: entry.is_pending, stake: 0.0, entries: Vec::new() });
            }
            causes[place].entries.push((student, entry));
        }
        for cause in &mut causes {
            // A later part's points hang on each earlier one, but can be won only once.
            let most = self.rubric.max_points();
            let by_student = cause.entries.chunk_by(|left, right| left.0 == right.0).map(|own| {
                let stakes = own.iter().map(|(_, entry)| entry.stake);
                let unearned = own[0].0.map_or(most, |student| most - self.students[student].points);
                stakes.clone().sum::<f64>().min(stakes.fold(unearned, f64::max))
            });
            cause.stake = round_points(by_student.sum());
            cause.entries.sort_by(|left, right| right.1.stake.total_cmp(&left.1.stake));
        }
        causes.sort_by(|left, right| right.stake.total_cmp(&left.stake).then(right.is_pending.cmp(&left.is_pending)));
        causes
    }
}
