//! The `stdlib` module.
