//! Opens a catalog in the real window, without a display, and reads the window's answer from its labels.

use std::time::Duration;

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::NodeT;

use super::answer::{Answer, Verdict};
use crate::Scratch;

/// One of these notices appears once the window has read the project and this machine's Eigent.
const READY_NOTICES: [&str; 2] = ["This machine uses another catalog", "The team's catalog has changed"];

/// How the Review button's name starts. The whole name is like "Review 1 change: harmful, accepted".
const REVIEW_BUTTON: &str = "Review ";
const SAVE_ANYWAY_BUTTON: &str = "Save anyway";
const SAVED_NOTICE: &str = "Saved ";

const MAX_FRAMES: usize = 6000;
const PAUSE_BETWEEN_FRAMES: Duration = Duration::from_millis(5);

/// Opens `catalog` and presses Save. The verdict is the Review button's, and the change stops if Save asks.
pub fn review_and_save(scratch: &Scratch, catalog: &str) -> Answer {
    // Saving drops a byte-order mark, so adding one gives the window something to save.
    let text = scratch.read(catalog);
    scratch.write(catalog, format!("\u{feff}{text}"));
    let file = Some(scratch.path(catalog));
    let mut harness = Harness::builder()
        .with_size([1280.0, 820.0])
        .build_eframe(|creation| modelcap::window::bare_window(&creation.egui_ctx, scratch.0.path(), file));

    wait_for_any(&mut harness, &READY_NOTICES);
    let screen = wait_for_any(&mut harness, &[REVIEW_BUTTON]);
    let button = screen.lines().find(|line| line.starts_with(REVIEW_BUTTON)).unwrap();
    let verdict = button.split([' ', ',']).find_map(Verdict::parse).unwrap();

    harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
    let screen = wait_for_any(&mut harness, &[SAVE_ANYWAY_BUTTON, SAVED_NOTICE]);
    let save_asks = screen.contains(SAVE_ANYWAY_BUTTON);
    let was_saved = scratch.read(catalog) == text;
    assert_eq!(was_saved, !save_asks);

    if save_asks { Answer::Stops(verdict) } else { Answer::Goes(verdict) }
}

/// Draws frames until the screen has one of `texts`, and returns the screen's text.
fn wait_for_any<App>(harness: &mut Harness<App>, texts: &[&str]) -> String {
    for _ in 0..MAX_FRAMES {
        harness.step();
        let screen = screen_text(harness);
        if texts.iter().any(|text| screen.contains(text)) {
            return screen;
        }
        std::thread::sleep(PAUSE_BETWEEN_FRAMES);
    }
    panic!("none of {texts:?} is in:\n{}", screen_text(harness));
}

/// Every label and value that a screen reader would find, each on a line of its own.
fn screen_text<App>(harness: &Harness<App>) -> String {
    let mut screen = String::new();
    for widget in harness.root().children_recursive() {
        let node = widget.accesskit_node();
        for text in [node.label(), node.value()].into_iter().flatten() {
            screen.push_str(&text);
            screen.push('\n');
        }
    }
    screen
}
