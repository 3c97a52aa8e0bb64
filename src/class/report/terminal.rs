//! The table of marks and what follows it, for a terminal.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Tone, feedback, number, part_points, words};
use crate::base::diagnostic::{Lang, Text, safe_line, shorten};
use crate::class::{Class, Marked, Note};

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
    if !is_one {
        page.table();
        page.mistakes();
    }
    page.review();
    page.copies();
    page.text.trim_start_matches('\n').to_owned()
}

/// A note, with its part if it has one.
pub fn note_text(note: &Note, lang: Lang) -> String {
    safe_line(note.part.map_or(note.text.clone(), |part| words::in_part(part, note.text.clone())).get(lang))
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
        for (result, work) in student.parts() {
            self.line("");
            self.text += &feedback::text(self.class, result, feedback::path(work), self.lang, self.colour);
        }
        let [points, most] = [student.result.points, self.class.max_points()].map(|points| number(points, self.lang));
        let total = words::total(words::out_of(points, most));
        self.heading(&self.say(student.mark.as_ref().map_or(total.clone(), |mark| words::with_mark(total, mark))));
    }

    fn table(&mut self) {
        let (class, lang) = (self.class, self.lang);
        let titles = [words::student()].into_iter().chain(class.parts.iter().map(words::part)).chain([words::points()]);
        let titles = titles.chain(class.has_marks().then(words::mark));
        let mut rows: Vec<Vec<(String, Option<Tone>)>> = vec![titles.map(|title| (self.say(title), None)).collect()];
        for student in &class.students {
            let mut row = vec![(shorten(student.name(), MAX_NAME).into_owned(), None)];
            row.extend(
                student.result.parts.iter().map(|result| (part_points(class, result, lang), Some(Tone::of(result)))),
            );
            row.push((number(student.result.points, lang), None));
            row.extend(student.mark.as_deref().map(|mark| (safe_line(mark), None)));
            rows.push(row);
        }
        let widest = |column: usize| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
        for (index, row) in rows.iter().enumerate() {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, ((text, tone), width))| {
                let padding = " ".repeat(width - text.width());
                let text = tone.map_or(text.clone(), |tone| tone.paint(text, self.colour));
                if column == 0 { text + &padding } else { padding + &text }
            });
            let line = cells.collect::<Vec<_>>().join("  ");
            if index == 0 { self.heading(&line) } else { self.line(&line) }
        }
        let mean = words::out_of(number(class.mean_points(), lang), number(class.max_points(), lang));
        self.line(&format!("\n{}", self.say(words::class_summary(class.students.len(), mean))));
        if rows.iter().flatten().any(|(text, tone)| tone.is_some() && text.starts_with('(')) {
            self.line(&self.say(words::gate_legend()));
        }
    }

    fn mistakes(&mut self) {
        let class = self.class;
        for (index, mistake) in class.mistakes().into_iter().enumerate() {
            if index == 0 {
                self.heading(&self.say(words::mistakes()));
            }
            let shown = mistake.made_by.iter().take(MAX_NAMES_IN_LINE);
            let names = shown.map(|&(student, part)| words::who_and_part(class.students[student].name(), part));
            let more =
                mistake.made_by.len().checked_sub(MAX_NAMES_IN_LINE).filter(|more| *more > 0).map(words::and_more);
            let names: Vec<String> = names.chain(more).map(|name| self.say(name)).collect();
            self.line(&format!("  {}: {}", mistake.title.get(self.lang), names.join(", ")));
        }
    }

    fn review(&mut self) {
        let class = self.class;
        for (index, (student, note)) in class.review().enumerate() {
            if index == 0 {
                self.heading(&self.say(words::review()));
            }
            let name = student
                .filter(|_| class.students.len() > 1)
                .map(|student| format!("{}: ", class.students[student].name()));
            self.line(&format!("  {}{}", name.unwrap_or_default(), note_text(note, self.lang)));
        }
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
