//! Compares the main pages with their pictures in `tests/pictures`, in the light and the dark theme.
//!
//! One window visits every page, so each picture depends on the steps before it.
//! `UPDATE_SNAPSHOTS=true` records the pictures anew.

use egui::{Key, Vec2, vec2};
use egui_kittest::wgpu::WgpuTestRenderer;
use egui_kittest::{Harness, SnapshotOptions, SnapshotResults};

use super::{Machine, TEAM, User};
use crate::support::say_skipped;
use crate::window::theme::MIN_WINDOW;

const WINDOW_SIZE: Vec2 = vec2(1120.0, 700.0);

// Renderers differ in how they smooth an edge, and these two limits let that pass.
/// How far a pixel's colour may be off before the pixel counts as different.
const COLOR_TOLERANCE: f32 = 2.0;
const MAX_DIFFERENT_PIXELS: usize = 150;

#[test]
fn the_pages_look_as_they_did_in_light_and_dark() {
    // Other systems write shortcuts and paths differently.
    if !cfg!(all(target_os = "linux", feature = "verify")) {
        return say_skipped("the pictures were recorded on Linux, with every feature");
    }

    let mut results = SnapshotResults::new();
    compare_every_page("light", &mut results);
    compare_every_page("dark", &mut results);

    results.unwrap();
}

fn compare_every_page(theme: &str, results: &mut SnapshotResults) {
    let builder = Harness::builder().renderer(WgpuTestRenderer::new());
    let machine = Machine::new();
    machine.write("config/settings.json", format!(r#"{{"version": 1, "theme": "{theme}"}}"#));
    machine.write("models.json", TEAM);
    let mut user = machine.start_with(builder, Some("models.json"));
    user.harness.set_size(WINDOW_SIZE);

    visit_catalog_and_start(&mut user, theme);
    visit_inspect(&mut user, theme);
    visit_explain_and_import(&mut user, theme);

    results.extend_harness(&mut user.harness);
}

/// Compares the window with the picture `{page}-{theme}`. The harness collects any difference.
fn compare_picture(user: &mut User, page: &str, theme: &str) {
    let options = SnapshotOptions::new()
        .output_path("tests/pictures")
        .threshold(COLOR_TOLERANCE)
        .max_failed_pixels(MAX_DIFFERENT_PIXELS);
    user.harness.remove_cursor();
    user.settle();
    user.harness.snapshot_options(format!("{page}-{theme}"), &options);
}

fn visit_catalog_and_start(user: &mut User, theme: &str) {
    user.click("Support max");
    user.click("Group the entries by model");
    compare_picture(user, "catalog", theme);

    user.review();
    compare_picture(user, "review", theme);
    user.press(Key::Escape);

    user.describe_deployment("prod-luna-eu", "azure", "gpt-6-luna");
    compare_picture(user, "add", theme);
    user.press(Key::Escape);

    user.command("start screen");
    compare_picture(user, "start", theme);
}

fn visit_inspect(user: &mut User, theme: &str) {
    user.shortcut(Key::Num1);
    user.click("azure / team-astra-west");
    user.shortcut(Key::I);
    user.click("Effort: max");
    compare_picture(user, "inspect", theme);

    user.click("Try an override");
    user.click("Support max");
    compare_picture(user, "override", theme);
    user.click("Discard the override");

    user.click("Deuz");
    user.fill("Model", "gpt-6-astra");
    user.fill("temperature", "0.2");
    compare_picture(user, "deuz", theme);

    user.click("Eigent");
    user.fill("Platform", "anthropic");
    user.fill("Model", "claude-opus-5-5");
    user.press(Key::Escape);
    user.click("Effort: high");
    user.harness.set_size(MIN_WINDOW.into());
    compare_picture(user, "unsent-small", theme);
    user.harness.set_size(WINDOW_SIZE);
}

fn visit_explain_and_import(user: &mut User, theme: &str) {
    user.shortcut(Key::Num3);
    user.paste(
        "'max' is not supported with the 'team-luna-east' model. Supported values are: 'low' and 'high'.",
    );
    user.click("Use the open models.json");
    compare_picture(user, "explain", theme);

    user.shortcut(Key::L);
    user.paste(include_str!("../../../tests/inventories/az-deployment-list.json"));
    compare_picture(user, "import", theme);
}
