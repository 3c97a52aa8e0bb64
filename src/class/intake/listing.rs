//! Every file of a pile, with a summary of what is in it. Archives are passed through as if they were folders.
//!
//! Only summaries are kept, so that memory does not grow with the class. One student's files are read again by
//! their routes.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::archive::{Archive, a_link, unpacks_too_large};
use super::documents::Document;
use super::kinds::{Kind, MAX_PACKED_BYTES, Name, is_litter_folder};
use super::route::Route;
use super::sections::Summary;
use super::words::{Parts, fold, natural_order};
use crate::base::diagnostic::{Text, safe_line, shorten};
use crate::base::files::{FileKind, Files};
use crate::base::source::{decode_names, larger_than};
use crate::class::report::is_ours;

/// Archives within archives, the class's own included.
const MAX_ARCHIVE_DEPTH: usize = 4;
const MAX_FOLDER_DEPTH: usize = 32;
const MAX_NAME: usize = 255;
/// Whose an archive is cannot be known before it is read, so what it may unpack to goes by its size.
const UNPACKED_PER_BYTE: u64 = 8;
const OUTER_ALLOWANCE: u64 = 256 << 20;
const INNER_ALLOWANCE: u64 = 32 << 20;
/// What it costs to list a file, whatever is in it.
const BYTES_PER_ENTRY: u64 = 1 << 10;

messages! {
    duplicate_names() => "some files in it have the same name, and only the last of them was read",
        "в нём есть файлы с одинаковыми именами, и прочитан только последний из них";
    archives_too_deep(limit) => "archives are nested more than {limit} deep", "вложенность архивов больше {limit}";
    folders_too_deep(limit) => "folders are nested more than {limit} deep", "вложенность папок больше {limit}";
    not_a_program() => "this is not a program or a report", "это не программа и не отчёт";
    our_fault() => "sharik itself failed on it", "на нём сломался сам sharik";
    not_a_file() => "it is not an ordinary file", "это не обычный файл";
}

#[derive(Clone, Debug)]
pub enum Content {
    Text(Summary),
    Unreadable(Text),
    Picture,
    Data,
    Trace,
    Litter,
    EmptyFolder,
    /// A report that we wrote.
    Ours,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// From the top of the pile, safe to show. The last is the file's own name.
    pub steps: Vec<String>,
    /// How many of the steps are those of the path that the user gave.
    pub given: usize,
    /// From the current folder.
    pub path: String,
    pub content: Content,
    /// Of its bytes, or of its path if they were not read.
    pub digest: String,
    pub route: Route,
}

impl Item {
    pub fn name(&self) -> &str {
        self.steps.last().map_or("", String::as_str)
    }

    pub fn summary(&self) -> Option<&Summary> {
        if let Content::Text(summary) = &self.content { Some(summary) } else { None }
    }

    /// Why it cannot be read as a program.
    pub fn refusal(&self) -> Option<Text> {
        match &self.content {
            Content::Text(_) => None,
            Content::Unreadable(cause) => Some(cause.clone()),
            _ => Some(not_a_program()),
        }
    }

    pub fn imports(&self, file: &str) -> bool {
        self.summary().is_some_and(|summary| summary.imports.contains(&fold(Name::of_file(file).stem)))
    }

    /// Whether it says nothing of what was handed in.
    pub fn is_ignored(&self) -> bool {
        matches!(self.content, Content::Litter | Content::EmptyFolder | Content::Ours)
    }
}

/// Where a file or folder is, before it is looked into.
#[derive(Clone)]
pub struct Place {
    steps: Vec<String>,
    path: String,
    route: Route,
}

impl Place {
    pub fn new(file: &Path, steps: Vec<String>) -> Self {
        let path = safe_line(&file.display().to_string()).replace(std::path::MAIN_SEPARATOR, "/");
        Self { steps, path, route: Route { file: file.to_owned(), ..Route::default() } }
    }

    fn under(&self, names: &[String]) -> Self {
        let path = format!("{}/{}", self.path.trim_end_matches('/'), names.join("/"));
        Self { steps: [&self.steps[..], names].concat(), path, route: self.route.clone() }
    }
}

pub struct Lister<'a> {
    files: &'a dyn Files,
    encoding: Option<&'static Encoding>,
    parts: &'a Parts,
    /// Canonical paths to leave out.
    ignored: Vec<PathBuf>,
    items: Vec<Item>,
}

