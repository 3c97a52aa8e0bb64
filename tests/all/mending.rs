//! Slips of the pen: what each is mended to, what is left alone, and that a mend never changes a score.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn sharik(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.current_dir(folder).args(["--lang", "en"]).args(arguments).output().unwrap()
}

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The entry for one part of a lone hand-in, and the whole review list as text.
fn graded(name: &str, program: &str, part: usize, more: &[&str]) -> (Value, String) {
    let folder = folder_of(&[(name, program), ("strict.toml", "repair = false\n")]);
    let done = sharik(folder.path(), &[&["grade", name, "--json", "--part", &part.to_string()], more].concat());
    let report: Value = serde_json::from_slice(&done.stdout).unwrap_or_else(|_| panic!("{}", text(&done.stderr)));
    let parts = report["students"][0]["parts"].as_array().unwrap();
    (parts.iter().find(|entry| entry["part"] == part).unwrap().clone(), report["review"].to_string())
}

/// In each fixture `⟦was→now⟧` is a slip and its mend. All else must stay as it is.
#[test]
fn each_slip_gets_its_mend_and_nothing_else_changes() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/mending");
    let mut faults = Vec::new();
    for entry in fs::read_dir(fixtures).unwrap() {
        let path = entry.unwrap().path();
        let (name, marked) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let side = |side: usize| -> String {
            let pieces = marked.split(['⟦', '⟧']).enumerate();
            pieces.map(|(at, piece)| if at % 2 == 0 { piece } else { piece.split('→').nth(side).unwrap() }).collect()
        };
        let done = sharik(folder_of(&[(name, &side(0))]).path(), &["check", "--fix", name]);
        let said = text(&done.stderr);
        if text(&done.stdout) != side(1) || !done.status.success() || said.contains("is not valid") {
            faults.push(format!("{name}:\n{}{}", text(&done.stdout), said.lines().last().unwrap_or("")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

const EVERY_CELL: &str = "for x in range(size_x):\n    for y in range(size_y):\n        pop(x, y)\n";

#[test]
fn a_mend_is_listed_and_can_be_turned_off() {
    let slipped = EVERY_CELL.replace("(size_y):", "(size_y)");
    let (result, _) = graded("a.py", &slipped, 3, &[]);
    let repair = &result["repairs"][0];
    assert_eq!((&result["verdict"], &result["dialect"]), (&"accepted".into(), &"python".into()));
    assert_eq!((&repair["line"], &repair["column"], &repair["now"]), (&2.into(), &27.into(), &":".into()));
    assert_eq!(graded("a.py", &slipped, 3, &["--config", "strict.toml"]).0["verdict"], "syntax-error");
}

#[test]
fn a_step_left_as_prose_waits_for_the_teacher() {
    for program in [
        EVERY_CELL.replace("size_x", "1") + "и так далее аналогично для остальных столбцов\n",
        EVERY_CELL.replace("pop(x, y)", "лопаем найденную комбинацию"),
    ] {
        let (result, review) = graded("a.py", &program, 3, &[]);
        assert_eq!(result["pending"], true, "{result}");
        assert!(review.contains(program.lines().last().unwrap().trim()), "{review}");
    }
}

#[test]
fn the_cases_choose_between_equally_small_mends() {
    let program = EVERY_CELL.replace("range(size_x)", "range(width)");
    let (result, _) = graded("a.py", &format!("width = (size_x + size_x // 2\n{program}"), 3, &[]);
    assert_eq!((&result["verdict"], &result["repairs"][0]["column"]), (&"accepted".into(), &25.into()), "{result}");
}

#[test]
fn a_name_from_an_earlier_part_is_no_misspelling() {
    let later = "def sweet(x):\n    return x\nfor x in range(size_x):\n    sweep(sweet(x))\n";
    let earlier = "def sweep(x):\n    for y in range(size_y):\n        pop(x, y)\n";
    let folder = folder_of(&[("Ann/part2.py", earlier), ("Ann/part3.py", later)]);
    let report: Value = serde_json::from_slice(&sharik(folder.path(), &["grade", "Ann", "--json"]).stdout).unwrap();
    let result = &report["students"][0]["parts"][2];
    assert_eq!((&result["verdict"], result["repairs"].as_array().unwrap().len()), (&"accepted".into(), 0));
}

#[test]
fn run_mends_and_warns() {
    let done = sharik(folder_of(&[("a.py", "if 2 => 3\n    print(1)\nelse:\n    print(2\n")]).path(), &["run", "a.py"]);
    assert_eq!((text(&done.stdout).trim(), text(&done.stderr).matches("warning:").count()), ("2", 3));
}

#[test]
fn check_takes_folders_and_shows_the_slips_before_an_error() {
    let folder =
        folder_of(&[("work/a.py", "if True\n    print(1 +)\n"), ("work/more/b.pas", "begin end."), ("work/c.png", "")]);
    let done = sharik(folder.path(), &["check", "work"]);
    assert_eq!((done.status.code(), text(&done.stdout).lines().count()), (Some(1), 2));
    assert!(text(&done.stderr).contains("write `if True:`"), "{}", text(&done.stderr));
    assert_eq!(sharik(folder.path(), &["check", "--fix", "work"]).status.code(), Some(2));
}

#[test]
fn the_search_gives_up_within_its_budget() {
    let done = sharik(folder_of(&[("a.cpp", &"int main() { x = (1 }\n".repeat(2000))]).path(), &["check", "a.cpp"]);
    assert_eq!(done.status.code(), Some(1));
}

/// What to find, and the slip that takes its place.
const SLIPS: [(&str, &str); 10] = [
    (":\n", "\n"),
    (");\n", ")\n"),
    (")\n", "\n"),
    (");\n", "));\n"),
    (" then\n", "\n"),
    (" >= ", " => "),
    (" == ", " = = "),
    ("return ", "retrun "),
    ("size_x", "siez_x"),
    ("    }\n", "    }\n    }\n"),
];

#[test]
fn a_wrong_program_keeps_its_score_with_a_slip() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus");
    let labels = fs::read_to_string(corpus.join("labels.tsv")).unwrap();
    let rows = labels.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let mut seed = 15_u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % limit
    };
    let mut files = Vec::new();
    for (row, letter) in rows.filter(|row| row[3] == "fail" && row[1] != "5").zip('a'..) {
        let (name, clean) = (row[0].split_once('/').unwrap().1, fs::read_to_string(corpus.join(row[0])).unwrap());
        let places: Vec<_> =
            SLIPS.iter().flat_map(|slip| clean.match_indices(slip.0).map(move |(at, _)| (at, slip))).collect();
        let (at, (was, now)) = places[below(places.len())];
        files.push((format!("class/Slip{letter}/{name}"), [&clean[..at], now, &clean[at + was.len()..]].concat()));
        files.push((format!("class/Clean{letter}/{name}"), clean));
    }
    let folder = folder_of(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    let report: Value = serde_json::from_slice(&sharik(folder.path(), &["grade", "class", "--json"]).stdout).unwrap();
    let scores = |kind: &str| -> Vec<_> {
        let students = report["students"].as_array().unwrap().iter();
        let parts = students.filter(|student| student["name"].as_str().unwrap().starts_with(kind));
        let parts = parts.flat_map(|student| student["parts"].as_array().unwrap());
        parts.filter(|part| part["verdict"] != "missing").map(|part| (&part["verdict"], &part["score"])).collect()
    };
    assert_eq!(scores("Clean").len(), files.len() / 2);
    assert_eq!(scores("Slip"), scores("Clean"));
}

#[test]
fn a_loop_that_may_have_lost_its_semicolon_goes_to_the_teacher() {
    let program = "int main() {\n  int n = 0;\n  while (++n < size_x * size_y)\n  pop(0, 0);\n}\n";
    let (part, review) = graded("part3.cpp", program, 3, &[]);
    assert_eq!(part["pending"], true);
    assert!(review.contains("a `;` may be lost"), "{review}");
}

#[test]
fn a_wrapped_operand_is_no_step_number() {
    let program = "1. for x from 0 to size_x - 1:\n2.     for y from 0 to size_y - 1:\n3.         if get(x, y) !=\n0: pop(x, y)\n";
    assert_eq!(graded("part3.txt", program, 3, &[]).0["verdict"], "accepted");
}
