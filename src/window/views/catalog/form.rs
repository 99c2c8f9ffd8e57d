//! The form for one entry, valid or not.

use egui::Ui;
use serde_json::Value;

use super::flags::Flag;
use super::{file_form, many, problems, runs_model};
use crate::base::redact::Shown;
use crate::base::report::{Severity, Tone};
use crate::catalog::check::{Code, Problem};
use crate::catalog::document::{Edit, EntryText, Slot};
use crate::catalog::impact::{ChangeKind, EntryChange};
use crate::upstream::eigent::{Field, Scope, UNCONFIRMED_REVISION};
use crate::window::state::open::editing::{keeping_old_name, reverting, reverting_revision};
use crate::window::state::{Action, Answered, Navigation, Operation, Scene, Selected, Session};
use crate::window::theme::{CONTROL_HEIGHT, max_width, space};
use crate::window::views::actions::Actions;
use crate::window::views::entry_controls::{self, EFFORTS, EntryControls};
use crate::window::views::{names, override_screen};
use crate::window::widgets::{
    Button, EmptyState, Icon, Scroller, TextField, can_move_focus, elided, form_row, line, mono, muted,
    name_and_note, note, select_all, title,
};

const TRANSPORTS: &[Field] = &[Field::Transports, Field::DefaultTransport, Field::ToolsTransport];

const FORM_ORDER: [Field; 9] = [
    Field::Platform,
    Field::Model,
    Field::Efforts,
    Field::Mapping,
    Field::DefaultEffort,
    Field::Transports,
    Field::DefaultTransport,
    Field::ToolsTransport,
    Field::Revision,
];

pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    focus: &mut Option<Field>,
    open_override: Option<&Answered>,
    out: &Actions,
) {
    let (session, selection) = (scene.session, &scene.place.selection);
    let focus = focus.take_if(|_| can_move_focus(ui));
    if session.document.is_broken() {
        return broken(ui, session, out);
    }
    let page = Scroller::page(&selection.lead, max_width::FORM);
    match (&selection.lead, scene.slot()) {
        _ if selection.is_many() => page.show(ui, |ui| many::form(ui, scene, out)),
        (_, Some(slot)) => {
            let (text, problems) = (session.document.entry_text(slot), session.problems_of(slot));
            let has_eigents_catalog = scene.machine.has_eigents_catalog();
            let form = Form { session, slot, text, problems, focus, has_eigents_catalog, out };
            if session.document.is_catalog() {
                page.show(ui, |ui| form.show(ui));
            } else {
                let page = Scroller::page("override", max_width::ANSWER);
                page.show(ui, |ui| override_screen::show(ui, scene, open_override, |ui| form.show(ui), out));
            }
        }
        (Selected::Removed(scope), _) => removed(ui, session, scope, out),
        _ => page.show(ui, |ui| file_form::show(ui, session, out)),
    }
}

fn broken(ui: &mut Ui, session: &Session, out: &Actions) {
    let first = session
        .checked
        .report
        .problems
        .iter()
        .find(|problem| !problem.finding.code.is_encoding());
    let sentence = first.map_or("", |problem| &problem.finding.message);
    EmptyState::new(Icon::Braces, "The JSON is broken", sentence).show_with(ui, |ui| match first {
        Some(problem) if problem.finding.code == Code::MergeConflict => {
            out.button(ui, Button::new("Choose sides…"), || Action::ReviewConflict);
        }
        Some(problem) => {
            let label = format!("Go to line {}", problem.position.line);
            out.button(ui, Button::new(&label), || Navigation::Problem(problem.clone()));
        }
        None => {}
    });
}

fn removed(ui: &mut Ui, session: &Session, scope: &Scope, out: &Actions) {
    let Some(change) = session.comparison().find(scope) else { return };
    let warning = if change.blocks() { session.plan.digest_warning([scope]).1 + " " } else { String::new() };
    let (heading, sentence) = (format!("{} is removed", scope.shown()), warning + change.note());
    EmptyState::new(Icon::Ban, &heading, &sentence).show_with(ui, |ui| {
        out.button(ui, Button::new("Put it back").icon(Icon::RotateCcw), || reverting(session, scope));
    });
}

struct Form<'a> {
    session: &'a Session,
    slot: &'a Slot,
    text: EntryText,
    problems: Vec<Problem>,
    focus: Option<Field>,
    has_eigents_catalog: bool,
    out: &'a Actions,
}

