//! The list of entries.

use egui::{Context, Key, Panel, Ui};

use crate::base::redact::Shown;
use crate::base::report::{Severity, Tone};
use crate::base::text::count;
use crate::catalog::impact::ChangeKind;

use crate::upstream::eigent::Transport;
use crate::window::state::open::entry_list::{badge as badge_word, base as base_of_slot};
use crate::window::state::{EditView, ListRow, Navigation, Pick, Scene, Session};
use crate::window::theme::{
    self, CONTROL_HEIGHT, TABS_HEIGHT, TEXT_HEIGHT, char_width, colors, column, padding, room_for, space,
    text_size,
};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::resume::flag_tone;
use crate::window::views::{menus, strip};
use crate::window::widgets::{
    Button, EmptyState, Icon, List, ListResponse, TextField, at_end, badge, body, caption, cell,
    context_menu, elided, icon, is_submitted, line, muted, name_and_note, select_all, sides,
    take_focus_request,
};

const LIST: &str = "Entries";

const CONTEXT_MENU: &[&[Command]] = &[
    &[Command::InspectEntry, Command::TryOverride, Command::Verify],
    &[Command::SelectAlike, Command::SelectAll],
    &[Command::Rename, Command::Duplicate, Command::Remove],
];

fn filter() -> TextField<'static> {
    TextField::new("entries", "Filter entries").search()
}

pub fn filter_has_focus(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.has_focus(filter().id()))
}

pub fn show(ui: &mut Ui, scene: &Scene, view: &mut EditView, out: &Actions) {
    let frame = egui::Frame::new().inner_margin(padding(space::GROUP, space::SNUG));
    let top = Panel::top("filter").exact_size(TABS_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        let mut typed = scene.place.list.filter.clone();
        if take_focus_request(ui, &mut view.focuses_filter) {
            select_all(ui, filter().id(), &typed);
        }
        let hint = format!("Filter {}", count(scene.session.document.slots().len(), "entry", "entries"));
        let response = filter().hint(&hint).show(ui, &mut typed);
        if response.changed() {
            out.push(Navigation::Filter(typed));
        }
        let is_entered = is_submitted(ui, &response);
        response.on_hover_text(
            "Part of a name or platform, or a whole word: max, responses, new, changed, warning",
        );
        is_entered
    });
    if take_focus_request(ui, &mut view.focuses_list) {
        ui.memory_mut(|memory| memory.request_focus(List::id(LIST)));
    }
    line(ui, TEXT_HEIGHT, |ui| heading(ui, scene, out));
    ui.add_space(-ui.spacing().item_spacing.y);
    // Reserved first and filled last, so that Tab reaches the rows before the buttons.
    let footer = ui
        .available_rect_before_wrap()
        .with_min_y(ui.max_rect().bottom() - CONTROL_HEIGHT - 2.0 * space::GROUP);
    let body = ui.available_rect_before_wrap().with_max_y(footer.top());
    ui.scope_builder(egui::UiBuilder::new().max_rect(body), |ui| rows(ui, scene, top.inner, out));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(footer.shrink(space::GROUP)));
    line(ui, CONTROL_HEIGHT, |ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        let width = ui.available_width() - CONTROL_HEIGHT - space::TIGHT;
        let label = if width > column::FIELD { Command::Register.label() } else { "Register…" };
        menus::button(ui, scene, Command::Register, Button::new(label).name("Register…").width(width), out);
        menus::icon_button(ui, scene, Command::Add, Icon::Plus, out);
    });
}

/// The width of the column that says where tools go.
fn tools_width(list_width: f32) -> f32 {
    if list_width < room_for::TOOLS_WORD { space::PANEL } else { column::WORD }
}

fn heading(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let width = tools_width(ui.available_width());
    let label = if scene.place.list.is_grouped { "By base" } else { "In file order" };
    ui.add_space(space::TIGHT);
    menus::button(
        ui,
        scene,
        Command::GroupByBase,
        Button::new(label).name(Command::GroupByBase.label()).icon(Icon::Layers).quiet().small(),
        out,
    );
    at_end(ui, |ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        ui.add_space(space::PANEL);
        cell(ui, width, |ui| {
            ui.label(caption(if width < column::WORD { "T" } else { "Tools" }))
                .on_hover_text("Where tools go: Responses or Chat Completions")
        });
        strip::heading(ui);
    });
}

