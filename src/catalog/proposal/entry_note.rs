//! What the person who asked for a new entry should know about it, and the wording of each note.

use std::fmt;

use crate::base::text::join;
use crate::upstream::eigent::{Effort, Transport, names};
use crate::upstream::platforms::{self, Client};

/// One remark on a new entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EntryNote {
    /// Eigent looks up the `typed` platform under the name `platform`, so the entry has that name instead.
    Alias { typed: String, platform: String },
    /// The entry lacks a transport (Chat Completions or Responses) that it would otherwise have, because no
    /// task would finish on that transport on `platform`.
    LeftOut { transport: Transport, platform: String },
    /// No entry can set an effort on this platform. The text says why, and what does help.
    NoEntryHelps(&'static str),
    /// How to set Claude's effort without an entry.
    ClaudeParameters {
        /// The JSON to put in Eigent's Model Parameters.
        text: String,
        /// The efforts that this Claude is known to take. It is empty if they are not known.
        efforts: Vec<Effort>,
    },
    /// Says which of the names in Eigent's settings an Azure entry must match.
    AzureName,
    /// The entry was made from the model with this name. But the entry's own name, or an inventory (the
    /// team's list of deployments), says that the deployment runs another model.
    OtherBase(String),
}

impl EntryNote {
    /// Whether the entry will not do what it was asked for.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::NoEntryHelps(_) | Self::OtherBase(_))
    }
}

impl fmt::Display for EntryNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Alias { typed, platform } => {
                write!(f, "Eigent looks up requests for {typed} under {platform}.")
            }
            Self::LeftOut { transport, platform } => {
                // The client is the library through which Eigent calls the platform. If the client has
                // Responses, it must be the server that fails.
                if Client::of_platform(&names::normalise(platform)).has_responses() {
                    write!(f, "Left out Responses, on which this server can't finish a task.")
                } else {
                    let transport = transport.label();
                    write!(f, "Left out {transport}: the client for {platform} can't send an effort on it.")
                }
            }
            Self::NoEntryHelps(why) => f.write_str(why),
            Self::ClaudeParameters { text, efforts } => {
                if efforts.is_empty() {
                    write!(f, "For Model Parameters: {text}. Check that this model takes that effort.")
                } else {
                    write!(f, "For Model Parameters: {text}. This model takes {}.", join(efforts))
                }
            }
            Self::AzureName => f.write_str(platforms::AZURE_NAME_HINT),
            Self::OtherBase(base) => write!(
                f,
                "Its name or an inventory stands for another model than {base}, so Modelcap won't take it \
                 to run {base}. An inventory in modelcap.toml has the last word."
            ),
        }
    }
}
