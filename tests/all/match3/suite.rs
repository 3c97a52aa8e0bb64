//! What `sharik gen` writes.

use std::collections::BTreeMap;
use std::path::Path;

use super::naive::Board;
use super::{sharik, text};

/// Each file's name and text.
fn generate(folder: &Path, part: usize, seed: &str) -> BTreeMap<String, String> {
    let output = sharik(&["gen", "--out", folder.to_str().unwrap(), "--part", &part.to_string(), "--seed", seed]);
    assert!(output.status.success(), "{}", text(&output.stderr));
    let paths = std::fs::read_dir(folder.join(format!("part{part}"))).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

fn board(test: &str) -> Board {
    let rows: Vec<&[u8]> = test.lines().take_while(|line| !line.is_empty()).map(str::as_bytes).collect();
    Board((0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x] - b'0').collect()).collect())
}

/// A change here changes marks that teachers have given.
#[test]
fn the_default_suite_is_pinned_and_keeps_the_promises_of_the_task() {
    let folder = tempfile::tempdir().unwrap();
    let mut summary = String::new();
    for part in 1..=5 {
        let files = generate(folder.path(), part, "1");
        let bytes = files.iter().flat_map(|(name, text)| name.bytes().chain(text.bytes()));
        let hash =
            bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        summary += &format!("part {part}: {} cases, FNV-1a {hash:016x}\n", files.len() / 2);

        let boards: Vec<Board> =
            files.iter().filter(|(name, _)| name.ends_with(".in")).map(|(_, test)| board(test)).collect();
        let sizes: Vec<(usize, usize)> = boards.iter().map(|board| (board.0.len(), board.0[0].len())).collect();
        assert!(
            sizes.contains(&(12, 30)) && sizes.iter().any(|size| size.0 == 1) && sizes.iter().any(|size| size.1 == 1)
        );
        assert!(3 * sizes.iter().filter(|size| size.0 == size.1).count() < sizes.len());
        assert!(matches!(part, 2 | 3) || boards.iter().all(|board| board.clone().at_rest() == *board));
        assert!(files.values().all(|text| text != "none\n"));
    }
    insta::assert_snapshot!(summary);
}

#[test]
fn another_seed_gives_other_cases_and_replaces_nothing() {
    let (first, second) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let files = generate(first.path(), 3, "2");
    assert_ne!(files, generate(second.path(), 3, "3"));

    let output = sharik(&["gen", "--out", first.path().to_str().unwrap(), "--part", "3", "--seed", "3"]);
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(files, generate(first.path(), 3, "2"));
}
