//! Theme, widgets, commands and views. A view draws what it is given and emits actions.

mod bars;
mod commands;
mod dialogs;
mod edit;
mod entry_controls;
mod explain;
mod grid;
mod inspect;
mod launch;
mod menus;
mod names;
#[cfg(test)]
mod tests;
mod theme;
mod typeahead;
mod widgets;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use egui::{Context, ThemePreference, Ui, ViewportCommand};
pub use launch::main;

use crate::app::{Action, App, Host, Origin, Page};
use crate::store::settings::Theme;
use commands::Command;

const ICON: &[u8] = include_bytes!("../../assets/modelcap.png");

/// What the views of one pass have asked for.
#[derive(Default)]
struct Actions {
    actions: RefCell<Vec<Action>>,
    commands: RefCell<Vec<Command>>,
}

impl Actions {
    fn push(&self, action: impl Into<Action>) {
        self.actions.borrow_mut().push(action.into());
    }

    fn run(&self, command: Command) {
        self.commands.borrow_mut().push(command);
    }

    /// Shows a button, and asks for the action if it is clicked.
    fn button<A: Into<Action>>(&self, ui: &mut Ui, button: widgets::Button, action: impl FnOnce() -> A) {
        if button.clicked(ui) {
            self.push(action());
        }
    }
}

struct Window {
    app: App,
    edit: edit::State,
    notice: bars::Notice,
    typeahead: typeahead::Typeahead,
    title: String,
    size: Option<[f32; 2]>,
}

/// The window with nothing remembered and nothing kept, for the benchmarks.
pub fn bare_window(ctx: &Context, file: Option<PathBuf>) -> impl eframe::App + use<> {
    Window::new(ctx, Host::default(), file)
}

impl Window {
    fn new(ctx: &Context, host: Host, file: Option<PathBuf>) -> Self {
        theme::install(ctx);
        // One pass for the input, one to show its result, and two for a dialog to be measured and take the focus.
        ctx.options_mut(|options| options.max_passes = 4.try_into().unwrap_or(options.max_passes));
        let waker = ctx.clone();
        let app = App::new(host, file, Arc::new(move || waker.request_repaint()));
        ctx.set_zoom_factor(app.settings.zoom);
        let window = Self {
            app,
            edit: edit::State::default(),
            notice: bars::Notice::default(),
            typeahead: typeahead::Typeahead::default(),
            title: String::new(),
            size: None,
        };
        window.apply_theme(ctx);
        window
    }

    fn apply_theme(&self, ctx: &Context) {
        ctx.set_theme(match self.app.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
    }

    fn draw(&mut self, ui: &mut Ui, out: &Actions) {
        widgets::track_input_device(ui);
        commands::take_shortcuts(ui, &self.app, out);
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            out.push(
                dialogs::dropped(&self.app, path).unwrap_or_else(|path| Action::Open(Origin::File(path))),
            );
        }
        // Zoomed far in, the window scrolls rather than crush its panels.
        let least = egui::Vec2::from(launch::MIN_SIZE) * 0.9;
        let size = ui.available_size();
        if size.x < least.x || size.y < least.y {
            egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                let (_, rect) = ui.allocate_space(size.max(least));
                self.draw_page(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), out);
            });
        } else {
            self.draw_page(ui, out);
        }
        dialogs::show(ui, &mut self.app, out);
        if self.app.notice.is_some() {
            ui.request_repaint();
        }
    }

    fn draw_page(&mut self, ui: &mut Ui, out: &Actions) {
        bars::toolbar(ui, &self.app, out);
        let notice = self.notice.current(ui, self.app.notice.take());
        bars::status(ui, &self.app, notice, out);
        bars::disk_banner(ui, &self.app.session, out);
        match self.app.page {
            Page::Edit => edit::show(ui, &mut self.app, &mut self.edit, out),
            Page::Inspect => inspect::show(ui, &mut self.app, out),
            Page::Explain => explain::show(ui, &mut self.app, out),
        }
    }

    /// Commands come last, so that a Save takes in a keystroke of the same frame.
    fn carry_out(&mut self, ui: &Ui, out: Actions) {
        let (actions, commands) = (out.actions.into_inner(), out.commands.into_inner());
        if actions.is_empty() && commands.is_empty() {
            return;
        }
        actions.into_iter().for_each(|action| self.app.act(action));
        commands.into_iter().for_each(|command| command.run(ui, &mut self.app));

        ui.request_discard("this frame shows the result of its own input");
        ui.request_repaint();
    }

    /// Keeps the theme, the title and the draft in step with the state.
    fn follow(&mut self, ctx: &Context) {
        self.apply_theme(ctx);
        let title = self.app.title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if let Some(wait) = self.app.keep_draft(Instant::now()) {
            ctx.request_repaint_after(wait);
        }
        if self.app.may_quit {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for Window {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        theme::colors_of(visuals).canvas.to_normalized_gamma_f32()
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        self.typeahead.pace(ctx, &mut input.events);
    }

    /// This runs while the window is hidden too.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.app.receive();
        if ctx.input(|input| input.viewport().close_requested()) && !self.app.may_quit {
            self.app.act(Action::Quit);
            if !self.app.may_quit {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        }
        self.follow(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let out = Actions::default();
        self.draw(ui, &out);
        self.carry_out(ui, out);
        self.follow(ui);

        let zoom = ui.zoom_factor();
        if zoom != self.app.settings.zoom {
            self.app.change_settings(|settings| settings.zoom = zoom);
        }
        if ui.input(|input| {
            input.viewport().maximized != Some(true) && input.viewport().fullscreen != Some(true)
        }) {
            self.size = Some((ui.viewport_rect().size() * zoom).into());
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Some(size) = self.size {
            self.app.change_settings(|settings| settings.window_size = size);
        }
        // A session that ends around us does not ask, so the draft gets the last keystrokes.
        let now = Instant::now();
        if let Some(wait) = self.app.keep_draft(now) {
            self.app.keep_draft(now + wait);
        }
    }
}
