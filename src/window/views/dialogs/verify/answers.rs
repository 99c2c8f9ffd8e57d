//! The table that fills in, one deployment's answers, and taking the entries that fit.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::Ui;

use super::super::shell::Shell;
use super::grid;
use crate::base::redact::Shown;
use crate::base::report::{Markup, Tone, written};
use crate::base::text::{count, join};
use crate::tools::import::GroupKey;
use crate::tools::verify::{self, VerifyReport};
use crate::window::state::{Action, Destination, Scene, Verification};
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
    let is_planned = fitting > 0 && matches!(verification.destination, Destination::Document);
    let preview = is_planned.then(|| verification.preview(scene));
    shell.body(ui, |ui| {
        match shown {
            Some(report) => one(ui, report, verification.is_one()),
            None => table(ui, verification, reports, shell),
        }
        if !is_running {
            offers(ui, scene, verification, reports);
        }
        match preview.as_deref().filter(|_| shown.is_none() || verification.is_one()) {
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
    let needless = reports.iter().filter(|report| {
        report.needs_no_entry() && scene.catalog().get(&report.plan.target.scope()).is_none()
    });
    let needless = needless.map(|report| GroupKey::Alone(report.plan.target.scope()).pattern());
    let needless: Vec<_> =
        needless.filter(|it| !scene.session.found.setup.project().no_entry.contains(it)).collect();
    shell.footer(ui, left, |ui| {
        if fitting > 0 {
            let label = if fitting == 1 {
                "Take the entry that fits".to_owned()
            } else {
                format!("Take the {fitting} entries that fit")
            };
            shell.button(
                ui,
                Button::new(label).primary().enabled(preview.as_deref().is_none_or(Result::is_ok)),
                Action::Confirm,
            );
        }
        if !needless.is_empty() {
            shell.button(
                ui,
                Button::new(format!("Mark {} as needing no entry", needless.len())),
                Action::NeedsNoEntry(needless),
            );
        }
        shell.button(ui, Button::new("Close"), Action::Dismiss);
    });
}

/// What the answers allow besides the entries that fit.
fn offers(ui: &mut Ui, scene: &Scene, verification: &mut Verification, reports: &[Rc<VerifyReport>]) {
    let unsent: BTreeSet<_> = reports.iter().flat_map(|report| report.unsent()).collect();
    if !unsent.is_empty() {
        let place = if verification.is_one() { "" } else { " where the deployment takes it" };
        if Checkbox::new(&format!("Send {} as asked{place}", join(unsent)))
            .show(ui, &mut verification.sends_all)
        {
            redraw(ui);
        }
    }
    if reports.iter().any(|report| report.needs_store_off()) {
        copy_button(ui, Button::new("Copy for Model Parameters").small(), || {
            r#"{"store": false}"#.to_owned()
        });
    }
    if let Some(rows) = verify::model_rows(reports) {
        let is_recorded = matches!(verification.destination, Destination::Document)
            && scene.session.path.is_some()
            && !verification.rows_for_entries(scene).is_empty();
        let text = if is_recorded {
            "Modelcap's table of models says otherwise, so taking an entry also records what was seen in modelcap.toml."
        } else {
            "Modelcap's table of models doesn't say this. A row in modelcap.toml makes it count from now on."
        };
        note(ui, Tone::Neutral, text);
        copy_button(ui, Button::new("Copy for modelcap.toml").small(), || rows.to_string());
    }
}

fn one(ui: &mut Ui, report: &VerifyReport, is_named: bool) {
    if !is_named {
        prose(ui, strong(report.plan.target.scope().shown()));
    }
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
    let columns = [
        Column::fitting("Deployment", reports.iter().map(|report| report.plan.target.model.len() + 1))
            .foremost(),
        Column::fixed("Result", column::CHOICE),
        Column::fitting("", [100]),
    ];
    ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
        let shown = TableView::new(List::new("Verified deployments", reports.len()), &columns).show(
            ui,
            |cells, at| {
                let report = &reports[at];
                cells.add(|ui| name_label(ui, Shown::name(&report.plan.target.model), bright));
                cells.add(|ui| badge(ui, report.tone(), report.result()));
                cells.text(muted(report.brief()));
                format!("{}: {}", report.plan.target.scope().shown(), report.result())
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
