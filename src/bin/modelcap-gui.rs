//! The program that opens Modelcap's window.

// Without this, Windows opens a console beside the window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    modelcap::window::main()
}
