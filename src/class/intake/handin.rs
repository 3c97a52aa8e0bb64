//! Finds the parts among one student's files.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::documents::{notebook_as_markdown, word_lines};
use super::names::{Meaning, is_among, meaning};
use super::outline::{Outline, has_fences};
use super::split::{Cutting, Split};
use super::tree::{Content, MAX_ARCHIVE_BYTES, MAX_HANDIN_ENTRIES, Node, Role};
use super::{Remark, Waits};
use crate::base::diagnostic::Text;
use crate::base::source::{Source, cannot_read, decode};
use crate::class::Concern;
use crate::judge::PartNumber;
use crate::lang::syntax::Companions;
use crate::lang::syntax::Dialect;

const MAX_FILES: usize = 200;
/// One student must not bury the rest of the review list.
const MAX_NOTES: usize = 25;
/// For all of one student's archives, and again for all the files that are read.
const MAX_TOTAL_BYTES: u64 = 128 << 20;
/// A program has a smaller limit of its own, but a report may have pictures within its text.
const MAX_TEXT_BYTES: u64 = 4 << 20;
const MAX_LINES: usize = 100_000;
/// All the programs that are kept for one student.
const MAX_KEPT_BYTES: usize = 16 << 20;

const PICTURES: &str = "png jpg jpeg gif bmp svg webp heic mp4 mov";
const OTHER_DOCUMENTS: &str = "pdf doc odt rtf pages pptx ppt html htm";
const OTHER_ARCHIVES: &str = "rar 7z tar gz tgz bz2 xz";
pub const DATA: &str = "csv tsv xls xlsx ods json toml xml yml yaml ini cfg config in ans out log";

messages! {
    unplaced(path) => "`{path}` was not graded: neither its name nor a heading says which part it is",
        "файл `{path}` не оценён: ни имя, ни заголовок не говорят, какая это часть";
    more_notes(count) => "more remarks of this kind were left out: {count}", "подобных замечаний ещё: {count}";
    no_code(path) => "no code was found in `{path}`", "в файле `{path}` не найден код";
    not_programs(paths) => "not opened, since these are not programs: {paths}", "не открыты, так как это не программы: {paths}";
    other_document() => "only text files, Markdown and .docx are read", "читаются только текстовые файлы, Markdown и .docx";
    other_archive() => "only .zip archives are opened", "открываются только архивы .zip";
    too_many_files(limit, path) => "there are more than {limit} files, so `{path}` and those after it were not read",
        "файлов больше {limit}, поэтому `{path}` и следующие за ним не прочитаны";
    too_much(limit) => "the hand-in is over its limit of {limit} MiB", "работа превысила предел в {limit} МиБ";
    too_many_lines(limit) => "it has more than {limit} lines", "в нём больше {limit} строк";
    other_heading(path, named, headed) =>
        "`{path}` is named as part {named} and was graded as that, but its heading says part {headed}",
        "файл `{path}` оценён по имени как часть {named}, но в его заголовке указана часть {headed}";
}

/// A program that may be a student's answer to a part.
pub struct Candidate {
    pub part: PartNumber,
    /// The file, from the current folder.
    pub path: String,
    /// The file's own name.
    pub file: String,
    pub program: Result<Cutting, Text>,
}

/// What was found among one student's files.
#[derive(Default)]
pub struct Handin {
    pub candidates: Vec<Candidate>,
    /// Files to import, and the prose of reports.
    pub texts: Vec<Arc<Source>>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub encoding: Option<&'static Encoding>,
    /// The only part being graded, which a lone program with no sign of its own is taken to be.
    pub part: Option<PartNumber>,
}

/// A file, with what its name and its folders' names say.
struct Named {
    node: Node,
    name: Meaning,
}

/// A decoded file.
pub struct Document {
    text: String,
    pub split: Split,
}

impl Document {
    /// `read` gives the file's bytes, up to a limit.
    pub fn open(
        node: &Node,
        encoding: Option<&'static Encoding>,
        read: impl FnOnce(u64) -> Result<Vec<u8>, Text>,
    ) -> Result<Self, Text> {
        let extension = node.extension();
        if is_among(&extension, OTHER_DOCUMENTS) {
            return Err(other_document());
        } else if is_among(&extension, OTHER_ARCHIVES) {
            return Err(other_archive());
        }
        let check_length = |lines: usize| if lines > MAX_LINES { Err(too_many_lines(MAX_LINES)) } else { Ok(()) };
        if extension == "docx" {
            let lines = word_lines(&read(MAX_ARCHIVE_BYTES)?, MAX_LINES)?;
            check_length(lines.len())?;
            return Ok(Self { text: String::new(), split: Split::new(Outline::of_word_document(lines)) });
        }
        let mut text = decode(&read(MAX_TEXT_BYTES)?, encoding).map_err(|error| error.message.clone())?;
        if extension == "ipynb" {
            text = notebook_as_markdown(&text)?;
        }
        check_length(text.lines().count())?;
        let is_markdown = is_among(&extension, "md markdown ipynb")
            || (Dialect::from_extension(&extension).is_none() && has_fences(&text));
        let split = Split::new(if is_markdown { Outline::of_markdown(&text) } else { Outline::of_program(&text) });
        Ok(Self { text, split })
    }

