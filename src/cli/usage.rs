//! A wrong call, explained in both languages. clap's own words are English only.

use std::error::Error as _;
use std::num::{IntErrorKind, ParseFloatError, ParseIntError};

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use super::values::Refusal;
use crate::base::diagnostic::{Diagnostic, Text};

messages! {
    unknown_command(name) => "there is no command `{name}`", "команды `{name}` нет";
    unknown_argument(name) => "unexpected argument `{name}`", "лишний или неизвестный аргумент `{name}`";
    missing_argument(names) => "this must be given: {names}", "нужно указать: {names}";
    missing_value(name) => "`{name}` needs a value", "для `{name}` нужно значение";
    missing_command() => "a command must be given", "нужно указать команду";
    wrong_value(value, name, cause) =>
        "invalid value `{value}` for `{name}`: {cause}", "неверное значение `{value}` для `{name}`: {cause}";
    one_of(values) => "it must be one of {values}", "возможны значения {values}";
    whole_number() => "it must be a whole number without a sign", "нужно целое число без знака";
    any_number() => "it must be a number", "нужно число";
    too_large() => "the number is too large", "число слишком большое";
    not_zero() => "it must be at least 1", "нужно число не меньше 1";
    in_range(range) => "it must be in the range {range}", "нужно число в пределах {range}";
    repeated(name) => "`{name}` is given more than once", "`{name}` указан больше одного раза";
    conflict(name, other) => "`{name}` cannot be used with `{other}`", "`{name}` нельзя указывать вместе с `{other}`";
    wrong_count(name) => "`{name}` has the wrong number of values", "у `{name}` неверное число значений";
    not_unicode() => "an argument is not valid Unicode", "в аргументе есть недопустимые символы";
    wrong_call() => "the command is called wrongly", "команда вызвана неверно";
    suggestion(name) => "did you mean `{name}`?", "может быть, имелось в виду `{name}`?";
    see_help(command) => "see `{command} --help`", "смотрите `{command} --help`";
}

/// `command` is what the user should ask for help on, such as `sharik grade`.
pub fn explain(error: &Error, command: &str) -> Diagnostic {
    let context = |kind| error.get(kind).map(ContextValue::to_string).unwrap_or_default();
    let (name, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let refusal = error.source().and_then(|cause| cause.downcast_ref::<Refusal>());
    let message = match error.kind() {
        ErrorKind::InvalidSubcommand => unknown_command(context(ContextKind::InvalidSubcommand)),
        ErrorKind::UnknownArgument => unknown_argument(name),
        ErrorKind::MissingRequiredArgument => missing_argument(name),
        ErrorKind::InvalidValue if value.is_empty() => missing_value(name),
        ErrorKind::InvalidValue => wrong_value(value, name, one_of(context(ContextKind::ValidValue))),
        ErrorKind::ValueValidation => {
            wrong_value(value, name, refusal.map_or_else(|| cause_of(error), |refusal| refusal.0.message.clone()))
        }
        ErrorKind::ArgumentConflict if name == context(ContextKind::PriorArg) => repeated(name),
        ErrorKind::ArgumentConflict => conflict(name, context(ContextKind::PriorArg)),
        ErrorKind::TooManyValues | ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => wrong_count(name),
        ErrorKind::InvalidUtf8 => not_unicode(),
        _ => wrong_call(),
    };
    let suggested = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue]
        .into_iter()
        .find_map(|kind| match error.get(kind)? {
            ContextValue::Strings(names) => names.last().map(suggestion),
            name => Some(suggestion(name)),
        });
    let hint = refusal.and_then(|refusal| refusal.0.hint.clone()).or(suggested);
    Diagnostic::error(message).with_hint(hint.unwrap_or_else(|| see_help(command)))
}

/// Why one of clap's own parsers refused a value.
fn cause_of(error: &Error) -> Text {
    let Some(cause) = error.source() else { return wrong_call() };
    match cause.downcast_ref::<ParseIntError>().map(ParseIntError::kind) {
        Some(IntErrorKind::PosOverflow) => too_large(),
        Some(IntErrorKind::Zero) => not_zero(),
        Some(_) => whole_number(),
        None if cause.is::<ParseFloatError>() => any_number(),
        None => {
            let words = cause.to_string();
            words
                .split_once(" is not in ")
                .map_or(Text::new(&words, &words), |(_, range)| in_range(range.replace("..=", "..")))
        }
    }
}
