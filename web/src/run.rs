//! A student's own programs: opening, running and checking them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{
    Attempt, Cap, Config, Diagnostic, Dialect, Finished, Input, Intake, Lang, Launch, Marker, Panel, PartNumber, Pile,
    Program, Recorder, Recording, Run, Scene, Source, StdioTask, Text, Vm, find_traps, read_as_graded,
};

use crate::field::{field_of, part_numbered};
use crate::shelf::Shelf;
use crate::terminal::Terminal;
use crate::{Result, fault, shown, task};

/// Where the page puts them.
const FOLDER: &str = "work";

#[derive(Deserialize)]
pub struct Tab {
    name: String,
    /// `None` in the sandbox.
    part: Option<PartNumber>,
}

impl Tab {
    pub fn path(&self) -> String {
        format!("{FOLDER}/{}", self.name)
    }

    pub fn program(&self, config: &Config) -> Result<Program> {
        Intake { part: self.part, ..intake(config) }.program(&Shelf, Path::new(&self.path()))
    }
}

fn intake(config: &Config) -> Intake {
    Intake { titles: config.titles(), ..Intake::default() }
}

/// The program for each part in the files that a student has opened, or else the one that names no part.
pub fn programs() -> Result<Value> {
    let (config, paths) = (task::config("")?, Vec::from_iter(Shelf::paths().into_iter().map(PathBuf::from)));
    let mut found = BTreeMap::new();
    if let Ok(pile) = Pile::open(&Shelf, &paths, intake(&config)) {
        for candidate in pile.students.iter().flat_map(|student| pile.handin(student).candidates) {
            if let Ok(cutting) = candidate.program {
                found.entry(Some(candidate.part)).or_insert((candidate.file, cutting.source));
            }
        }
    }
    if let Some(path) = paths.first().filter(|_| found.is_empty()) {
        let Program { source, part, .. } = intake(&config).program(&Shelf, path)?;
        found.insert(part, (source.name.clone(), source));
    }
    let shown = found.into_iter().map(|(part, (file, source))| {
        let extension = file.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let extension = extension.filter(|extension| Dialect::from_extension(extension).is_some());
        // The rest of a report stands as blank lines.
        let text = format!("{}\n", source.text.trim_start_matches('\n').trim_end());
        json!({"part": part, "extension": extension.as_deref().unwrap_or("txt"), "text": text})
    });
    Ok(shown.collect())
}

#[derive(Deserialize)]
pub struct Check {
    part: PartNumber,
}

/// As the teacher's grading of the whole work would judge one part.
pub fn check(Check { part }: Check) -> Result<Value> {
    let config = task::config("")?;
    let task = task::prepared("", Some(part))?;
    let pile = Pile::open(&Shelf, &[FOLDER.into()], intake(&config))?;
    let student = pile.students.first().ok_or_else(|| fault("the work has no author"))?;
    let marker = Marker { task: &*task, replays: &[], is_class: false };
    let (mut paper, mut jobs) = marker.prepare(student, &pile.handin(student));
    marker.settle_notation(&mut jobs);
    jobs.into_iter().for_each(|job| paper.record(marker.judge(job)));
    Ok(shown::finding(&paper.findings[0]))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    #[serde(flatten)]
    tab: Tab,
    rows: Vec<String>,
    input: String,
    typed: Vec<String>,
    is_traced: bool,
    lang: shown::Language,
}

#[derive(Default)]
struct Ran {
    has_failed: bool,
    verdict: Option<Text>,
    panels: Vec<Panel>,
    lines: Vec<Text>,
    problems: Vec<Diagnostic>,
    /// Its JSON, and how many steps that leaves out.
    recording: Option<(String, u64)>,
}

