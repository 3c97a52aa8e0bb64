//! The arcade games, replayed into the events that define them and through random keys.

use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{ARCADE, Folder, assert_shows};

/// Each `tests/fixtures/games/GAME/EVENT.keys` is a key script whose comments say what it must lead to:
/// `# options: …`, then any number of `# tick N shows: TEXT` and `# tick N lacks: TEXT`.
fn replay_all(game: &str) {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/games").join(game);
    let paths: Vec<_> = scripts.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let script = std::fs::read_to_string(&path).unwrap();
        let options = script.lines().find_map(|line| line.strip_prefix("# options: ")).unwrap_or("");
        let checks: Vec<_> = script.lines().filter_map(|line| line.strip_prefix("# tick ")).collect();
        assert!(!checks.is_empty(), "{path:?} checks nothing");
        let folder = Folder::new().with("keys", &script);
        let mut latest: Option<(&str, String)> = None;
        for check in checks {
            let (head, text) = check.split_once(": ").unwrap();
            let (tick, verb) = head.split_once(' ').unwrap();
            let frame = match latest.take_if(|(earlier, _)| *earlier == tick) {
                Some((_, frame)) => frame,
                None => folder.frame(&format!("{game} {options} --keys keys"), tick.parse().unwrap()),
            };
            let found = if frame.contains(text) { "shows" } else { "lacks" };
            assert_eq!(found, verb, "{path:?}: {check}\n{frame}");
            latest = Some((tick, frame));
        }
    }
}

/// Taps and holds of every key but the ones that quit. The same script comes from the same seed.
fn random_keys(seed: u64, ticks: u32) -> String {
    let common = ["left", "right", "up", "down", "space", "w", "a", "s", "d", "enter"];
    let rare = ["f", "u", "z", "n", "b", "h", "1", "2", "3", "r", "p p", "+", "-"];
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let line = |tick| {
        let key = if below(100) == 0 { rare[below(rare.len())] } else { common[below(common.len())] };
        format!("{tick}-{} {key}\n", tick as usize + below(12))
    };
    (1..ticks).step_by(3).map(line).collect()
}

fn survive_random_keys(game: &str, ticks: u32) {
    for (seed, lang) in [(1, "en"), (2, "ru")] {
        let folder = Folder::new().with("keys", random_keys(seed, ticks));
        let frame = folder.frame(&format!("{game} --seed {seed} --lang {lang} --keys keys"), ticks.into());
        assert!(frame.ends_with(if lang == "en" { "Q quit\n" } else { "Q выход\n" }), "{frame}");
    }
}

macro_rules! games {
    ($($game:ident)*) => {$(
        mod $game {
            #[test]
            fn reaches_its_defining_events() {
                super::replay_all(stringify!($game));
            }

            #[test]
            fn survives_random_keys() {
                super::survive_random_keys(stringify!($game), 4000);
            }
        }
    )*};
}

games!(snake invaders sokoban tetris breakout xonix pacman minesweeper pong lander volleyball frogger match3);

#[test]
fn life_survives_random_keys() {
    survive_random_keys("life size=20", 2000);
}

#[test]
fn every_game_pauses_restarts_and_quits() {
    let folder = Folder::new().with("pause", "5 p\n9 left space").with("restart", "5 p\n9 r").with("quit", "5 q");
    for game in ARCADE {
        let frame = |keys, ticks| folder.frame(&format!("{game} --keys {keys}"), ticks);
        assert_shows(&frame("pause", 5), "PAUSED");
        assert_eq!(frame("pause", 5), frame("pause", 90), "{game}");
        assert!(!frame("restart", 9).contains("PAUSED"), "{game}");
        assert_eq!(frame("quit", 4), frame("quit", 1 << 40), "{game}");
    }
}

#[test]
fn sokoban_reads_xsb_files() {
    let levels =
        "; Two levels\r\n\r\n#####\r\n#@$.#\r\n#####\r\nTitle: One\r\n\r\n; 2\r\n--####\r\n###__#\r\n#+$*-#\r\n######";
    let folder = Folder::new().with("levels", levels).with("keys", "right\nspace");
    assert_shows(&folder.frame("sokoban levels=levels --keys keys", 1), "Solved!");
    assert_shows(&folder.frame("sokoban levels=levels --keys keys", 2), "Level 2/2   Moves 0   Pushes 0   Boxes 1/2");
}

#[test]
fn sokoban_pushes_one_box_at_a_time() {
    let folder = Folder::new().with("levels", "#######\n#@$$..#\n#######").with("keys", "right");
    assert_shows(&folder.frame("sokoban levels=levels --keys keys", 1), "Moves 0");
}

#[test]
fn sokoban_explains_a_wrong_level() {
    let cases = [
        ("notes", "no level"),
        ("; 1\n#####\n# $.#\n#####", "line 2: a level needs exactly one player"),
        ("#####\n#@$$#\n#####", "boxes: 2, goals: 0"),
        ("#####\n#@$.#\n## ##", "has a gap"),
        ("#####\n#@x.#\n#####", "line 2: `x` is not a sign"),
    ];
    for (levels, words) in cases {
        Folder::new().with("levels", levels).assert_fails("sokoban levels=levels", 2, words);
    }
}

#[test]
fn the_match3_hint_is_the_labs_answer_to_part_5() {
    let fields = [
        ("43412\n12214\n15255\n34353\n13241", "1 0 up: 13", "up", "3+6+4"),
        ("542443\n521315\n134532\n142522\n223433\n134512", "3 0 up: 19", "up", "3+4+6+6"),
    ];
    for (field, hint, direction, waves) in fields {
        let folder = Folder::new().with("field", field).with("keys", format!("5 h\nspace\n{direction}"));
        assert_shows(&folder.frame("match3 field=field --keys keys", 5), hint);
        assert_shows(&folder.frame("match3 field=field --keys keys", 200), waves);
    }
}
