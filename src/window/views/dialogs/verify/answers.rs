//! The second step of the Verify dialog, which fills in as deployments answer which efforts they accept.
//! There is a report for each deployment. Several are listed in a table, from which the user can open one. A
//! single one is always open.
//!
//! Once all have answered, [`Updates`] offers the changes to the catalog and to `modelcap.toml` that the
//! answers call for.

use std::rc::Rc;

use egui::{Ui, vec2};

use super::grid;
use super::updates::Updates;
use crate::base::redact::Shown;
use crate::base::report::{Markup, Tone, write_blocks};
use crate::base::text::count;
use crate::tools::verify::{self, VerifyReport};
use crate::window::state::{DialogOutcome, Scene, Verification};
use crate::window::theme::{ROW_HEIGHT, column};
use crate::window::views::actions::redraw;
use crate::window::views::dialogs::shell::Shell;
use crate::window::widgets::{
    Button, Callout, Cells, Column, Icon, List, TableView, badge, bright, copy_button, muted, name_label,
    note, progress, prose, section_heading, strong,
};

/// The largest share of the body's height that the table takes.
const MAX_TABLE_SHARE: f32 = 0.6;
/// The width that the table's last column asks for, in characters.
const REMARK_CHARS: usize = 100;

pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    verification: &mut Verification,
    reports: &[Rc<VerifyReport>],
    shell: &Shell,
) {
    if verification.is_running() {
        shell.scrolling_body(ui, |ui| table_or_open_report(ui, verification, reports, shell));
        progress_footer(ui, verification, reports, shell);
        return;
    }

    let open_report = verification.shown_report.and_then(|index| reports.get(index)).map(Rc::as_ref);
    let updates = Updates::new(scene, verification);
    shell.scrolling_body(ui, |ui| {
        table_or_open_report(ui, verification, reports, shell);

        // The updates are about all the deployments together.
        let shows_one_of_many = open_report.is_some() && !verification.has_one_deployment();
        if !shows_one_of_many {
            updates.show(ui, scene, verification, reports);
        }
    });

    shell.footer(
        ui,
        |ui| {
            back_button(ui, verification);
            copy_button(ui, Button::new("Copy as Markdown").quiet(), || markdown(open_report, reports));
        },
        |ui| {
            updates.main_button(ui, shell);
            shell.button(ui, Button::new("Close"), DialogOutcome::Close);
        },
    );
}

fn table_or_open_report(
    ui: &mut Ui,
    verification: &mut Verification,
    reports: &[Rc<VerifyReport>],
    shell: &Shell,
) {
    if let Some(index) = verification.shown_report
        && let Some(report) = reports.get(index)
    {
        // For a single deployment, the dialog's heading has the name already.
        if !verification.has_one_deployment() {
            let name = report.plan.target.scope().shown();
            prose(ui, strong(with_list_name(name, verification.list_of(index))));
        }
        report_details(ui, report);
    } else {
        table(ui, verification, reports, shell);
    }
}

/// Adds the name of the imported list that a deployment comes from, as in "luna in east.json". `list_name` is
/// given only if several lists have a deployment of that name.
fn with_list_name(name: Shown, list_name: Option<&Shown>) -> Shown {
    match list_name {
        Some(list_name) => name + " in " + list_name,
        None => name,
    }
}

/// Shows one deployment's answers, and what follows from them once its requests have ended.
fn report_details(ui: &mut Ui, report: &VerifyReport) {
    if !report.findings.has_ended {
        grid::show(ui, report);
        return;
    }

    Callout::new(report.tone(), report.headline()).show(ui);
    grid::show(ui, report);
    for text in report.notes() {
        note(ui, Tone::Neutral, text);
    }
    section_heading(ui, "The entry");
    prose(ui, report.conclusion());
}

/// Lists the deployments with their results. A click or Enter opens a deployment's report.
fn table(ui: &mut Ui, verification: &mut Verification, reports: &[Rc<VerifyReport>], shell: &Shell) {
    prose(ui, strong(verify::tally(reports)));

    let mut names = Vec::with_capacity(reports.len());
    for (index, report) in reports.iter().enumerate() {
        names.push(with_list_name(Shown::name(&report.plan.target.model), verification.list_of(index)));
    }
    let name_lengths = names.iter().map(|name| name.len() + 1);
    let columns = [
        Column::fitting("Deployment", "Select one to see each of its answers", name_lengths).shrinking_last(),
        Column::fixed("Result", "Whether the deployment accepts what Eigent would send it", column::CHOICE),
        // The remark on each result has no title and no tooltip.
        Column::fitting("", "", [REMARK_CHARS]),
    ];

    let height_with_titles = ROW_HEIGHT * (reports.len() + 1) as f32;
    // The zero says that the dialog reserves no height besides its heading, body and footer.
    let height = height_with_titles.min(shell.body_height(ui, 0.0) * MAX_TABLE_SHARE);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        let table = TableView::new(List::new("Verified deployments", reports.len()), &columns);
        let response = table.show(ui, |cells, index| table_row(cells, &reports[index], &names[index]));
        if let Some(index) = response.activated {
            verification.shown_report = Some(index);
            redraw(ui);
        }
    });
}

/// Fills a deployment's row, and returns its accessible name.
fn table_row(cells: &mut Cells, report: &VerifyReport, name: &Shown) -> String {
    cells.add(|ui| name_label(ui, name, bright));
    cells.add(|ui| badge(ui, report.tone(), report.outcome_label()));
    cells.text(muted(report.outcome_note()));
    format!("{}/{name}: {}", report.plan.target.scope().platform, report.outcome_label())
}

/// Draws the footer while requests are under way.
fn progress_footer(
    ui: &mut Ui,
    verification: &mut Verification,
    reports: &[Rc<VerifyReport>],
    shell: &Shell,
) {
    let answer_count = reports.iter().map(|report| report.findings.answers.len()).sum();
    let label = match verification.waiting {
        Some(pause) => format!("The endpoint asks for a pause of {} s…", pause.as_secs()),
        None => format!("{} answered…", count(answer_count, "request", "requests")),
    };
    shell.footer(
        ui,
        |ui| progress(ui, &label),
        |ui| {
            if Button::new("Cancel").accessible_name("Cancel the requests").clicked(ui) {
                verification.cancel();
                redraw(ui);
            }
        },
    );
}

/// Draws the button that goes back from an open report to the table, or else to the form.
fn back_button(ui: &mut Ui, verification: &mut Verification) {
    if Button::new("Back").icon(Icon::ArrowLeft).quiet().clicked(ui) {
        verification.back();
        redraw(ui);
    }
}

/// The open report as Markdown, or an overview of all reports if none is open.
fn markdown(open_report: Option<&VerifyReport>, reports: &[Rc<VerifyReport>]) -> String {
    let blocks = match open_report {
        Some(report) => report.blocks(Markup::Markdown, verify::today()),
        None => verify::overview_table(reports),
    };
    write_blocks(&blocks, Markup::Markdown).to_string()
}
