//! A file as lines of code, words and headings.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::documents;
use super::headings::{self, function_for_part, heading, is_comment, is_heading, numbered};
use super::names::is_among;
use super::prose::{is_caption, is_program, is_sentence};
use crate::judge::PartNumber;
use crate::lang::syntax::Dialect;

const NOT_CODE_TAGS: &str = "bash sh shell console cmd powershell output out input mermaid math latex";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A program's own file, with headings in comments or on bare lines.
    Program,
    /// A report that marks its code with fences or a font.
    Marked,
    /// A report in which only the wording tells code from prose.
    Unmarked,
}

pub struct Outline {
    pub lines: Vec<String>,
    pub is_code: Vec<bool>,
    pub form: Form,
    /// For the first line of a fenced block, the file extension of the language that its fence names.
    pub extensions: BTreeMap<usize, String>,
}

/// The lines under one heading. `part` is absent for code that all parts share.
#[derive(Clone, Debug)]
pub struct Section {
    pub part: Option<PartNumber>,
    pub lines: Range<usize>,
}

/// A heading: the lines that it takes up, and what follows.
type Mark = (Range<usize>, Option<PartNumber>);

impl Outline {
    fn new(is_code: Vec<bool>, lines: Vec<String>, form: Form) -> Self {
        Self { lines, is_code, form, extensions: BTreeMap::new() }
    }

    pub fn of_program(text: &str) -> Self {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        Self::new(vec![true; lines.len()], lines, Form::Program)
    }

    pub fn of_markdown(text: &str) -> Self {
        let mut outline = Self::of_program(text);
        if !has_fences(text) {
            outline.form = Form::Unmarked;
            return outline;
        }
        outline.form = Form::Marked;
        outline.is_code.fill(false);
        let mut at = 0;
        while at < outline.lines.len() {
            let opening = outline.lines[at].clone();
            at += 1;
            let Some((mark, tag)) = fence(&opening) else { continue };
            let closes =
                |line: &String| fence(line).is_some_and(|(closing, rest)| closing.starts_with(mark) && rest.is_empty());
            let end = outline.lines[at..].iter().position(closes).map_or(outline.lines.len(), |length| at + length);
            // A fence in a list is indented, and its code with it.
            let indent = &opening[..opening.len() - opening.trim_start().len()];
            for line in &mut outline.lines[at..end] {
                *line = line.strip_prefix(indent).unwrap_or(line).to_owned();
            }
            let is_code = !is_among(&tag.to_lowercase(), NOT_CODE_TAGS) && is_program(outline.texts(at..end));
            outline.is_code[at..end].fill(is_code);
            outline.extensions.extend(extension_for(tag).map(|extension| (at, extension)));
            at = end + 1;
        }
        outline
    }

    pub fn of_word_document(document: Vec<documents::Line>) -> Self {
        let (lines, mut is_code): (Vec<_>, Vec<_>) =
            document.into_iter().map(|line| (line.text, line.is_monospaced)).unzip();
        let with_font = |wanted: bool| {
            lines.iter().zip(&is_code).filter(move |(_, set)| **set == wanted).map(|(line, _)| line.as_str())
        };
        // The font is trusted only if it is on all of the code and on none of the prose.
        let strays = with_font(false).filter(|line| !is_caption(line) && !is_heading(line) && is_program([*line]));
        let stray_calls =
            strays.filter(|line| line.trim_end().ends_with([')', ';', ':', '{', '}']) || line.starts_with([' ', '\t']));
        if stray_calls.count() > 0 || !is_program(with_font(true)) || with_font(true).any(is_sentence) {
            return Self::new(vec![true; lines.len()], lines, Form::Unmarked);
        }
        for at in 1..lines.len() {
            is_code[at] |= is_code[at - 1] && lines[at].trim().is_empty();
        }
        let mut outline = Self::new(is_code, lines, Form::Marked);
        for block in outline.blocks(0..outline.lines.len()) {
            let is_code = is_program(outline.texts(block.clone()));
            outline.is_code[block].fill(is_code);
        }
        outline
    }

    pub fn texts(&self, lines: Range<usize>) -> impl Iterator<Item = &str> {
        self.lines[lines].iter().map(String::as_str)
    }

    /// The runs of code within `lines`.
    pub fn blocks(&self, lines: Range<usize>) -> Vec<Range<usize>> {
        let mut start = lines.start;
        let runs = self.is_code[lines].chunk_by(|left, right| left == right).map(|run| {
            start += run.len();
            (run[0], start - run.len()..start)
        });
        runs.filter(|(is_code, _)| *is_code).map(|(_, run)| run).collect()
    }

