//! The first step of the Verify dialog, which sends small requests to deployments to learn which efforts they
//! take. This form asks for each *endpoint*, which is an address with its key, and says what would be sent
//! there. Nothing is sent until the user presses the Send button.
//!
//! An endpoint serves the deployments of one imported list, or else those of one platform. So for deployments
//! from `east.json` and `west.json`, the form has two sections, each with its own URL and key.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::system::settings::SavedAddress;
use crate::tools::verify::{self, TargetError};
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::window::state::{Action, KeySource, Scene, TypedEndpoint, Verification};
use crate::window::theme::{CONTROL_HEIGHT, column};
use crate::window::views::dialogs::shell::Shell;
use crate::window::widgets::{
    Button, Callout, Checkbox, Icon, TextField, control_row, copy_button, left_and_right, menu, menu_item,
    muted, note, prose, row_of_height, section_heading, segmented, select_all, stable_ids,
};

const EXPLANATION: &str = "Asks each deployment what Eigent would ask it. \
    This is the only part of Modelcap that uses the network.";

/// How one endpoint's fields are placed in the form.
struct Placement {
    /// Whether the form has no other endpoint.
    is_only_endpoint: bool,
    /// The ending of each field's accessible name, such as " for azure", since no two fields may share a
    /// name. It is empty for the only endpoint.
    name_suffix: String,
    /// Whether the endpoint's URL field takes the focus in this pass.
    takes_focus: bool,
}

impl Placement {
    fn of(endpoint: &TypedEndpoint, is_only_endpoint: bool, takes_focus: bool) -> Self {
        let name_suffix = if is_only_endpoint { String::new() } else { format!(" for {}", endpoint.label()) };
        Self { is_only_endpoint, name_suffix, takes_focus }
    }
}

pub fn show(ui: &mut Ui, scene: &Scene, verification: &mut Verification, shell: &Shell) {
    // Nothing may be sent if Eigent's proxy settings can't be read.
    if let Err(reason) = &verification.proxy_variables {
        Callout::new(Tone::Bad, reason.to_sentence()).show(ui);
        shell.close_footer(ui);
        return;
    }

    // There is one `Option` for each endpoint. If the only endpoint has an error that no address would fix,
    // the form is of no use.
    let errors = verification.errors(scene);
    if let [Some(only_error)] = &errors[..]
        && only_error.no_address_helps()
    {
        Callout::new(Tone::Warn, only_error.to_string()).show(ui);
        shell.close_footer(ui);
        return;
    }

    prose(ui, muted(EXPLANATION));
    shell.scrolling_body(ui, |ui| {
        let is_only_endpoint = verification.endpoints.len() == 1;
        for (index, (endpoint, error)) in verification.endpoints.iter_mut().zip(&errors).enumerate() {
            let takes_focus = shell.takes_focus && index == 0;
            let placement = Placement::of(endpoint, is_only_endpoint, takes_focus);
            endpoint_section(ui, scene, endpoint, error.as_ref(), &placement);
        }
    });
    notice_and_footer(ui, scene, verification, shell);
}

/// Draws one endpoint's section. `error` is why none of its deployments can be asked as the fields stand.
fn endpoint_section(
    ui: &mut Ui,
    scene: &Scene,
    endpoint: &mut TypedEndpoint,
    error: Option<&TargetError>,
    placement: &Placement,
) {
    let label = endpoint.label();
    if !placement.is_only_endpoint {
        section_heading(ui, &label);
    }

    match error {
        // The platform or the model is at fault, so the fields would be of no use.
        Some(error) if error.no_address_helps() => {
            note(ui, Tone::Bad, error.to_string());
        }
        Some(error) => {
            fields(ui, scene, endpoint, &label, placement);
            address_note(ui, endpoint, error, placement);
        }
        None => fields(ui, scene, endpoint, &label, placement),
    }

    // Ticking the box clears the error, and the box has to stay so that it can be unticked.
    if error == Some(&TargetError::PlainHttp) || endpoint.target.allows_http {
        let checkbox_label = format!("Send the key{} unencrypted anyway", placement.name_suffix);
        Checkbox::new(&checkbox_label).show(ui, &mut endpoint.target.allows_http);
    }
}

/// Draws the rows for the URL, Azure's API version and the key.
fn fields(ui: &mut Ui, scene: &Scene, endpoint: &mut TypedEndpoint, label: &Shown, placement: &Placement) {
    // With ids that depend only on the label, a field keeps the focus when a note appears above it.
    stable_ids(ui, label, |ui| {
        url_row(ui, scene, endpoint, placement);
        if is_azure(endpoint) {
            api_version_row(ui, endpoint, placement);
        }
        key_row(ui, endpoint, placement);
    });
}

/// Says what is wrong with the address. One that hasn't been typed yet isn't a mistake.
fn address_note(ui: &mut Ui, endpoint: &TypedEndpoint, error: &TargetError, placement: &Placement) {
    let has_url = !endpoint.target.url.trim().is_empty();
    if has_url {
        note(ui, Tone::Bad, error.to_string());
    } else if placement.is_only_endpoint {
        note(ui, Tone::Neutral, "Nothing is sent until you say so.");
    } else {
        note(ui, Tone::Neutral, "Without an address, these are left out.");
    }
}

fn is_azure(endpoint: &TypedEndpoint) -> bool {
    endpoint.target.platform.eq_ignore_ascii_case("azure")
}

