//! Moodle's offline grading worksheet. The teacher's own download is filled in, and its other cells are left alone.

use super::spreadsheet::{records, without_formulas, written};
use super::{feedback, numeral, words};
use crate::base::diagnostic::{Diagnostic, Lang, Text, safe_line};
use crate::base::source::Source;
use crate::class::decisions::{loosely, words_of};
use crate::class::{Class, Marked, Person, Rubric, Settled};
use crate::judge::round_points;

const IDENTIFIER: &[&str] = &["identifier", "идентификатор"];
const NAME: &[&str] = &["full name", "полное имя", "фио"];
const TEAM: &[&str] = &["group", "группа"];
const STATUS: &[&str] = &["status", "статус"];
/// These start the status of somebody who has handed in.
const SUBMITTED: &[&str] = &["submitted", "отправлен", "ответы для"];
const GRADE: &[&str] = &["grade", "оценка"];
const MAXIMUM: &[&str] = &["maximum grade", "максимальная оценка"];
const SCALE: &[&str] = &["scale", "шкала"];
/// These only start the title, whose Russian varies.
const FEEDBACK: &[&str] = &["feedback", "отзыв"];
/// Our feedback stands between these. The rest of its cell is the teacher's own.
const OPENING: &str = "[sharik]";
const CLOSING: &str = "[/sharik]";

messages! {
    no_column(path, title) => "`{path}` is not Moodle's grading worksheet: it has no column `{title}`",
        "`{path}` — не ведомость Moodle: в ней нет столбца `{title}`";
    identifier() => "Identifier", "Идентификатор";
    grade() => "Grade", "Оценка";
    how_to_download() =>
        "turn on the feedback type \"Offline grading worksheet\" in the assignment, and download the worksheet in English or Russian",
        "включите в задании тип отзыва «Ведомость с оценками» и скачайте ведомость на русском или английском";
    ragged(path, row) => "row {row} of `{path}` has more cells than its header",
        "в строке {row} файла `{path}` больше ячеек, чем в заголовке";
    bad_maximum(path, cell) => "the maximum grade in `{path}` is not a positive number: `{cell}`",
        "максимальная оценка в `{path}` — не положительное число: `{cell}`";
    needs_scale(path, items) => "`{path}` takes only marks of Moodle's scale: {items}",
        "в `{path}` можно ставить только отметки из шкалы Moodle: {items}";
    give_scale() => "give the config a [scale] with these marks", "задайте в настройках раздел [scale] с такими отметками";
    nobody_fits(path) => "no row of `{path}` is for any of these students", "в `{path}` нет строки ни для одного из этих учеников";
    same_assignment() => "the worksheet and the hand-ins must come from the same assignment",
        "ведомость и работы должны быть скачаны из одного задания";
    no_row(path, names) => "`{path}` has no row that is surely theirs, so these students got no grade in it: {names}",
        "в `{path}` не нашлось строки, которая точно относится к этим ученикам, и оценки им не проставлены: {names}";
    left_alone(name) => "no files of `{name}` were found, but the worksheet has their grade or submission; the row was left as it is",
        "файлов ученика `{name}` не найдено, но в ведомости есть его оценка или ответ; строка не изменена";
    other_name(number, listed, name) =>
        "number {number} is `{listed}` in the worksheet but `{name}` in the hand-ins; check that this is one student",
        "под номером {number} в ведомости значится `{listed}`, а в работах — `{name}`; проверьте, один ли это ученик";
}

pub struct Worksheet {
    path: String,
    header: Vec<String>,
    /// Each as long as the header.
    rows: Vec<Vec<String>>,
    identifier: usize,
    grade: usize,
}

