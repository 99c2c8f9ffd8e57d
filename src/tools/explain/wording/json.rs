//! An explanation as `explain --format json` prints it.

use serde_json::{Value, json};

use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::tools::explain::cure::{Advice, Cure, CureAction};
use crate::tools::explain::explanation::{Explanation, Insight};
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::finding::{Cause, Detail, Refuser};
use crate::upstream::eigent::Release;

impl Explanation {
    /// Whether a change to the catalog is among the cures, or would be if more were known.
    pub fn catalog_can_fix(&self) -> bool {
        let is_in_catalog = |cure: &Cure| {
            use Advice::*;
            cure.proposal().is_some()
                || cure.file.is_some()
                || matches!(
                    cure.action,
                    CureAction::Advice(
                        FitEntry | EntryOnResponses { .. } | EntryOnChat | LeaveUnregistered | RemoveVariable
                    ) | CureAction::Otherwise(UndoChange)
                )
        };
        let lacks_names = self.facts.selection().is_none()
            && matches!(
                self.cause,
                Cause::EffortForUnknownModel
                    | Cause::UnsupportedTransport
                    | Cause::NoEffect
                    | Cause::ResumeCapabilityChanged
                    | Cause::UnsupportedEffort
            )
            && !matches!(self.insight, Insight::Trips(_))
            && self.cures.iter().any(Cure::is_request);
        (lacks_names || self.cures.iter().any(is_in_catalog)) && self.facts.release.value.reads_catalogs
    }

    pub fn to_json(&self) -> Value {
        let cure = |cure: &Cure| {
            let parameters =
                if let CureAction::Parameters(change) = &cure.action { Some(&change.set) } else { None };
            json!({
                "text": cure.text(),
                "entry": cure.entry(),
                "parameters": parameters.filter(|set| !set.is_empty()),
                "harm": cure.harm.id(),
                "tried": cure.tried,
                "request": cure.is_request(), "in_reply": cure.is_ticked, "file": cure.file.is_some(), "frees": cure.runs.map(|runs| runs.frees), "strands": cure.runs.map(|runs| runs.strands),
            })
        };
        let party = self.refused_by.map(|refuser| match refuser {
            Refuser::Admission | Refuser::Building | Refuser::Resume => "eigent",
            Refuser::Client => "client",
            Refuser::Gateway => "gateway",
            Refuser::Provider => "provider",
        });
        let release = &self.facts.release;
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
            "times": self.times, "time": self.time.map(|time| time.to_string()),
            "catalog_can_fix": self.catalog_can_fix(),
            "cures": self.cures.iter().map(cure).collect::<Value>(),
            "notes": self.notes(),
            "about": if let Detail::About(topic) = self.finding.detail { Some(topic) } else { None },
            "platform": self.facts.platform.as_ref().map(|platform| Shown::name(&platform.value)),
            "eigent_version": self.facts.version.as_deref().or(is_exact.then(|| release.value.version)),
            "release": release.value,
            "file": self.source,
            "line": self.places.first().map(|place| place.line),
        })
    }
}
