//! Looks for work that a built-in hides from the step limit, by timing endless loops of random calls on large values.

use std::collections::BTreeMap;
use std::time::Instant;

use super::calls::{self, is_callable};
use super::targets::machine;
use crate::base::dice::Dice;
use crate::cli::stack;
use crate::lang::runtime::{FaultKind, Limits};
use crate::lang::stdlib;
use crate::lang::syntax::Dialect;
use crate::lang::vm::Ending;

const STEPS: u64 = 1_000_000;
const GROWN_BYTES: usize = 2 << 20;
const DRAWS: usize = 150;
/// Calls that work are timed until there have been this many.
const TIMED_DRAWS: usize = 16;
/// How many times dearer than a step of an empty loop a step may be.
const MOST_RATIO: f64 = 5.0;

const VALUES: &[&str] = &[
    "0",
    "1",
    "3",
    "2000",
    "0.1",
    "1e300",
    "'a'",
    "'12'",
    "'up left'",
    "'%5d {0:>3}'",
    "'%.3f {0:F2}'",
    "'ab 1' * 2000",
    "'ёж,1' * 2000",
    "' ' * 8000",
    "'1' * 8000",
    "[3, 1, 2]",
    "[3, 1, 2] * 2000",
    "[0.5, 1e300] * 2000",
    "['b', 'ёж'] * 2000",
    "[[1, 2], [3, 4]] * 1000",
    "{1, 2}",
    "{*range(4000)}",
    "{'a': 1}",
    "{i: i for i in range(4000)}",
    "range(4000)",
    "lambda *a: 1",
];

/// The seconds that an endless loop of `call` takes to run out of steps, if that is how it ends.
fn seconds(dialect: Dialect, call: &str, values: &[&str]) -> Option<f64> {
    let setup: String = values.iter().enumerate().map(|(place, value)| format!("v{place} = {value}\n")).collect();
    let parsed = calls::parse_as(dialect, &format!("{setup}while True:\n    {call}\n"))?;
    let mut vm = machine(&parsed, Limits { steps: STEPS, ..Limits::default() })?;
    let start = Instant::now();
    let ran_out = matches!(vm.run(), Ending::Failed(fault) if fault.kind == FaultKind::StepLimit);
    // Fresh pages are slow, but a loop that keeps taking them soon meets another limit.
    (ran_out && vm.heap.bytes < GROWN_BYTES && vm.depth() < 100).then(|| start.elapsed().as_secs_f64())
}

#[test]
#[ignore = "a measurement, for a release build on a quiet machine"]
fn of_built_ins() {
    let dear = stack::with_room(|| {
        let (mut dice, mut dear) = (Dice::new(1, 0), BTreeMap::new());
        let best = |dialect, call: &str, values: &[&str]| {
            (0..3).filter_map(|_| seconds(dialect, call, values)).reduce(f64::min)
        };
        let empty_loop = || best(Dialect::Python, "pass", &[]).unwrap();
        for dialect in Dialect::ALL {
            let listings = stdlib::libraries(dialect).into_iter().take(2).flat_map(|library| library.listings());
            for listing in listings.filter(|listing| is_callable(listing)) {
                let (unit, mut timed) = (empty_loop(), 0);
                for _ in 0..DRAWS {
                    let count = calls::arity(listing, &mut dice);
                    let values: Vec<&str> = (0..count.max(1)).filter_map(|_| dice.pick(VALUES)).collect();
                    let names: Vec<String> = (0..values.len()).map(|place| format!("v{place}")).collect();
                    let call = calls::written(listing, count, &Vec::from_iter(names.iter().map(String::as_str)));
                    let Some(first) = seconds(dialect, &call, &values) else { continue };
                    let again = || best(dialect, &call, &values).map(|time| time / empty_loop());
                    if let Some(ratio) =
                        (first > MOST_RATIO * unit).then(again).flatten().filter(|&ratio| ratio > MOST_RATIO)
                    {
                        dear.insert(format!("{} {call} with {}", dialect.name(), values.join("; ")), ratio);
                    }
                    timed += 1;
                    if timed == TIMED_DRAWS {
                        break;
                    }
                }
            }
        }
        dear
    });
    dear.iter().for_each(|(call, ratio)| println!("{ratio:6.1} {call}"));
    assert_eq!(dear.len(), 0, "some steps are dearer than {MOST_RATIO} plain ones");
}
