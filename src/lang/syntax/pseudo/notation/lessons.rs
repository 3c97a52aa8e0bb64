//! The roles that a student's own word can have, and the phrases that such a word becomes.

use std::ops::Range;
use std::sync::Arc;

use super::pattern::{Element, Hole, Match};
use super::table::{Phrase, Phrases, Piece, Report, Section};
use super::token::{self, Token};
use super::vocabulary;
use crate::base::diagnostic::Text;
use crate::lang::syntax::{Answers, Words};

messages! {
    is_read_as(word, meaning) => "`{word}` is read as {meaning}", "`{word}` понято как {meaning}";
    a_comment() => "a comment", "комментарий";
    a_remark() => "a remark", "пояснение";
    as_word(word) => "`{word}`", "`{word}`";
}

/// Where a role's word stands: `s` starts a statement, `o` follows a value, `v` starts one, `h` ends a head.
/// Then come what must follow it, what it becomes, and how it is reported.
#[rustfmt::skip]
const ROLES: &[(&str, &str, &str, &str, &str, &str)] = &[
    ("if", "s", "", "if", "`if`", "`если`"),
    ("elif", "s", "", "elif", "`else if`", "`иначе если`"),
    ("unless", "s", "", "unless", "`if not`", "`если не`"),
    ("else", "s", "", "else", "`else`", "`иначе`"),
    ("then", "hs", "", "then", "`then`", "`то`"),
    ("do", "h", "", "do", "`do`", "`делать`"),
    ("while", "s", "", "while", "a `while` loop", "цикл `пока`"),
    ("until", "s", "", "until", "a loop until the condition holds", "цикл до выполнения условия"),
    ("for", "s", "<counter>", "for", "a `for` loop that includes its end", "цикл `для`, включая конец"),
    ("short-for", "s", "<counter>", "for exclusive", "a `for` loop that leaves out its end", "цикл `для`, не включая конец"),
    ("each", "s", "<counter>", "for", "a loop over items", "цикл по элементам"),
    ("up-to", "s", "$name <", "for $1 from 0 below", "a `for` loop from 0", "цикл `для` от 0"),
    ("from-one", "s", "", "", "a `for` loop from 1", "цикл `для` от 1"),
    ("turns", "s", "", "", "a loop given by its start and its number of turns", "цикл, заданный началом и числом шагов"),
    ("lines", "s", "", "", "a loop over the field's rows or columns", "цикл по строкам или столбцам поля"),
    ("cells", "s", "(? $name , $name )? &:|{|\\n|[", "for $1, $2 in __cells", "a loop over the field's cells", "цикл по всем клеткам поля"),
    ("directions", "s", "(? $name )? &:|{|\\n|[", "for $1 in __directions", "a loop over the directions", "цикл по всем направлениям"),
    ("for-anyway", "s", "", "for", "a `for` loop", "цикл `для`"),
    ("times", "s", "", "repeat", "`repeat`", "`повторить`"),
    ("forever", "s", "", "loop", "an endless loop", "бесконечный цикл"),
    ("begin", "hs", "", "begin", "the start of a block", "начало блока"),
    ("end", "so", "", "end", "the end of a block", "конец блока"),
    ("function", "s", "", "function", "the start of a function", "объявление функции"),
    ("return", "s", "", "return", "`return`", "`вернуть`"),
    ("read", "s", "", "read", "input", "ввод"),
    ("input", "v", "", "input", "input", "ввод"),
    ("print", "s", "", "print", "output", "вывод"),
    ("answer", "s", ":? $rest?", "__answer($1)", "giving the answer and stopping", "вывод ответа и остановка"),
    ("break", "s", "", "break", "leaving the loop", "выход из цикла"),
    ("break-if", "s", "<value>", "break case", "leaving the loop if the condition holds", "выход из цикла по условию"),
    ("continue", "s", "", "continue", "going on to the loop's next turn", "переход к следующему шагу цикла"),
    ("exit", "s", "", "halt", "the end of the program", "конец программы"),
    ("goto", "s", "", "goto", "a jump", "переход"),
    ("switch", "s", "", "switch", "`switch`", "`выбор`"),
    ("case", "s", "", "case", "`case`", "`при`"),
    ("swap", "s", "", "swap", "swapping", "обмен значений"),
    ("assign", "s", "", "assign", "assignment", "присваивание"),
    ("assign-right", "s", "", "put", "assignment to the right", "присваивание вправо"),
    ("increase", "s", "", "increase", "`increase`", "`увеличить`"),
    ("decrease", "s", "", "decrease", "`decrease`", "`уменьшить`"),
    ("append", "s", "", "add", "adding an item", "добавление элемента"),
    ("declare", "s", "", "assign", "declaring a variable", "объявление переменной"),
    ("call", "s", "", "call", "a call", "вызов"),
    ("bound", "s", "<eol>", "", "a mark where a piece of code starts or ends", "отметка о начале или конце"),
    ("filler", "s", "", "", "part of the head that follows", "часть заголовка блока"),
    ("comment", "", "", "", "a comment", "комментарий"),
    ("becomes", "c", "!<eol>", "=", "assignment", "присваивание"),
    ("grows", "c", "на|by", "+=", "`increase`", "`увеличить`"),
    ("shrinks", "c", "на|by", "-=", "`decrease`", "`уменьшить`"),
    ("and", "o", "", "and", "`and`", "`и`"),
    ("or", "o", "", "or", "`or`", "`или`"),
    ("not", "v", "", "not", "`not`", "`не`"),
    ("equal", "o", "", "==", "`==`", "`==`"),
    ("unequal", "o", "", "!=", "`!=`", "`!=`"),
    ("less", "o", "", "<", "`<`", "`<`"),
    ("greater", "o", "", ">", "`>`", "`>`"),
    ("at-most", "o", "", "<=", "`<=`", "`<=`"),
    ("at-least", "o", "", ">=", "`>=`", "`>=`"),
    ("plus", "o", "", "+", "`+`", "`+`"),
    ("minus", "o", "", "-", "`-`", "`-`"),
    ("mod", "o", "", "mod", "the remainder", "остаток"),
    ("div", "o", "", "div", "division without a remainder", "деление нацело"),
    ("range", "o", "", "..", "a range", "диапазон"),
    ("in", "o", "", "in", "`in`", "`из`"),
    ("length", "v", "", "length of", "the length", "длина"),
    ("true", "v", "", "true", "`true`", "`истина`"),
    ("false", "v", "", "false", "`false`", "`ложь`"),
];
const HEADS: [&str; 8] = ["if", "elif", "while", "until", "in", "to", "repeat", "function"];

