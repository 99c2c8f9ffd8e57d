//! Rolling a change out in steps: promotion, holding back, and the accepted file.

use serde_json::json;

use crate::Scratch;

fn staged() -> Scratch {
    let scratch = Scratch::new()
        .with_team("staging.json")
        .with_team("production.json")
        .into_repository();
    scratch.run("set staging.json azure/team-luna-* --default-effort low --allow-breaking");
    scratch.run("remove staging.json azure/team-batch --allow-breaking");
    scratch
}

#[test]
fn a_promotion_holds_back_what_strands_a_run_and_takes_it_later() {
    let scratch = staged();
    let promote = "promote staging.json production.json";
    assert_eq!(
        [promote, &format!("{promote} --only-safe")].map(|command| scratch.run(command).status),
        [1, 2]
    );

    scratch.interrupt("runs.db", "r", "production.json", "azure/team-luna-east");
    let only_safe = format!("{promote} --only-safe --journal runs.db --format json");
    let ran = scratch.run(&only_safe);
    let entries = ran.json()["entries"].take();
    let held: Vec<_> = entries
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["held_back"] == true)
        .map(|it| &it["model"])
        .collect();
    assert_eq!(
        json!([ran.status, ran.json()["written"], held]),
        json!([1, false, ["team-luna-east", "team-batch"]])
    );
    let left = scratch.run("diff production.json staging.json --format json").json()["entries"].take();
    assert_eq!(
        json!([left[0]["model"], left[1]["change"], left[2]]),
        json!(["team-luna-east", "removed", null])
    );
    assert_eq!(
        json!([scratch.run(&only_safe).status, scratch.run(&only_safe).json()["written"]]),
        json!([1, false])
    );

    rusqlite::Connection::open(scratch.path("runs.db"))
        .unwrap()
        .execute_batch("DELETE FROM runs")
        .unwrap();
    assert_eq!(scratch.run(&only_safe).json()["written"], true);
    assert!(scratch.read("production.json").contains("team-batch"), "a removal is never written unasked");
    assert_eq!(scratch.run(&format!("{promote} --allow-breaking")).status, 0);
    assert_eq!(scratch.read("production.json"), scratch.read("staging.json"));
}

