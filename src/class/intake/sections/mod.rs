//! Finds the code in a file, and divides it among the parts.

mod author;
mod capitals;
mod division;
mod headings;
mod outline;
mod prose;
mod split;

pub use headings::is_heading;
pub use outline::{Outline, has_fences};
pub use split::{Cutting, Split, Summary};
