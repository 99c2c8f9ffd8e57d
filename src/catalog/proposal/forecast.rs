//! What a proposal would do to Resume, before it is applied.

use std::sync::Arc;

use foldhash::HashSet;

use super::vetted::Vetted;
use crate::base::text::count;
use crate::catalog::check::Checked;
use crate::catalog::impact::{ComparedFile, Comparison, Risk, RunsImpact};
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Catalog, Rules, Scope};

/// The versions on which Runs may have started.
#[derive(Clone, Copy)]
pub struct VersionsInUse<'a> {
    /// The document that the proposal was vetted against.
    pub now: &'a Checked,
    pub baseline: &'a Checked,
    /// The file on disk, which Eigent may be using.
    pub saved: Option<&'a Checked>,
    /// Of every journal that has been read.
    pub runs: Option<&'a [Arc<Run>]>,
    pub rules: &'a Rules,
}

/// Against the document as it is, so that earlier edits are not laid at this one's door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunCount {
    pub stranded: usize,
    pub freed: usize,
    pub total: usize,
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub risk: Risk,
    /// Eigent refuses the document, so this holds only once that is mended.
    pub is_provisional: bool,
    /// Of the entries that the proposal touches.
    pub against_baseline: Comparison,
    /// Saved entries whose digests it moves, although the baseline sees no harm in that.
    pub saved: Vec<Scope>,
    pub runs: Option<RunCount>,
    /// `None` if it touches them all.
    touched: Option<usize>,
    is_baseline_invalid: bool,
}

impl Vetted<'_> {
    /// Compares only the entries that it touches, which keeps it quick enough for every keystroke.
    pub fn forecast(&self, in_use: &VersionsInUse) -> Forecast {
        let VersionsInUse { now, rules, .. } = *in_use;
        // The top-level revision touches them all.
        let touched = self.revision().is_none().then(|| self.scopes());
        let excerpt = |checked: &Checked| match &touched {
            Some(scopes) => {
                let entries = scopes.iter().filter_map(|scope| checked.preview.get(scope).cloned());
                Catalog::new(checked.preview.revision.clone(), entries)
            }
            None => checked.preview.clone(),
        };
        let before = excerpt(now);
        let after = self.applied_to(&before);
        let against = |earlier: &Checked| {
            Comparison::new(&excerpt(earlier), ComparedFile::accepted(&after, now.is_override), rules)
        };

        let against_baseline = against(in_use.baseline);

        let saved: Vec<_> = in_use.saved.map(against).map_or_else(Vec::new, |comparison| {
            comparison.blocking_beyond(&against_baseline).map(|change| change.scope().clone()).collect()
        });
        let scopes: Option<HashSet<_>> = touched.as_ref().map(|scopes| scopes.iter().collect());
        let is_touched = |scope: &Scope| scopes.as_ref().is_none_or(|scopes| scopes.contains(scope));
        let runs = in_use.runs.filter(|_| !now.is_override).map(|all| {
            let concerned: Vec<_> = all
                .iter()
                .filter(|run| run.scope().is_some_and(|scope| is_touched(&scope)))
                .cloned()
                .collect();
            let impact = RunsImpact::new(&concerned, Some(&before), Some(&after), rules);
            let freed = impact.runs.iter().filter(|run| run.is_freed()).count();
            RunCount { stranded: impact.stranded, freed, total: all.len() }
        });

        // Going back to the baseline is a cure, which may cost something. Changing a saved addition is plain harm.
        let saved_risk =
            |scope| if against_baseline.find(scope).is_some() { Risk::Blocks } else { Risk::Possible };
        let runs_risk = runs.filter(|runs| runs.stranded > 0).map(|_| Risk::Blocks);
        let is_provisional = now.report.is_refused_once_saved();
        let doubt = is_provisional.then_some(Risk::Possible);
        Forecast {
            risk: saved
                .iter()
                .map(saved_risk)
                .chain(runs_risk)
                .chain(doubt)
                .fold(against_baseline.risk(), Risk::max),
            is_provisional,
            touched: touched.as_ref().map(Vec::len),
            is_baseline_invalid: in_use.baseline.invalid.iter().any(is_touched),
            against_baseline,
            saved,
            runs,
        }
    }
}

impl Forecast {
    /// A few sentences, which name no entry.
    pub fn text(&self) -> String {
        let provisional =
            self.is_provisional.then(|| "Provisional, since Eigent refuses the file at present.".to_owned());
        let saved = match self.saved.len() {
            0 => None,
            1 if self.touched == Some(1) => {
                Some("Runs that started on this entry as it is saved cannot resume.".to_owned())
            }
            n => {
                Some(format!("Runs that started on {} as saved cannot resume.", count(n, "entry", "entries")))
            }
        };
        let runs = self.runs.map(|RunCount { stranded, freed, total }| {
            let blocked = if stranded == 0 { "none".to_owned() } else { stranded.to_string() };
            let freed = if freed == 0 { String::new() } else { format!(", and lets {freed} resume again") };
            format!("It blocks {blocked} of the journal's {}{freed}.", count(total, "Run", "Runs"))
        });
        [provisional, self.on_baseline(), saved, runs].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn on_baseline(&self) -> Option<String> {
        let comparison = &self.against_baseline;
        Some(match comparison.changes() {
            _ if !comparison.release.reads_catalogs => comparison.headline(),
            [] if self.touched == Some(0) => "No digest changes.".to_owned(),
            [] if self.touched == Some(1) => {
                "The digest is then the baseline's, so its Runs can resume.".to_owned()
            }
            [] => "The digests are then the baseline's, so its Runs can resume.".to_owned(),
            [change] if change.blocks() => format!("Blocks Resume: the digest changes. {}", change.note()),
            _ if comparison.risk() == Risk::Blocks => comparison.headline(),
            // Other entries have changed, so the sentences below would be untrue.
            _ if !self.saved.is_empty() => return None,
            [_] if self.is_baseline_invalid => {
                "The baseline's entry is invalid, so it has no digest to compare with.".to_owned()
            }
            [change] => change.lone_addition(),
            _ => comparison.headline(),
        })
    }
}
