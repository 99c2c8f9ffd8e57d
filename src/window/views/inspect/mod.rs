//! The Inspect page.

mod compare;
mod deuz;
mod deuz_call;
mod eigent;
mod matrix;
mod page;
mod question;
mod trial;

pub use page::show;
