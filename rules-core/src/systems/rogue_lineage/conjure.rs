//! What spells put on the map: pillars, archers and barriers. Each cast is an effect on its caster, whose part is the
//! `level` of its marks, and they go when it does.

use schemars::JsonSchema;
use std::sync::Arc;

use serde::Deserialize;

use super::ability::Ability;
use super::condition::Lasts;
use super::damage::{Harm, Kind, Part};
use super::deed::Taken;
use super::fall::Footing;
use super::grants::Quirk;
use super::health::DEAD;
use super::kit::Kit;
use super::{damage, fall, health};
use crate::effects::Effect;
use crate::encounter::{Resolution, Step};
use crate::geometry::{Feet, Footprint, Point, Segment, Shape, ShapeKind};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Change, Character, Colour, MapEdit, Mark, Patch, Token};

/// The feet that a barrier or a Globus throws someone.
pub const THROWN_BACK: i32 = 20;
const PILLAR: &str = "earthen-pillar";
const MOST_ARCHERS: usize = 3;
const ARCHERS_RANGE: Feet = Feet(30);
const BARRIERS_LENGTH: Feet = Feet(25);
const BARRIERS_HEIGHT: Feet = Feet(15);
const MONASTIC_STANCE: &str = "monastic-stance";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Conjuring {
    Pillars,
    Archer,
    Barrier,
}

impl Conjuring {
    fn entry(self) -> &'static str {
        [PILLAR, "sagitta-sol", "custos"][self as usize]
    }
}

fn marks(cx: &Resolution, caster: &Character, what: Option<Conjuring>) -> Vec<Arc<Mark>> {
    let is_theirs =
        |patch: &Patch| patch.source == Some(caster.id) && what.is_none_or(|what| patch.entry == what.entry());
    cx.stage(caster).layout.patches().filter(|(_, patch)| is_theirs(patch)).map(|(mark, _)| mark.clone()).collect()
}

fn casts<'a>(caster: &'a Character, spell: &'a str) -> impl Iterator<Item = &'a Effect> {
    caster.effects.iter().filter(move |effect| effect.entry == spell)
}

fn place(mark: &Mark) -> Footprint {
    Footprint { centre: mark.shape.span().at(0.5).tidy(), width: 1 }
}

pub fn raise(cx: &mut Resolution, taken: &Taken, what: Conjuring) -> Step<()> {
    let (caster, spell) = (cx.character(taken.user), taken.id());
    let most = [usize::MAX, MOST_ARCHERS, 1][what as usize];
    if let Some(oldest) = casts(&caster, spell).next().filter(|_| casts(&caster, spell).count() >= most) {
        cx.remove_effect(caster.id, oldest);
        settle(cx, &cx.character(caster.id));
    }
    let is_used = |level: &i32| {
        cx.character(caster.id).effects.iter().any(|effect| effect.part.as_deref() == Some(&level.to_string()))
    };
    let level = (1..).find(|level| !is_used(level)).unwrap_or(0);
    let effect = Effect {
        until: Lasts::FiveRounds.until(cx, caster.id),
        amount: caster.has(MONASTIC_STANCE).into(),
        ..Effect::new(spell)
    };
    cx.begin_effect(caster.id, effect.on(&level.to_string()));

    let (token, half) = (cx.token(&caster)?, cx.grid(&caster).squares(BARRIERS_LENGTH) / 2.0);
    let found = cx.catalogue.get::<Ability>(what.entry()).ok_or(Refusal::NotFound("entry"))?;
    let colour = Colour(if what == Conjuring::Barrier { 0x6fa8ff } else { 0xf2d45c });
    let firsts = taken.places.iter().enumerate().filter(|(index, at)| !taken.places[..*index].contains(at));
    let places: Vec<_> = firsts.map(|(_, at)| *at).collect();
    let mut edit = MapEdit::default();
    for at in places
        .into_iter()
        .filter(|at| what != Conjuring::Pillars || fall::footing(cx, &caster, *at).height <= 0)
        .collect::<Vec<_>>()
    {
        let across = (at - token.at).unit().turned() * half;
        let shape = match what {
            Conjuring::Barrier => Shape::new(ShapeKind::Line, [(at - across).tidy(), (at + across).tidy()]),
            _ => Shape::new(ShapeKind::Box, [-0.45, 0.45].map(|out| (at + Point(out, out)).tidy())),
        };
        let mut mark = fall::mark(found.entry, found.ground.unwrap_or(Footing { colour, ..Footing::default() }), shape);
        mark.id = cx.new_id()?;
        mark.patch = mark.patch.map(|patch| Patch { level, source: Some(caster.id), ..patch });
        edit.marks.push(Arc::new(mark));
    }
    let raised = edit.marks.clone();
    cx.emit(Change::MapEdited(caster.scene, Arc::new(edit)));
    stand_on_ground(cx, &caster, &raised);
    if what == Conjuring::Archer { shoot(cx, &caster, raised.first().map(|mark| place(mark))) } else { Ok(()) }
}

