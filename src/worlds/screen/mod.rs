//! The screen world.
