//! What a function does off the fast path, where languages disagree.

/// The compiler attaches these to each function. Whole numbers and lists in range never read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub mixing: Mixing,
    pub outside: Outside,
    pub overflow: Overflow,
    /// An empty container counts as false.
    pub empty_is_false: bool,
    /// `==` on lists, sets and dictionaries compares their content rather than their identity.
    pub compares_content: bool,
    /// Dividing a real by zero gives an infinity rather than an error.
    pub infinities: bool,
    /// `d.key` reads and writes a dictionary, `a[i, j]` a table of rows; a list equals a tuple and grows when
    /// the item just past its end is assigned.
    pub forgiving: bool,
    /// The index of a string's first character.
    pub text_base: u8,
    /// A string's items are characters rather than one-letter strings.
    pub has_chars: bool,
    /// A string has a zero character just past its end.
    pub terminated_text: bool,
    /// A loop over a stack starts at its top.
    pub stacks_from_top: bool,
    /// A dictionary or a set must keep its size during a loop over it.
    pub loops_fix_size: bool,
    /// Strings are ordered as in a dictionary, where letter case only breaks ties.
    pub collates: bool,
    pub style: Style,
    pub platform: Platform,
}

/// Whose library a program expects, where that shows beyond operators: in the words of errors and the names of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Own,
    Python,
    Node,
    Java,
    DotNet,
}

/// What operators do with operands of different kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixing {
    /// A string and a number do not add.
    Strict,
    /// `+` joins a string with anything, characters included.
    Joining,
    /// `+` joins a string with anything; a character is a number, and a list plus a number a pointer.
    Numeric,
    /// Everything converts, as in JavaScript.
    Loose,
}

/// What an index outside a list, or an absent key or member, gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    Error,
    /// A negative index counts from the end.
    Wraps,
    /// Reading gives `undefined`, and writing makes room.
    Undefined,
}

/// What happens past 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    /// The number becomes a big one.
    Grows,
    Wraps,
    /// It is an error, and so is storing a number in a narrower type.
    Fails,
    /// Numbers are reals at heart, and bit operations work on 32 bits.
    BecomesReal,
}

/// How values turn into text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub truth: [&'static str; 2],
    pub nil: &'static str,
    pub reals: Reals,
    pub containers: Containers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reals {
    /// The shortest exact form, with `.0` on a whole value.
    WithPoint,
    /// The shortest exact form.
    Bare,
    /// At most this many significant digits, as `%g` gives.
    Significant(u8),
    /// `0.5` and `1.0E10`.
    Java,
    /// 15 digits, and `1E+15`.
    DotNet,
    /// 14 digits, `2.0` and `1e+06`.
    Kumir,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Containers {
    /// `[1, 'a']`.
    Quoted,
    /// `[1, a]`.
    Spaced,
    /// As `Spaced`, but a pair is an entry of a map: `1=a`.
    Entries,
    /// `[1,a]`.
    Tight,
    /// `1,a`.
    Joined,
}

impl Rules {
    /// Python's, which the prelude is written for.
    pub const STRICT: Rules = Rules {
        mixing: Mixing::Strict,
        outside: Outside::Wraps,
        overflow: Overflow::Grows,
        empty_is_false: true,
        compares_content: true,
        infinities: false,
        forgiving: false,
        text_base: 0,
        has_chars: false,
        terminated_text: false,
        stacks_from_top: false,
        loops_fix_size: false,
        collates: false,
        platform: Platform::Own,
        style: Style { truth: ["False", "True"], nil: "None", reals: Reals::WithPoint, containers: Containers::Quoted },
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self::STRICT
    }
}
