//! Offering a card at the moment when it applies.

use schemars::JsonSchema;
use serde::Deserialize;

use super::bid::Bidding;
use super::deed::Taken;
use super::health::{DEAD, HEALTH};
use super::kit::Kit;
use super::usage::Power;
use super::weapon::Armed;
use super::{cost, health, knack, tempo};
use crate::encounter::{Answer, Choice, Habit, Question, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::{CharacterId, Key, icon};
use crate::state::Character;

const PASS: &str = "pass";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    /// Before the bid to hit.
    Attack,
    Hit,
    Miss,
    /// After making a chance attack.
    Chance,
    /// After being attacked.
    Targeted,
    Dodge,
    /// After a dash or a sprint.
    Hurry,
    Dealt,
    /// On bringing a humanoid to 0 hit points.
    Felling,
    Damaged,
    /// On coming to 0 hit points.
    Felled,
    Afflicted,
    Flung,
    Falling,
    Soaked,
    Cast,
    /// When another's spell is about to touch them.
    Spelled,
    /// After using another card.
    Used,
    /// When madness is about to move them.
    Tempted,
    Round,
    /// When the effect itself ends.
    Ended,
}

/// A moment, and what it is about.
#[derive(Clone)]
pub struct Occasion<'a> {
    pub moment: Moment,
    pub title: String,
    pub weapon: Option<Armed<'a>>,
    pub tags: Vec<Key>,
    /// The bid that led to it.
    pub points: i32,
    /// The other party.
    pub other: Option<CharacterId>,
    /// Only what happens by itself does.
    pub is_passing: bool,
    /// One card has to add this much to the weapon's reach.
    pub beyond: Option<Feet>,
    /// The cards that have been used on it already.
    pub used: Vec<Key>,
}

impl Moment {
    pub fn words(self) -> &'static str {
        match self {
            Self::Attack => "With an attack",
            Self::Hit => "On a hit",
            Self::Miss => "on a miss",
            Self::Chance => "After a chance attack",
            Self::Targeted => "When attacked",
            Self::Dodge => "After a Dodge",
            Self::Hurry => "With a dash or sprint",
            Self::Dealt | Self::Felling => "On dealing damage",
            Self::Damaged => "On taking damage",
            Self::Felled => "At 0 hit points",
            Self::Afflicted => "On an injury",
            Self::Flung => "When pushed",
            Self::Falling => "When falling",
            Self::Cast => "With a spell",
            Self::Spelled => "Against a spell",
            Self::Tempted => "Near a drop",
            Self::Soaked | Self::Used | Self::Round | Self::Ended => "By itself",
        }
    }
}

impl<'a> Occasion<'a> {
    pub fn new(moment: Moment, title: impl Into<String>) -> Self {
        let (title, tags, used) = (title.into(), Vec::new(), Vec::new());
        Self { moment, title, weapon: None, tags, points: 0, other: None, is_passing: false, beyond: None, used }
    }

    pub fn with(self, other: CharacterId) -> Self {
        Self { other: Some(other), ..self }
    }

    pub fn tagged(self, tags: impl IntoIterator<Item = Key>) -> Self {
        Self { tags: tags.into_iter().collect(), ..self }
    }

