//! A d20 and its modifiers, against a Difficulty.

use super::contact::AIDED;
use super::scores::{CONSTITUTION, DEXTERITY, SAVES, WISDOM};
use super::traits::Trait;
use super::{conviction, fatigue, scores, traits};
use crate::catalogue::Catalogue;
use crate::dice::Die;
use crate::effects::{Adjust, Boost, Modifiers};
use crate::encounter::{Act, Choice, Forecast, Question, Resolution, RollReport, Step, Topic};
use crate::ids::{CharacterId, icon};
use crate::state::Character;
use crate::text::{listed, signed, titled};

/// What a modifier changes.
pub const ROLL: &str = "roll";
pub const REROLLING: Topic = Topic::new("reroll", "Spend Conviction to roll a failure again");
pub const TAKE_TEN: &str = "take-10";
pub const TAKE_TWENTY: &str = "take-20";
const EFFORT: &str = "extra-effort";
const EXERTED: &str = "round:effort";

#[derive(Clone, Copy, PartialEq)]
pub enum SeenBy {
    Table,
    Roller,
    Gm,
}

#[derive(Clone)]
pub struct Roll {
    pub roller: CharacterId,
    pub label: String,
    pub modifiers: Modifiers,
    pub seen_by: SeenBy,
    /// The face that is taken in place of a roll.
    pub taken: Option<i32>,
    /// Its roller makes it on purpose, so it can have extra effort.
    is_own: bool,
    is_exerted: bool,
}

#[derive(Clone, Copy)]
pub struct Rolled {
    pub face: i32,
    pub total: i32,
}

impl Roll {
    /// An ability and a rank. Bonuses find it by `tags`. With no label it is only a sum, and the GM's modifiers wait.
    pub fn new(
        catalogue: &Catalogue,
        roller: &Character,
        label: &str,
        (ability, rank): (&str, i32),
        tags: &[&str],
    ) -> Self {
        let mut modifiers = Modifiers::default();
        modifiers.add("ability", titled(ability), scores::ability(catalogue, roller, ability), ROLL);
        modifiers.add(
            "rank",
            if tags.contains(&"attack") {
                "combat"
            } else if tags.contains(&"check") {
                "rank"
            } else {
                "level"
            },
            rank,
            ROLL,
        );
        traits::bonuses(catalogue, roller, tags, &mut modifiers);
        if !label.is_empty() {
            modifiers.add_named("gm", &roller.next_roll, ROLL);
        }
        Self {
            roller: roller.id,
            label: label.into(),
            modifiers,
            seen_by: SeenBy::Table,
            taken: None,
            is_own: false,
            is_exerted: false,
        }
    }

    /// A save, a skill or an ability, by its id.
    pub fn of(catalogue: &Catalogue, roller: &Character, id: &str) -> Self {
        let new = |base, tags: &[&str]| Self::new(catalogue, roller, &titled(id), base, tags);
        let is_aided = roller.effect(AIDED).is_some_and(|aid| aid.cause.as_deref() == Some(id));
        let roll = match (
            SAVES.iter().position(|save| *save == id),
            catalogue.get::<Trait>(id).and_then(|skill| skill.rules.ability.as_deref()),
        ) {
            (Some(0), _) => traits::in_use(catalogue, roller)
                .fold(new((CONSTITUTION, 0), &[id]), |roll, gear| roll.with(&gear.entry.name, gear.toughness)),
            (Some(save), _) => {
                new(([CONSTITUTION, DEXTERITY, WISDOM][save - 1], scores::save_bonus(roller, id)), &["save", id])
            }
            (_, Some(ability)) => {
                new((ability, roller.feature(id).map_or(0, |_| scores::level(roller) + 3)), &["check", id])
            }
            _ => new((id, 0), &["check"]),
        };
        roll.with("mental aid", 2 * i32::from(is_aided))
    }

    pub fn with(mut self, name: &str, amount: i32) -> Self {
        self.modifiers.add(&name.to_lowercase().replace(' ', "-"), name, amount, ROLL);
        self
    }

    pub fn seen_by(self, seen_by: SeenBy) -> Self {
        Self { seen_by, ..self }
    }

    pub fn own(mut self, roller: &Character, adjust: &Adjust) -> Self {
        self.modifiers.adjust(adjust, ROLL);
        let is_exerted = adjust.spend.iter().any(|id| id == EFFORT);
        Self { is_own: roller.pool(EXERTED) == 0, is_exerted, ..self.with("extra effort", 2 * i32::from(is_exerted)) }
    }

    /// With the same bonus, and nothing more to pay.
    pub fn again(&self, label: &str) -> Self {
        Self { label: label.into(), is_exerted: false, ..self.clone() }
    }

    pub fn taking(self, act: &Act) -> Self {
        Self {
            taken: [(TAKE_TWENTY, 20), (TAKE_TEN, 10)]
                .into_iter()
                .find(|(option, _)| act.has(option))
                .map(|(_, face)| face),
            ..self
        }
    }

