//! Finds the words in a clause of a support message that may name the customer's model, and says how strong
//! the sign for each is.
//!
//! A deployment is a model under a name of the customer's own, such as `kanzlei-1`, so the words around a
//! name matter as much as its shape. A "known model" is one in Modelcap's own table of models.

use super::words::{
    QualifiedName, has_name_shape, is_known_model, is_named_as_former_model, is_one_of, split_into_words,
    split_off_platform,
};
use crate::tools::explain::read::is_safe_to_show;
use crate::upstream::eigent::Catalog;
use crate::upstream::models::Models;
use crate::upstream::platforms;

/// Words that introduce a name, in several languages: "the deployment team-east", "das Modell kanzlei-1".
const INTRODUCING_WORDS: [&str; 12] = [
    "deployment",
    "type",
    "model",
    "called",
    "named",
    "alias",
    "modell",
    "modelltyp",
    "modèle",
    "modelo",
    "déploiement",
    "despliegue",
];

/// Words that may stand between an introducing word and the name: "the model name is team-east".
const LINKING_WORDS: [&str; 11] =
    ["is", "name", "in", "settings", "the", "heißt", "ist", "est", "es", "se", "llama"];

/// Words that stand between a name and its platform: "team-east on Azure".
const PLACING_WORDS: [&str; 5] = ["on", "via", "auf", "sur", "en"];

/// How many words after "is" may be the word "deployment": "team-east is our Azure deployment".
const DEPLOYMENT_REACH: usize = 3;

/// How the names of well-known families of models start.
const FAMILY_PREFIXES: [&str; 12] = [
    "gpt-",
    "claude-",
    "gemini-",
    "gemma",
    "grok-",
    "deepseek-",
    "qwen",
    "glm-",
    "kimi-",
    "minimax-",
    "llama",
    "magistral",
];

/// A model that a message names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedModel {
    /// The platform, if the name was written with one, like `azure/gpt-6-sol`.
    pub platform: Option<&'static str>,
    pub model: String,
}

/// Why a word is taken for a model's name. The strongest sign comes first, and so sorts lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// It is introduced as a deployment or a model type, or written as `platform/name`.
    Introduced,
    /// Their catalog has an entry of this name, and it isn't a known model.
    InCatalog,
    /// It has a known model's name or family in it, or a platform beside it.
    Likely,
    /// It is a known model that is introduced as theirs. It ranks below the signs above, because it may be
    /// just the model that their deployment runs.
    IntroducedKnownModel,
    KnownModel,
}

/// A word that may name the customer's model.
pub struct Candidate {
    pub named: NamedModel,
    pub sign: Sign,
}

/// The candidates in a clause, in its order. `catalog` is the customer's.
pub fn candidates_in(clause: &str, catalog: &Catalog) -> Vec<Candidate> {
    let words = split_into_words(clause);
    let mut candidates = Vec::new();
    for (index, word) in words.iter().enumerate() {
        // Skip a model that they no longer use, as in "we moved from gpt-5.4".
        if is_named_as_former_model(&words, index) {
            continue;
        }
        let word = split_off_platform(word);
        if let Some(sign) = sign_for(&word, &words[..index], &words[index + 1..], catalog) {
            let named = NamedModel { platform: word.platform, model: word.name.to_owned() };
            candidates.push(Candidate { named, sign });
        }
    }
    candidates
}

/// The sign that a word is a model's name. `before` and `after` are the other words of its clause.
fn sign_for(word: &QualifiedName, before: &[String], after: &[String], catalog: &Catalog) -> Option<Sign> {
    let name = word.name;
    // A word such as `azure/team-east` names a model, unless the name is too long to show or may be a
    // credential. "Azure/OpenAI" is two platforms, and not a platform and a model.
    if word.platform.is_some() && platforms::from_name_or_label(name).is_none() && is_safe_to_show(name) {
        return Some(Sign::Introduced);
    }

    let is_introduced = ends_with_introduction(before);
    if is_known_model(name) {
        return Some(if is_introduced { Sign::IntroducedKnownModel } else { Sign::KnownModel });
    }

    // A name's shape is a letter at the start, and a digit or a hyphen somewhere.
    let has_shape = has_name_shape(name);
    let is_in_catalog = catalog
        .entries()
        .iter()
        .any(|entry| entry.scope.model.eq_ignore_ascii_case(name));
    // A name in their catalog gets that sign even if it is also introduced. An introduced name that the
    // catalog lacks is likelier to be the one with the trouble.
    if is_in_catalog && (has_shape || is_introduced) {
        Some(Sign::InCatalog)
    } else if has_shape && is_introduced {
        Some(Sign::Introduced)
    } else if has_shape && (says_where_it_runs(after) || resembles_known_model(name)) {
        Some(Sign::Likely)
    } else {
        None
    }
}

/// Whether the last of these words, apart from linking ones, introduces a name.
fn ends_with_introduction(words: &[String]) -> bool {
    let last = words.iter().rfind(|word| !is_one_of(word, &LINKING_WORDS));
    last.is_some_and(|word| is_one_of(word, &INTRODUCING_WORDS))
}

/// Whether the words after a name say that it is a deployment, or which platform it is on.
fn says_where_it_runs(after: &[String]) -> bool {
    match after {
        // "the team-east deployment"
        [next, ..] if is_one_of(next, &["deployment", "azure"]) => true,
        // "team-east is our deployment"
        [next, rest @ ..] if next == "is" => {
            rest.iter().take(DEPLOYMENT_REACH).any(|word| word == "deployment")
        }
        // "team-east on Azure"
        [next, platform, ..] => {
            is_one_of(next, &PLACING_WORDS) && platforms::from_name_or_label(platform).is_some()
        }
        _ => false,
    }
}

/// Whether a name is of a known family, like `qwen9`, or hints at a known model, like `prod-luna-eu`.
fn resembles_known_model(name: &str) -> bool {
    let name = name.to_lowercase();
    FAMILY_PREFIXES.iter().any(|family| name.starts_with(family))
        || Models::built_in().guess_from_name(&name).is_some()
}
