//! The bar at the bottom of the window. On the left it has a *verdict*, such as "Eigent accepts this file".
//! On the right it has the release of Eigent whose rules apply, the catalog that this machine's Eigent uses,
//! and a link such as "Apply…" that changes that catalog.
//!
//! While the page is about the setup of a customer who has asked for support, the bar shows the verdict on
//! the customer's catalog, and their release, instead.

use egui::{Panel, Response, Spinner, Ui};

use super::actions::Actions;
use super::commands::{Command, RELEASES};
use super::menus;
use super::status_verdict::{Verdict, verdict_on_customers_catalog, verdict_on_open_file};
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::doctor::UpdateReason;
use crate::tools::explain::CustomerSetup;
use crate::window::state::{Action, Navigation, Page, Scene, Session, UseHere};
use crate::window::theme::{SMALL, STATUS_HEIGHT, colors, padding, room_for, space};
use crate::window::widgets::{
    Button, body, caption, elided, filled_frame, from_the_right, icon, menu, muted, put_last_in_tab_order,
    row_of_height,
};

/// Shows the bar. `customer` is the setup that the page is about, if it is about a customer's.
pub fn show(ui: &mut Ui, scene: &Scene, customer: Option<&CustomerSetup>, actions: &Actions) {
    let frame = filled_frame(colors(ui).panel, padding(space::SNUG, 0.0));
    let panel = Panel::bottom("status").exact_size(STATUS_HEIGHT).resizable(false).frame(frame);
    panel.show(ui, |ui| {
        put_last_in_tab_order(ui);
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        row_of_height(ui, ui.available_height(), |ui| {
            show_left_side(ui, scene, customer, actions);
            from_the_right(ui, |ui| show_right_side(ui, scene, customer, actions));
        });
    });
}

fn show_left_side(ui: &mut Ui, scene: &Scene, customer: Option<&CustomerSetup>, actions: &Actions) {
    let is_about_open_file = !matches!(scene.page, Page::Explain | Page::Start);
    if let Some(customer) = customer {
        show_verdict(ui, &verdict_on_customers_catalog(customer));
    } else if is_about_open_file {
        show_open_file(ui, scene.session, actions);
    }
}

/// Shows the verdict on the open file and its number of warnings. A bad verdict and the number are buttons
/// that open the list of problems.
fn show_open_file(ui: &mut Ui, session: &Session, actions: &Actions) {
    let opens_the_list = true;
    let verdict = verdict_on_open_file(session);
    if verdict.tone == Tone::Bad {
        let button = Button::new(&verdict.text)
            .icon(verdict.tone.icon())
            .toned(verdict.tone)
            .small()
            .tooltip("Show the problems");
        actions.button(ui, button, || Navigation::ShowProblems(opens_the_list));
    } else {
        show_verdict(ui, &verdict)
            .on_hover_text("Checked after every edit, by the rules that Eigent loads it by");
    }

    let warning_count = session.checked.report.warnings();
    if warning_count > 0 {
        let button = Button::new(count(warning_count, "warning", "warnings"))
            .small()
            .toned(Tone::Warn);
        actions.button(ui, button, || Navigation::ShowProblems(opens_the_list));
    }
}

fn show_verdict(ui: &mut Ui, verdict: &Verdict) -> Response {
    let color = verdict.tone.color(ui);
    ui.add_space(space::TIGHT);
    icon(ui, verdict.tone.icon(), color);
    elided(ui, body(&verdict.text).font(SMALL).color(color))
}

/// Shows the right side, from its right end. Unless a dialog is open, the progress of a job takes the place
/// of everything else there.
fn show_right_side(ui: &mut Ui, scene: &Scene, customer: Option<&CustomerSetup>, actions: &Actions) {
    if !scene.has_dialog
        && let Some(progress) = scene.jobs.progress()
    {
        let cancel_link = Button::link("Cancel").accessible_name("Cancel reading");
        actions.button(ui, cancel_link, || Action::CancelLoading);
        elided(ui, muted(progress).font(SMALL));
        ui.add(Spinner::new().size(SMALL.size));
    } else if let Some(customer) = customer {
        elided(ui, caption(format!("Their release: {}", customer.rules)));
    } else if scene.page != Page::Explain {
        show_update_or_apply_link(ui, scene, actions);
        show_catalog_in_use(ui, scene, actions);
        show_release_menu(ui, scene, actions);
    }
}

/// Shows a link that updates this machine's copy of the team's catalog if an update is waiting, or else a
/// link that applies the open file, which makes this machine's Eigent use it.
fn show_update_or_apply_link(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    if waiting_update(scene.session).is_some() {
        let link = Button::link("Update").accessible_name("Update this machine now");
        actions.button(ui, link, || Action::UpdateMachine);
        return;
    }

    let has_something_to_apply = match scene.session.use_here {
        // Eigent uses the open file already, or does so but for some changes that have to wait.
        UseHere::This | UseHere::Partly => false,
        UseHere::NoEigent => false,
        UseHere::AsSaved | UseHere::BuiltIn | UseHere::Another | UseHere::Broken => true,
    };
    if !has_something_to_apply || !Command::ApplyHere.is_enabled(scene) || scene.page == Page::Start {
        return;
    }
    let link = Button::link("Apply…")
        .accessible_name(Command::ApplyHere.label())
        .tooltip("Make this machine's Eigent use this catalog");
    menus::command_button(ui, scene, Command::ApplyHere, link, actions);
}

/// Why this machine's copy of the team's catalog is due for an update, if it is.
fn waiting_update(session: &Session) -> Option<UpdateReason> {
    session.deployed.source_status.update
}

/// Says which catalog this machine uses, once its settings have been read. A click opens Doctor.
fn show_catalog_in_use(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    const TOOLTIP: &str =
        "Check which catalog this machine's Eigent reads, and whether anything is wrong with it";

    let session = scene.session;
    if session.deployed.is_pending {
        return;
    }
    let button = Button::new(catalog_in_use_label(session)).small().tooltip(TOOLTIP);
    let button = if session.use_here == UseHere::Broken {
        button.icon(Tone::Bad.icon()).toned(Tone::Bad)
    } else {
        button.quiet()
    };
    menus::command_button(ui, scene, Command::Doctor, button, actions);
}

/// Announces an update that brings something new, or else says which catalog this machine's Eigent uses.
fn catalog_in_use_label(session: &Session) -> &'static str {
    match waiting_update(session) {
        Some(UpdateReason::SourceChanged) => return "The team's catalog has changed",
        Some(UpdateReason::NoLongerWaiting) => return "An update is ready for this machine",
        // A repair brings nothing new: this machine's copy of the catalog is missing or broken.
        Some(UpdateReason::Repair) | None => {}
    }
    // Eigent uses what is open, but that is the built-in catalog. The usual label wouldn't say so.
    if session.use_here.is_open_file() && session.is_built_in() {
        return UseHere::BuiltIn.label();
    }
    session.use_here.label()
}

/// Shows the menu for choosing a release. With enough room, its label also says how the release is known.
fn show_release_menu(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let rules = scene.rules();
    let is_roomy = ui.available_width() > room_for::RELEASE_BASIS;
    let label = if is_roomy { rules.to_string() } else { format!("Eigent {}", rules.release().label) };

    let button = Button::new(&label)
        .accessible_name("Eigent release")
        .tooltip("The version of Eigent whose rules Modelcap follows")
        .quiet()
        .small()
        .drop_down();
    menu(ui, button, |ui| menus::command_items(ui, scene, &[&RELEASES, &[Command::LocateEigent]], actions));
}
