//! Bringing characters to the table, placing them, and taking them away.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{maps, scenes, undo};
use crate::catalogue::Template;
use crate::encounter::{PoolStyle, Resolution, Step, initiative};
use crate::geometry::{Facing, Feet, Footprint, Point};
use crate::ids::{CharacterId, Key, MemberId, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Aura, Change, Character, CharacterChange, Edit, Encounter, Light, Profile, Role, Side, Token};
use crate::text;

const TOKEN_LIMIT: usize = 500;
const ENEMY_COLOUR: &str = "#e0625a";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCharacter {
    /// An entry of the kind `hero`, `enemy` or `extra`.
    template: Key,
    name: Option<String>,
    /// An upload's id.
    picture: Option<Uuid>,
    scene: Option<SceneId>,
    /// It is put here, or as near as there is room.
    at: Option<Point>,
    #[serde(default)]
    hidden: bool,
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

pub fn take_hero(cx: &mut Resolution, template: &Key, name: Option<&str>) -> Step<()> {
    cx.catalogue.entry(template).filter(|entry| entry.kind == "hero").ok_or(Refusal::NotFound("hero"))?;
    let is_played =
        |other: &&Arc<Character>| other.profile.owner == Some(cx.by.id) && !other.deleted && !other.has("dead");
    if let Some(hero) = cx.state().characters.values().find(is_played) {
        return Err(Refusal::Invalid(format!("You already play {}. The GM can give you another.", hero.name())).into());
    }
    let id = enter(
        cx,
        &NewCharacter { template: template.clone(), name: name.map(String::from), ..NewCharacter::default() },
        Some(cx.by.id),
    )?;
    cx.note(id, format!("{} plays {}", cx.state().member_name(cx.by.id), cx.character(id).name()));
    let is_seen = |fight: &&Arc<Encounter>| {
        fight.characters().any(|other| cx.state().seen(cx.by, other).is_some_and(|token| !token.hidden))
    };
    cx.state().encounters.values().find(is_seen).cloned().map_or(Ok(()), |fight| initiative::join(cx, &fight, id))
}

pub fn add(cx: &mut Resolution, new: &NewCharacter) -> Step<()> {
    let id = enter(cx, new, None)?;
    undo::record(cx, Edit::Remove(vec![id]));
    Ok(())
}

fn enter(cx: &mut Resolution, new: &NewCharacter, owner: Option<MemberId>) -> Step<CharacterId> {
    let template = cx.catalogue.get::<Template>(&new.template).ok_or(Refusal::NotFound("ready-made character"))?;
    let (scene, hero) = (scenes::stage(cx, new.scene)?.scene, template.entry.kind == "hero");
    let usual_name = if template.entry.kind == "extra" { "Stranger" } else { &template.entry.name };
    let character = Character {
        id: CharacterId(cx.new_id()?),
        profile: Profile {
            name: text::name("A name", new.name.as_deref().unwrap_or(usual_name))?,
            true_name: None,
            icon: template.entry.icon.clone(),
            picture: new.picture,
            shows_health: hero,
            colour: template.colour.clone().unwrap_or_else(|| ENEMY_COLOUR.into()),
            hero,
            side: if hero { Side::Party } else { Side::Foes },
            owner,
        },
        template: template.entry.id.clone(),
        numbers: template.numbers.clone(),
        pools: Default::default(),
        items: template.items.clone(),
        effects: Vec::new(),
        next_roll: Vec::new(),
        scene: scene.id,
        encounter: None,
        deleted: false,
    };
    let usual = if hero { scenes::gathering_place(cx, scene.id) } else { Point(scene.columns * 0.7, scene.rows / 2.0) };
    let place = Footprint { centre: new.at.unwrap_or(usual), width: template.squares.unwrap_or(1) };
    let token = Token {
        hidden: new.hidden,
        ..Token::new(character.id, scene.id, place, if hero { Facing::EAST } else { Facing::WEST })
    };
    bring(cx, character, token, i32::from(new.at.is_none() && !cx.state().scenes[&scene.id].is_fogged()))
}

/// Puts a new character on the table, unhurt.
fn bring(cx: &mut Resolution, mut character: Character, token: Token, gap: i32) -> Step<CharacterId> {
    if cx.state().tokens_on(token.scene).iter().filter(|other| cx.state().sees(cx.by, other)).count() >= TOKEN_LIMIT {
        return Err(Refusal::Invalid(format!("A map holds at most {TOKEN_LIMIT} tokens.")).into());
    }
    let token = settled(cx, &character, token, gap)?;
    if !token.hidden {
        character.profile.name = cx.unused_name(character.name(), &token);
    }
    let lasting = cx.system.pools(&character).into_iter().filter(|pool| pool.style != PoolStyle::Actions);
    character.pools = lasting.map(|pool| (pool.id.into(), pool.max)).collect();
    cx.created(token.id.0);
    cx.emit(Change::CharacterMade(Arc::new(character)));
    cx.emit(Change::TokenPlaced(token));
    Ok(token.id)
}

/// A token on the grid, as near to where it is as there is room.
pub fn settled(cx: &Resolution, character: &Character, token: Token, gap: i32) -> Result<Token, Refusal> {
    let ground = cx.ground(character, &token, |other, character| !other.hidden || cx.by.controls(character));
    if !(0.0..ground.size.0).contains(&token.at.0) || !(0.0..ground.size.1).contains(&token.at.1) {
        return Err(Refusal::invalid("That is off the map."));
    }
    let wanted = ground.grid.snap(token.at, token.width);
    let place = ground.free_near(wanted, gap).or_else(|| ground.free_near(wanted, 0));
    Ok(Token { at: place.ok_or_else(|| Refusal::invalid("There is no room there."))?.centre, noticed: false, ..token })
}

pub fn copy(cx: &mut Resolution, characters: &[CharacterId]) -> Step<()> {
    within("The number of copies", characters.len(), 1..=100)?;
    let mut copies = Vec::new();
    for original in characters {
        let (original, id) = (named(cx, *original)?, CharacterId(cx.new_id()?));
        let (token, profile) =
            (Token { id, locked: false, ..cx.token(&original)? }, Profile { owner: None, ..original.profile.clone() });
        copies.push(bring(
            cx,
            Character {
                id,
                profile,
                effects: Vec::new(),
                next_roll: Vec::new(),
                encounter: None,
                ..Character::clone(&original)
            },
            token,
            0,
        )?);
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
    if owner.is_some_and(|owner| cx.state().seats.get(&owner).is_none_or(|seat| seat.role == Role::Spectator)) {
        return Err(Refusal::NotFound("player").into());
    }
    cx.change(id, CharacterChange::Described(Profile { owner, ..old }));
    Ok(())
}

pub fn remove(cx: &mut Resolution, characters: Vec<CharacterId>) -> Step<()> {
    characters.iter().try_for_each(|id| named(cx, *id).map(drop))?;
    undo::make(cx, &Edit::Remove(characters))
}

pub fn place(cx: &mut Resolution, id: CharacterId, to: Point, scene: Option<SceneId>) -> Step<()> {
    let character = named(cx, id)?;
    let scene = scenes::stage(cx, scene.or(Some(character.scene)))?.scene.id;
    let token = settled(cx, &character, Token { at: to, scene, ..cx.token(&character)? }, 0)?;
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