impl<'a> Lister<'a> {
    pub fn new(
        files: &'a dyn Files,
        encoding: Option<&'static Encoding>,
        parts: &'a Parts,
        ignored: &[PathBuf],
    ) -> Self {
        let ignored = ignored.iter().map(|path| files.canonical(path)).collect();
        Self { files, encoding, parts, ignored, items: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<Item> {
        self.items.sort_by_cached_key(|item| (natural_order(&item.steps.join("\0")), item.path.clone()));
        self.items
    }

    /// Lists a path that the user gave, so it is an error if it cannot be opened at all.
    pub fn add(&mut self, place: &Place, name: &str) -> Result<(), Text> {
        match (self.files.kind(&place.route.file)?, Kind::of_file(name)) {
            (FileKind::Folder, _) => self.folder(place, 0),
            (_, Kind::Archive) => self.outer_archive(place),
            _ => {
                self.file(place.clone(), name);
                Ok(())
            }
        }
    }

    /// Lists a file that is known to be text, whatever it is called.
    pub fn add_read(&mut self, mut place: Place, bytes: &[u8]) -> &Item {
        place.route.held = Some(bytes.into());
        let name = place.path.clone();
        self.look_into(place, &name, Kind::Text(0), Ok(bytes.to_vec()), &mut 0);
        &self.items[self.items.len() - 1]
    }

    /// Lists a text only if it is within `limit` bytes.
    pub fn add_small(&mut self, place: Place, limit: u64) {
        if let Ok(bytes) = self.files.read(&place.route.file, limit) {
            let name = place.path.clone();
            self.look_into(place, &name, Kind::Text(limit), Ok(bytes), &mut 0);
        }
    }

    fn push(&mut self, Place { steps, path, route }: Place, content: Content, bytes: Option<&[u8]>) {
        let digest = digest(bytes.unwrap_or(steps.join("/").as_bytes()));
        self.items.push(Item { steps, given: 0, path, content, digest, route });
    }

    fn refuse(&mut self, place: Place, cause: Text) {
        self.push(place, Content::Unreadable(cause), None);
    }

    fn folder(&mut self, folder: &Place, depth: usize) -> Result<(), Text> {
        if depth > MAX_FOLDER_DEPTH {
            return Err(folders_too_deep(MAX_FOLDER_DEPTH));
        }
        let entries = self.files.list(&folder.route.file)?;
        if entries.is_empty() && depth > 0 {
            self.push(folder.clone(), Content::EmptyFolder, None);
        }
        let names = decode_names(&Vec::from_iter(entries.iter().map(|entry| entry.name.as_encoded_bytes())));
        for (entry, name) in entries.iter().zip(names) {
            let name = tidy(&name);
            let mut place = folder.under(std::slice::from_ref(&name));
            place.route.file.push(&entry.name);
            // A link at the top is the teacher's. Further down it could show one student another's work.
            let kind = if depth == 0 { self.files.kind(&place.route.file) } else { Ok(entry.kind) };
            if !self.ignored.is_empty() && self.ignored.contains(&self.files.canonical(&place.route.file)) {
                continue;
            }
            let outcome = kind.and_then(|kind| match kind {
                FileKind::Folder if !is_litter_folder(&place.steps) => self.folder(&place, depth + 1),
                FileKind::File if Kind::of_file(&name) == Kind::Archive => self.outer_archive(&place),
                FileKind::Link if !is_litter_folder(&place.steps) => Err(a_link()),
                FileKind::Other => Err(not_a_file()),
                _ => {
                    match kind {
                        FileKind::File => self.file(place.clone(), &name),
                        _ => self.push(place.clone(), Content::Litter, None),
                    }
                    Ok(())
                }
            });
            outcome.unwrap_or_else(|cause| self.refuse(place, cause));
        }
        Ok(())
    }

    fn file(&mut self, place: Place, name: &str) {
        let kind = Kind::of_file(name);
        match limit(&kind) {
            Some(limit) => {
                let bytes = self.files.read(&place.route.file, limit);
                self.look_into(place, name, kind, bytes, &mut 0);
            }
            None => self.push(place, unread(kind), None),
        }
    }

    fn look_into(&mut self, place: Place, name: &str, kind: Kind, bytes: Result<Vec<u8>, Text>, unpacked: &mut u64) {
        let content = match (&bytes, kind) {
            (Ok(bytes), Kind::Text(_) | Kind::Data) if is_ours(bytes) => Content::Ours,
            (Ok(bytes), Kind::Text(_)) => {
                match shielded(|| Document::open(name, bytes, self.encoding, self.parts, unpacked)) {
                    Ok(document) => Content::Text(document.split.summary()),
                    Err(cause) => Content::Unreadable(cause),
                }
            }
            (Err(cause), Kind::Text(_)) => Content::Unreadable(cause.clone()),
            (_, kind) => unread(kind),
        };
        self.push(place, content, bytes.as_deref().ok());
    }

    fn outer_archive(&mut self, place: &Place) -> Result<(), Text> {
        shielded(|| {
            let archive = Archive::outer(self.files.open(&place.route.file)?)?;
            let allowance = OUTER_ALLOWANCE + UNPACKED_PER_BYTE * archive.size;
            self.archive(place, archive, allowance);
            Ok(())
        })
    }

    /// Gives how much of the allowance was spent.
    fn archive(&mut self, outer: &Place, mut archive: Archive, allowance: u64) -> u64 {
        let (listed, too_large) = (self.items.len(), unpacks_too_large(allowance >> 20));
        let mut waiting = self.members(outer, &archive);
        // The smallest first, so that a bomb does not cost the programs beside it.
        waiting.sort_by_key(|(index, ..)| archive.members[*index].size);
        let mut spent = (self.items.len() - listed + waiting.len()) as u64 * BYTES_PER_ENTRY;
        let mut wanted = BTreeMap::new();
        for (index, place, kind) in waiting {
            match archive.members[index].size {
                size if spent + size > allowance => self.refuse(place, too_large.clone()),
                size => {
                    spent += size;
                    wanted.insert(index, (place, kind));
                }
            }
        }
        spent += archive.passed_over();
        archive.read(&wanted.keys().copied().collect(), |index, bytes| {
            let Some((place, kind)) = wanted.remove(&index) else { return };
            let is_packed = bytes.as_ref().is_ok_and(|bytes| bytes.starts_with(b"PK"));
            if spent > allowance && (is_packed || kind == Kind::Archive) {
                return self.refuse(place, too_large.clone());
            } else if kind != Kind::Archive {
                let name = place.steps.last().cloned().unwrap_or_default();
                return self.look_into(place, &name, kind, bytes, &mut spent);
            }
            let is_too_deep = place.route.members.len() == MAX_ARCHIVE_DEPTH;
            let listed = shielded(|| {
                let inner =
                    if is_too_deep { Err(archives_too_deep(MAX_ARCHIVE_DEPTH)) } else { Archive::inner(bytes?) }?;
                let own = INNER_ALLOWANCE + UNPACKED_PER_BYTE * inner.size;
                Ok(self.archive(&place, inner, own.min(allowance - spent)))
            });
            match listed {
                Ok(within) => spent += within,
                Err(cause) => self.refuse(place, cause),
            }
        });
        if archive.has_duplicates() {
            self.refuse(outer.under(&["…".to_owned()]), duplicate_names());
        } else if self.items.len() == listed && !outer.steps.is_empty() {
            self.push(outer.clone(), Content::EmptyFolder, None);
        }
        spent
    }

    /// Lists the members that need not be read, and gives the others.
    fn members(&mut self, outer: &Place, archive: &Archive) -> Vec<(usize, Place, Kind)> {
        let (mut waiting, mut litter, mut folders, mut filled) =
            (Vec::new(), BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for (index, member) in archive.members.iter().enumerate() {
            let steps = member.path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | ".."));
            let steps: Vec<String> = steps.take(MAX_FOLDER_DEPTH + 1).map(tidy).collect();
            let Some((name, above)) = steps.split_last() else { continue };
            filled.insert(above.to_vec());
            let in_folders = if member.is_folder { &steps[..] } else { above };
            if let Some(at) = (0..in_folders.len()).find(|&at| is_litter_folder(&in_folders[..=at])) {
                filled.insert(steps[..at].to_vec());
                litter.insert(steps[..=at].to_vec());
                continue;
            } else if member.is_folder {
                folders.insert(steps);
                continue;
            }
            let (mut place, kind) = (outer.under(&steps), Kind::of_file(name));
            place.route.members.push(index);
            match (limit(&kind), &member.refusal) {
                _ if steps.len() > MAX_FOLDER_DEPTH => self.refuse(place, folders_too_deep(MAX_FOLDER_DEPTH)),
                (Some(_), Some(cause)) => self.refuse(place, cause.clone()),
                (Some(limit), _) if member.size <= limit => waiting.push((index, place, kind)),
                (Some(limit), _) if matches!(kind, Kind::Text(_) | Kind::Archive) => {
                    self.refuse(place, larger_than(limit >> 20))
                }
                _ => self.push(place, unread(kind), None),
            }
        }
        litter.iter().for_each(|steps| self.push(outer.under(steps), Content::Litter, None));
        let is_empty = |folder: &&Vec<String>| {
            filled.range((*folder).clone()..).next().is_none_or(|next| !next.starts_with(folder))
        };
        folders.iter().filter(is_empty).for_each(|steps| self.push(outer.under(steps), Content::EmptyFolder, None));
        waiting
    }
}

/// A fault in reading one file must not cost the class.
fn shielded<T>(read: impl FnOnce() -> Result<T, Text>) -> Result<T, Text> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(our_fault()))
}

/// How much of a file is read. What we cannot open is read for its digest, so that a teacher's decision about it
/// lapses when it changes.
fn limit(kind: &Kind) -> Option<u64> {
    match kind {
        Kind::Text(limit) => Some(*limit),
        Kind::Archive => Some(MAX_PACKED_BYTES),
        Kind::Closed(_) | Kind::Picture | Kind::Data => Some(4 << 20),
        Kind::Trace | Kind::Litter => None,
    }
}

fn unread(kind: Kind) -> Content {
    match kind {
        Kind::Closed(cause) => Content::Unreadable(cause),
        Kind::Picture => Content::Picture,
        Kind::Trace => Content::Trace,
        Kind::Litter => Content::Litter,
        Kind::Data | Kind::Text(_) | Kind::Archive => Content::Data,
    }
}

/// macOS stores `й` and `ё` as two characters each.
pub fn tidy(name: &str) -> String {
    safe_line(&shorten(&name.nfc().collect::<String>(), MAX_NAME))
}

pub fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
