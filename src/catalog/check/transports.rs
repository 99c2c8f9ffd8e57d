//! The rules for an entry's transports, which are the APIs that carry its requests: Chat Completions and
//! Responses. `transport_parameters` declares them, each with the name of its effort parameter.
//! `default_transport` and `tools_transport` each select one of the declared transports.
//!
//! ```json
//! "transport_parameters": {"chat_completions": "reasoning_effort"},
//! "default_transport": "chat_completions"
//! ```
//!
//! A *certain* fix, which the help calls safe, may be applied without asking.

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::code::{Code, Help};
use super::finding::{Finding, all_under_field, opening_brace};
use super::vocabulary::{self, Spelling};
use super::{keys, quoting};
use crate::base::json::{Node, Object, ValueKind};
use crate::upstream::eigent::{Field, Transport};

/// The help for the codes that this file reports.
pub const HELP: &[Help] = &[
    Help {
        code: Code::BadTransport,
        explanation: "A transport isn't chat_completions or responses.",
        example: r#""default_transport": "chat""#,
        fix: "Write one of the two. The fix is safe where only case or separators differ.",
    },
    Help {
        code: Code::BadParameter,
        explanation: "Each transport has one parameter name, and this is another.",
        example: r#""transport_parameters": {"responses": "reasoning_effort"}"#,
        fix: "Safe fix: write the transport's own.",
    },
    Help {
        code: Code::TransportNotDeclared,
        explanation: "The default or tools transport isn't in transport_parameters.",
        example: r#""transport_parameters": {}, "tools_transport": "responses""#,
        fix: "Declare it.",
    },
];

/// The transport that Eigent defaults to when an entry has no `default_transport`.
const IMPLIED_DEFAULT: Transport = Transport::Chat;

/// An entry's `transport_parameters`.
struct Declarations<'a> {
    object: Object<'a>,
    /// The transports that its keys name. A misspelt key counts as the one that was meant.
    transports: Vec<Transport>,
}

impl Declarations<'_> {
    /// The error for selecting `transport`, if it isn't declared. `subject` is the start of the message.
    fn require(&self, transport: Transport, subject: &str, span: Range<usize>) -> Option<Finding> {
        if self.transports.contains(&transport) {
            return None;
        }
        let message = format!("{subject} is {transport}, which transport_parameters doesn't declare.");
        let key_order = Transport::ALL.map(Transport::as_str);
        let declare =
            self.object
                .splice_to_set(transport.as_str(), &json!(transport.parameter()), &key_order);
        let finding = Finding::new(Code::TransportNotDeclared, span, message);
        Some(finding.with_fix(format!("Declare {transport}"), declare))
    }
}

/// Checks an entry's three keys about transports. `absent_fields` are the fields that the entry lacks even in
/// a misspelt form.
pub fn check(entry: &Object, absent_fields: &[Field]) -> Vec<Finding> {
    let mut findings = Vec::new();

    let mut declarations = None;
    if let Some(parameters) = entry.get(Field::Transports.key()) {
        let mut parameter_findings = Vec::new();
        declarations = check_declarations(parameters, &mut parameter_findings);
        findings.extend(all_under_field(Field::Transports, parameter_findings));
    }
    let declarations = declarations.as_ref();

    let default_finding = match entry.get(Field::DefaultTransport.key()) {
        Some(value) => check_selection(Field::DefaultTransport, value, declarations),
        None if absent_fields.contains(&Field::DefaultTransport) => check_implied_default(declarations),
        // The key is there under a misspelt name, which has its own error.
        None => None,
    };
    if let Some(finding) = default_finding {
        findings.push(finding.under_field(Field::DefaultTransport));
    }

    // A `tools_transport` of null is the same as none.
    if let Some(value) = entry.get(Field::ToolsTransport.key())
        && value.kind() != ValueKind::Null
        && let Some(finding) = check_selection(Field::ToolsTransport, value, declarations)
    {
        findings.push(finding.under_field(Field::ToolsTransport));
    }
    findings
}