/// One of the student's words, or a sign, and what it means.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub words: Vec<Token>,
    /// The likeliest first. With more than one, the cases choose.
    pub roles: Vec<&'static str>,
    /// For a phrase with holes: the whole pattern, and a template for each role.
    pub shape: Option<(Vec<Element>, Vec<String>)>,
    /// Whether it is one shape of a head, whose first word may have other uses.
    pub is_outlined: bool,
    /// Whether little more than its place speaks for it.
    pub is_doubtful: bool,
}

impl Lesson {
    pub fn new(words: &[Token], roles: &[&'static str]) -> Self {
        Self { words: words.to_vec(), roles: roles.to_vec(), shape: None, is_outlined: false, is_doubtful: false }
    }

    pub fn outlined(words: &[Token], pattern: Vec<Element>, readings: Vec<(&'static str, String)>) -> Self {
        let (roles, templates): (Vec<_>, _) = readings.into_iter().unzip();
        Self { shape: Some((pattern, templates)), is_outlined: true, ..Self::new(words, &roles) }
    }

    /// Whether it shows the student to make up words, rather than to put known ones together in a new way.
    pub fn is_invention(&self) -> bool {
        self.roles != ["comment"] && !(self.is_outlined && vocabulary::starts_core_phrase(&self.words[0].key))
    }

    pub fn is_among(&self, lessons: &[Self]) -> bool {
        let keys = |lesson: &Self| token::fold(&token::written(&lesson.words));
        lessons.iter().any(|other| !other.is_outlined && keys(other) == keys(self))
    }

    pub fn has_words_of(&self, other: &Self) -> bool {
        self.words.iter().map(|word| &word.key).eq(other.words.iter().map(|word| &word.key))
    }

    pub fn has_word(&self, word: &Token) -> bool {
        let pattern = self.shape.iter().flat_map(|(pattern, _)| pattern);
        pattern.filter_map(Element::words).any(|words| words.contains(&word.key))
    }

    pub fn starts_statement(&self) -> bool {
        self.shape.is_none() && ROLES.iter().any(|role| role.0 == self.roles[0] && role.1.contains('s'))
    }
}

/// The signs and words that start a comment, in lower case.
pub fn comment_marks(lessons: &[Lesson]) -> Vec<String> {
    let marks = lessons.iter().filter(|lesson| lesson.roles == ["comment"]);
    marks.map(|lesson| token::fold(&token::written(&lesson.words))).collect()
}

/// The role's name as the list above has it.
pub fn role_named(name: &str) -> Option<&'static str> {
    ROLES.iter().map(|role| role.0).find(|known| *known == name)
}

pub fn question_key(word: &str) -> String {
    format!("word {}", token::fold(word))
}

pub fn literals(words: &[Token]) -> Vec<Element> {
    words.iter().map(|word| Element::Literal(vec![Arc::clone(&word.key)])).collect()
}

pub fn phrases(lessons: &[Lesson], answers: &Answers) -> Phrases {
    let row = |name: &str| ROLES.iter().find(|role| role.0 == name).expect("a lesson has a known role");
    let mut lessons: Vec<_> = lessons.iter().collect();
    // `@@@` comes before `@`, and a counted loop before another use of its word.
    lessons.sort_by_key(|lesson| {
        (
            std::cmp::Reverse(lesson.shape.as_ref().filter(|_| lesson.is_outlined).map(|(pattern, _)| pattern.len())),
            lesson.shape.as_ref().is_some_and(|(pattern, _)| pattern[0].words().is_none()),
            std::cmp::Reverse(lesson.words.len()),
            row(lesson.roles[0]).2.is_empty(),
            matches!(lesson.roles[0], "for-anyway" | "each"),
        )
    });
    let mut phrases = Phrases::default();
    for lesson in lessons {
        let word = token::written(&lesson.words);
        let chosen =
            answers.get(&question_key(&word)).copied().filter(|index| *index < lesson.roles.len()).unwrap_or(0);
        let &(_, places, follows, template, en, ru) = row(lesson.roles[chosen]);
        let answer = |name: &&str| is_read_as(&word, Text::new(row(name).4, row(name).5));
        let answers = lesson.roles.iter().filter(|_| lesson.roles.len() > 1).map(answer).collect();
        let is_doubtful = lesson.is_doubtful;
        let report = Arc::new(Report { word: word.clone(), meaning: Text::new(en, ru), answers, is_doubtful });
        // A word that also joins values, as `to` does, has its new role only at a statement's start.
        let joins =
            matches!(vocabulary::core_role(&lesson.words[0].key), "to" | "in" | "from" | "of" | "step" | "and" | "or");
        let mut pattern = Vec::from_iter((joins && places == "s").then(|| Element::read("<start>")));
        pattern.extend(literals(&lesson.words));
        // A word that leads into more may be cut short with a dot.
        let leads = !matches!(lesson.roles[chosen], "end" | "break" | "continue" | "exit" | "bound");
        pattern.extend((leads && places == "s" && lesson.words[0].is_word()).then(|| Element::read(".?")));
        pattern.extend(follows.split_whitespace().map(Element::read));
        let (pattern, template) = lesson
            .shape
            .as_ref()
            .map_or((pattern, template), |(pattern, templates)| (pattern.clone(), &templates[chosen]));
        if lesson.roles == ["becomes"] && !lesson.words[0].assigns() {
            // Or else the tables would read `n << 0` and «ответ станет 0» by their first word.
            let target = if lesson.words[0].is_word() { "$name" } else { "$variable" };
            let whole = [["<start>", target].map(Element::read).to_vec(), pattern.clone()].concat();
            phrases
                .push(Phrase { lesson: Some(Arc::clone(&report)), ..Phrase::new(Section::Statement, whole, "$1 =") });
        }
        if lesson.is_outlined {
            phrases.push(Phrase::new(Section::First, pattern.clone(), "keep"));
        }
        for place in if lesson.shape.is_some() { "s" } else { places }.chars() {
            let section = match place {
                's' => Section::Statement,
                'o' => Section::Operator,
                'v' => Section::Value,
                'h' => Section::After(HEADS.map(Arc::from).to_vec()),
                _ => Section::After(["call", "several", "var", "for"].map(Arc::from).to_vec()),
            };
            phrases
                .push(Phrase { lesson: Some(Arc::clone(&report)), ..Phrase::new(section, pattern.clone(), template) });
        }
    }
    phrases
}

/// The report for a table's phrase that was spelt in Latin letters, took an unknown word, or dropped what may matter.
pub fn report_of(phrase: &Phrase, taken: &[Token], found: &Match, world: &Words) -> Option<Arc<Report>> {
    let is_kept = |hole: usize| {
        phrase.template.iter().flatten().any(|piece| matches!(piece, Piece::Hole(kept, _) if *kept == hole))
    };
    let acts = |pair: &[Token]| world.command(&pair[0].key).is_some() && pair[1].is("(") && !pair[1].is_spaced;
    let may_matter = |(index, (hole, words)): &(usize, &(Hole, Range<usize>))| {
        *hole == Hole::Prose || (!is_kept(*index) && taken[words.clone()].windows(2).any(acts))
    };
    if let Some((_, (_, words))) = found.holes.iter().enumerate().find(may_matter) {
        let word = token::written(&taken[words.clone()]);
        return Some(Arc::new(Report { word, meaning: a_remark(), answers: Vec::new(), is_doubtful: true }));
    }
    let (word, meaning) = match (taken.first()?, found.holes.first()) {
        (word, Some((Hole::Unknown, range))) if range.start == 0 => (word, phrase.outcome()?),
        (word, _) if found.leading() > 0 && !vocabulary::starts_core_phrase(&word.key) => {
            (word, word.russian.as_ref()?)
        }
        _ => return None,
    };
    Some(Arc::new(Report { word: word.text.to_string(), meaning: as_word(meaning), ..Report::default() }))
}
