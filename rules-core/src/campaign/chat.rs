//! Talk, whispers and typed rolls.

use crate::dice::notation::Expression;
use crate::encounter::{Resolution, Step};
use crate::log::{Audience, LineKind, Wording};
use crate::refusal::Refusal;
use crate::text;

const MESSAGE_LIMIT: usize = 2_000;

pub fn say(cx: &mut Resolution, typed: &str) -> Step<()> {
    let typed = text::message("A message", typed, MESSAGE_LIMIT)?;
    let speaker = cx.state().member_name(cx.by.id).to_owned();
    let Some(slashed) = typed.strip_prefix('/') else {
        cx.write([(Audience::Everyone, speech(speaker, typed))]);
        return Ok(());
    };
    let (verb, rest) = slashed.split_once(char::is_whitespace).unwrap_or((slashed, ""));
    let line = match verb.to_lowercase().as_str() {
        "roll" | "r" => (Audience::Everyone, roll(cx, &speaker, rest)?),
        "gmroll" | "gr" | "gmr" => (Audience::GmsAnd(vec![cx.by.id]), roll(cx, &speaker, rest)?),
        "me" => (
            Audience::Everyone,
            Wording::note(format!("{speaker} {}", text::message("An emote", rest, MESSAGE_LIMIT)?)),
        ),
        "w" => whisper(cx, &speaker, rest.trim_start())?,
        _ => return Err(Refusal::Invalid(format!("There is no /{verb}. Try /roll, /gmroll, /w or /me.")).into()),
    };
    cx.write([line]);
    Ok(())
}

fn speech(label: String, words: &str) -> Wording {
    Wording { label, ..Wording::new(LineKind::Speech, words) }
}

fn roll(cx: &mut Resolution, speaker: &str, typed: &str) -> Step<Wording> {
    let expression = Expression::parse(typed)?;
    let (dice, total) = expression.roll(|sides| cx.die(sides))?;
    let result = match i32::try_from(total) {
        Ok(total) if expression.counts_successes() => text::counted(total, "success"),
        _ => total.to_string(),
    };
    let label = format!("{speaker} rolls {}", expression.formula);
    Ok(Wording { label, dice, ..Wording::new(LineKind::Roll, result).with_detail(expression.label) })
}

/// Names can hold spaces, so the listener is the one with the longest name that the text starts with.
fn whisper<'a>(cx: &Resolution, speaker: &str, typed: &'a str) -> Result<(Audience, Wording), Refusal> {
    let after = |name: &str| -> Option<&'a str> {
        let (start, rest) = typed.split_at_checked(name.len())?;
        (start.to_lowercase() == name.to_lowercase() && rest.starts_with(char::is_whitespace))
            .then(|| rest.trim_start())
    };
    if let Some(words) = after("gm") {
        return Ok((Audience::GmsAnd(vec![cx.by.id]), speech(format!("{speaker} to the GM"), words)));
    }
    let listeners = cx.state().seats.values().filter_map(|seat| Some((seat, after(&seat.name)?)));
    let (listener, words) = listeners.max_by_key(|(seat, _)| seat.name.len()).ok_or_else(|| {
        Refusal::invalid("To whisper, write /w, then gm or the name of someone here, then the message.")
    })?;
    Ok((Audience::Only(vec![cx.by.id, listener.id]), speech(format!("{speaker} to {}", listener.name), words)))
}
