//! Words the status bar's verdict on the open file, or on the catalog of a customer who has asked for
//! support. A *catalog* is a list of entries, and an *override* is a single entry.
//!
//! The first trouble that applies is the one that is told. For example, a catalog that loads but has two
//! entries that can't work gives "Accepted, but 2 entries fail every task".

use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::explain::{CatalogUse, CustomerSetup};
use crate::window::state::Session;

/// What the bar says of a catalog or an override.
pub(super) struct Verdict {
    pub tone: Tone,
    pub text: String,
}

impl Verdict {
    fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into() }
    }
}

pub(super) fn verdict_on_open_file(session: &Session) -> Verdict {
    let report = &session.checked.report;
    let is_catalog = session.document.is_catalog();

    if !session.rules.release().reads_catalogs {
        return Verdict::new(Tone::Warn, "This Eigent ignores catalogs and overrides");
    }
    if report.is_rejected() && is_catalog {
        return Verdict::new(Tone::Bad, "Eigent rejects this file, so every model fails");
    }
    if report.is_rejected() {
        return Verdict::new(Tone::Bad, "Eigent rejects this override");
    }
    if report.failing_entries > 0 {
        let entries_fail = count(report.failing_entries, "entry fails", "entries fail");
        return Verdict::new(Tone::Bad, format!("Accepted, but {entries_fail} every task"));
    }
    if is_catalog {
        Verdict::new(Tone::Good, "Eigent accepts this file")
    } else {
        Verdict::new(Tone::Good, "Eigent accepts this override")
    }
}

pub(super) fn verdict_on_customers_catalog(customer: &CustomerSetup) -> Verdict {
    if !customer.rules.release().reads_catalogs {
        return Verdict::new(Tone::Warn, "Their Eigent ignores catalogs");
    }
    if customer.is_catalog_rejected {
        return Verdict::new(Tone::Bad, "Their Eigent can't load its catalog, so every model fails");
    }

    // Without a catalog of theirs to judge, the bar says which one their Eigent reads.
    let Some(name) = &customer.catalog_name else {
        let text = match customer.catalog_use {
            CatalogUse::BuiltIn => "Their Eigent reads its built-in catalog",
            CatalogUse::Unseen => "Their Eigent reads a catalog that the case lacks",
            CatalogUse::Assumed | CatalogUse::Theirs => "Assuming Eigent's built-in catalog",
        };
        return Verdict::new(Tone::Neutral, text);
    };
    if customer.failing_entries > 0 {
        let entries_fail = count(customer.failing_entries, "entry fails", "entries fail");
        return Verdict::new(Tone::Warn, format!("In their {name}, {entries_fail} every task"));
    }
    // This isn't green, because a valid catalog may still be the cause of the customer's trouble.
    Verdict::new(Tone::Neutral, format!("Eigent accepts their {name}"))
}
