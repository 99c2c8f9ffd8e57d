//! Measures the real window's start, memory and idleness, and compares it with eframe windows that do
//! nothing. It needs Linux, X11 with no window manager, xev and xdotool.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::catalogs::Folder;
use crate::timing::{BYTES_PER_MEGABYTE, median};

/// The argument that makes this benchmark's program show [`Baseline::EmptyPanel`].
pub const EMPTY_PANEL_ARGUMENT: &str = "empty-window";

/// The argument that makes this benchmark's program show [`Baseline::NoPaint`].
pub const NO_PAINT_ARGUMENT: &str = "bare-window";

/// A window to compare Modelcap's with.
pub enum Baseline {
    /// eframe's smallest usual program: one panel with nothing in it.
    EmptyPanel,
    /// A window that doesn't even paint a panel.
    NoPaint,
}

impl Baseline {
    /// Shows the window until the process is killed.
    pub fn show(self) {
        let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 820.0]);
        let options = eframe::NativeOptions { viewport, ..Default::default() };
        eframe::run_native("Empty", options, Box::new(|_| Ok(Box::new(self)))).expect("a window");
    }
}

impl eframe::App for Baseline {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Self::EmptyPanel = self {
            egui::CentralPanel::default().show(ui, |_| {});
        }
    }
}

pub fn run(folder: &Folder) {
    if std::env::var_os("DISPLAY").is_none() {
        println!("the window needs a display: run this under xvfb-run");
        return;
    }
    measure_first_frame(folder);
    measure_memory_and_idleness(folder);
}

fn measure_first_frame(folder: &Folder) {
    // The three take turns, so that a busy moment slows them all alike.
    let mut modelcap_samples = Vec::new();
    let mut empty_panel_samples = Vec::new();
    let mut no_paint_samples = Vec::new();
    for _ in 0..21 {
        modelcap_samples.push(time_first_frame(&mut modelcap_gui(folder)));
        empty_panel_samples.push(time_first_frame(&mut baseline(folder, EMPTY_PANEL_ARGUMENT)));
        no_paint_samples.push(time_first_frame(&mut baseline(folder, NO_PAINT_ARGUMENT)));
    }

    let modelcap_ms = median(&modelcap_samples);
    let empty_ms = median(&empty_panel_samples);
    let no_paint_ms = median(&no_paint_samples);
    let times_empty = modelcap_ms / empty_ms;
    let times_no_paint = modelcap_ms / no_paint_ms;
    println!("first frame: {modelcap_ms:.0} ms, {times_empty:.2} times an empty window's {empty_ms:.0} ms");
    println!("and {times_no_paint:.2} times the {no_paint_ms:.0} ms of a window that paints nothing");
}

/// Opens a window, and closes it again.
fn time_first_frame(command: &mut Command) -> f64 {
    OpenWindow::open(command).first_frame_ms
}

fn measure_memory_and_idleness(folder: &Folder) {
    let empty_window = OpenWindow::open(&mut baseline(folder, EMPTY_PANEL_ARGUMENT));
    sleep(Duration::from_secs(2));
    let empty_megabytes = empty_window.resident_megabytes();
    drop(empty_window);

    let window = OpenWindow::open(modelcap_gui(folder).arg(folder.write_catalog(10_000)));
    type_a_thousand_edits();
    let megabytes = window.resident_megabytes();
    let extra_megabytes = megabytes - empty_megabytes;
    println!(
        "memory after 1,000 edits to 10,000 entries: {megabytes:.0} MB, \
         {extra_megabytes:.0} MB above an empty window"
    );

    let wakings = window.wakings_during(Duration::from_secs(10));
    println!("idle for 10 s with a caret in a field: the window's thread wakes {wakings} times");
}

fn type_a_thousand_edits() {
    // Find the middle entry with the palette, and put the caret at the end of its name.
    xdotool("search --sync --name 10000.json windowfocus sleep 1 key ctrl+k sleep 1 type deployment-005000");
    xdotool("sleep 1 key Return sleep 1 key F2 sleep 1 key End");

    xdotool(&format!("key --delay 120{}", " x y BackSpace BackSpace".repeat(250)));

    // One more letter leaves the file edited. The search fails unless the window's title says so.
    xdotool("key z sleep 3 search --name edited");
}

/// The arguments are split at spaces.
fn xdotool(arguments: &str) {
    let status = Command::new("xdotool")
        .args(arguments.split(' '))
        .stdout(Stdio::null())
        .status();
    assert!(status.expect("xdotool").success());
}

fn modelcap_gui(home: &Folder) -> Command {
    command_with_home(home, env!("CARGO_BIN_EXE_modelcap-gui"))
}

/// Starts this benchmark's own program again, as one of the [`Baseline`] windows.
fn baseline(home: &Folder, argument: &str) -> Command {
    let mut command = command_with_home(home, std::env::current_exe().expect("this program"));
    command.arg(argument);
    command
}

/// A command that finds none of the user's settings.
fn command_with_home(home: &Folder, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command
        .env("HOME", home.path())
        .env_remove("XDG_CONFIG_HOME")
        .env_remove("XDG_DATA_HOME");
    command
}

/// A process that is killed when this is dropped.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A program whose window is on the screen.
struct OpenWindow {
    process: KillOnDrop,
    /// The time from the start of the process until X11 mapped the window. eframe has it mapped after the
    /// first frame.
    first_frame_ms: f64,
}

impl OpenWindow {
    /// Starts a program, and waits for its window.
    fn open(command: &mut Command) -> Self {
        // xev prints an event when a window is mapped, and stdbuf makes it pass each line on at once.
        let mut watch = Command::new("stdbuf");
        watch
            .args(["-oL", "xev", "-root", "-event", "substructure"])
            .stdout(Stdio::piped());
        let mut xev = KillOnDrop(watch.spawn().expect("xev"));
        // Give xev time to start listening.
        sleep(Duration::from_millis(300));
        let xev_output = BufReader::new(xev.0.stdout.take().expect("a pipe"));
        let mut events = xev_output.lines().map_while(Result::ok);

        let start = Instant::now();
        let process = KillOnDrop(command.spawn().expect("the program"));
        events.find(|event| event.starts_with("MapNotify")).expect("a window");
        Self { process, first_frame_ms: start.elapsed().as_secs_f64() * 1e3 }
    }

    fn resident_megabytes(&self) -> f64 {
        let kibibytes = self.status_figure("VmRSS:");
        kibibytes * 1024.0 / BYTES_PER_MEGABYTE
    }

    /// Waits, and returns how often the main thread woke meanwhile. Every repaint wakes it.
    fn wakings_during(&self, duration: Duration) -> f64 {
        let before = self.status_figure("voluntary_ctxt_switches:");
        sleep(duration);
        self.status_figure("voluntary_ctxt_switches:") - before
    }

    /// The number after `label` in the main thread's status file, as in "VmRSS:   1234 kB".
    fn status_figure(&self, label: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).expect("/proc");
        let value = status
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .expect("a line with the label");
        value.trim_end_matches("kB").trim().parse().expect("a figure")
    }
}
