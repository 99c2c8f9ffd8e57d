//! What happens in each frame. This is the only place that holds the application's state, [`App`], mutably.
//!
//! eframe calls `logic`, which takes in the results of workers, and then `ui`, which draws the views and
//! carries out what they asked for. For example, Ctrl+S only adds a request to [`Actions`] during the
//! drawing. The request is carried out afterwards, and the frame is laid out again to show the result.
//!
//! A request is either an [`Action`], which `App` carries out, or a [`Command`], such as that of a shortcut.
//! The *draft* is a copy of the unsaved edits that survives a crash.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use egui::{Context, ThemePreference, Ui, ViewportCommand};

use super::typeahead::Typeahead;
use super::{file_dialog, page_layout, shortcuts, theme, widgets};
use crate::system::Folders;
use crate::system::installation::EigentHome;
use crate::system::settings::Theme;
use crate::tools::inspect::overrides;
use crate::window::state::{Action, App, DialogOutcome, Host, Inputs};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::{Command, Zoom};
use crate::window::views::{banners, dialogs};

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
}

impl eframe::App for Window {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        theme::colors_of(visuals).canvas.to_normalized_gamma_f32()
    }

    /// This runs while the window is hidden too.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        // This takes in what workers have finished, such as a file that has been read.
        self.app.receive();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close() {
            self.quit_or_ask(ctx);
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
        // The settings keep the open file, the page and the size for the next start.
        self.app.remember_for_next_start();
        if let Some(size) = self.size {
            self.app.machine.change_settings(|settings| settings.window_size = size);
        }
    }
}

impl Window {
    /// Answers a request to close the window.
    fn quit_or_ask(&mut self, ctx: &Context) {
        self.app.act(Action::Quit);
        if !self.app.may_quit {
            // The window stays, and comes to the front with its question about the unsaved edits.
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    /// Draws the whole window. Returns the top dialog's outcome, if the user has just ended it.
    fn draw(&mut self, ui: &mut Ui, actions: &Actions) -> Option<DialogOutcome> {
        // A notice such as "Saved" goes when its time is up, or when the document changes.
        let document_version = self.app.document.session.document_stamp;
        let notice = self.notice_timer.current(ui, self.app.notice.take(), document_version);
        let draft_trouble = self.app.document.draft.trouble.clone();
        // The views may only read `scene`, and may change `inputs`, such as the text in a form.
        let (scene, mut inputs) = self.app.scene_and_inputs();

        // These two prepare the keyboard's focus, and have to come before any widget.
        widgets::track_input_device(ui);
        widgets::follow_reading_order(ui);
        shortcuts::take(ui, &scene, actions);
        take_dropped_files(ui, actions);

        page_layout::show(ui, &scene, &mut inputs, draft_trouble.as_deref(), actions);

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

    /// Carries out what was asked for during the drawing, and has the frame laid out again.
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
            self.run_command(ui, frame, command);
        }
        redraw(ui);
    }

    /// Carries out a command. Most commands stand for an action, and the rest need egui or the clipboard.
    fn run_command(&mut self, ctx: &Context, frame: &eframe::Frame, command: Command) {
        self.close_review_before(command);

        let (scene, Inputs { pages, .. }) = self.app.scene_and_inputs();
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
                let text = pages.inspector.valid_trial_entry().as_ref().map(overrides::request_json);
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

    /// Closes the Review dialog if `command` needs that. Shortcuts still work while it is open.
    fn close_review_before(&mut self, command: Command) {
        let scene = self.app.scene();
        if scene.is_reviewing && command.is_enabled(&scene) && !command.keeps_review_open() {
            self.app.act(Action::CloseReview);
        }
    }

    /// Puts `text` on the clipboard, and tells the user whether there was any.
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
            // The draft isn't due yet, so a frame is needed when it is.
            ctx.request_repaint_after(wait);
        }
    }

    fn apply_theme(&self, ctx: &Context) {
        ctx.set_theme(match self.app.machine.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
    }

    /// Whether the window may close without asking about unsaved edits.
    fn may_close(&self) -> bool {
        self.app.may_quit || self.is_told_to_end.load(Ordering::Relaxed)
    }
}

fn take_dropped_files(ui: &Ui, actions: &Actions) {
    let paths: Vec<_> =
        ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
    if !paths.is_empty() {
        actions.push(Action::UseDroppedFiles(paths));
    }
}
