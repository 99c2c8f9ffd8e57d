//! What happens in each frame. This is the only place that holds the application mutably.
//!
//! First the results of workers are taken in. Then the views draw, and can only read the state and ask for
//! actions. Last, those actions are carried out, and the frame is laid out again to show their result.
//!
//! The views get a `Scene`, which they may only read, and `Inputs`, which they may change. `Actions` collects
//! the actions and commands that they ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use egui::{Context, ThemePreference, Ui, ViewportCommand};

use super::theme::{self, LEAST_LAYOUT};
use super::typeahead::Typeahead;
use super::widgets::{self, Button};
use super::{file_dialog, shortcuts};
use crate::base::report::Tone;
use crate::system::Folders;
use crate::system::installation::EigentHome;
use crate::system::settings::Theme;
use crate::tools::inspect::overrides;
use crate::window::state::{Action, App, DialogOutcome, Explainer, Host, Inputs, Page, Scene, WordedAnswer};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::{Command, Zoom};
use crate::window::views::{banners, catalog, dialogs, explain, import, inspect, start, status_bar, toolbar};

pub struct Window {
    pub app: App,
    /// Set from another thread when the process is told to end.
    pub is_told_to_end: Arc<AtomicBool>,
    /// Times the short message, such as "Copied", that is shown after an action.
    notice_timer: banners::NoticeTimer,
    /// The title as it was last sent to the system.
    title: String,
    /// The size when the window was last neither maximised nor full screen, for the settings.
    size: Option<[f32; 2]>,
}

/// The window for benchmarks and tests. It keeps its settings and drafts in `home`, and looks for Eigent only
/// there.
pub fn bare_window(ctx: &Context, home: &Path, file: Option<PathBuf>) -> impl eframe::App + use<> {
    let folders = Some(Folders { config: home.join("config"), data: home.join("data") });
    Window::new(ctx, Host { folders, eigent: EigentHome::isolated(home), ..Host::default() }, file)
}

impl Window {
    pub fn new(ctx: &Context, host: Host, file: Option<PathBuf>) -> Self {
        theme::install(ctx);
        // One pass for the input, one to show its result, and two for a dialog to be measured and take the
        // focus.
        ctx.options_mut(|options| options.max_passes = 4.try_into().unwrap_or(options.max_passes));
        let waker = ctx.clone();
        let app = App::new(host, file, Arc::new(move || waker.request_repaint()));
        ctx.set_zoom_factor(app.machine.settings.zoom);
        ctx.add_plugin(Typeahead::default());
        let notice_timer = Default::default();
        let window =
            Self { app, is_told_to_end: Arc::default(), notice_timer, title: String::new(), size: None };
        window.apply_theme(ctx);
        window
    }

