//! The list of entries.

use egui::{Context, Id, Key, Margin, Panel, RichText, Ui};

use crate::app::{Action, App, ListRow, Selected, Session};
use crate::escape::count;
use crate::gui::commands::Command;
use crate::gui::theme::{Tone, colors};
use crate::gui::widgets::{
    Button, Icon, List, TextField, badge, can_move_focus, caption, elided, empty_state, icon, line, safe,
    sides,
};
use crate::gui::{Actions, menus};
use crate::impact::ChangeKind;

fn filter() -> TextField<'static> {
    TextField::new("entries", "Filter entries").search()
}

pub fn focus_filter(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("select the filter"), true));
}

pub fn filter_has_focus(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.has_focus(filter().id()))
}

pub fn show(ui: &mut Ui, app: &mut App, out: &Actions) {
    let mut is_submitted = false;
    let top = Panel::top("filter")
        .exact_size(38.0)
        .resizable(false)
        .frame(egui::Frame::new().inner_margin(Margin::symmetric(8, 6)));
    top.show(ui, |ui| {
        if can_move_focus(ui)
            && ui.data_mut(|data| data.remove_temp::<bool>(Id::unique("select the filter"))).is_some()
        {
            crate::gui::widgets::select_all(ui, filter().id(), &app.list.filter);
        }
        let hint = format!("Filter {}", count(app.session.document.slots().len(), "entry", "entries"));
        let response = filter().hint(&hint).show(ui, &mut app.list.filter);
        is_submitted = crate::gui::widgets::is_submitted(ui, &response);
    });
    // Reserved first and filled last, so that Tab reaches the rows before the buttons.
    let footer = ui.available_rect_before_wrap().with_min_y(ui.max_rect().bottom() - 42.0);
    let body = ui.available_rect_before_wrap().with_max_y(footer.top());
    ui.scope_builder(egui::UiBuilder::new().max_rect(body), |ui| rows(ui, app, is_submitted, out));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(footer.shrink(8.0)));
    line(ui, 26.0, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = ui.available_width() - 30.0;
        let label = if width > 190.0 { Command::Register.label() } else { "Register…" };
        menus::button(ui, app, Command::Register, Button::new(label).name("Register…").width(width), out);
        menus::icon_button(ui, app, Command::Add, Icon::Plus, out);
    });
}

fn rows(ui: &mut Ui, app: &mut App, is_submitted: bool, out: &Actions) {
    let session = &app.session;
    let is_filtered = !app.list.filter.trim().is_empty();
    if is_filtered && app.list.rows(session).is_empty() {
        let sentence = format!("No entry has “{}”.", safe(app.list.filter.trim()));
        return empty_state(ui, Icon::SearchX, "No matches", &sentence, |ui| {
            if Button::new("Clear the filter").clicked(ui) {
                app.list.filter.clear();
                ui.request_repaint();
            }
        });
    }
    let rows = app.list.rows(session);
    // Unfiltered, the file's own settings come first.
    let row_at = |index: usize| index.checked_sub(usize::from(!is_filtered)).map(|index| rows[index]);
    let selection = |index| row_at(index).map_or(Selected::File, |row: ListRow| row.selection(session));
    let count = rows.len() + usize::from(!is_filtered);
    let selected = (0..count).position(|index| selection(index) == session.selected);
    let list = List::new("Entries", count).selected(selected).driven_by(filter().id());
    let response = list.show(ui, |ui, index| match row_at(index) {
        Some(row) => entry_row(ui, session, row),
        None => file_row(ui, session),
    });
    if let Some(index) = response.picked.or(is_submitted.then_some(selected.unwrap_or(0))) {
        out.push(Action::Select(selection(index)));
    }
    if is_submitted || (response.activated.is_some() && response.picked.is_none()) {
        out.push(Action::FocusEditor);
    }
    if response.has_focus && ui.input(|input| input.key_pressed(Key::Delete)) {
        out.run(Command::Remove);
    }
}

fn file_row(ui: &mut Ui, session: &Session) -> String {
    let is_moved = session.impact.moved_revision().is_some();
    icon(ui, Icon::Settings2, if is_moved { colors(ui).bad } else { colors(ui).muted });
    ui.label("Catalog");
    elided(ui, caption(safe(session.document.revision().unwrap_or_default())));
    "Catalog settings".to_owned()
}

fn entry_row(ui: &mut Ui, session: &Session, row: ListRow) -> String {
    let (names, problems, change) = match row {
        ListRow::Entry(index) => {
            let slot = &session.document.slots()[index];
            let problems =
                if session.document.is_broken() { &[] } else { session.checked.report.within(&slot.span) };
            (slot.reading.names(), problems, session.change_of(slot))
        }
        ListRow::Removed(index) => {
            let change = &session.impact.changes[index];
            ((&*change.entry().platform, &*change.entry().model), &[][..], Some(change))
        }
    };
    let (platform, model) =
        (safe(names.0), if names.1.is_empty() { "(no name)".to_owned() } else { safe(names.1) });
    let health = problems.iter().map(|problem| problem.is_error()).max();
    let flag = change.map(|change| match change.kind() {
        ChangeKind::Added => (Tone::Good, "new"),
        ChangeKind::Changed => (Tone::Bad, "changed"),
        ChangeKind::Removed => (Tone::Bad, "removed"),
    });
    let left = |ui: &mut Ui| {
        match health.map(|is_error| if is_error { Tone::Bad } else { Tone::Warn }) {
            Some(tone) => icon(ui, tone.icon(), tone.color(ui)),
            None => ui.add_space(22.0),
        }
        let name = RichText::new(&model).color(colors(ui).strong);
        let name = if matches!(row, ListRow::Removed(_)) {
            RichText::new(&model).weak().strikethrough()
        } else {
            name
        };
        // Two entries often differ in their platform alone, so it keeps some room.
        let room = ui.available_width() - (6.0 * platform.len() as f32 + 8.0).min(48.0);
        ui.scope(|ui| {
            ui.set_max_width(room.max(24.0));
            elided(ui, name);
        });
        elided(ui, caption(&platform));
    };
    sides(ui, left, |ui| match flag {
        Some((tone, word)) if ui.available_width() > 210.0 || tone == Tone::Good => {
            drop(badge(ui, tone, word))
        }
        Some((tone, _)) => icon(ui, Icon::Ban, tone.color(ui)),
        None => {}
    });
    let state = health.map(|is_error| if is_error { "has errors" } else { "has warnings" });
    [format!("{platform} / {model}")]
        .into_iter()
        .chain(state.into_iter().chain(flag.map(|f| f.1)).map(String::from))
        .collect::<Vec<_>>()
        .join(", ")
}
