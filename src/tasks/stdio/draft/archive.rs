//! A task in a zip.

use std::path::Path;

use zip::ZipArchive;

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::files::{Files, MemoryFiles};
use crate::base::source::{cannot_read, decode_names, read_limited};

const MOST_MIB: u64 = 512;
const MOST_FILES: usize = 50_000;

messages! {
    not_a_task() => "a task is a folder, or a zip of one", "задача — это папка или zip-архив с ней";
    damaged(entry) => "`{entry}` in it is damaged or needs a password", "файл `{entry}` в нём повреждён или защищён паролем";
    too_large(mib, files) => "it unpacks to more than {mib} MiB or {files} files", "после распаковки в нём больше {mib} МиБ или {files} файлов";
}

/// The archive's files, as if `path` were their folder.
pub fn unpack(files: &dyn Files, path: &Path) -> Result<MemoryFiles, Diagnostic> {
    entries(files, path).map_err(|cause| Diagnostic::error(cannot_read(path.display(), cause)))
}

fn entries(files: &dyn Files, path: &Path) -> Result<MemoryFiles, Text> {
    let mut archive = ZipArchive::new(files.open(path)?).map_err(|_| not_a_task())?;
    let (mut unpacked, mut room) = (MemoryFiles::default(), MOST_MIB << 20);
    if archive.len() > MOST_FILES {
        return Err(too_large(MOST_MIB, MOST_FILES));
    }
    for (index, name) in decode_names(&Vec::from_iter(archive.file_names_raw())).into_iter().enumerate() {
        let entry = archive.by_index(index).map_err(|_| damaged(index + 1))?;
        if entry.is_dir() {
            continue;
        }
        let size = entry.size();
        room = room.checked_sub(size).ok_or_else(|| too_large(MOST_MIB, MOST_FILES))?;
        let steps = name.split(['/', '\\']).filter(|step| !["", ".", ".."].contains(step) && !step.contains(':'));
        let place = steps.fold(path.to_owned(), |place, step| place.join(step));
        unpacked.insert(place, read_limited(entry, size).map_err(|_| damaged(&name))?);
    }
    Ok(unpacked)
}
