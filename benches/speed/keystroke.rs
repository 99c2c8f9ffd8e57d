//! Times the window's frames while the user types and while the file changes on disk. It needs no display: a
//! frame here is every layout pass and the tessellation, without the painting.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use egui::{Context, Event, FullOutput, Galley, Key, Modifiers, RawInput, Rect, Shape, ViewportCommand};

use crate::catalogs::Folder;
use crate::plan::{TEAM_ENTRY_COUNT, project_with_laptops};
use crate::timing::{median, milliseconds, quantile};

/// The typing repeats after 20 keystrokes. The last five leave the name changed, so that there is an edit to
/// merge.
const KEYSTROKE_COUNT: usize = 405;

/// As in real typing, the pause lets the caches go cold and a draft fall due.
const PAUSE_BETWEEN_KEYSTROKES: Duration = Duration::from_millis(50);

const PAUSE_BETWEEN_IDLE_FRAMES: Duration = Duration::from_millis(8);

pub fn run(folder: &Folder) {
    print!("with 500 laptops' reports, ");
    measure(&project_with_laptops(folder), TEAM_ENTRY_COUNT);
    measure(&folder.write_catalog(10_000), 10_000);
}

/// `file` is a generated catalog that is named after its number of entries.
fn measure(file: &Path, entry_count: usize) {
    let ctx = Context::default();
    let home = Folder::new();
    let window = modelcap::window::bare_window(&ctx, home.path(), Some(file.to_owned()));
    let mut driver = Driver { ctx, window, title: String::new(), drawn_texts: Vec::new() };

    driver.frame(Vec::new());
    let opening = driver.wait_until(|driver| driver.title.starts_with(&entry_count.to_string()));

    change_on_disk(file, "deployment-7-r1", "deployment-7-r2");
    let reload = driver.wait_until(|driver| driver.shows_text_starting_with("Reloaded"));

    // Typing into a name makes every keystroke remove one entry and add another.
    driver.focus_name_of_entry(entry_count / 2);
    let mut samples = Vec::new();
    for index in 0..KEYSTROKE_COUNT {
        sleep(PAUSE_BETWEEN_KEYSTROKES);
        samples.push(driver.frame(vec![keystroke(index)]));
    }
    assert!(home.path().join("data").exists(), "a draft was kept");
    assert!(driver.title.contains("(edited)"), "the keystrokes reached the document");

    change_on_disk(file, "deployment-8-r1", "deployment-8-r2");
    let merge = driver.wait_until(|driver| driver.shows_text_starting_with("Merged"));

    let median_ms = median(&samples);
    let slow_ms = quantile(&samples, 0.95);
    println!("{entry_count} entries: a keystroke takes {median_ms:.2} ms (95th percentile {slow_ms:.2})");
    println!("  opening takes {opening}");
    println!("  a reload takes {reload}");
    println!("  a merge takes {merge}");
}

/// Replaces the file in one step. If it were written in place, the window might reload half of it, and a
/// broken file has no form to type into.
fn change_on_disk(file: &Path, old: &str, new: &str) {
    let text = std::fs::read_to_string(file).expect("the catalog");
    let replacement = file.with_extension("next");
    std::fs::write(&replacement, text.replacen(old, new, 1)).expect("room for the catalog");
    std::fs::rename(replacement, file).expect("a folder of our own");
}

/// Types ten digits and then deletes them, over and over.
fn keystroke(index: usize) -> Event {
    if index % 20 < 10 {
        let digit = index % 7;
        Event::Text(digit.to_string())
    } else {
        key_press(Modifiers::NONE, Key::Backspace)
    }
}

fn key_press(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

/// How long the window took over some background work, and how smooth it stayed meanwhile.
struct Wait {
    total_ms: f64,
    slowest_frame_ms: f64,
}

impl fmt::Display for Wait {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.0} ms, with no frame over {:.0} ms", self.total_ms, self.slowest_frame_ms)
    }
}

/// Feeds input to the window and draws its frames, as eframe would.
struct Driver<App> {
    ctx: Context,
    window: App,
    /// The title that the window last asked for.
    title: String,
    /// The texts in the last frame.
    drawn_texts: Vec<Arc<Galley>>,
}

impl<App: eframe::App> Driver<App> {
    /// Draws one frame with this input, and returns how many milliseconds it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 820.0));
        let mut frame = eframe::Frame::_new_kittest();

        milliseconds(|| {
            let input = RawInput { screen_rect: Some(screen), events, ..RawInput::default() };
            let mut output = self.ctx.run_ui(input, |ui| {
                self.window.logic(ui, &mut frame);
                self.window.ui(ui, &mut frame);
            });
            // Nothing is painted, so no texture is uploaded.
            output.textures_delta.clear();
            self.remember_title_and_texts(&output);
            std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        })
    }

    fn remember_title_and_texts(&mut self, output: &FullOutput) {
        for viewport in output.viewport_output.values() {
            for command in &viewport.commands {
                if let ViewportCommand::Title(title) = command {
                    self.title.clone_from(title);
                }
            }
        }

        self.drawn_texts.clear();
        for clipped in &output.shapes {
            if let Shape::Text(text) = &clipped.shape {
                self.drawn_texts.push(text.galley.clone());
            }
        }
    }

    /// Draws frames without input until `is_done`, and then one more.
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Wait {
        let mut slowest_frame_ms = 0.0_f64;
        let total_ms = milliseconds(|| {
            while !is_done(self) {
                sleep(PAUSE_BETWEEN_IDLE_FRAMES);
                slowest_frame_ms = slowest_frame_ms.max(self.frame(Vec::new()));
            }
            slowest_frame_ms = slowest_frame_ms.max(self.frame(Vec::new()));
        });
        Wait { total_ms, slowest_frame_ms }
    }

    fn shows_text_starting_with(&self, prefix: &str) -> bool {
        self.drawn_texts.iter().any(|galley| galley.text().starts_with(prefix))
    }

    /// Finds a generated entry with the palette, and puts the caret at the end of its name.
    fn focus_name_of_entry(&mut self, entry_index: usize) {
        self.send(key_press(Modifiers::COMMAND, Key::K));
        self.send(Event::Text(format!("deployment-{entry_index:06}")));
        self.send(key_press(Modifiers::NONE, Key::Enter));
        self.send(key_press(Modifiers::NONE, Key::F2));
        self.send(key_press(Modifiers::NONE, Key::End));
    }

    /// Sends one event, and draws two more frames so that the focus can move.
    fn send(&mut self, event: Event) {
        self.frame(vec![event]);
        self.frame(Vec::new());
        self.frame(Vec::new());
    }
}
