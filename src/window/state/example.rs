//! The documents that come with Modelcap.

use super::open::session::Session;
use crate::catalog::document::Document;
use crate::upstream::eigent::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Example {
    BuiltIn,
    Team,
    Override,
}

impl Example {
    pub const ALL: [Self; 3] = [Self::BuiltIn, Self::Team, Self::Override];

    pub fn label(self) -> &'static str {
        match self {
            Self::BuiltIn => "Built-in catalog",
            Self::Team => "Team example",
            Self::Override => "Override example",
        }
    }

    /// The example as an open document that has no file.
    pub fn session(self, rules: &Rules) -> Session {
        let text = match self {
            Self::BuiltIn => rules.built_in_text(),
            Self::Team => include_str!("../../../catalogs/team.json"),
            Self::Override => include_str!("../../../catalogs/override.json"),
        };
        Session::new(self.label().into(), None, Document::new(text), rules)
    }
}
