//! Bounded reading, and errors that name the file and the cause.

use std::io::{self, ErrorKind, Read};

use crate::base::diagnostic::Text;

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
