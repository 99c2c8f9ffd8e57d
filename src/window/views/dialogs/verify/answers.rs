//! The table that fills in, one deployment's answers, and taking the entries that fit.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::Ui;

use super::super::shell::Shell;
use super::grid;
use crate::base::redact::Shown;
use crate::base::report::{Markup, Tone, written};
use crate::base::text::{count, join, some_of};
use crate::tools::verify::{self, VerifyReport};
use crate::upstream::wire::STORE_FIX;
use crate::window::state::{Action, Destination, DialogOutcome, Scene, Verification};
use crate::window::theme::{ROW_HEIGHT, column};
use crate::window::views::actions::redraw;
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Callout, Checkbox, Column, Icon, List, TableView, badge, bright, copy_button, muted, name_label,
    note, progress, prose, section, strong,
};

pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    verification: &mut Verification,
    reports: &[Rc<VerifyReport>],
    shell: &Shell,
) {
    let (shown, is_running) = (verification.shown.and_then(|at| reports.get(at)), verification.is_running());
    let fitting = if is_running { 0 } else { verification.fitting(scene).len() };
    let rows = if is_running { Vec::new() } else { verification.rows_to_record(scene) };
    let is_planned = fitting > 0 && matches!(verification.destination, Destination::Document);
    let preview = is_planned.then(|| verification.preview(scene));
    shell.body(ui, |ui| {
        match shown {
            Some(report) => {
                if !verification.is_one() {
                    let list = verification.shown.and_then(|at| verification.list_of(at));
                    prose(ui, strong(in_list(report.plan.target.scope().shown(), list)));
                }
                one(ui, report);
            }
            None => table(ui, verification, reports, shell),
        }
        // The rest is about the whole run.
        if is_running || (shown.is_some() && !verification.is_one()) {
            return;
        }
        offers(ui, verification, reports);
        if !Verification::can_record(scene) {
            offer_rows_to_copy(ui, reports);
        } else if !rows.is_empty() {
            let how = if fitting == 0 { "Record it" } else { "Updating an entry also records it" };
            note_beyond_the_table(ui, &format!("{how} in modelcap.toml"));
        }
        match preview.as_deref() {
            Some(Ok(preview)) => resume::preview(ui, preview),
            Some(Err(refusal)) => note(ui, Tone::Bad, refusal.to_string()),
            None => {}
        }
    });
    if is_running {
        return running(ui, verification, reports, shell);
    }
    let left = |ui: &mut Ui| {
        if Button::new("Back").icon(Icon::ArrowLeft).quiet().clicked(ui) {
            verification.back();
            redraw(ui);
        }
        copy_button(ui, Button::new("Copy as Markdown").quiet(), || {
            let blocks = shown
                .map_or_else(|| verify::overview(reports), |it| it.blocks(Markup::Markdown, verify::today()));
            written(&blocks, Markup::Markdown).to_string()
        });
    };
    shell.footer(ui, left, |ui| {
        if fitting > 0 {
            let label = if fitting == 1 {
                "Update entry to match".to_owned()
            } else {
                format!("Update {fitting} entries to match")
            };
            shell.button(
                ui,
                Button::new(label)
                    .primary()
                    .enabled(preview.as_deref().is_none_or(Result::is_ok)),
                DialogOutcome::UpdateEntries,
            );
        } else if !rows.is_empty() {
            shell
                .out
                .button(ui, Button::new("Record in modelcap.toml").primary(), || Action::RecordRows(rows));
        }
        shell.button(ui, Button::new("Close"), DialogOutcome::Close);
    });
}

