//! Likely copies.

use serde_json::json;

use super::support::{Desk, corpus, corpus_path, right};

/// Moves a function to the top, renames every variable, and changes the layout and the comments.
fn disguise(program: &str) -> String {
    let (head, rest) = program.split_once("\ndef ").unwrap();
    let (function, rest) = rest.split_once("\n\n\n").unwrap();
    let program = format!("# done alone\ndef {function}\n{head}\n{rest}");
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let kept = "def for in if elif else while and or not return break continue import range len max get set pop move stop size_x \
        size_y up down left right True False None append print";
    let letters: Vec<char> = program.chars().collect();
    let words = letters.chunk_by(|left, right| is_name(*left) == is_name(*right)).map(String::from_iter);
    let rename = |word: String| {
        let is_variable = word.starts_with(char::is_alphabetic) && !kept.split_whitespace().any(|name| name == word);
        if is_variable { format!("my_{word}") } else { word.replace("    ", "\t").replace(", ", ",") }
    };
    words.map(rename).collect()
}

#[test]
fn a_disguised_copy_is_shown_and_changes_no_mark() {
    let original = corpus("s11/part5.py");
    let desk = Desk::new();
    desk.put("class/anna/part5.py", &original).put("class/boris/part5.py", corpus("s01/part5.py"));
    let alone = desk.grade(&["class", "--part", "5"]);
    desk.put("class/vera/part5.py", disguise(&original));
    let graded = desk.grade(&["class", "--part", "5", "--html", "out"]);
    let [pair] = graded.list("copies") else { panic!("{}", graded.0["copies"]) };
    assert_eq!(pair["students"], json!(["anna", "vera"]));
    assert!(pair["similarity"].as_f64().unwrap() > 0.8);
    assert_eq!(graded.list("students")[0], alone.list("students")[0]);
    assert!(desk.read("out/index.html").contains("my_alone"));
    assert!(!desk.read("out/students/anna.html").contains("vera"));
}

#[test]
fn a_copy_with_a_few_changes_is_shown() {
    let original = corpus("s01/part4.py");
    let changed = format!("print('start')\n{}\nprint('done')\n", original.replace(">= 3", "> 2"));
    let desk = Desk::new();
    let graded =
        desk.put("class/anna/4.py", original).put("class/boris/4.py", changed).grade(&["class", "--part", "4"]);
    assert_eq!(graded.list("copies").len(), 1);
}

#[test]
fn independent_work_is_not_flagged() {
    let graded = Desk::new().grade(&[corpus_path("").to_str().unwrap()]);
    assert_eq!(graded.names().len(), 14);
    assert_eq!(graded.0["copies"], json!([]));
}

#[test]
fn a_short_program_is_not_flagged_even_when_it_is_the_same() {
    let desk = Desk::new();
    let graded = desk.put("class/anna/3.py", right(3)).put("class/boris/3.py", right(3)).grade(&["class"]);
    assert_eq!(graded.0["copies"], json!([]));
}
