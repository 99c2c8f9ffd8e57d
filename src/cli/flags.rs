//! Flags that several commands take.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::base::report::Markup;
use crate::upstream::eigent::FileKind;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

impl Format {
    /// `None` for JSON.
    pub fn markup(self) -> Option<Markup> {
        match self {
            Self::Text => Some(Markup::Text),
            Self::Markdown => Some(Markup::Markdown),
            Self::Json => None,
        }
    }
}

#[derive(clap::Args)]
pub struct Sources {
    /// The catalog in force [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// An override, bare or inside model_capability or extra_params
    #[arg(long = "override", value_name = "FILE")]
    pub capability_override: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReadAs {
    Catalog,
    Override,
}

impl From<ReadAs> for FileKind {
    fn from(kind: ReadAs) -> Self {
        if kind == ReadAs::Catalog { Self::Catalog } else { Self::Override }
    }
}

#[derive(Default, clap::Args)]
pub struct Journals {
    /// Judge the interrupted tasks in this journal of Eigent's or JSON report of doctor's, or in a folder of them. Repeatable
    #[arg(long = "journal", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}
