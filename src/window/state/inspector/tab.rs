//! The tabs of the Inspect page. [`InspectorTab::tooltip`] says what each one shows.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum InspectorTab {
    #[default]
    Eigent,
    Deuz,
    Override,
    Compare,
    AllModels,
}

impl InspectorTab {
    pub const ALL: [Self; 5] = [Self::Eigent, Self::Deuz, Self::Override, Self::Compare, Self::AllModels];

    pub fn label(self) -> &'static str {
        match self {
            Self::Eigent => "Eigent",
            Self::Deuz => "Deuz",
            Self::Override => "Override",
            Self::Compare => "Compare",
            Self::AllModels => "All models",
        }
    }

    /// The tab's name in the settings file.
    pub(super) fn stored_name(self) -> &'static str {
        match self {
            Self::Eigent => "eigent",
            Self::Deuz => "deuz",
            Self::Override => "override",
            Self::Compare => "compare",
            Self::AllModels => "all models",
        }
    }

    pub(super) fn from_stored_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tab| tab.stored_name().eq_ignore_ascii_case(name))
    }

    pub fn tooltip(self) -> &'static str {
        match self {
            Self::Eigent => "What Eigent sends to this model",
            Self::Deuz => "What the Deuz SDK, a TypeScript library, sends to this model",
            Self::Override => "Try other efforts for this model, without changing a file",
            Self::Compare => "Ask several models the same question",
            Self::AllModels => "Every model at every effort, in one table",
        }
    }
}
