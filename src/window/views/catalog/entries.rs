//! The list of entries.

use egui::{Context, Key, Panel, Ui};

use super::flags::DIGEST_EXPLAINED;
use crate::base::redact::Shown;
use crate::base::report::{Severity, Tone};
use crate::base::text::count;
use crate::catalog::impact::{ChangeKind, EntryChange};
use crate::window::state::open::entry_list::base as base_of_slot;
use crate::window::state::{EditView, ListRow, Navigation, Pick, Scene, Session};
use crate::window::theme::{
    self, CONTROL_HEIGHT, TABS_HEIGHT, TEXT_HEIGHT, colors, padding, room_for, space, text_size,
};
use crate::window::views::actions::Actions;
use crate::window::views::commands::{ADD_MENU, Command};
use crate::window::views::{menus, strip};
use crate::window::widgets::{
    Button, EmptyState, Icon, List, ListResponse, TextField, at_end, badge, body, caption, context_menu,
    icon, is_submitted, line, menu, muted, name_and_note, select_all, sides, take_focus_request,
    tooltip_over,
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
    let top = Panel::top("filter")
        .exact_size(TABS_HEIGHT)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            let mut typed = scene.place.list.filter.clone();
            if !scene.has_dialog && take_focus_request(ui, &mut view.focuses_filter) {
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
    let add = Button::new("Add").icon(Icon::Plus).opens().width(ui.available_width());
    menu(ui, add.enabled(Command::Add.is_enabled(scene)), |ui| menus::groups(ui, scene, &[ADD_MENU], out));
}

fn heading(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let label = if scene.place.list.is_grouped { "By model" } else { "In file order" };
    let order = Button::new(label)
        .name(Command::GroupByBase.label())
        .icon(Icon::Layers)
        .quiet()
        .small();
    ui.add_space(space::TIGHT);
    menus::button(
        ui,
        scene,
        Command::GroupByBase,
        order.tooltip("Switch between the file's order and groups that run the same model"),
        out,
    );
    at_end(ui, |ui| {
        ui.add_space(space::PANEL);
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
    let is_heading = |index: usize| matches!(rows[index], ListRow::Group(_));
    let widget = List::new(LIST, rows.len())
        .selected(lead)
        .also_selected(&is_selected)
        .with_headings(&is_heading)
        .driven_by(filter().id());
    let response = widget.show(ui, |ui, index| row(ui, session, &rows[index..]));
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
    } else if is_entered {
        // Selecting the name here would let the next key rename the entry.
        out.push(Navigation::Pick(lead.unwrap_or(0), Pick::Only));
        out.push(Navigation::FocusList);
    } else if activated.is_some() {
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
fn row(ui: &mut Ui, session: &Session, rows: &[ListRow]) -> String {
    let arrivals = match rows[0] {
        ListRow::Entry(index) => session.checked.report.arrivals_of(index),
        _ => None,
    };
    let ((platform, model), health, change) = match rows[0] {
        ListRow::Group(size) => {
            let base = if let Some(ListRow::Entry(first)) = rows.get(1) {
                base_of_slot(session, *first)
            } else {
                None
            };
            let base = base.map_or("Model not known".into(), Shown::name);
            name_and_note(ui, &base, caption(size.to_string()), |text| {
                muted(text).font(theme::semibold(text_size::SMALL))
            });
            return format!("{base}, a group of {size}");
        }
        ListRow::File => return file_row(ui),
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
        if let Some(severity) = health {
            let start = ui.cursor();
            icon(ui, severity.tone().icon(), severity.tone().color(ui));
            let text = if severity == Severity::Error {
                "Eigent rejects this entry"
            } else {
                "This entry has a warning"
            };
            tooltip_over(ui, start.with_max_x(ui.cursor().left()), "health", text);
        }
        let strong = colors(ui).strong;
        name_and_note(ui, &model, caption(&platform), |text| match kind {
            Some(ChangeKind::Removed) => body(text).weak().strikethrough(),
            _ => body(text).color(strong),
        });
    };
    let tag = change.map(|change| Tag::of(session, change));
    let is_roomy = ui.available_width() >= room_for::TAG_AND_EFFORTS || kind == Some(ChangeKind::Added);
    sides(ui, left, |ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        if let Some(arrivals) = arrivals.filter(|_| is_roomy || tag.is_none()) {
            strip::show(ui, arrivals, |_| false);
        }
        if let Some(tag) = &tag {
            badge(ui, tag.tone, tag.word).on_hover_text(Shown::new(&tag.tooltip));
        }
    });
    let state = health.map(|health| if health == Severity::Error { "has errors" } else { "has warnings" });
    let words = tag.map(|tag| tag.word).into_iter().chain(state);
    let name = words.fold(format!("{platform} / {model}"), |name, word| name + ", " + word);
    arrivals.map_or(name.clone(), |arrivals| format!("{name}. {}", strip::text(arrivals)))
}

/// What has happened to an entry.
struct Tag {
    tone: Tone,
    word: &'static str,
    tooltip: String,
}

impl Tag {
    fn of(session: &Session, change: &EntryChange) -> Self {
        let (tone, warning) = session.plan.digest_warning([change.scope()]);
        match change.kind() {
            ChangeKind::Added => Self {
                tone: Tone::Neutral,
                word: "new",
                tooltip: format!("It isn't in {}.", session.baseline().label),
            },
            ChangeKind::Removed => {
                Self { tone: Tone::Neutral, word: "removed", tooltip: "Select it to put it back.".to_owned() }
            }
            ChangeKind::Changed if change.blocks() => {
                Self { tone, word: "digest changed", tooltip: format!("{warning}\n\n{DIGEST_EXPLAINED}") }
            }
            ChangeKind::Changed => {
                Self { tone: Tone::Neutral, word: "changed", tooltip: change.note().to_owned() }
            }
        }
    }
}

fn file_row(ui: &mut Ui) -> String {
    icon(ui, Icon::Settings2, colors(ui).muted);
    ui.label(muted("Catalog settings"));
    "Catalog settings".to_owned()
}
