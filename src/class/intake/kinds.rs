//! What a file is, going by its name.

use super::words::is_among;
use crate::base::diagnostic::Text;

/// A program has a smaller limit of its own, but a report may have pictures within its text.
const MAX_TEXT_BYTES: u64 = 4 << 20;
pub const MAX_PACKED_BYTES: u64 = 64 << 20;

const PACKED_DOCUMENTS: &str = "docx docm dotx doc odt ott fodt rtf";
const PICTURES: &str = "png jpg jpeg jfif gif bmp tif tiff svg webp heic mp4 mov avi";
const OTHER_DOCUMENTS: &str = "pdf pages pptx ppt odp djvu xps wps one sb3 drawio gdoc url mht";
const OTHER_ARCHIVES: &str = "rar tar gz tgz bz2 xz";
const DATA: &str =
    "csv tsv xls xlsx ods json toml xml yml yaml ini cfg config in ans out log css fil dat inf mp3 m4a ogg wav";
const TRACES: &str = "exe class jar pyc lnk bak sln csproj vcxproj cbp lpi";
const LITTER_FOLDERS: &str = "__macosx __pycache__ node_modules site-packages obj x64 cmakefiles cmake-build-debug";
/// What Windows and Android keep on every memory stick.
const SYSTEM_FOLDERS: [&str; 5] = ["system volume information", "$recycle.bin", "recycler", "found.000", "lost.dir"];
const LITTER_FILES: &str =
    "thumbs.db desktop.ini cmakelists.txt assemblyinfo.cs makefile license requirements.txt pyvenv.cfg";
const LITTER_EXTENSIONS: &str = "dll o obj pdb ilk ppu pcu filters user iml layout depend lps tmp swp thmx";

messages! {
    other_document(extension) => ".{extension} files are not read", "файлы .{extension} не читаются";
    other_archive() => "only .zip and .7z archives are opened", "открываются только архивы .zip и .7z";
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// To be read, if it is within this many bytes.
    Text(u64),
    Archive,
    /// It may well hold a program, but not for us.
    Closed(Text),
    Picture,
    Data,
    /// A compiled program, its project's file, a shortcut to it, or an editor's backup.
    Trace,
    /// What systems, editors and compilers leave behind.
    Litter,
}

pub struct Name<'a> {
    pub stem: &'a str,
    /// In lower case.
    pub extension: String,
}

impl<'a> Name<'a> {
    /// `Задание 3.1` and `Иванов И.И` have no extension.
    pub fn of_file(name: &'a str) -> Self {
        let is_extension = |text: &str| {
            text.len() <= 8
                && text.chars().all(|letter| letter.is_ascii_alphanumeric())
                && text.chars().any(|letter| letter.is_ascii_alphabetic())
        };
        match name.rsplit_once('.') {
            Some((stem, extension)) if is_extension(extension) => Self { stem, extension: extension.to_lowercase() },
            _ => Self { stem: name, extension: String::new() },
        }
    }
}

impl Kind {
    pub fn of_file(name: &str) -> Self {
        let extension = Name::of_file(name).extension;
        let is = |list| is_among(&extension, list);
        match () {
            () if is_hidden(name) || is(LITTER_EXTENSIONS) || is_among(&name.to_lowercase(), LITTER_FILES) => {
                Self::Litter
            }
            () if is("zip 7z") => Self::Archive,
            () if is(OTHER_ARCHIVES) => Self::Closed(other_archive()),
            () if is(OTHER_DOCUMENTS) => Self::Closed(other_document(&extension)),
            () if is(PICTURES) => Self::Picture,
            () if is(DATA) => Self::Data,
            () if is(TRACES) || name.ends_with('~') => Self::Trace,
            () if is(PACKED_DOCUMENTS) => Self::Text(MAX_PACKED_BYTES),
            () => Self::Text(MAX_TEXT_BYTES),
        }
    }
}

/// An archive of any kind, whether we can open it or not.
pub fn is_packed(name: &str) -> bool {
    Kind::of_file(name) == Kind::Archive || is_among(&Name::of_file(name).extension, OTHER_ARCHIVES)
}

/// Slides and films, in which nobody hands in a program.
pub fn is_show(name: &str) -> bool {
    is_among(&Name::of_file(name).extension, "pptx ppt odp mp4 mov avi")
}

/// `steps` lead to it. Beginners save their programs right in `venv`, so only the folders in that are litter.
pub fn is_litter_folder(steps: &[String]) -> bool {
    let [above @ .., name] = steps else { return false };
    above.last().is_some_and(|parent| parent == "venv")
        || is_hidden(name)
        || is_among(&name.to_lowercase(), LITTER_FOLDERS)
        || SYSTEM_FOLDERS.contains(&name.to_lowercase().as_str())
}

/// A course site lets a student be called `. Ivanov`, and may add the teacher's own feedback to a download.
fn is_hidden(name: &str) -> bool {
    let is_dotted = name.starts_with('.') && !name.starts_with(". ") && !name.contains("_assignsubmission_");
    is_dotted || name.starts_with("._") || name.starts_with("~$") || name.contains("_assignfeedback_")
}
