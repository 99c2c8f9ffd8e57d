//! The real window beside an empty eframe one. Needs X11 with no window manager, xev and xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::catalogs::Folder;
use crate::{median, milliseconds};

/// eframe's smallest program: one panel with nothing in it. A bare one does not even paint that.
pub fn empty(is_bare: bool) {
    struct Empty(bool);
    impl eframe::App for Empty {
        fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
            if !self.0 {
                egui::CentralPanel::default().show(ui, |_| {});
            }
        }
    }
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 820.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Empty", options, Box::new(|_| Ok(Box::new(Empty(is_bare))))).expect("a window");
}

/// A program that is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

impl Running {
    /// Returns the milliseconds until the window is mapped, which eframe does after its first frame.
    fn start(command: &mut Command) -> (Self, f64) {
        let mut xev = Command::new("stdbuf");
        xev.args(["-oL", "xev", "-root", "-event", "substructure"])
            .stdout(Stdio::piped());
        let mut xev = Self(xev.spawn().expect("xev"));
        sleep(Duration::from_millis(300));
        let mut lines = BufReader::new(xev.0.stdout.take().expect("a pipe"))
            .lines()
            .map_while(Result::ok);
        let mut child = None;
        let time = milliseconds(|| {
            child = command.spawn().ok().map(Self);
            lines.find(|line| line.starts_with("MapNotify")).expect("a window");
        });
        (child.expect("the program"), time)
    }

    /// A figure of the main thread's `/proc` status.
    fn status(&self, key: &str) -> f64 {
        let text = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).expect("/proc");
        let line = text.lines().find_map(|line| line.strip_prefix(key));
        line.and_then(|line| line.split_whitespace().next()?.parse().ok())
            .expect("a figure")
    }

    fn megabytes(&self) -> f64 {
        self.status("VmRSS:") * 1024.0 / 1e6
    }

    /// How often the main thread wakes in this many seconds. Every repaint wakes it.
    fn wakings(&self, seconds: u64) -> f64 {
        let before = self.status("voluntary_ctxt_switches:");
        sleep(Duration::from_secs(seconds));
        self.status("voluntary_ctxt_switches:") - before
    }
}

fn xdotool(arguments: &str) {
    assert!(
        Command::new("xdotool")
            .args(arguments.split(' '))
            .stdout(Stdio::null())
            .status()
            .expect("xdotool")
            .success()
    );
}

pub fn run(folder: &Folder) {
    if std::env::var_os("DISPLAY").is_none() {
        return println!("the window needs a display: run this under xvfb-run");
    }
    let at_home = |program: &std::path::Path| {
        let mut command = Command::new(program);
        command
            .env("HOME", folder.0.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME");
        command
    };
    let ours = || at_home(env!("CARGO_BIN_EXE_modelcap-gui").as_ref());
    let [mut empty, mut bare] = ["empty-window", "bare-window"].map(|kind| {
        let mut command = at_home(&std::env::current_exe().expect("this program"));
        command.arg(kind);
        command
    });

    let turns =
        [(); 21].map(|()| [&mut ours(), &mut empty, &mut bare].map(|command| Running::start(command).1));
    let [own, with_panel, without] = [0, 1, 2].map(|column| median(&turns.map(|turn| turn[column])));
    println!("first frame: {own:.0} ms, {:.2} times an empty window's {with_panel:.0} ms", own / with_panel);
    println!("and {:.2} times the {without:.0} ms of a window that paints nothing", own / without);

    let (window, _) = Running::start(&mut empty);
    sleep(Duration::from_secs(2));
    let floor = window.megabytes();
    drop(window);
    let (window, _) = Running::start(ours().arg(folder.of(10_000)));
    xdotool("search --sync --name 10000.json windowfocus sleep 1 key ctrl+k sleep 1 type deployment-005000");
    xdotool("sleep 1 key Return sleep 1 key F2 sleep 1 key End");
    xdotool(&format!("key --delay 120{}", " x y BackSpace BackSpace".repeat(250)));
    xdotool("key z sleep 3 search --name edited");
    let used = window.megabytes();
    println!(
        "memory after 1,000 edits to 10,000 entries: {used:.0} MB, {:.0} MB above an empty window",
        used - floor
    );
    println!("idle for 10 s with a caret in a field: the window's thread wakes {} times", window.wakings(10));
}
