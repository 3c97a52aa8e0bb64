//! The `vm` module.
