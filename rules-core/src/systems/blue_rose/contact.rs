//! Mental contact, and talk along it.

use std::sync::Arc;

use super::arcanum::Adept;
use super::roll::{Roll, SeenBy};
use super::scores::WILL;
use super::traits::Forbid;
use super::turn::{ROUND_SECONDS, Time};
use super::work::REELING;
use super::{guard, scores, traits, upkeep};
use crate::effects::Effect;
use crate::encounter::{Act, Forecast, Resolution, Step, tell};
use crate::ids::CharacterId;
use crate::log::{Audience, Wording};
use crate::refusal::Refusal;
use crate::state::{Character, Member, Role};

/// On the adept, aimed at the subject, and kept up by Mind Touch. A subject who knows of it has one back, which isn't kept.
pub const CONTACT: &str = "contact";
pub const MIND_TOUCH: &str = "mind-touch";
/// A subject who has failed to throw someone out can't try again.
const TRIED: i32 = 1;
/// Its cause is the skill or save that it helps.
pub const AIDED: &str = "aided";
const DEATHCRY: i32 = 20;

pub fn links(character: &Character) -> impl Iterator<Item = &Effect> {
    character.effects.iter().filter(|effect| effect.entry == CONTACT)
}

/// Whether the first knows that they are in contact with the second.
pub fn joins(one: &Character, other: &Character) -> bool {
    links(one).any(|link| link.target == Some(other.id))
}

/// Whether the adept made the contact, and so is inside the subject's shield.
pub fn is_inside(adept: &Character, subject: &Character) -> bool {
    links(adept).any(|link| link.target == Some(subject.id) && link.kept.is_some())
}

pub fn open(cx: &mut Resolution, adept: &Character, subject: &Character, is_noticed: bool) {
    let link = |from: &Character, to: &Character| Effect {
        source: Some(from.id),
        target: Some(to.id),
        ..Effect::new(CONTACT).on(&to.id.0.to_string())
    };
    cx.begin_effect(adept.id, Effect { cause: Some(MIND_TOUCH.into()), kept: Some(0), ..link(adept, subject) });
    tell::aside(cx, adept.id, format!("{} is in mental contact with {}", adept.name(), subject.name()));
    if is_noticed && !joins(subject, adept) {
        cx.begin_effect(subject.id, link(subject, adept));
        let other = if cx.perceives(subject, adept) { adept.name() } else { "someone unseen" };
        tell::aside(cx, subject.id, format!("{} is in mental contact with {other}", subject.name()));
    }
}

/// A subject's end of it goes with the adept's.
pub fn loosen(cx: &mut Resolution, character: &Character, effect: &Effect) {
    let is_held = |adept: &Character| {
        !adept.deleted
            && is_inside(adept, character)
            && upkeep::maintained(adept).any(|held| held.cause.as_deref() == Some(MIND_TOUCH))
    };
    if effect.entry == CONTACT && !effect.target.is_some_and(|id| is_held(&cx.character(id))) {
        cx.remove_effect(character.id, effect);
    }
}

/// To everyone with whom they are in contact. Speaking gives away a contact that was unnoticed.
pub fn speak(cx: &mut Resolution, speaker: &Character, act: &Act) -> Step<()> {
    traits::object_if(cx, speaker, Forbid::Defending);
    cx.proceed(act, || Forecast::saying("Only they and the GM hear it"))?;

    let (words, hearers): (_, Vec<_>) = (
        act.values.word("words").trim(),
        links(speaker).filter_map(|link| link.target).map(|id| cx.character(id)).collect(),
    );
    if words.is_empty() {
        return Err(Refusal::invalid("There is nothing to say.").into());
    }
    for hearer in hearers.iter().filter(|hearer| !hearer.deleted && !joins(hearer, speaker)) {
        open(cx, speaker, hearer, true);
    }
    let players = hearers.iter().filter_map(|hearer| hearer.profile.owner).chain(speaker.profile.owner);
    let (known, unknown): (Vec<_>, Vec<_>) =
        players.partition(|id| cx.state().knows(Member::new(*id, Role::Player), speaker));
    cx.close_card(&[]);
    let said = |who: &str| Wording::note(format!("{who}, mind to mind: {words}"));
    cx.write([(Audience::GmsAnd(known), said(speaker.name())), (Audience::GmsAnd(unknown), said("Someone"))]);
    Ok(())
}

