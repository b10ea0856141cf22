//! DT rolls: how many dice, under what target, and why.

use super::favor::FAVOR;
use super::grants::{self, Bearing, Bonus};
use super::skill::Basis;
use super::{armour, body, habit, item};
use crate::catalogue::Catalogue;
use crate::dice::{Die, Mark, binomial, under};
use crate::effects::{Adjust, Boost, Modifiers};
use crate::encounter::{Choice, Forecast, Question, Resolution, RollReport, Step};
use crate::geometry::Feet;
use crate::ids::{Key, icon};
use crate::state::Character;
use crate::text::counted;

pub const TARGET: &str = "target";
pub const DICE: &str = "dice";
pub const REROLL_SUCCESSES: &str = "reroll-successes";
pub const SHIELD_BLOCK: &str = "shield-block";
const MOST_DICE: i32 = 5;
const HIGHEST_TARGET: i32 = 11;

#[derive(Clone, Debug, Default)]
pub struct Dt {
    dice: i32,
    /// The general skill or the armour, and the specialized skill, each with its id, name and level.
    levels: [(Key, Key, i32); 2],
    pub modifiers: Modifiers,
    pub concentrated: bool,
    /// An armour save has no cap on its dice, and a 1 counts once.
    is_save: bool,
    /// It succeeds, or fails, with no roll.
    verdict: Option<bool>,
    /// The roller's points of Favor, and how many of them this roll spends.
    favor: i32,
    spent: i32,
}

/// What a roll is for, beyond its skill.
#[derive(Clone, Copy, Default)]
pub struct Case<'a> {
    /// Other words that a modifier may name: the weapon, or the caster's expression.
    pub tags: &'a [&'a str],
    pub distance: Option<Feet>,
}

pub struct Rolled {
    pub successes: i32,
    pub report: RollReport,
}

impl Dt {
    /// A character's roll with a skill or a spell. Untrained, it is the general skill's own.
    pub fn of(catalogue: &Catalogue, character: &Character, id: &str) -> Self {
        Self::in_case(catalogue, character, id, Case::default())
    }

    pub fn in_case(catalogue: &Catalogue, character: &Character, id: &str, case: Case) -> Self {
        let Some(own) = Basis::of(catalogue, id) else { return Self::default() };
        let special = if own.general == id { 0 } else { character.number(id) };
        let used = if special > 0 { own } else { Basis::of(catalogue, own.general).unwrap_or(own) };
        let level = |id: &str, level| (id.into(), catalogue.name(id).into(), level);
        let mut dt = Self {
            dice: if id == SHIELD_BLOCK { armour::shield_dice(catalogue, character) } else { used.dice(character) },
            levels: [level(own.general, character.number(own.general)), level(id, special)],
            favor: character.pool(FAVOR),
            ..Self::default()
        };

        let names = |skill: &Key| *skill == id || *skill == own.general || case.tags.contains(&&**skill);
        let has_lost_an_arm = id != SHIELD_BLOCK && own.arms && body::arms(catalogue, character) < 2;
        let mut worst = has_lost_an_arm.then_some(("ruined-arm", "ruined arm", -1));
        for granted in grants::of(catalogue, character) {
            let (source, name) = (&*granted.entry.id, &*granted.entry.name);
            let is_named =
                |skill: &Key| if skill == "chosen" { granted.choice.is_some_and(names) } else { names(skill) };
            let holds = |bonus: &&Bonus| {
                (bonus.skills.is_empty() || bonus.skills.iter().any(is_named))
                    && bonus.holds(catalogue, character, used, case)
            };
            let total = |kind| {
                granted.grants.modifiers.iter().filter(move |one| one.kind == kind).filter(holds).map(|one| one.amount)
            };
            dt.modify(source, name, total(Bearing::Skill).sum());
            dt.modifiers.add(source, name, total(Bearing::Dice).sum(), DICE);
            let own_worst = total(Bearing::Disadvantage).min().map(|amount| (source, name, amount));
            worst = worst.into_iter().chain(own_worst).min_by_key(|(.., amount)| *amount);
            if granted.fails.iter().any(names) {
                dt.verdict = Some(false);
            } else if granted.succeeds.iter().any(names) {
                dt.verdict.get_or_insert(true);
            }
        }
        let tool = (own.general != "combat").then(|| item::best_tool(catalogue, character, id)).flatten();
        for (source, name, amount) in worst.into_iter().chain(tool) {
            dt.modify(source, name, amount);
        }
        dt.modifiers.add_named("gm", &character.next_roll, TARGET);
        dt
    }

