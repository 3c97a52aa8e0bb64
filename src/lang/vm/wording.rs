//! The real languages' words for the errors that programs catch and print. Printing the words of any other is refused.

use super::{Vm, messages};
use crate::lang::bytecode::Raised;
use crate::lang::bytecode::{ClassId, ErrorKind, Kinds, Platform};
use crate::lang::runtime::Label;
use crate::lang::runtime::{Fault, Interrupt, Result, Value};
use crate::lang::syntax::ast::BinaryOp;

#[derive(Clone, Copy)]
pub enum Mishap<'a> {
    ZeroDivision {
        op: BinaryOp,
        is_whole: bool,
    },
    Index {
        object: Value,
        index: Value,
        length: usize,
    },
    Key(Value),
    EmptyPop,
    NotInList(Value),
    NotWhole {
        text: Value,
        base: u32,
    },
    NotReal(Value),
    OutsideDomain,
    Member {
        object: Value,
        name: &'a str,
    },
    Undefined(&'a str),
    Operands {
        op: BinaryOp,
        left: Value,
        right: Value,
    },
    NoLength(Value),
    NotIndexed(Value),
    Unchangeable(Value),
    NotCallable(Value),
    NotIterable(Value),
    Unpacking {
        wanted: usize,
        given: usize,
    },
    /// A store past the end of a list.
    StoredIndex,
    NotInText,
    KeyTaken(Value),
    TooLargeFor {
        bits: u32,
        signed: bool,
    },
}

/// Node's words for the only error of a type that shows before the run.
pub(super) const CONSTANT_ASSIGNED: &str = "Assignment to constant variable.";

/// What Java's `getMessage` shows for an error that has none.
pub(super) const NO_MESSAGE: &str = "null";
/// An invisible mark on the message of an error whose real words are not known.
pub(super) const OWN_WORDS: char = '\u{2063}';

messages! {
    own_words() =>
        "printing the message of this caught error is not supported: the real language words it differently",
        "вывод текста этой перехваченной ошибки не поддерживается: в настоящем языке он звучит иначе";
}

const JAVA_LANG: &str = "Exception RuntimeException Error Throwable ArithmeticException IllegalArgumentException \
    IllegalStateException NullPointerException NumberFormatException IndexOutOfBoundsException \
    ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException UnsupportedOperationException";
const JAVA_UTIL: &str =
    "NoSuchElementException InputMismatchException EmptyStackException ConcurrentModificationException";

/// The real name of a class of Python's library.
pub fn python_class_name(own: &str) -> &str {
    match own {
        "PyArray" => "array.array",
        "PyBytes" => "bytes",
        "PyByteArray" => "bytearray",
        "PyComplex" => "complex",
        "PyDate" => "datetime.date",
        "PyDateTime" => "datetime.datetime",
        "PyTime" => "datetime.time",
        "PyDuration" => "datetime.timedelta",
        "PyKeys" => "dict_keys",
        "PyValues" => "dict_values",
        "PyItems" => "dict_items",
        "PyMatch" => "re.Match",
        "PyPattern" => "re.Pattern",
        _ => own,
    }
}

impl Vm {
    /// Gives an error the words that the program sees if it catches it.
    #[cold]
    pub fn worded(&self, error: Interrupt, mishap: Mishap) -> Interrupt {
        let raised = match mishap {
            // The prelude's own index may stand for any error.
            Mishap::Index { .. } if self.rules().platform == Platform::Own && self.user_rules().has_chars => {
                return error;
            }
            Mishap::Index { object: Value::List(list), .. } if self.heap[list].label == Some(Label::List) => {
                Some(Raised::OutsideList)
            }
            Mishap::Index { object: Value::List(_), .. } => Some(Raised::OutsideArray),
            Mishap::Index { object: Value::Text(_), .. } => Some(Raised::OutsideText),
            Mishap::NotWhole { .. } | Mishap::NotReal(_) => Some(Raised::BadNumber),
            Mishap::KeyTaken(_) => Some(Raised::BadArgument),
            _ => None,
        };
        let error = raised.into_iter().fold(error, Interrupt::raised_as);
        self.real_words(mishap).into_iter().fold(error, Interrupt::known_as)
    }

    /// The class of the object that a program catches for an error of the library's.
    pub(super) fn class_of_fault(&self, kind: ErrorKind, fault: &Fault) -> ClassId {
        let real = Raised::classes(self.user_rules().platform).find(|&(raised, _)| Some(raised) == fault.raised);
        let named = |(_, name)| self.code().classes.iter().position(|class| class.is_error && class.name == name);
        real.and_then(named).map_or(kind.class(), |class| class as ClassId)
    }

    fn real_words(&self, mishap: Mishap) -> Option<String> {
        match self.user_rules().platform {
            Platform::Python => self.in_python(mishap),
            Platform::Node => self.in_node(mishap),
            Platform::Java => self.in_java(mishap),
            Platform::DotNet => self.in_dotnet(mishap),
            Platform::Own => None,
        }
    }

