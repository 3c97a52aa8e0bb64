//! One program, read as `grade` would read it among the files beside it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::documents::Document;
use super::kinds::{Kind, MAX_PACKED_BYTES, Name};
use super::listing::{Item, Lister, Place, tidy};
use super::plan::{Entry, Use};
use super::route::fetch;
use super::words::{Parts, fold, words};
use super::{Intake, Pile, name_the_part};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::files::{FileKind, Files};
use crate::base::source::{Source, cannot_read, io_cause};
use crate::judge::PartNumber;
use crate::lang::syntax::Companions;

/// More files than this are not one student's work.
const MAX_OWN_FILES: usize = 40;
/// A program may lie in a folder of downloads, where nothing beside it is its student's.
const MAX_NEIGHBOURS: usize = 5000;
const MAX_NEIGHBOUR_BYTES: u64 = 1 << 20;

messages! {
    several_parts(path) => "`{path}` holds several parts", "в файле `{path}` несколько частей";
    name_a_file() => "it is an archive; name a file in it, as in `work.zip/part1.py`",
        "это архив; укажите файл в нём, например `работа.zip/часть1.py`";
    no_such_heading(path, part) => "`{path}` has no code for part {part}", "в файле `{path}` нет кода для части {part}";
}

pub struct Program {
    pub source: Arc<Source>,
    /// The one that was asked for, or else the one that the file's name or heading gives.
    pub part: Option<PartNumber>,
    pub companions: Companions,
}

impl Intake {
    /// The file may be a report, or lie inside an archive.
    pub fn program(&self, files: &dyn Files, path: &Path) -> Result<Program, Diagnostic> {
        let (name, parts) = (path.display().to_string(), Parts::new(&self.titles));
        let refuse = |cause: Text| Diagnostic::error(cannot_read(&name, cause));
        let (items, own, bytes) = self.surroundings(files, path, &parts).map_err(refuse)?;
        let split = Document::open(items[own].name(), &bytes, self.encoding, &parts, &mut 0).map_err(refuse)?.split;
        let summary = split.summary();

        let folder = path.parent().and_then(Path::file_name).map(|folder| tidy(&folder.to_string_lossy()));
        // A hidden folder's name was made up by some program.
        let folder = folder.filter(|folder| !folder.starts_with('.'));
        let intake = Self { part: None, placements: Vec::new(), roster: None, ..self.clone() };
        let mut pile = Pile::of(files, &folder.unwrap_or_default(), items, false, intake)?;
        let Entry { used, student, .. } = pile.entries[own].clone();
        // A file that the plan gives to nobody still has its own name and headings.
        let used = if student.is_some() { used } else { pile.use_alone(own) };
        let (source, part) = match (self.part, &used) {
            (Some(part), Use::Divided(_)) => {
                let found = split.programs(&name).find(|(headed, _)| *headed == part).map(|(_, cutting)| cutting);
                let found = found.or_else(|| summary.is_guessed.then(|| split.whole(&name)));
                (found.ok_or_else(|| Diagnostic::error(no_such_heading(&name, part)))?.source, Some(part))
            }
            (None, Use::Divided(_)) if summary.is_report && !summary.is_notebook => {
                return Err(Diagnostic::error(several_parts(&name)).with_hint(name_the_part()));
            }
            (None, Use::Whole(parts, _)) => (split.whole(&name).source, parts.first().copied()),
            (part, _) => (split.whole(&name).source, part),
        };
        let companions = pile.companions_of(own, part);
        Ok(Program { source, part, companions })
    }

    /// The file among the programs that lie beside it, its place among them, and its bytes.
    fn surroundings(&self, files: &dyn Files, path: &Path, parts: &Parts) -> Result<(Vec<Item>, usize, Vec<u8>), Text> {
        let mut lister = Lister::new(files, self.encoding, parts, &[]);
        if let Some((archive, inner)) = within_archive(files, path) {
            lister.add(&Place::new(archive, Vec::new()), &tidy(&archive.to_string_lossy()))?;
            let items = lister.finish();
            let own = items
                .iter()
                .position(|item| item.steps == inner)
                .ok_or_else(|| io_cause(&std::io::ErrorKind::NotFound.into()))?;
            let mut read = Err(io_cause(&std::io::ErrorKind::NotFound.into()));
            items[own].refusal().map_or(Ok(()), Err)?;
            fetch(files, &[&items[own].route], &mut |_, bytes| read = bytes);
            return Ok((items, own, read?));
        }
        let name = tidy(&path.file_name().unwrap_or_default().to_string_lossy());
        let limit = match Kind::of_file(&name) {
            Kind::Text(limit) => limit,
            Kind::Closed(cause) => return Err(cause),
            Kind::Archive => return Err(name_a_file()),
            _ => MAX_PACKED_BYTES,
        };
        let bytes = files.read(path, limit)?;
        let own = lister.add_read(Place::new(path, vec![name.clone()]), &bytes).clone();

        let may_be_a_part = self.part.is_some()
            || name.contains(char::is_numeric)
            || own.summary().is_some_and(|summary| !summary.headed.is_empty());
        if files.kind(path) == Ok(FileKind::File) {
            let neighbours = neighbours(files, path);
            let kin = kin(&name, &Vec::from_iter(neighbours.iter().map(|(_, name)| name.as_str())));
            for (index, (file, name)) in neighbours.into_iter().enumerate() {
                if (may_be_a_part && kin.contains(&index)) || own.imports(&name) {
                    lister.add_small(Place::new(&file, vec![name]), MAX_NEIGHBOUR_BYTES);
                }
            }
        }
        let items = lister.finish();
        let own = items.iter().position(|item| item.route.held.is_some()).unwrap_or(0);
        Ok((items, own, bytes))
    }
}

