//! From papers to marks: the teacher's decisions, what waits, and the gate. Nothing is run here.

use std::collections::BTreeMap;

use super::intake::Waits;
use super::report::percent;
use super::{Class, Concern, Decision, Decisions, Entry, Marked, Note, Paper, Rubric, Settled, Standing, copies};
use crate::base::diagnostic::Diagnostic;
use crate::judge::{Gate, PartNumber, Pending, Verdict, round_points};

messages! {
    changed() => "the work has changed since you decided on it, so that decision was not applied",
        "после вашего решения работа изменилась, поэтому оно не применено";
    near_gate(gate) => "the score is just under the gate of {gate}, and later parts hang on it",
        "результат чуть ниже порога в {gate}, а от него зависят следующие части";
    shut_gate(gate) => "the score is under the gate of {gate}, so later parts that reach it do not count",
        "результат ниже порога в {gate}, поэтому не засчитаны следующие части, которые сами его проходят";
    both(first, second) => "{first}; {second}", "{first}; {second}";
}

impl<'a> Class<'a> {
    /// `strays` are about files that belong to nobody.
    pub fn settle(
        rubric: &'a Rubric,
        papers: &'a [Paper],
        strays: &[Note],
        decisions: &Decisions,
    ) -> Result<Self, Diagnostic> {
        let people = Vec::from_iter(papers.iter().map(|paper| paper.person.clone()));
        let decided = decisions.share_out(&people, rubric.weights.len())?;
        let fingerprints = papers.iter().map(|paper| {
            let taken = paper.findings.iter().filter_map(|finding| Some((finding.part, finding.fingerprint.as_ref()?)));
            taken.collect::<BTreeMap<_, _>>()
        });
        Ok(Self {
            rubric,
            students: papers.iter().zip(&decided).map(|(paper, decided)| mark(rubric, paper, decided)).collect(),
            strays: strays.iter().map(|note| entry(note, false, 0.0)).collect(),
            copies: copies::find(&Vec::from_iter(fingerprints)),
        })
    }
}

/// One student on the way to a mark.
struct Ledger<'a> {
    gate: Gate,
    may_wait: bool,
    parts: Vec<Settled<'a>>,
    notes: Vec<Note>,
    /// Parts after which the teacher has chosen to leave the gate as it falls.
    kept_shut: Vec<PartNumber>,
}

fn mark<'a>(rubric: &'a Rubric, paper: &'a Paper, decided: &BTreeMap<Option<PartNumber>, &Decision>) -> Marked<'a> {
    let mut ledger = Ledger::open(rubric, paper);
    for index in 0..ledger.parts.len() {
        if let Some(decision) = decided.get(&Some(ledger.parts[index].number())) {
            ledger.decide(index, decision);
        }
    }
    ledger.hold();
    ledger.pass_gates();

    let counted = ledger.parts.iter().filter(|part| part.is_counted());
    let points = round_points(counted.map(|part| part.weight * part.score).sum());
    let review = ledger.review(points);
    let is_pending = review.iter().any(|entry| entry.is_pending);
    Marked {
        person: &paper.person,
        parts: ledger.parts,
        points,
        is_pending,
        mark: rubric.scale.mark(points).filter(|_| rubric.gives_marks() && !is_pending),
        comment: decided.get(&None).and_then(|decision| decision.comment.clone()),
        review,
    }
}

impl<'a> Ledger<'a> {
    fn open(rubric: &Rubric, paper: &'a Paper) -> Self {
        let parts = paper.findings.iter().map(|finding| Settled {
            finding,
            standing: Standing::Judged,
            score: finding.score,
            weight: rubric.weight(finding.part),
            lifts_gate: false,
            shut_by: None,
            comment: None,
        });
        let is_graded = |note: &&Note| note.part.is_none_or(|part| rubric.numbers().any(|graded| graded == part));
        let notes = paper.notes.iter().chain(paper.findings.iter().flat_map(|finding| &finding.notes));
        Self {
            gate: Gate(rubric.gate),
            may_wait: rubric.pending == Pending::Wait,
            parts: parts.collect(),
            notes: notes.filter(is_graded).cloned().collect(),
            kept_shut: Vec::new(),
        }
    }

    /// A comment alone settles nothing.
    fn decide(&mut self, index: usize, decision: &Decision) {
        let part = &mut self.parts[index];
        let number = Some(part.number());
        if decision.of.as_ref().is_some_and(|of| !of.eq_ignore_ascii_case(&part.finding.digest)) {
            return self
                .notes
                .insert(0, Note { concern: Concern::Changed, part: number, text: changed(), waits: Waits::Part });
        }
        part.comment.clone_from(&decision.comment);
        if decision.score.is_some() || decision.lift_gate.is_some() {
            part.standing = Standing::Decided;
            part.score = decision.score.unwrap_or(part.score);
            part.lifts_gate = decision.lift_gate == Some(true);
            self.kept_shut.extend(number.filter(|_| decision.lift_gate == Some(false)));
            self.notes.retain(|note| note.part != number || note.waits == Waits::Student);
        }
    }

