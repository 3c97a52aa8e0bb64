//! No argument is ignored: every built-in is tried with other values in each place, and every prelude function is read.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::cpp::streams::{Device, Stream};
use super::{Body, Builtin, Library, Role, Shelf, function, libraries};
use crate::base::source::Source;
use crate::lang::bytecode::Kinds;
use crate::lang::compile::{Options, compile};
use crate::lang::runtime::{Cause, Input, Interrupt, Limits, Result, Value};
use crate::lang::syntax::ast::{Expr, Function, Receiver, Visit, walk};
use crate::lang::syntax::{Dialect, ParseOptions, parse};
use crate::lang::vm::{Ending, Vm, World};

/// The arguments that cannot matter here, each with the reason.
const HARMLESS: &str = include_str!("harmless.txt");

const PROGRAMS: [(Dialect, &str, &str); 7] = [
    (Dialect::Python, "a.py", "audit()"),
    (Dialect::JavaScript, "a.js", "audit();"),
    (Dialect::Cpp, "a.cpp", "int main() { audit(); }"),
    (Dialect::CSharp, "a.cs", "audit();"),
    (Dialect::Java, "a.java", "audit();"),
    (Dialect::Pascal, "a.pas", "begin audit(); end."),
    (Dialect::Kumir, "a.kum", "алг\nнач\naudit()\nкон"),
];

const SAMPLES: [Kinds; 18] = [
    Kinds::INT,
    Kinds::TEXT,
    Kinds::LIST,
    Kinds::INT,
    Kinds::TEXT,
    Kinds::POINTER,
    Kinds::REAL,
    Kinds::CHAR,
    Kinds::TEXT,
    Kinds::DICT,
    Kinds::SET,
    Kinds::TUPLE,
    Kinds::NIL,
    Kinds::BOOL,
    Kinds::TEXT,
    Kinds::REAL,
    Kinds::LIST,
    Kinds::LIST,
];
const MOST_CALLS: usize = 400;
const MOST_ARGUMENTS: usize = 5;

fn sample(vm: &mut Vm, which: usize) -> Result<Value> {
    let list = vm.new_list([3, 1, 2, 1].map(Value::Int).into())?;
    Ok(match which {
        0 => Value::Int(1),
        1 => vm.new_mutable_text("ab cb", false)?,
        2 => list,
        3 => Value::Int(2),
        4 => vm.new_text("b")?,
        5 => vm.new_pointer(list, 1),
        6 => 2.5.into(),
        7 => 'b'.into(),
        8 => vm.new_text("11")?,
        9 | 10 => {
            let table = vm.new_table();
            vm.insert(table, Value::Int(1), Value::Int(7))?;
            if which == 9 { Value::Dict(table) } else { Value::Set(table) }
        }
        11 => Stream::open(vm, Device::Console, "")?,
        12 => Value::Nil,
        13 => Value::True,
        14 => vm.new_text("B")?,
        15 => f64::NAN.into(),
        16 => {
            let row = vm.new_list(vec![list])?;
            vm.new_list(vec![row])?
        }
        _ => Value::List(vm.new_seq(Default::default())?),
    })
}

/// Whether a call works, and all that shows of it but the argument in the place `varied`.
fn outcome(vm: &mut Vm, row: &Builtin, call: &[usize], varied: usize) -> Result<(bool, String)> {
    let arguments = call.iter().map(|&which| sample(vm, which)).collect::<Result<Vec<_>>>()?;
    let before = vm.brief(arguments[varied]);
    vm.input = Input::new("1 2\n3\n");
    vm.output.text.clear();
    vm.output.prompts.clear();
    vm.set_seed(1);
    let (works, result) =
        match row.native.expect("it was chosen for having one")(vm, &arguments).map_err(|stop| *stop.0) {
            Ok(value) => (true, vm.preview(value, 200)),
            Err(Cause::Fault(fault, _)) => (false, fault.diagnostic.message.en.to_string()),
            Err(_) => (true, String::new()),
        };
    let shown = |(place, &argument): (usize, &Value)| {
        Some(vm.brief(argument)).filter(|after| place != varied || *after != before)
    };
    let after = Vec::from_iter(arguments.iter().enumerate().map(shown));
    Ok((
        works,
        format!("{result}{after:?}{}{:?}{}", vm.output.text.clone(), vm.output.prompts.clone(), vm.input.pending()),
    ))
}

