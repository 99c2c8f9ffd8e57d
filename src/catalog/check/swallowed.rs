//! Entries that ran together into one object, as when both sides of a conflict are kept.

use foldhash::HashMap;

use super::code::{Code, Help};
use super::finding::Finding;
use crate::base::json::{Object, Splice};
use crate::upstream::eigent::{Field, names};

/// Each part repeats the keys that they share, so this bounds the size of a fix.
const MAX_PARTS: usize = 64;

pub const HELP: &[Help] = &[Help {
    code: Code::SwallowedEntry,
    explanation: "Two entries have run together, often because both sides of a merge conflict were kept. Eigent reads only the last name, so the other model has no entry.",
    example: r#""model_type": "team-east", "model_type": "team-west""#,
    fix: "Separate them. Each keeps its own values, and both get those that are written once.",
}];

pub fn check(object: &Object, is_in_catalog: bool) -> Option<Finding> {
    let places = |field: Field| -> Vec<usize> {
        (0..object.members.len())
            .filter(|&at| object.members[at].name == field.key())
            .collect()
    };
    let differ = |places: &[usize]| {
        let mut names = places
            .iter()
            .map(|&at| object.members[at].value.as_str().map(|name| names::norm(&name)));
        names.next().is_some_and(|first| names.any(|name| name != first))
    };
    let (platforms, models) = (places(Field::Platform), places(Field::Model));
    let anchors = if differ(&models) {
        models
    } else if differ(&platforms) && (models.len() > 1 || places(Field::Revision).len() > 1) {
        platforms
    } else {
        return None;
    };
    let hidden = &object.members[anchors[0]];
    let message = format!(
        "{} entries have run together: {} appears again further on, and Eigent reads only the last. This model has no entry.",
        anchors.len(),
        hidden.name
    );
    let finding =
        Finding::new(Code::SwallowedEntry, hidden.span(), message).under(Field::from_key(&hidden.name));
    Some(
        match (is_in_catalog && anchors.len() <= MAX_PARTS)
            .then(|| parted(object, &anchors))
            .flatten()
        {
            Some(text) => finding.fix("Separate the entries", Splice::new(object.node.span(), text)),
            None => finding,
        },
    )
}

/// One entry for each of `anchors`, which are the places of their names.
fn parted(object: &Object, anchors: &[usize]) -> Option<String> {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::default();
    for (at, member) in object.members.iter().enumerate() {
        places.entry(&member.name).or_default().push(at);
    }
    // From the first key that is repeated to its repeat, the text is the first entry's alone.
    let first_run = places
        .values()
        .filter(|places| places.len() > 1)
        .min_by_key(|places| places[0])
        .map(|places| places[0]..places[1])?;
    let is_kept = |part: usize, at: usize| {
        let name = &*object.members[at].name;
        match places[name][..] {
            [_] => {
                part == 0 || !first_run.contains(&at) || Field::from_key(name).is_some_and(Field::is_required)
            }
            ref all if all.len() == anchors.len() => all[part] == at,
            ref all => {
                let after = all.partition_point(|&place| place < anchors[part]);
                let around = &all[after.saturating_sub(1)..all.len().min(after + 1)];
                around.iter().min_by_key(|place| place.abs_diff(anchors[part])) == Some(&at)
            }
        }
    };
    let (children, style) = (object.children(), crate::base::json::Style::of(object));
    let part = |part: usize| {
        let kept = (0..object.members.len()).filter(|&at| is_kept(part, at));
        children.refilled(
            kept.map(|at| (Some(at), object.node.slice(object.members[at].span()).to_owned())),
            &style,
        )
    };
    let closing = object.node.slice(object.members.last()?.value.end()..object.node.end() - 1);
    let separator = if closing.contains('\n') { format!(",{closing}") } else { ", ".to_owned() };
    Some((0..anchors.len()).map(part).collect::<Option<Vec<_>>>()?.join(&separator))
}
