//! The reasons why a customer's Eigent doesn't read the catalog that they mean it to read.
//!
//! Eigent reads its built-in catalog unless the *catalog variable*, an environment variable that is usually
//! set in `~/.eigent/.env`, names a file. For example, a typo in the variable's name on line 3 is
//! `EnvTrouble::Misspelt(3)`. The *doctor's report* is what `modelcap doctor` found on their machine.

use crate::base::redact::Shown;
use crate::system::installation::{IgnoredLine, PathMistake};

/// Why Eigent doesn't read the catalog that the customer means it to read.
#[derive(Clone, Debug, PartialEq)]
pub enum EnvTrouble {
    /// The catalog variable names no file, because of a mistake in it. `path` is what it was meant to be.
    BadPath { mistake: PathMistake, path: String },
    /// The doctor's report gives these reasons why every model fails.
    Reported(Vec<Shown>),
    /// Eigent can't decode the `.env` file.
    NotUtf8,
    /// Eigent ignores the line that sets the variable.
    Ignored(IgnoredLine),
    /// The doctor's report says, in these words, that Eigent ignores that line.
    ReportedIgnored(Shown),
    /// The variable's name is misspelt on the line with this number.
    Misspelt(usize),
    /// The customer has a catalog, but nothing sets the variable.
    NotSet,
    /// The variable is also set in a place that wins over `~/.eigent/.env`, where it names `file`.
    Outranked { place: StrongerPlace, file: Shown },
    /// Eigent reads the file with this name, which isn't the catalog that the customer sent.
    OtherFile(Shown),
}

impl EnvTrouble {
    /// Whether every task fails because of it. With the other troubles, Eigent just reads another catalog.
    pub fn fails_every_model(&self) -> bool {
        matches!(self, Self::BadPath { .. } | Self::Reported(_))
    }
}

/// A place whose value for the catalog variable wins over the one in `~/.eigent/.env`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrongerPlace {
    /// The user's personal file `~/.eigent/.env.NAME`, with the line's number if it is known.
    PersonalFile(Option<usize>),
    /// The environment in which Eigent is started.
    Environment,
    /// The `.env` in Eigent's own backend folder.
    BesideBackend,
}
