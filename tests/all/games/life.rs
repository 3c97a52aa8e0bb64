//! Life: Conway's patterns, each tribal rule, the options and the endings.

use std::collections::BTreeSet;

use super::{Folder, assert_shows};

/// The rows between the two lines of heading and the line of keys.
fn rows_of(frame: &str) -> Vec<&str> {
    let lines: Vec<_> = frame.lines().collect();
    lines[2..lines.len() - 1].to_vec()
}

/// Boards are written here with a space between rows.
#[track_caller]
fn frame_after(board: &str, options: &str, generations: u64) -> String {
    Folder::new().with("board", board.replace(' ', "\n")).frame(&format!("life board=board {options}"), generations)
}

#[track_caller]
fn after(board: &str, generations: u64) -> String {
    rows_of(&frame_after(board, "", generations)).join(" ")
}

fn middle_after_one(board: &str, seed: u64) -> char {
    rows_of(&frame_after(board, &format!("--seed {seed}"), 1))[1].chars().nth(1).unwrap()
}

/// `pattern` with `margin` dead cells on each side.
fn padded(pattern: &str, margin: usize) -> String {
    let side = ".".repeat(margin);
    let rows: Vec<_> = pattern.split(' ').map(|row| format!("{side}{row}{side}")).collect();
    let blank = vec![".".repeat(rows[0].len()); margin];
    [blank.clone(), rows, blank].concat().join(" ")
}

#[test]
fn still_lifes_stay() {
    for board in ["%% %%", ".%%. %..% .%%.", ".%%. %..% .%.% ..%."] {
        assert_eq!(after(board, 5), board);
    }
}

#[test]
fn oscillators_return_after_their_periods() {
    assert_eq!(after("... %%% ...", 1), ".%. .%. .%.");
    let (toad, pentadecathlon) = (padded(".%%% %%%.", 1), padded("..%....%.. %%.%%%%.%% ..%....%..", 4));
    for (board, period) in [(toad, 2), (pentadecathlon, 15)] {
        assert_eq!((1..=period).find(|&generations| after(&board, generations) == board), Some(period));
    }
}

#[test]
fn a_glider_moves_and_stops_at_the_edge() {
    let glider = ".%... ..%.. %%%.. ..... .....";
    assert_eq!(after(glider, 0), glider);
    assert_eq!(after(glider, 4), "..... ..%.. ...%. .%%%. .....");
    assert_eq!(after(glider, 40), "..... ..... ..... ...%% ...%%");
}

#[test]
fn diehard_vanishes_in_generation_130() {
    let frame = frame_after(&padded("......%. %%...... .%...%%%", 20), "win=extinct", 500);
    assert_shows(&frame, "Generation 130 ");
    assert_shows(&frame, "All the tribes have died out");
}

#[test]
fn each_tribal_rule_holds() {
    let cases = [
        ("%.. .%. ...", '.', "one neighbour is too few"),
        ("%.% .%. +.+", '.', "four neighbours are too many, whatever their tribes"),
        ("%.% .%. ...", '%', "two of its own"),
        ("%.% .%. +..", '%', "two of its own and a stranger"),
        ("%.+ .%. ...", '.', "one of its own and a stranger"),
        ("+.+ .%. +..", '.', "three strangers neither keep nor convert it"),
        ("+.+ ... +..", '+', "three of one tribe give birth"),
        ("%.% ... +..", '.', "three of mixed tribes do not"),
        ("%%% +.+ &&#", '%', "birth, whoever else is near"),
        ("%%% %.. ...", '.', "four of one tribe do not"),
        ("%%% %.+ .++", '+', "exactly three beats four"),
    ];
    for (board, expected, rule) in cases {
        assert_eq!(middle_after_one(board, 1), expected, "{rule}");
    }
}

#[test]
fn a_seeded_draw_decides_between_two_tribes() {
    let winners = || (0..12).map(|seed| middle_after_one("%%% &.& +++", seed)).collect::<Vec<_>>();
    assert_eq!(winners(), winners());
    assert_eq!(BTreeSet::from_iter(winners()), BTreeSet::from(['%', '+']));
}

