//! Mistakes that show in what a program does to the field, whatever it answers.

use super::Mistake;
use crate::worlds::field::Event;
use crate::worlds::field::{Direction, Field};

/// What went wrong in a search for the best move, from the log of one run.
pub fn of_search(start: &Field, log: &[Event]) -> Option<Mistake> {
    let balls = |field: &Field| field.cells().filter(|&cell| field[cell] != 0).count();
    let mut field = start.clone();
    let mut found = None;
    let mut swapped_while_falling = false;
    for event in log {
        let was_changed = field != *start;
        let tried = match *event {
            Event::Move { step, made } if field.holds(step) && field[step.from] != 0 && field[step.to()] != 0 => {
                Some((step, made))
            }
            _ => None,
        };
        event.apply(&mut field);
        if field == *start {
            if swapped_while_falling {
                return Some(Mistake::FallSwaps);
            }
            // The field was put back in the end, so the moves tried meanwhile may have had a purpose.
            found = found.filter(|_| !was_changed);
        } else if let Some((step, made)) = tried.filter(|_| was_changed) {
            let has_popped = balls(&field) < balls(start);
            swapped_while_falling |= has_popped && made && step.direction == Direction::Down;
            found = found.or(Some(if has_popped { Mistake::NotRestored } else { Mistake::SwapStays }));
        }
    }
    found
}

/// Why a run on a tiny field was still going when its log ended.
pub fn of_endless_run(start: &Field, log: &[Event]) -> Mistake {
    const TAIL: usize = 1000;
    let tail = &log[log.len().saturating_sub(TAIL)..];
    let mut writes = tail.iter().filter_map(|event| match *event {
        Event::Write { cell, old, new } => Some((cell.x, old == 0 && new == 0)),
        _ => None,
    });
    let shifts_nothing = writes.next().is_some_and(|first| first.1 && writes.all(|write| write == first));
    let reads_above =
        tail.iter().any(|event| matches!(event, Event::Read(cell) if cell.y + 1 == start.height() as i32));
    if tail.len() == TAIL && shifts_nothing && reads_above { Mistake::EndlessFall } else { Mistake::Endless }
}
