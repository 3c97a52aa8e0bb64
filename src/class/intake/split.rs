//! Cuts a file into one program for each part. Lines keep their numbers, so errors point into the student's file.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::borrow::Definitions;
use super::headings::{is_comment, is_heading};
use super::outline::{Form, Outline, Section};
use super::prose::{is_caption, is_certain_code, is_sentence};
use crate::base::diagnostic::Text;
use crate::base::source::Source;
use crate::judge::PartNumber;

/// Past this many headings or blocks, a file is not a report on five parts.
const MAX_PIECES: usize = 100;
const MAX_PROGRAMS: usize = 15;

messages! {
    joined(count) => "{count} separate pieces of code were joined into one program",
        "отдельные куски кода соединены в одну программу, всего кусков: {count}";
    headings_guessed() => "the part was told by a bare number or a function's name, with no heading",
        "часть определена по номеру или имени функции, заголовка нет";
    prose_guessed() => "the code is not marked off from the report's text, so check that it was cut out rightly",
        "код не отделён от текста отчёта: проверьте, верно ли он выделен";
    cut_out() => "the program was cut out of a file with several parts, so check that nothing was left behind",
        "программа вырезана из файла с несколькими частями: проверьте, всё ли нужное в неё попало";
}

/// A program taken out of a file.
pub struct Cutting {
    pub source: Arc<Source>,
    /// The line on which its own code starts, counted from 1.
    pub line: usize,
    /// What had to be guessed.
    pub guesses: Vec<Text>,
    /// What may be to blame if the program does not run.
    pub doubt: Option<Text>,
}

type Blocks = Vec<Range<usize>>;

/// The code of a file, by heading.
pub struct Split {
    outline: Outline,
    shared: Blocks,
    parts: Vec<(PartNumber, Blocks)>,
    guessed: bool,
}

impl Split {
    pub fn new(outline: Outline) -> Self {
        let (mut sections, guessed) = outline.sections();
        if sections.len() > MAX_PIECES {
            sections = vec![Section { part: None, lines: 0..outline.lines.len() }];
        }
        let mut split = Self { outline, shared: Vec::new(), parts: Vec::new(), guessed };
        for Section { part, lines } in sections {
            let blocks = split.code_in(lines);
            match (part, split.parts.last_mut()) {
                _ if blocks.is_empty() => {}
                (None, _) => split.shared.extend(blocks),
                (Some(part), Some((last, earlier))) if part == *last => earlier.extend(blocks),
                (Some(part), _) => split.parts.push((part, blocks)),
            }
        }
        if split.parts.len() > MAX_PROGRAMS {
            split.shared.extend(split.parts.drain(..).flat_map(|(_, blocks)| blocks));
        }
        split
    }

    pub fn is_report(&self) -> bool {
        self.outline.form != Form::Program
    }

    pub fn has_code(&self) -> bool {
        !self.shared.is_empty() || !self.parts.is_empty()
    }

    /// The parts that have a heading with code under it.
    pub fn parts(&self) -> BTreeSet<PartNumber> {
        self.parts.iter().map(|(part, _)| *part).collect()
    }

    /// All the code of a report, as one program.
    pub fn whole(&self, name: &str) -> Cutting {
        let blocks: Blocks =
            self.shared.iter().chain(self.parts.iter().flat_map(|(_, blocks)| blocks)).cloned().collect();
        self.cut(name, &self.without_quotations(&blocks), &[])
    }

    /// One program for each heading, with the shared code and the functions that it uses from other parts.
    pub fn programs(&self, name: &str) -> Vec<(PartNumber, Cutting)> {
        let own: Vec<Blocks> = self.parts.iter().map(|(_, blocks)| self.without_quotations(blocks)).collect();
        let alone = own.iter().map(|blocks| self.cut(name, blocks, &self.shared));
        let definitions: Vec<Definitions> = alone.map(|cutting| Definitions::of(&cutting.source)).collect();
        let with_borrowed = |(index, (part, _)): (usize, &(PartNumber, Blocks))| {
            let borrowed = definitions[index].wanted_from(&definitions[..index]);
            let mut cutting = self.cut(name, &own[index], &[self.shared.clone(), borrowed].concat());
            cutting.guesses.extend(self.guessed.then(headings_guessed));
            cutting.doubt.get_or_insert_with(cut_out);
            (*part, cutting)
        };
        self.parts.iter().enumerate().map(with_borrowed).collect()
    }

