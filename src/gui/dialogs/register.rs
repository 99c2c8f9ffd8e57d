//! The dialog that registers a deployment.

use egui::{Ui, vec2};

use super::{Shell, is_submitted, risk_tone};
use crate::app::{Action, App, Base, BaseKind, Purpose, Register, Seed};
use crate::eigent::{Field, join};
use crate::gui::theme::{Tone, colors};
use crate::gui::widgets::{
    Button, Icon, List, TextField, callout, caption, checkbox, code, control_row, elided, empty_state, line,
    muted, note, page, safe, section, segmented, select_all, sides, strong,
};
use crate::gui::{entry_controls, grid, names};

pub fn show(ui: &mut Ui, register: &mut Register, app: &App, shell: &Shell) {
    shell.heading(ui, 820.0, "Register a deployment");
    let refresh = |register: &mut Register| {
        register.refresh(&app.session, app.model_list.as_ref(), app.journal.as_ref())
    };
    refresh(register);
    let height = (ui.content_rect().height() - 170.0).clamp(200.0, 560.0);
    let mut is_entered = false;
    ui.horizontal_top(|ui| {
        let column = |width| (vec2(width, height), egui::Layout::top_down(egui::Align::Min));
        let (size, layout) = column((ui.available_width() * 0.45).round());
        ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.set_min_size(size);
            base(ui, register, app, height - 76.0, shell);
            is_entered = naming(ui, register, app);
        });
        refresh(register);
        ui.add_space(8.0);
        let (size, layout) = column(ui.available_width());
        ui.allocate_ui_with_layout(size, layout, |ui| {
            page(ui, "preview", 0, size.x - 12.0, |ui| preview(ui, register))
        });
    });
    refresh(register);
    let is_ready = register.entry().is_some();
    let missing = |ui: &mut Ui| {
        let fields = register.unconfirmed();
        if !fields.is_empty() {
            ui.label(muted("Still to confirm:"));
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        for field in fields {
            if Button::link(field.key()).name(format!("Go to {}", field.key())).clicked(ui) {
                register.sought = Some(field);
                ui.request_repaint();
            }
        }
    };
    shell.footer(ui, missing, |ui| {
        shell.button(ui, Button::new("Register").primary_if(true).enabled(is_ready), Action::Confirm);
        shell.cancel(ui);
    });
    if is_entered && is_ready {
        shell.out.push(Action::Confirm);
    }
}

fn base(ui: &mut Ui, register: &mut Register, app: &App, height: f32, shell: &Shell) {
    let bottom = ui.cursor().top() + height;
    let kinds =
        [(BaseKind::Entry, "An entry"), (BaseKind::Deuz, "A Deuz row"), (BaseKind::List, "A model list")];
    line(ui, 26.0, |ui| {
        ui.label(strong("Based on"));
        if let Some(kind) = segmented(ui, "Based on", &register.kind, &kinds) {
            register.kind = kind;
            ui.request_repaint();
        }
    });
    let search = TextField::new("register", "Search bases").search().hint("Search");
    let search_id = search.id();
    if shell.is_fresh {
        select_all(ui, search_id, &register.search);
    }
    let response = search.show(ui, &mut register.search);
    if is_submitted(ui, &response) {
        select_all(ui, name_field().id(), &register.model);
    }
    register.refresh(&app.session, app.model_list.as_ref(), app.journal.as_ref());

    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), bottom - ui.cursor().top()));
    ui.painter().rect_stroke(rect, 4, (1.0, colors(ui).hairline), egui::StrokeKind::Inside);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(1.0)));
    if register.kind == BaseKind::List && app.model_list.is_none() {
        return empty_state(
            ui,
            Icon::FileJson,
            "No list is open",
            "Open LiteLLM's or models.dev's file, and pick one model.",
            |ui| {
                shell.button(ui, Button::new("Open a model list…"), Action::Ask(Purpose::ModelList));
            },
        );
    }
    if register.bases.is_empty() {
        return empty_state(
            ui,
            Icon::SearchX,
            "No matches",
            &format!("Nothing here has “{}”.", safe(&register.search)),
            |_| {},
        );
    }
    let selected = register
        .bases
        .iter()
        .position(|base| register.chosen.as_ref().is_some_and(|(chosen, _)| chosen == base));
    let list = List::new("Bases", register.bases.len()).selected(selected).driven_by(search_id);
    if let Some(index) = list.show(ui, |ui, index| base_row(ui, &register.bases[index])).picked {
        register.choose(register.bases[index].clone());
        ui.request_repaint();
    }
}

