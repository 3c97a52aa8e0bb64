//! The `match3` module.
