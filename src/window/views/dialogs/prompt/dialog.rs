//! The prompt: a dialog that asks for a path or a git revision. `prompt.purpose` says what the answer is for,
//! such as opening a file or comparing with another version. A path can always be typed, because Linux may
//! have no file dialog for the Browse button to open.
//!
//! The `Shell` draws the dialog's heading and footer, and ends the dialog when it is given a `DialogOutcome`.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, TextEdit, Ui};

use super::suggestions::{self, SuggestionEffect};
use super::wording::{prompt_heading, wording};
use crate::base::report::Tone;
use crate::catalog::proposal::PromotionKind;
use crate::system::paths;
use crate::window::state::{DialogOutcome, Prompt, PromptKind, Scene, VersionKind};
use crate::window::theme::{CONTROL_HEIGHT, column, dialog_width, space};
use crate::window::views::actions::redraw;
use crate::window::views::commands::Command;
use crate::window::views::dialogs::shell::Shell;
use crate::window::widgets::{
    Button, TextField, muted, note, progress, prose, row_of_height, segmented, select_all, take_submission,
};

const BROWSE_BUTTON_WIDTH: f32 = column::STATUS;

/// The keys that were pressed in the field during this pass.
#[derive(Default)]
struct FieldKeys {
    pressed_enter: bool,
    pressed_tab: bool,
}

pub fn show(ui: &mut Ui, scene: &Scene, prompt: &mut Prompt, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, prompt_heading(&prompt.purpose));
    version_switch(ui, scene, prompt);
    let wording = wording(&prompt.purpose);
    prose(ui, muted(wording.explanation));

    // The deployed version, which is found automatically, and the file as it was opened need nothing typed,
    // so there is no field.
    if matches!(prompt.purpose, PromptKind::Compare(VersionKind::Automatic | VersionKind::Opened)) {
        shell.button_footer(ui, |ui| {
            shell.default_button(ui, Button::new(wording.verb).primary(), main_outcome(prompt));
            shell.cancel_button(ui);
        });
        return;
    }

    let field = text_field(&prompt.purpose);
    let field_id = field.id();
    let mut keys = FieldKeys::default();
    row_of_height(ui, CONTROL_HEIGHT, |ui| keys = field_row(ui, field, prompt, shell));
    problems(ui, scene, prompt);

    let has_answer = !prompt.typed.trim().is_empty() || !prompt.purpose.needs_text();
    // The list under the field gets Enter first. `None` means that the user chose nothing in it.
    match suggestions::show(ui, scene, prompt, field_id, keys.pressed_enter) {
        Some(SuggestionEffect::Finish(outcome)) => shell.finish(outcome),
        Some(SuggestionEffect::Complete(text)) => complete(ui, field_id, prompt, text),
        None => {
            // With nothing to complete, Tab moves the focus on as it does everywhere else.
            if keys.pressed_tab
                && let Some(text) = prompt.completed()
            {
                complete(ui, field_id, prompt, text);
            } else if keys.pressed_enter && has_answer {
                shell.finish(main_outcome(prompt));
            }
        }
    }

    shell.footer(ui, |ui| job_progress(ui, scene), |ui| buttons(ui, scene, prompt, has_answer, shell));
}

/// In a prompt for a version to compare with, lets the user choose the kind of version.
fn version_switch(ui: &mut Ui, scene: &Scene, prompt: &mut Prompt) {
    let PromptKind::Compare(current) = prompt.purpose else { return };

    let mut options = vec![
        (VersionKind::Automatic, "Automatic"),
        (VersionKind::Opened, "As opened"),
        (VersionKind::File, "A file"),
    ];
    if scene.session.path.is_some() {
        options.push((VersionKind::Git, "Git"));
    }
    if scene.session.document.is_catalog() {
        // This is Eigent's built-in catalog.
        options.push((VersionKind::BuiltIn, "Eigent's"));
    }

    if let Some(chosen) = segmented(ui, "Version", &current, &options) {
        let initial_text = if chosen == VersionKind::Git { "HEAD" } else { "" };
        *prompt = Prompt::new(PromptKind::Compare(chosen), initial_text.to_owned());
        prompt.wants_focus = true;
        redraw(ui);
    }
}

fn text_field(purpose: &PromptKind) -> TextField<'static> {
    if purpose.wants_revision() {
        TextField::new("prompt", "Git revision")
    } else {
        TextField::new("prompt", "Path").hint("Type or paste a path")
    }
}

