//! A value in a few words, for a message or the debugger.

use super::Shown;
use crate::base::diagnostic::Text;
use crate::lang::bytecode::{Containers, Style};
use crate::lang::runtime::Value;
use crate::lang::vm::{Vm, messages};

/// How much of a value an error message quotes.
const BRIEF_BYTES: usize = 60;

impl Vm {
    /// A value in about `most` bytes. It runs nothing and takes no steps, so a tracer may use it.
    pub fn preview(&self, value: Value, most: usize) -> String {
        let mut text = String::new();
        let style = Style { containers: Containers::Quoted, ..self.user_rules().style };
        self.preview_into(&mut text, value, style, true, most);
        if text.len() > most {
            text.truncate(text.floor_char_boundary(most));
            text.push('…');
        }
        text
    }

    /// Every level writes a bracket, so `most` bounds the recursion too.
    fn preview_into(&self, out: &mut String, value: Value, style: Style, quoted: bool, most: usize) {
        let Shown::Parts(layout) = self.show_outside(out, self.peek(value), style, quoted, most) else { return };
        out.push_str(&layout.open);
        for (index, &(before, part)) in layout.parts.iter().enumerate() {
            if out.len() > most {
                return;
            }
            out.push_str(before);
            self.preview_into(out, part, style, !(layout.bare_keys && index % 2 == 0), most);
        }
        out.push_str(layout.close);
    }

    /// A value for an error message.
    pub fn brief(&self, value: Value) -> String {
        self.preview(value, BRIEF_BYTES)
    }

    /// A value with its kind: "the string 'up'".
    pub fn describe(&self, value: Value) -> Text {
        messages::described(self.kind_name(value), self.brief(value))
    }

    pub fn kind_name(&self, value: Value) -> Text {
        messages::kind_name(self.peek(value).kind())
    }
}
