//! Lets Modelcap work in another user's home folder while it runs as root, as it does under
//! device management.
//!
//! The work is done with the identity of the folder's owner. So the files that it creates belong to the
//! owner, and the operating system blocks any symlink that the owner couldn't follow. Identities are
//! switched only on Unix.

#[cfg(unix)]
mod unix;

use std::path::Path;

use super::installation::EigentHome;
use super::paths;
use crate::base::error::ErrorMessage;

impl EigentHome {
    /// Does `work` as the owner of the home folder. Every thread of the program has that identity meanwhile.
    pub fn as_owner<T>(&self, work: impl FnOnce() -> Result<T, ErrorMessage>) -> Result<T, ErrorMessage> {
        #[cfg(unix)]
        if let Some(owner) = unix::Owner::if_running_as_root(self.path()) {
            return owner.impersonate(work);
        }
        work()
    }

    /// Does `work` on a path that the caller named, as the owner if the path leads through the home folder.
    ///
    /// Only there could the owner have put a symlink in the way.
    pub fn as_owner_if_inside<T>(
        &self,
        path: &Path,
        work: impl FnOnce() -> Result<T, ErrorMessage>,
    ) -> Result<T, ErrorMessage> {
        if self.leads_through_home(path) { self.as_owner(work) } else { work() }
    }

    /// Whether the path, one of its folders or a symlink on the way to its target is inside the home folder.
    fn leads_through_home(&self, path: &Path) -> bool {
        let home = paths::real(self.path());
        let Ok(path) = std::path::absolute(path) else {
            return false;
        };
        for step in paths::link_chain(path) {
            if step.ancestors().any(|ancestor| paths::real(ancestor).starts_with(&home)) {
                return true;
            }
        }
        false
    }

    /// Whether the program has root's rights, and the home folder belongs to somebody else.
    #[cfg(unix)]
    pub(super) fn is_used_by_root(&self) -> bool {
        unix::Owner::if_running_as_root(self.path()).is_some()
    }

    #[cfg(not(unix))]
    pub(super) fn is_used_by_root(&self) -> bool {
        false
    }

    /// Whether this is the home of root or of Windows' system account, and Eigent has never run in it.
    pub fn is_unused_system_home(&self) -> bool {
        self.is_system_home() && !self.eigent_folder().is_dir()
    }

    #[cfg(unix)]
    fn is_system_home(&self) -> bool {
        nix::unistd::geteuid().is_root() && !self.is_used_by_root()
    }

    #[cfg(not(unix))]
    fn is_system_home(&self) -> bool {
        let folder_name = self.path().file_name().unwrap_or_default();
        folder_name.eq_ignore_ascii_case("systemprofile")
    }

    /// Gives `~/.eigent`, its `.env` and Modelcap's folder in it back to the owner of the home folder.
    ///
    /// This is needed if they belong to root, which locks the owner's Eigent out.
    pub fn hand_back_roots_files(&self) -> Result<(), ErrorMessage> {
        #[cfg(unix)]
        if let Some(owner) = unix::Owner::if_running_as_root(self.path())
            && let Err(error) = owner.take_over_roots_files(&self.eigent_folder())
        {
            return Err(ErrorMessage::new(error).context("can't give ~/.eigent back to its owner"));
        }
        Ok(())
    }
}
