//! Colours, as numbers in the 256-colour palette that terminals share.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

/// The first 16 numbers are left out, because each terminal theme gives them its own shades.
const NAMED: [(&str, &str, u8); 21] = [
    ("black", "чёрный", 16),
    ("charcoal", "угольный", 236),
    ("grey", "серый", 243),
    ("silver", "серебряный", 250),
    ("white", "белый", 231),
    ("red", "красный", 196),
    ("dark-red", "бордовый", 124),
    ("orange", "оранжевый", 208),
    ("brown", "коричневый", 130),
    ("sand", "песочный", 179),
    ("yellow", "жёлтый", 226),
    ("green", "зелёный", 82),
    ("dark-green", "тёмно-зелёный", 28),
    ("teal", "бирюзовый", 30),
    ("cyan", "циан", 51),
    ("sky", "голубой", 75),
    ("blue", "синий", 27),
    ("navy", "тёмно-синий", 19),
    ("purple", "фиолетовый", 135),
    ("magenta", "пурпурный", 201),
    ("pink", "розовый", 218),
];

impl Colour {
    pub const BLACK: Self = Self(16);
    pub const WHITE: Self = Self(231);

    pub fn named(name: &str) -> Option<Self> {
        // Games name a colour for every dot that they draw, so the usual spelling allocates nothing.
        let found = NAMED.iter().find(|(english, ..)| *english == name).or_else(|| {
            let name = name.to_lowercase().replace('ё', "е").replace([' ', '_'], "-").replace("gray", "grey");
            NAMED.iter().find(|(english, russian, _)| *english == name || russian.replace('ё', "е") == name)
        });
        found.map(|&(_, _, number)| Self(number))
    }

    pub fn english_names() -> Vec<&'static str> {
        NAMED.iter().map(|&(english, ..)| english).collect()
    }

    pub fn russian_names() -> Vec<&'static str> {
        NAMED.iter().map(|&(_, russian, _)| russian).collect()
    }
}
