//! The picture of each effort's way from the user's choice to the provider.
//!
//! The four stages that a request passes stand side by side, and each effort has a *lane*: a line across
//! them. A lane *bends* into another effort's row where the effort is changed, and *stops* where it is lost.

mod geometry;
mod lanes;
mod picture;
mod screenshot;

pub use picture::{DiagramClicks, DiagramPicture};
pub use screenshot::copy_picture;