/// Reads a key or a value that should be a transport.
fn read_transport(node: Node) -> Spelling<Transport> {
    let text = node.as_str().unwrap_or_default();
    if let Some(transport) = Transport::parse(&text) {
        return Spelling::Exact(transport);
    }

    let subject = quoting::value_as_subject(node);
    let message = format!("{subject} isn't a transport. Eigent has chat_completions and responses.");
    let finding = Finding::new(Code::BadTransport, node.span(), message);

    let Some(guess) = vocabulary::guess_transport(&text) else { return Spelling::Unknown(finding) };
    let finding = finding.with_change_to(guess.meant.as_str()).certain_if(guess.is_certain);
    Spelling::Misspelt { meant: guess.meant, finding }
}

/// Checks the value of `transport_parameters`. Returns what it declares, or `None` if it isn't an object.
fn check_declarations<'a>(parameters: Node<'a>, findings: &mut Vec<Finding>) -> Option<Declarations<'a>> {
    let Some(object) = parameters.object() else {
        findings.push(not_an_object(parameters));
        return None;
    };
    findings.extend(keys::check_repeated(&object));

    let children = object.children();
    let mut transports = Vec::new();
    for (index, member) in keys::effective_members(&object) {
        let transport = match read_transport(member.key) {
            Spelling::Exact(transport) => transport,
            // A misspelt key can be renamed only if no other key names its transport.
            Spelling::Misspelt { meant, finding }
                if !transports.contains(&meant) && object.index_of(meant.as_str()).is_none() =>
            {
                findings.push(finding);
                meant
            }
            Spelling::Misspelt { finding, .. } | Spelling::Unknown(finding) => {
                findings.push(finding.with_fix("Remove it", children.remove(index)));
                continue;
            }
        };
        transports.push(transport);
        if let Some(finding) = check_parameter(transport, member.value) {
            findings.push(finding);
        }
    }
    Some(Declarations { object, transports })
}

/// The error for a `transport_parameters` that isn't an object.
fn not_an_object(parameters: Node) -> Finding {
    let mut both = Map::new();
    for transport in Transport::ALL {
        both.insert(transport.as_str().to_owned(), json!(transport.parameter()));
    }
    Finding::wrong_type(parameters, Field::Transports.key(), "an object")
        .with_replacement("Declare both transports", &Value::Object(both))
}

/// Checks that `value` is the one parameter name that Eigent allows for `transport`.
fn check_parameter(transport: Transport, value: Node) -> Option<Finding> {
    let parameter = transport.parameter();
    if value.as_str().as_deref() == Some(parameter) {
        return None;
    }
    let message = format!("The parameter of {transport} must be \"{parameter}\".");
    let finding = Finding::new(Code::BadParameter, value.span(), message);
    Some(finding.with_change_to(parameter).certain())
}

/// Checks that the value of `default_transport` or `tools_transport` is a transport, and a declared one.
fn check_selection(field: Field, value: Node, declarations: Option<&Declarations>) -> Option<Finding> {
    match read_transport(value) {
        Spelling::Exact(transport) => declarations?.require(transport, field.key(), value.span()),
        Spelling::Misspelt { finding, .. } => Some(finding),
        Spelling::Unknown(finding) => {
            // No transport can be guessed, so the fix writes the value that a missing key stands for.
            let fallback =
                if field == Field::DefaultTransport { json!(IMPLIED_DEFAULT) } else { Value::Null };
            Some(finding.with_change_to(fallback))
        }
    }
}

/// Checks that an entry without `default_transport` declares the transport that Eigent then defaults to.
fn check_implied_default(declarations: Option<&Declarations>) -> Option<Finding> {
    let declarations = declarations?;
    let span = opening_brace(declarations.object.node);
    declarations.require(IMPLIED_DEFAULT, "Without default_transport the default", span)
}