    /// The message that a program finds in an error of the library's.
    pub(super) fn words_of(&mut self, kind: ErrorKind, fault: &Fault) -> String {
        let Fault { known_as, diagnostic, .. } = fault;
        let place = diagnostic.source.as_ref().zip(diagnostic.span);
        let named = place.and_then(|(source, span)| source.text.get(span.range()));
        let name = named.filter(|name| {
            kind == ErrorKind::Name && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        });
        let has_ended = kind == ErrorKind::EndOfInput && self.user_rules().platform == Platform::Python;
        let has_none = self.user_rules().platform == Platform::Java
            && matches!(fault.raised, Some(Raised::NoItems | Raised::EmptyStack));
        let real = known_as
            .clone()
            .or(has_none.then(|| NO_MESSAGE.to_owned()))
            .or(has_ended.then(|| "EOF when reading a line".to_owned()))
            .or_else(|| self.real_words(Mishap::Undefined(name?)));
        let is_pseudo = self.user_rules().platform == Platform::Own && !self.user_rules().has_chars;
        match real {
            Some(words) => words,
            None if is_pseudo || diagnostic.message.en == CONSTANT_ASSIGNED => diagnostic.message.en.clone(),
            None => {
                self.output.checks_words = true;
                format!("{OWN_WORDS}{}", diagnostic.message.en)
            }
        }
    }

    pub(super) fn unchangeable(&self, value: Value) -> Interrupt {
        let error = Interrupt::error(ErrorKind::Type, messages::cannot_change(self.describe(value)));
        self.worded(error, Mishap::Unchangeable(value))
    }

    fn in_python(&self, mishap: Mishap) -> Option<String> {
        Some(match mishap {
            Mishap::ZeroDivision { op, is_whole } => match (op, is_whole) {
                (BinaryOp::Divide, true) => "division by zero",
                (BinaryOp::Divide, false) => "float division by zero",
                (BinaryOp::Modulo, true) => "integer modulo by zero",
                (BinaryOp::Modulo, false) => "float modulo",
                (_, true) => "integer division or modulo by zero",
                (_, false) => "float floor division by zero",
            }
            .to_owned(),
            Mishap::Index { object, .. } => {
                let name = match object {
                    Value::List(_) => "list",
                    Value::Tuple(_) => "tuple",
                    Value::Range(_) => "range object",
                    _ => "string",
                };
                format!("{name} index out of range")
            }
            Mishap::Key(key) => self.brief(key),
            Mishap::EmptyPop => "pop from empty list".to_owned(),
            Mishap::NotInList(item) => format!("{} is not in list", self.brief(item)),
            Mishap::NotWhole { text, base } => {
                format!("invalid literal for int() with base {base}: {}", self.brief(text))
            }
            Mishap::NotReal(text) => format!("could not convert string to float: {}", self.brief(text)),
            Mishap::OutsideDomain => "math domain error".to_owned(),
            Mishap::Member { object, name } => {
                format!("'{}' object has no attribute '{name}'", self.python_type(object)?)
            }
            Mishap::Operands { op, left, right } => match (op, self.python_type(left)?, self.python_type(right)?) {
                (BinaryOp::Add, left @ ("str" | "list" | "tuple"), right) => {
                    format!("can only concatenate {left} (not \"{right}\") to {left}")
                }
                (BinaryOp::Multiply, "str" | "list" | "tuple", other)
                | (BinaryOp::Multiply, other, "str" | "list" | "tuple") => {
                    format!("can't multiply sequence by non-int of type '{other}'")
                }
                (_, left, right) => {
                    let sign = if op == BinaryOp::Power { "** or pow()" } else { op.sign() };
                    format!("unsupported operand type(s) for {sign}: '{left}' and '{right}'")
                }
            },
            Mishap::NoLength(value) => format!("object of type '{}' has no len()", self.python_type(value)?),
            Mishap::NotIndexed(value) => format!("'{}' object is not subscriptable", self.python_type(value)?),
            Mishap::Unchangeable(value) => {
                format!("'{}' object does not support item assignment", self.python_type(value)?)
            }
            Mishap::NotCallable(value) => format!("'{}' object is not callable", self.python_type(value)?),
            Mishap::NotIterable(value) => format!("'{}' object is not iterable", self.python_type(value)?),
            Mishap::Unpacking { wanted, given } if given > wanted => {
                format!("too many values to unpack (expected {wanted})")
            }
            Mishap::Unpacking { wanted, given } => {
                format!("not enough values to unpack (expected {wanted}, got {given})")
            }
            Mishap::Undefined(name) => format!("name '{name}' is not defined"),
            Mishap::StoredIndex => "list assignment index out of range".to_owned(),
            Mishap::NotInText => "substring not found".to_owned(),
            Mishap::KeyTaken(_) | Mishap::TooLargeFor { .. } => return None,
        })
    }

