//! From a student's own notation to the words that the grammar reads.
//!
//! The text is split into tokens, and phrases of them are replaced as the tables under `grammar/words`
//! say. The student's `legend` adds to those tables, and so does what `guess` makes of the words that are
//! left. Both hold for the student's whole work.

mod asides;
mod audit;
mod boxes;
mod brackets;
mod closers;
mod comments;
mod conduct;
mod constants;
mod entries;
mod forks;
mod forms;
mod givens;
mod guess;
mod inflections;
mod jumps;
mod labels;
mod legend;
mod lessons;
mod margins;
mod markers;
mod members;
mod names;
mod operands;
mod outline;
mod own;
mod pattern;
mod phrases;
mod remarks;
mod respell;
mod scene;
mod sieve;
mod spelling;
mod steps;
mod study;
mod survey;
mod table;
mod titles;
mod token;
mod vocabulary;
mod wraps;

use std::collections::HashSet;
use std::sync::Arc;

pub use jumps::ROUTINE;
pub use margins::without_guides;
pub use members::{ITSELF, Members};
pub use study::Studies;
pub use token::{Kind, Token, fold, is_prime, is_word_character};
pub use vocabulary::{Flavours, Habit, core_role, is_canonical, is_type, keywords};

use self::legend::Legend;
use self::lessons::Lesson;
use self::own::Own;
use self::phrases::Reading;
use self::respell::Spellings;
use self::study::Study;
use self::table::Phrases;
use self::vocabulary::Vocabulary;
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::{Answers, Assumptions, Gloss, Question, Words};

messages! {
    only_by_place(word, meaning) =>
        "only its place suggests that `{word}` is {meaning}",
        "`{word}` понято как {meaning} только по месту в тексте";
}

/// How much matching a text is worth. An ordinary one takes under a twentieth of it.
fn fuel_for(tokens: &[Token]) -> usize {
    200_000 + 2000 * tokens.len()
}

/// Whether a line shows a form with its slots left empty, as a legend does.
pub fn is_schematic(line: &str) -> bool {
    entries::is_schematic(&token::plain(line))
}

/// What holds for all of a student's work.
#[derive(Clone, Debug, Default)]
pub struct Notation {
    study: Arc<Study>,
    /// The functions of the other texts.
    borrowed: Own,
    /// The variables of the other texts.
    neighbours: HashSet<Arc<str>>,
    /// The words whose value the other texts use.
    valued: HashSet<Arc<str>>,
}

/// A text in the grammar's words.
pub struct Canonical {
    pub tokens: Vec<Token>,
    pub flavours: Flavours,
    pub own: Own,
    pub assumptions: Assumptions,
    pub warnings: Vec<Diagnostic>,
    /// Whether the text was too tangled to read to its end.
    pub is_exhausted: bool,
}

/// A text's tokens before any phrase is read.
struct Written {
    tokens: Vec<Token>,
    flavours: Flavours,
    own: Own,
    warnings: Vec<Diagnostic>,
}

impl Written {
    fn new(
        text: &str,
        legend: &Legend,
        lessons: &[Lesson],
        learnt: &Phrases,
        elsewhere: &Flavours,
        world: &'static Words,
    ) -> Self {
        let mut code = text.to_owned();
        legend.lines.iter().for_each(|line| code.replace_range(line.clone(), &" ".repeat(line.len())));
        let code = without_guides(code);
        let marks = &lessons::comment_marks(lessons);
        let lower = fold(&code);
        let split = |flavours: &Flavours| {
            let mut warnings = Vec::new();
            let scan = comments::scan(&lower, &comments::Setting { flavours, learnt, marks, world }, &mut warnings);
            let vocabulary = Vocabulary::new(learnt, flavours, world);
            let tokens = remarks::without_distant(token::split(&code, &scan), &code, &vocabulary);
            let tokens = if flavours.has(Habit::RoundSlots) { tokens } else { asides::without(tokens, &vocabulary) };
            let tokens = givens::read(titles::defined(boxes::numbered(labels::set_apart(tokens))), &code, world);
            (steps::read(tokens, &code), warnings)
        };
        let ((mut tokens, is_numbered), mut warnings) = split(&Flavours::default());
        let flavours = Flavours::of(&tokens, is_numbered, elsewhere, world);
        if flavours.has(Habit::HashLength) || flavours.has(Habit::RoundSlots) {
            ((tokens, _), warnings) = split(&flavours);
        }
        tokens = spelling::by_habit(tokens, &flavours, world);
        spelling::unify_dots(&mut tokens);
        tokens = forks::read(brackets::with_tags_closed(names::undressed(brackets::tightened(tokens))));
        if !flavours.has(Habit::RoundSlots) {
            tokens = brackets::as_braces(tokens);
        }
        let mut own = Own::default();
        own.note_written(&tokens, flavours.has(Habit::RoundSlots));
        Self { tokens, flavours, own, warnings }
    }

