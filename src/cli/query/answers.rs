//! The answers about Eigent that `modelcap query` gives. Three of them follow a task's stages: Eigent
//! *admits* it, or lets it start (`resolve`), Eigent builds a request (`request`), and the platform's client
//! sends that (`wire`). The fourth says whether a task may resume (`resume`).
//!
//! Scripts rely on the keys and codes, which `answer` defines. Anything in words goes under `notes`.

use serde_json::json;

use super::answer::{Answer, FORM_ERROR, Outcome};
use super::questions::{Asked, TaskRequest};
use crate::base::text::join;
use crate::upstream::camel::ClientResult;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict};
use crate::upstream::eigent::{self, Admission, Catalog, Effort, Rejection, Rules, admit};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, EigentResult, Simulation};

/// A question, and the Eigent that it is put to.
pub struct QuestionContext<'a> {
    pub question: &'a Asked,
    /// The catalog in force. `None` if Eigent rejects the file.
    pub catalog: Option<&'a Catalog>,
    pub rules: &'a Rules,
}

impl QuestionContext<'_> {
    fn admit(&self, task: &TaskRequest) -> Result<Admission, Rejection> {
        admit(self.catalog, &task.choice, task.effort.map(Effort::as_str), self.rules)
    }
}

/// Whether Eigent admits the task, and with which effort and transport.
pub fn resolve(context: &QuestionContext) -> Answer {
    let Some(task) = context.question.task() else { return Answer::malformed() };
    let admission = match context.admit(&task) {
        Ok(admission) => admission,
        Err(rejection) => return Answer::rejected(&rejection),
    };

    let capability = &admission.capability;
    let mut answer = Answer::of_outcome(Outcome::Admitted {
        source: capability.source,
        digest: if context.rules.release().reads_catalogs { Some(capability.digest()) } else { None },
        transport: capability.transport,
        parameter: capability.parameter(),
        supported_efforts: &capability.efforts,
        provider_mapping: capability.mapping,
        requested: admission.requested,
        effective: admission.effective,
        provider_value: admission.provider_value(),
        remapped: admission.is_clamped_to_nearest,
    });
    if capability.has_placeholder_revision() {
        let note = "The digest is unconfirmed: Eigent's own revision of this entry is not known.";
        answer.notes.push(note.to_owned());
    }
    answer
}

/// The request that Eigent builds for the task.
pub fn request(context: &QuestionContext) -> Answer {
    let QuestionContext { question, catalog, rules } = *context;
    let Some(task) = question.task() else {
        return Answer::of_outcome(Outcome::NotBuilt { reason: FORM_ERROR });
    };

    // The effort and the API that Eigent fixed for the task at its start, if the question gives them.
    let pinned = question.pinned.as_ref();
    let built = eigent::request::build(catalog, &task.choice, &task.config, task.effort, pinned, rules);
    Answer::new(eigent::request::to_value(&built))
}

/// What the platform's client sends to the provider.
pub fn wire(context: &QuestionContext) -> Answer {
    let QuestionContext { question, catalog, rules } = *context;
    let Some(task) = question.task() else { return Answer::malformed() };

    // The table of models only serves to predict the provider's answer. Queries use the built-in table.
    let simulation = wire::send(catalog, &task.choice, &task.config, task.effort, rules, Models::built_in());
    match &simulation.eigent_result {
        EigentResult::Rejected(rejection) => Answer::rejected(rejection),
        // Only a managed agent is `RejectedAsManaged`, and a query can't ask about one.
        EigentResult::Malformed(_) | EigentResult::RejectedAsManaged(_) => Answer::malformed(),
        // A model that is named by a path in a home folder makes Eigent fail with HTTP 500, which has no
        // code.
        EigentResult::NameHasHomePath => Answer::new(json!({"error": "home_path_in_name"})),
        EigentResult::NotBuilt(failure) => Answer::of_outcome(Outcome::NotBuilt { reason: failure.reason() }),
        EigentResult::HandedToClient { client_result, .. } => client_answer(client_result, &simulation),
    }
}

/// The answer for a request that got as far as the platform's client.
fn client_answer(client_result: &ClientResult, simulation: &Simulation) -> Answer {
    let mut answer = Answer::of_outcome(match client_result {
        ClientResult::NotEstablished => Outcome::NotEstablished,
        ClientResult::Fails(failure) => Outcome::Fails { stage: failure.stage().to_string() },
        ClientResult::Sent(request) => Outcome::Sent {
            endpoint: request.endpoint,
            effort_field: request.effort.as_ref().map(|effort| effort.field),
            effort: simulation.effort_sent_to_provider(),
            dropped: &request.dropped,
        },
    });

    if let Some(error) = simulation.error() {
        answer.notes.push(error);
    }
    if let Some(reason) = simulation.client_reason() {
        answer.notes.push(reason);
    }
    if let Some(request) = simulation.request()
        && !request.untried.is_empty()
    {
        let keys = join(&request.untried);
        answer
            .notes
            .push(format!("What this client does with {keys} is not established."));
    }
    answer
}

/// Whether a task that started in one context may resume in another.
pub fn resume(at_start: &QuestionContext, at_resume: &QuestionContext) -> Answer {
    let Some(attempt) = admitted_attempt(at_start) else {
        return blocked("The attempt would not have been admitted.");
    };
    let Some(task) = at_resume.question.task() else {
        return blocked("The Resume request is malformed.");
    };
    if at_start.rules.release().reads_catalogs != at_resume.rules.release().reads_catalogs {
        return blocked("The digest's format changed with Eigent 1.0.5.");
    }

    let verdict = attempt.resume(at_resume.catalog, &task.choice, at_resume.rules);
    Answer::new(json!({"verdict": verdict}))
}

/// What Eigent stores of a task when it starts. `None` if it wouldn't have started.
fn admitted_attempt(context: &QuestionContext) -> Option<Attempt> {
    let task = context.question.task()?;
    let admission = context.admit(&task).ok()?;
    Some(Attempt::new(&task.choice, &admission))
}

fn blocked(reason: &str) -> Answer {
    Answer { object: json!({"verdict": ResumeVerdict::Blocked}), notes: vec![reason.to_owned()] }
}
