//! The class overview and one page for each student. Each is a single file with no script, and the templates escape
//! every value.

mod overview;
mod student;

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::path::Path;

use askama::Template;
use rayon::prelude::*;

use super::{Tone, file_names, words};
use crate::base::diagnostic::{Diagnostic, Lang, Text, safe_line, safe_text, shorten};
use crate::base::source::{Source, write_atomically};
use crate::class::{Class, Marked};

const STUDENTS_FOLDER: &str = "students";
const MAX_LISTING_LINES: usize = 500;
const MAX_LISTING_COLUMNS: usize = 300;

/// Writes `index.html`, `students/NAME.html`, and `students/NAME.partN.html` to replay each counterexample.
pub fn write_html(class: &Class, folder: &Path, lang: Lang) -> Result<(), Diagnostic> {
    let (frame, names, students) =
        (Frame { lang, seed: class.task.settings().seed }, file_names(class), folder.join(STUDENTS_FOLDER));
    let pages = class.students.par_iter().zip(&names);
    let written: Vec<_> = pages.map(|(marked, name)| write_student(class, marked, &students, name, frame)).collect();
    written.into_iter().collect::<Result<(), _>>()?;
    let links: Vec<String> = names.iter().map(|name| format!("{STUDENTS_FOLDER}/{name}.html")).collect();
    write_page(&folder.join("index.html"), &overview::Page::new(class, &links, frame))
}

fn write_student(class: &Class, student: &Marked, folder: &Path, name: &str, frame: Frame) -> Result<(), Diagnostic> {
    let mut replays = BTreeMap::new();
    for (result, work) in student.parts() {
        let Some((example, work)) = result.counterexample.as_ref().zip(work) else { continue };
        let file = format!("{name}.part{}.html", result.part);
        let page = class.task.replay(&work.attempt, example, &work.file, frame.lang)?;
        write_atomically(&folder.join(&file), page)?;
        replays.insert(result.part, file);
    }
    write_page(&folder.join(format!("{name}.html")), &student::Page::new(class, student, &replays, frame))
}

fn write_page(path: &Path, page: &impl Template) -> Result<(), Diagnostic> {
    write_atomically(path, page.render().expect("the pages only print text"))
}

/// What `page.html` needs of every page.
#[derive(Clone, Copy)]
struct Frame {
    lang: Lang,
    seed: u64,
}

impl Frame {
    fn say(&self, text: impl Borrow<Text>) -> String {
        safe_line(text.borrow().get(self.lang))
    }

    fn prose<'a>(&self, text: &'a str) -> Prose<'a> {
        Prose { text }
    }

    fn number(&self, value: f64) -> String {
        super::number(value, self.lang)
    }

    fn language_tag(&self) -> &'static str {
        if self.lang == Lang::Ru { "ru" } else { "en" }
    }

    fn footer(&self) -> String {
        self.say(words::made_with(env!("CARGO_PKG_VERSION"), self.seed))
    }
}

/// A message in which `backticks` mark code.
#[derive(Template)]
#[template(path = "class/prose.html")]
struct Prose<'a> {
    text: &'a str,
}

impl Tone {
    fn class_name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Partly => "partly",
            Self::Wrong => "wrong",
            Self::Absent => "absent",
        }
    }
}

struct CodeLine {
    /// Empty where lines are left out.
    number: String,
    text: String,
    is_marked: bool,
}

/// A program with its own line numbers. The blank lines that stand for the rest of a report are folded.
fn listing(source: &Source, is_marked: impl Fn(usize) -> bool) -> Vec<CodeLine> {
    let mut lines = Vec::new();
    let mut after_blank = true;
    for (number, text) in (1..).zip(source.text.trim_end().lines()) {
        let is_blank = text.trim().is_empty();
        if std::mem::replace(&mut after_blank, is_blank) && is_blank {
            continue;
        }
        if lines.len() == MAX_LISTING_LINES {
            lines.push(CodeLine { number: String::new(), text: "…".to_owned(), is_marked: false });
            break;
        }
        let text = safe_text(&shorten(text, MAX_LISTING_COLUMNS)).into_owned();
        lines.push(CodeLine { number: number.to_string(), text, is_marked: !is_blank && is_marked(number) });
    }
    lines
}