/// What the answers allow besides the entries that fit.
fn offers(ui: &mut Ui, verification: &mut Verification, reports: &[Rc<VerifyReport>]) {
    let unsent: BTreeSet<_> = reports.iter().flat_map(|report| report.unsent()).collect();
    if !unsent.is_empty() {
        let place = if verification.is_one() { "" } else { " where the deployment takes it" };
        if Checkbox::new(&format!("Send {} as asked{place}", join(unsent)))
            .show(ui, &mut verification.sends_all)
        {
            redraw(ui);
        }
    }
    for name in verify::by_name(reports).iter().filter(|name| name.disagrees()) {
        let scope = reports[name.first].plan.target.scope().shown();
        note(
            ui,
            Tone::Warn,
            scope
                + " is in several accounts, and no entry is known to work in all of them. It is left as it is.",
        );
    }
    let store_off: Vec<_> = reports
        .iter()
        .filter(|report| report.needs_store_off())
        .map(|report| report.plan.target.scope())
        .collect();
    if !store_off.is_empty() {
        if !verification.is_one() {
            note(ui, Tone::Warn, format!("For {}, each user needs {STORE_FIX}.", some_of(&store_off, 5)));
        }
        copy_button(ui, Button::new("Copy for Model Parameters").small(), || {
            r#"{"store": false}"#.to_owned()
        });
    }
}

fn note_beyond_the_table(ui: &mut Ui, advice: &str) {
    let text = format!(
        "Modelcap's table of models doesn't say what Verify saw. {advice}, so that it counts from now on."
    );
    note(ui, Tone::Neutral, text);
}

fn offer_rows_to_copy(ui: &mut Ui, reports: &[Rc<VerifyReport>]) {
    let Some(rows) = verify::model_rows_text(reports) else { return };
    note_beyond_the_table(ui, "Add it to modelcap.toml");
    copy_button(ui, Button::new("Copy for modelcap.toml").small(), || rows.to_string());
}

fn in_list(name: Shown, list: Option<&Shown>) -> Shown {
    match list {
        Some(list) => name + " in " + list,
        None => name,
    }
}

fn one(ui: &mut Ui, report: &VerifyReport) {
    if !report.findings.has_ended {
        return grid::show(ui, report);
    }
    Callout::new(report.tone(), report.headline()).show(ui);
    grid::show(ui, report);
    report.notes().iter().for_each(|text| note(ui, Tone::Neutral, text));
    section(ui, "The entry");
    prose(ui, report.conclusion());
}

fn table(ui: &mut Ui, verification: &mut Verification, reports: &[Rc<VerifyReport>], shell: &Shell) {
    prose(ui, strong(verify::tally(reports)));
    let height = (ROW_HEIGHT * (reports.len() + 1) as f32).min(shell.room(ui, 0.0) * 0.6);
    let name = |at: usize| in_list(Shown::name(&reports[at].plan.target.model), verification.list_of(at));
    let names: Vec<_> = (0..reports.len()).map(name).collect();
    let columns = [
        Column::fitting(
            "Deployment",
            "Select one to see each of its answers",
            names.iter().map(|name| name.len() + 1),
        )
        .foremost(),
        Column::fixed("Result", "Whether the deployment accepts what Eigent would send it", column::CHOICE),
        Column::fitting("", "", [100]),
    ];
    ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
        let shown = TableView::new(List::new("Verified deployments", reports.len()), &columns).show(
            ui,
            |cells, at| {
                let report = &reports[at];
                cells.add(|ui| name_label(ui, &names[at], bright));
                cells.add(|ui| badge(ui, report.tone(), report.result()));
                cells.text(muted(report.brief()));
                format!("{}/{}: {}", report.plan.target.scope().platform, names[at], report.result())
            },
        );
        if shown.activated.is_some() {
            verification.shown = shown.activated;
            redraw(ui);
        }
    });
}

fn running(ui: &mut Ui, verification: &mut Verification, reports: &[Rc<VerifyReport>], shell: &Shell) {
    let answered = reports.iter().map(|report| report.findings.answers.len()).sum();
    let label = match verification.waiting {
        Some(pause) => format!("The endpoint asks for a pause of {} s…", pause.as_secs()),
        None => format!("{} answered…", count(answered, "request", "requests")),
    };
    shell.footer(
        ui,
        |ui| progress(ui, &label),
        |ui| {
            if Button::new("Cancel").name("Cancel the requests").clicked(ui) {
                verification.cancel();
                redraw(ui);
            }
        },
    );
}
