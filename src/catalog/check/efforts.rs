//! The rules for an entry's three keys about efforts:
//!
//! ```json
//! "supported_efforts": ["low", "max"],
//! "default_effort": "low",
//! "provider_mapping": {"low": "low", "max": "high"}
//! ```
//!
//! The default must be supported, and the mapping must say what is sent for exactly the supported efforts. A
//! misspelt effort counts as the one that was meant, so that one slip gives one problem. A *certain* fix,
//! which the help calls safe, may be applied without asking.

use serde_json::json;

use super::code::{Code, Help};
use super::effort_mapping::check_mapping;
use super::effort_spelling::read_effort;
use super::finding::{Finding, all_under_field};
use super::vocabulary::Spelling;
use crate::base::json::{Children, Node, Object};
use crate::catalog::document::field_keys;
use crate::upstream::eigent::{Effort, Field};

/// The help for the codes that this file reports.
pub const HELP: &[Help] = &[
    Help {
        code: Code::BadEffort,
        explanation: "An effort isn't exactly low, medium, high, xhigh or max.",
        example: r#""default_effort": "High""#,
        fix: "Write one of the five. The fix is safe for capitals, padding and aliases such as ultra.",
    },
    Help {
        code: Code::RepeatedEffort,
        explanation: "An effort is listed twice.",
        example: r#""supported_efforts": ["low", "low"]"#,
        fix: "Safe fix: remove the repeat.",
    },
    Help {
        code: Code::NoEfforts,
        explanation: "An entry must support at least one effort.",
        example: r#""supported_efforts": []"#,
        fix: "List its efforts, or remove the entry.",
    },
    Help {
        code: Code::DefaultNotSupported,
        explanation: "The default effort, which is medium unless it is written, isn't supported.",
        example: r#""supported_efforts": ["low"], "default_effort": "high""#,
        fix: "Default to the nearest supported effort.",
    },
    Help {
        code: Code::MappingMissing,
        explanation: "provider_mapping doesn't say what to send for a supported effort.",
        example: r#""supported_efforts": ["low"], "provider_mapping": {}"#,
        fix: "Send the effort as itself.",
    },
    Help {
        code: Code::MappingExtra,
        explanation: "provider_mapping has an effort that isn't supported.",
        example: r#""supported_efforts": ["low"], "provider_mapping": {"max": "max"}"#,
        fix: "Remove it, or support it.",
    },
];

/// The effort that Eigent defaults to when an entry has no `default_effort`.
const IMPLIED_DEFAULT: Effort = Effort::Medium;

/// Checks an entry's three keys about efforts. `absent_fields` are those that it lacks under any spelling.
pub fn check(entry: &Object, absent_fields: &[Field]) -> Vec<Finding> {
    let mut findings = Vec::new();

    // This stays `None` if the list can't be read, and then nothing is compared with it.
    let mut supported = None;
    if let Some(list) = entry.get(Field::Efforts.key()) {
        let mut list_findings = Vec::new();
        supported = check_list(list, &mut list_findings);
        findings.extend(all_under_field(Field::Efforts, list_findings));
    }
    let supported = supported.as_deref();

    let default_finding = match entry.get(Field::DefaultEffort.key()) {
        Some(default) => check_written_default(entry, default, supported),
        None if absent_fields.contains(&Field::DefaultEffort) => check_implied_default(entry, supported),
        // The key is there under a misspelt name, which has its own error.
        None => None,
    };
    if let Some(finding) = default_finding {
        findings.push(finding.under_field(Field::DefaultEffort));
    }

    if let Some(mapping) = entry.get(Field::Mapping.key()) {
        findings.extend(all_under_field(Field::Mapping, check_mapping(entry, mapping, supported)));
    }
    findings
}

/// Checks `supported_efforts`. Returns the efforts that it lists, or `None` if no effort can be read from it.
fn check_list(list: Node, findings: &mut Vec<Finding>) -> Option<Vec<Effort>> {
    let Some(items) = list.items() else {
        findings.push(not_a_list(list));
        return None;
    };
    if items.is_empty() {
        let message = "An entry must support at least one effort.";
        findings.push(Finding::new(Code::NoEfforts, list.span(), message));
        return None;
    }

    let children = Children::of_list(list, &items);
    let mut supported = Vec::new();
    for (index, &item) in items.iter().enumerate() {
        match read_effort(item) {
            Spelling::Exact(effort) | Spelling::Misspelt { meant: effort, .. }
                if supported.contains(&effort) =>
            {
                let message = format!("{effort} is listed twice.");
                let finding = Finding::new(Code::RepeatedEffort, item.span(), message);
                findings.push(finding.with_fix("Remove the repeat", children.remove(index)).certain());
            }
            Spelling::Exact(effort) => supported.push(effort),
            Spelling::Misspelt { meant, finding } => {
                supported.push(meant);
                findings.push(finding);
            }
            Spelling::Unknown(finding) => {
                findings.push(finding.with_fix("Remove it", children.remove(index)))
            }
        }
    }
    if supported.is_empty() { None } else { Some(supported) }
}

/// The error for a `supported_efforts` that isn't a list. Text such as `"low, high"` gets a fix.
fn not_a_list(value: Node) -> Finding {
    let finding = Finding::wrong_type(value, Field::Efforts.key(), "a list");
    let text = value.as_str().unwrap_or_default();
    let efforts: Option<Vec<Effort>> = text.split(',').map(Effort::parse_lenient).collect();
    match efforts {
        Some(efforts) => finding.with_replacement("Make it a list", &json!(efforts)),
        None => finding,
    }
}

/// Checks that the value of `default_effort` is an effort, and a supported one.
fn check_written_default(entry: &Object, default: Node, supported: Option<&[Effort]>) -> Option<Finding> {
    let effort = match read_effort(default) {
        Spelling::Exact(effort) => effort,
        Spelling::Misspelt { finding, .. } => return Some(finding),
        Spelling::Unknown(finding) => {
            let candidates = supported.unwrap_or(&Effort::ALL);
            return Some(with_nearest_default(finding, entry, IMPLIED_DEFAULT, candidates));
        }
    };

    let supported = supported?;
    if supported.contains(&effort) {
        return None;
    }
    let message = format!("The default is {effort}, which isn't among the supported efforts.");
    let finding = Finding::new(Code::DefaultNotSupported, default.span(), message);
    Some(with_nearest_default(finding, entry, effort, supported))
}

/// Checks that an entry without `default_effort` supports the effort that Eigent then defaults to.
fn check_implied_default(entry: &Object, supported: Option<&[Effort]>) -> Option<Finding> {
    let supported = supported?;
    if supported.contains(&IMPLIED_DEFAULT) {
        return None;
    }
    let list = entry.get(Field::Efforts.key())?;
    let message = format!(
        "Without default_effort the default is {IMPLIED_DEFAULT}, which isn't among the supported efforts."
    );
    let finding = Finding::new(Code::DefaultNotSupported, list.span(), message);
    Some(with_nearest_default(finding, entry, IMPLIED_DEFAULT, supported))
}

/// Adds a fix that sets `default_effort` to whichever of the `candidates` is nearest to `target`.
fn with_nearest_default(finding: Finding, entry: &Object, target: Effort, candidates: &[Effort]) -> Finding {
    let Some(nearest) = target.nearest(candidates) else { return finding };
    let set_default = entry.splice_to_set(Field::DefaultEffort.key(), &json!(nearest), &field_keys());
    finding.with_fix(format!("Default to {nearest}"), set_default)
}
