//! Folders and zip archives as one tree of files. Nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::names::{is_litter, natural_order};
use crate::base::diagnostic::{Text, safe_line, shorten};
use crate::base::source::{decode_name, io_cause, read_limited};
use crate::judge::PartNumber;

/// For an archive or a report. The class's own archive may be of any size, since it is read in place.
pub const MAX_ARCHIVE_BYTES: u64 = 64 << 20;
const MAX_CLASS_ENTRIES: usize = 200_000;
/// Litter included: a project with its libraries has thousands of entries.
pub const MAX_HANDIN_ENTRIES: usize = 20_000;
/// Archives within archives, the class's own included.
const MAX_ARCHIVE_DEPTH: usize = 4;
const MAX_FOLDER_DEPTH: usize = 32;
const MAX_NAME: usize = 255;

messages! {
    broken_archive(cause) => "the archive is damaged or of an unknown kind ({cause})",
        "архив повреждён или сжат неизвестным способом ({cause})";
    duplicate_names() => "some files in it have the same name, and only the last of them was read",
        "в нём есть файлы с одинаковыми именами, и прочитан только последний из них";
    encrypted() => "it is protected by a password", "файл защищён паролем";
    too_many_entries(limit) => "the archive has more than {limit} entries", "в архиве больше {limit} записей";
    archives_too_deep(limit) => "archives are nested more than {limit} deep", "вложенность архивов больше {limit}";
    folders_too_deep(limit) => "folders are nested more than {limit} deep", "вложенность папок больше {limit}";
    a_link() => "it is a link, and links in a hand-in are not followed", "это ссылка, а ссылки в работах не открываются";
    not_a_file() => "it is not an ordinary file", "это не обычный файл";
}

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

pub struct Archive {
    zip: Mutex<ZipArchive<Box<dyn Seekable>>>,
    depth: usize,
}

#[derive(Clone)]
pub enum Content {
    Folder(Vec<Node>),
    Disk(PathBuf),
    Archived(Arc<Archive>, usize),
    Refused(Text),
}

/// What is known of a file or folder beyond its name.
#[derive(Clone, Copy)]
pub enum Role {
    AsNamed,
    /// A number in the name is the student's, and not a part.
    Student,
    /// The teacher has said which part it is.
    Part(PartNumber),
}

#[derive(Clone)]
pub struct Node {
    /// Safe to show.
    pub name: String,
    /// From the current folder, passing through archives as if they were folders.
    pub path: String,
    pub content: Content,
    pub role: Role,
}

impl Node {
    fn new(name: String, path: String, content: Content) -> Self {
        Self { name, path, content, role: Role::AsNamed }
    }

    /// Lists a file or folder. `ignored` holds canonical paths to leave out, such as last time's reports.
    pub fn from_disk(path: &Path, ignored: &[PathBuf]) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = path.file_name().or(real.file_name()).unwrap_or(path.as_os_str());
        let shown = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
        let content = if real.is_dir() { list(&real, &shown, 0, ignored) } else { Content::Disk(path.to_owned()) };
        Self::new(clean_name(name.as_encoded_bytes()), shown, content)
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder(_))
    }

    pub fn is_archive(&self) -> bool {
        !self.is_folder() && self.extension() == "zip"
    }

    /// In lower case, and empty for a folder.
    pub fn extension(&self) -> String {
        self.name.get(self.stem().len() + 1..).unwrap_or("").to_lowercase()
    }

    /// The name less its extension. In `Задание 3.1` and `Иванов И.И` there is none.
    pub fn stem(&self) -> &str {
        let is_extension = |text: &str| {
            text.len() <= 8
                && text.chars().all(|letter| letter.is_ascii_alphanumeric())
                && text.chars().any(|letter| letter.is_ascii_alphabetic())
        };
        match self.name.rsplit_once('.') {
            Some((stem, extension)) if !self.is_folder() && is_extension(extension) => stem,
            _ => &self.name,
        }
    }

    pub fn read(&self, limit: u64) -> Result<Vec<u8>, Text> {
        match &self.content {
            Content::Disk(path) => read_limited(File::open(path).map_err(|error| io_cause(&error))?, limit),
            Content::Archived(archive, index) => {
                let mut zip = archive.zip.lock().unwrap_or_else(PoisonError::into_inner);
                read_limited(zip.by_index(*index).map_err(broken_archive)?, limit)
            }
            Content::Refused(cause) => Err(cause.clone()),
            Content::Folder(_) => Err(not_a_file()),
        }
    }

    /// What is in a folder, or in an archive that may hold a whole class.
    pub fn open_class(&self) -> Result<Vec<Node>, Text> {
        match &self.content {
            Content::Folder(children) => Ok(children.clone()),
            Content::Disk(path) => {
                let file = File::open(path).map_err(|error| io_cause(&error))?;
                self.entries(Box::new(BufReader::new(file)), MAX_CLASS_ENTRIES)
            }
            _ => self.open_handin(self.read(MAX_ARCHIVE_BYTES)?),
        }
    }

    /// What is in this archive of one student's, given its bytes.
    pub fn open_handin(&self, bytes: Vec<u8>) -> Result<Vec<Node>, Text> {
        check_entry_count(&bytes)?;
        self.entries(Box::new(Cursor::new(bytes)), MAX_HANDIN_ENTRIES)
    }

    fn entries(&self, reader: Box<dyn Seekable>, limit: usize) -> Result<Vec<Node>, Text> {
        let depth = if let Content::Archived(outer, _) = &self.content { outer.depth + 1 } else { 1 };
        if depth > MAX_ARCHIVE_DEPTH {
            return Err(archives_too_deep(MAX_ARCHIVE_DEPTH));
        }
        let zip = ZipArchive::new(reader).map_err(broken_archive)?;
        if zip.len() > limit {
            return Err(too_many_entries(limit));
        }
        let count = zip.len();
        let archive = Arc::new(Archive { zip: Mutex::new(zip), depth });
        let zip = archive.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut root = Draft::default();
        for index in 0..count {
            let entry = zip.by_index_data(index).map_err(broken_archive)?;
            let raw = decode_name(entry.name_raw());
            let steps = raw.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | ".."));
            let mut steps: Vec<_> = steps.take(MAX_FOLDER_DEPTH + 1).map(|step| clean_name(step.as_bytes())).collect();
            let content = match () {
                () if steps.iter().any(|step| is_litter(step)) => continue,
                () if steps.len() > MAX_FOLDER_DEPTH => Content::Refused(folders_too_deep(MAX_FOLDER_DEPTH)),
                () if raw.ends_with(['/', '\\']) => {
                    root.folder(steps);
                    continue;
                }
                () if entry.is_symlink() => Content::Refused(a_link()),
                () if entry.encrypted() => Content::Refused(encrypted()),
                () => Content::Archived(Arc::clone(&archive), index),
            };
            let name = steps.pop().unwrap_or_else(|| "_".into());
            root.folder(steps).files.push((name, content));
        }
        let mut nodes = root.into_nodes(&self.path);
        if zip.has_duplicate_names() {
            nodes.push(Node::new("archive".into(), self.path.clone(), Content::Refused(duplicate_names())));
        }
        Ok(nodes)
    }
}

