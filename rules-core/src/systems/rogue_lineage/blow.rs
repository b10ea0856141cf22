//! Resolving an attack: a sealed bid against each target's Dodge, then one bid for damage.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bid::{BID, Bidding, DODGING, HITTING, Stake, WOUNDING};
use super::damage::{Harm, Kind, Part};
use super::deed::Taken;
use super::kit::Kit;
use super::moment::{Moment, Occasion};
use super::scores::AGILITY;
use super::tempo::Tempo;
use super::weapon::Armed;
use super::{condition, damage, stats};
use crate::catalogue::Entry;
use crate::encounter::{Choice, Question, Resolution, Step, tell};
use crate::ids::{CharacterId, Key, icon};
use crate::state::Character;

const DODGE_CAP: i32 = 10;
const DODGE: &str = "dodge";

pub struct Blow<'a> {
    pub attacker: CharacterId,
    pub name: &'a str,
    pub icon: &'a Key,
    /// With none it is a spell's, whose bid is the first rider's.
    pub weapon: Option<Armed<'a>>,
    /// The cards that go with it.
    pub riders: Vec<Taken<'a>>,
    /// In place of the bids.
    pub hit: Option<i32>,
    pub damage: Option<i32>,
    /// A card gave it, so it offers no more cards.
    pub is_extra: bool,
    pub can_be_dodged: bool,
}

impl<'a> Blow<'a> {
    fn new(attacker: CharacterId, entry: &'a Entry, weapon: Option<Armed<'a>>, riders: Vec<Taken<'a>>) -> Self {
        let (name, icon) = (&entry.name, &entry.icon);
        Self { attacker, name, icon, weapon, riders, hit: None, damage: None, is_extra: false, can_be_dodged: true }
    }

    pub fn with(attacker: CharacterId, weapon: Armed<'a>) -> Self {
        Self::new(attacker, weapon.entry, Some(weapon), Vec::new())
    }

    pub fn by(taken: &Taken<'a>) -> Self {
        Self::new(taken.user, taken.power.held.entry, taken.weapon.filter(|_| taken.power.strikes), vec![taken.clone()])
    }

    pub fn land(self, cx: &mut Resolution<'a>, targets: &[CharacterId]) -> Step<()> {
        self.hits(cx, targets).map(drop)
    }

    /// Resolves it, and says whom it hit.
    pub fn hits(mut self, cx: &mut Resolution<'a>, targets: &[CharacterId]) -> Step<Vec<CharacterId>> {
        let (id, name) = (self.attacker, cx.character(self.attacker).name().to_owned());
        let before = self.occasion(Moment::Attack, format!("{name} attacks"), targets[0], 0).offer(cx, id)?;
        self.riders.extend(before);
        let is_sure = self.riders.iter().any(|rider| rider.power.sure);
        let (points, dodges) = if is_sure { (0, vec![(true, 0); targets.len()]) } else { self.bid(cx, targets)? };

        let mut hit = Vec::new();
        for (target, (is_hit, _)) in targets.iter().zip(&dodges) {
            let whom = if targets.len() > 1 { format!(" {}", cx.character(*target).name()) } else { String::new() };
            if *is_hit {
                tell::note(cx, &[id, *target], format!("{name} hits{whom}"));
                hit.push(*target);
            } else {
                tell::outcome(cx, &[id, *target], format!("{name} misses{whom}"));
                condition::count_miss(cx, *target)?;
            }
        }
        match hit.first() {
            Some(first) => {
                let after = self.occasion(Moment::Hit, format!("{name} hits"), *first, points).offer(cx, id)?;
                self.riders.extend(after);
                self.wound(cx, &hit)?;
            }
            None => drop(self.occasion(Moment::Miss, format!("{name} misses"), targets[0], points).happen(cx, id)?),
        }
        let tags: Vec<_> = self
            .riders
            .iter()
            .map(|rider| rider.id().clone())
            .chain(self.weapon.map(|weapon| weapon.kind().tag()))
            .collect();
        for (target, (_, dodged)) in targets.iter().zip(dodges) {
            Occasion::new(Moment::Targeted, format!("{name} has attacked"))
                .with(id)
                .tagged(tags.clone())
                .happen(cx, *target)?;
            if dodged > 0 {
                Occasion { points: dodged, ..Occasion::new(Moment::Dodge, "After the Dodge") }.happen(cx, *target)?;
            }
        }
        Ok(hit)
    }

