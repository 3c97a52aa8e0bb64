//! Which real class an error of the library's is, where its `ErrorKind` stands for several.

use super::Platform;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Raised {
    OutsideArray,
    OutsideList,
    OutsideText,
    BadPart,
    NoItems,
    EmptyStack,
    BadNumber,
    /// A `Scanner` has met a word of another kind.
    BadToken,
    BadArgument,
    /// A function of Python has read its own variable too early.
    UnboundLocal,
}

impl Raised {
    const CLASSES: [(Raised, &'static str, &'static str); 9] = [
        (Self::OutsideArray, "ArrayIndexOutOfBoundsException", "IndexOutOfRangeException"),
        (Self::OutsideList, "IndexOutOfBoundsException", "ArgumentOutOfRangeException"),
        (Self::OutsideText, "StringIndexOutOfBoundsException", "IndexOutOfRangeException"),
        (Self::BadPart, "StringIndexOutOfBoundsException", "ArgumentOutOfRangeException"),
        (Self::NoItems, "NoSuchElementException", "InvalidOperationException"),
        (Self::EmptyStack, "EmptyStackException", "InvalidOperationException"),
        (Self::BadNumber, "NumberFormatException", "FormatException"),
        (Self::BadToken, "InputMismatchException", "FormatException"),
        (Self::BadArgument, "IllegalArgumentException", "ArgumentException"),
    ];

    /// Each with its class, on a platform that tells them apart.
    pub fn classes(platform: Platform) -> impl Iterator<Item = (Raised, &'static str)> {
        let of_python = (platform == Platform::Python).then_some((Self::UnboundLocal, "UnboundLocalError"));
        let of_others = Self::CLASSES.into_iter().filter_map(move |(raised, java, dotnet)| match platform {
            Platform::Java => Some((raised, java)),
            Platform::DotNet => Some((raised, dotnet)),
            _ => None,
        });
        of_others.chain(of_python)
    }
}
