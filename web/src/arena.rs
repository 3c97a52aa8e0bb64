//! Gold Battle.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::tournament::{BUNDLED, Detail, Entrant, Report, Roster, Tournament};
use sharik::embed::{Files, ParseOptions};

use crate::shelf::Shelf;
use crate::{Result, fault, report_progress, shown};

pub fn bots() -> Value {
    BUNDLED.iter().map(|(name, text)| json!({"name": name, "text": text})).collect()
}

#[derive(Deserialize)]
pub struct Entry {
    /// The user's own comes first.
    bots: Vec<String>,
    rounds: u32,
    lang: shown::Language,
}

pub fn hold(Entry { bots, rounds, lang }: Entry) -> Result<Value> {
    let files = bots.iter().map(|path| Entrant::File(path.clone(), Shelf.source(Path::new(path), None)));
    let entrants = files.chain(BUNDLED.iter().map(|&(file, text)| Entrant::Bundled(file, text)));
    let roster = Roster::new(entrants.collect(), &ParseOptions::default())?;
    let tournament = Tournament { roster: &roster, seed: 1, max_steps: Tournament::USUAL_STEPS.get() };
    let played = AtomicU32::new(0);
    let results = tournament.play(rounds, || report_progress(played.fetch_add(1, Ordering::Relaxed) + 1));

    let own = roster.bots.iter().position(|bot| Some(&bot.file) == bots.first());
    let (record, report) =
        (tournament.record(1, own), Report { roster: &roster, results: &results, lang: lang.into() });
    Ok(json!({
        "results": serde_json::from_str::<Value>(&report.json(None)).map_err(fault)?,
        "leftOut": Vec::from_iter(roster.left_out.iter().map(|bot| (&bot.file, shown::problem(&bot.error)))),
        "log": own.map(|bot| report.log(&record, bot, Detail::Full)),
        "page": report.page(&record),
    }))
}
