//! A file as lines, each of them code or not.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde_json::Value;

use super::headings::{is_comment, is_heading, numbered};
use super::prose::{is_action, is_certain_code, is_program, is_stray_code, starts_statement};
use crate::base::source::Source;
use crate::class::intake::documents::{Line, html};
use crate::class::intake::words::{Parts, is_among};
use crate::lang::syntax::Dialect;

/// How long a heading may be that shares its line with code.
const MAX_RUN_IN: usize = 20;
const NOT_CODE_TAGS: &str = "bash sh shell console cmd bat powershell output out input mermaid math latex bnf ebnf";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A program's own file, with headings in comments or on bare lines.
    Program,
    /// A report that marks its code with fences or a font.
    Marked,
    /// A report in which only the wording tells code from prose.
    Unmarked,
    /// Every code cell runs.
    Notebook,
}

pub struct Outline {
    pub lines: Vec<String>,
    pub is_code: Vec<bool>,
    pub form: Form,
    /// For a document, how far each line's paragraph is indented.
    pub margins: Vec<usize>,
    /// For the first line of a block, the file extension of the language that it is said to be in.
    pub extensions: BTreeMap<usize, String>,
}

impl Outline {
    fn new(lines: Vec<String>, is_code: Vec<bool>, form: Form) -> Self {
        Self { lines, is_code, form, margins: Vec::new(), extensions: BTreeMap::new() }
    }

    pub fn of_program(text: &str) -> Self {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let is_code = vec![true; lines.len()];
        Self::new(lines, is_code, Form::Program)
    }

    pub fn of_markdown(text: &str) -> Self {
        let mut outline = Self { form: Form::Marked, ..Self::of_program(text) };
        outline.is_code.fill(false);
        let blocks = code_blocks(text);
        let is_fenced = blocks.iter().any(|block| block.tag.is_some());
        for Block { start, tag, text } in blocks {
            // Under a line of code, an indented block is only the body of a program that was pasted in bare.
            let before =
                outline.lines[..start.min(outline.lines.len())].iter().rposition(|line| !line.trim().is_empty());
            let is_body = before.is_some_and(|at| !outline.is_code[at] && is_stray_code(&outline.lines[at]));
            if is_body && tag.is_none() {
                continue;
            }
            let tag = tag.unwrap_or_default();
            let is_code = !is_among(&tag, NOT_CODE_TAGS) && is_program(text.lines());
            for (at, line) in (start..outline.lines.len()).zip(text.lines()) {
                (outline.lines[at], outline.is_code[at]) = (line.to_owned(), is_code);
            }
            outline.extensions.extend(extension_for(&tag).map(|extension| (start, extension)));
        }
        let is_bare = |(line, is_code): (&String, &bool)| !is_code && is_stray_code(line);
        // A stray formula does not unmark all the indented code.
        let bare = outline.lines.iter().zip(&outline.is_code).filter(|&pair| is_bare(pair)).count();
        if !is_fenced && bare * 8 > outline.is_code.iter().filter(|is_code| **is_code).count() {
            return Self { form: Form::Unmarked, ..Self::of_program(text) };
        }
        outline
    }

    pub fn of_notebook(notebook: &Value) -> Self {
        let mut outline = Self::new(Vec::new(), Vec::new(), Form::Notebook);
        let metadata = &notebook["metadata"];
        let language = metadata["language_info"]["name"].as_str().or(metadata["kernelspec"]["language"].as_str());
        let language = language.or(metadata["kernelspec"]["name"].as_str()).unwrap_or("").to_lowercase();
        outline.extensions.extend(extension_for(&language).map(|extension| (0, extension)));
        for cell in notebook["cells"].as_array().into_iter().flatten() {
            let text: String = match &cell["source"] {
                Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
                other => other.as_str().unwrap_or("").to_owned(),
            };
            let is_code = cell["cell_type"] == "code" && !text.trim().is_empty();
            for line in text.lines() {
                outline.lines.push(match line.strip_prefix("%%writefile ").filter(|_| is_code) {
                    Some(file) => format!("# {file}"),
                    None if is_code && is_for_the_notebook(line) => String::new(),
                    None => line.to_owned(),
                });
                outline.is_code.push(is_code);
            }
        }
        // Pseudo-code does not run, so it may all be in cells of text.
        if outline.is_code.contains(&true) { outline } else { Self::of_markdown(&outline.lines.join("\n")) }
    }

