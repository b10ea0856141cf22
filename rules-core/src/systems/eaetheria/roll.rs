//! Pools of d10: 8 or more succeeds, and each 1 cancels a success.

use super::scores::ABILITIES;
use super::traits::{Bonus, Forbid, Held, Knack, Traits};
use super::{cost, gear, health, luck, scores};
use crate::catalogue::{Catalogue, Entry};
use crate::dice::{Die, Mark as DieMark, sum_of};
use crate::effects::{Adjust, Boost, Modifiers};
use crate::encounter::{Forecast, Resolution, RollReport, Step};
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key};
use crate::state::Character;
use crate::text::counted;

pub const DICE: &str = "dice";
pub const DIFFICULTY: &str = "difficulty";
pub const SUCCESSES: &str = "successes";
pub const SIDES: i32 = 10;
const USUAL_DIFFICULTY: i32 = 8;
const MOST_DICE: i32 = 60;
/// A success by this many more than were needed is critical.
pub const CRITICAL_MARGIN: i32 = 3;
pub const INSPIRED: &str = "inspired";
const GUIDANCE: &str = "guided";
const JACK: &str = "jack-of-all-trades";
const AURA: Feet = Feet(15);

#[derive(Clone)]
pub struct Roll {
    pub roller: CharacterId,
    pub base: Vec<(String, i32)>,
    pub modifiers: Modifiers,
    pub boosts: Vec<(Key, String, i32, &'static str)>,
    /// What it uses up: effects that end, and perks that are spent for the day.
    pub spends: Vec<Key>,
    /// The GM's modifiers to a next roll go on it.
    pub is_own: bool,
    /// Only its roller and the GM see it.
    pub is_secret: bool,
    /// Only the GM does, so its roller is asked nothing.
    pub is_unfelt: bool,
}

#[derive(Clone, Default)]
pub struct Rolled {
    pub dice: Vec<Die>,
    /// After the 1s, and never below 0.
    pub successes: i32,
    /// It has more 1s than successes.
    pub is_botched: bool,
}

impl Roll {
    /// An ability and a skill, or whatever else `scores` names. Bonuses find it by those, and by `tags`.
    pub fn new(catalogue: &Catalogue, roller: &Character, scores: &[&str], tags: &[&str]) -> Self {
        let (traits, mut modifiers) = (Traits::of(catalogue, roller), Modifiers::default());
        let is_social = scores.iter().any(|score| scores::is_social(score));
        let has = |tag: &str| scores.contains(&tag) || tags.contains(&tag) || (tag == "social" && is_social);
        let mut grant = |entry: &Entry, bonuses: &[Bonus], rank: i32, choice: Option<&str>| {
            let is_on = |tag: &Key| has(if tag == "chosen" { choice.unwrap_or_default() } else { tag });
            for bonus in bonuses.iter().filter(|bonus| {
                (bonus.on.is_empty() || bonus.on.iter().any(is_on)) && bonus.and.as_deref().is_none_or(has)
            }) {
                for (amount, on) in [(bonus.dice, DICE), (bonus.difficulty, DIFFICULTY), (bonus.successes, SUCCESSES)] {
                    modifiers.add(&entry.id, &entry.name, amount * rank, on);
                }
            }
        };
        let is_alert = |held: &&Held| held.rules.knack != Some(Knack::DangerSense) || !traits.forbids(Forbid::Seeing);
        traits
            .0
            .iter()
            .filter(is_alert)
            .for_each(|held| grant(held.entry, &held.rules.grants.rolls, held.rank, held.choice.as_deref()));
        gear::equipped(catalogue, roller)
            .for_each(|(gear, item)| grant(gear.entry, &gear::penalties(gear, item), 1, None));
        let is_groping = traits.has(Knack::BlindFight) && modifiers.iter().any(|modifier| modifier.id == "blind");
        modifiers.add("blind-fight", "Blind Fight", -i32::from(is_groping), DIFFICULTY);
        let base = scores.iter().map(|score| (catalogue.name(score).into(), roller.number(score))).collect();
        Self {
            roller: roller.id,
            base,
            modifiers,
            boosts: Vec::new(),
            spends: Vec::new(),
            is_own: false,
            is_secret: false,
            is_unfelt: false,
        }
    }

