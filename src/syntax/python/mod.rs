use super::ast::Block;
use crate::diagnostic::{Diagnostic, Text};

pub fn parse(_text: &str, _warnings: &mut Vec<Diagnostic>) -> Result<Block, Diagnostic> {
    Err(Diagnostic::unsupported(Text::new("this dialect has no front end", "этот диалект не поддерживается")))
}
