//! Why a file gives no inventory. A parser's own message may quote a key, so only its position is kept.

/// Holds for a file together with its includes, and with its aliases expanded.
pub const MAX_BYTES: u64 = 32 << 20;

const KINDS: &str = "For Azure, run `az cognitiveservices account deployment list -g GROUP -n ACCOUNT --output json`. \
    For a gateway or a server, give LiteLLM's config.yaml, or what `curl URL/v1/models` or `ollama list` prints";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InventoryError {
    #[error("it is empty. If a command wrote it, that command may have failed")]
    Empty,
    #[error("it is larger than the limit of {} MiB, counting its includes and expanded aliases", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it isn't valid {format}: see line {line}, column {column}{hint}")]
    Syntax { format: &'static str, line: u64, column: u64, hint: &'static str },
    #[error("it holds far more values than a list of deployments of its size can")]
    TooManyValues,
    #[error("it nests too deeply to be a list of deployments")]
    TooDeep,
    #[error("it holds several YAML documents, and LiteLLM reads a file with one")]
    SeveralDocuments,
    #[error("it mixes lists of different kinds. Save each in a file of its own")]
    MixedKinds,
    #[error("it is {0}, not a list of deployments. {KINDS}")]
    OtherKind(&'static str),
}

impl InventoryError {
    /// Names what a person cannot see in that line.
    pub(super) fn syntax(format: &'static str, text: &str, line: u64, column: u64) -> Self {
        let hint = match text.lines().nth(line.saturating_sub(1) as usize).unwrap_or_default() {
            at if at.contains('\u{a0}') => ". That line has a no-break space",
            at if format == "YAML" && at.trim_start_matches(' ').starts_with('\t') => {
                ". That line is indented with a tab"
            }
            at if format == "JSON" && at.trim_start().starts_with('/') => ". JSON has no comments",
            _ => "",
        };
        Self::Syntax { format, line, column, hint }
    }
}
