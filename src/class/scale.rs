//! From points to a school mark.

/// School marks, each with the least points that earn it, best first. Empty unless the teacher gives one.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Scale(pub Vec<(String, f64)>);

impl Scale {
    pub fn mark(&self, points: f64) -> Option<&str> {
        self.0.iter().find(|(_, least)| points >= *least).map(|(mark, _)| mark.as_str())
    }
}
