//! Putting a catalog into effect on this machine, and taking that back.

use super::App;
use crate::base::text::sentence;
use crate::system::paths;
use crate::system::setup::Setup;
use crate::tools::apply::{Application, Wish};
use crate::window::state::dialog::Dialog;
use crate::window::state::notice::Notice;
use crate::window::state::{Example, OpenTarget};

impl App {
    fn judged(&mut self, wish: &Wish) -> Option<Box<Application>> {
        self.machine.find_eigent_again();
        let source = if *wish == Wish::Undo { None } else { self.document.session.path.as_deref() };
        let setup = Setup::read(source, &self.machine.local()).for_this_machine().with_accepted(None);
        let judged = Application::new(wish, &setup);
        judged.map_err(|why| self.fail(Notice::new("Nothing was changed", why))).ok().map(Box::new)
    }

    pub(super) fn offer_to_apply(&mut self, wish: Wish) {
        if let Some(application) = self.judged(&wish) {
            self.dialogs.push(Dialog::Apply(wish, application));
        }
    }

    pub(super) fn put_into_effect(&mut self, wish: Wish, shown: &Application) {
        // A yes is to what was shown, and a Run may have been interrupted since.
        let Some(application) = self.judged(&wish) else { return };
        let said = |it: &Application| (it.plan.gate(), it.is_barred(), it.plan.judgement().sentences);
        if said(&application) != said(shown) || application.is_barred() {
            return self.dialogs.push(Dialog::Apply(wish, application));
        }
        if let Err(why) = application.carry_out() {
            return self.fail(Notice::new("That did not take effect", sentence(why)));
        }
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Register(_) | Dialog::Doctor(_)));
        self.machine.find_eigent_again();
        self.document.deployment = Default::default();
        self.follow_catalog_in_use(&wish, &application);
        let done = if application.is_undo() { "Taken back" } else { "Applied to this machine" };
        match application.needs_restart() {
            true => self.dialogs.push(Dialog::Message(Notice::new(done, application.restart_note()))),
            false => self.tell(format!("{done}. {}", application.restart_note())),
        }
    }

    /// Whoever was looking at this machine's catalog goes on seeing it.
    fn follow_catalog_in_use(&mut self, wish: &Wish, application: &Application) {
        let session = self.document.session.clone();
        let is_at = |path: &std::path::Path| {
            session.path.as_deref().is_some_and(|own| paths::real(own) == paths::real(path))
        };
        let was_looking = match wish {
            Wish::Catalog(_) => false,
            Wish::Entries(_) => session.is_built_in() || session.use_here.is_this(),
            Wish::Undo => is_at(&self.machine.host.eigent.copy_path()),
        };
        if let Wish::Entries(_) = wish
            && was_looking
        {
            self.pages.inspector.set_trial(String::new());
        }
        if was_looking && !session.is_unsaved() && !application.path.as_deref().is_some_and(is_at) {
            self.reopen(
                application.path.clone().map_or(OpenTarget::Example(Example::BuiltIn), OpenTarget::File),
            );
        }
    }
}
