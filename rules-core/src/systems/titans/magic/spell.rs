//! Realms and spells, as entries, and who can cast them.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::works::Work;
use crate::catalogue::{Automation, Catalogue, Found, Rules};
use crate::effects::Effect;
use crate::encounter::Aim;
use crate::encounter::Area;
use crate::geometry::Feet;
use crate::ids::Key;
use crate::state::Character;
use crate::systems::titans::condition::{DEAD, DEAD_FOR, INCAPACITATED};
use crate::systems::titans::grants::Grants;
use crate::systems::titans::outcome::Outcome;
use crate::systems::titans::scenery::Scenery;
use crate::systems::titans::time::span::{MINUTE, Span};
use crate::systems::titans::{body, mount, traits, vehicle};
use crate::text::{listed, titled};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Realm {}

/// Any field of a level can also be written at the top of the spell, for each level that doesn't have its own.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Table")]
#[schemars(!try_from)]
pub struct Spell {
    pub realm: Key,
    pub kind: SpellKind,
    pub aim: Aimed,
    /// Its levels are different things, so a surge doesn't raise it.
    #[serde(default)]
    pub steady: bool,
    /// Only the GM and the caster's player see it on its target.
    #[serde(default)]
    pub unseen: bool,
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SpellKind {
    /// Each target resists.
    Directed,
    Indirect,
    Ritual,
    /// Each target defends.
    Projectile,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Aimed {
    #[default]
    Caster,
    Character,
    Point,
    CharacterAndPoint,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    /// Shown as the player picks it.
    pub says: String,
    /// Touch is 5. With none, as far as can be seen. At 0, the aim gives only a direction.
    pub range: Option<Feet>,
    /// It needs no line of sight.
    pub blind: bool,
    pub trance: Option<Span>,
    /// It is kept up by a roll each turn, and each time `does` and `strike` happen again.
    pub continued: bool,
    /// It lasts this long with no continuing.
    pub lasts: Option<Span>,
    /// It lasts this long after it is no longer continued.
    pub lingers: Option<Span>,
    /// It lasts until it is dispelled.
    pub forever: bool,
    pub target: Fit,
    /// The most Size that a target can have.
    pub largest: Option<i32>,
    /// With none, it falls on the one character aimed at, or on the caster.
    pub area: Option<Area>,
    pub catches_caster: bool,
    pub foes_only: bool,
    pub strike: Option<Impact>,
    /// What happens to each one whom it falls on.
    pub does: Vec<Outcome>,
    /// What each of them has while it lasts.
    pub grants: Grants,
    /// What its area puts on the map while it lasts.
    pub scenery: Option<Scenery>,
    /// The question that the GM is asked once it is cast, if the rules can't settle all of it.
    pub ruled: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fit {
    #[default]
    Any,
    Dead,
    Incapacitated,
    Beast,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Impact {
    /// The book's "+N Lethality".
    pub damage: i32,
    /// The same for all but the one aimed at, if it differs.
    pub splash: Option<i32>,
    /// So many strikes are shared among at most that many targets, and those left over hit the one aimed at.
    pub strikes: Option<i32>,
    pub element: Option<Key>,
    pub when_hit: Vec<Outcome>,
    pub when_wounded: Vec<Outcome>,
}

impl TryFrom<toml::Table> for Spell {
    type Error = toml::de::Error;

    fn try_from(table: toml::Table) -> Result<Self, Self::Error> {
        #[derive(Deserialize)]
        struct Written {
            realm: Key,
            kind: SpellKind,
            aim: Aimed,
            #[serde(default)]
            steady: bool,
            #[serde(default)]
            unseen: bool,
            levels: Vec<toml::Table>,
            #[serde(flatten)]
            shared: toml::Table,
        }

        let Written { realm, kind, aim, steady, unseen, levels, shared } = table.try_into()?;
        if !(1..=5).contains(&levels.len()) {
            return Err(serde::de::Error::custom("a spell has from 1 to 5 levels"));
        }
        let level = |own: toml::Table| shared.clone().into_iter().chain(own).collect::<toml::Table>().try_into();
        Ok(Self { realm, kind, aim, steady, unseen, levels: levels.into_iter().map(level).collect::<Result<_, _>>()? })
    }
}

impl Rules for Realm {
    fn is_level(&self) -> bool {
        true
    }

    fn automation(&self) -> Automation {
        Automation::Full
    }
}

impl Rules for Spell {
    fn unfold(written: Map<String, Value>) -> Map<String, Value> {
        let is_own = |name: &str| ["realm", "kind", "aim", "steady", "unseen", "levels"].contains(&name);
        let (mut own, shared): (Map<_, _>, Map<_, _>) = written.into_iter().partition(|(name, _)| is_own(name));
        for level in
            own.get_mut("levels").and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
        {
            *level = shared.clone().into_iter().chain(std::mem::take(level)).collect();
        }
        own
    }

    fn is_level(&self) -> bool {
        true
    }

    fn automation(&self) -> Automation {
        let acts = |level: &Level| {
            level.strike.is_some()
                || level.scenery.is_some()
                || !level.does.is_empty()
                || level.grants != Grants::default()
        };
        Automation::of(self.levels.iter().all(acts))
    }

    fn facts(&self) -> String {
        let kind = ["directed", "indirect", "ritual", "projectile"][self.kind as usize];
        let levels = self.levels.iter().zip(1..).map(|(level, number)| format!("{number}: {}", level.says));
        listed(
            [titled(&self.realm), kind.into()]
                .into_iter()
                .chain(self.levels[0].continued.then(|| "continued".into()))
                .chain(levels),
        )
    }

    fn ruled(&self) -> Option<String> {
        let mut questions: Vec<_> = self.levels.iter().filter_map(|level| level.ruled.as_deref()).collect();
        questions.dedup();
        (!questions.is_empty()).then(|| questions.join(" "))
    }
}

impl Spell {
    pub fn level(&self, level: i32) -> &Level {
        &self.levels[level.clamp(1, self.levels.len() as i32) as usize - 1]
    }
}

impl Aimed {
    pub fn aim(self) -> Aim {
        match self {
            Self::Caster => Aim::Nothing,
            Self::Character => Aim::Character,
            Self::Point | Self::CharacterAndPoint => Aim::Point,
        }
    }
}

impl Level {
    pub fn is_lasting(&self) -> bool {
        self.continued || self.forever || self.lasts.is_some()
    }

    pub fn speaks(&self) -> bool {
        self.does.iter().any(|outcome| matches!(outcome, Outcome::Work(Work::Words { .. })))
    }

    /// What is wrong with someone as its target.
    pub fn misfit(&self, catalogue: &Catalogue, target: &Character) -> Option<&'static str> {
        match self.target {
            Fit::Dead if !target.has(DEAD) => Some("the dead"),
            Fit::Dead => {
                let is_too_late = |outcome: &Outcome| matches!(outcome, Outcome::Work(Work::Resurrect { within }) if target.pool(DEAD_FOR) * MINUTE > within.0);
                self.does.iter().any(is_too_late).then_some("those more lately dead, at this level")
            }
            _ if target.has(DEAD) || vehicle::is_one(target) && self.strike.is_none() => Some("the living"),
            Fit::Incapacitated if !target.has(INCAPACITATED) => Some("the incapacitated"),
            Fit::Beast if !mount::is_beast(target) => Some("beasts"),
            _ => self
                .largest
                .filter(|largest| body::size(catalogue, target) > *largest)
                .map(|_| "those who are smaller, at this level"),
        }
    }
}

/// Whether a trait opens this realm, or this one spell, to them.
pub fn is_open(catalogue: &Catalogue, character: &Character, id: &str) -> bool {
    character.number(id) > 0 && catalogue.get::<Realm>(id).is_some()
        || traits::chose(catalogue, character, id, |found| found.opens_magic)
}

/// A level in a realm casts all of its spells.
pub fn is_known(catalogue: &Catalogue, character: &Character, id: &str) -> bool {
    catalogue.get::<Spell>(id).is_some_and(|spell| character.number(&spell.realm) > 0 || character.number(id) > 0)
}

pub fn known<'a>(catalogue: &'a Catalogue, character: &Character) -> impl Iterator<Item = Found<'a, Spell>> {
    catalogue.all::<Spell>().filter(|spell| character.number(&spell.realm) > 0 || character.number(&spell.entry.id) > 0)
}

pub fn is_unseen(catalogue: &Catalogue, effect: &Effect) -> bool {
    effect.cause.as_ref().and_then(|cause| catalogue.get::<Spell>(cause)).is_some_and(|spell| spell.unseen)
}
