//! Variables, items and fields.

use super::Operand::{self, In};
use super::Translator;
use super::ordinary::reach;
use crate::lang::bytecode::Instruction::{self, *};
use crate::lang::bytecode::{Method, Register, ShapeId, SiteId};
use crate::lang::runtime::{LetterCode, Packing, Seq, Table, Value};
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::shortcuts::{QUICK_STEPS, direct_method, fits};
use crate::lang::vm::threaded::Op;
use crate::lang::vm::threaded::hot::flow::Trust;
use crate::lang::vm::threaded::hot::handlers::*;
use crate::lang::vm::threaded::hot::kinds::*;
use crate::lang::vm::threaded::hot::nodes::{Action, Node};
use crate::lang::vm::threaded::hot::opening::Steady;
use crate::lang::vm::threaded::places::Referred;

#[derive(Clone, Copy)]
enum Container {
    Local(Register),
    Global(u8),
}

/// An index, and what is added to it.
type Subscript = (Operand, i8);

impl Translator<'_> {
    pub(super) fn access(&mut self, instruction: Instruction) -> Option<()> {
        use Container::*;
        let numbered = |number: u16| Op { number: number.into(), ..self.blank() };
        let (container, row, index) = match instruction {
            // Nothing else fails less.
            _ if self.is_doubted() => return None,
            GetGlobal { to, global } => {
                let sample = self.vm.globals[usize::from(global)];
                return self.make(
                    Making::common_read::<NumberedGlobal>(Kind::of(sample)?),
                    to,
                    sample,
                    numbered(global),
                );
            }
            GetSteady { to, native } => {
                let sample @ Value::Int(_) = self.vm.steady[usize::from(native)] else { return None };
                return self.make(Making::tested::<Read<SteadyValue, Ints>>(), to, sample, numbered(native));
            }
            Load { to, reference } => {
                let (sample, a) = (self.vm.peek(self.sample(In(reference))), self.register(reference));
                return self.make(
                    Making::rare_read::<Referred>(Kind::of(sample)?),
                    to,
                    sample,
                    Op { a, ..self.blank() },
                );
            }
            GetMember { to, object, site, .. } => return self.field(to, object, site),
            SetMember { object, from, site, .. } => return self.set_field(object, from, site),
            Length { to, a, .. } => return self.length(to, a, true),
            Count { to, a, .. } if self.kind(In(a))? != Kind::Tuple => return self.length(to, a, self.rules.has_chars),

            CallMethod { to, first, count: 2, site, refers: false } => return self.item_by_method(to, first, site),

            GetIndex { object, index, .. } | SetIndex { object, index, .. } => (Local(object), None, (In(index), 0)),
            GetIndexInt { object, index: index @ 0.., .. } => (Local(object), None, (index.into(), 0)),
            TryItem { object, index, shift, .. } | TrySetItem { object, index, shift, .. } => {
                (Local(object), None, (In(index), shift))
            }
            TryGlobalItem { global, index, shift, .. } | TrySetGlobalItem { global, index, shift, .. } => {
                (Global(global), None, (In(index), shift))
            }
            TryCell { object, indices: [x, y], shifts: [by, shift], .. }
            | TrySetCell { object, indices: [x, y], shifts: [by, shift], .. } => {
                (Local(object), Some((In(x), by)), (In(y), shift))
            }
            TryGlobalCell { global, indices: [x, y], shifts: [by, shift], .. }
            | TrySetGlobalCell { global, indices: [x, y], shifts: [by, shift], .. } => {
                (Global(global), Some((In(x), by)), (In(y), shift))
            }
            _ => return None,
        };
        self.plan.next = self.goal(self.line.position + 1 + usize::from(reach(instruction)));
        let (a, mut sample) = self.container(container)?;
        let mut op = Op { a, b: self.slot_of_int(index.0)?, number: index.1.into(), ..self.blank() };
        if let Some(row) = row {
            let rows = self.seq(sample).filter(|rows| rows.items.packing() == Packing::Values)?;
            sample = self.item(rows, row).filter(|&row| Kind::of(row) == Some(Kind::List))?;
            (op.c, op.by) = (self.slot_of_int(row.0)?, row.1);
        }
        match instruction {
            GetIndex { to, .. }
            | GetIndexInt { to, .. }
            | TryItem { to, .. }
            | TryGlobalItem { to, .. }
            | TryCell { to, .. }
            | TryGlobalCell { to, .. } => self.read(to, sample, index, row.is_some(), op),
            SetIndex { from, .. }
            | TrySetItem { from, .. }
            | TrySetGlobalItem { from, .. }
            | TrySetCell { from, .. }
            | TrySetGlobalCell { from, .. } => self.write(from, sample, index, row.is_some(), op),
            _ => None,
        }
    }

    /// As `list.get(i)` and `text.charAt(i)`.
    fn item_by_method(&mut self, to: Register, first: Register, site: SiteId) -> Option<()> {
        let (container, index) = (self.sample(In(first)), (In(first + 1), 0));
        let gives_letters = self.rules.has_chars && self.rules.text_base == 0;
        direct_method(self.vm.code(), site, container)?.method.filter(|&method| method == Method::Item)?;
        let op = Op { a: self.slot(In(first))?, b: self.slot_of_int(index.0)?, ..self.blank() };
        self.read(to, container, index, false, op).filter(|()| gives_letters || matches!(container, Value::List(_)))?;
        self.plan.nodes.last_mut().map(|node| node.steps = 1 + QUICK_STEPS as u8)
    }

    /// Its slot and its sample.
    fn container(&mut self, container: Container) -> Option<(Register, Value)> {
        let (variable, held) = match container {
            Container::Global(global) => (Steady::Global(global.into()), Value::Unset),
            Container::Local(register) => match self.fact(register) {
                fact if matches!(fact.sample, Value::Reference(_)) && fact.trust == Trust::Opened => {
                    (Steady::Referent(self.register(register)), fact.sample)
                }
                fact => return Some((self.slot(In(register))?, fact.sample)),
            },
        };
        self.opening.array(self.vm, variable, |_| held)
    }

    fn item(&self, seq: &Seq, (index, shift): Subscript) -> Option<Value> {
        let position = self.sample(index).as_int().map(|index| seq.position(index.wrapping_add(shift.into())));
        position.and_then(|position| seq.items.at(position)).or(seq.items.front())
    }

    fn read(&mut self, to: Register, container: Value, index: Subscript, is_in_row: bool, op: Op) -> Option<()> {
        if let Value::Text(text) = container {
            self.vm.heap.ascii_at(text, 0)?;
            let op = Op { number: op.number - i64::from(self.rules.text_base), ..op };
            match self.rules.has_chars {
                true => self.make(Making::tested::<Read<Character, Chars>>(), to, '\0'.into(), op),
                false => self.make(Making::alone::<Read<OneLetter, Texts>>(), to, container, op),
            };
            self.plan.nodes.last_mut()?.steps += 1;
            return Some(());
        }
        let seq = self.seq(container)?;
        let (packing, sample) = (seq.items.packing(), self.item(seq, index)?);
        let direct = reader::<Direct>(packing, Kind::of(sample)?)?;
        if !is_in_row {
            return self.make(direct, to, sample, op);
        }
        self.make(reader::<InRow>(packing, Kind::of(sample)?)?, to, sample, op);
        let node = self.plan.nodes.last_mut()?;
        (node.steps, node.with_row) = (2, Some(Action::Make(direct)));
        Some(())
    }

    fn write(&mut self, from: Register, container: Value, index: Subscript, is_in_row: bool, op: Op) -> Option<()> {
        let (list, item) =
            (self.seq(container).filter(|_| matches!(container, Value::List(_)))?, self.sample(In(from)));
        let (packing, element, kind) = (list.items.packing(), list.element, Kind::of(item)?);
        if matches!(self.item(list, index), Some(Value::List(_))) || (kind != Kind::Int && !fits(element, item)) {
            return None;
        }
        let direct = writer::<Direct>(packing, element, kind)?;
        if packing == Packing::Values {
            self.forget_referents();
        }
        let flag = self.listing.lines.iter().any(|line| {
            matches!(
                self.vm.instructions[line.position],
                TryCell { .. } | TrySetCell { .. } | TryGlobalCell { .. } | TrySetGlobalCell { .. }
            )
        });
        let op = Op { to: self.slot(In(from))?, target: element.0.into(), flag, ..op };
        self.plan.nodes.push(match is_in_row {
            true => Node { with_row: Some(direct), ..Node::new(writer::<InRow>(packing, element, kind)?, op) },
            false => Node::new(direct, op),
        });
        Some(())
    }

    fn length(&mut self, to: Register, a: Register, takes_text: bool) -> Option<()> {
        let making = match self.sample(In(a)) {
            Value::Text(_) if takes_text => Making::tested::<Read<TextLength, Ints>>(),
            other if self.seq(other)?.kind != ListKind::Grid => Making::tested::<Read<ListLength, Ints>>(),
            _ => return None,
        };
        let op = Op { a: self.slot(In(a))?, ..self.blank() };
        self.make(making, to, Value::Int(0), op)
    }

    fn field(&mut self, to: Register, object: Register, site: SiteId) -> Option<()> {
        let (op, fields) = self.at_field(object, site)?;
        let sample = fields.slots()[usize::from(op.b)].value;
        self.make(Making::common_read::<Field>(Kind::of(sample)?), to, sample, op)
    }

    fn set_field(&mut self, object: Register, from: Register, site: SiteId) -> Option<()> {
        let (op, fields) = self.at_field(object, site)?;
        let (item, class) = (self.sample(In(from)), fields.form.class);
        let run = if fields.form.value == ShapeId::UNTYPED {
            by_kind!(Kind::of(item)?, |K| handler!(store_field::<K>))
        } else {
            match (self.vm.code().class(class).fields.get(usize::from(op.b))?.1, Kind::of(item)?) {
                (ShapeId::INT, Kind::Int) => handler!(store_declared::<Ints, true>),
                (ShapeId::LONG, Kind::Int) => handler!(store_declared::<Ints, false>),
                (ShapeId::REAL, Kind::Real) => handler!(store_declared::<Reals, false>),
                _ => return None,
            }
        };
        let op = Op { to: self.slot(In(from))?, target: class.into(), ..op };
        self.add(Action::Run(run), op)
    }
}

