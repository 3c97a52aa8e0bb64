//! `grade --json`. Keys are in the order written here.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::feedback;
use crate::base::diagnostic::{Lang, Text, safe_line};
use crate::class::{Class, Marked, Work};
use crate::judge::Exhibit;
use crate::judge::PartResult;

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
    points: Value,
    mark: Option<&'a str>,
    parts: Vec<Part<'a>>,
}

#[derive(Serialize)]
struct Part<'a> {
    part: usize,
    verdict: &'static str,
    score: f64,
    counted: bool,
    passed: usize,
    cases: usize,
    points: Value,
    file: Option<&'a str>,
    dialect: Option<&'static str>,
    reading: &'a [String],
    input_layout: Option<String>,
    answer_layout: Option<String>,
    error: Option<Value>,
    warnings: Vec<Value>,
    diagnosis: Option<Diagnosis>,
    counterexample: Option<Example<'a>>,
}

#[derive(Serialize)]
struct Diagnosis {
    code: &'static str,
    title: String,
    advice: String,
}

#[derive(Serialize)]
struct Example<'a> {
    #[serde(flatten, serialize_with = "in_order")]
    facts: &'a [(&'static str, Value)],
    output: String,
    command: Option<String>,
}

#[derive(Serialize)]
struct Review<'a> {
    student: Option<&'a str>,
    part: Option<usize>,
    kind: &'static str,
    message: String,
}

#[derive(Serialize)]
struct Pair<'a> {
    students: [&'a str; 2],
    part: usize,
    similarity: f64,
}

pub fn json(class: &Class, lang: Lang) -> String {
    let name = |student: usize| class.students[student].name();
    let review = class.review().map(|(student, note)| Review {
        student: student.map(name),
        part: note.part.map(|part| part.number()),
        kind: note.concern.name(),
        message: safe_line(note.text.get(lang)),
    });
    let copies = class.copies.iter().map(|likeness| Pair {
        students: likeness.students.map(name),
        part: likeness.part.number(),
        similarity: likeness.percent as f64 / 100.0,
    });
    let report = Report {
        format: 1,
        seed: class.task.settings().seed,
        max_points: points(class.max_points()),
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

fn student<'a>(class: &Class, marked: &'a Marked, lang: Lang) -> Student<'a> {
    Student {
        name: marked.name(),
        points: points(marked.result.points),
        mark: marked.mark.as_deref(),
        parts: marked.parts().map(|(result, work)| part(class, result, work, lang)).collect(),
    }
}

fn part<'a>(class: &Class, result: &'a PartResult, work: Option<&'a Work>, lang: Lang) -> Part<'a> {
    let say = |text: &Text| safe_line(text.get(lang));
    let file = feedback::path(work);
    let example = |example: &'a Exhibit| Example {
        facts: &example.facts,
        output: feedback::output(example).unwrap_or_default(),
        command: file.and_then(|path| class.command(result, path)),
    };
    Part {
        part: result.part.number(),
        verdict: result.verdict.name(),
        score: result.score,
        counted: result.counted,
        passed: result.passed,
        cases: result.cases,
        points: points(class.points(result)),
        file,
        dialect: result.dialect.map(|dialect| dialect.name()),
        reading: &result.reading,
        input_layout: result.input_layout.as_ref().map(say),
        answer_layout: result.answer_layout.as_ref().map(say),
        error: result.error.as_ref().map(|error| error.to_json(lang)),
        warnings: feedback::warnings(result).iter().map(|warning| warning.to_json(lang)).collect(),
        diagnosis: result.diagnosis.as_ref().map(|found| Diagnosis {
            code: found.code,
            title: say(&found.title),
            advice: say(&found.advice),
        }),
        counterexample: result.counterexample.as_ref().map(example),
    }
}

fn in_order<S: Serializer>(facts: &[(&str, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|(key, value)| (key, value)))
}
