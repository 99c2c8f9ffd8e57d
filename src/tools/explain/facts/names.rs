//! Finds the platform and the model that a customer's error is about, as Eigent's settings name them.
//!
//! Each is taken from the first source that has it. The support engineer's own choice comes first. Later come
//! logs and forms, the *journal* (Eigent's database of tasks) and the *ticket* (the customer's own words).
//!
//! A provider's error is the last source for the model, because it may name the model that ran (`gpt-5.5`)
//! rather than the customer's deployment of it (`team-east`). That name is called the *echoed* model.

use super::fact::{CaseFact, FactOrigin};
use super::journal;
use super::sources::{FactSources, NamesInItem};
use crate::base::redact::Shown;
use crate::tools::explain::diagnosis::Detail;
use crate::tools::explain::evidence::Evidence;
use crate::tools::explain::material::CaseItemKind;
use crate::tools::explain::ticket::{Message, NamedModel, sole_value};
use crate::upstream::eigent::{Catalog, names};
use crate::upstream::models::Models;
use crate::upstream::{model_name, platforms};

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
    fn find_model(&self) -> Option<CaseFact<String>> {
        let diagnosis = self.sources.diagnosis;

        if let Some(model) = chosen_name(&self.sources.chosen.model) {
            return Some(model);
        }
        for stated in &self.stated {
            if let Some(model) = &stated.names.model {
                return Some(CaseFact::from_item(model.clone(), stated.item_name));
            }
        }
        // Some errors quote the name in Eigent's settings. Any other name in an error is the echoed model,
        // which is tried last.
        if diagnosis.is_name_from_settings
            && let Some(model) = &diagnosis.model
        {
            return Some(CaseFact::from_error(model.clone()));
        }

        // A journal may have tasks on several models, so these two names help to pick one.
        let stated_platform = self.stated.iter().find_map(|stated| stated.names.platform.as_deref());
        let ticket_model = self.in_ticket.as_ref().map(|ticket| ticket.names.model.as_str());
        if let Some(model) = journal::find_model(self.sources, stated_platform, ticket_model) {
            return Some(model);
        }
        if let Some(ticket) = &self.in_ticket {
            return Some(CaseFact::from_item(ticket.names.model.clone(), ticket.item_name));
        }

        let echoed_model = diagnosis.echoed_model()?;
        Some(CaseFact::from_error(name_in_catalog(echoed_model, self.sources.catalog())))
    }

    /// The platform of `model`, which is the name that [`Self::find_model`] gave.
    fn find_platform(&self, model: Option<&str>) -> Option<CaseFact<String>> {
        let diagnosis = self.sources.diagnosis;

        if let Some(platform) = chosen_name(&self.sources.chosen.platform) {
            return Some(platform);
        }
        // The error "Unknown model platform: …" quotes the very name that Eigent was given.
        if diagnosis.detail == Detail::UnknownPlatform
            && let Some(platform) = &diagnosis.platform
        {
            return Some(CaseFact::from_error(platform.clone()));
        }
        if let Some(platform) = self.platform_named_with(model) {
            return Some(platform);
        }
        if let Some(platform) = &diagnosis.platform {
            return Some(CaseFact::from_error(platform.clone()));
        }
        if let Some(platform) = platform_anywhere_in_ticket(self.sources.evidence, model) {
            return Some(platform);
        }
        platform_from_model_name(self.sources, model?)
    }

    /// The platform that a log, a form, the journal or the ticket gives together with `model`.
    fn platform_named_with(&self, model: Option<&str>) -> Option<CaseFact<String>> {
        for stated in &self.stated {
            if let Some(platform) = &stated.names.platform
                && may_be_same_model(stated.names.model.as_deref(), model)
            {
                return Some(CaseFact::from_item(platform.clone(), stated.item_name));
            }
        }

        if let Some(model) = model
            && let Some(platform) = journal::find_platform(self.sources.evidence, model)
        {
            return Some(platform);
        }

        if let Some(ticket) = &self.in_ticket
            && let Some(platform) = ticket.names.platform
            && may_be_same_model(Some(&ticket.names.model), model)
        {
            return Some(CaseFact::from_item(platform.to_owned(), ticket.item_name));
        }
        None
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

/// The platform that the model's name alone suggests.
///
/// If all entries with that name are on one platform, that is the answer. Otherwise the platform is only
/// assumed: that of the model's maker, or else that of the first entry.
fn platform_from_model_name(sources: &FactSources, model: &str) -> Option<CaseFact<String>> {
    let name = names::normalise(model);
    let entry_platforms = platforms_with_entry(sources, &name);

    // An entry under a platform's alias doesn't count here, because no request ever reaches it.
    if let Some(platform) = sole_value(entry_platforms.iter().copied())
        && platforms::find_alias(platform).is_none()
    {
        return Some(CaseFact { value: platform.to_owned(), origin: FactOrigin::Entry });
    }

    let platform = makers_platform(&name).or(entry_platforms.first().copied())?;
    Some(CaseFact::assumed(platform.to_owned()))
}

/// The platform of each entry with this normalised name: the override's first, and then the catalog's.
fn platforms_with_entry<'a>(sources: &'a FactSources, name: &str) -> Vec<&'a str> {
    let mut entry_platforms: Vec<&str> = Vec::new();
    if let Some(entry) = sources.evidence.override_entry
        && &*entry.scope.model == name
    {
        entry_platforms.push(&entry.scope.platform);
    }
    for entry in sources.catalog().entries() {
        if &*entry.scope.model == name {
            entry_platforms.push(&entry.scope.platform);
        }
    }
    entry_platforms
}

/// The platform on which the maker of the model with this normalised name serves it.
fn makers_platform(name: &str) -> Option<&'static str> {
    if let Some(known_model) = Models::built_in().find(name)
        && let Some(platform) = known_model.maker_platforms().first()
    {
        return Some(platform);
    }
    if model_name::is_openai_model(name) { Some("openai") } else { None }
}
