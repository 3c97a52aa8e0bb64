//! What the mender knows of each dialect, as data. The grammar has the last word on every guess.

use crate::lang::syntax::Dialect;

/// A way to open and close a block.
pub struct Fence {
    pub openers: &'static [&'static str],
    /// The first is the usual one.
    pub closers: &'static [&'static str],
    /// Words that stand inside the block, yet as far left as its opener.
    pub middles: &'static [&'static str],
}

pub struct Language {
    pub comment: &'static str,
    pub ignores_case: bool,
    /// A line break ends a statement.
    pub by_lines: bool,
    /// A condition stands in brackets.
    pub brackets_conditions: bool,
    /// Words that start a statement, and that a slip in spelling may hide.
    pub commands: &'static [&'static str],
    pub other_keywords: &'static [&'static str],
    /// Truth, falsehood and nothing.
    pub constants: [&'static str; 3],
    pub fences: &'static [Fence],
    /// Operators of other languages that never mean anything in this one.
    pub foreign_operators: &'static [(&'static str, &'static str)],
    /// The same for words that start a statement.
    pub foreign_commands: &'static [(&'static str, &'static str)],
    /// What may stand in the place of what, where the grammar is stuck. Nothing in its place means that it is spare.
    pub swaps: &'static [(&'static str, &'static str)],
    /// What is forgotten at the end of a statement or of its head.
    pub tails: &'static [&'static str],
    /// What is forgotten at the start of a line.
    pub leads: &'static [&'static str],
    /// The usual types, with spaces between them.
    pub types: &'static str,
}

/// Words that a condition follows, in any dialect.
pub const CONDITIONS: [&str; 10] =
    ["if", "elif", "elseif", "elsif", "while", "until", "если", "иначеесли", "инес", "пока"];
/// What ends the head of a statement.
pub const HEAD_ENDS: [&str; 8] = [":", "{", "then", "do", "of", "begin", "то", "тогда"];
pub const COMPARISONS: [&str; 11] = ["==", "!=", "<", ">", "<=", ">=", "===", "!==", "<>", "=>", "=<"];
pub const CONNECTIVES: [&str; 6] = ["&&", "||", "and", "or", "и", "или"];
pub const ARITHMETIC: [&str; 9] = ["+", "-", "*", "/", "%", "//", "**", "div", "mod"];
pub const ASSIGNMENTS: [&str; 10] = ["=", ":=", "←", "+=", "-=", "*=", "/=", "%=", "|=", "//="];
/// Every spelling of truth, falsehood and nothing, in lower case.
pub const CONSTANTS: [&[&str]; 3] = [&["true", "истина"], &["false", "ложь"], &["none", "null", "nil", "nullptr"]];
/// Russian words in a language whose own are English.
pub const RUSSIAN: [(&str, &str); 5] =
    [("если", "if"), ("иначе", "else"), ("пока", "while"), ("для", "for"), ("вернуть", "return")];
/// Swaps that hold in every dialect.
pub const COMMON_SWAPS: [(&str, &str); 12] = [
    ("=>", ">="),
    ("=<", "<="),
    (";", ","),
    (",", ";"),
    (".", ","),
    (".", ";"),
    (";", ":"),
    (":", ";"),
    (";", ""),
    (":", ""),
    (",", ""),
    (".", ""),
];

const BRACES: &[Fence] =
    &[Fence { openers: &["{"], closers: &["}"], middles: &["case", "default", "public", "private", "protected"] }];

const PSEUDO: Language = Language {
    comment: "# ",
    ignores_case: true,
    by_lines: true,
    brackets_conditions: false,
    commands: &[
        "if",
        "else",
        "elif",
        "while",
        "for",
        "foreach",
        "function",
        "procedure",
        "return",
        "repeat",
        "until",
        "break",
        "continue",
        "begin",
        "end",
        "если",
        "иначе",
        "пока",
        "для",
        "функция",
        "процедура",
        "вернуть",
        "конец",
        "начало",
        "повторять",
    ],
    other_keywords: &[
        "and",
        "or",
        "not",
        "in",
        "then",
        "do",
        "to",
        "from",
        "downto",
        "step",
        "each",
        "def",
        "div",
        "mod",
        "и",
        "или",
        "не",
        "то",
        "тогда",
        "от",
        "до",
        "каждого",
    ],
    constants: ["true", "false", "null"],
    fences: BRACES,
    foreign_operators: &[],
    foreign_commands: &[],
    swaps: &[],
    tails: &[],
    leads: &[],
    types: "",
};

