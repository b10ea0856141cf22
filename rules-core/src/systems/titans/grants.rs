//! What a trait, a condition, a spell or an item does to whoever has it. Every rule that these can bend asks here.

use schemars::JsonSchema;
use std::ops::Deref;

use serde::Deserialize;

use super::armour;
use super::body::Location;
use super::condition::Condition;
use super::dt::Case;
use super::item::Goods;
use super::magic::spell::Spell;
use super::outcome::Outcome;
use super::skill::{Attribute, Basis};
use super::traits::Trait;
use crate::catalogue::{Catalogue, Entry};
use crate::geometry::Feet;
use crate::ids::Key;
use crate::state::{Character, Colour};

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Grants {
    pub modifiers: Vec<Bonus>,
    /// Skills, or general skills with all of theirs, that succeed with no roll.
    pub succeeds: Vec<Key>,
    /// And those that can't be rolled.
    pub fails: Vec<Key>,
    pub forbids: Vec<Forbids>,
    /// Conditions that can't begin, and the elements `heat` and `cold`, which then do no harm.
    pub immune: Vec<Key>,
    pub quirks: Vec<Quirk>,

    /// Added to an Action's movement.
    pub movement: Feet,
    /// Each in hundredths: of movement, of movement in water, of a jump, and of the most Trauma.
    pub speed: Option<i32>,
    pub swim: Option<i32>,
    pub leap: Option<i32>,
    pub trauma: Option<i32>,
    pub flight: Option<Flight>,
    /// Water up to this difficulty bears them.
    pub treads_water: i32,

    pub size: i32,
    pub arms: i32,
    pub legs: i32,
    pub initiative_dice: i32,
    /// Natural weapons.
    pub weapons: Vec<Key>,
    pub armour: Option<Hide>,
    /// The dice of a shield that takes no hand, and blocks at full skill for no Action.
    pub shield: i32,
    /// Where a blow lands instead, for each face of the location die.
    pub locations: Vec<(i32, Location)>,
    pub infusion: Option<Infusion>,
    /// Spells up to this level turn back on their caster.
    pub reflects: i32,
    /// At 1, missiles are turned aside. From 2, so are thrown weapons and projectile spells.
    pub wards: i32,

    pub dark_sight: Feet,
    /// Distance and dim light cost nothing within this.
    pub clear_sight: Feet,
    /// Sight through walls and darkness.
    pub echo: Feet,
    pub sees_invisible: Feet,
    /// An attack from that side, from within this, counts as from the front.
    pub senses_flank: Feet,
    pub senses_rear: Feet,
    pub light: Option<Glow>,
}

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    pub amount: i32,
    pub kind: Bearing,
    /// Skills, or general skills with all of theirs. With none, and no `attribute`, it is on every roll.
    pub skills: Vec<Key>,
    /// It is on the skills that use this.
    pub attribute: Option<Attribute>,
    pub primary_only: bool,
    /// It holds only against a target farther off than this.
    pub beyond: Option<Feet>,
    /// A helmet takes it away.
    pub bareheaded: bool,
}

impl Bonus {
    /// Whether all but its `skills` fit a roll.
    pub fn holds(&self, catalogue: &Catalogue, character: &Character, basis: Basis, case: Case) -> bool {
        let uses =
            |attribute| basis.primary == Some(attribute) || (!self.primary_only && basis.secondary == Some(attribute));
        let is_helmeted = || armour::worn(catalogue, character).any(|worn| worn.covers.contains(&Location::Head));
        self.attribute.is_none_or(uses)
            && self.beyond.is_none_or(|near| case.distance.is_some_and(|distance| distance > near))
            && !(self.bareheaded && is_helmeted())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Bearing {
    /// To the target number. These add up.
    #[default]
    Skill,
    /// To the target number. Only the worst counts.
    Disadvantage,
    /// An Attribute modifier, which is a number of dice.
    Dice,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Forbids {
    Actions,
    AllButStanding,
    AllButFleeing,
    Moving,
    Defence,
    PaidDefence,
    Rolls,
    Concentration,
    Sight,
    Speech,
}

/// Rules too particular to be numbers. Each is read in one place.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Quirk {
    Invisible,
    BreathesWater,
    /// Each cast first needs a Magic resistance roll against its level.
    Sapped,
    /// Being on fire costs no Trauma.
    Unburnt,
    /// Only one Action comes with each round.
    OneAction,
    /// Whatever is tried on them succeeds with no roll.
    Exposed,
    DeepTrance,
    Backfires,
    Unfortunate,
    Fasting,
    Regenerates,
    DayBlind,
    NightBlind,
    Insomniac,
    Narcoleptic,
    Nightmares,
    Sores,
    Sinks,
    WeakSpot,
    Venomous,
    CustomHelmet,
    CustomGreaves,
    Stinks,
    /// A corpse does not age.
    Preserved,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Flight {
    /// For one Action. With neither, it is their walking speed.
    pub speed: Feet,
    pub speed_per_finesse: Feet,
    pub ceiling: Option<Feet>,
}

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Hide {
    /// With none, a trait's own amount.
    pub rating: Option<i32>,
    pub rating_per_size: i32,
    /// With none, all of the body.
    pub covers: Vec<Location>,
}

/// What their weapon gains.
#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Infusion {
    pub damage: i32,
    pub element: Option<Key>,
    pub when_hit: Vec<Outcome>,
    pub when_wounded: Vec<Outcome>,
}

/// Both are radii.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Glow {
    pub bright: Feet,
    pub dim: Feet,
    pub colour: Colour,
}

/// Grants, with where they come from.
#[derive(Clone, Copy)]
pub struct Granted<'a, 'b> {
    pub entry: &'a Entry,
    pub grants: &'a Grants,
    /// A trait's amount, a condition's, or a spell's level.
    pub amount: i32,
    /// What was chosen with a trait, or the part that an effect is on.
    pub choice: Option<&'b Key>,
}

impl Deref for Granted<'_, '_> {
    type Target = Grants;

