//! The release, platform and model that an answer is about, each with where it came from.

use std::sync::Arc;

use super::evidence::Evidence;
use super::finding::{Cause, Detail, Diagnosis};
use super::material::{Log, MAX_TICKET, MentionedNames, PieceKind, System};
use super::prose::{Prose, only};
use crate::base::redact::Shown;
use crate::system::doctor_report::DoctorReport;
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{
    Basis, Capability, Catalog, Entry, ModelChoice, Release, Rules, Scope, Source, Transport, names,
};
use crate::upstream::models::Models;
use crate::upstream::{model_name, platforms};

/// What the engineer has set. It outweighs the case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chosen {
    pub release: Option<Release>,
    /// As a request would give them. Empty means not set.
    pub platform: String,
    pub model: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FactOrigin {
    Chosen,
    /// The piece of this name states it.
    Piece(Shown),
    /// The error's own words or wrapper.
    Error,
    Digest(Holder),
    /// An entry has the model's name.
    Entry,
    Assumed,
}

/// What a digest turned out to belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Catalog,
    EarlierCatalog,
    BuiltIn,
    Override,
    /// A model with a legacy prefix and no entry.
    Legacy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFact<T> {
    pub value: T,
    pub origin: FactOrigin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub release: CaseFact<Release>,
    /// The exact version, if the case states one of that release.
    pub version: Option<Shown>,
    /// These two are as typed or found. Pass them through [`Shown`].
    pub platform: Option<CaseFact<String>>,
    pub model: Option<CaseFact<String>>,
    pub(super) system: Option<System>,
}

/// The capability that has a finding's digest.
#[derive(Clone, Debug)]
pub struct Identified {
    pub scope: Scope,
    pub entry: Option<Arc<Entry>>,
    pub holder: Holder,
}

/// What the facts are settled from.
pub struct FactSources<'a> {
    pub chosen: &'a Chosen,
    pub evidence: &'a Evidence<'a>,
    pub rules: &'a Rules,
    pub finding: &'a Diagnosis,
    /// The settings that are named beside the error, and in which piece.
    pub beside: Option<(MentionedNames, &'a Shown)>,
}

fn fact<T>(value: Option<T>, origin: FactOrigin) -> Option<CaseFact<T>> {
    value.map(|value| CaseFact { value, origin })
}

impl Facts {
    pub fn is_release_known(&self) -> bool {
        self.release.origin != FactOrigin::Assumed
    }

    /// The settings that reach the model, if both its names are known.
    pub(super) fn selection(&self) -> Option<ModelChoice> {
        Some(ModelChoice::new(&self.platform.as_ref()?.value, &self.model.as_ref()?.value))
    }

    /// `ours` is kept for its built-in catalog, which may be an installation's own.
    pub(super) fn rules(&self, ours: &Rules) -> Rules {
        let rules =
            if ours.release() == self.release.value { ours.clone() } else { Rules::of(self.release.value) };
        rules.known_by(match self.release.origin {
            FactOrigin::Chosen => Basis::Chosen,
            FactOrigin::Assumed => Basis::Assumed,
            _ => Basis::Case,
        })
    }
}

