//! Verify: the address and the key, then the endpoint's answers beside what the entry claims.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::verify::{self, Level, Probe, ProbeVerdict, TargetError, VerifyReport};
use crate::upstream::eigent::Effort;
use crate::window::state::{Action, Destination, KeySource, Scene, Verification};
use crate::window::theme::{
    CAPTION, CONTROL_HEIGHT, CONTROL_RADIUS, SMALL, colors, column, dialog_width, space,
};
use crate::window::views::actions::redraw;
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Callout, Checkbox, Icon, TextField, caption, cell, control_row, copy_button, elided, line, mono,
    muted, note, progress, prose, section, segmented, select_all, strong,
};

pub fn show(ui: &mut Ui, scene: &Scene, verification: &mut Verification, shell: &Shell) {
    shell.heading(ui, dialog_width::REPORT, &format!("Verify {}", verification.scope.shown()));
    match verification.report(scene) {
        Some(report) => answers(ui, scene, verification, &report, shell),
        None => form(ui, verification, shell),
    }
}

fn form(ui: &mut Ui, verification: &mut Verification, shell: &Shell) {
    if let Err(
        error @ (TargetError::NoEntryHelps(_)
        | TargetError::Converse
        | TargetError::NotEstablished
        | TargetError::UnknownPlatform { .. }
        | TargetError::Model),
    ) = verification.plan()
    {
        Callout::new(Tone::Warn, error.to_string()).show(ui);
        return shell.close(ui);
    }
    prose(
        ui,
        muted(
            "Asks the deployment itself which efforts it accepts, on which transports. This is the only part of Modelcap that uses the network.",
        ),
    );
    address(ui, verification, shell);
    key(ui, verification);
    let plan = verification.plan();
    match &plan {
        Ok(plan) => Callout::new(Tone::Accent, plan.notice()).show(ui),
        Err(_) if verification.settings.url.trim().is_empty() => {
            note(ui, Tone::Neutral, "Nothing is sent until you say so.")
        }
        Err(error) => note(ui, Tone::Bad, error.to_string()),
    }
    if plan == Err(TargetError::PlainHttp) || verification.settings.allows_http {
        Checkbox::new("Send the key unencrypted anyway").show(ui, &mut verification.settings.allows_http);
    }
    let curl = |ui: &mut Ui| {
        let button = Button::new("Copy as curl commands").quiet().enabled(plan.is_ok());
        copy_button(ui, button, || plan.iter().map(|plan| verification.curl(plan).to_string()).collect());
    };
    // Enter in a field starts nothing.
    shell.footer(ui, curl, |ui| {
        let label = plan.as_ref().map_or("Send".to_owned(), |plan| format!("Send to {}", plan.target.host));
        shell.button(ui, Button::new(&label).primary().enabled(plan.is_ok()), Action::StartVerifying);
        shell.cancel(ui);
    });
}

fn address(ui: &mut Ui, verification: &mut Verification, shell: &Shell) {
    let (settings, is_azure) = (&mut verification.settings, &*verification.scope.platform == "azure");
    control_row(ui, "URL", |ui| {
        let hint = if is_azure {
            "https://NAME.openai.azure.com"
        } else {
            "As in Eigent's settings, such as https://HOST/v1"
        };
        let field = TextField::new("verify", "URL").hint(hint);
        if shell.is_fresh {
            select_all(ui, field.id(), &settings.url);
        }
        // A yes to plain http was for the address that it was given to.
        settings.allows_http &= !field.show(ui, &mut settings.url).changed();
    });
    if is_azure {
        control_row(ui, "API version", |ui| {
            let field =
                TextField::new("verify", "API version").hint(crate::upstream::camel::AZURE_RESPONSES_VERSION);
            field.width(column::WIDE_FIELD).show(ui, &mut settings.api_version)
        });
    }
}

fn key(ui: &mut Ui, verification: &mut Verification) {
    control_row(ui, "Key", |ui| {
        line(ui, CONTROL_HEIGHT, |ui| {
            let sources = [(KeySource::Typed, "Typed"), (KeySource::Variable, "From a variable")];
            verification.key_source =
                segmented(ui, "Key", &verification.key_source, &sources).unwrap_or(verification.key_source);
            match verification.key_source {
                KeySource::Typed => TextField::new("verify", "API key")
                    .secret()
                    .hint("Never stored. A local server may need none")
                    .show(ui, &mut verification.key),
                KeySource::Variable => TextField::new("verify", "Name of the variable")
                    .hint("Such as AZURE_OPENAI_API_KEY")
                    .show(ui, &mut verification.key_variable),
            }
        });
        verification.key_error.iter().for_each(|error| note(ui, Tone::Bad, error));
    });
}

