//! Finds tests, programs and sample submissions among a task's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Example, Test};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileKind, Files};
use crate::base::source::{Source, cannot_read};
use crate::tasks::stdio::compare::Comparison;

const ANSWERS: [&str; 3] = ["ans", "out", "a"];
const PROGRAMS: [&str; 16] =
    ["py", "cpp", "cc", "cxx", "c++", "c", "java", "cs", "js", "mjs", "pas", "pp", "dpr", "kum", "m3", "txt"];
const SAMPLE_WORDS: [&str; 3] = ["sample", "example", "пример"];
const SUBMISSIONS: &str = "submissions";
/// It also stops a link that leads back to its own folder.
const MOST_DEPTH: usize = 6;
const MOST_TESTS: usize = 10_000;
const MOST_MIB: usize = 512;

/// A test's name, input file and answer file.
type TestFiles<'a> = (&'a str, &'a str, Option<&'a str>);

messages! {
    stray_answer(path) => "`{path}` has no input file beside it and is not used",
        "рядом с `{path}` нет входного файла, поэтому он не используется";
    twice(first, second) => "`{first}` and `{second}` are both here, and only one can be used",
        "здесь есть и `{first}`, и `{second}`, а использовать можно только один из них";
    too_many_tests(folder, tests, mib) => "`{folder}` has more than {tests} tests, or more than {mib} MiB of them",
        "в `{folder}` больше {tests} тестов или больше {mib} МиБ тестовых данных";
}

/// One folder's names, without hidden files.
pub struct Folder<'a> {
    disk: &'a dyn Files,
    pub path: PathBuf,
    files: Vec<String>,
    folders: Vec<String>,
}

impl<'a> Folder<'a> {
    pub fn open(disk: &'a dyn Files, path: &Path) -> Result<Self, Diagnostic> {
        let entries = disk.list(path).map_err(|cause| Diagnostic::error(cannot_read(path.display(), cause)))?;
        let mut folder = Self { disk, path: path.to_owned(), files: Vec::new(), folders: Vec::new() };
        for entry in entries {
            let name = entry.name.to_string_lossy().into_owned();
            let kind = if entry.kind == FileKind::Link { disk.kind(&path.join(&name)) } else { Ok(entry.kind) };
            match kind {
                _ if name.starts_with(['.', '~']) || name == "__MACOSX" => {}
                Ok(FileKind::Folder) => folder.folders.push(name),
                Ok(FileKind::Other) => {}
                _ => folder.files.push(name),
            }
        }
        Ok(folder)
    }

    /// An archive often wraps a task in one more folder.
    pub fn innermost(self) -> Result<Self, Diagnostic> {
        let mut wrapper = None;
        for _ in 0..MOST_DEPTH {
            let outer: &Self = wrapper.as_ref().unwrap_or(&self);
            let ([], [only]) = (outer.files.as_slice(), outer.folders.as_slice()) else { break };
            let inner = Self::open(self.disk, &outer.path.join(only))?;
            let is_a_task = inner.file(super::MANIFEST).or(inner.file(super::package::MANIFEST)).is_some();
            if is_a_task || ["solution", "checker"].iter().any(|role| matches!(inner.program(role), Ok(Some(_)))) {
                return Ok(inner);
            }
            wrapper = Some(inner);
        }
        Ok(self)
    }

