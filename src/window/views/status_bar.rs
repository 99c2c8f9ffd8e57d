//! The bar at the bottom of the window. On the left it says whether Eigent accepts the open file. On the
//! right it shows the release of Eigent whose rules apply, and which catalog this machine's Eigent uses
//! (`session.use_here`).
//!
//! While the page is about the setup of a customer who has asked for support, the bar shows the customer's
//! catalog and release instead.

use egui::{Panel, Response, Spinner, Ui};

use super::actions::Actions;
use super::commands::{Command, RELEASES};
use super::menus;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::doctor::UpdateReason;
use crate::tools::explain::{CatalogUse, CustomerSetup};
use crate::window::state::{Action, Navigation, Page, Scene, Session, UseHere};
use crate::window::theme::{SMALL, STATUS_HEIGHT, colors, padding, room_for, space};
use crate::window::widgets::{
    Button, body, caption, elided, filled_frame, from_the_right, icon, menu, muted, put_last_in_tab_order,
    row_of_height,
};

/// What the bar says of a catalog or an override.
struct Verdict {
    tone: Tone,
    text: String,
}

impl Verdict {
    fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into() }
    }

    fn show(&self, ui: &mut Ui) -> Response {
        let color = self.tone.color(ui);
        ui.add_space(space::TIGHT);
        icon(ui, self.tone.icon(), color);
        elided(ui, body(&self.text).font(SMALL).color(color))
    }
}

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
        verdict_on_customers_catalog(customer).show(ui);
    } else if is_about_open_file {
        show_open_file(ui, scene.session, actions);
    }
}

/// Shows the right side, from its right end. Unless a dialog is open, the progress of a job takes the place
/// of everything else there.
fn show_right_side(ui: &mut Ui, scene: &Scene, customer: Option<&CustomerSetup>, actions: &Actions) {
    if !scene.has_dialog
        && let Some(progress) = scene.jobs.progress()
    {
        actions
            .button(ui, Button::link("Cancel").accessible_name("Cancel reading"), || Action::CancelLoading);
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
        verdict
            .show(ui)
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

fn verdict_on_open_file(session: &Session) -> Verdict {
    let report = &session.checked.report;
    let is_catalog = session.document.is_catalog();

    if !session.rules.release().reads_catalogs {
        return Verdict::new(Tone::Warn, "This Eigent ignores catalogs and overrides");
    }
    if report.is_rejected() && is_catalog {
        return Verdict::new(Tone::Bad, "Eigent rejects this file, so every model fails");
    }
    if report.is_rejected() {
        return Verdict::new(Tone::Bad, "Eigent rejects this override");
    }
    if report.failing_entries > 0 {
        let entries_fail = count(report.failing_entries, "entry fails", "entries fail");
        return Verdict::new(Tone::Bad, format!("Accepted, but {entries_fail} every task"));
    }
    if is_catalog {
        Verdict::new(Tone::Good, "Eigent accepts this file")
    } else {
        Verdict::new(Tone::Good, "Eigent accepts this override")
    }
}

fn verdict_on_customers_catalog(customer: &CustomerSetup) -> Verdict {
    if !customer.rules.release().reads_catalogs {
        return Verdict::new(Tone::Warn, "Their Eigent ignores catalogs");
    }
    if customer.is_catalog_rejected {
        return Verdict::new(Tone::Bad, "Their Eigent can't load its catalog, so every model fails");
    }

    let Some(name) = &customer.catalog_name else {
        let text = match customer.catalog_use {
            CatalogUse::BuiltIn => "Their Eigent reads its built-in catalog",
            CatalogUse::Unseen => "Their Eigent reads a catalog that the case lacks",
            CatalogUse::Assumed | CatalogUse::Theirs => "Assuming Eigent's built-in catalog",
        };
        return Verdict::new(Tone::Neutral, text);
    };
    if customer.failing_entries > 0 {
        let entries_fail = count(customer.failing_entries, "entry fails", "entries fail");
        return Verdict::new(Tone::Warn, format!("In their {name}, {entries_fail} every task"));
    }
    // This isn't green, because a valid catalog may still be the cause of the customer's trouble.
    Verdict::new(Tone::Neutral, format!("Eigent accepts their {name}"))
}

/// Shows a link that updates this machine's copy of the team's catalog if an update is waiting, or else a
/// link that applies the open file, which makes this machine's Eigent use it.
fn show_update_or_apply_link(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    if scene.session.deployed.following.update.is_some() {
        let link = Button::link("Update").accessible_name("Update this machine now");
        actions.button(ui, link, || Action::UpdateMachine);
        return;
    }

    // `This` means that Eigent uses the open file. `Partly` means that the file was applied already, and some
    // of its changes are waiting.
    let has_nothing_to_apply =
        matches!(scene.session.use_here, UseHere::This | UseHere::Partly | UseHere::NoEigent);
    if has_nothing_to_apply || !Command::ApplyHere.is_enabled(scene) || scene.page == Page::Start {
        return;
    }
    let link = Button::link("Apply…")
        .accessible_name(Command::ApplyHere.label())
        .tooltip("Make this machine's Eigent use this catalog");
    menus::command_button(ui, scene, Command::ApplyHere, link, actions);
}

/// Says which catalog this machine uses, once its settings have been read. A click checks its Eigent.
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

fn catalog_in_use_label(session: &Session) -> &'static str {
    match session.deployed.following.update {
        Some(UpdateReason::SourceChanged) => return "The team's catalog has changed",
        Some(UpdateReason::CanGoNow) => return "An update is ready for this machine",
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