    pub fn of_document(document: Vec<Line>, parts: &Parts) -> Self {
        let mut document = Vec::from_iter(document.into_iter().flat_map(without_run_in_heading));
        mark_numbered_rows(&mut document, parts);
        let margins = document.iter().map(|line| line.margin).collect();
        let mut is_code: Vec<bool> = document.iter().map(|line| line.is_monospaced).collect();
        let samples = sample_tables(&document);
        let lines: Vec<String> = document.into_iter().map(|line| as_shown(line, parts)).collect();
        let with_font =
            |wanted| lines.iter().zip(&is_code).filter(move |(_, set)| **set == wanted).map(|(line, _)| line.as_str());
        // The font says nothing if it is on all of the text, or on only a little of the code.
        let code_with_font =
            |wanted| with_font(wanted).filter(|line| is_stray_code(line) && is_certain_code(line)).count();
        let is_telling = with_font(false).any(|line| line.contains(char::is_alphabetic)) && is_program(with_font(true));
        if !is_telling || code_with_font(true) * 4 < code_with_font(false) {
            is_code.fill(true);
            return Self { margins, ..Self::new(lines, is_code, Form::Unmarked) };
        }
        for at in 1..lines.len() {
            is_code[at] |= is_code[at - 1] && (lines[at].trim().is_empty() || is_stray_code(&lines[at]));
        }
        for at in (1..lines.len()).rev() {
            is_code[at - 1] |= is_code[at] && is_stray_code(&lines[at - 1]);
        }
        samples.into_iter().for_each(|table| is_code[table].fill(false));
        let mut outline = Self { margins, ..Self::new(lines, is_code, Form::Marked) };
        for block in outline.blocks(0..outline.lines.len()) {
            let is_code = is_program(outline.texts(block.clone()));
            outline.is_code[block].fill(is_code);
        }
        outline
    }

    /// It was typed in a word processor, which may have changed it.
    pub fn is_document(&self) -> bool {
        !self.margins.is_empty()
    }

    /// Whether `is_code` tells code from prose.
    pub fn is_marked(&self) -> bool {
        matches!(self.form, Form::Marked | Form::Notebook)
    }

