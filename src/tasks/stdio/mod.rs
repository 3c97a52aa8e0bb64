//! A teacher's own task on standard input and output.
//!
//! A [`Draft`] is what the task's files say. A [`StdioTask`] is that made ready to judge: its tests generated, its
//! answers worked out and its limits set.

mod audit;
mod compare;
mod difference;
mod draft;
mod exhibit;
mod handout;
mod machine;
mod prepare;
mod task;
mod trial;

pub use audit::Finding;
pub use draft::Draft;
pub use handout::template;
pub use task::StdioTask;