    /// The file as one program.
    pub fn whole(&self, name: &str) -> Cutting {
        if self.split.is_report() && self.split.has_code() {
            return self.split.whole(name);
        }
        Cutting { source: Arc::new(Source::new(name, self.text.as_str())), line: 1, guesses: Vec::new(), doubt: None }
    }

    /// Whether the headings divide the file. In `part5.py` they may only label code carried over from earlier parts.
    pub fn is_divided(&self, name: &Meaning, named_elsewhere: impl Fn(PartNumber) -> bool) -> bool {
        let parts = self.split.parts();
        let Some(named) = name.part else { return parts.len() > 1 };
        // «Задание 3» may be the name of the whole lab.
        let may_be_all = !name.is_explicit || named.number() == 3;
        let has_later = parts.iter().any(|&part| part > named && !named_elsewhere(part));
        parts.len() > 1 && ((may_be_all && has_later) || (self.split.is_report() && !name.is_explicit))
    }
}

impl Handin {
    pub fn gather(nodes: &[Node], reading: Reading) -> Self {
        let mut gatherer =
            Gatherer { handin: Self::default(), reading, bytes_left: MAX_TOTAL_BYTES, kept: 0, unplaced: Vec::new() };
        let mut files = gatherer.files(nodes);
        // Only beside `lab1` is `lab2` a part.
        if files.iter().filter_map(|file| file.name.lab).collect::<BTreeSet<_>>().len() > 1 {
            files.iter_mut().for_each(|file| file.name.part = file.name.part.or(file.name.lab));
        }
        let (others, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            let extension = file.node.extension();
            is_among(&extension, PICTURES) || is_among(&extension, DATA)
        });
        let named: BTreeSet<PartNumber> = files.iter().filter_map(|file| file.name.part).collect();
        files.iter().for_each(|file| gatherer.place(file, &named));
        gatherer.finish(&others)
    }

    /// What a program for `part` may lean on. Each other part is stood for by its first candidate.
    pub fn companions(&self, part: PartNumber) -> Companions {
        let program = |other: PartNumber| {
            let mut candidates = self.candidates.iter().filter(|candidate| candidate.part == other);
            candidates.find_map(|candidate| Some(Arc::clone(&candidate.program.as_ref().ok()?.source)))
        };
        let parts = self.parts();
        let later = parts.iter().copied().filter(|&other| other > part).filter_map(program);
        Companions {
            earlier: parts.range(..part).copied().filter_map(program).collect(),
            beside: later.chain(self.texts.iter().cloned()).collect(),
        }
    }

    pub fn parts(&self) -> BTreeSet<PartNumber> {
        self.candidates.iter().map(|candidate| candidate.part).collect()
    }
}

struct Gatherer {
    handin: Handin,
    reading: Reading,
    bytes_left: u64,
    kept: usize,
    unplaced: Vec<(Node, Cutting)>,
}

impl Gatherer {
    fn note(&mut self, concern: Concern, part: Option<PartNumber>, text: Text) {
        let waits = if concern == Concern::Guess { Waits::No } else { Waits::IfMissing };
        self.handin.remarks.push(Remark { concern, part, text, waits, digest: None });
    }

    fn read(&mut self, node: &Node, limit: u64) -> Result<Vec<u8>, Text> {
        if self.bytes_left == 0 {
            return Err(too_much(MAX_TOTAL_BYTES >> 20));
        }
        let bytes = node.read(limit);
        // A file that failed may have been unpacked right up to the limit.
        self.bytes_left = self.bytes_left.saturating_sub(bytes.as_ref().map_or(limit, |bytes| bytes.len() as u64));
        bytes
    }

