//! Copies a part of the window to the clipboard as an image, so that the picture can be pasted elsewhere.

use egui::{ColorImage, Rect, Ui};

/// Copies the visible part of `rect`. That happens later, once this frame has been painted.
pub fn copy_picture(ui: &Ui, rect: Rect) {
    let ctx = ui.ctx().clone();
    let area_in_pixels = rect.intersect(ui.clip_rect()) * ui.pixels_per_point();
    ui.request_screenshot(move |window_image| {
        if let Some(picture) = crop(&window_image, area_in_pixels) {
            ctx.copy_image(picture);
            ctx.request_repaint();
        }
    });
}

/// Returns the part of `image` that lies in `area`, or `None` if that is empty.
fn crop(image: &ColorImage, area: Rect) -> Option<ColorImage> {
    let left = (area.left() as usize).min(image.width());
    let right = (area.right() as usize).min(image.width());
    let top = (area.top() as usize).min(image.height());
    let bottom = (area.bottom() as usize).min(image.height());
    if left >= right || top >= bottom {
        return None;
    }
    Some(image.region_by_pixels([left, top], [right - left, bottom - top]))
}
