//! Asking for a path or a git revision. A path can always be typed, since Linux may have no file dialog.

use std::path::PathBuf;

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, TextEdit, Ui};

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::proposal::PromotionKind;
use crate::system::paths::{self, PathCompletion};
use crate::window::state::{DialogOutcome, Example, Prompt, PromptKind, Scene, VersionKind};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, colors, column, dialog_width, space};
use crate::window::views::actions::redraw;
use crate::window::views::commands::Command;
use crate::window::widgets::{
    Button, Icon, List, TextField, bright, caption, icon, is_submitted, line, muted, name_label, note,
    progress, prose, segmented, select_all,
};

struct PromptWords {
    heading: &'static str,
    sentence: &'static str,
    verb: &'static str,
}

fn words(purpose: &PromptKind) -> PromptWords {
    const REVISION: &str = "A branch, a tag or a commit. With three dots after it, as in main..., it is the commit at which your branch left it.";
    let (heading, sentence, verb) = match purpose {
        PromptKind::Open => ("Open a file", "A catalog or an override.", "Open"),
        PromptKind::SaveAs => {
            ("Save as", "Any name and folder will do. You tell Eigent about the file afterwards.", "Save")
        }
        PromptKind::Export { .. } => ("Save as a file", "The open document stays as it is.", "Save"),
        PromptKind::Compare(kind) => {
            let sentence = match kind {
                VersionKind::Automatic => {
                    "What modelcap.toml names, or else git HEAD, or else the file as opened."
                }
                VersionKind::Opened => "The file as it was when you opened it.",
                VersionKind::Eigents => {
                    "Eigent's built-in catalog. For another Eigent's, choose backend/app/workspace_config/model_capabilities.json in its resources."
                }
                VersionKind::File => "Such as production's or staging's.",
                VersionKind::Git => REVISION,
            };
            ("Compare with another version", sentence, "Compare")
        }
        PromptKind::Reference => {
            ("The catalog behind the override", "It shows what the model does without the override.", "Use")
        }
        PromptKind::Journal => (
            "Read interrupted tasks",
            "A journal is Eigent's database of tasks. Choose one, a laptop's report from modelcap doctor, or a folder of them. They're only read.",
            "Read",
        ),
        PromptKind::Inventory => (
            "Open a list of deployments",
            "The output of az cognitiveservices account deployment list, LiteLLM's config.yaml, a /v1/models reply or Ollama's tags. Only names are read from it.",
            "Open",
        ),
        PromptKind::Case => (
            "Add a file to the case",
            "A log, the diagnostics zip, their catalog, a journal or a doctor report. Your open document stays as it is.",
            "Add",
        ),
        PromptKind::EigentFolder(_) => (
            "Where is Eigent?",
            "Choose the application, its resources folder or a source checkout. If Eigent isn't on this machine, do this on one that has it.",
            "Use",
        ),
        PromptKind::CatalogFor(_) => (
            "Add the override to a catalog",
            "The catalog opens with the new entry, and nothing is saved until you say so.",
            "Open",
        ),
    };
    PromptWords { heading, sentence, verb }
}

pub fn heading(purpose: &PromptKind) -> &'static str {
    words(purpose).heading
}

/// A row under the field.
struct PromptRow {
    icon: Icon,
    name: Shown,
    note: Shown,
    effect: Effect,
}

enum Effect {
    /// Puts this in the field.
    Complete(String),
    Finish(DialogOutcome),
}

