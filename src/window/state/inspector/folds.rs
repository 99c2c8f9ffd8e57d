//! Which details of an answer on the Inspect page the user has unfolded.

/// Which details of an answer are unfolded.
#[derive(Default)]
pub struct AnswerFolds {
    /// One for each stage: Eigent's check, the request, the client library and the provider.
    pub stages: [bool; 4],
    /// The text that is hashed to give the digest, which is the entry's fingerprint.
    pub payload: bool,
}

impl AnswerFolds {
    /// Whether any stage is unfolded. The payload doesn't count.
    pub fn is_any_open(&self) -> bool {
        self.stages.contains(&true)
    }
}
