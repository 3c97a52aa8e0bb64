//! What a task's files say: a folder of tests, with or without a `task.toml`, or a problem package.

mod archive;
mod folder;
mod manifest;
mod package;

use std::path::Path;
use std::sync::Arc;

use self::folder::Folder;
use super::compare::Comparison;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::files::{FileKind, Files};
use crate::base::source::{Source, cannot_read};
use crate::judge::{Limits, Settings};

pub const MANIFEST: &str = "task.toml";
/// The folder that generated tests are named after.
pub const GENERATED: &str = "generated";
const POINTS: f64 = 100.0;

#[derive(Debug)]
pub struct Draft {
    /// As the teacher named it.
    pub(super) path: String,
    pub(super) title: Text,
    pub(super) statement: Option<String>,
    pub(super) gate: f64,
    pub(super) parts: Vec<Part>,
    pub(super) warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub title: Text,
    pub weight: f64,
    pub tests: Vec<Test>,
    /// With none, every test is worth the same.
    pub groups: Vec<Group>,
    pub rules: Rules,
    pub solution: Option<Arc<Source>>,
    /// Programs that may stand in for a solution in setting the step limit.
    pub pacers: Vec<Arc<Source>>,
    pub generator: Option<Arc<Source>>,
    pub checker: Option<Arc<Source>>,
    pub examples: Vec<Example>,
}

/// What a part takes over from its task, unless it says otherwise.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub comparison: Comparison,
    pub limits: Limits,
    pub generated: Option<usize>,
    pub shows_secret_tests: bool,
    /// An output other than the answer may be right too, and there is no checker to tell.
    pub has_other_answers: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Test {
    /// Its path within the part's folder, with forward slashes and no extension.
    pub name: String,
    /// Its file, for errors.
    pub file: String,
    pub input: Arc<str>,
    pub answer: Option<Arc<str>>,
    pub is_sample: bool,
    pub comparison: Comparison,
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    /// A folder of tests, or one test, by name.
    pub tests: String,
    pub points: f64,
    /// The points come only if every test passes. Otherwise each test has its share.
    pub is_whole: bool,
    /// Other folders of tests that must pass too.
    pub needs: Vec<String>,
}

/// A sample submission.
#[derive(Clone, Debug)]
pub(super) struct Example {
    /// Its folder, such as `wrong_answer`.
    pub stated: String,
    pub name: String,
    /// `None` for several files, or a language that we do not run.
    pub source: Option<Arc<Source>>,
}

impl Draft {
    /// Reads a folder, or a zip of one. It runs nothing.
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self, Diagnostic> {
        match files.kind(path).map_err(|cause| Diagnostic::error(cannot_read(path.display(), cause)))? {
            FileKind::Folder => Self::read(Folder::open(files, path)?, path),
            _ if path.file_name().is_some_and(|name| name == MANIFEST || name == package::MANIFEST) => {
                let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
                Self::open(files, folder.unwrap_or(Path::new(".")))
            }
            _ => Self::read(Folder::open(&archive::unpack(files, path)?, path)?, path),
        }
    }

    fn read(folder: Folder, path: &Path) -> Result<Self, Diagnostic> {
        let folder = folder.innermost()?;
        let name = folder.name();
        let mut draft = Self {
            path: path.display().to_string(),
            title: Text::new(&name, &name),
            statement: None,
            gate: Settings::DEFAULT_GATE,
            parts: Vec::new(),
            warnings: Vec::new(),
        };
        if folder.file(MANIFEST).is_none() && folder.file(package::MANIFEST).is_some() {
            package::read(&folder, &mut draft)?;
        } else {
            manifest::read(&folder, &mut draft)?;
        }
        Ok(draft)
    }

    /// What holds unless the teacher's config says otherwise.
    pub fn settings(&self) -> Settings {
        Settings { gate: self.gate, ..Settings::new(self.parts.iter().map(|part| part.weight).collect()) }
    }

    /// Of every part.
    pub fn titles(&self) -> Vec<Text> {
        self.parts.iter().map(|part| part.title.clone()).collect()
    }
}

/// Whether a test's name is `folder`, or lies within it.
pub(super) fn is_within(name: &str, folder: &str) -> bool {
    folder.is_empty() || name.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
