//! How a case or a whole part ended.

use crate::base::diagnostic::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    StepLimit,
    MemoryLimit,
    OutputLimit,
    NoAnswer,
    SyntaxError,
    Unsupported,
    Missing,
}

impl Verdict {
    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::StepLimit | Self::MemoryLimit | Self::OutputLimit)
    }

    pub fn describe(self) -> Text {
        let (_, en, ru) = self.words();
        Text::new(en, ru)
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Accepted => ("accepted", "accepted", "верно"),
            Self::WrongAnswer => ("wrong-answer", "wrong answer", "неверный ответ"),
            Self::RuntimeError => ("runtime-error", "runtime error", "ошибка при выполнении"),
            Self::StepLimit => ("step-limit", "too many steps", "слишком много шагов"),
            Self::MemoryLimit => ("memory-limit", "too much memory", "слишком много памяти"),
            Self::OutputLimit => ("output-limit", "too much output", "слишком большой вывод"),
            Self::NoAnswer => ("no-answer", "no answer", "нет ответа"),
            Self::SyntaxError => ("syntax-error", "syntax error", "синтаксическая ошибка"),
            Self::Unsupported => ("unsupported", "not supported", "не поддерживается"),
            Self::Missing => ("missing", "not handed in", "не сдано"),
        }
    }
}