const PYTHON: Language = Language {
    ignores_case: false,
    commands: &[
        "if", "elif", "else", "for", "while", "def", "return", "break", "continue", "pass", "import", "from", "class",
        "try", "except", "finally", "global", "nonlocal", "raise", "assert", "del", "with", "yield",
    ],
    other_keywords: &["and", "or", "not", "in", "is", "lambda", "as"],
    constants: ["True", "False", "None"],
    fences: &[],
    foreign_operators: &[
        ("&&", "and"),
        ("||", "or"),
        ("!", "not"),
        ("<>", "!="),
        ("===", "=="),
        ("!==", "!="),
        ("and", "and"),
        ("or", "or"),
        ("in", "in"),
        ("и", "and"),
        ("или", "or"),
    ],
    foreign_commands: &[("elseif", "elif"), ("elsif", "elif"), ("function", "def"), ("func", "def")],
    swaps: &[
        ("=", "=="),
        (":=", "="),
        ("mod", "%"),
        ("div", "//"),
        ("not", "not"),
        ("then", ":"),
        ("do", ":"),
        ("then", ""),
        ("else", "elif"),
        ("catch", "except"),
        ("var", ""),
        ("let", ""),
        ("int", ""),
        ("new", ""),
    ],
    tails: &[":"],
    leads: &["def "],
    ..PSEUDO
};

const CPP: Language = Language {
    comment: "// ",
    ignores_case: false,
    by_lines: false,
    brackets_conditions: true,
    commands: &[
        "if", "else", "for", "foreach", "while", "do", "switch", "case", "default", "return", "break", "continue",
        "try", "catch", "throw", "using", "import", "class", "struct", "static", "public", "private", "void", "const",
    ],
    other_keywords: &[
        "int",
        "long",
        "short",
        "unsigned",
        "char",
        "bool",
        "boolean",
        "double",
        "float",
        "auto",
        "var",
        "new",
        "in",
        "and",
        "or",
        "not",
        "namespace",
        "enum",
        "typedef",
        "template",
        "extends",
        "implements",
        "throws",
        "final",
        "protected",
        "internal",
        "package",
        "interface",
        "define",
        "where",
        "select",
        "from",
        "orderby",
    ],
    constants: ["true", "false", "nullptr"],
    fences: BRACES,
    foreign_operators: &[("===", "=="), ("!==", "!="), (":=", "="), ("и", "&&"), ("или", "||")],
    foreign_commands: &[("elif", "else if"), ("elseif", "else if"), ("elsif", "else if")],
    swaps: &[
        ("<>", "!="),
        ("mod", "%"),
        ("div", "/"),
        ("and", "&&"),
        ("or", "||"),
        ("then", ""),
        ("do", ""),
        ("else", "else if"),
        ("in", ":"),
        ("of", ":"),
        ("foreach", "for"),
    ],
    tails: &[";"],
    leads: &["void "],
    types: "int long short char bool boolean double float void auto unsigned string String vector array deque list stack \
        queue priority_queue pair tuple set map multiset unordered_set unordered_map bitset stringstream",
};

const JAVA: Language = Language {
    constants: ["true", "false", "null"],
    types: "int long short char byte bool boolean double float void var String Integer Long Short Byte Boolean Double Float \
        Character Object List ArrayList LinkedList Stack Queue Deque ArrayDeque PriorityQueue Set HashSet TreeSet Map \
        HashMap TreeMap Scanner StringBuilder Random BufferedReader InputStreamReader StringTokenizer",
    ..CPP
};

const CSHARP: Language = Language {
    swaps: &[
        ("<>", "!="),
        ("mod", "%"),
        ("div", "/"),
        ("and", "&&"),
        ("or", "||"),
        ("then", ""),
        ("do", ""),
        ("else", "else if"),
        (":", " in"),
        ("of", "in"),
        ("for", "foreach"),
        ("foreach", "for"),
    ],
    types: "int uint long ulong short char byte bool boolean double float void var object string String Boolean Double \
        Char Byte Object List LinkedList Stack Queue HashSet SortedSet Dictionary Tuple StringBuilder Random",
    ..JAVA
};

