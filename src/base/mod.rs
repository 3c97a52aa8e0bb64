//! What every other folder stands on: users' text, messages about it, and seeded choices.

#[macro_use]
pub mod diagnostic;
pub mod dice;
pub mod drawing;
pub mod files;
pub mod letters;
pub mod lexicon;
pub mod memo;
pub mod parallel;
pub mod source;
pub mod toml;