impl Form<'_> {
    fn show(&self, ui: &mut Ui) {
        let (platform, model) = self.slot.reading.names();
        let name = Shown::name(if model.is_empty() { "Entry without a name" } else { model });
        line(ui, space::SECTION, |ui| name_and_note(ui, &name, muted(Shown::name(platform)), title));
        self.problems_of(ui, |field| field.is_none());
        if self.session.comparison().moved_revision().is_some() && self.changed().is_some() {
            Flag::for_every_entry(self.session)
                .revert("Revert the catalog revision", reverting_revision(self.session))
                .show(ui, self.out);
        }
        if !self.text.is_object() {
            return self.problems_of(ui, |field| field.is_some());
        }
        let name_row = |ui: &mut Ui, field: Field| {
            form_row(ui, entry_controls::label(field), &entry_controls::tooltip(field), |ui| {
                self.name_field(ui, field)
            });
        };
        name_row(ui, Field::Platform);
        name_row(ui, Field::Model);
        form_row(ui, "Runs", runs_model::TOOLTIP, |ui| {
            runs_model::show(ui, self.session, self.slot, self.out)
        });
        if let Some(edit) = EntryControls::One(&self.text).show_with(ui, |ui, fields| self.under(ui, fields))
        {
            self.out.push(Operation::Field(self.slot.id, edit));
        }
        // It is seldom edited, and a low window needs the room above for the efforts.
        name_row(ui, Field::Revision);
        // It is always 1, so it shows only where it is wrong.
        if self
            .problems
            .iter()
            .any(|problem| problem.finding.field == Some(Field::SchemaVersion))
        {
            self.schema_version(ui);
        }
    }

    fn schema_version(&self, ui: &mut Ui) {
        const FIELD: Field = Field::SchemaVersion;
        form_row(ui, entry_controls::label(FIELD), &entry_controls::tooltip(FIELD), |ui| {
            let written = self.text.node(FIELD).map_or("missing".into(), |node| Shown::name(node.text));
            line(ui, CONTROL_HEIGHT, |ui| elided(ui, mono(written)));
            self.under(ui, &[FIELD]);
        });
    }

    fn placeholder(&self, ui: &mut Ui) {
        let text = "This is a placeholder, because Eigent's own revision for this model isn't public. \
            It matters only to interrupted tasks on this model.";
        note(ui, Tone::Neutral, text);
        let label =
            if self.has_eigents_catalog { "Use Eigent's own…" } else { "Locate Eigent to use its own…" };
        self.out.button(ui, Button::link(label), || Action::ReplacePlaceholders);
    }

    fn changed(&self) -> Option<&EntryChange> {
        self.session
            .change_of(self.slot)
            .filter(|change| change.kind() == ChangeKind::Changed && change.blocks())
    }

    fn name_field(&self, ui: &mut Ui, field: Field) {
        let node = self.text.node(field);
        let mut value = node
            .map(|node| node.as_str().map_or(node.text.to_owned(), String::from))
            .unwrap_or_default();
        let own = self.problems.iter().filter(|problem| problem.finding.field == Some(field));
        let tone = own.map(|problem| problem.finding.code.severity()).max().map(Severity::tone);
        let input = TextField::new("form", entry_controls::label(field)).tone(tone);
        if self.focus == Some(field) {
            select_all(ui, input.id(), &value);
        }
        let response = match field {
            Field::Platform => names::entry_platform(ui, input, self.session.rules.built_in(), &mut value),
            _ => input.show(ui, &mut value),
        };
        if response.changed() {
            self.out
                .push(Operation::Field(self.slot.id, Edit::Set(field, Value::String(value))));
        }
        self.under(ui, &[field]);
        if field == Field::Model {
            self.renaming(ui);
        }
        if field == Field::Revision
            && node.and_then(|node| node.as_str()).as_deref() == Some(UNCONFIRMED_REVISION)
        {
            self.placeholder(ui);
        }
    }

    fn renaming(&self, ui: &mut Ui) {
        let (session, id) = (self.session, self.slot.id);
        let Some((removal, keeping)) = session.renamed_from(self.slot).zip(keeping_old_name(session, id))
        else {
            return;
        };
        let flag = Flag::new(session, [removal.scope()])
            .revert("Revert the name", Operation::RevertFields(id, &[Field::Platform, Field::Model]));
        let keep = Button::new("Keep the old name too").icon(Icon::CopyPlus);
        if session.document.is_catalog() { flag.offer(keep, keeping) } else { flag }.show(ui, self.out);
    }

    /// The problems of some fields, and what they do to the digest.
    fn under(&self, ui: &mut Ui, fields: &[Field]) {
        let top = ui.cursor();
        self.problems_of(ui, |field| field.is_some_and(|field| fields.contains(&field)));
        if self.focus.is_some_and(|field| fields.contains(&field)) {
            ui.scroll_to_rect(
                top.with_min_y(top.top() - CONTROL_HEIGHT - space::PANEL)
                    .with_max_y(ui.cursor().top()),
                None,
            );
        }
        let Some(change) = self.changed() else { return };
        // One flag is enough, at the first field that is to blame.
        let first_cause = FORM_ORDER.iter().find(|&&field| change.cause(field).is_some());
        let together: &'static [Field] = match fields[0] {
            _ if first_cause.is_none_or(|field| !fields.contains(field)) => return,
            Field::Platform => &[Field::Platform],
            Field::Model => &[Field::Model],
            Field::Revision => &[Field::Revision],
            Field::Efforts => EFFORTS,
            _ => TRANSPORTS,
        };
        let revert = Operation::RevertFields(self.slot.id, together);
        Flag::new(self.session, [change.scope()])
            .revert(&format!("Revert {}", fields[0].key()), revert)
            .show(ui, self.out);
    }

    fn problems_of(&self, ui: &mut Ui, is_wanted: impl Fn(Option<Field>) -> bool) {
        problems::inline(
            ui,
            self.problems.iter().filter(|problem| is_wanted(problem.finding.field)),
            self.out,
        );
    }
}
