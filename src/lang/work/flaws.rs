//! What was guessed or left unread in a lender, and what of it a borrower must answer for.

use super::Mentions;
use super::lender::file_name;
use crate::base::diagnostic::Text;
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::{Assumptions, Gap, Guess, Parsed, Risk};

messages! {
    unlent(name, file, line, cause) =>
        "`{name}` is not defined; it seems to come from `{file}`, whose line {line} could not be read: {cause}",
        "имя `{name}` не определено; похоже, оно из `{file}`, где не удалось прочитать строку {line}: {cause}";
    may_be_unfinished(line, name) => "line {line}, which could not be read, may change `{name}`",
        "строка {line}, которую не удалось прочитать, может изменять `{name}`";
    in_file(file, text) => "`{file}`, {text}", "`{file}`, {text}";
}

/// What follows a name wherever it stands as a word of the text.
fn after_each(text: &str, name: &str) -> impl Iterator<Item = String> {
    let (text, name) = (text.to_lowercase(), name.to_lowercase());
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let places = text.match_indices(&name).filter(|&(at, _)| !text[..at].ends_with(is_letter));
    let rests = places.map(|(at, _)| &text[at + name.len()..]).filter(|rest| !rest.starts_with(is_letter));
    Vec::from_iter(rests.map(|rest| rest.lines().next().unwrap_or_default().trim().to_owned())).into_iter()
}

/// Whether an unreadable text names this before a bracket, or else on its first line or before an assignment.
pub fn may_define(text: &str, name: &str) -> bool {
    let is_on_first_line = || after_each(text.lines().next().unwrap_or_default(), name).next().is_some();
    // Every part has counters and coordinates of its own.
    let is_telling = name.chars().count() > 2;
    after_each(text, name).any(|rest| rest.starts_with('(') || (is_telling && rest.starts_with(['=', ':', '←', '≔'])))
        || (is_telling && is_on_first_line())
}

/// The place of a statement with all that is in it.
fn extent(stmt: &Stmt) -> Span {
    struct Hull(Span);
    impl<'a> Visit<'a> for Hull {
        fn stmt(&mut self, stmt: &'a Stmt) {
            if stmt.span.start < stmt.span.end {
                self.0.end = self.0.end.max(stmt.span.end);
            }
            walk::stmt(self, stmt);
        }
    }

    let mut hull = Hull(stmt.span);
    hull.stmt(stmt);
    hull.0
}

/// The index of a gap inside a statement.
pub fn gap_in(stmt: &Stmt, mentions: &Mentions, gaps: &[Gap]) -> Option<usize> {
    if gaps.is_empty() {
        return None;
    }
    let (extent, has_filler) = (extent(stmt), mentions.used.contains(Gap::FILLER));
    let is_inside = |gap: &Gap| gap.span.start > extent.start && gap.span.end < extent.end;
    let first_after = || gaps.iter().position(|gap| gap.span.end > extent.start).unwrap_or(0);
    gaps.iter().position(is_inside).or_else(|| has_filler.then(first_after))
}

/// Leaves a lender, once it is cut down to what it lends, with the guesses that bear on that.
pub fn keep_those_lent(lent: &mut Parsed) {
    let Parsed { program, assumptions, source, words, .. } = lent;
    let extents = Vec::from_iter(program.iter().map(extent));
    assumptions
        .guesses
        .retain(|guess| extents.iter().any(|extent| (extent.start..=extent.end).contains(&guess.span.start)));

    let variables = program.iter().filter(|stmt| !matches!(stmt.kind, StmtKind::Function(_) | StmtKind::Class(_)));
    for name in variables.flat_map(|stmt| Mentions::of(std::slice::from_ref(stmt), words).changed) {
        let fills = |gap: &&Gap| after_each(source.slice(gap.span), name).any(|rest| rest.starts_with(['[', '.']));
        let guess = |gap: &Gap| Guess { span: gap.span, text: may_be_unfinished(gap.line, name), risk: Risk::Omission };
        let guess = assumptions.gaps.iter().find(fills).map(guess).filter(|new| !assumptions.guesses.contains(new));
        assumptions.guesses.extend(guess);
    }
}

/// A borrower runs lent code, so what is in doubt there is in doubt for it too.
pub fn pass_on(lent: &Parsed, borrower: &mut Assumptions) {
    let told = |text: &Text| in_file(file_name(&lent.source), text.clone());
    let guesses = lent.assumptions.guesses.iter();
    borrower.guesses.extend(guesses.map(|guess| Guess { text: told(&guess.text), ..guess.clone() }));
    for question in &lent.assumptions.questions {
        if borrower.questions.iter().all(|own| own.key != question.key) {
            let mut question = question.clone();
            if !question.is_shared {
                question.answers = question.answers.iter().map(told).collect();
            }
            borrower.questions.push(question);
        }
    }
}
