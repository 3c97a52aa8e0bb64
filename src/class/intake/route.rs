//! Finds listed files again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archive;
use super::kinds::MAX_PACKED_BYTES;
use crate::base::diagnostic::Text;
use crate::base::files::Files;

/// The way to a file's bytes: a file of [`Files`], and then a member of each archive.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub file: PathBuf,
    pub members: Vec<usize>,
    /// What came through a pipe, which can be read only once.
    pub held: Option<Arc<[u8]>>,
}

type Taker<'a> = dyn FnMut(usize, Result<Vec<u8>, Text>) + 'a;

/// Reads these files again, opening each archive once. `take` is given a file's place among `routes`.
pub fn fetch(files: &dyn Files, routes: &[&Route], take: &mut Taker) {
    let mut by_file: BTreeMap<&Path, Vec<(usize, &[usize])>> = BTreeMap::new();
    for (at, route) in routes.iter().enumerate() {
        match &route.held {
            Some(bytes) => take(at, Ok(bytes.to_vec())),
            None => by_file.entry(&route.file).or_default().push((at, &route.members)),
        }
    }
    for (file, wanted) in by_file {
        match wanted[0] {
            (at, []) => take(at, files.read(file, MAX_PACKED_BYTES)),
            _ => fetch_members(files.open(file).and_then(Archive::outer), &wanted, take),
        }
    }
}

fn fetch_members(archive: Result<Archive, Text>, wanted: &[(usize, &[usize])], take: &mut Taker) {
    let mut archive = match archive {
        Ok(archive) => archive,
        Err(cause) => return wanted.iter().for_each(|&(at, _)| take(at, Err(cause.clone()))),
    };
    let firsts = wanted.iter().map(|(_, members)| members[0]).filter(|&first| first < archive.members.len()).collect();
    archive.read(&firsts, |index, bytes| {
        let within = wanted.iter().filter(|(_, members)| members[0] == index);
        match Vec::from_iter(within.map(|&(at, members)| (at, &members[1..])))[..] {
            [(at, [])] => take(at, bytes),
            ref deeper => fetch_members(bytes.and_then(Archive::inner), deeper, take),
        }
    });
}
