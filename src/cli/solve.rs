use std::path::PathBuf;

use serde_json::json;

use super::console::{Console, Outcome, Status};
use super::values;
use crate::tasks::match3::{self, Answer, Case};
use crate::worlds::field::{Part, Readings};

messages! {
    popped(count) => "balls popped: {count}", "лопнуло шариков: {count}";
}

/// Give the right answer to a part on a field
#[derive(clap::Args)]
pub struct Arguments {
    /// The part, 1 to 5
    #[arg(long, value_name = "N", value_parser = values::part)]
    part: Part,
    /// The field: rows of digits, top row first
    #[arg(long, value_name = "FILE", required_unless_present = "rows")]
    field: Option<PathBuf>,
    /// The field itself, in place of a file, such as 112/231
    #[arg(long, value_name = "ROWS", conflicts_with = "field")]
    rows: Option<String>,
    /// The move in part 1, such as "0 4 up", or the cell in part 2
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// Pin a reading of the rules, such as score=total
    #[arg(long, value_name = "NAME=VALUE")]
    reading: Vec<String>,
    /// Draw the move and every wave of its cascade
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, console: &Console) -> Outcome {
    let reading = Readings::default().with_flags(&arguments.reading)?.first();
    let field = values::field(arguments.field.as_deref(), arguments.rows.as_deref(), console)?;
    let field = field.expect("clap requires one of the two");
    let case = Case::new(arguments.part, field, arguments.input.as_deref())?;
    case.warning().iter().for_each(|warning| console.report(warning));
    let answer = match3::solve(&case, reading)?.answer();

    let (lang, colour) = (console.lang, console.colour());
    let mut text = String::new();
    if arguments.json {
        let mut report = json!({"part": case.part.number(), "answer": answer.to_json(&case.field)});
        if let Answer::Field(field) = &answer {
            report["field"] = field.rows().into();
        }
        text = report.to_string();
    } else {
        if arguments.explain {
            text = format!("{}\n", match3::explain(&case, &answer, reading, lang, colour));
        }
        text += &match &answer {
            Answer::Field(field) => {
                let gone = answer.cells(&case.field);
                let drawing = if arguments.explain { Default::default() } else { field.draw(&gone, colour) };
                format!("{drawing}{}", popped(gone.len()).get(lang))
            }
            _ => answer.describe().get(lang).to_owned(),
        };
    }
    console.print(&(text + "\n"))?;
    Ok(Status::Success)
}
