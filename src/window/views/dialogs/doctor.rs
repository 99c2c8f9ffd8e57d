//! The "This machine's Eigent" dialog, which is the window's form of `modelcap doctor`. It shows facts about
//! the installed Eigent, the overrides that the user applied to it, and each problem that was found, with its
//! fix.
//!
//! An applied override, or *personal entry*, takes the place of the team's catalog for one model.

use egui::Ui;

use super::shell::Shell;
use crate::base::report::{Block, Tone};
use crate::tools::apply::{ApplyRequest, PersonalEntry};
use crate::tools::doctor::Examination;
use crate::tools::doctor::finding::{DoctorFinding, DoctorFix};
use crate::upstream::eigent::Release;
use crate::window::state::{Action, AfterLocating, DialogOutcome, DoctorDialog, PromptKind, Scene};
use crate::window::theme::{CONTROL_HEIGHT, dialog_width};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::widgets::{
    Button, Callout, Icon, body, copy_button, left_and_right, muted, name_and_note, note, progress, prose,
    report_block, row_of_height, section_heading,
};

pub fn show(ui: &mut Ui, scene: &Scene, dialog: &DoctorDialog, shell: &Shell) {
    shell.heading(ui, dialog_width::REPORT, "This machine's Eigent");
    if let Some(examination) = &dialog.examination {
        shell.scrolling_body(ui, |ui| report(ui, examination, shell));
    } else {
        ui.horizontal(|ui| progress(ui, "Looking…"));
    }

    shell.footer(ui, |ui| report_buttons(ui, dialog, shell.actions), |ui| main_buttons(ui, scene, shell));
}

fn report(ui: &mut Ui, examination: &Examination, shell: &Shell) {
    // The personal entries are left out of the facts, because each gets a row with a button below.
    report_block(ui, &Block::Facts(examination.report().facts_without_personal()));

    let personal_entries = &examination.source_status.personal;
    if !personal_entries.is_empty() {
        section_heading(ui, "Personal entries: overrides that you applied");
    }
    for entry in personal_entries {
        row_of_height(ui, CONTROL_HEIGHT, |ui| personal_entry_row(ui, entry, shell.actions));
    }

    if examination.findings.is_empty() {
        note(ui, Tone::Good, "Nothing is wrong.");
    }
    for finding in &examination.findings {
        // The personal entry's own row has said this already.
        if matches!(finding, DoctorFinding::HidesTeamEntry(_)) {
            continue;
        }
        let callout = Callout::new(finding.severity().tone(), finding.message());
        callout.show_with(ui, |ui| offer_fix(ui, examination, finding.fix(), shell));
    }
}

/// Draws one override that the user applied to this machine, with a button that removes it.
fn personal_entry_row(ui: &mut Ui, entry: &PersonalEntry, actions: &Actions) {
    let name = entry.scope.shown();
    let remark = if entry.hides_team_entry { "hides the team's entry" } else { "" };
    let remove_button = Button::new("Remove…").accessible_name(format!("Remove {name}")).small();
    left_and_right(
        ui,
        |ui| name_and_note(ui, &name, muted(remark), body),
        |ui| {
            if remove_button.clicked(ui) {
                actions.push(Action::ApplyToMachine(ApplyRequest::DropPersonal(entry.scope.clone())));
            }
        },
    );
}

/// Describes a finding's fix, and adds a button if Modelcap can help with it.
fn offer_fix(ui: &mut Ui, examination: &Examination, fix: DoctorFix, shell: &Shell) {
    // An update's text says to run `modelcap use`, which the button below does instead.
    if fix != DoctorFix::Update {
        prose(ui, fix.text());
    }

    match fix {
        DoctorFix::ReplaceLine { line, .. } => copy_button(ui, Button::new("Copy the line").small(), || line),
        DoctorFix::ChooseRelease => release_buttons(ui, shell.actions),
        DoctorFix::Update => fix_button(ui, "Update this machine", Action::UpdateMachine, shell),
        DoctorFix::PointAtEigent => {
            let locate = Action::Prompt(PromptKind::EigentFolder(AfterLocating::Examine));
            fix_button(ui, Command::LocateEigent.label(), locate, shell);
        }
        DoctorFix::OpenCatalog(path) => fix_button(ui, "Open the catalog", Action::OpenFile(path), shell),
        DoctorFix::UpdateFromBuiltIn(path) => {
            fix_button(ui, "Open it and update", Action::OpenAndUpdate(path), shell);
        }
        DoctorFix::ReviewTasks => {
            if let Some(journal) = &examination.journal {
                fix_button(ui, "Show the tasks", Action::ReadJournal(journal.path.clone()), shell);
            }
        }
        // The user has to carry out the other fixes by hand.
        _ => {}
    }
}

/// Draws a button that closes the dialog and then does `action`.
fn fix_button(ui: &mut Ui, label: &str, action: Action, shell: &Shell) {
    if Button::new(label).small().clicked(ui) {
        shell.finish(DialogOutcome::Close);
        shell.actions.push(action);
    }
}

/// Lets the user say which release of Eigent is installed, and then examines the machine again.
fn release_buttons(ui: &mut Ui, actions: &Actions) {
    ui.horizontal_wrapped(|ui| {
        for release in Release::all().rev() {
            if Button::new(format!("It is {}", release.label)).small().clicked(ui) {
                actions.push(Action::SetRelease(Some(release)));
                actions.push(Action::ExamineMachine);
            }
        }
    });
}

/// Draws the buttons at the footer's left, once there is a report.
fn report_buttons(ui: &mut Ui, dialog: &DoctorDialog, actions: &Actions) {
    let Some(examination) = &dialog.examination else { return };

    copy_button(ui, Button::new("Copy for a ticket"), || examination.report().ticket_text().to_string());
    if Button::new("Look again").icon(Icon::RefreshCw).quiet().clicked(ui) {
        actions.push(Action::ExamineMachine);
    }
    if Button::new("Save the report…").quiet().clicked(ui) {
        let text = examination.report().file_text();
        actions.push(Action::Prompt(PromptKind::Export { name: "report.json".to_owned(), text }));
    }
}

fn main_buttons(ui: &mut Ui, scene: &Scene, shell: &Shell) {
    shell.default_button(ui, Button::new("Close"), DialogOutcome::Close);
    if Command::UndoApply.is_enabled(scene) && Button::new(Command::UndoApply.label()).clicked(ui) {
        shell.actions.push(Action::ApplyToMachine(ApplyRequest::Undo));
    }
}
