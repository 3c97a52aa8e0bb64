//! Reads one student's files as the plan says, and tells what was left out.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::documents::Document;
use super::listing::{Content, Item, digest};
use super::plan::{Entry, Ground, Student, Use};
use super::route::fetch;
use super::sections::{Cutting, Split};
use super::{Pile, Remark, Waits, quoted};
use crate::base::diagnostic::Text;
use crate::base::source::{Source, cannot_read};
use crate::class::Concern;
use crate::judge::PartNumber;
use crate::lang::syntax::{Companions, Excerpts, Studies};

pub const MAX_FILES: usize = 200;
const MAX_TEXTS: usize = 20;
/// One student must not bury the rest of the review list.
const MAX_REMARKS: usize = 25;
/// All the text that is kept for one student.
const MAX_KEPT_BYTES: usize = 16 << 20;

messages! {
    unplaced(path) => "`{path}` was not graded: neither its name nor a heading says which part it is",
        "файл `{path}` не оценён: ни имя, ни заголовок не говорят, какая это часть";
    more_remarks(count) => "more remarks of this kind were left out: {count}", "подобных замечаний ещё: {count}";
    no_code(path) => "no code was found in `{path}`", "в файле `{path}` не найден код";
    only_described(path, part) => "under the heading of part {part}, `{path}` has words or pictures and no code",
        "в файле `{path}` под заголовком части {part} есть текст или картинки, но нет кода";
    also_headed(path, part) => "`{path}` has a heading for part {part}, but was graded only as the part that its name gives",
        "в файле `{path}` есть заголовок части {part}, но он оценён только как часть, указанная в его имени";
    starts_over(path, line) => "another program, with no heading, seems to start at line {line} of `{path}`",
        "похоже, в строке {line} файла `{path}` начинается другая программа, без заголовка";
    pictures(paths) => "pictures are not read: {paths}", "картинки не читаются: {paths}";
    not_programs(paths) => "not opened, since these are not programs: {paths}", "не открыты, так как это не программы: {paths}";
    only_traces(paths) => "not the program's own text, but a build, a project, a shortcut or a backup of it: {paths}",
        "это не сам текст программы, а её сборка, проект, ярлык или резервная копия: {paths}";
    teachers_file(paths) => "not graded, since these are named as the task's own files: {paths}",
        "не оценены, так как по имени это материалы задания: {paths}";
    too_many_files(limit, path) => "there are more than {limit} files, so `{path}` and those after it were not read",
        "файлов больше {limit}, поэтому `{path}` и следующие за ним не прочитаны";
    too_much(limit) => "the hand-in is over its limit of {limit} MiB", "работа превысила предел в {limit} МиБ";
    changed() => "it changed while it was being read", "он изменился во время чтения";
    other_heading(path, named, headed) =>
        "`{path}` is named as part {named} and was graded as that, but its heading says part {headed}",
        "файл `{path}` оценён по имени как часть {named}, но в его заголовке указана часть {headed}";
    not_utf8(encoding, paths) => "not in UTF-8, and read as {encoding}: {paths}",
        "не в UTF-8, прочитано в кодировке {encoding}: {paths}";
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
    /// The latest version first.
    pub candidates: Vec<Candidate>,
    /// Files to import, and the prose of reports.
    pub texts: Vec<Arc<Source>>,
    pub remarks: Vec<Remark>,
    studies: Studies,
    excerpts: Excerpts,
}

impl Handin {
    /// What a program for `part` may lean on. Each other part is stood for by its first candidate.
    pub fn companions(&self, part: PartNumber) -> Companions {
        let program = |other: PartNumber| {
            let candidates = self.candidates.iter().filter(|candidate| candidate.part == other);
            let programs = candidates.filter_map(|candidate| candidate.program.as_ref().ok());
            programs.min_by_key(|cutting| cutting.doubt.is_some()).map(|cutting| Arc::clone(&cutting.source))
        };
        let parts: BTreeSet<PartNumber> = self.candidates.iter().map(|candidate| candidate.part).collect();
        let later = parts.iter().copied().filter(|&other| other > part).filter_map(program);
        Companions {
            earlier: parts.range(..part).copied().filter_map(program).collect(),
            beside: later.chain(self.texts.iter().cloned()).collect(),
            studies: self.studies.clone(),
            excerpts: self.excerpts.clone(),
        }
    }
}

