//! Gradescope's `results.json`, which holds one student.

use serde_json::json;

use super::feedback::{self, Reader};
use super::json::points;
use super::{entry_text, words};
use crate::base::diagnostic::{Lang, safe_text};
use crate::class::{Class, Marked, Settled};

pub const GRADESCOPE_FILE: &str = "results.json";

pub fn gradescope(class: &Class, student: &Marked, lang: Lang) -> String {
    let test = |part: &Settled| {
        let number = part.number();
        let mut test = json!({
            "number": number.to_string(),
            "name": format!("{}. {}", words::part(number).get(lang), class.rubric.title_of(number).get(lang)),
            "name_format": "text",
            "score": points(part.points()),
            "max_score": points(part.weight),
            "output": feedback::text(class, student, part, Reader::Student, lang, false),
            "output_format": "text",
            "visibility": "visible",
            "extra_data": {"pending": part.is_open()},
        });
        if !part.is_open() {
            test["status"] = json!(if part.is_solved() { "passed" } else { "failed" });
        }
        test
    };
    let general = [student.is_pending.then(words::not_final), student.comment.as_ref().map(words::teacher_says)];
    let general = general.into_iter().flatten().map(|text| safe_text(text.get(lang)).into_owned());
    let about_files = student.review.iter().filter(|entry| entry.concern.is_for_student());
    let results = json!({
        "score": points(student.points),
        "output": Vec::from_iter(general.chain(about_files.map(|entry| entry_text(entry, lang)))).join("\n"),
        "output_format": "text",
        "extra_data": {"pending": student.is_pending},
        "tests": Vec::from_iter(student.parts.iter().map(test)),
    });
    format!("{results:#}\n")
}
