//! Measures the figures of `docs/performance.md`.
//!
//! `cargo bench` runs every part that this machine can. `cargo bench --bench speed -- PART` runs one of
//! [`PARTS`], and `-- generate N` prints a catalog of N entries.

mod catalogs;
mod commands;
mod explain;
mod fleet;
mod history;
mod keystroke;
mod plan;
#[path = "../../tests/support/mod.rs"]
mod support;
mod tasks;
mod timing;
mod verify;
mod window;

use catalogs::Folder;
use window::Baseline;

/// A group of measurements that can be run by its name.
struct Part {
    name: &'static str,
    run: fn(&Folder),
}

const PARTS: [Part; 8] = [
    Part { name: "commands", run: commands::run },
    Part { name: "fleet", run: fleet::run },
    Part { name: "plan", run: plan::run },
    Part { name: "history", run: history::run },
    Part { name: "verify", run: verify::run },
    Part { name: "explain", run: explain::run },
    Part { name: "keystroke", run: keystroke::run },
    Part { name: "window", run: window::run },
];

fn main() {
    // Cargo adds `--bench` to the user's arguments.
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();

    match arguments.as_slice() {
        ["generate", entry_count] => {
            print!("{}", catalogs::text(entry_count.parse().expect("a number of entries")));
        }
        // The part `window` starts this program again, to have windows to compare Modelcap's with.
        [window::EMPTY_PANEL_ARGUMENT] => Baseline::EmptyPanel.show(),
        [window::NO_PAINT_ARGUMENT] => Baseline::NoPaint.show(),
        part_names => run_parts(part_names),
    }
}

/// Runs the parts that are named, or all of them if none is.
fn run_parts(names: &[&str]) {
    let folder = Folder::new();
    for part in PARTS {
        if names.is_empty() || names.contains(&part.name) {
            (part.run)(&folder);
        }
    }
}
