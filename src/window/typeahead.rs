//! Keeps quick typing in order.
//!
//! egui shows all of a frame's input to every field that has the focus at any point of that frame. If "a",
//! Tab and "b" all arrive during one slow frame, either letter could land in the wrong field, or in both. So
//! an event that may move the focus, such as Enter, Tab or a shortcut, never shares its frame with typing.

use egui::{Context, Event, Key};

use crate::base::text::decode;

/// An egui plugin that holds input events back, and lets them through over several frames.
#[derive(Default)]
pub struct Typeahead {
    /// The events that egui hasn't seen yet, oldest first.
    held: Vec<Event>,
    /// Set if the last frame may have moved the focus. That takes one more frame, which gets no input.
    is_settling: bool,
}

impl egui::Plugin for Typeahead {
    fn debug_name(&self) -> &'static str {
        "Typeahead"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        for event in &mut input.events {
            // What is copied out of a file can bring its byte-order mark along.
            if let Event::Paste(text) = event {
                *text = decode(text.as_bytes()).text.into_owned();
            }
        }
        self.pace(ctx, &mut input.events);
    }
}

impl Typeahead {
    /// Holds the input back for one more pass, while the focus is on its way into a dialog or out of one.
    pub fn wait(ctx: &Context) {
        ctx.with_plugin(|typeahead: &mut Self| typeahead.is_settling = true);
    }

    /// Replaces the events that have just arrived with those that this frame may have.
    fn pace(&mut self, ctx: &Context, events: &mut Vec<Event>) {
        self.held.append(events);
        if self.is_settling {
            self.is_settling = false;
        } else {
            let count = self.events_for_next_frame();
            events.extend(self.held.drain(..count));
            self.is_settling = events.last().is_some_and(moves_focus);
        }
        if self.is_settling || !self.held.is_empty() {
            ctx.request_repaint();
        }
    }

    /// How many of the held events can share a frame.
    fn events_for_next_frame(&self) -> usize {
        let mut has_typed = false;
        for (index, event) in self.held.iter().enumerate() {
            // Typing has to land before the focus can move.
            if has_typed && (moves_focus(event) || is_button_press(event)) {
                return index;
            }
            // The focus has to arrive before anything else happens.
            if moves_focus(event) {
                return index + 1;
            }
            has_typed |= is_typing(event);
        }
        self.held.len()
    }
}

fn is_typing(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) | Event::Key { pressed: true, .. }
    )
}

/// A text field takes the focus as soon as the button goes down. It has it within that frame, so typing may
/// follow at once.
fn is_button_press(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: true, .. })
}

/// Whether the focus may be elsewhere in the next frame. A button acts when the pointer is released, and may
/// open a dialog then.
fn moves_focus(event: &Event) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command
                || matches!(key, Key::Tab | Key::Enter | Key::Escape)
                || (Key::F1..=Key::F35).contains(key)
        }
        Event::PointerButton { pressed: false, .. } => true,
        _ => false,
    }
}

#[cfg(test)]
#[test]
fn a_tab_or_a_press_shares_no_frame_with_text() {
    let modifiers = egui::Modifiers::NONE;
    let tab = Event::Key { key: Key::Tab, physical_key: None, pressed: true, repeat: false, modifiers };
    let button = egui::PointerButton::Primary;
    let press = Event::PointerButton { pos: egui::Pos2::ZERO, button, pressed: true, modifiers };
    let a = Event::Text("a".into());
    let b = Event::Text("b".into());

    let mut typeahead = Typeahead::default();
    let mut events = vec![a.clone(), tab.clone(), b.clone(), press.clone()];
    let mut frames = Vec::new();
    for _ in 0..5 {
        typeahead.pace(&Context::default(), &mut events);
        frames.push(std::mem::take(&mut events));
    }
    assert_eq!(frames, [vec![a], vec![tab], vec![], vec![b], vec![press]]);
}
