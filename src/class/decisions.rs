//! The teacher's last word: a TOML file that is written by hand or saved by the browser app.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use super::{Person, Placement};
use crate::base::diagnostic::{Diagnostic, Text, did_you_mean};
use crate::base::source::{Source, Span};
use crate::base::toml::{Entry, Value, boolean, document, number, refuse, span, string, table, unknown_key, whole};
use crate::judge::PartNumber;

const FORMAT: u64 = 1;
const KEYS: &[&str] = &["format", "decision", "file"];
const DECISION_KEYS: &[&str] = &["student", "part", "score", "comment", "lift_gate", "of"];
const FILE_KEYS: &[&str] = &["path", "student", "part"];

messages! {
    other_format(format) => "this version of sharik reads decisions of format {format} only",
        "эта версия sharik читает решения только в формате {format}";
    expected_list(name) => "start each of these with the line [[{name}]], in double brackets",
        "каждая такая запись начинается строкой [[{name}]], в двойных скобках";
    lacks(key) => "`{key}` is missing here", "здесь не хватает `{key}`";
    decides_nothing() => "this decision has no `score`, `lift_gate` or `comment`",
        "в этом решении нет ни `score`, ни `lift_gate`, ни `comment`";
    score_is_a_share() => "a score is a share of the part: 1 is all of its points, and 0.5 is half",
        "`score` — это доля части: 1 даёт все её баллы, а 0.5 — половину";
    nobody(student) => "no student has the name or id `{student}`", "нет ученика с именем или номером `{student}`";
    see_the_plan() => "`--plan` lists the students", "список учеников покажет `--plan`";
    ambiguous(student, names) => "`{student}` fits several students: {names}",
        "`{student}` подходит нескольким ученикам: {names}";
    no_such_part(part, count) => "there is no part {part}: the last is part {count}",
        "части {part} нет: последняя часть — {count}";
    twice(student) => "there is already a decision on this work of `{student}`",
        "по этой работе ученика `{student}` решение уже есть";
    keep_one() => "keep one, with all that you want to say in it", "оставьте одно решение и запишите всё в нём";
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    #[serde(rename = "decision", skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    #[serde(rename = "file", skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<Ownership>,
    /// The file, and where each decision names its student, for errors.
    #[serde(skip)]
    origin: Option<(Arc<Source>, Vec<Span>)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Decision {
    /// A name or an id.
    pub student: String,
    /// Absent in a comment on the whole work, and it may be in a task of one part.
    pub part: Option<PartNumber>,
    pub score: Option<f64>,
    pub comment: Option<String>,
    pub lift_gate: Option<bool>,
    /// The digest of the hand-in that the teacher looked at.
    pub of: Option<String>,
}

/// Whose a file or folder is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ownership {
    pub path: String,
    /// Empty for what is no hand-in.
    pub student: String,
    pub part: Option<PartNumber>,
}

impl Decisions {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        document(source, |entries| {
            let (mut all, mut places) = (Self::default(), Vec::new());
            for entry in entries {
                match entry.key {
                    "format" => {
                        _ = whole(entry.value, FORMAT..=FORMAT)
                            .map_err(|_| refuse(entry.value, other_format(FORMAT)))?
                    }
                    "decision" => {
                        for item in list(&entry)? {
                            let (decision, place) = Decision::read(item)?;
                            all.decisions.push(decision);
                            places.push(place);
                        }
                    }
                    "file" => all.files = list(&entry)?.iter().map(Ownership::read).collect::<Result<_, _>>()?,
                    _ if DECISION_KEYS.contains(&entry.key) => {
                        return Err(unknown_key(&entry, KEYS).with_hint(expected_list("decision")));
                    }
                    _ => return Err(unknown_key(&entry, KEYS)),
                }
            }
            // `document` reads a no-break space as a plain one, and its spans count so.
            let as_read = Source::new(source.name.clone(), source.text.replace('\u{a0}', " "));
            Ok(Self { origin: Some((Arc::new(as_read), places)), ..all })
        })
    }

    /// The entries alone, to add to a file.
    pub fn entries_as_toml(&self) -> String {
        toml::to_string(self).expect("decisions are only text and numbers")
    }

    pub fn to_toml(&self) -> String {
        format!("format = {FORMAT}\n\n{}", self.entries_as_toml())
    }

    pub fn placements(&self) -> Vec<Placement> {
        let placement =
            |file: &Ownership| Placement { path: file.path.clone(), student: file.student.clone(), part: file.part };
        self.files.iter().map(placement).collect()
    }

    /// Each person's decisions, by part. The task has `parts` of them.
    pub fn share_out(
        &self,
        people: &[Person],
        parts: usize,
    ) -> Result<Vec<BTreeMap<Option<PartNumber>, &Decision>>, Diagnostic> {
        let mut shares = vec![BTreeMap::new(); people.len()];
        for (index, decision) in self.decisions.iter().enumerate() {
            let placed = |error: Diagnostic| match &self.origin {
                Some((source, places)) if index < places.len() => error.at(places[index]).within(source),
                _ => error,
            };
            let person = find(&decision.student, people).map_err(placed)?;
            let part = decision.part_among(parts).map_err(|message| placed(Diagnostic::error(message)))?;
            if shares[person].insert(part, decision).is_some() {
                return Err(placed(Diagnostic::error(twice(&decision.student)).with_hint(keep_one())));
            }
        }
        Ok(shares)
    }
}

impl From<Decision> for Decisions {
    fn from(decision: Decision) -> Self {
        Self { decisions: vec![decision], ..Self::default() }
    }
}

