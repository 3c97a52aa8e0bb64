//! Cuts a file into one program for each part. Lines keep their numbers, so errors point into the student's file.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::ops::Range;
use std::sync::Arc;

use super::author::author;
use super::capitals::Spellings;
use super::division::{MAX_PIECES, Section, sections};
use super::headings::{is_comment, is_heading};
use super::outline::{Form, Outline};
use super::prose::{
    is_action, is_caption, is_certain_code, is_legend, is_sample_caption, is_sentence, is_stray_code, may_be_statement,
    second_start,
};
use crate::base::diagnostic::{Text, safe_line};
use crate::base::lexicon::WordHasher;
use crate::base::source::Source;
use crate::class::intake::documents::PICTURE;
use crate::class::intake::words::{Parts, fold};
use crate::judge::PartNumber;

const MAX_PROGRAMS: usize = 15;
const MAX_IMPORTS: usize = 30;
const SKETCH_LINES: usize = 32;
/// Everybody writes `else:` and `end;`.
const LEAST_TELLING_LINE: usize = 12;
/// Fewer lines under a heading only say that the part was not done.
const LEAST_LINES_OF_WORDS: usize = 4;

messages! {
    joined(count) => "{count} separate pieces of code were joined into one program",
        "отдельные куски кода соединены в одну программу, всего кусков: {count}";
    headings_guessed() => "the part was told by a bare number, a title or a function's name, with no heading",
        "часть определена по номеру, названию или имени функции, заголовка нет";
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
    /// It may be for another part.
    pub is_part_guessed: bool,
}

/// What a plan needs to know of a file.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The parts that have a heading with code under it.
    pub headed: BTreeSet<PartNumber>,
    /// The headings are bare numbers or the like.
    pub is_guessed: bool,
    pub is_report: bool,
    /// Its cells may be run as one program, whatever their headings.
    pub is_notebook: bool,
    pub has_code: bool,
    pub has_pictures: bool,
    /// Numbers or single letters and no word, as a field or an answer is.
    pub is_data: bool,
    /// The words of the lines that import something.
    pub imports: Vec<String>,
    /// The name that it is signed with.
    pub author: Option<String>,
    /// The least of its lines' hashes. Two versions of a program share most of them.
    pub sketch: Vec<u32>,
}

type Blocks = Vec<Range<usize>>;

/// The code of a file, by heading.
pub struct Split {
    outline: Outline,
    shared: Blocks,
    parts: Vec<(PartNumber, Blocks)>,
    /// The parts whose headings have pictures or many words under them, and no code.
    described: BTreeSet<PartNumber>,
    is_guessed: bool,
}

