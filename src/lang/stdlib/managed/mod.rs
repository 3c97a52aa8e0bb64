//! What Java and .NET need alike, behind the scenes.

pub mod checks;
pub mod enums;
pub mod singles;
