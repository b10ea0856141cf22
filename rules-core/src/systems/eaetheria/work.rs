//! A finished spell: dividing its successes, resisting it, and what it does.

use std::sync::Arc;

use super::attack::{EVADING, TRUE_STRIKE};
use super::casting::{CONCENTRATING, Casting, HELD_SPELL, TIED};
use super::condition::{AFRAID, PRONE, STUNNED};
use super::cost::Cost;
use super::health::{DEAD, Harm};
use super::hit::{COLD_IRON, FEY};
use super::improvise::DISCOVERED;
use super::roll::{DIFFICULTY, Roll};
use super::round::ROUND_SECONDS;
use super::scores::{AGILITY, ENDURANCE, MANA, STAMINA, WILLPOWER};
use super::spell::{Resisted, Work};
use super::traits::{Forbid, Knack, Traits};
use super::{attack, condition, gear, health, movement, roll, scores, spell};
use crate::effects::Effect;
use crate::encounter::{Act, Choice, Field, Forecast, Question, Resolution, Step, Topic, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::text::counted;

pub const RESISTING: Topic = Topic::new("resist", "Spend a mana to resist a spell");
pub const DIVIDING: Topic = Topic::new("divide", "Divide a spell's successes as suggested");
pub const FLAME: &str = "flame-in-hand";
const SPARK: &str = "sparked";
const A_DAY: i32 = 86_400;

#[derive(Clone, Copy)]
struct Shares {
    resistance: i32,
    duration: i32,
    effect: i32,
}

pub fn finish(cx: &mut Resolution, id: CharacterId, casting: Casting) -> Step<()> {
    if casting.is_improvised {
        cx.begin_effect(
            id,
            Effect { source: Some(id), cause: Some(casting.spell.to_key()), ..Effect::new(DISCOVERED) },
        );
    }
    if casting.alterations.waits > 0 {
        cx.begin_effect(
            id,
            Effect { source: Some(id), ..casting.effect(HELD_SPELL).lasting(casting.alterations.waits * 600) },
        );
        tell::aside(cx, id, format!("{} waits, with {}", casting.spell.title, counted(casting.successes, "success")));
        return Ok(());
    }
    loose(cx, id, &casting)
}

/// A contingent spell, as a quick action, on whoever they now pick.
pub fn release(cx: &mut Resolution, traits: &Traits, caster: &Character, act: &Act) -> Step<()> {
    let mut casting = Casting::on(caster, HELD_SPELL).ok_or(Refusal::NotFound("offer"))?;
    Cost::quick().check(cx, traits, caster);
    let target = cx.target(act)?;
    casting.distance =
        cx.check_reach(caster, &target, casting.spell.range * if casting.spell.grows { casting.successes } else { 1 })?;
    cx.proceed(act, || Forecast::saying("Quick"))?;

    Cost::quick().pay(cx, caster.id);
    cx.end_effect(caster.id, HELD_SPELL);
    cx.open_card(&[caster.id], Wording::title(caster, format!("{} lets a spell go", caster.name())))?;
    casting.targets[0] = target.id;
    loose(cx, caster.id, &casting)
}

/// One question, and none if there is only one thing to spend on.
fn divide(cx: &mut Resolution, id: CharacterId, casting: &Casting) -> Step<Shares> {
    let (spell, total) = (&casting.spell, casting.successes);
    let uses = [spell.resisted_by != Resisted::Nothing, spell.seconds > 0, spell.has_effect(cx.catalogue)];
    let open: Vec<_> = (0..3).filter(|index| uses[*index]).collect();
    // Dealt out in turn from the last, so that an odd one goes to the effect.
    let mut shares = [0; 3];
    open.iter().rev().cycle().take(total as usize).for_each(|index| shares[*index] += 1);
    if open.len() > 1 {
        let labels = [
            "To beat resistance".into(),
            format!("Duration, {} each", spell::span(spell.seconds.max(ROUND_SECONDS))),
            "Effect".to_owned(),
        ];
        let ids = ["resistance", "duration", "effect"];
        let fields =
            open.iter().map(|index| Field::number(ids[*index], &labels[*index], 0..=total, shares[*index])).collect();
        let question = Question::to(
            id,
            format!("{}: divide {}", spell.title, counted(total, "success")),
            vec![Choice::new("cast", "Cast it", icon("magic-swirl"))],
        );
        let question = Question { fields, budget: Some(total), ..question }.optional(DIVIDING, "cast", "cast");
        let values = cx
            .ask(if casting.alterations.is_hidden { question } else { question.openly("to shape the spell") })?
            .values;
        shares = ids.map(|id| values.number(id));
    }
    Ok(Shares { resistance: shares[0], duration: shares[1], effect: shares[2] })
}

fn loose(cx: &mut Resolution, id: CharacterId, casting: &Casting) -> Step<()> {
    let (shares, spell, altered) = (divide(cx, id, casting)?, &casting.spell, &casting.alterations);
    let caster = cx.character(id);
    let is_there = |target: &Arc<Character>| !target.deleted && target.scene == caster.scene && !target.has(DEAD);
    let mut targets: Vec<_> = casting.targets.iter().map(|id| cx.character(*id)).filter(is_there).collect();
    let is_gone = |target: &Character| {
        let is_further = |distance: Feet| distance > spell.range.max(casting.distance);
        !spell.grows && !cx.is_mapless(&caster) && cx.distance(&caster, target).is_ok_and(is_further)
    };
    if targets.first().is_some_and(|first| is_gone(first)) {
        targets.remove(0);
    }
    if let Some(centre) = targets.first().cloned().filter(|_| spell.radius > Feet(0)) {
        let caught =
            if cx.is_mapless(&caster) { cx.caught_in_words(&spell.title)? } else { cx.around(&centre, spell.radius) };
        let mut spared = if altered.is_cautious { caster.number(WILLPOWER) } else { 0 };
        for other in caught.into_iter().filter(|other| is_there(other) && other.id != centre.id) {
            spared -= i32::from(!other.opposes(&caster));
            targets.extend((other.opposes(&caster) || spared < 0).then_some(other));
        }
    }
    if caster.deleted || targets.is_empty() || (spell.grows && spell.range * shares.effect < casting.distance) {
        tell::outcome(cx, &[id], format!("{} reaches no one", spell.title));
        return Ok(());
    }
    let cause = spell.concentration.then(|| cx.new_id()).transpose()?.map(|id| Key::from(&id.to_string()));
    let mut has_pushed = !altered.concusses;
    for target in &targets {
        if spell.is_hostile() && !altered.is_hidden {
            cx.reveal_to(&cx.character(id), target)?;
        }
        tell::note(
            cx,
            &if altered.is_hidden { vec![target.id] } else { vec![id, target.id] },
            format!("{} touches {}", spell.title, target.name()),
        );
        if resists(cx, &caster, target, casting, shares.resistance)? {
            tell::outcome(cx, &[target.id], format!("{} resists", target.name()));
        } else if affect(cx, &caster, target.id, casting, shares, cause.clone())? > 0 && !has_pushed {
            has_pushed = true;
            push(cx, &caster, target.id, Feet(5))?;
        }
    }
    if cause.is_some() {
        let hold = if altered.is_tied { TIED } else { CONCENTRATING };
        cx.character(id).effect(hold).into_iter().for_each(|old| condition::expire(cx, id, old));
        cx.begin_effect(id, Effect { cause, ..Effect::new(hold) });
    }
    Ok(())
}

/// The caster's share must beat the roll. A roll with no successes stops nothing.
fn resists(cx: &mut Resolution, caster: &Character, target: &Character, casting: &Casting, share: i32) -> Step<bool> {
    let (spell, traits) = (&casting.spell, Traits::of(cx.catalogue, target));
    let is_fearsome = spell.work == Work::Spook || spell.condition == AFRAID;
    let is_ironclad = spell.school == "charm"
        && Traits::of(cx.catalogue, caster).rank_of(FEY) > 0
        && gear::wears(cx.catalogue, target, COLD_IRON);
    if is_ironclad || (is_fearsome && roll::has_aura(cx, target, Knack::AuraOfCourage)) {
        return Ok(true);
    }
    let school = format!("against-{}", spell.school);
    let tags = ["spell", &school, &spell.element, if is_fearsome { "fear" } else { "" }];
    let forced = |roll: Roll| roll.with("stop-resisting", "Stop Resisting", casting.alterations.forces, DIFFICULTY);
    let title =
        format!("{} is cast at {}, with {} against resistance", spell.title, target.name(), counted(share, "success"));
    let rolled = match spell.resisted_by {
        Resisted::Nothing => 0,
        Resisted::Endurance => {
            forced(Roll::new(cx.catalogue, target, &[ENDURANCE], &tags))
                .attempt(cx, &format!("{}, Endurance", target.name()), share)?
                .successes
        }
        _ if (target.id == caster.id && spell.radius == Feet(0))
            || traits.forbids(if spell.resisted_by == Resisted::Evasion {
                Forbid::Evading
            } else {
                Forbid::Everything
            }) =>
        {
            0
        }
        Resisted::Evasion => attack::oppose(
            cx,
            forced(attack::evasion(cx, target, caster.id, &tags)),
            ("Evade", STAMINA, EVADING),
            &title,
            share,
        )?,
        Resisted::Willpower => {
            let roll = Roll::own(cx.catalogue, target, &[WILLPOWER, &spell.school], &tags).in_company(cx);
            attack::oppose(cx, forced(roll), ("Resist", MANA, RESISTING), &title, share)?
        }
    };
    Ok(rolled > 0 && rolled >= share)
}

fn push(cx: &mut Resolution, caster: &Character, id: CharacterId, feet: Feet) -> Step<()> {
    let victim = cx.character(id);
    if let (Ok(from), Ok(_), true) = (cx.token(caster), cx.token(&victim), feet > Feet(0) && id != caster.id) {
        let moved = cx.shove(&victim, from.at, feet)?;
        tell::note(cx, &[id], format!("{} goes {moved} back", victim.name()));
        condition::settle(cx, id);
    }
    Ok(())
}

/// Says how many levels of damage it did.
fn affect(
    cx: &mut Resolution,
    caster: &Character,
    id: CharacterId,
    casting: &Casting,
    shares: Shares,
    cause: Option<Key>,
) -> Step<i32> {
    let (spell, name) = (&casting.spell, cx.character(id).name().to_owned());
    let seconds = shares.duration * spell.seconds;
    let seconds = if casting.alterations.is_doubled_in_time { (seconds * 2).min(A_DAY.max(seconds)) } else { seconds };
    // The turn that a caster spends on a spell for themselves isn't one of its rounds.
    let is_own_turn = seconds > 0 && id == caster.id && cx.state().has_turn(caster);
    let left = (!spell.concentration).then_some(seconds + ROUND_SECONDS * i32::from(is_own_turn));
    let effect = Effect {
        source: Some(caster.id),
        target: Some(id),
        left,
        kept: cause.as_ref().map(|_| 0),
        cause,
        ..Effect::new(&spell.condition)
    };
    let is_instant = left == Some(0) && ![STUNNED, PRONE].contains(&&*spell.condition);
    let (element, mut dealt) = (casting.alterations.element.as_ref().unwrap_or(&spell.element), 0);
    match spell.work {
        Work::Damage | Work::Shout => {
            let levels = if spell.work == Work::Shout { 1 } else { shares.effect };
            dealt = health::hurt(cx, id, &Harm::new(levels, element))?;
            if element == "lightning" && casting.targets.len() == 1 && spell.radius == Feet(0) {
                discharge(cx, caster, levels)?;
            }
        }
        Work::Heal => health::heal(cx, id, shares.effect, &spell.title),
        Work::Drain if Traits::of(cx.catalogue, &cx.character(id)).is_immune("drain") => {
            tell::outcome(cx, &[id], format!("{name} can't be drained"))
        }
        Work::Drain => {
            let lost = cx.drain(id, MANA, shares.effect);
            tell::aside(cx, id, format!("{lost} mana is gone"));
            tell::outcome(cx, &[id], format!("{name} loses up to {} mana", shares.effect));
        }
        Work::Push => push(cx, caster, id, Feet(5) * shares.effect)?,
        Work::Spook => push(cx, caster, id, Feet(15))?,
        Work::Taunt => {
            let (victim, goal) = (cx.character(id), cx.token(caster)?.footprint());
            let speed = scores::speed(cx.catalogue, &Traits::of(cx.catalogue, &victim), &victim).0;
            let steps = cx.steps_toward(&victim, goal, cx.grid(&victim).pace(speed));
            if !steps.is_empty() {
                movement::go(cx, id, &steps, false)?;
            }
        }
        Work::Story => {
            let lasting = if seconds > 0 { format!(", for {}", spell::span(seconds)) } else { String::new() };
            tell::outcome(
                cx,
                &[id],
                format!("{} works, with {} of effect{lasting}", spell.title, counted(shares.effect, "success")),
            );
        }
        Work::Condition | Work::OwnCondition => {}
    }
    if !spell.condition.is_empty() && is_instant {
        tell::note(cx, &[id], "With no duration, it passes at once".into());
    } else if !spell.condition.is_empty() {
        let effect = Effect {
            left: left.filter(|seconds| *seconds > 0),
            amount: if spell.work == Work::Damage { 1 } else { shares.effect },
            ..effect
        };
        let until = (spell.condition == TRUE_STRIKE).then(|| cx.end_of_next_turn(caster.id));
        let effect = Effect { until, ..effect };
        condition::inflict(cx, if spell.work == Work::OwnCondition { caster.id } else { id }, effect);
    }
    Ok(dealt)
}

/// Each who has the caster's Levin's Spark takes the same lightning, and the spark's own.
fn discharge(cx: &mut Resolution, caster: &Character, levels: i32) -> Step<()> {
    for id in cx.stage(caster).tokens.iter().map(|token| token.id).collect::<Vec<_>>() {
        if let Some(spark) = cx.character(id).effect(SPARK).filter(|spark| spark.source == Some(caster.id)) {
            cx.remove_effect(id, spark);
            health::hurt(cx, id, &Harm::new(levels + spark.amount, "lightning"))?;
        }
    }
    Ok(())
}

/// Produce Flame, thrown with Conjuration, which ends it.
pub fn hurl(cx: &mut Resolution, traits: &Traits, caster: &Character, act: &Act) -> Step<()> {
    let (cost, levels) = (Cost::action(caster), caster.effect(FLAME).map_or(0, |flame| flame.amount));
    cost.check(cx, traits, caster);
    let target = attack::foe(cx, caster, act)?;
    let distance = cx.check_reach(caster, &target, Feet(30))?;
    let roll = Roll::own(cx.catalogue, caster, &[AGILITY, "conjuration"], &["attack"]);
    let roll = attack::aimed(cx, roll, traits, &target, distance).adjusted(&act.adjust);
    cx.proceed(act, || cost.on(roll.forecast(1)))?;

    cost.pay(cx, caster.id);
    cx.end_effect(caster.id, FLAME);
    condition::unveil(cx, caster.id);
    cx.reveal_to(&cx.character(caster.id), &target)?;
    cx.open_card(
        &[caster.id, target.id],
        Wording::title(caster, format!("{} hurls a flame at {}", caster.name(), target.name())),
    )?;
    let rolled = roll.attempt(cx, "Attack", 1)?;
    if attack::defend(cx, caster.id, target.id, rolled.successes)? > 0 {
        return health::hurt(cx, target.id, &Harm::new(levels, "fire")).map(drop);
    }
    tell::outcome(cx, &[caster.id], format!("{} misses", caster.name()));
    Ok(())
}
