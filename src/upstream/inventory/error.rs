//! Why a file can't be read as a list of deployments. These files may hold keys, and a parser's own message
//! may quote one, so only the position of a syntax error is kept.

/// The largest size of a file together with its includes, and with its YAML aliases expanded.
pub const MAX_BYTES: u64 = 32 << 20;

const MAX_MEBIBYTES: u64 = MAX_BYTES >> 20;

const HOW_TO_GET_A_LIST: &str = "For Azure, run \
    `az cognitiveservices account deployment list -g GROUP -n ACCOUNT --output json`. \
    For a gateway or a server, give LiteLLM's config.yaml, \
    or what `curl URL/v1/models` or `ollama list` prints";

/// Why a file gives no inventory. In each message, "it" is the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InventoryError {
    #[error("it is empty. If a command wrote it, that command may have failed")]
    Empty,
    #[error("it is larger than the limit of {MAX_MEBIBYTES} MiB, counting its includes and expanded aliases")]
    TooLarge,
    #[error("it isn't valid {format}: see line {line}, column {column}{hint}")]
    Syntax { format: InventoryFormat, line: u64, column: u64, hint: SyntaxHint },
    #[error("it holds far more values than a list of deployments of its size can")]
    TooManyValues,
    #[error("it nests too deeply to be a list of deployments")]
    TooDeep,
    #[error("it holds several YAML documents, and LiteLLM reads a file with one")]
    SeveralDocuments,
    #[error("it mixes lists of different kinds. Save each in a file of its own")]
    MixedKinds,
    #[error("it is {0}, not a list of deployments. {HOW_TO_GET_A_LIST}")]
    OtherKind(OtherFile),
}

impl InventoryError {
    /// A syntax error at a position in `text`, with a hint if that line has a fault that is easy to overlook.
    pub(super) fn syntax(format: InventoryFormat, text: &str, line: u64, column: u64) -> Self {
        let line_index = line.saturating_sub(1) as usize;
        let line_text = text.lines().nth(line_index).unwrap_or_default();

        let hint = if line_text.contains('\u{a0}') {
            SyntaxHint::NoBreakSpace
        } else if format == InventoryFormat::Yaml && line_text.trim_start_matches(' ').starts_with('\t') {
            SyntaxHint::TabIndent
        } else if format == InventoryFormat::Json && line_text.trim_start().starts_with('/') {
            SyntaxHint::JsonComment
        } else {
            SyntaxHint::None
        };
        Self::Syntax { format, line, column, hint }
    }
}

/// The format in which a file failed to parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum InventoryFormat {
    Json,
    Yaml,
}

/// The likely cause of a syntax error. Its text is appended to the error's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum SyntaxHint {
    #[strum(to_string = "")]
    None,
    #[strum(to_string = ". That line has a no-break space")]
    NoBreakSpace,
    #[strum(to_string = ". That line is indented with a tab")]
    TabIndent,
    #[strum(to_string = ". JSON has no comments")]
    JsonComment,
}

/// A kind of file that people give in place of a list of deployments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum OtherFile {
    #[strum(to_string = "an Eigent catalog")]
    EigentCatalog,
    #[strum(to_string = "an Eigent override")]
    EigentOverride,
    #[strum(to_string = "a public list of models")]
    PublicModelList,
    #[strum(to_string = "a server's error reply")]
    ErrorReply,
    #[strum(to_string = "what `terraform show -json` prints")]
    TerraformShow,
    #[strum(to_string = "a Terraform variables file (tfvars)")]
    TerraformVariables,
    #[strum(to_string = "Terraform, Bicep or an ARM template, which needs evaluating")]
    Template,
    #[strum(to_string = "a Kubernetes manifest without a model_list")]
    KubernetesManifest,
    #[strum(to_string = "a list of Azure accounts")]
    AzureAccounts,
    #[strum(to_string = "a web page or XML")]
    WebPage,
    #[strum(to_string = "what az prints with `--output tsv`")]
    AzTsv,
    #[strum(to_string = "the table that az prints with `--output table`")]
    AzTable,
    #[strum(to_string = "a command's output that starts with a warning or an error")]
    CommandWarning,
    #[strum(to_string = "a file of another kind")]
    Unrecognised,
}
