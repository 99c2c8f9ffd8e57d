//! The controls and layouts that every view is made of. They know nothing of catalogs.
//!
//! A widget that takes `impl Show` masks any secret in plain text before it draws it. A view therefore shows
//! text through these widgets, and never through egui's own labels.

mod button;
mod choice;
pub mod code;
mod completion;
mod field;
mod field_focus;
mod focus;
mod labelled_rows;
mod layout;
mod list;
mod menu;
mod menu_bar;
mod notes;
mod report;
mod row_heights;
mod scroll;
mod segmented;
mod tab_order;
mod table;
mod tabs;
mod text;

pub use button::{Button, copy_button};
pub use choice::{Checkbox, disclosure, radio};
pub use completion::Completion;
pub use field::TextField;
pub use field_focus::{is_focused_field_untouched, is_submitted, select_all};
pub use focus::{can_move_focus, focus_ring, take_focus_request, track_input_device};
pub use labelled_rows::{control_row, fact, form_row};
pub use layout::{
    at_end, bottom_bar, canvas, card, cell, columns, line, section, sides, stable_ids, surface, tight,
    tooltip_over, wrapping_sides,
};
pub use list::{List, ListResponse};
pub use menu::{context_menu, menu, menu_item, select};
pub use menu_bar::menu_bar;
pub use notes::{Callout, EmptyState, badge, note, progress};
pub use report::report_block;
pub use scroll::{Scroller, scroll_by_keys};
pub use segmented::segmented;
pub use tab_order::{follow_reading_order, tab_here_last};
pub use table::{Cells, Column, TableView};
pub use tabs::{Tab, tabs};
pub use text::{
    Icon, body, bright, caption, elided, heading, icon, mono, muted, name_and_note, name_label, prose,
    small_mono, strong, title, wrapped,
};
