//! A hit: its damage, its weapon's specials, and the perks that follow it.

use super::attack::Strike;
use super::condition::{BLEEDING, GRAPPLED, PRONE, SLOWED, STUNNED};
use super::cost::REACTION;
use super::health::Harm;
use super::roll::{CRITICAL_MARGIN, DICE, Roll, SUCCESSES};
use super::scores::{AGILITY, ENDURANCE, MANA, MIGHT, STAMINA, WILLPOWER};
use super::traits::{Knack, Traits};
use super::weapon::WeaponKind;
use super::{attack, condition, contest, cost, feat, gear, health, luck, round};
use crate::effects::Effect;
use crate::encounter::{Amount, Choice, Question, Resolution, Step, Topic, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::state::{Character, Item};
use crate::text::titled;

pub const SPECIAL: Topic = Topic::new("critical", "Spend a stamina on a critical's special");
pub const SMITING: Topic = Topic::new("smite", "Spend mana on a smite or a stunning fist");
pub const FOLLOWING: Topic = Topic::new("cleave", "Cleave, and deflect missiles");
pub const COLD_IRON: &str = "cold-iron";
pub const FEY: &str = "fey";
/// An attacker's memory of whom they attacked, with the round as its amount.
pub const ENGAGED: &str = "engaged";
const EXPERTISE: &str = "turn:expertise";
const CLEAVED: &str = "turn:cleaved";

/// Whether the weapon's kind adds a success to damage.
fn has_passive(cx: &Resolution, strike: &Strike, attacker: &Character, target: &Character) -> bool {
    let is_soft =
        |item: &Item| ["ironwood", "silk", "dragonhide"].iter().any(|material| gear::is_made_of(item, material));
    let is_plated = || gear::worn(cx.catalogue, target).any(|(_, armour, item)| armour.bulk > 1 && !is_soft(item));
    let was_engaged = |effect: &Effect| {
        effect.entry == ENGAGED && effect.target == Some(target.id) && effect.amount == round::number(cx, attacker) - 1
    };
    match strike.weapon.weapon.kind {
        WeaponKind::Axe => target.has(BLEEDING),
        WeaponKind::Bow => strike.distance > Feet(25),
        WeaponKind::Crossbow => strike.distance <= Feet(15),
        WeaponKind::Blunt => target.has(PRONE) || is_plated() || Traits::of(cx.catalogue, target).rank_of("rigid") > 0,
        WeaponKind::Slashing => attacker.effects.iter().any(was_engaged),
        WeaponKind::Piercing => target.has(SLOWED) || target.has(GRAPPLED),
        WeaponKind::Unarmed => target.effect(GRAPPLED).is_some_and(|hold| hold.source == Some(attacker.id)),
        WeaponKind::Chained | WeaponKind::Plain => false,
    }
}

/// Asks whether to spend some of a pool, and says how much was.
fn spend(cx: &mut Resolution, id: CharacterId, (pool, most): (&str, i32), choice: Choice, topic: Topic) -> Step<i32> {
    let most = most.min(cx.character(id).pool(pool));
    if most == 0 {
        return Ok(0);
    }
    let (title, yes) = (format!("{}?", choice.label), choice.id.clone());
    let choice = Choice { amount: (most > 1).then(|| Amount::new(&titled(pool), 1..=most, most)), ..choice };
    let question = Question::to(id, title, vec![choice, Choice::new("no", "No", icon("open-palm"))])
        .noted(format!("{} {pool} left", cx.character(id).pool(pool)));
    let answer = cx.ask(question.optional(topic, &yes, "no"))?;
    Ok(if answer.choice == yes { cx.drain(id, pool, answer.amount.unwrap_or(1)) } else { 0 })
}

/// `net` is the successes that evasion left. Each past the first is a level of damage.
pub fn land<'a>(cx: &mut Resolution<'a>, strike: &Strike<'a>, net: i32) -> Step<()> {
    let (attacker, target, catalogue) = (cx.character(strike.attacker), cx.character(strike.target), cx.catalogue);
    let (traits, weapon, both) = (Traits::of(catalogue, &attacker), &strike.weapon, [attacker.id, target.id]);
    let is_critical = net > CRITICAL_MARGIN && !gear::wears(catalogue, &target, "adamantine");
    tell::note(cx, &both, format!("{} hits{}", attacker.name(), if is_critical { ", critically" } else { "" }));
    let smiting = Choice::new("smite", "Divine Smite", icon("sun-spear")).saying("A die of damage for each mana");
    let smite = spend(cx, attacker.id, (MANA, traits.rank(Knack::Smite)), smiting, SMITING)?;
    let bites_fey = gear::is_made_of(&weapon.item, COLD_IRON) && Traits::of(catalogue, &target).rank_of(FEY) > 0;
    let roll = Roll::new(catalogue, &attacker, &[MIGHT], &["damage"])
        .with("weapon", &weapon.entry.name, weapon.damage(), DICE)
        .with("ki", "Ki Strike", feat::ki(&attacker, weapon), DICE)
        .with("smite", "Divine Smite", smite, DICE)
        .with("sneak", "Sneak Attack", traits.rank(Knack::SneakAttack) * i32::from(strike.is_sneaky), DICE)
        .with(
            "savage",
            "Savage Attacks",
            attacker.number(MIGHT) / 2 * i32::from(is_critical && traits.has(Knack::Savage)),
            DICE,
        )
        .with("extra", "extra", net - 1, SUCCESSES)
        .with("critical", "critical", weapon.critical() * i32::from(is_critical), SUCCESSES)
        .with(
            "passive",
            &format!("{:?}", weapon.weapon.kind).to_lowercase(),
            has_passive(cx, strike, &attacker, &target).into(),
            SUCCESSES,
        )
        .with(COLD_IRON, "cold iron", bites_fey.into(), SUCCESSES);
    let mut rolled = roll.throw(cx)?;
    roll.tell(cx, "Damage", &rolled);
    let is_flanked = || {
        cx.around(&target, Feet::HAND_TO_HAND)
            .iter()
            .any(|ally| ally.id != attacker.id && !ally.opposes(&attacker) && !health::is_down(ally))
    };
    if traits.has(Knack::Expertise) && attacker.pool(EXPERTISE) == 0 && luck::failures(&rolled) > 0 && is_flanked() {
        cx.tally(attacker.id, EXPERTISE, 1);
        rolled = luck::reroll(cx, &roll, "Damage", rolled, 1)?;
    }
    let Some(levels) = deflect(cx, strike, rolled.successes)? else { return Ok(()) };

    let was_up = !health::is_down(&cx.character(target.id));
    let harm = Harm {
        is_bashing: weapon.weapon.is_bashing,
        dragonfire: gear::dragons_element(&weapon.item),
        ignores_shield: weapon.weapon.kind == WeaponKind::Chained,
        pierces: if gear::is_made_of(&weapon.item, "adamantine") { 2 } else { 0 },
        ..Harm::new(levels, "")
    };
    health::hurt(cx, target.id, &harm)?;
    if health::is_down(&cx.character(target.id)) {
        return if was_up && !weapon.is_ranged(strike.distance) { cleave(cx, strike) } else { Ok(()) };
    }
    if is_critical {
        special(cx, strike)?;
    }
    let stunning = Choice::new("stun", "Stunning Fist", icon("knocked-out-stars")).saying("1 mana");
    if spend(
        cx,
        attacker.id,
        (MANA, (weapon.is_unarmed() && traits.has(Knack::StunningFist)).into()),
        stunning,
        SMITING,
    )? > 0
        && Roll::new(catalogue, &target, &[ENDURANCE, WILLPOWER], &[]).attempt(cx, "Against the stun", net)?.successes
            < net
    {
        condition::inflict(cx, target.id, Effect::new(STUNNED));
    }
    Ok(())
}

