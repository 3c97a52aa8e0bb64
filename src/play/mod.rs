//! The `play` module.
