//! The ways in which a move or a cell can be given to a program.

use crate::base::diagnostic::Text;
use crate::lang::syntax::Parsed;
use crate::lang::syntax::ast::*;
use crate::lang::vm::Given;
use crate::tasks::match3::Input;
use crate::worlds::field::Part;

messages! {
    typed_as(form) => "typed as `{form}`", "вводится как `{form}`";
    passed_as(form) => "given as the variables or parameters `{form}`", "передаётся в переменных или параметрах `{form}`";
    with_words(how, words) => "{how}, with {words} for up, down, left and right", "{how}, с {words} вместо up, down, left и right";
}

/// The usual ones first. For part 2 the direction, and the separator beside it, are left out.
const FORMS: [&str; 11] = [
    "x y dir",
    "x\ny\ndir",
    "x y\ndir",
    "x, y, dir",
    "x,y,dir",
    "x, y\ndir",
    "x;y;dir",
    "dir\nx\ny",
    "dir\nx y",
    "dir x y",
    "(x, y)\ndir",
];

/// A move as two cells, or as a cell and a step from it.
const NUMERIC_FORMS: [&str; 4] = ["x y x2 y2", "x\ny\nx2\ny2", "x y dx dy", "x\ny\ndx\ndy"];

/// Up, down, left and right.
pub type Words = [&'static str; 4];

const ENGLISH: Words = ["up", "down", "left", "right"];
const OTHER_WORDS: [Words; 14] = [
    ["вверх", "вниз", "влево", "вправо"],
    ["вверх", "вниз", "налево", "направо"],
    ["верх", "низ", "лево", "право"],
    ["Вверх", "Вниз", "Влево", "Вправо"],
    ["ВВЕРХ", "ВНИЗ", "ВЛЕВО", "ВПРАВО"],
    ["UP", "DOWN", "LEFT", "RIGHT"],
    ["Up", "Down", "Left", "Right"],
    ["u", "d", "l", "r"],
    ["U", "D", "L", "R"],
    ["w", "s", "a", "d"],
    ["W", "S", "A", "D"],
    ["в", "н", "л", "п"],
    ["vverh", "vniz", "vlevo", "vpravo"],
    ["top", "bottom", "left", "right"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputLayout {
    form: &'static str,
    words: Words,
    /// For a program that reads the numbers one by one, and then the rest of their line.
    pub is_snug: bool,
}

impl Default for InputLayout {
    fn default() -> Self {
        Self { form: FORMS[0], words: ENGLISH, is_snug: false }
    }
}

impl InputLayout {
    /// Each form that differs from the others for an input with or without a direction.
    pub fn forms(has_direction: bool) -> Vec<Self> {
        let mut layouts: Vec<Self> = Vec::new();
        for layout in FORMS.map(|form| Self { form, ..Self::default() }) {
            if layouts.iter().all(|other| other.pattern(has_direction) != layout.pattern(has_direction)) {
                layouts.push(layout);
            }
        }
        layouts.extend(has_direction.then(|| Self { is_snug: true, ..Self::default() }));
        layouts
    }

    /// Every layout that could suit a program with this text, the usual ones first.
    pub fn candidates(part: Part, text: &str) -> Vec<Self> {
        let forms = if part.takes_input() { Self::forms(part == Part::One) } else { vec![Self::default()] };
        let spellings = OTHER_WORDS.into_iter().filter(|words| part == Part::One && mentions(text, words));
        let spellings = std::iter::once(ENGLISH).chain(spellings);
        let numeric = NUMERIC_FORMS.map(|form| Self { form, ..Self::default() });
        let worded = spellings.flat_map(|words| forms.iter().map(move |&form| Self { words, ..form }));
        worded.chain(numeric.into_iter().filter(|_| part == Part::One && !mentions(text, &ENGLISH))).collect()
    }

    /// The layouts that give a direction as a number.
    pub fn numbered() -> impl Iterator<Item = Self> {
        numberings().flat_map(|words| FORMS[..3].iter().map(move |&form| Self { form, words, is_snug: false }))
    }

    fn pattern(self, has_direction: bool) -> &'static str {
        if has_direction {
            self.form
        } else {
            self.form.trim_matches(['d', 'i', 'r']).trim_matches([' ', '\n', ',', ';'])
        }
    }

    /// The text to type, and the values for a program that does not read.
    pub fn present(self, input: Input) -> (String, Vec<Given>) {
        let (cell, word) = match input {
            Input::None => return Default::default(),
            Input::Cell(cell) => (cell, None),
            Input::Move(step) => (step.from, Some(self.words[step.direction as usize])),
        };
        let (dx, dy) = if let Input::Move(step) = input { step.direction.offset() } else { (0, 0) };
        let others = [("x2", cell.x + dx), ("y2", cell.y + dy), ("dx", dx), ("dy", dy)];
        let form = self.pattern(word.is_some()).to_owned();
        let fill = |form: String, (name, number): &(&str, i32)| {
            if form.contains(name) { form.replace(name, &number.to_string()) } else { form }
        };
        let form = others.iter().fold(form, fill);
        let text = form.replace('x', &cell.x.to_string()).replace('y', &cell.y.to_string());
        let direction = word.map(|word| word.parse().map_or_else(|_| Given::Text(word.to_owned()), Given::Int));
        let given = [Given::Int(cell.x.into()), Given::Int(cell.y.into())].into_iter().chain(direction).collect();
        (text.replace("dir", word.unwrap_or_default()) + "\n", given)
    }

    pub fn numbers_directions(self) -> bool {
        self.words[0].parse::<u8>().is_ok()
    }

    pub fn describe(self, part: Part, was_read: bool) -> Text {
        let pattern = |layout: Self| layout.pattern(part == Part::One).replace('\n', " ⏎ ");
        let how =
            if was_read { typed_as(pattern(self)) } else { passed_as(pattern(Self::default()).replace(' ', ", ")) };
        if self.words == ENGLISH { how } else { with_words(how, self.words.join(", ")) }
    }
}

/// Whether a program gives a coordinate of its input a fixed value, as in `x = 2`. A loop would start from 0 or 1.
pub fn sets_its_input(parsed: &Parsed) -> bool {
    struct Finder<'p>(&'p Parsed, bool);
    impl Finder<'_> {
        fn store(&mut self, target: &Expr, value: &Expr) {
            match (&target.kind, &value.kind) {
                (ExprKind::Name(name), ExprKind::Int(2..)) => self.1 |= self.0.words.input_position(name).is_some(),
                (ExprKind::Tuple(targets), ExprKind::Tuple(values)) => {
                    targets.iter().zip(values).for_each(|(target, value)| self.store(target, value));
                }
                _ => {}
            }
        }
    }
    impl<'a> Visit<'a> for Finder<'_> {
        fn stmt(&mut self, stmt: &'a Stmt) {
            match &stmt.kind {
                StmtKind::Expr(Expr { kind: ExprKind::Assign { target, op: None, value }, .. }) => {
                    self.store(target, value)
                }
                StmtKind::Declare(declared) if let Some(value) = &declared.value => {
                    self.store(&declared.pattern, value)
                }
                _ => walk::stmt(self, stmt),
            }
        }
    }

    let mut finder = Finder(parsed, false);
    finder.block(&parsed.program);
    finder.1
}

/// Whether a program names at least three of the four, since the last is often left to an `else`.
fn mentions(text: &str, words: &Words) -> bool {
    let is_named = |word: &&str| match word.chars().count() {
        1 => {
            ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{word}{quote}")))
                || text.contains(&format!("{word}:"))
        }
        _ => text.split(|letter: char| !letter.is_alphabetic()).any(|found| found == *word),
    };
    words.iter().copied().filter(is_named).count() >= 3
}

/// Every way to number the directions from 0 or from 1, and the keys of a number pad.
pub fn numberings() -> impl Iterator<Item = Words> {
    const DIGITS: [&str; 5] = ["0", "1", "2", "3", "4"];
    let orders = (0..256_usize).map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3]);
    let orders = orders.filter(|order| (0..4).all(|digit| order.contains(&digit)));
    orders.flat_map(|order| [0, 1].map(|first| order.map(|digit| DIGITS[first + digit]))).chain([["8", "2", "4", "6"]])
}