impl Pile<'_> {
    pub fn handin(&self, student: &Student) -> Handin {
        let mut files: Vec<(&Item, &Entry)> =
            student.items.iter().map(|&item| (&self.items[item], &self.entries[item])).collect();
        // The shallowest first, so that a flood of files in some folder does not crowd out the parts beside it.
        files.sort_by_key(|(item, entry)| (entry.used.parts().is_empty(), Reverse(entry.revision), item.steps.len()));
        let is_read = |(item, entry): &(&Item, &Entry)| {
            item.summary().is_some() && !matches!(entry.used, Use::Teachers | Use::Superseded)
        };
        let (mut texts, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_read);
        let mut gatherer = Gatherer { only: self.intake.only_part(), ..Gatherer::default() };
        if let Some((first, _)) = texts.get(MAX_FILES) {
            gatherer.remark(
                Concern::Unreadable,
                None,
                too_many_files(MAX_FILES, &first.path),
                Waits::IfMissing,
                &[first],
            );
            texts.truncate(MAX_FILES);
        }
        let mut unseen: BTreeSet<usize> = (0..texts.len()).collect();
        fetch(self.files, &Vec::from_iter(texts.iter().map(|(item, _)| &item.route)), &mut |at, bytes| {
            let (item, entry) = texts[at];
            let open = |bytes: Vec<u8>| Document::open(item.name(), &bytes, self.intake.encoding, &self.parts, &mut 0);
            unseen.remove(&at);
            gatherer.rank = at;
            match bytes.and_then(open) {
                Ok(document) => gatherer.place(item, &entry.used, &document),
                Err(cause) => gatherer.refuse(item, entry.used.parts(), &cause),
            }
        });
        unseen.into_iter().for_each(|at| gatherer.refuse(texts[at].0, texts[at].1.used.parts(), &changed()));
        gatherer.finish(student, &others)
    }
}

#[derive(Default)]
struct Gatherer<'a> {
    only: Option<PartNumber>,
    /// Files are read as they lie, and this is the place of the one being read among the student's versions.
    rank: usize,
    candidates: Vec<(usize, Candidate)>,
    texts: Vec<Arc<Source>>,
    remarks: Vec<Remark>,
    /// Files of words alone, which matter only if there is nothing else.
    prose: Vec<&'a Item>,
    legacy: Vec<(&'static str, &'a String)>,
    kept: usize,
}

impl<'a> Gatherer<'a> {
    fn remark(&mut self, concern: Concern, part: Option<PartNumber>, text: Text, waits: Waits, about: &[&Item]) {
        let digests: String = about.iter().map(|item| item.digest.as_str()).collect();
        let digest = (waits != Waits::No).then(|| digest(digests.as_bytes()));
        self.remarks.push(Remark { digest, ..Remark::new(concern, part, text, waits) });
    }

    fn refuse(&mut self, item: &Item, parts: BTreeSet<PartNumber>, cause: &Text) {
        let text = cannot_read(&item.path, cause.clone());
        if parts.is_empty() {
            self.remark(Concern::Unreadable, None, text.clone(), Waits::IfMissing, &[item]);
        }
        for part in parts {
            self.remark(Concern::Unreadable, Some(part), text.clone(), Waits::IfMissing, &[item]);
            self.push(item, part, Err(cause.clone()));
        }
    }

    fn push(&mut self, item: &Item, part: PartNumber, program: Result<Cutting, Text>) {
        self.candidates
            .push((self.rank, Candidate { part, path: item.path.clone(), file: item.name().to_owned(), program }));
    }

    fn add(&mut self, item: &Item, part: PartNumber, cutting: Cutting) {
        if self.kept + cutting.source.text.len() > MAX_KEPT_BYTES {
            return self.refuse(item, [part].into(), &too_much(MAX_KEPT_BYTES >> 20));
        }
        self.kept += cutting.source.text.len();
        self.push(item, part, Ok(cutting));
    }

    fn keep(&mut self, text: Option<Arc<Source>>) {
        let kept: usize = self.texts.iter().map(|text| text.text.len()).sum();
        let has_room =
            |text: &Arc<Source>| self.texts.len() < MAX_TEXTS && kept + text.text.len() <= MAX_KEPT_BYTES / 4;
        self.texts.extend(text.filter(has_room));
    }

