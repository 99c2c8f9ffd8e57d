//! The five thinking efforts, which say how hard a model thinks.

use super::names::normalise;
use super::word_enum::word_enum;

word_enum! {
    /// A thinking effort. The variants are ordered from the weakest to the strongest.
    pub enum Effort {
        Low = "low",
        Medium = "medium",
        High = "high",
        Xhigh = "xhigh",
        Max = "max",
    }
}

impl Effort {
    /// Reads a request's `thinking_effort`, the one place where Eigent forgives case, padding and aliases.
    pub fn parse_lenient(text: &str) -> Option<Self> {
        match normalise(text).as_str() {
            "light" => Some(Self::Low),
            "extra_high" | "extra high" => Some(Self::Xhigh),
            "ultra" => Some(Self::Max),
            other => Self::parse(other),
        }
    }

    /// The candidate that is closest to this effort. Of two that are equally close, the lower one wins.
    pub fn nearest(self, candidates: &[Self]) -> Option<Self> {
        candidates.iter().copied().min_by_key(|&candidate| {
            let distance = (candidate as u8).abs_diff(self as u8);
            (distance, candidate)
        })
    }
}
