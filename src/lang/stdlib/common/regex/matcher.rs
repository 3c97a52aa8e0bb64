//! A backtracking matcher that pays a step for each instruction.
//!
//! The regex crates either lack backreferences, and `/(\d)\1\1/` is how a student finds three in a row,
//! or cannot be stopped by the step limit.

use super::compile::{Choice, Instruction, Pattern};
use super::{Extent, Options};
use crate::lang::runtime::Result;
use crate::lang::vm::Vm;

/// What a place to go back to costs.
const RETREAT_BYTES: usize = 24;

pub type Slots = Vec<Option<usize>>;

pub struct Matcher<'a> {
    pub pattern: &'a Pattern,
    pub text: &'a [char],
    pub options: Options,
}

/// What to do when the way ahead fails.
enum Retreat {
    Try { step: usize, at: usize },
    Restore { slot: usize, position: Option<usize> },
}

impl Matcher<'_> {
    /// The first match that starts at `from` or later.
    pub fn search(&self, vm: &mut Vm, from: usize, extent: Extent) -> Result<Option<Slots>> {
        let (mut slots, mut retreats) = (vec![None; self.pattern.slots], Vec::new());
        let last = if extent == Extent::Anywhere { self.text.len() } else { from.min(self.text.len()) };
        let end = (extent == Extent::Whole).then_some(self.text.len());
        for at in from..=last {
            if self.run(vm, (0, at), end, &mut slots, &mut retreats)? {
                slots.truncate(2 * (1 + self.pattern.names.len()));
                return Ok(Some(slots));
            }
        }
        Ok(None)
    }

    /// A match must stop at `end`, if there is one. After a failure the slots are as they were.
    fn run(
        &self,
        vm: &mut Vm,
        (mut step, mut at): (usize, usize),
        end: Option<usize>,
        slots: &mut Slots,
        retreats: &mut Vec<Retreat>,
    ) -> Result<bool> {
        loop {
            vm.charge(1)?;
            let (here, mut jump) = (self.text.get(at).copied(), 1);
            let before = at.checked_sub(1).map(|before| self.text[before]);
            let is_line_edge =
                |beyond: Option<char>| beyond.is_none_or(|letter| self.options.by_lines && letter == '\n');
            let holds = match self.pattern.code[step] {
                Instruction::Accept if end.is_none_or(|end| end == at) => return Ok(true),
                Instruction::Accept => false,
                Instruction::Any => {
                    at += 1;
                    here.is_some_and(|letter| self.options.dot_takes_all || letter != '\n')
                }
                Instruction::Letter { ref choices, negated } => {
                    at += 1;
                    vm.charge(choices.len() / 4)?;
                    here.is_some_and(|letter| self.is_among(letter, choices) != negated)
                }
                Instruction::Fork(first, second) => {
                    if retreats.len() * RETREAT_BYTES > vm.limits.memory {
                        vm.reserve_bytes(retreats.len() * RETREAT_BYTES)?;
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
                Instruction::LineEnd => {
                    is_line_edge(here) || (self.options.spares_last_break && self.text[at..] == ['\n'])
                }
                Instruction::TextStart => before.is_none(),
                Instruction::TextEnd => here.is_none(),
                Instruction::WordEdge(wanted) => {
                    let [before, here] = [before, here].map(|side| side.is_some_and(|letter| self.is_word(letter)));
                    (before != here) == wanted
                }
                Instruction::Look { wanted, behind, skip } => {
                    let (mut inner, mut matched) = (Vec::new(), false);
                    for start in (at.saturating_sub(behind.unwrap_or(0))..=at).rev() {
                        matched = self.run(vm, (step + 1, start), behind.map(|_| at), slots, &mut inner)?;
                        if matched {
                            break;
                        }
                    }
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
        if !self.options.ignores_case {
            return [letter; 2];
        }
        [letter.to_lowercase().next(), letter.to_uppercase().next()].map(|case| case.unwrap_or(letter))
    }

    fn is_among(&self, letter: char, choices: &[Choice]) -> bool {
        choices.iter().any(|choice| match choice {
            Choice::Range(range) => self.cases(letter).iter().any(|case| range.contains(case)),
            Choice::Class(class @ ('d' | 'D')) => letter.is_ascii_digit() == (*class == 'd'),
            Choice::Class(class @ ('w' | 'W')) => self.is_word(letter) == (*class == 'w'),
            Choice::Class(class) => letter.is_whitespace() == (*class == 's'),
            Choice::Property(test, wanted) => test(letter) == *wanted,
        })
    }

    fn is_word(&self, letter: char) -> bool {
        letter == '_' || (letter.is_alphanumeric() && (self.options.is_unicode || letter.is_ascii()))
    }
}
