//! What C's `printf` makes of its values before they are laid out.

use super::cstring::{as_text, c_string};
use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::format;
use crate::lang::vm::Vm;

messages! {
    address() => "printing an address is not supported", "вывод адреса не поддерживается";
}

/// `(template, values…)`.
pub fn formatted(vm: &mut Vm, arguments: &[Value]) -> Result<String> {
    let template = c_string(vm, arguments[0])?;
    let mut values = arguments[1..].iter().map(|value| as_text(vm, *value)).collect::<Result<Vec<_>>>()?;
    let (mut rest, mut unused) = (template.as_str(), values.iter_mut());
    while let Some((_, after)) = rest.split_once('%') {
        let length = after.find(|mark: char| !"-+ 0123456789#.*hlLzI".contains(mark)).unwrap_or(after.len());
        let (marks, mut letters) = (&after[..length], after[length..].chars());
        let kind = letters.next();
        rest = letters.as_str();
        if kind != Some('%')
            && let Some(value) = unused.nth(marks.matches('*').count())
        {
            *value = as_passed(vm, *value, marks, kind.unwrap_or('?'))?;
        }
    }
    Ok(format::printf(vm, &template, &values)?.0)
}

/// A whole number has the width and the sign that its conversion says.
fn as_passed(vm: &mut Vm, value: Value, marks: &str, kind: char) -> Result<Value> {
    if kind == 'p' || kind != 's' && value.is(Kinds::POINTER | Kinds::LIST) {
        return Err(Interrupt::unsupported(address()));
    }
    if kind == 'b' || kind == 'n' || kind == 'a' || kind == 'r' {
        return Err(Interrupt::unsupported(format::bad_format(kind)));
    }
    let bits = if marks.contains(['l', 'L', 'z', 'I']) { 64 } else { 32 >> marks.matches('h').count().min(2) };
    match kind {
        'd' | 'i' | 'u' | 'x' | 'X' | 'o' if value.is(Kinds::INT | Kinds::CHAR) => {
            vm.wrapped(value, bits, matches!(kind, 'd' | 'i'))
        }
        'c' if let Value::Int(code) = value => super::strings::letter(vm, code.into()).map(Value::from),
        _ => Ok(value),
    }
}
