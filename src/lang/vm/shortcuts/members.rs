//! The fields and methods of objects, and the choice among overloads.

use super::set_entry;
use crate::lang::bytecode::{
    Candidate, ClassId, Code, ConstantId, Direct, Function, Member, Overloads, ShapeId, SiteId, Target,
};
use crate::lang::runtime::{Handle, Heap, Table, Value};

/// The plain method that a call site found last time.
#[derive(Clone, Copy, Default)]
pub struct KnownMethod {
    class: ClassId,
    /// Counts the receiver, so 0 fits no call.
    count: u8,
    entry: u32,
    /// How many fields the class declares, if none of them has the method's name.
    harmless_fields: Option<u8>,
}

impl KnownMethod {
    pub fn entry_for(self, count: u8) -> Option<u32> {
        (self.count == count).then_some(self.entry)
    }
}

/// The entry of an object's method that has no overloads and takes exactly these arguments.
#[inline(always)]
pub fn plain_method(
    code: &Code,
    constants: &[Value],
    known: &mut [KnownMethod],
    object: &Table,
    (site, count): (SiteId, u8),
) -> Option<u32> {
    let (known, class) = (&mut known[usize::from(site)], object.form.class);
    if (known.class, known.count) != (class, count) {
        *known = find_method(code, class, site, count)?;
    }
    let is_hidden = known.harmless_fields.map(usize::from) != Some(object.slots().len())
        && object.field_slot(constants[usize::from(code.sites[usize::from(site)].name)]).is_some();
    (!is_hidden).then_some(known.entry)
}

#[inline(never)]
fn find_method(code: &Code, class: ClassId, site: SiteId, count: u8) -> Option<KnownMethod> {
    let name = code.sites[usize::from(site)].name;
    let &(_, Member::Method(method)) = code.class(class).members.iter().find(|member| member.0 == name)? else {
        return None;
    };
    let [Candidate { target: Target::Function(function), .. }] = code.overloads[usize::from(method)].candidates[..]
    else {
        return None;
    };
    let function = &code.functions[usize::from(function)];
    let fields = &code.class(class).fields;
    let harmless_fields = fields.len().try_into().ok().filter(|_| fields.iter().all(|field| field.0 != name));
    let known = KnownMethod { class, count, entry: function.entry, harmless_fields };
    (function.signature.exact == Some(count)).then_some(known)
}

/// The length of a view, which its first field gives.
#[inline(never)]
pub fn length_of_view(heap: &Heap, view: Handle<Table>) -> Option<usize> {
    match heap.find(view)?.field_at(0, heap.sized_by?)? {
        Value::Int(count) => count.try_into().ok(),
        Value::List(list) => Some(heap.find(list)?.items.len()),
        Value::Dict(table) => Some(heap.find(table)?.len()),
        _ => None,
    }
}

/// The built-in that a site runs on this receiver, whatever its other arguments are.
#[inline(always)]
pub fn direct_method(code: &Code, site: SiteId, receiver: Value) -> Option<Direct> {
    let [list, dict, set, text] = &code.sites[usize::from(site)].direct;
    *match receiver {
        Value::List(_) => list,
        Value::Dict(_) => dict,
        Value::Set(_) => set,
        Value::Text(_) => text,
        _ => return None,
    }
}

/// How many of a plain call's arguments a function takes, if they need no binding.
#[inline(always)]
pub fn taken_as_they_are(Function { signature, .. }: &Function, count: u8) -> Option<u8> {
    signature.exact.filter(|&exact| (exact == count || (exact < count && signature.lenient)) && !signature.takes_this)
}

/// The first overload that takes this many arguments, if they fit it.
#[inline(never)]
pub fn first_overload(overloads: &Overloads, arguments: &[Value]) -> Option<Target> {
    let first =
        overloads.candidates.iter().find(|candidate| (candidate.least..=candidate.most).contains(&arguments.len()))?;
    arguments.iter().zip(&first.kinds).all(|(value, &kinds)| value.is(kinds)).then_some(first.target)
}

/// Gives an object a field whose name means nothing to its class.
#[inline(never)]
pub fn add_field(
    heap: &mut Heap,
    code: &Code,
    object: Handle<Table>,
    (name, key): (ConstantId, Value),
    value: Value,
) -> Option<()> {
    let form = &heap[object].form;
    if form.value != ShapeId::UNTYPED || code.class(form.class).members.iter().any(|member| member.0 == name) {
        return None;
    }
    set_entry(heap, object, key, value)
}
