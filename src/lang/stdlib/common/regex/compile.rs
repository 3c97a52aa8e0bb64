//! From a pattern's text to instructions for the matcher.

use std::ops::RangeInclusive;

use crate::lang::syntax::parse_rule;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/regex.pest"]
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
    TextStart,
    TextEnd,
    /// Any character, or any but a line break.
    Any,
    /// The code up to `skip` must match here, or must not, and takes nothing. With `behind` it must end here, and
    /// start at most that far back.
    Look {
        wanted: bool,
        behind: Option<usize>,
        skip: isize,
    },
    Accept,
}

#[derive(Clone)]
pub enum Choice {
    Range(RangeInclusive<char>),
    /// The letter of `\d`, `\W` and so on.
    Class(char),
    /// `\p{L}`, and whether it is wanted.
    Property(fn(char) -> bool, bool),
}

pub struct Pattern {
    pub code: Vec<Instruction>,
    /// Of the groups from 1 on. The whole match is group 0.
    pub names: Vec<Option<String>>,
    pub slots: usize,
}

/// `None` for a pattern that is malformed, too large, or uses what the grammar leaves out.
pub fn compile(source: &str) -> Option<Pattern> {
    if source.len() > MAX_PATTERN_BYTES {
        return None;
    }
    let choice = parse_rule::<Grammar, _>(Rule::pattern, source).ok()?.next()?;
    let kinds =
        choice.clone().into_inner().flatten().filter(|pair| pair.as_rule() == Rule::group_kind && is_capture(pair));
    let names = Vec::from_iter(kinds.map(|kind| kind.into_inner().next().map(|name| name.as_str().to_owned())));
    let groups = 1 + names.len();
    let mut compiler = Compiler { groups_seen: 1, slots: 2 * groups, names };
    let mut code = captured(0, compiler.choice(choice)?);
    code.push(Instruction::Accept);
    let is_known = |step: &Instruction| !matches!(step, Instruction::SameAs { group } if *group >= groups);
    code.iter().all(is_known).then_some(Pattern { code, names: compiler.names, slots: compiler.slots })
}

fn is_capture(kind: &Pair) -> bool {
    kind.as_str().is_empty() || kind.as_str().ends_with('>')
}

struct Compiler {
    groups_seen: usize,
    slots: usize,
    names: Vec<Option<String>>,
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
        let (least, most): (usize, Option<usize>) = (least.parse().unwrap_or(0), most.parse().ok());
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
            Rule::anchor if text == r"\A" => Instruction::TextStart,
            Rule::anchor if text.ends_with(['Z', 'z']) => Instruction::TextEnd,
            Rule::named_reference => {
                let name = pair.into_inner().next()?.as_str();
                Instruction::SameAs { group: 1 + self.names.iter().position(|known| known.as_deref() == Some(name))? }
            }
            Rule::anchor => Instruction::WordEdge(text == r"\b"),
            Rule::backreference => Instruction::SameAs { group: text[1..].parse().ok()? },
            Rule::any => Instruction::Any,
            Rule::set => {
                let choices = pair.into_inner().filter(|part| part.as_rule() != Rule::negated).map(choice);
                Instruction::Letter { choices: choices.collect::<Option<_>>()?, negated: text.starts_with("[^") }
            }
            _ => Instruction::Letter { choices: vec![choice(pair)?], negated: false },
        }])
    }

    fn group(&mut self, pair: Pair) -> Option<Code> {
        let mut parts = pair.into_inner();
        let (kind, number) = (parts.next()?, self.groups_seen);
        self.groups_seen += usize::from(is_capture(&kind));
        let inner = self.choice(parts.next()?)?;
        Some(match kind.as_str() {
            _ if is_capture(&kind) => captured(number, inner),
            "?:" => inner,
            kind => {
                let behind = kind.starts_with("?<").then(|| widest(&inner));
                let look = Instruction::Look { wanted: kind.ends_with('='), behind, skip: size(&inner) + 2 };
                [vec![look], inner, vec![Instruction::Accept]].concat()
            }
        })
    }
}

fn size(code: &Code) -> isize {
    code.len() as isize
}

/// At most how many characters some code takes.
fn widest(code: &Code) -> usize {
    let is_open = code.iter().any(|step| matches!(step, Instruction::Moved(_) | Instruction::SameAs { .. }));
    if is_open {
        usize::MAX
    } else {
        code.iter().filter(|step| matches!(step, Instruction::Letter { .. } | Instruction::Any)).count()
    }
}

fn property(name: &str) -> Option<fn(char) -> bool> {
    Some(match name {
        "L" | "Letter" | "IsAlphabetic" => char::is_alphabetic,
        "Lu" => char::is_uppercase,
        "Ll" => char::is_lowercase,
        "N" => char::is_numeric,
        "Alpha" => |letter| letter.is_ascii_alphabetic(),
        "Alnum" => |letter| letter.is_ascii_alphanumeric(),
        "Digit" => |letter| letter.is_ascii_digit(),
        "Upper" => |letter| letter.is_ascii_uppercase(),
        "Lower" => |letter| letter.is_ascii_lowercase(),
        "P" => |letter| "!\"#%&'()*,-./:;?@[\\]_{}¡§«¶·»¿".contains(letter) || ('‐'..='‧').contains(&letter),
        "Punct" => |letter| letter.is_ascii_punctuation(),
        _ => return None,
    })
}

fn captured(group: usize, inner: Code) -> Code {
    [vec![Instruction::Mark(2 * group)], inner, vec![Instruction::Mark(2 * group + 1)]].concat()
}

fn choice(pair: Pair) -> Option<Choice> {
    let (first, last) = match pair.as_rule() {
        Rule::class if let Some(name) = pair.clone().into_inner().next() => {
            return Some(Choice::Property(property(name.as_str())?, pair.as_str().starts_with(r"\p")));
        }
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
