//! A flowchart whose boxes are labelled `B1`, `B2` and so on, which become the numbers of steps.

use std::collections::HashMap;

use super::token::{self, Kind, Token};
use crate::base::source::Span;

const FEWEST_BOXES: usize = 4;
const CHARTS: [&str; 4] = ["схема", "подсхема", "chart", "flowchart"];
const MAIN: [&str; 3] = ["основная", "главная", "main"];

pub fn number(word: &Token) -> Option<&str> {
    let number = word.text.trim_start_matches(char::is_alphabetic);
    let letters = word.text.chars().count() - number.chars().count();
    ((1..3).contains(&letters) && !number.is_empty() && number.bytes().all(|digit| digit.is_ascii_digit()))
        .then_some(number)
}

pub fn numbered(tokens: Vec<Token>) -> Vec<Token> {
    let is_box = |line: &&[Token]| {
        let code = line.get(2..).map(|code| &code[usize::from(code.first().is_some_and(|mark| !mark.is_spaced))..]);
        line.get(1).and_then(number).is_some()
            && line.get(2).is_some_and(|next| next.is_spaced || next.is_any(&[".", ")", ":"]))
            && code.and_then(<[Token]>::first).is_some_and(|first| first.is_spaced && !first.assigns())
    };
    let boxes: Vec<_> = token::lines(&tokens).filter(is_box).collect();
    if boxes.len() < FEWEST_BOXES || boxes.len() * 4 < token::lines(&tokens).filter(|line| line.len() > 1).count() {
        return tokens;
    }
    // How far in each box stands, and whether it is a loop's hexagon.
    let depth = |line: &[Token]| line[2].span.start - line[1].span.start;
    let labels: HashMap<_, _> = boxes.iter().map(|line| (&line[1].key, (depth(line), line[2].is("{")))).collect();
    let mut loops: Vec<&Token> = Vec::new();
    let mut read = Vec::with_capacity(tokens.len());
    for line in token::lines(&tokens) {
        match line {
            [start, chart, name] if chart.is_any(&CHARTS) => {
                let name = name.text.trim_matches('"').replace(' ', "_");
                read.push(start.clone());
                read.extend(
                    token::plain(&format!("function {name}()"))
                        .into_iter()
                        .map(|word| Token { span: chart.span, ..word }),
                );
            }
            [start, main, chart, ..] if main.is_any(&MAIN) && chart.is_any(&CHARTS) => read.push(start.clone()),
            _ if !is_box(&line) => read.extend_from_slice(line),
            _ => {
                loops.retain(|head| labels[&head.key].0 < depth(line));
                for (at, token) in line.iter().enumerate() {
                    let Some(number) = number(token).filter(|_| labels.contains_key(&token.key)) else {
                        let is_idle = token.is(",") && read.last().is_some_and(|last: &Token| last.is("continue"));
                        read.extend((!is_idle).then(|| token.clone()));
                        continue;
                    };
                    // An arrow back to the hexagon takes the loop's next turn.
                    let is_next = loops.last().is_some_and(|head| head.key == token.key);
                    let (kind, text) = if is_next { (Kind::Word, "continue") } else { (Kind::Number, number) };
                    read.push(Token::new(kind, text, token.span, true));
                    let end = Span { start: token.span.end, ..token.span };
                    read.extend((at == 1 && line[2].is_spaced).then(|| Token::new(Kind::Sign, ".", end, false)));
                }
                loops.extend(labels[&line[1].key].1.then(|| &line[1]));
            }
        }
    }
    read
}
