//! The brackets and separators of a container.

use crate::lang::bytecode::{Containers, Kinds, Mixing, PLAIN_CLASS, Platform, Style};
use crate::lang::runtime::{Label, Missing, Value};
use crate::lang::syntax::ast::ListKind;
use crate::lang::vm::Vm;

/// A container, as the text around its items.
pub struct Layout {
    pub open: String,
    /// Each with what goes before it.
    pub parts: Vec<(&'static str, Value)>,
    pub close: &'static str,
    /// The names of a record's fields are not quoted.
    pub bare_keys: bool,
}

impl Vm {
    pub(super) fn layout(&self, value: Value, style: Style, most: usize) -> Layout {
        let is_spaced = matches!(style.containers, Containers::Spaced | Containers::Entries);
        let comma = if is_spaced || style.containers == Containers::Quoted { ", " } else { "," };
        let (mut open, mut close, mut bare_keys, mut parts) = ("{".to_owned(), "}", false, Vec::new());
        match value {
            Value::Tuple(pair) if style.containers == Containers::Entries && self.heap[pair].items.len() == 2 => {
                (open, close) = (String::new(), "");
                parts.extend(self.heap[pair].items.iter().map(|&item| ("=", item)));
            }
            Value::Dict(table) if style.containers == Containers::Tight && !self.heap[table].is_empty() => {
                (open, close) = ("{(".to_owned(), ")}");
                parts.extend(
                    self.heap[table].entries().take(most).flat_map(|entry| [("),(", entry.key), (",", entry.value)]),
                );
            }
            Value::List(seq) | Value::Tuple(seq) => {
                let seq = &self.heap[seq];
                let (opening, closing) = match value {
                    _ if style.containers == Containers::Joined => ("", ""),
                    Value::List(_) => ("[", "]"),
                    _ if self.user_rules().platform == Platform::DotNet
                        && (seq.label == Some(Label::Entry)
                            || self.item_names(value) == [Some("Key"), Some("Value")]) =>
                    {
                        ("[", "]")
                    }
                    _ if seq.items.len() == 1 => ("(", ",)"),
                    _ => ("(", ")"),
                };
                (open, close) = (opening.to_owned(), closing);
                parts.extend(seq.items.values().take(most).map(|item| (comma, item)));
            }
            Value::Set(set) => {
                if self.heap[set].is_empty() && style.containers == Containers::Quoted {
                    (open, close) = ("set(".to_owned(), ")");
                } else if is_spaced {
                    (open, close) = ("[".to_owned(), "]");
                }
                parts.extend(self.heap[set].entries().take(most).map(|entry| (comma, entry.key)));
            }
            Value::Dict(table) | Value::Object(table) => {
                bare_keys = value.is(Kinds::OBJECT);
                let class = if bare_keys { self.heap[table].form.class } else { PLAIN_CLASS };
                if class != PLAIN_CLASS {
                    (open, close) = (format!("{}(", self.code().class(class).name), ")");
                }
                let is_anonymous = bare_keys && class == PLAIN_CLASS && self.user_rules().platform == Platform::DotNet;
                if is_anonymous {
                    (open, close) = ("{ ".to_owned(), " }");
                }
                let between = if is_anonymous {
                    " = "
                } else if class != PLAIN_CLASS || is_spaced {
                    "="
                } else {
                    ": "
                };
                parts.extend(
                    self.heap[table]
                        .entries()
                        .take(most)
                        .flat_map(|entry| [(comma, entry.key), (between, entry.value)]),
                );
            }
            _ => {}
        }
        if let Some(first) = parts.first_mut() {
            first.0 = "";
        }
        let layout = Layout { open, parts, close, bare_keys };
        if self.user_rules().mixing == Mixing::Strict && !self.output.is_plain {
            self.named_as_in_python(value, layout)
        } else {
            layout
        }
    }

    /// Puts `deque(…)` and the like around what is a plain container here.
    fn named_as_in_python(&self, value: Value, mut layout: Layout) -> Layout {
        let name = match value {
            Value::List(list) if self.heap[list].kind == ListKind::Deque => "deque(".to_owned(),
            Value::List(list) if let Some(label) = self.heap[list].label => format!("{}(", label.name()),
            Value::Set(set) if self.heap[set].form.frozen => "frozenset(".to_owned(),
            Value::Dict(dict) => match self.heap[dict].form.missing {
                Missing::Gives(_) => {
                    let mut entries = Vec::from_iter(layout.parts.chunks(2).map(|entry| (entry[0].1, entry[1].1)));
                    entries.sort_by_key(|entry| std::cmp::Reverse(entry.1.as_int()));
                    layout
                        .parts
                        .iter_mut()
                        .zip(entries.into_iter().flat_map(<[Value; 2]>::from))
                        .for_each(|(part, shown)| part.1 = shown);
                    "Counter(".to_owned()
                }
                Missing::Calls(factory) => {
                    return Layout { open: format!("defaultdict({}, {{", self.brief(factory)), close: "})", ..layout };
                }
                _ if self.heap[dict].form.is_ordered_dict => "OrderedDict(".to_owned(),
                _ => return layout,
            },
            _ => return layout,
        };
        match value {
            Value::List(_) => Layout { open: name + "[", close: "])", ..layout },
            _ if layout.parts.is_empty() => Layout { open: name, close: ")", ..layout },
            _ => Layout { open: name + "{", close: "})", ..layout },
        }
    }
}
