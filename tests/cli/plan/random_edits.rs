//! A seeded property test of the verdict `safe`. A team edits, deploys and starts tasks at random. After each
//! step, `query` works out without the plan whether anything that worked has stopped, and if so the plan
//! must not say `safe`.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{Scratch, support};

/// The first two have an entry from the start.
const MODELS: [&str; 6] = [
    "azure/team-batch",
    "azure/team-luna-east",
    "azure/o3-east",
    "gemini/fern",
    "mistral/moss",
    "openai/ivy",
];
const EFFORTS: [&str; 5] = ["low", "medium", "high", "xhigh", "max"];

/// The catalog that is being edited and judged.
const EDITED: &str = "models.json";

/// A copy of [`EDITED`] as it was last committed.
const DEPLOYED: &str = "deployed.json";

#[test]
fn whenever_the_plan_says_safe_nothing_that_worked_has_stopped() {
    let mut safe_edits = 0;
    let mut stopping_edits = 0;
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let mut team = Team::new(pick(&mut rng, &["1.0.5", "1.0.8"]));

        for step_number in 0..25 {
            match random_step(&mut rng) {
                Step::Edit { command } => {
                    team.scratch.run(&command);
                }
                Step::InterruptTask { scope } => team.interrupt_task(scope, step_number),
                Step::Deploy => {
                    team.deploy(step_number);
                    continue;
                }
            }

            let plan = team.scratch.run(&format!("diff {EDITED} --format json")).json();
            let stops_new_tasks = team.edits_stop_an_effort();
            let blocks_a_task = team.edits_block_a_task();
            if stops_new_tasks || blocks_a_task {
                assert_ne!(plan["verdict"], "safe", "seed {seed}, step {step_number}: {plan:#}");
                stopping_edits += 1;
            } else if plan["verdict"] == "safe" && plan["entries"] != json!([]) {
                safe_edits += 1;
            }
        }
    }

    // The test proves little unless it has met enough edits of both kinds.
    assert!(safe_edits >= 10, "only {safe_edits} edits were safe");
    assert!(stopping_edits >= 10, "only {stopping_edits} edits stopped something");
}

/// One thing that the team does.
enum Step {
    Edit { command: String },
    InterruptTask { scope: &'static str },
    Deploy,
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn random_step(rng: &mut Rng) -> Step {
    let scope = pick(rng, &MODELS);
    let file = pick(rng, &[EDITED, "staging.json"]);
    let effort = pick(rng, &["low", "high", "xhigh", "max"]);
    let (platform, model) = scope.split_once('/').unwrap();

    let edit = match rng.u8(..10) {
        0 | 1 => format!("add {file} {platform} {model} --like {}", pick(rng, &MODELS[..2])),
        2 => format!("set {file} {scope} --remove-effort {effort}"),
        3 => format!("set {file} {scope} --add-effort {effort} --map {effort}=medium"),
        4 => format!("set {file} {scope} --tools-transport {}", pick(rng, &["none", "responses"])),
        5 => format!("remove {file} {scope}"),
        6 => format!("promote staging.json {EDITED}"),
        7 => return Step::Deploy,
        _ => return Step::InterruptTask { scope },
    };
    let approval = pick(rng, &["--allow-breaking", "--only-safe"]);
    Step::Edit { command: format!("{edit} {approval}") }
}

/// A repository with a project and a journal, whose members all run one release of Eigent.
struct Team {
    scratch: Scratch,
    release: &'static str,
    tasks: Vec<InterruptedTask>,
}

/// A task in the team's journal.
struct InterruptedTask {
    /// The name of a copy of the catalog that it started under.
    starting_catalog: String,
    /// Its `PLATFORM/MODEL`.
    scope: &'static str,
}

impl Team {
    fn new(release: &'static str) -> Self {
        let scratch = Scratch::new().with_team(EDITED).with_team("staging.json").with_team(DEPLOYED);
        let project = format!("deployed = 'HEAD'\neigent = ['{release}']\njournals = ['runs.db']");
        scratch.write("modelcap.toml", project);
        support::add_tasks(&scratch.path("runs.db"), []);
        Self { scratch: scratch.into_repository(), release, tasks: Vec::new() }
    }

    fn deploy(&self, step_number: usize) {
        self.scratch.write(DEPLOYED, self.scratch.read(EDITED));
        // This gives git something to commit even if no catalog has changed.
        self.scratch.write("step", step_number.to_string());
        self.scratch.git().commit();
    }

    /// Starts a task under the deployed catalog, and interrupts it.
    fn interrupt_task(&mut self, scope: &'static str, step_number: usize) {
        let task_id = format!("task-{step_number}");
        let starting_catalog = format!("started-{step_number}.json");
        self.scratch.write(&starting_catalog, self.scratch.read(DEPLOYED));
        self.scratch.interrupt("runs.db", &task_id, &starting_catalog, scope);
        self.tasks.push(InterruptedTask { starting_catalog, scope });
    }

    /// Whether a request that is sent under the deployed catalog would fail, or lose its effort, under the
    /// edited one.
    fn edits_stop_an_effort(&self) -> bool {
        let before = self.requests_under(DEPLOYED);
        let after = self.requests_under(EDITED);
        before.iter().zip(&after).any(|(before, after)| has_stopped(before, after))
    }

    /// Whether a task that resumes under the deployed catalog is blocked under the edited one.
    fn edits_block_a_task(&self) -> bool {
        let before = self.resumes_under(DEPLOYED);
        let after = self.resumes_under(EDITED);
        let mut pairs = before.iter().zip(&after);
        pairs.any(|(before, after)| before["verdict"] != "blocked" && after["verdict"] == "blocked")
    }

    /// What Eigent sends for each model at each effort.
    fn requests_under(&self, catalog: &str) -> Vec<Value> {
        let mut questions = Vec::new();
        for scope in MODELS {
            for effort in EFFORTS {
                let mut question = platform_and_model(scope);
                question["catalog"] = json!(catalog);
                question["effort"] = json!(effort);
                question["eigent"] = json!(self.release);
                questions.push(question);
            }
        }
        self.query("wire", &questions)
    }

    /// Whether Eigent resumes each of the interrupted tasks.
    fn resumes_under(&self, catalog: &str) -> Vec<Value> {
        let mut questions = Vec::new();
        for task in &self.tasks {
            questions.push(json!({
                "before": task.starting_catalog,
                "after": catalog,
                "attempt": platform_and_model(task.scope),
                "current": platform_and_model(task.scope),
                "eigent": self.release,
            }));
        }
        self.query("resume", &questions)
    }

    /// Returns one answer for each question.
    fn query(&self, kind: &str, questions: &[Value]) -> Vec<Value> {
        let input: String = questions.iter().map(|question| format!("{question}\n")).collect();

        let ran = self.scratch.pipe(&format!("query {kind}"), &input);

        assert_eq!(ran.status, 0, "{}", ran.out);
        assert_eq!(ran.out.lines().count(), questions.len());
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn platform_and_model(scope: &str) -> Value {
    let (platform, model) = scope.split_once('/').unwrap();
    json!({"platform": platform, "model": model})
}

/// Compares two answers of `query wire` about the same request.
fn has_stopped(before: &Value, after: &Value) -> bool {
    if before["outcome"] != "sent" {
        return false;
    }
    let has_lost_its_effort = !before["effort"].is_null() && after["effort"].is_null();
    after["outcome"] != "sent" || has_lost_its_effort
}
