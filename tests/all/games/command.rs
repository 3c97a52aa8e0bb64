//! The command itself: finding games, options and key scripts.

use super::{ARCADE, Folder, assert_shows};

#[test]
fn the_list_has_every_game() {
    let list = Folder::new().play("").output;
    let listed: Vec<_> = list.split("\n\n").next().unwrap().lines().filter_map(|line| line.split(' ').next()).collect();
    let names: Vec<_> = listed.into_iter().filter(|name| !name.is_empty()).collect();
    assert_eq!(names, [&["life"], &ARCADE[..]].concat());
}

#[test]
fn a_printed_game_plays_like_the_bundled_one() {
    let folder = Folder::new();
    let source = folder.play("pong --source").output;
    let folder = folder.with("mine.m3", source);
    assert_eq!(folder.frame("mine.m3", 90), folder.frame("pong", 90));
    assert_shows(&folder.play("arcade --source").output, "function play(");
}

#[test]
fn a_seed_decides_the_game() {
    let frame = |seed| Folder::new().frame(&format!("match3 --seed {seed}"), 0);
    assert_eq!(frame(5), frame(5));
    assert_ne!(frame(5), frame(6));
}

#[test]
fn wrong_calls_are_explained() {
    let folder = Folder::new();
    folder.assert_fails("tetirs", 2, "did you mean `tetris`?");
    folder.assert_fails("folder/mine.m3", 2, "no such file");
    folder.assert_fails("snake", 2, "--headless");
    folder.assert_fails("tetris level", 2, "KEY=VALUE");
    folder.assert_fails("tetris levle=2", 2, "did you mean `level`?");
    folder.assert_fails("snake speed=2", 2, "no option `speed`");
    folder.assert_fails("tetris level=2 level=3", 2, "given twice");
    folder.assert_fails("tetris level=16", 2, "a whole number from 1 to 15");
    folder.assert_fails("minesweeper size=huge", 2, "small, medium, large");
    folder.assert_fails("life board=missing.txt", 2, "cannot read `missing.txt`");
    folder.assert_fails("tetris level=0 --lang ru", 2, "нужно целое число от 1 до 15");
}

#[test]
fn options_take_the_type_of_their_default() {
    let program =
        "print(option('n', 1) + 1, option('r', 0.5) * 2, option('b', False), option('t', None), option('u', 7))";
    let folder = Folder::new().with("game.py", program);
    assert_eq!(folder.frame("game.py n=4 r=1,5 B=да t=a=b", 0), "5 3.0 True a=b 7\n");
    folder.assert_fails("game.py n=4.5", 2, "`n=4.5`: expected a whole number");
}

#[test]
fn a_game_reads_only_a_file_that_the_player_names() {
    let folder = Folder::new().with("game.py", "print(option_file('secret'))").with("secret", "one\r\n\ttwo \r\n");
    assert_eq!(folder.frame("game.py", 0), "None\n");
    assert_eq!(folder.frame("game.py secret=secret", 0), "['one', '        two']\n");
}

#[test]
fn only_the_bundled_library_can_be_imported() {
    let folder = Folder::new().with("game.m3", "import helper\nprint(secret)").with("helper.m3", "secret = 42");
    let run = folder.play("game.m3 --headless --ticks 0");
    assert_eq!((run.status, run.output.as_str()), (Some(1), ""));
}

const KEY_LOGGER: &str = "
for tick in range(1, 7):
    next_frame()
    print(tick, ' '.join(pressed_keys()), held('up'))
";

#[test]
fn a_script_presses_and_holds_keys() {
    let expected = "1  False\n2 up True\n3 left space True\n4 w True\n5  False\n6 1 False\n";
    let plain = "# a comment\n2-4 up\n3 left space  # both\nw\n\n6 1\n";
    let typed = "\u{feff}6;1\r\n2–4:\tвверх\r\n3, Left, SPACE\r\n  Ц";
    for script in [plain, typed] {
        let folder = Folder::new().with("game.py", KEY_LOGGER).with("keys", script);
        assert_eq!(folder.frame("game.py --keys keys", 100), expected);
    }
}

#[test]
fn a_wrong_script_line_is_shown() {
    let cases =
        [("5 lfet", "did you mean `left`?"), ("0 up", "from 1"), ("9-5 up", "`9-5` is not a tick"), ("7", "no key")];
    for (line, words) in cases {
        let folder = Folder::new().with("keys", format!("1 up\n{line}\n"));
        folder.assert_fails("snake --headless --ticks 1 --keys keys", 2, words);
        folder.assert_fails("snake --headless --ticks 1 --keys keys", 2, "keys:2");
    }
}

#[test]
fn the_first_game_in_the_manual_can_be_won() {
    let manual = include_str!("../../../docs/games.md");
    let program = manual.split("## Your first game").nth(1).unwrap().split("```").nth(1).unwrap();
    let folder = Folder::new().with("catch.m3", program).with("keys", "1-10 left");
    assert_shows(&folder.frame("catch.m3", 60), "Caught: 1");
    assert_shows(&folder.frame("catch.m3 --keys keys", 60), "Caught: 0");
}
