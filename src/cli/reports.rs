//! Writes the reports of `grade`. None replaces an input, or a file that we did not write.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::disk::{Disk, write_atomically};
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::files::{FileKind, Files};
use crate::base::source::io_cause;
use crate::class::Class;
use crate::class::report::{self, GRADESCOPE_FILE, Kind, OVERVIEW_FILE, STUDENTS_FOLDER, Worksheet};

/// More than any worksheet, which is the one report that must be read whole to be known.
const MAX_PEEK_BYTES: u64 = 16 << 20;

messages! {
    one_file_one_student(count) =>
        "a Gradescope file holds one student, but there are {count}",
        "файл Gradescope описывает одного ученика, а здесь их {count}";
    name_a_folder() =>
        "give `--gradescope` a folder to get a results.json for each",
        "укажите в `--gradescope` папку, и для каждого появится свой results.json";
    not_written(path, cause) => "cannot write `{path}`: {cause}", "не удалось записать `{path}`: {cause}";
    is_input() => "this command reads it", "эта команда его читает";
    is_not_ours() => "the file that is there is not such a report of sharik's, or has been changed since",
        "там уже лежит файл, который не является таким отчётом sharik или был изменён";
    choose_another() => "choose another name, or move that file away", "выберите другое имя или уберите этот файл";
    removed(count) => "Outdated files of an earlier report were removed: {count}.",
        "Удалены устаревшие файлы прежнего отчёта: {count}.";
    not_removed(path, cause) => "cannot remove the outdated `{path}`: {cause}",
        "не удалось удалить устаревший файл `{path}`: {cause}";
}

#[derive(clap::Args)]
pub struct Reports {
    /// Write the marks as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Which Excel the CSV is for; `ru` has semicolons and decimal commas. By default it follows --lang
    #[arg(long, value_name = "LANG", value_parser = ["en", "ru"], requires = "csv")]
    csv_style: Option<String>,
    /// Write a class overview and a page for each student
    #[arg(long, value_name = "DIR")]
    pub html: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write Gradescope's results.json; for a class, a folder with one for each student
    #[arg(long, value_name = "PATH")]
    gradescope: Option<PathBuf>,
    /// Moodle's offline grading worksheet, as downloaded
    #[arg(long, value_name = "FILE", requires = "worksheet_out")]
    pub worksheet: Option<PathBuf>,
    /// Write that worksheet with the grades and feedback filled in
    #[arg(long, value_name = "FILE", requires = "worksheet")]
    worksheet_out: Option<PathBuf>,
}

impl Reports {
    /// Where an earlier run left these reports, if nothing else is there. They may lie among the hand-ins.
    pub fn earlier(&self) -> impl Iterator<Item = &PathBuf> {
        let paths = [&self.csv, &self.html, &self.junit, &self.gradescope, &self.worksheet_out];
        paths.into_iter().flatten().filter(|path| holds_only_reports(path))
    }

    /// Finds what would stop a report before anything is graded, and gives the worksheet.
    pub fn prepare(&self, students: usize) -> Result<Option<Worksheet>, Diagnostic> {
        let is_file = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "json");
        if students > 1 && self.gradescope.as_ref().is_some_and(is_file) {
            return Err(Diagnostic::error(one_file_one_student(students)).with_hint(name_a_folder()));
        }
        self.worksheet.as_ref().map(|path| Worksheet::parse(&*Disk.source(path, None)?)).transpose()
    }

    /// Gives what went wrong. One report that cannot be written does not cost the others.
    pub fn write(
        &self,
        class: &Class,
        worksheet: Option<&Worksheet>,
        inputs: &[PathBuf],
        console: &Console,
    ) -> Vec<Diagnostic> {
        let lang = console.lang;
        let style = self.csv_style.as_deref().map_or(lang, |style| if style == "ru" { Lang::Ru } else { Lang::En });
        let inputs = inputs.iter().map(|path| Disk.canonical(path)).collect();
        let mut writer = Writer { inputs, console, failures: Vec::new(), removed: 0 };
        if let Some(path) = &self.csv {
            writer.write(path, &report::csv(class, lang, style));
        }
        if let Some(path) = &self.junit {
            writer.write(path, &report::junit(class, lang));
        }
        if let Some((path, worksheet)) = self.worksheet_out.as_ref().zip(worksheet) {
            match worksheet.fill(class, lang) {
                Ok((text, warnings)) => {
                    console.warn(&warnings);
                    writer.write(path, &text);
                }
                Err(error) => writer.failures.push(error),
            }
        }
        if let Some(path) = &self.gradescope {
            writer.gradescope(class, path);
        }
        if let Some(folder) = &self.html {
            writer.pages(class, folder);
        }
        if writer.removed > 0 {
            console.note(&format!("{}\n", removed(writer.removed).get(lang)));
        }
        writer.failures
    }
}

struct Writer<'a> {
    inputs: Vec<PathBuf>,
    console: &'a Console,
    failures: Vec<Diagnostic>,
    removed: usize,
}

