//! The note that tells the user why a deployment has its status in an import. For example, a deployment of
//! gpt-5.5 with the state `Differs(SendsOtherEfforts([Max]))` gets "Its entry sends max, which gpt-5.5
//! doesn't take."
//!
//! A [`Row`] is one deployment from the team's lists, such as Azure's or the LiteLLM gateway's, and its
//! *base* is the model that it runs. A row knows of its base in three ways:
//! - `listed.bases` are the names that the lists give. There may be none, or several.
//! - `base()` is the one name that is settled on once `modelcap.toml` and the entry count too.
//! - `serving.model` has the facts about that model, such as its efforts, if Modelcap knows it.

use super::drift::Drift;
use super::row::{Row, RowState};
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::catalog::check::Code;
use crate::catalog::proposal::StartingPoint;
use crate::upstream::eigent::Transport;
use crate::upstream::inventory::SkipReason;
use crate::upstream::model_name;
use crate::upstream::models::Route;
use crate::upstream::wire::legacy_name_warning;

const BUILT_IN_ENTRY_STAYS: &str = "Eigent's built-in entry of this name sends an effort, and always stays. \
    Give the deployment another name.";
const NEEDLESS_EFFORT: &str = "Its model takes no effort, and its entry sends one. Remove the entry.";
const UNWANTED_ENTRY: &str = "modelcap.toml says that it needs no entry, but it has one. Remove the entry.";
const CONFLICTING_TEMPLATES: &str = "Its model has entries on other platforms, and they disagree.";
const UNUSABLE_NAME: &str = "The name is too long, has a control character or looks like a key.";
const CLAUDE_ON_AZURE: &str =
    "Azure serves Claude over Anthropic's protocol, which the azure platform doesn't speak.";

impl Row {
    /// The reason for the row's status. It is empty where there is nothing to say.
    pub fn note(&self) -> Shown {
        let mut note = self.state_text();
        if self.listed.drops_effort {
            note += " LiteLLM drops its effort, by additional_drop_params.";
        }
        Shown::new(note.trim())
    }

    fn state_text(&self) -> String {
        match &self.state {
            RowState::Registered => self.registered_text().to_owned(),
            RowState::New { template } => self.new_text(template),

            // The entry should be changed or removed.
            RowState::Differs(drift) => self.drift_text(drift),
            RowState::SendsNeedlessEffort | RowState::UnwantedEntry if self.is_built_in => {
                BUILT_IN_ENTRY_STAYS.to_owned()
            }
            RowState::SendsNeedlessEffort => NEEDLESS_EFFORT.to_owned(),
            RowState::UnwantedEntry => UNWANTED_ENTRY.to_owned(),

            // Modelcap has no working entry to propose.
            RowState::NoTemplate => self.no_template_text(),
            RowState::ConflictingTemplates => CONFLICTING_TEMPLATES.to_owned(),
            RowState::UnprovenEntry { earlier_base: Some(earlier_base) } => {
                format!("Its entry was made for {earlier_base}. {}", self.no_template_text())
            }
            RowState::UnprovenEntry { earlier_base: None } => {
                format!("Its entry may not suit what it runs now. {}", self.no_template_text())
            }
            RowState::ModelRowInDoubt { earlier_base } => format!(
                "Its entry was made for {earlier_base}, and its row in modelcap.toml may still describe \
                 that. Remove the row, or give it while_it_runs."
            ),
            RowState::NoEntryWorks { failure, .. } => format!("No entry would work. {failure}"),

            // The deployment needs no entry, or can't have one.
            RowState::Skipped(skip) => self.skip_text(*skip),
            RowState::UnusableName => UNUSABLE_NAME.to_owned(),
        }
    }

