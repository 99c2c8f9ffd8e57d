//! What surrounds every page: the toolbar, the status bar and the banners.

use std::time::Duration;

use egui::{Frame, Panel, Ui, vec2};

use super::actions::Actions;
use super::commands::{Command, RELEASES};
use super::menus;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::check::Code;
use crate::catalog::plan::Safety;
use crate::tools::doctor::Update;
use crate::tools::explain::{CatalogUse, CustomerSetup};
use crate::window::state::{Action, Disk, Navigation, Page, ReportTab, Scene, Session, Stamp, UseHere};
use crate::window::theme::{
    BANNER_HEIGHT, CONTROL_RADIUS, PAGE_TABS_WIDTH, SMALL, STATUS_HEIGHT, TEXT_HEIGHT, TOOLBAR_HEIGHT,
    colors, column, ends, padding, room_for, space,
};
use crate::window::widgets::{
    Button, Icon, Tab, at_end, badge, body, caption, elided, icon, line, menu, muted, name_label, sides,
    strong, surface, tabs,
};

pub fn toolbar(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let (session, is_roomy) = (scene.session, ui.available_width() >= room_for::PAGE_ICONS);
    let is_narrow = ui.available_width() < room_for::THREE_PANES;
    let frame = surface(colors(ui).panel, ends(space::TIGHT, space::PANEL));
    Panel::top("toolbar").exact_size(TOOLBAR_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        line(ui, ui.available_height(), |ui| {
            menus::bar(ui, scene, out);
            let centred = ui.max_rect().center().x - PAGE_TABS_WIDTH / 2.0 - ui.cursor().left();
            if is_roomy {
                ui.add_space(centred.max(0.0).round());
            } else {
                // The Edit menu and the Edit page would look like two of a kind.
                ui.add(egui::Separator::default().vertical().shrink(space::INSET));
            }
            let icons = [Icon::Pencil, Icon::ScanSearch, Icon::LifeBuoy, Icon::Import];
            let tab = |(page, icon): (Page, Icon)| {
                let tab = Tab::new(page, page.label());
                if is_roomy { tab.icon(icon) } else { tab }
            };
            if let Some(page) = tabs(ui, Some(scene.page), Page::ALL.into_iter().zip(icons).map(tab)) {
                out.push(Action::Show(page));
            }
            at_end(ui, |ui| {
                ui.spacing_mut().item_spacing.x = space::HAIR;
                let is_due = session.is_unsaved() && scene.page == Page::Edit;
                let label = if session.path.is_none() { "Save a copy…" } else { "Save" };
                menus::button(ui, scene, Command::Save, Button::new(label).primary_if(is_due), out);
                ui.add_space(space::TIGHT);
                // The Edit menu has these, and the window's title has the name.
                if is_narrow {
                    return menus::icon_button(ui, scene, Command::Palette, Icon::Search, out);
                }
                menus::icon_button(ui, scene, Command::Redo, Icon::Redo2, out);
                menus::icon_button(ui, scene, Command::Undo, Icon::Undo2, out);
                menus::icon_button(ui, scene, Command::Palette, Icon::Search, out);
                ui.spacing_mut().item_spacing.x = space::GROUP;
                ui.add_space(space::GROUP);
                file_name(ui, session);
            });
        });
    });
}

fn file_name(ui: &mut Ui, session: &Session) {
    if session.is_unsaved() {
        badge(ui, Tone::Accent, "edited");
    }
    let response = name_label(ui, &session.name, strong);
    if let Some(path) = &session.path {
        response.on_hover_text(Shown::path(path));
    }
}

