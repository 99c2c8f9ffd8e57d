//! What a customer describes where there is no text to paste: a symptom, or a notice in a screenshot.

use super::finding::{Cause, Detail, Diagnosis, EigentNotice, OtherTopic, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complaint {
    CannotResume,
    EffortRefused,
    EffortDoesNothing,
    TaskNotice,
    RequestNotice,
    KeyNotice,
    CreditNotice,
    LimitNotice,
}

impl Complaint {
    pub const SYMPTOMS: [Self; 3] = [Self::CannotResume, Self::EffortRefused, Self::EffortDoesNothing];
    pub const NOTICES: [Self; 5] =
        [Self::TaskNotice, Self::RequestNotice, Self::KeyNotice, Self::CreditNotice, Self::LimitNotice];

    pub fn label(self) -> &'static str {
        match self {
            Self::CannotResume => "Cannot resume",
            Self::EffortRefused => "Effort refused",
            Self::EffortDoesNothing => "Effort does nothing",
            Self::TaskNotice => "“This task couldn’t continue”",
            Self::RequestNotice => "“The model couldn’t accept the request”",
            Self::KeyNotice => "A notice about the API key",
            Self::CreditNotice => "A notice about credits",
            Self::LimitNotice => "A notice about a rate limit",
        }
    }

    pub(super) fn diagnosis(self) -> Diagnosis {
        let notice = |notice| (Cause::DetailsHidden, Rank::GeneralNotice, Detail::Notice(notice));
        let about = |topic| (Cause::Unrecognized, Rank::OtherError, Detail::About(topic));
        let (cause, rank, detail) = match self {
            Self::CannotResume => notice(EigentNotice::Resume),
            Self::EffortRefused => (Cause::UnsupportedEffort, Rank::Hint, Detail::Plain),
            Self::EffortDoesNothing => (Cause::NoEffect, Rank::Error, Detail::Plain),
            Self::TaskNotice => notice(EigentNotice::Task),
            Self::RequestNotice => notice(EigentNotice::Request),
            Self::KeyNotice => about(OtherTopic::Key),
            Self::CreditNotice => about(OtherTopic::Quota),
            Self::LimitNotice => about(OtherTopic::RateLimit),
        };
        Diagnosis { cause, rank, detail, ..Diagnosis::default() }
    }
}
