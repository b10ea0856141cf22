//! Talk, whispers and typed rolls.

use std::sync::Arc;

use crate::dice::{Dialect, Die, Expression};
use crate::encounter::{Resolution, Step};
use crate::ids::CharacterId;
use crate::log::{Audience, InlineRoll, LineKind, Portrait, Wording};
use crate::refusal::{Refusal, within};
use crate::state::{Change, Character, SavedRoll, Settings};
use crate::text;

const MESSAGE_LIMIT: usize = 2_000;
const DICE_SHOWN: usize = 200;
const INLINE_LIMIT: usize = 10;
const SAVED_LIMIT: usize = 50;

struct Speaker {
    name: String,
    portrait: Option<Portrait>,
    /// Whose sheet `@finesse` reads.
    sheet: Option<Arc<Character>>,
}

/// `voice` is a character that the member plays, and speaks as.
pub fn say(cx: &mut Resolution, typed: &str, voice: Option<CharacterId>) -> Step<()> {
    let typed = text::message("A message", typed, MESSAGE_LIMIT)?;
    let voice = voice.map(|id| cx.character(id));
    let own =
        || cx.state().characters.values().find(|one| one.profile.owner == Some(cx.by.id) && !one.deleted).cloned();
    let speaker = Speaker {
        name: voice.as_deref().map_or(cx.state().member_name(cx.by.id), Character::name).into(),
        portrait: voice.as_deref().map(Portrait::of),
        sheet: voice.or_else(|| typed.contains(['@', '/']).then(own).flatten()),
    };
    let (verb, rest) = match typed.strip_prefix('/') {
        Some(slashed) => slashed.split_once(char::is_whitespace).unwrap_or((slashed, "")),
        None => ("say", typed),
    };
    let (me, name) = (vec![cx.by.id], &speaker.name);
    let line = match verb.to_lowercase().as_str() {
        "say" => (Audience::Everyone, speaker.speech(cx, name.clone(), rest)?),
        "roll" | "r" => {
            let (roll, total) = speaker.roll(cx, rest)?;
            speaker.sheet.iter().for_each(|roller| cx.system.rolled(cx, roller.id, total));
            (Audience::Everyone, roll)
        }
        "gmroll" | "gr" | "gmr" => (Audience::GmsAnd(me), speaker.roll(cx, rest)?.0),
        "selfroll" | "sr" => (Audience::Only(me), speaker.roll(cx, rest)?.0),
        "blindroll" | "br" => {
            let (roll, _) = speaker.roll(cx, rest)?;
            let blind = Wording::note(format!("{}, and only the GM sees it", roll.label));
            cx.write([(Audience::GMS, roll), (Audience::Only(me), blind)]);
            return Ok(());
        }
        "me" | "em" => {
            let emote = speaker.speech(cx, String::new(), rest)?;
            (Audience::Everyone, Wording { kind: LineKind::Emote, words: format!("{name} {}", emote.words), ..emote })
        }
        "w" => {
            let (audience, listener, words) = listener(cx, rest.trim_start())?;
            (audience, speaker.speech(cx, format!("{name} to {listener}"), words)?)
        }
        _ => {
            return Err(Refusal::Invalid(format!(
                "There is no /{verb}. Try /roll, /gmroll, /blindroll, /selfroll, /w or /me."
            ))
            .into());
        }
    };
    cx.write([line]);
    cx.credit(Some(cx.by.id));
    Ok(())
}

impl Speaker {
    /// Each `[[1d20+2]]` becomes its total, with its dice beside the line.
    fn speech(&self, cx: &mut Resolution, label: String, typed: &str) -> Step<Wording> {
        let (mut rest, mut words, mut rolls) =
            (text::message("A message", typed, MESSAGE_LIMIT)?, String::new(), Vec::new());
        while let Some((before, (formula, after))) =
            rest.split_once("[[").and_then(|(before, inside)| Some((before, inside.split_once("]]")?)))
        {
            // In `[[2d6[fire]]]`, the first of the closing brackets is the label's.
            let is_labelled = formula.matches('[').count() > formula.matches(']').count() && after.starts_with(']');
            let (expression, mut dice, total) =
                self.throw(cx, &format!("{formula}{}", if is_labelled { "]" } else { "" }))?;
            dice.truncate(DICE_SHOWN / INLINE_LIMIT);
            rolls.push(InlineRoll { formula: expression.formula, dice, total });
            within("The number of rolls in a message", rolls.len(), 0..=INLINE_LIMIT)?;
            words += &format!("{before}{total}");
            rest = &after[usize::from(is_labelled)..];
        }
        let working = |roll: &InlineRoll| {
            format!("{}: {}", roll.formula, roll.dice.iter().map(Die::to_string).collect::<Vec<_>>().join(", "))
        };
        let workings: Vec<_> = rolls.iter().map(working).collect();
        Ok(Wording {
            label,
            rolls,
            portrait: self.portrait.clone(),
            ..Wording::new(LineKind::Speech, words + rest).with_detail(workings.join("; "))
        })
    }

