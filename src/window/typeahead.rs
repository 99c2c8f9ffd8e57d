//! Keeps quick typing in order.
//!
//! egui shows all of a frame's input to every field that has the focus at any point of that frame. After a slow
//! frame, the text on either side of an Enter, a Tab or a shortcut could land in the wrong field, or in both.
//! So an event that may move the focus never shares its frame with typing.

use egui::{Context, Event, Key};

use crate::base::text::decode;

#[derive(Default)]
pub struct Typeahead {
    held: Vec<Event>,
    /// The last frame may have moved the focus, which takes one more to settle.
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

    fn pace(&mut self, ctx: &Context, events: &mut Vec<Event>) {
        self.held.append(events);
        if !std::mem::take(&mut self.is_settling) {
            let count = self.next_frame();
            events.extend(self.held.drain(..count));
            self.is_settling = events.last().is_some_and(moves_focus);
        }
        if self.is_settling || !self.held.is_empty() {
            ctx.request_repaint();
        }
    }

    /// How many of the held events can share a frame.
    fn next_frame(&self) -> usize {
        let mut has_typed = false;
        for (at, event) in self.held.iter().enumerate() {
            // A text field takes the focus on the press already.
            if has_typed && (moves_focus(event) || matches!(event, Event::PointerButton { .. })) {
                return at;
            }
            if moves_focus(event) {
                return at + 1;
            }
            has_typed |= matches!(
                event,
                Event::Text(_)
                    | Event::Paste(_)
                    | Event::Cut
                    | Event::Ime(_)
                    | Event::Key { pressed: true, .. }
            );
        }
        self.held.len()
    }
}

fn moves_focus(event: &Event) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command
                || matches!(key, Key::Tab | Key::Enter | Key::Escape)
                || (Key::F1..=Key::F35).contains(key)
        }
        _ => matches!(event, Event::PointerButton { pressed: false, .. }),
    }
}

#[cfg(test)]
#[test]
fn a_tab_or_a_press_shares_no_frame_with_text() {
    let modifiers = egui::Modifiers::NONE;
    let tab = Event::Key { key: Key::Tab, physical_key: None, pressed: true, repeat: false, modifiers };
    let button = egui::PointerButton::Primary;
    let press = Event::PointerButton { pos: egui::Pos2::ZERO, button, pressed: true, modifiers };
    let [a, b] = ["a", "b"].map(|text| Event::Text(text.into()));
    let mut typeahead = Typeahead::default();
    let mut arriving = vec![a.clone(), tab.clone(), b.clone(), press.clone()];
    let frames = [(); 5].map(|()| {
        typeahead.pace(&Context::default(), &mut arriving);
        std::mem::take(&mut arriving)
    });
    assert_eq!(frames, [vec![a], vec![tab], vec![], vec![b], vec![press]]);
}