    pub fn name(&self) -> String {
        self.disk.canonical(&self.path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn file(&self, name: &str) -> Option<PathBuf> {
        self.files.iter().find(|file| file.eq_ignore_ascii_case(name)).map(|file| self.path.join(file))
    }

    pub fn file_names(&self) -> &[String] {
        &self.files
    }

    pub fn folder_names(&self) -> &[String] {
        &self.folders
    }

    pub fn folder(&self, name: &str) -> Result<Option<Self>, Diagnostic> {
        let found = self.folders.iter().find(|folder| folder.to_lowercase() == name.to_lowercase());
        found.map(|name| self.at(name)).transpose()
    }

    pub fn at(&self, relative: &str) -> Result<Self, Diagnostic> {
        Self::open(self.disk, &self.path.join(relative))
    }

    pub fn source(&self, name: &str) -> Result<Option<Arc<Source>>, Diagnostic> {
        self.file(name).map(|path| self.disk.source(&path, None)).transpose()
    }

    pub fn named_source(&self, relative: &str) -> Result<Arc<Source>, Diagnostic> {
        self.disk.source(&self.path.join(relative), None)
    }

    /// The program called `role`, in any of our languages.
    pub fn program(&self, role: &str) -> Result<Option<Arc<Source>>, Diagnostic> {
        let mut found = self.files.iter().filter(|file| is_program(file) && split(file).0.eq_ignore_ascii_case(role));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => Err(Diagnostic::error(twice(self.path.join(first).display(), second))),
            (first, _) => first.map(|name| self.named_source(name)).transpose(),
        }
    }

    /// Every test here and in the folders below, in order of name.
    pub fn tests(&self, comparison: Comparison, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Test>, Diagnostic> {
        let mut tests = Vec::new();
        let mut pending = vec![(self.at("")?, String::new())];
        let mut bytes = 0;
        while let Some((folder, prefix)) = pending.pop() {
            for (stem, input, answer) in folder.pairs(warnings)? {
                let (name, file) = (format!("{prefix}{stem}"), folder.path.join(input).display().to_string());
                let is_sample = |step: &str| SAMPLE_WORDS.iter().any(|word| step.to_lowercase().starts_with(word));
                let (input, answer) = (folder.text(input)?, answer.map(|answer| folder.text(answer)).transpose()?);
                bytes += input.len() + answer.as_deref().map_or(0, str::len);
                if tests.len() == MOST_TESTS || bytes > MOST_MIB << 20 {
                    return Err(Diagnostic::error(too_many_tests(self.path.display(), MOST_TESTS, MOST_MIB)));
                }
                tests.push(Test { is_sample: name.split('/').any(is_sample), name, file, input, answer, comparison });
            }
            let is_searched = |name: &&String| *name != SUBMISSIONS && prefix.matches('/').count() < MOST_DEPTH;
            for name in folder.folders.iter().rev().filter(is_searched) {
                pending.push((folder.at(name)?, format!("{prefix}{name}/")));
            }
        }
        Ok(tests)
    }

    fn pairs(&self, warnings: &mut Vec<Diagnostic>) -> Result<Vec<TestFiles<'_>>, Diagnostic> {
        let mut answers: BTreeMap<String, &str> = BTreeMap::new();
        for file in self.files.iter().filter(|file| ANSWERS.contains(&split(file).1.as_str())) {
            match answers.insert(split(file).0.to_lowercase(), file) {
                // A package may keep an output to show beside the answer, which sorts first.
                Some(other) if split(other).1 == "ans" => _ = answers.insert(split(file).0.to_lowercase(), other),
                Some(other) => return Err(Diagnostic::error(twice(self.path.join(other).display(), file))),
                None => {}
            }
        }
        let mut pairs = Vec::new();
        for file in &self.files {
            let (stem, extension) = split(file);
            let is_bare =
                || answers.contains_key(&stem.to_lowercase()) || stem.bytes().all(|sign| sign.is_ascii_digit());
            if extension == "in" || (extension.is_empty() && is_bare()) {
                pairs.push((stem, file.as_str(), answers.remove(&stem.to_lowercase())));
            }
        }
        let stray = answers.into_values().filter(|file| *file != "a.out");
        warnings.extend(stray.map(|file| Diagnostic::warning(stray_answer(self.path.join(file).display()))));
        Ok(pairs)
    }

    /// With a last line break, and with ordinary spaces for those of a word processor.
    fn text(&self, name: &str) -> Result<Arc<str>, Diagnostic> {
        let text = self.disk.text(&self.path.join(name), None)?.replace('\u{a0}', " ");
        Ok(if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }.into())
    }

    /// The programs under `submissions/VERDICT/`.
    pub fn examples(&self) -> Result<Vec<Example>, Diagnostic> {
        let Some(submissions) = self.folder(SUBMISSIONS)? else { return Ok(Vec::new()) };
        let mut examples = Vec::new();
        for stated in &submissions.folders {
            let folder = submissions.at(stated)?;
            let example = |name: &String, source| Example { stated: stated.clone(), name: name.clone(), source };
            let read = |folder: &Self, name: &str| is_program(name).then(|| folder.named_source(name).ok())?;
            examples.extend(folder.files.iter().map(|name| example(name, read(&folder, name))));
            for name in &folder.folders {
                let inner = folder.at(name)?;
                examples
                    .push(example(name, if let [only] = inner.files.as_slice() { read(&inner, only) } else { None }));
            }
        }
        Ok(examples)
    }
}

/// The stem, and the extension in lower case.
fn split(name: &str) -> (&str, String) {
    name.rsplit_once('.').map_or((name, String::new()), |(stem, extension)| (stem, extension.to_lowercase()))
}

fn is_program(name: &str) -> bool {
    PROGRAMS.contains(&split(name).1.as_str())
}