fn special<'a>(cx: &mut Resolution<'a>, strike: &Strike<'a>) -> Step<()> {
    let (id, target, kind) = (strike.attacker, strike.target, strike.weapon.weapon.kind);
    let label = match kind {
        WeaponKind::Axe => "Make them bleed",
        WeaponKind::Bow | WeaponKind::Piercing => "Slow them",
        WeaponKind::Chained => "Rip away their shield or weapon",
        WeaponKind::Crossbow => "Reload and shoot again",
        WeaponKind::Blunt => "Knock them down",
        WeaponKind::Slashing => "Hamper their attacks",
        WeaponKind::Unarmed => "Grapple them",
        WeaponKind::Plain => return Ok(()),
    };
    let has_shot = strike.weapon.weapon.ammunition.as_ref().is_none_or(|bolts| cx.character(id).count(bolts) > 0);
    let choice = Choice::new("special", label, strike.weapon.entry.icon.clone()).saying("1 stamina");
    if spend(cx, id, (STAMINA, (has_shot || kind != WeaponKind::Crossbow).into()), choice, SPECIAL)? == 0 {
        return Ok(());
    }
    match kind {
        WeaponKind::Axe => condition::inflict(cx, target, Effect::new(BLEEDING)),
        WeaponKind::Bow | WeaponKind::Piercing => condition::inflict(cx, target, Effect::new(SLOWED)),
        WeaponKind::Slashing => condition::inflict(cx, target, Effect::new("hampered")),
        WeaponKind::Unarmed => condition::inflict(cx, target, Effect { source: Some(id), ..Effect::new(GRAPPLED) }),
        WeaponKind::Chained => contest::strip(cx, target, true),
        WeaponKind::Crossbow => strike.make(cx, strike.roll(cx), "shoots again at")?,
        WeaponKind::Blunt | WeaponKind::Plain => topple(cx, id, target)?,
    }
    Ok(())
}

