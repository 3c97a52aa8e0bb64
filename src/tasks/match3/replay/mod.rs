//! The replay page: a recorded run, and the one file that plays it.

mod page;
mod tape;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use self::tape::{Cap, Tape};
use crate::base::diagnostic::{Diagnostic, Lang};
use crate::base::source::Source;
use crate::tasks::match3::Case;
use crate::tasks::match3::grade::{Judgement, LabSettings, Launch, Run, Scene};

/// docs/debugger.md states both.
const CAP_ALONE: Cap = Cap { steps: 250_000, bytes: 24 << 20 };
const CAP_IN_A_REPORT: Cap = Cap { steps: 20_000, bytes: 1 << 20 };

pub struct Recording(Rc<RefCell<Tape>>);

impl Recording {
    /// Records the next run of a launch that is prepared.
    pub fn start(launch: &mut Launch) -> Self {
        Self::capped(launch, CAP_ALONE)
    }

    fn capped(launch: &mut Launch, cap: Cap) -> Self {
        let source = Arc::clone(&launch.submission.parsed.source);
        let tape = Rc::new(RefCell::new(Tape::new(launch.machine(), source, cap)));
        launch.machine().tracer = Some(Box::new(Rc::clone(&tape)));
        Self(tape)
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
        launch.machine().tracer = None;
        let mut tape = self.0.borrow_mut();
        tape.finish(launch.machine(), &run.output);
        page::render(&tape, launch, run, judgement, title, lang)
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
    let recording = Recording::capped(&mut launch, CAP_IN_A_REPORT);
    let run = launch.run();
    // A field too large to solve again still has its replay.
    let judgement = launch.judge(&run).ok().flatten();
    Ok(recording.page(&mut launch, &run, judgement.as_ref(), title, lang))
}
