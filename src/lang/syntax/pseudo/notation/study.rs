//! What is learnt from all of a student's texts together.

use std::sync::Arc;

use super::audit::Audit;
use super::constants::Constants;
use super::guess::{self, Evidence};
use super::legend::Legend;
use super::lessons::{self, Lesson};
use super::members::Members;
use super::operands::Operands;
use super::own::Own;
use super::respell::Spellings;
use super::vocabulary::{Flavours, Habit, Vocabulary};
use super::{Written, closers, conduct, outline, remarks};
use crate::base::memo::Memo;
use crate::lang::syntax::{Answers, Words};

/// Words that open blocks are learnt first, and each round shows more of what is inside them.
const ROUNDS: usize = 9;
/// How many lessons may be taken back, each at the cost of a new study.
const MOST_RETRIALS: usize = 3;

#[derive(Debug, Default)]
pub struct Study {
    pub lessons: Vec<Lesson>,
    pub spellings: Spellings,
    /// Those of each text.
    pub names: Vec<Own>,
    /// Those that any text shows.
    pub flavours: Flavours,
    pub members: Members,
    pub constants: Constants,
}

/// Every part of a work is read by the same study, which costs more than the reading does. So it is made once.
#[derive(Clone, Debug, Default)]
pub struct Studies(Memo<(Vec<String>, bool, usize), Arc<Study>>);

impl Studies {
    pub(super) fn of(&self, texts: Vec<String>, is_strict: bool, world: &'static Words) -> Arc<Study> {
        let request = (texts, is_strict, std::ptr::from_ref(world).addr());
        self.0.answer(request, |(texts, ..)| Arc::new(Study::of(texts, is_strict, world)))
    }
}

impl Study {
    /// Takes back a lesson that the grammar belies, if more of the work can be read without it.
    fn of(texts: &[String], is_strict: bool, world: &'static Words) -> Self {
        let (mut study, mut audit) = Self::without(&[], texts, is_strict, world);
        let mut refuted = Vec::new();
        for _ in 0..MOST_RETRIALS {
            if audit.suspects.is_empty() {
                break;
            }
            refuted.push(audit.suspects.remove(0));
            match Self::without(&refuted, texts, is_strict, world) {
                (other, better) if better.faults < audit.faults => (study, audit) = (other, better),
                _ => _ = refuted.pop(),
            }
        }
        study
    }

