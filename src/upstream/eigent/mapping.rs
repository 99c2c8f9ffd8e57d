//! An entry's `provider_mapping`, which says what is sent for each effort that a user can ask for.
//!
//! For example, `{"high": "high", "max": "high"}` sends `high` as it is, and *clamps* `max`, which means
//! that it is sent as another effort.

use serde::{Serialize, Serializer};

use super::Effort;

/// What the provider receives for each supported effort. The order of the keys in the file has no meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mapping {
    /// Indexed by the effort that is asked for. An unsupported effort has `None`.
    sent: [Option<Effort>; Effort::ALL.len()],
}

impl Mapping {
    /// A mapping that supports only these efforts, and sends each as itself.
    pub fn identity(efforts: &[Effort]) -> Self {
        efforts.iter().map(|&effort| (effort, effort)).collect()
    }

    /// A mapping that supports all five efforts, and sends only those in `accepted`.
    ///
    /// Any other effort is clamped to the nearest accepted one below it, or else to the lowest. If nothing
    /// is accepted, the mapping is empty.
    pub fn clamping_to(accepted: &[Effort]) -> Self {
        let lowest = accepted.iter().copied().min();
        let mut mapping = Self::default();
        for asked in Effort::ALL {
            let at_or_below = accepted.iter().copied().filter(|&effort| effort <= asked).max();
            mapping.set(asked, at_or_below.or(lowest));
        }
        mapping
    }

    /// The efforts that the provider can receive, from the lowest and without repeats.
    pub fn sent_efforts(&self) -> Vec<Effort> {
        Effort::ALL
            .into_iter()
            .filter(|&effort| self.sent.contains(&Some(effort)))
            .collect()
    }

    /// What is sent for `asked`, or `None` if that effort isn't supported.
    pub fn get(&self, asked: Effort) -> Option<Effort> {
        self.sent[asked as usize]
    }

    pub fn set(&mut self, asked: Effort, sent: Option<Effort>) {
        self.sent[asked as usize] = sent;
    }

    /// The pairs `(asked, sent)`, from the lowest asked effort.
    pub fn iter(&self) -> impl Iterator<Item = (Effort, Effort)> {
        Effort::ALL
            .into_iter()
            .filter_map(|asked| self.get(asked).map(|sent| (asked, sent)))
    }
}

impl FromIterator<(Effort, Effort)> for Mapping {
    fn from_iter<I: IntoIterator<Item = (Effort, Effort)>>(pairs: I) -> Self {
        let mut mapping = Self::default();
        for (asked, sent) in pairs {
            mapping.set(asked, Some(sent));
        }
        mapping
    }
}

impl Serialize for Mapping {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
