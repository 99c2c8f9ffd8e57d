//! Eigent's own stages, in words.

use crate::base::redact::{self, Shown};
use crate::base::report::{Block, Fact, Tone, name};
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::eigent_answer::EigentAnswer;
use crate::tools::inspect::remark::Remark;
use crate::tools::inspect::wording::eigent::redact::{Hide, scrubbed};
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::{Admission, Capability, Source, steps as steps_of};
use crate::upstream::platforms;
use crate::upstream::wire::{End, Outcome, Trip};

const UNCONFIRMED: &str = "This entry's revision is a placeholder, so Eigent's own digest differs.";

pub fn efforts(answer: &Answer) -> Vec<Block> {
    let Some(Admission { requested, effective, sent, .. }) = &answer.eigent.trip.admission else {
        return Vec::new();
    };
    let requested = match answer.question.effort.as_deref() {
        None => format!("{requested} (the default, since none was asked for)"),
        Some(typed) if typed != requested.as_str() => {
            format!("{requested} (typed as \"{}\")", Shown::name(typed))
        }
        Some(_) => requested.to_string(),
    };
    let placeholder = if sent.is_none() { " (only a placeholder)" } else { "" };
    vec![Block::Facts(vec![
        Fact::new("requested", "Requested", requested),
        Fact::new("effective", "Effective", format!("{effective}{placeholder}")),
        Fact::new("sent", "Sent", on_the_wire(answer)),
    ])]
}

/// What the chosen agent sends, as the headline has it.
fn on_the_wire(answer: &Answer) -> String {
    let trip = &answer.eigent.trip;
    match (trip.outcome(), trip.sent_effort()) {
        (Outcome::FromParameters, Some(sent)) => {
            format!("{} (from the configuration)", Shown::name(&sent.value))
        }
        (_, Some(sent)) => format!("{} in {}", sent.value, sent.field),
        (Outcome::NotEstablished, _) => trip.outcome().label().to_owned(),
        (Outcome::NotSent, _) if answer.question.custom_agent().is_some() => {
            "nothing (a custom agent)".to_owned()
        }
        (Outcome::NotSent, _) => "nothing (provider_default)".to_owned(),
        (outcome, _) => format!("nothing ({})", outcome.label()),
    }
}

pub fn rejection(trip: &Trip) -> Vec<Block> {
    let block = match &trip.end {
        End::Refused(rejection) => {
            rejection.body().map(|body| Block::Json(name("http_422", "HTTP 422"), body))
        }
        End::RejectedAsManaged(refusal) => {
            Some(Block::Facts(vec![Fact::new("code", "Code", refusal.code())]))
        }
        _ => None,
    };
    block.into_iter().collect()
}

pub fn steps(answer: &Answer) -> Vec<Block> {
    let eigent = &answer.eigent;
    let Some(capability) = &eigent.capability else { return Vec::new() };
    let steps = steps_of(&eigent.selection, capability, answer.rules.release());
    let tried = steps.sources.into_iter().map(|(source, why)| {
        if source == capability.source {
            step(source, &format!("Applies. {why}")).toned(Tone::Good)
        } else {
            step(source, why)
        }
    });
    let later = [Source::Codex, Source::Catalog, Source::Legacy]
        .into_iter()
        .filter(|it| *it > capability.source);
    let later = later
        .map(|source| step(source, "An earlier source wins, so this one isn't tried.").toned(Tone::Neutral));
    let (column, label) =
        (&eigent.grid.columns[usize::from(eigent.selection.tools)], capability.transport.label());
    let called = column.endpoint().map(Endpoint::label).filter(|called| *called != label);
    let called = called.map(|called| format!(" This platform's client calls {called} all the same."));
    let transport = Fact::new(
        "transport",
        "Transport",
        format!("{label}. {}{}", steps.transport, called.unwrap_or_default()),
    );
    let trip = column.trip(None);
    let client = trip
        .client_reason()
        .map(|reason| Fact::new("client", "Client", reason).toned(Tone::Warn));
    vec![Block::Facts(tried.chain(later).chain([transport]).chain(client).collect())]
}

