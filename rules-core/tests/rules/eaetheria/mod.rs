//! Chronicles of Eaetheria. Everyone starts with 3 in each ability and 20 health levels, so that losses are easy to read.

mod attacks;
mod casting;
mod content;
mod gear;
mod heroes;
mod perks;
mod races;
mod rolls;
mod spells;

use rules_core::SystemId;
use serde_json::{Value, json};

pub use crate::fight::*;

/// With 2 in each fighting skill, they attack with 5 dice, and evade and resist damage with 3. Stamina and mana are 6.
pub fn folk(name: &'static str) -> Fighter {
    let abilities = "might agility endurance intelligence cunning willpower charisma influence appearance";
    let skills =
        "archery one-handed-weapon great-weapon-fighting two-weapon-fighting thrown-weapon-fighting martial-arts";
    let folk = abilities
        .split(' ')
        .fold(fighter(name).with("health", 20).with("athletics", 0), |folk, ability| folk.with(ability, 3));
    skills.split(' ').fold(folk, |folk, skill| folk.with(skill, 2))
}

/// "a". A longsword deals 5 dice of damage.
pub fn armed(weapon: &str, perks: &str) -> Fighter {
    folk("a").using(weapon).knowing(perks)
}

/// "a", who casts with 6 dice.
pub fn mage(spells: &str) -> Fighter {
    ["conjuration", "divination", "charm", "evocation"]
        .into_iter()
        .fold(folk("a"), |mage, school| mage.with(school, 3))
        .knowing(spells)
}

pub fn melee<const N: usize>(fighters: [Fighter; N]) -> Fight {
    Fight::of(SystemId::Eaetheria, fighters)
}

/// "b" has no stamina or mana, so is never asked to evade or resist.
pub fn against(a: Fighter, b: Fighter) -> Fight {
    let mut fight = melee([a, b]);
    fight.set_pool("b", "stamina", 0).set_pool("b", "mana", 0);
    fight
}

pub fn duel(a: Fighter) -> Fight {
    against(a, folk("b"))
}

/// "b" has the turn, and a longsword, and "a" stands east of them.
pub fn under_attack(a: Fighter) -> Fight {
    melee([folk("b").using("longsword"), a])
}

pub fn at_home(a: Fighter) -> Fight {
    Fight::gathering(SystemId::Eaetheria, [a.hero()])
}

pub fn casting(spell: &str, values: Value) -> Value {
    and(at("a", &format!("cast:{spell}"), "b"), json!({ "values": values }))
}

pub fn checking(score: &str) -> Value {
    and(deed("a", "check"), json!({ "with": score }))
}

impl Fight {
    /// `h` is a 9, `.` a 5, `T` a 10 and a digit itself. Spaces part the rolls.
    pub fn faces(&mut self, faces: &str) -> &mut Self {
        let face = |letter: char| match letter {
            'h' => Some(9),
            '.' => Some(5),
            'T' => Some(10),
            _ => letter.to_digit(10).map(|digit| digit as i32),
        };
        self.dice(faces.chars().filter_map(face))
    }

    pub fn lost(&self, who: &str) -> i32 {
        20 - self.pool(who, "health")
    }

    /// "5d10, 8+"
    #[track_caller]
    pub fn formula(&self, command: Value) -> String {
        self.forecast(command).split(" · ").next().unwrap().into()
    }

    /// Answers the question of a spell's shares.
    #[track_caller]
    pub fn divide(&mut self, values: Value) -> &mut Self {
        self.fill("cast", values)
    }
}