impl<'a> Translator<'a> {
    /// An op with the object in the slot `a`, the place of its field in `b` and its name in `number`, and that object.
    fn at_field(&mut self, object: Register, site: SiteId) -> Option<(Op, &'a Table)> {
        let (vm, fact, a) = (self.vm, self.fact(object), self.register(object));
        let name = vm.constants[usize::from(vm.code().sites[usize::from(site)].name)];
        let held = if fact.sample == Value::Unset { fact.referent } else { vm.peek(fact.sample) };
        let (Value::Object(fields), (_, number)) = (held, Kind::split(name)?) else { return None };
        let fields = vm.heap.find(fields)?;
        let b = fields.field_slot(name)? as u8;
        if let Value::Object(_) = fact.sample {
            self.slot(In(object))?;
        } else if !std::mem::replace(&mut self.facts.get_mut(usize::from(a))?.is_resolved, true) {
            self.add(Action::Prepare(handler!(resolve)), Op { a, ..self.blank() });
        }
        Some((Op { a, b, number, ..self.blank() }, fields))
    }

    pub(super) fn seq(&self, value: Value) -> Option<&'a Seq> {
        let (Value::List(seq) | Value::Tuple(seq)) = value else { return None };
        self.vm.heap.find(seq).filter(|seq| !seq.items.has_gap())
    }
}

