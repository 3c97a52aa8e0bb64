//! Rules out most phrases at a glance: those that need a word which the rest of the line does not have.

use super::pattern::{Element, Hole};
use super::token::Token;

/// With more tokens than this ahead, any word may be among them.
const SIGHT: usize = 80;
const SIFTED_NEEDS: usize = 3;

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

    /// The few needs that the fewest words meet, the rarest first. Any word meets those that are lacking.
    pub fn rarest(needs: &[Self]) -> [Self; SIFTED_NEEDS] {
        let mut rarest = [Self::ANY; SIFTED_NEEDS];
        for &need in needs {
            if let Some(at) = rarest.iter().position(|other| need.0.count_ones() < other.0.count_ones()) {
                rarest[at..].rotate_right(1);
                rarest[at] = need;
            }
        }
        rarest
    }

    fn bits(self) -> impl Iterator<Item = usize> {
        ones(self.0 as u64).chain(ones((self.0 >> 64) as u64).map(|bit| bit + 64))
    }

    pub fn meets(self, needs: &[Self]) -> bool {
        needs.iter().all(|choices| choices.0 & self.0 != 0)
    }
}

fn ones(mask: u64) -> impl Iterator<Item = usize> {
    let masks = std::iter::successors(Some(mask), |mask| Some(mask & mask.wrapping_sub(1)));
    masks.take_while(|mask| *mask != 0).map(|mask| mask.trailing_zeros() as usize)
}

/// Sifts up to 64 phrases at once.
#[derive(Clone, Debug)]
pub struct Batch {
    /// Their places in their table.
    places: Vec<usize>,
    /// For each bit of a sieve and each of the rarest needs, the phrases whose need it meets.
    met_by: Box<[[u64; SIFTED_NEEDS]; 128]>,
    /// The phrases that have no such need.
    always: [u64; SIFTED_NEEDS],
}

impl Batch {
    pub fn add(batches: &mut Vec<Self>, place: usize, needs: &[Sieve]) {
        let empty =
            || Self { places: Vec::new(), met_by: Box::new([[0; SIFTED_NEEDS]; 128]), always: [0; SIFTED_NEEDS] };
        let mut batch = batches.pop_if(|last| last.places.len() < 64).unwrap_or_else(empty);
        let own = 1 << batch.places.len();
        for (rank, need) in Sieve::rarest(needs).into_iter().enumerate() {
            match need.0 == Sieve::ANY.0 {
                true => batch.always[rank] |= own,
                false => need.bits().for_each(|bit| batch.met_by[bit][rank] |= own),
            }
        }
        batch.places.push(place);
        batches.push(batch);
    }

    /// The places of the phrases whose rarest needs are met.
    pub fn sift(&self, ahead: Sieve) -> impl Iterator<Item = usize> {
        let add = |met: [u64; SIFTED_NEEDS], bit: usize| std::array::from_fn(|rank| met[rank] | self.met_by[bit][rank]);
        let met = ahead.bits().fold(self.always, add);
        ones(met.into_iter().fold(u64::MAX, |all, one| all & one)).map(|at| self.places[at])
    }
}
