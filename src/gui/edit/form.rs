//! The form for one entry, valid or not.

use egui::Ui;
use serde_json::Value;

use super::{file_form, flags, problems};
use crate::app::{Action, Change, Selected, Session};
use crate::check::Problem;
use crate::document::{Edit, EntryText, Slot};
use crate::eigent::{Field, Scope};
use crate::gui::theme::Tone;
use crate::gui::widgets::{
    Button, Icon, TextField, can_move_focus, elided, empty_state, form_row, line, mono, muted, page, safe,
    select_all, title,
};
use crate::gui::{Actions, entry_controls};
use crate::impact::ChangeKind;

/// Fields that Eigent checks against each other, so that they go back together.
const EFFORTS: &[Field] = &[Field::Efforts, Field::Mapping, Field::DefaultEffort];
const TRANSPORTS: &[Field] = &[Field::Transports, Field::DefaultTransport, Field::ToolsTransport];

pub fn show(ui: &mut Ui, session: &mut Session, out: &Actions) {
    let focus = session.focus.take_if(|_| can_move_focus(ui));
    if session.document.is_broken() {
        return broken(ui, session, out);
    }
    let key = format!("{:?}", session.selected);
    match (&session.selected, session.slot()) {
        (_, Some(slot)) => page(ui, key, 16, 720.0, |ui| {
            let (text, problems) =
                (session.document.entry_text(slot), session.checked.report.within(&slot.span));
            Form { session, slot, text, problems, focus, out }.show(ui);
        }),
        (Selected::Removed(scope), _) => removed(ui, session, scope, out),
        _ => page(ui, key, 16, 720.0, |ui| file_form::show(ui, session, out)),
    }
}

fn broken(ui: &mut Ui, session: &Session, out: &Actions) {
    let first = session.checked.report.problems.iter().find(|problem| !problem.finding.code.is_encoding());
    let sentence = first.map_or("", |problem| &problem.finding.message);
    empty_state(ui, Icon::Braces, "The JSON is broken", sentence, |ui| {
        if let Some(problem) = first {
            let label = format!("Go to line {}", problem.position.line);
            out.button(ui, Button::new(&label), || Action::ShowProblem(problem.clone()));
        }
    });
}

fn removed(ui: &mut Ui, session: &Session, scope: &Scope, out: &Actions) {
    let Some(change) = session.impact.find(scope) else { return };
    let sentence = format!("Its interrupted Runs cannot resume. {}", change.note());
    empty_state(ui, Icon::Ban, &format!("{} is removed", safe(&scope.to_string())), &sentence, |ui| {
        out.button(ui, Button::new("Put it back").icon(Icon::RotateCcw), || Change::Revert(scope.clone()));
    });
}

struct Form<'a> {
    session: &'a Session,
    slot: &'a Slot,
    text: EntryText,
    problems: &'a [Problem],
    focus: Option<Field>,
    out: &'a Actions,
}

impl Form<'_> {
    fn show(&self, ui: &mut Ui) {
        let (platform, model) = self.slot.reading.names();
        line(ui, 24.0, |ui| {
            elided(ui, title(if model.is_empty() { "Entry without a name".to_owned() } else { safe(model) }));
            if ui.available_width() > 40.0 {
                elided(ui, muted(safe(platform)));
            }
        });
        self.problems_of(ui, |field| field.is_none());
        if self.session.impact.moved_revision().is_some() && self.changed().is_some() {
            let text = "The top-level revision has changed, so this entry's Runs cannot resume.";
            flags::show(ui, text, &[], "Revert the catalog revision", Change::RevertRevision, self.out);
        }
        if !self.text.is_object() {
            return self.problems_of(ui, |field| field.is_some());
        }
        ui.add_space(4.0);
        for field in [Field::Platform, Field::Model, Field::Revision] {
            form_row(ui, entry_controls::label(field), field.key(), |ui| self.name_field(ui, field));
        }
        ui.add_space(8.0);
        if let Some(edit) = entry_controls::all(ui, &self.text, |ui, fields| self.under(ui, fields)) {
            self.out.push(Change::Entry(self.slot.id, edit));
        }
        ui.add_space(8.0);
        form_row(ui, entry_controls::label(Field::SchemaVersion), Field::SchemaVersion.key(), |ui| {
            let written =
                self.text.node(Field::SchemaVersion).map_or("missing".to_owned(), |node| safe(node.text));
            line(ui, 26.0, |ui| drop(elided(ui, mono(written))));
            self.under(ui, &[Field::SchemaVersion]);
        });
    }

    fn changed(&self) -> Option<&crate::impact::Change> {
        self.session.change_of(self.slot).filter(|change| change.kind() == ChangeKind::Changed)
    }

    fn name_field(&self, ui: &mut Ui, field: Field) {
        let node = self.text.node(field);
        let mut value =
            node.map(|node| node.as_str().map_or(node.text.to_owned(), String::from)).unwrap_or_default();
        let own = self.problems.iter().filter(|problem| problem.finding.field == Some(field));
        let tone =
            own.map(Problem::is_error).max().map(|is_error| if is_error { Tone::Bad } else { Tone::Warn });
        let input = TextField::new("form", entry_controls::label(field)).tone(tone);
        if self.focus == Some(field) {
            select_all(ui, input.id(), &value);
        }
        if input.show(ui, &mut value).changed() {
            self.out.push(Change::Entry(self.slot.id, Edit::Set(field, Value::String(value))));
        }
        self.under(ui, &[field]);
        if let Some(removal) = self.session.renamed_from(self.slot).filter(|_| field == Field::Model) {
            let old = &removal.entry().scope;
            let text = format!("Renaming removes {}, whose Runs then cannot resume.", safe(&old.to_string()));
            let revert = Change::RevertFields(self.slot.id, &[Field::Platform, Field::Model]);
            flags::show(ui, &text, &[], "Revert the name", revert, self.out);
        }
    }

    /// The problems of some fields, and what they do to the digest.
    fn under(&self, ui: &mut Ui, fields: &[Field]) {
        let top = ui.cursor();
        self.problems_of(ui, |field| field.is_some_and(|field| fields.contains(&field)));
        if self.focus.is_some_and(|field| fields.contains(&field)) {
            ui.scroll_to_rect(top.with_min_y(top.top() - 40.0).with_max_y(ui.cursor().top()), None);
        }
        let Some(change) = self.changed() else { return };
        let causes: Vec<_> = fields.iter().filter_map(|&field| change.cause(field)).collect();
        let together: &'static [Field] = match fields[0] {
            _ if causes.is_empty() => return,
            Field::Platform => &[Field::Platform],
            Field::Model => &[Field::Model],
            Field::Revision => &[Field::Revision],
            Field::Efforts => EFFORTS,
            _ => TRANSPORTS,
        };
        let text = if change.is_cosmetic() {
            "Blocks Resume, and changes no behaviour."
        } else {
            "Blocks Resume: the digest changes."
        };
        let name = format!("Revert {}", fields[0].key());
        flags::show(ui, text, &causes, &name, Change::RevertFields(self.slot.id, together), self.out);
    }

    fn problems_of(&self, ui: &mut Ui, is_wanted: impl Fn(Option<Field>) -> bool) {
        problems::inline(
            ui,
            self.problems.iter().filter(|problem| is_wanted(problem.finding.field)),
            self.out,
        );
    }
}
