//! Takes in what worker threads have finished, and brings the state up to date with files that have changed.
//! This runs before every frame.
//!
//! A *load* reads a file on a worker. Its result is a closure, `finish`, that puts the file to use in the
//! [`App`]. Each load is in a [`Queue`], which says who is waiting for it. For example, each dialog that asks
//! for a path (a `Prompt`) has a queue of its own.

use super::state::App;
use crate::window::state::dialog::Dialog;
use crate::window::state::jobs::Job;
use crate::window::state::loading::{LoadResult, Queue};
use crate::window::state::prompt::PromptKind;

/// The queues of the files that the user asked for. Their errors get a dialog, while an error in
/// `Queue::Automatic` gets only a short notice.
const QUEUES_ASKED_FOR: [Queue; 4] = [Queue::Opening, Queue::OtherVersions, Queue::CaseFiles, Queue::Other];

impl App {
    pub fn receive(&mut self) {
        self.take_in_disk_change();
        self.cancel_loads_of_closed_prompts();
        self.finish_loads();
        // These are the Import page's lists of deployments.
        self.pages.importer.lists.reread_changed_files(&self.jobs);
        self.poll_top_dialog();
        self.refresh_deployed_state();
        self.refresh_git_history();
    }

    fn cancel_loads_of_closed_prompts(&mut self) {
        let is_open = |id| {
            self.dialogs
                .iter()
                .any(|dialog| matches!(dialog, Dialog::Prompt { prompt, .. } if prompt.id == id))
        };
        self.loads.retain(|queue| match queue {
            Queue::Prompt(id) => is_open(id),
            _ => true,
        });
    }

    fn finish_loads(&mut self) {
        while let Some(result) = self.loads.next(Queue::Automatic) {
            match result {
                Ok(finish) => finish(self),
                Err(failure) => self.tell(failure.on_one_line()),
            }
        }
        for queue in QUEUES_ASKED_FOR {
            while let Some(result) = self.loads.next(queue) {
                match result {
                    Ok(finish) => finish(self),
                    Err(failure) => self.dialogs.push(Dialog::Message(failure)),
                }
            }
        }
    }

    fn poll_top_dialog(&mut self) {
        match self.dialogs.last_mut() {
            Some(Dialog::Prompt { prompt, .. }) => {
                if let Some(picked) = prompt.poll(&self.jobs) {
                    let purpose = prompt.purpose.clone();
                    self.use_paths(purpose, picked);
                } else if let Some(result) = self.loads.next(Queue::Prompt(prompt.id)) {
                    self.finish_prompt(result);
                }
            }
            Some(Dialog::Doctor(doctor)) => {
                if let Some(examination) = Job::finish(&mut doctor.examining) {
                    doctor.examination = Some(examination);
                }
            }
            Some(Dialog::Verify(verification)) => verification.poll(),
            // This dialog offers entries from another version, and its offers depend on the open file.
            Some(Dialog::Promote(promote_dialog)) => promote_dialog.follow(&self.document.session),
            _ => {}
        }
    }

    /// The first file that can be used closes the prompt. Any further files go on loading without it.
    fn finish_prompt(&mut self, result: LoadResult<Self>) {
        match result {
            Err(failure) => self.fail(failure),
            Ok(finish) => {
                if let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.pop() {
                    let queue = match prompt.purpose {
                        PromptKind::Case => Queue::CaseFiles,
                        _ => Queue::Other,
                    };
                    self.loads.move_all(Queue::Prompt(prompt.id), queue);
                }
                finish(self);
            }
        }
        // The prompt's other files may have arrived already. No worker would then wake the window for them,
        // so this asks for another frame.
        let wake = self.jobs.waker();
        wake();
    }
}