impl Worksheet {
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let path = source.name.clone();
        let lacks = |title| Diagnostic::error(no_column(&source.name, title)).with_hint(how_to_download());
        // Excel saves with the separator of its own language.
        let from_header = |separator: u8| {
            let rows = records(&source.text, separator).into_iter();
            Some(Vec::from_iter(rows.skip_while(|row| column(row, IDENTIFIER).is_none())))
                .filter(|rows| !rows.is_empty())
        };
        let mut rows = b",;\t".iter().copied().find_map(from_header).ok_or_else(|| lacks(identifier()))?;
        let mut header = rows.remove(0);
        header.iter_mut().for_each(|title| *title = title.trim().to_owned());
        while header.pop_if(|title| title.is_empty()).is_some() {}
        for (number, row) in (2..).zip(&mut rows) {
            if row.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
                return Err(Diagnostic::error(ragged(&path, number)));
            }
            row.resize(header.len(), String::new());
        }
        rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let before_limit = || column(&header, MAXIMUM).or(column(&header, SCALE))?.checked_sub(1);
        let identifier = column(&header, IDENTIFIER).ok_or_else(|| lacks(identifier()))?;
        let graded = column(&header, GRADE).or_else(|| before_limit().filter(|at| header[*at].starts_with("Оцен")));
        Ok(Self { grade: graded.ok_or_else(|| lacks(grade()))?, identifier, path, header, rows })
    }

    /// The filled worksheet, and warnings about students who could not be placed in it for certain.
    pub fn fill(&self, class: &Class, lang: Lang) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
        let feedback =
            self.header.iter().position(|title| FEEDBACK.iter().any(|start| loosely(title).starts_with(start)));
        let claims = Vec::from_iter(class.students.iter().map(|student| self.rows_of(student.person)));
        let mut claimants = vec![0; self.rows.len()];
        claims.iter().flatten().for_each(|&row| claimants[row] += 1);

        let (mut rows, mut unplaced, mut warnings) = (self.rows.clone(), Vec::new(), Vec::new());
        for (student, claimed) in class.students.iter().zip(&claims) {
            if claimed.is_empty() || claimed.iter().any(|&row| claimants[row] > 1) {
                unplaced.push(student.name());
                continue;
            }
            for &index in claimed {
                if student.parts.iter().all(Settled::is_absent) && self.shows_work(&self.rows[index]) {
                    warnings.push(Diagnostic::warning(left_alone(student.name())));
                    continue;
                }
                warnings.extend(self.doubt_about(student.person, &self.rows[index]).map(Diagnostic::warning));
                rows[index][self.grade] = self.grade_of(student, &self.rows[index], class.rubric)?;
                if let Some(feedback) = feedback {
                    rows[index][feedback] = with_feedback(&self.rows[index][feedback], class, student, lang);
                }
            }
        }
        if unplaced.len() == class.students.len() {
            return Err(Diagnostic::error(nobody_fits(&self.path)).with_hint(same_assignment()));
        }
        warnings.extend((!unplaced.is_empty()).then(|| Diagnostic::warning(no_row(&self.path, unplaced.join(", ")))));
        Ok((as_text(std::iter::once(&self.header).chain(&rows)), warnings))
    }

    /// We quote every cell, which neither Moodle nor Excel does, so a sheet that either has saved is not ours.
    pub(super) fn is_as_written(text: &str) -> bool {
        let Some(body) = text.strip_prefix('\u{feff}').filter(|body| body.starts_with('"')) else { return false };
        let rows = records(body, b',');
        let is_sheet = |header: &Vec<String>| {
            column(header, IDENTIFIER).is_some() && rows.iter().all(|row| row.len() == header.len())
        };
        rows.first().is_some_and(is_sheet) && as_text(&rows) == text
    }

    fn cell<'a>(&self, row: &'a [String], titles: &[&str]) -> Option<&'a str> {
        column(&self.header, titles).map(|at| row[at].trim())
    }

    fn shows_work(&self, row: &[String]) -> bool {
        let status = self.cell(row, STATUS).map(loosely).unwrap_or_default();
        real(row[self.grade].trim()).is_some_and(|grade| grade > 0.0)
            || SUBMITTED.iter().any(|start| status.starts_with(start))
    }

    fn number_in<'a>(&self, row: &'a [String]) -> &'a str {
        let cell = row[self.identifier].trim();
        &cell[cell.trim_end_matches(|mark: char| mark.is_ascii_digit()).len()..]
    }

    /// A team's hand-in bears the team's number, which is not a participant's, so its name is looked for first.
    fn rows_of(&self, person: &Person) -> Vec<usize> {
        let those =
            |fits: &dyn Fn(&[String]) -> bool| Vec::from_iter((0..self.rows.len()).filter(|&at| fits(&self.rows[at])));
        let (name, name_words) = (loosely(&person.name), words_of(&person.name));
        let team = those(&|row| self.cell(row, TEAM).is_some_and(|team| loosely(team) == name));
        if !team.is_empty() {
            return team;
        }
        let own = match &person.id {
            Some(id) => those(&|row| self.number_in(row) == id),
            None => those(&|row| self.cell(row, NAME).is_some_and(|listed| words_of(listed) == name_words)),
        };
        if own.len() == 1 { own } else { Vec::new() }
    }

    fn doubt_about(&self, person: &Person, row: &[String]) -> Option<Text> {
        let (listed, number, own_words) = (self.cell(row, NAME)?, self.number_in(row), words_of(&person.name));
        let is_team = self.cell(row, TEAM).is_some_and(|team| loosely(team) == loosely(&person.name));
        let agrees = words_of(listed).iter().any(|word| own_words.contains(word));
        (!is_team && !agrees).then(|| other_name(number, listed, &person.name))
    }

    /// The same share of Moodle's maximum, or the mark itself where Moodle counts in marks.
    fn grade_of(&self, student: &Marked, row: &[String], rubric: &Rubric) -> Result<String, Diagnostic> {
        if student.is_pending {
            return Ok(String::new());
        }
        if let Some(items) = self.cell(row, SCALE) {
            let listed = student.mark.filter(|mark| items.lines().any(|item| item.trim() == *mark));
            let refusal =
                || Diagnostic::error(needs_scale(&self.path, items.replace('\n', ", "))).with_hint(give_scale());
            return listed.map(str::to_owned).ok_or_else(refusal);
        }
        let Some(cell) = self.cell(row, MAXIMUM) else { return Ok(student.points.to_string()) };
        let maximum = real(cell).filter(|maximum| *maximum > 0.0);
        let maximum = maximum.ok_or_else(|| Diagnostic::error(bad_maximum(&self.path, cell)))?;
        let best_mark = rubric.scale.0.first().and_then(|(mark, _)| real(mark));
        let mark = student.mark.and_then(real).filter(|_| best_mark == Some(maximum) && maximum != rubric.max_points());
        let share = student.points / rubric.max_points().max(f64::MIN_POSITIVE);
        Ok(mark.unwrap_or_else(|| round_points(share * maximum).min(maximum)).to_string())
    }
}

