//! Reads the report of `modelcap doctor`, which checks one machine's Eigent, back from its JSON or from the
//! text that `text.rs` writes.
//!
//! The text has a title, one `Label: value` line for each fact, and a `severity [code] message` line for each
//! finding. Its fixes and most of its paths aren't read, since nothing that reads a report uses them. The
//! fields that the text doesn't give stay empty.

use super::report::{DoctorReport, ReportedCatalog, ReportedFinding, SET_IN_ENVIRONMENT};
use super::text::{BUILT_IN_CATALOG, TITLE, label};
use crate::upstream::eigent::{Basis, Release};

/// A longer text isn't taken for a report.
pub const MAX_BYTES: usize = 16 << 20;
/// The title has to be among this many lines at the start, which leaves room for a prompt or a code fence.
const TITLE_WITHIN_LINES: usize = 5;

impl DoctorReport {
    /// Returns `None` if the text isn't a report in either form.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        let has_title = text.lines().take(TITLE_WITHIN_LINES).any(|line| line.trim() == TITLE);
        if has_title { Some(parse_text_form(text)) } else { serde_json::from_str(text).ok() }
    }
}

fn parse_text_form(text: &str) -> DoctorReport {
    let stated_version = fact_value(text, label::VERSION);
    let is_real_version = Release::of_stated_version(stated_version).is_some();
    let version = if is_real_version { Some(stated_version.to_owned()) } else { None };

    // The line reads "Rules: Eigent RELEASE (BASIS)". The basis says how doctor knew the release, such as "as
    // installed".
    let rules = rest_of_line(text, &format!("{}: Eigent", label::RULES));
    let (release, basis) = rules.split_once(" (").unwrap_or_default();
    let is_installed = basis.starts_with(Basis::Installed.label());

    let catalog = parse_catalog(text);
    DoctorReport {
        version,
        release: release.to_owned(),
        release_basis: if is_installed { Basis::Installed } else { Basis::Assumed },
        built_in: None,
        possible_catalogs: vec![catalog.clone()],
        catalog,
        journal: None,
        log: None,
        findings: text.lines().filter_map(parse_finding).collect(),
        format: None,
        written_at: None,
        tasks: None,
        source: None,
        source_fingerprint: None,
        waiting: Vec::new(),
        personal: Vec::new(),
    }
}

/// Reads the facts about the catalog in use.
fn parse_catalog(text: &str) -> ReportedCatalog {
    let mut catalog = ReportedCatalog::default();
    let path = fact_value(text, label::CATALOG_IN_USE);
    if path != BUILT_IN_CATALOG {
        catalog.path = Some(path.to_owned());
    }

    // Several catalogs are possible if the choice depends on who is signed in. The other facts are then about
    // the possible catalogs, and not about the catalog in use.
    let has_several_catalogs = !fact_value(text, label::POSSIBLE_CATALOG).is_empty();
    if has_several_catalogs {
        return catalog;
    }

    // Eigent's catalog is named by a variable, which is set at "FILE, line N" or else in the environment.
    let place = fact_value(text, label::SET_IN);
    if let Some((file, line)) = place.rsplit_once(", line ") {
        catalog.set_in = Some(file.to_owned());
        catalog.line = line.parse().ok();
    } else if !place.is_empty() {
        catalog.set_in = Some(SET_IN_ENVIRONMENT.to_owned());
    }

    let fingerprint = fact_value(text, label::FINGERPRINT);
    if !fingerprint.is_empty() {
        catalog.fingerprint = Some(fingerprint.to_owned());
    }
    if fact_value(text, label::ACCEPTED) == "yes" {
        catalog.valid = Some(true);
    }
    catalog
}

/// Reads a line such as `error [eigent-not-found] MESSAGE`. Returns `None` for any other line.
fn parse_finding(line: &str) -> Option<ReportedFinding> {
    let (severity, rest) = line.trim().split_once(" [")?;
    let (code, message) = rest.split_once("] ")?;
    Some(ReportedFinding {
        code: code.to_owned(),
        severity: severity.parse().ok()?,
        message: message.to_owned(),
        fix: String::new(),
    })
}

/// The value of the first fact with this label. It is empty if there is no such fact.
fn fact_value<'a>(text: &'a str, label: &str) -> &'a str {
    rest_of_line(text, &format!("{label}:"))
}

/// What follows `start` on the first line that starts with it, trimmed. It is empty if there is no such line.
fn rest_of_line<'a>(text: &'a str, start: &str) -> &'a str {
    let rest = text.lines().find_map(|line| line.trim().strip_prefix(start));
    rest.unwrap_or_default().trim()
}
