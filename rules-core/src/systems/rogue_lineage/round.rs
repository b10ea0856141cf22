//! Turn order, and what happens as rounds and turns start and end.

use std::sync::Arc;

use super::bid::{Bidding, Stake};
use super::condition::STUNNED;
use super::moment::{Moment, Occasion};
use super::movement::MOVED;
use super::scores::AGILITY;
use super::summon::SUMMONED;
use super::tempo::{THIS_ROUND, THIS_TURN, Tempo};
use super::{aim, bid, condition, conjure, fall, health, madness, minion};
use crate::effects::Beat;
use crate::encounter::{Initiative, Resolution, Step, Values};
use crate::ids::{CharacterId, icon};
use crate::state::Character;

pub const BID_FOR_ORDER: &str = "bid-for-order";
pub const ROUND_SECONDS: i32 = 6;
/// Their effects have yet to act this round.
const UPKEEP: &str = "upkeep";

/// The highest Agility goes first, or by a house rule the highest sealed bid of it.
pub fn initiative(cx: &mut Resolution, characters: &[Arc<Character>]) -> Step<Vec<Initiative>> {
    let mut ranks: Vec<_> = characters.iter().map(|character| character.number(AGILITY)).collect();
    if cx.house_rule(BID_FOR_ORDER) {
        let stake = Stake { min: Some(0), ..Stake::of(AGILITY) };
        let bidding = Bidding::new(&stake, "Bid to go first", icon("sprint"));
        let bidders: Vec<_> = characters.iter().map(|character| (character.id, &bidding)).collect();
        // Ties go to the score and then to a hidden die, since an open tie-break would show that two bids were equal.
        for (rank, bid) in ranks.iter_mut().zip(bid::sealed(cx, &bidders, "Turn order")?) {
            *rank = (bid * 1_000 + *rank) * 1_000 + cx.die(999)?;
        }
    }
    Ok(ranks.into_iter().map(|rank| Initiative { rank: -rank, roll: None }).collect())
}

pub fn begin_round(cx: &mut Resolution, id: CharacterId) {
    cx.clear_pools(id, THIS_ROUND);
    cx.set_pool(id, Tempo::Reaction.pool(), 1);
    cx.set_pool(id, UPKEEP, 1);
}

/// Ends what has run out, and lets effects and gear do what they do each round.
pub fn upkeep(cx: &mut Resolution, all: &[CharacterId]) -> Step<()> {
    for &id in all {
        cx.set_pool(id, UPKEEP, 0);
        cx.close_card(&[id]);
        let mut spent = cx.count_beat(id, Beat::RoundStart);
        spent.extend(cx.count_seconds(id, ROUND_SECONDS));
        for effect in spent {
            cx.remove_effect(id, &effect);
            condition::after(cx, id, &effect.entry)?;
        }
    }
    for &id in all {
        for mut taken in Occasion::new(Moment::Round, "").offer(cx, id)? {
            let user = cx.character(id);
            if !user.deleted {
                let targets = aim::gather(cx, &user, taken.power, &[], &Values::default())?;
                taken.other = targets.first().copied();
                taken.affect(cx, &targets)?;
            }
        }
        conjure::upkeep(cx, id)?;
    }
    Ok(())
}

/// Counts one of their turn's beats. What runs out then has no parting blow.
pub fn count_turn(cx: &mut Resolution, id: CharacterId, beat: Beat) {
    cx.count_beat(id, beat).iter().for_each(|effect| cx.remove_effect(id, effect));
}

/// A round's upkeep comes with its first turn that someone can use, or with its last, so that no question about it
/// tells the table of a body that it can't see.
pub fn begin_turn(cx: &mut Resolution, id: CharacterId) -> Step<bool> {
    let fight = cx.state().encounter_of(&cx.character(id)).cloned();
    let all: Vec<_> = fight.iter().flat_map(|fight| fight.characters()).map(|id| cx.character(id)).collect();
    if !health::is_down(&cx.character(id)) || all.iter().all(|one| health::is_down(one)) {
        let due: Vec<_> = all.iter().filter(|one| one.pool(UPKEEP) > 0).map(|one| one.id).collect();
        upkeep(cx, &due)?;
    }
    count_turn(cx, id, Beat::TurnStart);
    cx.clear_pools(id, THIS_TURN);
    cx.settle();
    conjure::loose_arrows(cx, id)?;
    if !cx.state().has_turn(&cx.character(id)) || health::is_down(&cx.character(id)) {
        return Ok(false);
    }
    cx.set_pool(id, Tempo::Action.pool(), 1);
    cx.set_pool(id, Tempo::Secondary.pool(), 1);
    cx.close_card(&[id]);
    madness::tempt(cx, id)?;
    if cx.character(id).has(SUMMONED) {
        minion::take_turn(cx, id)?;
        return finish_turn(cx, id).map(|()| false);
    }
    Ok(!health::is_down(&cx.character(id)))
}

/// Whoever is in the air comes down, and a turn spent keeping still ends a stun.
pub fn finish_turn(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    cx.close_card(&[id]);
    fall::land(cx, id, true)?;
    let character = cx.character(id);
    if character.pool(MOVED) == 0 && character.pool(Tempo::Action.pool()) > 0 {
        condition::end(cx, id, STUNNED)?;
    }
    Ok(())
}

pub fn end_turn(cx: &mut Resolution, id: CharacterId) {
    count_turn(cx, id, Beat::TurnEnd);
    cx.clear_pools(id, THIS_TURN);
    cx.set_pool(id, Tempo::Action.pool(), 0);
    cx.set_pool(id, Tempo::Secondary.pool(), 0);
}

/// What was counted in turns ends with the fight.
pub fn leave(cx: &mut Resolution, id: CharacterId) {
    end_turn(cx, id);
    cx.clear_pools(id, THIS_ROUND);
    [Tempo::Reaction.pool(), UPKEEP].into_iter().for_each(|pool| cx.set_pool(id, pool, 0));
    fall::set_down(cx, id);
    for effect in cx.character(id).effects.iter().filter(|effect| effect.until.is_some()) {
        cx.remove_effect(id, effect);
    }
}
