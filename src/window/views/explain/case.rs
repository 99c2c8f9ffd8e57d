//! The customer's things, and the facts that are taken from them.

use egui::{Margin, Panel, Ui};

use super::log;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::explain::{Case, CaseFact, Complaint, Explanation, LogPosition, Piece, PieceKind};
use crate::upstream::eigent::Release;
use crate::window::state::{Action, Explainer, PromptKind, Scene, Viewpoint};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, TEXT_HEIGHT, column, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::names;
use crate::window::widgets::{
    Button, EmptyState, Icon, List, TextField, at_end, bright, canvas, caption, cell, elided, is_submitted,
    line, muted, name_label, note, select, sides, strong,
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
    let explanation = explained.get(explainer.selected);
    let latest = explainer.case().pieces().len().checked_sub(1).map(|piece| LogPosition { piece, line: 1 });
    if explainer.viewpoint.is_none() {
        let place = explanation.and_then(|explanation| explanation.places.last().copied()).or(latest);
        explainer.viewpoint = place.map(|place| Viewpoint { place, is_new: true });
    }
    pieces(ui, explainer);
    catalogs(ui, scene, explainer);
    let frame = canvas(Margin { top: space::GROUP as i8, ..Margin::ZERO });
    let bottom = Panel::bottom("facts").resizable(false).show_separator_line(false).frame(frame);
    bottom.show(ui, |ui| facts(ui, scene, explainer, explanation));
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

/// Which of two catalogs is taken for the current one, or the way to add the open one.
fn catalogs(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer) {
    let (case, session) = (explainer.case(), scene.session);
    match [PieceKind::Catalog, PieceKind::EarlierCatalog]
        .map(|kind| case.find(kind).map(|piece| piece.name.clone()))
    {
        [Some(now), Some(earlier)] => line(ui, TEXT_HEIGHT, |ui| {
            sides(
                ui,
                |ui| elided(ui, caption(format!("Now {now}, before {earlier}"))),
                |ui| {
                    if Button::link("Swap").name("Swap the catalogs").clicked(ui) {
                        explainer.change_pieces(Case::swap_catalogs);
                        redraw(ui);
                    }
                },
            );
        }),
        [None, _]
            if session.path.is_some()
                && session.document.is_catalog()
                && Button::link(format!("Add the open {} as their catalog", session.name)).clicked(ui) =>
        {
            explainer.add(vec![Piece::document(&session.name, session.document.clone())]);
            redraw(ui);
        }
        _ => {}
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
        _ => document(ui, &piece, out),
    }
}

fn document(ui: &mut Ui, piece: &Piece, out: &Actions) {
    EmptyState::new(Icon::FileJson, piece.kind().label(), &piece.summary()).show_with(ui, |ui| {
        if let Some(document) = piece.as_document() {
            out.button(ui, Button::new("Open a copy in Edit"), || {
                Action::OpenCopy(piece.name.clone(), Box::new(document.clone()))
            });
        }
    });
}

/// Each shows what the case says, and where from, until something else is set.
fn facts(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, explanation: Option<&Explanation>) {
    let found = explanation.map(|explanation| &explanation.facts);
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
    let mut complaint = explainer.case().complaint;
    row("They say", None, &mut |ui| {
        let said = Complaint::SYMPTOMS
            .into_iter()
            .chain(Complaint::NOTICES)
            .map(|it| (Some(it), it.label().to_owned()));
        select(
            ui,
            "What they describe",
            ui.available_width(),
            &mut complaint,
            [(None, "Only what they sent".to_owned())].into_iter().chain(said),
        );
    });
    let origin = found.map(|facts| facts.release.origin.label());
    let catalog = explanation.map_or(scene.rules().built_in(), |explanation| &explanation.setup.catalog);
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
            catalog,
            &mut chosen.platform,
        );
    });
    row("Model", model.map(|fact| fact.origin.label()), &mut |ui| {
        let hint = hint(model);
        let field = TextField::new("explain", "Model").hint(&hint).width(width);
        names::model(ui, field, catalog, &mut chosen.platform, &mut chosen.model);
    });
    if (&chosen, complaint) != (&explainer.case().chosen, explainer.case().complaint) {
        explainer.change(|case| (case.chosen, case.complaint) = (chosen, complaint));
        redraw(ui);
    }
}
