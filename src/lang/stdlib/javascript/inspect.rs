//! Values as Node's `console.log` lays them out.

use unicode_width::UnicodeWidthStr;

use super::arrays::{ARRAY, is_hole};
use super::members::{names, symbol_name, symbols};
use super::{check_room, prototypes, regex};
use crate::lang::bytecode::PLAIN_CLASS;
use crate::lang::bytecode::{Kinds, Member};
use crate::lang::runtime::{Label, Result, Value};
use crate::lang::stdlib::common::unsupported_here;
use crate::lang::vm::Vm;

const LINE_WIDTH: usize = 80;
/// Containers inside more than this many others show only their kind.
const MOST_DEPTH: usize = 2;
const MOST_ITEMS: usize = 100;
/// A container goes on one line only if it has fewer levels inside than this.
const COMPACT_LEVELS: usize = 3;
/// An array with more items than this goes in columns.
const FEW_ITEMS: usize = 6;

pub fn inspect(vm: &mut Vm, value: Value) -> Result<String> {
    inspect_to(vm, value, MOST_DEPTH)
}

pub fn inspect_to(vm: &mut Vm, value: Value, most_depth: usize) -> Result<String> {
    Inspector { is_plain: vm.output.is_plain, most_depth, ..Inspector::default() }.value(vm, value)
}

#[derive(Default)]
struct Inspector {
    is_plain: bool,
    most_depth: usize,
    /// The containers around the value at hand.
    open: Vec<Value>,
    /// Those that contain themselves, in the order of their numbers.
    circular: Vec<Value>,
    /// Of the container that was entered last.
    latest_depth: usize,
}

impl Inspector {
    fn value(&mut self, vm: &mut Vm, value: Value) -> Result<String> {
        vm.charge(16 + self.open.len())?;
        if let Some((source, flags)) = regex::written(vm, value) {
            return Ok(format!("/{source}/{flags}"));
        }
        if let Some(own) = vm.call_named("__inspect__", &[value])? {
            return vm.text(own);
        }
        match value {
            _ if value == (-0.0).into() && !self.is_plain => Ok("-0".to_owned()),
            Value::Big(_) => Ok(vm.text(value)? + "n"),
            Value::Text(_) | Value::Char(_) => {
                let text = vm.text(value)?;
                vm.charge(text.len()).map(|()| self.string(&text))
            }
            Value::Object(_) if vm.error_name(value).is_some() => {
                let text = vm.text(value)?;
                Ok(if self.open.is_empty() { text } else { format!("[{text}]") })
            }
            _ if value.is(Kinds::FUNCTION) && own_members(vm, value)?.is_empty() => function(vm, value),
            Value::Generator(_) => Ok("Object [Generator] {}".to_owned()),
            Value::List(list) if vm.heap[list].label == Some(Label::Arguments) && !self.is_plain => {
                let members = Value::Object(vm.new_object(PLAIN_CLASS));
                (0usize..).zip(vm.items(value)?).try_for_each(|(at, item)| vm.set_index(members, at.into(), item))?;
                Ok(format!("[Arguments] {}", vm.deeper(|vm| self.value(vm, members))?))
            }
            _ if self.open.contains(&value) => {
                if !self.circular.contains(&value) {
                    self.circular.push(value);
                }
                Ok(format!("[Circular *{}]", self.circle_number(value).unwrap_or(1)))
            }
            Value::List(_) | Value::Tuple(_) | Value::Set(_) | Value::Dict(_) | Value::Object(_) => {
                vm.deeper(|vm| self.container(vm, value))
            }
            _ if value.is(Kinds::FUNCTION) => vm.deeper(|vm| self.container(vm, value)),
            _ => vm.text(value),
        }
    }

    fn circle_number(&self, value: Value) -> Option<usize> {
        self.circular.iter().position(|&known| known == value).map(|position| position + 1)
    }

    /// A long one is cut after each line break.
    fn string(&self, text: &str) -> String {
        let indent = 2 * self.open.len();
        if self.is_plain || text.chars().count() <= LINE_WIDTH.saturating_sub(indent + 4).max(16) {
            return quoted(text);
        }
        Vec::from_iter(text.split_inclusive('\n').map(quoted)).join(&format!(" +\n{}  ", " ".repeat(indent)))
    }