    fn code_in(&self, lines: Range<usize>) -> Blocks {
        let outline = &self.outline;
        if outline.form == Form::Marked {
            return outline.blocks(lines);
        }
        let is_certain = |at: &usize| is_certain_code(&outline.lines[*at]);
        let (Some(first), Some(last)) = (lines.clone().find(is_certain), lines.clone().rfind(is_certain)) else {
            return Vec::new();
        };
        let first = self.edge(first, (lines.start..first).rev());
        let last = self.edge(last, last + 1..lines.end);
        let is_kept = |at: &usize| outline.form == Form::Program || !is_sentence(&outline.lines[*at]);
        let all: Vec<usize> = (first..=last).collect();
        let runs = all.split(|at| !is_kept(at)).filter_map(|run| Some(*run.first()?..run.last()? + 1));
        runs.filter(|run| outline.texts(run.clone()).any(|line| !is_caption(line))).collect()
    }

    /// How far the code goes on from the line `from`, over lines such as `end` that are code only by their place.
    fn edge(&self, from: usize, onwards: impl Iterator<Item = usize>) -> usize {
        let is_report = self.is_report();
        let mut edge = from;
        for at in onwards.filter(|&at| !self.outline.lines[at].trim().is_empty()) {
            let line = &self.outline.lines[at];
            // A comment or a heading: what lies beyond it decides.
            if is_report && line.starts_with("# ") {
                continue;
            }
            let is_markup = is_report && line.starts_with(['#', '*']) && line.contains(char::is_alphabetic);
            // A statement that we do not know is never dropped from the edge of a program: it must be seen to fail.
            let touches = at.abs_diff(edge) == 1
                && (line.trim_start().starts_with(char::is_lowercase) || (!is_report && line.starts_with([' ', '\t'])));
            if is_markup || (is_caption(line) && !touches) {
                break;
            }
            edge = at;
        }
        edge
    }

    /// Leaves out a block that only repeats lines of another, as an explanation does.
    fn without_quotations(&self, blocks: &[Range<usize>]) -> Blocks {
        if !self.is_report() || blocks.len() > MAX_PIECES {
            return blocks.to_vec();
        }
        let squeeze = |block: &Range<usize>| {
            self.outline.texts(block.clone()).flat_map(str::split_whitespace).collect::<String>()
        };
        let texts: Vec<String> = blocks.iter().map(squeeze).collect();
        let is_quotation = |index: usize| {
            let holds = |(other, text): (usize, &String)| {
                (text.len(), index) > (texts[index].len(), other) && text.contains(&texts[index])
            };
            texts.iter().enumerate().any(holds)
        };
        (0..blocks.len()).filter(|&index| !is_quotation(index)).map(|index| blocks[index].clone()).collect()
    }

    fn cut(&self, name: &str, own: &[Range<usize>], others: &[Range<usize>]) -> Cutting {
        let lines = &self.outline.lines;
        let mut is_kept =
            vec![false; own.iter().chain(others).map(|block| block.end).max().unwrap_or(0).min(lines.len())];
        for at in own.iter().chain(others).flat_map(Range::clone).filter(|at| *at < lines.len()) {
            is_kept[at] = is_comment(&lines[at]) || !is_heading(&lines[at]);
        }
        let mut text: String =
            lines.iter().zip(is_kept).flat_map(|(line, kept)| [if kept { line } else { "" }, "\n"]).collect();
        // Parts may all stand inside one class, which the shared code opens and only the last of them closes.
        if open_braces(&text) == 1
            && self.shared.iter().map(|block| open_braces(&lines[block.clone()].concat())).sum::<isize>() == 1
        {
            text += "}\n";
        }
        // A fence's language says as much as a file's extension does.
        let tagged = own.iter().find_map(|block| self.outline.extensions.get(&block.start));
        let name = tagged.map_or(name.to_owned(), |extension| format!("{name}#code.{extension}"));
        let is_joined = own.len() > 1 && self.is_report();
        Cutting {
            source: Arc::new(Source::new(name, text)),
            line: own.first().map_or(1, |block| block.start + 1),
            guesses: is_joined.then(|| joined(own.len())).into_iter().collect(),
            doubt: (self.outline.form == Form::Unmarked).then(prose_guessed),
        }
    }
}

fn open_braces(text: &str) -> isize {
    text.matches('{').count() as isize - text.matches('}').count() as isize
}
