//! Takes the pile as it comes. `tree` lists it, `roll` says whose each file is, and `handin` finds the parts.

mod borrow;
mod documents;
mod handin;
mod headings;
mod names;
mod outline;
mod prose;
mod roll;
mod split;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use handin::Document;
use handin::Reading;
pub use handin::{Candidate, Handin};
pub use headings::is_heading;
use names::{meaning, moodle};
use roll::Roll;
pub use roll::Student;
use tree::{Node, Role};

use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::files::Files;
use crate::base::source::{Source, cannot_read, io_cause};
use crate::class::Concern;
use crate::judge::PartNumber;
use crate::lang::syntax::Companions;

messages! {
    which_part(path) => "cannot tell which part `{path}` is", "непонятно, какая часть в файле `{path}`";
    several_parts(path) => "`{path}` holds several parts", "в файле `{path}` несколько частей";
    name_the_part() => "say which with `--part N`", "укажите её: `--part N`";
    no_such_heading(path, part) => "`{path}` has no code for part {part}", "в файле `{path}` нет кода для части {part}";
    nothing_there(path) => "there is nothing to grade in `{path}`", "в `{path}` нечего оценивать";
}

const PARTS: usize = 5;

fn part_numbered(number: usize) -> Option<PartNumber> {
    PartNumber::new(number).filter(|_| number <= PARTS)
}

/// What intake is told of the task and of the teacher's wishes.
#[derive(Clone, Default)]
pub struct Intake {
    /// Of every part of the task, whether it is being graded or not.
    pub titles: Vec<Text>,
    /// The only part being graded, which a lone program with no sign of its own is taken to be.
    pub part: Option<PartNumber>,
    pub encoding: Option<&'static Encoding>,
    pub placements: Vec<Placement>,
    /// The teacher's own files, which may lie among the hand-ins.
    pub ignored: Vec<PathBuf>,
}

/// The teacher's word on whose a file or folder is.
#[derive(Clone, Debug)]
pub struct Placement {
    /// Within the pile, with forward slashes.
    pub path: String,
    /// A name or an id.
    pub student: String,
    pub part: Option<PartNumber>,
}

/// What a remark keeps from being marked until the teacher has looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Waits {
    No,
    Part,
    /// The file may be a part that has no program: the remark's part, or any if it names none.
    IfMissing,
    /// The files may be somebody else's.
    Student,
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub concern: Concern,
    pub part: Option<PartNumber>,
    pub text: Text,
    pub waits: Waits,
    /// Of the file that was not read, so that a decision about it lapses when it changes.
    pub digest: Option<String>,
}

/// One program, read as `grade` would read it.
pub struct Program {
    pub source: Arc<Source>,
    pub part: Option<PartNumber>,
    pub companions: Companions,
}

impl Intake {
    /// The file may be a report, or lie inside an archive.
    pub fn program(&self, _: &dyn Files, path: &Path) -> Result<Program, Diagnostic> {
        let source = read_program(path, self.part, self.encoding)?;
        Ok(Program { source, part: self.part, companions: Companions::default() })
    }
}

/// What `grade` was pointed at.
pub struct Pile<'a> {
    files: &'a dyn Files,
    reading: Reading,
    pub students: Vec<Student>,
    /// About files that belong to nobody.
    pub remarks: Vec<Remark>,
    /// When it is one file with one part, that part. The others are then not held against it.
    pub lone_part: Option<PartNumber>,
}

impl<'a> Pile<'a> {
    pub fn handin(&self, student: &Student) -> Handin {
        Handin::gather(&student.files, self.reading)
    }