impl FactSources<'_> {
    pub fn settle(&self) -> (Facts, Option<Identified>) {
        let (mut platform, mut model) = self.names();
        let named = model.as_ref().map(|model| model.value.as_str());
        let identified = self.finding.digest.as_deref().and_then(|digest| self.identify(digest, named));
        if let Some(Identified { scope, holder, .. }) = &identified {
            let (of_platform, of_model) = scope.written();
            platform = fact(Some(of_platform.to_owned()), FactOrigin::Digest(*holder));
            model = fact(Some(of_model.to_owned()), FactOrigin::Digest(*holder));
        }
        let (release, version) = self.release(identified.as_ref());
        let system = self.evidence.clue(|clues| clues.system).map(|(system, _)| system);
        let mut facts = Facts { release, version, platform, model, system };
        self.match_entry(&mut facts);
        (facts, identified)
    }

    fn release(&self, identified: Option<&Identified>) -> (CaseFact<Release>, Option<Shown>) {
        let evidence = self.evidence;
        let version = evidence
            .clue(|clues| clues.stated_version.as_deref())
            .or_else(|| evidence.clue(|clues| clues.traced_version.as_deref()));
        let installed = evidence
            .report
            .and_then(DoctorReport::installed_release)
            .zip(evidence.pieces.iter().rfind(|piece| piece.kind == PieceKind::Doctor));
        let stated = installed.or_else(|| {
            version.and_then(|(version, piece)| Some((Release::of_found_version(version)?, piece)))
        });
        let stated =
            stated.map(|(value, piece)| CaseFact { value, origin: FactOrigin::Piece(piece.name.clone()) });
        // No other release refuses an effort for a legacy name.
        let is_legacy = identified.is_some_and(|found| found.holder == Holder::Legacy)
            && self.finding.cause == Cause::UnsupportedEffort;
        let of_words =
            fact(self.finding.release.or(is_legacy.then_some(Release::strict())), FactOrigin::Error);

        let release = (fact(self.chosen.release, FactOrigin::Chosen).or(of_words).or(stated))
            .unwrap_or(CaseFact { value: Release::Newest, origin: FactOrigin::Assumed });
        let version = version
            .map(|(version, _)| version)
            .filter(|version| Release::of_found_version(version) == Some(release.value));
        (release, version.map(Shown::new))
    }

    fn names(&self) -> (Option<CaseFact<String>>, Option<CaseFact<String>>) {
        let typed = |name: &str| {
            fact(Some(name.trim().to_owned()).filter(|name| !name.is_empty()), FactOrigin::Chosen)
        };
        let of_piece =
            |(names, piece): (&MentionedNames, &Shown)| (names.clone(), FactOrigin::Piece(piece.clone()));
        let beside = self.beside.as_ref().map(|(names, piece)| of_piece((names, piece)));
        // Another piece's model is not the one that the error itself names.
        let elsewhere = || {
            let is_wanted = |names: &&MentionedNames| {
                names.model.is_some() && (self.finding.model.is_none() || self.finding.model == names.model)
            };
            self.evidence
                .clue(|clues| Some(&clues.names).filter(is_wanted))
                .map(|(names, piece)| of_piece((names, &piece.name)))
        };
        let (names, origin) = beside
            .or_else(elsewhere)
            .or_else(|| self.of_runs())
            .unwrap_or((MentionedNames::default(), FactOrigin::Assumed));
        let of_error = fact(self.finding.platform.clone(), FactOrigin::Error);
        let stated = fact(names.platform, origin.clone());
        let platform = if self.finding.detail == Detail::UnknownPlatform {
            of_error.or(stated)
        } else {
            stated.or(of_error)
        };
        let (in_error, in_words) =
            (fact(self.finding.model.clone(), FactOrigin::Error), self.in_their_words());
        let own = in_error.clone().filter(|_| self.finding.is_eigents_name);
        let model = fact(names.model, origin).or(own).or(in_words.1).or(in_error);
        let platform = platform.or(in_words.0);
        (typed(&self.chosen.platform).or(platform), typed(&self.chosen.model).or(model))
    }

    /// The platform and the model in the customer's own sentences.
    fn in_their_words(&self) -> (Option<CaseFact<String>>, Option<CaseFact<String>>) {
        let catalog =
            self.evidence.catalog.as_ref().map_or(self.rules.built_in(), |file| &file.checked.preview);
        let (mut platform, mut model) = (None, None);
        for piece in self
            .evidence
            .pieces
            .iter()
            .filter(|piece| matches!(piece.kind, PieceKind::Paste | PieceKind::Log))
        {
            let words = Prose::new(
                piece.log().map(Log::text).filter(|text| text.len() <= MAX_TICKET).unwrap_or_default(),
            );
            let told =
                |name: Option<&str>| fact(name.map(str::to_owned), FactOrigin::Piece(piece.name.clone()));
            (platform, model) = (
                platform.or(told(words.platform())),
                model.or(told(words.model(catalog, self.finding.model.as_deref()))),
            );
        }
        (platform, model)
    }

    /// The model of the journal's Runs, if they have but one. For a Resume only the blocked Runs count.
    fn of_runs(&self) -> Option<(MentionedNames, FactOrigin)> {
        let catalog = self
            .evidence
            .catalog
            .as_ref()
            .map_or(Some(self.rules.built_in()), |file| file.checked.accepted());
        let is_resume = self.finding.cause == Cause::ResumeCapabilityChanged
            || self.finding.cause == Cause::DetailsHidden;
        let all = self.evidence.runs.filter(|_| self.finding.model.is_none())?;
        let blocked: Vec<_> = all
            .iter()
            .filter(|run| {
                is_resume
                    && run.attempt().is_some()
                    && run.predict(catalog, self.rules) == Some(Verdict::Blocked)
            })
            .collect();
        let runs = if blocked.is_empty() { all.iter().collect() } else { blocked };
        let first = only(runs.iter().filter_map(|run| run.scope()))?;
        let (platform, model) = first.written();
        let journal = self
            .evidence
            .pieces
            .iter()
            .rfind(|piece| matches!(piece.kind, PieceKind::Journal | PieceKind::Doctor))?;
        Some((
            MentionedNames { platform: Some(platform.to_owned()), model: Some(model.to_owned()) },
            FactOrigin::Piece(journal.name.clone()),
        ))
    }

    /// Takes a missing platform from the entry of the model's name, and a provider's date off that name.
    fn match_entry(&self, facts: &mut Facts) {
        let rules = facts.rules(self.rules);
        let Some(model) = &mut facts.model else { return };
        let catalog = self.evidence.catalog.as_ref().map_or(rules.built_in(), |file| &file.checked.preview);
        let platform = facts.platform.as_ref().map(|platform| names::norm(platforms::alias(&platform.value)));
        let named = |name: &str| {
            let entries =
                self.evidence.override_entry.into_iter().chain(catalog.entries().iter().map(Arc::as_ref));
            let same = entries.filter(|entry| {
                *entry.scope.model == *name
                    && platform.as_ref().is_none_or(|platform| **platform == *entry.scope.platform)
            });
            same.min_by_key(|entry| &*entry.scope.platform != "openai")
        };
        let name = names::norm(&model.value);
        let found = named(&name)
            .or_else(|| named(model_name::undated(&name)).filter(|_| model.origin == FactOrigin::Error));
        if let Some(entry) = found.filter(|entry| *entry.scope.model != name) {
            *model = CaseFact { value: entry.model.to_string(), origin: FactOrigin::Entry };
        }

        let guess = fact(found.map(|entry| entry.scope.platform.to_string()), FactOrigin::Entry);
        facts.platform = facts.platform.take().or(guess).or_else(|| {
            fact(model_name::is_openais(&name).then(|| "openai".to_owned()), FactOrigin::Assumed)
        });
    }

    fn identify(&self, digest: &str, model: Option<&str>) -> Option<Identified> {
        let matches = |entry: &Arc<Entry>, revision: Option<&str>, codex: bool| {
            let on =
                |&transport: &_| Capability { codex, ..Capability::of_entry(entry, revision, transport) };
            self.finding
                .supported
                .as_ref()
                .is_none_or(|listed| entry.efforts.iter().map(|effort| effort.as_str()).eq(listed))
                && entry.transports.iter().any(|transport| on(transport).digest().starts_with(digest))
        };
        let found = |entry: &Arc<Entry>, holder| Identified {
            scope: entry.scope.clone(),
            entry: Some(entry.clone()),
            holder,
        };
        let now = self.evidence.catalog.as_ref().map(|file| &file.checked.preview);
        let shipped = Vec::from_iter(Release::all().map(Rules::of));
        let built_in = std::iter::once(self.rules)
            .chain(&shipped)
            .map(|rules| (Some(rules.built_in()), Holder::BuiltIn));
        let earlier = self.evidence.earlier.as_ref().map(|file| &file.checked.preview);
        let in_catalog = [(now, Holder::Catalog), (earlier, Holder::EarlierCatalog)]
            .into_iter()
            .chain(built_in)
            .find_map(|(catalog, holder)| {
                let revision = catalog?.revision.as_str();

                catalog?
                    .entries()
                    .iter()
                    .find(|entry| matches(entry, Some(revision), false))
                    .map(|entry| found(entry, holder))
            });
        let as_override = || {
            let entry = Arc::new(self.evidence.override_entry?.clone());
            (matches(&entry, None, false) || matches(&entry, None, true))
                .then(|| found(&entry, Holder::Override))
        };
        in_catalog.or_else(as_override).or_else(|| legacy(digest, model))
    }
}

