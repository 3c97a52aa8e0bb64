//! `format`, `str.format` and `%`.

use super::objects::get_attribute;
use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::format::{self, Align, Field, take_number, take_one_of};
use crate::lang::stdlib::common::{bad_value, text};
use crate::lang::stdlib::{Builtin, MANY, function, method};
use crate::lang::syntax::ast::BinaryOp;
use crate::lang::syntax::ast::Helper;
use crate::lang::vm::Vm;

messages! {
    lone_brace() =>
        "a brace in the format has no pair; write it twice to show it",
        "у фигурной скобки в формате нет пары; чтобы вывести скобку, напишите её дважды";
    too_many_values() =>
        "the format has fewer places than there are values",
        "в строке формата меньше мест, чем передано значений";
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    function(&["repr"], 1..=1, repr),
    function(&["format"], 1..=2, format)
        .help("format(x, '.2f')", "The value as a string in this format.", "Значение в виде строки в этом формате."),
    method(Kinds::STRING, &["format"], 1..=MANY, |vm, arguments| fill_in(vm, arguments[0], &arguments[1..], None))
        .help("'{} {}'.format(a, b)", "Puts the values in the places of the braces.", "Подставляет значения вместо фигурных скобок."),
    function(&["__format_with_names"], 3..=3, |vm, arguments| {
        let values = vm.items(arguments[1])?;
        fill_in(vm, arguments[0], &values, Some(arguments[2]))
    }),
    function(&[Helper::Percent.name()], 2..=2, percent),
    function(&["bin"], 1..=1, |vm, arguments| in_base(vm, arguments[0], 'b')),
    function(&["oct"], 1..=1, |vm, arguments| in_base(vm, arguments[0], 'o')),
    function(&["hex"], 1..=1, |vm, arguments| in_base(vm, arguments[0], 'x')),
];

fn repr(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let quoted = vm.quoted(arguments[0])?;
    vm.new_text(&quoted)
}

fn in_base(vm: &mut Vm, number: Value, kind: char) -> Result<Value> {
    let digits = Field { kind: Some(kind), prefixed: true, ..Field::default() }.show(vm, number)?;
    vm.new_text(&digits)
}

fn format(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let specification = arguments.get(1).map_or(Ok(String::new()), |&text| text::owned(vm, text))?;
    let formatted = formatted(vm, arguments[0], &specification)?;
    vm.new_text(&formatted)
}

fn formatted(vm: &mut Vm, value: Value, specification: &str) -> Result<String> {
    if specification.is_empty() {
        return vm.text(value);
    }
    if value.is(Kinds::OBJECT) {
        let specification = vm.new_text(specification)?;
        if let Some(own) = vm.call_named("__format__", &[value, specification])? {
            return vm.text(own);
        }
    }
    let value = if value.is(Kinds::BOOL) { Value::Int(vm.int(value)?) } else { value };
    let field = read_field(specification, value.is(Kinds::NUMBER));
    field.ok_or_else(|| bad_value(format::bad_format(specification)))?.show(vm, value)
}

/// Reads `[[fill]align][sign][#][0][width][,][.precision][kind]`.
fn read_field(mut rest: &str, is_number: bool) -> Option<Field> {
    const ALIGNMENTS: &str = "<>^=";
    let rest = &mut rest;
    let mut fill =
        rest.chars().next().filter(|_| rest.chars().nth(1).is_some_and(|second| ALIGNMENTS.contains(second)));
    *rest = &rest[fill.map_or(0, char::len_utf8)..];
    let alignment = take_one_of(rest, ALIGNMENTS);
    let plus = take_one_of(rest, "+- ").filter(|&sign| sign != '-');
    let prefixed = take_one_of(rest, "#").is_some();
    let zero = take_one_of(rest, "0");
    fill = fill.or(zero);
    let align = match alignment {
        Some('>') => Align::Right,
        Some('^') => Align::Centre,
        Some('=') => Align::AfterSign,
        None if is_number && zero.is_some() => Align::AfterSign,
        None if is_number => Align::Right,
        _ => Align::Left,
    };
    let width = take_number(rest).unwrap_or(0);
    let grouping = take_one_of(rest, ",_");
    let precision = if take_one_of(rest, ".").is_some() { Some(take_number(rest)?) } else { None };
    let kind = take_one_of(rest, "sdbcoxXeEfFgG%n").filter(|&kind| kind != 'n');
    rest.is_empty().then_some(Field { width, align, fill, plus, prefixed, grouping, precision, kind })
}

