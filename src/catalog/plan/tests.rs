use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::base::report::Tone;
use crate::base::text::now;
use crate::cases;
use crate::catalog::document::tests::TEAM;
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::ComparedFile;
use crate::catalog::impact::tests::{checked, random_catalog, random_entry, run_on, scopes, text_of};
use crate::catalog::proposal::{Base, Proposal, starting_entry};
use crate::upstream::eigent::resume::{Pinned, Task, Verdict};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Mapping, ModelChoice, Release, Rules, Scope, Transport,
};
use crate::upstream::models::Models;
use crate::upstream::wire::{Arrival, Grid};

fn deployed_with(releases: Vec<Rules>, journals: Journals) -> Deployed {
    Deployed::new(releases, Models::default(), journals, Vec::new())
}

pub fn deployed(runs: Option<&[Arc<Task>]>) -> Deployed {
    deployed_with(vec![Rules::newest().clone()], runs.map(Journals::of_machine).unwrap_or_default())
}

pub fn baseline(document: &Document) -> Baseline {
    Baseline::deployed(Version::new("the file", document.clone(), Rules::newest()))
}

pub fn planned<'a>(
    before: &Document,
    runs: Option<&[Arc<Task>]>,
    after: impl Into<ComparedFile<'a>>,
) -> Plan {
    deployed(runs).plan(baseline(before), after.into(), None)
}

fn from_team<'a>(deployed: Deployed, after: impl Into<ComparedFile<'a>>) -> Plan {
    deployed.plan(baseline(&Document::new(TEAM)), after.into(), None)
}

fn with_journals(journals: Vec<Journal>) -> Deployed {
    deployed_with(vec![Rules::newest().clone()], Journals::new(journals, Vec::new(), Coverage::Everybody))
}

fn with(entry: Entry) -> Catalog {
    Proposal::put([entry])
        .tried_on(&checked(TEAM).preview, Rules::newest())
        .unwrap()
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
    let plan = from_team(deployed(Some(&[])), &after);
    assert_eq!(*plan.judgement().headline(), "xhigh and max would stop working on azure/o3-east.");
    assert_eq!(plan.judgement().safety, Safety::Caution);

    let cured = Proposal::sending_nearest(&plan.entries[0])
        .unwrap()
        .tried_on(&after, Rules::newest())
        .unwrap();
    assert_eq!(from_team(deployed(Some(&[])), &cured).judgement().safety, Safety::Safe);
    let by_default =
        with(starting_entry(&Base::usual_efforts(), "azure", "o3-east", Models::built_in()).entry);
    assert_eq!(from_team(deployed(Some(&[])), &by_default).judgement().tone, Tone::Good);
}

