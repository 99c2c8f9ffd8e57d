//! The modes by which git says what kind of thing a revision has at a path.

/// In a listed change, the side on which nothing is at the path has this mode.
pub const ABSENT: &str = "000000";
pub const FOLDER: &str = "040000";
pub const FILE: &str = "100644";
pub const EXECUTABLE_FILE: &str = "100755";
pub const SYMLINK: &str = "120000";
pub const SUBMODULE: &str = "160000";