fn reader<P: Path>(packing: Packing, kind: Kind) -> Option<Making> {
    Some(match (packing, kind) {
        (Packing::Values, _) => Making::common_read::<ItemOf<P, Value>>(kind),
        (Packing::Ints, Kind::Int) => Making::whole::<Read<ItemOf<P, i32>, Ints>>(),
        (Packing::Longs, Kind::Int) => Making::whole::<Read<ItemOf<P, i64>, Ints>>(),
        (Packing::Reals, Kind::Real) => Making::real::<Read<ItemOf<P, f64>, Reals>>(),
        (Packing::Truths, Kind::Truth) => Making::tested::<Read<ItemOf<P, bool>, Truths>>(),
        (Packing::Letters, Kind::Char) => Making::tested::<Read<ItemOf<P, LetterCode>, Chars>>(),
        _ => return None,
    })
}

/// For a list that takes this kind as it is.
fn writer<P: Path>(packing: Packing, element: ShapeId, kind: Kind) -> Option<Action> {
    Some(Action::Run(match (packing, element, kind) {
        (Packing::Ints, ShapeId::INT, Kind::Int) => handler!(store::<P, i32, Ints>),
        (Packing::Longs, ShapeId::LONG, Kind::Int) => handler!(store::<P, i64, Ints>),
        (Packing::Reals, _, Kind::Real) => handler!(store::<P, f64, Reals>),
        (Packing::Truths, _, Kind::Truth) => handler!(store::<P, bool, Truths>),
        (Packing::Letters, _, Kind::Char) => handler!(store::<P, LetterCode, Chars>),
        (Packing::Values, ShapeId::INT, Kind::Int) => handler!(store_narrow::<P>),
        (Packing::Values, ..) if kind != Kind::Int || fits(element, Value::Int(i64::MIN)) => {
            by_kind!(kind, |K| handler!(store::<P, Value, K>))
        }
        _ => return None,
    }))
}
