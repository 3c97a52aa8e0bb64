//! Archives, with a case on each side of their limits.

use super::support::{Desk, MISSING, RIGHT, right, zip};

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
        let names: Vec<String> = (0..count).map(|number| format!("a/{}.txt", number + 100)).collect();
        let program = right(3);
        let mut files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
        files.push(("part3.py", program.as_bytes()));
        let graded = Desk::new().put("anna.zip", zip(&files)).grade(&["anna.zip", "--part", "3"]);
        assert_eq!(graded.verdicts(0), [RIGHT]);
        assert_eq!(graded.review().contains("more than 200 files"), is_cut);
    }
}

/// Whether the right program for part 3 counts, at `path` among `others`, and what the teacher is told.
fn graded_among(path: &str, others: &[(&str, &[u8])]) -> (bool, String) {
    let program = right(3);
    let archive = zip(&[others, &[(path, program.as_bytes())]].concat());
    let class = zip(&[("anna.zip", &archive), ("boris/part3.py", program.as_bytes())]);
    let graded = Desk::new().put("class.zip", class).grade(&["class.zip", "--part", "3"]);
    (graded.verdicts(0) == [RIGHT], graded.review())
}

#[test]
fn folders_nest_thirty_two_deep() {
    let at_depth = |depth: usize| graded_among(&format!("{}part3.py", "in/".repeat(depth - 1)), &[]);
    assert!(at_depth(32).0);
    assert!(matches!(at_depth(33), (false, review) if review.contains("nested more than 32 deep")));
}

#[test]
fn a_handin_has_twenty_thousand_entries() {
    let with = |count: usize| {
        let names: Vec<String> = (1..count).map(|number| format!(".git/{number}")).collect();
        graded_among("part3.py", &Vec::from_iter(names.iter().map(|name| (name.as_str(), &[][..]))))
    };
    assert!(with(20_000).0);
    assert!(matches!(with(20_001), (false, review) if review.contains("more than 20000 entries")));
}

#[test]
fn a_text_has_four_mebibytes_and_a_hundred_thousand_lines() {
    let review = |text: String| graded_among("part3.py", &[("notes.md", text.as_bytes())]).1;
    assert!(!review(" ".repeat(4 << 20)).contains("larger than"));
    assert!(review(" ".repeat((4 << 20) + 1)).contains("larger than 4 MiB"));
    assert!(!review("\n".repeat(100_000)).contains("100000 lines"));
    assert!(review("\n".repeat(100_001)).contains("more than 100000 lines"));
}

#[test]
fn a_document_has_sixteen_mebibytes_of_xml() {
    let review = |bytes: usize| {
        let document = zip(&[("word/document.xml", &vec![b' '; bytes])]);
        graded_among("part3.py", &[("report.docx", &document)]).1
    };
    assert!(!review(16 << 20).contains("larger than"));
    assert!(review((16 << 20) + 1).contains("larger than 16 MiB"));
}

#[test]
fn an_archive_within_another_has_sixty_four_mebibytes() {
    let review = |size: usize| {
        let mut class = zip(&[("anna.zip", b"PK"), ("boris/part3.py", right(3).as_bytes())]);
        // Only the declared size is looked at, since nothing past it is ever read.
        let entry = class.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        class[entry + 24..entry + 28].copy_from_slice(&(size as u32).to_le_bytes());
        Desk::new().put("class.zip", class).grade(&["class.zip", "--part", "3"]).review()
    };
    assert!(review(64 << 20).contains("damaged"));
    assert!(review((64 << 20) + 1).contains("larger than 64 MiB"));
}

#[test]
fn an_archive_that_unpacks_to_far_more_than_its_size_loses_its_largest_files() {
    let (padding, names) = (vec![0; 4 << 20], Vec::from_iter((0..9).map(|number| format!("{number}.png"))));
    let with = |count: usize| {
        graded_among("part3.py", &Vec::from_iter(names[..count].iter().map(|name| (name.as_str(), &padding[..]))))
    };
    assert!(matches!(with(7), (true, review) if !review.contains("unpacks to more")));
    assert!(matches!(with(9), (true, review) if review.contains("unpacks to more than 32 MiB")));
}

#[test]
fn a_student_has_sixteen_mebibytes_of_programs() {
    let review = |extra: usize| {
        let desk = Desk::new();
        for (folder, size) in
            [("v5", 4 << 20), ("v4", 4 << 20), ("v3", 4 << 20), ("v2", 2 << 20), ("v1", (2 << 20) + extra)]
        {
            desk.put(&format!("class/anna/{folder}/part3.py"), "#".repeat(size - 1) + "\n");
        }
        desk.put("class/boris/part3.py", right(3)).grade(&["class", "--part", "3"]).review()
    };
    assert!(!review(0).contains("16 MiB"));
    assert!(review(1).contains("over its limit of 16 MiB"));
}

#[test]
fn a_class_has_two_hundred_thousand_entries() {
    let with = |count: usize| {
        let (program, litter) = (right(3), Vec::from_iter((2..count).map(|number| format!("anna/.git/{number}"))));
        let mut files = vec![("anna/part3.py", program.as_bytes()), ("boris/part3.py", program.as_bytes())];
        files.extend(litter.iter().map(|name| (name.as_str(), &[][..])));
        zip(&files)
    };
    let desk = Desk::new();
    assert_eq!(desk.put("class.zip", with(200_000)).grade(&["class.zip", "--part", "3"]).verdicts(1), [RIGHT]);
    assert!(desk.put("class.zip", with(200_001)).refusal(&["class.zip"]).contains("more than 200000 entries"));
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
