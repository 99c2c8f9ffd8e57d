//! Tests of every workflow, through the real widgets.
//!
//! A test sets up a [`Machine`], which is a temporary home folder, and starts the window on it. That gives a
//! [`User`], who clicks and types as a person would and reads the screen as a screen reader would.

// What the tests share.
mod checks;
mod fixtures;
mod inspect_page;
mod machine;
mod user;

mod applying;
mod editing;
mod explaining;
mod files;
mod fleet;
mod history;
mod importing;
mod inspecting;
mod looks;
mod newcomer;
mod outside;
mod overriding;
mod reach;
mod recovery;
mod registering;
mod releases;
mod resume;
mod safety;
mod typing;
#[cfg(feature = "verify")]
mod verifying;

// A test file gets all of these with `use super::*`.
use std::time::Duration;

use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, Node};

use self::fixtures::{BASE, EDITED, KEY, built_in, revised};
use self::machine::{Machine, open};
use self::user::User;
use crate::catalog::document::tests::{OVERRIDE, TEAM};
