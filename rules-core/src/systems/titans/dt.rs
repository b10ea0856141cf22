//! DT rolls: how many dice, under what target, and why.

use super::skill::Skill;
use super::{armour, body, condition};
use crate::catalogue::Catalogue;
use crate::dice::{Die, Mark, binomial, under};
use crate::effects::{Adjust, Modifiers};
use crate::encounter::{Choice, Forecast, Question, Resolution, RollReport, Step};
use crate::ids::{CharacterId, icon};
use crate::state::Character;
use crate::text::counted;

pub const TARGET: &str = "target";
pub const DICE: &str = "dice";
pub const REROLL_SUCCESSES: &str = "reroll-successes";
pub const SHIELD_BLOCK: &str = "shield-block";
const MOST_DICE: i32 = 5;
const HIGHEST_TARGET: i32 = 11;

#[derive(Clone, Debug)]
pub struct Dt {
    dice: i32,
    level: i32,
    /// Where the level comes from: "Combat 3 + Missile 2".
    source: String,
    pub modifiers: Modifiers,
    pub concentrated: bool,
    /// An armour save has no cap on its dice, and a 1 counts once.
    is_save: bool,
}

pub struct Rolled {
    pub successes: i32,
    pub report: RollReport,
}

impl Dt {
    /// A character's roll with a skill, as their conditions leave it. Untrained, it is the general skill's own.
    pub fn of(catalogue: &Catalogue, character: &Character, id: &str) -> Self {
        let skill = catalogue.get::<Skill>(id);
        let general_id = skill.and_then(|skill| skill.rules.general.as_deref()).unwrap_or(id);
        let special = if general_id == id { 0 } else { character.number(id) };
        let used = if special > 0 { skill } else { catalogue.get::<Skill>(general_id) };
        let dice = match id {
            SHIELD_BLOCK => armour::shield(catalogue, character).map_or(0, |(_, shield)| shield.dice),
            _ => used.map_or(0, |skill| skill.dice(character)),
        };

        let general = character.number(general_id);
        let mut source = format!("{} {general}", catalogue.name(general_id));
        if special > 0 {
            source += &format!(" + {} {special}", catalogue.name(id));
        }
        let mut dt = Self { is_save: false, ..Self::save(dice, general + special, source) };

        let uses_arms = id != SHIELD_BLOCK && skill.is_some_and(|skill| skill.arms);
        let one_armed = (uses_arms && body::arms(catalogue, character) < 2).then_some(("ruined-arm", "ruined arm", -1));
        let disadvantages = condition::disadvantages(catalogue, character, general_id).chain(one_armed);
        if let Some((id, name, worst)) = disadvantages.min_by_key(|(.., amount)| *amount) {
            dt.modify(id, name, worst);
        }
        dt.modifiers.add_named("gm", &character.next_roll, TARGET);
        dt
    }

    pub fn save(dice: i32, level: i32, source: String) -> Self {
        Self { dice, level, source, modifiers: Modifiers::default(), concentrated: false, is_save: true }
    }

    pub fn modify(&mut self, id: &str, name: impl Into<String>, amount: i32) {
        self.modifiers.add(id, name, amount, TARGET);
    }

    /// Halves the skill's level, rounding up. The other modifiers then apply in full.
    pub fn halve(&mut self, id: &str, name: &str) {
        self.modify(id, name, -(self.level / 2));
    }

    pub fn adjusted(mut self, adjust: &Adjust) -> Self {
        self.modifiers.adjust(adjust, TARGET);
        self
    }

    /// Dice and target, within their caps. If either is gone, no dice are rolled.
    fn pool(&self) -> (i32, i32) {
        let dice = self.dice + self.modifiers.total(DICE);
        let target = self.level + self.modifiers.total(TARGET);
        (dice.clamp(0, if self.is_save { i32::MAX } else { MOST_DICE }), target.clamp(0, HIGHEST_TARGET))
    }

    pub fn is_possible(&self) -> bool {
        matches!(self.pool(), (1.., 1..))
    }

    pub fn formula(&self) -> String {
        let (dice, target) = self.pool();
        format!("{dice}DT{target}")
    }

    pub fn working(&self) -> String {
        let dice = self.modifiers.working(DICE);
        let dice = if dice.is_empty() { dice } else { format!("; dice {}{dice}", self.dice) };
        let concentrated = if self.concentrated { "; concentrated" } else { "" };
        format!("{}{}{dice}{concentrated}", self.source, self.modifiers.working(TARGET))
    }

