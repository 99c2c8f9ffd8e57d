//! Putting a catalog into effect on this machine, or taking that back: its plan, and a yes.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::some_of;
use crate::catalog::plan::Gate;
use crate::tools::apply::{Application, Wish};
use crate::window::state::{Action, Scene};
use crate::window::theme::dialog_width;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, caption, muted, note, prose};

pub fn show(ui: &mut Ui, scene: &Scene, wish: &Wish, application: &Application, shell: &Shell) {
    let (heading, verb) = match wish {
        Wish::Catalog(_) => (format!("Apply {} to this machine?", scene.session.name), "Apply"),
        Wish::Entries(entries) => {
            (format!("Apply {} to this machine?", some_of(entries.iter().map(|it| &it.scope), 2)), "Apply")
        }
        Wish::Undo => ("Take back the last Apply?".to_owned(), "Take it back"),
    };
    shell.heading(ui, dialog_width::FORM, &heading);
    if application.changes_nothing() && !application.is_barred() {
        note(ui, Tone::Good, "This machine uses that already.");
        return shell.close(ui);
    }

    shell.body(ui, |ui| {
        application.obstacle.iter().for_each(|why| Callout::new(Tone::Bad, why).show(ui));
        resume::plan(ui, &application.plan, &application.plan.judgement());
        if !application.is_barred() {
            prose(ui, muted(what_is_written(wish, application)));
        }
        prose(ui, caption(application.plan.basis()));
    });
    match application.plan.gate() {
        _ if application.is_barred() => shell.close(ui),
        Gate::Stop => shell.explicit_yes(ui, Button::new(format!("{verb} anyway")).filled(Tone::Bad)),
        Gate::Go => shell.buttons(ui, |ui| {
            shell.default_button(ui, Button::new(verb).primary(), Action::Confirm);
            shell.cancel(ui);
        }),
    }
}

fn what_is_written(wish: &Wish, application: &Application) -> Shown {
    let what = match (wish, &application.path) {
        (Wish::Catalog(_), _) => {
            "Eigent gets a copy in ~/.eigent/modelcap, so later edits need Apply again.".into()
        }
        (Wish::Entries(_), _) => {
            "Eigent gets a copy of the catalog that it uses now, with this in it.".into()
        }
        (Wish::Undo, _) if !application.needs_restart() => {
            "Eigent gets the catalog that it had before.".into()
        }
        (Wish::Undo, Some(path)) => Shown::from("Eigent goes back to ") + &Shown::path(path) + ".",
        (Wish::Undo, None) => "Eigent goes back to its built-in catalog.".into(),
    };
    let line = if application.needs_restart() {
        " One line of ~/.eigent/.env changes, and Eigent then needs a restart."
    } else {
        " It needs no restart."
    };
    what + line
}
