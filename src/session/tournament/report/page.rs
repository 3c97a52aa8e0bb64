//! One offline page with the leaderboard and the charts of a round. It needs no script.

use askama::Template;

use super::chart::{Chart, Series};
use super::{Report, text};
use crate::base::diagnostic::{Lang, Text};
use crate::session::tournament::results::Record;
use crate::session::tournament::rules::{FULL_HP, Fighter};

/// Told apart under the common kinds of colour blindness. Past these, lines also differ in dashes.
const COLOURS: [&str; 8] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#777777"];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];

#[derive(Template)]
#[template(path = "arena/page.html")]
struct Page {
    lang: &'static str,
    title: String,
    summary: String,
    headings: Vec<String>,
    rows: Vec<Row>,
    notes: Vec<(String, Option<String>)>,
    help: String,
    turn: String,
    charts: [Chart; 2],
}

struct Row {
    rank: usize,
    colour: &'static str,
    dashes: &'static str,
    cells: Vec<String>,
}

impl Report<'_> {
    pub fn page(&self, record: &Record) -> String {
        let say = |text: Text| text.get(self.lang).to_owned();
        let chart = |title: Text, start: f64, figure: fn(&Fighter) -> f64| {
            let series = self.ranking().map(|(rank, bot, standing)| {
                let life = record.lives[standing.bot].iter().map(|moment| &moment.fighter);
                let values = std::iter::once(start).chain(life.clone().map(figure)).collect();
                Series { rank, name: &bot.name, values, died: !life.into_iter().all(Fighter::is_alive) }
            });
            Chart::new(say(title), &series.collect::<Vec<_>>())
        };
        let row = |(index, cells)| Row {
            rank: index + 1,
            colour: COLOURS[index % COLOURS.len()],
            dashes: DASHES[index / COLOURS.len() % DASHES.len()],
            cells,
        };
        let notes = self.notes().into_iter();
        let page = Page {
            lang: if self.lang == Lang::Ru { "ru" } else { "en" },
            title: say(text::title()),
            summary: self.summary(),
            headings: self.headings(),
            rows: self.rows().enumerate().map(row).collect(),
            notes: notes.map(|(note, error)| (say(note), error.map(|error| error.render(self.lang, false)))).collect(),
            help: say(text::chart_help()),
            turn: say(text::turn()),
            charts: [
                chart(text::worth_chart(record.round), 0.0, |fighter| fighter.worth),
                chart(text::hp_chart(record.round), FULL_HP, |fighter| fighter.hp.max(0.0)),
            ],
        };
        page.to_string()
    }
}
