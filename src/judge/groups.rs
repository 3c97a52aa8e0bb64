//! From the cases that a program passes to its share of a part.

use crate::base::diagnostic::Text;

messages! {
    by_cases(passed, cases) => "Every test is worth the same. Passed: {passed} of {cases}.",
        "Все тесты стоят одинаково. Пройдено: {passed} из {cases}.";
    by_groups(passed, groups) =>
        "The tests are counted in groups, and a group counts only if all its tests pass. Groups passed: {passed} of {groups}.",
        "Тесты считаются группами: группа засчитывается, только если пройдены все её тесты. Пройдено групп: {passed} из {groups}.";
    by_weight(earned, most) =>
        "The tests are not all worth the same, and some may count only as a whole group. Those passed are worth {earned} of {most}.",
        "Тесты стоят по-разному, а некоторые могут засчитываться только целой группой. Пройденные стоят {earned} из {most}.";
}

/// Cases that earn their weight only if all of them pass.
#[derive(Clone, Debug)]
pub struct Group {
    /// Places in the part's list of cases.
    pub cases: Vec<usize>,
    pub weight: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Groups(pub Vec<Group>);

impl Groups {
    /// The share earned, to four places, and never rounded up to the whole. A case past the end of `passed` fails.
    pub fn score(&self, passed: &[bool]) -> f64 {
        let (earned, most) = self.weights(passed);
        if earned == most {
            return 1.0;
        }
        // A share such as 0.29 is a hair under its own hundredths.
        (earned * 10_000.0 / most + 1e-6).floor().min(9_999.0) / 10_000.0
    }

    /// How the score follows from the cases, in plain words.
    pub fn explain(&self, passed: &[bool]) -> Text {
        let count = self.earned(passed).count();
        if self.0.iter().any(|group| group.weight != self.0[0].weight) {
            let (earned, most) = self.weights(passed);
            let rounded = |weight: f64| (weight * 100.0).round() / 100.0;
            by_weight(rounded(earned), rounded(most))
        } else if self.0.iter().all(|group| group.cases.len() == 1) {
            by_cases(count, self.0.len())
        } else {
            by_groups(count, self.0.len())
        }
    }

    fn earned(&self, passed: &[bool]) -> impl Iterator<Item = &Group> {
        self.0.iter().filter(|group| group.cases.iter().all(|&at| passed.get(at) == Some(&true)))
    }

    fn weights(&self, passed: &[bool]) -> (f64, f64) {
        let add = |sum: f64, group: &Group| sum + group.weight;
        (self.earned(passed).fold(0.0, add), self.0.iter().fold(0.0, add))
    }
}
