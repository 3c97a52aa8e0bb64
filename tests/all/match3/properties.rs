//! The solver agrees with the naive one on random fields.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::naive::{Board, DIRECTIONS};
use super::solve;

fn boards(widths: RangeInclusive<usize>, heights: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    (widths, heights, 0..=1u8, 2..=5u8).prop_flat_map(|(width, height, lowest, highest)| {
        prop::collection::vec(prop::collection::vec(lowest..=highest, height), width).prop_map(Board)
    })
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn into_empty() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["swap", "never", "fall"][..])
}

fn assert_best_move(board: &Board, part: usize, total: bool, into_empty: &str) {
    let reading = format!("score={},into-empty={into_empty}", if total { "total" } else { "largest" });
    let answer = &solve(part, &board.rows().join("/"), "", &reading)["answer"];
    let score = |from, offset| board.score(from, offset, part, total, into_empty);
    let scores = board.places().into_iter().flat_map(|from| DIRECTIONS.map(|(_, offset)| score(from, offset)));
    let best = scores.max().unwrap();
    assert_eq!(answer["score"].as_u64().unwrap_or(0), best as u64);
    if let Some((_, offset)) = DIRECTIONS.into_iter().find(|(name, _)| answer["dir"] == *name) {
        let from = (answer["x"].as_i64().unwrap() as i32, answer["y"].as_i64().unwrap() as i32);
        assert_eq!(score(from, offset), best);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn legality(board in boards(1..=5, 1..=5), place: prop::sample::Index, direction in 0..4usize, rule in into_empty()) {
        let (from, (name, offset)) = (*place.get(&board.places()), DIRECTIONS[direction]);
        let input = format!("{} {} {name}", from.0, from.1);
        let found = solve(1, &board.rows().join("/"), &input, &format!("into-empty={rule}"));
        prop_assert_eq!(&found["answer"], board.score(from, offset, 4, false, rule) > 0);
    }

    #[test]
    fn popping(board in boards(1..=9, 1..=9), place: prop::sample::Index, chain: bool) {
        let (rows, cell) = (board.rows().join("/"), *place.get(&board.places()));
        let one = solve(2, &rows, &format!("{} {}", cell.0, cell.1), if chain { "pop=chain" } else { "pop=cross" });
        for (found, popped) in [(one, board.combination(cell, chain)), (solve(3, &rows, "", ""), board.all_lines())] {
            prop_assert_eq!(&found["field"], &serde_json::json!(board.without(&popped).rows()));
            prop_assert_eq!(&found["answer"], popped.len());
        }
    }

    #[test]
    fn best_moves(board in boards(1..=8, 1..=8), part in 4..=5usize, total: bool, rule in into_empty(), rest in 0..4) {
        assert_best_move(&if rest > 0 { board.at_rest() } else { board }, part, total, rule);
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    /// The solver keeps a column in words of 64 cells.
    #[test]
    fn cascades_across_words(narrow in boards(3..=3, 64..=70), tall in boards(1..=1, 129..=135), tallest in boards(1..=1, 257..=262)) {
        for mut board in [narrow, tall, tallest] {
            // Lines are broken up, since letting them pop would leave the columns short.
            while let Some(&(x, y)) = board.all_lines().iter().nth(1) {
                let ball = &mut board.0[x as usize][y as usize];
                *ball = *ball % 5 + 1;
            }
            assert_best_move(&board, 5, false, "swap");
        }
    }
}
