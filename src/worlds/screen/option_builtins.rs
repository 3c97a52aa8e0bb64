//! The built-ins that read the player's options.

use super::Screen;
use crate::base::diagnostic::{Diagnostic, Text};
use crate::lang::runtime::{Interrupt, Result, Value};
use crate::lang::stdlib::{Builtin, function};
use crate::lang::vm::Vm;

messages! {
    expected_whole() => "expected a whole number", "нужно целое число";
    expected_number() => "expected a number", "нужно число";
    expected_truth() => "expected yes or no", "нужно «да» или «нет»";
    expected_within(expected, lowest, highest) =>
        "{expected} from {lowest} to {highest}",
        "{expected} от {lowest} до {highest}";
    expected_choice(choices) => "expected one of: {choices}", "нужно одно из значений: {choices}";
}

/// Opening a file costs far more than a step, however short the file is.
const STEPS_TO_OPEN_FILE: usize = 10_000;

pub const TABLE: &[Builtin] = &[
    function(&["option"], 2..=2, option).help(
        "option(name, default)",
        "The player's name=value, of the same type as the default.",
        "Значение параметра имя=значение, того же типа, что и значение по умолчанию.",
    ),
    function(&["option"], 3..=3, option_among).help(
        "option(name, default, choices)",
        "The player's name=value, which must be one of the choices.",
        "Значение параметра имя=значение, которое должно быть в списке choices.",
    ),
    function(&["option"], 4..=4, option_within).help(
        "option(name, default, lowest, highest)",
        "The player's name=value, a number within these bounds.",
        "Значение параметра имя=значение: число в этих пределах.",
    ),
    function(&["option_file"], 1..=1, option_file).help(
        "option_file(name)",
        "The lines of the file that the player named with name=FILE, or null.",
        "Строки файла, который игрок указал как имя=ФАЙЛ, или null.",
    ),
    function(&["reject_option"], 2..=2, reject_option).help(
        "reject_option(name, reason)",
        "Ends the run and tells the player why the option is wrong.",
        "Завершает игру и объясняет игроку, что не так с параметром.",
    ),
];

fn option(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    read_option(vm, arguments, |vm, text| match arguments[1] {
        Value::Int(_) => Ok(whole(text).ok_or_else(expected_whole)),
        Value::Real(_) => Ok(real(text).ok_or_else(expected_number)),
        Value::True | Value::False => Ok(truth(text).ok_or_else(expected_truth)),
        _ => vm.new_text(text).map(Ok),
    })
}

fn option_among(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let choices = vm.items(arguments[2])?;
    let words = choices.iter().map(|&choice| vm.text(choice)).collect::<Result<Vec<_>>>()?;
    read_option(vm, arguments, |_, text| {
        let found = words.iter().position(|word| word.to_lowercase() == text.to_lowercase());
        Ok(found.map(|at| choices[at]).ok_or_else(|| expected_choice(words.join(", "))))
    })
}

fn option_within(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let bounds = vm.real(arguments[2])?..=vm.real(arguments[3])?;
    read_option(vm, arguments, |vm, text| {
        let (number, expected) = if arguments.iter().any(|argument| matches!(argument, Value::Real(_))) {
            (real(text), expected_number())
        } else {
            (whole(text), expected_whole())
        };
        let fitting = number.filter(|number| number.as_real().is_some_and(|number| bounds.contains(&number)));
        Ok(fitting.ok_or_else(|| expected_within(expected, vm.brief(arguments[2]), vm.brief(arguments[3]))))
    })
}

/// `convert` turns the player's text into a value, or into what was expected instead.
fn read_option(
    vm: &mut Vm,
    arguments: &[Value],
    convert: impl FnOnce(&mut Vm, &str) -> Result<std::result::Result<Value, Text>>,
) -> Result<Value> {
    let name = name(vm, arguments[0])?;
    let Some(text) = vm.world::<Screen>().options.value(&name) else { return Ok(arguments[1]) };
    convert(vm, &text)?.map_err(|expected| reject(vm, &name, expected))
}

fn option_file(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let name = name(vm, arguments[0])?;
    vm.charge(STEPS_TO_OPEN_FILE)?;
    let lines = vm.world::<Screen>().options.file(&name).map_err(|complaint| complain(vm, complaint))?;
    let Some(lines) = lines else { return Ok(Value::Nil) };
    vm.charge(lines.iter().map(String::len).sum())?;
    let lines = lines.iter().map(|line| vm.new_text(line)).collect::<Result<_>>()?;
    vm.new_list(lines)
}

fn reject_option(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let (name, reason) = (name(vm, arguments[0])?, vm.text(arguments[1])?);
    Err(reject(vm, &name, Text::new(reason.as_str(), reason.as_str())))
}

fn name(vm: &mut Vm, value: Value) -> Result<String> {
    let name = vm.string(value)?.into_owned();
    vm.charge(name.len())?;
    Ok(name)
}

fn reject(vm: &mut Vm, name: &str, reason: Text) -> Interrupt {
    let complaint = vm.world::<Screen>().options.rejection(name, reason);
    complain(vm, complaint)
}

/// Ends the program in a way that `try` cannot catch.
fn complain(vm: &mut Vm, complaint: Diagnostic) -> Interrupt {
    vm.world::<Screen>().options.complaint = Some(complaint);
    Interrupt::exit()
}

fn whole(text: &str) -> Option<Value> {
    text.parse().ok().map(Value::Int)
}

fn real(text: &str) -> Option<Value> {
    text.replace(',', ".").parse::<f64>().ok().filter(|real| real.is_finite()).map(Value::from)
}

fn truth(text: &str) -> Option<Value> {
    match text.to_lowercase().as_str() {
        "yes" | "true" | "on" | "1" | "да" => Some(Value::True),
        "no" | "false" | "off" | "0" | "нет" => Some(Value::False),
        _ => None,
    }
}
