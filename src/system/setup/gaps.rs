//! Keeps the errors for the files around a catalog that a `Setup` needed and couldn't read, such as a
//! `modelcap.toml` with a syntax error.

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;

/// Why each part of a setup couldn't be read. Each part has its own field, so that replacing a part also
/// clears its error.
#[derive(Clone, Default)]
pub struct MissingParts {
    /// The error for the team's settings file, `modelcap.toml`.
    pub project: Option<ErrorMessage>,
    /// The error for the team's lists of deployed models.
    pub inventories: Option<ErrorMessage>,
    /// The errors for the journals (Eigent's databases of tasks) that the user or the project named.
    pub journals: Vec<ErrorMessage>,
    /// The error for this machine's own journal. It is the only one that doesn't stop a command.
    pub local_journal: Option<ErrorMessage>,
    /// The error for the file that lists the breaking changes which the team has approved.
    pub accepted: Option<ErrorMessage>,
}

impl MissingParts {
    /// The errors that a command can't go on with.
    pub fn fatal(&self) -> Vec<&ErrorMessage> {
        let mut errors = Vec::new();
        if let Some(error) = &self.project {
            errors.push(error);
        }
        if let Some(error) = &self.inventories {
            errors.push(error);
        }
        errors.extend(&self.journals);
        if let Some(error) = &self.accepted {
            errors.push(error);
        }
        errors
    }

    /// A sentence for every error, with the fatal ones first.
    pub fn sentences(&self) -> Vec<Shown> {
        let mut errors = self.fatal();
        if let Some(error) = &self.local_journal {
            errors.push(error);
        }
        errors.into_iter().map(ErrorMessage::to_sentence).collect()
    }
}