pub fn show(ui: &mut Ui, scene: &Scene, prompt: &mut Prompt, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, heading(&prompt.purpose));
    version_kinds(ui, scene, prompt);
    let (words, is_git) = (words(&prompt.purpose), prompt.purpose.wants_revision());
    prose(ui, muted(words.sentence));
    if matches!(prompt.purpose, PromptKind::Compare(VersionKind::Automatic | VersionKind::Opened)) {
        return shell.buttons(ui, |ui| {
            shell.default_button(ui, Button::new(words.verb).primary(), outcome(prompt));
            shell.cancel(ui);
        });
    }
    let field = if is_git {
        TextField::new("prompt", "Git revision")
    } else {
        TextField::new("prompt", "Path").hint("Type or paste a path")
    };
    let (id, mut is_entered, mut is_tabbed) = (field.id(), false, false);
    line(ui, CONTROL_HEIGHT, |ui| {
        // A click elsewhere takes the focus away again in the pass that has it.
        let is_clicking = ui.input(|input| input.pointer.any_released());
        if shell.is_fresh || !is_clicking && std::mem::take(&mut prompt.wants_focus) {
            select_all(ui, id, &prompt.typed);
        }
        let field =
            field.width(ui.available_width() - if is_git { 0.0 } else { column::STATUS + space::GROUP });
        let response = field.tone(prompt.error.as_ref().map(|_| Tone::Bad)).show(ui, &mut prompt.typed);
        if response.changed() {
            (prompt.error, prompt.highlighted, prompt.in_the_way) = (None, None, None);
            ui.request_repaint();
        }
        is_entered = is_submitted(ui, &response);
        is_tabbed = response.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Tab) && input.modifiers.is_none());
        if !is_git && Button::new("Browse…").width(column::STATUS).clicked(ui) {
            shell.out.run(Command::Browse);
        }
    });
    if let Some(error) = &prompt.error {
        note(ui, Tone::Bad, error);
    }
    if let Some(path) = &prompt.in_the_way {
        note(
            ui,
            Tone::Warn,
            format!(
                "{} already exists. If you replace it, what it holds will be lost.",
                scene.machine.name_of(path)
            ),
        );
    }
    let is_typed = !prompt.typed.trim().is_empty() || !prompt.purpose.needs_text();
    match offer_list(ui, offers(scene, prompt), prompt, id, is_entered) {
        Some(Effect::Finish(outcome)) => shell.finish(outcome),
        Some(Effect::Complete(text)) => complete(ui, id, prompt, text),
        // Where there is nothing to add, Tab moves on as it does everywhere else.
        None if is_tabbed && let Some(text) = prompt.completed() => complete(ui, id, prompt, text),
        None if is_entered && is_typed => shell.finish(outcome(prompt)),
        None => {}
    }
    let waiting = |ui: &mut Ui| scene.jobs.progress().map(|label| progress(ui, &label));
    shell.footer(ui, waiting, |ui| {
        let is_version = matches!(prompt.purpose, PromptKind::Compare(_));
        let name = if is_version { words.verb.to_owned() } else { format!("{} this path", words.verb) };
        if let Some(replace) = replace_outcome(prompt) {
            shell.button(ui, Button::new("Replace").filled(Tone::Bad), replace);
        } else {
            shell.button(ui, Button::new(words.verb).name(name).primary().enabled(is_typed), outcome(prompt));
        }
        if scene.session.document.takes_entries()
            && let Some(take_entries) = take_entries_outcome(prompt)
        {
            shell.button(
                ui,
                Button::new("Take entries…")
                    .tooltip("Choose entries of that version to copy into the open file")
                    .enabled(is_typed),
                take_entries,
            );
        }
        shell.cancel(ui);
    });
}

/// What Enter and the main button do.
fn outcome(prompt: &Prompt) -> DialogOutcome {
    match &prompt.purpose {
        PromptKind::Compare(kind) => DialogOutcome::CompareWith(kind.source(&prompt.typed)),
        purpose => DialogOutcome::UsePaths(purpose.clone(), vec![paths::typed(&prompt.typed)]),
    }
}

/// `None` unless a file is in an export's way.
fn replace_outcome(prompt: &Prompt) -> Option<DialogOutcome> {
    let path = prompt.in_the_way.clone()?;
    let PromptKind::Export { text, .. } = &prompt.purpose else { return None };
    Some(DialogOutcome::ReplaceFile { path, text: text.clone() })
}

/// `None` unless the prompt asks for another version.
fn take_entries_outcome(prompt: &Prompt) -> Option<DialogOutcome> {
    let PromptKind::Compare(version) = prompt.purpose else { return None };
    let kind = match version {
        VersionKind::Eigents => PromotionKind::Update,
        _ => PromotionKind::Promote,
    };
    Some(DialogOutcome::TakeEntriesFrom(version.source(&prompt.typed)?, kind))
}

