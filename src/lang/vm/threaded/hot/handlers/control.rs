//! The rounds of loops, tests of reals, and calls. A loop's counter or item is in `to`.

use super::Numeric;
use crate::lang::bytecode::CellCommand;
use crate::lang::runtime::Item;
use crate::lang::runtime::Value::{self, Int, List, Tuple};
use crate::lang::vm::shortcuts::Test;
use crate::lang::vm::threaded::calls::method_entry;
use crate::lang::vm::threaded::hot::kinds::{Bare, Ints, Reals};
use crate::lang::vm::threaded::turn::Turn;

#[inline(always)]
pub fn compare_reals<T: Test, const WHEN: bool>(turn: &mut Turn) -> Option<()> {
    turn.leap_if(T::holds(Reals::real(turn.slot(turn.op.a)), Reals::real(turn.slot(turn.op.b))) == WHEN)
}

/// The start, the end and the step are in the registers `a`, `b` and `c`.
#[inline(always)]
pub fn start_count(turn: &mut Turn) -> Option<()> {
    let (Int(start), Int(last), Int(by)) = (turn.a(), turn.b(), turn.c()) else { return None };
    let end = last.checked_add(if turn.op.flag { by.signum() } else { 0 }).filter(|_| by != 0)?;
    turn.fill(turn.op.c, by);
    turn.keep::<Ints>(turn.op.b, end);
    begin(turn, start, if by > 0 { start < end } else { start > end })
}

#[inline(always)]
pub fn start_from_zero(turn: &mut Turn) -> Option<()> {
    let Int(end) = turn.b() else { return None };
    turn.fill(turn.op.b, end);
    begin(turn, 0, end > 0)
}

#[inline(always)]
fn begin(turn: &mut Turn, start: i64, has_rounds: bool) -> Option<()> {
    if has_rounds {
        turn.keep::<Ints>(turn.op.to, start);
    }
    turn.leap_if(!has_rounds)
}

#[inline(always)]
fn go_round(turn: &mut Turn, next: i64, goes_on: bool) -> Option<()> {
    if goes_on {
        turn.keep::<Ints>(turn.op.to, next);
    }
    turn.leap_if(goes_on)
}

#[inline(always)]
pub fn count_up(turn: &mut Turn) -> Option<()> {
    let next = turn.slot(turn.op.to).wrapping_add(1);
    go_round(turn, next, next < turn.slot(turn.op.a))
}

#[inline(always)]
pub fn count_by(turn: &mut Turn) -> Option<()> {
    let (end, by) = (turn.slot(turn.op.a), turn.slot(turn.op.b));
    let next = turn.slot(turn.op.to).checked_add(by)?;
    go_round(turn, next, if by > 0 { next < end } else { next > end })
}

/// Adds `number` to the counter, and goes on while it passes the test against the slot `a`, or that global.
#[inline(always)]
pub fn step<T: Test, const TO_GLOBAL: bool>(turn: &mut Turn) -> Option<()> {
    let end = if TO_GLOBAL { Ints::bare(turn.global(turn.op.a)?)? } else { turn.slot(turn.op.a) };
    let next = i32::try_from(turn.slot(turn.op.to).wrapping_add(turn.op.number)).ok()?.into();
    turn.keep::<Ints>(turn.op.to, next);
    turn.leap_if(T::holds(next, end))
}

/// The list and the position are in the registers `a` and `b`.
#[inline(always)]
pub fn take_item<T: Item, K: Bare>(turn: &mut Turn) -> Option<()> {
    let (List(list) | Tuple(list), Int(at)) = (turn.a(), turn.b()) else { return None };
    let items = &turn.object(list)?.items;
    let Some(item) = items.packed_at::<T>(at as usize) else {
        return if at as usize >= items.len() { turn.onward() } else { None };
    };
    let item = K::bare(item)?;
    turn.put(turn.op.b, Int(at + 1));
    turn.keep::<K>(turn.op.to, item);
    turn.leap()
}

/// Checks that the register `a` holds the function that `number` names. A closure's cells go to the registers from `to`.
#[inline(always)]
pub fn check_callee(turn: &mut Turn) -> Option<()> {
    match turn.a() {
        Value::Function(function) if function == turn.op.number as usize => {}
        Value::Closure(closure) => {
            let closure = turn.object(closure).filter(|closure| i64::from(closure.function) == turn.op.number)?;
            turn.window[usize::from(turn.op.to)..]
                .iter()
                .zip(&closure.cells)
                .for_each(|(register, &cell)| register.set(cell));
        }
        _ => return None,
    }
    turn.onward()
}

/// Checks that the site in `target`, called on the register `a` with `c` arguments, leads to the entry in `number`.
#[inline(always)]
pub fn check_method(turn: &mut Turn) -> Option<()> {
    if i64::from(method_entry(turn)?) == turn.op.number { turn.onward() } else { None }
}

/// Unpacks the register `a`, a pair of whole numbers, to `to` and `b`.
#[inline(always)]
pub fn unpack_ints(turn: &mut Turn) -> Option<()> {
    let (List(pair) | Tuple(pair)) = turn.a() else { return None };
    let &[Int(first), Int(second)] = turn.object(pair)?.items.plain()? else { return None };
    turn.keep::<Ints>(turn.op.to, first);
    turn.keep::<Ints>(turn.op.b, second);
    turn.onward()
}

/// Reads the world's cell at the slots `a` and `b`.
#[inline(always)]
pub fn read_cell(turn: &mut Turn) -> Option<()> {
    let (x, y) = (turn.slot(turn.op.a), turn.slot(turn.op.b));
    let Int(content) = turn.vm.world.quickly(CellCommand::Get, x, y, y) else { return None };
    turn.keep::<Ints>(turn.op.to, content);
    turn.onward()
}
