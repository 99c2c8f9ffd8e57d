//! Starting the window.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use eframe::{NativeOptions, Renderer};

use super::Window;
use crate::app::Host;
use crate::store::Folders;
use crate::store::eigent_home::EigentHome;
use crate::store::settings::Settings;

pub const MIN_SIZE: [f32; 2] = [900.0, 600.0];

/// Edit Eigent's model catalog, and see what Eigent and the Deuz SDK will do with a model
#[derive(Parser)]
#[command(name = "modelcap-gui", version)]
struct Args {
    /// A catalog or an override [default: the built-in catalog]
    file: Option<PathBuf>,
    /// `auto` tries wgpu and then glow
    #[arg(long, env = "MODELCAP_RENDERER", default_value = "auto")]
    renderer: Choice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    Auto,
    Wgpu,
    Glow,
}

pub fn main() -> ExitCode {
    let args = Args::parse();
    let host = Host { folders: Folders::of_user(), eigent: EigentHome::of_user() };
    let start = |renderer| run(renderer, &host, args.file.clone());
    let result = match args.renderer {
        Choice::Wgpu => start(Renderer::Wgpu),
        Choice::Glow => start(Renderer::Glow),
        Choice::Auto => match start(Renderer::Wgpu) {
            Err(eframe::Error::Wgpu(_)) => start(Renderer::Glow),
            other => other,
        },
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let why = match error {
        // Its own text holds a source path and little else.
        eframe::Error::WinitEventLoop(_) => "there is no display, or its libraries are missing".to_owned(),
        other => format!("graphics did not start ({other})"),
    };
    anstream::eprintln!("modelcap-gui: cannot open a window: {why}.");
    anstream::eprintln!("The command line needs no display: try `modelcap --help`.");
    ExitCode::from(2)
}

fn run(renderer: Renderer, host: &Host, file: Option<PathBuf>) -> eframe::Result {
    let settings = host.folders.as_ref().map(Settings::load).unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Modelcap")
        .with_app_id("modelcap")
        .with_icon(eframe::icon_data::from_png_bytes(super::ICON).unwrap_or_default())
        .with_inner_size(settings.window_size)
        .with_min_inner_size(MIN_SIZE)
        .with_drag_and_drop(true);
    let options = NativeOptions { viewport, renderer, dithering: false, ..NativeOptions::default() };
    let create =
        |cc: &eframe::CreationContext| Ok(Box::new(Window::new(&cc.egui_ctx, host.clone(), file)) as _);
    eframe::run_native("Modelcap", options, Box::new(create))
}