fn version_kinds(ui: &mut Ui, scene: &Scene, prompt: &mut Prompt) {
    let PromptKind::Compare(kind) = prompt.purpose else { return };
    let mut kinds = vec![
        (VersionKind::Automatic, "Automatic"),
        (VersionKind::Opened, "As opened"),
        (VersionKind::File, "A file"),
    ];
    kinds.extend(scene.session.path.as_ref().map(|_| (VersionKind::Git, "Git")));
    kinds.extend(
        scene
            .session
            .document
            .is_catalog()
            .then_some((VersionKind::Eigents, "Eigent's")),
    );
    let Some(kind) = segmented(ui, "Version", &kind, &kinds) else { return };
    let typed = if kind == VersionKind::Git { "HEAD" } else { "" };
    *prompt = Prompt::new(PromptKind::Compare(kind), typed.to_owned());
    prompt.wants_focus = true;
    redraw(ui);
}

fn complete(ui: &Ui, field: Id, prompt: &mut Prompt, text: String) {
    let mut state = TextEdit::load_state(ui, field).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
    state.store(ui, field);
    ui.memory_mut(|memory| memory.request_focus(field));
    (prompt.typed, prompt.highlighted, prompt.error, prompt.in_the_way) = (text, None, None, None);
    redraw(ui);
}

/// What the typed path may go on as, or with nothing typed, the files that are known.
fn offers(scene: &Scene, prompt: &Prompt) -> Vec<PromptRow> {
    let (purpose, machine) = (&prompt.purpose, scene.machine);
    let choose = |path: PathBuf| Effect::Finish(DialogOutcome::UsePaths(purpose.clone(), vec![path]));
    if !prompt.typed.trim().is_empty() {
        let completions = prompt.completions.iter().filter(|one| one.text != prompt.typed);
        let offer = |one: &PathCompletion| PromptRow {
            icon: if one.is_folder { Icon::Folder } else { Icon::File },
            name: Shown::id(&one.name),
            note: Shown::default(),
            effect: Effect::Complete(one.text.clone()),
        };
        return completions.map(offer).collect();
    }
    if !matches!(
        purpose,
        PromptKind::Open
            | PromptKind::Compare(VersionKind::File)
            | PromptKind::Reference
            | PromptKind::CatalogFor(_)
    ) {
        return Vec::new();
    }
    let file = |path: &PathBuf, note| PromptRow {
        icon: Icon::File,
        name: machine.name_of(path),
        note,
        effect: choose(path.clone()),
    };
    let in_use = machine
        .catalog_in_use
        .iter()
        .map(|path| file(path, "The catalog that Eigent uses here".into()));
    let recent = machine
        .settings
        .recent
        .iter()
        .filter(|path| Some(*path) != machine.catalog_in_use.as_ref());
    let recent = recent.map(|path| file(path, Shown::path(path.parent().unwrap_or(path))));
    let examples = Example::ALL
        .into_iter()
        .filter(|_| *purpose == PromptKind::Open)
        .map(|example| PromptRow {
            icon: Icon::BookOpen,
            name: example.label().into(),
            note: "Comes with Modelcap".into(),
            effect: Effect::Finish(DialogOutcome::OpenExample(example)),
        });
    in_use.chain(recent).chain(examples).collect()
}

/// The arrow keys move through the offers from the field, and Enter then takes one.
fn offer_list(
    ui: &mut Ui,
    mut offers: Vec<PromptRow>,
    prompt: &mut Prompt,
    field: Id,
    is_entered: bool,
) -> Option<Effect> {
    if offers.is_empty() {
        return None;
    }
    let list = List::new("Known files", offers.len())
        .selected(prompt.highlighted)
        .driven_by(field);
    let size = egui::vec2(ui.available_width(), ROW_HEIGHT * offers.len().min(7) as f32);
    let shown = ui.allocate_ui(size, |ui| {
        list.show(ui, |ui, index| {
            let offer = &offers[index];
            icon(ui, offer.icon, colors(ui).muted);
            name_label(ui, &offer.name, bright);
            name_label(ui, &offer.note, caption);
            offer.name.to_string()
        })
    });
    prompt.highlighted = shown.inner.picked.or(prompt.highlighted).filter(|index| *index < offers.len());
    shown
        .inner
        .activated
        .or(prompt.highlighted.filter(|_| is_entered))
        .map(|index| offers.swap_remove(index).effect)
}
