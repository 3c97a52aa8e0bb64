//! The words of the world that a program is written for, which the world supplies as data.

use std::ops::RangeInclusive;

use crate::lang::stdlib::Library;

/// What a command does, as far as reading a program depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Gives the whole number in a cell. Its name may also be indexed like a table.
    Reads,
    /// Stores its last argument in a cell.
    Writes,
    /// Changes the world in some other way.
    Acts,
    /// Ends the program with its answer.
    Answers,
}

#[derive(Debug)]
pub struct Command {
    pub name: &'static str,
    pub arguments: RangeInclusive<usize>,
    /// How many of the first arguments are coordinates, and so whole numbers.
    pub coordinates: usize,
    pub effect: Effect,
    pub gives_whole: bool,
}

impl Command {
    /// Whether some argument may be a word, such as a direction or an answer.
    pub fn may_take_words(&self) -> bool {
        matches!(self.effect, Effect::Acts | Effect::Answers) && *self.arguments.end() > self.coordinates
    }
}

#[derive(Debug)]
pub struct Words {
    /// The usual spelling of an effect comes before any other.
    pub commands: &'static [Command],
    /// The names of the width and the height, or nothing.
    pub sizes: &'static [&'static str],
    pub directions: &'static [&'static str],
    /// Variables that hold the task's input without being declared.
    pub inputs: &'static [&'static str],
    /// Other names for them in lower case, each with the input that it stands for.
    pub input_aliases: &'static [(&'static str, &'static str)],
    /// Other spellings in lower case, each with the word above that it stands for.
    pub aliases: &'static [(&'static str, &'static str)],
    /// In a program that uses these commands, `a == b == c` is a chain in every language.
    pub chains_equality: bool,
    /// All the world's built-ins. Without them any unknown name may be right, so none is mended.
    pub library: Option<fn() -> &'static Library>,
}

impl Words {
    pub const NONE: Self = Self {
        commands: &[],
        sizes: &[],
        directions: &[],
        inputs: &[],
        input_aliases: &[],
        aliases: &[],
        chains_equality: false,
        library: None,
    };

    pub fn command(&self, name: &str) -> Option<&'static Command> {
        self.commands.iter().find(|command| command.name == name)
    }

    /// The usual name of the command that has this effect.
    pub fn named_for(&self, effect: Effect) -> Option<&'static str> {
        self.commands.iter().find(|command| command.effect == effect).map(|command| command.name)
    }

    pub fn has_effect(&self, name: &str, effect: Effect) -> bool {
        self.command(name).is_some_and(|command| command.effect == effect)
    }

    pub fn is_size(&self, name: &str) -> bool {
        self.sizes.contains(&name)
    }

    pub fn is_direction(&self, name: &str) -> bool {
        self.directions.contains(&name)
    }

    /// The place in the task's input that a name suggests.
    pub fn input_position(&self, name: &str) -> Option<u8> {
        let folded = name.to_lowercase();
        let usual = self.input_aliases.iter().find(|(alias, _)| *alias == folded).map_or(&*folded, |(_, input)| input);
        (0..).zip(self.inputs).find(|(_, input)| **input == usual).map(|(position, _)| position)
    }

    /// Whether a name suggests the input that is a direction, which follows the coordinates.
    pub fn is_given_direction(&self, name: &str) -> bool {
        self.input_position(name).is_some_and(|position| usize::from(position) + 1 == self.inputs.len())
    }

    /// The commands, sizes and directions.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let commands = self.commands.iter().map(|command| command.name);
        commands.chain(self.sizes.iter().chain(self.directions).copied())
    }

    /// The world's own spelling of a word or of its alias, given in lower case.
    pub fn spelling(&self, folded: &str) -> Option<&'static str> {
        let by_alias = || self.aliases.iter().find(|(alias, _)| *alias == folded).map(|(_, name)| *name);
        self.names().find(|name| *name == folded).or_else(by_alias)
    }
}

impl Default for &'static Words {
    fn default() -> Self {
        &Words::NONE
    }
}