fn rows(ui: &mut Ui, scene: &Scene, is_entered: bool, out: &Actions) {
    let (session, list, selection) = (scene.session, &scene.place.list, &scene.place.selection);
    let rows = list.rows(session);
    if rows.is_empty() {
        let sentence = format!("No entry has “{}”.", Shown::name(list.filter.trim()));
        return EmptyState::new(Icon::SearchX, "No matches", &sentence).show_with(ui, |ui| {
            out.button(ui, Button::new("Clear the filter"), || Navigation::Filter(String::new()));
        });
    }
    let is_selected = |index: usize| rows[index].id(session).is_some_and(|id| selection.contains(id));
    let lead = list.position(session, &selection.lead);
    let (is_heading, tools_width) =
        (|index: usize| matches!(rows[index], ListRow::Group(_)), tools_width(ui.available_width()));
    let widget = List::new(LIST, rows.len())
        .selected(lead)
        .also_selected(&is_selected)
        .with_headings(&is_heading)
        .driven_by(filter().id());
    let response = widget.show(ui, |ui, index| row(ui, session, &rows[index..], tools_width));
    let ListResponse { picked, activated, modifiers, asked_for_menu, .. } = response;
    let how = match (modifiers.shift, modifiers.command) {
        (true, _) => Pick::Range,
        (false, true) => Pick::Toggle,
        (false, false) => Pick::Only,
    };
    if let Some(index) = picked {
        out.push(Navigation::Pick(index, how));
    } else if let Some(index) = asked_for_menu.filter(|index| !is_selected(*index)) {
        out.push(Navigation::Pick(index, Pick::Only));
    } else if is_entered || activated.is_some() {
        out.push(Navigation::Pick(lead.unwrap_or(0), Pick::Only));
        out.push(Navigation::FocusEditor);
    }
    context_menu(ui, "entry menu", asked_for_menu.is_some(), |ui| {
        menus::groups(ui, scene, CONTEXT_MENU, out)
    });
    // The key that a Mac calls delete arrives as Backspace.
    let deletes = |input: &egui::InputState| {
        input.key_pressed(Key::Delete) || (cfg!(target_os = "macos") && input.key_pressed(Key::Backspace))
    };
    if response.has_focus && ui.input(deletes) {
        out.run(Command::Remove);
    }
}

/// Draws the first of `rows`.
fn row(ui: &mut Ui, session: &Session, rows: &[ListRow], tools_width: f32) -> String {
    let (entry, arrivals) = match rows[0] {
        ListRow::Entry(index) => {
            (session.document.slots()[index].reading.entry(), session.checked.report.arrivals_of(index))
        }
        _ => (None, None),
    };
    let ((platform, model), health, change) = match rows[0] {
        ListRow::Group(size) => {
            let base = if let Some(ListRow::Entry(first)) = rows.get(1) {
                base_of_slot(session, *first)
            } else {
                None
            };
            let base = base.map_or("Base not known".into(), Shown::name);
            name_and_note(ui, &base, caption(size.to_string()), |text| {
                muted(text).font(theme::semibold(text_size::SMALL))
            });
            return format!("{base}, a group of {size}");
        }
        ListRow::File => return file_row(ui, session),
        ListRow::Entry(index) => {
            let slot = &session.document.slots()[index];
            (slot.reading.names(), session.health(index), session.change_of(slot))
        }
        ListRow::Removed(index) => {
            let change = &session.comparison().changes()[index];
            ((&*change.entry().platform, &*change.entry().model), None, Some(change))
        }
    };
    let (platform, model) =
        (Shown::name(platform), Shown::name(if model.is_empty() { "(no name)" } else { model }));
    let kind = change.map(|change| change.kind());
    let left = |ui: &mut Ui| {
        if let Some(tone) = health.map(Severity::tone) {
            icon(ui, tone.icon(), tone.color(ui));
        }
        let strong = colors(ui).strong;
        name_and_note(ui, &model, caption(&platform), |text| match kind {
            Some(ChangeKind::Removed) => body(text).weak().strikethrough(),
            _ => body(text).color(strong),
        });
    };
    let safety = change.and_then(|change| session.plan.find(change.scope())).map(|entry| entry.safety);
    sides(ui, left, |ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        if let Some((entry, arrivals)) = entry.zip(arrivals) {
            let word = if entry.transport(true, None) == Transport::Chat { "Chat" } else { "Responses" };
            // Painted, since a label in a cell on every row slows each keystroke.
            let (_, rect) = ui.allocate_space(egui::vec2(tools_width, TEXT_HEIGHT));
            let word = if tools_width < column::WORD { &word[..1] } else { word };
            ui.painter().text(
                rect.left_center(),
                egui::Align2::LEFT_CENTER,
                word,
                theme::CAPTION,
                colors(ui).muted,
            );
            strip::show(ui, arrivals, |_| false);
        }
        kind.map(|kind| change_mark(ui, kind, flag_tone(safety), char_width::BODY * model.len() as f32))
    });
    let state = health.map(|health| if health == Severity::Error { "has errors" } else { "has warnings" });
    let failures = arrivals.and_then(strip::failures_text);
    state
        .into_iter()
        .chain(failures.as_deref())
        .chain(kind.map(badge_word))
        .fold(format!("{platform} / {model}"), |name, word| name + ", " + word)
}

/// A word, or an icon where the word would take room from the name.
fn change_mark(ui: &mut Ui, kind: ChangeKind, tone: Tone, name_width: f32) {
    let (symbol, needed) = match kind {
        ChangeKind::Added => (Icon::Plus, column::SHORT_LABEL),
        ChangeKind::Changed => (Icon::Pencil, column::VERDICT),
        ChangeKind::Removed => (Icon::Ban, column::VERDICT),
    };
    if ui.available_width() > needed + name_width {
        badge(ui, tone, badge_word(kind));
    } else {
        icon(ui, symbol, tone.color(ui));
    }
}

fn file_row(ui: &mut Ui, session: &Session) -> String {
    let is_moved = session.comparison().moved_revision().is_some();
    icon(ui, Icon::Settings2, if is_moved { colors(ui).bad } else { colors(ui).muted });
    ui.label("Catalog");
    elided(ui, caption(Shown::name(session.document.revision().unwrap_or_default())));
    "Catalog settings".to_owned()
}
