//! JSON and CSV.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Detail, Report, text};
use crate::base::diagnostic::Lang;
use crate::session::tournament::results::{Record, Standing};

#[derive(Serialize)]
struct Tournament<'a> {
    format: u32,
    rounds: u32,
    seed: u64,
    turns: Value,
    bots: Vec<Entrant<'a>>,
    left_out: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Value>,
}

#[derive(Serialize)]
struct Entrant<'a> {
    name: &'a str,
    file: &'a str,
    worth: Value,
    interval: Option<[Value; 2]>,
    level_with_next: bool,
    wins: u32,
    kills: u64,
    survival: Value,
    errors: u64,
    first_error: Option<Value>,
    wasted: u64,
}

impl Report<'_> {
    pub fn json(&self, log: Option<(&Record, usize, Detail)>) -> String {
        let bots = self.ranking().map(|(_, bot, standing)| Entrant {
            name: &bot.name,
            file: &bot.file,
            worth: number(standing.worth),
            interval: interval_of(standing).map(|ends| ends.map(number)),
            level_with_next: standing.level_with_next,
            wins: standing.tally.wins,
            kills: standing.tally.kills,
            survival: number(self.survival(standing)),
            errors: standing.tally.errors.count,
            first_error: standing.tally.errors.first.as_ref().map(|first| {
                let mut error = first.cause.to_json(self.lang);
                (error["round"], error["turn"]) = (json!(first.round), json!(first.turn));
                error
            }),
            wasted: standing.tally.wasted.count,
        });
        let left_out = self.roster.left_out.iter();
        let tournament = Tournament {
            format: 1,
            rounds: self.results.rounds,
            seed: self.results.seed,
            turns: number(self.results.turns),
            bots: bots.collect(),
            left_out: left_out.map(|bot| json!({"file": bot.file, "error": bot.error.to_json(self.lang)})).collect(),
            log: log.map(|(record, bot, detail)| self.log_json(record, bot, detail)),
        };
        serde_json::to_string_pretty(&tournament).expect("every key is a string") + "\n"
    }

    /// As Excel expects it in the report's language.
    pub fn csv(&self) -> Vec<u8> {
        use text::*;
        let (delimiter, point) = if self.lang == Lang::Ru { (b';', ",") } else { (b',', ".") };
        let decimal = |figure: f64| ((figure * 1e4).round() / 1e4).to_string().replace('.', point);
        let headings =
            [rank(), bot(), worth(), low(), high(), level_with_next(), wins(), kills(), survival(), errors(), wasted()];
        let rows = self.ranking().map(|(rank, bot, standing)| {
            let [low, high] = interval_of(standing).map(|ends| ends.map(decimal)).unwrap_or_default();
            [
                rank.to_string(),
                bot.name.clone(),
                decimal(standing.worth),
                low,
                high,
                u8::from(standing.level_with_next).to_string(),
                standing.tally.wins.to_string(),
                standing.tally.kills.to_string(),
                decimal(self.survival(standing)),
                standing.tally.errors.count.to_string(),
                standing.tally.wasted.count.to_string(),
            ]
        });
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::from("\u{feff}"));
        for row in std::iter::once(headings.map(|heading| heading.get(self.lang).to_owned())).chain(rows) {
            writer.write_record(row).expect("the rows are of one length and go to memory");
        }
        writer.into_inner().expect("the rows go to memory")
    }
}

fn interval_of(standing: &Standing) -> Option<[f64; 2]> {
    standing.margin.map(|margin| [standing.worth - margin, standing.worth + margin])
}

/// A whole number is written without `.0`.
pub fn number(figure: f64) -> Value {
    let whole = figure as i64;
    if whole as f64 == figure { json!(whole) } else { json!(figure) }
}
