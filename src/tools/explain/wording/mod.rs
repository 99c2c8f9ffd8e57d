//! Every sentence of Explain. The customer reads the reply, and only the engineer the labels and notes.

mod advice;
mod json;
mod labels;
mod reply;
mod requests;
mod steps;
mod why;
