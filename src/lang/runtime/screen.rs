//! The screen of Pascal's `crt`, as Free Pascal shows it in a stream of text: lines wrap, and only a move to the next line is seen.

pub struct Screen {
    /// From 1.
    pub column: i64,
    pub row: i64,
}

impl Screen {
    pub const WIDTH: i64 = 80;
    pub const HEIGHT: i64 = 25;
    pub const CLEAR: Self = Self { column: 1, row: 1 };

    /// Whether a program's text names the unit.
    pub fn may_be_used(text: &str) -> bool {
        text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case("crt"))
    }

    /// Gives what shows the move.
    pub fn go_to(&mut self, column: i64, row: i64) -> &'static str {
        if !(1..=Self::WIDTH).contains(&column) || !(1..=Self::HEIGHT).contains(&row) {
            return "";
        }
        let is_next = row == self.row + 1;
        (self.column, self.row) = (column, row);
        if is_next { "\n" } else { "" }
    }

    fn next_line(&mut self) -> &'static str {
        self.column = 1;
        if self.row == Self::HEIGHT { "\n\r" } else { self.go_to(1, self.row + 1) }
    }

    pub fn lay_out(&mut self, text: &str) -> String {
        let mut shown = String::new();
        for letter in text.chars() {
            match letter {
                '\n' => shown += self.next_line(),
                '\r' => self.column = 1,
                '\t' => {
                    let blanks = 9 - ((self.column - 1) & 8);
                    shown += &" ".repeat(blanks as usize);
                    self.column += blanks;
                }
                _ => {
                    shown.push(letter);
                    self.column += if letter == '\u{8}' { -1 } else { 1 };
                    if self.column > Self::WIDTH {
                        shown += self.next_line();
                    }
                }
            }
        }
        shown
    }
}
