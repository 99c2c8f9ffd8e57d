//! Shows the errors and warnings of the open file, each with a button for its fix if it has one.
//!
//! They appear in two places: [`panel`] lists them at the bottom of the page, and [`in_form`] puts some of
//! them under the field that they are about.

use egui::{Panel, Ui};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::check::Problem;
use crate::catalog::document::Document;
use crate::upstream::eigent::Scope;
use crate::window::state::{Action, Navigation, Scene};
use crate::window::theme::{PROBLEMS_HEAD_HEIGHT, colors, ends, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{
    Button, Callout, Icon, List, canvas_frame, caption, filled_frame, from_the_right, icon, muted,
    put_last_in_tab_order, row_of_height, strong, wrapped, wrapping_left_and_right,
};

/// The most problems in one place of a form, which has to stay usable even if an entry has thousands.
const MAX_IN_FORM: usize = 6;
/// The largest share of the page's height that the list takes. A longer list scrolls.
const MAX_LIST_SHARE: f32 = 0.35;

pub fn tone(problem: &Problem) -> Tone {
    problem.finding.code.severity().tone()
}

/// Draws the first few of these problems as callouts.
pub fn in_form<'a>(ui: &mut Ui, problems: impl Iterator<Item = &'a Problem>, actions: &Actions) {
    for (index, problem) in problems.enumerate() {
        if index == MAX_IN_FORM {
            ui.label(muted("There are more in the Problems list."));
            break;
        }
        Callout::new(tone(problem), &problem.finding.message).show_with(ui, |ui| {
            if let Some(fix) = &problem.finding.fix {
                let button = Button::new(&fix.label).icon(Icon::Wrench).small();
                actions.button(ui, button, || Action::Fix(problem.clone()));
            }
        });
    }
}

/// Draws the panel at the bottom of the page, if the file has problems. It can be folded down to its header.
pub fn panel(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let report = &scene.session.checked.report;
    if report.problems.is_empty() {
        return;
    }

    // The report lists only so many problems. If the file has more, one last row says how many.
    let problems: Vec<&Problem> = report.by_severity().collect();
    let row_count = if report.unlisted() > 0 { problems.len() + 1 } else { problems.len() };
    let list = List::new("Problems list", row_count).wrapping();

    let is_unfolded = scene.place.shows_problems;
    let list_height =
        if is_unfolded { list.height(ui).min(ui.available_height() * MAX_LIST_SHARE) } else { 0.0 };
    let panel_height = (PROBLEMS_HEAD_HEIGHT + list_height).ceil() + space::HAIR;
    let panel = Panel::bottom("problems")
        .exact_size(panel_height)
        .resizable(false)
        .frame(canvas_frame(0));
    panel.show(ui, |ui| {
        put_last_in_tab_order(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        header(ui, scene, actions);
        if is_unfolded {
            show_list(ui, scene, list, &problems, actions);
        }
    });
}

fn header(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let report = &scene.session.checked.report;
    let total = count(report.errors + report.warnings(), "problem", "problems");
    filled_frame(colors(ui).panel, ends(space::PANEL, space::GROUP)).show(ui, |ui| {
        ui.take_available_width();
        row_of_height(ui, PROBLEMS_HEAD_HEIGHT, |ui| {
            ui.label(strong(total));
            from_the_right(ui, |ui| header_buttons(ui, scene, actions));
        });
    });
}

fn header_buttons(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let chevron = if scene.place.shows_problems { Icon::ChevronDown } else { Icon::ChevronUp };
    menus::icon_button(ui, scene, Command::ToggleProblems, chevron, actions);
    if Command::FixAll.is_enabled(scene) {
        menus::command_button(ui, scene, Command::FixAll, Button::link(Command::FixAll.label()), actions);
    }
}

/// Draws the rows. A click or Enter on one goes to its problem.
fn show_list(ui: &mut Ui, scene: &Scene, list: List, problems: &[&Problem], actions: &Actions) {
    let session = scene.session;
    let response = list.show(ui, |ui, index| match problems.get(index) {
        Some(problem) => problem_row(ui, &session.document, problem, actions),
        None => unlisted_row(ui, session.checked.report.unlisted()),
    });
    if let Some(index) = response.activated
        && let Some(&problem) = problems.get(index)
    {
        actions.push(Navigation::Problem(problem.clone()));
    }
}

/// Draws the last row, about the problems that the report leaves out. Returns its name for a screen reader.
fn unlisted_row(ui: &mut Ui, unlisted_count: usize) -> String {
    let text = format!("And {unlisted_count} more, which show once these are fixed.");
    ui.label(caption(&text));
    text
}

/// Draws one problem. Returns the row's name for a screen reader.
fn problem_row(ui: &mut Ui, document: &Document, problem: &Problem, actions: &Actions) -> String {
    wrapping_left_and_right(
        ui,
        |ui| row_message(ui, document, problem),
        |ui| row_buttons(ui, problem, actions),
    );

    let severity = problem.finding.code.severity().as_str();
    let code = problem.finding.code.as_str();
    let position = problem.position;
    format!("{severity} at {}:{}, {code}: {}", position.line, position.column, problem.finding.message)
}

/// Draws an icon, and a text such as "Line 12, azure/prod-luna-eu: Unknown effort…".
fn row_message(ui: &mut Ui, document: &Document, problem: &Problem) {
    let mut place = Shown::new(format!("Line {}", problem.position.line));
    if document.is_catalog()
        && let Some(scope) = entry_scope(document, problem)
    {
        place = place + ", " + &scope.shown();
    }

    ui.add_space(space::HAIR);
    ui.horizontal_top(|ui| {
        icon(ui, tone(problem).icon(), tone(problem).color(ui));
        wrapped(ui, Shown::labelled(place, &problem.finding.message));
    });
}

/// The platform and model of the entry that a problem is in. `None` if it is in none, or they can't be read.
fn entry_scope<'a>(document: &'a Document, problem: &Problem) -> Option<&'a Scope> {
    // The entries are in the order of the text, so a binary search finds the right one.
    let entries = document.written_entries();
    let index = entries.partition_point(|entry| entry.span.end <= problem.span().start);
    let entry = entries.get(index)?;
    if problem.entry == Some(entry.id) { entry.parsed.scope() } else { None }
}

/// Draws a problem's buttons, from right to left.
fn row_buttons(ui: &mut Ui, problem: &Problem, actions: &Actions) {
    let finding = &problem.finding;
    ui.spacing_mut().item_spacing.x = space::HAIR;

    let help = Button::icon_only(Icon::CircleQuestionMark, "More about this problem")
        .accessible_name(format!("About {}", finding.code.as_str()))
        .small();
    actions.button(ui, help, || Action::Help(finding.code));

    if let Some(fix) = &finding.fix {
        let button = Button::link(&fix.label).accessible_name(format!("Fix: {}", fix.label));
        actions.button(ui, button, || Action::Fix(problem.clone()));
    }
}
