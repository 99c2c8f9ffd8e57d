//! What the Verify dialog offers once the deployments have answered which efforts they accept. The user can
//! update the catalog's entries to match the answers. They can also record the answers as model rows in
//! `modelcap.toml`, the team's project file, where they add to Modelcap's built-in table of models.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::Ui;

use crate::base::report::Tone;
use crate::base::text::{join, join_at_most};
use crate::catalog::proposal::ProposalError;
use crate::tools::verify::{self, VerifyReport};
use crate::upstream::models::ModelRow;
use crate::upstream::wire::STORE_FIX;
use crate::window::state::{Action, Destination, DialogOutcome, ProposalPreview, Scene, Verification};
use crate::window::views::actions::redraw;
use crate::window::views::dialogs::shell::Shell;
use crate::window::views::resume;
use crate::window::widgets::{Button, Checkbox, copy_button, note};

/// The most deployments that the note about `"store": false` names.
const MAX_NAMED_DEPLOYMENTS: usize = 5;

/// The changes that the answers call for.
pub struct Updates {
    /// How many entries would be added or changed to match the answers.
    entry_count: usize,
    /// What updating those entries would do to the open file. It is `None` if there are none, or if they go
    /// somewhere else, such as back to the Import page.
    preview: Option<Rc<Result<ProposalPreview, ProposalError>>>,
    /// The model rows that `modelcap.toml` lacks.
    rows_to_record: Vec<ModelRow>,
}

impl Updates {
    pub fn new(scene: &Scene, verification: &Verification) -> Self {
        let entry_count = verification.proposed_entries(scene).len();
        let rows_to_record = verification.rows_to_record(scene);
        let changes_open_file = entry_count > 0 && matches!(verification.destination, Destination::Document);
        let preview = if changes_open_file { Some(verification.preview(scene)) } else { None };
        Self { entry_count, preview, rows_to_record }
    }

    /// Draws the options and the advice that go under the answers, and what updating the entries would do.
    pub fn show(
        &self,
        ui: &mut Ui,
        scene: &Scene,
        verification: &mut Verification,
        reports: &[Rc<VerifyReport>],
    ) {
        stop_clamping_checkbox(ui, verification, reports);
        warn_of_disagreeing_accounts(ui, reports);
        offer_store_fix(ui, verification, reports);

        if !Verification::can_record(scene) {
            offer_rows_to_copy(ui, reports);
        } else if !self.rows_to_record.is_empty() {
            let advice = if self.entry_count == 0 {
                "Record it in modelcap.toml"
            } else {
                "Updating an entry also records it in modelcap.toml"
            };
            advise_recording(ui, advice);
        }

        match self.preview.as_deref() {
            Some(Ok(preview)) => resume::show_proposal_preview(ui, preview),
            Some(Err(error)) => note(ui, Tone::Bad, error.to_string()),
            None => {}
        }
    }

    /// Draws the button that updates the entries, or else the one that records the rows, if either is needed.
    pub fn main_button(self, ui: &mut Ui, shell: &Shell) {
        if self.entry_count > 0 {
            let label = match self.entry_count {
                1 => "Update entry to match".to_owned(),
                several => format!("Update {several} entries to match"),
            };
            let has_error = matches!(self.preview.as_deref(), Some(Err(_)));
            shell.button(ui, Button::new(label).primary().enabled(!has_error), DialogOutcome::UpdateEntries);
        } else if !self.rows_to_record.is_empty() {
            let record_button = Button::new("Record in modelcap.toml").primary();
            if record_button.clicked(ui) {
                shell.actions.push(Action::RecordModelRows(self.rows_to_record));
            }
        }
    }
}

/// Offers to stop clamping the efforts that a deployment takes, but that its updated entry would still clamp.
/// For example, the deployment accepts `max`, and the entry sends it as `high`.
fn stop_clamping_checkbox(ui: &mut Ui, verification: &mut Verification, reports: &[Rc<VerifyReport>]) {
    let clamped_efforts: BTreeSet<_> =
        reports.iter().flat_map(|report| report.needlessly_clamped_efforts()).collect();
    if clamped_efforts.is_empty() {
        return;
    }

    let condition = if verification.has_one_deployment() { "" } else { " where the deployment takes it" };
    let label = format!("Send {} as asked{condition}", join(clamped_efforts));
    if Checkbox::new(&label).show(ui, &mut verification.drops_needless_clamps) {
        redraw(ui);
    }
}

/// A catalog has one entry for each name, which has to work in every account with a deployment of that name.
fn warn_of_disagreeing_accounts(ui: &mut Ui, reports: &[Rc<VerifyReport>]) {
    for same_name in verify::group_by_name(reports) {
        if same_name.disagrees() {
            let name = reports[same_name.first_report_index].plan.target.scope().shown();
            let problem =
                " is in several accounts, and no entry is known to work in all of them. It is left as it is.";
            note(ui, Tone::Warn, name + problem);
        }
    }
}

/// Offers the setting that a server needs if it doesn't remember a task's earlier turns. No entry can supply
/// that setting, so each user has to paste it into Model Parameters in Eigent's settings.
fn offer_store_fix(ui: &mut Ui, verification: &Verification, reports: &[Rc<VerifyReport>]) {
    let deployments: Vec<_> = reports
        .iter()
        .filter(|report| report.needs_store_off())
        .map(|report| report.plan.target.scope())
        .collect();
    if deployments.is_empty() {
        return;
    }

    if !verification.has_one_deployment() {
        let names = join_at_most(&deployments, MAX_NAMED_DEPLOYMENTS);
        note(ui, Tone::Warn, format!("For {names}, each user needs {STORE_FIX}."));
    }
    let parameters = r#"{"store": false}"#;
    copy_button(ui, Button::new("Copy for Model Parameters").small(), || parameters.to_owned());
}

/// Offers the model rows as text, for when there is no saved catalog to put `modelcap.toml` beside.
fn offer_rows_to_copy(ui: &mut Ui, reports: &[Rc<VerifyReport>]) {
    let Some(rows_text) = verify::model_rows_text(reports) else { return };
    advise_recording(ui, "Add it to modelcap.toml");
    copy_button(ui, Button::new("Copy for modelcap.toml").small(), || rows_text.to_string());
}

/// Says that the answers are news to Modelcap. `advice` is how to get them into `modelcap.toml`.
fn advise_recording(ui: &mut Ui, advice: &str) {
    let text = format!(
        "Modelcap's table of models doesn't say what Verify saw. {advice}, so that it counts from now on."
    );
    note(ui, Tone::Neutral, text);
}
