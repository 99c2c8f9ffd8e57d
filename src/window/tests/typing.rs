//! Typing that piles up behind a slow frame must do what it does key by key.

use eframe::App as _;

use super::*;

fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn text(text: &str) -> Event {
    Event::Text(text.to_owned())
}

/// Hands over all the events in one frame, through the hook that eframe calls and the harness does not.
fn burst(user: &mut User, events: Vec<Event>) {
    let (frames, ctx) = (events.len() * 2, user.harness.ctx.clone());
    let mut input = egui::RawInput { events, ..Default::default() };
    for _ in 0..frames {
        user.harness.state_mut().raw_input_hook(&ctx, &mut input);
        user.harness.input_mut().events.append(&mut input.events);
        user.step();
    }
    user.settle();
}

/// The window's text and the file's after these events, which must not depend on their pace.
fn after(events: Vec<Event>) -> [String; 2] {
    let (slow_machine, mut slow) = open(TEAM);
    events.iter().for_each(|event| slow.send(event.clone()));
    let (quick_machine, mut quick) = open(TEAM);
    burst(&mut quick, events);
    let texts = [quick.text().to_owned(), quick_machine.read("a.json")];
    assert_eq!(texts, [slow.text().to_owned(), slow_machine.read("a.json")]);
    texts
}

#[test]
fn a_search_does_not_spill_into_the_field_that_enter_moves_to() {
    let [register, save] = [Key::R, Key::S].map(|letter| key(Modifiers::COMMAND, letter));
    let enter = || key(Modifiers::NONE, Key::Enter);
    let [edited, _] = after(vec![
        register,
        text("north"),
        enter(),
        text("azure"),
        enter(),
        text("gpt-6-luna"),
        enter(),
        save,
    ]);
    assert!(edited.contains(r#""model_type": "north""#));
}

#[test]
fn a_filter_and_two_fields_each_get_their_own_text() {
    let [find, all] = [Key::F, Key::A].map(|letter| key(Modifiers::COMMAND, letter));
    let (enter, back) = (key(Modifiers::NONE, Key::Enter), key(Modifiers::SHIFT, Key::Tab));
    let [edited, _] = after(vec![
        find,
        text("team-batch"),
        enter,
        key(Modifiers::NONE, Key::F2),
        text("night"),
        back,
        all,
        text("openai"),
    ]);
    let names = |platform, model| format!("{platform:?},\n      \"model_type\": {model:?}");
    assert_eq!(edited, TEAM.replace(&names("azure", "team-batch"), &names("openai", "night")));
    assert_ne!(edited, TEAM);
}

#[test]
fn what_is_typed_right_after_f2_goes_into_the_name() {
    let (_machine, mut user) = open(TEAM);
    user.click("azure / team-batch");
    let f2 = Event::Key {
        key: Key::F2,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    // All in one frame, as after a slow one.
    user.harness.input_mut().events = vec![f2, Event::Text("ni".into()), Event::Text("ght".into())];
    user.settle();
    user.settle();
    assert_eq!(user.text(), TEAM.replace("\"team-batch\"", "\"night\""));
}

#[test]
fn an_edit_to_a_very_long_value_changes_only_what_it_touches() {
    let long = "name-".repeat(1000);
    let (_machine, mut user) = open(TEAM.replace("team-batch-1", &long));
    user.click("azure / team-batch");
    user.control("Revision").focus();
    user.settle();
    user.press(Key::End);
    user.press(Key::Backspace);
    assert_eq!(user.text(), TEAM.replace("team-batch-1", &long[..long.len() - 1]));
}

#[test]
fn what_is_typed_into_an_opening_dialog_stays_out_of_the_field_behind_it() {
    let rename = key(Modifiers::NONE, Key::F2);
    let [edited, _] = after(vec![rename, key(Modifiers::COMMAND, Key::R), text("north")]);
    assert_eq!(edited, TEAM);
}
