//! Gradescope's `results.json`, which holds one student.

use std::path::Path;

use serde_json::{Value, json};

use super::json::points;
use super::terminal::note_text;
use super::{feedback, file_names, words};
use crate::base::diagnostic::{Diagnostic, Lang};
use crate::base::source::write_atomically;
use crate::class::{Class, Marked};
use crate::judge::Verdict;

/// For one student `path` is the file. For a class it is a folder, which gets `NAME/results.json` for each.
pub fn write_gradescope(class: &Class, path: &Path, lang: Lang) -> Result<(), Diagnostic> {
    let write = |path: &Path, student| write_atomically(path, format!("{:#}\n", results(class, student, lang)));
    match &class.students[..] {
        [only] if path.is_dir() => write(&path.join("results.json"), only),
        [only] => write(path, only),
        all => all
            .iter()
            .zip(file_names(class))
            .try_for_each(|(student, name)| write(&path.join(name).join("results.json"), student)),
    }
}

fn results(class: &Class, student: &Marked, lang: Lang) -> Value {
    let tests = student.parts().map(|(result, work)| {
        json!({
            "number": result.part.to_string(),
            "name": format!("{}. {}", words::part(result.part).get(lang), class.title_of(result.part).get(lang)),
            "name_format": "text",
            "score": points(class.points(result)),
            "max_score": points(class.weight(result.part)),
            "status": if result.verdict == Verdict::Accepted { "passed" } else { "failed" },
            "output": feedback::text(class, result, work.map(|work| work.file.as_str()), lang, false),
            "output_format": "text",
            "visibility": "visible",
        })
    });
    json!({
        "score": points(student.result.points),
        "output": student.notes.iter().map(|note| note_text(note, lang)).collect::<Vec<_>>().join("\n"),
        "output_format": "text",
        "tests": tests.collect::<Vec<_>>(),
    })
}