    fn apply_theme(&self, ctx: &Context) {
        ctx.set_theme(match self.app.machine.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
    }

    /// Returns the top dialog's outcome, if the user has just ended it.
    fn draw(&mut self, ui: &mut Ui, actions: &Actions) -> Option<DialogOutcome> {
        // A notice such as "Saved" goes when its time is up, or when the document changes.
        let document_version = self.app.document.session.document_stamp;
        let notice = self.notice_timer.current(ui, self.app.notice.take(), document_version);
        let draft_trouble = self.app.document.draft.trouble.clone();
        let (scene, mut inputs) = self.app.split();

        widgets::track_input_device(ui);
        widgets::follow_reading_order(ui);
        shortcuts::take(ui, &scene, actions);
        take_dropped_files(ui, actions);

        scroll_if_too_small(ui, |ui| {
            toolbar::show(ui, &scene, actions);
            show_status_bar(ui, &scene, &inputs.pages.explainer, actions);
            show_banners(ui, &scene, &mut inputs, draft_trouble.as_deref(), actions);
            show_page(ui, &scene, &mut inputs, actions);
        });

        let dialog = dialogs::show(ui, &scene, inputs.dialog, actions);
        // Keys are held back while the focus moves into or out of a dialog, so that they reach the right
        // field.
        if !dialog.is_focus_settled {
            Typeahead::wait(ui);
        }
        if let Some(text) = notice {
            banners::notice(ui, text);
        }
        dialog.outcome
    }

    fn carry_out(&mut self, ui: &Ui, frame: &eframe::Frame, actions: Actions) {
        let (actions, commands) = actions.into_parts();
        if actions.is_empty() && commands.is_empty() {
            return;
        }
        for action in actions {
            self.app.act(action);
        }
        // Commands come last, so that Ctrl+S saves a keystroke of the same frame too.
        for command in commands {
            self.run(ui, frame, command);
        }
        redraw(ui);
    }

    /// Carries out a command. Most commands stand for an action, and the rest need egui or the clipboard.
    fn run(&mut self, ctx: &Context, frame: &eframe::Frame, command: Command) {
        // Shortcuts still work while the Review dialog is open, and some of their commands close it first.
        let scene = self.app.scene();
        if scene.is_reviewing && command.is_enabled(&scene) && !command.keeps_review_open() {
            self.app.act(Action::CloseReview);
        }

        let (scene, Inputs { pages, .. }) = self.app.split();
        if !command.is_enabled(&scene) {
            return;
        }
        match command {
            Command::Zoom(Zoom::In) => egui::gui_zoom::zoom_in(ctx),
            Command::Zoom(Zoom::Out) => egui::gui_zoom::zoom_out(ctx),
            Command::Zoom(Zoom::Reset) => ctx.set_zoom_factor(1.0),
            Command::Browse => file_dialog::browse(&mut self.app, frame),
            Command::CopyAnswer(how) => {
                let text = pages.inspector.text_to_share(how, &scene).map(|text| text.to_string());
                self.copy(ctx, text);
            }
            Command::CopyOverride => {
                let text = pages.inspector.tried().as_ref().map(overrides::request_json);
                self.copy(ctx, text);
            }
            Command::CopyReply => {
                let text = pages.explainer.reply_text(&scene);
                self.copy(ctx, text);
            }
            _ => {
                if let Some(action) = command.action(&scene) {
                    self.app.act(action);
                }
            }
        }
    }

    fn copy(&mut self, ctx: &Context, text: Option<String>) {
        match text {
            Some(text) => {
                ctx.copy_text(text);
                self.app.act(Action::Tell("Copied"));
            }
            None => self.app.act(Action::Tell("There is nothing to copy yet.")),
        }
    }

    fn remember_zoom_and_size(&mut self, ui: &Ui) {
        let zoom = ui.zoom_factor();
        if zoom != self.app.machine.settings.zoom {
            self.app.machine.change_settings(|settings| settings.zoom = zoom);
        }
        let fills_screen = ui.input(|input| {
            input.viewport().maximized == Some(true) || input.viewport().fullscreen == Some(true)
        });
        if !fills_screen {
            self.size = Some((ui.viewport_rect().size() * zoom).into());
        }
    }

    /// Keeps the theme, the title and the draft in step with the state, and closes the window once it may.
    /// The draft is a copy of the unsaved edits that survives a crash.
    fn keep_in_step(&mut self, ctx: &Context) {
        self.apply_theme(ctx);
        let title = self.app.title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if self.may_close() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if let Some(wait) = self.app.document.keep_draft(Instant::now()) {
            ctx.request_repaint_after(wait);
        }
    }

    fn may_close(&self) -> bool {
        self.app.may_quit || self.is_told_to_end.load(Ordering::Relaxed)
    }
}

fn take_dropped_files(ui: &Ui, actions: &Actions) {
    let paths: Vec<_> =
        ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
    if !paths.is_empty() {
        actions.push(Action::Dropped(paths));
    }
}

/// In a window that is zoomed in too far for the layout, everything scrolls instead of being crushed.
fn scroll_if_too_small(ui: &mut Ui, draw: impl FnOnce(&mut Ui)) {
    let least = egui::Vec2::from(LEAST_LAYOUT);
    let size = ui.available_size();
    if size.x >= least.x && size.y >= least.y {
        return draw(ui);
    }
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (_, rect) = ui.allocate_space(size.max(least));
        draw(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
    });
}

