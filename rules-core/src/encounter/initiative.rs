//! Who goes when: rolls, tie-breaks, groups, surprise and latecomers.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Resolution, RollReport, Step, turns};
use crate::dice::Die;
use crate::ids::{CharacterId, EncounterId};
use crate::log::Wording;
use crate::state::{Change, Character, Combatant, Encounter};

const SURPRISING: i32 = i32::MIN;
const TIE_BREAK_DIE: i32 = 12;

/// Those who share one roll: a hero with their companions, or NPCs of a kind, the one that the table can see coming first.
type Unit = Vec<Arc<Character>>;

/// Starts a fight. Those who are `surprising` go first, in that order, and don't roll.
pub fn start(cx: &mut Resolution, all: &[CharacterId], surprising: &[CharacterId], group: bool) -> Step<()> {
    let id = EncounterId(cx.new_id()?);
    cx.created(id.0);
    cx.open_card_of_any(all, "Initiative")?;

    let mut order = Vec::new();
    for &character in surprising {
        cx.about(&[character]);
        cx.tell(Wording::note(format!("{} has surprise, and goes first", cx.character(character).name())));
        order.push(Combatant { character, rank: SURPRISING, last_round: 0 });
    }
    let units = units(cx, all.iter().filter(|id| !surprising.contains(id)), group);
    let ranked = roll(cx, &units)?.into_iter().zip(units).collect();
    for (rank, unit) in sorted(cx, ranked)? {
        order.extend(unit.iter().map(|member| Combatant { character: member.id, rank, last_round: 0 }));
    }
    order.retain(|combatant| is_free(cx, combatant.character));
    if order.is_empty() {
        return Ok(());
    }
    cx.emit(Change::OrderSet(Arc::new(Encounter { id, order })));
    turns::advance(cx, id)
}

/// Rolls a latecomer into a fight. If their place has passed, they act next round.
pub fn join(cx: &mut Resolution, encounter: &Encounter, character: CharacterId) -> Step<()> {
    let unit = vec![cx.character(character)];
    cx.open_card(&[character], Wording::title(&unit[0], format!("{} joins the fight", unit[0].name())))?;
    let rank = roll(cx, std::slice::from_ref(&unit))?[0];
    let Some(encounter) = cx.state().encounters.get(&encounter.id).cloned().filter(|_| is_free(cx, character)) else {
        return Ok(());
    };
    let tied = encounter.order.iter().filter(|other| other.rank == rank).map(|other| cx.character(other.character));
    let rival = tied.min_by_key(|rival| obscurity(cx, rival));
    let wins_ties = match rival {
        Some(rival) => break_tie(cx, vec![unit, vec![rival]])?[0][0].id == character,
        None => false,
    };

    let mut order = encounter.order.clone();
    let turn = cx.state().turns[&encounter.id];
    let place = place_in(cx, &order, |other| other.rank > rank || (other.rank == rank && wins_ties));
    let has_passed = order[place..].iter().any(|later| later.character == turn.character);
    order.insert(place, Combatant { character, rank, last_round: turn.round - i32::from(!has_passed) });
    cx.emit(Change::OrderSet(Arc::new(Encounter { order, ..*encounter })));
    cx.system.join_round(cx, character);
    Ok(())
}

/// Where initiative is asked for, someone may have left or joined another fight before all had answered.
fn is_free(cx: &Resolution, id: CharacterId) -> bool {
    !cx.character(id).deleted && cx.character(id).encounter.is_none()
}

/// Puts one fight's combatants into another's order. Those who have had this round's turn there don't get another.
pub fn merge(cx: &mut Resolution, into: &Encounter, from: &Encounter) {
    let (round, their_round) = (cx.state().turns[&into.id].round, cx.state().turns[&from.id].round);
    let interrupted = cx.character(cx.state().turns[&from.id].character);
    cx.system.end_turn(cx, interrupted.id);
    cx.note(interrupted.id, format!("Two fights become one, which ends {}'s turn", interrupted.name()));
    let mut order = into.order.clone();
    for combatant in &from.order {
        let place = place_in(cx, &order, |other| other.rank > combatant.rank);
        order.insert(
            place,
            Combatant { last_round: round - i32::from(combatant.last_round < their_round), ..*combatant },
        );
    }
    cx.emit(Change::EncounterEnded(from.id));
    cx.emit(Change::OrderSet(Arc::new(Encounter { id: into.id, order })));
}