/// A legacy digest depends only on the names, so the case's model and the well-known ones can be tried.
fn legacy(digest: &str, model: Option<&str>) -> Option<Identified> {
    let known =
        Models::built_in().all().map(|model| model.name.clone()).filter(|name| model_name::is_openais(name));
    let (rules, empty) = (Rules::of(Release::strict()), Catalog::default());
    model.map(str::to_owned).into_iter().chain(known).find_map(|model| {
        let settings = ["openai", "azure"]
            .into_iter()
            .flat_map(|platform| Transport::ALL.map(|transport| (platform, transport)));
        let selections = settings.map(|(platform, transport)| ModelChoice {
            api_mode: transport.as_str().into(),
            ..ModelChoice::new(platform, &model)
        });
        let mut capabilities =
            selections.filter_map(|selection| rules.resolve(Some(&empty), &selection, true).ok());
        let found = capabilities.find(|capability| {
            capability.source == Source::Legacy && capability.digest().starts_with(digest)
        })?;
        Some(Identified { scope: found.scope, entry: None, holder: Holder::Legacy })
    })
}

impl Chosen {
    /// For looking over the files, before any error has told of a release.
    pub(super) fn rules(&self) -> Rules {
        Rules::of(self.release.unwrap_or(Release::Newest))
    }
}
