//! The customer's things.

use egui::Ui;

use super::{facts, log};
use crate::base::report::Tone;
use crate::tools::explain::{Case, LogPosition, Piece, PieceKind};
use crate::window::state::{Action, Explainer, PromptKind, Scene, Viewpoint};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, TEXT_HEIGHT};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, Icon, List, TextField, at_end, bright, caption, elided, is_submitted, line, muted, name_label,
    note, prose, select_all, sides, strong, take_focus_request,
};

pub fn message_field() -> TextField<'static> {
    TextField::new("explain", "The ticket").hint("Paste a ticket, or type and press Enter")
}

pub fn show(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, out: &Actions) {
    line(ui, CONTROL_HEIGHT, |ui| {
        ui.label(strong("The case"));
        at_end(ui, |ui| {
            out.button(ui, Button::new("New case").enabled(!explainer.is_empty()), || Action::NewCase);
            out.button(ui, Button::new("Add a file…").name("Add a file to the case").quiet(), || {
                Action::Ask(PromptKind::Case)
            });
        });
    });
    if !scene.has_dialog && take_focus_request(ui, &mut explainer.wants_focus) {
        select_all(ui, message_field().id(), &explainer.typed);
    }
    let response = message_field()
        .show(ui, &mut explainer.typed)
        .on_hover_text("What the customer wrote, an error or part of a log. You can add several.");
    if is_submitted(ui, &response) {
        let typed = std::mem::take(&mut explainer.typed);
        explainer.paste(&typed);
    }
    explainer.refusal.iter().for_each(|refusal| note(ui, Tone::Bad, refusal));
    let explained = explainer.explained(scene);
    let explanation = explained.get(explainer.selected);
    let latest = explainer
        .case()
        .pieces()
        .len()
        .checked_sub(1)
        .map(|piece| LogPosition { piece, line: 1 });
    if explainer.viewpoint.is_none() {
        let place = explanation
            .and_then(|explanation| explanation.places.last().copied())
            .or(latest);
        explainer.viewpoint = place.map(|place| Viewpoint { place, is_new: true });
    }
    pieces(ui, explainer);
    catalogs(ui, explainer);
    facts::show(ui, scene, explainer, explanation);
    viewer(ui, explainer, out);
}

fn pieces(ui: &mut Ui, explainer: &mut Explainer) {
    let pieces = explainer.case().pieces();
    if pieces.is_empty() {
        return;
    }
    let list =
        List::new("Pieces of the case", pieces.len()).selected(explainer.viewpoint.map(|at| at.place.piece));
    let (size, mut removed) =
        (egui::vec2(ui.available_width(), ROW_HEIGHT * pieces.len().min(4) as f32), None);
    let shown = ui.allocate_ui(size, |ui| {
        list.show(ui, |ui, index| {
            let piece = &pieces[index];
            let left = |ui: &mut Ui| {
                name_label(ui, &piece.name, bright);
                elided(ui, caption(piece.summary()))
            };
            sides(ui, left, |ui| {
                if Button::icon_only(Icon::X, format!("Remove {}", piece.name)).small().clicked(ui) {
                    removed = Some(index);
                }
            });
            format!("{}: {}", piece.kind().label(), piece.name)
        })
    });
    if let Some(piece) = shown.inner.picked {
        let line = pieces[piece]
            .log()
            .and_then(|log| log.mentions().last())
            .map_or(1, |mention| mention.line);
        explainer.viewpoint = Some(Viewpoint { place: LogPosition { piece, line }, is_new: true });
    }
    if let Some(index) = removed {
        explainer.change_pieces(|case| case.remove(index));
        redraw(ui);
    }
}

/// Which of two catalogs is taken for the current one.
fn catalogs(ui: &mut Ui, explainer: &mut Explainer) {
    let name = |kind| explainer.case().find(kind).map(|piece| piece.name.clone());
    let (Some(now), Some(earlier)) = (name(PieceKind::Catalog), name(PieceKind::EarlierCatalog)) else {
        return;
    };
    let swap = |ui: &mut Ui| {
        if Button::link("Swap").name("Swap the catalogs").clicked(ui) {
            explainer.change_pieces(Case::swap_catalogs);
            redraw(ui);
        }
    };
    line(ui, TEXT_HEIGHT, |ui| {
        sides(ui, |ui| elided(ui, caption(format!("Now {now}, before {earlier}"))), swap)
    });
}

fn viewer(ui: &mut Ui, explainer: &mut Explainer, out: &Actions) {
    let Some(piece) = explainer
        .viewpoint
        .and_then(|at| explainer.case().pieces().get(at.place.piece))
        .cloned()
    else {
        return;
    };
    match (piece.log(), &mut explainer.viewpoint) {
        (Some(log), Some(viewpoint)) => log::show(ui, log, viewpoint),
        _ => document(ui, &piece, out),
    }
}

fn document(ui: &mut Ui, piece: &Piece, out: &Actions) {
    prose(ui, muted(format!("{}: {}", piece.kind().label(), piece.summary())));
    if let Some(document) = piece.as_document() {
        out.button(ui, Button::new("Open a copy in Catalog"), || {
            Action::OpenCopy(piece.name.clone(), Box::new(document.clone()))
        });
    }
}
