//! Bringing characters to the table, placing them, and taking them away.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{maps, scenes, undo};
use crate::catalogue::Template;
use crate::encounter::{Resolution, Step, TOKEN_LIMIT};
use crate::geometry::{Facing, Feet, Footprint, Point};
use crate::ids::{CharacterId, Key, MemberId, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Aura, Character, CharacterChange, Edit, Light, Profile, Side, Token};
use crate::text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCharacter {
    /// An entry of the kind `hero`, `enemy`, `extra` or `vehicle`.
    pub template: Key,
    pub name: Option<String>,
    /// An upload's id.
    pub picture: Option<Uuid>,
    pub scene: Option<SceneId>,
    /// It is put here, or as near as there is room.
    pub at: Option<Point>,
    #[serde(default)]
    pub hidden: bool,
}

/// What is left out stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Description {
    character: CharacterId,
    name: Option<String>,
    /// Only the GM is told it. Empty, for none.
    true_name: Option<String>,
    side: Option<Side>,
    /// It replaces any picture.
    icon: Option<Key>,
    picture: Option<Uuid>,
    shows_health: Option<bool>,
}

/// The same change to some tokens. What is left out stays, and a light or aura of no radius is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenChange {
    characters: Vec<CharacterId>,
    shift: Option<Point>,
    hidden: Option<bool>,
    locked: Option<bool>,
    width: Option<i32>,
    facing: Option<i32>,
    elevation: Option<Feet>,
    dark_sight: Option<f64>,
    light: Option<Light>,
    aura: Option<Aura>,
}

/// A character that a GM's command names.
pub fn named(cx: &Resolution, id: CharacterId) -> Result<Arc<Character>, Refusal> {
    cx.state().known(cx.by, id).cloned().ok_or(Refusal::NotFound("character"))
}

pub fn add(cx: &mut Resolution, new: &NewCharacter) -> Step<()> {
    let id = enter(cx, new, None)?;
    undo::record(cx, Edit::Remove(vec![id]));
    Ok(())
}

pub fn enter(cx: &mut Resolution, new: &NewCharacter, owner: Option<MemberId>) -> Step<CharacterId> {
    let template = cx.catalogue.get::<Template>(&new.template).ok_or(Refusal::NotFound("ready-made character"))?;
    let scene = scenes::stage(cx, new.scene)?.scene;
    let mut character = template.character(CharacterId(cx.new_id()?), scene.id);
    let name = text::name("A name", new.name.as_deref().unwrap_or(character.name()))?;
    character.profile = Profile { name, picture: new.picture, owner, ..character.profile };
    let (usual, facing) = match character.profile.hero {
        true => (scenes::gathering_place(cx, scene.id), Facing::EAST),
        false => (Point(scene.columns * 0.7, scene.rows / 2.0), Facing::WEST),
    };
    let place = Footprint { centre: new.at.unwrap_or(usual), width: template.squares.unwrap_or(1) };
    let token = Token { hidden: new.hidden, ..Token::new(character.id, scene.id, place, facing) };
    let id = cx.bring(character, token, i32::from(new.at.is_none() && !cx.state().scenes[&scene.id].is_fogged()))?;
    cx.system.arrived(cx, id)?;
    cx.created(id.0);
    Ok(id)
}

pub fn copy(cx: &mut Resolution, characters: &[CharacterId]) -> Step<()> {
    within("The number of copies", characters.len(), 1..=100)?;
    let mut copies = Vec::new();
    for original in characters {
        let (original, id) = (named(cx, *original)?, CharacterId(cx.new_id()?));
        let (token, profile) =
            (Token { id, locked: false, ..cx.token(&original)? }, Profile { owner: None, ..original.profile.clone() });
        let Character { template, numbers, texts, features, items, scene, .. } = Character::clone(&original);
        let copy = Character { template, numbers, texts, features, items, ..Character::new(id, scene, profile) };
        copies.push(cx.bring(copy, token, 0)?);
        cx.created(id.0);
    }
    undo::record(cx, Edit::Remove(copies));
    Ok(())
}

