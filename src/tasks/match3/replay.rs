//! A replay of a run on the field.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Lang, Text, safe_line};
use crate::base::source::Source;
use crate::judge::Verdict;
use crate::tasks::match3::grade::{Judgement, LabSettings, Launch, Run, Scene};
use crate::tasks::match3::{Answer, Case, Input};
use crate::tasks::replay::{Cap, Recorder, Scenery};

messages! {
    part(part) => "part {part}", "часть {part}";
    input(input) => "input: {input}", "ввод: {input}";
    result(values) => "Result: {values}", "Результат: {values}";
    expected(answer) => "Expected: {answer}", "Должно быть: {answer}";
}

pub struct Recording(Recorder);

impl Recording {
    /// Records the next run of a launch that is prepared.
    pub fn start(launch: &mut Launch) -> Self {
        Self::capped(launch, Cap::ALONE)
    }

    fn capped(launch: &mut Launch, cap: Cap) -> Self {
        let (source, field) = (Arc::clone(&launch.submission.parsed.source), launch.scene.field.clone());
        Self(Recorder::start(launch.machine(), &source, Some(field), cap))
    }

    /// The page for the run that has just ended. `title` names the program.
    pub fn page(
        self,
        launch: &mut Launch,
        run: &Run,
        judgement: Option<&Judgement>,
        title: &str,
        lang: Lang,
    ) -> String {
        let (scene, dialect) = (&launch.scene, launch.submission.parsed.dialect);
        let facts =
            [Some(dialect.title()), scene.part.map(part), (scene.input != Input::None).then(|| input(scene.input))];
        let unclear = judgement.and_then(|judgement| judgement.actual.as_ref().err());
        let scenery = Scenery {
            title,
            facts: facts.into_iter().flatten().collect(),
            verdict: judgement.map(|judgement| judgement.verdict).or(run.failure()),
            input: None,
            error: run.fault.as_ref().map(|fault| &fault.diagnostic).or(unclear),
            afterword: afterword(run, judgement, lang),
        };
        self.0.page(launch.machine(), &run.output, scenery, lang)
    }

    /// As [`Recorder::data`].
    pub fn data(self, launch: &mut Launch, run: &Run, lang: Lang) -> (String, u64) {
        self.0.data(launch.machine(), &run.output, lang)
    }
}

fn afterword(run: &Run, judgement: Option<&Judgement>, lang: Lang) -> String {
    let line = |text: Text| safe_line(text.get(lang)) + "\n";
    let text = run.given.as_ref().map(|values| line(result(values))).unwrap_or_default();
    match judgement.filter(|judgement| judgement.verdict != Verdict::Accepted).map(|judgement| &judgement.expected) {
        Some(Answer::Field(field)) if field.is_small_enough_to_draw() => {
            text + &line(expected("")) + &field.draw(&field.differences(&run.field), false).to_string()
        }
        Some(Answer::Field(_)) | None => text,
        Some(answer) => text + &line(expected(answer.describe())),
    }
}

/// The page for a program on one case, small enough for a class's reports.
pub fn of_case(
    source: &Arc<Source>,
    title: &str,
    case: &Case,
    settings: &LabSettings,
    lang: Lang,
) -> Result<String, Diagnostic> {
    let mut launch = Launch::new(source, Scene::of(case.clone()), settings.clone())?;
    launch.prepare();
    let recording = Recording::capped(&mut launch, Cap::IN_A_REPORT);
    let run = launch.run();
    // A field too large to solve again still has its replay.
    let judgement = launch.judge(&run).ok().flatten();
    Ok(recording.page(&mut launch, &run, judgement.as_ref(), title, lang))
}
