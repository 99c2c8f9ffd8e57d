//! What an import says to a person.

use super::{Import, Row, RowState, RowStatus};
use crate::base::redact::Shown;
use crate::base::report::Table;
use crate::base::text::{count, join};
use crate::catalog::check::Code;
use crate::catalog::impact::Comparison;
use crate::catalog::proposal::Base;
use crate::upstream::eigent::{Entry, Field, Transport};
use crate::upstream::inventory::{Skip, Transports};
use crate::upstream::model_name;
use crate::upstream::wire::ToolsTrouble;

impl Row {
    /// The reason for its status. Empty where there is nothing to say.
    pub fn note(&self) -> Shown {
        let entry = match &self.state {
            RowState::Registered { entry } | RowState::Differs { entry, .. } => Some(Entry::clone(entry)),
            RowState::New { like } => Some(self.listed.copy_of(&Base::Entry(like.clone()))),
            _ => None,
        };
        let tools = entry.map(|entry| entry.transport(true, None));
        let trouble =
            tools.and_then(|tools| ToolsTrouble::of(self.scope(), Some(&self.listed.serving()), tools, true));
        let lacks_responses =
            tools == Some(Transport::Responses) && self.listed.transports == Transports::OnlyChat;
        let warnings = [
            trouble.map(|trouble| trouble.to_string()),
            lacks_responses
                .then(|| "Azure says that it has no Responses, where its entry sends tools.".to_owned()),
            self.listed
                .drops_effort
                .then(|| "LiteLLM drops its effort, by additional_drop_params.".to_owned()),
        ];
        let sentences: Vec<_> = Some(self.reason())
            .filter(|it| !it.is_empty())
            .into_iter()
            .chain(warnings.into_iter().flatten())
            .collect();
        Shown::new(sentences.join(" "))
    }

    fn reason(&self) -> String {
        let only_responses = self.listed.transports == Transports::OnlyResponses;
        match &self.state {
            RowState::Needless => {
                "Its base takes no effort, and its entry sends one. Remove the entry.".to_owned()
            }
            RowState::Skipped(Skip::TakesNoEffort) => {
                "Its base takes no effort, and an entry would send one.".to_owned()
            }
            RowState::Skipped(Skip::Batch) => "It is a batch deployment, which answers no task.".to_owned(),
            RowState::Skipped(Skip::NotRunning(state)) => format!("Its state is {state}."),
            RowState::Skipped(Skip::HomePath) => {
                format!("{} ({})", model_name::HOME_PATH, Code::HomePathInName.as_str())
            }
            RowState::Registered { entry }
                if only_responses && entry.default_transport == Transport::Chat =>
            {
                "It has only Responses, but its entry's default transport is Chat Completions.".to_owned()
            }
            RowState::Registered { .. } if self.listed.bases.len() > 1 => self.why_no_template(),
            RowState::Registered { .. } => String::new(),
            RowState::Differs { entry, like } => {
                let copy = self.listed.copy_of(&Base::Entry(like.clone()));
                let matters = |field: &Field| match field {
                    Field::Revision | Field::Platform | Field::Model => false,
                    Field::Efforts => entry.mapping != copy.mapping,
                    _ => true,
                };
                let keys = entry.differences(&copy).into_iter().filter(matters).map(Field::key);
                format!("Unlike {} in {}.", like.scope, join(keys))
            }
            RowState::New { like } if only_responses => {
                format!("Like {}, with Responses as its default.", like.scope)
            }
            RowState::New { like } if self.listed.transports != Transports::Unstated => {
                format!("Like {}, on Chat Completions only.", like.scope)
            }
            RowState::New { like } => format!("Like {}.", like.scope),
            RowState::NoTemplate => self.why_no_template(),
            RowState::SeveralTemplates => {
                "Its base has entries on other platforms, and they disagree.".to_owned()
            }
            RowState::Skipped(Skip::NoChatModel) => "No chat model.".to_owned(),
            RowState::Skipped(Skip::NeedsNoEntry) => "modelcap.toml says that it needs no entry.".to_owned(),
            RowState::Skipped(Skip::Wildcard) => "A wildcard names no model.".to_owned(),
            RowState::UnusableName => {
                "The name is too long, has a control character or looks like a key.".to_owned()
            }
        }
    }

    fn why_no_template(&self) -> String {
        match &self.listed.bases[..] {
            [] if let Some(name) = &self.listed.routed_to => format!(
                "It goes to the Azure deployment {name}, which may run any model. If that is {name}, confirm it with base_model in \
                 model_info, or import Azure's list too."
            ),
            [] => "Nothing says which model it is.".to_owned(),
            [only] if self.listed.has_unknown => {
                format!("It is {only} in one place, and unknown in another.")
            }
            [only] if self.listed.host == Some("azure") && only.starts_with("claude") => {
                "Azure serves Claude over Anthropic's protocol, which the azure platform does not speak."
                    .to_owned()
            }
            [_] => "Its base has no entry.".to_owned(),
            several => format!("It stands for several models: {}.", join(several)),
        }
    }

    /// Under [`Import::COLUMNS`]. `resume` is from [`Import::resume`].
    pub fn cells(&self, resume: &Comparison) -> [Shown; 5] {
        let verdict = resume.find(self.scope()).map_or("", |change| change.verdict().label());
        let base = Shown::name(self.base().unwrap_or_default());
        let (platform, model) = self.scope().written();
        [
            Shown::new(platform) + "/" + &Shown::name(model),
            base,
            self.status().label().into(),
            verdict.into(),
            self.note(),
        ]
    }
}

impl Import {
    pub const COLUMNS: [&str; 5] = ["Deployment", "Base", "Status", "Resume", "Note"];

    pub fn table(&self, resume: &Comparison) -> Table {
        Table::new(Self::COLUMNS).rows(self.rows.iter().map(|row| row.cells(resume))).pad_at_most(48)
    }

    /// "4 deployments: 1 new, 2 need review and 1 skipped."
    pub fn summary(&self) -> Shown {
        let part = |status| match (self.count(status), status) {
            (0, _) => None,
            (rows, RowStatus::NeedsReview) => Some(count(rows, "needs review", "need review")),
            (rows, RowStatus::Differs) => Some(count(rows, "differs", "differ")),
            (rows, _) => Some(format!("{rows} {}", status.label())),
        };
        if self.rows.is_empty() {
            return "The inventories list no deployments.".into();
        }
        let parts = join(RowStatus::ALL.into_iter().filter_map(part));
        Shown::new(format!("{}: {parts}.", count(self.rows.len(), "deployment", "deployments")))
    }

    /// `None` without orphans.
    pub fn orphans_heading(&self) -> Option<Shown> {
        let doubt = if self.has_gaps { ", as far as they could be read" } else { "" };
        let orphans = count(self.orphans.len(), "entry is", "entries are");
        (!self.orphans.is_empty())
            .then(|| Shown::new(format!("{orphans} in none of the inventories{doubt}:")))
    }
}
