//! Verdicts that come from comparing requests, whatever an endpoint's words.

use super::*;

const THREE: [Effort; 3] = [Low, Medium, High];
const RIDDLE: &str = "Computer says no.";

/// It counts the first turn again in the second.
fn keeping(asked: &Asked) -> Result<Reply, NetworkFailure> {
    let input_tokens = if asked.body["previous_response_id"].is_string() { 90 } else { 70 };
    reply(200, json!({"id": "r", "output": [], "usage": {"input_tokens": input_tokens}}))
}

/// Takes three efforts, and rejects the rest in words that nobody knows.
fn terse(asked: &Asked) -> Result<Reply, NetworkFailure> {
    let is_taken = asked.has_no_effort() || asked.effort.is_some_and(|effort| THREE.contains(&effort));
    if is_taken { keeping(asked) } else { error(400, RIDDLE) }
}

fn is_second_turn(asked: &Asked) -> bool {
    asked.body["previous_response_id"].is_string()
}

#[test]
fn a_rejected_effort_is_clamped_whatever_the_words() {
    let report = ask("azure", Some(&full("azure")), terse).report;
    assert_eq!(report.fails(), Some(true));
    assert_eq!(report.entry, Some(Entry { mapping: Mapping::onto(&THREE), ..full("azure") }));
}

#[test]
fn a_transport_that_rejects_the_plainest_request_is_missing() {
    for words in [RIDDLE, "Model not supported with Responses API."] {
        let respond =
            |asked: &Asked| if asked.transport == Responses { error(400, words) } else { terse(asked) };
        let report = ask("azure", Some(&full("azure")), respond).report;
        assert!(report.findings.lacks(Responses) && report.fails() == Some(true), "{words}");
        assert_eq!(report.entry.unwrap().transports, [Chat]);
    }
    let report = ask("azure", Some(&full("azure")), |_| error(400, RIDDLE)).report;
    assert_eq!((report.fails(), report.entry), (None, None), "nothing passed to compare with");
}

#[test]
fn a_model_that_passes_only_without_an_effort_needs_no_entry() {
    let respond = |asked: &Asked| if asked.has_no_effort() { keeping(asked) } else { error(400, RIDDLE) };
    for entry in [None, Some(&full("azure"))] {
        let report = ask("azure", entry, respond).report;
        assert_eq!((report.needs_no_entry(), report.fails()), (true, Some(entry.is_some())));
        assert!(!report.refuses_tools());
    }
}

#[test]
fn without_an_entry_it_fails_if_what_eigent_sends_today_does() {
    let luna = |asked: &Asked| {
        if asked.tools && asked.transport == Chat { error(400, RIDDLE) } else { terse(asked) }
    };
    let report = ask("azure", None, luna).report;
    assert_eq!((report.fails(), report.once_taken().fails()), (Some(true), Some(false)));
    let no_strict_tools = |asked: &Asked| if asked.tools { error(400, RIDDLE) } else { terse(asked) };
    let report = ask("azure", None, no_strict_tools).report;
    assert_eq!((report.fails(), report.refuses_tools(), report.entry), (Some(true), true, None));
    assert_eq!(ask("azure", None, terse).report.fails(), Some(false));
}

#[test]
fn one_bad_answer_changes_no_entry() {
    let failed = |error: Value| {
        format!("data: {}\n\n", json!({"type": "response.failed", "response": {"id": "r", "error": error}}))
    };
    let limited = json!({"code": "rate_limit_exceeded", "message": "Slow down."});
    let bad_answers = [
        reply(200, failed(limited.clone())),
        reply(200, failed(json!({"code": "server_error", "message": RIDDLE}))),
        reply(
            200,
            failed(Value::Null)
                + &format!("event: error\ndata: {}\n\n", json!({"type": "error", "error": limited})),
        ),
        error(400, "Previous response with id 'r' not found."),
        error(400, RIDDLE),
        error(500, RIDDLE),
    ];
    let entry = Entry { mapping: Mapping::onto(&THREE), ..full("azure") };
    for bad in bad_answers {
        let mut once = Some(bad.clone());
        let respond = |asked: &Asked| once.take_if(|_| is_second_turn(asked)).unwrap_or_else(|| terse(asked));
        let ran = ask("azure", Some(&entry), respond);
        assert_eq!(
            (ran.report.fails(), ran.report.entry.as_ref(), &ran.waits[..]),
            (Some(false), Some(&entry), &[1][..]),
            "{bad:?}"
        );

        // Anywhere else in the run it may leave the verdict open, and must not make it a wrong one.
        for at in 0..24 {
            let mut count = 0;
            let respond = |asked: &Asked| {
                count += 1;
                if count == at + 1 { bad.clone() } else { terse(asked) }
            };
            let report = ask("azure", Some(&entry), respond).report;
            assert!(report.fails() != Some(true) && report.change().is_none(), "request {at}: {bad:?}");
        }
    }
}