    pub fn bonus(&self) -> i32 {
        self.modifiers.total(ROLL)
    }

    /// "d20 +5"
    pub fn formula(&self) -> String {
        format!("{} {}", self.taken.map_or("d20".into(), |face| face.to_string()), signed(self.bonus()))
    }

    /// With a Difficulty that its roller may know, the odds too.
    pub fn forecast(&self, difficulty: Option<i32>) -> Forecast {
        let chance = |difficulty: i32| match self.taken {
            Some(face) => 100 * i32::from(face + self.bonus() >= difficulty),
            None => (21 + self.bonus() - difficulty).clamp(0, 20) * 5,
        };
        let odds = difficulty.map(|difficulty| format!("{}% for {difficulty}", chance(difficulty)));
        let effort = Boost { id: EFFORT.into(), label: "Extra effort: +2, for a level of fatigue".into(), most: 1 };
        Forecast {
            modifiers: self.modifiers.clone(),
            adjustable: vec![ROLL.into()],
            boosts: self.is_own.then_some(effort).into_iter().collect(),
            ..Forecast::saying(listed([self.formula()].into_iter().chain(odds)))
        }
    }

    fn throw(&self, cx: &mut Resolution, at_least: i32) -> Step<Rolled> {
        let thrown = self.taken.map_or_else(|| cx.die(20), Ok)?;
        let (roller, face) = (cx.character(self.roller), thrown.max(at_least));
        let dice = self.taken.is_none().then(|| Die::plain(20, thrown)).into_iter().collect();
        let (label, working) =
            (format!("{}, {}", roller.name(), self.label), format!("{face}{}", self.modifiers.working(ROLL)));
        let (result, total) = ((face + self.bonus()).to_string(), Some(face + self.bonus()));
        let report = RollReport { label, formula: self.formula(), dice, working, result, total };
        cx.about(&[roller.id]);
        match self.seen_by {
            SeenBy::Table => cx.tell_roll(&roller, &report),
            SeenBy::Roller => cx.tell_roll_secretly(&roller, &report),
            SeenBy::Gm => cx.tell_roll_to_gms(&report),
        }
        Ok(Rolled { face, total: face + self.bonus() })
    }

    /// If it falls short of `goal` and needn't have, a hero is offered Conviction.
    pub fn roll(&self, cx: &mut Resolution, goal: i32) -> Step<Rolled> {
        let mut rolled = self.throw(cx, 0)?;
        let roller = cx.character(self.roller);
        let could_help = rolled.total < goal && self.taken.is_none() && self.bonus() + 20 >= goal;
        if could_help && self.seen_by != SeenBy::Gm && roller.profile.hero && conviction::has_point(&roller) {
            let choices = vec![
                Choice::new("keep", "Let it stand", icon("check-mark")),
                Choice::new("reroll", "Roll again", icon("rolling-dices")).saying("1 Conviction. The better counts."),
            ];
            let question = Question::to(roller.id, format!("{}: {} falls short", self.label, rolled.total), choices);
            let is_toughness = self.label == titled(scores::TOUGHNESS);
            let note = if is_toughness {
                format!("By {}. Each 5 is a worse injury.", goal - rolled.total)
            } else {
                String::new()
            };
            let question = Question { is_private: self.seen_by == SeenBy::Roller, note, ..question };
            if cx.ask(question.optional(REROLLING, "reroll", "keep"))?.choice == "reroll" {
                conviction::spend_point(cx, roller.id);
                rolled = self.again(&format!("{} again, for Conviction", self.label)).throw(cx, rolled.face)?;
            }
        }
        if self.modifiers.iter().any(|modifier| modifier.id.starts_with("gm-")) {
            cx.spend_next_roll(roller.id);
        }
        if self.modifiers.iter().any(|modifier| modifier.id == "mental-aid") {
            cx.end_effect(roller.id, AIDED);
        }
        if self.is_exerted {
            cx.tally(roller.id, EXERTED, 1);
            fatigue::tire(cx, roller.id, 1);
        }
        Ok(rolled)
    }

    pub fn total(&self, cx: &mut Resolution) -> Step<i32> {
        Ok(self.roll(cx, i32::MIN)?.total)
    }

    pub fn meets(&self, cx: &mut Resolution, difficulty: i32) -> Step<bool> {
        Ok(self.roll(cx, difficulty)?.total >= difficulty)
    }

    /// Whether this, having come to `total`, wins against another. A tie goes to the higher bonus, and then to a coin.
    pub fn beats(&self, cx: &mut Resolution, total: i32, other: &Self) -> Step<bool> {
        let theirs = other.roll(cx, total)?.total;
        match (total, self.bonus()).cmp(&(theirs, other.bonus())) {
            std::cmp::Ordering::Equal => Ok(cx.die(2)? == 1),
            order => Ok(order.is_gt()),
        }
    }
}
