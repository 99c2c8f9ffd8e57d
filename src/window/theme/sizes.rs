//! Lengths, in points. A test keeps length literals out of the views and the widgets.
//!
//! An *entry* describes one model in the catalog, and the *profile* is the pane beside the editor on the
//! Catalog page. An *empty state* is the message that a view shows when it has nothing else to show.

use egui::{Margin, Vec2, vec2};

/// The window's least width and height.
pub const MIN_WINDOW: [f32; 2] = [720.0, 600.0];
/// The least width and height that the panels are laid out in. If zooming leaves less, the window scrolls.
pub const LEAST_LAYOUT: [f32; 2] = [648.0, 460.0];

pub const CONTROL_RADIUS: u8 = 4;
pub const CARD_RADIUS: u8 = 6;
pub const DIALOG_RADIUS: u8 = 10;

pub const CONTROL_HEIGHT: f32 = 26.0;
pub const ROW_HEIGHT: f32 = 28.0;
/// The width of five small boxes, one for each effort.
pub const EFFORT_BOXES: f32 = 75.0;
/// A row that holds only text, badges and small buttons.
pub const TEXT_HEIGHT: f32 = 20.0;
pub const CODE_LINE_HEIGHT: f32 = 19.0;
pub const BADGE_HEIGHT: f32 = 18.0;
pub const TABS_HEIGHT: f32 = 38.0;
/// The heading row of the list of problems.
pub const PROBLEMS_HEAD_HEIGHT: f32 = 30.0;
pub const TOOLBAR_HEIGHT: f32 = 40.0;
pub const STATUS_HEIGHT: f32 = 25.0;
/// From the window's bottom to a passing notice, which clears the status bar and a bar of buttons.
pub const NOTICE_OFFSET: f32 = 76.0;
pub const LEAST_LOG_HEIGHT: f32 = 140.0;
/// The height beyond which a menu scrolls.
pub const MENU_HEIGHT: f32 = 460.0;

/// The side of a tick box or a radio button.
pub const MARK: f32 = 16.0;
pub const TICK_STROKE: f32 = 1.8;
/// The corners of a tick, from the top left of a [`MARK`].
pub const TICK_CORNERS: [Vec2; 3] = [vec2(4.0, 8.5), vec2(7.0, 11.3), vec2(12.0, 5.0)];

pub mod icon_size {
    pub const ROW: f32 = 14.0;
    /// The height that an icon takes beside a line of text.
    pub const LINE: f32 = 17.0;
    pub const LARGE: f32 = 20.0;
    pub const LOGO: f32 = 48.0;
}

/// The picture of each effort's way to the provider. Under a row of headings, each effort has a lane, which
/// is a row with a line in it. A cross marks the stop where an effort is lost.
pub mod diagram {
    pub const HEAD: f32 = 44.0;
    pub const LANE: f32 = 26.0;
    pub const SMALL_HEAD: f32 = 36.0;
    pub const SMALL_LANE: f32 = 19.0;
    /// From a stop's centre to the end of an arm of its cross.
    pub const CROSS: f32 = 4.0;
    pub const LINE: f32 = 1.5;
    pub const CHOSEN_LINE: f32 = 3.0;
    /// The height of the sentence above the picture. It fits two lines, so that a longer sentence does not
    /// move the picture.
    pub const HEADLINE: f32 = 46.0;
}

/// The gaps between things.
pub mod space {
    pub const HAIR: f32 = 2.0;
    /// Between the cells of a grid of efforts.
    pub const CELLS: f32 = 3.0;
    pub const TIGHT: f32 = 4.0;
    pub const SNUG: f32 = 6.0;
    pub const GROUP: f32 = 8.0;
    /// From a control's edge to its label.
    pub const INSET: f32 = 10.0;
    pub const PANEL: f32 = 12.0;
    pub const PAGE: f32 = 16.0;
    pub const SECTION: f32 = 24.0;
}

/// Lines that are thicker than a hairline.
pub mod stroke {
    /// The ring around the control that has the focus. Other outlines and marks use this width too.
    pub const RING: f32 = 1.5;
    /// Marks what is selected.
    pub const BAR: f32 = 2.0;
}

/// A margin of `x` on the left and right, and `y` at the top and bottom.
pub const fn padding(x: f32, y: f32) -> Margin {
    Margin::symmetric(x as i8, y as i8)
}

/// A margin on the left and right only, for a bar whose first or last control brings padding of its own.
pub const fn ends(left: f32, right: f32) -> Margin {
    Margin { left: left as i8, right: right as i8, top: 0, bottom: 0 }
}

