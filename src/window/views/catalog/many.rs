//! Several entries at once: one form for them all, and what has happened to them.

use egui::Ui;

use super::flags::Flag;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::document::Edit;
use crate::catalog::impact::ChangeKind;
use crate::catalog::proposal::{Common, Proposal};
use crate::upstream::eigent::{Field, Transport};
use crate::window::state::Scene;
use crate::window::theme::{TEXT_HEIGHT, space};
use crate::window::views::actions::Actions;
use crate::window::views::entry_controls::EntryControls;
use crate::window::views::resume;
use crate::window::widgets::{
    bright, caption, line, muted, name_and_note, note, prose, section, tight, title,
};

pub fn form(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let slots = scene.place.selection.slots(scene.session);
    let valid: Vec<_> = slots.iter().filter_map(|slot| Some((slot.id, slot.reading.entry()?))).collect();
    ui.label(title(format!("{} entries", slots.len())));
    prose(ui, muted("A change here goes to all of them, as one undo step."));
    if valid.len() < slots.len() {
        let invalid = count(slots.len() - valid.len(), "invalid entry is", "invalid entries are");
        note(ui, Tone::Warn, format!("{invalid} left as written."));
    }
    ui.add_space(space::TIGHT);
    let Some(common) = Common::of(valid.iter().map(|(_, entry)| &***entry)) else { return };
    if let Some(edit) = EntryControls::Many(&common).show(ui) {
        // Only some of them may have the transport that is chosen for all.
        let chosen = match &edit {
            Edit::Set(Field::DefaultTransport | Field::ToolsTransport, value) => {
                value.as_str().and_then(Transport::parse)
            }
            _ => None,
        };
        let edits: Vec<_> = chosen
            .map(|transport| Edit::Transport(transport, true))
            .into_iter()
            .chain([edit])
            .collect();
        out.push(Proposal::edit(valid.iter().map(|(id, _)| *id), edits));
    }
}

fn flag(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let session = scene.session;
    let changes = scene
        .place
        .selection
        .slots(session)
        .into_iter()
        .filter_map(|slot| session.change_of(slot));
    let scopes: Vec<_> = changes
        .filter(|it| it.kind() == ChangeKind::Changed && it.blocks())
        .map(|it| it.scope())
        .collect();
    if !scopes.is_empty() {
        let revert =
            Proposal::restore(scopes.iter().copied(), &session.baseline().document, &session.document);
        Flag::new(session, scopes).revert("Revert the selection", revert).show(ui, out);
    }
}

pub fn summary(ui: &mut Ui, scene: &Scene, out: &Actions) {
    const MAX_NAMED: usize = 40;
    let session = scene.session;
    let slots = scene.place.selection.slots(session);
    flag(ui, scene, out);
    section(ui, "Selected");
    tight(ui, |ui| {
        for slot in slots.iter().take(MAX_NAMED) {
            let (platform, model) = slot.reading.names();
            line(ui, TEXT_HEIGHT, |ui| {
                name_and_note(ui, Shown::name(model), caption(Shown::name(platform)), bright)
            });
        }
        resume::more(ui, slots.len(), MAX_NAMED);
    });
}
