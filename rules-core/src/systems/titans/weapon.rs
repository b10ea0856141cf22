//! Weapons, as entries.

use schemars::JsonSchema;
use std::fmt::Display;

use serde::Deserialize;

use super::skill::Attribute;
use crate::catalogue::{Automation, Rules};
use crate::geometry::Feet;
use crate::ids::Key;
use crate::state::Character;
use crate::text::{counted, listed, signed, titled};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub skill: Key,
    #[serde(default)]
    pub slots: i32,
    #[serde(default)]
    pub cost: i32,
    /// In feet. Left out, it is hand to hand.
    #[serde(default = "hand_to_hand")]
    pub range: Feet,
    #[serde(default)]
    pub range_per_strength: Feet,
    /// How much of a size penalty it takes away.
    #[serde(default)]
    pub reach: i32,
    pub damage: Grips,
    pub critical: Critical,
    pub missile: Option<Missile>,
    #[serde(default)]
    pub parries: Parries,
    /// Hands and feet: the only attack that someone unarmed can parry.
    #[serde(default)]
    pub bare_hands: bool,
    #[serde(default)]
    pub effects: Vec<Adjustment>,
    /// A charge that wounds throws the target back this far, unless they keep their balance.
    pub bowls_over: Option<Feet>,
    #[serde(default)]
    pub needs_strength: i32,
}

fn hand_to_hand() -> Feet {
    Feet(5)
}

/// Base damage for each way of using a weapon. A way that is left out is not possible, except that
/// anything held can be thrown, badly.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grips {
    pub natural: Option<Damage>,
    pub one_handed: Option<Damage>,
    pub two_handed: Option<Damage>,
    pub thrown: Option<Damage>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub enum Damage {
    Fixed(i32),
    Scaled {
        attribute: Attribute,
        #[serde(default)]
        plus: i32,
        max: Option<i32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Critical {
    Grapple,
    Impaling,
    KnockBack,
    LethalStrike,
    PrecisionStrike,
    SuccessiveBlow,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Missile {
    pub load_actions: i32,
    /// The item that each shot uses up.
    pub ammunition: Option<Key>,
    /// What loading and shooting in one Action adds to damage, for a weapon that allows it.
    pub quick_load: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Parries {
    #[default]
    Weapons,
    BareHands,
    Nothing,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    pub modify: Adjusted,
    pub amount: i32,
    pub when: Option<Circumstance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Adjusted {
    Attack,
    Parry,
    Damage,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Circumstance {
    Charging,
    TargetKnockedDown,
}

impl Rules for Weapon {
    fn automation(&self) -> Automation {
        Automation::Full
    }

    fn facts(&self) -> String {
        let Grips { natural, one_handed, two_handed, thrown } = self.damage;
        let grips = [(natural, ""), (one_handed, " in one hand"), (two_handed, " in two hands"), (thrown, " thrown")];
        let damage = grips.into_iter().filter_map(|(damage, how)| Some(format!("damage {}{how}", damage?)));
        let by_strength =
            (self.range_per_strength > Feet(0)).then(|| format!(" + {} × Strength", self.range_per_strength));
        let range = format!("{}{}", self.range, by_strength.unwrap_or_default());
        let worth = (!self.is_natural()).then(|| format!("{} · {} oriki", counted(self.slots, "slot"), self.cost));
        listed(damage.chain([range, self.critical.name().into()]).chain(worth))
    }
}

impl Weapon {
    pub fn is_natural(&self) -> bool {
        self.damage.natural.is_some()
    }

    /// Small arms are drawn and used in one Action.
    pub fn is_quick_to_draw(&self) -> bool {
        self.skill == "small-arms"
    }

    /// The fewest hands that can hold it.
    pub fn hands(&self) -> i32 {
        match &self.damage {
            Grips { natural: Some(_), .. } => 0,
            Grips { one_handed: None, thrown: None, .. } => 2,
            _ => 1,
        }
    }

    pub fn range_for(&self, wielder: &Character) -> Feet {
        self.range + self.range_per_strength * Attribute::Strength.of(wielder)
    }

    /// The sum of its adjustments to `what`, among those that always hold or hold `now`.
    pub fn adjustment(&self, what: Adjusted, now: &[Circumstance]) -> i32 {
        let holds = |effect: &&Adjustment| effect.when.is_none_or(|when| now.contains(&when));
        self.effects.iter().filter(|effect| effect.modify == what).filter(holds).map(|effect| effect.amount).sum()
    }
}

impl Damage {
    pub fn by(self, wielder: &Character) -> i32 {
        match self {
            Self::Fixed(damage) => damage,
            Self::Scaled { attribute, plus, max } => (attribute.of(wielder) + plus).min(max.unwrap_or(i32::MAX)),
        }
    }
}

impl Display for Damage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Fixed(damage) => write!(f, "{damage}"),
            Self::Scaled { attribute, plus, max } => {
                let (plus, max) =
                    ((plus != 0).then(|| format!(" {}", signed(plus))), max.map(|max| format!(" up to {max}")));
                write!(f, "{}{}{}", titled(attribute.key()), plus.unwrap_or_default(), max.unwrap_or_default())
            }
        }
    }
}

impl Critical {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grapple => "Grapple",
            Self::Impaling => "Impaling",
            Self::KnockBack => "Knock Back",
            Self::LethalStrike => "Lethal Strike",
            Self::PrecisionStrike => "Precision Strike",
            Self::SuccessiveBlow => "Successive Blow",
        }
    }
}