impl Split {
    pub fn new(outline: Outline, parts: &Parts) -> Self {
        let (mut sections, is_guessed) = sections(&outline, parts);
        if sections.len() > MAX_PIECES {
            sections = vec![Section { part: None, lines: 0..outline.lines.len() }];
        }
        let mut split = Self { outline, shared: Vec::new(), parts: Vec::new(), described: BTreeSet::new(), is_guessed };
        for Section { part, lines } in sections {
            let blocks = split.code_in(lines.clone(), part.is_some());
            match (part, split.parts.last_mut()) {
                _ if blocks.is_empty() => {
                    let texts = || split.outline.texts(lines.clone()).filter(|line| !line.trim().is_empty());
                    let is_described = texts().any(|line| line.contains(PICTURE) || line.starts_with("!["))
                        || texts().count() >= LEAST_LINES_OF_WORDS;
                    split.described.extend(part.filter(|_| is_described));
                }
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

    pub fn summary(&self) -> Summary {
        let lines = || self.outline.lines.iter().map(|line| line.trim_start());
        let is_import = |line: &&str| {
            let starts = ["import ", "from ", "#include \"", "#include\"", "uses ", "использовать ", "подключить "];
            let lower = line.to_lowercase();
            starts.iter().any(|start| lower.starts_with(start)) || line.contains("require(")
        };
        let names = lines()
            .filter(is_import)
            .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        let hash = |line: &str| BuildHasherDefault::<WordHasher>::default().hash_one(line.trim_end()) as u32;
        let hashes = BTreeSet::from_iter(lines().filter(|line| line.len() >= LEAST_TELLING_LINE).map(hash));
        Summary {
            sketch: hashes.into_iter().take(SKETCH_LINES).collect(),
            headed: self.parts.iter().map(|(part, _)| *part).collect(),
            is_guessed: self.is_guessed,
            is_report: self.is_report(),
            is_notebook: self.outline.form == Form::Notebook,
            has_code: self.has_code(),
            has_pictures: lines().any(|line| line.contains(PICTURE) || line.starts_with("![")),
            is_data: lines().any(|line| !line.is_empty()) && lines().all(is_row_of_data),
            imports: names.filter(|name| (1..40).contains(&name.len())).take(MAX_IMPORTS).map(fold).collect(),
            author: author(lines(), self.is_report()).map(|name| safe_line(&name)),
        }
    }

    fn is_report(&self) -> bool {
        self.outline.form != Form::Program
    }

    fn has_code(&self) -> bool {
        !self.shared.is_empty() || !self.parts.is_empty()
    }

    fn all_code(&self) -> Blocks {
        let mut blocks: Blocks =
            self.shared.iter().chain(self.parts.iter().flat_map(|(_, blocks)| blocks)).cloned().collect();
        blocks.sort_by_key(|block| block.start);
        blocks
    }

    /// The parts that a report describes in pictures or words, and has no code for.
    pub fn described(&self) -> impl Iterator<Item = PartNumber> {
        self.described.iter().copied().filter(|part| self.parts.iter().all(|(coded, _)| coded != part))
    }

    /// The part after the last heading's, and its line, if a program with no heading of its own seems to follow.
    pub fn unheaded_sequel(&self) -> Option<(PartNumber, usize)> {
        let (part, blocks) = self.parts.last()?;
        let lines = blocks.first()?.start..blocks.last()?.end;
        let at = lines.start + second_start(self.outline.texts(lines))?;
        Some((PartNumber::new(part.number() + 1)?, at + 1))
    }

    /// The file as one program: all of it, or all the code of a report.
    pub fn whole(&self, name: &str) -> Cutting {
        if self.is_report() && self.has_code() {
            return self.cut(name, &self.without_quotations(&self.all_code()), &[]);
        }
        let text: String = self.outline.lines.iter().flat_map(|line| [line, "\n"]).collect();
        Cutting {
            source: Arc::new(Source::new(name, text)),
            line: 1,
            guesses: Vec::new(),
            doubt: None,
            is_part_guessed: false,
        }
    }

    /// One program for each heading, with the shared code.
    pub fn programs(&self, name: &str) -> impl Iterator<Item = (PartNumber, Cutting)> {
        let versions = self.parts.iter().flat_map(|(part, blocks)| {
            let blocks = self.without_quotations(blocks);
            let rewritten = self.rewritten(&blocks);
            std::iter::once(blocks).chain(rewritten).map(|blocks| (*part, blocks))
        });
        versions.map(move |(part, blocks)| {
            let mut cutting = self.cut(name, &blocks, &self.shared);
            cutting.guesses.extend(self.is_guessed.then(headings_guessed));
            cutting.doubt.get_or_insert_with(cut_out);
            (part, cutting)
        })
    }

    /// A report may show a draft and then the program, which starts over with the same line.
    fn rewritten(&self, blocks: &[Range<usize>]) -> Option<Blocks> {
        let opening = |block: &Range<usize>| {
            let first = self.outline.texts(block.clone()).find(|line| !line.trim().is_empty() && !is_comment(line));
            first.map(|line| String::from_iter(line.split_whitespace()))
        };
        let first = opening(blocks.first().filter(|_| self.is_report())?)?;
        let again = (1..blocks.len()).rfind(|&index| opening(&blocks[index]).as_ref() == Some(&first))?;
        Some(blocks[again..].to_vec())
    }

    /// What is left when the code is taken out. It may describe the student's notation.
    pub fn prose(&self, name: &str) -> Option<Arc<Source>> {
        let mut lines: Vec<&str> = self.outline.texts(0..self.outline.lines.len()).collect();
        self.all_code().into_iter().for_each(|block| lines[block].fill(""));
        let is_told =
            lines.iter().any(|line| line.contains(char::is_alphabetic) && !is_heading(line) && !is_comment(line));
        is_told.then(|| Arc::new(Source::new(format!("{name}#text"), lines.join("\n"))))
    }

    fn code_in(&self, lines: Range<usize>, is_headed: bool) -> Blocks {
        let outline = &self.outline;
        let mut blocks = match outline.form {
            Form::Notebook if !is_headed || outline.is_code[lines.clone()].contains(&true) => {
                return outline.blocks(lines);
            }
            // A part that does not run may be fenced in a cell of text.
            Form::Notebook => {
                let text = Outline::of_markdown(&outline.lines[lines.clone()].join("\n"));
                let blocks = text.blocks(0..text.lines.len()).into_iter().filter(|_| text.is_marked());
                return blocks.map(|block| lines.start + block.start..lines.start + block.end).collect();
            }
            Form::Program => return self.by_wording(lines),
            Form::Unmarked => self.by_wording(self.before_sample(lines.clone())),
            Form::Marked => {
                // A code font may be left on over a sentence or two, as a fence never is.
                let is_mixed =
                    |block: &Range<usize>| outline.is_document() && outline.texts(block.clone()).any(is_sentence);
                let blocks = outline.blocks(lines.clone()).into_iter();
                blocks.flat_map(|block| if is_mixed(&block) { self.by_wording(block) } else { vec![block] }).collect()
            }
        };
        // One part's code may have been left unmarked.
        let bare =
            || lines.clone().filter(|&at| is_stray_code(&outline.lines[at]) && is_certain_code(&outline.lines[at]));
        if blocks.is_empty() && is_headed && outline.form == Form::Marked && bare().count() > 1 {
            let is_fence = |line: &str| line.trim_start().starts_with("```");
            let end = lines.clone().find(|&at| is_fence(&outline.lines[at])).unwrap_or(lines.end);
            blocks = self.by_wording(self.before_sample(lines.start..end));
        }
        blocks.retain(|block| !is_legend(outline.texts(block.clone())));
        let first = blocks.first().map(|block| block.start);
        blocks.retain(|block| Some(block.start) == first || !self.is_sample(block));
        blocks
    }

    fn is_sample(&self, block: &Range<usize>) -> bool {
        let mut before = self.outline.lines[..block.start].iter().rev().take(4);
        let caption = before.find(|line| !line.trim().is_empty() && !line.trim_start().starts_with(['`', '~']));
        caption.is_some_and(|line| is_sample_caption(line)) && !self.outline.texts(block.clone()).any(is_action)
    }

    /// Leaves out a sample run that closes a section.
    fn before_sample(&self, lines: Range<usize>) -> Range<usize> {
        let line = |at: usize| self.outline.lines[at].as_str();
        let Some(last_action) = lines.clone().rfind(|&at| is_action(line(at)) && !is_caption(line(at))) else {
            return lines;
        };
        let is_over_sample = |&at: &usize| line(at).starts_with(char::is_uppercase) && is_sample_caption(line(at));
        lines.start..(last_action + 1..lines.end).find(is_over_sample).unwrap_or(lines.end)
    }

    /// The code among `lines`, where only the wording tells it from prose.
    fn by_wording(&self, lines: Range<usize>) -> Blocks {
        let outline = &self.outline;
        let is_certain = |at: &usize| {
            let line = outline.lines[*at].as_str();
            is_certain_code(line) && !(self.is_report() && is_legend([line]))
        };
        let (Some(first), Some(last)) = (lines.clone().find(is_certain), lines.clone().rfind(is_certain)) else {
            return Vec::new();
        };
        let first = self.edge(first, (lines.start..first).rev());
        let last = self.edge(last, last + 1..lines.end);
        let is_kept =
            |at: &usize| !self.is_report() || !(is_sentence(&outline.lines[*at]) || outline.lines[*at] == PICTURE);
        let all: Vec<usize> = (first..=last).collect();
        let runs = all.split(|at| !is_kept(at)).filter_map(|run| Some(*run.first()?..run.last()? + 1));
        let runs = runs.filter(|run| outline.texts(run.clone()).any(|line| !is_caption(line)));
        runs.filter(|run| !is_legend(outline.texts(run.clone()))).collect()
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
            let is_markup = line.starts_with(['#', '*']) && line.contains(char::is_alphabetic);
            // A statement that we do not know is never dropped from the edge of a program: it must be seen to fail.
            let touches = at.abs_diff(edge) == 1 && may_be_statement(line);
            if (is_report && (is_markup || is_legend([line.as_str()]))) || (is_caption(line) && !touches) {
                break;
            }
            edge = at;
        }
        edge
    }

    /// Leaves out a block that only repeats lines of another, as an explanation does.
    fn without_quotations(&self, blocks: &[Range<usize>]) -> Blocks {
        if matches!(self.outline.form, Form::Program | Form::Notebook) || blocks.len() > MAX_PIECES {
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

    fn cut(&self, name: &str, own: &[Range<usize>], shared: &[Range<usize>]) -> Cutting {
        let outline = &self.outline;
        let mut kept = vec![String::new(); own.iter().chain(shared).map(|block| block.end).max().unwrap_or(0)];
        let code = if outline.is_document() { self.all_code() } else { Vec::new() };
        let spellings = Spellings::of(code.into_iter().flat_map(|block| outline.texts(block)));
        for blocks in [own, shared] {
            let lines = || blocks.iter().flat_map(Range::clone).map(|at| (at, outline.lines[at].as_str()));
            let lines =
                || lines().filter(|(_, line)| !line.trim().is_empty() && (is_comment(line) || !is_heading(line)));
            let margin = lines().filter_map(|(at, _)| outline.margins.get(at)).min();
            for (at, line) in lines() {
                kept[at] = match margin {
                    Some(margin) => " ".repeat(outline.margins[at] - margin) + &spellings.restore(line),
                    None => line.to_owned(),
                };
            }
        }
        let mut text: String = kept.iter().flat_map(|line| [line, "\n"]).collect();
        // Parts may all stand inside one class, which the shared code opens and only the last of them closes.
        let opened_above: isize = shared.iter().flat_map(|block| outline.texts(block.clone())).map(open_braces).sum();
        if open_braces(&text) == 1 && opened_above == 1 {
            text += "}\n";
        }
        // A fence's language says as much as a file's extension does.
        let tagged = own.iter().find_map(|block| match outline.form {
            Form::Notebook => outline.extensions.values().next(),
            _ => outline.extensions.get(&block.start),
        });
        let name = tagged.map_or(name.to_owned(), |extension| format!("{name}#code.{extension}"));
        let is_joined = own.len() > 1 && matches!(outline.form, Form::Marked | Form::Unmarked);
        Cutting {
            source: Arc::new(Source::new(name, text)),
            line: own.first().map_or(1, |block| block.start + 1),
            guesses: is_joined.then(|| joined(own.len())).into_iter().collect(),
            doubt: (outline.form == Form::Unmarked).then(prose_guessed),
            is_part_guessed: false,
        }
    }
}

fn is_row_of_data(line: &str) -> bool {
    let is_cell =
        |cell: &str| cell.chars().all(|mark| mark.is_ascii_digit()) || cell.chars().map(char::is_alphabetic).eq([true]);
    line.split([' ', '\t', ',', '.', '-']).all(is_cell)
}

fn open_braces(text: &str) -> isize {
    text.matches('{').count() as isize - text.matches('}').count() as isize
}