/// The answer's JSON. A recording is spliced in as text, since as values it would take many times the room.
pub fn run(request: Request) -> Result<Vec<u8>> {
    let (config, terminal) = (task::config("")?, Terminal::new(request.typed.clone()));
    let Program { source, companions, .. } = request.tab.program(&config)?;
    let mut settings = config.settings.clone();
    settings.common.parse.companions = companions;
    let ran = match config.own_task(request.tab.part)?.zip(request.tab.part) {
        Some((task, part)) => {
            let attempt = Attempt { part, source: Arc::clone(&source), parse: settings.common.parse };
            on_input(&request, &task, attempt, &terminal)
        }
        None => {
            let part = request.tab.part.map(|part| part_numbered(part.number())).transpose()?;
            let scene = Scene::new(part, Some(field_of(&request.rows)?), request.input(), settings.common.seed)?;
            Launch::new(&source, scene, settings).and_then(|launch| on_field(&request, launch, &terminal))
        }
    };
    Ok(answer(ran.unwrap_or_else(refused), &source, &terminal).into_bytes())
}

impl Request {
    fn input(&self) -> Option<&str> {
        Some(self.input.as_str()).filter(|input| !input.trim().is_empty())
    }
}

fn refused(error: Diagnostic) -> Ran {
    let verdict = Text::new("the program could not be run", "программу не удалось запустить");
    Ran { has_failed: true, verdict: Some(verdict), problems: vec![error], ..Ran::default() }
}

fn connect(vm: &mut Vm, terminal: &Rc<Terminal>, reads_typed_lines: bool) {
    (vm.output.echo, vm.cancel) = (Some(terminal.output()), Some(Arc::clone(&terminal.starved)));
    if reads_typed_lines {
        vm.input = Input::on_demand(terminal.input());
    }
}

fn on_field(request: &Request, mut launch: Launch, terminal: &Rc<Terminal>) -> Result<Ran> {
    let lacks_input = launch.lacks_input();
    connect(launch.prepare(), terminal, lacks_input);
    let recording = request.is_traced.then(|| Recording::start(&mut launch));
    let run = launch.run();
    let recording = recording.map(|recording| recording.data(&mut launch, &run, Lang::from(request.lang)));
    let judgement = launch.judge(&run)?;

    let finished = Finished { launch: &launch, run: &run, judgement: judgement.as_ref() };
    let shows_field = judgement.is_some() || run.touched_field;
    let mut problems = Vec::from_iter(finished.error().into_iter().chain(&launch.scene.warnings).cloned());
    if finished.has_failed() {
        problems.extend(find_traps(&launch.submission.parsed));
    }
    Ok(Ran {
        has_failed: finished.has_failed(),
        verdict: judgement.as_ref().map(|judgement| judgement.verdict).or(run.failure()).map(|it| it.describe()),
        panels: shown::panels(if shows_field { finished.panels() } else { Vec::new() }),
        lines: finished.lines(shows_field),
        problems,
        recording,
    })
}

fn on_input(request: &Request, task: &StdioTask, attempt: Attempt, terminal: &Rc<Terminal>) -> Result<Ran> {
    let part = attempt.part;
    let program = read_as_graded(task, attempt)?;
    let mut vm = task.machine(part, &program);
    vm.input = Input::new(format!("{}\n", request.input.trim_end_matches('\n')));
    connect(&mut vm, terminal, request.input().is_none());
    let recorder = request.is_traced.then(|| Recorder::start(&mut vm, &program.parsed.source, None, Cap::ALONE));
    let ending = vm.run();
    let run = Run::collect(&mut vm, ending);
    Ok(Ran {
        has_failed: run.fault.is_some(),
        verdict: run.failure().map(|verdict| verdict.describe()),
        recording: recorder.map(|recorder| recorder.data(&mut vm, &run.output, request.lang.into())),
        problems: Vec::from_iter(run.fault.map(|fault| fault.diagnostic)),
        ..Ran::default()
    })
}

fn answer(ran: Ran, source: &Source, terminal: &Terminal) -> String {
    let (recording, left_out) = ran.recording.filter(|_| !terminal.wants_input()).unwrap_or(("null".to_owned(), 0));
    let rest = json!({
        "output": terminal.take_text(),
        "wantsInput": terminal.wants_input(),
        "hasFailed": ran.has_failed,
        "verdict": ran.verdict,
        "panels": ran.panels,
        "lines": ran.lines,
        "problems": Vec::from_iter(ran.problems.iter().map(|problem| shown::problem_in(source, problem))),
        "leftOut": left_out,
    });
    format!("{{\"recording\":{recording},{}", &rest.to_string()[1..])
}
