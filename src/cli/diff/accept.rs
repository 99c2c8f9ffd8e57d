//! Changes that somebody has agreed to: by pattern, or exactly, in a file that is kept with the catalog.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use crate::base::redact::Shown;
use crate::base::text::{escape, regex};
use crate::catalog::impact::{Comparison, EntryChange, Pattern};
use crate::cli::input;
use crate::system::files::MAX_BYTES;
use crate::upstream::eigent::Scope;

const REMOVED: &str = "removed";

#[derive(Default)]
pub struct Acceptance {
    patterns: Vec<Pattern>,
    pub file: Option<PathBuf>,
    outcomes: HashMap<String, Vec<String>>,
}

impl Acceptance {
    pub fn read(patterns: &[Pattern], file: Option<&Path>) -> Result<Self, String> {
        // A model's name may hold spaces and `#`, so a line is told by its end.
        static LINE: LazyLock<Regex> =
            LazyLock::new(|| regex(r"^([^/]+)/(.+?)\s+(removed|modelcap_\w+)\s*(?:#.*)?$"));
        let mut acceptance =
            Self { patterns: patterns.to_vec(), file: file.map(Path::to_owned), ..Self::default() };
        let Some(path) = file else { return Ok(acceptance) };
        let text = input::text(path, MAX_BYTES).map_err(|error| input::cannot("read", path, error))?.text;
        let lines = text.lines().map(str::trim).zip(1..);
        for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
            let Some((_, [platform, model, outcome])) = LINE.captures(line).map(|found| found.extract())
            else {
                let expected = "PLATFORM/MODEL and then a digest (modelcap_…) or the word removed";
                return Err(input::cannot("read", path, format!("line {number} should be {expected}")));
            };
            acceptance
                .outcomes
                .entry(real_name(&Scope::new(platform, model)))
                .or_default()
                .push(outcome.to_owned());
        }
        Ok(acceptance)
    }

    pub fn covers(&self, scope: &Scope) -> bool {
        self.patterns.iter().any(|pattern| pattern.matches(scope))
    }

    pub fn accepts(&self, comparison: &Comparison, change: &EntryChange) -> bool {
        self.covers(change.scope())
            || self.listed(change.scope()).is_some_and(|listed| listed.contains(&outcome(comparison, change)))
    }

    /// Whether the file has a line for these names, whatever it accepts.
    pub fn lists(&self, scope: &Scope) -> bool {
        self.listed(scope).is_some()
    }

    fn listed(&self, scope: &Scope) -> Option<&Vec<String>> {
        (!self.outcomes.is_empty()).then(|| self.outcomes.get(&real_name(scope)))?
    }

    /// A sentence for each pattern that matches none of `changed`.
    pub fn unused(&self, changed: impl Iterator<Item = Scope>) -> Vec<Shown> {
        let mut unused: Vec<_> = self.patterns.iter().collect();
        for scope in changed {
            unused.retain(|pattern| !pattern.matches(&scope));
            if unused.is_empty() {
                break;
            }
        }
        let note = |pattern: &Pattern| {
            Shown::from("--accept ") + &Shown::name(pattern.to_string()) + " matches no change."
        };
        unused.into_iter().map(note).collect()
    }
}

fn outcome(comparison: &Comparison, change: &EntryChange) -> String {
    comparison.new_digest(change).unwrap_or_else(|| REMOVED.to_owned())
}

/// Never masked, since one mask stands for many names. Only what cannot be typed is written out.
fn real_name(scope: &Scope) -> String {
    escape::plain(format!("{}/{}", scope.platform, scope.model))
}

/// The line that accepts this change and no later one.
pub fn line(comparison: &Comparison, change: &EntryChange) -> Shown {
    let (name, outcome) = (change.scope().shown(), Shown::id(outcome(comparison, change)));
    if *name == real_name(change.scope()) {
        return name + " " + &outcome;
    }
    Shown::from("# ") + &name + " has a name that cannot be shown. Write that name, and then: " + &outcome
}
