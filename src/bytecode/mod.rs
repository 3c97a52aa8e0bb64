//! The `bytecode` module.