fn answers(
    ui: &mut Ui,
    scene: &Scene,
    verification: &mut Verification,
    report: &VerifyReport,
    shell: &Shell,
) {
    let findings = &report.findings;
    let fitting = verification.fitting(scene);
    let preview = fitting.as_ref().filter(|_| matches!(verification.destination, Destination::Document));
    let preview = preview.map(|(_, proposal)| scene.preview(proposal));
    shell.body(ui, |ui| {
        if findings.has_ended {
            let tone = report.fails().map_or(Tone::Warn, |fails| if fails { Tone::Bad } else { Tone::Good });
            Callout::new(tone, report.headline()).show(ui);
        }
        grid(ui, report);
        if findings.has_ended {
            report.notes().iter().for_each(|text| note(ui, Tone::Neutral, text));
            section(ui, "The entry");
            prose(ui, report.conclusion());
            match &preview {
                Some(Ok(preview)) if !preview.changes_nothing => resume::preview(ui, preview),
                Some(Err(refusal)) => note(ui, Tone::Bad, refusal.to_string()),
                _ => {}
            }
        }
    });
    if !findings.has_ended {
        return running(ui, verification, report, shell);
    }
    let is_change =
        preview.map_or(fitting.is_some(), |preview| preview.is_ok_and(|preview| !preview.changes_nothing));
    let left = |ui: &mut Ui| {
        copy_button(ui, Button::new("Copy as Markdown"), || {
            crate::base::report::written(
                &report.blocks(crate::base::report::Markup::Markdown, verify::today()),
                crate::base::report::Markup::Markdown,
            )
            .to_string()
        });
        if Button::new("Back").icon(Icon::ArrowLeft).quiet().clicked(ui) {
            verification.attempt = None;
            redraw(ui);
        }
    };
    shell.footer(ui, left, |ui| {
        if is_change {
            shell.button(ui, Button::new("Take the entry that fits").primary(), Action::Confirm);
        }
        shell.button(ui, Button::new("Close"), Action::Dismiss);
    });
}

fn running(ui: &mut Ui, verification: &mut Verification, report: &VerifyReport, shell: &Shell) {
    let label = match verification.attempt.as_ref().and_then(|attempt| attempt.waiting) {
        Some(pause) => format!("The endpoint asks for a pause of {} s…", pause.as_secs()),
        None => format!("{} of {} answered…", report.findings.answers.len(), report.findings.planned),
    };
    shell.footer(
        ui,
        |ui| progress(ui, &label),
        |ui| {
            if Button::new("Cancel").name("Cancel the requests").clicked(ui) {
                verification.cancel();
                redraw(ui);
            }
        },
    );
}

fn grid(ui: &mut Ui, report: &VerifyReport) {
    let columns = report.plan.columns();
    let width = ((ui.available_width() - column::BADGE - space::PANEL) / columns.len() as f32 - space::TIGHT)
        .floor()
        .min(column::WIDE_FIELD);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::CELLS);
        for is_first in [true, false] {
            line(ui, space::PAGE, |ui| {
                ui.add_space(column::BADGE + space::GROUP);
                for column in &columns {
                    let tools = if column.tools { "with tools" } else { "no tools" };
                    cell(ui, width, |ui| {
                        elided(ui, if is_first { strong(column.transport.label()) } else { caption(tools) })
                    });
                }
            });
        }
        for level in Effort::ALL.map(Level::Effort).into_iter().chain([Level::Nonsense]) {
            line(ui, CONTROL_HEIGHT, |ui| {
                cell(ui, column::BADGE, |ui| {
                    ui.label(if level == Level::Nonsense { muted("nonsense") } else { mono(level.as_str()) })
                });
                columns.iter().for_each(|&column| answer_cell(ui, report, Probe { column, level }, width));
            });
        }
    });
    prose(
        ui,
        caption(
            "“claimed” marks what Eigent sends with the entry as it is. Accepted means no more than that the request was not refused.",
        ),
    );
}

fn answer_cell(ui: &mut Ui, report: &VerifyReport, probe: Probe, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
    let (verdict, is_claimed) = (report.findings.verdict(probe), report.claims.contains(&probe));
    let tone = match (verdict, probe.level) {
        (None, Level::Nonsense) => return,
        (Some(ProbeVerdict::Accepted), Level::Nonsense) | (Some(ProbeVerdict::Inconclusive), _) => Tone::Warn,
        (Some(ProbeVerdict::Accepted), _) => Tone::Good,
        (Some(ProbeVerdict::Refused), _) if is_claimed => Tone::Bad,
        _ => Tone::Neutral,
    };
    let word =
        verdict.map_or(if report.findings.has_ended { "not asked" } else { "…" }, ProbeVerdict::as_str);
    let (fill, outline) =
        if tone == Tone::Neutral { (egui::Color32::TRANSPARENT, 1.0) } else { (tone.tint(ui), 0.0) };
    let (painter, padding) = (ui.painter_at(rect), vec2(space::GROUP, 0.0));
    painter.rect(rect, CONTROL_RADIUS, fill, (outline, colors(ui).hairline), egui::StrokeKind::Inside);
    painter.text(rect.left_center() + padding, egui::Align2::LEFT_CENTER, word, SMALL, tone.color(ui));
    if is_claimed {
        painter.text(
            rect.right_center() - padding,
            egui::Align2::RIGHT_CENTER,
            "claimed",
            CAPTION,
            colors(ui).body,
        );
    }
    let name = format!(
        "{} on {}: {word}{}",
        probe.level.as_str(),
        probe.column.label(),
        if is_claimed { ", claimed" } else { "" }
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
    if let Some(answer) = report.findings.answer(probe) {
        response.on_hover_text(Shown::join(
            [answer.advice(&report.plan)].into_iter().chain(answer.words.clone()),
            "\n",
        ));
    }
}
