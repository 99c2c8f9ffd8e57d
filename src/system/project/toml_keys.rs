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
    /// The version of this file's format.
    pub version: Option<Spanned<u32>>,
    /// Where to find the catalog that is in use, which edits are compared with.
    pub deployed: Option<DeployedKey>,
    /// The versions of Eigent that the team runs.
    #[serde(default)]
    pub eigent: Vec<Spanned<String>>,
    /// The paths of Eigent's databases of tasks, of reports from `modelcap doctor`, or of folders of them.
    #[serde(default)]
    pub journals: Vec<NonBlank>,
    /// The paths of lists of deployments, such as `az/*.json`.
    #[serde(default)]
    pub inventories: Vec<NonBlank>,
    /// The path of the file that records which breaking changes the team has accepted.
    pub accepted: Option<NonBlank>,
    pub rollout: Option<RolloutKey>,
    /// The models or deployments that need no catalog entry, such as `azure/helpdesk`.
    #[serde(default)]
    pub no_entry: Vec<String>,
    /// The `[[model]]` rows, in which the team states its own facts about models.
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

/// `rollout = "use"`, which says that every machine gets the catalog through `modelcap use`. The key takes no
/// other value.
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
