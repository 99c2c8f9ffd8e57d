//! Frames while typing and while the file changes on disk: every pass and tessellation, without painting.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Event, Galley, Key, Modifiers, RawInput, Rect, Shape, ViewportCommand};

use crate::catalogs::Folder;
use crate::{median, milliseconds, quantile};

struct Driver<A> {
    ctx: Context,
    window: A,
    title: String,
    /// What the last frame drew.
    texts: Vec<Arc<Galley>>,
}

impl<A: eframe::App> Driver<A> {
    /// Returns the frame's milliseconds.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 820.0)));
        let mut frame = eframe::Frame::_new_kittest();
        milliseconds(|| {
            let mut output = self.ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| {
                self.window.logic(ui, &mut frame);
                self.window.ui(ui, &mut frame);
            });
            output.textures_delta.clear();
            for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
                if let ViewportCommand::Title(title) = command {
                    self.title.clone_from(title);
                }
            }
            self.texts.clear();
            self.texts
                .extend(output.shapes.iter().filter_map(|clipped| match &clipped.shape {
                    Shape::Text(text) => Some(text.galley.clone()),
                    _ => None,
                }));
            std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        })
    }

    /// Draws frames until `is_done`. Returns how long that took and the slowest frame, in words.
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> String {
        let mut slowest = 0.0_f64;
        let time = milliseconds(|| {
            while !is_done(self) {
                std::thread::sleep(std::time::Duration::from_millis(8));
                slowest = slowest.max(self.frame(Vec::new()));
            }
            slowest = slowest.max(self.frame(Vec::new()));
        });
        format!("{time:.0} ms, with no frame over {slowest:.0} ms")
    }

    fn shows(&self, start: &str) -> bool {
        self.texts.iter().any(|text| text.text().starts_with(start))
    }

    fn send(&mut self, event: Event) {
        for events in [vec![event], vec![], vec![]] {
            self.frame(events);
        }
    }
}

fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn measure(entries: usize, file: PathBuf) {
    let ctx = Context::default();
    let home = Folder::new();
    let window = modelcap::window::bare_window(&ctx, home.0.path(), Some(file.clone()));
    let mut driver = Driver { window, ctx, title: String::new(), texts: Vec::new() };
    let change_on_disk = |from, to| {
        let text = std::fs::read_to_string(&file).expect("the catalog");
        // Written in place, half of it might be reloaded first, and a broken file has no form to type into.
        let next = file.with_extension("next");
        std::fs::write(&next, text.replacen(from, to, 1)).expect("room for the catalog");
        std::fs::rename(next, &file).expect("a folder of our own");
    };
    driver.frame(Vec::new());
    let opening = driver.until(|driver| driver.title.starts_with(&entries.to_string()));
    change_on_disk("deployment-7-r1", "deployment-7-r2");
    let reload = driver.until(|driver| driver.shows("Reloaded"));
    // Into the name of an entry in the middle, which makes every keystroke a removal and an addition.
    driver.send(key(Modifiers::COMMAND, Key::K));
    driver.send(Event::Text(format!("deployment-{:06}", entries / 2)));
    driver.send(key(Modifiers::NONE, Key::Enter));
    driver.send(key(Modifiers::NONE, Key::F2));
    driver.send(key(Modifiers::NONE, Key::End));
    let keystroke = |n: usize| match n % 20 {
        0..10 => Event::Text((n % 7).to_string()),
        _ => key(Modifiers::NONE, Key::Backspace),
    };
    // A pause between keys lets the caches go cold and a draft fall due, as real typing does.
    let paced = |n| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        driver.frame(vec![keystroke(n)])
    };
    let samples: Vec<_> = (0..405).map(paced).collect();
    assert!(home.0.path().join("data").exists(), "a draft was kept");
    assert!(driver.title.contains("(edited)"), "the keystrokes reached the document");
    change_on_disk("deployment-8-r1", "deployment-8-r2");
    let merge = driver.until(|driver| driver.shows("Merged"));
    let (usual, slow) = (median(&samples), quantile(&samples, 0.95));
    println!("{entries} entries: a keystroke takes {usual:.2} ms (95th percentile {slow:.2})");
    println!("  opening takes {opening}\n  a reload takes {reload}\n  a merge takes {merge}");
}

pub fn run(folder: &Folder) {
    print!("with 500 laptops' reports, ");
    measure(200, crate::plan::with_laptops(folder));
    measure(10_000, folder.of(10_000));
}
