//! The review list, the table of marks and what follows it, for a terminal.

use std::fmt::Write;

use comfy_table::{CellAlignment, Table, presets};

use super::feedback::{self, Reader};
use super::{Tone, entry_text, legends, number, numeral, part_points, words};
use crate::base::diagnostic::{Lang, Text, safe_line, safe_text, shorten};
use crate::class::review::Whose;
use crate::class::{Class, Marked};

const MAX_NAME: usize = 40;
const MAX_NAMES_IN_LINE: usize = 6;
const MAX_PAIRS: usize = 30;

/// One student always gets the feedback itself; a class gets it `with_feedback`.
pub fn terminal(class: &Class, lang: Lang, colour: bool, with_feedback: bool) -> String {
    let mut page = Page { class, lang, colour, text: String::new() };
    let is_one = class.students.len() == 1;
    if is_one || with_feedback {
        class.students.iter().for_each(|student| page.feedback(student));
    }
    page.review();
    if !is_one {
        page.table();
        page.mistakes();
    }
    page.copies();
    page.text.trim_start_matches('\n').to_owned()
}

struct Page<'a> {
    class: &'a Class<'a>,
    lang: Lang,
    colour: bool,
    text: String,
}

impl Page<'_> {
    fn line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{}", line.trim_end());
    }

    fn heading(&mut self, title: &str) {
        let (bold, plain) = if self.colour { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
        self.line(&format!("\n{bold}{title}{plain}"));
    }

    fn say(&self, text: Text) -> String {
        safe_line(text.get(self.lang))
    }

    fn feedback(&mut self, student: &Marked) {
        self.heading(student.name());
        for part in &student.parts {
            self.line("");
            self.text += &feedback::text(self.class, student, part, Reader::Teacher, self.lang, self.colour);
        }
        self.heading(&self.say(feedback::total(self.class, student)));
        let general = [student.is_pending.then(words::not_final), student.comment.as_ref().map(words::teacher_says)];
        general.into_iter().flatten().for_each(|text| self.line(&safe_text(text.get(self.lang))));
    }

    fn table(&mut self) {
        let (class, lang) = (self.class, self.lang);
        let has_groups = class.students.iter().any(|student| student.person.group.is_some());
        let titles = [words::student()].into_iter().chain(has_groups.then(words::group));
        let titles = titles.chain(class.rubric.numbers().map(words::part)).chain([words::points()]);
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(Vec::from_iter(
            titles.chain(class.rubric.gives_marks().then(words::mark)).map(|title| self.say(title)),
        ));
        let ends = Vec::from_iter(class.students.iter().map(|student| self.figures(student)));
        for (student, figures) in class.students.iter().zip(&ends) {
            let group = has_groups.then(|| safe_line(student.person.group.as_deref().unwrap_or("")));
            let names = [shorten(student.name(), MAX_NAME).into_owned()].into_iter().chain(group);
            table.add_row(Vec::from_iter(names.chain(figures.iter().map(|(text, _)| text.clone()))));
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
            column.set_cell_alignment(if index == 0 { CellAlignment::Left } else { CellAlignment::Right });
        }
        let mut lines = table.lines();
        self.heading(&lines.next().unwrap_or_default());
        for (line, figures) in lines.zip(&ends) {
            self.line(&self.painted(&line, figures));
        }
        let mean = words::out_of(number(class.mean_points(), lang), number(class.rubric.max_points(), lang));
        self.line(&format!("\n{}", self.say(words::class_summary(class.students.len(), mean))));
        legends(class).into_iter().for_each(|legend| self.line(&self.say(legend)));
    }

    /// The cells that end a student's row.
    fn figures(&self, student: &Marked) -> Vec<(String, Option<Tone>)> {
        let parts = student.parts.iter().map(|part| (part_points(part, self.lang), Some(Tone::of(part))));
        let (doubt, tone) = if student.is_pending { ("?", Some(Tone::Pending)) } else { ("", None) };
        let mark = self.class.rubric.gives_marks().then(|| (safe_line(student.mark.unwrap_or(doubt)), tone));
        parts.chain([(number(student.points, self.lang) + doubt, tone)]).chain(mark).collect()
    }

    /// Colours come after the layout, which would count their codes as text.
    fn painted(&self, mut line: &str, figures: &[(String, Option<Tone>)]) -> String {
        let mut end = String::new();
        for (text, tone) in figures.iter().rev() {
            let Some((before, after)) = line.rsplit_once(text.as_str()) else { continue };
            end = tone.map_or(text.clone(), |tone| tone.paint(text, self.colour)) + after + &end;
            line = before;
        }
        format!("{line}{end}")
    }

    fn names(&self, names: impl ExactSizeIterator<Item = Text>) -> String {
        let more = names.len().checked_sub(MAX_NAMES_IN_LINE).filter(|more| *more > 0).map(words::and_more);
        Vec::from_iter(names.take(MAX_NAMES_IN_LINE).chain(more).map(|name| self.say(name))).join(", ")
    }

    fn mistakes(&mut self) {
        let class = self.class;
        for (index, mistake) in class.mistakes().into_iter().enumerate() {
            if index == 0 {
                self.heading(&self.say(words::mistakes()));
            }
            let names = mistake
                .made_by
                .iter()
                .map(|&(student, part)| words::who_and_part(class.students[student].name(), part));
            self.line(&format!("  {}: {}", self.say(mistake.title.clone()), self.names(names)));
        }
    }

    fn review(&mut self) {
        for (index, cause) in self.class.causes().into_iter().enumerate() {
            if index == 0 {
                self.heading(&self.say(words::review()));
            }
            let tags = [
                cause.is_pending.then(words::waits),
                (cause.stake > 0.0).then(|| words::at_stake(numeral(cause.stake))),
            ];
            let tags = Vec::from_iter(tags.into_iter().flatten().map(|tag| self.say(tag))).join(", ");
            let tone = if cause.is_pending { Tone::Pending } else { Tone::Absent };
            let tags = if tags.is_empty() { tags } else { tone.paint(&format!("[{tags}]"), self.colour) };
            let lines = cause.lines.iter().map(|(text, entries)| self.remark(text, entries));
            self.line(&format!("  {} {tags}", Vec::from_iter(lines).join("\n    ")));
        }
    }

    /// A text of the review list, after those whom it concerns.
    fn remark(&self, text: &Text, entries: &[Whose]) -> String {
        let students = &self.class.students;
        let name = |student: Option<usize>| student.filter(|_| students.len() > 1).map(|at| students[at].name());
        let whose = |&(student, entry): &Whose| match (name(student), entry.part) {
            (Some(name), Some(part)) => Some(self.say(words::who_and_part(name, part))),
            (None, Some(part)) => Some(self.say(words::part(part))),
            (name, None) => name.map(str::to_owned),
        };
        let (who, text) = match *entries {
            [(student, entry)] => (name(student).unwrap_or("").to_owned(), entry_text(entry, self.lang)),
            _ => (Vec::from_iter(entries.iter().filter_map(whose)).join(", "), self.say(text.clone())),
        };
        if who.is_empty() { text } else { format!("{who}: {text}") }
    }

    fn copies(&mut self) {
        let class = self.class;
        let pairs: Vec<_> = class.copies.chunk_by(|left, right| left.students == right.students).collect();
        if !pairs.is_empty() {
            self.heading(&self.say(words::copies()));
        }
        for pair in pairs.iter().take(MAX_PAIRS) {
            let [left, right] = pair[0].students.map(|student| class.students[student].name());
            let parts: Vec<String> =
                pair.iter().map(|likeness| self.say(words::alike(likeness.part, likeness.percent))).collect();
            self.line(&format!("  {left} ~ {right}: {}", parts.join(", ")));
        }
        if pairs.len() > MAX_PAIRS {
            self.line(&format!("  {}", self.say(words::and_more(pairs.len() - MAX_PAIRS))));
        }
    }
}