fn base_row(ui: &mut Ui, base: &Base) -> String {
    let (model, provider, levels) = base.summary();
    let (model, provider) = (safe(model), safe(provider));
    let levels = match levels.map(|levels| (levels.iter().min().copied(), levels.iter().max().copied())) {
        Some((Some(low), Some(high))) if low != high => format!("{low} to {high}"),
        Some((Some(only), _)) => only.to_string(),
        Some(_) => "no levels".to_owned(),
        None => "unknown".to_owned(),
    };
    let left = |ui: &mut Ui| {
        elided(ui, egui::RichText::new(&model).strong());
        if ui.available_width() > 24.0 {
            elided(ui, caption(&provider));
        }
    };
    sides(ui, left, |ui| drop(ui.label(caption(levels))));
    format!("Base {provider} / {model}")
}

fn name_field() -> TextField<'static> {
    TextField::new("register", "Deployment name")
}

/// Returns whether Enter was pressed in the name.
fn naming(ui: &mut Ui, register: &mut Register, app: &App) -> bool {
    control_row(ui, "Platform", |ui| {
        let field = TextField::new("register", "Deployment platform");
        register.has_own_platform |=
            names::platform(ui, field, &app.session.checked.preview, &mut register.platform).changed();
    });
    let mut is_entered = false;
    control_row(ui, "Name", |ui| {
        let response = name_field().hint("As requests give it").show(ui, &mut register.model);
        register.has_own_name |= response.changed();
        is_entered = is_submitted(ui, &response);
    });
    is_entered
}

fn preview(ui: &mut Ui, register: &mut Register) {
    let is_unnamed = register.model.trim().is_empty();
    match register.preview.as_ref().map(|preview| &preview.outcome) {
        _ if register.chosen.is_none() => {
            return empty_state(
                ui,
                Icon::Layers,
                "Choose a base",
                "The new entry starts as a copy of it.",
                |_| {},
            );
        }
        None => callout(ui, Tone::Warn, "Tick the efforts and transports that this model takes.", |_| {}),
        Some(Err(_)) if is_unnamed => callout(ui, Tone::Neutral, "Type the deployment's name.", |_| {}),
        Some(Err(why)) => callout(ui, Tone::Bad, why, |_| {}),
        Some(Ok((forecast, warnings))) => {
            callout(ui, risk_tone(forecast.risk), &forecast.text, |_| {});
            warnings.iter().for_each(|warning| note(ui, Tone::Warn, warning));
        }
    }
    if let Some((_, seed)) = register.chosen.as_mut().filter(|(_, seed)| !seed.provenance.is_empty()) {
        section(ui, "Values, and where they come from");
        let (text, sought) = (seed.text.clone(), register.sought.take());
        if let Some(edit) = entry_controls::all(ui, &text, |ui, fields| provenance(ui, seed, fields, sought))
        {
            register.edit(&edit);
            ui.request_repaint();
        }
    }
    let Some(preview) = &register.preview else { return };
    section(ui, "What Eigent will do");
    grid::show(ui, "Preview", &preview.grid, None);
    if !is_unnamed {
        section(ui, "The entry");
        code::block(ui, &format!("{:#}", preview.entry.to_value()));
    }
}

fn provenance(ui: &mut Ui, seed: &mut Seed, fields: &[Field], sought: Option<Field>) {
    for origin in seed.provenance.iter_mut().filter(|origin| fields.contains(&origin.field)) {
        let Some(is_confirmed) = &mut origin.confirmed else {
            note(ui, Tone::Neutral, &safe(&origin.note));
            continue;
        };
        callout(ui, if *is_confirmed { Tone::Neutral } else { Tone::Warn }, &safe(&origin.note), |ui| {
            let label = format!("Confirm {}", origin.field.key());
            if checkbox(ui, is_confirmed, label.as_str(), &label) {
                ui.request_repaint();
            }
            if sought == Some(origin.field) {
                ui.scroll_to_cursor(Some(egui::Align::Center));
            }
        });
    }
    if fields.contains(&Field::Efforts) && !seed.dropped.is_empty() {
        note(
            ui,
            Tone::Neutral,
            &format!("Dropped, because Eigent has no such level: {}.", join(&seed.dropped)),
        );
    }
}
