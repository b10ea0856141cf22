//! Beasts: commanding them, and riding them or a vehicle.

use std::sync::Arc;

use super::deed::Plain;
use super::dt::Dt;
use super::objection::Barred;
use super::vehicle::{self, HITCHED, LAME};
use super::{actions, aid, arc, body, called, traits};
use crate::catalogue::Template;
use crate::effects::Effect;
use crate::encounter::{Act, Aim, Amount, Offer, Place, Resolution, Step};
use crate::geometry::{Feet, Point};
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::state::{Change, Character, CharacterChange};

/// Its target is the mount.
pub const RIDING: &str = "riding-on";
pub const BEAST: &str = "beast";
/// 0 for an untamed beast, 1 for a tame one, and 2 for a familiar one.
pub const BOND: &str = "bond";
pub const FAMILIAR: i32 = 2;
/// 1 once a beast has been told to fight.
pub const COMMANDED: &str = "commanded";

fn offer(id: &str, label: &str, icon: Key) -> Offer {
    Offer::new(id, label, icon, Place::Menu).noted("1 Action").under("Beasts and vehicles")
}

pub const HORSEMANSHIP: [Plain; 3] = [
    Plain {
        verb: "mount",
        applies: |_, rider| !rider.has(RIDING) && !is_beast(rider) && !vehicle::is_one(rider),
        offer: |_, _| {
            offer("mount", "Mount or board", icon("cavalry")).aimed(Aim::Character).within(Feet::HAND_TO_HAND)
        },
        rule: mount,
    },
    Plain {
        verb: "dismount",
        applies: |_, rider| rider.has(RIDING),
        offer: |_, _| offer("dismount", "Get down", icon("saddle")),
        rule: dismount,
    },
    Plain {
        verb: "command",
        applies: |_, master| !is_beast(master) && !vehicle::is_one(master),
        offer: |_, _| {
            let offer = offer("command", "Command a beast", icon("whistle")).aimed(Aim::Character).within(Feet(100));
            Offer { amount: Some(Amount::new("Difficulty", 1..=5, 1)), ..offer }
        },
        rule: command,
    },
];

pub fn is_beast(character: &Character) -> bool {
    character.number(BEAST) > 0
}

pub fn steed(cx: &Resolution, rider: &Character) -> Option<Arc<Character>> {
    rider.effect(RIDING)?.target.map(|id| cx.character(id))
}

/// Those who have this state with it as their target: its riders, or its team.
pub fn tied_to(cx: &Resolution, carrier: &Character, state: &str) -> Vec<Arc<Character>> {
    if !is_beast(carrier) && !vehicle::is_one(carrier) {
        return Vec::new();
    }
    let present = cx.state().tokens_on(carrier.scene).iter().map(|token| cx.character(token.id));
    present.filter(|other| other.effect(state).is_some_and(|effect| effect.target == Some(carrier.id))).collect()
}

/// Mounted, it is half their own, rounded up, and all of the mount's.
pub fn size(cx: &Resolution, character: &Character) -> i32 {
    let own = body::size(cx.catalogue, character);
    steed(cx, character).map_or(own, |steed| (own + 1) / 2 + body::size(cx.catalogue, &steed))
}

fn mount(cx: &mut Resolution, rider: &Character, act: &Act) -> Step<()> {
    actions::check(cx, rider, 1);
    let steed = cx.target(act)?;
    let is_rideable = is_beast(&steed)
        && steed.number(BOND) > 0
        && body::size(cx.catalogue, &steed) >= body::size(cx.catalogue, rider);
    let is_fit = !cx.table().is_down(&steed) && !steed.has(LAME) && !steed.has(HITCHED);
    cx.require((is_rideable || vehicle::is_one(&steed)) && is_fit, || Barred::NoMount(steed.name()));
    let riders = tied_to(cx, &steed, RIDING).len() as i32;
    cx.require(riders <= steed.number("passengers"), || Barred::NoSeat(steed.name()));
    aid::check_beside(cx, rider, &steed)?;
    cx.proceed(act, || actions::forecast(rider, 1))?;

    actions::pay(cx, rider.id, 1);
    cx.begin_effect(rider.id, Effect { target: Some(steed.id), ..Effect::new(RIDING) });
    follow(cx, steed.id);
    cx.close_card(&[rider.id, steed.id]);
    cx.tell(Wording::note(format!("{} gets on {}", rider.name(), steed.name())));
    Ok(())
}

fn dismount(cx: &mut Resolution, rider: &Character, act: &Act) -> Step<()> {
    actions::check_lying(cx, rider, 1);
    cx.proceed(act, || actions::forecast(rider, 1))?;

    actions::pay(cx, rider.id, 1);
    get_down(cx, rider);
    cx.note(rider.id, format!("{} gets down", rider.name()));
    Ok(())
}

fn get_down(cx: &mut Resolution, rider: &Character) {
    cx.end_effect(rider.id, RIDING);
    if let Some(token) = cx.token(rider).ok().and_then(|token| cx.settled(rider, token, 0).ok()) {
        cx.emit(Change::TokenMoved(rider.id, token.at, token.facing));
    }
}

