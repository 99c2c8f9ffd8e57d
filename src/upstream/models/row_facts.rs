//! Turns a `[[model]]` row, from the built-in table or from a team's `modelcap.toml`, into [`ModelFacts`].
//!
//! A built-in row stands alone. A team's row is laid over what is already known: with only
//! `efforts = ["high", "low"]`, the model takes `low` and `high` and rejects other efforts, but keeps its
//! maker and its *transports*, the APIs (Chat Completions or Responses) by which it can be called.
//!
//! Each key of a row is described in [`ModelRow`]. Built-in facts hold only where the model's maker serves
//! it, since a gateway may change a request. What a team states holds on every platform, which the two
//! `…_hold_anywhere` flags record.

use super::model::{ModelFacts, NeedsResponses, OtherEfforts};
use super::row::ModelRow;
use crate::upstream::eigent::{Effort, Transport};

impl ModelRow {
    /// The model that a team's row describes: what the row says, on top of the known model if there is one.
    pub(super) fn applied_to(&self, known_model: Option<&ModelFacts>) -> ModelFacts {
        let mut model = match known_model {
            Some(known_model) => known_model.clone(),
            None => ModelFacts { name: self.name.trim().to_owned(), ..ModelFacts::default() },
        };
        self.apply_efforts(&mut model);
        self.apply_transports(&mut model);
        self.apply_description(&mut model);
        model
    }

    /// Applies `efforts`, and then `disputed`, `other_efforts` and `default`.
    fn apply_efforts(&self, model: &mut ModelFacts) {
        // A team's list of efforts is taken as complete, unless the row also has `disputed` (efforts that
        // the model may take) or `other_efforts` (what the provider does with the rest).
        if let Some(efforts) = &self.efforts {
            let ascending = Effort::ALL.into_iter().filter(|effort| efforts.contains(effort)).collect();
            model.efforts = Some(ascending);
            model.disputed.clear();
            model.other_efforts = Some(OtherEfforts::Rejected);
            model.efforts_hold_anywhere = true;
        }
        if let Some(disputed) = &self.disputed {
            model.disputed.clone_from(disputed);
        }
        model.other_efforts = self.other_efforts.or(model.other_efforts);
        model.default = self.default.or(model.default);
    }

    /// Applies what the row says about Responses. Either of `responses_only` and `tools` replaces all that
    /// was known about when the model needs it.
    fn apply_transports(&self, model: &mut ModelFacts) {
        // `tools` is the API that a request with tools needs.
        if self.responses_only.is_some() || self.tools.is_some() {
            model.needs_responses = self.needs_responses();
            model.transports_hold_anywhere = true;
        }
        model.keeps_responses = self.keeps_responses.or(model.keeps_responses);
    }

    /// Applies the model's other names, its maker, and where the facts are from.
    fn apply_description(&self, model: &mut ModelFacts) {
        model.spellings.extend_from_slice(&self.spellings);
        if self.maker.is_some() {
            model.maker.clone_from(&self.maker);
        }

        // The known model's sources and date are never kept.
        model.sources =
            if self.sources.is_empty() { vec!["modelcap.toml".to_owned()] } else { self.sources.clone() };
        model.checked.clone_from(&self.checked);
    }

    /// The model that a row of the built-in table describes.
    pub(super) fn into_built_in_model(self) -> ModelFacts {
        ModelFacts {
            needs_responses: self.needs_responses(),
            name: self.name,
            spellings: self.spellings,
            maker: self.maker,
            efforts: self.efforts,
            disputed: self.disputed.unwrap_or_default(),
            default: self.default,
            other_efforts: self.other_efforts,
            keeps_responses: self.keeps_responses,
            sources: self.sources,
            checked: self.checked,
            efforts_hold_anywhere: false,
            transports_hold_anywhere: false,
        }
    }

    /// When the row says that the model needs Responses. `None` if it names no such case.
    fn needs_responses(&self) -> Option<NeedsResponses> {
        if self.responses_only == Some(true) {
            Some(NeedsResponses::Always)
        } else if self.tools == Some(Transport::Responses) {
            Some(NeedsResponses::ForTools(self.tools_without_effort.unwrap_or_default()))
        } else {
            None
        }
    }
}
