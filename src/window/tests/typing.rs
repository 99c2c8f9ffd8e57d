//! Typing that piles up behind a slow frame must do what it does key by key.
//!
//! egui gives all of a frame's input to the control that had the focus at its start. So the window
//! holds back what is typed after a key that moves the focus.

use eframe::App as _;

use super::*;

fn pressed_with(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn pressed(key: Key) -> Event {
    pressed_with(Modifiers::NONE, key)
}

fn shortcut(key: Key) -> Event {
    pressed_with(Modifiers::COMMAND, key)
}

fn typed(text: &str) -> Event {
    Event::Text(text.to_owned())
}

/// Hands over all the events in one frame, through the hook that eframe calls and the harness doesn't.
fn send_at_once(user: &mut User, events: Vec<Event>) {
    // The hook lets the events that it held back through in later frames.
    let frames = events.len() * 2;
    let context = user.harness.ctx.clone();
    let mut input = egui::RawInput { events, ..Default::default() };

    for _ in 0..frames {
        user.harness.state_mut().raw_input_hook(&context, &mut input);
        user.harness.input_mut().events.append(&mut input.events);
        user.step();
    }
    user.settle();
}

/// Sends the events to one window one by one, and to another all at once. Checks that both end with the
/// same open text and the same saved file, and returns the open text.
fn text_at_either_pace(events: Vec<Event>) -> String {
    let (slow_machine, mut slow_user) = open(TEAM);
    for event in &events {
        slow_user.send(event.clone());
    }

    let (quick_machine, mut quick_user) = open(TEAM);
    send_at_once(&mut quick_user, events);

    assert_eq!(quick_user.text(), slow_user.text());
    assert_eq!(quick_machine.read("a.json"), slow_machine.read("a.json"));
    quick_user.text().to_owned()
}

/// An entry's platform and model, as they are laid out in [`TEAM`].
fn written_names(platform: &str, model: &str) -> String {
    format!("{platform:?},\n      \"model_type\": {model:?}")
}

#[test]
fn a_search_does_not_spill_into_the_field_that_enter_moves_to() {
    let add_deployment = shortcut(Key::R);
    let save = shortcut(Key::S);

    let edited = text_at_either_pace(vec![
        add_deployment,
        typed("north"),
        pressed(Key::Enter),
        typed("azure"),
        pressed(Key::Enter),
        typed("gpt-6-luna"),
        pressed(Key::Enter),
        save,
    ]);

    assert!(edited.contains(r#""model_type": "north""#));
}

#[test]
fn a_filter_and_two_fields_each_get_their_own_text() {
    let find = shortcut(Key::F);
    let rename = pressed(Key::F2);
    let previous_field = pressed_with(Modifiers::SHIFT, Key::Tab);
    let select_all = shortcut(Key::A);

    let edited = text_at_either_pace(vec![
        find,
        typed("team-batch"),
        pressed(Key::Enter),
        rename,
        typed("night"),
        previous_field,
        select_all,
        typed("openai"),
    ]);

    let old_names = written_names("azure", "team-batch");
    let new_names = written_names("openai", "night");
    assert_eq!(edited, TEAM.replace(&old_names, &new_names));
    assert_ne!(edited, TEAM);
}

#[test]
fn what_is_typed_right_after_f2_goes_into_the_name() {
    let (_machine, mut user) = open(TEAM);
    user.click("azure / team-batch");

    // All three arrive in one frame, as they would after a slow one.
    user.harness.input_mut().events = vec![pressed(Key::F2), typed("ni"), typed("ght")];
    user.settle();
    user.settle();

    assert_eq!(user.text(), TEAM.replace("\"team-batch\"", "\"night\""));
}

#[test]
fn an_edit_to_a_very_long_value_changes_only_what_it_touches() {
    let long_revision = "name-".repeat(1000);
    let (_machine, mut user) = open(TEAM.replace("team-batch-1", &long_revision));
    user.click("azure / team-batch");
    user.control("Revision").focus();
    user.settle();

    user.press(Key::End);
    user.press(Key::Backspace);

    let without_last_character = &long_revision[..long_revision.len() - 1];
    assert_eq!(user.text(), TEAM.replace("team-batch-1", without_last_character));
}

#[test]
fn what_is_typed_into_an_opening_dialog_stays_out_of_the_field_behind_it() {
    let rename = pressed(Key::F2);
    let add_deployment = shortcut(Key::R);

    let edited = text_at_either_pace(vec![rename, add_deployment, typed("north")]);

    assert_eq!(edited, TEAM);
}
