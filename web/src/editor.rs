//! What the editor shows as a program is typed.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{Checked, Dialect, Kind, ParseOptions, Role, Source, Text, check, keywords, listings};

use crate::run::Tab;
use crate::shelf::Shelf;
use crate::{Result, shown, task};

/// Words of the real languages that pseudo-code does not have.
const OTHER_KEYWORDS: &str = "auto bool boolean char class double extends final float import include int integer \
    lambda long namespace new private program public static string struct this type unsigned uses using void yield \
    алг арг вещ знач кон лит лог нач рез сим таб цел";

#[derive(Deserialize)]
pub struct Program {
    name: String,
    text: String,
}

impl Program {
    pub fn source(self) -> Arc<Source> {
        Arc::new(Source::new(self.name, self.text))
    }
}

/// One of a student's parts. Places count in the text exactly as the editor has it.
pub fn examine(tab: Tab) -> Result<Value> {
    let config = task::config("")?;
    let companions = tab.program(&config).map(|program| program.companions).unwrap_or_default();
    let text = String::from_utf8_lossy(&Shelf::bytes(&tab.path())?).into_owned();
    let options = ParseOptions { companions, ..config.settings.common.parse };
    Ok(findings(&check(&Arc::new(Source::new(tab.path(), text)), &options)))
}

/// A game or a bot.
pub fn examine_alone(program: Program) -> Value {
    findings(&check(&program.source(), &ParseOptions::default()))
}

fn findings(checked: &Checked) -> Value {
    let source = &checked.source;
    let problems = checked.findings.iter().map(|finding| {
        let mut problem = shown::problem_in(source, finding);
        let is_its = |span| finding.kind == Kind::Repair && finding.span == Some(span);
        // Mends at one place come in the order in which they must be made.
        let mends = checked.repairs.iter().filter(|repair| is_its(repair.span)).map(|repair| {
            let [from, to] = [repair.span.start, repair.span.end].map(|byte| shown::offset(source, byte));
            json!({"from": from, "to": to, "insert": repair.now})
        });
        problem["mend"] = json!(Some(Vec::from_iter(mends)).filter(|mends| !mends.is_empty()));
        problem
    });
    json!({
        "dialect": checked.dialect.name(),
        "reading": checked.dialect.title(),
        "problems": Vec::from_iter(problems),
    })
}

#[derive(Deserialize)]
pub struct Hints {
    name: String,
    dialect: Option<String>,
}

pub fn vocabulary(Hints { name, dialect }: Hints) -> Value {
    let by_name = || Dialect::from_extension(Path::new(&name).extension()?.to_str()?);
    let dialect = dialect.as_deref().and_then(Dialect::from_name).or_else(by_name).unwrap_or(Dialect::Pseudo);
    // Pseudo-code borrows every language's library, whose names would drown its own.
    let is_offered = |has_help: bool| has_help || dialect != Dialect::Pseudo;
    let built_ins = listings(dialect)
        .filter(|listing| {
            matches!(listing.role, Role::Function | Role::Constant) && is_offered(listing.help().is_some())
        })
        .map(|listing| {
            let (usage, about) = listing.help().map(|help| (help.usage, Text::new(help.en, help.ru))).unzip();
            json!({"name": listing.name, "usage": usage, "about": about})
        });
    let keywords = keywords().iter().copied().chain(OTHER_KEYWORDS.split(' ')).filter(|word| word.chars().count() > 1);
    json!({"dialect": dialect.name(), "keywords": Vec::from_iter(keywords), "builtIns": Vec::from_iter(built_ins)})
}
