//! Zip and 7z archives, read in memory and within limits.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::base::diagnostic::Text;
use crate::base::files::Stream;
use crate::base::source::{decode_names, io_cause};

const MAX_OUTER_ENTRIES: usize = 200_000;
/// Litter included: a project with its libraries has thousands of entries.
const MAX_INNER_ENTRIES: usize = 20_000;
const MAX_DIRECTORY_BYTES: u64 = 64 << 20;
/// For the list of a 7z's entries, and again for its dictionary.
const MAX_7Z_KIB: usize = 128 << 10;
const MAX_7Z_BYTES: u64 = 512 << 20;

messages! {
    broken_archive(cause) => "the archive is damaged or of an unknown kind ({cause})",
        "архив повреждён или сжат неизвестным способом ({cause})";
    other_method(method) => "it is packed by a method that is not read ({method}); pack it again with the usual settings",
        "он сжат способом, который не читается ({method}); упакуйте его заново с обычными настройками";
    wrong_length() => "a file in it is not as long as it says", "длина файла в нём не совпадает с указанной";
    encrypted() => "it is protected by a password", "файл защищён паролем";
    too_many_entries(limit) => "the archive has more than {limit} entries", "в архиве больше {limit} записей";
    unpacks_too_large(limit) => "the archive unpacks to more than {limit} MiB",
        "после распаковки архив занимает больше {limit} МиБ";
    long_directory(limit) => "the archive is damaged, or its list of files is over {limit} MiB",
        "архив повреждён, или список файлов в нём больше {limit} МиБ";
    a_link() => "it is a link, and links in a hand-in are not followed", "это ссылка, а ссылки в работах не открываются";
}

pub struct Member {
    pub path: String,
    pub is_folder: bool,
    /// As the archive declares it. No more is ever read.
    pub size: u64,
    pub refusal: Option<Text>,
}

enum Reader {
    Zip(ZipArchive<Box<dyn Stream>>),
    SevenZip(Box<ArchiveReader<Box<dyn Stream>>>),
}

pub struct Archive {
    reader: Reader,
    pub members: Vec<Member>,
    /// Its own, packed.
    pub size: u64,
}

impl Archive {
    /// One that lies in no other, and may hold a whole class.
    pub fn outer(stream: Box<dyn Stream>) -> Result<Self, Text> {
        let left = Arc::new(AtomicU64::new(MAX_DIRECTORY_BYTES));
        let archive =
            Self::open(Box::new(BufReader::new(Metered { stream, left: Arc::clone(&left) })), MAX_OUTER_ENTRIES);
        let is_spent = left.swap(u64::MAX, Ordering::Relaxed) == 0;
        archive.map_err(|cause| if is_spent { long_directory(MAX_DIRECTORY_BYTES >> 20) } else { cause })
    }

    pub fn inner(bytes: Vec<u8>) -> Result<Self, Text> {
        check_entry_count(&bytes)?;
        Self::open(Box::new(Cursor::new(bytes)), MAX_INNER_ENTRIES)
    }

    fn open(mut stream: Box<dyn Stream>, max_entries: usize) -> Result<Self, Text> {
        let mut mark = [0; 2];
        let is_7z = stream.read_exact(&mut mark).is_ok() && mark == *b"7z";
        let size = stream.seek(SeekFrom::End(0)).map_err(|error| io_cause(&error))?;
        stream.rewind().map_err(|error| io_cause(&error))?;
        let (reader, members) = if is_7z { open_7z(stream, max_entries)? } else { open_zip(stream, max_entries)? };
        Ok(Self { reader, members, size })
    }

    /// Whether a zip hides some of its files behind others of the same name.
    pub fn has_duplicates(&self) -> bool {
        matches!(&self.reader, Reader::Zip(zip) if zip.has_duplicate_names())
    }

    /// How many bytes may have to be unpacked only to get past them.
    pub fn passed_over(&self) -> u64 {
        match self.reader {
            Reader::Zip(_) => 0,
            // They are thrown away unread, which costs far less.
            Reader::SevenZip(_) => self.members.iter().map(|member| member.size).sum::<u64>() / 16,
        }
    }

