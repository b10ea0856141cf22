//! Carrying someone.

use super::grants::Forbid;
use super::kit::Kit;
use super::scores::{MONSTER, STRENGTH};
use super::stats::CARRYING;
use super::tempo::Tempo;
use super::{aim, tempo};
use crate::effects::Effect;
use crate::encounter::{Act, Forecast, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Change, Character, Token};

pub const CARRIED: &str = "carried";

pub fn pick_up(cx: &mut Resolution, kit: &Kit, carrier: &Character, act: &Act) -> Step<()> {
    tempo::check(cx, kit, carrier, &[Tempo::Secondary, Tempo::Action]);
    kit.check(cx, carrier, Forbid::Carrying);
    let target = cx.target(act)?;
    if target.id == carrier.id {
        return Err(Refusal::invalid("Pick someone else to carry.").into());
    }
    aim::check_target(cx, kit, carrier, &target, Feet::HAND_TO_HAND)?;
    let fits = target.number(MONSTER) == 0 && cx.token(&target)?.width <= cx.token(carrier)?.width;
    cx.require(fits, || format!("{} can carry only a humanoid of their own size or less.", carrier.name()));
    cx.require(!target.has(CARRIED) && !target.has(CARRYING), || {
        format!("{} is carrying, or is being carried.", target.name())
    });
    cx.proceed(act, || Forecast::saying(format!("Weighs {} lb", carrier.number(STRENGTH) / 2)))?;

    cx.close_card(&[carrier.id, target.id]);
    if !aim::willing(cx, &[target.id], "Being carried")?.is_empty() {
        tempo::spend(cx, carrier.id, &[Tempo::Secondary, Tempo::Action], "Carrying")?;
        shoulder(cx, carrier.id, target.id);
    }
    Ok(())
}

pub fn shoulder(cx: &mut Resolution, carrier: CharacterId, id: CharacterId) {
    tell::note(cx, &[carrier, id], format!("{} picks up {}", cx.character(carrier).name(), cx.character(id).name()));
    cx.begin_effect(carrier, Effect { target: Some(id), ..Effect::new(CARRYING) });
    cx.begin_effect(id, Effect { source: Some(carrier), cause: Some(CARRYING.into()), ..Effect::new(CARRIED) });
    follow(cx, carrier);
}

/// Brings along whomever they carry.
pub fn follow(cx: &mut Resolution, id: CharacterId) {
    let carrier = cx.character(id);
    let Some(burden) = carrier.effect(CARRYING).and_then(|effect| effect.target).map(|id| cx.character(id)) else {
        return;
    };
    if let (Ok(Token { at, scene, elevation, .. }), Ok(token)) = (cx.token(&carrier), cx.token(&burden))
        && let at = cx.grid(&carrier).snap(at, token.width).centre
        && (at, scene, elevation) != (token.at, token.scene, token.elevation)
    {
        cx.emit(Change::TokenPlaced(Token { at, scene, elevation, ..token }));
    }
}

/// Someone who is no longer carried is put down nearby.
pub fn settle(cx: &mut Resolution, character: &Character) {
    let partner = |id: Option<CharacterId>| id.map(|id| cx.character(id)).filter(|partner| !partner.deleted);
    if let Some(effect) = character.effect(CARRYING) {
        let is_held = partner(effect.target).is_some_and(|burden| burden.has(CARRIED));
        if !is_held || character.deleted || Kit::of(cx.catalogue, character).forbids(Forbid::Carrying) {
            cx.remove_effect(character.id, effect);
        }
    } else if let Some(effect) =
        character.effect(CARRIED).filter(|effect| !partner(effect.source).is_some_and(|carrier| carrier.has(CARRYING)))
    {
        cx.remove_effect(character.id, effect);
        if let Some(token) = cx.token(character).ok().and_then(|token| cx.settled(character, token, 0).ok()) {
            cx.emit(Change::TokenPlaced(token));
        }
    }
}