impl From<&Person> for Decisions {
    /// Those which say that the files now taken for this student's are theirs.
    fn from(person: &Person) -> Self {
        let own = |path: &String| Ownership { path: path.clone(), student: person.name.clone(), part: None };
        Self { files: person.doubted_paths.iter().map(own).collect(), ..Self::default() }
    }
}

impl Decision {
    fn read<'a>(item: &'a Value<'a>) -> Result<(Self, Span), Diagnostic> {
        let (mut decision, mut place) = (Self::default(), None);
        for entry in table(item)? {
            let value = entry.value;
            match entry.key {
                "student" => (decision.student, place) = (name_or_id(value)?, Some(span(value.span()))),
                "part" => decision.part = part(value)?,
                "score" => {
                    decision.score = Some(number(value, 1.0).map_err(|error| error.with_hint(score_is_a_share()))?)
                }
                "comment" => decision.comment = Some(string(value)?.trim().to_owned()),
                "lift_gate" => decision.lift_gate = Some(boolean(value)?),
                "of" => decision.of = Some(string(value)?.trim().to_owned()),
                _ => return Err(unknown_key(&entry, DECISION_KEYS)),
            }
        }
        let place = place.ok_or_else(|| refuse(item, lacks("student")))?;
        if decision.score.is_none() && decision.lift_gate.is_none() && decision.comment.is_none() {
            return Err(refuse(item, decides_nothing()));
        }
        decision.comment.take_if(|comment| comment.is_empty());
        Ok((decision, place))
    }

    fn part_among(&self, count: usize) -> Result<Option<PartNumber>, Text> {
        let needs_part = self.score.is_some() || self.lift_gate.is_some() || self.of.is_some();
        match self.part {
            Some(part) if part.number() > count => Err(no_such_part(part, count)),
            None if needs_part && count == 1 => Ok(Some(PartNumber::FIRST)),
            None if needs_part => Err(lacks("part")),
            part => Ok(part),
        }
    }
}

impl Ownership {
    fn read<'a>(item: &'a Value<'a>) -> Result<Self, Diagnostic> {
        let (mut path, mut student, mut number) = (None, None, None);
        for entry in table(item)? {
            match entry.key {
                "path" => path = Some(string(entry.value)?.replace('\\', "/")),
                "student" => student = Some(name_or_id(entry.value)?),
                "part" => number = part(entry.value)?,
                _ => return Err(unknown_key(&entry, FILE_KEYS)),
            }
        }
        let path = path.filter(|path| !path.is_empty()).ok_or_else(|| refuse(item, lacks("path")))?;
        Ok(Self { path, student: student.ok_or_else(|| refuse(item, lacks("student")))?, part: number })
    }
}

fn list<'a>(entry: &Entry<'a>) -> Result<&'a [Value<'a>], Diagnostic> {
    match entry.value.get_ref() {
        DeValue::Array(items) => Ok(items),
        _ => Err(Diagnostic::error(expected_list(entry.key)).at(entry.key_span)),
    }
}

/// An id may be written as a number.
fn name_or_id(value: &Value) -> Result<String, Diagnostic> {
    whole(value, 0..=u64::MAX).map(|id| id.to_string()).or_else(|_| Ok(string(value)?.trim().to_owned()))
}

fn part(value: &Value) -> Result<Option<PartNumber>, Diagnostic> {
    Ok(PartNumber::new(whole(value, 1..=u8::MAX.into())? as usize))
}

/// The one person who has this name or id. Case, spacing and the order of words count only if they tell two apart.
fn find(student: &str, people: &[Person]) -> Result<usize, Diagnostic> {
    let is_exact = |index: &usize| people[*index].name == student || people[*index].id.as_deref() == Some(student);
    let mut found = Vec::from_iter((0..people.len()).filter(is_exact));
    if found.is_empty() {
        let wanted = loosely(student);
        found.extend((0..people.len()).filter(|&index| {
            loosely(without_tag(&people[index].name)) == wanted || loosely(&people[index].name) == wanted
        }));
    }
    if found.is_empty() && without_tag(student) == student {
        found.extend((0..people.len()).filter(|&index| words_of(&people[index].name) == words_of(student)));
    }
    match found[..] {
        [only] => Ok(only),
        [] => {
            let nearest = did_you_mean(student, people.iter().map(|person| person.name.as_str()));
            Err(Diagnostic::error(nobody(student)).with_hint(nearest.unwrap_or_else(see_the_plan)))
        }
        _ => {
            let names = found.iter().map(|&index| match &people[index] {
                Person { name, id: Some(id), .. } => format!("{name} (`{id}`)"),
                person => person.name.clone(),
            });
            Err(Diagnostic::error(ambiguous(student, Vec::from_iter(names).join(", "))))
        }
    }
}

/// Less the id or group in brackets that tells namesakes apart.
pub(super) fn without_tag(name: &str) -> &str {
    name.strip_suffix(')').and_then(|name| name.rsplit_once(" (")).map_or(name, |(name, _)| name)
}

/// A name as two people would agree on it, however each typed it.
pub(super) fn loosely(name: &str) -> String {
    let folded = name.nfc().collect::<String>().to_lowercase().replace('ё', "е").replace('_', " ");
    Vec::from_iter(folded.split_whitespace()).join(" ")
}

/// Sorted, since sites differ in whether the surname comes first.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let name = loosely(without_tag(name));
    let mut words = Vec::from_iter(name.split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_owned));
    words.sort();
    words
}