fn fill_in(vm: &mut Vm, template: Value, values: &[Value], named: Option<Value>) -> Result<Value> {
    let template = text::owned(vm, template)?;
    let filled = Filler { values, named, next: 0 }.fill(vm, &template)?;
    vm.new_text(&filled)
}

struct Filler<'a> {
    values: &'a [Value],
    named: Option<Value>,
    /// The value that the next `{}` takes.
    next: usize,
}

impl Filler<'_> {
    fn fill(&mut self, vm: &mut Vm, mut rest: &str) -> Result<String> {
        let mut out = String::new();
        while let Some(at) = rest.find(['{', '}']) {
            out.push_str(&rest[..at]);
            rest = &rest[at..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                out.push_str(&rest[..1]);
                rest = &rest[2..];
                continue;
            }
            let end = closing_brace(rest).ok_or_else(|| bad_value(lone_brace()))?;
            vm.charge(10 + end)?;
            let shown = vm.deeper(|vm| self.field(vm, &rest[1..end]))?;
            vm.grow(shown.len())?;
            out.push_str(&shown);
            rest = &rest[end + 1..];
        }
        Ok(out + rest)
    }

    fn field(&mut self, vm: &mut Vm, inside: &str) -> Result<String> {
        let (path, specification) = inside.split_once(':').unwrap_or((inside, ""));
        let (path, conversion) = path.split_once('!').unwrap_or((path, ""));
        let value = self.value(vm, path)?;
        let value = match conversion {
            "" => value,
            "s" => text::to_text(vm, &[value])?,
            _ => repr(vm, &[value])?,
        };
        let specification = self.fill(vm, specification)?;
        formatted(vm, value, &specification)
    }

    /// Follows `0`, `name`, `0[1]` or `name.x`.
    fn value(&mut self, vm: &mut Vm, path: &str) -> Result<Value> {
        let mut steps = path.split(['.', '[']);
        let mut value = match steps.next().unwrap_or_default() {
            "" => {
                self.next += 1;
                self.numbered(self.next - 1)?
            }
            first if let Ok(number) = first.parse() => self.numbered(number)?,
            name => {
                let name = vm.new_text(name)?;
                vm.index(self.named.ok_or_else(|| vm.no_key(name))?, name)?
            }
        };
        for step in steps {
            let word = step.trim_end_matches(']');
            let key = word.parse().map_or_else(|_| vm.new_text(word), |index| Ok(Value::Int(index)))?;
            value = if step.ends_with(']') { vm.index(value, key)? } else { get_attribute(vm, &[value, key])? };
        }
        Ok(value)
    }

    fn numbered(&self, number: usize) -> Result<Value> {
        self.values.get(number).copied().ok_or_else(|| Interrupt::error(ErrorKind::Index, format::too_few_values()))
    }
}

fn closing_brace(field: &str) -> Option<usize> {
    let mut depth = 0;
    let end = field.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth <= 0
    });
    end.filter(|&end| end > 0)
}

/// `template % values`; on anything but a string, the remainder.
pub fn percent(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (template, operand) = (arguments[0], arguments[1]);
    if !template.is(Kinds::TEXT) {
        return vm.binary(BinaryOp::Modulo, template, operand);
    }
    let values = if operand.is(Kinds::TUPLE) { vm.items(operand)? } else { vec![operand] };
    let template = text::owned(vm, template)?;
    let (filled, used) = format::printf(vm, &template, &values)?;
    if used < values.len() && !operand.is(Kinds::DICT) {
        return Err(Interrupt::error(ErrorKind::Type, too_many_values()));
    }
    vm.new_text(&filled)
}
