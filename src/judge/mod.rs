//! What every task has in common: running cases, settling how a program is read, verdicts, scores and the gate.

mod absent;
mod doubt;
mod exhibit;
mod groups;
pub mod languages;
pub mod loosely;
mod part;
mod questions;
mod result;
mod run;
mod score;
mod settings;
mod submission;
mod task;
mod trials;
mod verdict;

pub use doubt::{Doubt, DoubtKind};
pub use exhibit::{Exhibit, Panel, shell_word};
pub use groups::{Group, Groups};
pub use part::PartNumber;
pub use questions::settle_notation;
pub use result::{Blame, Diagnosis, PartResult};
pub use run::{Run, rationed};
pub use score::{Gate, round_points};
pub use settings::{Limits, Pending, Settings};
pub use submission::{Submission, grade, has_open_questions, read_as_graded};
pub use task::{Attempt, Brief, Task};
pub use trials::{Fit, Patience, Trial, run_cases};
pub use verdict::Verdict;
