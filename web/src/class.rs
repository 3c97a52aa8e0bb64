//! A teacher's class: the plan, one student's paper at a time, the marks, and the reports.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{
    Class, ClassList, Config, Decision, Decisions, Files, Intake, Lang, Marker, Note, Paper, PartNumber, Person, Pile,
    Rubric, Settled, Source, Standing, Student, Task, report,
};

use crate::shelf::Shelf;
use crate::{Named, Result, State, fault, report_progress, shown, task, zip};

/// The stages of marking one student, which the page names if one has crashed. Each part follows these.
const GATHERING: u32 = 0;
const NOTATION: u32 = 1;

#[derive(Deserialize)]
struct Described {
    paths: Vec<PathBuf>,
    config: String,
    roster: String,
    owners: Value,
}

pub struct Opened {
    description: Value,
    config_text: String,
    config: Config,
    pile: Pile<'static>,
    task: OnceCell<Rc<dyn Task>>,
}

impl Opened {
    fn task(&self) -> Result<&dyn Task> {
        if let Some(task) = self.task.get() {
            return Ok(&**task);
        }
        let task = task::prepared(&self.config_text, self.pile.lone_part)?;
        Ok(&**self.task.get_or_init(|| task))
    }

    fn student(&self, index: usize) -> Result<&Student> {
        self.pile.students.get(index).ok_or_else(|| fault("no such student"))
    }

    /// Gives `use_it` the class, the decisions that fit it, and the place of each of those among `all`.
    fn settle<T>(&self, all: Decisions, use_it: impl FnOnce(&Class, &Decisions, &[usize]) -> Result<T>) -> Result<T> {
        let paper = |index| serde_json::from_slice(&Shelf::bytes(&format!(":papers/{index}"))?).map_err(fault);
        let papers = (0..self.pile.students.len()).map(paper).collect::<Result<Vec<Paper>>>()?;
        let rubric = Rubric::of(self.task()?, self.config.scale.clone(), self.config.run_flags());
        let people = Vec::from_iter(self.pile.students.iter().map(Person::from));

        let (mut fitting, mut places) = (all, Vec::new());
        for (place, decision) in std::mem::take(&mut fitting.decisions).into_iter().enumerate() {
            fitting.decisions.push(decision);
            if fitting.share_out(&people, rubric.weights.len()).is_ok() {
                places.push(place);
            } else {
                fitting.decisions.pop();
            }
        }
        let strays = Vec::from_iter(self.pile.remarks.iter().map(Note::from));
        use_it(&Class::settle(&rubric, &papers, &strays, &fitting)?, &fitting, &places)
    }
}

/// Listing a pile reads every file in it, so the latest is kept.
fn open(state: &mut State, description: Value) -> Result<Rc<Opened>> {
    if let Some(opened) = state.class.as_ref().filter(|opened| opened.description == description) {
        return Ok(Rc::clone(opened));
    }
    let Described { paths, config: config_text, roster, owners } = crate::read(description.clone())?;
    let config = task::config(&config_text)?;
    let roster = Some(roster).filter(|roster| !roster.trim().is_empty());
    let intake = Intake {
        titles: config.titles(),
        encoding: config.encoding,
        placements: crate::read::<Decisions>(json!({"file": owners}))?.placements(),
        roster: roster.map(|roster| ClassList::parse(&Source::new("roster.csv", roster))).transpose()?,
        ignored: Vec::from_iter(config.settings.tests.clone()),
        part: None,
    };
    let pile = Pile::open(&Shelf, &paths, intake)?;
    Ok(Rc::clone(state.class.insert(Rc::new(Opened { description, config_text, config, pile, task: OnceCell::new() }))))
}

pub fn read_decisions(Named { path }: Named) -> Result<Value> {
    Ok(json!(Decisions::parse(&Shelf.source(Path::new(&path), None)?)?))
}

#[derive(Deserialize)]
pub struct Plan {
    pile: Value,
    lang: shown::Language,
}

pub fn plan(state: &mut State, Plan { pile, lang }: Plan) -> Result<Value> {
    let opened = open(state, pile)?;
    let mut plan = json!(opened.pile.plan(lang.into()));
    plan["parts"] = opened.config.titles().len().into();
    Ok(plan)
}

#[derive(Deserialize)]
pub struct Mark {
    pile: Value,
    student: usize,
    replays: Vec<shown::Language>,
    /// The stages that have crashed before, which are left out.
    broken: Vec<u32>,
}

pub fn mark(state: &mut State, Mark { pile, student, replays, broken }: Mark) -> Result<Vec<u8>> {
    let opened = open(state, pile)?;
    let (student, replays) = (opened.student(student)?, Vec::from_iter(replays.into_iter().map(Lang::from)));
    let marker = Marker { task: opened.task()?, replays: &replays, is_class: opened.pile.students.len() > 1 };
    let enters = |stage| {
        report_progress(stage);
        !broken.contains(&stage)
    };
    if !enters(GATHERING) {
        return serde_json::to_vec(&marker.crashed(student)).map_err(fault);
    }
    let (mut paper, mut jobs) = marker.prepare(student, &opened.pile.handin(student));
    if enters(NOTATION) {
        marker.settle_notation(&mut jobs);
    }
    for (_, job) in (NOTATION + 1..).zip(jobs).filter(|&(stage, _)| enters(stage)) {
        paper.record(marker.judge(job));
    }
    serde_json::to_vec(&paper).map_err(fault)
}

