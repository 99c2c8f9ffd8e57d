//! Keeps track of what a `Setup` needed and couldn't read. Each such failure is called a gap.
//!
//! A setup is everything around a catalog that a review of its changes depends on. A journal is Eigent's
//! database of tasks.

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;

/// The gaps of a setup. Each part has its own field, so that replacing a part also clears its gap.
#[derive(Clone, Default)]
pub struct MissingParts {
    /// The gap in the team's settings file, `modelcap.toml`.
    pub project: Option<ErrorMessage>,
    /// The gap in the team's lists of deployed models.
    pub inventories: Option<ErrorMessage>,
    /// The gaps in the journals that the user or the project named.
    pub journals: Vec<ErrorMessage>,
    /// The gap in this machine's own journal. It is the only one that doesn't stop a command.
    pub local_journal: Option<ErrorMessage>,
    /// The gap in the file that lists the breaking changes which the team has approved.
    pub accepted: Option<ErrorMessage>,
}

impl MissingParts {
    /// The gaps that a command can't go on with.
    pub fn fatal(&self) -> Vec<&ErrorMessage> {
        let mut gaps = Vec::new();
        if let Some(gap) = &self.project {
            gaps.push(gap);
        }
        if let Some(gap) = &self.inventories {
            gaps.push(gap);
        }
        gaps.extend(&self.journals);
        if let Some(gap) = &self.accepted {
            gaps.push(gap);
        }
        gaps
    }

    /// A sentence for every gap, with the fatal ones first.
    pub fn sentences(&self) -> Vec<Shown> {
        let mut gaps = self.fatal();
        if let Some(gap) = &self.local_journal {
            gaps.push(gap);
        }
        gaps.into_iter().map(ErrorMessage::to_sentence).collect()
    }
}