    pub fn save(dice: i32, armour: &str, rating: i32) -> Self {
        Self {
            dice,
            levels: [(Key::default(), armour.into(), rating), Default::default()],
            is_save: true,
            ..Self::default()
        }
    }

    pub fn with_dice(self, dice: i32) -> Self {
        Self { dice, ..self }
    }

    pub fn level(&self) -> i32 {
        self.levels[0].2 + self.levels[1].2
    }

    pub fn name(&self) -> &str {
        &self.levels[1].1
    }

    /// The general skill or realm, and what rests on it.
    pub fn skills(&self) -> impl Iterator<Item = &Key> {
        self.levels.iter().map(|(id, ..)| id).filter(|id| !id.is_empty())
    }

    pub fn modify(&mut self, id: &str, name: impl Into<String>, amount: i32) {
        self.modifiers.add(id, name, amount, TARGET);
    }

    pub fn modified(mut self, id: &str, name: impl Into<String>, amount: i32) -> Self {
        self.modify(id, name, amount);
        self
    }

    /// Halves the skill's level, rounding up. The other modifiers then apply in full.
    pub fn halve(&mut self, id: &str, name: &str) {
        self.modify(id, name, -(self.level() / 2));
    }

    pub fn adjusted(mut self, adjust: &Adjust) -> Self {
        self.modifiers.adjust(adjust, TARGET);
        for boost in adjust.spend.iter().take(self.favor as usize) {
            let (amount, on) = if boost == DICE { (1, DICE) } else { (2, TARGET) };
            self.modifiers.add(&format!("added-favor-{}", self.spent), "Favor", amount, on);
            self.spent += 1;
        }
        self
    }

    /// Dice and target, within their caps. If either is gone, no dice are rolled.
    fn pool(&self) -> (i32, i32) {
        let dice = if self.verdict == Some(false) { 0 } else { self.dice + self.modifiers.total(DICE) };
        let target = self.level() + self.modifiers.total(TARGET);
        (dice.clamp(0, if self.is_save { i32::MAX } else { MOST_DICE }), target.clamp(0, HIGHEST_TARGET))
    }

    pub fn is_possible(&self) -> bool {
        self.verdict == Some(true) || matches!(self.pool(), (1.., 1..))
    }

    pub fn formula(&self) -> String {
        let (dice, target) = self.pool();
        format!("{dice}DT{target}")
    }

    pub fn working(&self) -> String {
        let [(_, general, level), (_, special, more)] = &self.levels;
        let special = if *more > 0 { format!(" + {special} {more}") } else { String::new() };
        let dice = self.modifiers.working(DICE);
        let dice = if dice.is_empty() {
            dice
        } else {
            format!(
                "; dice {}{dice}{}",
                self.dice,
                if self.dice + self.modifiers.total(DICE) > self.pool().0 { ", capped" } else { "" }
            )
        };
        let concentrated = if self.concentrated { "; concentrated" } else { "" };
        format!("{general} {level}{special}{}{dice}{concentrated}", self.modifiers.working(TARGET))
    }

    fn odds(&self) -> Vec<f64> {
        match self.pool() {
            _ if self.verdict == Some(true) => (0..=MOST_DICE).map(|count| f64::from(count == MOST_DICE)).collect(),
            (dice, target) if self.is_save => binomial(dice as usize, f64::from(target) / f64::from(under::SIDES)),
            (dice, target) => under::odds(dice, target, self.concentrated),
        }
    }

    /// Of at least `needed` successes.
    pub fn chance(&self, needed: i32) -> f64 {
        self.odds().iter().skip(needed.max(1) as usize).sum()
    }

