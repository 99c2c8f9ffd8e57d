//! The bar at the top of the window. It has the menus and the pages' tabs on the left, and the open file's
//! name, the command palette, Review and Save on the right.
//!
//! Review opens a sheet that says what the edits would do to Eigent's tasks. `session.plan` has those
//! effects, and `session.judgement` sums them up. With two changes, the button reads "Review 2 changes", or
//! "Review 2" in a narrow window. It is coloured unless the judgement is good.

use egui::{Panel, Separator, Ui};

use super::actions::Actions;
use super::commands::Command;
use super::menus;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::plan::Safety;
use crate::window::state::{Action, Page, ReviewTab, Scene, Session};
use crate::window::theme::{TOOLBAR_HEIGHT, colors, ends, room_for, space};
use crate::window::widgets::{
    Button, Icon, Tab, badge, filled_frame, from_the_right, name_label, row_of_height, strong, tabs,
};

pub fn show(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let toolbar = Toolbar { scene, actions, is_roomy: ui.available_width() >= room_for::PAGE_ICONS };

    let frame = filled_frame(colors(ui).panel, ends(space::TIGHT, space::PANEL));
    let panel = Panel::top("toolbar").exact_size(TOOLBAR_HEIGHT).resizable(false).frame(frame);
    panel.show(ui, |ui| {
        row_of_height(ui, ui.available_height(), |ui| {
            menus::show_menu_bar(ui, scene, actions);
            ui.add(Separator::default().vertical().shrink(space::INSET));
            toolbar.show_page_tabs(ui);
            from_the_right(ui, |ui| toolbar.show_right_side(ui));
        });
    });
}

/// What every part of the toolbar needs.
struct Toolbar<'a> {
    scene: &'a Scene<'a>,
    actions: &'a Actions,
    /// Whether the window is wide enough for the tabs' icons, the longer labels and the file's name.
    is_roomy: bool,
}

impl Toolbar<'_> {
    fn show_page_tabs(&self, ui: &mut Ui) {
        const CATALOG_TOOLTIP: &str = "Add and edit the entries that tell Eigent what each model takes";
        const INSPECT_TOOLTIP: &str = "See what Eigent sends to any model, and try an override";
        const EXPLAIN_TOOLTIP: &str = "Find out why a customer's task fails, and write the reply";

        let page_tabs = [
            self.page_tab(Page::Catalog, Icon::List, CATALOG_TOOLTIP),
            self.page_tab(Page::Inspect, Icon::ScanSearch, INSPECT_TOOLTIP),
            self.page_tab(Page::Explain, Icon::LifeBuoy, EXPLAIN_TOOLTIP),
        ];
        if let Some(page) = tabs(ui, self.scene.page.tab(), page_tabs) {
            self.actions.push(Action::Show(page));
        }
    }

    fn page_tab(&self, page: Page, icon: Icon, tooltip: &'static str) -> Tab<'static, Page> {
        let tab = Tab::new(page, page.label(), tooltip);
        if self.is_roomy { tab.icon(icon) } else { tab }
    }

    /// Shows the right side, from its right end.
    fn show_right_side(&self, ui: &mut Ui) {
        let session = self.scene.session;
        ui.spacing_mut().item_spacing.x = space::TIGHT;

        // Start and Explain aren't about the open file, so they show it only if it has edits to lose.
        let shows_file = !matches!(self.scene.page, Page::Start | Page::Explain) || session.is_unsaved();
        if shows_file {
            self.show_save_button(ui);
            self.show_review_button(ui);
        }
        menus::icon_button(ui, self.scene, Command::Palette, Icon::Search, self.actions);

        // A narrow window can do without the name, because its title has that too.
        if shows_file && self.is_roomy {
            ui.add_space(space::TIGHT);
            show_file_name(ui, session);
        }
    }

    fn show_save_button(&self, ui: &mut Ui) {
        let session = self.scene.session;
        let label = if session.path.is_none() && self.is_roomy { "Save a copy…" } else { "Save" };
        let is_main_action = session.is_unsaved() && self.scene.page == Page::Catalog;
        let button = Button::new(label).primary_if(is_main_action);
        menus::command_button(ui, self.scene, Command::Save, button, self.actions);
    }

    /// Shows the button that opens the Review sheet.
    fn show_review_button(&self, ui: &mut Ui) {
        let session = self.scene.session;
        let judgement = &session.judgement;
        let change_count = session.plan.change_count();

        let has_anything_to_review = has_anything_to_review(session, change_count);
        // A team always gets the button, because the sheet also has its history and tasks.
        let shows_button = has_anything_to_review || self.scene.is_for_a_team();
        if !shows_button {
            return;
        }

        let label = self.review_label(change_count);
        let button = Button::new(&label)
            .accessible_name(accessible_review_name(&label, session))
            .tooltip(judgement.headline());
        let needs_attention = has_anything_to_review && judgement.tone != Tone::Good;
        let button = if needs_attention {
            button.icon(judgement.tone.icon()).toned(judgement.tone)
        } else {
            button.quiet()
        };
        menus::command_button(ui, self.scene, Command::Review(ReviewTab::Changes), button, self.actions);
    }

    fn review_label(&self, change_count: usize) -> String {
        if change_count == 0 {
            "Review".to_owned()
        } else if self.is_roomy {
            format!("Review {}", count(change_count, "change", "changes"))
        } else {
            format!("Review {change_count}")
        }
    }
}

/// Whether there are changes or edits, or else a judgement that calls for a review by itself.
fn has_anything_to_review(session: &Session, change_count: usize) -> bool {
    if change_count > 0 || session.is_edited() {
        return true;
    }
    // The judgement doesn't count while what is deployed is still being read, or if Eigent rejects the file.
    let judgement_counts = !session.deployed.is_pending && !session.plan.is_rejected;
    judgement_counts && session.judgement.tone != Tone::Good
}

/// What a screen reader says for the Review button: its label, and how safe the changes are.
fn accessible_review_name(label: &str, session: &Session) -> String {
    let safety = &session.judgement.safety;
    let mut name = format!("{label}: {}", safety.label());
    // The team has agreed to these changes, although they aren't safe.
    if session.plan.is_accepted() && *safety != Safety::Safe {
        name += ", accepted";
    }
    name
}

/// Shows the open file's name, with its whole path as the tooltip.
fn show_file_name(ui: &mut Ui, session: &Session) {
    if session.is_unsaved() {
        badge(ui, Tone::Neutral, "edited").on_hover_text("It has edits that aren't saved yet");
    }
    let response = name_label(ui, &session.name, strong);
    if let Some(path) = &session.path {
        response.on_hover_text(Shown::path(path));
    }
}
