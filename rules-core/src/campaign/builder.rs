//! Heroes: taking a ready one, and building one.

use std::sync::Arc;

use super::cast::{self, NewCharacter};
use super::{Campaign, scenes};
use crate::encounter::{Appraisal, Build, Built, Resolution, Step, Table, initiative};
use crate::geometry::{Facing, Footprint};
use crate::ids::{CharacterId, Key, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Character, Encounter, Profile, Settings, Token};
use crate::text;

const PICK_LIMIT: usize = 500;
const COLOURS: [&str; 6] = ["#4fb3a9", "#d9a441", "#8fb8ff", "#c792ea", "#9ccc65", "#ff9e80"];

impl Campaign {
    /// What a build comes to. Nothing changes.
    pub fn appraise(&self, build: &Build) -> Result<Appraisal, Refusal> {
        appraised(self.table(), &self.state.settings, build, CharacterId(uuid::Uuid::nil()), SceneId(uuid::Uuid::nil()))
            .map(|both| both.0)
    }
}

fn appraised(
    table: Table,
    settings: &Settings,
    build: &Build,
    id: CharacterId,
    scene: SceneId,
) -> Result<(Appraisal, Character), Refusal> {
    within("The number of choices", build.numbers.len() + build.features.len() + build.items.len(), 0..=PICK_LIMIT)?;
    let mut chosen = build
        .numbers
        .keys()
        .chain(build.items.keys())
        .chain(build.features.iter().flat_map(|feature| feature.choice.iter().chain([&feature.entry])));
    let is_open = |id: &str| table.catalogue.entry(id).is_none_or(|entry| entry.is_open());
    if !chosen.all(|id| is_open(id)) {
        return Err(Refusal::NotFound("entry"));
    }
    let (mut appraisal, Built { numbers, features, items, pools }) =
        table.system.appraise(table.catalogue, settings, build)?;
    appraisal.pages.iter_mut().for_each(|page| page.picks.retain(|pick| is_open(&pick.id)));
    for pick in appraisal.pages.iter_mut().flat_map(|page| &mut page.picks) {
        if let crate::encounter::Picking::Feature { choices, .. } = &mut pick.how {
            choices.retain(|choice| is_open(&choice.id));
        }
    }
    let blank = Character::new(id, scene, Profile::hero(&build.name));
    let character = Character { numbers: Arc::new(numbers), features: Arc::new(features), items, pools, ..blank };
    appraisal.sheet = table.sheet(&character).0;
    appraisal.sheet.iter_mut().for_each(|section| section.rows.retain(|row| row.entry.as_deref().is_none_or(is_open)));
    Ok((appraisal, character))
}

fn check_heroless(cx: &Resolution) -> Result<(), Refusal> {
    let is_played = |other: &&Arc<Character>| {
        other.profile.hero && other.profile.owner == Some(cx.by.id) && !other.deleted && !other.has("dead")
    };
    cx.state().characters.values().find(is_played).map_or(Ok(()), |hero| {
        Err(Refusal::Invalid(format!("You already play {}. The GM can give you another.", hero.name())))
    })
}

pub fn take_hero(cx: &mut Resolution, template: &Key, name: Option<&str>) -> Step<()> {
    cx.catalogue
        .entry(template)
        .filter(|entry| entry.kind == "hero" && entry.is_open())
        .ok_or(Refusal::NotFound("hero"))?;
    check_heroless(cx)?;
    let new = NewCharacter { template: template.clone(), name: name.map(String::from), ..NewCharacter::default() };
    let id = cast::enter(cx, &new, Some(cx.by.id))?;
    welcome(cx, id)
}

/// A GM's is played by no one, until it is assigned.
pub fn build(cx: &mut Resolution, build: &Build, ask_gm: bool) -> Step<()> {
    let (id, name) = (CharacterId(cx.new_id()?), text::name("A name", &build.name)?);
    let (appraisal, mut hero) =
        appraised(cx.table(), &cx.state().settings, build, id, scenes::stage(cx, None)?.scene.id)?;
    let check_heroless = |cx: &Resolution| if cx.by.is_gm() { Ok(()) } else { check_heroless(cx) };
    check_heroless(cx)?;
    hero.profile = Profile {
        icon: build.icon.as_ref().map_or(Ok(hero.profile.icon.clone()), text::icon)?,
        colour: COLOURS[id.0.as_bytes()[15] as usize % COLOURS.len()].into(),
        owner: Some(cx.by.id).filter(|_| !cx.by.is_gm()),
        ..Profile::hero(&name)
    };
    if !appraisal.objections.is_empty() {
        if !ask_gm {
            return Err(Refusal::Rules(appraisal.objections).into());
        }
        if !cx.appeal(cx.by, &hero, "a new character", &appraisal.objections)? {
            return Ok(());
        }
        check_heroless(cx)?;
    }
    hero.scene = scenes::stage(cx, None)?.scene.id;
    let place = Footprint { centre: scenes::gathering_place(cx, hero.scene), width: 1 };
    let token = Token::new(id, hero.scene, place, Facing::EAST);
    cx.bring(hero, token, 0)?;
    cx.system.arrived(cx, id)?;
    cx.created(id.0);
    welcome(cx, id)
}

/// A player's hero joins any fight in sight.
fn welcome(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    if cx.character(id).profile.owner.is_none() {
        return Ok(());
    }
    cx.note(id, format!("{} plays {}", cx.state().member_name(cx.by.id), cx.character(id).name()));
    let is_seen = |fight: &&Arc<Encounter>| {
        fight.characters().any(|other| cx.state().seen(cx.by, other).is_some_and(|token| !token.hidden))
    };
    cx.state().encounters.values().find(is_seen).cloned().map_or(Ok(()), |fight| initiative::join(cx, &fight, id))
}