/// What comes of the open document, from Eigent's verdict to the client's.
fn verdict(session: &Session) -> (Tone, String) {
    let (report, is_catalog) = (&session.checked.report, session.document.is_catalog());
    let (tone, text) = match report.failing_entries {
        _ if !session.rules.release().reads_catalogs => {
            (Tone::Warn, "This Eigent ignores catalogs and overrides")
        }
        _ if report.is_refused() && is_catalog => {
            (Tone::Bad, "Eigent refuses this file, so every model fails")
        }
        _ if report.is_refused() => (Tone::Bad, "Eigent refuses this override"),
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

fn tallies(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let session = scene.session;
    let show = |tab| move || Navigation::Report(Some(tab));
    let (tone, text) = verdict(session);
    out.button(ui, Button::new(&text).icon(tone.icon()).toned(tone).small(), show(ReportTab::Problems));
    if let warnings @ 1.. = session.checked.report.warnings() {
        out.button(
            ui,
            Button::new(count(warnings, "warning", "warnings")).small().toned(Tone::Warn),
            show(ReportTab::Problems),
        );
    }
    let (plan, judgement) = (&session.plan, &session.judgement);
    let text = match judgement.safety {
        _ if plan.is_refused => return,
        Safety::Safe if plan.entries.is_empty() => return,
        safety if plan.is_accepted() => format!("Plan: {}, accepted", safety.label()),
        Safety::Harmful if plan.stranded() > 0 => {
            format!("{} won't resume", count(plan.stranded(), "task", "tasks"))
        }
        safety => format!("Plan: {}", safety.label()),
    };
    out.button(
        ui,
        Button::new(text).icon(judgement.tone.icon()).toned(judgement.tone).small(),
        show(ReportTab::Plan),
    );
}

/// From the right: whether the open file is in use here, and the way to make it so.
fn this_machine(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let use_here = scene.session.use_here;
    let update = scene.session.found.following.update;
    if update.is_some() {
        out.button(ui, Button::link("Update").name("Update this machine now"), || Action::UpdateMachine);
    } else if !matches!(use_here, UseHere::This | UseHere::Partly | UseHere::NoEigent)
        && Command::ApplyHere.is_enabled(scene)
    {
        menus::button(
            ui,
            scene,
            Command::ApplyHere,
            Button::link("Apply…").name(Command::ApplyHere.label()),
            out,
        );
    }
    let label = match update {
        Some(Update::SourceChanged) => "The team's catalog has changed",
        Some(Update::CanGoNow) => "An update is ready for this machine",
        Some(Update::Repair) | None => use_here.label(),
    };
    let button = Button::new(label).small();
    let button = if use_here == UseHere::Broken {
        button.icon(Tone::Bad.icon()).toned(Tone::Bad)
    } else {
        button.quiet()
    };
    if !scene.session.found.is_pending {
        menus::button(ui, scene, Command::Doctor, button, out);
    }
}

/// From the right: this machine, the release, then the baseline.
fn choices(ui: &mut Ui, scene: &Scene, out: &Actions) {
    this_machine(ui, scene, out);
    let rules = scene.rules();
    let is_roomy = ui.available_width() > room_for::RELEASE_BASIS;
    let label = if is_roomy { rules.to_string() } else { format!("Eigent {}", rules.release().label) };
    menu(ui, Button::new(&label).name("Eigent release").quiet().small().opens(), |ui| {
        menus::groups(ui, scene, &[&RELEASES, &[Command::Doctor, Command::LocateEigent]], out);
    });
    if ui.available_width() > column::WIDE_LABEL {
        let button = Button::new(format!("Against {}", scene.session.baseline().label))
            .name("Baseline")
            .quiet()
            .small();
        ui.scope_builder(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()), |ui| {
            menus::button(ui, scene, Command::Compare, button, out);
        });
    }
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
    ui.add_space(space::TIGHT);
    icon(ui, tone.icon(), tone.color(ui));
    elided(ui, body(text).font(SMALL).color(tone.color(ui)));
}

/// While the page is about a customer, it says nothing of the open file or of this machine.
pub fn status(
    ui: &mut Ui,
    scene: &Scene,
    theirs: Option<&CustomerSetup>,
    passing: Option<&str>,
    out: &Actions,
) {
    let right = |ui: &mut Ui| match (scene.jobs.progress().filter(|_| !scene.has_dialog), passing) {
        (Some(label), _) => {
            out.button(ui, Button::link("Cancel").name("Cancel reading"), || Action::CancelLoading);
            elided(ui, muted(label).font(SMALL));
            ui.add(egui::Spinner::new().size(SMALL.size));
        }
        (None, Some(text)) => notice(ui, text),
        (None, None) if let Some(theirs) = theirs => {
            _ = elided(ui, caption(format!("Their release: {}", theirs.rules)))
        }
        (None, None) if scene.page == Page::Explain => {}
        (None, None) => choices(ui, scene, out),
    };
    let frame = surface(colors(ui).panel, padding(space::SNUG, 0.0));
    Panel::bottom("status").exact_size(STATUS_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        line(ui, ui.available_height(), |ui| {
            match theirs {
                Some(theirs) => customers_catalog(ui, theirs),
                None if scene.page == Page::Explain => {}
                None => tallies(ui, scene, out),
            }
            at_end(ui, right);
        });
    });
}

