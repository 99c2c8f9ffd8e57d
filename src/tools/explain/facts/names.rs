//! Finds the platform and the model that a customer's error is about, as Eigent's settings name them.
//!
//! Each is taken from the most reliable source that has it. For example, a provider's error names `gpt-5.5`,
//! and a log next to it has `model_type=team-east`. The result is `team-east`: a provider may *echo* the
//! model that ran rather than the customer's deployment of it, so the echoed name is the last source.
//!
//! The *journal* is Eigent's database of tasks, and the *ticket* is the customer's own words. An *item* is
//! one file or paste that they sent.

use super::fact::CaseFact;
use super::journal;
use super::journal_model::find_model;
use super::platform_guess::platform_from_model_name;
use super::sources::{FactSources, NamesInItem};
use crate::base::redact::Shown;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::evidence::Evidence;
use crate::tools::explain::material::CaseItemKind;
use crate::tools::explain::ticket::{Message, NamedModel};
use crate::upstream::eigent::{Catalog, names};
use crate::upstream::model_name;

/// The platform and the model of a case. Either is `None` if the case doesn't show it.
pub struct CaseNames {
    pub platform: Option<CaseFact<String>>,
    pub model: Option<CaseFact<String>>,
}

impl CaseNames {
    pub fn model_name(&self) -> Option<&str> {
        self.model.as_ref().map(|model| model.value.as_str())
    }
}

/// Finds the model, and then the platform that goes with that model.
pub fn find_names(sources: &FactSources) -> CaseNames {
    let search = NameSearch { sources, stated: stated_names(sources), in_ticket: model_in_ticket(sources) };

    let model = search.find_model();
    let platform = search.find_platform(model.as_ref().map(|model| model.value.as_str()));
    CaseNames { platform, model }
}

/// The sources of names. Those that serve for both the model and the platform are read only once.
struct NameSearch<'a> {
    sources: &'a FactSources<'a>,
    /// The names that logs and forms state, with the most reliable first.
    stated: Vec<NamesInItem<'a>>,
    in_ticket: Option<TicketModel<'a>>,
}

/// The model that the customer names in their own words.
struct TicketModel<'a> {
    names: NamedModel,
    /// The name of the file or paste in which they do so.
    item_name: &'a Shown,
}

impl NameSearch<'_> {
    /// Tries each source of the model's name, the most reliable first.
    fn find_model(&self) -> Option<CaseFact<String>> {
        chosen_name(&self.sources.chosen.model)
            .or_else(|| self.stated_model())
            .or_else(|| self.model_quoted_from_settings())
            .or_else(|| self.model_from_journal())
            .or_else(|| self.model_from_ticket())
            .or_else(|| self.echoed_model())
    }

    /// Tries each source of the platform that `model` is on, the most reliable first.
    fn find_platform(&self, model: Option<&str>) -> Option<CaseFact<String>> {
        chosen_name(&self.sources.chosen.platform)
            .or_else(|| self.platform_quoted_from_settings())
            .or_else(|| self.stated_platform_of(model))
            .or_else(|| journal::find_platform(self.sources.evidence, model?))
            .or_else(|| self.ticket_platform_of(model))
            .or_else(|| self.platform_in_error())
            .or_else(|| platform_anywhere_in_ticket(self.sources.evidence, model))
            .or_else(|| platform_from_model_name(self.sources, model?))
    }

    fn stated_model(&self) -> Option<CaseFact<String>> {
        self.stated.iter().find_map(|stated| {
            let model = stated.names.model.clone()?;
            Some(CaseFact::from_item(model, stated.item_name))
        })
    }

    /// The model in the error, if the error is one of those that quote the name in Eigent's settings.
    fn model_quoted_from_settings(&self) -> Option<CaseFact<String>> {
        let diagnosis = self.sources.diagnosis;
        if !diagnosis.is_name_from_settings {
            return None;
        }
        diagnosis.model.clone().map(CaseFact::from_error)
    }

    fn model_from_journal(&self) -> Option<CaseFact<String>> {
        // A journal may have tasks on several models, so these two names help to pick one.
        let stated_platform = self.stated.iter().find_map(|stated| stated.names.platform.as_deref());
        let ticket_model = self.in_ticket.as_ref().map(|ticket| ticket.names.model.as_str());
        find_model(self.sources, stated_platform, ticket_model)
    }

    fn model_from_ticket(&self) -> Option<CaseFact<String>> {
        let ticket = self.in_ticket.as_ref()?;
        Some(CaseFact::from_item(ticket.names.model.clone(), ticket.item_name))
    }

    fn echoed_model(&self) -> Option<CaseFact<String>> {
        let echoed_model = self.sources.diagnosis.echoed_model()?;
        Some(CaseFact::from_error(name_in_catalog(echoed_model, self.sources.catalog())))
    }

    /// The platform in the error "Unknown model platform: …", which quotes the name that Eigent was given.
    fn platform_quoted_from_settings(&self) -> Option<CaseFact<String>> {
        if self.sources.diagnosis.detail != Detail::UnknownPlatform {
            return None;
        }
        self.platform_in_error()
    }

    /// The first platform that a log or a form states, unless it is stated with another model.
    fn stated_platform_of(&self, model: Option<&str>) -> Option<CaseFact<String>> {
        for stated in &self.stated {
            if let Some(platform) = &stated.names.platform
                && may_be_same_model(stated.names.model.as_deref(), model)
            {
                return Some(CaseFact::from_item(platform.clone(), stated.item_name));
            }
        }
        None
    }

    /// The platform that the ticket names together with its model, unless that is another model.
    fn ticket_platform_of(&self, model: Option<&str>) -> Option<CaseFact<String>> {
        let ticket = self.in_ticket.as_ref()?;
        let platform = ticket.names.platform?;
        may_be_same_model(Some(&ticket.names.model), model)
            .then(|| CaseFact::from_item(platform.to_owned(), ticket.item_name))
    }

    fn platform_in_error(&self) -> Option<CaseFact<String>> {
        self.sources.diagnosis.platform.clone().map(CaseFact::from_error)
    }
}