    fn place(&mut self, item: &'a Item, used: &Use, Document { split, encoding }: &Document) {
        let (name, summary) = (item.name(), split.summary());
        self.legacy.extend(encoding.map(|encoding| (encoding.name(), &item.path)));
        match used {
            Use::Divided(parts) => self.divide(item, parts, split),
            Use::Whole(parts, ground) => {
                for &part in parts {
                    if let [headed] = Vec::from_iter(summary.headed.iter().copied())[..]
                        && headed != part
                        && *ground == Ground::Name
                    {
                        self.remark(
                            Concern::Guess,
                            Some(part),
                            other_heading(&item.path, part, headed),
                            Waits::No,
                            &[],
                        );
                    }
                    self.add(item, part, Cutting { is_part_guessed: *ground == Ground::Guess, ..split.whole(name) });
                }
            }
            Use::Prose(part) if part.is_some() || summary.has_pictures => {
                self.remark(Concern::Unplaced, *part, no_code(&item.path), Waits::IfMissing, &[item]);
            }
            Use::Prose(_) => self.prose.push(item),
            Use::Unplaced => self.remark(Concern::Unplaced, None, unplaced(&item.path), Waits::IfMissing, &[item]),
            _ => {}
        }
        if let Use::Whole(parts, Ground::Name | Ground::Guess) = used {
            for &part in summary.headed.difference(parts).filter(|_| !summary.is_guessed) {
                self.remark(Concern::Unplaced, Some(part), also_headed(&item.path, part), Waits::IfMissing, &[item]);
            }
        }
        let is_whole_text = !summary.is_report && !matches!(used, Use::Divided(_));
        if matches!(used, Use::Helper | Use::Unplaced) || (is_whole_text && matches!(used, Use::Prose(_))) {
            self.keep(Some(split.whole(name).source));
        }
        if !is_whole_text {
            self.keep(split.prose(name));
        }
        if let Some((part, line)) = split.unheaded_sequel() {
            self.remark(Concern::Unplaced, Some(part), starts_over(&item.path, line), Waits::IfMissing, &[item]);
        }
        for part in split.described().filter(|_| !matches!(used, Use::Prose(Some(_))) && !is_whole_text) {
            self.remark(Concern::Unplaced, Some(part), only_described(&item.path, part), Waits::IfMissing, &[item]);
        }
    }

    fn divide(&mut self, item: &Item, parts: &BTreeSet<PartNumber>, split: &Split) {
        for (part, cutting) in split.programs(item.name()).filter(|(part, _)| parts.contains(part)) {
            self.add(item, part, cutting);
        }
        // What we took for parts may be the steps of the one part that is being graded.
        if let Some(only) = self.only.filter(|_| split.summary().is_guessed) {
            self.add(item, only, split.whole(item.name()));
        }
    }

    fn finish(mut self, student: &Student, others: &[(&'a Item, &Entry)]) -> Handin {
        self.rank = usize::MAX;
        let coded: BTreeSet<PartNumber> = self.candidates.iter().map(|(_, candidate)| candidate.part).collect();
        // A part that has its program needs no word about its description.
        self.remarks.retain(|remark| {
            remark.concern != Concern::Unplaced || remark.part.is_none_or(|part| !coded.contains(&part))
        });
        let mut listed: [Vec<&Item>; 4] = Default::default();
        for &(item, entry) in others {
            match (&item.content, &entry.used) {
                (_, Use::Teachers) => listed[0].push(item),
                (Content::Unreadable(cause), used) => self.refuse(item, used.parts(), cause),
                (Content::Picture, Use::Unread(Some(part))) => {
                    self.remark(
                        Concern::Unreadable,
                        Some(*part),
                        pictures(quoted([&item.path])),
                        Waits::IfMissing,
                        &[item],
                    );
                }
                (Content::Picture, _) => listed[1].push(item),
                (Content::Trace, _) if coded.is_empty() => listed[2].push(item),
                (_, Use::Trace(part)) if !coded.contains(part) => listed[2].push(item),
                (Content::Data, _) => listed[3].push(item),
                _ => {}
            }
        }
        let if_alone = if coded.is_empty() { Waits::IfMissing } else { Waits::No };
        type Wording = fn(String) -> Text;
        let kinds: [(Wording, Waits); 4] = [
            (teachers_file, if_alone),
            (pictures, Waits::IfMissing),
            (only_traces, Waits::IfMissing),
            (not_programs, if_alone),
        ];
        for ((message, waits), items) in kinds.into_iter().zip(listed).filter(|(_, items)| !items.is_empty()) {
            let names = quoted(items.iter().filter_map(|item| item.steps.last()));
            self.remark(Concern::Unplaced, None, message(names), waits, &items);
        }
        for item in std::mem::take(&mut self.prose).into_iter().filter(|_| coded.is_empty()) {
            self.remark(Concern::Unplaced, None, no_code(&item.path), Waits::IfMissing, &[item]);
        }
        if let Some(extra) = self.remarks.len().checked_sub(MAX_REMARKS).filter(|extra| *extra > 0) {
            self.remarks.sort_by_key(|remark| remark.part.is_none());
            self.remarks.truncate(MAX_REMARKS);
            self.remark(Concern::Unplaced, None, more_remarks(extra), Waits::IfMissing, &[]);
        }
        for encoding in BTreeSet::from_iter(self.legacy.iter().map(|(encoding, _)| *encoding)) {
            let paths = quoted(self.legacy.iter().filter(|(used, _)| *used == encoding).map(|(_, path)| *path));
            self.remark(Concern::Guess, None, not_utf8(encoding, paths), Waits::No, &[]);
        }
        self.candidates.sort_by_key(|(rank, _)| *rank);
        Handin {
            studies: Studies::default(),
            excerpts: Excerpts::default(),
            candidates: self.candidates.into_iter().map(|(_, candidate)| candidate).collect(),
            texts: self.texts,
            remarks: student.remarks.iter().cloned().chain(self.remarks).collect(),
        }
    }
}
