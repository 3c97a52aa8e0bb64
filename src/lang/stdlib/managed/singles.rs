//! A `float` is held as the real of the same value, which would print with too many digits.

use crate::lang::bytecode::{PLAIN_CLASS, Reals};
use crate::lang::runtime::{Result, Seq, Value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::{REAL_TEXT_STEPS, Vm, significant_text};

pub const ROWS: &[Builtin] = &[function(&[Helper::ShortSingle.name()], 1..=1, |vm, given| shortened(vm, given[0]))];

/// What prints as the value would, if each real in it that a `float` can hold were one.
fn shortened(vm: &mut Vm, value: Value) -> Result<Value> {
    match value {
        Value::Real(real) if f64::from(real.get() as f32) == real.get() => short_real(vm, real.get()),
        Value::List(_) | Value::Set(_) | Value::Tuple(_) => {
            let items = vm.items(value)?;
            let short = items.iter().map(|&item| vm.deeper(|vm| shortened(vm, item))).collect::<Result<Vec<_>>>()?;
            match value {
                _ if short == items => Ok(value),
                Value::Tuple(own) => {
                    vm.new_seq(Seq { items: short.into(), owner: None, ..vm.heap[own] }).map(Value::Tuple)
                }
                _ => vm.new_list(short),
            }
        }
        Value::Dict(_) => shortened_entries(vm, value),
        Value::Object(object) if vm.heap[object].form.class == PLAIN_CLASS => shortened_entries(vm, value),
        other => Ok(other),
    }
}

fn shortened_entries(vm: &mut Vm, value: Value) -> Result<Value> {
    let (original, copy) = (vm.table(value)?, vm.new_table());
    vm.heap[copy].form.pairs = vm.heap[original].form.pairs;
    for (key, item) in vm.pairs(original)? {
        let (key, item) = vm.deeper(|vm| Ok((shortened(vm, key)?, shortened(vm, item)?)))?;
        vm.insert(copy, key, item)?;
    }
    Ok(if matches!(value, Value::Dict(_)) { Value::Dict(copy) } else { Value::Object(copy) })
}

fn short_real(vm: &mut Vm, real: f64) -> Result<Value> {
    vm.charge(REAL_TEXT_STEPS)?;
    let (single, reals) = (real as f32, vm.user_rules().style.reals);
    let written = match reals {
        Reals::Java if single.abs() == f32::from_bits(1) => format!("{single:.1e}"),
        Reals::Java => format!("{single:e}"),
        _ => format!("{single:.6e}"),
    };
    let short: f64 = written.parse().unwrap_or(real);
    // .NET turns to an exponent sooner for a `float`.
    if reals == Reals::DotNet && (1e7..1e15).contains(&short.abs()) {
        return vm.new_text(&significant_text(short, 7).replace('e', "E"));
    }
    Ok(short.into())
}
