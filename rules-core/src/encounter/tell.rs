//! Lines of the log, each about those whom it names.

use super::Resolution;
use crate::ids::CharacterId;
use crate::log::{LineKind, Wording};

pub fn note(cx: &mut Resolution, about: &[CharacterId], words: String) {
    cx.about(about);
    cx.tell(Wording::note(words));
}

pub fn outcome(cx: &mut Resolution, about: &[CharacterId], words: String) {
    cx.about(about);
    cx.tell(Wording::outcome(words));
}

/// To the GM and to whoever plays them.
pub fn aside(cx: &mut Resolution, id: CharacterId, words: String) {
    cx.about(&[id]);
    cx.tell_secretly(&cx.character(id), Wording::note(words));
}

pub fn figure(label: &str, worth: i32, working: String) -> Wording {
    Wording {
        label: label.into(),
        total: Some(worth.into()),
        ..Wording::new(LineKind::Roll, worth.to_string()).with_detail(working)
    }
}