    fn occasion(&self, moment: Moment, title: String, target: CharacterId, points: i32) -> Occasion<'a> {
        let used = self.riders.iter().map(|rider| rider.id().clone()).collect();
        Occasion {
            weapon: self.weapon,
            points,
            is_passing: self.is_extra,
            used,
            ..Occasion::new(moment, title).with(target)
        }
    }

    fn keenness(&self, cx: &Resolution<'a>) -> Vec<(&'a Entry, i32)> {
        let attacker = cx.character(self.attacker);
        let applies = self.weapon.is_some_and(|weapon| weapon.kind() != Kind::Fist) && attacker.pool(AGILITY) > 0;
        Kit::of(cx.catalogue, &attacker).parts(|grants| grants.keen).filter(|_| applies).collect()
    }

    /// Gives the points bid, and for each target whether it hits and the points that they dodged with.
    fn bid(&mut self, cx: &mut Resolution<'a>, targets: &[CharacterId]) -> Step<(i32, Vec<(bool, i32)>)> {
        let attacker = cx.character(self.attacker);
        let spells_stake = || self.riders.first().and_then(|rider| rider.power.bid.clone()).unwrap_or_default();
        let stake = self.weapon.map_or_else(spells_stake, |weapon| weapon.hit.stake());
        let mut hitting = Bidding::new(&stake, "Bid to hit", self.icon.clone());
        hitting.says += &self.weapon.map(|weapon| weapon.hit.steps()).unwrap_or_default();
        self.keenness(cx)
            .iter()
            .for_each(|(entry, amount)| hitting.modifiers.add(&entry.id, &entry.name, *amount, BID));
        let agility = Stake { max: Some(DODGE_CAP), ..Stake::of(AGILITY) };
        let dodging = Bidding { says: "Uses the Reaction".into(), ..Bidding::new(&agility, "Dodge", icon("dodging")) };

        let can_dodge = |target: &Arc<Character>| {
            self.can_be_dodged
                && target.id != attacker.id
                && Tempo::Reaction.is_left(&Kit::of(cx.catalogue, target), target)
        };
        let dodgers: Vec<_> = targets.iter().map(|id| cx.character(*id)).filter(can_dodge).collect();
        let title = |whom: &str| format!("{} attacks{whom} with {}", attacker.name(), self.name);
        let mut questions =
            Vec::from_iter(self.hit.is_none().then(|| hitting.question(&attacker, &title(""), HITTING)));
        questions.extend(
            dodgers.iter().map(|dodger| dodge_question(&dodging, dodger, &title(&format!(" {}", dodger.name())))),
        );
        let mut answers = cx.ask_all(&questions)?.into_iter();

        let (mut points, mut worth) = (0, self.hit.unwrap_or(0));
        if let Some(answer) = self.hit.is_none().then(|| answers.next()).flatten() {
            let spent = hitting.spend(cx, attacker.id, &answer);
            (points, worth) = (
                spent.points,
                self.weapon.map_or(spent.points, |weapon| weapon.hit.worth(spent.points)) + spent.modifiers.total(BID),
            );
            spent.tell(cx, attacker.id, "to hit", worth);
            match &mut self.weapon {
                Some(weapon) => {
                    weapon.skill = weapon.hit.from.iter().find(|pool| **pool == spent.pool).map(|pool| &**pool)
                }
                None => self.riders[0].points = worth,
            }
        }
        let mut dodges = BTreeMap::new();
        for (dodger, answer) in dodgers.iter().zip(answers).filter(|(_, answer)| answer.choice == DODGE) {
            cx.drain(dodger.id, Tempo::Reaction.pool(), 1);
            let spent = dodging.spend(cx, dodger.id, &answer);
            spent.tell(cx, dodger.id, "Dodge", spent.total());
            dodges.insert(dodger.id, spent);
        }
        let judge = |id: &CharacterId| {
            let (target, dodge) = (cx.character(*id), dodges.remove(id).unwrap_or_default());
            (
                worth - stats::dodge_class(&Kit::of(cx.catalogue, &target), &target).total() - dodge.total() >= 1,
                dodge.points,
            )
        };
        Ok((points, targets.iter().map(judge).collect()))
    }

    /// The weapon's arithmetic and its floor, with what each card adds. Then each card does the rest of what it does.
    fn wound(&self, cx: &mut Resolution<'a>, targets: &[CharacterId]) -> Step<()> {
        let mut parts = Vec::new();
        if let Some(weapon) = self.weapon {
            let dealt = self.damage.map_or_else(|| self.bid_for_damage(cx, weapon), Ok)?;
            let kit = Kit::of(cx.catalogue, &cx.character(self.attacker));
            let is_mastered = weapon.weapon.mastered_by.as_ref().is_none_or(|card| kit.holds(card));
            parts.push(Part::new(weapon.kind(), if is_mastered { dealt } else { dealt.min(1) }, ""));
        }
        for Taken { power, points, .. } in &self.riders {
            let extra = damage::parts(&power.extra, *points, self.weapon.map_or(Kind::Fist, Armed::kind), power.name());
            parts.extend(extra.into_iter().map(|part| Part { ignores_armour: power.ignores_armour, ..part }));
        }
        let pierces = self.riders.iter().any(|rider| rider.power.pierces);
        for target in targets.iter().filter(|_| !parts.is_empty()) {
            damage::hurt(
                cx,
                *target,
                Harm { source: Some(self.attacker), weapon: self.weapon, pierces, ..Harm::new(parts.clone()) },
            )?;
        }
        for rider in &self.riders {
            Taken { weapon: self.weapon, ..rider.clone() }.affect(cx, targets)?;
            let used = Occasion { points: rider.points, ..Occasion::new(Moment::Used, rider.power.name()) };
            used.with(targets[0]).tagged([rider.id().clone()]).happen(cx, self.attacker)?;
        }
        Ok(())
    }

    fn bid_for_damage(&self, cx: &mut Resolution<'a>, weapon: Armed) -> Step<i32> {
        let (attacker, is_keen) = (cx.character(self.attacker), !self.keenness(cx).is_empty());
        let arithmetic = weapon.damage(&Kit::of(cx.catalogue, &attacker));
        let stake = arithmetic.stake();
        let bidding =
            Bidding { says: arithmetic.describe(), ..Bidding::new(&stake, "Bid for damage", self.icon.clone()) };
        let question = bidding.question(&attacker, &format!("{} hits with {}", attacker.name(), self.name), WOUNDING);
        let answer = cx.ask(question.openly("to bid for damage"))?;
        let spent = bidding.spend(cx, attacker.id, &answer);
        cx.drain(attacker.id, AGILITY, i32::from(is_keen && spent.pool != AGILITY));
        let dealt = (arithmetic.worth(spent.points) + spent.modifiers.total(BID)).max(0);
        cx.about(&[attacker.id]);
        cx.tell(tell::figure(
            "Damage",
            dealt,
            spent.working() + &if spent.points > 0 { arithmetic.steps() } else { String::new() },
        ));
        Ok(dealt)
    }
}

fn dodge_question(dodging: &Bidding, dodger: &Character, title: &str) -> Question {
    let is_spent = dodger.pool(AGILITY) == 0;
    let barred = is_spent.then(|| format!("{} has no Agility points left.", dodger.name()));
    let dodge = Choice { barred, ..dodging.choices(dodger, DODGE).remove(0) };
    let stand = Choice::new("stand", "Don't dodge", icon("open-palm")).saying("Keeps the Reaction");
    Question::to(dodger.id, title, vec![dodge, stand])
        .suggesting(if is_spent { "stand" } else { DODGE })
        .optional(DODGING, DODGE, "stand")
        .noted(format!("Their bid is sealed until you answer · {} Agility points left", dodger.pool(AGILITY)))
        .openly("to react")
}