/// The name that the engineer typed. `None` if they left it blank.
fn chosen_name(typed: &str) -> Option<CaseFact<String>> {
    let name = typed.trim();
    if name.is_empty() {
        return None;
    }
    Some(CaseFact::chosen(name.to_owned()))
}

/// The names that logs and forms state: first those near the error, and then each item's, the latest first.
fn stated_names<'a>(sources: &FactSources<'a>) -> Vec<NamesInItem<'a>> {
    let mut stated = Vec::new();
    if let Some(near_error) = &sources.names_near_error {
        stated.push(near_error.clone());
    }

    let error_model = &sources.diagnosis.model;
    for item in sources.evidence.items.iter().rev() {
        let names = &item.clues.names;
        // A journal is asked later, through the `journal` module.
        if item.kind == CaseItemKind::Journal || names.model.is_none() {
            continue;
        }
        // If the error itself names a model, an item about any other model says nothing about this error.
        if error_model.is_none() || *error_model == names.model {
            stated.push(NamesInItem { names: names.clone(), item_name: &item.name });
        }
    }
    stated
}

/// Searches every message of the ticket, older ones included, for the name of a model.
fn model_in_ticket<'a>(sources: &FactSources<'a>) -> Option<TicketModel<'a>> {
    let catalog = sources.catalog();
    let echoed_model = sources.diagnosis.echoed_model();
    let (names, item_name) = sources
        .evidence
        .find_in_all_messages(|message| message.model(catalog, echoed_model))?;
    Some(TicketModel { names, item_name })
}

/// Whether two model names agree, whatever their case. A missing name agrees with any.
fn may_be_same_model(first: Option<&str>, second: Option<&str>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => first.eq_ignore_ascii_case(second),
        _ => true,
    }
}

/// The echoed name, without its date if only the undated name has an entry. A provider may answer with
/// `gpt-5-2025-08-07` when it was asked for `gpt-5`.
fn name_in_catalog(echoed_model: &str, catalog: &Catalog) -> String {
    let has_entry = |name: &str| catalog.entries().iter().any(|entry| &*entry.scope.model == name);

    let normalised = names::normalise(echoed_model);
    let undated = model_name::without_date(&normalised);
    if !has_entry(&normalised) && has_entry(undated) {
        return undated.to_owned();
    }
    echoed_model.to_owned()
}

/// A platform that the customer mentions anywhere in their own words.
fn platform_anywhere_in_ticket(evidence: &Evidence, model: Option<&str>) -> Option<CaseFact<String>> {
    if let Some((platform, item_name)) = evidence.find_in_current_messages(|message| message.platform(model))
    {
        return Some(CaseFact::from_item(platform.to_owned(), item_name));
    }

    // An older message of the thread may be about another model, so it has to mention this one.
    let platform_if_about_model =
        |message: &Message| if message.mentions(model) { message.platform(model) } else { None };
    if let Some((platform, item_name)) = evidence.find_in_all_messages(platform_if_about_model) {
        return Some(CaseFact::from_item(platform.to_owned(), item_name));
    }

    // A Codex subscription is OpenAI's.
    let item_name = evidence.item_that_says(Message::uses_codex)?;
    Some(CaseFact::from_item("openai".to_owned(), item_name))
}
