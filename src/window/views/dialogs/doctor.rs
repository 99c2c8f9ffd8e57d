//! This machine's Eigent: what was found, and each finding with its fix.

use egui::Ui;

use super::shell::Shell;

use crate::base::report::{Block, Tone};
use crate::tools::apply::{ApplyRequest, PersonalEntry};
use crate::tools::doctor::Examination;
use crate::tools::doctor::finding::{DoctorFinding, DoctorFix};
use crate::upstream::eigent::Release;
use crate::window::state::{Action, AfterLocating, DialogOutcome, Doctor, PromptKind, Scene};
use crate::window::theme::{CONTROL_HEIGHT, dialog_width};
use crate::window::views::commands::Command;
use crate::window::widgets::{
    Button, Callout, Icon, body, copy_button, line, muted, name_and_note, note, progress, prose,
    report_block, section, sides,
};

pub fn show(ui: &mut Ui, scene: &Scene, doctor: &Doctor, shell: &Shell) {
    shell.heading(ui, dialog_width::REPORT, "This machine's Eigent");
    match &doctor.examination {
        Some(examination) => shell.body(ui, |ui| report(ui, examination, shell)),
        None => _ = ui.horizontal(|ui| progress(ui, "Looking…")),
    }
    let left = |ui: &mut Ui| {
        let Some(examination) = &doctor.examination else { return };
        copy_button(ui, Button::new("Copy for a ticket"), || examination.report().ticket().to_string());
        shell
            .out
            .button(ui, Button::new("Look again").icon(Icon::RefreshCw).quiet(), || Action::Doctor);
        let report = || {
            Action::Ask(PromptKind::Export {
                name: "report.json".to_owned(),
                text: examination.report().file_text(),
            })
        };
        shell.out.button(ui, Button::new("Save the report…").quiet(), report);
    };
    shell.footer(ui, left, |ui| {
        shell.default_button(ui, Button::new("Close"), DialogOutcome::Close);
        if Command::UndoApply.is_enabled(scene) {
            shell.out.button(ui, Button::new(Command::UndoApply.label()), || {
                Action::PutIntoEffect(ApplyRequest::Undo)
            });
        }
    });
}

fn report(ui: &mut Ui, examination: &Examination, shell: &Shell) {
    report_block(ui, &Block::Facts(examination.report().facts_without_personal()));
    personal_entries(ui, &examination.following.personal, shell);
    if examination.findings.is_empty() {
        note(ui, Tone::Good, "Nothing is wrong.");
    }
    // The list of personal entries has said so.
    for finding in examination
        .findings
        .iter()
        .filter(|finding| !matches!(finding, DoctorFinding::HidesTeamEntry(_)))
    {
        Callout::new(finding.severity().tone(), finding.message())
            .show_with(ui, |ui| fix(ui, examination, finding, shell));
    }
}

fn personal_entries(ui: &mut Ui, entries: &[PersonalEntry], shell: &Shell) {
    if entries.is_empty() {
        return;
    }
    section(ui, "Personal entries: overrides that you applied");
    for entry in entries {
        let name = entry.scope.shown();
        let left = |ui: &mut Ui| {
            let remark = if entry.hides_team_entry { "hides the team's entry" } else { "" };
            name_and_note(ui, &name, muted(remark), body);
        };
        let right = |ui: &mut Ui| {
            let button = Button::new("Remove…").name(format!("Remove {name}")).small();
            shell.out.button(ui, button, || {
                Action::PutIntoEffect(ApplyRequest::DropPersonal(entry.scope.clone()))
            });
        };
        line(ui, CONTROL_HEIGHT, |ui| sides(ui, left, right));
    }
}

fn fix(ui: &mut Ui, examination: &Examination, finding: &DoctorFinding, shell: &Shell) {
    let fix = finding.fix();
    if fix != DoctorFix::Update {
        prose(ui, fix.text());
    }
    let (label, action) = match fix {
        DoctorFix::ReplaceLine { line, .. } => {
            return copy_button(ui, Button::new("Copy the line").small(), || line);
        }
        DoctorFix::ChooseRelease => return releases(ui, shell),
        DoctorFix::Update => ("Update this machine", Action::UpdateMachine),
        DoctorFix::PointAtEigent => {
            (Command::LocateEigent.label(), Action::Ask(PromptKind::EigentFolder(AfterLocating::Examine)))
        }
        DoctorFix::OpenCatalog(path) => ("Open the catalog", Action::OpenFile(path)),
        DoctorFix::UpdateFromBuiltIn(path) => ("Open it and update", Action::OpenAndUpdate(path)),
        DoctorFix::ReviewTasks if let Some(journal) = &examination.journal => {
            ("Show the tasks", Action::ReadJournal(journal.path.clone()))
        }
        _ => return,
    };
    if Button::new(label).small().clicked(ui) {
        shell.finish(DialogOutcome::Close);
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
