//! A base as a form shows it: its levels, where its tools go, and where each comes from.

use super::base::{Base, Description};
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::inventory::lists::Stated;

#[derive(Clone, Debug)]
pub struct Seed {
    pub base: Base,
    /// `None` for an entry, which is copied as it is.
    said: Option<Description>,
    /// What the source says, or that it does not.
    pub sources: Vec<String>,
    is_amended: bool,
}

impl Seed {
    pub fn new(base: Base) -> Self {
        let said = base.description().ok();
        let sources =
            said.iter().filter(|_| !matches!(base, Base::Levels(_) | Base::Amended(_))).flat_map(|said| {
                let levels = said.levels.clone().map_or_else(|why| why, |stated| stated.note);
                let tools = said
                    .tools
                    .clone()
                    .map_or("The source does not say whether tools need Responses.".into(), |it| it.note);
                let dropped = (!said.dropped.is_empty()).then(|| {
                    format!(
                        "It also lists {}, which Eigent cannot ask for.",
                        crate::base::text::join(&said.dropped)
                    )
                });
                [levels, tools].into_iter().chain(dropped)
            });
        Self { sources: sources.collect(), base, said, is_amended: false }
    }

    /// `None` for an entry.
    pub fn levels(&self) -> Option<&[Effort]> {
        Some(self.said.as_ref()?.levels.as_ref().map_or(&[], |stated| &stated.value))
    }

    pub fn set_level(&mut self, effort: Effort, is_taken: bool) {
        let before = self.levels().unwrap_or_default();
        let levels =
            Effort::ALL.into_iter().filter(|&it| if it == effort { is_taken } else { before.contains(&it) });
        let value = levels.collect();
        self.amend(|said| said.levels = Ok(Stated { value, note: String::new() }));
    }

    pub fn set_tools(&mut self, value: Transport) {
        self.amend(|said| said.tools = Some(Stated { value, note: String::new() }));
    }

    fn amend(&mut self, change: impl FnOnce(&mut Description)) {
        self.is_amended = true;
        self.said.as_mut().map(change);
    }

    /// The base, or the user's version of it.
    pub fn amended(&self) -> Base {
        self.said
            .clone()
            .filter(|_| self.is_amended)
            .map_or(self.base.clone(), |said| Base::Amended(said.into()))
    }

    /// What new entries start from. `None` while there are no levels.
    pub fn settled(&self) -> Option<Base> {
        self.levels().is_none_or(|levels| !levels.is_empty()).then(|| self.amended())
    }
}
