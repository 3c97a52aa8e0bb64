//! What the name of a method makes it.

use super::attributes::{OF_OBJECT, OTHER_HOOKS};
use super::{Result, unsupported};
use crate::lang::syntax::ast::{Name, Role, Special};

messages! {
    special_method(name) => "the special method `{name}`", "специальный метод `{name}`";
}

/// The special methods that the machine or the library finds by their names.
const CALLED_BY_NAME: [&str; 22] = [
    "ne",
    "le",
    "ge",
    "hash",
    "next",
    "post_init",
    "enter",
    "exit",
    "bool",
    "int",
    "float",
    "abs",
    "round",
    "floor",
    "ceil",
    "pos",
    "invert",
    "format",
    "delitem",
    "reversed",
    "inspect",
    "name",
];
/// The same, each also with `r` or `i` before it.
const OPERATORS: [&str; 12] =
    ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift"];

pub fn role_by_name(name: &Name) -> Result<Role> {
    let Some(word) = name.text.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")) else {
        return Ok(Role::Instance);
    };
    Ok(Role::Special(match word {
        "init" => return Ok(Role::Constructor),
        "new" => return Ok(Role::Static),
        "eq" => Special::Equal,
        "lt" => Special::Less,
        "gt" => Special::Greater,
        "str" | "repr" => Special::Text,
        "len" => Special::Length,
        "contains" => Special::Contains,
        "iter" => Special::Iterate,
        "getitem" => Special::Index,
        "setitem" => Special::SetIndex,
        "call" => Special::Call,
        "add" => Special::Add,
        "sub" => Special::Subtract,
        "mul" => Special::Multiply,
        "neg" => Special::Negate,
        _ if CALLED_BY_NAME.contains(&word) => return Ok(Role::Instance),
        _ if OF_OBJECT.iter().chain(&OTHER_HOOKS).any(|hook| *hook == name.text) => return Ok(Role::Instance),
        _ if OPERATORS.contains(&word)
            || word.strip_prefix(['r', 'i']).is_some_and(|word| OPERATORS.contains(&word)) =>
        {
            return Ok(Role::Instance);
        }
        _ => return Err(unsupported(special_method(&name.text), name.span)),
    }))
}

/// Whether it is `__radd__` or one of its kin.
pub fn is_reflected(name: &Name) -> bool {
    name.text.strip_prefix("__r").and_then(|rest| rest.strip_suffix("__")).is_some_and(|word| OPERATORS.contains(&word))
}
