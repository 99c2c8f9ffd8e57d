//! Every colour, font and size of the window, by name.

mod colors;
mod fonts;
mod sizes;
mod style;

pub use colors::*;
pub use fonts::*;
pub use sizes::*;
pub use style::install;

pub const ICON: &[u8] = include_bytes!("../../../assets/modelcap.png");
