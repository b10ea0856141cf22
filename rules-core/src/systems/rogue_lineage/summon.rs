//! Shriekers and howlers: calling them up, and sending them away.

use schemars::JsonSchema;
use serde::Deserialize;

use super::attack::CHANCING;
use super::bid::{CONTESTING, DODGING, HITTING, WOUNDING};
use super::grants::Quirk;
use super::health;
use super::health::{DEAD, HEALTH, UNCONSCIOUS};
use super::kit::Kit;
use crate::catalogue::Template;
use crate::effects::Effect;
use crate::encounter::{Habit, Resolution, Step, Topic, initiative, tell, turns};
use crate::geometry::Footprint;
use crate::ids::{CharacterId, Key};
use crate::refusal::Refusal;
use crate::state::{Character, CharacterChange, Side, Token};
use crate::text::counted;

/// On a creature that acts by itself. Its source is its summoner, and its amount a [`Summons`].
pub const SUMMONED: &str = "summoned";
const SHRIEKER_CARD: &str = "bound-shrieker-card";
const HOWLER_SUMMONING: &str = "howler-summoning";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Summons {
    /// Raised by Inferi. It attacks all but its own kind.
    Wild,
    /// From a card. It attacks all but its summoner.
    Bound,
    Howler,
    /// From a backfire. It attacks only its summoner.
    Rogue,
}

pub fn summons_of(character: &Character) -> Option<(Summons, CharacterId)> {
    let effect = character.effect(SUMMONED)?;
    Some((
        *[Summons::Wild, Summons::Bound, Summons::Howler, Summons::Rogue].get(effect.amount as usize)?,
        effect.source?,
    ))
}

fn servants<'a>(
    cx: &'a Resolution,
    master: CharacterId,
    kinds: &'a [Summons],
) -> impl Iterator<Item = CharacterId> + 'a {
    let is_theirs = move |one: &Character| {
        !one.has(DEAD) && summons_of(one).is_some_and(|(kind, by)| by == master && kinds.contains(&kind))
    };
    let present = cx.state().tokens_on(cx.character(master).scene).iter();
    present.map(|token| token.id).filter(move |id| is_theirs(&cx.character(*id)))
}

/// Their living shriekers from cards.
pub fn bound<'a>(cx: &'a Resolution, master: CharacterId) -> impl Iterator<Item = CharacterId> + 'a {
    servants(cx, master, &[Summons::Bound])
}

/// It appears by `place`, joins its summoner's fight, and makes its own bids.
pub fn call(cx: &mut Resolution, master: CharacterId, place: CharacterId, summons: Summons) -> Step<()> {
    let is_howler = matches!(summons, Summons::Howler | Summons::Rogue);
    if summons == Summons::Wild && !cx.character(place).has(DEAD) {
        return Ok(());
    }
    let template = cx
        .catalogue
        .get::<Template>(if is_howler { "howler" } else { "shrieker" })
        .ok_or(Refusal::NotFound("creature"))?;
    let (summoner, by) = (cx.character(master), cx.token(&cx.character(place))?);
    let mut made = template.character(CharacterId(cx.new_id()?), by.scene);
    let is_friend = matches!(summons, Summons::Bound | Summons::Howler);
    made.profile.side = if is_friend == (summoner.profile.side == Side::Party) { Side::Party } else { Side::Foes };
    made.effects.push(Effect { source: Some(master), ..Effect::new(SUMMONED).with_amount(summons as i32) });
    made.pools.extend(
        [HITTING, WOUNDING, DODGING, CONTESTING, CHANCING]
            .map(|topic| (Key::from(&Topic::pool(topic.id)), Habit::Always as i32)),
    );
    let footprint = Footprint { centre: by.at, width: template.squares.unwrap_or(1) };
    let token = Token { hidden: by.hidden, ..Token::new(made.id, by.scene, footprint, by.facing) };
    let id = cx.bring(made, token, 0)?;
    tell::outcome(cx, &[id], format!("{} appears", cx.character(id).name()));
    cx.state().encounter_of(&summoner).cloned().map_or(Ok(()), |fight| initiative::join(cx, &fight, id))
}

pub fn recall(cx: &mut Resolution, master: CharacterId) -> Step<()> {
    let all: Vec<_> = servants(cx, master, &[Summons::Wild, Summons::Bound]).collect();
    tell::note(cx, &[master], format!("{} return to cards", counted(all.len() as i32, "shrieker")));
    cx.add_items(master, SHRIEKER_CARD, all.len() as i32);
    all.into_iter().try_for_each(|id| {
        cx.change(id, CharacterChange::Deleted);
        turns::leave(cx, id)
    })
}

pub fn sacrifice(cx: &mut Resolution, master: CharacterId) {
    let weakest = bound(cx, master).min_by_key(|id| cx.character(*id).pool(HEALTH));
    weakest.into_iter().for_each(|id| health::kill(cx, id));
}

/// A shrieker from a card has done damage, which heals a summoner under Life Leech.
pub fn feed(cx: &mut Resolution, dealer: CharacterId) {
    if let Some((Summons::Bound, master)) = summons_of(&cx.character(dealer))
        && Kit::of(cx.catalogue, &cx.character(master)).has(Quirk::Leeches)
    {
        health::heal(cx, master, 1, "Life Leech");
    }
}

/// A howler lasts while its spell does, and one that went wrong while its summoner lives. A summoned thing that falls dies.
pub fn settle(cx: &mut Resolution, character: &Character) {
    let Some((summons, master)) = summons_of(character).filter(|_| !character.has(DEAD)) else { return };
    let master = cx.character(master);
    let is_undone = match summons {
        Summons::Howler => master.deleted || !master.has(HOWLER_SUMMONING),
        Summons::Rogue => master.deleted || master.has(DEAD),
        _ => false,
    };
    if is_undone || character.has(UNCONSCIOUS) {
        health::kill(cx, character.id);
        if summons == Summons::Howler {
            cx.end_effect(master.id, HOWLER_SUMMONING);
        }
    }
}