/// Whoever is where a pillar has risen or sunk goes with it.
fn stand_on_ground(cx: &mut Resolution, caster: &Character, marks: &[Arc<Mark>]) {
    let is_on = |token: &&Token| {
        marks.iter().any(|mark| mark.patch.iter().any(|patch| patch.entry == PILLAR) && mark.shape.contains(token.at))
    };
    for token in cx.stage(caster).tokens.iter().filter(is_on).copied().collect::<Vec<_>>() {
        let ground = fall::footing(cx, caster, token.at).height + fall::height(&cx.character(token.id));
        fall::lift(cx, token.id, ground - token.elevation.0);
    }
}

pub fn settle(cx: &mut Resolution, caster: &Character) {
    let is_kept = |level: i32| {
        !caster.deleted && caster.effects.iter().any(|effect| effect.part.as_deref() == Some(&level.to_string()))
    };
    let is_spent = |patch: &Patch| patch.source == Some(caster.id) && !is_kept(patch.level);
    for (scene, mark) in cx.remove_patches(is_spent) {
        stand_on_ground(cx, &Character { scene, ..caster.clone() }, &[mark]);
    }
}

/// Pillars that were raised in Monastic Stance burn those beside them.
pub fn upkeep(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let caster = cx.character(id);
    let is_holy = |level: i32| {
        caster.effects.iter().any(|effect| effect.amount > 0 && effect.part.as_deref() == Some(&level.to_string()))
    };
    for pillar in marks(cx, &caster, Some(Conjuring::Pillars))
        .iter()
        .filter(|mark| mark.patch.iter().any(|patch| is_holy(patch.level)))
    {
        for victim in cx.near(&caster, place(pillar), Feet::HAND_TO_HAND, false).iter().filter(|victim| victim.id != id)
        {
            damage::hurt(cx, victim.id, Harm::new(vec![Part::new(Kind::Orderly, 1, "a pillar")]))?;
        }
    }
    Ok(())
}

/// Each of their archers shoots once a turn.
pub fn loose_arrows(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let caster = cx.character(id);
    if cx.is_mapless(&caster) {
        return casts(&caster, Conjuring::Archer.entry()).try_for_each(|_| shoot(cx, &caster, None));
    }
    marks(cx, &caster, Some(Conjuring::Archer)).iter().try_for_each(|mark| shoot(cx, &caster, Some(place(mark))))
}

/// At the nearest enemy who is still up, through walls and shields.
fn shoot(cx: &mut Resolution, caster: &Character, from: Option<Footprint>) -> Step<()> {
    let near = match from {
        Some(from) => cx.near(caster, from, ARCHERS_RANGE, true),
        None => cx.caught_in_words("the archer's arrow")?,
    };
    let Some(target) = near.iter().find(|other| other.opposes(caster) && !health::is_down(other)) else {
        return Ok(());
    };
    damage::hurt(cx, target.id, Harm { pierces: true, ..Harm::new(vec![Part::new(Kind::Dagger, 1, "Sagitta Sol")]) })
}

fn barriers<'a>(cx: &'a Resolution, against: &'a Character) -> impl Iterator<Item = &'a Shape> {
    let is_hostile = |patch: &Patch| {
        patch.entry == Conjuring::Barrier.entry() && patch.source.is_some_and(|id| cx.character(id).opposes(against))
    };
    cx.stage(against).layout.patches().filter(move |(_, patch)| is_hostile(patch)).map(|(mark, _)| &mark.shape)
}

/// Whether an enemy's barrier stands at a place.
pub fn bars(cx: &Resolution, mover: &Character, at: Point) -> bool {
    let is_past = |shape: &Shape| {
        cx.token(mover).is_ok_and(|token| shape.contains(token.at) || token.elevation >= BARRIERS_HEIGHT)
    };
    barriers(cx, mover).any(|shape| shape.contains(at) && !is_past(shape))
}

/// Whether a barrier or a Globus stops what one throws at another.
pub fn screens(cx: &Resolution, thrower: &Character, target: &Character) -> bool {
    let (Ok(from), Ok(to)) = (cx.token(thrower), cx.token(target)) else { return false };
    repels(cx, target, thrower)
        || barriers(cx, thrower).any(|shape| shape.span().meets(Segment(from.at, to.at)).is_some())
}

pub fn repels(cx: &Resolution, bearer: &Character, other: &Character) -> bool {
    bearer.opposes(other)
        && !health::is_down(bearer)
        && !other.has(DEAD)
        && Kit::of(cx.catalogue, bearer).has(Quirk::Repels)
}

/// Where someone has come to stand, a Globus of theirs or of a neighbour's throws enemies apart.
pub fn repel_around(cx: &mut Resolution, id: CharacterId) -> Step<()> {
    let mover = cx.character(id);
    let Some(token) = cx.token(&mover).ok().filter(|token| !token.hidden && !cx.is_mapless(&mover)) else {
        return Ok(());
    };
    for other in cx.near(&mover, token.footprint(), Feet::HAND_TO_HAND, false) {
        if repels(cx, &mover, &other) {
            fall::fling(cx, other.id, token.at, THROWN_BACK, 0)?;
        } else if let Some(bearer) = cx.token(&other).ok().filter(|_| repels(cx, &other, &mover)) {
            return fall::fling(cx, id, bearer.at, THROWN_BACK, 0);
        }
    }
    Ok(())
}