    pub fn open(files: &'a dyn Files, paths: &[PathBuf], intake: Intake) -> Result<Self, Diagnostic> {
        let (path, ignored) = (&paths[0], intake.ignored);
        let reading = Reading { encoding: intake.encoding, part: intake.part };
        let refuse = |cause: Text| Diagnostic::error(cannot_read(path.display(), cause));
        let ignored: Vec<PathBuf> = ignored.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut root = locate(path, &ignored).map_err(refuse)?;
        if root.is_folder() || root.is_archive() {
            let roll = Roll::call(&root, reading).map_err(refuse)?;
            if roll.students.iter().all(|student| student.files.is_empty()) {
                return Err(Diagnostic::error(nothing_there(path.display())));
            }
            return Ok(Self { files, reading, students: roll.students, remarks: roll.notes, lone_part: None });
        }
        let name = student_of(&mut root);
        let document = open_document(&root, reading.encoding).map_err(refuse)?;
        let named = meaning(root.stem());
        let is_divided = document.is_divided(&named, |_| false);
        let lone_part = match reading.part.or(named.part).or(document.split.parts().first().copied()) {
            _ if is_divided => None,
            None => return Err(Diagnostic::error(which_part(path.display())).with_hint(name_the_part())),
            part => part,
        };
        root.role = lone_part.map_or(Role::Student, Role::Part);
        let students = vec![Student { name, id: None, group: None, files: vec![root] }];
        Ok(Self { files, reading, students, remarks: Vec::new(), lone_part })
    }
}

/// Reads the program that `grade` would find for `part` in a file, which may be a report or lie inside an archive.
pub fn read_program(
    path: &Path,
    part: Option<PartNumber>,
    encoding: Option<&'static Encoding>,
) -> Result<Arc<Source>, Diagnostic> {
    let name = path.display().to_string();
    let refuse = |cause: Text| Diagnostic::error(cannot_read(&name, cause));
    if path.is_dir() {
        return Err(refuse(io_cause(&std::io::ErrorKind::IsADirectory.into())));
    }
    let mut file = locate(path, &[]).map_err(refuse)?;
    student_of(&mut file);
    let document = open_document(&file, encoding).map_err(refuse)?;
    match part {
        Some(part) if document.is_divided(&meaning(file.stem()), |_| false) => {
            let found = document.split.programs(&name).into_iter().find(|(headed, _)| *headed == part);
            found.map(|(_, cutting)| cutting.source).ok_or_else(|| Diagnostic::error(no_such_heading(&name, part)))
        }
        None if document.split.is_report() && document.split.parts().len() > 1 => {
            Err(Diagnostic::error(several_parts(&name)).with_hint(name_the_part()))
        }
        _ => Ok(document.whole(&name).source),
    }
}

fn open_document(file: &Node, encoding: Option<&'static Encoding>) -> Result<Document, Text> {
    Document::open(file, encoding, |limit| file.read(limit))
}

/// Whose a single file is. A name that Moodle gave it is taken off.
fn student_of(file: &mut Node) -> String {
    if let Some(given) = moodle(&file.name.clone()).filter(|given| !given.file.is_empty()) {
        file.name = given.file.to_owned();
        return given.student.to_owned();
    }
    let folder = file.path.rsplit('/').nth(1).filter(|folder| !matches!(*folder, "" | "." | ".."));
    match folder.filter(|_| meaning(file.stem()).owner.is_empty()) {
        Some(folder) => crate::base::diagnostic::safe_line(moodle(folder).map_or(folder, |given| given.student)),
        None => file.stem().to_owned(),
    }
}

/// Follows a path that may pass through archives, such as `class.zip/Ivanov/part1.py`.
fn locate(path: &Path, ignored: &[PathBuf]) -> Result<Node, Text> {
    let Err(error) = path.metadata() else { return Ok(Node::from_disk(path, ignored)) };
    let archive = path.ancestors().find(|outer| outer.is_file()).map(|outer| (outer, Node::from_disk(outer, &[])));
    let Some((outer, mut node)) = archive.filter(|(_, node)| node.is_archive()) else { return Err(io_cause(&error)) };
    for step in path.iter().skip(outer.iter().count()) {
        let inner = node.open_class()?.into_iter().find(|inner| *step == *inner.name);
        node = inner.ok_or_else(|| io_cause(&std::io::ErrorKind::NotFound.into()))?;
    }
    Ok(node)
}