/// A strip across the window, with `right` at its end.
pub fn banner(ui: &mut Ui, id: &str, tone: Tone, text: &str, right: impl FnOnce(&mut Ui)) {
    let frame = surface(colors(ui).canvas.blend(tone.tint(ui)), padding(space::PANEL, 0.0));
    Panel::top(id).exact_size(BANNER_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        let left = |ui: &mut Ui| {
            icon(ui, tone.icon(), tone.color(ui));
            elided(ui, body(text).color(colors(ui).strong));
        };
        line(ui, ui.available_height(), |ui| sides(ui, left, right));
    });
}

/// What has happened to the file, while it needs an answer.
pub fn file_banner(ui: &mut Ui, session: &Session, out: &Actions) {
    let has_markers =
        || session.checked.report.problems.iter().any(|p| p.finding.code == Code::MergeConflict);
    let (text, label, action) = match &session.disk {
        Disk::Same if has_markers() => {
            ("Git left a merge conflict in this file.".to_owned(), "Choose sides…", Action::ReviewConflict)
        }
        Disk::Same => return,
        Disk::Missing => {
            ("The file is gone from disk. Its text is still here.".to_owned(), "Save it again", Action::Save)
        }
        Disk::Unreadable(why) => {
            (format!("The file on disk can no longer be read. {why}"), "Replace it…", Action::Save)
        }
        Disk::Conflict(_) => {
            let text = "The file changed on disk where you have unsaved edits.";
            (text.to_owned(), "Choose sides…", Action::ReviewConflict)
        }
    };
    banner(ui, "disk", Tone::Warn, &text, |ui| out.button(ui, Button::new(label), || action));
}

/// A passing word in the status bar, where it covers nothing.
#[derive(Default)]
pub struct StatusNotice {
    /// The text, the time at which it goes, and the version of the document that it is about.
    shown: Option<(Shown, f64, Stamp)>,
}

impl StatusNotice {
    /// "Saved" must not outlast the next edit.
    pub fn current(&mut self, ui: &Ui, fresh: Option<Shown>, version: Stamp) -> Option<&str> {
        const STAY: Duration = Duration::from_secs(6);
        let now = ui.input(|input| input.time);
        let latest = fresh.map(|text| (text, now + STAY.as_secs_f64(), version)).or(self.shown.take());
        self.shown = latest.filter(|(_, until, about)| now < *until && *about == version);
        let (text, until, _) = self.shown.as_ref()?;
        ui.request_repaint_after(Duration::from_secs_f64(until - now + 0.05));
        Some(text)
    }
}

fn notice(ui: &mut Ui, text: &str) {
    let frame = Frame::new()
        .fill(colors(ui).accent)
        .corner_radius(CONTROL_RADIUS)
        .inner_margin(padding(space::GROUP, space::HAIR));
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), TEXT_HEIGHT),
        egui::Layout::right_to_left(egui::Align::Center),
        |ui| {
            frame.show(ui, |ui| {
                let response = elided(ui, body(text).font(SMALL).color(colors(ui).canvas));
                ui.ctx()
                    .accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
            });
        },
    );
}
