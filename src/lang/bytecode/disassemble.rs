use std::fmt::{self, Display};

use super::{Code, Instruction};

const FILLER: Instruction = Instruction::Jump { offset: 0 };

/// Lists the program's own functions, leaving out the prelude and the fillers.
impl Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, instruction) in self.instructions.iter().enumerate() {
            let function = self.function_at(position);
            if function.source.is_none() || position < function.entry as usize || *instruction == FILLER {
                continue;
            }
            let place = position - function.entry as usize;
            if place == 0 {
                writeln!(out, "{}({}):", function.name, function.signature.names.join(", "))?;
            }
            writeln!(out, "{place:4}  {instruction:?}")?;
        }
        Ok(())
    }
}
