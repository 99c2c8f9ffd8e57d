//! The customer's things, and the facts that are taken from them.

use egui::{Margin, Panel, Ui};

use super::log;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::explain::{Case, CaseFact, FactOrigin, Facts, LogPosition, Piece, PieceKind};
use crate::upstream::eigent::{Basis, Release};
use crate::window::state::{Action, Explainer, PromptKind, Scene, Viewpoint};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, column, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::names;
use crate::window::widgets::{
    Button, Checkbox, EmptyState, Icon, List, TextField, at_end, bright, canvas, caption, cell, elided,
    is_submitted, line, muted, name_label, note, select, sides, strong,
};

pub fn message_field() -> TextField<'static> {
    TextField::new("explain", "The error text").hint("Paste anywhere, or type here and press Enter")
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
    let response = message_field().show(ui, &mut explainer.typed);
    if is_submitted(ui, &response) {
        let typed = std::mem::take(&mut explainer.typed);
        explainer.paste(&typed);
    }
    explainer.refusal.iter().for_each(|refusal| note(ui, Tone::Bad, refusal));
    let explained = explainer.explained(scene);
    let explanation = explained.get(explainer.selected).map(|one| &one.explanation);
    let latest = explainer.case().pieces().len().checked_sub(1).map(|piece| LogPosition { piece, line: 1 });
    if explainer.viewpoint.is_none() {
        let place = explanation.and_then(|explanation| explanation.places.last().copied()).or(latest);
        explainer.viewpoint = place.map(|place| Viewpoint { place, is_new: true });
    }
    pieces(ui, explainer);
    let frame = canvas(Margin { top: space::GROUP as i8, ..Margin::ZERO });
    let bottom = Panel::bottom("facts").resizable(false).show_separator_line(false).frame(frame);
    bottom.show(ui, |ui| facts(ui, scene, explainer, explanation.map(|explanation| &explanation.facts)));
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
        let line =
            pieces[piece].log().and_then(|log| log.mentions().last()).map_or(1, |mention| mention.line);
        explainer.viewpoint = Some(Viewpoint { place: LogPosition { piece, line }, is_new: true });
    }
    if let Some(index) = removed {
        explainer.change_pieces(|case| case.remove(index));
        redraw(ui);
    }
}

fn viewer(ui: &mut Ui, explainer: &mut Explainer, out: &Actions) {
    let Some(piece) =
        explainer.viewpoint.and_then(|at| explainer.case().pieces().get(at.place.piece)).cloned()
    else {
        return;
    };
    match (piece.log(), &mut explainer.viewpoint) {
        (Some(log), Some(viewpoint)) => log::show(ui, log, viewpoint),
        _ => document(ui, &piece, explainer, out),
    }
}

fn document(ui: &mut Ui, piece: &Piece, explainer: &mut Explainer, out: &Actions) {
    let has_two = explainer.case().pieces().iter().any(|piece| piece.kind() == PieceKind::EarlierCatalog);
    EmptyState::new(Icon::FileJson, piece.kind().label(), &piece.summary()).show_with(ui, |ui| {
        if let Some(document) = piece.as_document() {
            out.button(ui, Button::new("Open a copy in Edit"), || {
                Action::OpenCopy(piece.name.clone(), Box::new(document.clone()))
            });
        }
        if has_two
            && piece.kind() != PieceKind::Override
            && Button::link("Swap the earlier and the later catalog").clicked(ui)
        {
            explainer.change_pieces(Case::swap_catalogs);
            redraw(ui);
        }
    });
}

/// Each shows what the case says, and where from, until something else is set.
fn facts(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, found: Option<&Facts>) {
    let mut chosen = explainer.case().chosen.clone();
    let width = (ui.available_width() - column::SHORT_LABEL - space::GROUP) * 0.58;
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    let mut row = |label: &str, origin: Option<Shown>, control: &mut dyn FnMut(&mut Ui)| {
        line(ui, CONTROL_HEIGHT, |ui| {
            cell(ui, column::SHORT_LABEL, |ui| ui.label(muted(label)));
            control(ui);
            origin.map(|origin| elided(ui, caption(origin)))
        });
    };
    let origin = found.map(|facts| match &facts.release.origin {
        FactOrigin::Assumed if scene.rules().basis() == Basis::Chosen => "as in the status bar".into(),
        origin => origin.label(),
    });
    row("Eigent", origin, &mut |ui| {
        let taken = found.filter(|_| chosen.release.is_none());
        let unset = taken.map_or("From the case".to_owned(), |facts| {
            facts.version.as_ref().map_or(facts.release.value.label.to_owned(), Shown::to_string)
        });
        let options = Release::all().rev().map(|release| (Some(release), release.label.to_owned()));
        select(ui, "Their Eigent", width, &mut chosen.release, [(None, unset)].into_iter().chain(options));
    });
    let hint =
        |fact: Option<&CaseFact<String>>| fact.map_or("Not known".into(), |fact| Shown::name(&fact.value));
    let (platform, model) =
        (found.and_then(|facts| facts.platform.as_ref()), found.and_then(|facts| facts.model.as_ref()));
    row("Platform", platform.map(|fact| fact.origin.label()), &mut |ui| {
        let hint = hint(platform);
        names::platform(
            ui,
            TextField::new("explain", "Platform").hint(&hint).width(width),
            scene.catalog(),
            &mut chosen.platform,
        );
    });
    row("Model", model.map(|fact| fact.origin.label()), &mut |ui| {
        let hint = hint(model);
        let field = TextField::new("explain", "Model").hint(&hint).width(width);
        names::model(ui, field, scene.catalog(), &mut chosen.platform, &mut chosen.model);
    });
    let mut no_error = explainer.case().no_error;
    ui.spacing_mut().item_spacing.y = 0.0;
    if Checkbox::new("There is no error: the effort does nothing").show(ui, &mut no_error)
        || chosen != explainer.case().chosen
    {
        explainer.change(|case| (case.chosen, case.no_error) = (chosen, no_error));
        redraw(ui);
    }
    let has_own = explainer.case().pieces().iter().any(|piece| piece.kind() == PieceKind::Catalog);
    if Explainer::can_use_open_file(scene) && !has_own {
        let edits = if scene.session.is_edited() { ", with its unsaved edits" } else { "" };
        let (label, mut is_used) =
            (format!("They use the open file, {}{edits}", scene.session.name), !explainer.ignores_open_file);
        explainer.ignores_open_file ^= Checkbox::new(&label).show(ui, &mut is_used);
    }
}
