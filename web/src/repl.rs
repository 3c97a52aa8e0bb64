//! The REPL. The page sends every line so far, and only those that are new to this worker are run.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{Dialect, Event, Files, LineSource, Prompt, Reading, Repl, Shell, Start, match3, safe_text};

use crate::shelf::Shelf;
use crate::terminal::Terminal;
use crate::{Result, State, shown};

const HAPPENINGS_KEPT: usize = 300;
const PRINTED_BYTES_KEPT: usize = 20_000;

#[derive(Clone, Default, Deserialize)]
pub struct Entered {
    lines: Vec<String>,
    /// For programs to read.
    typed: Vec<String>,
}

pub struct Live {
    repl: Repl,
    page: Rc<Page>,
    entered: Entered,
    prompt: Prompt,
}

struct Page {
    happenings: RefCell<VecDeque<Value>>,
    terminal: Rc<Terminal>,
}

impl Page {
    fn add(&self, happening: Option<Value>) {
        let printed = self.terminal.take_text();
        let kept = &printed[printed.ceil_char_boundary(printed.len().saturating_sub(PRINTED_BYTES_KEPT))..];
        let mut happenings = self.happenings.borrow_mut();
        happenings.extend((!kept.is_empty()).then(|| json!({"printed": kept})));
        happenings.extend(happening.filter(|_| !self.terminal.wants_input()));
        let excess = happenings.len().saturating_sub(HAPPENINGS_KEPT);
        happenings.drain(..excess);
    }
}

impl Shell for Page {
    fn show(&self, event: Event) -> Result<()> {
        self.add(Some(match event {
            Event::Said(text) => json!({"said": text}),
            Event::Line(line) => json!({"printed": safe_text(&line)}),
            Event::Field(grid) => json!({"field": grid}),
            Event::Solution(case, answer) => {
                json!({"panels": shown::panels(match3::steps(&case, &answer, Reading::default()))})
            }
            Event::Problem(problem) => json!({"problem": shown::problem(&problem)}),
        }));
        Ok(())
    }

    fn input(&self) -> LineSource {
        self.terminal.input()
    }

    fn output(&self) -> Box<dyn Write> {
        self.terminal.output()
    }

    /// The page stops a program by ending the worker.
    fn interrupt(&self) -> Option<Arc<AtomicBool>> {
        None
    }

    fn files(&self) -> &dyn Files {
        &Shelf
    }

    fn save(&self, name: &str, text: &str) -> Result<()> {
        self.add(Some(json!({"saved": [name, text]})));
        Ok(())
    }
}

pub fn enter(state: &mut State, wanted: Entered) -> Result<Value> {
    let goes_on = |live: &Live| wanted.lines.starts_with(&live.entered.lines) && wanted.typed == live.entered.typed;
    let mut live = match state.repl.take().filter(goes_on) {
        Some(live) => live,
        None => open(wanted.typed.clone())?,
    };
    for line in &wanted.lines[live.entered.lines.len()..] {
        let prompt = if live.prompt == Prompt::Fresh { ">" } else { "…" };
        live.page.add(Some(json!({"entered": format!("{prompt} {line}")})));
        live.prompt = live.repl.enter(line)?;
    }
    live.page.add(None);
    live.entered = wanted;

    let wants_input = live.page.terminal.wants_input();
    let field = live.repl.field();
    let transcript = json!({
        "field": field.is_small_enough_to_draw().then(|| field.grid(&[])),
        "happenings": *live.page.happenings.borrow(),
        "indent": if let Prompt::Within(indent) = &live.prompt { Some(indent) } else { None },
        "wantsInput": wants_input,
        "hasLeft": live.prompt == Prompt::Left,
    });
    state.repl = Some(live);
    Ok(transcript)
}

fn open(typed: Vec<String>) -> Result<Live> {
    let terminal = Terminal::new(typed.clone());
    let page = Rc::new(Page { happenings: RefCell::default(), terminal });
    let start = Start { field: None, part: None, dialect: Dialect::Pseudo, seed: 1, is_typed: true };
    let repl = Repl::new(start, page.clone())?;
    // The page has its own greeting, and always shows the field.
    page.happenings.borrow_mut().clear();
    Ok(Live { repl, page, entered: Entered { lines: Vec::new(), typed }, prompt: Prompt::Fresh })
}
