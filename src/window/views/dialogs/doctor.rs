//! This machine's Eigent: what was found, and each finding with its fix.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::{Block, Tone};
use crate::tools::apply::Wish;
use crate::tools::doctor::Examination;
use crate::tools::doctor::finding::{DoctorFinding, DoctorFix};
use crate::upstream::eigent::Release;
use crate::window::state::{Action, Doctor, OpenTarget, PromptKind, Scene};
use crate::window::theme::dialog_width;
use crate::window::views::commands::Command;
use crate::window::widgets::{Button, Callout, Icon, copy_button, note, progress, prose, report_block};

pub fn show(ui: &mut Ui, scene: &Scene, doctor: &Doctor, shell: &Shell) {
    shell.heading(ui, dialog_width::REPORT, "This machine's Eigent");
    match &doctor.examination {
        Some(examination) => shell.body(ui, |ui| report(ui, examination, shell)),
        None => _ = ui.horizontal(|ui| progress(ui, "Looking…")),
    }
    let left = |ui: &mut Ui| {
        let Some(examination) = &doctor.examination else { return };
        copy_button(ui, Button::new("Copy for a ticket"), || examination.report().ticket().to_string());
        shell.button(ui, Button::new("Look again").icon(Icon::RefreshCw).quiet(), Action::Doctor);
        let report = || {
            Action::Ask(PromptKind::Export {
                name: "report.json".to_owned(),
                text: format!("{}\n", Shown::pretty_json(&serde_json::json!(examination.report()))),
            })
        };
        shell.out.button(ui, Button::new("Save the report…").quiet(), report);
    };
    shell.footer(ui, left, |ui| {
        shell.default_button(ui, Button::new("Close"), Action::Dismiss);
        if Command::UndoApply.is_enabled(scene) {
            shell.button(ui, Button::new(Command::UndoApply.label()), Action::PutIntoEffect(Wish::Undo));
        }
    });
}

fn report(ui: &mut Ui, examination: &Examination, shell: &Shell) {
    report_block(ui, &Block::Facts(examination.report().facts()));
    if examination.findings.is_empty() {
        note(ui, Tone::Good, "Nothing is amiss.");
    }
    for finding in &examination.findings {
        Callout::new(finding.severity().tone(), finding.message())
            .show_with(ui, |ui| fix(ui, examination, finding, shell));
    }
}

fn fix(ui: &mut Ui, examination: &Examination, finding: &DoctorFinding, shell: &Shell) {
    let fix = finding.fix();
    prose(ui, fix.text());
    let (label, action) = match fix {
        DoctorFix::ReplaceLine { line, .. } => {
            return copy_button(ui, Button::new("Copy the line").small(), || line);
        }
        DoctorFix::ChooseRelease => return releases(ui, shell),
        DoctorFix::PointAtEigent => ("Point at Eigent…", Action::Ask(PromptKind::EigentFolder)),
        DoctorFix::OpenCatalog(path) => ("Open the catalog", Action::Open(OpenTarget::File(path))),
        DoctorFix::UpdateFromBuiltIn(path) => ("Open it and update", Action::OpenAndUpdate(path)),
        DoctorFix::ReviewRuns if let Some(journal) = &examination.journal => {
            ("Show the Runs", Action::Chosen(PromptKind::Journal, vec![journal.path.clone()]))
        }
        _ => return,
    };
    if Button::new(label).small().clicked(ui) {
        shell.out.push(Action::Dismiss);
        shell.out.push(action);
    }
}

fn releases(ui: &mut Ui, shell: &Shell) {
    ui.horizontal_wrapped(|ui| {
        for release in Release::all().rev() {
            if Button::new(format!("It is {}", release.label)).small().clicked(ui) {
                shell.out.push(Action::SetRelease(Some(release)));
                shell.out.push(Action::Doctor);
            }
        }
    });
}
