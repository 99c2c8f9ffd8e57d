//! The declared transports, and the two keys that select among them.

use serde_json::{Value, json};

use super::code::{Code, Help};
use super::finding::Finding;
use super::{keys, words};
use crate::base::json::{Node, Object, ValueKind};
use crate::upstream::eigent::{Field, Transport};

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

pub fn check(entry: &Object, default_is_implied: bool, out: &mut Vec<Finding>) {
    let mut found = Vec::new();
    let node = entry.get(Field::Transports.key());
    let object = node.and_then(Node::object);
    let declared = object.as_ref().map(|object| parameters(object, &mut found));
    if let Some(node) = node.filter(|_| object.is_none()) {
        let both =
            Transport::ALL.map(|transport| (transport.as_str().to_owned(), json!(transport.parameter())));
        let finding = Finding::wrong_type(node, Field::Transports.key(), "an object");
        found.push(finding.replace("Declare both transports", &Value::Object(both.into_iter().collect())));
    }
    out.extend(found.into_iter().map(|finding| finding.under(Some(Field::Transports))));

    for field in [Field::DefaultTransport, Field::ToolsTransport] {
        let is_default = field == Field::DefaultTransport;
        let (transport, span, subject) = match (entry.get(field.key()), node) {
            (Some(written), _) if !is_default && written.kind() == ValueKind::Null => continue,
            (Some(written), _) => match read(written) {
                (Some(transport), None) => (transport, written.span(), format!("{} is", field.key())),
                (meant, finding) => {
                    let fallback = if is_default { json!(Transport::Chat) } else { Value::Null };
                    let fixed = finding
                        .map(|finding| if meant.is_some() { finding } else { finding.change_to(fallback) });
                    out.extend(fixed.map(|finding| finding.under(Some(field))));
                    continue;
                }
            },
            (None, Some(node)) if is_default && default_is_implied => (
                Transport::Chat,
                node.start..node.start + 1,
                "Without default_transport the default is".to_owned(),
            ),
            (None, _) => continue,
        };
        if let (Some(object), Some(declared)) = (&object, &declared)
            && !declared.contains(&transport)
        {
            let message = format!("{subject} {transport}, which transport_parameters doesn't declare.");
            let splice = object.set(
                transport.as_str(),
                &json!(transport.parameter()),
                &Transport::ALL.map(Transport::as_str),
            );
            let finding = Finding::new(Code::TransportNotDeclared, span, message);
            out.push(finding.fix(format!("Declare {transport}"), splice).under(Some(field)));
        }
    }
}

/// The transport that a value is, or was meant as, and the finding if it is not exact.
fn read(node: Node) -> (Option<Transport>, Option<Finding>) {
    let text = node.as_str().unwrap_or_default();
    if let Some(transport) = Transport::parse(&text) {
        return (Some(transport), None);
    }
    let message =
        format!("{} isn't a transport. Eigent has chat_completions and responses.", words::this_value(node));
    let finding = Finding::new(Code::BadTransport, node.span(), message);
    match words::transport(&text) {
        Some(guess) => {
            (Some(guess.meant), Some(finding.change_to(guess.meant.as_str()).certain_if(guess.is_certain)))
        }
        None => (None, Some(finding)),
    }
}

fn parameters(object: &Object, out: &mut Vec<Finding>) -> Vec<Transport> {
    keys::repeated(object, None, out);
    let children = object.children();
    let mut declared = Vec::new();
    for (index, (member, shadowed)) in object.members.iter().zip(object.shadowed()).enumerate() {
        if shadowed {
            continue;
        }
        let (transport, misspelt) = read(member.key);
        let is_free = |transport: &Transport| {
            !declared.contains(transport) && object.index(transport.as_str()).is_none()
        };
        let Some(transport) = transport.filter(|transport| misspelt.is_none() || is_free(transport)) else {
            out.extend(misspelt.map(|finding| finding.fix("Remove it", children.remove(index))));
            continue;
        };
        out.extend(misspelt);
        declared.push(transport);
        let parameter = transport.parameter();
        if member.value.as_str().as_deref() != Some(parameter) {
            let message = format!("The parameter of {transport} must be \"{parameter}\".");
            out.push(
                Finding::new(Code::BadParameter, member.value.span(), message)
                    .change_to(parameter)
                    .certain_if(true),
            );
        }
    }
    declared
}