/// The zip reader loads a whole directory before it can be asked for its length, so the headers are counted first.
pub fn check_entry_count(archive: &[u8]) -> Result<(), Text> {
    let headers = archive.windows(4).filter(|window| window == b"PK\x01\x02").count();
    if headers > MAX_HANDIN_ENTRIES { Err(too_many_entries(MAX_HANDIN_ENTRIES)) } else { Ok(()) }
}

/// A folder in an archive, whose entries come in any order.
#[derive(Default)]
struct Draft {
    folders: BTreeMap<String, Draft>,
    files: Vec<(String, Content)>,
}

impl Draft {
    fn folder(&mut self, steps: Vec<String>) -> &mut Draft {
        steps.into_iter().fold(self, |folder, step| folder.folders.entry(step).or_default())
    }

    fn into_nodes(self, path: &str) -> Vec<Node> {
        let folders = self.folders.into_iter().map(|(name, folder)| {
            let children = folder.into_nodes(&join(path, &name));
            (name, Content::Folder(children))
        });
        sorted(
            folders
                .chain(self.files)
                .map(|(name, content)| Node::new(name.clone(), join(path, &name), content))
                .collect(),
        )
    }
}

fn list(folder: &Path, shown: &str, depth: usize, ignored: &[PathBuf]) -> Content {
    if depth > MAX_FOLDER_DEPTH {
        return Content::Refused(folders_too_deep(MAX_FOLDER_DEPTH));
    }
    let entries = match folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(entries) => entries,
        Err(error) => return Content::Refused(io_cause(&error)),
    };
    let mut children = Vec::new();
    for entry in entries {
        let (name, path) = (clean_name(entry.file_name().as_encoded_bytes()), entry.path());
        if is_litter(&name) || ignored.contains(&path) {
            continue;
        }
        let shown = join(shown, &entry.file_name().to_str().map_or(name.clone(), safe_line));
        // A link at the top is the teacher's. Further down it could show one student another's work.
        let content = match if depth == 0 { path.metadata() } else { entry.metadata() } {
            Ok(found) if found.is_symlink() => Content::Refused(a_link()),
            Ok(found) if found.is_dir() => list(&path, &shown, depth + 1, ignored),
            Ok(found) if found.is_file() => Content::Disk(path),
            Ok(_) => Content::Refused(not_a_file()),
            Err(error) => Content::Refused(io_cause(&error)),
        };
        children.push(Node::new(name, shown, content));
    }
    Content::Folder(sorted(children))
}

fn sorted(mut nodes: Vec<Node>) -> Vec<Node> {
    nodes.sort_by_cached_key(|node| (natural_order(&node.name), node.path.clone()));
    nodes
}

fn join(folder: &str, name: &str) -> String {
    format!("{}/{name}", folder.trim_end_matches('/'))
}

fn clean_name(bytes: &[u8]) -> String {
    let name = safe_line(&shorten(&decode_name(bytes), MAX_NAME));
    // macOS stores these letters as two characters each.
    let composed = [("и\u{306}", "й"), ("И\u{306}", "Й"), ("е\u{308}", "ё"), ("Е\u{308}", "Ё")];
    composed.into_iter().fold(name, |name, (pair, letter)| name.replace(pair, letter))
}