    /// Says why an entry that seems right couldn't be checked in full. It is empty if the check was complete.
    fn registered_text(&self) -> &'static str {
        let are_efforts_known = self.serving.model.as_ref().is_some_and(|model| model.efforts.is_some());
        let is_base_from_elsewhere = self.listed.bases.is_empty() && self.base().is_some();
        if !are_efforts_known {
            "Its model isn't known, so the entry can't be checked."
        } else if is_base_from_elsewhere {
            "No list says which model it runs, so this goes by its entry or its name."
        } else {
            ""
        }
    }

    /// For example, "Takes low, medium and high, on Responses." or "Like azure/east." `template` is the known
    /// model or existing entry that the new entry is made from.
    fn new_text(&self, template: &StartingPoint) -> String {
        let efforts = match template {
            StartingPoint::Model(model) => format!("Takes {}", join(model.certain_efforts())),
            StartingPoint::Entry(entry) => format!("Like {}", entry.scope),
            // This is a model that the table of models lacks, as the user or its server describes it.
            StartingPoint::Custom(_) => format!("Like {}", template.name()),
        };
        format!("{efforts}{}.", self.transport_clause())
    }

    /// Names the API that the proposed entry uses, which is Responses or Chat Completions.
    fn transport_clause(&self) -> &'static str {
        match &self.proposed {
            Some(entry) if entry.default_transport == Transport::Responses => ", on Responses",
            Some(entry) if entry.transport_with_tools() == Transport::Responses => {
                ", with tools on Responses"
            }
            // Chat Completions is named only if the lists say which APIs reach the deployment.
            _ if self.serving.route == Route::Unstated => "",
            _ => ", on Chat Completions",
        }
    }

    /// Says in which way the entry doesn't suit its base.
    fn drift_text(&self, drift: &Drift) -> String {
        let base = self.base().unwrap_or("its base");
        match drift {
            Drift::FailsAtProvider(failure) => failure.to_string(),
            Drift::FailsInClient => "Its entry fails in Eigent's client, before any request.".to_owned(),
            Drift::Moved { earlier_base } => {
                let moved = format!("Its entry was made for {earlier_base}, and it now runs {base}.");
                match self.unsent_efforts_text() {
                    Some(unsent) => format!("{moved} {unsent}"),
                    None => moved,
                }
            }
            Drift::SendsOtherEfforts(efforts) => {
                format!("Its entry sends {}, which {base} doesn't take.", join(efforts))
            }
            Drift::WrongTransport => format!("Its entry uses Chat Completions where {base} needs Responses."),
        }
    }

    /// Names the efforts that the new base takes and the updated entry doesn't send, if there are any. For
    /// example, an entry that sends `max` as `high` still does after an update.
    fn unsent_efforts_text(&self) -> Option<String> {
        let model = self.serving.model.as_ref()?;
        let sent = self.proposed.as_ref()?.mapping.sent_efforts();
        let unsent: Vec<_> = model.certain_efforts().iter().filter(|effort| !sent.contains(effort)).collect();
        if unsent.is_empty() {
            return None;
        }
        Some(format!("That also takes {}, which an update won't add.", join(unsent)))
    }

    /// Says why nothing is known that an entry could be made from.
    fn no_template_text(&self) -> String {
        match &self.listed.bases[..] {
            [] => self.no_base_text(),
            [base] => self.unusable_base_text(base),
            bases => format!("It stands for several models: {}.", join(bases)),
        }
    }

    /// Says that the lists name no base. A gateway's list may still name the Azure deployment behind it.
    fn no_base_text(&self) -> String {
        let Some(name) = &self.listed.routed_to else {
            return "Nothing says which model it is.".to_owned();
        };
        format!(
            "It goes to the Azure deployment {name}, which may run any model. If that is {name}, \
             confirm it with base_model in model_info, or import Azure's list too."
        )
    }

    /// Says why no entry can be made although the lists name one base.
    fn unusable_base_text(&self, base: &str) -> String {
        if self.listed.has_unknown_base {
            return format!("It is {base} in one place, and unknown in another.");
        }
        if self.listed.host == Some("azure") && base.starts_with("claude") {
            return CLAUDE_ON_AZURE.to_owned();
        }
        if let Some(model) = &self.serving.model
            && let Some(why) = StartingPoint::Model(model.clone()).why_no_entry()
        {
            return why;
        }
        "Modelcap doesn't know which efforts its model takes.".to_owned()
    }

    fn skip_text(&self, skip: SkipReason) -> String {
        match skip {
            SkipReason::NoChatModel => "No chat model.".to_owned(),
            SkipReason::Wildcard => "A wildcard names no model.".to_owned(),
            SkipReason::Batch => "It is a batch deployment, which answers no task.".to_owned(),
            SkipReason::NotRunning(state) => format!("Its state is {state}."),
            // A legacy name is one such as `gpt-5-mine`, for which Eigent sends an effort without an entry.
            SkipReason::TakesNoEffort => match legacy_name_warning(self.scope()) {
                Some(warning) => format!("Its model takes no effort. {warning}"),
                None => "Its model takes no effort, and an entry would send one.".to_owned(),
            },
            SkipReason::HomePath => {
                format!("{} ({})", model_name::HOME_PATH_MESSAGE, Code::HomePathInName.as_str())
            }
            SkipReason::NeedsNoEntry => "modelcap.toml says that it needs no entry.".to_owned(),
        }
    }
}