fn step(source: Source, why: &str) -> Fact {
    let id = match source {
        Source::Override => "override",
        Source::Codex => "codex_subscription",
        Source::Catalog => "catalog",
        Source::Legacy => "legacy_prefix",
        Source::Unknown => "unknown_model",
    };
    Fact::new(id, source.label(), why)
}

pub fn request(answer: &EigentAnswer) -> Vec<Block> {
    let before =
        Block::Json(name("before", "Before"), scrubbed(&answer.agent_config.clone().into(), Hide::Identity));
    match &answer.trip.end {
        End::NotBuilt(failure) => {
            vec![
                before,
                Block::Facts(vec![Fact::new("failure", "Failure", failure.message()).toned(Tone::Bad)]),
            ]
        }
        End::Handed { built, .. } => vec![
            before,
            Block::Json(name("after", "After"), scrubbed(&built.config.clone().into(), Hide::Identity)),
            Block::notes(Tone::Plain, built.changes.iter().map(ToString::to_string)),
        ],
        _ => Vec::new(),
    }
}

pub fn digest(answer: &Answer) -> Vec<Block> {
    let capability = answer
        .eigent
        .capability
        .as_ref()
        .filter(|_| answer.rules.release().reads_catalogs);
    let Some(capability) = capability else { return Vec::new() };
    let masked = Capability { scope: capability.scope.masked(), ..capability.clone() };
    vec![
        Block::Facts(vec![Fact::new("digest", "Digest", capability.digest())]),
        Block::notes(Tone::Warn, capability.is_unconfirmed().then_some(UNCONFIRMED)),
        Block::Verbatim(name("payload", "Payload"), Shown::new(masked.payload())),
    ]
}

pub fn remark(remark: &Remark) -> String {
    let text = match remark {
        Remark::Aliased { typed, read } => {
            &format!("Eigent reads the platform {typed} as {read}, so an entry must name that.")
        }
        Remark::FormError => "This is a form error, which comes as HTTP 200 with code 100 and not as a 422.",
        Remark::ApiModeInConfiguration => {
            "An api_mode in the configuration selects no transport: it belongs in extra_params."
        }
        Remark::ConfigurationListsTools => {
            "The configuration lists tools, so this counts as a request with tools."
        }
        Remark::TaskPins(transport) => &format!(
            "Eigent checks every task as if it had tools. A real task therefore pins {} and the digest with \
             tools, and its own agents follow that pin.",
            transport.label()
        ),
        Remark::SolUnconfirmed => {
            "Eigent leaves out xhigh and max for Sol only because they aren't yet confirmed. Verify can ask your deployment."
        }
        Remark::AzureName => platforms::AZURE_NAME,
        Remark::Managed => {
            "Managed agents are a preview that is off by default. They take no Codex subscription, override or \
             Cloud, and fail with explicit_model_endpoint_required unless their URL is plain https. The grid is a \
             task's: where it says clamped, a managed agent is rejected."
        }
        Remark::NotCustom => "With no field of its own, the agent is built as the task's.",
        Remark::CustomHasNoPin => {
            "A custom agent gets no pin and no effort from its task, even if only its key differs."
        }
        Remark::CustomModel { scope, source } => {
            &format!("The agent is {scope}. Its source: {}.", source.map_or("none", Source::label))
        }
        Remark::CustomLosesOverride { has_own_extra_params: false } => {
            "It loses the task's override, because its platform, model or URL differs."
        }
        Remark::CustomLosesOverride { has_own_extra_params: true } => {
            "It loses the task's override, because it has extra_params of its own."
        }
        Remark::CustomLeavesCodex => "With a key of its own it leaves the Codex subscription.",
        Remark::CustomIsNotAdmitted => {
            "Admission and Resume never look at it, so the requested and effective effort, the grid, the steps \
             and the digest are the task's."
        }
    };
    text.to_owned()
}