    /// One that its roller makes on purpose, and so can spend things on.
    pub fn own(catalogue: &Catalogue, roller: &Character, scores: &[&str], tags: &[&str]) -> Self {
        let mut roll = Self { is_own: true, ..Self::new(catalogue, roller, scores, tags) };
        roll.modifiers.add_named("gm", &roller.next_roll, DICE);
        let skill = scores.iter().find(|score| !ABILITIES.contains(score));
        if roller.has(GUIDANCE) && skill.is_some() && tags.contains(&"check") {
            roll.modifiers.add(GUIDANCE, "Guidance", 1, DICE);
            roll.spends.push(GUIDANCE.into());
        }
        if let Some(effect) = roller.effect(INSPIRED) {
            roll.boosts.push((INSPIRED.into(), "Use the inspiration".into(), -effect.amount.max(1), DIFFICULTY));
        }
        let jack = Traits::of(catalogue, roller).rank(Knack::JackOfAllTrades);
        if jack > 0 && skill.is_some_and(|skill| roller.number(skill) == 0) && roller.pool(&cost::today(JACK)) == 0 {
            roll.boosts.push((JACK.into(), "Jack of all trades".into(), jack, DICE));
        }
        roll
    }

    /// With what nearby friends add to a contest of Willpower.
    pub fn in_company(self, cx: &Resolution) -> Self {
        let is_guarded = self.base.iter().any(|(name, _)| name == "Willpower")
            && has_aura(cx, &cx.character(self.roller), Knack::AuraOfProtection);
        self.with("aura-of-protection", "Aura of Protection", -i32::from(is_guarded), DIFFICULTY)
    }

    pub fn with(mut self, id: &str, name: &str, amount: i32, on: &str) -> Self {
        self.modifiers.add(id, name, amount, on);
        self
    }

    pub fn spending(mut self, effect: &str) -> Self {
        self.spends.push(effect.into());
        self
    }

    pub fn adjusted(mut self, adjust: &Adjust) -> Self {
        self.modifiers.adjust(adjust, DICE);
        for (id, name, amount, on) in self.boosts.iter().filter(|(id, ..)| adjust.spend.contains(id)) {
            self.modifiers.add(id, name, *amount, on);
            self.spends.push(id.clone());
        }
        self
    }

    /// At least one.
    pub fn dice(&self) -> i32 {
        (self.base.iter().map(|(_, dots)| dots).sum::<i32>() + self.modifiers.total(DICE)).clamp(1, MOST_DICE)
    }

    pub fn difficulty(&self) -> i32 {
        (USUAL_DIFFICULTY + self.modifiers.total(DIFFICULTY)).clamp(2, SIDES)
    }

    /// "5d10, 8+"
    pub fn formula(&self) -> String {
        format!("{}d10, {}+", self.dice(), self.difficulty())
    }

