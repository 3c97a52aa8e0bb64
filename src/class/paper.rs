//! What running a student's work found. It is plain data in both languages, so that it can pass between processes,
//! and it holds all that any report needs. Text that quotes a program is not escaped: that is each report's job.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Concern;
use super::copies::Fingerprint;
use super::intake::{Remark, Student, Waits};
use crate::base::diagnostic::{Diagnostic, Lang, Text};
use crate::base::source::Source;
use crate::judge::{Exhibit, Panel, PartNumber, PartResult, Verdict};
use crate::lang::syntax::Repair;

const MAX_WARNINGS: usize = 5;

messages! {
    word_means(word, meaning) => "`{word}`: {meaning}", "`{word}` — {meaning}";
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub id: Option<String>,
    pub group: Option<String>,
    /// Their files and folders within the pile, if there is a question about whose they are.
    #[serde(default)]
    pub doubted_paths: Vec<String>,
}

/// One student's work, before the gate and the teacher have had their say.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Paper {
    pub person: Person,
    /// About the student's files.
    pub notes: Vec<Note>,
    /// One for each part that is being graded, in order.
    pub findings: Vec<Finding>,
}

/// Something that a teacher should know.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub concern: Concern,
    pub part: Option<PartNumber>,
    pub text: Text,
    pub waits: Waits,
}

/// One part of a paper.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub part: PartNumber,
    pub verdict: Verdict,
    pub score: f64,
    /// How the score follows from the cases.
    pub scoring: Option<Text>,
    pub passed: usize,
    pub cases: usize,
    /// Of what was handed in for this part. A decision's `of` is compared with it.
    pub digest: String,
    pub work: Option<Work>,
    /// Its name in JSON, and its title.
    pub dialect: Option<(String, Text)>,
    pub reading: Vec<String>,
    pub input_layout: Option<Text>,
    pub answer_layout: Option<Text>,
    pub mends: Vec<Mend>,
    /// How the student's own words were read, and what else the text left open.
    pub assumptions: Vec<Assumption>,
    pub warnings: Vec<Said>,
    pub error: Option<Said>,
    pub diagnosis: Option<Misconception>,
    pub example: Option<Example>,
    pub notes: Vec<Note>,
    pub fingerprint: Option<Fingerprint>,
}

/// The program that was graded for a part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    /// The file, from the current folder.
    pub path: String,
    /// The file's own name.
    pub file: String,
    /// As handed in. The rest of a longer file stands as blank lines.
    pub text: String,
}

/// A slip of the pen, and what was read in its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mend {
    /// In [`Work::text`].
    pub bytes: Range<usize>,
    pub line: usize,
    pub column: usize,
    pub was: String,
    pub now: String,
    pub message: Text,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assumption {
    /// The student's own word, unless the meaning is a whole phrase.
    pub word: Option<String>,
    pub meaning: Text,
}

/// A diagnostic in each form that a report gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Said {
    plain: Text,
    coloured: Text,
    json: [Value; 2],
    /// Absent when it is about another of the student's files.
    pub line: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Misconception {
    pub code: String,
    pub title: Text,
    pub advice: Text,
}

/// A failed case. Its fields are those of an [`Exhibit`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub title: Text,
    pub panels: Vec<Panel>,
    pub failure: Option<Said>,
    pub output: String,
    pub facts: Vec<(String, Value)>,
    pub is_secret: bool,
    /// Shows the failure again, from the teacher's folder.
    pub command: String,
    /// The same, from the folder that holds the file.
    pub own_command: String,
    /// A page that steps through the failure. It is empty in a language that was not asked for.
    pub replay: Text,
}

impl From<&Student> for Person {
    fn from(student: &Student) -> Self {
        Self {
            name: student.name.clone(),
            id: student.id.clone(),
            group: student.group.clone(),
            doubted_paths: student.doubted_paths.clone(),
        }
    }
}

impl From<&Remark> for Note {
    fn from(remark: &Remark) -> Self {
        Self { concern: remark.concern, part: remark.part, text: remark.text.clone(), waits: remark.waits }
    }
}

impl Paper {
    /// Puts a finding in place of the one that its part had.
    pub fn record(&mut self, finding: Finding) {
        if let Some(place) = self.findings.iter_mut().find(|old| old.part == finding.part) {
            *place = finding;
        }
    }
}

