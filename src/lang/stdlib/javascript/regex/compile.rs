//! From a pattern's text to instructions for the matcher.

use std::ops::RangeInclusive;

use crate::lang::syntax::parse_rule;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/javascript_regex.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;

/// The first also bounds the nesting, and the second what counted repeats unfold to.
const MAX_PATTERN_BYTES: usize = 1000;
const MAX_INSTRUCTIONS: usize = 10_000;

/// Jumps count from the instruction itself, so that a piece of code can be copied.
#[derive(Clone)]
pub enum Instruction {
    Letter {
        choices: Vec<Choice>,
        negated: bool,
    },
    /// Tries the first jump, and the second if that fails.
    Fork(isize, isize),
    Jump(isize),
    /// Notes the position in a slot. Group `n` has slots `2n` and `2n + 1`.
    Mark(usize),
    /// Fails if the position is still the one in the slot, which ends a loop that takes nothing.
    Moved(usize),
    SameAs {
        group: usize,
    },
    LineStart,
    LineEnd,
    WordEdge(bool),
    /// The code up to `skip` must match here, or must not, and takes nothing.
    Ahead {
        wanted: bool,
        skip: isize,
    },
    Accept,
}

#[derive(Clone)]
pub enum Choice {
    Range(RangeInclusive<char>),
    /// The letter of `\d`, `\W` and so on.
    Class(char),
}

pub struct Pattern {
    pub code: Vec<Instruction>,
    /// The whole match is group 0.
    pub groups: usize,
    pub slots: usize,
}

/// `None` for a pattern that is malformed, too large, or uses what the grammar leaves out.
pub fn compile(source: &str, dot_takes_all: bool) -> Option<Pattern> {
    if source.len() > MAX_PATTERN_BYTES {
        return None;
    }
    let choice = parse_rule::<Grammar, _>(Rule::pattern, source).ok()?.next()?;
    let is_capture = |pair: &Pair| pair.as_rule() == Rule::group_kind && pair.as_str().is_empty();
    let groups = 1 + choice.clone().into_inner().flatten().filter(is_capture).count();
    let mut compiler = Compiler { groups_seen: 1, slots: 2 * groups, dot_takes_all };
    let mut code = captured(0, compiler.choice(choice)?);
    code.push(Instruction::Accept);
    let is_known = |step: &Instruction| !matches!(step, Instruction::SameAs { group } if *group >= groups);
    code.iter().all(is_known).then_some(Pattern { code, groups, slots: compiler.slots })
}

struct Compiler {
    groups_seen: usize,
    slots: usize,
    dot_takes_all: bool,
}

type Code = Vec<Instruction>;

impl Compiler {
    fn choice(&mut self, pair: Pair) -> Option<Code> {
        let branches = pair.into_inner().map(|branch| self.branch(branch)).collect::<Option<Vec<_>>>()?;
        let code = branches.into_iter().rev().reduce(|rest, first| {
            let (fork, jump) = (Instruction::Fork(1, size(&first) + 2), Instruction::Jump(size(&rest) + 1));
            [vec![fork], first, vec![jump], rest].concat()
        });
        code.filter(|code| code.len() <= MAX_INSTRUCTIONS)
    }

    fn branch(&mut self, pair: Pair) -> Option<Code> {
        let mut code = Vec::new();
        for piece in pair.into_inner() {
            let mut parts = piece.into_inner();
            let atom = self.atom(parts.next()?)?;
            code.extend(match parts.next() {
                Some(repeat) => self.repeated(atom, repeat.as_str(), parts.next().is_some())?,
                None => atom,
            });
        }
        Some(code)
    }

    fn repeated(&mut self, atom: Code, repeat: &str, is_lazy: bool) -> Option<Code> {
        let counts = match repeat {
            "*" => "0,",
            "+" => "1,",
            "?" => "0,1",
            _ => repeat.trim_matches(['{', '}']),
        };
        let (least, most) = counts.split_once(',').unwrap_or((counts, counts));
        let (least, most): (usize, Option<usize>) = (least.parse().ok()?, most.parse().ok());
        if (atom.len() + 1) * most.unwrap_or(least) > MAX_INSTRUCTIONS {
            return None;
        }
        let fork = |skip| if is_lazy { Instruction::Fork(skip, 1) } else { Instruction::Fork(1, skip) };
        let mut code = vec![atom.clone(); least].concat();
        if let Some(most) = most {
            for left in (1..=most.checked_sub(least)?).rev() {
                code.push(fork(left as isize * (size(&atom) + 1)));
                code.extend(atom.iter().cloned());
            }
        } else {
            let (slot, length) = (self.slots, size(&atom));
            self.slots += 1;
            code.extend([fork(length + 4), Instruction::Mark(slot)]);
            code.extend(atom.into_iter().chain([Instruction::Moved(slot), Instruction::Jump(-length - 3)]));
        }
        Some(code)
    }

    fn atom(&mut self, pair: Pair) -> Option<Code> {
        let text = pair.as_str();
        Some(vec![match pair.as_rule() {
            Rule::group => return self.group(pair),
            Rule::anchor if text == "^" => Instruction::LineStart,
            Rule::anchor if text == "$" => Instruction::LineEnd,
            Rule::anchor => Instruction::WordEdge(text == r"\b"),
            Rule::backreference => Instruction::SameAs { group: text[1..].parse().ok()? },
            Rule::any => {
                let choices = Vec::from_iter((!self.dot_takes_all).then_some(Choice::Range('\n'..='\n')));
                Instruction::Letter { choices, negated: true }
            }
            Rule::set => {
                let choices = pair.into_inner().filter(|part| part.as_rule() != Rule::negated).map(choice);
                Instruction::Letter { choices: choices.collect::<Option<_>>()?, negated: text.starts_with("[^") }
            }
            _ => Instruction::Letter { choices: vec![choice(pair)?], negated: false },
        }])
    }

    fn group(&mut self, pair: Pair) -> Option<Code> {
        let mut parts = pair.into_inner();
        let (kind, number) = (parts.next()?.as_str(), self.groups_seen);
        self.groups_seen += usize::from(kind.is_empty());
        let inner = self.choice(parts.next()?)?;
        Some(match kind {
            "" => captured(number, inner),
            "?:" => inner,
            _ => {
                let ahead = Instruction::Ahead { wanted: kind == "?=", skip: size(&inner) + 2 };
                [vec![ahead], inner, vec![Instruction::Accept]].concat()
            }
        })
    }
}

fn size(code: &Code) -> isize {
    code.len() as isize
}

fn captured(group: usize, inner: Code) -> Code {
    [vec![Instruction::Mark(2 * group)], inner, vec![Instruction::Mark(2 * group + 1)]].concat()
}

fn choice(pair: Pair) -> Option<Choice> {
    let (first, last) = match pair.as_rule() {
        Rule::class => return pair.as_str().chars().last().map(Choice::Class),
        Rule::range => (pair.clone().into_inner().next()?, pair.into_inner().next_back()?),
        _ => (pair.clone(), pair),
    };
    Some(Choice::Range(letter(first.as_str())?..=letter(last.as_str())?))
}

fn letter(text: &str) -> Option<char> {
    Some(match text {
        r"\n" => '\n',
        r"\r" => '\r',
        r"\t" => '\t',
        r"\f" => '\x0c',
        r"\v" => '\x0b',
        r"\0" => '\0',
        _ if text.chars().count() > 2 => char::from_u32(u32::from_str_radix(&text[2..], 16).ok()?)?,
        _ => text.chars().last()?,
    })
}
