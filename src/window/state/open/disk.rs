//! What has become of the open file on disk.

use std::sync::Arc;

use crate::system::files::Text;

/// How the file on disk compares with the text that Modelcap last read or wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disk {
    Same,
    Missing,
    Unreadable(String),
    /// The file holds this text now, which conflicts with the unsaved edits.
    Conflict(Arc<Text>),
}
