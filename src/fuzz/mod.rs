//! Mutation fuzzing of everything that reads a user's bytes. Nothing may panic.
//!
//! Each target runs a few seeded rounds with the other tests. For a long run:
//! `SHARIK_FUZZ_SECONDS=600 cargo test --lib fuzz::at_length -- --ignored --nocapture`.

mod calls;
mod costs;
mod mutate;
mod targets;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use self::targets::{Seeds, TARGETS};
use crate::base::dice::Dice;
use crate::cli::stack;

const QUICK_ROUNDS: u64 = 150;
/// A long run reports an input that takes longer than this.
const SLOW: Duration = Duration::from_secs(2);

#[test]
fn no_mutated_input_panics() {
    stack::with_room(|| {
        let seeds = Seeds::load();
        for (target, round) in TARGETS.iter().flat_map(|target| (0..QUICK_ROUNDS).map(move |round| (target, round))) {
            let input = (target.make)(&seeds, &mut Dice::new(1, round));
            let outcome = catch_unwind(AssertUnwindSafe(|| (target.run)(&input)));
            assert!(
                outcome.is_ok(),
                "{} panicked on {}:\n{}",
                target.name,
                input.name,
                String::from_utf8_lossy(&input.bytes)
            );
        }
    });
}

/// Keeps one input for each place that panics, and each slow one, under `target/fuzz/`.
#[test]
#[ignore = "runs for SHARIK_FUZZ_SECONDS"]
fn at_length() {
    static PANIC: Mutex<String> = Mutex::new(String::new());

    let setting = |name: &str, usual: u64| std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(usual);
    let (length, seed) = (Duration::from_secs(setting("SHARIK_FUZZ_SECONDS", 60)), setting("SHARIK_FUZZ_SEED", 2));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/fuzz");
    std::fs::create_dir_all(&folder).unwrap();
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| {
        *PANIC.lock().unwrap() = panic.location().map(ToString::to_string).unwrap_or_default()
    }));

    let faults = stack::with_room(|| {
        let (seeds, start, mut faults) = (Seeds::load(), Instant::now(), BTreeSet::new());
        let mut spent = TARGETS.map(|_| (Duration::ZERO, 0));
        for round in (0..).take_while(|_| start.elapsed() < length) {
            let turn = (0..TARGETS.len()).min_by_key(|&turn| spent[turn].0 / TARGETS[turn].share).unwrap();
            let (target, began) = (&TARGETS[turn], Instant::now());
            let input = (target.make)(&seeds, &mut Dice::new(seed, round));
            // An abort or a hang leaves no other trace.
            std::fs::write(
                folder.join(format!("running-{seed}")),
                [input.name.as_bytes(), b"\n", &input.bytes].concat(),
            )
            .unwrap();
            let fault = match catch_unwind(AssertUnwindSafe(|| (target.run)(&input))) {
                Err(_) => Some(PANIC.lock().unwrap().clone()),
                Ok(()) => (began.elapsed() > SLOW).then(|| format!("{:?} in round {round}", began.elapsed())),
            };
            if let Some(fault) = fault.filter(|fault| faults.insert(fault.clone())) {
                let kept = folder.join(format!("{seed}-{round}-{}", input.name));
                std::fs::write(&kept, &input.bytes).unwrap();
                println!("{}: {fault}: {}", target.name, kept.display());
            }
            spent[turn] = (spent[turn].0 + began.elapsed(), spent[turn].1 + 1);
        }
        for (target, (time, rounds)) in TARGETS.iter().zip(spent) {
            println!("{}: {rounds} inputs in {} s", target.name, time.as_secs());
        }
        faults
    });
    std::panic::set_hook(usual_hook);
    assert_eq!(faults, BTreeSet::new());
}
