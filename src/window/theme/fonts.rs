//! The fonts and the type scale.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, FontId};

pub mod text_size {
    pub const TINY_CODE: f32 = 10.5;
    pub const CAPTION: f32 = 11.0;
    pub const SMALL_CODE: f32 = 11.5;
    pub const SMALL: f32 = 12.0;
    pub const CODE: f32 = 12.5;
    pub const BODY: f32 = 13.0;
    pub const HEADING: f32 = 16.0;
    pub const TITLE: f32 = 18.0;
}

/// A little more than the mean width of a character, for guessing whether text fits without laying it out.
pub mod char_width {
    pub const SMALL: f32 = 6.6;
    pub const SMALL_CODE: f32 = 7.0;
    pub const BODY: f32 = 7.3;
}

pub const BODY: FontId = FontId::proportional(text_size::BODY);
pub const SMALL: FontId = FontId::proportional(text_size::SMALL);
pub const CAPTION: FontId = FontId::proportional(text_size::CAPTION);
pub const MONO: FontId = FontId::monospace(text_size::CODE);
pub const SMALL_MONO: FontId = FontId::monospace(text_size::SMALL_CODE);

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("semibold".into()))
}

/// The font for icons. It is a family of its own, because the text font, Inter, has other glyphs at the same
/// private code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub(super) fn definitions() -> FontDefinitions {
    let files: [(&str, &'static [u8]); 4] = [
        ("regular", include_bytes!("../../../assets/fonts/Inter-Regular.otf")),
        ("semibold", include_bytes!("../../../assets/fonts/Inter-SemiBold.otf")),
        ("mono", include_bytes!("../../../assets/fonts/JetBrainsMono-Regular.ttf")),
        ("icons", lucide_icons::LUCIDE_FONT_BYTES),
    ];
    // A glyph that a family's first font lacks comes from its second. `semibold` and `icons` are called only
    // for their families, so the size doesn't matter.
    let families: [(_, &[&str]); 4] = [
        (FontFamily::Proportional, &["regular", "mono"]),
        (FontFamily::Monospace, &["mono", "regular"]),
        (semibold(0.0).family, &["semibold", "mono"]),
        (icons(0.0).family, &["icons", "mono"]),
    ];
    FontDefinitions {
        font_data: files
            .map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes))))
            .into(),
        families: families
            .map(|(family, names)| (family, names.iter().map(ToString::to_string).collect()))
            .into(),
    }
}
