//! What the dialog that asks for a path or a git revision says, for each thing that it can ask for.

use crate::window::state::{PromptKind, VersionKind};

/// The texts of one kind of prompt.
pub struct PromptWording {
    pub heading: &'static str,
    /// The sentence or two above the field.
    pub explanation: &'static str,
    /// The label of the main button.
    pub verb: &'static str,
}

/// The prompt's heading, which is also the title of the system's file dialog.
pub fn prompt_heading(purpose: &PromptKind) -> &'static str {
    wording(purpose).heading
}

pub fn wording(purpose: &PromptKind) -> PromptWording {
    match purpose {
        PromptKind::Open => {
            PromptWording { heading: "Open a file", explanation: "A catalog or an override.", verb: "Open" }
        }
        PromptKind::SaveAs => PromptWording {
            heading: "Save as",
            explanation: "Any name and folder will do. You tell Eigent about the file afterwards.",
            verb: "Save",
        },
        PromptKind::Export { .. } => PromptWording {
            heading: "Save as a file",
            explanation: "The open document stays as it is.",
            verb: "Save",
        },
        PromptKind::Compare(kind) => PromptWording {
            heading: "Compare with another version",
            explanation: version_explanation(*kind),
            verb: "Compare",
        },
        PromptKind::Reference => PromptWording {
            heading: "The catalog behind the override",
            explanation: "It shows what the model does without the override.",
            verb: "Use",
        },
        PromptKind::Journal => PromptWording {
            heading: "Read interrupted tasks",
            explanation: "A journal is Eigent's database of tasks. Choose one, a laptop's report from \
                modelcap doctor, or a folder of them. They're only read.",
            verb: "Read",
        },
        PromptKind::Inventory => PromptWording {
            heading: "Open a list of deployments",
            explanation: "The output of az cognitiveservices account deployment list, LiteLLM's \
                config.yaml, a /v1/models reply or Ollama's tags. Only names are read from it.",
            verb: "Open",
        },
        PromptKind::Case => PromptWording {
            heading: "Add a file to the case",
            explanation: "A log, the diagnostics zip, their catalog, a journal or a doctor report. \
                Your open document stays as it is.",
            verb: "Add",
        },
        PromptKind::EigentFolder(_) => PromptWording {
            heading: "Where is Eigent?",
            explanation: "Choose the application, its resources folder or a source checkout. \
                If Eigent isn't on this machine, do this on one that has it.",
            verb: "Use",
        },
        PromptKind::CatalogFor(_) => PromptWording {
            heading: "Add the override to a catalog",
            explanation: "The catalog opens with the new entry, and nothing is saved until you say so.",
            verb: "Open",
        },
    }
}

/// Explains one kind of version that the open file can be compared with.
fn version_explanation(kind: VersionKind) -> &'static str {
    match kind {
        VersionKind::Automatic => "What modelcap.toml names, or else git HEAD, or else the file as opened.",
        VersionKind::Opened => "The file as it was when you opened it.",
        VersionKind::BuiltIn => {
            "Eigent's built-in catalog. For another Eigent's, choose \
            backend/app/workspace_config/model_capabilities.json in its resources."
        }
        VersionKind::File => "Such as production's or staging's.",
        VersionKind::Git => {
            "A branch, a tag or a commit. With three dots after it, as in main..., \
            it is the commit at which your branch left it."
        }
    }
}