    fn container(&mut self, vm: &mut Vm, value: Value) -> Result<String> {
        let (name, opening, closing) = brackets(vm, value)?;
        let (depth, is_array) = (self.open.len(), closing == ']');
        let named = own_members(vm, value)?;
        if named.is_empty() && (value.is(Kinds::OBJECT) || vm.length(value)? == 0) {
            return Ok(format!("{opening}{closing}"));
        }
        if depth > self.most_depth && !self.is_plain {
            return Ok(format!("[{}]", name.trim_matches(['[', ']'])));
        }
        self.open.push(value);
        self.latest_depth = depth;
        let (mut parts, is_cut) =
            if value.is(Kinds::OBJECT | Kinds::FUNCTION) { (Vec::new(), false) } else { self.items(vm, value)? };
        for &(key, member) in &named {
            let name = vm.text(key)?;
            let described = vm.descriptor(value, key)?.and_then(|descriptor| {
                accessor_kinds(["get", "set"].map(|name| vm.setting(descriptor, name) != Value::Undefined))
            });
            let shown = match described.or(accessors(vm, value, &name)).filter(|_| !self.is_plain) {
                Some(kinds) => kinds.to_owned(),
                None => self.value(vm, member)?,
            };
            let label = symbol_name(vm, key).map_or_else(|| member_name(&name), |symbol| format!("[{symbol}]"));
            parts.push(format!("{label}: {shown}"));
        }
        self.open.pop();
        let opening = self.circle_number(value).map_or(opening.clone(), |number| format!("<ref *{number}> {opening}"));
        vm.charge(parts.iter().map(|part| 2 + part.len() / 8).sum())?;

        let (count, indent) = (parts.len(), 2 * depth);
        if is_array && count > FEW_ITEMS && !self.is_plain {
            let items = &vm.heap[vm.seq(value)?].items;
            let is_number = |position| items.at(position).is_some_and(|item| item.is(Kinds::INT | Kinds::REAL));
            parts = in_columns(parts, is_cut, indent, (0..count).all(is_number));
        }
        let width =
            parts.iter().map(|part| part.encode_utf16().count() + 2).sum::<usize>() + indent + opening.len() + 10;
        let fits = parts.len() == count
            && self.latest_depth - depth < COMPACT_LEVELS
            && width <= LINE_WIDTH
            && !parts.iter().any(|part| part.contains('\n'));
        let margin = format!("\n{}", " ".repeat(indent));
        let text = if fits || self.is_plain {
            format!("{opening} {} {closing}", parts.join(", "))
        } else {
            format!("{opening}{margin}  {}{margin}{closing}", parts.join(&format!(",{margin}  ")))
        };
        check_room(vm, &text).map(|()| text)
    }

    /// The items or entries, and whether a last part stands for the rest of them.
    fn items(&mut self, vm: &mut Vm, value: Value) -> Result<(Vec<String>, bool)> {
        let (mut items, mut parts) = (vm.items(value)?.into_iter().peekable(), Vec::new());
        let counted = |count: usize, what: &str| format!("{count} {what} item{}", if count == 1 { "" } else { "s" });
        while (self.is_plain || parts.len() < MOST_ITEMS)
            && let Some(item) = items.next()
        {
            parts.push(match value {
                Value::Dict(map) => {
                    let key = if vm.heap[map].form.pairs { vm.index(item, Value::Int(0))? } else { item };
                    let held = vm.lookup(map, key)?.unwrap_or(Value::Undefined);
                    format!("{} => {}", self.value(vm, key)?, self.value(vm, held)?)
                }
                _ if is_hole(vm, value, item) && !self.is_plain => {
                    let more = std::iter::from_fn(|| items.next_if_eq(&item)).count();
                    format!("<{}>", counted(1 + more, "empty"))
                }
                _ => self.value(vm, item)?,
            });
        }
        let left = items.count();
        parts.extend((left > 0).then(|| format!("... {}", counted(left, "more"))));
        Ok((parts, left > 0))
    }
}

fn own_members(vm: &mut Vm, value: Value) -> Result<Vec<(Value, Value)>> {
    let mut named = match (value, vm.extras_of(value)?) {
        (Value::Object(_), _) if vm.output.is_plain => return super::members::members(vm, value),
        (Value::Object(_), _) => return Ok([names(vm, value)?, symbols(vm, value)?].concat()),
        (_, Some(extras)) => vm.pairs(extras)?,
        _ => Vec::new(),
    };
    named.retain(|&(key, _)| !value.is(Kinds::FUNCTION) || vm.as_str(key) != Some("prototype"));
    if let Value::Class(id) = value {
        let (code, class) = (vm.code(), &vm.code().classes[id]);
        let is_own = |member: &&(_, Member)| {
            matches!(member.1, Member::Static(_))
                && class.parent.is_none_or(|parent| !code.class(parent).members.contains(member))
        };
        let fields = class.members.iter().filter(is_own).map(|member| code.name(member.0).to_owned());
        for name in Vec::from_iter(fields.filter(|name| !name.starts_with(['%', '#']))).iter().rev() {
            let key = vm.new_text(name)?;
            named.insert(0, (key, vm.shared_member(value, key)?.unwrap_or(Value::Undefined)));
        }
    }
    Ok(named)
}

/// What stands for a member of a literal that has a getter.
fn accessors(vm: &Vm, value: Value, name: &str) -> Option<&'static str> {
    let (Value::Object(object), code) = (value, vm.code()) else { return None };
    let class = Some(code.class(vm.heap[object].form.class)).filter(|class| class.name.starts_with("%Object"))?;
    let has =
        |test: fn(&Member) -> bool| class.members.iter().any(|(own, member)| test(member) && code.name(*own) == name);
    accessor_kinds([
        has(|member| matches!(member, Member::Getter(_))),
        has(|member| matches!(member, Member::Setter(_))),
    ])
}

