//! The flat run of items between two braces, with what nesting needs to know of each.

use super::{Pair, Rule, child, has, place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Simple,
    Declaration,
    /// `name(a, b)`, which defines a function if a block follows.
    Signature,
    Braces,
    Begin,
    End,
    If,
    Elif,
    Else,
    While,
    Until,
    /// A loop whose head says how often it runs.
    Counted,
    /// A loop whose condition, if any, comes after the body.
    Do,
    Function,
    /// `algorithm Name`, which is a function only if a block follows.
    Title,
    Class,
    Switch,
    /// `case …`, `default` or a bare label.
    Arm,
    Try,
    /// `catch` or `finally`.
    Handler,
}

#[derive(Clone)]
pub struct Item<'i> {
    pub pair: Pair<'i>,
    pub kind: Kind,
    /// The blanks that start its line.
    pub margin: &'i str,
    pub starts_line: bool,
    pub colon: bool,
    /// Whether the head ends in a colon, `then` or `do`.
    pub opened: bool,
    pub before_semicolon: bool,
    pub before_comma: bool,
    /// The `if …` after a statement.
    pub condition: Option<Pair<'i>>,
}

impl Item<'_> {
    pub fn indent(&self, tab: usize) -> usize {
        self.margin.chars().fold(0, |column, blank| if blank == '\t' { (column / tab + 1) * tab } else { column + 1 })
    }

    pub fn opens_loop(&self) -> bool {
        self.kind == Kind::Begin && has(&self.pair, Rule::k_loop_begin)
    }
}

pub fn items<'i>(container: Pair<'i>) -> Vec<Item<'i>> {
    let text = container.get_input();
    let mut previous_end = container.as_span().start();
    let mut margin = None;
    let mut items = Vec::new();
    let mut pairs = container.into_inner().filter(|pair| pair.as_rule() != Rule::EOI).peekable();
    while let Some(pair) = pairs.next() {
        let mark =
            pairs.next_if(|next| matches!(next.as_rule(), Rule::times_mark | Rule::label_mark | Rule::trailing_if));
        let start = pair.as_span().start();
        let line = text[previous_end..start].rsplit_once('\n').map(|(_, line)| line);
        let starts_line = line.is_some() || margin.is_none();
        if starts_line {
            margin = Some(line.unwrap_or_else(|| start_of_line(text, start)));
        }
        let last = mark.as_ref().unwrap_or(&pair);
        previous_end = place(last).end as usize;
        let kind = match mark.as_ref().map(Pair::as_rule) {
            Some(Rule::times_mark) => Kind::Counted,
            // In Basic a colon separates statements.
            Some(Rule::label_mark) if !has(&pair, Rule::assign_op) => Kind::Arm,
            Some(_) => Kind::Simple,
            None => kind_of(&pair),
        };
        let colon = kind != Kind::Simple && has(last, Rule::colon) && text[..previous_end].ends_with(':');
        let opened = colon || has(last, Rule::k_then) || has(last, Rule::k_do) || has(last, Rule::pause);
        let after = text[previous_end..].trim_start_matches([' ', '\t']);
        let (before_semicolon, before_comma) = (after.starts_with(';'), after.starts_with(','));
        let condition = mark.filter(|mark| mark.as_rule() == Rule::trailing_if);
        items.push(Item {
            pair,
            kind,
            margin: margin.unwrap_or(""),
            starts_line,
            colon,
            opened,
            before_semicolon,
            before_comma,
            condition,
        });
    }
    items
}

/// What stands before an item that shares its line with the opening brace.
fn start_of_line(text: &str, start: usize) -> &str {
    let before = &text[text.ceil_char_boundary(start.saturating_sub(200))..start];
    before.rsplit('\n').next().unwrap_or("")
}

fn kind_of(pair: &Pair) -> Kind {
    match pair.as_rule() {
        Rule::braces => Kind::Braces,
        Rule::begin => Kind::Begin,
        Rule::end => Kind::End,
        Rule::if_head => Kind::If,
        Rule::elif_head => Kind::Elif,
        Rule::else_head => Kind::Else,
        Rule::while_head => Kind::While,
        Rule::until_head => Kind::Until,
        Rule::for_head => Kind::Counted,
        Rule::repeat_head if has(pair, Rule::chain) || has(pair, Rule::group) => Kind::Counted,
        Rule::repeat_head => Kind::Do,
        Rule::function_head | Rule::typed_function | Rule::bare_function if has(pair, Rule::values) => Kind::Simple,
        Rule::function_head if is_title(pair) => Kind::Title,
        Rule::function_head | Rule::typed_function | Rule::bare_function => Kind::Function,
        Rule::class_head => Kind::Class,
        Rule::switch_head => Kind::Switch,
        Rule::case_head | Rule::default_head => Kind::Arm,
        Rule::try_head => Kind::Try,
        Rule::catch_head | Rule::finally_head => Kind::Handler,
        Rule::declaration => Kind::Declaration,
        Rule::statement if is_signature(pair.as_str()) => Kind::Signature,
        _ => Kind::Simple,
    }
}

fn is_title(head: &Pair) -> bool {
    let names_program = |word: Pair| word.as_str() != "function";
    !has(head, Rule::parameters) && child(head, Rule::k_function).is_some_and(names_program)
}

fn is_signature(statement: &str) -> bool {
    let is_name = |text: &str| {
        text.trim().chars().all(super::words::is_word_character) && !text.trim().starts_with(char::is_numeric)
    };
    let Some((name, rest)) = statement.trim_end().split_once('(') else { return false };
    !name.is_empty() && is_name(name) && rest.strip_suffix(')').is_some_and(|inside| inside.split(',').all(is_name))
}
