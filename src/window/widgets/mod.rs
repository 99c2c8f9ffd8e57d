//! The controls and layouts that every view is made of. They know nothing of catalogs.

mod button;
mod choice;
pub mod code;
mod field;
mod focus;
mod layout;
mod list;
mod menu;
mod notes;
mod report;
mod tab_order;
mod table;
mod text;

pub use button::{Button, copy_button};
pub use choice::{Checkbox, Tab, disclosure, radio, segmented, tabs};
pub use field::{Completion, TextField, is_focused_field_untouched, is_submitted, select_all};
pub use focus::{can_move_focus, focus_ring, take_focus_request, track_input_device};
pub use layout::{
    Scroller, at_end, bottom_bar, canvas, card, cell, columns, control_row, fact, form_row, line,
    scroll_by_keys, section, sides, stable_ids, surface, tight, tooltip_over, wrapping_sides,
};
pub use list::{List, ListResponse};
pub use menu::{context_menu, menu, menu_bar, menu_item, select};
pub use notes::{Callout, EmptyState, badge, note, progress};
pub use report::report_block;
pub use tab_order::{follow_reading_order, tab_here_last};
pub use table::{Cells, Column, TableView};
pub use text::{
    Icon, body, bright, caption, elided, heading, icon, mono, muted, name_and_note, name_label, prose,
    small_mono, strong, title, wrapped,
};
