//! A keystroke in the form, through every pass of its frame and tessellation, without painting.

use std::path::PathBuf;

use egui::{Context, Event, Key, Modifiers, RawInput, Rect, ViewportCommand};

use crate::catalogs::Folder;
use crate::{median, milliseconds, quantile};

struct Driver<A> {
    ctx: Context,
    window: A,
    title: String,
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
            std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        })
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
    let mut driver =
        Driver { window: modelcap::gui::bare_window(&ctx, Some(file)), ctx, title: String::new() };
    let mut slowest = 0.0_f64;
    let opening = milliseconds(|| {
        driver.frame(Vec::new());
        while !driver.title.starts_with(&entries.to_string()) {
            std::thread::sleep(std::time::Duration::from_millis(8));
            slowest = slowest.max(driver.frame(Vec::new()));
        }
    });
    // Into the name of an entry in the middle, which makes every keystroke a removal and an addition.
    driver.send(key(Modifiers::COMMAND, Key::K));
    driver.send(Event::Text(format!("deployment-{:06}", entries / 2)));
    driver.send(key(Modifiers::NONE, Key::Enter));
    driver.send(key(Modifiers::NONE, Key::End));
    let keystroke = |n: usize| match n % 20 {
        0..10 => Event::Text((n % 7).to_string()),
        _ => key(Modifiers::NONE, Key::Backspace),
    };
    let samples: Vec<_> = (0..405).map(|n| driver.frame(vec![keystroke(n)])).collect();
    assert!(driver.title.contains("(edited)"), "the keystrokes reached the document");
    println!(
        "{entries} entries: a keystroke takes {:.2} ms (95th percentile {:.2}); opening takes {opening:.0} ms, with no frame over {slowest:.0} ms",
        median(&samples),
        quantile(&samples, 0.95)
    );
}

pub fn run(folder: &Folder) {
    for entries in [500, 10_000, 100_000] {
        measure(entries, folder.of(entries));
    }
}