impl Writer<'_> {
    fn write(&mut self, path: &Path, text: &str) {
        let written = self.try_to_write(path, text);
        self.failures.extend(written.err());
    }

    fn try_to_write(&self, path: &Path, text: &str) -> Result<(), Diagnostic> {
        // These stand for a stream that is open already, and perhaps is adding to a log.
        let is_stream = path.starts_with("/dev/fd") || path.starts_with("/proc") || path == Path::new("/dev/stderr");
        if ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name)) {
            self.console.print(text)
        } else if is_stream {
            let added =
                fs::File::options().append(true).open(path).and_then(|mut file| file.write_all(text.as_bytes()));
            added.map_err(|error| Diagnostic::error(not_written(path.display(), io_cause(&error))))
        } else {
            self.check(path, Kind::of(text.as_bytes())).and_then(|()| write_atomically(path, text))
        }
    }

    /// Whether a report of this kind may be put at `path`.
    fn check(&self, path: &Path, kind: Option<Kind>) -> Result<(), Diagnostic> {
        if !path.is_file() {
            return Ok(());
        }
        let refusal = |cause: Text| Diagnostic::error(not_written(path.display(), cause)).with_hint(choose_another());
        let (place, there) = (Disk.canonical(path), peek(path).map_err(refusal)?);
        let is_among_inputs = self.inputs.iter().any(|input| place.starts_with(input));
        match () {
            () if self.inputs.contains(&place) || (there.is_empty() && is_among_inputs) => Err(refusal(is_input())),
            () if there.is_empty() || Kind::of(&there).is_some_and(|found| Some(found) == kind) => Ok(()),
            () => Err(refusal(is_not_ours())),
        }
    }

    fn remove_if_ours(&mut self, path: &Path, kind: Kind) {
        let is_ours = peek(path).is_ok_and(|there| Kind::of(&there) == Some(kind));
        if is_ours && !self.inputs.contains(&Disk.canonical(path)) {
            let failure = fs::remove_file(path).err().map(|error| not_removed(path.display(), io_cause(&error)));
            self.removed += usize::from(failure.is_none());
            self.failures.extend(failure.map(Diagnostic::error));
        }
    }

    /// For one student `path` is the file. For a class it is a folder, which gets `NAME/results.json` for each.
    fn gradescope(&mut self, class: &Class, path: &Path) {
        let lang = self.console.lang;
        if let [only] = &class.students[..] {
            let file = if path.is_dir() { path.join(GRADESCOPE_FILE) } else { path.to_owned() };
            return self.write(&file, &report::gradescope(class, only, lang));
        }
        let names = report::file_names(class);
        for old in names_in(path, FileKind::Folder).filter(|old| report::is_file_name(old) && !names.contains(old)) {
            let file = path.join(&old).join(GRADESCOPE_FILE);
            if file.is_file() {
                self.remove_if_ours(&file, Kind::Gradescope);
                // It stays if anything else is in it.
                let _ = fs::remove_dir(path.join(&old));
            }
        }
        for (student, name) in class.students.iter().zip(&names) {
            self.write(&path.join(name).join(GRADESCOPE_FILE), &report::gradescope(class, student, lang));
        }
    }

    fn pages(&mut self, class: &Class, folder: &Path) {
        // A folder with somebody else's index is somebody else's site.
        if let Err(refusal) = self.check(&folder.join(OVERVIEW_FILE), Some(Kind::Page)) {
            return self.failures.push(refusal);
        }
        let students = folder.join(STUDENTS_FOLDER);
        if let Err(error) = fs::create_dir_all(&students) {
            return self.failures.push(Diagnostic::error(not_written(students.display(), io_cause(&error))));
        }
        let pages = report::pages(class, self.console.lang);
        let fresh = BTreeSet::from_iter(pages.iter().map(|(name, _)| folder.join(name)));
        for name in names_in(&students, FileKind::File).filter(|name| !fresh.contains(&students.join(name))) {
            if let Some(kind) = report::kind_of_page(&name) {
                self.remove_if_ours(&students.join(name), kind);
            }
        }
        pages.iter().for_each(|(name, page)| self.write(&folder.join(name), page));
    }
}

fn peek(path: &Path) -> Result<Vec<u8>, Text> {
    let mut bytes = Vec::new();
    Disk.open(path)?.take(MAX_PEEK_BYTES).read_to_end(&mut bytes).map_err(|error| io_cause(&error))?;
    Ok(bytes)
}

fn names_in(folder: &Path, kind: FileKind) -> impl Iterator<Item = String> + use<> {
    let entries = Disk.list(folder).unwrap_or_default().into_iter();
    entries.filter(move |entry| entry.kind == kind).filter_map(|entry| entry.name.into_string().ok())
}

fn holds_only_reports(path: &Path) -> bool {
    match Disk.list(path) {
        Ok(entries) => {
            entries.iter().all(|entry| entry.kind != FileKind::Link && holds_only_reports(&path.join(&entry.name)))
        }
        Err(_) => path.is_file() && peek(path).is_ok_and(|there| report::is_ours(&there)),
    }
}
