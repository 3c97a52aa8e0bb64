//! The teacher's TOML file.

use super::support::{Desk, RIGHT, right};

fn desk_with(config: &str) -> Desk {
    let desk = Desk::new();
    desk.put("lab.toml", config).put("anna/part1.py", right(1)).put("anna/part3.py", right(3));
    desk
}

#[test]
fn weights_gate_and_scale_make_the_mark() {
    let scale = "[scale]\n5 = 9\n\"4+\" = 3.5\n2 = 0\n";
    for (settings, points, mark) in [
        ("weights = [1, 2, 2.5, 2, 2.5]", 1.0, "2"),
        ("weights = [1, 2, 2.5, 2, 2.5]\ngate\u{a0}= 0", 3.5, "4+"),
        ("[weights]\npart2 = 0", 25.0, "5"),
    ] {
        let graded = desk_with(&format!("{settings}\n{scale}")).grade(&["anna", "--config", "lab.toml"]);
        let student = &graded.0["students"][0];
        assert_eq!((student["points"].as_f64(), student["mark"].as_str()), (Some(points), Some(mark)), "{settings}");
    }
}

#[test]
fn limits_aliases_and_readings_apply_and_flags_win() {
    let desk = desk_with("seed = 7\n[limits]\nsteps = 3\n");
    let graded = desk.grade(&["anna", "--config", "lab.toml", "--part", "3"]);
    assert_eq!((graded.verdicts(0), graded.0["seed"].as_u64()), (vec!["step-limit"], Some(7)));
    assert_eq!(desk.grade(&["anna", "--config", "lab.toml", "--part", "3", "--seed", "8"]).0["seed"], 8);

    desk.put("lab.toml", "[aliases]\n\"бабах\" = \"pop\"\n").put("z3.py", right(3).replace("pop(", "бабах("));
    assert_ne!(desk.grade(&["z3.py"]).verdicts(0), [RIGHT]);
    assert_eq!(desk.grade(&["z3.py", "--config", "lab.toml"]).verdicts(0), [RIGHT]);

    desk.put("lab.toml", "[readings]\ninto-empty = \"never\"\n");
    let reading = |flags: &[&str]| {
        desk.grade(&[&["anna/part1.py", "--config", "lab.toml"], flags].concat()).parts(0)[0]["reading"][0].clone()
    };
    assert_eq!([reading(&[]), reading(&["--reading", "into-empty=swap"])], ["into-empty=never", "into-empty=swap"]);
}

#[test]
fn a_mistake_is_refused_with_its_place_and_a_suggestion() {
    for (config, expected) in [
        ("\nwieghts = [1, 1, 1, 1, 1]", ["lab.toml:2:1", "did you mean `weights`?"]),
        ("[limits]\nstep = 5", ["lab.toml:2:1", "did you mean `steps`?"]),
        ("[readings]\nscore = \"totl\"", ["lab.toml:2:1", "did you mean `total`?"]),
        ("[scale]\n2 = 0\nseed = 5", ["lab.toml:3:1", "above the first [section]"]),
        ("steps = 5", ["lab.toml:1:1", "under [limits]"]),
        ("weights = [1, 2]", ["lab.toml:1:11", "5 in all"]),
        ("weights = [1, 2, -3, 4, nan]", ["lab.toml:1:18", "from 0 to"]),
        ("gate = 50", ["lab.toml:1:8", "0.5 is half"]),
        ("gate = 0,5", ["lab.toml:1:", "not valid TOML"]),
        ("[scale]\n5 = 85", ["lab.toml:1:1", "no mark for 0 points"]),
        ("[scale]\n5 = 185", ["lab.toml:2:5", "add up to 100"]),
    ] {
        let refusal = desk_with(config).refusal(&["anna", "--config", "lab.toml"]);
        assert!(expected.iter().all(|words| refusal.contains(words)), "{config}\n{refusal}");
    }
}