#[test]
fn each_ending_stops_the_game() {
    let blinker_and_pair = "...... %%%..+ .....+";
    assert_shows(&frame_after(blinker_and_pair, "", 9), "Generation 9 ");
    assert_shows(&frame_after(blinker_and_pair, "win=still", 9), "Generation 9 ");
    assert_shows(&frame_after(blinker_and_pair, "win=extinct", 9), "Generation 9 ");
    let last_tribe = frame_after(blinker_and_pair, "win=last-tribe", 9);
    assert_shows(&last_tribe, "Generation 1 ");
    assert_shows(&last_tribe, "The last tribe is %");
    let still = frame_after("%% %.", "win=still", 9);
    assert_shows(&still, "Generation 2 ");
    assert_shows(&still, "Nothing changes");
    assert_shows(&frame_after("%.+", "win=last-tribe", 9), "died out");
}

#[test]
fn a_random_board_follows_its_options() {
    let frame = Folder::new().frame("life size=59x11 tribes=8 cells=40", 0);
    let rows = rows_of(&frame);
    let living: Vec<_> = rows.concat().chars().filter(|&sign| sign != '.').collect();
    assert_eq!((rows[0].len(), rows.len(), living.len(), BTreeSet::from_iter(&living).len()), (59, 11, 40, 8));

    let size = |seed| {
        let frame = Folder::new().frame(&format!("life --seed {seed}"), 20);
        [rows_of(&frame)[0].len(), rows_of(&frame).len()]
    };
    let sides: BTreeSet<_> = (0..8).flat_map(size).collect();
    assert!(sides.len() > 4 && sides.iter().all(|side| (11..=59).contains(side)), "{sides:?}");
}

#[test]
fn keys_pause_step_and_change_the_speed() {
    let folder = Folder::new().with("keys", "3 p\n6 n\n7 + +\n20 r -");
    assert_shows(&folder.frame("life size=11 --keys keys", 10), "Generation 3  11x11  50 ms");
    assert_shows(&folder.frame("life size=11 --keys keys", 10), "PAUSED");
    assert_shows(&folder.frame("life size=11 --keys keys", 22), "Generation 2 ");
}

#[test]
fn a_printed_frame_loads_again() {
    for lang in ["en", "ru"] {
        let frame = Folder::new().frame(&format!("life tribes=8 --lang {lang}"), 3);
        let loaded = Folder::new().with("board", &frame).frame("life board=board", 0);
        assert_eq!(rows_of(&loaded), rows_of(&frame));
    }
}

#[test]
fn a_board_may_be_any_size_and_saved_any_way() {
    assert_eq!(after("%", 1), ".");
    assert_eq!(after(&padded("%%%", 100), 2), padded("%%%", 100));
    for board in ["\u{feff}My board\r\n\r\n  .%.\r\n  ж.% ", ". % .\nж\t.\t%", ".;%;.\nж, ., %\n"] {
        assert_eq!(rows_of(&Folder::new().with("board", board).frame("life board=board", 0)), [".%.", "ж.%"]);
    }
}

#[test]
fn wrong_boards_and_options_are_explained() {
    let folder = Folder::new().with("ragged", "...\n\n.%\n").with("empty", "").with("gap", "%% .\n");
    folder.assert_fails("life board=ragged", 2, "line 3: this row has 2 cells, but the first has 3");
    folder.assert_fails("life board=empty", 2, "no rows");
    folder.assert_fails("life board=gap", 2, "line 1: a dead cell is `.`");
    folder.assert_fails("life board=ragged size=20", 2, "leave those options out");
    folder.assert_fails("life size=10", 2, "11 to 59");
    folder.assert_fails("life size=20x60", 2, "11 to 59");
    folder.assert_fails("life size=11 cells=122", 2, "only 121 cells");
    folder.assert_fails("life tribes=3 cells=2", 2, "at least one cell");
    folder.assert_fails("life win=first", 2, "last-tribe");
}