    /// Gives each wanted member once. A 7z can only be read from its start, so they are asked for together.
    pub fn read(&mut self, wanted: &BTreeSet<usize>, mut take: impl FnMut(usize, Result<Vec<u8>, Text>)) {
        let members = &self.members;
        match &mut self.reader {
            Reader::Zip(zip) => {
                for &index in wanted {
                    let file = zip.by_index(index).map_err(|error| match error {
                        ZipError::CompressionMethodNotSupported(method) => other_method(method),
                        other => broken_archive(other),
                    });
                    take(index, file.and_then(|file| read_exactly(file, members[index].size)));
                }
            }
            Reader::SevenZip(archive) => {
                let mut waiting: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
                wanted.iter().rev().for_each(|&index| waiting.entry(&members[index].path).or_default().push(index));
                let mut left = wanted.len();
                let outcome = archive.for_each_entries_with_decision(|entry, file| {
                    if let Some(index) = waiting.get_mut(entry.name.as_str()).and_then(Vec::pop) {
                        take(index, read_exactly(file, members[index].size));
                        left -= 1;
                    }
                    Ok(if left == 0 { EntryDecision::Stop } else { EntryDecision::Continue })
                });
                let cause = outcome.err().map_or_else(|| broken_archive(wrong_length()), refusal_of_7z);
                waiting.into_values().flatten().for_each(|index| take(index, Err(cause.clone())));
            }
        }
    }
}

/// The zip reader holds a whole directory in memory, so it is not given more than it may hold.
struct Metered {
    stream: Box<dyn Stream>,
    left: Arc<AtomicU64>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.by_ref().take(self.left.load(Ordering::Relaxed)).read(buffer)?;
        self.left.fetch_sub(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.stream.seek(to)
    }
}

fn read_exactly(file: impl Read, size: u64) -> Result<Vec<u8>, Text> {
    let mut bytes = Vec::new();
    file.take(size + 1).read_to_end(&mut bytes).map_err(broken_archive)?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(broken_archive(wrong_length())) }
}

fn open_zip(stream: Box<dyn Stream>, max_entries: usize) -> Result<(Reader, Vec<Member>), Text> {
    let zip = ZipArchive::new(stream).map_err(broken_archive)?;
    if zip.len() > max_entries {
        return Err(too_many_entries(max_entries));
    }
    let entries: Vec<_> =
        (0..zip.len()).map(|index| zip.by_index_data(index)).collect::<Result<_, _>>().map_err(broken_archive)?;
    let paths = decode_names(&Vec::from_iter(entries.iter().map(|entry| entry.name_raw())));
    let members = entries.iter().zip(paths).map(|(entry, path)| Member {
        is_folder: path.ends_with(['/', '\\']),
        size: entry.size(),
        refusal: entry.is_symlink().then(a_link).or(entry.encrypted().then(encrypted)),
        path,
    });
    let members = members.collect();
    Ok((Reader::Zip(zip), members))
}

fn open_7z(stream: Box<dyn Stream>, max_entries: usize) -> Result<(Reader, Vec<Member>), Text> {
    let mut reader =
        ArchiveReader::new_with_memory_limit(stream, Password::empty(), MAX_7Z_KIB).map_err(refusal_of_7z)?;
    reader.set_thread_count(1);
    let archive = reader.archive();
    if archive.files.len() > max_entries {
        return Err(too_many_entries(max_entries));
    } else if archive.files.iter().fold(0, |total, entry| entry.size.saturating_add(total)) > MAX_7Z_BYTES {
        return Err(unpacks_too_large(MAX_7Z_BYTES >> 20));
    }
    let members = archive.files.iter().enumerate().map(|(index, entry)| Member {
        path: entry.name.clone(),
        is_folder: entry.is_directory,
        size: entry.size,
        refusal: archive.is_file_encrypted(index).then(encrypted),
    });
    let members = members.collect();
    Ok((Reader::SevenZip(Box::new(reader)), members))
}

fn refusal_of_7z(error: sevenz_rust2::Error) -> Text {
    match error {
        sevenz_rust2::Error::PasswordRequired => encrypted(),
        sevenz_rust2::Error::UnsupportedCompressionMethod(method) if method.contains("AES") => encrypted(),
        sevenz_rust2::Error::UnsupportedCompressionMethod(method) => other_method(method),
        other => broken_archive(other),
    }
}

/// The zip reader loads a whole directory before it can be asked for its length, so the headers are counted first.
pub fn check_entry_count(archive: &[u8]) -> Result<(), Text> {
    let headers = archive.windows(4).filter(|window| window == b"PK\x01\x02").count();
    if headers > MAX_INNER_ENTRIES { Err(too_many_entries(MAX_INNER_ENTRIES)) } else { Ok(()) }
}
