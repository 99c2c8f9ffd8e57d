//! Many entries by one name.

use std::fmt;

use wildmatch::WildMatch;

use crate::upstream::eigent::{Catalog, Scope};
use crate::upstream::models::Models;

/// Where a `base:` pattern looks: in the inventories, and in the revisions of these catalogs' entries.
pub struct Bases<'a> {
    pub models: &'a Models,
    pub catalogs: Vec<&'a Catalog>,
}

impl<'a> Bases<'a> {
    /// For a command that acts on what these patterns match, and so must miss nothing.
    pub fn for_patterns(
        patterns: &[Pattern],
        models: &'a Models,
        catalogs: Vec<&'a Catalog>,
    ) -> Result<Self, String> {
        match patterns.iter().find(|pattern| pattern.is_of_base()) {
            Some(pattern) if models.has_partial_inventory() => {
                Err(format!("{pattern} could miss entries, since an inventory lacks an include or a page"))
            }
            _ => Ok(Self { models, catalogs }),
        }
    }

    fn of(&self, scope: &Scope) -> Option<String> {
        let entry = self.catalogs.iter().find_map(|catalog| catalog.get(scope));
        self.models.stated_base(scope, entry.map(|entry| &*entry.revision))
    }
}

/// `PLATFORM/MODEL`, split at the first slash, or `base:MODEL`. Both take `*` and `?`, and ignore case and padding.
#[derive(Clone, Debug)]
pub struct Pattern {
    typed: String,
    names: Scope,
    /// `None` for a base.
    platform: Option<WildMatch>,
    model: WildMatch,
}

impl Pattern {
    pub fn parse(typed: &str) -> Result<Self, &'static str> {
        let base = typed.trim_start().strip_prefix("base:");
        let (platform, model) = base
            .map(|base| ("", base))
            .or(typed.split_once('/'))
            .ok_or("expected PLATFORM/MODEL or base:MODEL, such as 'azure/team-*' or base:gpt-6-luna")?;
        let names = Scope::new(platform, model);
        let platform = base.is_none().then(|| WildMatch::new(&names.platform));
        Ok(Self { typed: typed.to_owned(), platform, model: WildMatch::new(&names.model), names })
    }

    pub fn is_of_base(&self) -> bool {
        self.platform.is_none()
    }

    /// The one scope that it matches, if it has no wildcard.
    pub fn literal(&self) -> Option<&Scope> {
        (!self.typed.contains(['*', '?']) && !self.is_of_base()).then_some(&self.names)
    }

    pub fn matches(&self, scope: &Scope, bases: &Bases) -> bool {
        match &self.platform {
            Some(platform) => platform.matches(&scope.platform) && self.model.matches(&scope.model),
            None => {
                let Some(base) = bases.of(scope) else { return false };
                let is_other_spelling =
                    || bases.models.find(&self.names.model).is_some_and(|model| model.name == base);
                self.model.matches(&base.to_lowercase()) || is_other_spelling()
            }
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}
