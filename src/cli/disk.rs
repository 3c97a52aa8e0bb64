//! The real disk.

use std::fs::{DirEntry, File, FileType};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::files::{Entry, FileKind, Files, Stream};
use crate::base::source::{cannot_write, io_cause};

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

/// Writes a whole file or leaves the old one as it was. Missing folders are made.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    replace(path, contents.as_ref()).map_err(|error| Diagnostic::error(cannot_write(path.display(), io_cause(&error))))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    match &existing {
        Some(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        Some(existing) if !existing.is_file() => return std::fs::write(path, contents),
        _ => {}
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
    std::fs::create_dir_all(folder)?;
    // Made by hand, because a temporary file is readable only by its owner.
    let mut draft = tempfile::Builder::new().prefix(".sharik").make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}
