//! The plan as a teacher sees it: whose file is which part, and why.

use std::collections::{BTreeMap, BTreeSet};

use comfy_table::{Table, presets};
use serde::Serialize;

use super::listing::{Content, Item};
use super::plan::{Entry, Ground, Use, Whose};
use super::{Pile, Remark, Waits, quoted};
use crate::base::diagnostic::{Lang, Text, safe_line};

messages! {
    student_column() => "Student", "Ученик";
    part_column() => "Part", "Часть";
    file_column() => "File", "Файл";
    why_column() => "Why", "Почему";
    by_moodle() => "named by Moodle", "имя из Moodle";
    by_canvas() => "named by Canvas", "имя из Canvas";
    by_words(words) => "`{words}` in the path", "`{words}` в пути";
    by_signature(name) => "signed `{name}` inside", "внутри подпись `{name}`";
    by_being_alone() => "the only student", "единственный ученик";
    by_decision() => "your decision", "ваше решение";
    teachers() => "named as the task's own file", "по имени это материалы задания";
    nobodys() => "no student's name in the path", "в пути нет имени ученика";
    part_by_name() => "part by its name", "часть по имени";
    part_by_guess() => "part guessed from its name", "часть угадана по имени";
    part_by_heading() => "part by its heading", "часть по заголовку";
    part_by_decision() => "part by your decision", "часть по вашему решению";
    only_part() => "the only part being graded", "оценивается только эта часть";
    one_of_several() => "one of several for its part, and the best counts", "одна из нескольких версий, засчитывается лучшая";
    helper() => "for the programs to use", "вспомогательный файл";
    prose() => "text with no code", "текст без кода";
    unplaced() => "nothing says which part", "непонятно, какая часть";
    superseded() => "you named another file for its part", "для этой части вы указали другой файл";
    picture() => "a picture", "картинка";
    data() => "not a program", "не программа";
    trace() => "a build, a project, a shortcut or a backup", "сборка, проект, ярлык или резервная копия";
    ours() => "a report of an earlier run", "отчёт прошлого запуска";
    passed_over(names) => "Passed over, as empty or left behind by a system or a compiler: {names}",
        "Пропущено как пустое или служебное: {names}";
    no_files() => "no files", "файлов нет";
    questions() => "Please check:", "Проверьте:";
    totals(students, files) => "Students: {students}. Files: {files}. Nothing was run.",
        "Учеников: {students}. Файлов: {files}. Программы не запускались.";
    how_to_correct() => "To correct a line, add a `[[file]]` with its path to the file that you give to `--decisions`.",
        "Чтобы исправить строку, добавьте `[[file]]` с её путём в файл, указанный в `--decisions`.";
}

#[derive(Clone, Debug, Serialize)]
pub struct Overview {
    pub format: u32,
    pub students: Vec<StudentRow>,
    /// Each student's together, and then those of nobody.
    pub files: Vec<FileRow>,
    /// The paths of litter and of empty folders, which are not among `files`.
    pub passed_over: Vec<String>,
    pub review: Vec<Question>,
}

#[derive(Clone, Debug, Serialize)]
pub struct StudentRow {
    pub name: String,
    pub id: Option<String>,
    pub group: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FileRow {
    /// Within the pile, as a decision names it.
    pub path: String,
    pub student: Option<String>,
    pub parts: Vec<usize>,
    pub reason: String,
}

/// A doubt about whose files are whose.
#[derive(Clone, Debug, Serialize)]
pub struct Question {
    pub student: String,
    pub message: String,
    /// Whether it keeps the student from getting a mark.
    pub pending: bool,
}

impl Pile<'_> {
    pub fn plan(&self, lang: Lang) -> Overview {
        let is_shown = |(item, _): &(&Item, &Entry)| !matches!(item.content, Content::Litter | Content::EmptyFolder);
        let (mut files, litter): (Vec<_>, Vec<_>) = self.items.iter().zip(&self.entries).partition(is_shown);
        files.sort_by_key(|(_, entry)| {
            (entry.student.unwrap_or(usize::MAX), entry.used.parts().first().map_or(usize::MAX, |part| part.number()))
        });
        let claims = |(item, entry): (&Item, &Entry)| {
            let parts = entry.used.parts().into_iter().filter(|_| item.summary().is_some());
            Vec::from_iter(parts.map(|part| (entry.student, part)))
        };
        let mut versions = BTreeMap::new();
        files.iter().copied().flat_map(claims).for_each(|claim| *versions.entry(claim).or_insert(0) += 1);
        let reasons = |item: &Item, entry: &Entry| {
            let is_version = claims((item, entry)).iter().any(|claim| versions[claim] > 1);
            Vec::from_iter(reasons(item, entry).into_iter().chain(is_version.then(one_of_several)))
        };
        let row = |(item, entry): (&Item, &Entry)| FileRow {
            path: item.steps.join("/"),
            student: entry.student.map(|student| self.students[student].name.clone()),
            parts: entry.used.parts().into_iter().map(|part| part.number()).collect(),
            reason: Vec::from_iter(reasons(item, entry).iter().map(|reason| safe_line(reason.get(lang)))).join("; "),
        };
        let question = |student: &str, remark: &Remark| Question {
            student: student.to_owned(),
            message: remark.text.get(lang).to_owned(),
            pending: remark.waits == Waits::Student,
        };
        let students = self.students.iter();
        Overview {
            format: 1,
            students: students
                .clone()
                .map(|one| StudentRow { name: one.name.clone(), id: one.id.clone(), group: one.group.clone() })
                .collect(),
            files: files.into_iter().map(row).collect(),
            passed_over: litter.iter().map(|(item, _)| item.steps.join("/")).collect(),
            review: students.flat_map(|one| one.remarks.iter().map(|remark| question(&one.name, remark))).collect(),
        }
    }
}

