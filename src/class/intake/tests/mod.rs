//! Plans for piles held in memory. Nothing is run, so thousands can be tried.

mod classes;
mod layouts;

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

/// Several parts under headings in one file.
fn lab(parts: impl IntoIterator<Item = usize>, mark: &str) -> String {
    parts.into_iter().map(|part| format!("# Часть {part}\nprint({part}, {mark:?})\n")).collect()
}
