//! Every test of the `sharik` command, in one binary so that it is linked once.

mod arena;
mod classroom;
mod command_line;
mod corpus;
mod debugger;
mod differential;
mod games;
mod growth;
mod judging;
mod language;
mod layers;
mod limits;
mod match3;
mod mending;
mod one_work;
mod phrases;
mod programs;
mod repl;
mod replay;
mod same_steps;
mod slips;
mod syntax;
mod tasks;
#[cfg(unix)]
mod terminal;
