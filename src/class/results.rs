//! A marked class, as every report sees it.

use std::collections::BTreeMap;

use super::copies::Likeness;
use crate::base::diagnostic::Text;
use crate::judge::{Attempt, PartNumber, PartResult, StudentResult, Task};

/// Why a teacher should look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        }
    }
}

/// One entry of the review list.
#[derive(Clone, Debug)]
pub struct Note {
    pub concern: Concern,
    pub part: Option<PartNumber>,
    pub text: Text,
}

/// The program that was graded for a part.
pub struct Work {
    /// The file, from the current folder.
    pub path: String,
    /// The file's own name.
    pub file: String,
    pub attempt: Attempt,
}

/// One student.
pub struct Marked {
    pub result: StudentResult,
    pub mark: Option<String>,
    pub works: BTreeMap<PartNumber, Work>,
    pub notes: Vec<Note>,
}

impl Marked {
    pub fn name(&self) -> &str {
        &self.result.name
    }

    /// Each graded part, with its program if there was one.
    pub fn parts(&self) -> impl Iterator<Item = (&PartResult, Option<&Work>)> {
        self.result.parts.iter().map(|result| (result, self.works.get(&result.part)))
    }
}

/// A misconception, and who showed it in which part.
pub struct Mistake<'a> {
    pub title: &'a Text,
    pub made_by: Vec<(usize, PartNumber)>,
}

pub struct Class<'a> {
    pub task: &'a dyn Task,
    pub parts: Vec<PartNumber>,
    pub students: Vec<Marked>,
    /// About files that belong to nobody.
    pub notes: Vec<Note>,
    pub copies: Vec<Likeness>,
    /// What `sharik run` must be told in order to read and limit a program as the grader did.
    pub run_flags: String,
}

impl Class<'_> {
    pub fn title_of(&self, part: PartNumber) -> Text {
        let brief = self.task.parts().iter().find(|brief| brief.part == part);
        brief.map(|brief| brief.title.clone()).unwrap_or_default()
    }

    pub fn weight(&self, part: PartNumber) -> f64 {
        self.task.settings().weights[part.index()]
    }

    pub fn max_points(&self) -> f64 {
        round(self.parts.iter().map(|&part| self.weight(part)).sum())
    }

    /// What a part would add with no gate.
    pub fn earned(&self, result: &PartResult) -> f64 {
        round(result.score * self.weight(result.part))
    }

    /// What a part adds to the student's total.
    pub fn points(&self, result: &PartResult) -> f64 {
        if result.counted { self.earned(result) } else { 0.0 }
    }

    pub fn mean_points(&self) -> f64 {
        round(self.students.iter().map(|student| student.result.points).sum::<f64>() / self.students.len() as f64)
    }

    pub fn has_marks(&self) -> bool {
        self.students.iter().any(|student| student.mark.is_some())
    }

    /// The whole review list, each note with its student's index.
    pub fn review(&self) -> impl Iterator<Item = (Option<usize>, &Note)> {
        let students = self.students.iter().enumerate();
        let own = students.flat_map(|(index, student)| student.notes.iter().map(move |note| (Some(index), note)));
        own.chain(self.notes.iter().map(|note| (None, note)))
    }

    /// The commonest first.
    pub fn mistakes(&self) -> Vec<Mistake<'_>> {
        let mut by_code = BTreeMap::new();
        for (index, student) in self.students.iter().enumerate() {
            for result in &student.result.parts {
                let Some(diagnosis) = &result.diagnosis else { continue };
                let mistake =
                    by_code.entry(diagnosis.code).or_insert(Mistake { title: &diagnosis.title, made_by: Vec::new() });
                mistake.made_by.push((index, result.part));
            }
        }
        let mut mistakes: Vec<_> = by_code.into_values().collect();
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.made_by.len()));
        mistakes
    }

    /// The command that shows a part's failure again, for the program at `path`.
    pub fn command(&self, result: &PartResult, path: &str) -> Option<String> {
        let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
        Some(result.counterexample.as_ref()?.command(&path) + &self.run_flags)
    }
}

fn round(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
