//! The list in which the user chooses what a deployment runs, which is called its *base*. For example, the
//! search "luna" offers `gpt-6-luna`.
//!
//! A base has the type [`StartingPoint`], because a new entry is made from it. It is a known model, an
//! existing entry to copy, or a custom model whose efforts the user ticks.

use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

use super::memo::{Memo, Stamp};
use super::scene::{Scene, SceneStamps};
use crate::base::text::WordFilter;
use crate::catalog::proposal::{CustomModel, StartingPoint};
use crate::upstream::models::{ModelFacts, Models};
use crate::upstream::platforms;

/// At most this many existing entries are listed. A longer search finds the others.
const MAX_ENTRIES: usize = 200;

#[derive(Default)]
pub struct BasePicker {
    pub search: String,
    /// The deployment's name. The model that it hints at is listed first.
    pub deployment: String,
    chosen: Option<StartingPoint>,
    /// A version number for caches, which changes with each choice and each edit of a custom model.
    pub(super) stamp: Stamp,
    /// The search as [`Self::follow_search`] last saw it.
    last_search: String,
    /// The matches, cached by the search, the deployment's name and the version of the window's data.
    matches: Memo<(String, String, SceneStamps), Vec<StartingPoint>>,
}

impl BasePicker {
    pub fn new(chosen: Option<StartingPoint>) -> Self {
        Self { chosen, ..Self::default() }
    }

    /// The bases that match the search, with the best first. The last one is always a custom model.
    pub fn matches(&self, scene: &Scene) -> Rc<Vec<StartingPoint>> {
        let key = (self.search.clone(), self.deployment.clone(), scene.stamps());
        self.matches
            .get(key, || matching_bases(&self.search, self.suggested(scene.models()), scene))
    }

    /// The model that the deployment's name hints at, such as gpt-6-luna for `prod-luna-eu`.
    pub fn suggested<'a>(&self, models: &'a Models) -> Option<&'a Arc<ModelFacts>> {
        let name = self.deployment.trim();
        models.find(name).or_else(|| models.guess_from_name(name))
    }

    pub fn base(&self) -> Option<&StartingPoint> {
        self.chosen.as_ref()
    }

    pub fn is_chosen(&self, base: &StartingPoint) -> bool {
        match (&self.chosen, base) {
            // The custom model is the same row, whichever efforts have been ticked for it.
            (Some(StartingPoint::Custom(_)), StartingPoint::Custom(_)) => true,
            (Some(chosen), _) => chosen == base,
            (None, _) => false,
        }
    }

    pub fn choose(&mut self, base: Option<StartingPoint>) {
        self.chosen = base;
        self.stamp = Stamp::fresh();
    }

    /// Chooses the best match if the search has changed since the last call.
    pub fn follow_search(&mut self, scene: &Scene) {
        if self.last_search == self.search {
            return;
        }
        self.last_search.clone_from(&self.search);
        if !self.search.trim().is_empty() {
            self.choose(self.matches(scene).first().cloned());
        }
    }

    /// Edits the custom model, if that is what is chosen.
    pub fn change_custom(&mut self, change: impl FnOnce(&mut CustomModel)) {
        if let Some(StartingPoint::Custom(custom)) = &mut self.chosen {
            change(custom);
            self.stamp = Stamp::fresh();
        }
    }

    /// The chosen base, if an entry can be made from it. That takes at least one effort.
    pub fn usable_base(&self) -> Option<StartingPoint> {
        self.chosen.clone().filter(|base| !base.efforts().is_empty())
    }
}

fn matching_bases(search: &str, suggested: Option<&Arc<ModelFacts>>, scene: &Scene) -> Vec<StartingPoint> {
    let exact = search.split_whitespace().find_map(|word| scene.models().find(word));
    let mut bases = matching_models(search, exact, suggested, scene);

    let filter = WordFilter::new(search);
    let entries = scene.catalog().entries().iter();
    let entries = entries.filter(|entry| filter.matches(&[&entry.platform, &entry.model]));
    bases.extend(entries.take(MAX_ENTRIES).cloned().map(StartingPoint::Entry));

    // If the search names no model exactly, an entry that it names exactly goes first.
    if exact.is_none() {
        let is_named = |base: &StartingPoint| {
            search.split_whitespace().any(|word| base.name().eq_ignore_ascii_case(word))
        };
        bases.sort_by_key(|base| !is_named(base));
    }

    let custom_model = StartingPoint::of_efforts(&[]);
    bases.push(custom_model);
    bases
}

/// `exact` is the model that a word of the search names. `suggested` is the model that the deployment's name
/// hints at.
fn matching_models(
    search: &str,
    exact: Option<&Arc<ModelFacts>>,
    suggested: Option<&Arc<ModelFacts>>,
    scene: &Scene,
) -> Vec<StartingPoint> {
    let filter = WordFilter::new(&without_platforms(search));
    let mut models = Vec::new();
    for model in scene.models().all() {
        let maker = model.maker.as_deref().unwrap_or_default();
        if exact == Some(model) || filter.matches(&[maker, &model.name]) {
            models.push(model);
        }
    }

    let built_in = scene.rules().built_in().entries();
    // `true` is greater than `false`, so `Reverse` puts the best first.
    models.sort_by_key(|model| {
        let is_exact = exact == Some(model);
        let is_suggested = suggested == Some(model);
        let is_built_in = built_in.iter().any(|entry| *entry.model == model.name);
        let has_efforts = !model.certain_efforts().is_empty();
        Reverse((is_exact, is_suggested, is_built_in, has_efforts))
    });
    models.into_iter().cloned().map(StartingPoint::Model).collect()
}

/// In "azure luna", the platform says where the model runs, and isn't part of its name. A search that has
/// only platforms is kept as it is.
fn without_platforms(search: &str) -> String {
    let is_platform = |word: &str| platforms::all().any(|platform| platform.name.eq_ignore_ascii_case(word));
    let words: Vec<_> = search.split_whitespace().filter(|word| !is_platform(word)).collect();
    if words.is_empty() { search.to_owned() } else { words.join(" ") }
}
