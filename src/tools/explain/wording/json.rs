//! An explanation as `modelcap explain --format json` prints it. An explanation answers one error in a case,
//! which is all that a customer has sent to support.
//!
//! Scripts rely on the keys, so some keys use other words than the code: `cures` are fixes, `tried` is
//! simulated, and `frees` and `strands` count the tasks that a fix unblocks and blocks. `docs/explain.md`
//! lists all the keys.

use serde_json::{Value, json};

use super::parameters::values_set_by;
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::RejectedBy;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::{FactOrigin, Facts};
use crate::tools::explain::fix::{CustomerStep, Fix, MissingInfo};
use crate::upstream::eigent::Release;
use crate::upstream::eigent::request::Config;

/// What has to be known before a change to the catalog can be offered. The base is the model that the
/// customer's deployment runs.
const NEEDED_FOR_CATALOG_FIX: [MissingInfo; 4] =
    [MissingInfo::Platform, MissingInfo::Model, MissingInfo::Base, MissingInfo::Catalog];

impl Explanation {
    /// Whether a change to the catalog is among the fixes, or would be if more were known.
    pub fn catalog_can_fix(&self) -> bool {
        if !self.facts.release.value.reads_catalogs {
            return false;
        }
        let has_catalog_fix = self.fixes.iter().any(|fix| fix.catalog_step().is_some());
        let lacks_needed_fact = self.missing().iter().any(|missing| NEEDED_FOR_CATALOG_FIX.contains(missing));
        let may_have_one_later = self.diagnosis.depends_on_catalog() && lacks_needed_fact;
        has_catalog_fix || may_have_one_later || self.cause == Cause::InvalidCatalog
    }

    pub fn to_json(&self) -> Value {
        let facts = &self.facts;
        let other_topic = match self.diagnosis.detail {
            Detail::About(topic) => Some(topic),
            _ => None,
        };
        json!({
            "cause": self.cause,
            "refused_by": self.rejected_by.map(party_name),
            "model": self.model(),
            "effort": self.rejected_effort(),
            "supported": self.diagnosis.supported,
            "reply": self.reply(Markup::Text),
            "why": self.why(),
            // Whether the cause is only likely, as when the error's wording isn't a known one.
            "probable": self.probable,
            "times": self.times,
            "time": self.time.map(|time| time.to_string()),
            "catalog_can_fix": self.catalog_can_fix(),
            "cures": self.fixes.iter().map(fix_json).collect::<Value>(),
            "notes": self.notes(),
            // The topic of an error that is about something else, such as a key or a quota.
            "about": other_topic,
            "platform": facts.platform.as_ref().map(|platform| Shown::name(&platform.value)),
            "eigent_version": exact_version(facts),
            "release": facts.release.value,
            // The name of the file or paste that first mentions the error.
            "file": self.first_item_name,
            "line": self.places.first().map(|place| place.line),
            "symptom": facts.symptom.as_ref().map(|symptom| symptom.value.to_string()),
            "base": facts.base.as_ref().map(|base| Shown::name(&base.value)),
            "missing": self.missing(),
        })
    }
}

/// Who rejected the task. The JSON doesn't tell apart Eigent's own stages: starting a task (admission),
/// building its request and resuming it.
fn party_name(rejected_by: RejectedBy) -> &'static str {
    match rejected_by {
        RejectedBy::Admission | RejectedBy::Building | RejectedBy::Resume => "eigent",
        RejectedBy::Client => "client",
        RejectedBy::Gateway => "gateway",
        RejectedBy::Provider => "provider",
    }
}

/// The version of the customer's Eigent, such as "1.0.7". A *release* is a group of versions that behave
/// alike. If the case states no version, the release's own is used, provided that the engineer chose the
/// release or the error shows it.
fn exact_version(facts: &Facts) -> Option<&str> {
    if let Some(version) = &facts.version {
        return Some(version);
    }
    let release = &facts.release;
    let is_certain = matches!(release.origin, FactOrigin::Chosen | FactOrigin::Error);
    // The newest release stands for "1.0.6 or later", which is no exact version.
    if is_certain && release.value != Release::Newest { Some(release.value.version) } else { None }
}

fn fix_json(fix: &Fix) -> Value {
    json!({
        "text": fix.text(),
        "entry": fix.entry(),
        "parameters": parameters_set_by(fix),
        // The worst that the customer loses by the fix, such as the chance to resume interrupted tasks.
        "harm": fix.cost,
        "tried": fix.is_simulated,
        "request": fix.request().is_some(),
        "in_reply": fix.is_in_reply,
        // Whether the fix has a catalog to send with the reply. Unlike the explanation's `file`, it is no
        // name.
        "file": fix.attachment().is_some(),
        "frees": fix.tasks.map(|tasks| tasks.unblocks),
        "strands": fix.tasks.map(|tasks| tasks.blocks),
    })
}

/// The values that the fix sets in Model Parameters, if it sets any. That is the JSON in Eigent's settings
/// that goes into each request.
fn parameters_set_by(fix: &Fix) -> Option<Config> {
    for step in &fix.steps {
        if let CustomerStep::Parameters { edits, .. } = step {
            let values = values_set_by(edits);
            return if values.is_empty() { None } else { Some(values) };
        }
    }
    None
}
