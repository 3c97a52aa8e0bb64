//! Sets and dictionaries.

use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::dotnet::lists::{COLLECTION, is_collection};
use crate::lang::stdlib::dotnet::tables::{dictionary, is_subset, new_set, retain, value_or_default};
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::syntax::ast::{BinaryOp, Helper};
use crate::lang::vm::Vm;

/// A smaller set is simply copied.
const LARGE: usize = 32;

pub const ROWS: &[Builtin] = &[
    function(&[Helper::Set.name()], 1..=1, |vm, args| copy_of(vm, args[0])),
    function(&[Helper::Union.name()], 2..=2, |vm, args| {
        let set = copy_of(vm, args[0])?;
        vm.add_all(set, args[1]).map(|()| set)
    }),
    function(&[Helper::Difference.name()], 2..=2, |vm, args| sifted(vm, args, false)),
    function(&[Helper::Intersection.name()], 2..=2, |vm, args| match *args {
        [Value::Set(set), others] if vm.heap[set].len() > LARGE => {
            let others = if others.is(Kinds::SET) { others } else { copy_of(vm, others)? };
            vm.binary(BinaryOp::BitAnd, args[0], others)
        }
        _ => sifted(vm, args, true),
    }),
    function(&[Helper::IsLargeSet.name()], 1..=1, |vm, args| {
        Ok(matches!(args[0], Value::Set(set) if vm.heap[set].form.by_value && vm.heap[set].len() > LARGE).into())
    }),
    function(&[Helper::SymmetricDifference.name()], 2..=2, |vm, args| {
        let (set, others) = (sifted(vm, args, false)?, sifted(vm, &[args[1], args[0]], false)?);
        vm.add_all(set, others).map(|()| set)
    }),
    function(&[Helper::Subset.name()], 2..=2, is_subset),
    function(&["HSet", "SetOf"], 0..=MANY, |vm, args| gathered(vm, args).and_then(|items| new_set(vm, items, false))),
    function(&["SSet"], 0..=MANY, |vm, args| gathered(vm, args).and_then(|items| new_set(vm, items, true))),
    method(COLLECTION, &["ToSortedSet"], 1..=1, |vm, args| new_set(vm, args[0], true)),
    method(COLLECTION, &["ToSet"], 1..=1, |vm, args| new_set(vm, args[0], false)),
    function(&["Dict"], 0..=MANY, |vm, args| gathered(vm, args).and_then(|pairs| dictionary(vm, &[pairs]))),
    method(Kinds::DICT, &["Get"], 2..=3, value_or_default),
];

/// A copy of a set, or the Pascal set that a list in brackets stands for.
fn copy_of(vm: &mut Vm, items: Value) -> Result<Value> {
    if items.is(Kinds::SET) {
        return vm.shallow_copy(items);
    }
    let set = new_set(vm, items, true)?;
    vm.set_by_value(set, true);
    Ok(set)
}

fn sifted(vm: &mut Vm, args: &[Value], among: bool) -> Result<Value> {
    let set = copy_of(vm, args[0])?;
    retain(vm, set, args[1], among).map(|()| set)
}

/// The arguments as a list, unless they are one collection already.
fn gathered(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    match *args {
        [many] if is_collection(vm, many) => Ok(many),
        _ => vm.new_list(args.to_vec()),
    }
}
