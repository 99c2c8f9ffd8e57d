//! An explanation as `explain --format json` prints it.

use serde_json::{Value, json};

use super::steps::set_by;
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::finding::{Cause, Detail, RejectedBy};
use crate::tools::explain::fix::{Fix, Missing, Step};
use crate::upstream::eigent::Release;

impl Explanation {
    /// Whether a change to the catalog is among the fixes, or would be if more were known.
    pub fn catalog_can_fix(&self) -> bool {
        let needs = |missing: &Missing| {
            matches!(missing, Missing::Platform | Missing::Model | Missing::Base | Missing::Catalog)
        };
        let may_once_known = self.finding.depends_on_catalog() && self.missing().iter().any(needs);
        let has_change = self.fixes.iter().any(|fix| fix.catalog_step().is_some());
        (has_change || may_once_known || self.cause == Cause::InvalidCatalog)
            && self.facts.release.value.reads_catalogs
    }

    pub fn to_json(&self) -> Value {
        let party = self.refused_by.map(|rejected_by| match rejected_by {
            RejectedBy::Admission | RejectedBy::Building | RejectedBy::Resume => "eigent",
            RejectedBy::Client => "client",
            RejectedBy::Gateway => "gateway",
            RejectedBy::Provider => "provider",
        });
        let facts = &self.facts;
        let release = &facts.release;
        // "1.0.6 or later" is no version.
        let is_exact = matches!(release.origin, FactOrigin::Chosen | FactOrigin::Error)
            && release.value != Release::Newest;
        json!({
            "cause": self.cause,
            "refused_by": party,
            "model": self.model(),
            "effort": self.effort(),
            "supported": self.finding.supported,
            "reply": self.reply(Markup::Text),
            "why": self.why(),
            "probable": self.probable,
            "times": self.times,
            "time": self.time.map(|time| time.to_string()),
            "catalog_can_fix": self.catalog_can_fix(),
            "cures": self.fixes.iter().map(fix_json).collect::<Value>(),
            "notes": self.notes(),
            "about": if let Detail::About(topic) = self.finding.detail { Some(topic) } else { None },
            "platform": facts.platform.as_ref().map(|platform| Shown::name(&platform.value)),
            "eigent_version": facts.version.as_deref().or(is_exact.then(|| release.value.version)),
            "release": release.value,
            "file": self.source,
            "line": self.places.first().map(|place| place.line),
            "symptom": facts.symptom.as_ref().map(|symptom| symptom.value.to_string()),
            "base": facts.base.as_ref().map(|base| Shown::name(&base.value)),
            "missing": self.missing(),
        })
    }
}

fn fix_json(fix: &Fix) -> Value {
    let set = fix
        .steps
        .iter()
        .find_map(|step| if let Step::Parameters { edits, .. } = step { Some(set_by(edits)) } else { None });
    json!({
        "text": fix.text(),
        "entry": fix.entry(),
        "parameters": set.filter(|set| !set.is_empty()),
        "harm": fix.harm,
        "tried": fix.is_simulated,
        "request": fix.request().is_some(),
        "in_reply": fix.is_in_reply,
        "file": fix.attachment().is_some(),
        "frees": fix.tasks.map(|tasks| tasks.unblocks),
        "strands": fix.tasks.map(|tasks| tasks.blocks),
    })
}
