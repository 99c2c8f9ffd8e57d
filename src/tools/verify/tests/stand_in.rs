//! A stand-in endpoint on loopback. The command line's tests and the window's share it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    /// With lowercase names.
    pub headers: Vec<(String, String)>,
    pub body: Value,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(own, _)| own == name)
            .map(|(_, value)| value.as_str())
    }

    pub fn is_responses(&self) -> bool {
        self.body.get("input").is_some()
    }

    pub fn is_chained(&self) -> bool {
        self.body["previous_response_id"].is_string()
    }

    pub fn has_tools(&self) -> bool {
        self.body.get("tools").is_some()
    }

    pub fn effort(&self) -> &str {
        self.body["reasoning_effort"]
            .as_str()
            .or(self.body["reasoning"]["effort"].as_str())
            .unwrap_or_default()
    }
}

pub enum Response {
    /// A status, further header lines that each end in CRLF, and a body.
    Whole(u16, String, String),
    /// Says nothing until the client gives up.
    Hang,
    Endless,
}

impl Response {
    pub fn text(status: u16, body: impl ToString) -> Self {
        Self::Whole(status, String::new(), body.to_string())
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::text(status, json!({"error": {"message": message}}))
    }

    /// As a stream. On Responses it calls the tool, and counts the first turn again in the second.
    pub fn accepted(request: &Request) -> Self {
        Self::counting(request, if request.is_chained() { 90 } else { 70 })
    }

    pub fn counting(request: &Request, input_tokens: u32) -> Self {
        let chat =
            json!({"object": "chat.completion.chunk", "choices": [{"delta": {}, "finish_reason": "length"}]});
        let output = json!([{"type": "function_call", "call_id": "call_1"}]);
        let response =
            json!({"id": "resp_1", "error": null, "output": output, "usage": {"input_tokens": input_tokens}});
        let responses = json!({"type": "response.completed", "response": response});
        Self::text(200, format!("data: {}\n\n", if request.is_responses() { responses } else { chat }))
    }

    /// Takes these efforts everywhere, and requests that have none.
    pub fn levels(request: &Request, levels: &[&str]) -> Self {
        if request.effort().is_empty() || levels.contains(&request.effort()) {
            return Self::accepted(request);
        }
        let (effort, levels) = (request.effort(), levels.join("', '"));
        let message = format!(
            "Unsupported value: '{effort}' is not supported with the 'fern' model. Supported values are: '{levels}'."
        );
        let param = if request.is_responses() { "reasoning.effort" } else { "reasoning_effort" };
        Self::text(400, json!({"error": {"message": message, "param": param, "code": "unsupported_value"}}))
    }

    /// Takes low, medium and high, and tools with an effort only on Responses.
    pub fn three_levels(request: &Request) -> Self {
        if request.has_tools() && !request.is_responses() && !request.effort().is_empty() {
            let message = "Function tools with reasoning_effort are not supported for fern in /v1/chat/completions. \
                           Please use /v1/responses instead.";
            return Self::error(400, message);
        }
        Self::levels(request, &["low", "medium", "high"])
    }
}

#[derive(Default)]
struct Seen {
    requests: Mutex<Vec<Request>>,
    connections: AtomicUsize,
    is_closed: AtomicBool,
}

/// Listens until it is dropped.
pub struct StandIn {
    /// Such as `http://127.0.0.1:4000`.
    pub url: String,
    seen: Arc<Seen>,
}

impl StandIn {
    pub fn start(respond: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stand_in =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), seen: Arc::default() };
        let (seen, respond) = (stand_in.seen.clone(), Arc::new(respond));
        std::thread::spawn(move || {
            for stream in listener
                .incoming()
                .flatten()
                .take_while(|_| !seen.is_closed.load(Ordering::SeqCst))
            {
                seen.connections.fetch_add(1, Ordering::SeqCst);
                let (seen, respond) = (seen.clone(), respond.clone());
                std::thread::spawn(move || {
                    let request = read(&stream)?;
                    seen.requests.lock().unwrap().push(request.clone());
                    write(&stream, respond(&request)).ok()
                });
            }
        });
        stand_in
    }

    pub fn requests(&self) -> Vec<Request> {
        self.seen.requests.lock().unwrap().clone()
    }

    pub fn connections(&self) -> usize {
        self.seen.connections.load(Ordering::SeqCst)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.seen.is_closed.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(self.url.trim_start_matches("http://"));
    }
}

fn read(stream: &TcpStream) -> Option<Request> {
    let mut reader = BufReader::new(stream);
    // A TLS greeting has no line to wait for.
    reader
        .fill_buf()
        .ok()?
        .first()
        .filter(|byte| byte.is_ascii_uppercase())
        .or_else(|| {
            let _ = write(stream, Response::text(400, ""));
            None
        })?;
    let head: Vec<_> = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let headers = head.iter().filter_map(|line| line.split_once(": "));
    let mut request = Request {
        path: head.first()?.split(' ').nth(1)?.to_owned(),
        headers: headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect(),
        body: Value::Null,
    };
    let length = request
        .header("content-length")
        .and_then(|length| length.parse().ok())
        .unwrap_or(0);
    request.body = serde_json::from_reader(reader.take(length)).unwrap_or_default();
    Some(request)
}

fn write(mut stream: &TcpStream, response: Response) -> std::io::Result<()> {
    match response {
        Response::Whole(status, headers, body) => {
            let length = body.len();
            stream.write_all(
                format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n{headers}\r\n{body}").as_bytes(),
            )
        }
        Response::Hang => stream.read_to_end(&mut Vec::new()).map(drop),
        Response::Endless => {
            stream.write_all(b"HTTP/1.1 200 X\r\nConnection: close\r\n\r\n")?;
            loop {
                stream.write_all(&[b' '; 8192])?;
            }
        }
    }
}
