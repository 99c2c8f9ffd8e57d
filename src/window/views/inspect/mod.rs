//! The Inspect page.

mod compare;
mod deuz;
mod eigent;
mod matrix;
mod page;
mod question;
mod trial;

pub use page::show;