fn handling(cx: &Resolution, handler: &Character, beast: &Character, skill: &str) -> Dt {
    Dt::of(cx.catalogue, handler, skill).modified(
        "familiar",
        "familiar beast",
        if beast.number(BOND) >= FAMILIAR { 2 } else { 0 },
    )
}

/// A familiar beast needs no roll for what is of difficulty 1 or 2.
fn command(cx: &mut Resolution, master: &Character, act: &Act) -> Step<()> {
    actions::check(cx, master, 1);
    let (beast, needed) = (cx.target(act)?, act.amount.unwrap_or(1));
    cx.require(is_beast(&beast) && beast.number(BOND) > 0 && !beast.opposes(master), || Barred::Untamed(beast.name()));
    let dt = handling(cx, master, &beast, "command").adjusted(&act.adjust);
    cx.proceed(act, || dt.forecast(needed))?;

    actions::pay(cx, master.id, 1);
    cx.open_card(
        &[master.id, beast.id],
        Wording::title(master, format!("{} commands {}", master.name(), beast.name())),
    )?;
    let obeys = (beast.number(BOND) >= FAMILIAR && needed <= 2)
        || called::attempt(cx, master.id, dt, "Command", needed)? >= needed;
    cx.set_pool(beast.id, COMMANDED, obeys.into());
    cx.tell(Wording::outcome(format!("{} {}", beast.name(), if obeys { "obeys" } else { "pays no heed" })));
    Ok(())
}

/// A player's tame beast fights only in its own defence, until it is commanded.
pub fn check_commanded(cx: &mut Resolution, beast: &Character) {
    let needs_telling =
        is_beast(beast) && beast.profile.owner.is_some() && !beast.profile.hero && beast.number(BOND) == 1;
    cx.require(!needs_telling || beast.pool(COMMANDED) > 0 || !arc::engaging(cx, beast).is_empty(), || {
        Barred::Uncommanded(beast.name())
    });
}

/// A charge or rough ground takes a Riding roll at −1, unless the mount is familiar. Says whether it goes.
pub fn urge(cx: &mut Resolution, id: CharacterId) -> Step<bool> {
    let rider = cx.character(id);
    let Some(steed) = steed(cx, &rider).filter(|steed| steed.number(BOND) < FAMILIAR) else { return Ok(true) };
    cx.open_card(&[id], Wording::title(&rider, format!("{} urges {} on", rider.name(), steed.name())))?;
    let skill = if vehicle::is_one(&steed) { "drive" } else { "riding" };
    let dt = handling(cx, &rider, &steed, skill).modified("manoeuvre", "manoeuvre", -1);
    let goes = called::attempt(cx, id, dt, cx.catalogue.name(skill), 1)? > 0;
    cx.tell(Wording::outcome(format!("{} {}", steed.name(), if goes { "goes" } else { "balks" })));
    Ok(goes)
}

/// Brings a mount, its riders and its team to wherever one of them has moved.
pub fn follow(cx: &mut Resolution, moved: CharacterId) {
    let leader = cx.character(moved);
    let carrier = steed(cx, &leader).unwrap_or(leader.clone());
    let (Ok(lead), Ok(from)) = (cx.token(&leader), cx.token(&carrier)) else { return };
    let shift = if carrier.id == moved { Point(0.0, 0.0) } else { lead.at - from.at };
    let aboard = tied_to(cx, &carrier, RIDING).into_iter().chain([carrier.clone()]).map(|one| (one, None));
    for (one, shift) in aboard.chain(tied_to(cx, &carrier, HITCHED).into_iter().map(|beast| (beast, Some(shift)))) {
        let Some(token) = cx.token(&one).ok().filter(|token| token.id != moved && token.scene == lead.scene) else {
            continue;
        };
        let place = cx.grid(&one).snap(shift.map_or(lead.at, |shift| token.at + shift), token.width);
        let at = if cx.ground(&one, &token, |_, _| false).holds(place) { place.centre } else { lead.at };
        if at != token.at {
            cx.emit(Change::TokenMoved(one.id, at, lead.facing));
        }
    }
}

/// Riders come off a mount that is down or gone, and off any mount when they are down themselves.
pub fn settle(cx: &mut Resolution, id: CharacterId) {
    let character = cx.character(id);
    if character.deleted {
        tied_to(cx, &character, HITCHED).iter().for_each(|beast| cx.end_effect(beast.id, HITCHED));
    }
    for rider in tied_to(cx, &character, RIDING).into_iter().chain(character.has(RIDING).then(|| character.clone())) {
        let is_seated = steed(cx, &rider).is_some_and(|steed| {
            let is_there = !steed.deleted && steed.scene == rider.scene;
            is_there && !cx.table().is_down(&steed) && (vehicle::is_one(&steed) || !cx.table().is_down(&rider))
        });
        if !is_seated {
            get_down(cx, &rider);
        }
    }
}

/// A Loyal Beast or Familiar comes to the table with its master.
pub fn bring_companions(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let master = cx.character(id);
    let chosen = traits::of(cx.catalogue, &master).filter(|(found, _)| found.companion.is_some());
    for template in chosen.filter_map(|(_, feature)| cx.catalogue.get::<Template>(feature.choice.as_ref()?)) {
        let beast = cx.summon(template, &master)?;
        cx.change(beast, CharacterChange::NumberSet(BOND.into(), FAMILIAR));
    }
    Ok(())
}
