//! A backtracking matcher that pays a step for each instruction.
//!
//! The regex crates either lack backreferences, and `/(\d)\1\1/` is how a student finds three in a row,
//! or cannot be stopped by the step limit.

use super::compile::{Choice, Instruction, Pattern};
use crate::lang::runtime::Result;
use crate::lang::vm::Vm;

pub type Slots = Vec<Option<usize>>;

pub struct Matcher<'a> {
    pub pattern: &'a Pattern,
    pub text: &'a [char],
    pub ignores_case: bool,
    pub by_lines: bool,
}

/// What to do when the way ahead fails.
enum Retreat {
    Try { step: usize, at: usize },
    Restore { slot: usize, position: Option<usize> },
}

impl Matcher<'_> {
    /// The first match that starts at `from` or later.
    pub fn search(&self, vm: &mut Vm, from: usize) -> Result<Option<Slots>> {
        let (mut slots, mut retreats) = (vec![None; self.pattern.slots], Vec::new());
        for at in from..=self.text.len() {
            if self.run(vm, 0, at, &mut slots, &mut retreats)? {
                slots.truncate(2 * self.pattern.groups);
                return Ok(Some(slots));
            }
        }
        Ok(None)
    }

    /// After a failure the slots are as they were.
    fn run(
        &self,
        vm: &mut Vm,
        mut step: usize,
        mut at: usize,
        slots: &mut Slots,
        retreats: &mut Vec<Retreat>,
    ) -> Result<bool> {
        loop {
            vm.charge(1)?;
            let (here, mut jump) = (self.text.get(at).copied(), 1);
            let before = at.checked_sub(1).map(|before| self.text[before]);
            let is_line_edge = |beyond: Option<char>| beyond.is_none_or(|letter| self.by_lines && letter == '\n');
            let holds = match self.pattern.code[step] {
                Instruction::Accept => return Ok(true),
                Instruction::Letter { ref choices, negated } => {
                    at += 1;
                    vm.charge(choices.len() / 4)?;
                    here.is_some_and(|letter| self.is_among(letter, choices) != negated)
                }
                Instruction::Fork(first, second) => {
                    if size_of_val(&retreats[..]) > vm.limits.memory {
                        vm.reserve_bytes(size_of_val(&retreats[..]))?;
                    }
                    retreats.push(Retreat::Try { step: step.wrapping_add_signed(second), at });
                    jump = first;
                    true
                }
                Instruction::Jump(by) => {
                    jump = by;
                    true
                }
                Instruction::Mark(slot) => {
                    retreats.push(Retreat::Restore { slot, position: slots[slot].replace(at) });
                    true
                }
                Instruction::Moved(slot) => slots[slot] != Some(at),
                Instruction::SameAs { group } => {
                    let taken = slots[2 * group].zip(slots[2 * group + 1]);
                    let earlier = taken.and_then(|(start, end)| self.text.get(start..end)).unwrap_or_default();
                    vm.charge(earlier.len())?;
                    at += earlier.len();
                    let again = self.text.get(at - earlier.len()..at);
                    again.is_some_and(|again| again.iter().zip(earlier).all(|(&a, b)| self.cases(a).contains(b)))
                }
                Instruction::LineStart => is_line_edge(before),
                Instruction::LineEnd => is_line_edge(here),
                Instruction::WordEdge(wanted) => (before.is_some_and(is_word) != here.is_some_and(is_word)) == wanted,
                Instruction::Ahead { wanted, skip } => {
                    let mut inner = Vec::new();
                    let matched = self.run(vm, step + 1, at, slots, &mut inner)?;
                    retreats.extend(inner.into_iter().filter(|retreat| matches!(retreat, Retreat::Restore { .. })));
                    jump = skip;
                    matched == wanted
                }
            };
            (step, at) = if holds {
                (step.wrapping_add_signed(jump), at)
            } else {
                loop {
                    match retreats.pop() {
                        Some(Retreat::Try { step, at }) => break (step, at),
                        Some(Retreat::Restore { slot, position }) => slots[slot] = position,
                        None => return Ok(false),
                    }
                }
            };
        }
    }

    fn cases(&self, letter: char) -> [char; 2] {
        if !self.ignores_case {
            return [letter; 2];
        }
        [letter.to_lowercase().next(), letter.to_uppercase().next()].map(|case| case.unwrap_or(letter))
    }

    fn is_among(&self, letter: char, choices: &[Choice]) -> bool {
        choices.iter().any(|choice| match choice {
            Choice::Range(range) => self.cases(letter).iter().any(|case| range.contains(case)),
            Choice::Class(class @ ('d' | 'D')) => letter.is_ascii_digit() == (*class == 'd'),
            Choice::Class(class @ ('w' | 'W')) => is_word(letter) == (*class == 'w'),
            Choice::Class(class) => letter.is_whitespace() == (*class == 's'),
        })
    }
}

fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
