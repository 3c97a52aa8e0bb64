//! `grade --json`. Keys are in the order written here.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::feedback::{self, Reader};
use crate::base::diagnostic::{Lang, Text, safe_line, safe_text};
use crate::class::{Class, Marked, Settled, Standing};

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    seed: u64,
    max_points: Value,
    students: Vec<Student<'a>>,
    review: Vec<Review<'a>>,
    copies: Vec<Pair<'a>>,
}

#[derive(Serialize)]
struct Student<'a> {
    name: &'a str,
    id: Option<&'a str>,
    group: Option<&'a str>,
    points: Value,
    mark: Option<&'a str>,
    pending: bool,
    comment: Option<String>,
    parts: Vec<Part<'a>>,
}

#[derive(Serialize)]
struct Part<'a> {
    part: usize,
    verdict: &'static str,
    score: f64,
    counted: bool,
    pending: bool,
    decided: bool,
    comment: Option<String>,
    passed: usize,
    cases: usize,
    points: Value,
    file: Option<&'a str>,
    digest: &'a str,
    dialect: Option<&'a str>,
    reading: &'a [String],
    input_layout: Option<String>,
    answer_layout: Option<String>,
    repairs: Vec<Repair>,
    assumptions: Vec<Assumption>,
    error: Option<&'a Value>,
    warnings: Vec<&'a Value>,
    diagnosis: Option<Diagnosis<'a>>,
    counterexample: Option<Example<'a>>,
}

#[derive(Serialize)]
struct Repair {
    line: usize,
    column: usize,
    was: String,
    now: String,
    message: String,
}

#[derive(Serialize)]
struct Assumption {
    word: Option<String>,
    meaning: String,
}

#[derive(Serialize)]
struct Diagnosis<'a> {
    code: &'a str,
    title: String,
    advice: String,
}

#[derive(Serialize)]
struct Example<'a> {
    #[serde(flatten, serialize_with = "in_order")]
    facts: &'a [(String, Value)],
    output: String,
    command: String,
}

#[derive(Serialize)]
struct Review<'a> {
    student: Option<&'a str>,
    part: Option<usize>,
    kind: &'static str,
    message: String,
    pending: bool,
    stake: Value,
}

#[derive(Serialize)]
struct Pair<'a> {
    students: [&'a str; 2],
    part: usize,
    similarity: f64,
}

pub fn json(class: &Class, lang: Lang) -> String {
    let name = |student: usize| class.students[student].name();
    let mut entries = Vec::from_iter(class.entries());
    entries.sort_by(|(_, left), (_, right)| {
        right.stake.total_cmp(&left.stake).then(right.is_pending.cmp(&left.is_pending))
    });
    let review = entries.into_iter().map(|(student, entry)| Review {
        student: student.map(name),
        part: entry.part.map(|part| part.number()),
        kind: entry.concern.name(),
        message: safe_line(entry.text.get(lang)),
        pending: entry.is_pending,
        stake: points(entry.stake),
    });
    let copies = class.copies.iter().map(|likeness| Pair {
        students: likeness.students.map(name),
        part: likeness.part.number(),
        similarity: likeness.percent as f64 / 100.0,
    });
    let report = Report {
        format: 1,
        seed: class.rubric.seed,
        max_points: points(class.rubric.max_points()),
        students: class.students.iter().map(|marked| student(class, marked, lang)).collect(),
        review: review.collect(),
        copies: copies.collect(),
    };
    serde_json::to_string_pretty(&report).expect("every key is a string") + "\n"
}

/// Whole points have no fraction.
pub fn points(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as u64) } else { json!(value) }
}

fn safe(text: &str) -> String {
    safe_text(text).into_owned()
}

fn student<'a>(class: &Class, marked: &'a Marked, lang: Lang) -> Student<'a> {
    Student {
        name: marked.name(),
        id: marked.person.id.as_deref(),
        group: marked.person.group.as_deref(),
        points: points(marked.points),
        mark: marked.mark,
        pending: marked.is_pending,
        comment: marked.comment.as_deref().map(safe),
        parts: marked.parts.iter().map(|settled| part(class, settled, lang)).collect(),
    }
}

fn part<'a>(class: &Class, part: &'a Settled, lang: Lang) -> Part<'a> {
    let finding = part.finding;
    let say = |text: &Text| safe_line(text.get(lang));
    let repairs = finding.mends.iter().map(|mend| Repair {
        line: mend.line,
        column: mend.column,
        was: safe(&mend.was),
        now: safe(&mend.now),
        message: say(&mend.message),
    });
    let assumptions = finding.assumptions.iter().map(|assumption| Assumption {
        word: assumption.word.as_deref().map(safe_line),
        meaning: say(&assumption.meaning),
    });
    Part {
        part: finding.part.number(),
        verdict: finding.verdict.name(),
        score: part.score,
        counted: part.is_counted(),
        pending: part.standing == Standing::Pending,
        decided: part.standing == Standing::Decided,
        comment: part.comment.as_deref().map(safe),
        passed: finding.passed,
        cases: finding.cases,
        points: points(part.points()),
        file: finding.work.as_ref().map(|work| work.path.as_str()),
        digest: &finding.digest,
        dialect: finding.dialect.as_ref().map(|(name, _)| name.as_str()),
        reading: &finding.reading,
        input_layout: finding.input_layout.as_ref().map(say),
        answer_layout: finding.answer_layout.as_ref().map(say),
        repairs: repairs.collect(),
        assumptions: assumptions.collect(),
        error: finding.error.as_ref().map(|error| error.to_json(lang)),
        warnings: finding.warnings.iter().map(|warning| warning.to_json(lang)).collect(),
        diagnosis: finding.diagnosis.as_ref().map(|found| Diagnosis {
            code: &found.code,
            title: say(&found.title),
            advice: say(&found.advice),
        }),
        counterexample: finding.example.as_ref().map(|example| Example {
            facts: &example.facts,
            output: feedback::output(example).unwrap_or_default(),
            command: Reader::Teacher.command(class, example),
        }),
    }
}

fn in_order<S: Serializer>(facts: &[(String, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|(key, value)| (key, value)))
}
