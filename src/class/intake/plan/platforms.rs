//! The names that course sites give to what they let a teacher download.

use std::collections::BTreeMap;

use crate::class::intake::words::is_among;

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
    // Canvas numbers each file afresh. Where a number repeats, it is a date or a room that a student typed.
    let mut uses: BTreeMap<(Vec<String>, String), usize> = BTreeMap::new();
    for path in paths.iter() {
        let Some((at, (_, Some(file), _))) = path.iter().enumerate().find_map(|(at, step)| Some((at, canvas(step)?)))
        else {
            continue;
        };
        let siblings = uses.entry((path[..at].to_vec(), file.to_owned())).or_default();
        *siblings += usize::from(at + 1 == path.len());
    }
    let is_canvas = |above: &[String], file: Option<&str>| {
        file.is_none_or(|file| uses.get(&(above.to_vec(), file.to_owned())).is_none_or(|&count| count < 2))
    };
    let take = |path: &mut Vec<String>| {
        let (at, (account, rest)) = (0..path.len()).find_map(|at| {
            let by_canvas = || canvas(&path[at]).filter(|(_, file, _)| is_canvas(&path[..at], *file));
            let (account, rest) =
                moodle(&path[at]).or_else(|| by_canvas().map(|(account, _, rest)| (account, rest)))?;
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

/// `name[_LATE]_USER_FILE_original.ext`. Gives the file's number, which typed text lacks, and its own name.
fn canvas(name: &str) -> Option<(Account, Option<&str>, &str)> {
    let (student, rest) = name.strip_prefix("LATE_").unwrap_or(name).split_once('_')?;
    let (user, rest) = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest).split_once('_')?;
    let is_name = student.starts_with(char::is_alphabetic)
        && student.chars().all(|letter| (letter.is_alphanumeric() || letter == '-') && !letter.is_uppercase())
        && !is_among(student, "lab laba part task img photo screenshot лаба часть задание фото");
    let (file, own) = match rest.split_once('_') {
        Some((file, own)) if is_number(file) && file.len() > 2 => (Some(file), own),
        _ if is_among(rest, "text.html link.html") => (None, rest),
        _ => return None,
    };
    let account = Account { platform: Platform::Canvas, name: student.to_owned(), id: Some(user.to_owned()) };
    (is_name && user.len() > 1 && (is_number(user) || student == "anon")).then_some((account, file, own))
}