const JAVASCRIPT: Language = Language {
    commands: &[
        "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue", "try", "catch",
        "throw", "class", "function", "const", "let", "var", "import",
    ],
    other_keywords: &["new", "in", "of", "typeof", "instanceof", "extends", "async", "await", "export", "yield"],
    foreign_operators: &[
        ("and", "&&"),
        ("or", "||"),
        ("not", "!"),
        ("<>", "!="),
        (":=", "="),
        ("и", "&&"),
        ("или", "||"),
    ],
    foreign_commands: &[
        ("elif", "else if"),
        ("elseif", "else if"),
        ("elsif", "else if"),
        ("def", "function"),
        ("func", "function"),
    ],
    swaps: &[
        ("mod", "%"),
        ("then", ""),
        ("else", "else if"),
        ("int", "let"),
        ("bool", "let"),
        ("string", "let"),
        ("int", ""),
        ("bool", ""),
        ("string", ""),
        ("void", "function"),
        (":", " of"),
        ("foreach", "for"),
    ],
    leads: &["function "],
    types: "Array Map Set Error",
    ..JAVA
};

const PASCAL: Language = Language {
    comment: "// ",
    ignores_case: true,
    by_lines: false,
    brackets_conditions: false,
    commands: &[
        "if",
        "else",
        "for",
        "foreach",
        "while",
        "repeat",
        "until",
        "case",
        "begin",
        "end",
        "function",
        "procedure",
        "program",
        "uses",
        "var",
        "const",
        "type",
        "try",
        "with",
        "goto",
    ],
    other_keywords: &["then", "do", "to", "downto", "of", "and", "or", "not", "div", "mod", "in", "array", "record"],
    constants: ["true", "false", "nil"],
    fences: &[
        Fence { openers: &["begin", "record"], closers: &["end"], middles: &[] },
        Fence { openers: &["case", "try"], closers: &["end"], middles: &["else", "otherwise", "except", "finally"] },
        Fence { openers: &["repeat"], closers: &["until"], middles: &[] },
    ],
    foreign_operators: &[("!", "not"), ("и", "and"), ("или", "or")],
    foreign_commands: &[("elif", "else if"), ("elseif", "else if"), ("elsif", "else if")],
    swaps: &[
        ("then", "do"),
        ("do", "then"),
        (":", " then"),
        (":", " do"),
        ("==", ":="),
        ("void", "procedure"),
        ("elif", "else if"),
    ],
    tails: &[" then", " do", " of", ";"],
    leads: &["var "],
    types: "integer longint int64 byte word real double boolean char string",
};

const KUMIR: Language = Language {
    comment: "| ",
    ignores_case: true,
    by_lines: true,
    brackets_conditions: false,
    commands: &[
        "алг",
        "нач",
        "кон",
        "если",
        "то",
        "иначе",
        "все",
        "всё",
        "выбор",
        "при",
        "нц",
        "кц",
        "ввод",
        "вывод",
        "выход",
        "цел",
        "вещ",
        "лог",
        "лит",
        "сим",
        "дано",
        "надо",
        "утв",
        "использовать",
    ],
    other_keywords: &["и", "или", "не", "для", "пока", "от", "до", "шаг", "раз", "таб", "арг", "рез", "div", "mod"],
    constants: ["да", "нет", ""],
    fences: &[
        Fence {
            openers: &["если", "выбор"], closers: &["все", "всё"], middles: &["то", "иначе", "при"]
        },
        Fence { openers: &["нц"], closers: &["кц", "кц_при"], middles: &[] },
        Fence { openers: &["нач"], closers: &["кон"], middles: &[] },
    ],
    foreign_operators: &[("&&", "и"), ("and", "и"), ("or", "или")],
    foreign_commands: &[],
    swaps: &[
        ("тогда", "то"),
        (":", " то"),
        ("then", "то"),
        ("начало", "нач"),
        ("конец", "кон"),
        ("конец", "все"),
        ("конец", "кц"),
        ("%", " mod "),
    ],
    tails: &[" то"],
    leads: &["нц ", "нач\n"],
    types: "",
};

impl Language {
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::Pseudo => &PSEUDO,
            Dialect::Python => &PYTHON,
            Dialect::Cpp => &CPP,
            Dialect::CSharp => &CSHARP,
            Dialect::Java => &JAVA,
            Dialect::JavaScript => &JAVASCRIPT,
            Dialect::Pascal => &PASCAL,
            Dialect::Kumir => &KUMIR,
        }
    }

    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.commands.iter().chain(self.other_keywords).copied()
    }
}
