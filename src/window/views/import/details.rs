//! The panel beside the Import page's table, which has a [`Row`] for each deployment in the imported lists.
//! The panel shows the selected deployment, deployments that may have been renamed, and a card for each group
//! whose model the user has to choose.
//!
//! A row's *base* is the model that it runs. A *group* is the deployments that run one model whose efforts
//! Modelcap doesn't know, or a single deployment if its list names no model.

use egui::Ui;

use super::rows::status_tone;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{count, join};
use crate::catalog::proposal::StartingPoint;
use crate::tools::import::{Import, Renaming, Row, RowGroup, RowStatus};
use crate::tools::verify;
use crate::window::state::{Action, Importer, Scene};
use crate::window::theme::{TEXT_HEIGHT, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Icon, badge, caption, card, left_and_right, muted, name_label, note, prose, row_of_height,
    section_heading, strong,
};

/// The most cards in a section. There is a limit because each group's card searches the catalog for
/// suggestions.
const MAX_CARDS: usize = 12;
/// The most models that a group's card suggests.
const MAX_SUGGESTIONS: usize = 3;

pub fn show(ui: &mut Ui, scene: &Scene, importer: &mut Importer, actions: &Actions) {
    let deployments = importer.grouped(scene);
    let rows = &deployments.import.rows;

    if let Some(selected_scope) = &importer.selected
        && let Some(row) = rows.iter().find(|row| row.scope() == selected_scope)
    {
        selected_deployment(ui, scene, importer, row, actions);
    }
    renamings_section(ui, &deployments.renamings, actions);
    groups_section(ui, scene, importer, &deployments.groups, rows, actions);
    orphans_section(ui, scene, importer, &deployments.import);
}

/// Explains a deployment's status, and what its entry would do to interrupted tasks.
fn selected_deployment(ui: &mut Ui, scene: &Scene, importer: &Importer, row: &Row, actions: &Actions) {
    let name = row.scope().shown();
    let status = row.status();
    row_of_height(ui, TEXT_HEIGHT, |ui| {
        left_and_right(
            ui,
            |ui| name_label(ui, &name, strong),
            |ui| badge(ui, status_tone(status), status.label()),
        );
    });

    let status_reason = row.note();
    if !status_reason.is_empty() {
        prose(ui, status_reason);
    }
    // `rows_plan` says what importing each row would do, whether the user has ticked the row or not.
    if let Some(planned_change) = importer.ticked(scene).rows_plan.find(row.scope())
        && let Some(resume_reason) = planned_change.resume_reason()
    {
        prose(ui, muted(resume_reason));
    }

    let can_verify = verify::AVAILABLE && status != RowStatus::Skipped;
    if can_verify && Button::new("Verify…").icon(Icon::PlugZap).clicked(ui) {
        actions.push(Action::VerifyRows(vec![row.clone()]));
    }
}

fn renamings_section(ui: &mut Ui, renamings: &[Renaming], actions: &Actions) {
    if renamings.is_empty() {
        return;
    }

    section_heading(ui, "Renamed?");
    let explanation = "One deployment has gone, and another of the same model has come. \
        Renaming keeps the entry's default and clamps.";
    prose(ui, muted(explanation));
    for renaming in renamings.iter().take(MAX_CARDS) {
        card(ui, |ui| renaming_card(ui, renaming, actions));
    }
    resume::show_omitted_count(ui, renamings.len(), MAX_CARDS);
}

fn renaming_card(ui: &mut Ui, renaming: &Renaming, actions: &Actions) {
    let (_platform, old_name) = renaming.from.written();
    let (_platform, new_name) = renaming.to.written();
    let old_name = Shown::name(old_name);
    let new_name = Shown::name(new_name);

    ui.spacing_mut().item_spacing.y = space::TIGHT;
    prose(ui, format!("{old_name} → {new_name}"));
    let rename_link =
        Button::link("Rename the entry").accessible_name(format!("Rename {old_name} to {new_name}"));
    if rename_link.clicked(ui) {
        actions.push(Action::RenameAsListed(renaming.clone()));
    }
}

