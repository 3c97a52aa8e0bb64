//! Archives, with a case on each side of their limits.

use crate::support::{Desk, MISSING, RIGHT, right, zip};

/// The writer takes only distinct names in UTF-8, so others of the same length are put in afterwards.
fn rename(archive: &mut [u8], stand_in: &str, name: &[u8]) {
    while let Some(at) = archive.windows(stand_in.len()).position(|window| window == stand_in.as_bytes()) {
        archive[at..at + stand_in.len()].copy_from_slice(name);
    }
}

#[test]
fn names_in_cp866_are_read() {
    let mut archive = zip(&[("AAAAAA/BBBBBBB 3.py", right(3).as_bytes()), ("CCCC\\3.py", right(3).as_bytes())]);
    for (stand_in, name) in [("AAAAAA", "Иванов"), ("BBBBBBB", "Задание"), ("CCCC", "Юдин")] {
        rename(&mut archive, stand_in, &encoding_rs::IBM866.encode(name).0);
    }
    let graded = Desk::new().put("class.zip", archive).grade(&["class.zip", "--part", "3"]);
    assert_eq!(graded.names(), ["Иванов", "Юдин"]);
    assert_eq!(graded.parts(0)[0]["file"], "class.zip/Иванов/Задание 3.py");
    assert_eq!([graded.verdicts(0), graded.verdicts(1)], [[RIGHT], [RIGHT]]);
}

#[test]
fn files_with_the_same_name_are_listed() {
    let mut archive = zip(&[("part3.py", b"stop()"), ("partX.py", right(3).as_bytes())]);
    rename(&mut archive, "partX", b"part3");
    let graded = Desk::new().put("anna.zip", archive).grade(&["anna.zip", "--part", "3"]);
    assert_eq!(graded.verdicts(0), [RIGHT]);
    assert!(graded.review().contains("have the same name"));
}

#[test]
fn archives_nest_four_deep() {
    let nested =
        |depth| (1..depth).fold(zip(&[("part3.py", right(3).as_bytes())]), |inner, _| zip(&[("work.zip", &inner)]));
    let desk = Desk::new();
    let graded =
        desk.put("class/anna.zip", nested(4)).put("class/boris.zip", nested(5)).grade(&["class", "--part", "3"]);
    assert_eq!([graded.verdicts(0), graded.verdicts(1)], [[RIGHT], [MISSING]]);
    assert!(graded.review().contains("nested more than 4 deep"));
}

#[test]
fn a_bomb_costs_only_its_own_part() {
    let bomb = vec![b' '; (4 << 20) + 1];
    let handin = zip(&[("part1.py", right(1).as_bytes()), ("part2.py", &bomb), ("part3.py", right(3).as_bytes())]);
    let desk = Desk::new();
    let graded = desk.put("class/anna.zip", handin).put("class/boris.zip", "PK\x03\x04 cut short").grade(&["class"]);
    assert_eq!(graded.verdicts(0), [RIGHT, "syntax-error", RIGHT, MISSING, MISSING]);
    let review = graded.review();
    assert!(
        review.contains("part2.py`: it is larger than 4 MiB") && review.contains("boris.zip`: the archive is damaged")
    );
}

#[test]
fn a_flood_of_files_does_not_hide_the_parts() {
    for (count, is_cut) in [(199, false), (200, true)] {
        let names: Vec<String> = (0..count).map(|number| format!("a/{}.png", number + 100)).collect();
        let program = right(3);
        let mut files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
        files.push(("part3.py", program.as_bytes()));
        let graded = Desk::new().put("anna.zip", zip(&files)).grade(&["anna.zip", "--part", "3"]);
        assert_eq!(graded.verdicts(0), [RIGHT]);
        assert_eq!(graded.review().contains("more than 200 files"), is_cut);
    }
}

#[test]
fn paths_that_climb_out_are_only_names() {
    let desk = Desk::new();
    let archive = zip(&[("../../anna/part3.py", right(3).as_bytes()), ("/boris/../part3.py", right(3).as_bytes())]);
    let graded = desk.put("a/b/class.zip", archive).grade(&["a/b/class.zip", "--part", "3", "--html", "a/b/out"]);
    assert_eq!(graded.names(), ["anna", "boris"]);
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_in_a_handin_is_not_followed() {
    let desk = Desk::new();
    desk.put("class/anna/part3.py", right(3)).put("class/boris/part1.py", right(1));
    std::os::unix::fs::symlink("../anna/part3.py", desk.path("class/boris/part3.py")).unwrap();
    let graded = desk.grade(&["class", "--part", "3"]);
    assert_eq!(graded.parts(1)[0]["score"], 0.0);
    assert!(graded.review().contains("it is a link"));
}
