//! The leaderboard as text.

use unicode_width::UnicodeWidthStr;

use super::{Report, text};
use crate::base::diagnostic::{Text, safe_line};

impl Report<'_> {
    pub fn table(&self, colour: bool) -> String {
        let rows: Vec<_> = std::iter::once(self.headings()).chain(self.rows()).collect();
        let mut out = format!("{}\n\n", self.summary());
        out.extend(aligned(&rows, 1).into_iter().map(|line| line + "\n"));
        for (note, error) in self.notes() {
            out += &format!("\n{}\n", safe_line(note.get(self.lang)));
            out.extend(error.map(|error| error.render(self.lang, colour)));
        }
        out
    }

    pub(super) fn summary(&self) -> String {
        text::summary(self.roster.bots.len(), self.results.rounds, self.results.seed).get(self.lang).to_owned()
    }

    pub(super) fn headings(&self) -> Vec<String> {
        use text::*;
        let (number, mark) = (Text::new("#", "№"), Text::default());
        let headings = [number, bot(), worth(), interval(), mark, wins(), kills(), survival(), errors(), wasted()];
        headings.iter().map(|heading| heading.get(self.lang).to_owned()).collect()
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.ranking().map(|(rank, bot, standing)| {
            let tally = &standing.tally;
            vec![
                rank.to_string(),
                bot.name.clone(),
                format!("{:.1}", standing.worth),
                standing.margin.map_or("-".to_owned(), |margin| format!("± {margin:.1}")),
                if standing.level_with_next { "≈" } else { "" }.to_owned(),
                tally.wins.to_string(),
                tally.kills.to_string(),
                format!("{:.0}%", 100.0 * self.survival(standing)),
                tally.errors.count.to_string(),
                tally.wasted.count.to_string(),
            ]
        })
    }

    /// What stands under the table, each note with the error that it introduces.
    pub(super) fn notes(&self) -> Vec<(Text, Option<&crate::base::diagnostic::Diagnostic>)> {
        let mut notes = Vec::new();
        if self.results.standings.iter().any(|standing| standing.level_with_next) {
            notes.push((text::level_mark(), None));
        }
        for (_, bot, standing) in self.ranking() {
            let (errors, wasted) = (&standing.tally.errors, &standing.tally.wasted);
            if let Some(first) = &errors.first {
                notes.push((text::first_error(&bot.name, errors.count, first.round, first.turn), Some(&first.cause)));
            }
            if let Some(first) = &wasted.first {
                let cause = text::refusal(first.cause);
                notes.push((text::first_waste(&bot.name, wasted.count, first.round, first.turn, cause), None));
            }
        }
        for absent in &self.roster.left_out {
            notes.push((text::left_out(&absent.file, absent.error.one_line(self.lang)), None));
        }
        notes
    }
}

/// Lines of columns that stand to the right, except the one with `words`.
pub fn aligned(rows: &[Vec<String>], words: usize) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == words { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
