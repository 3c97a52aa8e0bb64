//! A class list: one student a row, as plain text or as a spreadsheet saves it.

use std::collections::BTreeSet;

use super::listing::tidy;
use super::plan::Step;
use super::words::{Parts, Word, words};
use crate::base::diagnostic::{Diagnostic, Text};
use crate::base::source::Source;

const MAX_ROWS: usize = 5000;
const NAME_HEADS: &str =
    "name names surname firstname lastname student pupil фио фамилия имя отчество ученик ученики учащийся";
const GROUP_HEADS: &str = "group class form группа класс";
const ID_HEADS: &str = "id identifier идентификатор";
const LOGIN_HEADS: &str = "login username user nick nickname github логин ник пользователя";
/// What else a header or a title is made of.
const OTHER_HEADS: &str =
    "full first last middle no n of list roster полное список класса учеников учащихся ученика ф и о п номер";

messages! {
    nobody_listed(path) => "there are no names in the class list `{path}`", "в списке класса `{path}` нет ни одного имени";
    one_a_row() => "write one student on each line", "запишите каждого ученика на отдельной строке";
    too_many_rows(path, limit) => "the class list `{path}` has more than {limit} rows", "в списке класса `{path}` больше {limit} строк";
    broken_list(path, cause) => "cannot read the class list `{path}`: {cause}", "не удалось прочитать список класса `{path}`: {cause}";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub name: String,
    pub group: Option<String>,
    pub id: Option<String>,
    /// Logins and e-mail addresses, each as [`login_key`] gives it.
    pub logins: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Roster {
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Group,
    Id,
    Login,
    Other,
}

impl Roster {
    /// Those that can only be of a name: not the `Student` of `Student 7`.
    pub(super) fn name_words(&self) -> BTreeSet<String> {
        let names = self.rows.iter().map(|row| words(&row.name)).filter(|name| !name.iter().any(Word::is_digits));
        names.flatten().filter(|word| !word.is_letter()).map(|word| word.lower).collect()
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let count = |mark: &u8| source.text.lines().filter(|line| line.as_bytes().contains(mark)).count();
        let delimiter = [b',', b';', b'\t'].into_iter().max_by_key(count).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(source.text.as_bytes());
        let mut table: Vec<Vec<String>> = Vec::new();
        for record in reader.records() {
            let record = record.map_err(|error| Diagnostic::error(broken_list(&source.name, error)))?;
            table.push(
                record.iter().take(50).map(|cell| tidy(&Vec::from_iter(cell.split_whitespace()).join(" "))).collect(),
            );
            if table.len() > MAX_ROWS {
                return Err(Diagnostic::error(too_many_rows(&source.name, MAX_ROWS)));
            }
        }
        let header = table.iter().take(10).position(|cells| cells.iter().any(|cell| column(cell) == Column::Name));
        let columns = header.map(|at| Vec::from_iter(table[at].iter().map(|cell| column(cell))));
        let (mut rows, mut group) = (Vec::new(), None);
        for (at, cells) in
            table.iter().enumerate().filter(|(_, cells)| cells.first().is_some_and(|first| !first.starts_with("# ")))
        {
            let row = read_row(cells, columns.as_deref().filter(|_| Some(at) > header));
            // A title, or a line that only names the class of those below it.
            if is_heading(&row.name) || Some(at) <= header {
                group = row.group.or(group);
            } else {
                rows.push(Row { group: row.group.or(group.clone()), ..row });
            }
        }
        if rows.is_empty() {
            return Err(Diagnostic::error(nobody_listed(&source.name)).with_hint(one_a_row()));
        }
        Ok(Self { rows })
    }
}

/// Less its case and its marks, which a file's name may not keep.
pub fn login_key(text: &str) -> String {
    words(text).into_iter().map(|word| word.lower).collect()
}

fn is_heading(text: &str) -> bool {
    let all = words(text);
    let is_plain = all.iter().all(|word| [NAME_HEADS, GROUP_HEADS, OTHER_HEADS].iter().any(|list| word.is(list)));
    is_plain || all.first().is_some_and(|first| first.is("список итого всего total sep"))
}

fn column(head: &str) -> Column {
    let all = words(head);
    let has = |list| all.iter().any(|word| word.is(list));
    match () {
        () if has(ID_HEADS) && all.len() == 1 => Column::Id,
        () if has(LOGIN_HEADS) => Column::Login,
        () if !is_heading(head) || has("список list roster") => Column::Other,
        () if has(GROUP_HEADS) => Column::Group,
        () if has(NAME_HEADS) || (has("ф") && has("и")) => Column::Name,
        () => Column::Other,
    }
}

fn read_row(cells: &[String], columns: Option<&[Column]>) -> Row {
    let parts = Parts::new(&[Text::default()]);
    let (mut names, mut group, mut id, mut logins) = (Vec::new(), None, None, Vec::new());
    for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let step = Step::read(cell, false, true, &parts, &BTreeSet::new());
        match columns.map(|columns| columns.get(at).copied().unwrap_or(Column::Other)) {
            _ if cell.contains('@') => logins.extend(cell.split('@').take(1).chain([cell.as_str()]).map(login_key)),
            Some(Column::Login) => logins.push(login_key(cell)),
            Some(Column::Group) => group = step.group.name().or(Some(cell.clone())),
            Some(Column::Id) => {
                // A spreadsheet may write 101 as 101.0.
                let cell = [".0", ",0"].iter().find_map(|zero| cell.strip_suffix(zero)).unwrap_or(cell);
                id = words(cell).pop().map(|word| word.lower).filter(|last| last.starts_with(char::is_numeric))
            }
            Some(Column::Other) => {}
            Some(Column::Name) | None => {
                let name = step.without_group();
                // A place in the register stands before the name.
                let name = name
                    .trim_start_matches(|letter: char| !letter.is_alphabetic())
                    .trim_end_matches([' ', ',', '(', ')', '-']);
                names.extend((!name.is_empty() && (columns.is_some() || names.len() < 3)).then(|| name.to_owned()));
                group = group.or(step.group.name());
            }
        }
    }
    Row { name: names.join(" "), group, id, logins }
}