    fn throw(&self, cx: &mut Resolution, typed: &str) -> Step<(Expression, Vec<Die>, i64)> {
        let sheet = |name: &str| cx.system.figure(cx.catalogue, self.sheet.as_ref()?, name);
        let expression =
            Expression::parse(typed, &Dialect { roll20_habits: cx.state().settings.roll20_habits, sheet: &sheet })?;
        let (dice, total) = expression.roll(|sides| cx.die(sides))?;
        Ok((expression, dice, total))
    }

    fn roll(&self, cx: &mut Resolution, typed: &str) -> Step<(Wording, i64)> {
        let (expression, mut dice, total) = self.throw(cx, typed)?;
        let result = match i32::try_from(total) {
            Ok(total) if expression.counts_successes() => text::counted(total, "success"),
            _ => total.to_string(),
        };
        let unshown = if dice.len() > DICE_SHOWN {
            format!("the first {DICE_SHOWN} of {} dice", dice.len())
        } else {
            String::new()
        };
        dice.truncate(DICE_SHOWN);
        let detail: Vec<_> = [expression.label.clone(), expression.reading(), unshown]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect();
        let label = format!("{} rolls {}", self.name, expression.formula);
        Ok((
            Wording {
                label,
                dice,
                total: Some(total),
                ..Wording::new(LineKind::Roll, result).with_detail(detail.join("; "))
            },
            total,
        ))
    }
}

/// Names can hold spaces, so the listener is the one with the longest name that the text starts with.
fn listener<'a>(cx: &Resolution, typed: &'a str) -> Result<(Audience, String, &'a str), Refusal> {
    let after = |name: &str| -> Option<&'a str> {
        let (start, rest) = typed.split_at_checked(name.len())?;
        (start.to_lowercase() == name.to_lowercase() && rest.starts_with(char::is_whitespace))
            .then(|| rest.trim_start())
    };
    let seats = &cx.state().seats;
    let heroes = cx.state().characters.values().filter(|one| one.profile.hero && cx.state().knows(cx.by, one));
    let played = heroes.filter_map(|hero| Some((seats.get(&hero.profile.owner?)?, hero.name())));
    let named = played.chain(seats.values().map(|seat| (seat, &*seat.name)));
    let listeners = named.filter_map(|(seat, name)| Some((seat, name, after(name)?)));
    match (
        listeners.max_by_key(|(_, name, _)| name.len()).filter(|(_, name, _)| !name.eq_ignore_ascii_case("gm")),
        after("gm"),
    ) {
        (Some((seat, _, words)), _) => Ok((Audience::Only(vec![cx.by.id, seat.id]), seat.name.clone(), words)),
        (None, Some(words)) => Ok((Audience::GmsAnd(vec![cx.by.id]), "the GM".into(), words)),
        (None, None) => {
            Err(Refusal::invalid("To whisper, write /w, then gm or the name of someone here, then the message."))
        }
    }
}

pub fn save_rolls(cx: &mut Resolution, rolls: &[SavedRoll]) -> Step<()> {
    within("The number of saved rolls", rolls.len(), 0..=SAVED_LIMIT)?;
    for roll in rolls {
        text::name("A saved roll's name", &roll.name)?;
        text::message("A saved roll", &roll.text, MESSAGE_LIMIT)?;
    }
    cx.emit(Change::RollsSaved(cx.by.id, Arc::new(rolls.to_vec())));
    Ok(())
}

/// No line and no fact says who asked.
pub fn ask_for_pause(cx: &mut Resolution) -> Step<()> {
    cx.emit(Change::SettingsChanged(Arc::new(Settings { paused: true, ..Settings::clone(&cx.state().settings) })));
    cx.write([(Audience::Everyone, Wording::new(LineKind::Heading, "Someone asks for a pause"))]);
    Ok(())
}