    fn skill(&self) -> Option<&'a str> {
        self.weapon.and_then(|weapon| weapon.skill)
    }

    fn suits(&self, power: Power) -> bool {
        let is_its_moment = match self.beyond {
            Some(beyond) => power.reach >= beyond,
            None => power.when.contains(&self.moment),
        };
        is_its_moment
            && (power.with.is_empty() || self.weapon.is_some_and(|weapon| weapon.is_any(&power.with)))
            && (power.against.is_empty() || power.against.iter().any(|tag| self.tags.contains(tag)))
            && self.points >= power.least_bid
            && (power.is_automatic() || !self.is_passing)
            && !self.used.contains(&power.held.entry.id)
    }

    /// What applies, whether or not there are points for it. If a question came only to those who could pay, the
    /// wait would tell the table what is left in their pools.
    pub fn powers(&self, cx: &Resolution<'a>, kit: &Kit<'a>, user: &Character) -> Vec<Power<'a>> {
        let is_awake = !health::is_down(user);
        let is_open = |power: &Power| {
            (is_awake || power.is_automatic())
                && tempo::any_left(kit, user, &cost::takes(kit, *power))
                && cost::uses_left(*power, user).is_none_or(|left| left > 0)
                && power.only.iter().all(|test| test.fails(cx, kit, user).is_none())
        };
        kit.powers().filter(|power| self.suits(*power)).filter(is_open).collect()
    }

    /// Offers all that applies, until they pass. Each is paid for, and its user has its gains; the rest is the caller's.
    pub fn offer(mut self, cx: &mut Resolution<'a>, id: CharacterId) -> Step<Vec<Taken<'a>>> {
        let mut taken: Vec<Taken> = Vec::new();
        while let Some((power, answer)) = self.choose(cx, id)? {
            self.used.push(power.held.entry.id.clone());
            taken.push(self.take(cx, id, power, answer)?);
            let is_back_up = self.moment == Moment::Felled && cx.character(id).pool(HEALTH) > 0;
            if power.negates || is_back_up || self.beyond.is_some() {
                break;
            }
        }
        Ok(taken)
    }

    /// As [`Self::offer`], and then does to the other party what each does.
    pub fn happen(self, cx: &mut Resolution<'a>, id: CharacterId) -> Step<Vec<Taken<'a>>> {
        let other = self.other;
        let taken = self.offer(cx, id)?;
        taken.iter().try_for_each(|taken| taken.affect(cx, other.as_slice()))?;
        Ok(taken)
    }

    fn choose(&mut self, cx: &mut Resolution<'a>, id: CharacterId) -> Step<Option<(Power<'a>, Option<Answer>)>> {
        let user = cx.character(id);
        let kit = Kit::of(cx.catalogue, &user);
        let powers = if user.deleted || user.has(DEAD) { Vec::new() } else { self.powers(cx, &kit, &user) };
        if let Some(power) = powers.iter().find(|power| power.is_automatic()) {
            return Ok(Some((*power, None)));
        }
        let pass = Choice::new(PASS, "Nothing more", icon("open-palm"));
        let mut open: Vec<(Power, Choice)> = Vec::new();
        for power in powers {
            let choices = self.choices(&kit, &user, power);
            let first = choices[0].id.clone();
            let alone = Question::to(id, "", choices.iter().cloned().chain([pass.clone()]).collect());
            let is_declined =
                choices[0].barred.is_some() && (user.habit(power.topic().id) != Habit::Ask || cx.is_left_alone(&user));
            match cx.standing_answer(&alone.optional(power.topic(), &first, PASS))? {
                Some(answer) if answer.choice != PASS => return Ok(Some((power, Some(answer)))),
                None if !is_declined => open.extend(choices.into_iter().map(|choice| (power, choice))),
                _ => {}
            }
        }
        if open.is_empty() {
            return Ok(None);
        }
        let choices = open.iter().map(|(_, choice)| choice.clone()).chain([pass]).collect();
        let answer = cx.ask(Question::to(id, &self.title, choices))?;
        Ok(open.iter().find(|(_, choice)| choice.id == answer.choice).map(|(power, _)| (*power, Some(answer))))
    }

    fn choices(&self, kit: &Kit, user: &Character, power: Power) -> Vec<Choice> {
        let (price, barred) = (power.price(&cost::takes(kit, power)), cost::shortfall(kit, user, power, self.skill()));
        let Some(bidding) = bidding(power) else {
            return vec![Choice {
                barred,
                ..Choice::new(&power.key(), power.name(), power.held.entry.icon.clone()).saying(price)
            }];
        };
        let is_short =
            |choice: &Choice| choice.amount.as_ref().is_some_and(|amount| amount.max < bidding.stake.least());
        let bar = |choice: Choice| Choice {
            barred: barred.clone().or(is_short(&choice).then(|| "There aren't that many points.".into())),
            ..choice
        };
        Bidding { says: price, ..Bidding::new(bidding.stake, power.name(), bidding.icon.clone()) }
            .choices(user, &power.key())
            .into_iter()
            .map(bar)
            .collect()
    }

    fn take(
        &self,
        cx: &mut Resolution<'a>,
        id: CharacterId,
        power: Power<'a>,
        answer: Option<Answer>,
    ) -> Step<Taken<'a>> {
        let mut taken = Taken { weapon: self.weapon, other: self.other, points: self.points, ..Taken::new(power, id) };
        if let Some(answer) = &answer {
            tell::note(cx, &[id], format!("{} uses {}", cx.character(id).name(), power.name()));
            taken.points = 0;
            if let Some(bidding) = bidding(power) {
                let spent = bidding.spend(cx, id, answer);
                spent.tell(cx, id, power.name(), spent.total());
                taken.points = if bidding.stake.max == Some(bidding.stake.least()) { 0 } else { spent.total() };
            }
            knack::witness(cx, id, power);
        }
        cost::pay(cx, id, power, self.skill())?;
        taken.run(cx, &power.usage.gains, id)?;
        Ok(taken)
    }
}

/// An opposed bid is asked for later, together with the other side's.
fn bidding(power: Power<'_>) -> Option<Bidding<'_>> {
    let stake = power.usage.bid.as_ref().filter(|_| power.opposed.is_none())?;
    Some(Bidding::new(stake, power.name(), power.held.entry.icon.clone()))
}
