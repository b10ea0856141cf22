//! Bringing characters to the table, placing them, and taking them away.

use std::sync::Arc;

use crate::catalogue::Template;
use crate::encounter::{PoolStyle, Resolution, Step, initiative, turns};
use crate::geometry::{Facing, Footprint, Ground, Point};
use crate::ids::{CharacterId, MemberId};
use crate::refusal::Refusal;
use crate::state::{Change, Character, CharacterChange, Encounter, Profile, Role, Side, Token};
use crate::text;

const TOKEN_LIMIT: usize = 500;
const ENEMY_COLOUR: &str = "#e0625a";

/// A character that a GM's command names.
pub fn named(cx: &Resolution, id: CharacterId) -> Result<Arc<Character>, Refusal> {
    cx.state().known(cx.by, id).cloned().ok_or(Refusal::NotFound("character"))
}

pub fn take_hero(cx: &mut Resolution, template: &str, name: Option<&str>) -> Step<()> {
    cx.catalogue.entry(template).filter(|entry| entry.kind == "hero").ok_or(Refusal::NotFound("hero"))?;
    let is_played =
        |other: &&Arc<Character>| other.profile.owner == Some(cx.by.id) && !other.deleted && !other.has("dead");
    if let Some(hero) = cx.state().characters.values().find(is_played) {
        return Err(Refusal::Invalid(format!("You already play {}. The GM can give you another.", hero.name())).into());
    }
    add(cx, template, name, None, false, Some(cx.by.id))
}

pub fn add(
    cx: &mut Resolution,
    template: &str,
    name: Option<&str>,
    at: Option<Point>,
    hidden: bool,
    owner: Option<MemberId>,
) -> Step<()> {
    let template = cx.catalogue.get::<Template>(template).ok_or(Refusal::NotFound("ready-made character"))?;
    let name = text::name("A name", name.unwrap_or(&template.entry.name))?;
    let hero = template.entry.kind == "hero";
    let mut character = Character {
        id: CharacterId(cx.new_id()?),
        profile: Profile {
            name: if hidden { name } else { cx.unused_name(&name) },
            icon: template.entry.icon.clone(),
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
        scene: None,
        encounter: None,
        deleted: false,
    };
    let lasting = cx.system.pools(&character).into_iter().filter(|pool| pool.style != PoolStyle::Actions);
    character.pools = lasting.map(|pool| (pool.id.into(), pool.max)).collect();

    let scene = cx.state().shown.map(|id| cx.state().scenes[&id].clone()).ok_or(Refusal::NotFound("map"))?;
    if cx.state().tokens_on(scene.id).iter().filter(|token| cx.by.is_gm() || !token.hidden).count() >= TOKEN_LIMIT {
        return Err(Refusal::Invalid(format!("A map holds at most {TOKEN_LIMIT} tokens.")).into());
    }
    let (side, facing) = if hero { (0.3, Facing::EAST) } else { (0.7, Facing::WEST) };
    let wanted = at.unwrap_or(Point(f64::from(scene.columns) * side, f64::from(scene.rows) / 2.0));
    let mut token =
        Token { id: character.id, scene: scene.id, at: wanted, facing, width: template.squares.unwrap_or(1), hidden };
    let ground = cx.known_ground(&character, &token);
    on_the_map(&ground, wanted)?;
    let spaced = at.is_none().then(|| ground.free_near(token.footprint(), 1)).flatten();
    let place = spaced.or_else(|| ground.free_near(token.footprint(), 0));
    token.at = place.ok_or_else(|| Refusal::invalid("There is no room left on the map."))?.centre();

    cx.created(character.id.0);
    let arrival = owner.map(|owner| format!("{} plays {}", cx.state().member_name(owner), character.name()));
    cx.emit(Change::CharacterMade(Arc::new(character)));
    cx.emit(Change::TokenPlaced(token));
    if let Some(arrival) = arrival {
        cx.note(token.id, arrival);
        let is_seen = |fight: &&Arc<Encounter>| fight.characters().any(|id| cx.state().is_public(&cx.character(id)));
        if let Some(fight) = cx.state().encounters.values().find(is_seen).cloned() {
            initiative::join(cx, &fight, token.id)?;
        }
    }
    Ok(())
}

fn on_the_map(ground: &Ground, point: Point) -> Result<(), Refusal> {
    if ground.holds(Footprint::around(point, 1)) { Ok(()) } else { Err(Refusal::invalid("That is off the map.")) }
}

pub fn describe(cx: &mut Resolution, id: CharacterId, name: Option<&str>, side: Option<Side>) -> Step<()> {
    let old = named(cx, id)?.profile.clone();
    let name = text::name("A name", name.unwrap_or(&old.name))?;
    cx.change(id, CharacterChange::Described(Profile { name, side: side.unwrap_or(old.side), ..old }));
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

pub fn remove(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    named(cx, id)?;
    cx.change(id, CharacterChange::Deleted);
    cx.system.displaced(cx, id);
    turns::leave(cx, id)
}

pub fn place(cx: &mut Resolution, id: CharacterId, to: Point) -> Step<()> {
    let character = named(cx, id)?;
    let token = cx.token(&character)?;
    let ground = cx.known_ground(&character, &token);
    on_the_map(&ground, to)?;
    let place = ground.free_near(Footprint::around(to, token.width), 0).unwrap_or(token.footprint());
    cx.emit(Change::TokenMoved(id, place.centre(), token.facing));
    cx.system.displaced(cx, id);
    Ok(())
}

pub fn hide(cx: &mut Resolution, id: CharacterId, hidden: bool) -> Step<()> {
    let character = named(cx, id)?;
    if hidden {
        cx.emit(Change::TokenHidden(id, true));
        return Ok(());
    }
    cx.reveal(&character)
}
