//! The rules for an entry's `provider_mapping`, which says what is sent for each effort.
//!
//! For example, `{"low": "low", "max": "high"}` sends `max` as `high`. Its keys must be exactly the entry's
//! supported efforts, and each value must be an effort. `supported` is `None` if the list of those can't be
//! read. A misspelt effort counts as the one that was meant, so that one slip gives one problem.

use serde_json::json;

use super::code::Code;
use super::effort_spelling::read_effort;
use super::finding::{Finding, opening_brace};
use super::keys;
use super::vocabulary::Spelling;
use crate::base::json::{Node, Object, Splice, Style};
use crate::upstream::eigent::{Effort, Field, Mapping};

/// Checks that `provider_mapping` is an object whose keys are exactly the supported efforts.
pub(super) fn check_mapping(entry: &Object, value: Node, supported: Option<&[Effort]>) -> Vec<Finding> {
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

        findings.extend(check_sent_effort(member.value, effort));
    }
    covered
}

/// Checks a value of the mapping, which says what is sent when `asked` is asked for.
fn check_sent_effort(value: Node, asked: Effort) -> Option<Finding> {
    match read_effort(value) {
        Spelling::Exact(_) => None,
        Spelling::Misspelt { finding, .. } => Some(finding),
        // A value that is no effort is fixed by sending the asked effort as itself.
        Spelling::Unknown(finding) => Some(finding.with_change_to(asked.as_str())),
    }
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
