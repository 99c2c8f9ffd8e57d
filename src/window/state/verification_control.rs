//! Starts and stops the Verify dialog's requests, and makes a *report* of each deployment's answers.
//!
//! An *endpoint* is an address with its key, as the user typed them, and a *plan* is the requests for one
//! deployment. A `Scene` is a read-only view of the window's state.

use std::rc::Rc;

use super::scene::Scene;
use super::verification::Verification;
use super::verification_run::Run;
use crate::base::redact::Shown;
use crate::system::settings::SavedAddress;
use crate::tools::verify::{Event, StopReason, VerifyReport};
use crate::upstream::models::Models;

impl Verification {
    /// Starts asking every deployment that has an address, and returns those addresses for the settings.
    /// If one of their keys can't be read, nothing starts.
    pub fn start(&mut self, scene: &Scene) -> Vec<SavedAddress> {
        self.note_key_errors();

        let mut deployments = Vec::new();
        let mut plans_with_keys = Vec::new();
        let mut addresses = Vec::new();
        for (deployment, plan) in self.deployments.iter().zip(self.plans(scene).iter()) {
            let (Ok(plan), Some(endpoint)) = (plan, self.endpoint_of(deployment)) else { continue };
            // `note_key_errors` has already put the reason for a failure into the form.
            let Ok(key) = endpoint.read_key() else { return Vec::new() };
            addresses.push(endpoint.to_remember());
            plans_with_keys.push((plan.clone(), key));
            deployments.push(deployment.clone());
        }
        addresses.dedup();

        self.shown_report = if self.has_one_deployment() { Some(0) } else { None };
        self.run = Run::start(deployments, plans_with_keys, scene.jobs);
        addresses
    }

    /// Tries the key of every endpoint that has an address, so that the form can show all errors at once.
    fn note_key_errors(&mut self) {
        for endpoint in &mut self.endpoints {
            if !endpoint.target.url.trim().is_empty() {
                endpoint.key_error = endpoint.read_key().err().map(|why| why.to_sentence());
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.run.is_running()
    }

    /// Goes from one report back to the table of all of them, or from there back to the form.
    pub fn back(&mut self) {
        let goes_to_table = self.shown_report.is_some() && !self.has_one_deployment();
        self.shown_report = None;
        if !goes_to_table {
            // Dropping the run stops its requests.
            self.run = Run::default();
        }
    }

    /// Stops the requests, and keeps the answers so far.
    pub fn cancel(&mut self) {
        // The run stops once every deployment has ended.
        for index in 0..self.run.asked.len() {
            self.record(index, Event::Ended(Some(StopReason::Cancelled)));
        }
    }

    /// Takes in the answers that have arrived. Call it before every frame.
    pub fn poll(&mut self) {
        while let Some((index, event)) = self.run.next_event() {
            self.record(index, event);
        }
    }

    fn record(&mut self, index: usize, event: Event) {
        self.waiting = match event {
            Event::Waiting(pause) => Some(pause),
            _ => None,
        };
        self.run.record(index, event);
    }

    pub(super) fn models<'a>(&'a self, scene: &Scene<'a>) -> &'a Models {
        self.listed_models.as_ref().unwrap_or(scene.session.models())
    }

    /// One report for each deployment that was asked.
    pub fn reports(&self, scene: &Scene) -> Vec<Rc<VerifyReport>> {
        let mut reports = Vec::new();
        for asked in &self.run.asked {
            let cache_key = (asked.stamp, scene.stamps());
            reports.push(asked.report.get(cache_key, || {
                let catalog = self.catalog_for(&asked.deployment, scene);
                VerifyReport::new(&asked.plan, &asked.findings, &catalog, scene.rules(), self.models(scene))
            }));
        }
        reports
    }

    /// The imported list of deployments that a report's deployment is from, if several lists have that
    /// deployment.
    pub fn list_of(&self, report_index: usize) -> Option<&Shown> {
        let deployment = &self.run.asked.get(report_index)?.deployment;
        let namesakes = self.deployments.iter().filter(|other| other.scope == deployment.scope).count();
        if namesakes == 1 {
            return None;
        }
        deployment.list.as_ref().map(|list| &list.label)
    }
}