    fn phrases(&self, tokens: &[Token], vocabulary: &Vocabulary, own: &Own) -> Reading {
        let mut tokens = own.join_long_names(tokens);
        if self.flavours.has(Habit::Transliterated) {
            spelling::transliterate(&mut tokens, own, vocabulary.world);
        }
        titles::name_calls(&mut tokens, own);
        inflections::note_counters(&mut tokens);
        inflections::note_nouns(&mut tokens, own);
        inflections::note_verbs(&mut tokens, own);
        if self.flavours.has(Habit::AngleBrackets) {
            tokens = spelling::angle_brackets(&tokens, vocabulary, own);
        }
        phrases::read(tokens, vocabulary, own)
    }

    /// Reads the phrases once to learn the program's names, and again if those names matter.
    fn read(&self, learnt: &Phrases, spellings: &Spellings, borrowed: &Own, world: &'static Words) -> (Reading, Own) {
        let vocabulary = Vocabulary::new(learnt, &self.flavours, world);
        let respelt = spellings.apply(&self.tokens);
        let read = |own: &Own| self.phrases(&respelt, &vocabulary, own);
        let mut own = self.own.clone();
        own.borrow(borrowed);
        let mut reading = read(&own);
        let earlier = own.clone();
        own.note_read(&reading.tokens);
        let calls_bare = |pair: &[Token]| pair[0].starts_statement && own.is_function(&pair[0]) && pair[1].is_spaced;
        if own != earlier && (reading.is_changed || own.has_long_names() || reading.tokens.windows(2).any(calls_bare)) {
            reading = read(&own);
            own.note_read(&reading.tokens);
        }
        (reading, own)
    }
}

impl Notation {
    /// `texts` are all of the student's, with the one to be read first.
    pub fn of(texts: &[&str], studies: &Studies, is_strict: bool, world: &'static Words) -> Self {
        // Whichever part is being read, the others must come to the same lessons.
        let mut order: Vec<_> = (0..texts.len()).collect();
        order.sort_by_key(|&index| texts[index]);
        let study = studies.of(order.iter().map(|&index| texts[index].to_owned()).collect(), is_strict, world);
        let (mut borrowed, mut neighbours, mut valued) = (Own::default(), HashSet::new(), HashSet::new());
        for (_, own) in order.iter().zip(&study.names).filter(|(index, _)| **index > 0) {
            borrowed.borrow(own);
            neighbours.extend(own.variables().cloned());
            valued.extend(own.valued().cloned());
        }
        Self { study, borrowed, neighbours, valued }
    }

    pub fn members(&self) -> &Members {
        &self.study.members
    }

    /// Whether another of the student's texts makes a variable of this name.
    pub fn is_made_elsewhere(&self, name: &str) -> bool {
        self.neighbours.contains(fold(name).as_str())
    }

    pub fn is_valued_elsewhere(&self, name: &str) -> bool {
        self.valued.contains(fold(name).as_str())
    }

    /// Whether another of the student's texts defines a function of this name.
    pub fn is_defined_elsewhere(&self, name: &str) -> bool {
        self.borrowed.has_name(&fold(name))
    }

    pub fn read(&self, text: &str, answers: &Answers, world: &'static Words) -> Canonical {
        let learnt = lessons::phrases(&self.study.lessons, answers);
        let written =
            Written::new(text, &Legend::of(text, world), &self.study.lessons, &learnt, &self.study.flavours, world);
        let (reading, own) = written.read(&learnt, &self.study.spellings, &self.borrowed, world);
        let mut assumptions = Assumptions::default();
        assumptions.glosses.extend(self.study.spellings.glosses(&written.tokens));
        let marks = lessons::comment_marks(&self.study.lessons).into_iter().filter(|mark| fold(text).contains(mark));
        assumptions.glosses.extend(marks.map(|word| Gloss { word, meaning: lessons::a_comment() }));
        let Written { flavours, warnings, .. } = written;
        let mut tokens = titles::kept_as_heads(reading.tokens, text);
        if flavours.has(Habit::FlatDefinitions) {
            tokens = jumps::indent_definitions(&tokens);
        }
        tokens = spelling::products(jumps::settle(tokens), &own);
        own.unify_forms(&mut tokens, flavours.has(Habit::Numbered));
        if flavours.has(Habit::AnyCase) || spelling::has_automatic_capitals(&tokens) {
            own.unify_case(&mut tokens);
        }
        assumptions.glosses.extend(self.study.constants.supply(&mut tokens));
        for report in reading.reports {
            let (word, meaning) = (report.word.clone(), report.meaning.clone());
            assumptions.doubts.extend(report.is_doubtful.then(|| only_by_place(&word, meaning.clone())));
            if !report.answers.is_empty() {
                let (key, answers) = (lessons::question_key(&word), report.answers.clone());
                assumptions.questions.push(Question { key, answers, is_shared: true });
            }
            assumptions.glosses.push(Gloss { word, meaning });
        }
        Canonical { tokens, flavours, own, assumptions, warnings, is_exhausted: reading.is_exhausted }
    }
}
