//! The Inspect page, where the user asks what Eigent or the Deuz SDK would send to a model. Start with
//! `page`, which lays out the other parts.

mod answer_pane;
mod caveats;
mod compare;
mod deuz;
mod deuz_call;
mod eigent;
mod matrix;
mod page;
mod question;
mod tab_bar;
mod trial;

pub use page::show;