    /// The shallowest first, so that a flood of files in some folder does not crowd out the parts beside it.
    fn files(&mut self, nodes: &[Node]) -> Vec<Named> {
        let mut waiting: VecDeque<(Node, Option<PartNumber>)> = nodes.iter().map(|node| (node.clone(), None)).collect();
        let mut files = Vec::new();
        let mut archives = 0;
        while let Some((node, outer)) = waiting.pop_front() {
            let mut name = match node.role {
                Role::AsNamed => meaning(node.stem()),
                Role::Student => Meaning::default(),
                Role::Part(part) => Meaning { part: Some(part), is_explicit: true, ..Meaning::default() },
            };
            name.part = name.part.or(outer);
            let children = match node.content {
                Content::Folder(children) => Ok(children),
                _ if node.is_archive() && archives < MAX_FILES && files.len() + waiting.len() < MAX_HANDIN_ENTRIES => {
                    archives += 1;
                    self.read(&node, MAX_ARCHIVE_BYTES).and_then(|bytes| node.open_handin(bytes))
                }
                _ => {
                    files.push(Named { node, name });
                    continue;
                }
            };
            match children {
                Ok(children) => waiting.extend(children.into_iter().map(|child| (child, name.part))),
                Err(cause) => self.note(Concern::Unreadable, None, cannot_read(&node.path, cause)),
            }
        }
        // Archives have a budget of their own, so that a bomb does not cost the files beside it.
        self.bytes_left = MAX_TOTAL_BYTES;
        files.sort_by_key(|file| file.name.part.is_none());
        if let Some(first) = files.get(MAX_FILES) {
            self.note(Concern::Unreadable, None, too_many_files(MAX_FILES, &first.node.path));
            files.truncate(MAX_FILES);
        }
        files
    }

    fn place(&mut self, Named { node, name }: &Named, named: &BTreeSet<PartNumber>) {
        let document = match Document::open(node, self.reading.encoding, |limit| self.read(node, limit)) {
            Ok(document) => document,
            Err(cause) => {
                self.note(Concern::Unreadable, name.part, cannot_read(&node.path, cause.clone()));
                return name.part.into_iter().for_each(|part| self.add(part, node, Err(cause.clone())));
            }
        };
        let headed = document.split.parts();
        if document.is_divided(name, |part| named.contains(&part)) {
            for (part, cutting) in document.split.programs(&node.name) {
                self.add(part, node, Ok(cutting));
            }
        } else if document.split.is_report() && !document.split.has_code() {
            self.note(Concern::Unplaced, name.part, no_code(&node.path));
        } else if let Some(part) = self.part_of(node, name, &headed) {
            self.add(part, node, Ok(document.whole(&node.name)));
        } else if document.split.has_code() && self.unplaced.len() < 2 {
            self.unplaced.push((node.clone(), document.whole(&node.name)));
        } else {
            self.note(Concern::Unplaced, None, unplaced(&node.path));
        }
    }

    /// The part of a file that holds one program.
    fn part_of(&mut self, node: &Node, name: &Meaning, headed: &BTreeSet<PartNumber>) -> Option<PartNumber> {
        let heading = headed.first().copied().filter(|_| headed.len() == 1);
        match (name.part, heading) {
            (Some(named), Some(headed)) if named != headed => {
                self.note(Concern::Guess, Some(named), other_heading(&node.path, named, headed));
                Some(named)
            }
            (named, headed) => named.or(headed),
        }
    }

    fn add(&mut self, part: PartNumber, node: &Node, mut program: Result<Cutting, Text>) {
        self.kept += program.as_ref().map_or(0, |cutting| cutting.source.text.len());
        if self.kept > MAX_KEPT_BYTES && program.is_ok() {
            self.note(Concern::Unreadable, Some(part), cannot_read(&node.path, too_much(MAX_KEPT_BYTES >> 20)));
            program = Err(too_much(MAX_KEPT_BYTES >> 20));
        }
        self.handin.candidates.push(Candidate { part, path: node.path.clone(), file: node.name.clone(), program });
    }

    fn finish(mut self, others: &[Named]) -> Handin {
        let is_lone = self.unplaced.len() == 1 && self.handin.candidates.is_empty();
        for (node, cutting) in std::mem::take(&mut self.unplaced) {
            match self.reading.part.filter(|_| is_lone) {
                Some(part) => self.add(part, &node, Ok(cutting)),
                None => self.note(Concern::Unplaced, None, unplaced(&node.path)),
            }
        }
        if let Some(extra) = self.handin.remarks.len().checked_sub(MAX_NOTES).filter(|extra| *extra > 0) {
            self.handin.remarks.sort_by_key(|note| note.part.is_none());
            self.handin.remarks.truncate(MAX_NOTES);
            self.note(Concern::Unplaced, None, more_notes(extra));
        }
        if !others.is_empty() {
            let names: Vec<_> = others.iter().map(|file| format!("`{}`", file.node.name)).collect();
            self.note(Concern::Unplaced, None, not_programs(names.join(", ")));
        }
        self.handin
    }
}