/// The widths of columns and fields, by what they hold.
pub mod column {
    /// A note beside a name is left out unless it gets more than this width.
    pub const SLIVER: f32 = 24.0;
    pub const WORD: f32 = 58.0;
    pub const SHORT_LABEL: f32 = 64.0;
    pub const BADGE: f32 = 76.0;
    pub const STATUS: f32 = 88.0;
    pub const CHOICE: f32 = 100.0;
    pub const LABEL: f32 = 120.0;
    pub const PHRASE: f32 = 128.0;
    pub const WIDE_LABEL: f32 = 140.0;
    pub const NAME: f32 = 160.0;
    pub const FIELD: f32 = 180.0;
    pub const WIDE_FIELD: f32 = 240.0;
}

/// The least width of each of several columns. With less, the columns go one under the other.
pub mod min_width {
    pub const CODE: f32 = 220.0;
    /// A column of labels with their values.
    pub const FACTS: f32 = 330.0;
    /// One model's answer on the Inspect page.
    pub const ANSWER: f32 = 420.0;
}

/// How wide content grows.
pub mod max_width {
    pub const LABEL: f32 = 320.0;
    pub const EMPTY_STATE: f32 = 380.0;
    pub const TOOLTIP: f32 = 420.0;
    pub const GRID: f32 = 480.0;
    /// An empty state that has too little height for its icon.
    pub const LOW_EMPTY_STATE: f32 = 640.0;
    pub const FORM: f32 = 720.0;
    pub const PROSE: f32 = 760.0;
    pub const TABLE: f32 = 860.0;
    /// The whole answer on the Inspect page.
    pub const ANSWER: f32 = 1100.0;
}

/// The room that a fuller arrangement needs. Each is a width, unless it says otherwise.
pub mod room_for {
    /// The height that an empty state needs to show its icon.
    pub const EMPTY_STATE_ICON: f32 = 200.0;
    /// The TypeScript button beside Copy on the Inspect page. With less, it is only in the menu there.
    pub const TYPESCRIPT_BUTTON: f32 = 120.0;
    /// A form's labels, in a column beside their fields.
    pub const LABEL_COLUMN: f32 = 370.0;
    /// The status bar's words on how Eigent's release is known.
    pub const RELEASE_BASIS: f32 = 440.0;
    pub const WIDE_LABEL_COLUMN: f32 = 520.0;
    /// The list of entries, the editor and the profile side by side. With less, the profile is a tab of the
    /// editor.
    pub const THREE_PANES: f32 = 940.0;
    /// A row in the list of entries, with both its efforts and the tag that says how it changed. With less,
    /// the tag takes the place of the efforts.
    pub const TAG_AND_EFFORTS: f32 = 300.0;
    /// `Pane::PROFILE` in place of `Pane::NARROW_PROFILE`.
    pub const WIDE_PROFILE: f32 = 1000.0;
    /// The toolbar with icons on its page tabs, and its other optional parts.
    pub const PAGE_ICONS: f32 = 1000.0;
}

/// A side panel, which takes a share of the window within limits.
pub struct Pane {
    share: f32,
    least: f32,
    most: f32,
}

impl Pane {
    pub const ENTRIES: Self = Self { share: 0.28, least: 240.0, most: 400.0 };
    pub const PROFILE: Self = Self { share: 0.29, least: 324.0, most: 400.0 };
    pub const NARROW_PROFILE: Self = Self { least: 276.0, ..Self::PROFILE };
    /// The form on the Inspect page.
    pub const QUESTION: Self = Self { share: 0.25, least: 256.0, most: 340.0 };
    /// What the customer sent, on the Explain page.
    pub const CASE: Self = Self { share: 0.36, least: 280.0, most: 620.0 };
    /// The details of one deployment, on the Import page.
    pub const DEPLOYMENT: Self = Self { share: 0.28, least: 270.0, most: 380.0 };

    pub fn width(&self, whole: f32) -> f32 {
        (whole * self.share).clamp(self.least, self.most).round()
    }
}

pub mod dialog_width {
    /// The room that stays free to a dialog's left and right together.
    pub const CLEARANCE: f32 = 64.0;
    pub const QUESTION: f32 = 460.0;
    pub const FORM: f32 = 560.0;
    /// In a small window, a wider dialog narrows as far as this, and then scrolls.
    pub const NARROWED: f32 = 640.0;
    pub const REPORT: f32 = 700.0;
    pub const TWO_SIDES: f32 = 820.0;
}

pub mod dialog_height {
    /// The room above a dialog that is anchored to the window's top.
    pub const CLEARANCE: f32 = 64.0;
    pub const LEAST_BODY: f32 = 80.0;
    /// The height that the body can't use: the clearance, the heading and the buttons.
    pub const AROUND_BODY: f32 = 170.0;
    /// The least height of a body that is divided into columns.
    pub const LEAST_COLUMNS: f32 = 200.0;
    /// A window with less room than this scrolls the whole dialog.
    pub const UNSCROLLED: f32 = 400.0;
    pub const MOST_BODY: f32 = 560.0;
}
