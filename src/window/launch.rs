//! The entry point of `modelcap-gui`. It reads the arguments, picks a renderer and opens the native window.
//!
//! For example, `modelcap-gui models.json` on Windows opens that file in a window that is drawn with wgpu,
//! or with glow (OpenGL) if wgpu doesn't start. If neither does, it says why and exits with status 2.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::{CommandFactory, Parser, ValueEnum};
use eframe::{NativeOptions, Renderer};

use super::display;
use super::theme::{ICON, MIN_WINDOW};
use crate::system::Folders;
use crate::system::installation::EigentHome;
use crate::window::frame::Window;
use crate::window::state::Host;

/// The exit status for an error, as on the command line.
const COULD_NOT_RUN: u8 = 2;

/// Edit Eigent's model catalog, and see what Eigent and the Deuz SDK will do with a model
#[derive(Parser)]
#[command(name = "modelcap-gui", version)]
struct Args {
    /// A catalog or an override [default: where you left off]
    file: Option<PathBuf>,
    /// `auto` tries wgpu and then glow. On Linux there is only glow
    #[arg(long, env = "MODELCAP_RENDERER", default_value = "auto")]
    renderer: RendererChoice,
    /// Print the man page
    #[arg(long)]
    man: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum RendererChoice {
    Auto,
    Wgpu,
    Glow,
}

pub fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        // On Windows there is no console for clap to print to.
        Err(error) if cfg!(windows) => {
            // clap also returns the answers to `--help` and `--version` as errors.
            if error.use_stderr() {
                return complain(&error.to_string());
            }
            show_message_box(&error.to_string());
            return ExitCode::SUCCESS;
        }
        Err(error) => error.exit(),
    };
    if args.man {
        return print_man_page();
    }
    // The host is what the window knows of this machine.
    let host = Host {
        folders: Folders::for_current_user(),
        eigent: EigentHome::for_current_user(),
        loses_drops: display::loses_drops(),
    };
    match run_with_chosen_renderer(&args, &host) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => complain_of_no_window(error),
    }
}

fn print_man_page() -> ExitCode {
    match clap_mangen::Man::new(Args::command()).render(&mut std::io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(COULD_NOT_RUN),
    }
}

fn run_with_chosen_renderer(args: &Args, host: &Host) -> eframe::Result {
    let start = |renderer| run(renderer, host, args.file.clone());
    match args.renderer {
        #[cfg(not(target_os = "linux"))]
        RendererChoice::Wgpu => start(Renderer::Wgpu),
        #[cfg(not(target_os = "linux"))]
        RendererChoice::Auto => match start(Renderer::Wgpu) {
            Err(eframe::Error::Wgpu(_)) => start(Renderer::Glow),
            other => other,
        },
        // Either glow was chosen, or this is Linux, which has only glow.
        _ => start(Renderer::Glow),
    }
}

/// Opens the window, and returns when it has closed.
fn run(renderer: Renderer, host: &Host, file: Option<PathBuf>) -> eframe::Result {
    let options = native_options(renderer, host);
    let create = |cc: &eframe::CreationContext| {
        let window = Window::new(&cc.egui_ctx, host.clone(), file);
        end_when_told(&window, &cc.egui_ctx);
        Ok(Box::new(window) as _)
    };
    eframe::run_native("Modelcap", options, Box::new(create))
}

/// How the window is opened: its title, its icon, its remembered size, and what each system needs.
fn native_options(renderer: Renderer, host: &Host) -> NativeOptions {
    // If the settings can't be read, the window has its default size, and says why once it is open.
    let settings = host.stored_settings().unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Modelcap")
        .with_app_id("modelcap")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size(settings.window_size)
        .with_min_inner_size(MIN_WINDOW)
        .with_drag_and_drop(true);
    #[cfg(target_os = "linux")]
    let uses_xwayland = display::uses_xwayland(host.loses_drops);
    NativeOptions {
        viewport,
        renderer,
        dithering: false,
        // The default menu's Quit ends the process at once. Without that menu, the window handles Cmd+Q, and
        // asks about unsaved edits.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        // On Wayland, dropped files arrive only through XWayland, the desktop's X server.
        #[cfg(target_os = "linux")]
        event_loop_builder: Some(Box::new(move |builder| {
            if uses_xwayland {
                winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
            }
        })),
        ..NativeOptions::default()
    }
}

/// On SIGTERM, SIGHUP or Ctrl+C the window closes without a question. It leaves its draft, a recovery file
/// with the unsaved edits, for the next start.
fn end_when_told(window: &Window, ctx: &egui::Context) {
    /// If the window hasn't closed by then, the process ends anyway.
    const PATIENCE: Duration = Duration::from_secs(10);
    let flag = window.is_told_to_end.clone();
    let ctx = ctx.clone();
    // If the handler can't be set, a signal ends the process at once, and the draft is at most a moment old.
    let _ = ctrlc::set_handler(move || {
        flag.store(true, Ordering::Relaxed);
        ctx.request_repaint();
        std::thread::sleep(PATIENCE);
        std::process::exit(1);
    });
}

fn complain_of_no_window(error: eframe::Error) -> ExitCode {
    let why = match error {
        // winit's own message has a source path in it and little else.
        eframe::Error::WinitEventLoop(_) => "there is no display, or its libraries are missing".to_owned(),
        other => format!("graphics didn't start ({other})"),
    };
    complain(&format!(
        "can't open a window: {why}.\nThe command line needs no display: try `modelcap --help`."
    ))
}

/// Reports an error. On Windows the program has no console, so it shows a message box too.
fn complain(text: &str) -> ExitCode {
    anstream::eprintln!("modelcap-gui: {text}");
    if cfg!(windows) {
        show_message_box(text);
    }
    ExitCode::from(COULD_NOT_RUN)
}

fn show_message_box(text: &str) {
    rfd::MessageDialog::new().set_title("Modelcap").set_description(text).show();
}
