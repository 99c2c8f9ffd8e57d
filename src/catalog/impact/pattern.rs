//! Many entries by one name.

use std::fmt;

use wildmatch::WildMatch;

use crate::upstream::eigent::Scope;

/// `PLATFORM/MODEL`, split at the first slash, with `*` and `?`. Case and padding are ignored, as Eigent does.
#[derive(Clone, Debug)]
pub struct Pattern {
    typed: String,
    names: Scope,
    platform: WildMatch,
    model: WildMatch,
}

impl Pattern {
    pub fn parse(typed: &str) -> Result<Self, &'static str> {
        let (platform, model) = typed
            .split_once('/')
            .ok_or("expected PLATFORM/MODEL, such as azure/team-batch or 'azure/team-*'")?;
        let names = Scope::new(platform, model);
        let (platform, model) = (WildMatch::new(&names.platform), WildMatch::new(&names.model));
        Ok(Self { typed: typed.to_owned(), names, platform, model })
    }

    /// The one scope that it matches, if it has no wildcard.
    pub fn literal(&self) -> Option<&Scope> {
        (!self.typed.contains(['*', '?'])).then_some(&self.names)
    }

    pub fn matches(&self, scope: &Scope) -> bool {
        self.platform.matches(&scope.platform) && self.model.matches(&scope.model)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}
