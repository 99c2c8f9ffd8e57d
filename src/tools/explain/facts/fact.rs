//! The types that hold the facts of a customer's case, each with where it came from. For example, the model
//! is `team-east`, because their log says so.
//!
//! The *case* is all the files and pastes that the customer sent, and each of them is an *item*. The
//! *engineer* is Modelcap's user, who answers the customer.

use crate::base::redact::Shown;
use crate::tools::explain::symptom::Symptom;
use crate::tools::explain::ticket::OperatingSystem;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Basis, Effort, ModelChoice, Release, Rules, Scope};

/// Everything that Explain has worked out about the customer's Eigent and model. `None` means not known.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub symptom: Option<CaseFact<Symptom>>,
    /// The release whose rules apply. The newest is assumed if the case doesn't show one.
    pub release: CaseFact<Release>,
    /// The exact version, such as "1.0.7", if the case states one that belongs to `release`.
    pub version: Option<Shown>,
    /// The platform as it was typed or found. It isn't masked, so pass it through [`Shown`] to show it.
    pub platform: Option<CaseFact<String>>,
    /// The model's name as it was typed or found. It isn't masked either.
    pub model: Option<CaseFact<String>>,
    /// The model that a deployment runs, if neither its name nor its entry says so. It isn't masked either.
    pub base: Option<CaseFact<String>>,
    /// The effort that the customer chose in Eigent.
    pub effort: Option<CaseFact<Effort>>,
    /// The contents of the customer's Model Parameters box.
    pub parameters: Option<CaseFact<Config>>,
    /// Whether the customer writes that they sign in with a Codex subscription.
    pub(in crate::tools::explain) uses_codex: bool,
    /// The customer's operating system.
    pub(in crate::tools::explain) system: Option<OperatingSystem>,
    /// The model that the digest in the error belongs to.
    pub(in crate::tools::explain) digest_match: Option<DigestMatch>,
}

impl Facts {
    /// Whether the release was chosen or found, rather than assumed.
    pub fn is_release_known(&self) -> bool {
        self.release.origin != FactOrigin::Assumed
    }

    /// Whether the platform was chosen or found, rather than assumed or missing.
    pub(in crate::tools::explain) fn is_platform_known(&self) -> bool {
        self.platform
            .as_ref()
            .is_some_and(|platform| platform.origin != FactOrigin::Assumed)
    }

    /// The settings with which Eigent would call the model. `None` if the platform or the model is missing.
    pub(in crate::tools::explain) fn model_choice(&self) -> Option<ModelChoice> {
        let platform = self.platform.as_ref()?;
        let model = self.model.as_ref()?;
        Some(ModelChoice::new(&platform.value, &model.value))
    }

    /// The names under which Eigent looks up the model's entry. `None` if the platform or the
    /// model is missing.
    pub(in crate::tools::explain) fn scope(&self) -> Option<Scope> {
        self.model_choice().map(|choice| choice.scope())
    }

    /// The rules of the customer's release.
    ///
    /// `local_rules` are those of the engineer's machine. They are reused if the release is the same, because
    /// their built-in catalog may come from a real installation of Eigent.
    pub(in crate::tools::explain) fn rules(&self, local_rules: &Rules) -> Rules {
        let release = self.release.value;
        let rules = if local_rules.release() == release { local_rules.clone() } else { Rules::of(release) };

        // The basis records how Modelcap knows the release.
        let basis = match self.release.origin {
            FactOrigin::Chosen => Basis::Chosen,
            FactOrigin::Assumed => Basis::Assumed,
            _ => Basis::Case,
        };
        rules.with_basis(basis)
    }
}

/// The value of one fact, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFact<T> {
    pub value: T,
    pub origin: FactOrigin,
}

impl<T> CaseFact<T> {
    pub(in crate::tools::explain) fn chosen(value: T) -> Self {
        Self { value, origin: FactOrigin::Chosen }
    }

    pub(in crate::tools::explain) fn from_item(value: T, item_name: &Shown) -> Self {
        Self { value, origin: FactOrigin::Item(item_name.clone()) }
    }

    pub(in crate::tools::explain) fn from_error(value: T) -> Self {
        Self { value, origin: FactOrigin::Error }
    }

    pub(super) fn assumed(value: T) -> Self {
        Self { value, origin: FactOrigin::Assumed }
    }
}

/// Where a fact came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FactOrigin {
    /// The engineer set it.
    Chosen,
    /// The item with this name states it.
    Item(Shown),
    /// The error's message, or the text that wraps the message, gives it away.
    Error,
    /// The error has a digest, which matches a model in this place.
    Digest(DigestSource),
    /// The catalog or the override has an entry with the model's name, on only one platform.
    Entry,
    /// Nothing in the case says, so it is a guess.
    Assumed,
}

/// The facts that the engineer has set by hand, with a flag or a field. They overrule what the items state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChosenFacts {
    pub symptom: Option<Symptom>,
    pub release: Option<Release>,
    /// The platform as a request would spell it. It is empty if it isn't set.
    pub platform: String,
    /// The model's name as a request would spell it. It is empty if it isn't set.
    pub model: String,
    /// The model that the deployment runs.
    pub base: Option<String>,
    pub effort: Option<Effort>,
    /// The contents of the Model Parameters box.
    pub parameters: Option<Config>,
}

/// The model that a digest belongs to. A digest is the fingerprint of an entry, which some errors print.
#[derive(Clone, Debug, PartialEq)]
pub struct DigestMatch {
    pub scope: Scope,
    pub found_in: DigestSource,
}

/// Where the model with a matching digest was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigestSource {
    /// In the customer's current catalog.
    Catalog,
    /// In the catalog that the customer had before.
    EarlierCatalog,
    /// In the built-in catalog of one of Eigent's releases.
    BuiltIn,
    /// In the override that the customer sent.
    Override,
    /// The model has no entry. Eigent gives it fixed efforts because its name starts with a legacy prefix,
    /// such as `gpt-5` or `o3`.
    Legacy,
}
