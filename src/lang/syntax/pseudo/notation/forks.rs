//! A flowchart's question with its branches under it, each labelled «да» or «нет».

use super::token::{self, Token};
use super::vocabulary::core_role;

const YES: [&str; 4] = ["да", "yes", "da", "так"];
const NO: [&str; 3] = ["нет", "no", "net"];
const LINKS: [&str; 7] = [":", "->", "=>", "-", ")", "]", ","];

/// Whether a label that stands here says yes, and its length.
fn label(tokens: &[Token]) -> Option<(bool, usize)> {
    let at = usize::from(tokens.first()?.is_any(&["(", "[", "-"]));
    let word = tokens.get(at).filter(|word| word.is_any(&YES) || word.is_any(&NO))?;
    let links = tokens[at + 1..].iter().take(2).take_while(|link| link.is_any(&LINKS)).count();
    // `da, db = step` has two variables.
    if links == 1 && tokens[at + 1].is(",") && word.key.is_ascii() && tokens.get(at + 3).is_some_and(Token::assigns) {
        return None;
    }
    let is_alone = at == 0 && tokens.get(1).is_none_or(Token::is_newline) && word.text.chars().all(char::is_uppercase);
    (links > 0 || is_alone).then_some((word.is_any(&YES), at + 1 + links))
}

/// A labelled line whose branch may go on below it.
struct Branch {
    is_yes: bool,
    /// The margin of its label, as written.
    lead: usize,
    /// Where its code now starts, and where the lines under it must.
    column: usize,
    inner: usize,
    /// How far those lines are moved, since few students line them up past the label.
    shift: Option<usize>,
}

/// A line's margin, once it is moved with the branches that it is in.
fn moved(lead: usize, branches: &mut [Branch]) -> usize {
    let inside = branches.iter_mut().filter(|branch| branch.lead < lead);
    inside.fold(lead, |indent, branch| {
        indent + *branch.shift.get_or_insert(if indent < branch.column { branch.inner - indent } else { 0 })
    })
}

fn is_head(code: &[Token]) -> bool {
    let opens = |word: &Token| matches!(core_role(&word.key), "if" | "for" | "while" | "loop" | "repeat");
    code.first().is_some_and(opens) || code.last().is_some_and(|last| last.is_any(&["?", ":"]))
}

/// Ends each question with `?`, puts its «да» branch in a block under it, and makes `else` of «нет».
pub fn read(tokens: Vec<Token>) -> Vec<Token> {
    let has_label = |pair: &[Token]| pair[0].is_any(&["\n", "?"]) && label(&pair[1..]).is_some();
    if !(0..tokens.len()).any(|at| has_label(&tokens[at..])) {
        return tokens;
    }
    let mut lines: Vec<Vec<Token>> = Vec::new();
    // The lines of the questions whose «нет» may yet come.
    let mut questions: Vec<usize> = Vec::new();
    let mut branches: Vec<Branch> = Vec::new();
    for line in token::lines(&tokens) {
        let (lead, mut rest) = (line[0].indent(), &line[1..]);
        if rest.is_empty() {
            lines.push(line.to_vec());
            continue;
        }
        branches.retain(|branch| branch.lead <= lead);
        let sibling = branches.pop_if(|branch| branch.lead == lead);
        let mut indent = moved(lead, &mut branches).min(token::SIGHT);
        let mut start = if indent == lead { line[0].clone() } else { line[0].with_margin(&" ".repeat(indent)) };
        let above = lines.iter().rposition(|above| above.len() > 1);
        let is_asked = |above: &usize| {
            let is_test = lines[*above].iter().any(Token::compares) && line[1].is_any(&YES);
            is_test || lines[*above][0].indent() < indent || lines[*above].last().is_some_and(|last| last.is("?"))
        };
        if let Some((is_yes, length)) = label(rest) {
            let open = questions.iter().rposition(|&question| !is_yes && lines[question][0].indent() <= indent);
            // Of two questions above, one that stands right over the label is inside the other's «да».
            let is_outer = |at: &usize| lines[questions[*at]][0].indent() < indent;
            let open = (0..questions.len()).rfind(is_outer).filter(|_| !is_yes).or(open);
            let fresh = above.filter(is_asked).filter(|above| is_yes || lines[*above][lines[*above].len() - 1].is("?"));
            // The label may be repeated before each line of its branch.
            let is_asked_above = above.is_some_and(|above| lines[above].last().is_some_and(|last| last.is("?")));
            let earlier = sibling.filter(|branch| branch.is_yes == is_yes && !is_asked_above);
            if let Some(branch) = earlier {
                questions.retain(|&question| lines[question][0].indent() < branch.column);
                (indent, rest) = (branch.column, &rest[length..]);
            } else if let Some(question) = fresh.or(open.map(|at| questions[at])).or(above.filter(is_asked)) {
                ask(&mut lines[question]);
                questions.retain(|&other| other < question);
                if is_yes {
                    questions.push(question);
                } else {
                    lines.push([vec![lines[question][0].clone()], token::made("else", rest[0].span)].concat());
                    lines.last_mut().into_iter().for_each(|line| line[0].step = None);
                }
                (indent, rest) = (indent + token::written(&rest[..length]).chars().count() + 1, &rest[length..]);
            }
            if rest.len() + 1 < line.len() {
                start = start.with_margin(&" ".repeat(indent));
                let inner = indent + if is_head(rest) { 2 } else { 0 };
                branches.push(Branch { is_yes, lead, column: indent, inner, shift: None });
            }
        } else {
            questions.retain(|&question| lines[question][0].indent() < indent);
        }
        // `a > b?  да: b = a`, with no «нет» on its line.
        let is_last = |after: &[Token]| !after.iter().any(|word| word.is_any(&NO));
        let inline = (1..rest.len()).find_map(|at| {
            let (_, length) = label(&rest[at..]).filter(|(is_yes, _)| *is_yes && rest[at - 1].is("?"))?;
            is_last(&rest[at..]).then_some((at, length))
        });
        if let Some((at, length)) = inline {
            questions.push(lines.len());
            lines.push([std::slice::from_ref(&start), &rest[..at]].concat());
            start = Token { step: None, span: rest[at].span, ..start.with_margin(&" ".repeat(indent + 1)) };
            rest = &rest[at + length..];
        }
        lines.push([&[start], rest].concat());
    }
    lines.concat()
}

fn ask(question: &mut Vec<Token>) {
    question.pop_if(|last| last.is(":"));
    let is_inside_shape = matches!(&question[..], [.., mark, shape] if mark.is("?") && shape.is_any(&[">", "]"]));
    if let Some(last) = question.last().filter(|last| !last.is("?") && !is_inside_shape) {
        question.extend(token::made("?", last.span));
    }
}