#[test]
fn one_lost_answer_changes_no_new_entry() {
    let expected = ask("azure", None, terse).report.entry;
    let cut = reply(200, r#"data: {"choices":[],"prompt_filter_results":[]}"#);
    for lost in [Err(NetworkFailure::Broken), Err(NetworkFailure::Timeout), error(503, "Busy"), cut] {
        // The very first answer decides whether the endpoint is there at all.
        for at in 2..=25 {
            let mut count = 0;
            let respond = |asked: &Asked| {
                count += 1;
                if count == at { lost.clone() } else { terse(asked) }
            };
            assert_eq!(ask("azure", None, respond).report.entry, expected, "request {at}: {lost:?}");
        }
    }
}

#[test]
fn no_entry_rests_on_an_effort_that_never_got_an_answer() {
    for lost in [error(429, "Slow down"), Err(NetworkFailure::Broken), error(503, "Busy")] {
        let respond = |asked: &Asked| {
            if asked.tools && asked.effort == Some(High) { lost.clone() } else { terse(asked) }
        };
        let report = ask("azure", None, respond).report;
        assert_eq!((report.no_fit, report.result()), (Some(NoFit::Unanswered), "not settled"), "{lost:?}");
    }
}

#[test]
fn an_endpoint_that_starts_to_reject_everything_has_rejected_no_effort() {
    for last_good in 4..20 {
        let mut count = 0;
        let respond = |asked: &Asked| {
            count += 1;
            if count > last_good { error(400, RIDDLE) } else { keeping(asked) }
        };
        assert_eq!(ask("azure", Some(&full("azure")), respond).report.change(), None, "{last_good}");
    }
}

#[test]
fn a_key_that_may_use_only_chat_completions_gets_an_entry_there() {
    let respond =
        |asked: &Asked| if asked.transport == Responses { error(403, RIDDLE) } else { terse(asked) };
    assert_eq!(ask("azure", Some(&full("azure")), respond).report.entry.unwrap().transports, [Chat]);
}

#[test]
fn a_first_turn_that_is_lost_for_good_is_replaced_by_another() {
    let mut stored = 0;
    let respond = |asked: &Asked| {
        stored += usize::from(asked.body["store"] == true);
        if is_second_turn(asked) && stored == 1 {
            error(404, "Response with id r not found")
        } else {
            terse(asked)
        }
    };
    let report = ask("azure", None, respond).report;
    assert_eq!(report.findings.chains(&report.plan), Some(true));
}

#[test]
fn a_model_that_needs_responses_on_a_server_that_keeps_none_gets_its_entry_with_store_off() {
    let rejections: [fn(&Asked) -> bool; 2] = [is_second_turn, |asked| asked.body["store"] == true];
    for is_rejected in rejections {
        let respond = |asked: &Asked| match is_rejected(asked) || (asked.tools && asked.transport == Chat) {
            true => error(400, RIDDLE),
            false => terse(asked),
        };
        let report = ask("openai", None, respond).report;
        assert!(report.needs_store_off() && report.conclusion().contains("\"store\": false"));
        assert_eq!((report.fails(), report.entry.unwrap().transport(true, None)), (Some(true), Responses));
    }
}

#[test]
fn clamps_stay_and_what_the_deployment_takes_beyond_them_is_offered() {
    let entry = Entry { mapping: Mapping::onto(&THREE), ..full("openai") };
    let report = ask("openai", Some(&entry), |asked| takes(asked, &Effort::ALL[..4])).report;
    assert_eq!((report.change(), report.unsent()), (None, vec![Xhigh]));
    assert_eq!(report.entry_sending_all().unwrap().mapping, Mapping::onto(&Effort::ALL[..4]));
}
