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
use super::finding::{Finding, all_under_field, opening_brace};
use super::vocabulary::{self, Spelling};
use super::{keys, quoting};
use crate::base::json::{Children, Node, Object, Splice, Style};
use crate::base::text::join;
use crate::catalog::document::field_keys;
use crate::upstream::eigent::{Effort, Field, Mapping};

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

/// Reads a key or a value that should be an effort.
fn read_effort(node: Node) -> Spelling<Effort> {
    let text = node.as_str().unwrap_or_default();
    if let Some(effort) = Effort::parse(&text) {
        return Spelling::Exact(effort);
    }

    let guess = vocabulary::guess_effort(&text);
    let hint = match guess {
        Some(guess) => format!("Did you mean \"{}\"?", guess.meant),
        None if text.is_ascii() => format!("Eigent has {}.", join(Effort::ALL)),
        None => "It holds an accented, full-width or invisible character.".to_owned(),
    };
    let message = format!("{} isn't an effort. {hint}", quoting::value_as_subject(node));
    let finding = Finding::new(Code::BadEffort, node.span(), message);

    let Some(guess) = guess else { return Spelling::Unknown(finding) };
    let finding = finding.with_change_to(guess.meant.as_str()).certain_if(guess.is_certain);
    Spelling::Misspelt { meant: guess.meant, finding }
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

/// Checks that `provider_mapping` is an object whose keys are exactly the supported efforts.
fn check_mapping(entry: &Object, value: Node, supported: Option<&[Effort]>) -> Vec<Finding> {
    let supported_efforts = supported.unwrap_or_default();
    let Some(mapping) = value.object() else {
        let identity = Style::of_members(entry).render(&json!(Mapping::identity(supported_efforts)));
        let finding = Finding::wrong_type(value, Field::Mapping.key(), "an object");
        return vec![finding.with_fix("Send each effort as itself", Splice::new(value.span(), identity))];
    };

    let mut findings = keys::check_repeated(&mapping);
    let covered = check_mapping_members(&mapping, supported, &mut findings);
    for &effort in supported_efforts {
        if !covered.contains(&effort) {
            findings.push(missing_from_mapping(&mapping, effort));
        }
    }
    findings
}

/// Checks each key and value of the mapping. Returns the supported efforts that it has a key for.
fn check_mapping_members(
    mapping: &Object,
    supported: Option<&[Effort]>,
    findings: &mut Vec<Finding>,
) -> Vec<Effort> {
    let children = mapping.children();
    let mut covered = Vec::new();
    for (index, member) in keys::effective_members(mapping) {
        let with_removal = |finding: Finding| finding.with_fix("Remove it", children.remove(index));

        let key = read_effort(member.key);
        let effort = match key {
            Spelling::Exact(effort) | Spelling::Misspelt { meant: effort, .. } => effort,
            Spelling::Unknown(finding) => {
                findings.push(with_removal(finding));
                continue;
            }
        };
        if supported.is_some_and(|supported| !supported.contains(&effort)) {
            findings.push(with_removal(unsupported_in_mapping(member.key, effort)));
            continue;
        }
        if let Spelling::Misspelt { finding, .. } = key {
            // Renaming onto a key that is there already would silently drop one of two values.
            let is_taken = covered.contains(&effort) || mapping.index_of(effort.as_str()).is_some();
            findings.push(if is_taken { with_removal(finding) } else { finding });
        }
        covered.push(effort);

        match read_effort(member.value) {
            Spelling::Exact(_) => {}
            Spelling::Misspelt { finding, .. } => findings.push(finding),
            // A value that is no effort is fixed by sending the key's effort as itself.
            Spelling::Unknown(finding) => findings.push(finding.with_change_to(effort.as_str())),
        }
    }
    covered
}

fn unsupported_in_mapping(key: Node, effort: Effort) -> Finding {
    let message = format!(
        "{effort} is in provider_mapping but not supported. \
         The mapping's keys must be exactly the supported efforts."
    );
    Finding::new(Code::MappingExtra, key.span(), message)
}

fn missing_from_mapping(mapping: &Object, effort: Effort) -> Finding {
    let message = format!("{effort} is supported, but provider_mapping doesn't say what to send for it.");
    let key_order = Effort::ALL.map(Effort::as_str);
    let add_effort = mapping.splice_to_set(effort.as_str(), &json!(effort.as_str()), &key_order);
    Finding::new(Code::MappingMissing, opening_brace(mapping.node), message)
        .with_fix(format!("Send {effort} as itself"), add_effort)
}
