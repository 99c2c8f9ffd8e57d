//! Runs the `modelcap` binary apart from this machine's settings, and checks what it printed.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// The exit status and output of a finished command. Its assertions return it, so that they can be chained.
pub struct Ran {
    pub status: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Runs a command to its end, with nothing on standard input.
    pub fn from_command(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Parses standard output.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.out) {
            Ok(answer) => answer,
            Err(_) => panic!("no JSON: {}{}", self.out, self.err),
        }
    }

    /// Parses each line of standard output, as `modelcap query` prints one answer a line.
    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn assert_out_has(self, token: &str) -> Self {
        assert!(self.out.contains(token), "no {token:?} on standard output: {}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn assert_err_has(self, token: &str) -> Self {
        assert!(self.err.contains(token), "no {token:?} on standard error: {}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn assert_out_lacks(self, token: &str) -> Self {
        assert!(!self.out.contains(token), "{token:?} is on standard output: {}", self.out);
        self
    }

    /// Asserts that the secret is on neither standard output nor standard error.
    #[track_caller]
    pub fn assert_hides(self, secret: &str) -> Self {
        assert!(!self.err.contains(secret), "{secret:?} is on standard error: {}", self.err);
        self.assert_out_lacks(secret)
    }
}

/// The program, with `folder` as its home and its working folder, and with none of this machine's settings.
pub fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_modelcap"));
    command.current_dir(folder).env_clear();
    for name in ["HOME", "USERPROFILE", "TMPDIR", "TMP"] {
        command.env(name, folder);
    }
    for name in ["PATH", "SYSTEMROOT"] {
        if let Some(value) = std::env::var_os(name) {
            command.env(name, value);
        }
    }
    command
}

/// Runs the program in `folder`, with `input` on standard input.
pub fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Ran {
    let mut child = program(folder)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    // Another thread writes the input, or a full pipe in each direction would stop both processes.
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap().into()
    })
}