#[test]
fn what_stops_is_told_for_each_release() {
    let releases = vec![Rules::of(Release::V1_0_5), Rules::of(Release::Newest)];
    let plan = from_team(deployed_with(releases, Journals::default()), &with(three_levels("gemini", "fern")));
    // 1.0.5 refuses those efforts already.
    assert_eq!(plan.entries[0].tasks.rejected, [(Release::Newest, [Effort::Xhigh, Effort::Max].into())]);
    assert!(
        plan.entries[0].could_block_a_task(),
        "and it makes no exception for a model that ran unregistered"
    );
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
        let judgement = from_team(deployed(Some(&[])), &with(entry)).judgement();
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
fn a_changed_digest_goes_on_only_by_fresh_journals_that_can_be_judged() {
    let after = checked(&TEAM.replace("team-luna-east-1", "r2"));
    let verdict = |deployed| {
        let plan = from_team(deployed, &after);
        (plan.safety(), plan.gate())
    };
    let aged = |hours: f64| Journal {
        written_at: Some(now() - hours * 3600.0),
        ..Journal::live("a.db".into(), Vec::new())
    };
    let run = run_on(&checked(TEAM).preview, &Scope::new("azure", "team-luna-east"), "runs.db");
    let ancient = Journal { runs: vec![run.clone()], ..aged(31.0 * 24.0) };
    assert_eq!(verdict(with_journals(vec![aged(23.0)])), (Safety::Safe, Gate::Go));
    assert_eq!(verdict(with_journals(vec![aged(23.0), ancient.clone()])), (Safety::Safe, Gate::Go));

    let unjudged = Arc::new(Task { pinned: Pinned::Unreadable, ..Task::clone(&run) });
    let fresh = |unreadable: &[&str], coverage| {
        let unreadable = unreadable.iter().map(crate::base::redact::Shown::new).collect();
        deployed_with(vec![Rules::newest().clone()], Journals::new(vec![aged(1.0)], unreadable, coverage))
    };
    for unsure in [
        deployed(None),
        deployed(Some(&[unjudged])),
        with_journals(vec![aged(1.0), aged(25.0)]),
        with_journals(vec![ancient]),
        fresh(&["A report cannot be read."], Coverage::Everybody),
        fresh(&[], Coverage::ThisMachine),
        Deployed { gaps: vec!["An inventory cannot be read.".into()], ..with_journals(vec![aged(1.0)]) },
    ] {
        assert_eq!(verdict(unsure), (Safety::Caution, Gate::Stop));
    }
    assert_eq!(verdict(deployed(Some(&[run]))), (Safety::Harmful, Gate::Stop));
}

#[test]
fn each_sentence_counts_only_the_models_that_it_is_true_of() {
    let before = checked(TEAM).preview;
    let remove =
        |effort, name: &str| Proposal::edit([Scope::new("azure", name)], vec![Edit::Effort(effort, false)]);
    let steps = [
        remove(Effort::Max, "team-luna-east"),
        remove(Effort::Max, "gpt-6-astra"),
        remove(Effort::Low, "gpt-6-luna"),
    ];
    let after = steps
        .iter()
        .fold(before, |catalog, step| step.tried_on(&catalog, Rules::newest()).unwrap());
    let sentences = from_team(deployed(Some(&[])), &after).judgement().sentences;
    assert_eq!(
        sentences,
        ["max would stop working on 2 models.", "low would stop working on azure/gpt-6-luna."]
    );
}

#[test]
fn runs_that_were_blocked_already_are_counted_apart_and_are_never_green() {
    let earlier = checked(&TEAM.replace("team-luna-east-1", "r0")).preview;
    let runs = [run_on(&earlier, &Scope::new("azure", "team-luna-east"), "runs.db")];
    let judgement = from_team(deployed(Some(&runs)), &checked(TEAM)).judgement();
    assert_eq!((judgement.safety, judgement.tone), (Safety::Safe, Tone::Warn));
    assert_eq!(judgement.sentences, ["No digest changes.", "1 task already can't resume."]);
}

#[test]
fn mending_a_refused_file_does_not_hide_the_runs_that_it_leaves_behind() {
    let runs = [run_on(&checked(TEAM).preview, &Scope::new("azure", "team-luna-east"), "runs.db")];
    let refused = Document::new(TEAM.replacen("\"high\"", "\"hihg\"", 1));
    let plan = planned(&refused, Some(&runs), &checked(&TEAM.replace("team-luna-east-1", "r2")));
    assert_eq!(plan.blocked_tasks(), 1);
}

#[test]
fn runs_name_their_journal_where_there_are_several() {
    let before = checked(TEAM).preview;
    let run = |journal| run_on(&before, &before.entries()[0].scope, journal);
    let journals = ["a.db", "b.db"].map(|name| Journal::live(name.into(), vec![run(name)]));
    let [one, two] = [1, 2].map(|n| from_team(with_journals(journals[..n].to_vec()), &before).runs.unwrap());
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
        let journals = if rng.bool() { Journals::of_machine(&[]) } else { Journals::default() };
        let plan = deployed_with(releases.clone(), journals).plan(
            baseline(&Document::new(text_of(&before))),
            (&after).into(),
            None,
        );
        for scope in scopes() {
            let grids = |rules| {
                [&before, &after].map(|catalog| {
                    Grid::new(Some(catalog), &ModelChoice::of_scope(&scope), rules, Models::built_in())
                })
            };
            let grids: Vec<_> = releases.iter().map(grids).collect();
            let stops = |&effort: &Effort| {
                let fails = |grid: &Grid, tools: usize| grid.columns[tools].trip(Some(effort)).fails();
                grids
                    .iter()
                    .any(|[was, is]| (0..2).any(|tools| !fails(was, tools) && fails(is, tools)))
            };
            let named = plan
                .find(&scope)
                .map(|entry| Vec::from_iter(entry.tasks.stops.clone()))
                .unwrap_or_default();
            assert_eq!(named, Vec::from_iter(Effort::ALL.into_iter().filter(stops)), "seed {seed}: {scope}");
        }
        let worst = plan.entries.first().map_or(Safety::Safe, |entry| entry.safety);
        assert_eq!(plan.judgement().safety, worst, "seed {seed}");
    }
}

