//! Gives egui's own widgets the theme.

use egui::{Color32, Context, CornerRadius, Shadow, Stroke, Style, TextStyle, Theme, Vec2, vec2};

use super::colors::{Colors, DARK, LIGHT};
use super::fonts::{BODY, CAPTION, MONO, definitions, semibold, text_size};
use super::sizes::{CARD_RADIUS, CONTROL_HEIGHT, CONTROL_RADIUS, max_width, padding, space, stroke};

pub fn install(ctx: &Context) {
    ctx.set_fonts(definitions());
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn restyle(style: &mut Style, colors: &Colors) {
    style.text_styles = [
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Small, CAPTION),
        (TextStyle::Monospace, MONO),
        (TextStyle::Heading, semibold(text_size::TITLE)),
    ]
    .into();
    // Selectable labels swallow clicks on rows, so only paragraphs of text ask to be selectable.
    style.interaction.selectable_labels = false;
    #[cfg(debug_assertions)]
    {
        // egui's warnings don't apply: every keystroke takes a second pass on purpose, and rows move as entries
        // come and go.
        style.debug.consecutive_multipass_warning_cutoff = None;
        style.debug.warn_if_rect_changes_id = false;
        style.debug.show_unaligned = false;
    }

    let spacing = &mut style.spacing;
    spacing.item_spacing = Vec2::splat(space::GROUP);
    spacing.button_padding = vec2(space::GROUP, space::TIGHT);
    spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
    spacing.menu_margin = space::TIGHT.into();
    spacing.tooltip_width = max_width::TOOLTIP;
    spacing.extra_text_line_spacing = space::HAIR;
    spacing.scroll.bar_width = space::GROUP;
    spacing.scroll.floating_width = space::TIGHT;
    spacing.scroll.dormant_handle_opacity = 0.3;
    spacing.scroll.active_handle_opacity = 0.4;
    spacing.scroll.active_background_opacity = 0.0;
    spacing.scroll.fade.strength = 0.0;
    recolor(&mut style.visuals, colors);
}

fn recolor(visuals: &mut egui::Visuals, colors: &Colors) {
    let hairline = Stroke::new(1.0, colors.hairline);
    let shadow = Shadow { offset: [0, 6], blur: 24, spread: 0, color: colors.backdrop.gamma_multiply(0.6) };
    visuals.panel_fill = colors.panel;
    visuals.window_fill = if visuals.dark_mode { colors.panel } else { colors.canvas };
    visuals.window_stroke = Stroke::new(1.0, colors.edge);
    visuals.window_shadow = shadow;
    visuals.popup_shadow = shadow;
    visuals.window_corner_radius = CARD_RADIUS.into();
    visuals.menu_corner_radius = CARD_RADIUS.into();
    visuals.extreme_bg_color = colors.field;
    visuals.faint_bg_color = colors.panel;
    visuals.text_edit_bg_color = Some(if visuals.dark_mode { colors.field } else { colors.canvas });
    visuals.weak_text_color = Some(colors.muted);
    visuals.hyperlink_color = colors.accent;
    visuals.warn_fg_color = colors.warn;
    visuals.error_fg_color = colors.bad;
    visuals.selection.bg_fill = colors.accent.gamma_multiply(0.22);
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.text_cursor.stroke = Stroke::new(stroke::RING, colors.accent);
    // A blinking caret would keep an idle window repainting.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    // Each row has a state with its fill, its outline and the colour of its text.
    let states = [
        (&mut widgets.noninteractive, colors.panel, colors.hairline, colors.body),
        (&mut widgets.inactive, colors.field, colors.edge, colors.strong),
        (&mut widgets.hovered, colors.field, colors.muted, colors.strong),
        (&mut widgets.active, colors.hairline, colors.accent, colors.strong),
        (&mut widgets.open, colors.field, colors.edge, colors.strong),
    ];
    for (state, fill, outline, text) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, outline);
        state.fg_stroke = Stroke::new(1.0, text);
        state.corner_radius = CornerRadius::same(CONTROL_RADIUS);
        state.expansion = 0.0;
    }

    let table = &mut visuals.table;
    table.striped = false;
    table.header_fill = Color32::TRANSPARENT;
    table.hovered_row_fill = None;
    table.header_stroke = hairline;
    table.row_stroke = Stroke::NONE;
    table.outer_stroke = Stroke::NONE;
    table.column_stroke = Stroke::NONE;
    table.cell_margin = padding(space::TIGHT, 0.0);
}
