use crate::base::diagnostic::Text;

use crate::base::diagnostic::{Diagnostic, did_you_mean};

messages! {
    unknown_dialect(name) => "there is no dialect `{name}`", "языка `{name}` нет";
    known_dialects(names) => "the dialects are {names}", "есть языки {names}";
}

/// A school language. C counts as C++, and PascalABC.NET as Pascal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    Pseudo,
    Python,
    Cpp,
    CSharp,
    Java,
    JavaScript,
    Pascal,
    Kumir,
}

impl Dialect {
    pub const ALL: [Dialect; 8] =
        [Self::Pseudo, Self::Python, Self::Cpp, Self::CSharp, Self::Java, Self::JavaScript, Self::Pascal, Self::Kumir];

    /// As `--dialect` and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pseudo => "pseudo",
            Self::Python => "python",
            Self::Cpp => "cpp",
            Self::CSharp => "csharp",
            Self::Java => "java",
            Self::JavaScript => "javascript",
            Self::Pascal => "pascal",
            Self::Kumir => "kumir",
        }
    }

    /// As a message names it.
    pub fn title(self) -> Text {
        let (en, ru) = match self {
            Self::Pseudo => ("pseudo-code", "псевдокод"),
            Self::Python => ("Python", "Python"),
            Self::Cpp => ("C++", "C++"),
            Self::CSharp => ("C#", "C#"),
            Self::Java => ("Java", "Java"),
            Self::JavaScript => ("JavaScript", "JavaScript"),
            Self::Pascal => ("Pascal", "Паскаль"),
            Self::Kumir => ("KuMir", "КуМир"),
        };
        Text::new(en, ru)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name() == name)
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "m3" => Self::Pseudo,
            "py" | "pyw" => Self::Python,
            "c" | "cc" | "cpp" | "cxx" | "h" | "hpp" => Self::Cpp,
            "cs" => Self::CSharp,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "pas" | "pp" | "dpr" | "lpr" => Self::Pascal,
            "kum" => Self::Kumir,
            _ => return None,
        })
    }
}

/// The dialect with this name or usual file extension.
pub fn dialect_named(name: &str) -> Result<Dialect, Diagnostic> {
    let spelled = name.to_lowercase().replace("++", "pp").replace('#', "sharp");
    Dialect::from_name(&spelled).or_else(|| Dialect::from_extension(&spelled)).ok_or_else(|| {
        let names = Dialect::ALL.map(Dialect::name);
        let hint = did_you_mean(name, names).unwrap_or_else(|| known_dialects(names.join(", ")));
        Diagnostic::error(unknown_dialect(name)).with_hint(hint)
    })
}
