//! The real disk.

use std::fs::{DirEntry, File, FileType};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Text;
use crate::base::files::{Entry, FileKind, Files, Stream};
use crate::base::source::io_cause;
pub use crate::base::source::write_atomically;

pub struct Disk;

impl Files for Disk {
    fn kind(&self, path: &Path) -> Result<FileKind, Text> {
        path.metadata().map(|found| kind_of(found.file_type())).map_err(|error| io_cause(&error))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Text> {
        let entry = |entry: io::Result<DirEntry>| {
            let entry = entry?;
            Ok(Entry { name: entry.file_name(), kind: kind_of(entry.file_type()?) })
        };
        let listed = folder.read_dir().and_then(|entries| entries.map(entry).collect::<io::Result<Vec<_>>>());
        let mut entries = listed.map_err(|error| io_cause(&error))?;
        entries.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(entries)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Stream>, Text> {
        // Windows reports a folder as a matter of access.
        let file = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(path) };
        Ok(Box::new(file.map_err(|error| io_cause(&error))?))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

fn kind_of(found: FileType) -> FileKind {
    match () {
        () if found.is_file() => FileKind::File,
        () if found.is_dir() => FileKind::Folder,
        () if found.is_symlink() => FileKind::Link,
        () => FileKind::Other,
    }
}
