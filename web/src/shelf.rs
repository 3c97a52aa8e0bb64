//! The files that the page has given this worker.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sharik::embed::{Diagnostic, Entry, FileKind, Files, MemoryFiles, Stream, Text};

use crate::Result;

/// The page puts a teacher's own task under this. It is kept apart, under the name that the teacher gave it.
const TASK_FOLDER: &str = ":task/";

#[derive(Default)]
struct Contents {
    files: MemoryFiles,
    paths: BTreeSet<String>,
    task: Option<(PathBuf, MemoryFiles)>,
}

thread_local! {
    static CONTENTS: RefCell<Contents> = RefCell::default();
}

/// It borrows nothing, so whatever reads from it can be kept between requests.
pub struct Shelf;

impl Shelf {
    pub fn clear() {
        CONTENTS.take();
    }

    pub fn add(path: String, bytes: &[u8]) {
        CONTENTS.with_borrow_mut(|contents| {
            if let Some(within) = path.strip_prefix(TASK_FOLDER) {
                let name = within.split('/').next().unwrap_or(within);
                contents.task.get_or_insert_with(|| (name.into(), MemoryFiles::default())).1.insert(within, bytes);
            } else {
                contents.files.insert(&path, bytes);
                contents.paths.insert(path);
            }
        });
    }

    /// Of everything but the task.
    pub fn paths() -> BTreeSet<String> {
        CONTENTS.with_borrow(|contents| contents.paths.clone())
    }

    pub fn task() -> Option<(PathBuf, MemoryFiles)> {
        CONTENTS.with_borrow(|contents| contents.task.clone())
    }

    pub fn bytes(path: &str) -> Result<Vec<u8>> {
        Self.read(Path::new(path), u32::MAX.into()).map_err(Diagnostic::error)
    }
}

impl Files for Shelf {
    fn kind(&self, path: &Path) -> std::result::Result<FileKind, Text> {
        CONTENTS.with_borrow(|contents| contents.files.kind(path))
    }

    fn list(&self, folder: &Path) -> std::result::Result<Vec<Entry>, Text> {
        CONTENTS.with_borrow(|contents| contents.files.list(folder))
    }

    fn open(&self, path: &Path) -> std::result::Result<Box<dyn Stream>, Text> {
        CONTENTS.with_borrow(|contents| contents.files.open(path))
    }
}
