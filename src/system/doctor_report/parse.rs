//! Reads the report of `modelcap doctor`, which checks one machine's Eigent, back from its JSON or from the
//! text that `text.rs` writes.
//!
//! The text has a title, one `Label: value` line for each fact, and a `severity [code] message` line for each
//! finding. Its fixes and most of its paths aren't read, since nothing that reads a report uses them. The
//! fields that the text doesn't give stay empty.

use super::report::{DoctorReport, ReportedCatalog, ReportedFinding, SET_IN_ENVIRONMENT};
use super::text::{BUILT_IN_CATALOG, NOT_KNOWN, TITLE, label};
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

    let possible_catalogs = parse_possible_catalogs(text);
    let catalog = match &possible_catalogs[..] {
        [only_catalog] => only_catalog.clone(),
        _ => ReportedCatalog::default(),
    };
    DoctorReport {
        version,
        release: release.to_owned(),
        release_basis: if is_installed { Basis::Installed } else { Basis::Assumed },
        built_in: None,
        possible_catalogs,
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

/// The catalogs that Eigent may be reading. There are several if that depends on who is signed in, and only
/// their paths are then read.
fn parse_possible_catalogs(text: &str) -> Vec<ReportedCatalog> {
    let start = format!("{}:", label::POSSIBLE_CATALOG);
    let paths = text.lines().filter_map(|line| line.trim().strip_prefix(&start));
    let several: Vec<_> = paths.map(|path| catalog_at(path.trim())).collect();
    if !several.is_empty() {
        return several;
    }
    match fact_value(text, label::CATALOG_IN_USE) {
        "" | NOT_KNOWN => Vec::new(),
        path => vec![parse_catalog_in_use(text, path)],
    }
}

/// A catalog of which only the path is known.
fn catalog_at(path: &str) -> ReportedCatalog {
    let path = if path == BUILT_IN_CATALOG { None } else { Some(path.to_owned()) };
    ReportedCatalog { path, ..ReportedCatalog::default() }
}

/// Reads the facts about the one catalog that is in use.
fn parse_catalog_in_use(text: &str, path: &str) -> ReportedCatalog {
    let mut catalog = catalog_at(path);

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

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(facts: &str) -> DoctorReport {
        DoctorReport::parse(&format!("{TITLE}\n{facts}")).unwrap()
    }

    #[test]
    fn words_in_the_place_of_a_path_are_not_taken_for_one() {
        let unknown = parse("Catalog in use: not known");
        assert_eq!(unknown.catalog.path, None);
        assert!(unknown.possible_catalogs.is_empty());

        let several = parse(
            "Catalog in use: depends on who is signed in\n\
             Possible catalog: /a.json\nPossible catalog: the built-in one",
        );
        let paths: Vec<_> = several
            .possible_catalogs
            .iter()
            .map(|catalog| catalog.path.as_deref())
            .collect();
        assert_eq!(paths, [Some("/a.json"), None]);
        assert_eq!(several.catalog.path, None);
    }
}
