//! The members that a value lists, in JavaScript's order: indices rising, then the rest as they came.

use super::arrays::{ARRAY, is_hole};
use crate::lang::bytecode::{Kinds, Member, PLAIN_CLASS};
use crate::lang::runtime::{Result, Value, size_from};
use crate::lang::vm::Vm;

pub type Members = Vec<(Value, Value)>;

/// In a descriptor, how many members come before its own.
const PLACE: &str = "place";

/// A value's own keys and values.
pub fn members(vm: &mut Vm, value: Value) -> Result<Members> {
    listed(vm, value, true)
}

/// The same, with no getter called for its value.
pub fn names(vm: &mut Vm, value: Value) -> Result<Members> {
    listed(vm, value, false)
}

/// How a key that is a symbol is printed.
pub fn symbol_name(vm: &Vm, key: Value) -> Option<&str> {
    Some(vm.as_str(key).filter(|name| name.starts_with("Symbol("))?.rsplit_once('#')?.0)
}

/// The members under symbols.
pub fn symbols(vm: &mut Vm, value: Value) -> Result<Members> {
    let Value::Object(object) = value else { return Ok(Vec::new()) };
    Ok(vm.pairs(object)?.into_iter().filter(|&(key, _)| symbol_name(vm, key).is_some()).collect())
}

/// Lets a member that is about to get a descriptor keep its place.
pub fn note_place(vm: &mut Vm, object: Value, key: Value, descriptor: Value) -> Result<()> {
    let all = in_order_of_arrival(vm, object, false)?;
    let place =
        all.iter().position(|own| own.0 == key || vm.as_str(key).is_some_and(|key| vm.as_str(own.0) == Some(key)));
    let name = vm.new_text(PLACE)?;
    vm.insert(vm.table(descriptor)?, name, place.unwrap_or(all.len()).into()).map(drop)
}

fn listed(vm: &mut Vm, value: Value, reads: bool) -> Result<Members> {
    let mut members = match value {
        Value::Object(_) => in_order_of_arrival(vm, value, reads)?,
        // Only a `Map` has its entries apart from its members.
        Value::Dict(table) if !vm.heap[table].form.by_identity => return vm.pairs(table),
        _ if value.is(ARRAY | Kinds::STRING) => {
            let items = vm.items(value)?.into_iter().enumerate();
            vm.charge(8 * items.len())?;
            let items = Members::from_iter(
                items.filter(|&(_, item)| !is_hole(vm, value, item)).map(|(at, item)| (at.into(), item)),
            );
            let named = vm.extras_of(value)?.map(|named| vm.pairs(named)).transpose()?;
            return Ok([items, named.unwrap_or_default()].concat());
        }
        _ => return Ok(Vec::new()),
    };
    // A prototype's `constructor`, an error's `message`, private fields and symbols are hidden.
    let is_error = vm.error_name(value).is_some();
    let has_class = matches!(value, Value::Object(table) if vm.heap[table].form.class != PLAIN_CLASS);
    members.retain(|&(key, member)| match vm.as_str(key) {
        Some("constructor") => !member.is(Kinds::FUNCTION),
        Some("message") => !is_error,
        Some(name) if name.starts_with('#') => !has_class,
        _ => symbol_name(vm, key).is_none(),
    });
    members.sort_by_key(|(key, _)| key.as_int().and_then(|index| u32::try_from(index).ok()).unwrap_or(u32::MAX));
    Ok(members)
}

/// An object's plain members, with the accessors of a literal and the described ones in their places.
fn in_order_of_arrival(vm: &mut Vm, object: Value, reads: bool) -> Result<Members> {
    let table = vm.table(object)?;
    let (mut members, mut others) = (vm.pairs(table)?, Vec::new());
    let class = vm.code().class(vm.heap[table].form.class);
    let of_literal = if class.name.starts_with("%Object") { class.members.clone() } else { Vec::new() };
    for &(constant, _) in &of_literal {
        let Some(name) = vm.code().name(constant).strip_prefix("%place ").map(String::from) else { continue };
        let (key, marker) = (vm.new_text(&name)?, vm.new_text(&format!("%place {name}"))?);
        let getter = of_literal.iter().find_map(|own| match own.1 {
            Member::Getter(getter) if reads && vm.code().name(own.0) == name => Some(Value::Overloads(getter.into())),
            _ => None,
        });
        let value = getter.map_or(Ok(Value::Undefined), |getter| vm.call(getter, &[object]))?;
        let place = vm.shared_member(object, marker)?;
        others.push((place.and_then(Value::as_int), key, value));
    }
    for (key, descriptor) in vm.descriptors(object)?.map(|all| vm.pairs(all)).transpose()?.unwrap_or_default() {
        let descriptor = vm.table(descriptor)?;
        if vm.setting(descriptor, "enumerable") == Value::True {
            let value = if reads { vm.read_described(descriptor, object)? } else { vm.setting(descriptor, "value") };
            others.push((vm.setting(descriptor, PLACE).as_int(), key, value));
        }
    }
    others.sort_by_key(|other| other.0);
    vm.charge(others.len() * members.len() / 8)?;
    for (place, key, value) in others {
        members.insert(size_from(place.unwrap_or(0)).min(members.len()), (key, value));
    }
    Ok(members)
}