/// Models that the table knows in different ways, and one that it lacks.
const REAL_NAMES: [(&str, &str); 9] = [
    ("openai", "gpt-4o"),
    ("openai", "o3"),
    ("openai", "gpt-5.4"),
    ("openai", "gpt-5.4-pro"),
    ("azure", "gpt-6-luna"),
    ("ollama", "gpt-oss:20b"),
    ("anthropic", "claude-opus-5-5"),
    ("openrouter", "openai/gpt-5.5"),
    ("vllm", "fern"),
];

#[test]
fn safe_means_that_every_task_still_works_at_its_provider_and_resumes() {
    let (rules, mut safe_changes) = (Rules::newest(), 0);
    for seed in cases(600) {
        let rng = &mut Rng::with_seed(seed);
        let (platform, model) = rng.choice(REAL_NAMES).unwrap();
        let scope = Scope::new(platform, model);
        let [before, after] = [(); 2].map(|()| {
            let entry = (rng.u8(..4) > 0).then(|| Arc::new(random_entry(rng, platform, model)));
            Catalog::new("r".to_owned(), entry)
        });
        let runs = Vec::from_iter(rng.bool().then(|| run_on(&before, &scope, "runs.db")));
        let plan = planned(&Document::new(text_of(&before)), Some(&runs), &after);
        let judgement = plan.judgement();
        let is_all_clear =
            ["No digest changes.", "Nothing that works today would stop."].contains(&&**judgement.headline());
        assert_eq!(is_all_clear, judgement.safety == Safety::Safe, "seed {seed}: {judgement:?}");
        if judgement.safety != Safety::Safe {
            continue;
        }
        safe_changes += plan.entries.len();
        assert!(plan.gate() == Gate::Go && plan.missing_lines("a.json").is_empty(), "seed {seed}");
        assert!(
            runs.iter()
                .all(|run| run.predict(Some(&after), rules) != Some(Verdict::Blocked)),
            "seed {seed}"
        );
        let [was, is] = [&before, &after].map(|catalog| {
            Grid::new(Some(catalog), &ModelChoice::of_scope(&scope), rules, Models::built_in())
        });
        // Where no task could finish, it makes no difference at which stage it fails once the entry is gone.
        let drops_useless_entry =
            after.entries().is_empty() && was.with_tools().trips().iter().all(|trip| trip.fails());
        for (was, is) in was.trips().zip(is.trips()) {
            assert!(was.fails() || !is.fails(), "seed {seed}: {:?} stops on {scope}", is.asked);
            let newly_fails = is.arrival() == Arrival::Fails && was.arrival() != Arrival::Fails;
            assert!(!newly_fails || drops_useless_entry, "seed {seed}");
            assert!(was.fails() || was.sent().is_none() || is.sent().is_some(), "seed {seed}");
        }
    }
    assert!(safe_changes > 10, "{safe_changes}");
}

#[test]
fn a_plan_is_the_same_whatever_was_planned_before() {
    for seed in cases(40) {
        let rng = &mut Rng::with_seed(seed);
        let before = random_catalog(rng, &Catalog::default());
        let runs: Vec<_> = scopes().iter().map(|scope| run_on(&before, scope, "runs.db")).collect();
        let (document, used) = (Document::new(text_of(&before)), deployed(Some(&runs)));
        for after in [random_catalog(rng, &before), before.clone(), random_catalog(rng, &before)] {
            let verdicts = |plan: Plan| {
                Vec::from_iter(
                    plan.runs
                        .unwrap()
                        .runs
                        .iter()
                        .map(|run| (run.run.scope(), run.before, run.after)),
                )
            };
            let again = used.clone().plan(baseline(&document), (&after).into(), None);
            assert_eq!(verdicts(again), verdicts(planned(&document, Some(&runs), &after)), "seed {seed}");
        }
    }
}