/// Before the first who `comes_later`. The GM may have put anyone out of rank, so the best known settle the place
/// first, and the more obscure only narrow it down.
fn place_in(cx: &Resolution, order: &[Combatant], comes_later: impl Fn(&Combatant) -> bool) -> usize {
    let levels: Vec<_> = order.iter().map(|other| obscurity(cx, &cx.character(other.character))).collect();
    let (mut earliest, mut latest) = (0, order.len());
    for level in BTreeSet::from_iter(&levels) {
        latest =
            (earliest..latest).find(|index| levels[*index] == *level && comes_later(&order[*index])).unwrap_or(latest);
        earliest = (earliest..latest).rfind(|index| levels[*index] == *level).map_or(earliest, |index| index + 1);
    }
    latest
}

/// How many players don't know of someone. Choosing the least obscure keeps the unseen from displacing the seen.
fn obscurity(cx: &Resolution, character: &Character) -> usize {
    cx.state().audience().filter(|viewer| !cx.state().knows(*viewer, character)).count()
}

fn units<'a>(cx: &Resolution, ids: impl Iterator<Item = &'a CharacterId>, group: bool) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::new();
    for character in ids.map(|id| cx.character(*id)) {
        let alike = |other: &Character| {
            !other.profile.hero
                && !character.profile.hero
                && !other.opposes(&character)
                && other.profile.owner == character.profile.owner
                && other.numbers == character.numbers
        };
        let is_master = |other: &Character| {
            other.profile.owner.is_some()
                && other.profile.owner == character.profile.owner
                && other.profile.hero != character.profile.hero
        };
        match units.iter_mut().find(|unit| is_master(&unit[0]) || (group && alike(&unit[0]))) {
            Some(unit) => unit.push(character),
            None => units.push(vec![character]),
        }
    }
    for unit in &mut units {
        unit.sort_by_key(|member| (!member.profile.hero, obscurity(cx, member)));
    }
    units
}

fn label(cx: &Resolution, unit: &Unit) -> String {
    let is_known_to_all_told = |member: &&Arc<Character>| {
        cx.state().audience().all(|viewer| !cx.state().knows(viewer, &unit[0]) || cx.state().knows(viewer, member))
    };
    match unit[1..].iter().filter(is_known_to_all_told).count() {
        0 => unit[0].name().into(),
        more => format!("{} and {more} more", unit[0].name()),
    }
}

fn roll(cx: &mut Resolution, units: &[Unit]) -> Step<Vec<i32>> {
    let leaders: Vec<_> = units.iter().map(|unit| unit[0].clone()).collect();
    // A wait for their answers is shown only to those who know of one of them.
    if let Some(best_known) = leaders.iter().min_by_key(|leader| obscurity(cx, leader)) {
        cx.engage(best_known.id);
    }
    let mut ranks = Vec::new();
    for (unit, initiative) in units.iter().zip(cx.system.initiative(cx, &leaders)?) {
        if let Some(roll) = initiative.roll {
            cx.about(&[]);
            cx.tell_roll(&unit[0], &RollReport { label: label(cx, unit), ..roll });
        }
        ranks.push(initiative.rank);
    }
    Ok(ranks)
}

/// Lowest first, with each tie broken.
fn sorted(cx: &mut Resolution, mut ranked: Vec<(i32, Unit)>) -> Step<Vec<(i32, Unit)>> {
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut order = Vec::new();
    for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
        let units = break_tie(cx, tied.iter().map(|(_, unit)| unit.clone()).collect())?;
        order.extend(units.into_iter().map(|unit| (tied[0].0, unit)));
    }
    Ok(order)
}

fn break_tie(cx: &mut Resolution, tied: Vec<Unit>) -> Step<Vec<Unit>> {
    if tied.len() == 1 {
        return Ok(tied);
    }
    let mut rolled = Vec::new();
    for unit in tied.iter().cloned() {
        // A tie with only hidden rivals would betray them, so a roll is told only to those who know of a rival too.
        let rivals = tied.iter().map(|rival| &rival[0]).filter(|rival| rival.id != unit[0].id);
        let subjects = Vec::from_iter(rivals.min_by_key(|rival| obscurity(cx, rival)).map(|rival| rival.id));
        let face = cx.die(TIE_BREAK_DIE)?;
        let dice = vec![Die::plain(TIE_BREAK_DIE, face)];
        cx.about(&subjects);
        cx.tell_roll(
            &unit[0],
            &RollReport { label: label(cx, &unit), dice, result: "tie-break".into(), ..RollReport::default() },
        );
        rolled.push((face, unit));
    }
    Ok(sorted(cx, rolled)?.into_iter().map(|(_, unit)| unit).collect())
}
