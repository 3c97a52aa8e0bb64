//! A marked class, as every report sees it.

use std::collections::BTreeMap;

use super::copies::Likeness;
use super::{Entry, Finding, Person, Rubric};
use crate::base::diagnostic::Text;
use crate::judge::{PartNumber, Verdict, round_points};

/// Whose word a part's score is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Judged,
    /// We could not judge it, and it waits for the teacher.
    Pending,
    /// No program was found, but it may be in a file that was not graded.
    Unfound,
    Decided,
}

/// A part, after the gate and the teacher's decisions.
pub struct Settled<'a> {
    pub finding: &'a Finding,
    pub standing: Standing,
    /// The teacher's, or else the finding's.
    pub score: f64,
    pub weight: f64,
    /// Later parts count whatever this one scores.
    pub lifts_gate: bool,
    /// The earlier part whose gate keeps this one from counting.
    pub shut_by: Option<PartNumber>,
    pub comment: Option<String>,
}

/// One student.
pub struct Marked<'a> {
    pub person: &'a Person,
    pub parts: Vec<Settled<'a>>,
    /// While the student is pending, those that are certain so far.
    pub points: f64,
    pub is_pending: bool,
    pub mark: Option<&'a str>,
    /// The teacher's, on the whole work.
    pub comment: Option<String>,
    /// In the order of the parts.
    pub review: Vec<Entry>,
}

/// A misconception, and who showed it in which part.
pub struct Mistake<'a> {
    pub title: &'a Text,
    pub made_by: Vec<(usize, PartNumber)>,
}

pub struct Class<'a> {
    pub rubric: &'a Rubric,
    pub students: Vec<Marked<'a>>,
    /// About files that belong to nobody.
    pub strays: Vec<Entry>,
    pub copies: Vec<Likeness>,
}

impl Settled<'_> {
    pub fn number(&self) -> PartNumber {
        self.finding.part
    }

    pub fn is_counted(&self) -> bool {
        self.shut_by.is_none()
    }

    /// Whether the score may yet change, so that it shuts no gate.
    pub fn is_open(&self) -> bool {
        matches!(self.standing, Standing::Pending | Standing::Unfound)
    }

    /// Nothing was handed in, and nobody says otherwise.
    pub fn is_absent(&self) -> bool {
        self.finding.verdict == Verdict::Missing && self.standing == Standing::Judged
    }

    pub fn is_solved(&self) -> bool {
        match self.standing {
            Standing::Judged => self.finding.verdict == Verdict::Accepted,
            Standing::Decided => self.score == 1.0,
            Standing::Pending | Standing::Unfound => false,
        }
    }

    /// What the part would add with no gate.
    pub fn earned(&self) -> f64 {
        round_points(self.score * self.weight)
    }

    /// What the part adds to the student's total.
    pub fn points(&self) -> f64 {
        if self.is_counted() { self.earned() } else { 0.0 }
    }
}

impl Marked<'_> {
    pub fn name(&self) -> &str {
        &self.person.name
    }

    pub fn part(&self, part: PartNumber) -> Option<&Settled<'_>> {
        self.parts.iter().find(|settled| settled.number() == part)
    }
}

impl Class<'_> {
    /// Points that may yet change are left out, unless there are no others.
    pub fn mean_points(&self) -> f64 {
        let all_wait = self.pending_count() == self.students.len();
        let settled = self.students.iter().filter(|student| all_wait || !student.is_pending);
        round_points(settled.clone().map(|student| student.points).sum::<f64>() / settled.count().max(1) as f64)
    }

    pub fn pending_count(&self) -> usize {
        self.students.iter().filter(|student| student.is_pending).count()
    }

    /// The commonest first.
    pub fn mistakes(&self) -> Vec<Mistake<'_>> {
        let mut by_code = BTreeMap::new();
        for (index, student) in self.students.iter().enumerate() {
            for part in &student.parts {
                let Some(diagnosis) = &part.finding.diagnosis else { continue };
                let mistake =
                    by_code.entry(&diagnosis.code).or_insert(Mistake { title: &diagnosis.title, made_by: Vec::new() });
                mistake.made_by.push((index, part.number()));
            }
        }
        let mut mistakes: Vec<_> = by_code.into_values().collect();
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.made_by.len()));
        mistakes
    }
}
