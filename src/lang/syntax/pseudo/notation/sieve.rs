//! Rules out most phrases at a glance: those that need a word which the rest of the line does not have.

use super::pattern::{Element, Hole};
use super::token::Token;

/// With more tokens than this ahead, any word may be among them.
const SIGHT: usize = 80;

/// A set of words, one bit for each. Different words may share a bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sieve(u128);

impl Sieve {
    /// Every word.
    pub const ANY: Self = Self(u128::MAX);

    fn with(self, word: &str) -> Self {
        let bytes = word.as_bytes();
        let byte = |at: usize| bytes.get(at).map_or(0, |byte| usize::from(*byte));
        Self(
            self.0 | 1 << ((byte(0) + 7 * byte(1) + 31 * byte(bytes.len().saturating_sub(1)) + 13 * bytes.len()) % 127),
        )
    }

    /// The words up to the end of the line, or of the brackets that open on it.
    pub fn ahead(tokens: &[Token]) -> Self {
        let (mut sieve, mut depth) = (Self::default(), 0usize);
        for token in tokens.iter().take(SIGHT) {
            sieve = sieve.with(&token.key);
            sieve = token.russian.as_ref().map_or(sieve, |word| sieve.with(word));
            match token.key.as_bytes() {
                b"(" | b"[" | b"{" => depth += 1,
                b")" | b"]" | b"}" => depth = depth.saturating_sub(1),
                b"\n" if depth == 0 => return sieve,
                _ => {}
            }
        }
        Self::ANY
    }

    /// For each word that a pattern must meet before it can leave the line, the choices.
    pub fn needs(pattern: &[Element]) -> Vec<Self> {
        let crosses = |element: &Element| {
            matches!(element.hole(), Some(Hole::Lines | Hole::Indented))
                || element.words().is_some_and(|words| words.iter().any(|word| &**word == "\n"))
        };
        let needed = pattern.iter().take_while(|element| !crosses(element)).filter(|element| element.is_needed());
        needed
            .filter_map(Element::words)
            .map(|words| words.iter().fold(Self::default(), |sieve, word| sieve.with(word)))
            .collect()
    }

    pub fn rarest(needs: &[Self]) -> Self {
        needs.iter().copied().min_by_key(|choices| choices.0.count_ones()).unwrap_or(Self::ANY)
    }

    pub fn meets(self, needs: &[Self]) -> bool {
        needs.iter().all(|choices| choices.0 & self.0 != 0)
    }
}
