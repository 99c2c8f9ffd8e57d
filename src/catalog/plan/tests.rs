use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::base::report::Tone;
use crate::base::text::now;
use crate::cases;
use crate::catalog::document::Document;
use crate::catalog::document::tests::TEAM;
use crate::catalog::impact::tests::{checked, random_catalog, run_on, scopes, text_of};
use crate::catalog::proposal::{Base, Proposal, starting_entry};
use crate::upstream::eigent::resume::{Pinned, Run};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Mapping, ModelChoice, Release, Rules, Scope, Transport,
};
use crate::upstream::models::Models;
use crate::upstream::wire::Grid;

pub fn deployed(document: &Document, runs: Option<&[Arc<Run>]>) -> Deployed {
    let version = Version::new("the file", document.clone(), Rules::newest());
    Deployed {
        journals: runs.map(Journal::of_runs).into_iter().collect(),
        ..Deployed::new(version, Rules::newest())
    }
}

fn team(runs: Option<&[Arc<Run>]>) -> Deployed {
    deployed(&Document::new(TEAM), runs)
}

fn with(entry: Entry) -> Catalog {
    Proposal::put([entry]).tried_on(&checked(TEAM).preview, Rules::newest()).unwrap()
}

fn three_levels(platform: &str, model: &str) -> Entry {
    let efforts = Effort::ALL[..3].to_vec();
    Entry {
        mapping: Mapping::identity(&efforts),
        efforts,
        ..starting_entry(&Base::usual_efforts(), platform, model, Models::built_in()).entry
    }
}

#[test]
fn three_levels_stop_what_was_clamped_and_the_nearest_level_cures_that() {
    let after = with(three_levels("azure", "o3-east"));
    let plan = Plan::new(team(Some(&[])), &after);
    assert_eq!(*plan.judgement().headline(), "xhigh and max would stop working on azure/o3-east.");
    assert_eq!(plan.judgement().safety, Safety::Caution);

    let cured =
        Proposal::sending_nearest(&plan.entries[0]).unwrap().tried_on(&after, Rules::newest()).unwrap();
    assert_eq!(Plan::new(team(Some(&[])), &cured).judgement().safety, Safety::Safe);
    let by_default =
        with(starting_entry(&Base::usual_efforts(), "azure", "o3-east", Models::built_in()).entry);
    assert_eq!(Plan::new(team(Some(&[])), &by_default).judgement().tone, Tone::Good);
}

#[test]
fn what_stops_is_told_for_each_release() {
    let releases = vec![Rules::of(Release::V1_0_5), Rules::of(Release::Newest)];
    let plan = Plan::new(Deployed { releases, ..team(None) }, &with(three_levels("gemini", "fern")));
    // 1.0.5 refuses those efforts already.
    assert_eq!(plan.entries[0].tasks.rejected, [(Release::Newest, [Effort::Xhigh, Effort::Max].into())]);
    assert!(plan.entries[0].could_strand(), "and it makes no exception for a model that ran unregistered");
}

#[test]
fn an_addition_on_which_every_task_fails_or_is_forgotten_is_harmful() {
    let on_responses = |platform| Entry {
        transports: Transport::ALL.to_vec(),
        tools_transport: Some(Transport::Responses),
        ..three_levels(platform, "fern")
    };
    for entry in [
        three_levels("mistral", "fern"),
        three_levels("asure", "fern"),
        on_responses("sglang"),
        on_responses("ollama"),
    ] {
        let judgement = Plan::new(team(Some(&[])), &with(entry)).judgement();
        assert!(
            judgement.safety == Safety::Harmful && judgement.headline().starts_with("Every task"),
            "{judgement:?}"
        );
    }
    let copy =
        starting_entry(&Base::Entry(on_responses("azure").into()), "ollama", "fern", Models::built_in())
            .entry;
    assert_eq!(copy.transports, [Transport::Chat]);
}

