//! The `worlds` module.
