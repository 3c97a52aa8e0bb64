//! Plans for piles held in memory. Nothing is run, so thousands can be tried.

mod classes;
mod counting;
mod layouts;
mod outsiders;
mod sites;

use std::path::PathBuf;

use super::overview::Overview;
use super::{Intake, Pile};
use crate::base::diagnostic::{Lang, Text};
use crate::base::files::MemoryFiles;

fn five_parts() -> Intake {
    let titles = [
        ("Is the move legal?", "Возможен ли ход?"),
        ("Pop one combination", "Убрать одну комбинацию"),
        ("Pop every combination", "Убрать все комбинации"),
        ("The best move", "Лучший ход"),
        ("The best move with gravity", "Лучший ход с падением"),
    ];
    Intake { titles: titles.map(|(en, ru)| Text::new(en, ru)).into(), ..Intake::default() }
}

fn plan(files: &MemoryFiles, root: &str, intake: Intake) -> Overview {
    Pile::open(files, &[PathBuf::from(root)], intake).unwrap().plan(Lang::En)
}

/// Each line is `root: paths => students`. A path that ends in `*` holds parts 1 to 3 under headings, and one that
/// ends in `~~name` is signed so inside. A student is a name and the parts found, with `?` if a question holds back
/// their mark.
fn check(table: &str, intake: &Intake) {
    let mut wrong = Vec::new();
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let ((root, paths), expected) =
            line.split_once(" => ").map(|(pile, expected)| (pile.split_once(": ").unwrap(), expected)).unwrap();
        let file = |path: &str| {
            let signed = path.split_once("~~").map(|(path, name)| (path, format!("# Author: {name}\n")));
            let (path, head) = signed.unwrap_or((path, String::new()));
            match path.strip_suffix('*') {
                Some(path) => (format!("{root}/{path}"), head + &lab(1..=3, path)),
                None => (format!("{root}/{path}"), format!("{head}print({path:?})\n")),
            }
        };
        let plan = plan(&MemoryFiles::from_iter(paths.split(" | ").map(file)), root, intake.clone());
        let shown = plan.students.iter().map(|student| {
            let own = plan.files.iter().filter(|file| file.student.as_ref() == Some(&student.name));
            let parts = std::collections::BTreeSet::from_iter(own.flat_map(|file| &file.parts));
            let waits = plan.review.iter().any(|question| question.pending && question.student == student.name);
            format!(
                "{}={}{}",
                student.name,
                String::from_iter(parts.iter().map(|part| part.to_string())),
                if waits { "?" } else { "" }
            )
        });
        let found = Vec::from_iter(shown).join(" | ");
        wrong.extend((found != expected).then(|| format!("{line}\n   found {found}")));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// Who is asked about, when each of `folders` has a program of its own for every part.
fn asked_about(folders: &[&str], loose: &[&str]) -> Vec<String> {
    let programs = folders.iter().flat_map(|name| {
        (1..=5).map(move |part| (format!("class/{name}/{part}.py"), format!("print({part}, {name:?})\n")))
    });
    let notes = loose.iter().map(|name| (format!("class/{name}"), "Ten points for each part.\n".to_owned()));
    let plan = plan(&MemoryFiles::from_iter(programs.chain(notes)), "class", five_parts());
    let students = plan.students.iter().map(|student| student.name.clone());
    students.filter(|name| plan.review.iter().any(|question| question.student == *name)).collect()
}

/// Several parts under headings in one file.
fn lab(parts: impl IntoIterator<Item = usize>, mark: &str) -> String {
    parts.into_iter().map(|part| format!("# Часть {part}\nprint({part}, {mark:?})\n")).collect()
}
