//! The main pages against their pictures, in light and dark. `UPDATE_SNAPSHOTS=true` records them anew.

use egui_kittest::wgpu::WgpuTestRenderer;
use egui_kittest::{SnapshotOptions, SnapshotResults};

use super::*;

/// Renderers differ in how they smooth an edge, which is not what this is for.
const MAX_ODD_PIXELS: usize = 150;

fn compare(theme: &str, results: &mut SnapshotResults) {
    // Shortcuts and paths are written otherwise on the other systems.
    if !cfg!(all(target_os = "linux", feature = "verify")) {
        return say_skipped("the pictures were recorded on Linux, with every feature");
    }
    let renderer = WgpuTestRenderer::new();
    let machine = Machine::new();
    machine.write("config/settings.json", format!(r#"{{"version": 1, "theme": "{theme}"}}"#));
    machine.write("models.json", TEAM);
    let mut user = machine.start_with(Harness::builder().renderer(renderer), Some("models.json"));
    user.harness.set_size(egui::vec2(1120.0, 700.0));
    let options = SnapshotOptions::new()
        .output_path("tests/pictures")
        .threshold(2.0)
        .max_failed_pixels(MAX_ODD_PIXELS);
    let picture = |user: &mut User, page: &str| {
        user.harness.remove_cursor();
        user.settle();
        user.harness.snapshot_options(format!("{page}-{theme}"), &options);
    };
    user.click("Support max");
    user.click("Group the entries by model");
    picture(&mut user, "catalog");
    user.review();
    picture(&mut user, "review");
    user.press(Key::Escape);
    user.describe("prod-luna-eu", "azure", "gpt-6-luna");
    picture(&mut user, "add");
    user.press(Key::Escape);
    user.command("start screen");
    picture(&mut user, "start");
    user.shortcut(Key::Num1);
    user.click("azure / team-astra-west");
    user.shortcut(Key::I);
    user.click("Effort: max");
    picture(&mut user, "inspect");
    user.click("Try an override");
    user.click("Support max");
    picture(&mut user, "override");
    user.click("Discard the override");
    user.click("Deuz");
    user.fill("Model", "gpt-6-astra");
    user.fill("temperature", "0.2");
    picture(&mut user, "deuz");
    user.click("Eigent");
    user.fill("Platform", "anthropic");
    user.fill("Model", "claude-opus-5-5");
    user.press(Key::Escape);
    user.click("Effort: high");
    user.harness.set_size(crate::window::theme::MIN_WINDOW.into());
    picture(&mut user, "unsent-small");
    user.harness.set_size(egui::vec2(1120.0, 700.0));
    user.shortcut(Key::Num3);
    user.paste(
        "'max' is not supported with the 'team-luna-east' model. Supported values are: 'low' and 'high'.",
    );
    user.click("Use the open models.json");
    picture(&mut user, "explain");
    user.shortcut(Key::L);
    user.paste(include_str!("../../../tests/inventories/az-deployment-list.json"));
    picture(&mut user, "import");
    results.extend_harness(&mut user.harness);
}

#[test]
fn the_pages_look_as_they_did_in_light_and_dark() {
    let mut results = SnapshotResults::new();
    ["light", "dark"].into_iter().for_each(|theme| compare(theme, &mut results));
    results.unwrap();
}
