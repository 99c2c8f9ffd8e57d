//! A seeded property test that goes the whole way round: it makes up a customer, simulates their task to get
//! an error, has Explain answer that, and simulates the task again with the fix from the reply.
//!
//! A "simulation" is one simulated request, followed from Eigent to the provider.

use fastrand::Rng;
use serde_json::json;

use super::support::{
    asked, catalog_with, parameters, parameters_after, parse_catalog, pasted, reply_with_every_fix,
    sample_catalog,
};
use crate::tools::explain::fix::CustomerStep;
use crate::tools::explain::{Case, CaseItem, Fix, Symptom};
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Release, Rules};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::wire::{self, Simulation, TaskResult};

const MODELS: [&str; 5] = ["team-1", "gpt-5.4", "o3", "gpt-6-luna", "claude-opus-5-5"];

/// A made-up provider, which rejects at most one kind of request.
enum Provider {
    RejectsEffortField,
    RejectsChatCompletions,
    AcceptsEverything,
    AcceptsOnlyEfforts(Vec<&'static str>),
}

impl Provider {
    fn random(rng: &mut Rng) -> Self {
        match rng.u8(0..4) {
            0 => Self::RejectsEffortField,
            1 => Self::RejectsChatCompletions,
            2 => Self::AcceptsEverything,
            _ => Self::AcceptsOnlyEfforts(medium_and_random_efforts(rng)),
        }
    }

    /// The message with which it rejects the simulation's request. `None` if it accepts it.
    fn error_for(&self, simulation: &Simulation) -> Option<String> {
        let is_on_chat = simulation
            .request()
            .is_some_and(|request| request.endpoint == Endpoint::ChatCompletions);

        match (self, simulation.effort_sent_to_provider()) {
            (Self::RejectsEffortField, Some(_)) => Some("Unknown parameter: 'reasoning_effort'.".to_owned()),
            (Self::RejectsChatCompletions, _) if is_on_chat => {
                Some("Function tools with reasoning_effort are not supported".to_owned())
            }
            (Self::AcceptsOnlyEfforts(accepted), Some(sent)) if !accepted.contains(&sent) => {
                Some(format!("Invalid reasoning_effort: {sent}. Valid values are: {}", accepted.join(", ")))
            }
            _ => None,
        }
    }
}

fn medium_and_random_efforts(rng: &mut Rng) -> Vec<&'static str> {
    let mut efforts = Vec::new();
    for effort in Effort::ALL {
        if effort == Effort::Medium || rng.bool() {
            efforts.push(effort.as_str());
        }
    }
    efforts
}

/// One of OpenAI's two platforms half of the time, and otherwise any that Eigent's settings offer.
fn random_platform(rng: &mut Rng) -> &'static str {
    if rng.bool() {
        return rng.choice(["openai", "azure"]).unwrap();
    }
    let offered: Vec<_> = platforms::all().filter(|platform| platform.label.is_some()).collect();
    rng.choice(offered).unwrap().name
}

/// A made-up customer, with everything that decides what becomes of their task.
struct Customer {
    rules: Rules,
    platform: &'static str,
    model: &'static str,
    /// Their catalog, which has either one entry, for their model, or none.
    catalog_file: CaseItem,
    parameters: Config,
    provider: Provider,
    effort: Option<Effort>,
}

impl Customer {
    /// Their entry, if they get one, is a renamed copy of one of the entries in `templates`.
    fn random(templates: &Catalog, rng: &mut Rng) -> Self {
        let rules = Rules::of(rng.choice([Release::V1_0_5, Release::Newest]).unwrap());
        let platform = random_platform(rng);
        let model = rng.choice(MODELS).unwrap();

        let entry_platform = ModelChoice::new(platform, model).platform;
        let entry = rng.choice(templates.entries()).unwrap().renamed(&entry_platform, model);
        let has_entry = rng.usize(0..2) == 1;
        let catalog_file = if has_entry { catalog_with(&[entry]) } else { catalog_with(&[]) };

        let boxes = [json!({}), json!({}), json!({"seed": 1, "max_completion_tokens": 9})];
        let parameters = parameters(rng.choice(&boxes).unwrap());
        let provider = Provider::random(rng);
        let effort = rng.choice(Effort::ALL);
        Self { rules, platform, model, catalog_file, parameters, provider, effort }
    }

