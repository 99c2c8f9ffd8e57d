//! Flags that several commands take. Doc comments on their fields are the help text.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::base::report::Markup;
use crate::upstream::eigent::FileKind;

/// The value of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
}

impl Format {
    /// How to write a report for people. It is `None` for JSON, which each command builds separately.
    pub fn markup(self) -> Option<Markup> {
        match self {
            Self::Text => Some(Markup::Text),
            Self::Markdown => Some(Markup::Markdown),
            Self::Json => None,
        }
    }
}

// The files that tell Eigent what a model takes, for `inspect` and `explain`.
#[derive(clap::Args)]
pub struct Sources {
    /// The catalog in force [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// An override, bare or inside model_capability or extra_params
    #[arg(long = "override", value_name = "FILE")]
    pub capability_override: Option<PathBuf>,
}

/// The value of `--kind`, which says how to read a file whatever it looks like.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReadAs {
    Catalog,
    Override,
}

impl From<ReadAs> for FileKind {
    fn from(kind: ReadAs) -> Self {
        match kind {
            ReadAs::Catalog => Self::Catalog,
            ReadAs::Override => Self::Override,
        }
    }
}

// `--journal`, for the commands that judge what a change does to interrupted tasks.
#[derive(clap::Args)]
pub struct JournalFlags {
    /// Judge the interrupted tasks in this journal of Eigent's or JSON report of doctor's, or in a folder of
    /// them. Repeatable
    #[arg(long = "journal", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}