#[derive(Deserialize)]
pub struct Retry {
    pile: Value,
    student: usize,
    part: PartNumber,
    /// The file that was graded, and the teacher's edit of its program.
    path: String,
    text: String,
}

pub fn retry(state: &mut State, Retry { pile, student, part, path, text }: Retry) -> Result<Value> {
    let opened = open(state, pile)?;
    let student = opened.student(student)?;
    let mut handin = opened.pile.handin(student);
    handin.candidates.retain(|candidate| candidate.part != part || candidate.path == path);
    let own = handin.candidates.iter_mut().filter(|candidate| candidate.part == part);
    for cutting in own.filter_map(|candidate| candidate.program.as_mut().ok()) {
        cutting.source = Arc::new(Source::new(cutting.source.name.clone(), text.as_str()));
    }
    let marker = Marker { task: opened.task()?, replays: &[], is_class: false };
    let (_, mut jobs) = marker.prepare(student, &handin);
    marker.settle_notation(&mut jobs);
    let job = jobs.into_iter().find(|job| job.part() == part).ok_or_else(|| fault("the part has no program"))?;
    Ok(shown::finding(&marker.judge(job)))
}

#[derive(Deserialize)]
pub struct Settle {
    pile: Value,
    decisions: Decisions,
}

pub fn settle(state: &mut State, Settle { pile, decisions }: Settle) -> Result<Value> {
    let count = decisions.decisions.len();
    open(state, pile)?.settle(decisions, |class, fitting, places| {
        let people = Vec::from_iter(class.students.iter().map(|student| student.person.clone()));
        let shares = fitting.share_out(&people, class.rubric.weights.len())?;
        let place_of = |decision: &&Decision| {
            fitting.decisions.iter().position(|other| std::ptr::eq(other, *decision)).map(|index| places[index])
        };
        let students = class.students.iter().zip(shares).map(|(student, share)| {
            let parts = student.parts.iter().map(|part| settled(part, share.get(&Some(part.number())).and_then(place_of)));
            json!({
                "name": student.name(),
                "group": student.person.group,
                "points": student.points,
                "isPending": student.is_pending,
                "mark": student.mark,
                "parts": Vec::from_iter(parts),
            })
        });
        let causes = class.causes();
        let review = causes.iter().flat_map(|cause| cause.entries()).map(|(student, entry)| {
            json!({"student": student, "part": entry.part, "text": entry.text, "isPending": entry.is_pending, "stake": entry.stake})
        });
        let copies = class.copies.iter().map(|copy| {
            json!({"students": copy.students, "part": copy.part, "percent": copy.percent, "lines": copy.lines})
        });
        Ok(json!({
            "maxPoints": class.rubric.max_points(),
            "meanPoints": class.mean_points(),
            "givesMarks": class.rubric.gives_marks(),
            "parts": class.rubric.parts,
            "students": Vec::from_iter(students),
            "review": Vec::from_iter(review),
            "mistakes": Vec::from_iter(class.mistakes().iter().map(|mistake| (mistake.title, mistake.made_by.len()))),
            "copies": Vec::from_iter(copies),
            "orphans": Vec::from_iter((0..count).filter(|place| !places.contains(place))),
        }))
    })
}

fn settled(part: &Settled, decision: Option<usize>) -> Value {
    let standing = match part.standing {
        Standing::Pending | Standing::Unfound => "pending",
        Standing::Decided => "decided",
        Standing::Judged if part.is_absent() => "absent",
        Standing::Judged => "judged",
    };
    json!({
        "finding": shown::finding(part.finding),
        "standing": standing,
        "score": part.score,
        "isSolved": part.is_solved(),
        "shutBy": part.shut_by,
        "decision": decision,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Csv,
    Json,
    Pages,
    Decisions,
}

#[derive(Deserialize)]
pub struct Report {
    pile: Value,
    decisions: Decisions,
    report: Kind,
    lang: shown::Language,
}

pub fn write_report(state: &mut State, Report { pile, decisions, report: kind, lang }: Report) -> Result<Vec<u8>> {
    let lang = lang.into();
    open(state, pile)?.settle(decisions, |class, fitting, _| match kind {
        Kind::Csv => Ok(report::csv(class, lang, lang).into_bytes()),
        Kind::Json => Ok(report::json(class, lang).into_bytes()),
        Kind::Decisions => Ok(fitting.to_toml().into_bytes()),
        Kind::Pages => zip(report::pages(class, lang).into_iter().map(|(name, page)| Ok((name, page.into_bytes())))),
    })
}

#[derive(Deserialize)]
pub struct Worksheet {
    pile: Value,
    decisions: Decisions,
    path: String,
    lang: shown::Language,
}

pub fn worksheet(state: &mut State, Worksheet { pile, decisions, path, lang }: Worksheet) -> Result<Value> {
    let empty = report::Worksheet::parse(&*Shelf.source(Path::new(&path), None)?)?;
    let (text, warnings) = open(state, pile)?.settle(decisions, |class, _, _| empty.fill(class, lang.into()))?;
    Ok(json!({"text": text, "warnings": Vec::from_iter(warnings.iter().map(shown::problem))}))
}
