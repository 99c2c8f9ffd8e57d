//! One question put to both engines, answered in words that are ready to draw.

mod answer;
mod chat;
mod deuz_answer;
mod deuz_facts;
mod eigent_answer;
mod fact;
mod headline;
pub mod matrix;
mod outline;
pub mod overrides;
mod question;
mod render;
mod route;
pub mod suggest;
#[cfg(test)]
mod tests;

pub use answer::Answer;
pub use deuz_answer::{ClampRow, DeuzAnswer};
pub use eigent_answer::{Digest, EigentAnswer, Request};
pub use fact::{Fact, Group, Tone};
pub use question::Question;
pub use route::{Route, providers};