fn reasons(item: &Item, entry: &Entry) -> Vec<Text> {
    let whose = match &entry.whose {
        _ if matches!(item.content, Content::Ours) => return vec![ours()],
        Whose::Moodle => by_moodle(),
        Whose::Canvas => by_canvas(),
        Whose::Named(words) => by_words(words),
        Whose::Signed(name) => by_signature(name),
        Whose::Alone => by_being_alone(),
        Whose::Decided => by_decision(),
        Whose::Teachers => teachers(),
        Whose::Nobodys => nobodys(),
    };
    let what = match (&entry.used, &item.content) {
        (Use::Teachers, _) => teachers(),
        (_, Content::Unreadable(cause)) => cause.clone(),
        (_, Content::Picture) => picture(),
        (_, Content::Data) => data(),
        (_, Content::Trace) => trace(),
        (Use::Whole(_, Ground::Name), _) => part_by_name(),
        (Use::Whole(_, Ground::Guess), _) => part_by_guess(),
        (Use::Whole(_, Ground::Heading) | Use::Divided(_), _) => part_by_heading(),
        (Use::Whole(_, Ground::Teacher), _) => part_by_decision(),
        (Use::Whole(_, Ground::OnlyPart), _) => only_part(),
        (Use::Helper, _) => helper(),
        (Use::Prose(_), _) => prose(),
        (Use::Unplaced, _) => unplaced(),
        (Use::Superseded, _) => superseded(),
        (Use::Unread(_) | Use::Trace(_) | Use::Nothing, _) => return vec![whose],
    };
    vec![whose, what]
}

impl Overview {
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    /// For a terminal.
    pub fn table(&self, lang: Lang) -> String {
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(
            [student_column(), part_column(), file_column(), why_column()].map(|head| head.get(lang).to_owned()),
        );
        let mut files = self.files.iter().peekable();
        let owners = self.students.iter().map(|student| Some(&student.name));
        for owner in owners.chain([None]) {
            let mut name = Some(owner.map_or("—", String::as_str));
            while let Some(file) = files.next_if(|file| file.student.as_ref() == owner) {
                let parts = Vec::from_iter(file.parts.iter().map(usize::to_string)).join(", ");
                table.add_row([name.take().unwrap_or(""), &parts, &file.path, &file.reason]);
            }
            if let Some(name) = name.filter(|_| owner.is_some()) {
                table.add_row([name, "", "", no_files().get(lang)]);
            }
        }
        table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
        let mut lines = vec![table.trim_fmt(), String::new()];
        let litter = BTreeSet::from_iter(self.passed_over.iter().filter_map(|path| path.rsplit('/').next()));
        if !litter.is_empty() {
            let names = Vec::from_iter(litter.into_iter().map(str::to_owned));
            lines.extend([passed_over(quoted(&names)).get(lang).to_owned(), String::new()]);
        }
        let mut asked: Vec<String> = Vec::new();
        for (index, question) in self.review.iter().enumerate() {
            if self.review[..index].iter().all(|earlier| earlier.message != question.message) {
                asked.push(format!("  {}: {}", question.student, safe_line(&question.message)));
            }
        }
        if !asked.is_empty() {
            lines.extend([questions().get(lang).to_owned(), asked.join("\n"), String::new()]);
        }
        lines.extend(
            [totals(self.students.len(), self.files.len()), how_to_correct()].map(|line| line.get(lang).to_owned()),
        );
        lines.join("\n") + "\n"
    }
}