/// A standard action, for +2 on a Will save or on a skill in which the helper's rank is no lower.
pub fn aid(cx: &mut Resolution, helper: &Character, act: &Act) -> Step<()> {
    Time::Standard.check(cx, helper);
    let (other, roll) = (cx.target(act)?, act.values.word("roll"));
    let rank = |one: &Character| one.feature(roll).map_or(0, |_| scores::level(one) + 3);
    cx.require(joins(helper, &other), || format!("{} isn't in mental contact with {}.", helper.name(), other.name()));
    cx.proceed(act, || Forecast::saying("+2, until their next turn ends"))?;
    Time::Standard.pay(cx, helper.id);
    cx.close_card(&[]);
    if rank(helper) < rank(&other) {
        tell::aside(cx, helper.id, format!("{} knows more of it, and can't be helped", other.name()));
    } else {
        let aid = Effect { source: Some(other.id), cause: Some(roll.into()), ..Effect::new(AIDED) };
        cx.begin_effect(other.id, aid.lasting(ROUND_SECONDS));
        let words = format!("{} has +2 on their next {} roll", other.name(), cx.catalogue.name(roll));
        [helper.id, other.id].into_iter().for_each(|id| tell::aside(cx, id, words.clone()));
    }
    Ok(())
}

fn best_defence(cx: &Resolution, character: &Character) -> Roll {
    let will = Roll::of(cx.catalogue, character, WILL).seen_by(SeenBy::Roller);
    guard::shield(cx.catalogue, character)
        .filter(|shield| shield.bonus() > will.bonus())
        .map_or(will, |shield| shield.seen_by(SeenBy::Roller))
}

pub fn can_eject(subject: &Character) -> bool {
    links(subject).any(|link| link.kept.is_none() && link.amount != TRIED)
}

/// One Will save or Psychic Shield check against each intruder.
pub fn eject(cx: &mut Resolution, subject: &Character, act: &Act) -> Step<()> {
    traits::object_if(cx, subject, Forbid::Defending);
    let roll = best_defence(cx, subject).own(subject, &act.adjust);
    cx.proceed(act, || roll.forecast(None))?;

    cx.open_secret_card(subject, Wording::title(subject, format!("{} tries to break contact", subject.name())), None)?;
    for link in links(subject).filter(|link| link.kept.is_none() && link.amount != TRIED) {
        let adept = cx.character(link.target.unwrap_or(subject.id));
        if roll.meets(cx, Adept::of(cx.catalogue, &adept).save_difficulty())? {
            links(&adept).filter(|own| own.target == Some(subject.id)).for_each(|own| cx.remove_effect(adept.id, own));
            [subject.id, adept.id].into_iter().for_each(|id| tell::aside(cx, id, "The contact is broken".into()));
        } else {
            cx.begin_effect(subject.id, link.clone().with_amount(TRIED));
        }
    }
    Ok(())
}

/// Someone with only friends in their mind tries to hold it back.
pub fn deathcry(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let dying = cx.character(id);
    let hears = |other: &&Arc<Character>| !other.deleted && (joins(other, &dying) || joins(&dying, other));
    let hearers: Vec<_> = cx.state().characters.values().filter(hears).cloned().collect();
    let will = Roll::of(cx.catalogue, &dying, WILL).seen_by(SeenBy::Roller).again("Will to hold back the deathcry");
    let is_held =
        !hearers.is_empty() && !hearers.iter().any(|other| other.opposes(&dying)) && will.total(cx)? >= DEATHCRY;
    for other in hearers {
        links(&other).filter(|link| link.target == Some(id)).for_each(|link| cx.remove_effect(other.id, link));
        if !is_held && !best_defence(cx, &other).again("Against the deathcry").meets(cx, DEATHCRY)? {
            upkeep::for_a_round(cx, other.id, REELING);
        }
    }
    Ok(())
}
