//! Running as root in somebody's home folder, as device management does.
//!
//! The work is done with the owner's identity. So what it creates is theirs, and the system itself refuses any
//! link that they could not follow.

use std::path::{Path, PathBuf};

use super::installation::EigentHome;
use super::paths::{self, MAX_LINKS};
use crate::base::error::ErrorMessage;

impl EigentHome {
    /// Does `work` as the home's owner. Any thread of the program has that identity meanwhile.
    pub fn as_owner<T>(&self, work: impl FnOnce() -> Result<T, ErrorMessage>) -> Result<T, ErrorMessage> {
        #[cfg(unix)]
        if let Some(owner) = unix::Owner::in_place_of_root(self.path()) {
            return owner.act(work);
        }
        work()
    }

    /// For a path that the caller named. Only inside the home could its owner have put a link in the way.
    pub fn as_owner_if_inside<T>(
        &self,
        path: &Path,
        work: impl FnOnce() -> Result<T, ErrorMessage>,
    ) -> Result<T, ErrorMessage> {
        if self.is_on_the_way_to(path) { self.as_owner(work) } else { work() }
    }

    fn is_on_the_way_to(&self, path: &Path) -> bool {
        let home = paths::real(self.path());
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let mut hops = std::iter::successors(std::path::absolute(path).ok(), follow).take(MAX_LINKS);
        hops.any(|hop| hop.ancestors().any(|folder| paths::real(folder).starts_with(&home)))
    }

    /// Whether the program has root's rights in a home that is somebody else's.
    pub(super) fn is_used_by_root(&self) -> bool {
        #[cfg(unix)]
        return unix::Owner::in_place_of_root(self.path()).is_some();
        #[cfg(not(unix))]
        false
    }

    /// Whether this is the home of root or of Windows' system account, where Eigent has never run.
    pub fn is_unused_system_home(&self) -> bool {
        #[cfg(unix)]
        let is_system = nix::unistd::geteuid().is_root() && !self.is_used_by_root();
        #[cfg(not(unix))]
        let is_system = self
            .path()
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("systemprofile"));
        is_system && !self.folder().is_dir()
    }

    /// Gives the owner Modelcap's folder and `.env`, if they are root's and so lock the owner's Eigent out.
    pub fn hand_back_roots_files(&self) -> Result<(), ErrorMessage> {
        #[cfg(unix)]
        if let Some(owner) = unix::Owner::in_place_of_root(self.path()) {
            let cannot = |error| ErrorMessage::new(error).context("can't give ~/.eigent back to its owner");
            return owner.take_over(&self.folder()).map_err(cannot);
        }
        Ok(())
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;

    use crate::base::error::ErrorMessage;
    use nix::unistd::{Gid, Uid, User, geteuid, seteuid};
    use rustix::fs::{CWD, Dir, Mode, OFlags, openat};

    pub struct Owner {
        user: Uid,
        group: Gid,
        other_groups: Vec<Gid>,
    }

    impl Owner {
        /// `None` unless the program runs as root and the home is somebody else's.
        pub fn in_place_of_root(home: &Path) -> Option<Self> {
            let folder = home.metadata().ok()?;
            let user = Uid::from_raw(folder.uid());
            if !geteuid().is_root() || user.is_root() {
                return None;
            }
            if let Ok(Some(account)) = User::from_uid(user) {
                return Some(Self { user, group: account.gid, other_groups: groups_of(&account) });
            }
            // Root's group would bring rights that the owner lacks.
            let group = if folder.gid() == 0 { folder.uid() } else { folder.gid() };
            Some(Self { user, group: Gid::from_raw(group), other_groups: Vec::new() })
        }

        pub fn act<T>(&self, work: impl FnOnce() -> Result<T, ErrorMessage>) -> Result<T, ErrorMessage> {
            let cannot =
                |why: String| ErrorMessage::from(why).context("can't act as the owner of the home folder");
            let other_groups: Vec<_> = self.other_groups.iter().map(Gid::to_string).collect();
            privdrop::PrivDrop::default()
                .group(self.group.to_string())
                .group_list(&other_groups)
                .fallback_to_ids_if_names_are_numeric()
                .apply()
                .map_err(|error| cannot(error.to_string()))?;
            seteuid(self.user).map_err(|error| cannot(error.to_string()))?;
            let outcome = work();
            seteuid(Uid::from_raw(0)).map_err(|error| format!("can't become root again: {error}"))?;
            outcome
        }

        /// Modelcap's folder goes last, since it is the sign that the rest is still to do.
        pub fn take_over(&self, eigent_folder: &Path) -> io::Result<()> {
            let Ok(eigent) = open_unless_link(CWD, eigent_folder) else { return Ok(()) };
            let Ok(modelcap) = open_unless_link(&eigent, "modelcap") else { return Ok(()) };
            let folder = modelcap.metadata()?;
            if !folder.is_dir() || folder.uid() != 0 {
                return Ok(());
            }
            let mut files = Vec::from_iter(open_unless_link(&eigent, ".env"));
            for entry in Dir::read_from(&modelcap)? {
                files.extend(open_unless_link(&modelcap, entry?.file_name()));
            }
            for file in &files {
                // A second name could make any file of root's look like one of these.
                let found = file.metadata()?;
                if found.is_file() && found.nlink() == 1 {
                    self.take_if_roots(file)?;
                }
            }
            self.take_if_roots(&eigent)?;
            self.take_if_roots(&modelcap)
        }

        fn take_if_roots(&self, file: &File) -> io::Result<()> {
            if file.metadata()?.uid() != 0 {
                return Ok(());
            }
            fchown(file, Some(self.user.as_raw()), Some(self.group.as_raw()))
        }
    }

    fn open_unless_link(folder: impl std::os::fd::AsFd, name: impl rustix::path::Arg) -> io::Result<File> {
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        Ok(openat(folder, name, flags, Mode::empty())?.into())
    }

    #[cfg(not(target_vendor = "apple"))]
    fn groups_of(account: &User) -> Vec<Gid> {
        let Ok(name) = std::ffi::CString::new(&*account.name) else { return Vec::new() };
        nix::unistd::getgrouplist(&name, account.gid).unwrap_or_default()
    }

    #[cfg(target_vendor = "apple")]
    fn groups_of(_: &User) -> Vec<Gid> {
        Vec::new()
    }
}