    /// A part that is worth nothing was not set, so nothing waits for it.
    fn hold(&mut self) {
        let undecided = |part: &&mut Settled| self.may_wait && part.weight > 0.0 && part.standing == Standing::Judged;
        for part in self.parts.iter_mut().filter(undecided) {
            let (number, finding) = (part.number(), part.finding);
            let mut about = self.notes.iter().filter(|note| note.part.is_none_or(|named| named == number));
            let is_unread = |note: &Note| note.waits == Waits::IfMissing && finding.work.is_none();
            if about.clone().any(|note| note.waits == Waits::Part) {
                part.standing = Standing::Pending;
            } else if about.any(is_unread) {
                part.standing = if finding.verdict == Verdict::Missing { Standing::Unfound } else { Standing::Pending };
            }
        }
    }

    fn pass_gates(&mut self) {
        for index in 0..self.parts.len() {
            let (earlier, later) = self.parts.split_at_mut(index + 1);
            let (part, gate) = (&mut earlier[index], self.gate);
            if gate.is_reached_by(part.score) || part.weight == 0.0 || part.is_open() || part.lifts_gate {
                continue;
            }
            let note = |concern, text, waits| Note { concern, part: Some(part.finding.part), text, waits };
            let is_hanging = |later: &Settled| later.earned() > 0.0 || later.standing == Standing::Pending;
            let is_near = part.standing == Standing::Judged && gate.is_narrowly_missed_by(part.score);
            if self.may_wait && is_near && later.iter().any(is_hanging) {
                self.notes.push(note(Concern::NearGate, near_gate(percent(gate.0)), Waits::Part));
                part.standing = Standing::Pending;
                continue;
            }
            let discards_good_work = later.iter().any(|later| later.weight > 0.0 && gate.is_reached_by(later.score));
            if discards_good_work && !self.kept_shut.contains(&part.number()) {
                self.notes.push(note(Concern::Gate, shut_gate(percent(gate.0)), Waits::No));
            }
            return later.iter_mut().for_each(|later| later.shut_by = Some(part.number()));
        }
    }

    fn review(&self, points: f64) -> Vec<Entry> {
        let mut entries: Vec<Entry> = self.notes.iter().map(|note| self.weigh(note, points)).collect();
        entries.sort_by_key(|entry| (entry.part, !entry.is_pending));
        let mut merged: Vec<Entry> = Vec::new();
        for entry in entries {
            // What was guessed about a part that we could not judge is only more about the same cause.
            let is_same_cause = |lead: &&mut Entry| {
                let explains = lead.is_pending && matches!(entry.concern, Concern::Guess | Concern::Verdict);
                lead.part.is_some() && lead.part == entry.part && (lead.concern == entry.concern || explains)
            };
            match merged.iter_mut().find(is_same_cause) {
                Some(lead) => lead.text = both(lead.text.clone(), entry.text),
                None => merged.push(entry),
            }
        }
        merged
    }

    fn weigh(&self, note: &Note, points: f64) -> Entry {
        let about = self.parts.iter().filter(|part| note.part.is_none_or(|named| named == part.number()));
        let affected: Vec<&Settled> = match note.waits {
            Waits::Student => return entry(note, self.may_wait, points),
            Waits::IfMissing => {
                about.filter(|part| part.finding.work.is_none() && part.standing != Standing::Decided).collect()
            }
            Waits::No if note.part.is_none() => Vec::new(),
            Waits::No | Waits::Part => about.collect(),
        };
        let is_pending = note.waits != Waits::No && affected.iter().any(|part| part.is_open());
        let barrier =
            affected.iter().find(|part| part.weight > 0.0 && !part.lifts_gate && !self.gate.is_reached_by(part.score));
        let stakes = self.parts.iter().map(|part| {
            let is_affected = affected.iter().any(|other| other.number() == part.number());
            let hangs = barrier.is_some_and(|barrier| barrier.number() < part.number());
            let unearned = if is_affected && note.concern != Concern::Gate { part.weight - part.earned() } else { 0.0 };
            // A right program is at stake too, if the teacher's word on it has lapsed.
            unearned + if hangs || (is_affected && note.concern == Concern::Changed) { part.earned() } else { 0.0 }
        });
        entry(note, is_pending, round_points(stakes.sum()))
    }
}

fn entry(note: &Note, is_pending: bool, stake: f64) -> Entry {
    Entry { concern: note.concern, part: note.part, text: note.text.clone(), is_pending, stake }
}
