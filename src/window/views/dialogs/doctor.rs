//! This machine's Eigent: what was found, and each finding with its fix.

use egui::Ui;

use super::shell::Shell;
use crate::tools::doctor::Examination;
use crate::tools::doctor::finding::{Finding, Fix, Severity};
use crate::upstream::eigent::Release;
use crate::window::state::{Action, Doctor, Origin, Purpose};
use crate::window::theme::{Tone, dialog_width};
use crate::window::widgets::{Button, Callout, Icon, copy_button, fact, note, progress, prose, tight};

pub fn show(ui: &mut Ui, doctor: &Doctor, shell: &Shell) {
    shell.heading(ui, dialog_width::REPORT, "This machine's Eigent");
    match &doctor.examination {
        Some(examination) => shell.body(ui, |ui| report(ui, examination, shell)),
        None => _ = ui.horizontal(|ui| progress(ui, "Looking…")),
    }
    let left = |ui: &mut Ui| {
        let Some(examination) = &doctor.examination else { return };
        copy_button(ui, Button::new("Copy for a ticket"), || examination.ticket().to_string());
        shell.button(ui, Button::new("Look again").icon(Icon::RefreshCw).quiet(), Action::Doctor);
    };
    shell.footer(ui, left, |ui| shell.default_button(ui, Button::new("Close"), Action::Dismiss));
}

fn report(ui: &mut Ui, examination: &Examination, shell: &Shell) {
    tight(ui, |ui| {
        examination.facts().iter().for_each(|one| fact(ui, one.label, |ui| prose(ui, &one.value)))
    });
    if examination.findings.is_empty() {
        note(ui, Tone::Good, "Nothing is amiss.");
    }
    for finding in &examination.findings {
        let tone = match finding.severity() {
            Severity::Error => Tone::Bad,
            Severity::Warning => Tone::Warn,
            Severity::Note => Tone::Neutral,
        };
        Callout::new(tone, &finding.message()).show_with(ui, |ui| fix(ui, examination, finding, shell));
    }
}

fn fix(ui: &mut Ui, examination: &Examination, finding: &Finding, shell: &Shell) {
    let fix = finding.fix();
    prose(ui, fix.text());
    let (label, action) = match fix {
        Fix::ReplaceLine { line, .. } => {
            return copy_button(ui, Button::new("Copy the line").small(), || line);
        }
        Fix::ChooseRelease => return releases(ui, shell),
        Fix::PointAtEigent => ("Point at Eigent…", Action::Ask(Purpose::EigentFolder)),
        Fix::OpenCatalog(path) => ("Open the catalog", Action::Open(Origin::File(path))),
        Fix::UpdateFromBuiltIn(path) => ("Open it and update", Action::OpenAndUpdate(path)),
        Fix::ReviewRuns if let Some(journal) = &examination.journal => {
            ("Show the Runs", Action::Chosen(Purpose::Journal, vec![journal.path.clone()]))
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
        for release in Release::ALL.into_iter().rev() {
            if Button::new(&format!("It is {}", release.label())).small().clicked(ui) {
                shell.out.push(Action::SetRelease(Some(release)));
                shell.out.push(Action::Doctor);
            }
        }
    });
}