    fn python_type(&self, value: Value) -> Option<&str> {
        const NAMES: [(Kinds, &str); 9] = [
            (Kinds::NIL, "NoneType"),
            (Kinds::BOOL, "bool"),
            (Kinds::INT, "int"),
            (Kinds::REAL, "float"),
            (Kinds::STRING, "str"),
            (Kinds::LIST, "list"),
            (Kinds::TUPLE, "tuple"),
            (Kinds::DICT, "dict"),
            (Kinds::SET, "set"),
        ];
        match value {
            Value::Object(object) => Some(&self.code().class(self.heap[object].form.class).name),
            _ => NAMES.iter().find(|(kinds, _)| value.is(*kinds)).map(|&(_, name)| name),
        }
    }

    fn in_node(&self, mishap: Mishap) -> Option<String> {
        match mishap {
            Mishap::Member { object, name } if object.is_nil() => {
                Some(format!("Cannot read properties of {} (reading '{name}')", self.brief(object)))
            }
            Mishap::Undefined(name) => Some(format!("{name} is not defined")),
            _ => None,
        }
    }

    fn in_java(&self, mishap: Mishap) -> Option<String> {
        Some(match mishap {
            Mishap::ZeroDivision { .. } => "/ by zero".to_owned(),
            Mishap::Index { object: Value::List(_), index, length } => {
                format!("Index {} out of bounds for length {length}", self.brief(index))
            }
            Mishap::Index { object: Value::Text(_), index, .. } => {
                format!("String index out of range: {}", self.brief(index))
            }
            Mishap::NotWhole { text, base: 10 } | Mishap::NotReal(text) => {
                format!("For input string: \"{}\"", self.as_short_str(text)?)
            }
            _ => return None,
        })
    }

    fn in_dotnet(&self, mishap: Mishap) -> Option<String> {
        Some(match mishap {
            Mishap::ZeroDivision { .. } => "Attempted to divide by zero.".to_owned(),
            Mishap::Index { object: Value::List(list), .. } if self.heap[list].label == Some(Label::List) => {
                "Index was out of range. Must be non-negative and less than the size of the collection.\nParameter name: index".to_owned()
            }
            Mishap::Index { .. } => "Index was outside the bounds of the array.".to_owned(),
            Mishap::Key(key) => {
                let key = self.as_short_str(key).map_or_else(|| self.brief(key), str::to_owned);
                format!("The given key '{key}' was not present in the dictionary.")
            }
            Mishap::KeyTaken(key) => {
                let key = self.as_short_str(key).map_or_else(|| self.brief(key), str::to_owned);
                format!("An item with the same key has already been added. Key: {key}")
            }
            Mishap::TooLargeFor { bits: bits @ 16.., signed: true } => {
                format!("Value was either too large or too small for an Int{bits}.")
            }
            Mishap::NotWhole { .. } | Mishap::NotReal(_) => "Input string was not in a correct format.".to_owned(),
            Mishap::Member { object, .. } if object.is(Kinds::NIL) => {
                "Object reference not set to an instance of an object".to_owned()
            }
            _ => return None,
        })
    }

    /// A class's name without its package. An error that the library raised has the real one's.
    pub fn real_class_name(&self, class: ClassId) -> Result<String> {
        const RAISED: [(ErrorKind, &str); 4] = [
            (ErrorKind::ZeroDivision, "DivideByZeroException"),
            (ErrorKind::Key, "KeyNotFoundException"),
            (ErrorKind::Member, "NullReferenceException"),
            (ErrorKind::Overflow, "OverflowException"),
        ];
        let name = match RAISED.iter().find(|(kind, _)| kind.class() == class) {
            _ if self.user_rules().platform == Platform::Java => self.java_class_name(class),
            Some(&(_, name)) => name.to_owned(),
            None => self.code().class(class).name.clone(),
        };
        match ErrorKind::ALL[1..].iter().any(|&(_, own)| own == name) || name.contains(['%', '·']) {
            true => Err(Interrupt::unsupported(messages::unsupported_member(
                "getClass",
                self.kind_name(Value::Class(class.into())),
            ))),
            false => Ok(name.rsplit('.').next().unwrap_or_default().to_owned()),
        }
    }

    /// What stands before the message when Java prints an exception.
    pub(super) fn java_class_name(&self, class: ClassId) -> String {
        const RAISED: [(ErrorKind, &str); 3] = [
            (ErrorKind::ZeroDivision, "ArithmeticException"),
            (ErrorKind::Member, "NullPointerException"),
            (ErrorKind::Runtime, "ConcurrentModificationException"),
        ];
        let raised = RAISED.iter().find(|(kind, _)| kind.class() == class);
        let name = raised.map_or(self.code().class(class).name.as_str(), |&(_, name)| name);
        let packages = [("java.lang.", JAVA_LANG), ("java.util.", JAVA_UTIL)];
        let package = packages.iter().find(|(_, names)| names.split_whitespace().any(|known| known == name));
        format!("{}{name}", package.map_or("", |package| package.0))
    }
}