#[test]
fn a_promotion_takes_what_is_named_and_the_revision_only_when_asked() {
    let scratch = staged();
    scratch.edit("staging.json", "2026-09-25.1", "next");
    let promote =
        |rest: &str| scratch.run(&format!("promote staging.json production.json {rest} --format json"));
    assert_eq!(
        promote("azure/team-batch --allow-breaking").json()["entries"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(promote("azure/nothing").status, 2);

    scratch.interrupt("runs.db", "r", "production.json", "openai/gpt-6-astra");
    assert_eq!(promote("--revision --only-safe --journal runs.db").status, 1);
    assert_eq!(
        scratch.read("production.json"),
        scratch.read("staging.json").replacen("next", "2026-09-25.1", 1)
    );
    assert_eq!(promote("--revision --allow-breaking").status, 0);
    assert_eq!(scratch.read("production.json"), scratch.read("staging.json"));

    scratch.edit("staging.json", "\"high\"", "\"hihg\"");
    assert_eq!(promote("--allow-breaking").status, 2);
}

#[test]
fn a_line_accepts_one_change_to_one_catalog_once() {
    let scratch = staged();
    let diff = |rest: &str| scratch.run(&format!("diff --against HEAD --accepted accepted.txt {rest}"));
    assert_eq!(diff("staging.json").status, 2);
    scratch.write("accepted.txt", "");
    let lines = diff("staging.json --format json").json()["accept_lines"].take();
    assert_eq!([diff("staging.json --record").status, diff("staging.json").status], [0, 0]);
    assert_eq!(json!(Vec::from_iter(scratch.read("accepted.txt").lines().skip(1))), lines);

    let before = scratch.read("production.json");
    scratch.write("production.json", scratch.read("staging.json"));
    assert_eq!(diff("production.json").status, 1);

    let after = scratch.read("staging.json");
    scratch.write("staging.json", before);
    scratch.git().commit();
    scratch.write("staging.json", after);
    assert_eq!(["", " --record", ""].map(|flag| diff(&format!("staging.json{flag}")).status), [1, 0, 0]);
}

#[test]
fn lines_of_the_first_form_are_named_and_accept_nothing_until_they_are_rewritten() {
    let scratch = staged();
    scratch.write(
        "accepted.txt",
        "# Retired\r\nAzure/team-batch removed  # by Friday\r\nazure/long-gone removed\r\n",
    );
    let diff = "diff production.json staging.json --accepted accepted.txt --accept azure/team-luna-*";
    let ran = scratch.run(diff);
    assert!(
        ran.status == 1 && ran.out.contains("accept nothing: azure/long-gone and azure/team-batch"),
        "{}",
        ran.out
    );
    assert_eq!([scratch.run(&format!("{diff} --record")).status, scratch.run(diff).status], [0, 0]);
    let text = scratch.read("accepted.txt");
    assert!(text.contains("# Retired\r\nstaging.json: azure/team-batch modelcap_"), "{text}");
    assert!(text.ends_with(" -> removed  # by Friday\r\nazure/long-gone removed\r\n"), "{text}");
}

#[test]
fn an_addition_and_a_renaming_that_were_held_back_in_part_can_be_run_again() {
    let commands = [
        ("add production.json azure east west --like azure/gpt-6-luna", "azure/east"),
        ("rename production.json azure/team-batch nightly", "azure/team-batch"),
    ];
    for (command, in_use) in commands {
        let scratch = Scratch::new().with_team("production.json").with_team("at-once.json");
        scratch.run(&(command.replace("production", "at-once") + " --allow-breaking"));
        scratch.interrupt("runs.db", "r", "production.json", in_use);
        let only_safe = || scratch.run(&format!("{command} --only-safe --journal runs.db")).status;
        assert_eq!([only_safe(), only_safe()], [1, 1], "{command}");
        rusqlite::Connection::open(scratch.path("runs.db"))
            .unwrap()
            .execute_batch("DELETE FROM runs")
            .unwrap();
        if command.starts_with("add") {
            assert_eq!(only_safe(), 0, "{command}");
        } else {
            assert_eq!(only_safe(), 1, "the old name goes only with approval");
            assert_eq!(scratch.run(&format!("{command} --allow-breaking")).status, 0);
        }
        assert_eq!(
            scratch.run("diff at-once.json production.json --format json").json()["entries"],
            json!([])
        );
    }
}

#[test]
fn what_cannot_be_judged_is_not_written_as_safe() {
    let scratch = staged();
    scratch.interrupt("runs.db", "r", "production.json", "azure/team-batch");
    let promote = || {
        scratch
            .run("promote staging.json production.json --only-safe --journal runs.db")
            .status
    };
    scratch.edit("production.json", "team-batch-1", "not a revision");
    assert!(promote() == 1 && scratch.read("production.json").contains("team-batch"));

    scratch.git().run("checkout production.json");
    let before = scratch.read("production.json");
    let journal = rusqlite::Connection::open(scratch.path("runs.db")).unwrap();
    journal.execute_batch("DELETE FROM effective_environment_specs").unwrap();
    assert_eq!((promote(), scratch.read("production.json")), (1, before));
}

#[test]
fn whatever_is_recorded_is_accepted_afterwards() {
    let scratch = Scratch::new().into_repository().with_team("real.json");
    scratch.interrupt("runs.db", "r", "real.json", "azure/gpt-6-sol");
    let folders: &[&str] = if cfg!(unix) { &["#new", "a: b"] } else { &["#new"] };
    for path in folders.iter().map(|folder| format!("{folder}/models.json")) {
        scratch.write(&path, crate::TEAM);
        let diff =
            ["diff", "--against", "HEAD", &path, "--journal", "runs.db", "--accepted", "ok.txt", "--record"];
        let status = |arguments: &[&str]| crate::run_in(&scratch.path(""), arguments, "").status;
        assert_eq!([&diff[..6], &diff, &diff[..8]].map(status), [1, 0, 0], "{}", scratch.read("ok.txt"));
    }
}
