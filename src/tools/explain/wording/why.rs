//! The cause, in a few sentences for the customer.

use super::requests::localised;
use super::steps::{effort_name, platform_label};
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::finding::{Cause, Detail};
use crate::tools::explain::fix::Change;
use crate::tools::explain::insight::{EffortLoss, Insight};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Effort, Entry, Field};
use crate::upstream::platforms;

impl Explanation {
    pub fn why(&self) -> Shown {
        let mut sentences = Vec::new();
        if self.probable {
            sentences.push("This is probably what happens:".to_owned());
        }
        sentences.extend(self.main_sentence());
        sentences.extend(self.insights.iter().filter_map(|insight| self.insight(insight)));
        Shown::new(localised(&sentences.join(" "), self.facts.system))
    }

    fn name(&self) -> String {
        self.model().map_or("this model".to_owned(), |model| model.to_string())
    }

    /// `None` where what the setup shows says it all.
    fn main_sentence(&self) -> Option<String> {
        let (finding, name) = (&self.finding, self.name());
        let model = self.facts.model.as_ref();
        let is_vague = matches!(self.cause, Cause::NoEffect | Cause::DetailsHidden)
            || finding.detail == Detail::Unexplained;
        let allowed = finding.listed().filter(|listed| !listed.is_empty()).map(join);
        let effort = finding
            .effort
            .as_ref()
            .map_or("the selected effort".to_owned(), |it| format!("the effort {it}"));
        Some(match (self.cause, &finding.limit) {
            _ if is_vague && !self.insights.is_empty() => return None,
            _ if self.insights.contains(&Insight::StartedOnOlderEigent) => return None,
            _ if self.insights.contains(&Insight::NoEntry) => {
                format!(
                    "Eigent {} rejects {effort} for {name}, because the model has no catalog entry.",
                    self.facts.release.value.label
                )
            }
            (Cause::UnsupportedEffort, _)
                if finding.detail == Detail::Plain && !finding.is_from_outside() =>
            {
                let whose = if self.setup.catalog_use == CatalogUse::Theirs {
                    "its entry in your catalog"
                } else {
                    "its catalog entry"
                };
                let allowed =
                    allowed.map_or("doesn't allow it".to_owned(), |allowed| format!("allows only {allowed}"));
                format!("Eigent rejects {effort} for {name}: {whose} {allowed}.")
            }
            (Cause::UnsupportedEffort, _) if let Some(allowed) = allowed => {
                format!("{} It takes {allowed}.", finding.why(model.map(|it| it.value.as_str())))
            }
            (Cause::AzureApiVersionTooOld, Some(limit)) => {
                format!("Azure needs API version {limit} or later for {name}.")
            }
            (Cause::OutputCapTooLarge, Some(limit)) => {
                format!("The request asks for more output tokens than the {limit} that {name} allows.")
            }
            (Cause::Unrecognized, _)
                if model.is_some_and(|it| matches!(it.origin, FactOrigin::Digest(_))) =>
            {
                format!("We found no error in what you sent, only a digest that belongs to {name}.")
            }
            _ => finding.why(model.map(|it| it.value.as_str())).to_string(),
        })
    }

    fn insight(&self, insight: &Insight) -> Option<String> {
        let name = self.name();
        Some(match insight {
            Insight::NoEntry => return None,
            Insight::Env(trouble) => trouble.reason(),
            Insight::BuiltInDropped => {
                format!("A catalog of your own replaces Eigent's built-in one, and yours lacks the built-in entry for {name}.")
            }
            Insight::NearMiss(scope) => {
                let wanted = self.facts.scope()?;
                let alias = platforms::as_alias(&scope.platform).map(|(_, becomes)| {
                    format!(" Eigent files {} under the platform {becomes}.", platform_label(&scope.platform))
                });
                format!("Your catalog has an entry for {scope}, but Eigent looks for {wanted}.{}", alias.unwrap_or_default())
            }
            Insight::RanWithoutEntry => format!(
                "The catalog that you sent has an entry for {name}, but your last task on it ran without one. Unless that task is older than the entry, Eigent isn't reading this file."
            ),
            Insight::EffortLost(loss) => self.effort_loss(loss),
            Insight::Undoes(changes) => changes.iter().take(5).map(what_changed).collect::<Vec<_>>().join(" "),
            Insight::EntryChanged(scope) => format!(
                "The entry for {scope} or the catalog's top-level revision isn't what the task started with, and we can't tell from these files what it was."
            ),
            Insight::SwitchedModel => "Selecting another model counts as such a change.".to_owned(),
            Insight::StartedOnOlderEigent => {
                "The task started on Eigent 1.0.4 or older, and a later release can't resume such a task. Your settings and files aren't to blame.".to_owned()
            }
            Insight::OpenToolCall => {
                "The task was interrupted in the middle of a tool call. Eigent doesn't resume a task if it can't safely repeat that call.".to_owned()
            }
        })
    }

