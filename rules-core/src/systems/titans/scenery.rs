//! Patches of the map that do something: kinds of land and ground, and what spells and items leave there.

use schemars::JsonSchema;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::actions;
use super::deed::Plain;
use super::item::Goods;
use super::magic::spell::Spell;
use super::objection::Barred;
use super::outcome::Outcome;
use super::strike::{Strike, Style};
use crate::catalogue::{Automation, Catalogue, Entry, Rules};
use crate::encounter::{Act, Offer, Place, Resolution, Step};
use crate::geometry::{Feet, Grid, Segment, Shape, ShapeKind};
use crate::ids::{Key, SceneId, icon};
use crate::state::{Change, Character, Colour, MapEdit, Mark, Patch, Purpose, WallKind};
use crate::text::listed;

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scenery {
    pub colour: Colour,
    pub wall: Option<WallKind>,
    /// The damage that breaks the wall.
    pub strength: Option<i32>,
    /// Nothing inside is seen from farther than this. 0 is utter darkness.
    pub visibility: Option<Feet>,
    /// A disadvantage on what needs sight, against someone farther off than `hampers_beyond`.
    pub hampers: i32,
    pub hampers_beyond: Feet,
    pub difficult: bool,
    /// Missiles that pass through it miss.
    pub deflects: bool,
    /// It is deep water, of this swimming difficulty.
    pub water: i32,
    /// For whoever moves into or through it.
    pub entering: Vec<Outcome>,
    /// It is left when the spell ends.
    pub stays: bool,
    /// When the spell ends, it leaves difficult ground.
    pub rubble: bool,
}

/// What a GM paints on a map.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub scenery: Scenery,
    /// For a kind of land: the miles of one shift, by each means that can cross it.
    #[serde(default)]
    pub miles: BTreeMap<Key, i32>,
}

impl Rules for Terrain {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn facts(&self) -> String {
        listed(self.miles.iter().map(|(means, miles)| format!("{means} {miles} mi")))
    }
}

impl Scenery {
    pub fn of<'a>(catalogue: &'a Catalogue, patch: &Patch) -> Option<&'a Self> {
        let (_, rules) = catalogue.find(&patch.entry)?;
        let of_spell = || rules.downcast_ref::<Spell>()?.level(patch.level).scenery.as_ref();
        let of_item = || rules.downcast_ref::<Goods>()?.usage.as_ref()?.scenery.as_ref();
        rules.downcast_ref::<Terrain>().map(|terrain| &terrain.scenery).or_else(of_spell).or_else(of_item)
    }

    pub fn mark(&self, entry: &Entry, grid: &Grid, shape: Shape) -> Mark {
        let patch = Patch {
            entry: entry.id.clone(),
            wall: self.wall,
            visibility: self.visibility.map(|reach| grid.squares(reach) + if reach > Feet(0) { 0.5 } else { 0.0 }),
            difficult: self.difficult,
            ..Patch::default()
        };
        let (text, icon) = (entry.name.clone(), Some(entry.icon.clone()));
        Mark { text, icon, colour: self.colour, patch: Some(patch), ..Mark::new(Purpose::Area, shape) }
    }
}

pub fn on<'a, 'b>(cx: &'b Resolution<'a>, scene: SceneId) -> impl Iterator<Item = (&'b Arc<Mark>, &'a Scenery)> {
    let patches = cx.state().scenes[&scene].layout.patches().filter(|(mark, _)| !mark.gm_only);
    patches.filter_map(|(mark, patch)| Some((mark, Scenery::of(cx.catalogue, patch)?)))
}

/// Whether a straight way enters a shape, or crosses its line.
pub fn meets(shape: &Shape, way: Segment) -> bool {
    let corners = if shape.kind == ShapeKind::Stroke { shape.points.clone() } else { shape.polygon() };
    shape.contains(way.0)
        || shape.contains(way.1)
        || corners.windows(2).any(|ends| way.meets(Segment(ends[0], ends[1])).is_some())
}

pub fn put(cx: &mut Resolution, scene: SceneId, mut mark: Mark) -> Step<()> {
    mark.id = cx.new_id()?;
    cx.emit(Change::MapEdited(scene, Arc::new(MapEdit { marks: vec![Arc::new(mark)], ..MapEdit::default() })));
    Ok(())
}

pub const SMASH: Plain = Plain {
    verb: "smash",
    applies: |_, _| true,
    offer: |_, _| Offer::new("smash", "Break the wall", icon("broken-wall"), Place::BarIfPossible).noted("1 Action"),
    rule: smash,
};

/// A wall can't defend itself, and takes the weapon's base damage.
fn smash(cx: &mut Resolution, breaker: &Character, act: &Act) -> Step<()> {
    let at = cx.token(breaker)?.at;
    let is_near = |shape: &Shape| shape.points.windows(2).any(|ends| Segment(ends[0], ends[1]).distance(at) < 1.5);
    let near = on(cx, breaker.scene).filter(|(mark, _)| is_near(&mark.shape));
    let wall = near.filter_map(|(mark, scenery)| Some((Mark::clone(mark), scenery.strength?))).next();
    actions::check(cx, breaker, 1);
    cx.require(wall.is_some(), || Barred::NoWall);
    cx.proceed(act, || actions::forecast(breaker, 1))?;

    actions::pay(cx, breaker.id, 1);
    let Some((mut mark, strength)) = wall else { return Ok(()) };
    let strikes = Strike::all(cx.catalogue, breaker).into_iter().filter(|strike| strike.style == Style::Melee);
    let damage = strikes.map(|strike| strike.base_damage(cx.catalogue, breaker)).max().unwrap_or(0);
    let patch = mark.patch.get_or_insert_default();
    patch.damage += damage;
    let (left, name) = (strength - patch.damage, mark.text.to_lowercase());
    let edit = if left > 0 {
        MapEdit { marks: vec![Arc::new(mark)], ..MapEdit::default() }
    } else {
        MapEdit { remove: vec![mark.id], ..MapEdit::default() }
    };
    cx.emit(Change::MapEdited(breaker.scene, Arc::new(edit)));
    let result =
        if left > 0 { format!("deals the {name} {damage} damage") } else { format!("breaks through the {name}") };
    cx.note(breaker.id, format!("{} {result}", breaker.name()));
    Ok(())
}
