//! The supported efforts, their default and their mapping.

use serde_json::{Value, json};

use super::code::{Code, Help};
use super::finding::Finding;
use super::{keys, words};
use crate::base::json::{Children, Node, Object, Style};
use crate::base::text::join;
use crate::catalog::document::field_keys;
use crate::upstream::eigent::{Effort, Field, Mapping};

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

pub fn check(entry: &Object, default_is_implied: bool, out: &mut Vec<Finding>) {
    let mut under = |field, found: Vec<Finding>| out.extend(found.into_iter().map(|f| f.under(Some(field))));
    let mut found = Vec::new();
    let supported = entry.get(Field::Efforts.key()).and_then(|node| list(node, &mut found));
    under(Field::Efforts, found);
    under(Field::DefaultEffort, Vec::from_iter(default(entry, supported.as_deref(), default_is_implied)));
    if let Some(node) = entry.get(Field::Mapping.key()) {
        under(Field::Mapping, mapping(entry, node, supported.as_deref()));
    }
}

/// The effort that a value is, or was meant as, and the finding if it is not exact.
fn read(node: Node) -> (Option<Effort>, Option<Finding>) {
    let text = node.as_str().unwrap_or_default();
    if let Some(effort) = Effort::parse(&text) {
        return (Some(effort), None);
    }
    let subject = words::this_value(node);
    let finding = |rest: String| {
        Finding::new(Code::BadEffort, node.span(), format!("{subject} isn't an effort. {rest}"))
    };
    if !text.is_ascii() && words::effort(&text).is_none() {
        return (None, Some(finding("It holds an accented, full-width or invisible character.".to_owned())));
    }
    match words::effort(&text) {
        Some(guess) => {
            let finding = finding(format!("Did you mean \"{}\"?", guess.meant));
            (Some(guess.meant), Some(finding.change_to(guess.meant.as_str()).certain_if(guess.is_certain)))
        }
        None => (None, Some(finding(format!("Eigent has {}.", join(Effort::ALL))))),
    }
}

/// Misspelt efforts count as what they were meant as, so that one slip gives one problem.
fn list(node: Node, out: &mut Vec<Finding>) -> Option<Vec<Effort>> {
    let Some(items) = node.items() else {
        let finding = Finding::wrong_type(node, Field::Efforts.key(), "a list");
        let text = node.as_str().unwrap_or_default();
        let listed: Option<Vec<_>> = text.split(',').map(Effort::requested).collect();
        out.push(match listed {
            Some(listed) => finding.replace("Make it a list", &json!(listed)),
            None => finding,
        });
        return None;
    };
    if items.is_empty() {
        out.push(Finding::new(Code::NoEfforts, node.span(), "An entry must support at least one effort."));
        return None;
    }
    let children = Children::of_list(node, &items);
    let mut supported = Vec::new();
    for (index, &item) in items.iter().enumerate() {
        match read(item) {
            (Some(effort), _) if supported.contains(&effort) => {
                let finding =
                    Finding::new(Code::RepeatedEffort, item.span(), format!("{effort} is listed twice."));
                out.push(finding.fix("Remove the repeat", children.remove(index)).certain_if(true));
            }
            (Some(effort), finding) => {
                supported.push(effort);
                out.extend(finding);
            }
            (None, finding) => {
                out.extend(finding.map(|finding| finding.fix("Remove it", children.remove(index))))
            }
        }
    }
    Some(supported).filter(|supported| !supported.is_empty())
}

fn default(entry: &Object, supported: Option<&[Effort]>, is_implied: bool) -> Option<Finding> {
    let key = Field::DefaultEffort.key();
    let change = |finding: Finding, near: Effort| match near.nearest(supported.unwrap_or(&Effort::ALL)) {
        Some(best) => finding.fix(format!("Default to {best}"), entry.set(key, &json!(best), &field_keys())),
        None => finding,
    };
    let (effort, span, subject) = match entry.get(key).map(|node| (node, read(node))) {
        Some((_, (None, Some(finding)))) => return Some(change(finding, Effort::Medium)),
        Some((_, (_, Some(finding)))) => return Some(finding),
        Some((node, (effort, None))) => (effort?, node.span(), "The default is"),
        None if is_implied => {
            (Effort::Medium, entry.get(Field::Efforts.key())?.span(), "Without default_effort the default is")
        }
        None => return None,
    };
    let message = format!("{subject} {effort}, which isn't among the supported efforts.");
    (!supported?.contains(&effort))
        .then(|| change(Finding::new(Code::DefaultNotSupported, span, message), effort))
}

fn mapping(entry: &Object, node: Node, supported: Option<&[Effort]>) -> Vec<Finding> {
    let key = Field::Mapping.key();
    let Some(object) = node.object() else {
        let identity = Style::of(entry).render(&json!(Mapping::identity(supported.unwrap_or_default())));
        let splice = crate::base::json::Splice::new(node.span(), identity);
        return vec![Finding::wrong_type(node, key, "an object").fix("Send each effort as itself", splice)];
    };
    let mut out = Vec::new();
    keys::repeated(&object, None, &mut out);
    let children = object.children();
    let mut mapped = Vec::new();
    for (index, (member, shadowed)) in object.members.iter().zip(object.shadowed()).enumerate() {
        if shadowed {
            continue;
        }
        let remove = |finding: Finding| finding.fix("Remove it", children.remove(index));
        let (asked, misspelt) = read(member.key);
        match asked {
            None => out.extend(misspelt.map(remove)),
            Some(asked) if supported.is_some_and(|supported| !supported.contains(&asked)) => {
                let message = format!(
                    "{asked} is in provider_mapping but not supported. The mapping's keys must be exactly the supported efforts."
                );
                out.push(remove(Finding::new(Code::MappingExtra, member.key.span(), message)));
            }
            Some(asked) => {
                // Renaming onto a key that is there already would silently drop one of two values.
                let is_taken = mapped.contains(&asked) || object.index(asked.as_str()).is_some();
                out.extend(misspelt.map(|finding| if is_taken { remove(finding) } else { finding }));
                mapped.push(asked);
                let (sent, finding) = read(member.value);
                out.extend(
                    finding.map(
                        |finding| if sent.is_some() { finding } else { finding.change_to(asked.as_str()) },
                    ),
                );
            }
        }
    }
    let order = Effort::ALL.map(Effort::as_str);
    for effort in supported.into_iter().flatten().filter(|effort| !mapped.contains(effort)) {
        let message = format!("{effort} is supported, but {key} doesn't say what to send for it.");
        let finding = Finding::new(Code::MappingMissing, node.start..node.start + 1, message);
        out.push(finding.fix(
            format!("Send {effort} as itself"),
            object.set(effort.as_str(), &Value::from(effort.as_str()), &order),
        ));
    }
    out
}
