//! sharik's core for the browser app. Each worker has a copy, gives it files, and asks one thing at a time in JSON;
//! `ui/core/types.ts` has the forms. This crate only translates: every rule is the core's.

#![cfg(target_arch = "wasm32")]

mod arena;
mod class;
mod editor;
mod field;
mod games;
mod repl;
mod run;
mod shelf;
mod shown;
mod task;
mod terminal;

use std::cell::RefCell;
use std::io::{Cursor, Write};
use std::path::Path;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use sharik::embed::{Diagnostic, Files, Game, Text};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::shelf::Shelf;

type Result<T> = std::result::Result<T, Diagnostic>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: u32);
}

/// What lasts from one request to the next.
#[derive(Default)]
struct State {
    /// Made from the files, and so dropped with them.
    class: Option<Rc<class::Opened>>,
    game: Option<Game>,
    repl: Option<repl::Live>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

#[wasm_bindgen]
pub fn clear_files() {
    Shelf::clear();
    STATE.with_borrow_mut(|state| state.class = None);
}

#[wasm_bindgen]
pub fn add_file(path: String, bytes: &[u8]) {
    Shelf::add(path, bytes);
}

/// A request is `{name: arguments}`. A refusal is thrown as the JSON of a problem.
#[wasm_bindgen]
pub fn answer(request: &str) -> std::result::Result<Vec<u8>, String> {
    let answered = serde_json::from_str(request).map_err(fault).and_then(|request: Map<String, Value>| {
        let (name, arguments) = request.into_iter().next().ok_or_else(|| fault("an empty request"))?;
        STATE.with_borrow_mut(|state| dispatch(state, &name, arguments))
    });
    answered.map_err(|refusal| shown::refusal(&refusal).to_string())
}

fn dispatch(state: &mut State, name: &str, arguments: Value) -> Result<Vec<u8>> {
    let answer = match name {
        "examine" => editor::examine(read(arguments)?)?,
        "examineAlone" => editor::examine_alone(read(arguments)?),
        "vocabulary" => editor::vocabulary(read(arguments)?),
        "sample" => field::sample(read(arguments)?),
        "solve" => field::solve(read(arguments)?)?,
        "play" => field::play(read(arguments)?)?,
        "task" => task::facts(read(arguments)?)?,
        "handout" => task::handout(read(arguments)?)?,
        "programs" => run::programs()?,
        "check" => run::check(read(arguments)?)?,
        "repl" => repl::enter(state, read(arguments)?)?,
        "games" => games::list(),
        "cover" => games::cover(read(arguments)?)?,
        "startGame" => games::start(state, read(arguments)?)?,
        "nextFrame" => games::next_frame(state, read(arguments)?)?,
        "bots" => arena::bots(),
        "arena" => arena::hold(read(arguments)?)?,
        "text" => Shelf.text(Path::new(&read::<Named>(arguments)?.path), None)?.into(),
        "decisions" => class::read_decisions(read(arguments)?)?,
        "plan" => class::plan(state, read(arguments)?)?,
        "retry" => class::retry(state, read(arguments)?)?,
        "settle" => class::settle(state, read(arguments)?)?,
        "worksheet" => class::worksheet(state, read(arguments)?)?,
        "run" => return run::run(read(arguments)?),
        "mark" => return class::mark(state, read(arguments)?),
        "report" => return class::write_report(state, read(arguments)?),
        "zip" => return zip(Shelf::paths().into_iter().map(|path| Shelf::bytes(&path).map(|bytes| (path, bytes)))),
        _ => return Err(fault(format!("an unknown request: {name}"))),
    };
    Ok(answer.to_string().into_bytes())
}

#[derive(serde::Deserialize)]
struct Named {
    path: String,
}

fn read<T: DeserializeOwned>(arguments: Value) -> Result<T> {
    serde_json::from_value(arguments).map_err(fault)
}

/// A mistake of the page's, and not of its user's.
fn fault(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Text::new(format!("sharik itself failed: {cause}"), format!("сбой в самом sharik: {cause}")))
}

fn zip(files: impl IntoIterator<Item = Result<(String, Vec<u8>)>>) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let (name, bytes) = file?;
        archive.start_file(name, zip::write::SimpleFileOptions::default()).map_err(fault)?;
        archive.write_all(&bytes).map_err(fault)?;
    }
    Ok(archive.finish().map_err(fault)?.into_inner())
}
