//! The arguments of `modelcap verify`, which sends small requests to a deployment to find out which efforts
//! it takes, and compares the answers with the catalog. Doc comments on the fields are the help text.

use std::path::PathBuf;

use crate::base::error::ErrorMessage;
use crate::cli::writing::{CatalogWriter, WriteFlags, WriteKind};
use crate::system::setup::Setup;
use crate::tools::verify::{KeyVariable, ProbePlan};

const AFTER_HELP: &str = "Exits with 0 if all that the catalog would send was accepted, \
                          1 if some of it fails, and 2 if some of it got no clear answer.";

const MAX_TIMEOUT_SECONDS: u64 = 600;

#[derive(clap::Args)]
#[command(
    after_help = AFTER_HELP,
    mut_arg("dry_run", |flag| flag.help("List the requests as curl commands, and send nothing"))
)]
pub struct Args {
    /// Such as openai, azure or ollama
    pub platform: String,
    /// On Azure, the deployment's name. With * or ?, or as base:MODEL, it is a pattern over the catalog
    #[arg(required = true, value_name = "MODEL")]
    pub models: Vec<String>,
    /// The API host, as in Eigent's settings
    #[arg(long)]
    pub url: String,
    /// The environment variable that holds the key [default: no key is sent]
    #[arg(long, value_name = "NAME")]
    key_env: Option<String>,
    /// Azure's API version [default: the oldest that has Responses]
    #[arg(long, value_name = "VERSION")]
    pub api_version: Option<String>,
    /// The catalog to compare the answers with [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// Update that catalog's entries to match the answers, and record new facts about a model in
    /// modelcap.toml
    #[arg(long, requires = "catalog")]
    write: bool,
    /// Allow plain http to another machine, which exposes the key
    #[arg(long)]
    pub allow_http: bool,
    /// How long one request may take
    #[arg(
        long,
        value_name = "SECONDS",
        default_value_t = ProbePlan::DEFAULT_TIMEOUT_SECONDS,
        value_parser = clap::value_parser!(u64).range(1..=MAX_TIMEOUT_SECONDS)
    )]
    pub timeout: u64,
    #[command(flatten)]
    pub flags: WriteFlags,
}

impl Args {
    /// Whether the arguments may name more than one model. The output then has the form for many, even if a
    /// pattern matches only one.
    pub(super) fn names_many_models(&self) -> bool {
        self.models.len() > 1 || self.models.iter().any(|model| is_pattern(model))
    }

    /// The variable that `--key-env` names. The error doesn't repeat the argument, which may be the key.
    pub(super) fn key_variable(&self) -> Result<Option<KeyVariable>, ErrorMessage> {
        let Some(name) = &self.key_env else { return Ok(None) };
        match KeyVariable::new(name) {
            Some(variable) => Ok(Some(variable)),
            None => Err("--key-env takes the name of an environment variable, never the key itself".into()),
        }
    }

    /// The writer for the catalog. `None` without `--write`.
    pub(super) fn writer<'a>(&'a self, setup: &'a Setup) -> Option<CatalogWriter<'a>> {
        if !self.write {
            return None;
        }
        let path = self.catalog.as_deref()?;
        Some(CatalogWriter { path, flags: &self.flags, kind: WriteKind::Changed, setup })
    }
}

/// Whether a MODEL argument is a pattern over the catalog, and not one model's name.
pub fn is_pattern(model: &str) -> bool {
    model.contains(['*', '?']) || model.starts_with("base:")
}
