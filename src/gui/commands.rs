//! Each command's label, shortcut and availability, once, for the menus, the toolbar and the palette.

use egui::{Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::{Actions, edit};
use crate::app::{Action, App, BaselineChoice, Change, EditorTab, Example, Origin, Page, Purpose, ReportTab};
use crate::store::settings::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    OpenExample(Example),
    OpenEigentCatalog,
    Save,
    SaveAs,
    Restore,
    UseInEigent,
    Quit,
    Undo,
    Redo,
    Find,
    Add,
    Duplicate,
    Remove,
    InspectEntry,
    TryOverride,
    AddToCatalog,
    NextProblem,
    FixAll,
    Register,
    Update,
    RevertCosmetic,
    BaselineOpened,
    BaselineBuiltIn,
    BaselineFile,
    BaselineGit,
    ReadJournal,
    OpenModelList,
    Page(Page),
    ToggleSource,
    ToggleReport,
    Theme(Theme),
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Palette,
    About,
}

use Command as C;

/// The menus, in groups. Every command is in one of them.
pub const MENUS: [(&str, &[&[Command]]); 5] = [
    (
        "File",
        &[
            &[C::Open, C::OpenEigentCatalog],
            &[
                C::OpenExample(Example::BuiltIn),
                C::OpenExample(Example::Team),
                C::OpenExample(Example::Override),
            ],
            &[C::Save, C::SaveAs, C::Restore],
            &[C::Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[C::Undo, C::Redo],
            &[C::Find, C::Add, C::Duplicate, C::Remove],
            &[C::InspectEntry, C::TryOverride, C::AddToCatalog],
            &[C::NextProblem, C::FixAll],
        ],
    ),
    (
        "Catalog",
        &[
            &[C::Register, C::Update, C::UseInEigent],
            &[C::BaselineOpened, C::BaselineBuiltIn, C::BaselineFile, C::BaselineGit, C::RevertCosmetic],
            &[C::ReadJournal, C::OpenModelList],
        ],
    ),
    (
        "View",
        &[
            &[C::Page(Page::Edit), C::Page(Page::Inspect), C::Page(Page::Explain)],
            &[C::ToggleSource, C::ToggleReport],
            &[C::Theme(Theme::System), C::Theme(Theme::Light), C::Theme(Theme::Dark)],
            &[C::ZoomIn, C::ZoomOut, C::ZoomReset],
        ],
    ),
    ("Help", &[&[C::Palette, C::About]]),
];

pub fn all() -> impl Iterator<Item = Command> {
    MENUS.into_iter().flat_map(|(_, groups)| groups).flat_map(|group| group.iter().copied())
}

const fn primary(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn shifted(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

impl Command {
    /// The label, and the shortcuts with the one to show first.
    fn spec(self) -> (&'static str, Vec<KeyboardShortcut>) {
        let plain = |label| (label, Vec::new());
        let keyed = |label, key| (label, vec![primary(key)]);
        match self {
            C::Open => keyed("Open…", Key::O),
            C::OpenExample(Example::BuiltIn) => plain("Open the built-in catalog"),
            C::OpenExample(Example::Team) => plain("Open the team example"),
            C::OpenExample(Example::Override) => plain("Open the override example"),
            C::OpenEigentCatalog => plain("Open the catalog that Eigent uses"),
            C::Save => keyed("Save", Key::S),
            C::SaveAs => ("Save as…", vec![shifted(Key::S)]),
            C::Restore => plain("Discard unsaved edits"),
            C::UseInEigent => plain("Use in Eigent…"),
            C::Quit => keyed("Quit", Key::Q),
            C::Undo => keyed("Undo", Key::Z),
            C::Redo => ("Redo", vec![shifted(Key::Z), primary(Key::Y)]),
            C::Find => keyed("Filter entries", Key::F),
            C::Add => keyed("Add an entry", Key::N),
            C::Duplicate => keyed("Duplicate the entry", Key::D),
            C::Remove => plain("Remove the entry"),
            C::NextProblem => {
                ("Go to the next problem", vec![KeyboardShortcut::new(Modifiers::NONE, Key::F8)])
            }
            C::InspectEntry => keyed("Open in Inspect", Key::I),
            C::TryOverride => plain("Try as an override"),
            C::AddToCatalog => plain("Add to a catalog…"),
            C::FixAll => plain("Apply all safe fixes"),
            C::Register => keyed("Register a deployment…", Key::R),
            C::Update => plain("Update from Eigent's catalog…"),
            C::RevertCosmetic => plain("Undo changes that only move a digest"),
            C::BaselineOpened => plain("Compare with the file as opened"),
            C::BaselineBuiltIn => plain("Compare with the built-in catalog"),
            C::BaselineFile => plain("Compare with another file…"),
            C::BaselineGit => plain("Compare with a git revision…"),
            C::ReadJournal => plain("Read Eigent's run journal…"),
            C::OpenModelList => plain("Open a model list…"),
            C::Page(Page::Edit) => keyed("Go to Edit", Key::Num1),
            C::Page(Page::Inspect) => keyed("Go to Inspect", Key::Num2),
            C::Page(Page::Explain) => keyed("Go to Explain", Key::Num3),
            C::ToggleSource => keyed("Switch between form and source", Key::E),
            C::ToggleReport => keyed("Show or hide the report", Key::J),
            C::Theme(Theme::System) => plain("Follow the system's theme"),
            C::Theme(Theme::Light) => plain("Light theme"),
            C::Theme(Theme::Dark) => plain("Dark theme"),
            C::ZoomIn => ("Zoom in", vec![primary(Key::Plus), primary(Key::Equals)]),
            C::ZoomOut => keyed("Zoom out", Key::Minus),
            C::ZoomReset => keyed("Actual size", Key::Num0),
            C::Palette => ("Find a command or a model…", vec![primary(Key::K), primary(Key::P)]),
            C::About => plain("About Modelcap"),
        }
    }

    pub fn label(self) -> &'static str {
        self.spec().0
    }

    pub fn shortcut_text(self, ctx: &Context) -> String {
        self.spec().1.first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// `None` for a command that is no state.
    pub fn is_on(self, app: &App) -> Option<bool> {
        match self {
            C::Page(page) => Some(app.page == page),
            C::Theme(theme) => Some(app.settings.theme == theme),
            _ => None,
        }
    }

    pub fn is_enabled(self, app: &App) -> bool {
        let session = &app.session;
        let (document, problems) = (&session.document, &session.checked.report.problems);
        let has_entry = app.page == Page::Edit && !document.is_broken() && session.entry().is_some();
        let edits_list = || document.takes_entries() && app.page == Page::Edit;
        match self {
            C::Save => session.can_save(),
            C::Restore => session.is_edited(),
            C::Undo => session.can_undo(),
            C::Redo => session.can_redo(),
            C::Add | C::Register | C::Update => document.takes_entries(),
            C::Duplicate => edits_list() && has_entry,
            C::Remove => edits_list() && session.slot().is_some(),
            C::InspectEntry => has_entry,
            C::TryOverride => has_entry && document.is_catalog(),
            C::AddToCatalog => has_entry && !document.is_catalog(),
            C::NextProblem => !problems.is_empty(),
            C::FixAll => problems.iter().any(|problem| problem.has_certain_fix()),
            C::RevertCosmetic => !document.is_broken() && session.has_cosmetic_changes(),
            C::Find | C::UseInEigent | C::BaselineBuiltIn | C::ReadJournal => document.is_catalog(),
            C::BaselineGit => session.path.is_some(),
            _ => true,
        }
    }

    pub fn run(self, ctx: &Context, app: &mut App) {
        let action = match self {
            _ if !self.is_enabled(app) => return,
            C::Open => Action::Ask(Purpose::Open),
            C::OpenExample(example) => Action::Open(Origin::Example(example)),
            C::OpenEigentCatalog => Action::OpenEigentCatalog,
            C::Save => Action::Save,
            C::SaveAs => Action::Ask(Purpose::SaveAs),
            C::Restore => Change::Restore.into(),
            C::UseInEigent => Action::UseInEigent,
            C::Quit => Action::Quit,
            C::Undo => Change::Undo.into(),
            C::Redo => Change::Redo.into(),
            C::Find => {
                edit::focus_filter(ctx);
                Action::Show(Page::Edit)
            }
            C::Add => Change::Add.into(),
            C::Duplicate => Change::Duplicate.into(),
            C::Remove => Change::Remove.into(),
            C::InspectEntry | C::TryOverride | C::AddToCatalog => {
                let Some((entry, question)) = app.session.entry().zip(app.session.question()) else { return };
                match self {
                    C::InspectEntry => Action::Inspect(Box::new(question)),
                    C::TryOverride => Action::TryOverride(Box::new(question)),
                    _ => Action::AddToCatalog((**entry).clone()),
                }
            }
            C::NextProblem => Action::NextProblem,
            C::FixAll => Change::FixAll.into(),
            C::Register => Action::Register,
            C::Update => Action::Ask(Purpose::Update),
            C::RevertCosmetic => Change::RevertCosmetic.into(),
            C::BaselineOpened => Action::SetBaseline(BaselineChoice::Opened),
            C::BaselineBuiltIn => Action::SetBaseline(BaselineChoice::BuiltIn),
            C::BaselineFile => Action::Ask(Purpose::Baseline),
            C::BaselineGit => Action::AskGitRevision,
            C::ReadJournal => Action::Ask(Purpose::Journal),
            C::OpenModelList => Action::Ask(Purpose::ModelList),
            C::Page(page) => Action::Show(page),
            C::ToggleSource if app.editor_tab == EditorTab::Form => Action::ShowEditor(EditorTab::Source),
            C::ToggleSource => Action::ShowEditor(EditorTab::Form),
            C::ToggleReport => Action::ShowReport(app.report_tab.xor(Some(ReportTab::Problems))),
            C::Theme(theme) => Action::SetTheme(theme),
            C::ZoomIn => return egui::gui_zoom::zoom_in(ctx),
            C::ZoomOut => return egui::gui_zoom::zoom_out(ctx),
            C::ZoomReset => return ctx.set_zoom_factor(1.0),
            C::Palette => Action::Palette,
            C::About => Action::About,
        };
        app.act(action);
    }
}

/// Takes the shortcuts out of the input before any widget sees them.
pub fn take_shortcuts(ui: &Ui, app: &App, out: &Actions) {
    let is_key = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, .. });
    if !app.dialogs.is_empty() || !ui.input(|input| input.events.iter().any(is_key)) {
        return;
    }
    // A field that does not edit the document has an undo of its own.
    let has_own_undo = ui.text_edit_focused() && (app.page != Page::Edit || edit::filter_has_focus(ui));
    let commands = all().filter(|command| !(has_own_undo && matches!(command, C::Undo | C::Redo)));
    let mut bound: Vec<_> =
        commands.flat_map(|c| c.spec().1.into_iter().map(move |keys| (c, keys))).collect();
    // A shortcut also matches with Shift held, so those that need it go first.
    bound.sort_by_key(|(_, keys)| !keys.modifiers.shift);
    for (command, keys) in bound {
        if ui.input_mut(|input| input.consume_shortcut(&keys)) {
            out.run(command);
        }
    }
}
