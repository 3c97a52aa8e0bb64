//! `sharik grade` as a teacher uses it.

mod archives;
mod config;
mod copies;
mod layouts;
mod reports;
mod sections;
mod support;