fn accessor_kinds([has_getter, has_setter]: [bool; 2]) -> Option<&'static str> {
    if has_getter {
        Some(if has_setter { "[Getter/Setter]" } else { "[Getter]" })
    } else {
        has_setter.then_some("[Setter]")
    }
}

/// The name of a container's kind, and what stands around its content.
fn brackets(vm: &mut Vm, value: Value) -> Result<(String, String, char)> {
    let counted = |vm: &mut Vm, name: &str, [opening, closing]: [char; 2]| {
        Ok((name.to_owned(), format!("{name}({}) {opening}", vm.length(value)?), closing))
    };
    match value {
        _ if value.is(ARRAY) => {
            match vm.heap[vm.seq(value)?].label.filter(|&label| label != Label::Entry && !vm.output.is_plain) {
                Some(label @ (Label::MapIterator | Label::MapEntries | Label::SetIterator)) => {
                    Ok((label.name().to_owned(), format!("[{}] {{", label.name()), '}'))
                }
                Some(label) => counted(vm, label.name(), ['[', ']']),
                None => Ok(("Array".to_owned(), "[".to_owned(), ']')),
            }
        }
        _ if value.is(Kinds::FUNCTION) => Ok((function(vm, value)?, function(vm, value)? + " {", '}')),
        Value::Set(_) => counted(vm, "Set", ['{', '}']),
        Value::Dict(_) => counted(vm, "Map", ['{', '}']),
        _ => Ok(match prototypes::maker_name(vm, value)? {
            Some(name) => (name.clone(), format!("{name} {{"), '}'),
            None => ("Object".to_owned(), "{".to_owned(), '}'),
        }),
    }
}

/// Joins short parts into rows, so that the whole is roughly square.
fn in_columns(mut parts: Vec<String>, is_cut: bool, indent: usize, are_numbers: bool) -> Vec<String> {
    /// How much higher a character is than it is wide.
    const ASPECT: f64 = 2.5;
    const MOST_COLUMNS: usize = 12;
    let widths = Vec::from_iter(parts[..parts.len() - usize::from(is_cut)].iter().map(|part| part.width() + 2));
    let (total, widest) = (widths.iter().sum::<usize>(), widths.iter().copied().max().unwrap_or(2));
    let cell = (widest as f64 - 3.0 - (widest as f64 - total as f64 / parts.len() as f64).sqrt()).max(1.0);
    let square = ((ASPECT * cell * widths.len() as f64).sqrt() / cell).round() as usize;
    let columns = square.min(LINE_WIDTH.saturating_sub(indent) / widest).min(MOST_COLUMNS);
    if 3 * widest + indent >= LINE_WIDTH || (total <= 5 * widest && widest > 8) || columns <= 1 {
        return parts;
    }
    let width_of = |column| widths.iter().skip(column).step_by(columns).max().map_or(0, |width| width - 2);
    let rest = parts.split_off(widths.len());
    let row = |row: &[String]| {
        let cell = |(column, part): (usize, &String)| {
            let (padding, is_last) = (" ".repeat(width_of(column) - part.width()), column + 1 == row.len());
            match (are_numbers, is_last) {
                (true, true) => format!("{padding}{part}"),
                (true, false) => format!("{padding}{part}, "),
                (false, true) => part.clone(),
                (false, false) => format!("{part}, {padding}"),
            }
        };
        row.iter().enumerate().map(cell).collect::<String>()
    };
    parts.chunks(columns).map(row).chain(rest).collect()
}

fn function(vm: &Vm, function: Value) -> Result<String> {
    let (name, title) = (prototypes::function_name(vm, function), prototypes::title(vm, function)?);
    let called = if name.is_empty() { "(anonymous)" } else { &name };
    Ok(match function {
        // It has settings of Node's own.
        Value::Class(_) if name == "Error" => return Err(unsupported_here("console.log(Error)")),
        Value::Class(class) if vm.standard_error_name(class as _).is_none() => match vm.code().classes[class].parent {
            Some(parent) => {
                format!("[class {called} extends {}]", prototypes::function_name(vm, Value::Class(parent.into())))
            }
            None => format!("[class {called}]"),
        },
        _ if name.is_empty() => format!("[{title} {called}]"),
        _ => format!("[{title}: {name}]"),
    })
}

fn quoted(text: &str) -> String {
    let mark = ['\'', '"', '`'].into_iter().find(|&mark| !text.contains(mark)).unwrap_or('\'');
    let mut written = String::from(mark);
    for letter in text.chars() {
        match letter {
            '\n' | '\t' | '\r' | '\\' => written.extend(letter.escape_default()),
            _ if letter == mark => written.extend(['\\', mark]),
            _ if letter.is_control() => written += &format!("\\x{:02X}", u32::from(letter)),
            _ => written.push(letter),
        }
    }
    written.push(mark);
    written
}

fn member_name(name: &str) -> String {
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_word && name.starts_with(|first: char| !first.is_ascii_digit()) { name.to_owned() } else { quoted(name) }
}
