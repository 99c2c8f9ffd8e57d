//! Which platform and model a case is about.

use std::sync::Arc;

use super::fact::{CaseFact, FactOrigin, FactSources, fact};
use crate::base::redact::Shown;
use crate::tools::explain::finding::Detail;
use crate::tools::explain::material::{MentionedNames, PieceKind};
use crate::tools::explain::symptom::Symptom;
use crate::tools::explain::ticket::{Message, Named, only};
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Catalog, Scope, names};
use crate::upstream::models::Models;
use crate::upstream::{model_name, platforms};

type Name = Option<CaseFact<String>>;

fn chosen(name: &str) -> Name {
    fact(Some(name.trim().to_owned()).filter(|name| !name.is_empty()), FactOrigin::Chosen)
}

fn in_piece(name: Option<&str>, piece: &Shown) -> Name {
    fact(name.map(str::to_owned), FactOrigin::Piece(piece.clone()))
}

impl FactSources<'_> {
    /// The platform and the model.
    pub(super) fn names(&self) -> (Name, Name) {
        let stated = self.stated();
        let written = self
            .evidence
            .written(|message| message.model(self.catalog(), self.finding.echoed_model()));
        let in_error = fact(self.finding.model.clone(), FactOrigin::Error);
        let model = chosen(&self.chosen.model)
            .or_else(|| stated.iter().find_map(|(names, piece)| in_piece(names.model.as_deref(), piece)))
            .or_else(|| in_error.clone().filter(|_| self.finding.is_eigents_name))
            .or_else(|| self.model_in_journal(&stated, written.as_ref().map(|(named, _)| named)))
            .or_else(|| written.as_ref().and_then(|(named, piece)| in_piece(Some(&named.model), piece)))
            .or_else(|| in_error.map(|echoed| self.without_date(echoed)));
        let name = model.as_ref().map(|model| model.value.as_str());

        let is_its = |other: Option<&str>| other.zip(name).is_none_or(|(a, b)| a.eq_ignore_ascii_case(b));
        let of_error = fact(self.finding.platform.clone(), FactOrigin::Error);
        let mut of_model = stated.iter().filter(|(names, _)| is_its(names.model.as_deref()));
        let platform = chosen(&self.chosen.platform)
            .or_else(|| of_error.clone().filter(|_| self.finding.detail == Detail::UnknownPlatform))
            .or_else(|| of_model.find_map(|(names, piece)| in_piece(names.platform.as_deref(), piece)))
            .or_else(|| self.platform_in_journal(name?))
            .or_else(|| {
                let (named, piece) = written.as_ref().filter(|(named, _)| is_its(Some(&named.model)))?;
                in_piece(named.platform, piece)
            })
            .or(of_error)
            .or_else(|| {
                // An older message may be about another model.
                let of_model = |message: &Message| message.platform(name).filter(|_| message.mentions(name));
                let today = self.evidence.written_today(|message| message.platform(name));
                let (platform, piece) = today.or_else(|| self.evidence.written(of_model))?;
                in_piece(Some(platform), piece)
            })
            .or_else(|| {
                let (_, piece) = self.evidence.written_today(|message| message.uses_codex().then_some(()))?;
                in_piece(Some("openai"), piece)
            })
            .or_else(|| self.platform_of_name(name?));
        (platform, model)
    }

    fn catalog(&self) -> &Catalog {
        self.evidence
            .catalog
            .as_ref()
            .map_or(self.rules.built_in(), |file| &file.checked.preview)
    }

    /// What a program or a form states: beside the error, and then in another piece.
    fn stated(&self) -> Vec<(MentionedNames, &Shown)> {
        // Another piece's model is not the one that the error itself names.
        let is_wanted = |names: &MentionedNames| {
            names.model.is_some() && (self.finding.model.is_none() || self.finding.model == names.model)
        };
        let others = self
            .evidence
            .pieces
            .iter()
            .rev()
            .filter(|piece| piece.kind != PieceKind::Journal);
        let elsewhere = others.filter(|piece| is_wanted(&piece.clues.names));
        self.beside
            .clone()
            .into_iter()
            .chain(elsewhere.map(|it| (it.clues.names.clone(), &it.name)))
            .collect()
    }

    fn journal_name(&self) -> Option<&Shown> {
        self.evidence
            .name_of(PieceKind::Journal)
            .or(self.evidence.name_of(PieceKind::Doctor))
    }

    /// The models of the journal's tasks, the newest first.
    fn used(&self) -> Vec<Scope> {
        let started = self.evidence.history.into_iter().flat_map(|history| {
            let tasks = history.tasks.iter().map(|task| &task.scope);
            tasks.chain(history.calls.iter().map(|call| &call.scope)).cloned()
        });
        started
            .chain(self.evidence.runs.into_iter().flatten().filter_map(|run| run.scope()))
            .collect()
    }

    /// The models of the tasks that won't resume or, if all would, of those that are interrupted.
    fn waiting_to_resume(&self) -> Vec<Scope> {
        let runs = self.evidence.runs.unwrap_or_default();
        let blocked = runs
            .iter()
            .filter(|run| run.predict(Some(self.catalog()), self.rules) == Some(Verdict::Blocked));
        let blocked: Vec<_> = blocked.filter_map(|run| run.scope()).collect();
        if blocked.is_empty() { runs.iter().filter_map(|run| run.scope()).collect() } else { blocked }
    }

    fn model_in_journal(&self, stated: &[(MentionedNames, &Shown)], written: Option<&Named>) -> Name {
        let symptom = self.symptom.as_ref().map(|symptom| symptom.value);
        let is_resume = self.finding.cause.is_of_resume() || symptom == Some(Symptom::CannotResume);
        let mut scopes = if is_resume { self.waiting_to_resume() } else { self.used() };
        if let Some(platform) = stated.iter().find_map(|(names, _)| names.platform.as_deref()) {
            scopes.retain(|scope| *scope.platform == *platform);
        }
        let models = Models::built_in();
        if let Some(echoed) = self.finding.echoed_model() {
            let may_run_it =
                |scope: &Scope| !models.knows_of(&scope.model) || models.is_same_model(&scope.model, echoed);
            scopes.retain(may_run_it);
        }
        let named =
            written.and_then(|it| scopes.iter().find(|scope| scope.model.eq_ignore_ascii_case(&it.model)));
        // People often call a deployment by the model that it runs.
        let may_be_base = |named: &Named| models.knows_of(&named.model) && self.finding.is_from_outside();
        let scope = match written {
            _ if named.is_some() => named,
            Some(written) if !is_resume && !may_be_base(written) => None,
            // A task that Eigent rejects leaves no record, so the newest one may be about another model.
            _ if is_resume || symptom == Some(Symptom::Rejected) => only(scopes.iter()),
            _ if symptom.is_some() || self.finding.is_from_outside() => scopes.first(),
            _ => only(scopes.iter()),
        };
        in_piece(Some(scope?.written().1), self.journal_name()?)
    }

    fn platform_in_journal(&self, model: &str) -> Name {
        let scope = self.used().into_iter().find(|scope| scope.model.eq_ignore_ascii_case(model))?;
        in_piece(Some(&scope.platform), self.journal_name()?)
    }

    /// A provider may add a date to the name that an entry has.
    fn without_date(&self, echoed: CaseFact<String>) -> CaseFact<String> {
        let has_entry = |name: &str| self.catalog().entries().iter().any(|entry| *entry.scope.model == *name);
        let name = names::norm(&echoed.value);
        let undated = model_name::undated(&name);
        if !has_entry(&name) && has_entry(undated) {
            CaseFact { value: undated.to_owned(), ..echoed }
        } else {
            echoed
        }
    }

    /// That of its one entry. Where several platforms serve the model, its maker's is only assumed.
    fn platform_of_name(&self, model: &str) -> Name {
        let name = names::norm(model);
        let entries = self
            .evidence
            .override_entry
            .into_iter()
            .chain(self.catalog().entries().iter().map(Arc::as_ref));
        let of_entries: Vec<_> = entries
            .filter(|it| *it.scope.model == name)
            .map(|it| &*it.scope.platform)
            .collect();
        if let Some(platform) = only(of_entries.iter()).filter(|it| platforms::as_alias(it).is_none()) {
            return fact(Some((*platform).to_owned()), FactOrigin::Entry);
        }
        let of_maker = Models::built_in()
            .find(&name)
            .and_then(|known| known.own_platforms().first().copied());
        let assumed = of_maker
            .or(model_name::is_openais(&name).then_some("openai"))
            .or(of_entries.first().copied());
        fact(assumed.map(str::to_owned), FactOrigin::Assumed)
    }
}