/// 5 ft the way that the attacker picks, and down.
fn topple(cx: &mut Resolution, id: CharacterId, target: CharacterId) -> Step<()> {
    let ways = ["Straight back", "To my left", "To my right"].map(String::from);
    let way = if cx.is_mapless(&cx.character(id)) { None } else { cx.pick(id, "Which way?", ways.into())? };
    if let (Some(way), Ok(from), Ok(to)) = (way, cx.token(&cx.character(id)), cx.token(&cx.character(target))) {
        let along = to.at - from.at;
        cx.shove(
            &cx.character(target),
            to.at - [along, along.turned() * -1.0, along.turned()][way],
            Feet::HAND_TO_HAND,
        )?;
    }
    condition::inflict(cx, target, Effect::new(PRONE));
    Ok(())
}

/// What is left of an arrow's damage. If none is, it goes back at the archer.
fn deflect<'a>(cx: &mut Resolution<'a>, strike: &Strike<'a>, levels: i32) -> Step<Option<i32>> {
    let target = cx.character(strike.target);
    let is_arrow = matches!(strike.weapon.weapon.kind, WeaponKind::Bow | WeaponKind::Crossbow);
    let can_deflect = is_arrow
        && levels > 0
        && cost::can_react(cx.catalogue, &target)
        && Traits::of(cx.catalogue, &target).has(Knack::Deflection);
    let choice = Choice::new("deflect", "Deflect the missile", icon("arrows-shield")).saying("The reaction");
    if spend(cx, target.id, (REACTION, can_deflect.into()), choice, FOLLOWING)? == 0 {
        return Ok(Some(levels));
    }
    let left = levels - attack::evasion(cx, &target, strike.attacker, &[]).attempt(cx, "Deflection", levels)?.successes;
    if left > 0 {
        return Ok(Some(left));
    }
    tell::outcome(cx, &[target.id, strike.attacker], format!("{} sends it back", target.name()));
    let thrown = Roll::own(cx.catalogue, &target, &[AGILITY, "martial-arts"], &["attack"]).attempt(cx, "Attack", 1)?;
    match attack::defend(cx, target.id, strike.attacker, thrown.successes)? {
        net @ 1.. => {
            land(cx, &Strike { attacker: target.id, target: strike.attacker, is_sneaky: false, ..strike.clone() }, net)?
        }
        _ => tell::outcome(cx, &[target.id], "It misses".into()),
    }
    Ok(None)
}

/// Once a round on to another in reach, or with Great Cleave again and again, a step at a time.
fn cleave<'a>(cx: &mut Resolution<'a>, strike: &Strike<'a>) -> Step<()> {
    let attacker = cx.character(strike.attacker);
    let traits = Traits::of(cx.catalogue, &attacker);
    let is_great = traits.has(Knack::GreatCleave);
    if !is_great && (!traits.has(Knack::Cleave) || attacker.pool(CLEAVED) > 0) {
        return Ok(());
    }
    let (reach, mut foes) =
        (strike.weapon.weapon.reach, cx.around(&attacker, strike.weapon.weapon.reach + Feet(5 * i32::from(is_great))));
    foes.retain(|foe| foe.opposes(&attacker) && !health::is_down(foe) && cx.perceives(&attacker, foe));
    let choices = foes
        .iter()
        .enumerate()
        .map(|(index, foe)| Choice::new(&index.to_string(), foe.name(), foe.profile.icon.clone()));
    let question = Question::to(
        attacker.id,
        "Cleave on to whom?",
        choices.chain([Choice::new("no", "No one", icon("open-palm"))]).collect(),
    );
    let answer = if foes.is_empty() { None } else { Some(cx.ask(question.optional(FOLLOWING, "0", "no"))?) };
    let Some(foe) = answer.and_then(|answer| foes.get(answer.choice.parse::<usize>().ok()?)) else { return Ok(()) };
    cx.tally(attacker.id, CLEAVED, 1);
    if let Some(goal) =
        cx.token(foe).ok().filter(|_| cx.distance(&attacker, foe).is_ok_and(|distance| distance > reach))
    {
        let steps = cx.steps_toward(&attacker, goal.footprint(), cx.grid(&attacker).pace(Feet(5)));
        cx.walk(&attacker, &steps, false)?;
    }
    let next = Strike::new(cx, &attacker, foe, strike.weapon.clone(), reach);
    next.make(cx, next.roll(cx), "cleaves on to")
}
