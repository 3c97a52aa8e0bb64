//! Reading variables, items and fields, and writing items.
//!
//! An item's container is in the slot `a`, and its index is the slot `b` plus `number`.

use std::marker::PhantomData;

use super::{Making, Source};
use crate::lang::bytecode::{ClassId, ShapeId};
use crate::lang::runtime::{Form, Handle, Item, Seq, Str, Table, Value};
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::threaded::hot::kinds::*;
use crate::lang::vm::threaded::places::{Holder, Referred, field};
use crate::lang::vm::threaded::turn::Turn;

/// What a [`Holder`] has, if it is of this kind.
pub struct Read<H, K>(PhantomData<(H, K)>);

impl<H: Holder, K: Bare> Source for Read<H, K> {
    type Kind = K;

    #[inline(always)]
    fn get(turn: &Turn) -> Option<i64> {
        K::bare(H::value(turn)?)
    }
}

impl Making {
    pub fn common_read<H: Holder>(kind: Kind) -> Self {
        match kind {
            Kind::Int => Self::whole::<Read<H, Ints>>(),
            Kind::Real => Self::real::<Read<H, Reals>>(),
            Kind::Truth => Self::tested::<Read<H, Truths>>(),
            _ => Self::rare_read::<H>(kind),
        }
    }

    pub fn rare_read<H: Holder>(kind: Kind) -> Self {
        by_kind!(kind, |K| Self::alone::<Read<H, K>>())
    }
}

/// The way to a list.
pub trait Path {
    fn list(turn: &Turn) -> Option<Handle<Seq>>;
}

pub struct Direct;
/// The row of `a` at the slot `c` plus `by`.
pub struct InRow;

impl Path for Direct {
    #[inline(always)]
    fn list(turn: &Turn) -> Option<Handle<Seq>> {
        Some(handle(turn.slot(turn.op.a)))
    }
}

impl Path for InRow {
    #[inline(always)]
    fn list(turn: &Turn) -> Option<Handle<Seq>> {
        let rows = turn.object(Direct::list(turn)?)?;
        let row = rows.items.row(rows.position(turn.slot(turn.op.c).wrapping_add(turn.op.by.into())))?;
        if let Value::List(row) = *row { Some(row) } else { None }
    }
}

/// The loop may never read a row that is not there, so that only gets a handle which leads nowhere.
#[inline(always)]
pub fn find_row(turn: &mut Turn) -> Option<()> {
    turn.fill(turn.op.to, InRow::list(turn).map_or(-1, |row| row.number() as i64));
    turn.refund();
    turn.next()
}

/// A sum that overflows is far outside any list, and so is its wrapped value.
#[inline(always)]
fn index(turn: &Turn) -> i64 {
    turn.slot(turn.op.b).wrapping_add(turn.op.number)
}

#[inline(always)]
fn text<'t>(turn: &'t Turn) -> Option<&'t Str> {
    turn.object(handle(turn.slot(turn.op.a)))
}

#[inline(always)]
fn byte(turn: &Turn) -> Option<u8> {
    turn.vm.heap.ascii_at(handle(turn.slot(turn.op.a)), (index(turn) as u64).try_into().ok()?)
}

macro_rules! holders {
    ($($name:ident $(<$($type:ident: $bound:ident),*>)? = |$turn:ident| $value:expr;)*) => {$(
        pub struct $name$(<$($type),*>(PhantomData<($($type,)*)>))?;

        impl$(<$($type: $bound),*>)? Holder for $name$(<$($type),*>)? {
            #[inline(always)]
            fn value($turn: &Turn) -> Option<Value> {
                $value
            }
        }
    )*};
}

holders! {
    NumberedGlobal = |turn| turn.global(turn.op.number as usize);
    SteadyValue = |turn| turn.vm.steady.get(turn.op.number as usize).copied();
    ItemOf<P: Path, T: Item> = |turn| {
        let list = turn.object(P::list(turn)?)?;
        list.items.packed_at::<T>(list.position(index(turn)))
    };
    Character = |turn| Some(char::from(byte(turn)?).into());
    OneLetter = |turn| turn.vm.letters.get(usize::from(byte(turn)?)).copied();
    ListLength = |turn| Some(turn.object(Direct::list(turn)?).filter(|list| list.kind != ListKind::Grid)?.items.len().into());
    TextLength = |turn| Some(text(turn)?.length().into());
    Field = |turn| Some(field(turn.object(handle(turn.slot(turn.op.a)))?, turn.op)?.value);
}

/// Stores the slot `to` in a list whose items are stored as `T`, and have the shape that `target` names.
#[inline(always)]
pub fn store<P: Path, T: Item, K: Bare>(turn: &mut Turn) -> Option<()> {
    let (list, index, item, op) = (P::list(turn)?, index(turn), K::value(turn.slot(turn.op.to)), turn.op);
    let list = turn.heap().find_mut(list).filter(|list| list.element == ShapeId(op.target as u16))?;
    // With `flag`, a row may have been found before the loop. Looking at the old item waits for memory.
    if size_of::<T>() == size_of::<Value>()
        && op.flag
        && matches!(list.items.row(list.position(index))?, Value::List(_))
    {
        return None;
    }
    list.items.set_packed::<T>(list.position(index), item)?;
    turn.onward()
}

/// For a list of `int` that is too short to be packed.
#[inline(always)]
pub fn store_narrow<P: Path>(turn: &mut Turn) -> Option<()> {
    i32::try_from(turn.slot(turn.op.to)).ok()?;
    store::<P, Value, Ints>(turn)
}

#[inline(always)]
fn store_field_if<K: Bare>(turn: &mut Turn, takes: impl FnOnce(&Form) -> bool) -> Option<()> {
    let (object, value, op) = (handle::<Table>(turn.slot(turn.op.a)), K::value(turn.slot(turn.op.to)), turn.op);
    let fields = turn.heap().find_mut(object).filter(|fields| takes(&fields.form) && field(fields, op).is_some())?;
    *fields.value_mut(op.b.into()) = value;
    turn.onward()
}

/// Stores the slot `to` in a field that has no type.
#[inline(always)]
pub fn store_field<K: Bare>(turn: &mut Turn) -> Option<()> {
    store_field_if::<K>(turn, |form| form.value == ShapeId::UNTYPED)
}

/// The same for a field that the class in `target` declares.
#[inline(always)]
pub fn store_declared<K: Bare, const IS_NARROW: bool>(turn: &mut Turn) -> Option<()> {
    let (class, fits) = (turn.op.target as ClassId, !IS_NARROW || i32::try_from(turn.slot(turn.op.to)).is_ok());
    store_field_if::<K>(turn, |form| fits && form.class == class && !form.frozen)
}

/// Fills the slot of the register `a` with the object that it refers to.
#[inline(always)]
pub fn resolve(turn: &mut Turn) -> Option<()> {
    turn.fill(turn.op.a, Objects::bare(Referred::value(turn)?)?);
    turn.refund();
    turn.next()
}

/// Fills the slot of the register `a`.
#[inline(always)]
pub fn check<K: Bare>(turn: &mut Turn) -> Option<()> {
    turn.fill(turn.op.a, K::bare(turn.a())?);
    turn.refund();
    turn.next()
}

/// For a value of any kind, from the register `a`.
#[inline(always)]
pub fn move_any(turn: &mut Turn) -> Option<()> {
    turn.put(turn.op.to, turn.a());
    turn.onward()
}

#[inline(always)]
pub fn load_constant(turn: &mut Turn) -> Option<()> {
    turn.put(turn.op.to, *turn.vm.constants.get(turn.op.number as usize)?);
    turn.onward()
}