impl Finding {
    /// `work` is the program that gave the result, with its source.
    pub(super) fn new(result: &PartResult, digest: String, work: Option<(Work, &Source)>) -> Self {
        let (work, source) = work.unzip();
        let said = |diagnostic| Said::new(diagnostic, source);
        let repairs = result.assumptions.repairs.iter();
        let mut mends: Vec<Mend> = repairs.filter_map(|repair| Some(Mend::new(repair, source?))).collect();
        mends.sort_by_key(|mend| (mend.bytes.start, mend.bytes.end));
        let glosses = result.assumptions.glosses.iter().map(|gloss| (Some(gloss.word.clone()), &gloss.meaning));
        let assumed = glosses.chain(result.settled.iter().map(|answer| (None, answer)));
        let notes = result.review.iter().map(|doubt| Note {
            concern: Concern::Verdict,
            part: Some(result.part),
            text: doubt.text.clone(),
            waits: if doubt.kind.is_pending() { Waits::Part } else { Waits::No },
        });
        Self {
            part: result.part,
            verdict: result.verdict,
            score: result.score,
            scoring: result.scoring.clone(),
            passed: result.passed,
            cases: result.cases,
            digest,
            dialect: result.dialect.map(|dialect| (dialect.name().to_owned(), dialect.title())),
            reading: result.reading.clone(),
            input_layout: result.input_layout.clone(),
            answer_layout: result.answer_layout.clone(),
            mends,
            assumptions: assumed.map(|(word, meaning)| Assumption { word, meaning: meaning.clone() }).collect(),
            warnings: result.warnings.iter().take(MAX_WARNINGS).map(said).collect(),
            error: result.error.as_ref().map(said),
            diagnosis: result.diagnosis.as_ref().map(|found| Misconception {
                code: found.code.to_owned(),
                title: found.title.clone(),
                advice: found.advice.clone(),
            }),
            example: result
                .counterexample
                .as_ref()
                .zip(work.as_ref())
                .map(|(shown, work)| Example::new(shown, work, source)),
            notes: notes.collect(),
            fingerprint: None,
            work,
        }
    }
}

impl Mend {
    fn new(repair: &Repair, source: &Source) -> Self {
        let (line, column) = source.place_of(repair.span.start);
        let (was, now) = (source.slice(repair.span).to_owned(), repair.now.clone());
        Self { bytes: repair.span.range(), line, column, was, now, message: repair.message.clone() }
    }
}

impl Assumption {
    pub fn describe(&self) -> Text {
        self.word.as_ref().map_or_else(|| self.meaning.clone(), |word| word_means(word, self.meaning.clone()))
    }
}

impl Said {
    fn new(diagnostic: &Diagnostic, own: Option<&Source>) -> Self {
        let drawn = |colour| Text::new(diagnostic.render(Lang::En, colour), diagnostic.render(Lang::Ru, colour));
        let is_own = diagnostic.source.as_ref().zip(own).is_some_and(|(source, own)| source.name == own.name);
        Self {
            plain: drawn(false),
            coloured: drawn(true),
            json: [Lang::En, Lang::Ru].map(|lang| diagnostic.to_json(lang)),
            line: diagnostic.place().filter(|_| is_own).map(|(line, _)| line),
        }
    }

    pub fn render(&self, lang: Lang, colour: bool) -> &str {
        if colour { self.coloured.get(lang) } else { self.plain.get(lang) }
    }

    pub fn to_json(&self, lang: Lang) -> &Value {
        &self.json[usize::from(lang == Lang::Ru)]
    }
}

impl Example {
    fn new(exhibit: &Exhibit, work: &Work, source: Option<&Source>) -> Self {
        let command =
            |path: &str| exhibit.command(&if path.starts_with('-') { format!("./{path}") } else { path.into() });
        Self {
            title: exhibit.title.clone(),
            panels: exhibit.panels.clone(),
            failure: exhibit.failure.as_ref().map(|failure| Said::new(failure, source)),
            output: exhibit.output.clone(),
            facts: exhibit.facts.iter().map(|(key, value)| ((*key).to_owned(), value.clone())).collect(),
            is_secret: exhibit.is_secret,
            command: command(&work.path),
            own_command: command(&work.file),
            replay: Text::default(),
        }
    }
}