/// Moodle replaces its comment with the cell, and shows it as HTML.
fn with_feedback(cell: &str, class: &Class, student: &Marked, lang: Lang) -> String {
    let say = |text: Text| safe_line(text.get(lang));
    let mut sentences = vec![say(feedback::total(class, student)) + "."];
    sentences.extend(student.is_pending.then(words::not_final).map(say));
    sentences.extend(student.comment.as_ref().map(words::teacher_says).map(say));
    for part in &student.parts {
        let points = words::out_of(numeral(part.points()), numeral(part.weight));
        let points = if part.is_open() { String::new() } else { format!(" ({})", say(points)) };
        sentences.push(format!("{}: {}{points}.", say(words::part(part.number())), feedback::verdict(part, lang)));
        let diagnosis = part.finding.diagnosis.as_ref().map(|found| words::likely_cause(found.title.clone()));
        sentences.extend(diagnosis.map(|cause| say(cause) + "."));
        let gated = part.shut_by.filter(|_| !part.is_absent());
        sentences.extend(gated.map(|earlier| say(words::behind_gate(earlier, super::percent(class.rubric.gate)))));
        sentences.extend(part.comment.as_ref().map(words::teacher_says).map(say));
    }
    let ours = sentences.join(" ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (before, earlier) = cell.split_once(OPENING).unwrap_or((cell, ""));
    let after = earlier.split_once(CLOSING).map_or("", |(_, after)| after);
    format!("{} {OPENING} {} {CLOSING}{after}", before.trim_end(), without_formulas(&ours)).trim_start().to_owned()
}

/// In UTF-8 with commas, which is all that older Moodles take.
fn as_text<'a>(rows: impl IntoIterator<Item = &'a Vec<String>>) -> String {
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::Always);
    format!("\u{feff}{}", written(builder, rows))
}

fn column(header: &[String], titles: &[&str]) -> Option<usize> {
    header.iter().position(|title| titles.contains(&loosely(title).as_str()))
}

fn real(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
