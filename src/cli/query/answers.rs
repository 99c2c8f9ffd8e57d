//! The answers about Eigent, as a script reads them. Anything in words is under `notes`.

use serde_json::{Value, json};

use super::questions::{Asked, TaskQuestion};
use crate::base::text::join;
use crate::upstream::camel::Delivery;
use crate::upstream::eigent::resume::{Attempt, Verdict};
use crate::upstream::eigent::{self, Admission, Catalog, Effort, Rejection, Rules, admit};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, End};

pub fn note(answer: &mut Value, text: impl Into<Value>) {
    match answer.get_mut("notes") {
        Some(Value::Array(notes)) => notes.push(text.into()),
        _ => answer["notes"] = json!([text.into()]),
    }
}

fn admitted(task: &TaskQuestion, catalog: Option<&Catalog>, rules: &Rules) -> Result<Admission, Rejection> {
    admit(catalog, &task.selection, task.effort.map(Effort::as_str), rules)
}

fn rejected(why: &Rejection) -> Value {
    json!({"outcome": "rejected", "code": why.code(), "reason": why.reason()})
}

fn form_error() -> Value {
    json!({"outcome": "rejected", "code": "form_error", "reason": null})
}

pub fn resolve(asked: &Asked, catalog: Option<&Catalog>, rules: &Rules) -> Value {
    let admission = match asked.task().map(|task| admitted(&task, catalog, rules)) {
        Some(Ok(admission)) => admission,
        Some(Err(why)) => return rejected(&why),
        None => return form_error(),
    };
    let capability = &admission.capability;
    let mut answer = json!({
        "outcome": "admitted",
        "source": capability.source,
        "digest": rules.release().reads_catalogs.then(|| capability.digest()),
        "transport": capability.transport,
        "parameter": capability.parameter(),
        "supported_efforts": capability.efforts,
        "provider_mapping": capability.mapping,
        "requested": admission.requested,
        "effective": admission.effective,
        "provider_value": admission.provider_value(),
        "remapped": admission.remapped,
    });
    if capability.is_unconfirmed() {
        note(&mut answer, "The digest is unconfirmed: Eigent's own revision of this entry is not known.");
    }
    answer
}

pub fn request(asked: &Asked, catalog: Option<&Catalog>, rules: &Rules) -> Value {
    let Some(TaskQuestion { selection, effort, config }) = asked.task() else {
        return json!({"outcome": "rejected", "reason": "form_error"});
    };
    let built = eigent::request::build(catalog, &selection, &config, effort, asked.pinned.as_ref(), rules);
    eigent::request::to_value(&built)
}

pub fn wire(asked: &Asked, catalog: Option<&Catalog>, rules: &Rules) -> Value {
    let Some(TaskQuestion { selection, effort, config }) = asked.task() else { return form_error() };
    let trip = wire::send(catalog, &selection, &config, effort, rules, Models::built_in());
    let mut answer = match &trip.end {
        End::Refused(why) => return rejected(why),
        End::Malformed(_) | End::RejectedAsManaged(_) => return form_error(),
        End::HomePath => return json!({"error": "home_path_in_name"}),
        End::NotBuilt(failure) => return eigent::request::to_value(&Err(failure.clone())),
        End::Handed { delivery: Delivery::NotEstablished, .. } => json!({"outcome": "not_established"}),
        End::Handed { delivery: Delivery::Fails(failure), .. } => {
            json!({"outcome": "fails", "stage": failure.stage().to_string()})
        }
        End::Handed { delivery: Delivery::Sent(request), .. } => json!({
            "outcome": "sent",
            "endpoint": request.endpoint,
            "effort_field": request.effort.as_ref().map(|effort| effort.field),
            "effort": trip.sent(),
            "dropped": request.dropped,
        }),
    };
    let untried = trip.request().map(|request| &request.untried).filter(|keys| !keys.is_empty());
    let untried =
        untried.map(|keys| format!("What this client does with {} is not established.", join(keys)));
    for text in [trip.error(), trip.client_reason(), untried].into_iter().flatten() {
        note(&mut answer, text);
    }
    answer
}

/// One half of a Resume question.
pub struct Moment<'a> {
    pub asked: &'a Asked,
    pub catalog: Option<&'a Catalog>,
    pub rules: &'a Rules,
}

pub fn resume(then: &Moment, now: &Moment) -> Value {
    let blocked = |why: &str| json!({"verdict": Verdict::Blocked, "notes": [why]});
    let attempt = |task: TaskQuestion| {
        Some(Attempt::new(&task.selection, &admitted(&task, then.catalog, then.rules).ok()?))
    };
    match (then.asked.task().and_then(attempt), now.asked.task()) {
        (None, _) => blocked("The attempt would not have been admitted."),
        (_, None) => blocked("The Resume request is malformed."),
        _ if then.rules.release().reads_catalogs != now.rules.release().reads_catalogs => {
            blocked("The digest's format changed with Eigent 1.0.5.")
        }
        (Some(attempt), Some(task)) => {
            json!({"verdict": attempt.resume(now.catalog, &task.selection, now.rules)})
        }
    }
}
