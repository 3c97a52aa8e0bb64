//! The `repl` module.