    fn deref(&self) -> &Grants {
        self.grants
    }
}

pub fn of<'a, 'b>(catalogue: &'a Catalogue, character: &'b Character) -> impl Iterator<Item = Granted<'a, 'b>> {
    let traits = character.features.iter().filter_map(|feature| {
        let found = catalogue.get::<Trait>(&feature.entry)?;
        let (entry, grants, choice) = (found.entry, &found.rules.grants, feature.choice.as_ref());
        Some(Granted { entry, grants, amount: feature.amount, choice })
    });
    let effects = character.effects.iter().filter_map(|effect| {
        let (entry, rules) = catalogue.find(&effect.entry)?;
        let of_spell = || Some(&rules.downcast_ref::<Spell>()?.level(effect.amount).grants);
        let of_item = || Some(&rules.downcast_ref::<Goods>()?.usage.as_ref()?.grants);
        let grants =
            rules.downcast_ref::<Condition>().map(|condition| &condition.grants).or_else(of_spell).or_else(of_item)?;
        Some(Granted { entry, grants, amount: effect.amount, choice: effect.part.as_ref() })
    });
    traits.chain(effects)
}

pub fn sum(catalogue: &Catalogue, character: &Character, each: impl Fn(&Grants) -> i32) -> i32 {
    of(catalogue, character).map(|granted| each(&granted)).sum()
}

pub fn most<T: Ord + Default>(catalogue: &Catalogue, character: &Character, each: impl Fn(&Grants) -> T) -> T {
    of(catalogue, character).map(|granted| each(&granted)).max().unwrap_or_default()
}

/// `amount`, scaled by each of some hundredths in turn.
pub fn scaled(catalogue: &Catalogue, character: &Character, amount: i32, each: impl Fn(&Grants) -> Option<i32>) -> i32 {
    let factors = of(catalogue, character).filter_map(|granted| each(&granted));
    factors.fold(f64::from(amount), |amount, hundredths| amount * f64::from(hundredths) / 100.0) as i32
}

pub fn quirk<'a, 'b>(catalogue: &'a Catalogue, character: &'b Character, quirk: Quirk) -> Option<Granted<'a, 'b>> {
    of(catalogue, character).find(|granted| granted.quirks.contains(&quirk))
}

pub fn has(catalogue: &Catalogue, character: &Character, wanted: Quirk) -> bool {
    quirk(catalogue, character, wanted).is_some()
}

pub fn is_immune(catalogue: &Catalogue, character: &Character, to: &str) -> bool {
    of(catalogue, character).any(|granted| granted.immune.iter().any(|immune| immune == to))
}

pub fn forbids(catalogue: &Catalogue, character: &Character, what: Forbids) -> bool {
    of(catalogue, character).any(|granted| granted.forbids.contains(&what))
}

/// The gravest thing that forbids this, in words: "knocked down".
pub fn forbidding(catalogue: &Catalogue, character: &Character, what: Forbids) -> Option<String> {
    let all = of(catalogue, character).filter(|granted| granted.forbids.contains(&what));
    all.max_by_key(|granted| granted.forbids.len()).map(|granted| granted.entry.name.to_lowercase())
}
