//! A small HTTP server on loopback that plays a model's endpoint in tests.
//! The command line's tests and the benchmarks include this file by its path, so it can't use the library.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

/// A request that the server has received.
#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    /// Each header's name, in lower case, and its value.
    pub headers: Vec<(String, String)>,
    /// This is `null` if the body isn't JSON.
    pub body: Value,
}

impl Request {
    pub fn header(&self, lowercase_name: &str) -> Option<&str> {
        let (_, value) = self.headers.iter().find(|(name, _)| name == lowercase_name)?;
        Some(value)
    }

    /// Whether the request is for Responses rather than Chat Completions.
    pub fn is_responses(&self) -> bool {
        self.body.get("input").is_some()
    }

    /// Whether the request is a second turn, which names an earlier response.
    pub fn is_chained(&self) -> bool {
        self.body["previous_response_id"].is_string()
    }

    pub fn has_tools(&self) -> bool {
        self.body.get("tools").is_some()
    }

    /// The effort in the request, or "" if it has none.
    pub fn effort(&self) -> &str {
        let on_chat = self.body["reasoning_effort"].as_str();
        let on_responses = self.body["reasoning"]["effort"].as_str();
        on_chat.or(on_responses).unwrap_or_default()
    }
}

/// What the server does with a request.
pub enum Response {
    /// It sends a status, further header lines that each end in CRLF, and a body.
    Whole(u16, String, String),
    /// It says nothing until the client gives up.
    Hang,
    /// It sends a body that never ends.
    Endless,
}

impl Response {
    pub fn text(status: u16, body: impl ToString) -> Self {
        Self::Whole(status, String::new(), body.to_string())
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::text(status, json!({"error": {"message": message}}))
    }

    /// Accepts the request as a server that keeps conversations does: a second turn has more input tokens.
    pub fn accepted(request: &Request) -> Self {
        let input_tokens = if request.is_chained() { 90 } else { 70 };
        Self::counting(request, input_tokens)
    }

    /// Accepts the request with a stream. On Responses the answer calls the tool, and has this count of
    /// tokens.
    pub fn counting(request: &Request, input_tokens: u32) -> Self {
        let event = if request.is_responses() {
            let response = json!({
                "id": "resp_1",
                "error": null,
                "output": [{"type": "function_call", "call_id": "call_1"}],
                "usage": {"input_tokens": input_tokens},
            });
            json!({"type": "response.completed", "response": response})
        } else {
            json!({"object": "chat.completion.chunk", "choices": [{"delta": {}, "finish_reason": "length"}]})
        };
        Self::text(200, format!("data: {event}\n\n"))
    }

    /// Accepts these efforts on both transports, and requests that have no effort. It rejects the rest.
    pub fn taking_efforts(request: &Request, efforts: &[&str]) -> Self {
        let effort = request.effort();
        if effort.is_empty() || efforts.contains(&effort) {
            return Self::accepted(request);
        }

        let supported = efforts.join("', '");
        let message = format!(
            "Unsupported value: '{effort}' is not supported with the 'fern' model. \
             Supported values are: '{supported}'."
        );
        let param = if request.is_responses() { "reasoning.effort" } else { "reasoning_effort" };
        Self::text(400, json!({"error": {"message": message, "param": param, "code": "unsupported_value"}}))
    }

    /// Accepts low, medium and high. It takes tools together with an effort only on Responses.
    pub fn taking_three_efforts(request: &Request) -> Self {
        if request.has_tools() && !request.is_responses() && !request.effort().is_empty() {
            let message = "Function tools with reasoning_effort are not supported for fern in \
                           /v1/chat/completions. Please use /v1/responses instead.";
            return Self::error(400, message);
        }
        Self::taking_efforts(request, &["low", "medium", "high"])
    }
}

/// What the server's threads share with the test.
struct ServerState {
    respond: Box<dyn Fn(&Request) -> Response + Send + Sync>,
    requests: Mutex<Vec<Request>>,
    connection_count: AtomicUsize,
    is_closed: AtomicBool,
}

/// A running server. It listens until it is dropped.
pub struct StandIn {
    /// The server's address, such as `http://127.0.0.1:4000`.
    pub url: String,
    state: Arc<ServerState>,
}

impl StandIn {
    /// Starts a server on a free port, which answers each request with `respond`.
    pub fn start(respond: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::new(ServerState {
            respond: Box::new(respond),
            requests: Mutex::new(Vec::new()),
            connection_count: AtomicUsize::new(0),
            is_closed: AtomicBool::new(false),
        });

        let listeners_state = Arc::clone(&state);
        std::thread::spawn(move || accept_connections(&listener, &listeners_state));
        Self { url, state }
    }

    /// The requests that have arrived so far.
    pub fn requests(&self) -> Vec<Request> {
        self.state.requests.lock().unwrap().clone()
    }

    /// How many connections have been made, with a request or without.
    pub fn connections(&self) -> usize {
        self.state.connection_count.load(Ordering::SeqCst)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.state.is_closed.store(true, Ordering::SeqCst);
        // One more connection wakes the listening thread, so that it sees the flag.
        let _ = TcpStream::connect(self.url.trim_start_matches("http://"));
    }
}

/// Serves each connection on a thread of its own, until the server is closed.
fn accept_connections(listener: &TcpListener, state: &Arc<ServerState>) {
    for stream in listener.incoming().flatten() {
        if state.is_closed.load(Ordering::SeqCst) {
            return;
        }
        state.connection_count.fetch_add(1, Ordering::SeqCst);
        let state = Arc::clone(state);
        std::thread::spawn(move || serve(&stream, &state));
    }
}

fn serve(stream: &TcpStream, state: &ServerState) {
    let Some(request) = read_request(stream) else {
        return;
    };
    state.requests.lock().unwrap().push(request.clone());
    // Writing fails when the client hangs up, which some tests expect it to.
    let _ = write_response(stream, (state.respond)(&request));
}

/// Returns `None` if the client doesn't send an HTTP request.
fn read_request(stream: &TcpStream) -> Option<Request> {
    let mut reader = BufReader::new(stream);

    // A TLS greeting has no line break to wait for, so it is turned away by its first byte.
    let first_byte = reader.fill_buf().ok()?.first();
    let starts_like_http = first_byte.is_some_and(u8::is_ascii_uppercase);
    if !starts_like_http {
        let _ = write_response(stream, Response::text(400, ""));
        return None;
    }

    // The head is a line such as "POST /v1/responses HTTP/1.1", and then the headers up to an empty line.
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split(' ').nth(1)?.to_owned();
    let headers = head
        .iter()
        .filter_map(|line| line.split_once(": "))
        .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        .collect();
    let mut request = Request { path, headers, body: Value::Null };

    let body_length = request
        .header("content-length")
        .and_then(|length| length.parse().ok())
        .unwrap_or(0);
    request.body = serde_json::from_reader(reader.take(body_length)).unwrap_or_default();
    Some(request)
}

fn write_response(mut stream: &TcpStream, response: Response) -> io::Result<()> {
    match response {
        Response::Whole(status, headers, body) => {
            let length = body.len();
            let message = format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n{headers}\r\n{body}");
            stream.write_all(message.as_bytes())
        }
        Response::Hang => {
            stream.read_to_end(&mut Vec::new())?;
            Ok(())
        }
        Response::Endless => {
            stream.write_all(b"HTTP/1.1 200 X\r\nConnection: close\r\n\r\n")?;
            let spaces = [b' '; 8192];
            loop {
                stream.write_all(&spaces)?;
            }
        }
    }
}
