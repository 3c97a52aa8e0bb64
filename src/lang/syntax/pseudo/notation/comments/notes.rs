//! Lines that only describe the task, such as «Дано: поле» or «Идея: перебор».

use super::super::token::is_word_character;
use super::super::vocabulary::core_role;
use super::{SIGHT, Scanner, defines, is_prose, rest_of_line, words};

/// Words that start a remark when a colon and plain words follow.
const REMARKS: [&str; 10] =
    ["идея", "ответ", "пояснение", "примечание", "комментарий", "итог", "вывод", "note", "idea", "answer"];

impl Scanner<'_> {
    pub(super) fn is_note(&self, line: &str) -> bool {
        let rest = line.trim_start_matches(is_word_character);
        let word = &line[..line.len() - rest.len()];
        let after_colon = rest.trim_start().strip_prefix(':').filter(|after| !after.starts_with('='));
        let heading = !self.seen_code || self.after_note;
        match (word, after_colon) {
            ("дано" | "given", _) if self.names_input(after_colon.unwrap_or(rest)) => false,
            ("язык" | "language", None) if !self.seen_code => rest.starts_with(' ') && !rest.contains(['=', '←']),
            ("дано" | "надо" | "rem", None) if !self.setting.learnt.starts_with(word) => {
                !rest.trim_start().starts_with(['=', ':', '(', '[', '.', '+', '-', '<'])
            }
            ("выход", Some(after)) if !heading && (self.ends_in_variable(after) || self.gives_answer(word, after)) => {
                false
            }
            ("дано" | "надо" | "найти" | "given" | "require" | "ensure" | "выход", Some(after)) => {
                !after.trim().is_empty()
            }
            ("ответ" | "answer", Some(after)) if self.ends_in_variable(after) || self.gives_answer(word, after) => {
                false
            }
            (_, Some(after)) if REMARKS.contains(&word) && is_prose(after) && !after.contains(['"', '=']) => true,
            ("вход" | "ввод" | "input", Some(after)) => {
                let previous = words(self.previous_line()).next().unwrap_or("");
                let has_parameters = defines(previous) && self.previous_line().contains('(');
                has_parameters || after.trim_end_matches('.').split(',').any(|name| words(name).ne([name.trim()]))
            }
            ("output" | "вывод" | "результат" | "result", Some(_)) => {
                let is_titled = words(self.previous_line()).next().is_some_and(|first| core_role(first) == "algorithm");
                heading || (is_titled && !self.numbered) || (self.follows_input() && !self.numbered)
            }
            _ => false,
        }
    }

    /// Whether a few words are the program's answer, in a text that gives one so inside a block.
    fn gives_answer(&self, word: &str, said: &str) -> bool {
        let is_inside =
            |line: &str| line.starts_with([' ', '\t']) && line.trim_start().starts_with(&format!("{word}:"));
        words(said).count() < 5 && self.text.lines().take(SIGHT).any(is_inside)
    }

    /// Whether a list of things, as in «ход x, y, количество очков n», ends in a name that is assigned above.
    fn ends_in_variable(&self, list: &str) -> bool {
        let Some(last) = words(list).last().filter(|_| list.contains(',') && words(list).count() < 12) else {
            return false;
        };
        let above =
            &self.text[self.text.floor_char_boundary(self.line_start.saturating_sub(20 * SIGHT))..self.line_start];
        [" = ", " := ", " ← ", " <- "].iter().any(|sign| above.contains(&format!("{last}{sign}")))
    }

    /// Whether what is "given" is a list of the program's own names, which nothing else reads.
    fn names_input(&self, list: &str) -> bool {
        let names = || list.trim_end_matches('.').split(',').flat_map(|names| names.split(" и ")).map(str::trim);
        let is_own = |name: &str| words(name).eq([name]) && self.setting.world.spelling(name).is_none();
        let reads = |word: &&str| core_role(word) == "read" || *word == "input";
        (!self.seen_code || self.previous_line().is_empty() || self.previous_line().contains('='))
            && names().count() > 1
            && names().all(is_own)
            && words(self.text).filter(reads).all(|word| word == "дано")
    }

    fn previous_line(&self) -> &str {
        rest_of_line(&self.text[self.line_start..]).trim_start()
    }

    fn follows_input(&self) -> bool {
        let previous = self.previous_line();
        ["input:", "вход:", "ввод:"].iter().any(|word| previous.starts_with(word))
    }
}
