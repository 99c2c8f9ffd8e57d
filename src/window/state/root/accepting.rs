//! Writes the *accepted file*, which lists the breaking changes that the team has approved. It is written at
//! once, and Undo doesn't apply.
//!
//! For example, recording one such change adds a line to `accepted.txt` beside the catalog, and names that
//! file in the *project*, `modelcap.toml`. The changes come from a *plan*, which says what the open catalog
//! does to Eigent's tasks.

use std::path::Path;

use super::state::App;
use crate::base::error::ErrorMessage;
use crate::base::text::count;
use crate::catalog::plan::Plan;
use crate::system::accepted::AcceptedFile;
use crate::system::project_edit::ProjectEdit;
use crate::window::state::notice::Notice;
use crate::window::state::open::deployed::DeployedState;
use crate::window::state::open::session::Session;

/// The accepted file's name, unless `modelcap.toml` gives another.
pub(super) const ACCEPTED_FILE_NAME: &str = "accepted.txt";

impl App {
    /// Adds to the accepted file each breaking change between the deployed catalog and the open one.
    pub(super) fn record_accepted(&mut self) {
        let session = self.document.session.clone();
        let Some(catalog_path) = &session.path else { return };
        let deployed = &session.deployed;

        let plan = plan_as_in_ci(&session);
        // A gap is something that the plan needed and couldn't read, so the plan may miss changes.
        if let Some(gap) = plan.gaps().next() {
            return self.fail(Notice::new("Nothing was recorded", gap));
        }

        let path = match &deployed.setup.project().accepted {
            Some(path) => path.clone(),
            None => catalog_path.with_file_name(ACCEPTED_FILE_NAME),
        };
        let recorded = write_accepted_lines(&path, catalog_path, &plan, deployed);
        self.reread_deployed_state();

        let name = self.machine.name_of(&path);
        match recorded {
            Ok(0) => self.tell(format!("{name} accepts these changes already")),
            Ok(lines) => self.tell(format!("Recorded {} in {name}", count(lines, "change", "changes"))),
            Err(failure) => self.fail(failure),
        }
    }
}

/// The plan against the deployed version only, since the accepted lines are for CI, which compares with that.
fn plan_as_in_ci(session: &Session) -> Plan {
    session.review(&session.deployed.setup, session.main_baseline(&session.deployed))
}

/// Adds a line to the accepted file at `path` for each change in `plan` that needs one. Returns how many
/// lines were added.
fn write_accepted_lines(
    path: &Path,
    catalog_path: &Path,
    plan: &Plan,
    deployed: &DeployedState,
) -> Result<usize, Notice> {
    let nothing_recorded = |why: ErrorMessage| Notice::new("Nothing was recorded", why);
    let file =
        AcceptedFile::new(path, deployed.baseline.requested_version.as_ref()).map_err(nothing_recorded)?;
    let lines = plan.missing_accept_lines(&file.catalog_name(catalog_path));
    let added = file.record(&lines).map_err(nothing_recorded)?;

    // Nothing would read the file unless `modelcap.toml` names it.
    if deployed.setup.project().accepted.is_none() {
        let edit = ProjectEdit { accepted: Some(path.to_owned()), ..ProjectEdit::default() };
        edit.write(catalog_path).map_err(|why| {
            Notice::new("Recorded, but modelcap.toml doesn't name the accepted file yet", why)
        })?;
    }
    Ok(added)
}
