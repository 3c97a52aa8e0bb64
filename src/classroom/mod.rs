//! The `classroom` module.
