//! One cell of the matrix of all models. A cell under an effort also has an outcome, which gives its colour
//! and its place when the column is sorted.
//!
//! A row is either an entry of Eigent's catalog or a model in the table of Deuz, a TypeScript library that
//! calls the same models.

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::deuz_answer::DeuzEffort;
use crate::upstream::deuz::{self, RegistryRow};
use crate::upstream::wire::{self, EffortOutcome, Simulation};

/// What the matrix shows for one model in one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub text: Shown,
    /// What happens to the effort. It's `None` in the columns that aren't for an effort.
    pub outcome: Option<CellOutcome>,
    /// Why the request fails, loses its effort or isn't known to work.
    pub reason: Option<Shown>,
}

impl Cell {
    /// A cell in a column that isn't for an effort.
    pub(super) fn plain(text: impl Into<Shown>) -> Self {
        Self { text: text.into(), outcome: None, reason: None }
    }

    /// A catalog entry's cell for an effort, from a simulated request with that effort.
    pub(super) fn for_simulation(simulation: &Simulation) -> Self {
        Self {
            text: simulation.cell_text(),
            outcome: Some(CellOutcome::from(simulation)),
            reason: simulation_reason(simulation),
        }
    }

    /// A catalog entry's cell for the effort `none`, which is the same for every entry.
    pub(super) fn none_is_rejected() -> Self {
        Self {
            text: EffortOutcome::Rejected.label().into(),
            outcome: Some(CellOutcome::from(EffortOutcome::Rejected)),
            reason: Some("A task can't ask Eigent for none: its lowest effort is low.".into()),
        }
    }

    /// The cell for an effort in a row of Deuz's table. Deuz's outcomes borrow the names of Eigent's.
    pub(super) fn for_deuz_row(row: &RegistryRow, effort: Option<deuz::Effort>, tools: bool) -> Self {
        let model = row.model();
        if tools && !model.carries_tools() {
            return Self::for_deuz_outcome(EffortOutcome::Rejected, None);
        }
        let sent = match DeuzEffort::sent_to(&model, effort) {
            Some(DeuzEffort::Word(word) | DeuzEffort::ThinkingType(word)) => word.to_owned(),
            Some(DeuzEffort::Budget(tokens)) => tokens.to_string(),
            None => return Self::for_deuz_outcome(EffortOutcome::NotSent, None),
        };

        // Deuz sends something here, so a warning from it can only mean that it clamped (changed) the effort.
        let (_plan, warning) = model.thinking_plan(effort);
        let outcome = if warning.is_some() { EffortOutcome::Clamped } else { EffortOutcome::AsAsked };
        Self::for_deuz_outcome(outcome, Some(&sent))
    }

    fn for_deuz_outcome(outcome: EffortOutcome, sent: Option<&str>) -> Self {
        Self { text: wire::cell_text(outcome, sent), outcome: Some(CellOutcome::from(outcome)), reason: None }
    }
}

/// Why a simulation fails, loses its effort or isn't known to work, followed by the error message if there is
/// one.
fn simulation_reason(simulation: &Simulation) -> Option<Shown> {
    let reason = simulation.client_reason().or_else(|| simulation.provider_reason())?;
    let mut text = Shown::new(reason);
    if let Some(error) = simulation.error() {
        text = text + " " + &Shown::new(error);
    }
    Some(text)
}

/// What happens to the effort of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellOutcome {
    pub tone: Tone,
    pub label: &'static str,
    pub(super) rank: OutcomeRank,
}

/// The key by which an effort's column is sorted. The fields are compared in order, so the requests that fail
/// at the provider come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OutcomeRank {
    fails_at_provider: bool,
    outcome: EffortOutcome,
}

impl From<EffortOutcome> for CellOutcome {
    fn from(outcome: EffortOutcome) -> Self {
        let rank = OutcomeRank { fails_at_provider: false, outcome };
        Self { tone: outcome.tone(), label: outcome.label(), rank }
    }
}

impl From<&Simulation> for CellOutcome {
    fn from(simulation: &Simulation) -> Self {
        let fails_at_provider = !simulation.provider_failures().is_empty();
        let rank = OutcomeRank { fails_at_provider, outcome: simulation.outcome() };
        Self { tone: simulation.tone(), label: simulation.label(), rank }
    }
}
