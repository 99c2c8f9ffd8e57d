//! The two palettes, and what each colour means. No other module holds a colour literal.

use egui::{Color32, Ui};

use crate::base::report::Tone;

pub struct Colors {
    /// The window's background.
    pub canvas: Color32,
    /// The background of bars and panels.
    pub panel: Color32,
    /// The fill of a control.
    pub field: Color32,
    /// A thin dividing line, or the outline of a card.
    pub hairline: Color32,
    /// The outline of a control.
    pub edge: Color32,
    /// Text that stands out. `body` is ordinary text, and `muted` is secondary text.
    pub strong: Color32,
    pub body: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub bad: Color32,
    pub warn: Color32,
    /// The background for a warning. Other tints are the text colour made translucent, but a dark yellow
    /// would look muddy that way, so this one starts from a bright yellow.
    warn_tint: Color32,
    pub good: Color32,
    /// Dims the window behind a dialog.
    pub backdrop: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(super) const DARK: Colors = Colors {
    canvas: rgb(0x111317),
    panel: rgb(0x181B21),
    field: rgb(0x22262E),
    hairline: rgb(0x2F343E),
    edge: rgb(0x3C424E),
    strong: rgb(0xF0F2F5),
    body: rgb(0xC5CAD3),
    muted: rgb(0x949CAA),
    accent: rgb(0x7FA9FF),
    bad: rgb(0xFF8A84),
    warn: rgb(0xE8B654),
    warn_tint: Color32::from_rgba_unmultiplied_const(0xE8, 0xB6, 0x54, 31),
    good: rgb(0x62CD94),
    backdrop: Color32::from_black_alpha(150),
};

pub(super) const LIGHT: Colors = Colors {
    canvas: rgb(0xFFFFFF),
    panel: rgb(0xF5F6F8),
    field: rgb(0xEAECF0),
    hairline: rgb(0xD7DBE2),
    edge: rgb(0xC3C9D3),
    strong: rgb(0x14171C),
    body: rgb(0x363C47),
    muted: rgb(0x565E6B),
    accent: rgb(0x2455C4),
    bad: rgb(0xB3261E),
    warn: rgb(0x805300),
    warn_tint: Color32::from_rgba_unmultiplied_const(0xFF, 0xB3, 0x00, 44),
    good: rgb(0x14693E),
    backdrop: Color32::from_black_alpha(80),
};

pub fn colors(ui: &Ui) -> &'static Colors {
    colors_of(ui.visuals())
}

pub fn colors_of(visuals: &egui::Visuals) -> &'static Colors {
    if visuals.dark_mode { &DARK } else { &LIGHT }
}

impl Tone {
    pub fn color(self, ui: &Ui) -> Color32 {
        let colors = colors(ui);
        match self {
            Self::Plain => colors.body,
            Self::Neutral => colors.muted,
            Self::Accent => colors.accent,
            Self::Good => colors.good,
            Self::Warn => colors.warn,
            Self::Bad => colors.bad,
        }
    }

    /// A background for text in this tone.
    pub fn tint(self, ui: &Ui) -> Color32 {
        if self == Self::Warn {
            return colors(ui).warn_tint;
        }
        let opacity = if ui.visuals().dark_mode { 0.12 } else { 0.09 };
        self.color(ui).gamma_multiply(opacity)
    }
}

#[cfg(test)]
#[test]
fn text_is_legible_on_every_surface() {
    // This is WCAG's contrast ratio, which adds 0.05 to each luminance and asks for 4.5 for text.
    let luminance = |color: Color32| {
        let linear = egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    for c in [DARK, LIGHT] {
        for text in [c.strong, c.body, c.muted, c.accent, c.bad, c.warn, c.good] {
            let tinted = c.panel.blend(text.gamma_multiply(0.12));
            for surface in [c.canvas, c.panel, c.field, tinted] {
                let (a, b) = (luminance(text), luminance(surface));
                assert!(a.max(b) / a.min(b) > 4.5, "{text:?} on {surface:?}");
            }
        }
    }
}
