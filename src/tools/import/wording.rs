//! What an import says to a person.

use super::drift::Drift;
use super::sync::{CatalogSync, ListGap, RemovalReason};
use super::{Import, Row, RowState, RowStatus};
use crate::base::redact::Shown;
use crate::base::report::Table;
use crate::base::text::{count, join};
use crate::catalog::check::Code;
use crate::catalog::plan::Plan;
use crate::catalog::proposal::Base;
use crate::upstream::eigent::Transport;
use crate::upstream::inventory::Skip;
use crate::upstream::model_name;
use crate::upstream::models::Route;
use crate::upstream::wire::effort_by_prefix;

/// "gpt-5.4", or "azure/east".
fn source(like: &Base) -> String {
    match like {
        Base::Entry(entry) => entry.scope.to_string(),
        other => other.name().to_owned(),
    }
}

impl Row {
    /// The reason for its status. Empty where there is nothing to say.
    pub fn note(&self) -> Shown {
        let mut sentences = vec![self.reason()];
        if self.listed.drops_effort {
            sentences.push("LiteLLM drops its effort, by additional_drop_params.".to_owned());
        }
        Shown::new(sentences.join(" ").trim())
    }

    fn reason(&self) -> String {
        match &self.state {
            RowState::Needless | RowState::Unwanted if self.is_built_in => {
                "Eigent's built-in entry of this name sends an effort, and always stays. Give the deployment another name.".to_owned()
            }
            RowState::Needless => {
                "Its model takes no effort, and its entry sends one. Remove the entry.".to_owned()
            }
            RowState::Unwanted => {
                "modelcap.toml says that it needs no entry, but it has one. Remove the entry.".to_owned()
            }
            RowState::Skipped(Skip::TakesNoEffort) => match effort_by_prefix(self.scope()) {
                Some(why) => format!("Its model takes no effort. {why}"),
                None => "Its model takes no effort, and an entry would send one.".to_owned(),
            },
            RowState::Skipped(Skip::Batch) => "It is a batch deployment, which answers no task.".to_owned(),
            RowState::Skipped(Skip::NotRunning(state)) => format!("Its state is {state}."),
            RowState::Skipped(Skip::HomePath) => {
                format!("{} ({})", model_name::HOME_PATH, Code::HomePathInName.as_str())
            }
            RowState::NoEntryWorks { failure, .. } => format!("No entry would work. {failure}"),
            RowState::Registered if self.serving.model.as_ref().is_none_or(|model| model.efforts.is_none()) => {
                "Its model isn't known, so the entry can't be checked.".to_owned()
            }
            RowState::Registered if self.listed.bases.is_empty() && self.base().is_some() => {
                "No list says which model it runs, so this goes by its entry or its name.".to_owned()
            }
            RowState::Registered => String::new(),
            RowState::RowInDoubt(earlier) => format!(
                "Its entry was made for {earlier}, and its row in modelcap.toml may still describe that. Remove the row, or give it \
                 while_it_runs."
            ),
            RowState::Differs(drift) => self.drift_text(drift),
            RowState::Unproven(Some(earlier)) => {
                format!("Its entry was made for {earlier}. {}", self.why_no_template())
            }
            RowState::Unproven(None) => {
                format!("Its entry may not suit what it runs now. {}", self.why_no_template())
            }
            RowState::New { like } => {
                let what = match like {
                    Base::Model(model) => format!("Takes {}", join(model.certain_efforts())),
                    other => format!("Like {}", source(other)),
                };
                let transports = self
                    .proposed
                    .as_ref()
                    .map(|entry| [false, true].map(|tools| entry.transport(tools, None)));
                let how = match transports {
                    Some([Transport::Responses, _]) => ", on Responses",
                    Some([_, Transport::Responses]) => ", with tools on Responses",
                    _ if self.serving.route != Route::Unstated => ", on Chat Completions",
                    _ => "",
                };
                format!("{what}{how}.")
            }
            RowState::NoTemplate => self.why_no_template(),
            RowState::SeveralTemplates => {
                "Its model has entries on other platforms, and they disagree.".to_owned()
            }
            RowState::Skipped(Skip::NoChatModel) => "No chat model.".to_owned(),
            RowState::Skipped(Skip::NeedsNoEntry) => "modelcap.toml says that it needs no entry.".to_owned(),
            RowState::Skipped(Skip::Wildcard) => "A wildcard names no model.".to_owned(),
            RowState::UnusableName => {
                "The name is too long, has a control character or looks like a key.".to_owned()
            }
        }
    }

