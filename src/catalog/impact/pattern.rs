//! Patterns with which the user picks many entries at once, such as `azure/team-*` or `base:gpt-6-luna`.
//!
//! An entry's *base* is the model that really runs under its name, as `gpt-6-luna` may under `team-east`. It
//! is known from an *inventory*, which is a provider's list of deployments, or from the entry's revision.

use std::fmt;

use wildmatch::WildMatch;

use crate::upstream::eigent::{Catalog, Scope};
use crate::upstream::models::Models;

/// Where a `base:` pattern looks up an entry's base.
pub struct BaseLookup<'a> {
    /// The table of models, with the inventories.
    pub models: &'a Models,
    /// The catalogs whose entries' revisions may name a base. The first catalog that has the entry is used.
    pub catalogs: Vec<&'a Catalog>,
}

impl<'a> BaseLookup<'a> {
    /// The lookup for a command that acts on what `patterns` match, and so must not miss an entry. It fails
    /// if there is a `base:` pattern and an inventory is incomplete.
    pub fn for_patterns(
        patterns: &[Pattern],
        models: &'a Models,
        catalogs: Vec<&'a Catalog>,
    ) -> Result<Self, String> {
        if let Some(pattern) = patterns.iter().find(|pattern| pattern.is_base_pattern())
            && models.has_partial_inventory()
        {
            return Err(format!(
                "{pattern} could miss entries, since an inventory lacks an include or a page"
            ));
        }
        Ok(Self { models, catalogs })
    }

    fn base_of(&self, scope: &Scope) -> Option<String> {
        let entry = self.catalogs.iter().find_map(|catalog| catalog.get(scope));
        let revision = entry.map(|entry| entry.revision.as_str());
        self.models.stated_base(scope, revision)
    }
}

/// A pattern of the form `PLATFORM/MODEL` or `base:MODEL`. Both take the wildcards `*` and `?`, and ignore
/// case and padding. The first slash ends the platform, so a model's name may have slashes.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The pattern as the user typed it.
    text: String,
    /// The platform and the model without case and padding. The platform is empty in a `base:` pattern.
    names: Scope,
    /// The matcher for the platform, or `None` in a `base:` pattern.
    platform: Option<WildMatch>,
    /// The matcher for the model, or for the base in a `base:` pattern.
    model: WildMatch,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if let Some(base) = text.trim_start().strip_prefix("base:") {
            let names = Scope::new("", base);
            let model = WildMatch::new(&names.model);
            return Ok(Self { text: text.to_owned(), names, platform: None, model });
        }

        let Some((platform, model)) = text.split_once('/') else {
            return Err("expected PLATFORM/MODEL or base:MODEL, such as 'azure/team-*' or base:gpt-6-luna");
        };
        let names = Scope::new(platform, model);
        let platform = WildMatch::new(&names.platform);
        let model = WildMatch::new(&names.model);
        Ok(Self { text: text.to_owned(), names, platform: Some(platform), model })
    }

    fn is_base_pattern(&self) -> bool {
        self.platform.is_none()
    }

    /// The one platform and model that the pattern names, or `None` if it can match more than one.
    pub fn literal(&self) -> Option<&Scope> {
        let has_wildcard = self.text.contains(['*', '?']);
        if has_wildcard || self.is_base_pattern() { None } else { Some(&self.names) }
    }

    /// Whether the pattern picks the entry with this platform and model.
    pub fn matches(&self, scope: &Scope, bases: &BaseLookup) -> bool {
        if let Some(platform) = &self.platform {
            return platform.matches(&scope.platform) && self.model.matches(&scope.model);
        }

        let Some(base) = bases.base_of(scope) else { return false };
        if self.model.matches(&base.to_lowercase()) {
            return true;
        }
        // The user may have typed another spelling of the base's name, which the table of models knows.
        bases.models.find(&self.names.model).is_some_and(|model| model.name == base)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
