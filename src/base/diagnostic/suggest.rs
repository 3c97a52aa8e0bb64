//! "Did you mean".

use super::Text;

messages! {
    suggestion(name) => "did you mean `{name}`?", "может быть, имелось в виду `{name}`?";
}

/// A hint that names the candidate nearest to `typed`, if one is near enough to be a slip.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Text> {
    let length = typed.chars().count();
    let allowed = (length / 3).min(3);
    let lower = typed.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != typed && candidate.chars().count().abs_diff(length) <= allowed)
        .filter(|_| length <= 64)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|&(distance, candidate)| (distance, strsim::osa_distance(typed, candidate), candidate))
        .map(|(_, candidate)| suggestion(candidate))
}