    pub fn texts(&self, lines: Range<usize>) -> impl Iterator<Item = &str> + Clone {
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
}

/// `Part 1. def check():` as two lines.
fn without_run_in_heading(line: Line) -> Vec<Line> {
    let cut = line.text.char_indices().take(MAX_RUN_IN).find(|(_, mark)| ".:)".contains(*mark)).map(|(at, _)| at + 1);
    let is_statement = |code: &str| {
        code.starts_with(char::is_lowercase) && is_certain_code(code) && (starts_statement(code) || code.contains('='))
    };
    match cut.map(|at| line.text.split_at(at)) {
        Some((title, code))
            if is_heading(title) && !is_comment(title) && code.starts_with(' ') && is_statement(code.trim_start()) =>
        {
            let code =
                Line { text: code.trim_start().to_owned(), label: String::new(), is_heading: false, ..line.clone() };
            vec![Line { text: title.to_owned(), is_monospaced: false, ..line.clone() }, code]
        }
        _ => vec![line],
    }
}

/// A table may have a row for each part, with its bare number in the first cell. A listing has one for each line.
fn mark_numbered_rows(document: &mut [Line], parts: &Parts) {
    let number = |line: &Line| line.text.trim().parse::<usize>().ok().filter(|_| line.is_in_table);
    let cells = Vec::from_iter((0..document.len()).filter_map(|at| Some((at, number(&document[at])?))));
    let are_rows = (2..=parts.count()).contains(&cells.len())
        && cells.is_sorted_by(|above, below| above.0 + 2 < below.0 && above.1 < below.1);
    for (at, number) in cells.into_iter().filter(|_| are_rows) {
        (document[at].text, document[at].is_monospaced) = (format!("{number}."), false);
    }
}

/// Tables of inputs and answers, which are set in the code's font and may touch it.
fn sample_tables(document: &[Line]) -> Vec<Range<usize>> {
    let (mut tables, mut start) = (Vec::new(), 0);
    for run in document.chunk_by(|left, right| left.is_in_table == right.is_in_table) {
        // A bare number may only count the lines of a listing.
        let cells = run.iter().filter(|line| line.is_monospaced && !line.text.trim().chars().all(char::is_numeric));
        let (code, other): (Vec<&Line>, Vec<&Line>) = cells.partition(|line| is_program([line.text.as_str()]));
        let does_something = code.iter().any(|line| is_action(&line.text));
        tables.extend(
            (run[0].is_in_table && !does_something && other.len() > code.len()).then_some(start..start + run.len()),
        );
        start += run.len();
    }
    tables
}

/// A paragraph's automatic number is kept where it may name a part, and left out where it only numbers lines of code.
/// A heading is marked as in Markdown.
fn as_shown(line: Line, parts: &Parts) -> String {
    let labelled = format!("{} {}", line.label, line.text).trim_start().to_owned();
    let is_titled = |(number, title): (usize, Vec<_>)| {
        let part = parts.numbered(Some(number));
        !is_program([line.text.as_str()])
            && title.iter().any(|word| part.is_some_and(|part| parts.is_in_title(word, part)))
    };
    match () {
        () if line.is_heading && !is_certain_code(&line.text) => format!("# {labelled}"),
        () if line.label.is_empty() || is_heading(&line.text) => line.text,
        () if is_heading(&labelled) || numbered(&labelled).is_some_and(is_titled) => labelled,
        () => line.text,
    }
}

struct Block {
    /// Its first line of code, counted from 0.
    start: usize,
    /// The first word after its fence, if it has a fence.
    tag: Option<String>,
    text: String,
}

fn code_blocks(markdown: &str) -> Vec<Block> {
    let source = Source::new("", markdown);
    let (mut blocks, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let tag = match kind {
                    CodeBlockKind::Fenced(info) => Some(info.split([' ', ',']).next().unwrap_or("").to_lowercase()),
                    CodeBlockKind::Indented => None,
                };
                let start = source.line_of(range.start as u32) - usize::from(tag.is_none());
                open = Some(Block { start, tag, text: String::new() });
            }
            Event::Start(Tag::HtmlBlock) if markdown[range.clone()].starts_with("<pre") => {
                let html = &markdown[range.clone()];
                let lines = html::lines(html).unwrap_or_default().into_iter().take(html.lines().count());
                let text = lines.map(|line| line.text + "\n").collect();
                blocks.push(Block { start: source.line_of(range.start as u32) - 1, tag: Some(String::new()), text });
            }
            Event::Text(text) => open.iter_mut().for_each(|block| block.text += &text),
            Event::End(TagEnd::CodeBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// `!pip install tqdm`, `%%time`, and what mounts a drive in Colab.
fn is_for_the_notebook(line: &str) -> bool {
    ["from google.colab ", "drive.mount("].iter().any(|start| line.starts_with(start))
        || line
            .strip_prefix(['!', '%'])
            .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_alphabetic() || next == '%'))
}

fn extension_for(tag: &str) -> Option<String> {
    let extension = match tag {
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

/// A longer row of tildes is only a rule across the page.
pub fn has_fences(text: &str) -> bool {
    let is_fence =
        |line: &str| line.starts_with("```") || line.strip_prefix("~~~").is_some_and(|rest| !rest.contains('~'));
    text.lines().any(|line| is_fence(line.trim_start()))
}