pub fn describe(cx: &mut Resolution, new: &Description) -> Step<()> {
    let old = named(cx, new.character)?.profile.clone();
    let true_name = new.true_name.as_ref().or(old.true_name.as_ref()).filter(|name| !name.trim().is_empty());
    cx.change(
        new.character,
        CharacterChange::Described(Profile {
            name: text::name("A name", new.name.as_ref().unwrap_or(&old.name))?,
            true_name: true_name.map(|name| text::name("A true name", name)).transpose()?,
            icon: new.icon.as_ref().map_or(Ok(old.icon.clone()), text::icon)?,
            picture: new.picture.or(old.picture.filter(|_| new.icon.is_none())),
            shows_health: new.shows_health.unwrap_or(old.shows_health),
            side: new.side.unwrap_or(old.side),
            ..old.clone()
        }),
    );
    Ok(())
}

pub fn assign(cx: &mut Resolution, id: CharacterId, owner: Option<MemberId>) -> Step<()> {
    let old = named(cx, id)?.profile.clone();
    if owner.is_some_and(|owner| !cx.state().can_play(owner)) {
        return Err(Refusal::NotFound("player").into());
    }
    if !cx.by.is_gm() && (owner.is_none() || old.lent.is_some()) {
        return Err(Refusal::GmOnly.into());
    }
    cx.change(id, CharacterChange::Described(Profile { owner, ..old.clone() }));
    if let Some(heir) = owner.filter(|_| owner != old.owner) {
        let [giver, heir] = [cx.by.id, heir].map(|member| cx.state().member_name(member));
        cx.note(id, format!("{giver} hands {} to {heir}", old.name));
    }
    Ok(())
}

pub fn remove(cx: &mut Resolution, characters: Vec<CharacterId>) -> Step<()> {
    characters.iter().try_for_each(|id| named(cx, *id).map(drop))?;
    undo::make(cx, &Edit::Remove(characters))
}

pub fn place(cx: &mut Resolution, id: CharacterId, to: Point, scene: Option<SceneId>) -> Step<()> {
    let character = named(cx, id)?;
    let scene = scenes::stage(cx, scene.or(Some(character.scene)))?.scene.id;
    let token = cx.settled(&character, Token { at: to, scene, ..cx.token(&character)? }, 0)?;
    undo::make(cx, &Edit::Tokens(vec![token]))
}

pub fn hide(cx: &mut Resolution, id: CharacterId, hidden: bool) -> Step<()> {
    undo::make(cx, &Edit::Tokens(vec![Token { hidden, ..cx.token(&*named(cx, id)?)? }]))
}

pub fn edit_tokens(cx: &mut Resolution, new: &TokenChange) -> Step<()> {
    within("The number of tokens", new.characters.len(), 1..=TOKEN_LIMIT)?;
    new.light.iter().try_for_each(maps::check_light)?;
    new.aura.iter().map(|aura| aura.radius).chain(new.dark_sight).try_for_each(maps::check_radius)?;
    let mut tokens = Vec::new();
    for id in &new.characters {
        let character = named(cx, *id)?;
        let (old, scene) = (cx.token(&character)?, &cx.stage(&character).scene);
        let width = within("A token's width", new.width.unwrap_or(old.width), 1..=10)?;
        let at = scene.grid.snap(old.at + new.shift.filter(|_| !old.locked).unwrap_or_default(), width).centre;
        if !(0.0..scene.columns).contains(&at.0) || !(0.0..scene.rows).contains(&at.1) {
            return Err(Refusal::Invalid(format!("That would put {} off the map.", character.name())).into());
        }
        tokens.push(Token {
            at,
            width,
            hidden: new.hidden.unwrap_or(old.hidden),
            locked: new.locked.unwrap_or(old.locked),
            facing: new.facing.map_or(old.facing, Facing::of),
            elevation: within("An elevation", new.elevation.unwrap_or(old.elevation), Feet(-9_999)..=Feet(9_999))?,
            dark_sight: new.dark_sight.unwrap_or(old.dark_sight),
            light: new.light.or(old.light).filter(|light| light.dim.max(light.bright) > 0.0),
            aura: new.aura.or(old.aura).filter(|aura| aura.radius > 0.0),
            noticed: old.noticed && at == old.at,
            ..old
        });
    }
    undo::make(cx, &Edit::Tokens(tokens))
}
