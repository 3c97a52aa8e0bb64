//! What must be known of a task in order to turn scores into marks.

use serde::{Deserialize, Serialize};

use super::Scale;
use crate::base::diagnostic::Text;
use crate::judge::{PartNumber, Pending, Task, round_points};

/// Its weights, gate, scale and policy can change with nothing run again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rubric {
    pub title: Text,
    /// The parts that are being graded, with their titles.
    pub parts: Vec<(PartNumber, Text)>,
    /// For each part of the task, graded or not.
    pub weights: Vec<f64>,
    pub gate: f64,
    pub pending: Pending,
    pub scale: Scale,
    pub seed: u64,
    /// What `sharik run` must be told in order to read and limit a program as the task does.
    pub run_flags: String,
}

impl Rubric {
    pub fn of(task: &dyn Task, scale: Scale, run_flags: String) -> Self {
        let settings = task.settings();
        Self {
            title: task.title(),
            parts: task.parts().iter().map(|brief| (brief.part, brief.title.clone())).collect(),
            weights: settings.weights.clone(),
            gate: settings.gate,
            pending: settings.pending,
            scale,
            seed: settings.seed,
            run_flags,
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = PartNumber> {
        self.parts.iter().map(|(part, _)| *part)
    }

    pub fn title_of(&self, part: PartNumber) -> Text {
        self.parts.iter().find(|(other, _)| *other == part).map(|(_, title)| title.clone()).unwrap_or_default()
    }

    pub fn weight(&self, part: PartNumber) -> f64 {
        self.weights.get(part.index()).copied().unwrap_or(0.0)
    }

    pub fn max_points(&self) -> f64 {
        round_points(self.numbers().map(|part| self.weight(part)).sum())
    }

    /// The scale is for the whole task, and not for one part of it.
    pub fn gives_marks(&self) -> bool {
        let is_whole = self.parts.len() > 1 || self.max_points() == round_points(self.weights.iter().sum());
        is_whole && !self.scale.0.is_empty()
    }
}
