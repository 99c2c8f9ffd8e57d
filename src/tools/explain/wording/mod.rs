//! Explain's sentences, but for those in `causes.toml`. The customer reads the reply, and only the engineer the labels and notes.

mod catalog;
mod json;
mod labels;
mod reply;
mod requests;
mod steps;
mod why;