/// Draws the URL's field, with a menu of the addresses that were used on this platform before.
fn url_row(ui: &mut Ui, scene: &Scene, endpoint: &mut TypedEndpoint, placement: &Placement) {
    let on_all_platforms = &scene.machine.settings.endpoints;
    let earlier_addresses: Vec<_> = on_all_platforms
        .iter()
        .filter(|earlier| earlier.platform == endpoint.target.platform)
        .collect();

    let mut chosen = None;
    control_row(ui, "URL", "The API's address, as in Eigent's settings for this model", |ui| {
        row_of_height(ui, CONTROL_HEIGHT, |ui| {
            left_and_right(
                ui,
                |ui| url_field(ui, endpoint, placement),
                |ui| chosen = earlier_addresses_menu(ui, &earlier_addresses, placement),
            );
        });
    });
    if let Some(earlier) = chosen {
        // This fills in the address, and clears a typed key.
        endpoint.recall(earlier);
    }
}

fn url_field(ui: &mut Ui, endpoint: &mut TypedEndpoint, placement: &Placement) {
    let name = format!("URL{}", placement.name_suffix);
    let hint = if is_azure(endpoint) {
        "https://NAME.openai.azure.com"
    } else {
        "As in Eigent's settings, such as https://HOST/v1"
    };
    let field = TextField::new("verify", &name).hint(hint);
    if placement.takes_focus {
        select_all(ui, field.id(), &endpoint.target.url);
    }

    let response = field.show(ui, &mut endpoint.target.url);
    if response.changed() {
        // The user agreed to plain http only for the address as it was.
        endpoint.target.allows_http = false;
    }
}

/// Draws a menu if there are several earlier addresses, and returns the one that the user chose.
fn earlier_addresses_menu<'a>(
    ui: &mut Ui,
    earlier_addresses: &[&'a SavedAddress],
    placement: &Placement,
) -> Option<&'a SavedAddress> {
    // A single earlier address is usually filled in already when the dialog opens.
    if earlier_addresses.len() <= 1 {
        return None;
    }

    let button = Button::icon_only(Icon::ChevronDown, format!("Earlier addresses{}", placement.name_suffix));
    let no_hint = "";
    let never_ticked = None;
    let mut chosen = None;
    menu(ui, button, |ui| {
        for &earlier in earlier_addresses {
            if menu_item(ui, &Shown::id(&earlier.url), no_hint, never_ticked) {
                chosen = Some(earlier);
            }
        }
    });
    chosen
}

fn api_version_row(ui: &mut Ui, endpoint: &mut TypedEndpoint, placement: &Placement) {
    let name = format!("API version{}", placement.name_suffix);
    let field = TextField::new("verify", &name)
        .hint(AZURE_RESPONSES_VERSION)
        .width(column::WIDE_FIELD);
    let tooltip = "Azure's API version, as in Eigent's settings for this model";
    control_row(ui, "API version", tooltip, |ui| field.show(ui, &mut endpoint.target.api_version));
}

fn key_row(ui: &mut Ui, endpoint: &mut TypedEndpoint, placement: &Placement) {
    control_row(ui, "Key", "The API key. It goes only to this address, and is never stored.", |ui| {
        row_of_height(ui, CONTROL_HEIGHT, |ui| key_controls(ui, endpoint, placement));
        if let Some(error) = &endpoint.key_error {
            note(ui, Tone::Bad, error);
        }
    });
}

/// Draws the switch between a typed key and an environment variable, and the field for the one that is
/// chosen.
fn key_controls(ui: &mut Ui, endpoint: &mut TypedEndpoint, placement: &Placement) {
    let suffix = &placement.name_suffix;
    let sources = [(KeySource::Typed, "Typed"), (KeySource::Variable, "From a variable")];
    if let Some(source) = segmented(ui, &format!("Key{suffix}"), &endpoint.key_source, &sources) {
        endpoint.key_source = source;
    }

    match endpoint.key_source {
        KeySource::Typed => {
            let name = format!("API key{suffix}");
            let field = TextField::new("verify", &name)
                .secret()
                .hint("Never stored. A local server may need none");
            field.show(ui, &mut endpoint.key);
        }
        KeySource::Variable => {
            let name = format!("Name of the variable{suffix}");
            let field = TextField::new("verify", &name).hint("Such as AZURE_OPENAI_API_KEY");
            field.show(ui, &mut endpoint.key_variable);
        }
    }
}

/// Says what would be sent, and draws the buttons. Send isn't a default button, and Enter in a field sends
/// nothing.
fn notice_and_footer(ui: &mut Ui, scene: &Scene, verification: &Verification, shell: &Shell) {
    // A plan has the requests for one deployment. A deployment that can't be asked has an error instead.
    let plans = verification.plans(scene);
    let ready_plans: Vec<_> = plans.iter().filter_map(|plan| plan.as_ref().ok()).collect();
    let can_send = !ready_plans.is_empty();
    if can_send {
        Callout::new(Tone::Accent, verify::notice_before_sending(&ready_plans)).show(ui);
    }

    let send_label =
        if can_send { Shown::from("Send to ") + &verify::hosts(&ready_plans) } else { Shown::from("Send") };
    let curl_button = Button::new("Copy as curl commands").quiet().enabled(can_send);
    shell.footer(
        ui,
        |ui| copy_button(ui, curl_button, || verification.curl(scene).to_string()),
        |ui| {
            if Button::new(send_label).primary().enabled(can_send).clicked(ui) {
                shell.actions.push(Action::StartVerifying);
            }
            shell.cancel_button(ui);
        },
    );
}