/// Which of `others` may be the same student's. In a large folder only those are worth opening that share a rare word
/// with the file's name, or differ from it only in their numbers.
fn kin(name: &str, others: &[&str]) -> BTreeSet<usize> {
    if others.len() <= MAX_OWN_FILES {
        return (0..others.len()).collect();
    }
    let marks = |name: &str| {
        let stem = Name::of_file(name).stem;
        let telling = words(stem).into_iter().map(|word| word.lower).filter(|word| word.len() > 1);
        BTreeSet::from_iter(telling.chain([fold(stem).replace(char::is_numeric, "#")]))
    };
    let others = Vec::from_iter(others.iter().map(|other| marks(other)));
    let bearers = |mark: String| Vec::from_iter((0..others.len()).filter(|&index| others[index].contains(&mark)));
    marks(name).into_iter().map(bearers).filter(|bearers| bearers.len() <= MAX_OWN_FILES).flatten().collect()
}

/// The texts in a file's folder, unless there are too many to look through.
fn neighbours(files: &dyn Files, path: &Path) -> Vec<(PathBuf, String)> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let entries = files.list(if folder.as_os_str().is_empty() { Path::new(".") } else { folder }).unwrap_or_default();
    let others =
        entries.into_iter().filter(|entry| entry.kind == FileKind::File && Some(&*entry.name) != path.file_name());
    let named = others.map(|entry| (folder.join(&entry.name), tidy(&entry.name.to_string_lossy())));
    let texts: Vec<_> = named.filter(|(_, name)| matches!(Kind::of_file(name), Kind::Text(_))).collect();
    if texts.len() > MAX_NEIGHBOURS { Vec::new() } else { texts }
}

/// For a path such as `class.zip/Ivanov/part1.py`, the archive and the steps within it.
pub fn within_archive<'a>(files: &dyn Files, path: &'a Path) -> Option<(&'a Path, Vec<String>)> {
    files.kind(path).err()?;
    let archive = path.ancestors().find(|outer| files.kind(outer) == Ok(FileKind::File))?;
    let inner = path.iter().skip(archive.iter().count()).map(|step| tidy(&step.to_string_lossy()));
    (Kind::of_file(&archive.file_name()?.to_string_lossy()) == Kind::Archive).then(|| (archive, inner.collect()))
}

impl Pile<'_> {
    fn use_alone(&self, item: usize) -> Use {
        let alone = Pile::of(self.files, "", vec![self.items[item].clone()], true, self.intake.clone());
        alone.map_or(Use::Nothing, |pile| pile.entries[0].used.clone())
    }

    /// The rest of the work of a file's student, and whatever the file imports.
    fn companions_of(&mut self, own: usize, part: Option<PartNumber>) -> Companions {
        let Some(mut student) = self.students.first().cloned() else { return Companions::default() };
        let (owner, is_divided) =
            (self.entries[own].student, matches!(self.entries[own].used, Use::Divided(_)) && part.is_some());
        student.items.clear();
        for item in 0..self.items.len() {
            let is_imported = self.items[own].imports(self.items[item].name()) && item != own;
            let is_fellow = part.is_some() && owner.is_some() && self.entries[item].student == owner;
            if is_imported && (!is_fellow || self.entries[item].used.parts().is_empty()) {
                self.entries[item].used = Use::Helper;
            } else if item == own && !is_divided {
                // Only for its prose.
                self.entries[item].used = Use::Nothing;
            } else if !is_fellow {
                continue;
            }
            student.items.push(item);
        }
        self.handin(&student).companions(part.unwrap_or(PartNumber::FIRST))
    }
}