    pub fn working(&self) -> String {
        let base: Vec<_> = self.base.iter().map(|(name, dots)| format!("{name} {dots}")).collect();
        let part = |label: &str, on| {
            Some(self.modifiers.working(on)).filter(|words| !words.is_empty()).map(|words| format!("; {label}{words}"))
        };
        [
            Some(base.join(" + ") + &self.modifiers.working(DICE)),
            part("difficulty 8", DIFFICULTY),
            part("successes", SUCCESSES),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn forecast(&self, needed: i32) -> Forecast {
        let hit = f64::from(SIDES + 1 - self.difficulty()) / f64::from(SIDES);
        let mut odds = vec![0.0; (self.dice() + self.modifiers.total(SUCCESSES)).max(0) as usize + 1];
        // Each die counts 0 for a 1, 1 for a miss and 2 for a success, so the sum is the net plus the number of dice.
        for (sum, chance) in sum_of(self.dice(), &[0.1, 0.9 - hit, hit]).into_iter().enumerate() {
            odds[((sum as i32 - self.dice()).max(0) + self.modifiers.total(SUCCESSES)).max(0) as usize] +=
                chance as f32;
        }
        let chance = odds.iter().skip(needed.max(1) as usize).sum::<f32>().abs();
        let boost = |(id, label, ..): &(Key, String, i32, &str)| Boost {
            id: id.clone(),
            label: label.clone(),
            most: self.boosts.len() as i32,
        };
        Forecast {
            odds,
            modifiers: self.modifiers.clone(),
            adjustable: [DICE, DIFFICULTY].map(Key::from).into(),
            boosts: self.boosts.iter().map(boost).collect(),
            ..Forecast::saying(format!(
                "{} · {:.0}% for {}",
                self.formula(),
                chance * 100.0,
                counted(needed.max(1), "success")
            ))
        }
    }

    pub fn die(&self, cx: &mut Resolution) -> Step<Die> {
        Ok(self.cast(cx, 1)?[0])
    }

    fn cast(&self, cx: &mut Resolution, count: i32) -> Step<Vec<Die>> {
        let difficulty = self.difficulty();
        let worth = |face| i32::from(face >= difficulty) - i32::from(face == 1);
        let mark = |face| [DieMark::Fault, DieMark::Miss, DieMark::Success][(worth(face) + 1) as usize];
        // A reroll is of the dice that failed, so for those who might have one, it matters too how many are 1s.
        let may_reroll = cx.watch.is_some() && cx.character(self.roller).profile.hero;
        let purpose: String = self.base.iter().map(|(name, _)| &**name).collect();
        let faces =
            cx.dice(&purpose, count, SIDES, |face| worth(face) + if may_reroll && face == 1 { 100 } else { 0 })?;
        Ok(faces.into_iter().map(|face| Die { sides: SIDES, face, mark: mark(face) }).collect())
    }

    pub fn count(&self, dice: Vec<Die>) -> Rolled {
        let [hits, ones] =
            [DieMark::Success, DieMark::Fault].map(|mark| dice.iter().filter(|die| die.mark == mark).count() as i32);
        let sure = self.modifiers.total(SUCCESSES);
        Rolled { dice, successes: ((hits - ones).max(0) + sure).max(0), is_botched: ones > hits && sure <= 0 }
    }

    /// Rolls it without a word.
    pub fn throw(&self, cx: &mut Resolution) -> Step<Rolled> {
        if self.is_own {
            cx.spend_next_roll(self.roller);
        }
        for spent in &self.spends {
            if spent == JACK {
                cx.set_pool(self.roller, &cost::today(JACK), 1)
            } else {
                cx.end_effect(self.roller, spent)
            }
        }
        Ok(self.count(self.cast(cx, self.dice())?))
    }

    pub fn report(&self, label: &str, rolled: &Rolled) -> RollReport {
        let result = counted(rolled.successes, "success");
        RollReport {
            label: label.into(),
            formula: self.formula(),
            dice: rolled.dice.clone(),
            working: self.working(),
            result,
            total: Some(rolled.successes),
        }
    }

    pub fn tell(&self, cx: &mut Resolution, label: &str, rolled: &Rolled) {
        cx.about(&[self.roller]);
        let (roller, report) = (cx.character(self.roller), self.report(label, rolled));
        if self.is_unfelt {
            cx.tell_roll_to_gms(&report)
        } else if self.is_secret {
            cx.tell_roll_secretly(&roller, &report)
        } else {
            cx.tell_roll(&roller, &report)
        }
    }

    /// Rolls it openly, with no second chance.
    pub fn successes(&self, cx: &mut Resolution, label: &str) -> Step<i32> {
        let rolled = self.throw(cx)?;
        self.tell(cx, label, &rolled);
        Ok(rolled.successes)
    }

    /// Rolls it openly, and offers luck if it falls short.
    pub fn attempt(&self, cx: &mut Resolution, label: &str, needed: i32) -> Step<Rolled> {
        let rolled = self.throw(cx)?;
        self.tell(cx, label, &rolled);
        if self.is_unfelt { Ok(rolled) } else { luck::offer(cx, self, label, rolled, needed) }
    }
}

/// Whether they, or a conscious friend within 15 ft, have an aura.
pub fn has_aura(cx: &Resolution, character: &Character, aura: Knack) -> bool {
    let has =
        |one: &Character| !one.opposes(character) && !health::is_down(one) && Traits::of(cx.catalogue, one).has(aura);
    has(character) || cx.around(character, AURA).iter().any(|friend| has(friend))
}

impl Rolled {
    pub fn degree(&self, needed: i32) -> &'static str {
        match self.successes - needed.max(1) {
            CRITICAL_MARGIN.. => "Critical success",
            0.. => "Success",
            _ if self.is_botched => "Critical failure",
            _ => "Failure",
        }
    }
}
