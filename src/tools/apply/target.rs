//! What the machine should have once nothing waits: the request, as far as it is approved.

use std::path::PathBuf;
use std::sync::Arc;

use super::in_use::{InUse, Origin};
use super::layers::{BuiltIn, put_personal, replaced, written_as};
use super::request::ApplyRequest;
use super::waiting::{WaitReason, Waits};
use crate::base::error::ErrorMessage;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::catalog::plan::{Baseline, Plan, Version};
use crate::system::applied::{Applied, CatalogSource, Layers};
use crate::system::setup::Setup;
use crate::upstream::eigent::{Catalog, Entry, Scope};

pub struct Target {
    pub layers: Layers,
    /// The approved part of the team's file. Eigent's built-in catalog if there is no team.
    pub team: Document,
    /// With the changes that are held back.
    pub asked: Catalog,
    pub approved: Catalog,
    /// The changes that are known to fail.
    pub held_back: Waits,
    /// The entries of the earlier catalog that have become personal.
    pub adopted: Vec<Scope>,
    /// The entries that a file from another source would take away without approval.
    pub lacking: Vec<Scope>,
    /// Set if Eigent read this file until now, and it becomes the source.
    pub shared_file: Option<PathBuf>,
}

pub struct TargetFinder<'a> {
    pub setup: &'a Setup,
    pub applied: &'a Applied,
    pub in_use: &'a InUse,
    /// Whether the user has said yes to a change, whatever it does to new tasks.
    pub is_approved: &'a dyn Fn(&Scope) -> bool,
}

