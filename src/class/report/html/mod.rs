//! The class overview and one page for each student. Each is a single file, and the templates escape every value.
//! The only script is that of a replay, in a sandboxed frame.

mod listing;
mod overview;
mod student;

use std::borrow::Borrow;

use askama::Template;

use super::{Kind, Tone, file_names, is_file_name, words};
use crate::base::diagnostic::{Lang, Text, safe_line};
use crate::base::parallel;
use crate::class::{Class, Marked};

pub const OVERVIEW_FILE: &str = "index.html";
pub const STUDENTS_FOLDER: &str = "students";

/// Each path with its page: `students/NAME.html`, each of its replays again as `students/NAME.partN.html`, and last
/// of all the overview.
pub fn pages(class: &Class, lang: Lang) -> Vec<(String, String)> {
    let frame = Frame { lang, seed: class.rubric.seed, has_replays: false };
    let stems = Vec::from_iter(file_names(class).iter().map(|name| format!("{STUDENTS_FOLDER}/{name}")));
    let own = parallel::map(class.students.iter().zip(&stems), |(student, stem)| pages_of(class, student, stem, frame));
    let links = Vec::from_iter(stems.iter().map(|stem| format!("{stem}.html")));
    let overview = (OVERVIEW_FILE.to_owned(), render(&overview::Page::new(class, &links, frame)));
    own.into_iter().flatten().chain([overview]).collect()
}

/// What [`pages`] would put among the students' pages under this name, for some class.
pub fn kind_of_page(file: &str) -> Option<Kind> {
    let stem = file.strip_suffix(".html")?;
    match stem.split_once(".part") {
        Some((name, number)) => (is_file_name(name) && number.parse::<u8>().is_ok()).then_some(Kind::Replay),
        None => is_file_name(stem).then_some(Kind::Page),
    }
}

fn pages_of(class: &Class, student: &Marked, stem: &str, frame: Frame) -> Vec<(String, String)> {
    let replays = student.parts.iter().filter_map(|part| {
        let replay = Some(part.finding.example.as_ref()?.replay.get(frame.lang)).filter(|page| !page.is_empty())?;
        Some((format!("{stem}.part{}.html", part.number()), replay.to_owned()))
    });
    let mut pages = Vec::from_iter(replays);
    let frame = Frame { has_replays: !pages.is_empty(), ..frame };
    pages.insert(0, (format!("{stem}.html"), render(&student::Page::new(class, student, frame))));
    pages
}

fn render(page: &impl Template) -> String {
    page.render().expect("the pages only print text")
}

/// What `page.html` needs of every page.
#[derive(Clone, Copy)]
struct Frame {
    lang: Lang,
    seed: u64,
    /// A frame inherits its page's security policy, which must then let a script run.
    has_replays: bool,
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
            Self::Pending => "pending",
        }
    }
}
