//! Joins the step of a loop's counter with the test after it: the `i++` and the `i < n` of most loops.

use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{Register, Stepping};

/// What takes the place of the first of these instructions, whose jumps have their offsets.
pub fn fused_step(instructions: &[Instruction], is_variable: impl FnOnce(Register) -> bool) -> Option<Instruction> {
    let (counter, by, how) = match *instructions.first()? {
        AddInt32 { to, a, b } if to == a => (a, b.try_into().ok()?, Stepping::In32Bits),
        AddInt { to, a, b, in_place: true } if to == a => (a, b.try_into().ok()?, Stepping::InPlace),
        Step { to, a, by } if to == a => (a, by, Stepping::Step),
        _ => return None,
    };
    let (global, test) = match instructions[1..] {
        [GetGlobal { to, global }, test, ..] => (Some((to, u8::try_from(global).ok()?)), test),
        [test, ..] => (None, test),
        [] => return None,
    };
    // Only a loop's test jumps back.
    let mut jump = test;
    let offset =
        i16::try_from(*jump.offset_mut()? + 1 + i32::from(global.is_some())).ok().filter(|&offset| offset < 0)?;
    let slack =
        matches!(test, JumpIfLessEqual { .. } | JumpIfLessEqualInt { .. } | JumpIfGreaterEqualInt { .. }).into();
    Some(match (test, global) {
        (JumpIfLess { a, b, when: true, .. } | JumpIfLessEqual { a, b, when: true, .. }, _)
            if a == counter && b != a =>
        {
            match global {
                None => StepUp { counter, by, how, end: b, slack, offset },
                Some((to, end)) if to == b && !is_variable(to) => {
                    StepUpToGlobal { counter, by, how, end, slack, offset }
                }
                Some(_) => return None,
            }
        }
        (JumpIfLessInt { a, b, when: true, .. } | JumpIfLessEqualInt { a, b, when: true, .. }, None)
            if a == counter =>
        {
            StepUpToInt { counter, by, how, end: i16::from(b) + i16::from(slack), offset }
        }
        (JumpIfGreaterInt { a, b, when: true, .. } | JumpIfGreaterEqualInt { a, b, when: true, .. }, None)
            if a == counter =>
        {
            StepDownToInt { counter, by, how, end: i16::from(b) - i16::from(slack), offset }
        }
        _ => return None,
    })
}
