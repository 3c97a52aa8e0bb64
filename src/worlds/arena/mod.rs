//! The arena world.
