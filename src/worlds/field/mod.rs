//! The field world.