fn groups_section(
    ui: &mut Ui,
    scene: &Scene,
    importer: &mut Importer,
    groups: &[RowGroup],
    rows: &[Row],
    actions: &Actions,
) {
    if groups.is_empty() {
        return;
    }

    section_heading(ui, "Models to choose");
    prose(ui, muted("Modelcap doesn't know what these take. Choose the model once for each."));

    // If not all groups get a card, the confirmed ones go last, to make room for the others.
    let mut listed_groups: Vec<_> = groups.iter().collect();
    if groups.len() > MAX_CARDS {
        listed_groups.sort_by_key(|group| importer.choices().confirmed(&group.key).is_some());
    }
    for group in listed_groups.into_iter().take(MAX_CARDS) {
        let first_row = &rows[group.rows[0]];
        card(ui, |ui| group_card(ui, scene, importer, group, first_row, actions));
    }
    resume::show_omitted_count(ui, groups.len(), MAX_CARDS);
}

/// Draws a group's title, and then either the efforts that were confirmed for it or the ways to choose its
/// model. The group's first deployment stands for all of them.
fn group_card(
    ui: &mut Ui,
    scene: &Scene,
    importer: &mut Importer,
    group: &RowGroup,
    first_row: &Row,
    actions: &Actions,
) {
    let title = match first_row.base() {
        Some(model_name) => Shown::name(model_name),
        None => first_row.scope().shown(),
    };
    let size = count(group.rows.len(), "deployment", "deployments");
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    row_of_height(ui, TEXT_HEIGHT, |ui| {
        left_and_right(ui, |ui| name_label(ui, &title, strong), |ui| ui.label(caption(size)))
    });

    if let Some(confirmed) = importer.choices().confirmed(&group.key) {
        let efforts = match confirmed {
            StartingPoint::Entry(entry) => entry.mapping.sent_efforts(),
            model => model.efforts().to_vec(),
        };
        note(ui, Tone::Good, format!("Confirmed: {}", join(efforts)));
        if Button::link("Undo").accessible_name(format!("Unconfirm {title}")).clicked(ui) {
            // `None` takes the user's earlier choice back.
            importer.set_group_base(scene, &group.key, None);
            redraw(ui);
        }
        return;
    }

    // The list names no model, so show the reason for the row's status.
    if first_row.base().is_none() {
        prose(ui, caption(first_row.note()));
    }
    for suggestion in importer.suggestions(scene, first_row).iter().take(MAX_SUGGESTIONS) {
        suggestion_button(ui, first_row, suggestion, actions);
    }
    ui.horizontal_wrapped(|ui| group_links(ui, first_row, &title, actions));
}

/// Draws a button that opens the "Choose the model" dialog with `suggestion` chosen already.
fn suggestion_button(ui: &mut Ui, row: &Row, suggestion: &StartingPoint, actions: &Actions) {
    let label = match suggestion {
        StartingPoint::Entry(entry) if entry.scope == *row.scope() => Shown::from("Its entry is right…"),
        _ => Shown::from("It runs ") + &Shown::name(suggestion.name()) + "…",
    };
    if Button::new(label).small().clicked(ui) {
        actions.push(Action::ChooseModelForGroup(Box::new(row.clone()), Some(suggestion.clone())));
    }
}

/// Draws the links for choosing any model for the group of `row`, or leaving that group out for good.
fn group_links(ui: &mut Ui, row: &Row, title: &Shown, actions: &Actions) {
    let choose_link =
        Button::link("Choose the model…").accessible_name(format!("Choose the model for {title}"));
    if choose_link.clicked(ui) {
        let no_suggestion = None;
        actions.push(Action::ChooseModelForGroup(Box::new(row.clone()), no_suggestion));
    }

    let leave_out_link = Button::link("Needs no entry")
        .accessible_name(format!("Needs no entry: {title}"))
        .tooltip("Leave it out from now on. This is noted in modelcap.toml, beside the catalog.");
    if leave_out_link.clicked(ui) {
        actions.push(Action::NeedsNoEntry(row.group_key().pattern()));
    }
}

/// Counts the orphans, which are the catalog's entries that are in none of the lists. If the Sync button
/// wouldn't remove them, it says why.
fn orphans_section(ui: &mut Ui, scene: &Scene, importer: &Importer, import: &Import) {
    let Some(heading) = import.orphans_heading() else { return };

    section_heading(ui, "In no list");
    // The heading is worded to introduce a list, so it ends in a colon.
    prose(ui, muted(format!("{}. See the end of the table.", heading.trim_end_matches(':'))));
    if let Some(reason) = importer.ticked(scene).sync.kept_note() {
        note(ui, Tone::Neutral, reason);
    }
}