/// Draws the field, with a Browse button after it if it takes a path.
fn field_row(ui: &mut Ui, field: TextField, prompt: &mut Prompt, shell: &Shell) -> FieldKeys {
    if shell.takes_focus || take_focus_request(ui, prompt) {
        select_all(ui, field.id(), &prompt.typed);
    }

    let has_browse_button = !prompt.purpose.wants_revision();
    let mut width = ui.available_width();
    if has_browse_button {
        width -= BROWSE_BUTTON_WIDTH + space::GROUP;
    }
    let tone = if prompt.error.is_some() { Some(Tone::Bad) } else { None };
    let response = field.width(width).tone(tone).show(ui, &mut prompt.typed);
    if response.changed() {
        forget_previous_text(prompt);
        ui.request_repaint();
    }

    let pressed_enter = take_submission(ui, &response);
    let pressed_tab =
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Tab) && input.modifiers.is_none());

    if has_browse_button && Button::new("Browse…").width(BROWSE_BUTTON_WIDTH).clicked(ui) {
        shell.actions.push_command(Command::Browse);
    }
    FieldKeys { pressed_enter, pressed_tab }
}

/// Returns whether the prompt has asked for its field to get the focus, and clears that request.
fn take_focus_request(ui: &Ui, prompt: &mut Prompt) -> bool {
    // A click elsewhere would take the focus away again in the same pass, so the request waits for the next.
    let is_clicking = ui.input(|input| input.pointer.any_released());
    if is_clicking {
        return false;
    }
    std::mem::take(&mut prompt.wants_focus)
}

/// Clears what applied only to the text that the field held before it changed.
fn forget_previous_text(prompt: &mut Prompt) {
    prompt.error = None;
    prompt.highlighted = None;
    prompt.in_the_way = None;
}

/// Puts `text` in the field, and gives the field the focus with the caret at its end.
fn complete(ui: &Ui, field_id: Id, prompt: &mut Prompt, text: String) {
    let end = CCursor::new(text.chars().count());
    let mut state = TextEdit::load_state(ui, field_id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(end)));
    state.store(ui, field_id);
    ui.memory_mut(|memory| memory.request_focus(field_id));

    prompt.typed = text;
    forget_previous_text(prompt);
    redraw(ui);
}

/// Says why the last answer wasn't used.
fn problems(ui: &mut Ui, scene: &Scene, prompt: &Prompt) {
    if let Some(error) = &prompt.error {
        note(ui, Tone::Bad, error);
    }
    // `in_the_way` is the existing file that an export would overwrite.
    if let Some(path) = &prompt.in_the_way {
        let name = scene.machine.name_of(path);
        let warning = format!("{name} already exists. If you replace it, what it holds will be lost.");
        note(ui, Tone::Warn, warning);
    }
}

/// Shows a spinner while a job is at work, since the prompt stays open until its file has been read.
fn job_progress(ui: &mut Ui, scene: &Scene) {
    if let Some(label) = scene.jobs.progress() {
        progress(ui, &label);
    }
}

fn buttons(ui: &mut Ui, scene: &Scene, prompt: &Prompt, has_answer: bool, shell: &Shell) {
    if let Some(outcome) = replace_outcome(prompt) {
        shell.button(ui, Button::new("Replace").filled(Tone::Bad), outcome);
    } else {
        let verb = wording(&prompt.purpose).verb;
        let accessible_name = match prompt.purpose {
            PromptKind::Compare(_) => verb.to_owned(),
            _ => format!("{verb} this path"),
        };
        let button = Button::new(verb).accessible_name(accessible_name).primary().enabled(has_answer);
        shell.button(ui, button, main_outcome(prompt));
    }

    if scene.session.document.has_models_list()
        && let Some(outcome) = take_entries_outcome(prompt)
    {
        let button = Button::new("Take entries…")
            .tooltip("Choose entries of that version to copy into the open file")
            .enabled(has_answer);
        shell.button(ui, button, outcome);
    }
    shell.cancel_button(ui);
}

/// What Enter and the main button do.
fn main_outcome(prompt: &Prompt) -> DialogOutcome {
    match &prompt.purpose {
        PromptKind::Compare(kind) => DialogOutcome::CompareWith(kind.source(&prompt.typed)),
        purpose => DialogOutcome::UsePaths(purpose.clone(), vec![paths::from_typed_text(&prompt.typed)]),
    }
}

/// What the Replace button does. Returns `None` unless an export would overwrite an existing file.
fn replace_outcome(prompt: &Prompt) -> Option<DialogOutcome> {
    let path = prompt.in_the_way.clone()?;
    let PromptKind::Export { text, .. } = &prompt.purpose else { return None };
    Some(DialogOutcome::ReplaceFile { path, text: text.clone() })
}

/// What the "Take entries…" button does. Returns `None` unless the prompt asks for another version.
fn take_entries_outcome(prompt: &Prompt) -> Option<DialogOutcome> {
    let PromptKind::Compare(version_kind) = prompt.purpose else { return None };
    let version = version_kind.source(&prompt.typed)?;
    // `Promote` offers every difference. `Update` offers no removals, since Eigent's catalog has none of the
    // team's entries.
    let promotion_kind = match version_kind {
        VersionKind::BuiltIn => PromotionKind::Update,
        _ => PromotionKind::Promote,
    };
    Some(DialogOutcome::TakeEntriesFrom(version, promotion_kind))
}
