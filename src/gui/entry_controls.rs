//! The controls for an entry's efforts and transports, shared by the form, the override and registering.

use egui::Ui;
use serde_json::{Value, json};

use super::theme::CONTROL_HEIGHT;
use super::widgets::{caption, cell, checkbox, elided, line, mono, muted, radio, segmented, select};
use crate::document::{Edit, EntryText};
use crate::eigent::{Effort, Field, Transport, join};

pub fn label(field: Field) -> &'static str {
    match field {
        Field::SchemaVersion => "Schema version",
        Field::Revision => "Revision",
        Field::Platform => "Platform",
        Field::Model => "Model",
        Field::Efforts => "Efforts",
        Field::DefaultEffort => "Default effort",
        Field::Mapping => "Mapping",
        Field::Transports => "Transports",
        Field::DefaultTransport => "Default transport",
        Field::ToolsTransport => "With tools",
    }
}

/// Which efforts are supported, what each is sent as, and the default.
fn efforts(ui: &mut Ui, text: &EntryText) -> Option<Edit> {
    const COLUMN: f32 = 100.0;
    let (listed, mapping, default) = (text.efforts(), text.value(Field::Mapping), text.default_effort());
    let mut edit = None;
    line(ui, CONTROL_HEIGHT, |ui| {
        cell(ui, COLUMN - 8.0, |ui| drop(ui.label(caption("Supported"))));
        cell(ui, COLUMN + 8.0, |ui| drop(ui.label(caption("Sent as"))));
        ui.label(caption("Default"));
    });
    for effort in Effort::ALL {
        line(ui, CONTROL_HEIGHT, |ui| {
            let mut is_on = listed.contains(&effort);
            let was_on = is_on;
            cell(ui, COLUMN - 8.0, |ui| {
                let name = if is_on { mono(effort.as_str()).strong() } else { mono(effort.as_str()).weak() };
                if checkbox(ui, &mut is_on, name, &format!("Support {effort}")) {
                    edit = Some(Edit::Effort(effort, is_on));
                }
            });
            cell(ui, COLUMN + 8.0, |ui| {
                let mut sent = mapping[effort.as_str()].as_str().and_then(Effort::parse);
                let options = Effort::ALL.map(|option| (Some(option), option.to_string()));
                if !was_on {
                    ui.add_space(10.0);
                    ui.label(muted("rejected"));
                } else if select(ui, &format!("Send {effort} as"), COLUMN, &mut sent, options) {
                    edit = sent.map(|sent| Edit::Map(effort, sent));
                }
            });
            ui.add_space(10.0);
            let is_default = default == Some(effort);
            let is_clicked =
                (was_on || is_default) && radio(ui, is_default, "", &format!("Default to {effort}"));
            if is_clicked && !is_default {
                edit = Some(Edit::Set(Field::DefaultEffort, json!(effort)));
            }
        });
    }
    if !listed.is_sorted() {
        ui.add(
            egui::Label::new(caption(format!(
                "Listed as {}. The order is part of the digest.",
                join(&listed)
            )))
            .wrap(),
        );
    }
    edit
}

fn transports(ui: &mut Ui, text: &EntryText) -> Option<Edit> {
    let (declared, mut edit) = (text.transports(), None);
    for transport in Transport::ALL {
        line(ui, CONTROL_HEIGHT, |ui| {
            let mut is_on = declared.contains(&transport);
            cell(ui, 140.0, |ui| {
                if checkbox(ui, &mut is_on, transport.label(), &format!("Declare {}", transport.label())) {
                    edit = Some(Edit::Transport(transport, is_on));
                }
            });
            if is_on {
                elided(ui, mono(transport.parameter()).weak().size(11.5));
            }
        });
    }
    edit
}

/// For [`Field::DefaultTransport`] and [`Field::ToolsTransport`].
fn transport_choice(ui: &mut Ui, text: &EntryText, field: Field) -> Option<Edit> {
    let options = [
        (Value::Null, "Default"),
        (json!(Transport::Chat), "Chat"),
        (json!(Transport::Responses), "Responses"),
    ];
    let current = text.value(field);
    let chosen =
        segmented(ui, label(field), &current, &options[usize::from(field == Field::DefaultTransport)..]);
    chosen.filter(|chosen| *chosen != current).map(|value| Edit::Set(field, value))
}

/// All of the above as rows of a form. `under` adds to the row of each group of fields.
pub fn all(ui: &mut Ui, text: &EntryText, mut under: impl FnMut(&mut Ui, &'static [Field])) -> Option<Edit> {
    let groups: [&'static [Field]; 4] = [
        &[Field::Efforts, Field::Mapping, Field::DefaultEffort],
        &[Field::Transports],
        &[Field::DefaultTransport],
        &[Field::ToolsTransport],
    ];
    let mut edit = None;
    for fields in groups {
        let keys = fields.iter().map(|field| field.key()).collect::<Vec<_>>().join("\n");
        super::widgets::form_row(ui, label(fields[0]), &keys, |ui| {
            let made = match fields[0] {
                Field::Efforts => efforts(ui, text),
                Field::Transports => transports(ui, text),
                field => transport_choice(ui, text, field),
            };
            edit = made.or(edit.take());
            under(ui, fields);
        });
        if fields[0] == Field::Efforts {
            ui.add_space(8.0);
        }
    }
    edit
}
