//! The keys of `modelcap.toml` as serde reads them, before they are checked and turned into a `Project`.
//!
//! A `Spanned` value remembers its place in the text, so that an error about it can name its line.

use serde::Deserialize;
use toml::Spanned;

use crate::upstream::models::ModelRow;

/// The whole file. `docs/team.md` describes each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectFile {
    pub version: Option<Spanned<u32>>,
    pub deployed: Option<DeployedKey>,
    /// The versions of Eigent that the team runs.
    #[serde(default)]
    pub eigent: Vec<Spanned<String>>,
    #[serde(default)]
    pub journals: Vec<NonBlank>,
    #[serde(default)]
    pub inventories: Vec<NonBlank>,
    pub accepted: Option<NonBlank>,
    pub rollout: Option<RolloutKey>,
    #[serde(default)]
    pub no_entry: Vec<String>,
    /// The `[[model]]` rows.
    #[serde(default)]
    pub model: Vec<Spanned<ModelRow>>,
}

/// `deployed = "origin/main"` or `deployed = { file = "live.json" }`.
#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a git revision, or { file = \"…\" }")]
pub enum DeployedKey {
    Revision(NonBlank),
    File { file: NonBlank },
}

/// `rollout = "use"`, which is the only value that this key takes.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RolloutKey {
    Use,
}

/// A path or a git revision. It must not be blank, since an empty path would name the project's own folder.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct NonBlank(pub String);

impl TryFrom<String> for NonBlank {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.trim().is_empty() {
            return Err("this value is empty. Fill it in, or leave it out");
        }
        Ok(Self(text))
    }
}
