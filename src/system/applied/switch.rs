//! Works out what Eigent's files become when a catalog is applied or the last change is undone. It writes
//! nothing.
//!
//! The files are the *copy* (the catalog that Modelcap writes for Eigent), the *record* (what the copy is
//! made of, and a step to undo each change) and `~/.eigent/.env`, whose catalog variable names the copy.

use std::borrow::Cow;

use super::layers::Layers;
use super::record::{PreviousSource, UndoStep};
use super::state::AppliedState;
use crate::base::error::ErrorMessage;
use crate::base::text::now;
use crate::system::installation::{CATALOG_VARIABLE, EigentHome, EnvUndo};

/// A change to the three files that isn't written yet. [`Switch::carry_out`] writes it.
pub struct Switch {
    /// The files as they were read.
    before: AppliedState,
    /// The files as they are to become.
    pub after: AppliedState,
    pub is_undo: bool,
}

impl Switch {
    /// A switch that leaves the files as they are.
    pub fn unchanged(state: AppliedState) -> Self {
        Self { before: state.clone(), after: state, is_undo: false }
    }

    pub fn before(&self) -> &AppliedState {
        &self.before
    }

    /// Whether the catalog variable gets another value. Eigent reads the variable only when it starts.
    pub fn changes_setting(&self, home: &EigentHome) -> bool {
        self.before.env_names_copy(home) != self.after.env_names_copy(home)
    }

    /// Whether the user would see any difference. The record may change even if they wouldn't.
    pub fn changes_machine(&self) -> bool {
        self.before.env != self.after.env
            || self.before.copy != self.after.copy
            || self.before.record.steps != self.after.record.steps
    }

    /// Whether any of the three files changes.
    pub fn has_writes(&self) -> bool {
        self.before != self.after
    }
}

impl AppliedState {
    /// The switch after which Eigent uses the catalog `text`. `layers` are its parts: the team's catalog,
    /// Eigent's built-in one, and the user's personal entries.
    pub fn switch_to(self, text: &str, layers: Layers, home: &EigentHome) -> Result<Switch, ErrorMessage> {
        let mut after = self.clone();
        // A damaged record was read as an empty one, and this switch replaces it.
        after.is_record_damaged = false;

        if self.env_names_copy(home) {
            if let Some(step) = self.step_back_to_current_copy(text, &layers) {
                after.record.steps.push(step);
            }
            // Eigent rewrites one marked block of `.env`. The variable could get lost there, so it moves out.
            if let Some(env_text) = home.env_file(self.env_text()).moved_out_of_block() {
                after.env = Some(env_text);
            }
        } else {
            after.point_env_at_copy(home)?;
        }

        after.record.limit_steps();
        after.record.layers = Some(layers);
        after.set_copy(text);
        Ok(Switch { before: self, after, is_undo: false })
    }

    /// The switch that undoes the last change.
    pub fn switch_back(self, home: &EigentHome) -> Result<Switch, ErrorMessage> {
        let mut after = self.clone();
        let Some(step) = after.record.steps.pop() else {
            return Err("there is nothing to undo: no catalog was put into effect here".into());
        };
        if !self.env_names_copy(home) {
            let message =
                format!("there is nothing to undo: {CATALOG_VARIABLE} no longer names Modelcap's copy");
            return Err(message.into());
        }

        after.record.layers = step.layers;
        match step.previous {
            // The change only gave the copy another text.
            PreviousSource::Copy(text) => after.set_copy(&text),
            // The change pointed the variable at the copy. Once that is undone, the copy stays, unused.
            PreviousSource::Setting { undo, had_file } => {
                let env_text = self.env_text_after_undo(&undo, home)?;
                let should_remove_file = !had_file && env_text.is_empty();
                after.env = if should_remove_file { None } else { Some(env_text) };
                after.record.setting_changed_at = Some(now() as u64);
            }
        }
        Ok(Switch { before: self, after, is_undo: true })
    }

    /// The step that brings the current copy back after it is replaced by `new_text`.
    ///
    /// There is none if no current text is known. There is also none if nothing changes, so that a login
    /// script which finds nothing to do doesn't use up the steps.
    fn step_back_to_current_copy(&self, new_text: &str, new_layers: &Layers) -> Option<UndoStep> {
        let current_text = match &self.copy {
            Some(bytes) => String::from_utf8_lossy(bytes),
            // The copy's file is missing, but the record may remember its text.
            None => Cow::Borrowed(self.last_written_text()?),
        };
        let has_same_personal_entries = match self.layers() {
            Some(current_layers) => current_layers.personal == new_layers.personal,
            None => new_layers.personal.is_empty(),
        };
        if current_text == new_text && has_same_personal_entries {
            return None;
        }
        Some(UndoStep {
            previous: PreviousSource::Copy(current_text.into_owned()),
            layers: self.record.layers.clone(),
        })
    }

    /// Sets the catalog variable to the copy's path. The undo steps start anew, with the one that brings the
    /// user's own setting back.
    fn point_env_at_copy(&mut self, home: &EigentHome) -> Result<(), ErrorMessage> {
        let copy_path = home.copy_path();
        let Some(copy_path) = copy_path.to_str() else {
            return Err("no line of .env can name your home folder, whose path isn't Unicode".into());
        };
        let Some((env_text, undo)) = home.env_file(self.env_text()).with_value(copy_path) else {
            let message = format!(
                "setting {CATALOG_VARIABLE} would change another variable of ~/.eigent/.env. \
                 Look there for a quote that isn't closed, or a line that uses it"
            );
            return Err(message.into());
        };

        let previous = PreviousSource::Setting { undo, had_file: self.env.is_some() };
        self.record.steps = vec![UndoStep { previous, layers: self.record.layers.clone() }];
        self.record.setting_changed_at = Some(now() as u64);
        self.env = Some(env_text);
        Ok(())
    }

    /// The text of `.env` with the catalog variable as it was before Modelcap set it.
    fn env_text_after_undo(&self, undo: &EnvUndo, home: &EigentHome) -> Result<String, ErrorMessage> {
        let Some(env_text) = home.env_file(self.env_text()).after_undo(undo) else {
            let message = format!(
                "~/.eigent/.env has changed so that this would touch another variable. \
                 Edit {CATALOG_VARIABLE} there"
            );
            return Err(message.into());
        };
        Ok(env_text)
    }
}