    fn without(refuted: &[Lesson], texts: &[String], is_strict: bool, world: &'static Words) -> (Self, Audit) {
        let stands =
            |lesson: &Lesson| !refuted.iter().any(|other| lesson.has_words_of(other) && lesson.roles == other.roles);
        let legends: Vec<_> = texts.iter().map(|text| Legend::of(text, world)).collect();
        let includes_end = legends.iter().find_map(|legend| legend.includes_end);
        let write = |lessons: &[Lesson], shown: &Flavours| -> Vec<_> {
            let learnt = lessons::phrases(lessons, &Answers::new());
            let write = |(text, legend): (&String, _)| Written::new(text, legend, lessons, &learnt, shown, world);
            texts.iter().zip(&legends).map(write).collect()
        };
        let mut written = write(&[], &Flavours::default());
        let flavours = Flavours::of_all(written.iter().map(|text| &text.flavours));
        if written.iter().any(|text| text.flavours.lacks_some_of(&flavours)) {
            written = write(&[], &flavours);
        }
        let tokens: Vec<_> = written.iter().map(|text| &text.tokens[..]).collect();
        let (mut lessons, mut hints) = (Vec::new(), Vec::new());
        for [taught, hinted] in legends.iter().map(|legend| legend.lessons(&tokens, includes_end, world)) {
            // One entry may give a word several lessons, which fall together.
            let stands = |lesson: &Lesson| !refuted.iter().any(|other| lesson.has_words_of(other));
            lessons.extend(taught.into_iter().filter(stands));
            hints.extend(hinted.into_iter().filter(stands));
        }
        let is_inventive = !lessons.is_empty() || written.iter().any(|text| text.flavours.has(Habit::Transliterated));
        let declared = lessons::phrases(&lessons, &Answers::new());
        let vocabulary = Vocabulary::new(&declared, &Flavours::default(), world);
        let shown = remarks::marks(&tokens, &vocabulary).into_iter().chain(closers::lessons(&tokens));
        lessons.extend(Vec::from_iter(shown.filter(|new| !new.is_among(&lessons))));
        if !lessons.is_empty() {
            written = write(&lessons, &flavours);
        }

        let aliases: Vec<_> = legends.iter().flat_map(|legend| legend.aliases.clone()).collect();
        let is_inventive = is_inventive || legends.iter().any(Legend::has_entries);
        lessons.extend(guess::yielding(&written).filter(|new| is_inventive && !new.is_among(&lessons)));
        let mut study = Self { lessons, constants: Constants::of(texts, world), ..Self::default() };
        let operands = Operands::of(&Vec::from_iter(written.iter().map(|text| &text.tokens[..])));
        let (mut is_outlined, mut read) = (false, Vec::new());
        for round in 1..=ROUNDS {
            let learnt = lessons::phrases(&study.lessons, &Answers::new());
            read = written.iter().map(|text| text.read(&learnt, &study.spellings, &Own::default(), world)).collect();
            let mut all = Own::default();
            study.names = read.iter().map(|(_, own)| own.clone()).collect();
            study.names.iter().for_each(|own| all.join(own));
            study.members = Members::of(
                written.iter().zip(&read).map(|(text, (reading, _))| (&text.tokens[..], &reading.tokens[..])),
            );
            if round == ROUNDS {
                break;
            }
            let tokens: Vec<_> = written.iter().map(|text| &text.tokens[..]).collect();
            let spellings =
                Spellings::of(&tokens, &aliases, &study.lessons, &all, &Vocabulary::new(&learnt, &flavours, world));
            if spellings != study.spellings {
                study.spellings = spellings;
                continue;
            }
            read.iter_mut().for_each(|(_, own)| own.borrow(&all));
            if !std::mem::replace(&mut is_outlined, true) {
                let texts: Vec<_> = written.iter().zip(&read).map(|(text, (_, own))| (text, own)).collect();
                let mut heads =
                    outline::lessons(&texts, &study.spellings, (&study.lessons, &learnt), includes_end, world);
                heads.retain(stands);
                if !heads.is_empty() {
                    study.lessons.extend(heads);
                    continue;
                }
            }
            let mut evidence = Evidence::default();
            for (text, (reading, own)) in written.iter().zip(&read) {
                let tokens = own.join_long_names(&reading.tokens);
                evidence.gather(&tokens, &Vocabulary::new(&learnt, &text.flavours, world), own);
            }
            let tokens: Vec<_> = read.iter().map(|(reading, _)| &reading.tokens[..]).collect();
            evidence.forget_read(&Vec::from_iter(written.iter().map(|text| &text.tokens[..])), &tokens, &study.lessons);
            evidence.forget_operands(&operands);
            // A library, or an earlier line of the REPL, may define what these texts only call.
            if is_strict || tokens.iter().copied().flatten().any(|token| token.is("import")) {
                evidence.0.retain(|_, word| !word.is_called);
            }
            let is_inventive = is_inventive || study.lessons.iter().any(Lesson::is_invention);
            let is_new = |lesson: &Lesson| stands(lesson) && !lesson.is_among(&study.lessons);
            let guessed = evidence.lessons(&tokens, is_inventive, includes_end, is_new, &hints);
            if guessed.is_empty() {
                break;
            }
            study.lessons.extend(guessed);
        }
        let tokens: Vec<_> = written.iter().map(|text| &text.tokens[..]).collect();
        let outcome = Vec::from_iter(read.into_iter().map(|(reading, _)| reading.tokens));
        // With no lesson left there is nothing to suspect, but the faults must still be counted.
        let audit = Audit::of(texts, &outcome, if study.lessons.is_empty() { refuted } else { &study.lessons });
        let lessons = study.lessons.into_iter().map(|lesson| conduct::with_end_shown(lesson, &tokens, world));
        (Self { lessons: lessons.collect(), flavours, ..study }, audit)
    }
}
