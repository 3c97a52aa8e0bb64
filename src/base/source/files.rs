//! Reading and writing users' files, with errors that name the file and the cause.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::{Source, decode};
use crate::base::diagnostic::{Diagnostic, Text};

/// Room for a 1000 by 1000 field with separators, saved as UTF-16.
pub const MAX_TEXT_FILE_BYTES: u64 = 16 << 20;

messages! {
    cannot_read(path, cause) => "cannot read `{path}`: {cause}", "не удалось прочитать `{path}`: {cause}";
    cannot_write(path, cause) => "cannot write `{path}`: {cause}", "не удалось записать `{path}`: {cause}";
    cannot_write_output(cause) => "cannot write the output: {cause}", "не удалось записать вывод: {cause}";
    larger_than(limit) => "it is larger than {limit} MiB", "размер больше {limit} МиБ";
    not_found() => "there is no such file or folder", "такого файла или папки нет";
    denied() =>
        "access is denied, or another program has it open",
        "нет доступа, или файл открыт в другой программе";
    is_folder() => "it is a folder, not a file", "это папка, а не файл";
    is_file() => "there is a file where a folder should be", "на месте папки находится файл";
    disk_full() => "the disk is full", "на диске нет места";
    pipe_closed() => "the program that was reading it has closed", "программа, которая его читала, закрылась";
}

/// Why an operation failed, in plain words.
pub fn io_cause(error: &io::Error) -> Text {
    match error.kind() {
        ErrorKind::NotFound => not_found(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => denied(),
        ErrorKind::IsADirectory => is_folder(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => is_file(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => disk_full(),
        ErrorKind::BrokenPipe => pipe_closed(),
        _ => Text::new(error.to_string(), error.to_string()),
    }
}

/// Reads to the end, but never holds more than `limit` bytes, which is a whole number of MiB.
pub fn read_limited(reader: impl Read, limit: u64) -> Result<Vec<u8>, Text> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| io_cause(&error))?;
    if bytes.len() as u64 > limit { Err(larger_than(limit >> 20)) } else { Ok(bytes) }
}

/// Reads and decodes a text file of at most [`MAX_TEXT_FILE_BYTES`].
pub fn read_text(path: &Path, encoding: Option<&'static Encoding>) -> Result<String, Diagnostic> {
    let refuse = |cause: Text| Diagnostic::error(cannot_read(path.display(), cause));
    // Windows reports a folder as a matter of access.
    if path.is_dir() {
        return Err(refuse(is_folder()));
    }
    let file = File::open(path).map_err(|error| refuse(io_cause(&error)))?;
    let bytes = read_limited(file, MAX_TEXT_FILE_BYTES).map_err(refuse)?;
    decode(&bytes, encoding).map_err(|error| refuse(error.message.clone()).with_hint(error.hint.clone()))
}

/// Reads a text file as a source named by its path.
pub fn read_source(path: &Path, encoding: Option<&'static Encoding>) -> Result<Arc<Source>, Diagnostic> {
    Ok(Arc::new(Source::new(path.display().to_string(), read_text(path, encoding)?)))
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