/// The status bar is about the open file, unless the page shows a customer's catalog and release of Eigent.
/// Explain shows those of the selected error, and Inspect shows them when it was opened from Explain.
fn show_status_bar(ui: &mut Ui, scene: &Scene, explainer: &Explainer, actions: &Actions) {
    if scene.page != Page::Explain {
        return status_bar::show(ui, scene, scene.customer_setup(), actions);
    }
    let explanations = explainer.explanations(scene);
    let selected = explanations.get(explainer.selected).or(explanations.first());
    status_bar::show(ui, scene, selected.map(|explanation| &explanation.setup), actions);
}

/// `draft_trouble` is why the recovery draft can't be written, if it can't.
fn show_banners(
    ui: &mut Ui,
    scene: &Scene,
    inputs: &mut Inputs,
    draft_trouble: Option<&str>,
    actions: &Actions,
) {
    if scene.customer_setup().is_some() {
        let release = scene.rules().release().label;
        let text = format!("This is the customer's setup: {} on Eigent {release}.", scene.catalog_name());
        banners::banner(ui, "theirs", Tone::Accent, &text, |ui| {
            actions.button(ui, Button::new("Back to the open file"), || Action::InspectCustomerSetup(None))
        });
    }
    banners::file_trouble(ui, scene.session, actions);
    if let Some(why) = draft_trouble {
        let text = format!("A crash would lose your edits, because no recovery draft can be written: {why}");
        banners::banner(ui, "draft", Tone::Warn, &text, |ui| {
            actions.button(ui, Button::new("Save now"), || Action::Save)
        });
    }
    if scene.page.tab() == Some(Page::Catalog) {
        banners::how_to_deploy(ui, scene, &mut inputs.edit.shows_how_to_deploy, actions);
    }
}

fn show_page(ui: &mut Ui, scene: &Scene, inputs: &mut Inputs, actions: &Actions) {
    match scene.page {
        Page::Start => start::show(ui, scene, actions),
        Page::Catalog => {
            // If the open file is an override (a single entry) and not a catalog, the page shows what it
            // does. That answer is cached until anything that the window shows has changed.
            let answer_cache = &inputs.pages.open_override;
            let cached = answer_cache.get(scene.stamps(), || WordedAnswer::of_open_override(scene));
            let override_answer: Option<&WordedAnswer> = Option::as_ref(&cached);
            catalog::show(ui, scene, inputs.edit, override_answer, actions);
        }
        Page::Inspect => inspect::show(ui, scene, &mut inputs.pages.inspector, actions),
        Page::Explain => explain::show(ui, scene, &mut inputs.pages.explainer, actions),
        Page::Import => import::show(ui, scene, &mut inputs.pages.importer, actions),
    }
}

impl eframe::App for Window {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        theme::colors_of(visuals).canvas.to_normalized_gamma_f32()
    }

    /// This runs while the window is hidden too.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.app.receive();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close() {
            self.app.act(Action::Quit);
            if !self.app.may_quit {
                // The window stays, and comes to the front with its question about the unsaved edits.
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        }
        self.keep_in_step(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let actions = Actions::default();
        if let Some(outcome) = self.draw(ui, &actions) {
            self.app.end_dialog(outcome);
            redraw(ui);
        }
        self.carry_out(ui, frame, actions);
        self.keep_in_step(ui);
        self.remember_zoom_and_size(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if !self.app.may_quit {
            // On a signal or a logout nobody was asked about unsaved edits, so the draft gets the last
            // keystrokes.
            self.app.document.draft.flush(&self.app.document.session);
        }
        self.app.remember_place();
        if let Some(size) = self.size {
            self.app.machine.change_settings(|settings| settings.window_size = size);
        }
    }
}