    fn catalog(&self) -> Catalog {
        self.catalog_file.as_document().unwrap().valid_catalog()
    }

    fn choice(&self) -> ModelChoice {
        ModelChoice::new(self.platform, self.model)
    }

    fn simulation(&self) -> Simulation {
        let catalog = self.catalog();
        wire::send(
            Some(&catalog),
            &self.choice(),
            &self.parameters,
            self.effort,
            &self.rules,
            Models::built_in(),
        )
    }

    /// The simulation once the customer has followed the fix.
    fn simulation_after(&self, fix: &Fix) -> Simulation {
        let catalog = match fix.attachment() {
            Some(file) => parse_catalog(&file.text),
            None => self.catalog(),
        };
        let parameters = parameters_after(fix, self.parameters.clone());
        let advised_effort = fix.steps.iter().find_map(|step| match step {
            CustomerStep::ChooseEffort(effort) => Some(*effort),
            _ => None,
        });
        let effort = advised_effort.unwrap_or(self.effort);
        let has_updated = matches!(fix.steps[0], CustomerStep::Update(_));
        let rules = if has_updated { Rules::newest() } else { &self.rules };

        wire::send(Some(&catalog), &self.choice(), &parameters, effort, rules, Models::built_in())
    }

    /// The case that they send after `simulation`: its error if it printed one, and otherwise a symptom.
    fn case(&self, simulation: &Simulation, error: Option<&str>) -> Case {
        let mut case = match error {
            Some(error) => pasted(error).on(self.platform, self.model),
            None if simulation.fails() => asked(Symptom::Fails, self.platform, self.model),
            None => asked(Symptom::NoEffect, self.platform, self.model),
        };
        case.chosen.effort = self.effort;
        case.chosen.parameters = Some(self.parameters.clone());
        case.with(self.catalog_file.clone()).under(self.rules.release())
    }

    fn description(&self) -> String {
        format!("{}/{} at {:?} on {}", self.platform, self.model, self.effort, self.rules)
    }
}

/// Whether [`Customer::simulation_after`] can carry out every step of the fix.
fn can_be_followed(fix: &Fix) -> bool {
    !fix.steps
        .iter()
        .any(|step| matches!(step, CustomerStep::Advice(_) | CustomerStep::Platform(_)))
}

#[test]
fn the_fix_in_the_reply_ends_its_error_and_a_simulated_one_works() {
    let templates = sample_catalog("base.json");
    let mut fixes_followed = 0;
    let mut simulations_confirmed = 0;

    for seed in crate::property_test_seeds(600) {
        let customer = Customer::random(&templates, &mut Rng::with_seed(seed));
        let simulation = customer.simulation();
        let error = simulation.error().or_else(|| customer.provider.error_for(&simulation));
        let is_providers_error = simulation.error().is_none() && error.is_some();

        let explanation = customer.case(&simulation, error.as_deref()).only_explanation();
        let reply = reply_with_every_fix(&explanation);
        let context = format!("seed {seed}: {}, {error:?}\n{reply}", customer.description());
        assert!(explanation.is_cause_found(), "{context}");

        let Some(fix) = explanation.find_reply_fix() else { continue };
        if !can_be_followed(fix) {
            continue;
        }
        fixes_followed += 1;

        let fixed_simulation = customer.simulation_after(fix);
        assert!(!fixed_simulation.fails_before_sending(), "{context}");
        // Explain can know only the error that was reported, so the made-up provider is asked again only if
        // that error was its own. It may have had another behind one of Eigent's.
        if is_providers_error {
            assert_eq!(customer.provider.error_for(&fixed_simulation), None, "{context}");
        } else if fix.is_simulated {
            assert!(matches!(fixed_simulation.task_result(), TaskResult::Works(_)), "{context}");
            simulations_confirmed += 1;
        }
    }

    assert!(fixes_followed > 200, "{fixes_followed}");
    assert!(simulations_confirmed > 40, "{simulations_confirmed}");
}
