//! Messages in English and Russian.
//!
//! Each module keeps its part of the catalogue in a `messages!` block, so a message that lacks
//! a language does not compile.

use std::fmt::Display;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    En,
    Ru,
}

/// A message in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Text {
    pub en: String,
    pub ru: String,
}

impl Text {
    pub fn new(en: impl Into<String>, ru: impl Into<String>) -> Self {
        Self { en: en.into(), ru: ru.into() }
    }

    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Ru => &self.ru,
        }
    }
}

/// What a message can quote: anything printable, or another message.
pub trait Phrase {
    fn say(&self, lang: Lang) -> String;
}

impl<T: Display> Phrase for T {
    fn say(&self, _: Lang) -> String {
        self.to_string()
    }
}

impl Phrase for Text {
    fn say(&self, lang: Lang) -> String {
        self.get(lang).to_owned()
    }
}

/// Declares one function for each message. Both languages must use every argument.
///
/// ```text
/// messages! {
///     unknown_name(name) => "`{name}` is not defined", "имя `{name}` не определено";
/// }
/// ```
macro_rules! messages {
    ($($name:ident($($argument:ident),*) => $en:literal, $ru:literal;)*) => {$(
        #[cold]
        pub fn $name($($argument: impl $crate::base::diagnostic::Phrase),*) -> $crate::base::diagnostic::Text {
            $crate::base::diagnostic::Text {
                en: std::fmt::format(format_args!(
                    $en $(, $argument = $argument.say($crate::base::diagnostic::Lang::En))*
                )),
                ru: std::fmt::format(format_args!(
                    $ru $(, $argument = $argument.say($crate::base::diagnostic::Lang::Ru))*
                )),
            }
        }
    )*};
}
