//! The bar at the bottom: Eigent's verdict on the open file, the release, and this machine.

use egui::{Panel, Response, Ui};

use super::actions::Actions;
use super::commands::{Command, RELEASES};
use super::menus;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::doctor::Update;
use crate::tools::explain::{CatalogUse, CustomerSetup};
use crate::window::state::{Action, Navigation, Page, Scene, Session, UseHere};
use crate::window::theme::{SMALL, STATUS_HEIGHT, colors, padding, room_for, space};
use crate::window::widgets::{
    Button, at_end, body, caption, elided, icon, line, menu, muted, surface, tab_here_last,
};

/// While the page is about a customer, it says nothing of the open file or of this machine.
pub fn show(ui: &mut Ui, scene: &Scene, theirs: Option<&CustomerSetup>, out: &Actions) {
    let right = |ui: &mut Ui| match (scene.jobs.progress().filter(|_| !scene.has_dialog), theirs) {
        (Some(label), _) => {
            out.button(ui, Button::link("Cancel").name("Cancel reading"), || Action::CancelLoading);
            elided(ui, muted(label).font(SMALL));
            ui.add(egui::Spinner::new().size(SMALL.size));
        }
        (None, Some(theirs)) => _ = elided(ui, caption(format!("Their release: {}", theirs.rules))),
        (None, None) if scene.page == Page::Explain => {}
        (None, None) => {
            this_machine(ui, scene, out);
            release(ui, scene, out);
        }
    };
    let frame = surface(colors(ui).panel, padding(space::SNUG, 0.0));
    Panel::bottom("status")
        .exact_size(STATUS_HEIGHT)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            tab_here_last(ui);
            ui.spacing_mut().item_spacing.x = space::TIGHT;
            line(ui, ui.available_height(), |ui| {
                match theirs {
                    Some(theirs) => customers_catalog(ui, theirs),
                    None if matches!(scene.page, Page::Explain | Page::Start) => {}
                    None => open_file(ui, scene.session, out),
                }
                at_end(ui, right);
            });
        });
}

fn status(ui: &mut Ui, tone: Tone, text: &str) -> Response {
    ui.add_space(space::TIGHT);
    icon(ui, tone.icon(), tone.color(ui));
    elided(ui, body(text).font(SMALL).color(tone.color(ui)))
}

/// What comes of the open document, from Eigent's verdict to the client's.
fn verdict(session: &Session) -> (Tone, String) {
    let (report, is_catalog) = (&session.checked.report, session.document.is_catalog());
    let (tone, text) = match report.failing_entries {
        _ if !session.rules.release().reads_catalogs => {
            (Tone::Warn, "This Eigent ignores catalogs and overrides")
        }
        _ if report.is_rejected() && is_catalog => {
            (Tone::Bad, "Eigent rejects this file, so every model fails")
        }
        _ if report.is_rejected() => (Tone::Bad, "Eigent rejects this override"),
        0 if is_catalog => (Tone::Good, "Eigent accepts this file"),
        0 => (Tone::Good, "Eigent accepts this override"),
        n => {
            return (
                Tone::Bad,
                format!("Accepted, but {} every task", count(n, "entry fails", "entries fail")),
            );
        }
    };
    (tone, text.to_owned())
}

fn open_file(ui: &mut Ui, session: &Session, out: &Actions) {
    let ((tone, text), report) = (verdict(session), &session.checked.report);
    let problems = || Navigation::ShowProblems(true);
    if tone == Tone::Bad {
        out.button(
            ui,
            Button::new(&text)
                .icon(tone.icon())
                .toned(tone)
                .small()
                .tooltip("Show the problems"),
            problems,
        );
    } else {
        status(ui, tone, &text)
            .on_hover_text("Checked after every edit, by the rules that Eigent loads it by");
    }
    if let warnings @ 1.. = report.warnings() {
        out.button(
            ui,
            Button::new(count(warnings, "warning", "warnings")).small().toned(Tone::Warn),
            problems,
        );
    }
}

/// From the right: whether the open file is in use here, and the way to make it so.
fn this_machine(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let use_here = scene.session.use_here;
    let update = scene.session.found.following.update;
    if update.is_some() {
        out.button(ui, Button::link("Update").name("Update this machine now"), || Action::UpdateMachine);
    } else if !matches!(use_here, UseHere::This | UseHere::Partly | UseHere::NoEigent)
        && Command::ApplyHere.is_enabled(scene)
        && scene.page != Page::Start
    {
        menus::button(
            ui,
            scene,
            Command::ApplyHere,
            Button::link("Apply…")
                .name(Command::ApplyHere.label())
                .tooltip("Make this machine's Eigent use this catalog"),
            out,
        );
    }
    let label = match update {
        Some(Update::SourceChanged) => "The team's catalog has changed",
        Some(Update::CanGoNow) => "An update is ready for this machine",
        // The built-in catalog has no file for the usual words to be about.
        _ if use_here.is_this() && scene.session.is_built_in() => UseHere::BuiltIn.label(),
        Some(Update::Repair) | None => use_here.label(),
    };
    let button = Button::new(label)
        .small()
        .tooltip("Check which catalog this machine's Eigent reads, and whether anything is wrong with it");
    let button = if use_here == UseHere::Broken {
        button.icon(Tone::Bad.icon()).toned(Tone::Bad)
    } else {
        button.quiet()
    };
    if !scene.session.found.is_pending {
        menus::button(ui, scene, Command::Doctor, button, out);
    }
}

fn release(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let rules = scene.rules();
    let is_roomy = ui.available_width() > room_for::RELEASE_BASIS;
    let label = if is_roomy { rules.to_string() } else { format!("Eigent {}", rules.release().label) };
    let button = Button::new(&label).name("Eigent release").quiet().small().opens();
    menu(ui, button.tooltip("The version of Eigent whose rules Modelcap follows"), |ui| {
        menus::groups(ui, scene, &[&RELEASES, &[Command::LocateEigent]], out);
    });
}

fn customers_catalog(ui: &mut Ui, theirs: &CustomerSetup) {
    let (tone, text) = match &theirs.catalog_name {
        _ if !theirs.rules.release().reads_catalogs => {
            (Tone::Warn, "Their Eigent ignores catalogs".to_owned())
        }
        _ if theirs.is_rejected => {
            (Tone::Bad, "Their Eigent can't load its catalog, so every model fails".to_owned())
        }
        Some(name) if theirs.failing_entries > 0 => {
            let entries = count(theirs.failing_entries, "entry fails", "entries fail");
            (Tone::Warn, format!("In their {name}, {entries} every task"))
        }
        // Valid is not the same as right, and the case may show that it isn't.
        Some(name) => (Tone::Neutral, format!("Eigent accepts their {name}")),
        None => {
            let text = match theirs.catalog_use {
                CatalogUse::BuiltIn => "Their Eigent reads its built-in catalog",
                CatalogUse::Unseen => "Their Eigent reads a catalog that the case lacks",
                CatalogUse::Assumed | CatalogUse::Theirs => "Assuming Eigent's built-in catalog",
            };
            (Tone::Neutral, text.to_owned())
        }
    };
    status(ui, tone, &text);
}