/// Whether some call works, and none depends on what stands in the place `varied`.
fn is_ignored(vm: &mut Vm, row: &Builtin, count: usize, varied: usize) -> Result<bool> {
    let kinds = if row.role == Role::Method { [&[row.receiver], row.kinds].concat() } else { row.kinds.to_vec() };
    let fits = |place: usize, which: &usize| kinds.get(place).is_none_or(|kinds| kinds.contains(SAMPLES[*which]));
    let choices =
        Vec::from_iter((0..count).map(|place| Vec::from_iter((0..SAMPLES.len()).filter(|which| fits(place, which)))));
    if choices.iter().any(Vec::is_empty) || choices[varied].len() < 2 {
        return Ok(false);
    }
    let (mut has_worked, mut random) = (false, 1usize);
    for _ in 0..MOST_CALLS {
        let mut pick = |choices: &Vec<usize>| {
            random = (random * 75 + 74) % 65537;
            choices[random % choices.len()]
        };
        let mut call = Vec::from_iter(choices.iter().map(&mut pick));
        let first = outcome(vm, row, &call, varied)?;
        call[varied] = pick(&choices[varied]);
        if outcome(vm, row, &call, varied)? != first {
            return Ok(false);
        }
        has_worked |= first.0;
    }
    Ok(has_worked)
}

thread_local! {
    static ROW: Cell<Option<&'static Builtin>> = const { Cell::new(None) };
}

/// Stops the program with the places that the current row ignores.
fn audit(vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let (row, mut ignored) = (ROW.get().expect("the test has set it"), Vec::new());
    // What becomes of any further values is for a format to say.
    let most = if row.most == super::MANY { row.least } else { row.most };
    for count in row.least..=most.min(MOST_ARGUMENTS) {
        for place in usize::from(row.role == Role::Method)..count {
            if row.references == 0 && is_ignored(vm, row, count, place)? {
                ignored.push(place.into());
            }
        }
    }
    Err(Interrupt::stop(&ignored))
}

static AUDITOR: Library = Library::new(Shelf { tables: &[&[function(&["audit"], 0..=0, audit)]], preludes: &[] });

struct Nowhere;

impl World for Nowhere {}

/// Finds the parameters that a function never mentions.
#[derive(Default)]
struct Mentions {
    names: Vec<String>,
    unused: Vec<String>,
}

impl<'a> Visit<'a> for Mentions {
    fn expr(&mut self, expr: &'a Expr) {
        self.names.extend(expr.as_name().map(String::from));
        walk::expr(self, expr);
    }

    fn function(&mut self, function: &'a Function) {
        let start = self.names.len();
        self.block(&function.body);
        let parameters = function.parameters.iter().skip(usize::from(function.receiver != Receiver::None));
        for name in parameters.filter_map(|parameter| parameter.pattern.as_name()) {
            if !function.name.text.is_empty()
                && !name.starts_with('%')
                && !self.names[start..].iter().any(|used| used == name)
            {
                self.unused.push(format!("{}({name})", function.name.text));
            }
        }
    }
}

#[test]
fn no_argument_is_ignored() {
    let mut ignored = BTreeSet::new();
    for (dialect, file, text) in PROGRAMS {
        let parsed = parse(&Arc::new(Source::new(file, text)), &ParseOptions::default()).expect("it parses");
        let options = Options { world: Some(&AUDITOR), ..Options::default() };
        let program = compile(&parsed, &options).expect("it compiles").program;
        let mut vm = Vm::new(program, Limits { memory: 1 << 30, ..Limits::default() }, Box::new(Nowhere));
        let library = libraries(dialect)[0];
        for listing in library.listings().iter().filter(|listing| listing.is_public()) {
            let Body::Row(row) = listing.body else { continue };
            if listing.name == row.names[0] && matches!(row.role, Role::Function | Role::Method) {
                ROW.set(Some(row));
                vm.reset();
                let Ending::Stopped(places) = vm.run() else { panic!("the audit of `{}` broke off", listing.name) };
                ignored.extend(
                    places.iter().map(|&place| format!("{}:{}({})", &file[2..], listing.name, vm.brief(place))),
                );
            }
        }
        for definition in library.definitions() {
            let mut mentions = Mentions::default();
            mentions.block(definition.tree().expect("it parses"));
            ignored.extend(mentions.unused.iter().map(|unused| format!("{}:{unused}", &file[2..])));
        }
    }
    let lines = HARMLESS.lines().filter(|line| !line.starts_with('#'));
    let harmless = BTreeSet::from_iter(lines.flat_map(str::split_whitespace).map(String::from));
    let (new, stale) = (Vec::from_iter(ignored.difference(&harmless)), Vec::from_iter(harmless.difference(&ignored)));
    assert!(new.is_empty() && stale.is_empty(), "ignored: {new:?}\nno longer ignored: {stale:?}");
}
