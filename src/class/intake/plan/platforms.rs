//! The names that course sites give to what they let a teacher download.

use std::collections::{BTreeMap, BTreeSet};

use super::dates::is_date;
use crate::class::intake::names::is_everyday;
use crate::class::intake::words::{is_among, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Moodle,
    Canvas,
}

/// Whose a file is, by a site's own word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Account {
    pub platform: Platform,
    pub name: String,
    pub id: Option<String>,
}

/// Takes the account out of each path that has one. Its step is left as a folder of its own, whose place is given.
pub fn take_accounts(paths: &mut [Vec<String>]) -> Vec<Option<(Account, usize)>> {
    let mut downloads: BTreeMap<Vec<String>, Download> = BTreeMap::new();
    for path in paths.iter() {
        let Some((at, upload)) = path.iter().enumerate().find_map(|(at, step)| Some((at, canvas(step)?))) else {
            continue;
        };
        downloads.entry(path[..at].to_vec()).or_default().add(&upload, &path[at]);
    }
    let take = |path: &mut Vec<String>| {
        let (at, (account, rest)) = (0..path.len()).find_map(|at| {
            let is_in_download = |upload: &Upload| downloads.get(&path[..at]).is_some_and(|all| all.has(upload));
            let by_canvas = || canvas(&path[at]).filter(is_in_download).map(|upload| (upload.account, upload.own));
            let (account, rest) = moodle(&path[at]).or_else(by_canvas)?;
            Some((at, (account, rest.to_owned())))
        })?;
        path[at] = format!("{} {}", account.name, account.id.as_deref().unwrap_or(""));
        if !rest.is_empty() || at + 1 == path.len() {
            path.insert(at + 1, rest);
        }
        Some((account, at))
    };
    paths.iter_mut().map(take).collect()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_123_assignsubmission_file`, then perhaps `_` and the file's own name.
fn moodle(name: &str) -> Option<(Account, &str)> {
    let (who, what) = name.split_once("_assignsubmission_")?;
    let (student, id) =
        who.rsplit_once('_').filter(|(_, id)| is_number(id)).map_or((who, None), |(name, id)| (name, Some(id)));
    let account = Account {
        platform: Platform::Moodle,
        name: student.trim_matches([' ', '_']).to_owned(),
        id: id.map(str::to_owned),
    };
    Some((account, what.split_once('_').map_or("", |(_, file)| file)))
}

/// A file's name as Canvas may have made it.
struct Upload<'a> {
    account: Account,
    /// Its number, which typed text lacks.
    file: Option<&'a str>,
    own: &'a str,
    /// The student's name is one word in lower case, as Canvas writes it today.
    is_exact: bool,
}

/// The uploads in one folder.
#[derive(Default)]
struct Download {
    /// The names that each file's number is found in.
    files: BTreeMap<String, BTreeSet<String>>,
    accounts: BTreeSet<Account>,
    names: BTreeSet<String>,
    ids: BTreeSet<Option<String>>,
    has_exact: bool,
}

impl Download {
    fn add(&mut self, Upload { account, file, is_exact, .. }: &Upload, name: &str) {
        self.has_exact |= is_exact;
        self.files.entry(file.unwrap_or(name).to_owned()).or_default().insert(name.to_owned());
        self.accounts.insert(account.clone());
        self.names.insert(account.name.clone());
        self.ids.insert(account.id.clone());
    }

    /// Canvas numbers each file afresh. Where a number repeats, it is a date or a room that a student typed. Names that
    /// are written in some other way are its own if each goes with one number, in several files.
    fn has(&self, upload: &Upload) -> bool {
        let count = self.accounts.len();
        let is_regular = count > 1 && self.names.len() == count && self.ids.len() == count && self.files.len() > count;
        let is_nameless = Some(&upload.account.name) == upload.account.id.as_ref();
        // `901_1234_Osei.py` starts with a class and a student's number.
        let may_be_signed = || words(upload.own).iter().any(|word| word.is_capitalised && !is_everyday(word));
        (upload.is_exact || if is_nameless { self.has_exact && !may_be_signed() } else { is_regular })
            && upload.file.and_then(|file| self.files.get(file)).is_none_or(|names| names.len() == 1)
    }
}

/// `name[_LATE]_USER_FILE_original.ext`, where a name in another alphabet may be left empty. A quiz has `name[_]USER_question_QUESTION_FILE_original.ext`.
fn canvas(name: &str) -> Option<Upload<'_>> {
    let whole = name;
    let name = name.strip_prefix("LATE_").unwrap_or(name);
    let quiz = name.split_once("_question_").and_then(|(who, rest)| {
        let (student, user) = who.split_at(who.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
        Some((student, user, rest.split_once('_').filter(|(question, _)| is_number(question))?.1))
    });
    let nameless = || {
        name.split_once('_').filter(|(user, _)| is_number(user) && user.len() > 2).map(|(user, rest)| ("", user, rest))
    };
    let (student, user, rest) = quiz.or_else(nameless).or_else(|| {
        name.match_indices('_').find_map(|(at, _)| {
            let (user, rest) = name[at + 1..].split_once('_')?;
            (is_number(user) || &name[..at] == "anon").then_some((&name[..at], user, rest))
        })
    })?;
    let rest = rest.strip_prefix("LATE_").unwrap_or(rest);
    let student = student.trim_end_matches("_LATE").trim_end_matches("_late").trim_end_matches('_');
    let (file, own) = match rest.split_once('_') {
        Some((file, own)) if is_number(file) && file.len() > 2 => (Some(file), own),
        _ if is_among(rest, "text.html link.html") => (None, rest),
        _ => return None,
    };
    let is_name = student.starts_with(char::is_alphabetic)
        && !is_among(&student.to_lowercase(), "lab laba part task img photo screenshot лаба часть задание фото");
    let is_exact = match student {
        // Two bare numbers may be anything.
        "" => whole.contains("LATE_") || whole.starts_with('_'),
        _ => quiz.is_some() || !student.contains(|letter: char| letter.is_uppercase() || " _".contains(letter)),
    };
    let name = if student.is_empty() { user } else { student }.to_owned();
    let account = Account { platform: Platform::Canvas, name, id: Some(user.to_owned()) };
    ((is_name || student.is_empty()) && user.len() > 1 && !is_date(user)).then_some(Upload {
        account,
        file,
        own,
        is_exact,
    })
}
