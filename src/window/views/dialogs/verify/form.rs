//! An address and a key for each list or platform, and what would be sent there.

use egui::Ui;

use super::super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::sentence;
use crate::tools::verify::{self, TargetError};
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::window::state::{Action, KeySource, Scene, TypedEndpoint, Verification};
use crate::window::theme::{CONTROL_HEIGHT, column};
use crate::window::widgets::{
    Button, Callout, Checkbox, Icon, TextField, control_row, copy_button, line, menu, menu_item, muted, note,
    prose, section, segmented, select_all, sides, stable_ids,
};

pub fn show(ui: &mut Ui, scene: &Scene, verification: &mut Verification, shell: &Shell) {
    if let Err(why) = &verification.proxy_variables {
        Callout::new(Tone::Bad, sentence(why)).show(ui);
        return shell.close(ui);
    }
    let is_alone = verification.endpoints.len() == 1;
    let errors = verification.errors(scene);
    if let ([Some(error)], true) = (&errors[..], is_alone)
        && error.is_final()
    {
        Callout::new(Tone::Warn, error.to_string()).show(ui);
        return shell.close(ui);
    }
    prose(
        ui,
        muted(
            "Asks each deployment what Eigent would ask it. This is the only part of Modelcap that uses the network.",
        ),
    );
    shell.body(ui, |ui| {
        for (at, (endpoint, error)) in verification.endpoints.iter_mut().zip(&errors).enumerate() {
            let label = endpoint.label();
            // Each field's name must be the only one of its kind.
            let of = if is_alone { String::new() } else { format!(" for {label}") };
            if !is_alone {
                section(ui, &label);
            }
            if !error.as_ref().is_some_and(TargetError::is_final) {
                stable_ids(ui, &label, |ui| {
                    address(ui, scene, endpoint, &of, shell.is_fresh && at == 0);
                    key(ui, endpoint, &of);
                });
            }
            match error {
                Some(error) if error.is_final() || !endpoint.target.url.trim().is_empty() => {
                    note(ui, Tone::Bad, error.to_string())
                }
                Some(_) if is_alone => note(ui, Tone::Neutral, "Nothing is sent until you say so."),
                Some(_) => note(ui, Tone::Neutral, "Without an address, these are left out."),
                None => {}
            }
            if *error == Some(TargetError::PlainHttp) || endpoint.target.allows_http {
                Checkbox::new(&format!("Send the key{of} unencrypted anyway"))
                    .show(ui, &mut endpoint.target.allows_http);
            }
        }
    });
    let plans = verification.plans(scene);
    let ready: Vec<_> = plans.iter().flatten().collect();
    if !ready.is_empty() {
        Callout::new(Tone::Accent, verify::notice(&ready)).show(ui);
    }
    let curl = |ui: &mut Ui| {
        copy_button(ui, Button::new("Copy as curl commands").quiet().enabled(!ready.is_empty()), || {
            verification.curl(scene).to_string()
        })
    };
    // Enter in a field starts nothing.
    shell.footer(ui, curl, |ui| {
        let label =
            if ready.is_empty() { "Send".into() } else { Shown::from("Send to ") + &verify::hosts(&ready) };
        shell
            .out
            .button(ui, Button::new(label).primary().enabled(!ready.is_empty()), || Action::StartVerifying);
        shell.cancel(ui);
    });
}

fn address(ui: &mut Ui, scene: &Scene, endpoint: &mut TypedEndpoint, of: &str, takes_focus: bool) {
    let (is_azure, name) = (endpoint.target.platform.eq_ignore_ascii_case("azure"), format!("URL{of}"));
    let earlier: Vec<_> = scene
        .machine
        .settings
        .endpoints
        .iter()
        .filter(|it| it.platform == endpoint.target.platform)
        .collect();
    let mut recalled = None;
    let url = |ui: &mut Ui| {
        let hint = if is_azure {
            "https://NAME.openai.azure.com"
        } else {
            "As in Eigent's settings, such as https://HOST/v1"
        };
        let field = TextField::new("verify", &name).hint(hint);
        if takes_focus {
            select_all(ui, field.id(), &endpoint.target.url);
        }
        // A yes to plain http was for the address that it was given to.
        endpoint.target.allows_http &= !field.show(ui, &mut endpoint.target.url).changed();
    };
    let history = |ui: &mut Ui| {
        if earlier.len() > 1 {
            menu(ui, Button::icon_only(Icon::ChevronDown, format!("Earlier addresses{of}")), |ui| {
                recalled = earlier.iter().filter(|it| menu_item(ui, &Shown::id(&it.url), "", None)).last();
            });
        }
    };
    control_row(ui, "URL", "The API's address, as in Eigent's settings for this model", |ui| {
        line(ui, CONTROL_HEIGHT, |ui| sides(ui, url, history))
    });
    recalled.into_iter().for_each(|earlier| endpoint.recall(earlier));
    if is_azure {
        control_row(ui, "API version", "Azure's API version, as in Eigent's settings for this model", |ui| {
            let name = format!("API version{of}");
            let field = TextField::new("verify", &name).hint(AZURE_RESPONSES_VERSION);
            field.width(column::WIDE_FIELD).show(ui, &mut endpoint.target.api_version)
        });
    }
}

fn key(ui: &mut Ui, endpoint: &mut TypedEndpoint, of: &str) {
    control_row(ui, "Key", "The API key. It goes only to this address, and is never stored.", |ui| {
        line(ui, CONTROL_HEIGHT, |ui| {
            let sources = [(KeySource::Typed, "Typed"), (KeySource::Variable, "From a variable")];
            endpoint.key_source = segmented(ui, &format!("Key{of}"), &endpoint.key_source, &sources)
                .unwrap_or(endpoint.key_source);
            match endpoint.key_source {
                KeySource::Typed => TextField::new("verify", &format!("API key{of}"))
                    .secret()
                    .hint("Never stored. A local server may need none")
                    .show(ui, &mut endpoint.key),
                KeySource::Variable => TextField::new("verify", &format!("Name of the variable{of}"))
                    .hint("Such as AZURE_OPENAI_API_KEY")
                    .show(ui, &mut endpoint.key_variable),
            }
        });
        endpoint.key_error.iter().for_each(|error| note(ui, Tone::Bad, error));
    });
}
