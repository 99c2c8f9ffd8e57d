//! The bar at the top: the menus, the pages, Review and Save.

use egui::{Panel, Ui};

use super::actions::Actions;
use super::commands::Command;
use super::menus;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::plan::Safety;
use crate::window::state::{Action, Page, ReviewTab, Scene, Session};
use crate::window::theme::{TOOLBAR_HEIGHT, colors, ends, room_for, space};
use crate::window::widgets::{Button, Icon, Tab, at_end, badge, line, name_label, strong, surface, tabs};

pub fn show(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let is_roomy = ui.available_width() >= room_for::PAGE_ICONS;
    let frame = surface(colors(ui).panel, ends(space::TIGHT, space::PANEL));
    Panel::top("toolbar")
        .exact_size(TOOLBAR_HEIGHT)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            line(ui, ui.available_height(), |ui| {
                menus::bar(ui, scene, out);
                ui.add(egui::Separator::default().vertical().shrink(space::INSET));
                pages(ui, scene, is_roomy, out);
                at_end(ui, |ui| file(ui, scene, is_roomy, out));
            });
        });
}

fn pages(ui: &mut Ui, scene: &Scene, is_roomy: bool, out: &Actions) {
    let all = [
        (Page::Catalog, Icon::List, "Add and edit the entries that tell Eigent what each model takes"),
        (Page::Inspect, Icon::ScanSearch, "See what Eigent sends to any model, and try an override"),
        (Page::Explain, Icon::LifeBuoy, "Find out why a customer's task fails, and write the reply"),
    ];
    let all = all.map(|(page, icon, tooltip)| {
        let tab = Tab::new(page, page.label(), tooltip);
        if is_roomy { tab.icon(icon) } else { tab }
    });
    if let Some(page) = tabs(ui, scene.page.tab(), all) {
        out.push(Action::Show(page));
    }
}

/// From the right.
fn file(ui: &mut Ui, scene: &Scene, is_roomy: bool, out: &Actions) {
    let session = scene.session;
    ui.spacing_mut().item_spacing.x = space::TIGHT;
    // These pages aren't about the open file, unless it has edits to lose.
    if matches!(scene.page, Page::Start | Page::Explain) && !session.is_unsaved() {
        return menus::icon_button(ui, scene, Command::Palette, Icon::Search, out);
    }
    let label = if session.path.is_none() && is_roomy { "Save a copy…" } else { "Save" };
    let is_due = session.is_unsaved() && scene.page == Page::Catalog;
    menus::button(ui, scene, Command::Save, Button::new(label).primary_if(is_due), out);
    review(ui, scene, is_roomy, out);
    menus::icon_button(ui, scene, Command::Palette, Icon::Search, out);
    // The window's title has the name too.
    if is_roomy {
        ui.add_space(space::TIGHT);
        file_name(ui, session);
    }
}

fn review(ui: &mut Ui, scene: &Scene, is_roomy: bool, out: &Actions) {
    let session = scene.session;
    let (plan, judgement) = (&session.plan, &session.judgement);
    let changes = plan.change_count();
    let has_news = changes > 0
        || session.is_edited()
        || (judgement.tone != Tone::Good && !session.found.is_pending && !plan.is_rejected);
    if !has_news && !scene.is_for_a_team() {
        return;
    }
    let label = match changes {
        0 => "Review".to_owned(),
        _ if is_roomy => format!("Review {}", count(changes, "change", "changes")),
        _ => format!("Review {changes}"),
    };
    let accepted = if plan.is_accepted() && judgement.safety != Safety::Safe { ", accepted" } else { "" };
    let button = Button::new(&label)
        .name(format!("{label}: {}{accepted}", judgement.safety.label()))
        .tooltip(judgement.headline().clone());
    let is_plain = !has_news || judgement.tone == Tone::Good;
    let button =
        if is_plain { button.quiet() } else { button.icon(judgement.tone.icon()).toned(judgement.tone) };
    menus::button(ui, scene, Command::Review(ReviewTab::Changes), button, out);
}

fn file_name(ui: &mut Ui, session: &Session) {
    if session.is_unsaved() {
        badge(ui, Tone::Neutral, "edited").on_hover_text("It has edits that aren't saved yet");
    }
    let response = name_label(ui, &session.name, strong);
    if let Some(path) = &session.path {
        response.on_hover_text(Shown::path(path));
    }
}
