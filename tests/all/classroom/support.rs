//! A scratch folder of hand-ins, and what `grade` says of it.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/classroom/cases");
pub const RIGHT: &str = "accepted";
pub const MISSING: &str = "missing";

pub fn corpus_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus").join(name)
}

pub fn corpus(name: &str) -> String {
    fs::read_to_string(corpus_path(name)).unwrap().replace("\r\n", "\n")
}

/// A right program in Python for part 1, 2 or 3, with no heading.
pub fn right(part: usize) -> String {
    corpus(&format!("s01/part{part}.py")).replace(&format!("# {part} задание\n"), "")
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        // Setting up a compressor is most of the time of an archive with many empty files.
        let method = if bytes.is_empty() { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        writer.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The exit status, standard output and standard error. The language is English unless the arguments say otherwise.
    pub fn sharik(&self, arguments: &[&str]) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
        if !arguments.contains(&"--lang") {
            command.args(["--lang", "en"]);
        }
        let output = command.current_dir(self.0.path()).args(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// Grades on a handful of cases, since these tests are not about the suite.
    pub fn grade(&self, arguments: &[&str]) -> Graded {
        let (status, output, errors) = self.sharik(&[&["grade", "--json", "--tests", CASES], arguments].concat());
        assert_eq!(status, 0, "{errors}");
        Graded(serde_json::from_str(&output).unwrap())
    }

    /// What `grade` says when it exits with 2.
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let (status, _, errors) = self.sharik(&[&["grade"], arguments].concat());
        assert_eq!(status, 2, "{errors}");
        errors
    }
}

pub struct Graded(pub Value);

impl Graded {
    pub fn list(&self, key: &str) -> &[Value] {
        self.0[key].as_array().unwrap()
    }

    pub fn names(&self) -> Vec<&str> {
        self.list("students").iter().map(|student| student["name"].as_str().unwrap()).collect()
    }

    pub fn parts(&self, student: usize) -> &[Value] {
        self.0["students"][student]["parts"].as_array().unwrap()
    }

    pub fn verdicts(&self, student: usize) -> Vec<&str> {
        self.parts(student).iter().map(|part| part["verdict"].as_str().unwrap()).collect()
    }

    /// The review list, one `kind: message` a line, less what it says of shut gates.
    pub fn review(&self) -> String {
        let line =
            |note: &Value| format!("{}: {}\n", note["kind"].as_str().unwrap(), note["message"].as_str().unwrap());
        self.list("review").iter().filter(|note| note["kind"] != "gate").map(line).collect()
    }
}