    fn drift_text(&self, drift: &Drift) -> String {
        let base = self.base().unwrap_or("its base");
        match drift {
            Drift::Fails(failure) => failure.to_string(),
            Drift::FailsInClient => "Its entry fails in Eigent's client, before any request.".to_owned(),
            Drift::Moved(earlier) => {
                format!("Its entry was made for {earlier}, and it now runs {base}.{}", self.unsent_text())
            }
            Drift::SendsMore(efforts) => {
                format!("Its entry sends {}, which {base} doesn't take.", join(efforts))
            }
            Drift::WrongTransport => format!("Its entry uses Chat Completions where {base} needs Responses."),
        }
    }

    /// An update keeps the clamps, even where the new base needs none.
    fn unsent_text(&self) -> String {
        let (Some(model), Some(updated)) = (&self.serving.model, &self.proposed) else {
            return String::new();
        };
        let mut unsent = model.certain_efforts().to_vec();
        unsent.retain(|effort| !updated.mapping.sent_levels().contains(effort));
        if unsent.is_empty() {
            return String::new();
        }
        format!(" That also takes {}, which an update won't add.", join(unsent))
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
                "Azure serves Claude over Anthropic's protocol, which the azure platform doesn't speak."
                    .to_owned()
            }
            [_] => {
                let why = self.serving.model.clone().and_then(|model| Base::Model(model).why_no_entry());
                why.unwrap_or_else(|| "Modelcap doesn't know which efforts its model takes.".to_owned())
            }
            several => format!("It stands for several models: {}.", join(several)),
        }
    }

    pub fn resume_label(&self, plan: &Plan) -> String {
        plan.find(self.scope()).map(|entry| entry.resume_label().1).unwrap_or_default()
    }

    /// Under [`Import::COLUMNS`]. `plan` is from [`Import::review`].
    pub fn cells(&self, plan: &Plan) -> [Shown; 5] {
        let verdict = Shown::new(self.resume_label(plan));
        let base = Shown::name(self.base().unwrap_or_default());
        let (platform, model) = self.scope().written();
        [
            Shown::new(platform) + "/" + &Shown::name(model),
            base,
            self.status().label().into(),
            verdict,
            self.note(),
        ]
    }
}

impl Import {
    pub const COLUMNS: [&str; 5] = ["Deployment", "Base", "Status", "Resume", "Note"];

    pub fn table(&self, plan: &Plan) -> Table {
        Table::new(Self::COLUMNS)
            .rows(self.rows.iter().map(|row| row.cells(plan)))
            .pad_at_most(48)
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
        (!self.orphans.is_empty()).then(|| Shown::new(format!("{orphans} in none of the lists{doubt}:")))
    }
}

impl CatalogSync {
    /// "add 2 entries, update 1 and remove 3". `verbs` are those three.
    pub fn tally(&self, verbs: [&str; 3]) -> String {
        let counts = [self.added.len(), self.updated.len(), self.removed.len()];
        let mut parts = Vec::new();
        for (verb, entries) in verbs.into_iter().zip(counts).filter(|(_, entries)| *entries > 0) {
            let entries =
                if parts.is_empty() { count(entries, "entry", "entries") } else { entries.to_string() };
            parts.push(format!("{verb} {entries}"));
        }
        join(parts)
    }

    /// One for each removal.
    pub fn removal_lines(&self) -> impl Iterator<Item = Shown> {
        self.removed.iter().map(|(scope, reason)| {
            scope.shown()
                + match reason {
                    RemovalReason::Retired => ": no list has it",
                    RemovalReason::TakesNoEffort => ": its model takes no effort",
                    RemovalReason::NeedsNoEntry => ": modelcap.toml says that it needs no entry",
                }
        })
    }

    pub fn kept_note(&self) -> Option<Shown> {
        let why = match self.kept_for.as_ref()? {
            ListGap::Partial(name) => format!("{name} is only part of a list"),
            ListGap::Empty(name) => format!("{name} has an empty list"),
            ListGap::Unread(file) => format!("{} wasn't read", file.display()),
            ListGap::Project(why) => why.to_string(),
        };
        Some(Shown::new(format!("No entry is removed, since {why}.")))
    }
}
