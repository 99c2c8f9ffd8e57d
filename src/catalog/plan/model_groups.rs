//! Gathers the changed models of a [`Plan`] of which the same thing is true, so that one sentence says it.
//!
//! A sentence that is true of one model names it, as in "azure/east would have no entry". One that is true of
//! several counts them, as in "3 models would have no entry".

use super::entry::PlanEntry;
use super::verdict::Plan;
use crate::upstream::eigent::Scope;

/// The models that a sentence is about. They are displayed as "azure/east" or as "3 models".
pub(super) struct ModelGroup<'a> {
    first: &'a Scope,
    pub count: usize,
}

impl std::fmt::Display for ModelGroup<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.count {
            1 => write!(f, "{}", self.first),
            count => write!(f, "{count} models"),
        }
    }
}

/// The changed models whose entries meet a condition. `None` if there are none.
pub(super) fn models_where(plan: &Plan, condition: impl Fn(&PlanEntry) -> bool) -> Option<ModelGroup<'_>> {
    let mut entries = plan.entries.iter().filter(|entry| condition(entry));
    let first = entries.next()?.scope();
    Some(ModelGroup { first, count: 1 + entries.count() })
}

/// A sentence with room for a [`ModelGroup`] in the middle. In "Every task on 3 models would fail.", the
/// `start` is what comes before "3 models", and the `end` is what follows.
#[derive(PartialEq)]
pub(super) struct Template {
    pub start: String,
    pub end: &'static str,
}

/// Gives one sentence for each group of entries that have the same template. `template_for` gives `None` for
/// an entry of which there is nothing to say.
pub(super) fn grouped_sentences(
    plan: &Plan,
    template_for: impl Fn(&PlanEntry) -> Option<Template>,
) -> Vec<String> {
    let mut groups: Vec<(Template, ModelGroup)> = Vec::new();
    for entry in &plan.entries {
        let Some(template) = template_for(entry) else { continue };
        match groups.iter_mut().find(|(other_template, _)| *other_template == template) {
            Some((_, models)) => models.count += 1,
            None => groups.push((template, ModelGroup { first: entry.scope(), count: 1 })),
        }
    }
    groups
        .iter()
        .map(|(Template { start, end }, models)| format!("{start}{models}{end}"))
        .collect()
}
