//! The lab, or a teacher's own task.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{Config, Flags, Panel, PartNumber, Source, Task, Text};

use crate::shelf::Shelf;
use crate::{Result, fault, shown};

/// `text` is the teacher's TOML, and may be empty.
pub fn config(text: &str) -> Result<Config> {
    let (path, files) = Shelf::task().unzip();
    let source = Arc::new(Source::new("config.toml", text));
    Config::for_task(&files.unwrap_or_default(), path.as_deref(), Some(&source), &Flags::default())
}

struct KeptLab {
    text: String,
    only: Option<PartNumber>,
    lab: Rc<dyn Task>,
}

thread_local! {
    static KEPT: RefCell<Option<KeptLab>> = const { RefCell::new(None) };
}

/// The lab's seeded cases take long to make and owe nothing to any file, so the latest are kept.
pub fn prepared(text: &str, only: Option<PartNumber>) -> Result<Rc<dyn Task>> {
    let config = config(text)?;
    if Shelf::task().is_some() || config.settings.tests.is_some() {
        return Ok(config.task(&Shelf, only)?.into());
    }
    KEPT.with_borrow_mut(|kept| {
        if let Some(same) = kept.as_ref().filter(|kept| kept.text == text && kept.only == only) {
            return Ok(Rc::clone(&same.lab));
        }
        let lab = config.task(&Shelf, only)?.into();
        Ok(Rc::clone(&kept.insert(KeptLab { text: text.to_owned(), only, lab }).lab))
    })
}

#[derive(Deserialize)]
pub struct Configured {
    config: String,
}

pub fn facts(Configured { config: text }: Configured) -> Result<Value> {
    let config = config(&text)?;
    let lab;
    let own = config.own_task(None)?;
    let task: &dyn Task = match &own {
        Some(own) => own,
        None => {
            lab = prepared(&text, None)?;
            &*lab
        }
    };
    let panel =
        |en, ru, text: &str| Panel { title: Text::new(en, ru), caption: None, grid: None, text: Some(text.to_owned()) };
    let parts = task.parts().iter().map(|brief| {
        let samples = own.iter().flat_map(|own| own.samples(brief.part));
        let samples =
            samples.map(|(input, answer)| [panel("Input", "Ввод", &input), panel("Answer", "Ответ", &answer)]);
        json!({
            "part": brief.part,
            "title": brief.title,
            "weight": task.settings().weights[brief.part.index()],
            "cases": brief.cases,
            "samples": Vec::from_iter(samples),
        })
    });
    Ok(json!({
        "title": task.title(),
        "statement": task.statement(),
        "parts": Vec::from_iter(parts),
        "gate": task.settings().gate,
        "warnings": Vec::from_iter(task.warnings().iter().map(shown::refusal)),
    }))
}

pub fn handout(Configured { config: text }: Configured) -> Result<Value> {
    let task = config(&text)?.own_task(None)?.ok_or_else(|| fault("the lab needs no handout"))?;
    Ok(json!(task.handout()?))
}
