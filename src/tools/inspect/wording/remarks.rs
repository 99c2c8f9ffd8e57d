//! The text of each [`Remark`], which points out something surprising in how Eigent reads the request that
//! the user asked Inspect about. The texts stand below the rest of the answer, one after another:
//!
//! "The agent is azure/west. Its source: none. It loses the task's override, because its platform, model or
//! URL differs."
//!
//! They use the answer's own headings and Eigent's own names:
//!
//! | Word          | Meaning                                                        |
//! | ------------- | -------------------------------------------------------------- |
//! | grid          | The table with the result at every effort                      |
//! | steps         | The list of places where Eigent looks for the model's efforts  |
//! | configuration | The user's JSON for each request                               |
//! | extra_params  | The user's JSON for Eigent itself                              |
//! | override      | An entry in `extra_params`, which takes the catalog's place    |
//! | Cloud         | The models that Eigent's makers host                           |

use crate::base::report::{Note, Tone};
use crate::tools::inspect::remark::Remark;
use crate::upstream::platforms;

pub fn notes(remarks: &[Remark]) -> Vec<Note> {
    remarks
        .iter()
        .map(|remark| Note::new(Tone::Plain, remark_text(remark)))
        .collect()
}

fn remark_text(remark: &Remark) -> String {
    let text = match remark {
        Remark::PlatformIsAlias { typed, read_as } => {
            &format!("Eigent reads the platform {typed} as {read_as}, so an entry must name that.")
        }
        // Eigent's server answers a request that doesn't parse in a format of its own.
        Remark::FormError => "This is a form error, which comes as HTTP 200 with code 100 and not as a 422.",
        Remark::ApiModeInConfiguration => {
            "An api_mode in the configuration selects no transport: it belongs in extra_params."
        }
        Remark::ConfigurationListsTools => {
            "The configuration lists tools, so this counts as a request with tools."
        }
        // A task *pins*, or fixes, its effort, transport and digest (a hash of the entry) when it starts.
        Remark::TaskPins(transport) => &format!(
            "Eigent checks every task as if it had tools. A real task therefore pins {} and the digest with \
             tools, and its own agents follow that pin.",
            transport.label()
        ),
        // Sol is the model `gpt-6-sol`.
        Remark::SolUnconfirmed => {
            "Eigent leaves out xhigh and max for Sol only because they aren't yet confirmed. Verify can ask \
             your deployment."
        }
        Remark::UnknownAzureName => platforms::AZURE_NAME_HINT,
        // A managed agent is one that Eigent runs under stricter checks. The grid shows an ordinary task,
        // which may get the nearest effort ("clamped") where a managed agent gets an error.
        Remark::ManagedAgent => {
            "Managed agents are a preview that is off by default. They take no Codex subscription, override \
             or Cloud, and fail with explicit_model_endpoint_required unless their URL is plain https. The \
             grid is a task's: where it says clamped, a managed agent is rejected."
        }
        // The remaining remarks are about a custom agent, which has model settings of its own.
        // "As the task's" means with the same settings as the task's own agent.
        Remark::CustomHasNoSettings => "With no field of its own, the agent is built as the task's.",
        Remark::CustomHasNoPin => {
            "A custom agent gets no pin and no effort from its task, even if only its key differs."
        }
        Remark::CustomModel { scope, source: Some(source) } => {
            &format!("The agent is {scope}. Its source: {}.", source.label())
        }
        Remark::CustomModel { scope, source: None } => &format!("The agent is {scope}. Its source: none."),
        Remark::CustomLosesOverride { has_own_extra_params: false } => {
            "It loses the task's override, because its platform, model or URL differs."
        }
        Remark::CustomLosesOverride { has_own_extra_params: true } => {
            "It loses the task's override, because it has extra_params of its own."
        }
        Remark::CustomLeavesCodex => "With a key of its own it leaves the Codex subscription.",
        // Admission is Eigent's check when a task starts.
        Remark::CustomIsNotAdmitted => {
            "Admission and Resume never look at it, so the requested and effective effort, the grid, the \
             steps and the digest are the task's."
        }
    };
    text.to_owned()
}
