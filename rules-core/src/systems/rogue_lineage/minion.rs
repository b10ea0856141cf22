//! The turn of a summoned creature, which the server plays, and the orders that a shrieker takes.

use std::sync::Arc;

use super::bid::{Bidding, Stake};
use super::blow::Blow;
use super::carry::CARRIED;
use super::condition::Lasts;
use super::health::DEAD;
use super::kit::Kit;
use super::scores::STRENGTH;
use super::stats::CARRYING;
use super::summon::{SUMMONED, Summons};
use super::tempo::Tempo;
use super::travel::Way;
use super::{aim, attack, bid, carry, condition, health, movement, step, summon, weapon};
use crate::effects::Effect;
use crate::encounter::{Field, Input, Resolution, Step, Values, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, icon};
use crate::state::Character;
use crate::text::counted;

/// Its part is the order, with the `target` that it names.
const ORDERED: &str = "ordered";
const HELD: &str = "held";
const SIGHT: Feet = Feet(120);
const ORDERS: [&str; 7] = ["attack", "follow", "hold", "grab", "drop", "go-to", "stand-down"];

pub fn fields() -> Vec<Field> {
    vec![
        Field::among("order", "Order", &ORDERS),
        Field::new("whom", "Whom it is about", Input::Character).optional(),
        Field::new("shriekers", "Only these shriekers", Input::Characters).optional(),
    ]
}

/// A shrieker takes one order a round.
pub fn command(cx: &mut Resolution, master: CharacterId, values: &Values) -> Step<()> {
    let (order, only) = (values.word("order"), values.characters("shriekers"));
    let whom = values.word("whom").parse().ok().map(CharacterId).filter(|id| cx.state().seen(cx.by, *id).is_some());
    let is_listening =
        |id: &CharacterId| (only.is_empty() || only.contains(id)) && cx.character(*id).pool("round:ordered") == 0;
    let told: Vec<_> = summon::bound(cx, master).filter(is_listening).collect();
    for &id in &told {
        cx.end_effect(id, ORDERED);
        let target = if order == "follow" { Some(master) } else { whom };
        cx.begin_effect(id, Effect { source: Some(master), target, ..Effect::new(ORDERED).on(order) });
        cx.tally(id, "round:ordered", 1);
    }
    tell::aside(cx, master, format!("{} told: {}", counted(told.len() as i32, "shrieker"), order.replace('-', " ")));
    Ok(())
}

/// Whether one would attack another unbidden. A summoned creature has its own ideas about that.
pub fn is_hostile(creature: &Character, other: &Character) -> bool {
    let is_kin = other.template == creature.template;
    match summon::summons_of(creature) {
        None | Some((Summons::Howler, _)) => creature.opposes(other),
        Some(_) if creature.has(ORDERED) => creature.opposes(other),
        Some((Summons::Wild, _)) => !is_kin && !other.has(SUMMONED),
        Some((Summons::Bound, master)) => other.id != master && !is_kin,
        Some((Summons::Rogue, master)) => other.id == master,
    }
}

pub fn take_turn(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let creature = cx.character(id);
    let token = cx.token(&creature)?;
    let ordered = creature.effect(ORDERED);
    let order = ordered.and_then(|effect| effect.part.as_deref()).unwrap_or("attack");
    let is_prey = |other: &Arc<Character>| {
        other.id != id && !health::is_down(other) && is_hostile(&creature, other) && cx.perceives(&creature, other)
    };
    let named = ordered.and_then(|effect| effect.target).map(|id| cx.character(id));
    let named = named.filter(|named| {
        !named.deleted && named.id != id && named.scene == creature.scene && (order != "attack" || !named.has(DEAD))
    });
    let mut prey = if named.is_none() && order == "attack" {
        cx.near(&creature, token.footprint(), SIGHT, false)
    } else {
        Vec::new()
    };
    prey.retain(is_prey);
    let names =
        prey.iter().take(if cx.is_mapless(&creature) { usize::MAX } else { 1 }).map(|one| one.name().into()).collect();
    let nearest =
        cx.pick(id, &format!("Who is nearest to {}?", creature.name()), names)?.map(|index| prey[index].clone());
    if order == "drop" {
        return condition::end(cx, id, CARRYING);
    }
    let Some(quarry) = named.or(nearest).filter(|_| order != "stand-down" && !token.hidden) else { return Ok(()) };
    step::walk_toward(cx, id, cx.token(&quarry)?.footprint(), movement::left(cx, &creature), Way::default())?;

    let (creature, quarry) = (cx.character(id), cx.character(quarry.id));
    let kit = Kit::of(cx.catalogue, &creature);
    let is_near =
        cx.is_mapless(&creature) || aim::apart(cx, &creature, &quarry).is_some_and(|gap| gap <= Feet::HAND_TO_HAND);
    if !is_near || quarry.deleted || !Tempo::Action.is_left(&kit, &creature) {
        return Ok(());
    }
    match (order, weapon::wielded(cx.catalogue, &creature).next()) {
        ("attack", Some(weapon)) => {
            cx.drain(id, Tempo::Action.pool(), 1);
            attack::declare(cx, Blow::with(id, weapon), quarry.id, "attacks")?
        }
        ("grab", _) if health::is_down(&quarry) && !quarry.has(CARRIED) && !creature.has(CARRYING) => {
            carry::shoulder(cx, id, quarry.id)
        }
        ("hold" | "grab", _) if !quarry.has(CARRIED) => {
            let stake = Stake { min: Some(0), ..Stake::of(STRENGTH) };
            let bidding = Bidding::new(&stake, "Wrestle", icon("grab"));
            match bid::sealed(
                cx,
                &[(id, &bidding), (quarry.id, &bidding)],
                &format!("{} grabs at {}", creature.name(), quarry.name()),
            )?[..]
            {
                [own, theirs] if own >= theirs => condition::begin(cx, quarry.id, HELD, Lasts::NextTurn, None),
                _ => tell::outcome(cx, &[id, quarry.id], format!("{} breaks free", quarry.name())),
            }
        }
        _ => {}
    }
    Ok(())
}