impl TargetFinder<'_> {
    pub fn find(&self, request: &ApplyRequest) -> Result<Target, ErrorMessage> {
        let mut layers = self.in_use.layers(self.applied);
        let built_in = BuiltIn::find(self.setup, &layers);
        layers.built_in.clone_from(&built_in.seen);
        let mut adopted = Vec::new();
        match request {
            ApplyRequest::Catalog { source, text }
                if source.path().is_some_and(|path| self.setup.local().home.is_own_copy(path)) =>
            {
                for entry in self.hand_edits(text, &built_in) {
                    put_personal(&mut layers, &entry);
                    adopted.push(entry.scope.clone());
                }
            }
            ApplyRequest::Catalog { source, text } => {
                return Ok(self.with_team_file(source, text, layers, &built_in));
            }
            ApplyRequest::AddPersonal(entries) => {
                entries.iter().for_each(|entry| put_personal(&mut layers, entry))
            }
            ApplyRequest::DropPersonal(scope) => {
                let at = layers.personal.iter().position(|entry| entry.scope == *scope);
                layers.personal.remove(at.ok_or(format!(
                    "{scope} isn't one of this machine's personal entries. `modelcap doctor` lists them"
                ))?);
            }
            ApplyRequest::Refresh
                if self.applied.layers().is_none() && self.in_use.origin != Origin::Copy =>
            {
                return Err("this machine has no source yet. Name the team's catalog: modelcap use FILE"
                    .to_owned()
                    .into());
            }
            ApplyRequest::Refresh | ApplyRequest::Undo => {}
        }
        let team = Document::new(layers.team.as_ref().unwrap_or(&built_in.text));
        let is_made_here = self.applied.layers().is_some() && !matches!(self.in_use.origin, Origin::File(_));
        if (self.in_use.is_broken && !is_made_here) || Checked::on_any_release(&team).report.is_rejected() {
            return Err("the catalog that this machine is set to is missing or broken. Repair it first: modelcap use FILE".into());
        }
        let wanted = built_in.under(&team.preview(), &layers.personal);
        Ok(Target { adopted, ..self.target(layers, team, wanted) })
    }

    fn target(&self, layers: Layers, team: Document, wanted: Catalog) -> Target {
        let shared_file = match (&self.in_use.origin, &layers.source) {
            (Origin::File(Some(file)), Some(source)) if source.is_file(file) => Some(file.clone()),
            _ => None,
        };
        Target {
            layers,
            team,
            asked: wanted.clone(),
            approved: wanted,
            held_back: Waits::default(),
            adopted: Vec::new(),
            lacking: Vec::new(),
            shared_file,
        }
    }

    /// A copy can't be a source, so what somebody changed in it becomes personal.
    fn hand_edits(&self, text: &str, built_in: &BuiltIn) -> Vec<Arc<Entry>> {
        let mut known: Vec<_> = self.applied.team_texts().map(|team| Document::new(team).preview()).collect();
        known.push(built_in.catalog.clone());
        if self.applied.layers().is_none() {
            known.push(self.in_use.catalog().clone());
        }
        let personal = self.applied.layers().map_or(&[][..], |layers| &layers.personal);
        let is_edited = |entry: &&Arc<Entry>| {
            !personal.contains(entry) && known.iter().all(|catalog| catalog.get(&entry.scope) != Some(entry))
        };
        Document::new(text)
            .preview()
            .entries()
            .iter()
            .filter(is_edited)
            .cloned()
            .collect()
    }

    fn with_team_file(
        &self,
        source: &CatalogSource,
        text: &str,
        mut layers: Layers,
        built_in: &BuiltIn,
    ) -> Target {
        let document = Document::new(text);
        let file = document.preview();
        let earlier = Document::new(layers.team.as_deref().unwrap_or_default()).preview();
        let plan = self.team_plan(&earlier, &file, built_in);
        let is_approved = |scope: &Scope| (self.is_approved)(scope) || plan.consent_to(scope).is_some();

        let mut held_back = Waits::default();
        for entry in &plan.entries {
            let is_in_file = file.get(entry.scope()).is_some();
            if is_in_file && entry.breaks_new_tasks() && !is_approved(entry.scope()) {
                held_back
                    .entries
                    .insert(entry.scope().clone(), WaitReason::Fails(plan.new_tasks_text(entry).1));
            }
        }

        let (mut adopted, mut lacking) = (Vec::new(), Vec::new());
        if layers.source.as_ref().is_none_or(|known| !known.is_same_as(source)) {
            let was_remembered = layers.source.is_some() && !matches!(self.in_use.origin, Origin::File(_));
            for entry in self.left_behind(&earlier, &file, &layers.personal, built_in) {
                if !was_remembered || self.in_use.is_broken {
                    put_personal(&mut layers, &entry);
                    adopted.push(entry.scope.clone());
                } else if !is_approved(&entry.scope) {
                    lacking.push(entry.scope.clone());
                }
            }
        }

        let approved = replaced(
            &file,
            held_back
                .entries
                .keys()
                .map(|scope| (scope.clone(), earlier.get(scope).cloned())),
        );
        let team =
            if held_back.is_empty() { document } else { Document::new(written_as(&document, &approved)) };
        layers.source = Some(source.clone());
        layers.team = Some(team.text().to_owned());
        let (asked, approved) =
            (built_in.under(&file, &layers.personal), built_in.under(&approved, &layers.personal));
        Target { asked, held_back, adopted, lacking, ..self.target(layers, team, approved) }
    }

    /// What the team has changed since its file was last taken here, whatever waits and whatever is personal.
    fn team_plan(&self, earlier: &Catalog, file: &Catalog, built_in: &BuiltIn) -> Plan {
        let before = Baseline::deployed(Version::of_catalog(&built_in.under(earlier, &[])));
        self.setup.narrowed_to(&[]).review(before, &built_in.under(file, &[]))
    }

    /// The entries in use that only the earlier source has.
    fn left_behind(
        &self,
        earlier: &Catalog,
        file: &Catalog,
        personal: &[Entry],
        built_in: &BuiltIn,
    ) -> Vec<Arc<Entry>> {
        let is_left = |entry: &&Arc<Entry>| {
            file.get(&entry.scope).is_none()
                && self.in_use.catalog().get(&entry.scope).is_some()
                && personal.iter().all(|own| own.scope != entry.scope)
                && !built_in.stands_in_for(entry)
        };
        earlier.entries().iter().filter(is_left).cloned().collect()
    }
}
