//! Many entries by one name.

use std::fmt;

use wildmatch::WildMatch;

use crate::upstream::eigent::Scope;
use crate::upstream::wire::Bases;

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
                bases.get(scope).and_then(|it| it.base.as_ref()).is_some_and(|base| self.model.matches(base))
            }
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}