    pub fn forecast(&self, needed: i32) -> Forecast {
        let (chance, goal) =
            (self.chance(needed), if needed > 1 { format!("{needed} or more") } else { "a success".into() });
        // Rounding must not promise a certainty.
        let percent = if chance > 0.0 && self.verdict.is_none() {
            (chance * 100.0).round().clamp(1.0, 99.0)
        } else {
            chance * 100.0
        };
        let boosts =
            [(DICE, "Favor: +1 die"), (TARGET, "Favor: +2 to the target")].into_iter().filter(|_| self.favor > 0);
        Forecast {
            odds: self.odds().iter().map(|chance| *chance as f32).collect(),
            modifiers: self.modifiers.clone(),
            adjustable: vec![TARGET.into(), DICE.into()],
            boosts: boosts.map(|(id, label)| Boost { id: id.into(), label: label.into(), most: self.favor }).collect(),
            ..Forecast::saying(format!("{} · {}% for {goal}", self.formula(), percent.abs()))
        }
    }

    pub fn roll(&self, cx: &mut Resolution, roller: &Character, label: &str) -> Step<Rolled> {
        let rolled = self.throw(cx, label, |cx, dice| successes_given_up(cx, roller, dice))?;
        if !self.is_save {
            cx.spend_next_roll(roller.id);
        }
        cx.drain(roller.id, FAVOR, self.spent);
        Ok(rolled)
    }

    /// Only the dice: nothing is spent, and no one is asked.
    pub fn throw_aside(&self, cx: &mut Resolution, label: &str) -> Step<Rolled> {
        self.throw(cx, label, |_, _| Ok(0))
    }

    /// Each success is rolled again, by someone who hopes to fail.
    pub fn throw_willingly(&self, cx: &mut Resolution, label: &str) -> Step<Rolled> {
        let mut dice = self.throw_aside(cx, label)?.report.dice;
        for index in 0..dice.len() {
            if matches!(dice[index].mark, Mark::Success | Mark::Double) {
                dice[index] = dice[index].dropped();
                dice.push(self.die(cx, label)?);
            }
        }
        Ok(self.rolled(label, dice))
    }

    fn throw(
        &self,
        cx: &mut Resolution,
        label: &str,
        give_up: impl FnOnce(&mut Resolution, &[Die]) -> Step<i32>,
    ) -> Step<Rolled> {
        if self.verdict == Some(true) {
            let report = RollReport { label: label.into(), result: "needs no roll".into(), ..RollReport::default() };
            return Ok(Rolled { successes: MOST_DICE, report });
        }
        let count = if self.is_possible() { self.pool().0 } else { 0 };
        // Concentrating, it matters too how many dice can be rolled again.
        let worth = |face| {
            let die = self.read(face);
            under::successes(&[die]) + if self.concentrated && die.mark == Mark::Miss { 100 } else { 0 }
        };
        let mut dice: Vec<_> =
            cx.dice(label, count, under::SIDES, worth)?.into_iter().map(|face| self.read(face)).collect();
        if self.concentrated {
            let mut given_up = give_up(cx, &dice)?;
            for index in 0..dice.len() {
                let is_given_up = dice[index].mark == Mark::Success && given_up > 0;
                if is_given_up || dice[index].mark == Mark::Miss {
                    given_up -= i32::from(is_given_up);
                    dice[index] = dice[index].dropped();
                    dice.push(self.die(cx, label)?);
                }
            }
        }
        Ok(self.rolled(label, dice))
    }

    fn rolled(&self, label: &str, dice: Vec<Die>) -> Rolled {
        let successes = under::successes(&dice);
        let result = counted(successes, if self.is_save { "save" } else { "success" });
        let report = RollReport {
            label: label.into(),
            formula: self.formula(),
            dice,
            working: self.working(),
            result,
            total: Some(successes),
        };
        Rolled { successes, report }
    }

    /// Rolls, tells the table, and gives the successes.
    pub fn roll_openly(&self, cx: &mut Resolution, roller: &Character, label: &str) -> Step<i32> {
        let rolled = self.roll(cx, roller, label)?;
        cx.tell_roll(roller, &rolled.report);
        Ok(rolled.successes)
    }

    fn die(&self, cx: &mut Resolution, label: &str) -> Step<Die> {
        Ok(self.read(cx.dice(label, 1, under::SIDES, |face| under::successes(&[self.read(face)]))?[0]))
    }

    fn read(&self, face: i32) -> Die {
        let die = under::read(face, self.pool().1);
        if self.is_save && die.mark == Mark::Double { Die { mark: Mark::Success, ..die } } else { die }
    }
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
    let question = question.optional(habit::RISKING, &plain.to_string(), "0");
    Ok(cx.ask(question.noted(format!("You rolled {}", faces.join(", "))))?.choice.parse().unwrap_or(0))
}
