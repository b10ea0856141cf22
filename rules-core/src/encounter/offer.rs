//! What a character can do now, and the intention to do it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Field, Input, Values};
use crate::effects::{Adjust, Boost, Modifiers};
use crate::geometry::{Feet, Point, Shape};
use crate::ids::{CharacterId, Key};
use crate::refusal::{Refusal, within};

/// The field of an offer that goes to several at once. The browser fills it with the tokens that are targeted.
pub const TARGETS: &str = "targets";

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Offer {
    pub id: Key,
    pub label: String,
    pub icon: Key,
    pub note: String,
    pub place: Place,
    pub aim: Aim,
    /// It is meant for the other side.
    pub hostile: bool,
    pub options: Vec<Switch>,
    pub amount: Option<Amount>,
    /// What its `values` are.
    pub fields: Vec<Field>,
    /// The heading that it is listed under.
    pub group: Option<&'static str>,
    /// No one farther off is worth trying as a target.
    #[serde(skip)]
    pub within: Option<Feet>,
    /// What it is aimed at is an area, which can be told in words.
    #[serde(skip)]
    pub covers_area: bool,
    /// Why the rules refuse it now, whatever it is aimed at.
    pub barred: Option<String>,
    /// Those that it can be aimed at now, nearest first.
    pub targets: Vec<CharacterId>,
    /// In a crowd, only the nearest were tried. Ask with `aim` for them all.
    pub has_untried: bool,
    /// Where a move can end. Outside a fight this is empty, and a move can end anywhere.
    pub reach: Vec<Reach>,
}

/// Where an offer belongs on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Bar,
    /// On the bar while it is possible, and in the menu otherwise.
    BarIfPossible,
    Menu,
    /// Rolls a row of the sheet, and takes that row's `roll` as its `with`.
    Sheet,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    Nothing,
    /// Takes a `target`.
    Character,
    /// Takes a `to`, where the character will stand.
    Path,
    /// Takes a `to`, which gives a direction.
    Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Switch {
    pub id: Key,
    pub label: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Amount {
    pub label: String,
    pub min: i32,
    pub max: i32,
    pub default: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Reach {
    pub at: Point,
    pub actions: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub character: CharacterId,
    /// The id of one of the character's offers.
    pub offer: Key,
    pub target: Option<CharacterId>,
    pub to: Option<Point>,
    /// Waypoints on the way to `to`.
    #[serde(default)]
    pub via: Vec<Point>,
    /// The skill that a check rolls.
    pub with: Option<Key>,
    /// Ids from the offer's `options`.
    #[serde(default)]
    pub options: Vec<Key>,
    pub amount: Option<i32>,
    /// By the ids of the offer's `fields`.
    #[serde(default)]
    pub values: Values,
    #[serde(default)]
    pub adjust: Adjust,
    /// If the rules object, ask the GM to allow it this once. From a GM, this allows it.
    #[serde(default)]
    pub ask_gm: bool,
}

/// What would be rolled and spent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Forecast {
    /// "3DT5 · 80% for a success"
    pub summary: String,
    /// The chance of each count of successes, from none up.
    pub odds: Vec<f32>,
    pub modifiers: Modifiers,
    /// What an added modifier can change.
    pub adjustable: Vec<Key>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boosts: Vec<Boost>,
    /// The ground that it would cover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area: Option<Shape>,
}

/// What a command would do, as far as that can be known without rolling.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Preview {
    pub forecast: Option<Forecast>,
    /// Why the rules would refuse it.
    pub objections: Vec<String>,
}

impl Offer {
    pub fn new(id: &str, label: impl Into<String>, icon: Key, place: Place) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            icon,
            note: String::new(),
            place,
            aim: Aim::Nothing,
            hostile: false,
            options: Vec::new(),
            amount: None,
            fields: Vec::new(),
            group: None,
            within: None,
            covers_area: false,
            barred: None,
            targets: Vec::new(),
            has_untried: false,
            reach: Vec::new(),
        }
    }

    pub fn aimed(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    pub fn against_a_foe(self) -> Self {
        Self { hostile: true, ..self.aimed(Aim::Character) }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn asking(mut self, field: Field) -> Self {
        self.fields.push(field);
        self
    }

    pub fn under(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    pub fn within(self, range: Feet) -> Self {
        Self { within: Some(range), ..self }
    }

    /// As it is on a scene, if it can be done there at all.
    pub fn on_scene(mut self, is_mapless: bool) -> Option<Self> {
        let has_points = self.fields.iter().any(|field| matches!(field.input, Input::Points { .. }));
        if is_mapless && (has_points || matches!(self.aim, Aim::Path | Aim::Point)) {
            self.aim = self.covers_area.then_some(Aim::Nothing)?;
            self.fields.retain(|field| !matches!(field.input, Input::Points { .. }));
        }
        Some(self)
    }

    pub fn with_option(mut self, id: &str, label: &'static str) -> Self {
        self.options.push(Switch { id: id.into(), label });
        self
    }

    /// Refuses an act that doesn't have this offer's shape.
    pub fn check(&self, act: &Act) -> Result<(), Refusal> {
        if let Some(unknown) = act.options.iter().find(|id| !self.options.iter().any(|option| option.id == **id)) {
            return Err(Refusal::Invalid(format!("{} has no option “{unknown}”.", self.label)));
        }
        let fields = [
            ("target", self.aim == Aim::Character, act.target.is_some()),
            ("to", matches!(self.aim, Aim::Path | Aim::Point), act.to.is_some()),
            ("with", self.place == Place::Sheet, act.with.is_some()),
        ];
        if let Some((field, needed, _)) = fields.iter().find(|(_, needed, given)| needed != given) {
            return Err(Refusal::Invalid(format!(
                "{} {} `{field}`.",
                self.label,
                if *needed { "needs a" } else { "takes no" }
            )));
        }
        Amount::check(self.amount.as_ref(), act.amount)
    }
}

impl Amount {
    pub fn new(label: &str, range: RangeInclusive<i32>, default: i32) -> Self {
        Self { label: label.into(), min: *range.start(), max: *range.end(), default: default.min(*range.end()) }
    }

    pub fn check(asked: Option<&Self>, given: Option<i32>) -> Result<(), Refusal> {
        match (asked, given) {
            (Some(asked), Some(given)) => within(&asked.label, given, asked.min..=asked.max).map(drop),
            (None, Some(_)) => Err(Refusal::invalid("This takes no `amount`.")),
            (_, None) => Ok(()),
        }
    }
}

impl Act {
    pub fn new(character: CharacterId, offer: &str) -> Self {
        Self {
            character,
            offer: offer.into(),
            target: None,
            to: None,
            via: Vec::new(),
            with: None,
            options: Vec::new(),
            amount: None,
            values: Values::default(),
            adjust: Adjust::default(),
            ask_gm: false,
        }
    }

    pub fn at(self, target: CharacterId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Its one target, whichever way it takes them.
    pub fn aimed_at(&self) -> Option<CharacterId> {
        self.target.or(<[_; 1]>::try_from(self.values.characters(TARGETS)).ok().map(|[one]| one))
    }

    pub fn aim_at(&mut self, target: CharacterId) {
        if self.target.is_some() {
            self.target = Some(target)
        } else {
            self.values.set_characters(TARGETS, vec![target])
        }
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|chosen| chosen == option)
    }
}

impl Forecast {
    pub fn check(&self, adjust: &Adjust) -> Result<(), Refusal> {
        adjust.check(&self.modifiers, &self.adjustable, &self.boosts)
    }

    pub fn saying(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }
}
