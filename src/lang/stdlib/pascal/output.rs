//! `write` and its widths, `Print`, and `Format`.

use crate::lang::bytecode::{ErrorKind, Kinds};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::common::io::{write, write_values};
use crate::lang::stdlib::common::text::owned;
use crate::lang::stdlib::dotnet::format::{aligned, fixed, format, formatted};
use crate::lang::stdlib::dotnet::lists::{COLLECTION, is_collection};
use crate::lang::stdlib::dotnet::text::joined;
use crate::lang::stdlib::{Builtin, MANY, constant, function, method};
use crate::lang::syntax::ast::Helper;
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::Vm;

/// Free Pascal's width for a real: the sign, 17 digits and their point, and the exponent.
const REAL_WIDTH: i64 = 24;
const MATRIX_CELL_WIDTH: i64 = 4;

messages! {
    too_few_values() => "the format has more `%` fields than there are values", "в формате больше полей `%`, чем значений";
}

pub const ROWS: &[Builtin] = &[
    function(&["Write"], 0..=MANY, write),
    function(&["Print"], 0..=MANY, |vm, args| write_values(vm, args, " ", " ")),
    function(&["Println"], 0..=MANY, |vm, args| write_values(vm, args, " ", "\n")),
    method(Kinds::ANY, &["Print"], 1..=2, |vm, args| print_items(vm, args, " ")),
    method(Kinds::ANY, &["Println"], 1..=2, |vm, args| print_items(vm, args, "\n")),
    method(COLLECTION, &["PrintLines"], 1..=1, |vm, args| print_items(vm, &[args[0], '\n'.into()], "\n")),
    function(&["WriteFormat"], 1..=MANY, |vm, args| {
        formatted(vm, args).and_then(|text| vm.write(&text)).map(|()| Value::Nil)
    }),
    function(&["WritelnFormat"], 1..=MANY, |vm, args| {
        formatted(vm, args).and_then(|text| vm.write(&(text + "\n"))).map(|()| Value::Nil)
    }),
    function(&["Format"], 1..=MANY, |vm, args| match *args {
        [template, values @ Value::List(_)] if !vm.string(template)?.contains("{0") => {
            percent_format(vm, template, values)
        }
        _ => format(vm, args),
    }),
    function(&[Helper::Text.name()], 1..=3, in_width),
    function(&[Helper::ClassicText.name()], 1..=3, classic),
    function(&[Helper::MemberName.name()], 2..=2, |vm, args| {
        let wanted = vm.int(args[0])?;
        vm.charge(2 * vm.string(args[1])?.len())?;
        let name = members(&vm.string(args[1])?).find(|&(_, number)| number == wanted).map(|(name, _)| name.to_owned());
        name.map_or(Ok(args[0]), |name| vm.new_text(&name))
    }),
    constant(&["NewLine", "LineEnding", "sLineBreak"], |vm, _| vm.new_text("\n")),
];

/// Reads an enumeration as the front end spells it: `up=0 down=1`.
pub fn members(list: &str) -> impl Iterator<Item = (&str, i64)> {
    list.split(' ')
        .filter_map(|member| member.split_once('=').and_then(|(name, number)| Some((name, number.parse().ok()?))))
}

/// `a.Print`, which gives `a` back. It takes a separator, or for a matrix the width of a cell.
fn print_items(vm: &mut Vm, args: &[Value], end: &str) -> Result<Value> {
    match args[0] {
        Value::List(grid) if vm.heap[grid].kind == ListKind::Grid => {
            let width = args.get(1).copied().unwrap_or(MATRIX_CELL_WIDTH.into());
            let rows = vm.heap[grid].items.to_vec();
            for row in rows {
                for cell in vm.items(row)? {
                    let text = in_width(vm, &[cell, width, Value::Int(2)])?;
                    write(vm, &[text])?;
                }
                vm.write("\n")?;
            }
        }
        items if is_collection(vm, items) => {
            let separator = args.get(1).map_or(Ok(" ".to_owned()), |&separator| owned(vm, separator))?;
            let text = joined(vm, &separator, &[items])?;
            write_values(vm, &[text], " ", end)?;
        }
        value => write_values(vm, &[value], " ", end).map(drop)?,
    }
    Ok(args[0])
}

/// `value:width:digits`.
pub fn in_width(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let text = match *args {
        [Value::Real(real), _, digits] => fixed(vm, real.get(), usize::try_from(vm.int(digits)?).unwrap_or(0))?,
        _ => vm.text(args[0])?,
    };
    let width = args.get(1).map_or(Ok(0), |&width| vm.int(width))?;
    let text = aligned(vm, &text, width, ' ')?;
    vm.new_text(&text)
}

/// `value:width:digits` as Free Pascal writes it.
fn classic(vm: &mut Vm, args: &[Value]) -> Result<Value> {
    vm.charge(if args[0].is(Kinds::REAL) { 100 } else { 6 })?;
    let mut args = args.to_vec();
    // A negative width pads nothing.
    if let [shown, Value::Int(width @ ..0), ..] = &mut args[..]
        && !shown.is(Kinds::REAL)
    {
        *width = 0;
    }
    args[0] = match args[..] {
        [Value::True, ..] => vm.new_text("TRUE")?,
        [Value::False, ..] => vm.new_text("FALSE")?,
        [Value::Int(int), _, _] => (int as f64).into(),
        [Value::Real(real)] => vm.new_text(&scientific(real.get(), REAL_WIDTH))?,
        [Value::Real(real), width] => vm.new_text(&scientific(real.get(), vm.int(width)?))?,
        _ => args[0],
    };
    in_width(vm, &args)
}

fn scientific(real: f64, width: i64) -> String {
    let digits = (width.clamp(9, REAL_WIDTH) - 8) as usize;
    let text = format!("{:.digits$e}", real.abs());
    let Some((mantissa, Ok(exponent))) =
        text.split_once('e').map(|(mantissa, exponent)| (mantissa, exponent.parse::<i32>()))
    else {
        return text;
    };
    format!("{}{mantissa}E{exponent:+04}", if real < 0.0 { '-' } else { ' ' })
}

/// Delphi's `Format('%d %5.2f %s', […])`.
fn percent_format(vm: &mut Vm, template: Value, values: Value) -> Result<Value> {
    let (template, mut values) = (owned(vm, template)?, vm.items(values)?.into_iter());
    let (mut text, mut rest) = (String::new(), template.as_str());
    while let Some((plain, field)) = rest.split_once('%') {
        text += plain;
        let Some(end) = field.find(|letter: char| letter.is_ascii_alphabetic() || letter == '%') else { break };
        let (letter, sizes) = (field[end..=end].to_ascii_lowercase(), &field[..end]);
        rest = &field[end + 1..];
        if letter == "%" {
            text.push('%');
            continue;
        }
        let (width, digits) = sizes.split_once('.').unwrap_or((sizes, ""));
        let digits = digits.parse::<u8>().ok().map(usize::from);
        let value = values.next().ok_or_else(|| Interrupt::error(ErrorKind::Value, too_few_values()))?;
        let filling = match (letter.as_str(), value, digits.unwrap_or(0)) {
            ("f" | "n", ..) => fixed(vm, vm.real(value)?, digits.unwrap_or(2))?,
            ("d", Value::Int(int @ 0..), least) => format!("{int:0least$}"),
            ("x", Value::Int(int), least) => format!("{int:0least$X}"),
            _ => vm.text(value)?,
        };
        text += &aligned(vm, &filling, width.parse().unwrap_or(0), ' ')?;
        vm.reserve_bytes(text.len())?;
    }
    vm.new_text(&(text + rest))
}