#[test]
fn a_changed_digest_is_safe_only_by_fresh_journals_that_can_be_judged() {
    let after = checked(&TEAM.replace("team-luna-east-1", "r2"));
    let safety = |deployed| Plan::new(deployed, &after).judgement().safety;
    let aged = |hours: f64| {
        let journal = Journal { written_at: Some(now() - hours * 3600.0), ..Journal::of_runs(&[]) };
        Deployed { journals: [journal].into(), ..team(None) }
    };
    let run = run_on(&checked(TEAM).preview, &Scope::new("azure", "team-luna-east"), "runs.db");
    let unreadable = Arc::new(Run { pinned: Pinned::Unreadable, ..Run::clone(&run) });
    let with_gap = Deployed { gaps: vec!["A journal cannot be read.".to_owned()], ..aged(1.0) };
    assert_eq!(safety(aged(23.0)), Safety::Safe);
    assert_eq!(
        [team(None), aged(25.0), team(Some(&[unreadable])), with_gap].map(safety),
        [Safety::Caution; 4]
    );
    assert_eq!(safety(team(Some(&[run]))), Safety::Harmful);
}

#[test]
fn runs_that_were_blocked_already_are_counted_apart_and_are_never_green() {
    let earlier = checked(&TEAM.replace("team-luna-east-1", "r0")).preview;
    let runs = [run_on(&earlier, &Scope::new("azure", "team-luna-east"), "runs.db")];
    let judgement = Plan::new(team(Some(&runs)), &checked(TEAM)).judgement();
    assert_eq!((judgement.safety, judgement.tone), (Safety::Safe, Tone::Warn));
    assert_eq!(*judgement.headline(), "No digest changes. 1 Run is blocked already.");
}

#[test]
fn mending_a_refused_file_does_not_hide_the_runs_that_it_leaves_behind() {
    let runs = [run_on(&checked(TEAM).preview, &Scope::new("azure", "team-luna-east"), "runs.db")];
    let refused = Document::new(TEAM.replacen("\"high\"", "\"hihg\"", 1));
    let plan = Plan::new(deployed(&refused, Some(&runs)), &checked(&TEAM.replace("team-luna-east-1", "r2")));
    assert_eq!(plan.stranded(), 1);
}

#[test]
fn runs_name_their_journal_where_there_are_several() {
    let before = checked(TEAM).preview;
    let run = |journal| run_on(&before, &before.entries()[0].scope, journal);
    let journals = ["a.db", "b.db"].map(|name| Journal::of_runs(&[run(name)]));
    let [one, two] = [1, 2]
        .map(|n| Plan::new(Deployed { journals: journals[..n].into(), ..team(None) }, &before).runs.unwrap());
    assert_eq!([&one, &two].map(|runs| runs.columns().contains(&"Journal")), [false, true]);
    assert!(one.csv().contains("\"'=project\"") && one.csv().contains("\"a.db\""), "{}", one.csv());
}

#[test]
fn what_stops_is_what_following_each_effort_shows_and_the_verdict_is_the_worst_entrys() {
    for seed in cases(60) {
        let rng = &mut Rng::with_seed(seed);
        let first = random_catalog(rng, &Catalog::default());
        let before = random_catalog(rng, &first);
        let after = random_catalog(rng, &before);
        let releases: Vec<_> = Release::all().take(rng.usize(1..=3)).map(Rules::of).collect();
        let known = deployed(&Document::new(text_of(&before)), rng.bool().then_some(&[]));
        let plan = Plan::new(Deployed { releases: releases.clone(), ..known }, &after);
        for scope in scopes() {
            let grids = |rules| {
                [&before, &after].map(|catalog| {
                    Grid::new(Some(catalog), &ModelChoice::of_scope(&scope), rules, Models::built_in())
                })
            };
            let grids: Vec<_> = releases.iter().map(grids).collect();
            let stops = |&effort: &Effort| {
                let fails = |grid: &Grid, tools: usize| grid.columns[tools].trip(Some(effort)).fails();
                grids.iter().any(|[was, is]| (0..2).any(|tools| !fails(was, tools) && fails(is, tools)))
            };
            let named =
                plan.find(&scope).map(|entry| Vec::from_iter(entry.tasks.stops.clone())).unwrap_or_default();
            assert_eq!(named, Vec::from_iter(Effort::ALL.into_iter().filter(stops)), "seed {seed}: {scope}");
        }
        let worst = plan.entries.first().map_or(Safety::Safe, |entry| entry.safety);
        assert_eq!(plan.judgement().safety, worst, "seed {seed}");
    }
}
