//! Keeps quick typing in order.
//!
//! egui hands all of a frame's input to whatever had the focus at its start. After a slow frame, the text that
//! follows a shortcut or a Tab would land in the field that was being left, and so in the document.

use egui::{Context, Event, Key};

#[derive(Default)]
pub struct Typeahead {
    held: Vec<Event>,
    /// The last frame may have moved the focus, which takes one more to settle.
    is_settling: bool,
}

impl Typeahead {
    pub fn pace(&mut self, ctx: &Context, events: &mut Vec<Event>) {
        let moves_focus = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                modifiers.command || matches!(key, Key::Tab | Key::Enter | Key::Escape | Key::F8)
            }
            _ => matches!(event, Event::PointerButton { pressed: false, .. }),
        };
        self.held.append(events);
        if !std::mem::take(&mut self.is_settling) {
            let cut = self.held.iter().position(moves_focus);
            self.is_settling = cut.is_some();
            events.extend(self.held.drain(..cut.map_or(self.held.len(), |at| at + 1)));
        }
        if self.is_settling || !self.held.is_empty() {
            ctx.request_repaint();
        }
    }
}

#[cfg(test)]
#[test]
fn text_after_a_tab_waits_until_the_focus_has_moved() {
    let tab = Event::Key {
        key: Key::Tab,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    let [a, b] = ["a", "b"].map(|text| Event::Text(text.into()));
    let mut typeahead = Typeahead::default();
    let frames = [vec![a.clone(), tab.clone(), b.clone()], vec![], vec![]].map(|mut events| {
        typeahead.pace(&Context::default(), &mut events);
        events
    });
    assert_eq!(frames, [vec![a, tab], vec![], vec![b]]);
}
