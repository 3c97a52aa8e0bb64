//! Fields to look at and to play on.

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{Case, Cell, Diagnostic, Direction, Field, Move, Part, Reading, match3};

use crate::{Result, fault, shown};

pub fn field_of(rows: &[String]) -> Result<Field> {
    Field::from_rows("field", &rows.join("\n"))
}

pub fn part_numbered(number: usize) -> Result<Part> {
    Part::parse(&number.to_string()).map_err(Diagnostic::error)
}

#[derive(Deserialize)]
pub struct Sample {
    part: Option<usize>,
    seed: u64,
}

pub fn sample(Sample { part, seed }: Sample) -> Value {
    let case = match3::sample(part.and_then(Part::from_number).unwrap_or(Part::Four), seed);
    json!({"rows": case.field.rows(), "input": case.input.to_string()})
}

#[derive(Deserialize)]
pub struct Solve {
    part: usize,
    rows: Vec<String>,
    input: String,
}

pub fn solve(Solve { part, rows, input }: Solve) -> Result<Value> {
    let input = Some(input.as_str()).filter(|input| !input.is_empty());
    let case = Case::new(part_numbered(part)?, field_of(&rows)?, input)?;
    let answer = match3::solve(&case, Reading::default())?.answer();
    let steps = match3::steps(&case, &answer, Reading::default());
    Ok(json!({"panels": shown::panels(steps), "answer": answer.describe()}))
}

#[derive(Deserialize)]
pub struct Play {
    rows: Vec<String>,
    from: (i32, i32),
    to: (i32, i32),
}

/// The field at each moment of a move and of its cascade. An illegal move has none.
pub fn play(Play { rows, from, to }: Play) -> Result<Value> {
    let (mut field, into_empty) = (field_of(&rows)?, Reading::default().into_empty);
    let moves = Direction::ALL.map(|direction| Move::new(from.0, from.1, direction));
    let step = moves.into_iter().find(|step| step.to() == Cell::new(to.0, to.1));
    let step = step.ok_or_else(|| fault("the cells are not neighbours"))?;
    let (mut frames, mut popped) = (Vec::new(), 0);
    if field.is_legal(step, into_empty) {
        for mut wave in field.play(step, into_empty) {
            frames.push(wave.before.grid(&wave.popped));
            wave.before.clear(&wave.popped);
            frames.push(wave.before.grid(&[]));
            popped += wave.popped.len();
        }
        frames.push(field.grid(&[]));
    }
    Ok(json!({"step": step.to_string(), "frames": frames, "popped": popped}))
}
