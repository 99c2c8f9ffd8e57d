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
pub use field_focus::{is_focused_field_untouched, select_all, take_submission};
pub use focus::{can_move_focus, focus_ring, take_focus_request, track_input_device};
pub use labelled_rows::{control_row, form_row, labelled_fact};
pub use layout::{
    bottom_bar, canvas_frame, card, cell_of_width, columns_or_stacked, filled_frame, from_the_right,
    left_and_right, row_of_height, section_heading, stable_ids, tight_rows, tooltip_over,
    wrapping_left_and_right,
};
pub use list::{List, ListResponse};
pub use menu::{context_menu, menu, menu_item, select};
pub use menu_bar::menu_bar;
pub use notes::{Callout, EmptyState, badge, note, progress};
pub use report::report_block;
pub use scroll::{Scroller, scroll_by_keys};
pub use segmented::segmented;
pub use tab_order::{follow_reading_order, put_last_in_tab_order};
pub use table::{Cells, Column, TableView};
pub use tabs::{Tab, tabs};
pub use text::{
    Icon, body, bright, caption, elided, heading, icon, mono, muted, name_and_note, name_label, prose,
    small_mono, strong, title, wrapped,
};
