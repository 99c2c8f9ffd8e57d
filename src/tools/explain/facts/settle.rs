//! Taking each fact from the strongest evidence that has it.

use super::fact::{CaseFact, FactOrigin, FactSources, Facts, Holder, Identified, fact};
use crate::base::redact::Shown;
use crate::system::doctor_report::DoctorReport;
use crate::tools::explain::finding::Cause;
use crate::tools::explain::material::{Piece, PieceKind};
use crate::tools::explain::symptom::Symptom;
use crate::tools::explain::ticket::Message;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Release, Scope};
use crate::upstream::models::Models;

impl FactSources<'_> {
    pub fn settle(&self) -> Facts {
        let (mut platform, mut model) = self.names();
        let named = model.as_ref().map(|model| model.value.as_str());
        let identified = self.finding.digest.as_deref().and_then(|digest| self.identify(digest, named));
        if let Some(Identified { scope, holder }) = &identified {
            let (of_platform, of_model) = scope.written();
            platform = fact(Some(of_platform.to_owned()), FactOrigin::Digest(*holder));
            model = fact(Some(of_model.to_owned()), FactOrigin::Digest(*holder));
        }
        let (release, version) = self.release(identified.as_ref());
        let name = model.as_ref().map(|model| model.value.as_str());
        let in_files = self.evidence.clue(|clues| clues.system).map(|(system, _)| system);
        Facts {
            symptom: self.symptom.clone(),
            release,
            version,
            base: self.base(name),
            effort: self.effort(name),
            parameters: self.parameters(name),
            uses_codex: self.evidence.written_today(|it| it.uses_codex().then_some(())).is_some(),
            system: in_files.or_else(|| Some(self.evidence.written_today(Message::system)?.0)),
            platform,
            model,
            identified,
        }
    }

    fn release(&self, identified: Option<&Identified>) -> (CaseFact<Release>, Option<Shown>) {
        let evidence = self.evidence;
        let in_file = |(version, piece): (&String, &Piece)| (version.clone(), piece.name.clone());
        let version = evidence
            .clue(|clues| clues.stated_version.as_ref())
            .map(in_file)
            .or_else(|| evidence.written_today(Message::version).map(|(it, name)| (it, name.clone())))
            .or_else(|| evidence.clue(|clues| clues.traced_version.as_ref()).map(in_file));
        let installed = evidence
            .report
            .and_then(DoctorReport::installed_release)
            .zip(evidence.name_of(PieceKind::Doctor));
        let of_version = version
            .as_ref()
            .and_then(|(it, name)| Some((Release::of_found_version(it)?, name)));
        // No other release prints this error for a legacy name.
        let is_legacy = identified.is_some_and(|found| found.holder == Holder::Legacy)
            && self.finding.cause == Cause::UnsupportedEffort;
        let of_error = self.finding.release.or(is_legacy.then_some(Release::strict()));

        let release = fact(self.chosen.release, FactOrigin::Chosen)
            .or(fact(of_error, FactOrigin::Error))
            .or(installed.or(of_version).map(CaseFact::in_piece))
            .unwrap_or(CaseFact { value: Release::Newest, origin: FactOrigin::Assumed });
        let version =
            version.filter(|(version, _)| Release::of_found_version(version) == Some(release.value));
        (release, version.map(|(version, _)| Shown::new(version)))
    }

    fn base(&self, model: Option<&str>) -> Option<CaseFact<String>> {
        let models = Models::built_in();
        // A provider's error names the model that it runs, whatever the deployment is called.
        let echoed = self.finding.echoed_model().filter(|echoed| {
            self.finding.is_from_outside()
                && models.knows_of(echoed)
                && model.is_some_and(|name| !models.is_same_model(name, echoed))
        });
        fact(self.chosen.base.clone(), FactOrigin::Chosen)
            .or(fact(echoed.map(str::to_owned), FactOrigin::Error))
            .or_else(|| self.evidence.written(|message| message.base_of(model?)).map(CaseFact::in_piece))
    }

    fn effort(&self, model: Option<&str>) -> Option<CaseFact<Effort>> {
        let of_journal = || {
            let is_its = |scope: &Scope| model.is_some_and(|name| scope.model.eq_ignore_ascii_case(name));
            let task = self.evidence.history?.tasks.iter().find(|task| is_its(&task.scope))?;
            task.asked.zip(self.evidence.name_of(PieceKind::Journal))
        };
        // A task that Eigent rejects leaves no record, so the journal knows only of other efforts.
        let is_rejected = self.symptom.as_ref().is_some_and(|symptom| symptom.value == Symptom::Rejected);
        let found = if is_rejected { None } else { of_journal() };
        let found = found.or_else(|| self.evidence.written_today(Message::effort));
        fact(self.chosen.effort, FactOrigin::Chosen).or(found.map(CaseFact::in_piece))
    }

    /// The box itself comes before the journal, which has it only as Eigent rebuilt it.
    fn parameters(&self, model: Option<&str>) -> Option<CaseFact<Config>> {
        let of_journal = || {
            let calls = &self.evidence.history?.calls;
            let call = calls
                .iter()
                .find(|call| model.is_some_and(|it| call.scope.model.eq_ignore_ascii_case(it)))?;
            call.parameters.clone().zip(self.evidence.name_of(PieceKind::Journal))
        };
        let found = self.evidence.written_today(Message::parameters).or_else(of_journal);
        fact(self.chosen.parameters.clone(), FactOrigin::Chosen).or(found.map(CaseFact::in_piece))
    }
}
