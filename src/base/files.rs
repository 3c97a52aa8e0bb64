//! Users' files, wherever they are kept: on a disk, or dropped on a page.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::{Source, cannot_read, decode, io_cause, read_limited};

/// Room for a 1000 by 1000 field with separators, saved as UTF-16.
const MAX_TEXT_FILE_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// Seen only in a listing. Everything else follows links.
    Link,
    /// A pipe or a device.
    Other,
}

/// One name in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: OsString,
    pub kind: FileKind,
}

/// An open file. An archive is read here and there, and never held whole.
pub trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

/// An error of the first four methods is only the cause, which [`cannot_read`] joins to the path.
pub trait Files: Sync {
    fn kind(&self, path: &Path) -> Result<FileKind, Text>;

    /// Sorted by name.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Text>;

    fn open(&self, path: &Path) -> Result<Box<dyn Stream>, Text>;

    /// The whole file, unless it is over `limit` bytes, which is a whole number of MiB.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Text> {
        read_limited(self.open(path)?, limit)
    }

    /// One spelling for all the paths of a file.
    fn canonical(&self, path: &Path) -> PathBuf {
        plain(path)
    }

    /// A text file, decoded. The encoding is detected when absent.
    fn text(&self, path: &Path, encoding: Option<&'static Encoding>) -> Result<String, Diagnostic> {
        let refuse = |cause: Text| Diagnostic::error(cannot_read(path.display(), cause));
        let bytes = self.read(path, MAX_TEXT_FILE_BYTES).map_err(refuse)?;
        decode(&bytes, encoding).map_err(|error| refuse(error.message.clone()).with_hint(error.hint.clone()))
    }

    /// A text file as a source named by its path.
    fn source(&self, path: &Path, encoding: Option<&'static Encoding>) -> Result<Arc<Source>, Diagnostic> {
        Ok(Arc::new(Source::new(path.display().to_string(), self.text(path, encoding)?)))
    }
}

/// Files held in memory. A folder is whatever a file's path passes through.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        self.0.insert(plain(path.as_ref()), contents.as_ref().into());
    }

    /// The rest of the path of each file at or under `path`.
    fn under(&self, path: &Path) -> impl Iterator<Item = &Path> {
        let path = plain(path);
        self.0.range(path.clone()..).map_while(move |(file, _)| file.strip_prefix(&path).ok())
    }
}

impl<P: AsRef<Path>, C: AsRef<[u8]>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let mut all = Self::default();
        files.into_iter().for_each(|(path, contents)| all.insert(path, contents));
        all
    }
}

impl Files for MemoryFiles {
    fn kind(&self, path: &Path) -> Result<FileKind, Text> {
        let rest = self.under(path).next().ok_or_else(|| cause(ErrorKind::NotFound))?;
        Ok(if rest.as_os_str().is_empty() { FileKind::File } else { FileKind::Folder })
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Text> {
        if self.kind(folder)? == FileKind::File {
            return Err(cause(ErrorKind::NotADirectory));
        }
        let entry = |rest: &Path| {
            let kind = if rest.iter().nth(1).is_some() { FileKind::Folder } else { FileKind::File };
            Some(Entry { name: rest.iter().next()?.to_owned(), kind })
        };
        let mut entries: Vec<Entry> = self.under(folder).filter_map(entry).collect();
        entries.dedup();
        Ok(entries)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Stream>, Text> {
        self.kind(path)?;
        let contents = self.0.get(&plain(path)).ok_or_else(|| cause(ErrorKind::IsADirectory))?;
        Ok(Box::new(Cursor::new(Arc::clone(contents))))
    }
}

fn cause(kind: ErrorKind) -> Text {
    io_cause(&io::Error::from(kind))
}

/// With no `.` or `..` in it.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(step),
        }
    }
    plain
}
