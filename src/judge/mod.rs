//! What every task has in common: parts, verdicts, scores and the gate.

mod exhibit;
mod part;
mod result;
mod score;
mod settings;
mod task;
mod verdict;

pub use exhibit::{Exhibit, Panel};
pub use part::PartNumber;
pub use result::{Diagnosis, PartResult, not_run};
pub use score::StudentResult;
pub use settings::{Limits, Settings};
pub use task::{Attempt, Brief, Task};
pub use verdict::Verdict;
