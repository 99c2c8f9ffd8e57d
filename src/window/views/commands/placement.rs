//! Which menu each command is in. A menu is made of groups of commands, with a line between the groups.
//!
//! The palette (the search box for commands) and the shortcuts know only the commands that [`all`] lists, so
//! a command that is in no menu belongs in [`IN_NO_MENU`].

use std::sync::LazyLock;

use super::command::{Command, Zoom};
use crate::system::settings::Theme;
use crate::upstream::eigent::Release;
use crate::window::state::{Example, InspectorTab, Page, ReviewTab, Share};

/// One menu of the menu bar.
pub struct Menu {
    pub title: &'static str,
    pub groups: &'static [&'static [Command]],
}

/// The menu bar.
pub const MENUS: [Menu; 4] = [
    Menu {
        title: "File",
        groups: &[
            &[Command::Open, Command::OpenEigentCatalog],
            &[Command::Review(ReviewTab::Changes), Command::Save, Command::SaveAs, Command::Discard],
            &[Command::ApplyHere, Command::UndoApply, Command::Doctor],
            &[Command::Quit],
        ],
    },
    Menu {
        title: "Edit",
        groups: &[
            &[Command::Undo, Command::Redo],
            &[Command::Find, Command::Replace],
            &[Command::Duplicate, Command::Rename, Command::Remove],
        ],
    },
    Menu {
        title: "View",
        groups: &[
            &[Command::Page(Page::Catalog), Command::Page(Page::Inspect), Command::Page(Page::Explain)],
            &[Command::Theme(Theme::System), Command::Theme(Theme::Light), Command::Theme(Theme::Dark)],
            &[Command::Zoom(Zoom::In), Command::Zoom(Zoom::Out), Command::Zoom(Zoom::Reset)],
        ],
    },
    Menu {
        title: "Help",
        groups: &[&[Command::Page(Page::Start), Command::Palette, Command::Glossary], &[Command::About]],
    },
];

/// The ways to add entries, in the menu under the list of entries.
pub const ADD_MENU: &[Command] = &[Command::Register, Command::Page(Page::Import), Command::Add];

/// The groups of the Review sheet's menu "For the team".
pub const TEAM_MENU: &[&[Command]] = &[
    &[Command::ReadJournal, Command::ExportTasks, Command::ForgetJournals],
    &[Command::Record, Command::WriteProject],
];

/// The choices of Eigent's release in the status bar's menu: the installed one (`None`), and then each from
/// the newest down.
pub static RELEASES: LazyLock<Vec<Command>> = LazyLock::new(|| {
    let mut commands = vec![Command::Release(None)];
    for release in Release::all() {
        commands.push(Command::Release(Some(release)));
    }
    commands
});

/// The commands that belong to a tab or a button of one page, or only to the palette.
const IN_NO_MENU: &[Command] = &[
    Command::InspectEntry,
    Command::TryOverride,
    Command::AddToCatalog,
    Command::Verify,
    Command::VerifyAllListed,
    Command::Sync,
    Command::SelectAll,
    Command::SelectAlike,
    Command::GoToLine,
    Command::NextProblem,
    Command::FixAll,
    Command::ToggleSource,
    Command::ToggleProblems,
    Command::GroupByBase,
    Command::Review(ReviewTab::Json),
    Command::Review(ReviewTab::History),
    Command::Compare,
    Command::RevertCosmetic,
    Command::Restore,
    Command::CopyOverride,
    Command::SaveOverride,
    Command::DropOverride,
    Command::NewCase,
    Command::CopyReply,
    Command::LocateEigent,
];

/// Every command that the palette offers or that a shortcut can give.
pub fn all() -> impl Iterator<Item = Command> {
    let mut commands = ADD_MENU.to_vec();
    for menu in MENUS {
        commands.extend(menu.groups.concat());
    }
    commands.extend(TEAM_MENU.concat());
    commands.extend(IN_NO_MENU);
    commands.extend(RELEASES.iter());
    commands.extend(InspectorTab::ALL.map(Command::Inspector));
    commands.extend(Share::ALL.map(Command::CopyAnswer));
    commands.extend(Example::ALL.map(Command::OpenExample));
    commands.into_iter()
}

#[cfg(test)]
#[test]
fn the_menus_stay_short() {
    let item_counts = MENUS.map(|menu| menu.groups.concat().len());
    assert!(item_counts.iter().all(|count| *count <= 10));
    assert!(item_counts.iter().sum::<usize>() <= 30);
}