    fn effort_loss(&self, loss: &EffortLoss) -> String {
        let name = self.name();
        match loss {
            EffortLoss::ModelTakesNone => {
                let runs = self
                    .facts
                    .base
                    .as_ref()
                    .map(|base| format!(" runs {}, which", Shown::name(&base.value)));
                format!(
                    "{name}{} takes no thinking effort, so the effort menu can't change anything for it.",
                    runs.unwrap_or_default()
                )
            }
            EffortLoss::ByPlatform => {
                let platform = self
                    .facts
                    .platform
                    .as_ref()
                    .map(|it| platform_label(&it.value))
                    .unwrap_or_default();
                format!(
                    "On {platform}, the effort that you choose in Eigent never reaches {name}, and no catalog entry can change that."
                )
            }
            EffortLoss::ByClient(reason) => reason.clone(),
            EffortLoss::NoEntry => format!(
                "Eigent has no catalog entry for {name}, so it never sends the effort that you choose."
            ),
            EffortLoss::NoCatalogs => format!(
                "Eigent 1.0.4 and older send no effort to {name}, and read no catalog that could change that."
            ),
            EffortLoss::Fixed(effort) => format!(
                "Eigent has no catalog entry for {name}, so every task gets {} from Model Parameters, whatever you choose.",
                Shown::name(effort)
            ),
            EffortLoss::Clamped(moves) => {
                let moves = sent_as(moves);
                let has_entry =
                    self.facts.scope().is_some_and(|scope| self.setup.catalog.get(&scope).is_some());
                let because = match has_entry {
                    _ if self.facts.uses_codex => "you sign in with a Codex subscription",
                    true => "its catalog entry says so",
                    false => "the model has no catalog entry",
                };
                format!("For {name}, Eigent sends {moves}, because {because}.")
            }
            EffortLoss::MenuWins => format!(
                "For {name}, Eigent sends the effort from its effort menu, in place of the one in Model Parameters."
            ),
            EffortLoss::Nowhere { sent, lacking } => {
                let mut text =
                    format!("With this setup, Eigent sends {name} {} as you choose them.", join(sent));
                if !lacking.is_empty() {
                    text +=
                        &format!(" The model has no other efforts, so Eigent sends {}.", sent_as(lacking));
                }
                text
            }
        }
    }
}

/// "Max as xhigh", for pairs of asked and sent effort.
fn sent_as(moves: &[(Effort, Effort)]) -> String {
    join(moves.iter().map(|(asked, sent)| format!("{} as {sent}", effort_name(*asked))))
}

/// What happened to the catalog, given the change that undoes it.
fn what_changed(undo: &Change) -> String {
    match undo {
        Change::Revision { before, after } => format!(
            "The catalog's top-level revision went from {} to {}, which affects every model in it.",
            Shown::name(after),
            Shown::name(before)
        ),
        Change::Removed(scope) => format!("The task started before {scope} had an entry."),
        Change::Added(entry, _) => format!("The entry for {} was removed.", entry.scope),
        Change::BuiltIns(_) => {
            "The task started with one of Eigent's built-in entries, which your catalog lacks.".to_owned()
        }
        Change::Edited { before, after }
            if *before == (Entry { default_effort: before.default_effort, ..after.clone() }) =>
        {
            format!(
                "The default effort of {} went from {} to {}.",
                after.scope, after.default_effort, before.default_effort
            )
        }
        Change::Edited { before, after } => {
            let fields = Field::ALL
                .into_iter()
                .filter(|field| before.value(*field) != after.value(*field));
            format!("The entry for {} changed in {}.", after.scope, join(fields.map(Field::key)))
        }
    }
}