    /// With the chance of at least `needed` successes.
    pub fn forecast(&self, needed: i32) -> Forecast {
        let (dice, target) = self.pool();
        let saved = f64::from(target) / f64::from(under::SIDES);
        let odds = match self.is_save {
            true => binomial(dice as usize, saved),
            false => under::odds(dice, target, self.concentrated),
        };
        let chance: f64 = odds.iter().skip(needed.max(1) as usize).sum();
        let goal = if needed > 1 { format!("{needed} or more") } else { "a success".into() };
        // Rounding must not promise a certainty.
        let percent = if chance > 0.0 { (chance * 100.0).round().clamp(1.0, 99.0) } else { 0.0 };
        Forecast {
            summary: format!("{} · {percent}% for {goal}", self.formula()),
            odds: odds.iter().map(|chance| *chance as f32).collect(),
            modifiers: self.modifiers.clone(),
            adjustable: vec![TARGET.into(), DICE.into()],
        }
    }

    pub fn roll(&self, cx: &mut Resolution, roller: &Character, label: &str) -> Step<Rolled> {
        let (count, target) = self.pool();
        let count = if self.is_possible() { count } else { 0 };
        let mut dice = (0..count).map(|_| self.die(cx, target)).collect::<Step<Vec<_>>>()?;
        if self.concentrated {
            let mut given_up = successes_given_up(cx, roller, &dice)?;
            for index in 0..dice.len() {
                let is_given_up = dice[index].mark == Mark::Success && given_up > 0;
                if is_given_up || dice[index].mark == Mark::Miss {
                    given_up -= i32::from(is_given_up);
                    dice[index] = dice[index].dropped();
                    dice.push(self.die(cx, target)?);
                }
            }
        }
        if !self.is_save {
            cx.spend_next_roll(roller.id);
        }
        let successes = under::successes(&dice);
        let result = counted(successes, if self.is_save { "save" } else { "success" });
        Ok(Rolled {
            successes,
            report: RollReport { label: label.into(), formula: self.formula(), dice, working: self.working(), result },
        })
    }

    /// Rolls, tells the table, and gives the successes.
    pub fn roll_openly(&self, cx: &mut Resolution, roller: &Character, label: &str) -> Step<i32> {
        let rolled = self.roll(cx, roller, label)?;
        cx.tell_roll(roller, &rolled.report);
        Ok(rolled.successes)
    }

    /// A roll that the rules call for. If the campaign says so, it first waits for its roller.
    pub fn called_for(self, cx: &mut Resolution, roller: CharacterId, title: &str, needed: i32) -> Step<Self> {
        if !cx.state().settings.confirm_rolls {
            return Ok(self);
        }
        let roll = Choice::new("roll", "Roll", icon("d12")).foreseeing(self.forecast(needed));
        let answer = cx.ask(Question::to(roller, title, vec![roll]).openly("to roll"))?;
        let dt = self.adjusted(&answer.adjust);
        cx.foresee(|| dt.forecast(needed))?;
        Ok(dt)
    }

    fn die(&self, cx: &mut Resolution, target: i32) -> Step<Die> {
        let die = under::read(cx.die(under::SIDES)?, target);
        Ok(if self.is_save && die.mark == Mark::Double { Die { mark: Mark::Success, ..die } } else { die })
    }
}

/// Rolls a skill against a condition or a shove. A tie succeeds.
pub fn resist(cx: &mut Resolution, id: CharacterId, skill: &str, difficulty: i32, why: &str) -> Step<bool> {
    let (roller, name) = (cx.character(id), cx.catalogue.name(skill));
    let dt = Dt::of(cx.catalogue, &roller, skill).called_for(cx, id, &format!("{name}, {why}"), difficulty)?;
    Ok(dt.roll_openly(cx, &roller, name)? >= difficulty.max(1))
}

/// How many plain successes a concentrating roller risks, hoping for 1s.
fn successes_given_up(cx: &mut Resolution, roller: &Character, dice: &[Die]) -> Step<i32> {
    let plain = dice.iter().filter(|die| die.mark == Mark::Success).count() as i32;
    if plain == 0 || !cx.house_rule(REROLL_SUCCESSES) {
        return Ok(0);
    }
    let label = |count| if count == 0 { "Keep them".into() } else { format!("Reroll {}", counted(count, "success")) };
    let choices = (0..=plain).map(|count| Choice::new(&count.to_string(), label(count), icon("d12"))).collect();
    let faces: Vec<_> = dice.iter().map(|die| die.face.to_string()).collect();
    let question = Question::to(roller.id, "Reroll successes too, hoping for 1s?", choices);
    Ok(cx.ask(question.noted(format!("You rolled {}", faces.join(", "))))?.choice.parse().unwrap_or(0))
}