    /// The sections, the first of them before any heading, and whether the headings had to be guessed.
    pub fn sections(&self) -> (Vec<Section>, bool) {
        let count = |marks: &[Mark]| marks.iter().filter_map(|mark| mark.1).collect::<BTreeSet<_>>().len();
        let mut marks = self.worded_marks(|at| self.form != Form::Marked || !self.is_code[at]);
        if self.form == Form::Marked && count(&marks) < 2 {
            marks = self.worded_marks(|_| true);
        }
        let mut guessed = false;
        for fallback in [Self::function_marks, Self::numbered_marks] {
            let others = if count(&marks) < 2 { fallback(self) } else { Vec::new() };
            if count(&others) >= 2 {
                (marks, guessed) = (others, true);
            }
        }
        let mut sections = vec![Section { part: None, lines: 0..self.lines.len() }];
        for (lines, part) in marks {
            let last = sections.len() - 1;
            sections[last].lines.end = lines.start;
            sections.push(Section { part, lines: lines.end..self.lines.len() });
        }
        (sections, guessed)
    }

    fn worded_marks(&self, is_eligible: impl Fn(usize) -> bool) -> Vec<Mark> {
        let mut marks: Vec<Mark> = Vec::new();
        let mut current: Option<PartNumber> = None;
        let mut at = 0;
        while at < self.lines.len() {
            let lines = self.comment_at(at);
            let line = &self.lines[at];
            at = lines.end;
            if !is_eligible(lines.start) {
                continue;
            }
            let found =
                self.texts(lines.clone()).filter(|line| line.contains(char::is_alphanumeric)).take(2).find_map(heading);
            let next = current.map_or(1, |part| part.number() + 1);
            match found {
                Some(found) if found.is_sentence && found.part.number() != next => {}
                // "As in part 1", inside a function of part 2.
                Some(found)
                    if line.starts_with([' ', '\t']) && self.is_code[lines.start] && Some(found.part) <= current => {}
                Some(found) => {
                    current = Some(found.part);
                    marks.push((lines, current));
                }
                None if !self.is_code[lines.start] && line.starts_with('#') && headings::is_shared(line) => {
                    marks.push((lines, None))
                }
                None => {}
            }
        }
        // «Задание 3» over «Часть 1» is the title of the whole lab.
        if let [(_, title), (_, Some(PartNumber::FIRST)), rest @ ..] = &mut marks[..]
            && *title == PartNumber::new(3)
            && rest.iter().any(|mark| mark.1 == PartNumber::new(3))
        {
            *title = None;
        }
        marks
    }

    /// The line `at`, or the whole of a block comment that starts on it.
    fn comment_at(&self, at: usize) -> Range<usize> {
        const MAX_LINES: usize = 30;
        let line = self.lines[at].trim();
        let pairs = [("/*", "*/"), ("(*", "*)"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
        let open =
            pairs.into_iter().find(|(open, close)| line.strip_prefix(open).is_some_and(|rest| !rest.contains(close)));
        let length = open
            .and_then(|(_, close)| self.lines[at + 1..].iter().take(MAX_LINES).position(|line| line.contains(close)));
        at..at + length.map_or(1, |length| length + 2)
    }

    /// The line that starts a function stays in its section.
    fn function_marks(&self) -> Vec<Mark> {
        let code = (0..self.lines.len()).filter(|&at| self.is_code[at]);
        code.filter_map(|at| Some((at..at, Some(function_for_part(&self.lines[at])?)))).collect()
    }

    /// Numbers count as headings only if they rise, since steps within a program are numbered too.
    fn numbered_marks(&self) -> Vec<Mark> {
        let is_eligible = |at: &usize| {
            let line = &self.lines[*at];
            match self.form {
                Form::Marked => !self.is_code[*at] && !line.starts_with("* "),
                _ => {
                    !line.starts_with([' ', '\t'])
                        && (!is_comment(line) || self.form == Form::Unmarked || !line.contains(char::is_alphabetic))
                }
            }
        };
        let lines = (0..self.lines.len()).filter(is_eligible);
        let marks: Vec<Mark> = lines.filter_map(|at| Some((at..at + 1, Some(numbered(&self.lines[at])?)))).collect();
        if marks.is_sorted_by(|left, right| left.1 < right.1) { marks } else { Vec::new() }
    }
}

fn extension_for(tag: &str) -> Option<String> {
    let tag = tag.to_lowercase();
    let extension = match tag.as_str() {
        "python" | "python3" => "py",
        "c++" => "cpp",
        "c#" | "csharp" => "cs",
        "javascript" => "js",
        "pascal" | "delphi" => "pas",
        "kumir" => "kum",
        other => other,
    };
    Dialect::from_extension(extension).map(|_| extension.to_owned())
}

/// The run of backticks or tildes that starts a line, and what follows it.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (run, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (run.len() >= 3 && !rest.contains(mark)).then_some((run, rest.trim()))
}

pub fn has_fences(text: &str) -> bool {
    text.lines().any(|line| fence(line).is_some_and(|(run, _)| run.starts_with('`') || run.len() == 3))
}
