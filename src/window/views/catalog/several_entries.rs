//! What the Catalog page shows while several entries are selected: one form that edits them all, and a
//! summary that takes the place of "What Eigent sends".

use egui::Ui;

use super::digest_warning::DigestWarning;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::document::{Edit, WrittenEntry};
use crate::catalog::impact::ChangeKind;
use crate::catalog::proposal::{CommonSettings, Proposal};
use crate::upstream::eigent::{Entry, Field, Transport};
use crate::window::state::{Scene, Session};
use crate::window::theme::{TEXT_HEIGHT, space};
use crate::window::views::actions::Actions;
use crate::window::views::entry_controls::EntryControls;
use crate::window::views::resume;
use crate::window::widgets::{
    bright, caption, muted, name_and_note, note, prose, row_of_height, section_heading, tight_rows, title,
};

/// The summary names this many entries, and only counts the rest.
const MAX_NAMED: usize = 40;

/// Draws the controls for efforts and transports. An edit goes to each selected entry that is valid.
pub fn form(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let selected_entries = scene.place.selection.written_entries(scene.session);
    let mut valid_ids = Vec::new();
    let mut valid_entries: Vec<&Entry> = Vec::new();
    for written_entry in &selected_entries {
        if let Some(entry) = written_entry.parsed.entry() {
            valid_ids.push(written_entry.id);
            valid_entries.push(entry);
        }
    }

    ui.label(title(format!("{} entries", selected_entries.len())));
    prose(ui, muted("A change here goes to all of them, as one undo step."));
    let invalid_count = selected_entries.len() - valid_entries.len();
    if invalid_count > 0 {
        let subject = count(invalid_count, "invalid entry is", "invalid entries are");
        note(ui, Tone::Warn, format!("{subject} left as written."));
    }
    ui.add_space(space::TIGHT);

    let Some(common_values) = CommonSettings::of(valid_entries) else { return };
    if let Some(edit) = EntryControls::Many(&common_values).show(ui) {
        actions.push(Proposal::edit(valid_ids, with_needed_transport(edit)));
    }
}

/// Returns the edits that carry out `edit`. If `edit` chooses a transport (Chat Completions or Responses),
/// that transport is declared first, because some of the entries may not have it.
fn with_needed_transport(edit: Edit) -> Vec<Edit> {
    if let Edit::Set(Field::DefaultTransport | Field::ToolsTransport, value) = &edit
        && let Some(transport) = value.as_str().and_then(Transport::parse)
    {
        let is_declared = true;
        return vec![Edit::switch_transport(transport, is_declared), edit];
    }
    vec![edit]
}

/// Lists the selected entries, under a warning if some of their digests have changed. A digest is the
/// fingerprint of an entry that a task stores, and an interrupted task won't resume once it has changed.
pub fn summary(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let selected_entries = scene.place.selection.written_entries(scene.session);
    warn_of_changed_digests(ui, scene.session, &selected_entries, actions);

    section_heading(ui, "Selected");
    tight_rows(ui, |ui| {
        for written_entry in selected_entries.iter().take(MAX_NAMED) {
            let (platform, model) = written_entry.parsed.names();
            let platform = caption(Shown::name(platform));
            row_of_height(ui, TEXT_HEIGHT, |ui| name_and_note(ui, Shown::name(model), platform, bright));
        }
        resume::show_omitted_count(ui, selected_entries.len(), MAX_NAMED);
    });
}

fn warn_of_changed_digests(
    ui: &mut Ui,
    session: &Session,
    selected_entries: &[&WrittenEntry],
    actions: &Actions,
) {
    let scopes: Vec<_> = selected_entries
        .iter()
        .filter_map(|written_entry| session.change_of(written_entry))
        .filter(|change| change.kind() == ChangeKind::Changed && change.blocks_resume())
        .map(|change| change.scope())
        .collect();
    if scopes.is_empty() {
        return;
    }
    // The baseline is the version of the file that edits are compared with.
    let revert = Proposal::restore(scopes.iter().copied(), &session.baseline().document, &session.document);
    DigestWarning::new(session, scopes)
        .with_revert("Revert the selection", revert)
        .show(ui, actions);
}
