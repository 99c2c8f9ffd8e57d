//! Plans the probes of `modelcap verify` and sends them. A *probe* is one small request, such as one with the
//! effort `high` and a tool on the Responses API. A [`ProbePlan`] has all the probes for one model.

use std::io::IsTerminal;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::args::{Args, is_pattern};
use crate::base::error::ErrorMessage;
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::cli::output::print_stderr;
use crate::system::setup::Setup;
use crate::tools::verify::{
    self, ApiKey, Event, Findings, ProbePlan, TargetError, TypedTarget, VerifyReport, VerifyTarget,
};
use crate::upstream::eigent::{Catalog, Scope};
use crate::upstream::models::Models;
use crate::upstream::platforms;

/// Makes a plan for each model that the arguments name. This sends nothing.
pub fn plan_probes(args: &Args, catalog: &Catalog, setup: &Setup) -> Result<Vec<ProbePlan>, ErrorMessage> {
    let proxy_variables = setup.local().home.proxy_variables()?;
    let mut plans = Vec::new();
    for model in model_names(args, catalog, setup.models())? {
        let mut plan = ProbePlan::new(target(args, model)?, catalog, setup.rules(), &proxy_variables);
        plan.timeout = Duration::from_secs(args.timeout);
        if args.names_many_models() {
            // To save requests, a shortened plan first asks only what Eigent would send for the entry.
            plan = plan.shortened(catalog, setup.rules());
        }
        plans.push(plan);
    }
    Ok(plans)
}

/// The models to ask, each once. A pattern is replaced by the names of the entries that it matches.
fn model_names(args: &Args, catalog: &Catalog, models: &Models) -> Result<Vec<String>, ErrorMessage> {
    // A scope normalises its names, so this is the platform as the catalog's entries have it.
    let platform = Scope::new(platforms::resolve_alias(args.platform.trim()), "").platform;

    let mut names = Vec::new();
    for argument in &args.models {
        if is_pattern(argument) {
            names.extend(names_matching(argument, &platform, catalog, models)?);
        } else {
            names.push(argument.clone());
        }
    }

    let mut seen = foldhash::HashSet::default();
    let mut distinct_names = Vec::new();
    for name in names {
        if seen.insert(Scope::new(&platform, &name)) {
            distinct_names.push(name);
        }
    }
    Ok(distinct_names)
}

/// The names of the entries on `platform` that a pattern matches. Matching none is an error.
fn names_matching(
    argument: &str,
    platform: &str,
    catalog: &Catalog,
    models: &Models,
) -> Result<Vec<String>, ErrorMessage> {
    // A pattern such as `base:gpt-6-*` matches the model that an entry's deployment runs, which is its base.
    // Any other pattern matches the entry's own name.
    let pattern = if argument.starts_with("base:") {
        Pattern::parse(argument)?
    } else {
        Pattern::parse(&format!("{platform}/{argument}"))?
    };
    let bases = BaseLookup::for_patterns(std::slice::from_ref(&pattern), models, vec![catalog])?;

    let names: Vec<_> = catalog
        .entries()
        .iter()
        .filter(|entry| *entry.scope.platform == *platform && pattern.matches(&entry.scope, &bases))
        .map(|entry| entry.model.to_string())
        .collect();
    if names.is_empty() {
        return Err(format!("nothing was sent. {pattern} matches no entry of the catalog").into());
    }
    Ok(names)
}

/// The deployment to ask, with its address checked.
fn target(args: &Args, model: String) -> Result<VerifyTarget, ErrorMessage> {
    let typed = TypedTarget {
        platform: args.platform.clone(),
        model,
        url: args.url.clone(),
        api_version: args.api_version.clone().unwrap_or_default(),
        allows_http: args.allow_http,
    };
    VerifyTarget::new(&typed).map_err(|error| match error {
        TargetError::PlainHttp => format!("{error} Use https, or say yes with --allow-http.").into(),
        _ => ErrorMessage::new(error),
    })
}

/// Sends every plan's probes and waits for the answers. Returns one report for each plan, in the same order.
pub fn send_probes(
    args: &Args,
    plans: &[ProbePlan],
    key: Option<&ApiKey>,
    catalog: &Catalog,
    setup: &Setup,
) -> Vec<VerifyReport> {
    let plans_with_keys: Vec<_> = plans.iter().map(|plan| (plan.clone(), key.cloned())).collect();
    let mut findings = vec![Findings::default(); plans.len()];
    let never_cancelled = AtomicBool::new(false);
    verify::run(&plans_with_keys, &never_cancelled, &mut |plan_index, event| {
        print_progress(args, &plans[plan_index], &event);
        findings[plan_index].record(event);
    });

    plans
        .iter()
        .zip(&findings)
        .map(|(plan, findings)| VerifyReport::new(plan, findings, catalog, setup.rules(), setup.models()))
        .collect()
}

/// Always says when the endpoint makes us wait. A terminal also gets a line for each answer if one model is
/// asked, or for each finished model if many are.
fn print_progress(args: &Args, plan: &ProbePlan, event: &Event) {
    if let Event::Waiting(time) = event {
        print_stderr(format!("waiting {:.0} s for the endpoint", time.as_secs_f64()));
        return;
    }
    if !std::io::stderr().is_terminal() {
        return;
    }

    match event {
        Event::Ended(_) if args.names_many_models() => print_stderr(format!("asked {}", plan.target.model)),
        Event::Answered(answer) if !args.names_many_models() => {
            let reply = match answer.status {
                Some(status) => format!("HTTP {status}"),
                None => "no reply".to_owned(),
            };
            // A probe's column is its API together with whether it offers a tool.
            let probe = answer.probe;
            print_stderr(format!("{} on {}: {reply}", probe.effort.as_str(), probe.column.label()));
        }
        _ => {}
    }
}
