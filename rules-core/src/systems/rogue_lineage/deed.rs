//! What a use does, to its user or to its targets.

use schemars::JsonSchema;
use serde::Deserialize;

use super::attack::Flurry;
use super::bid::{Bidding, Stake};
use super::condition::Lasts;
use super::conjure::Conjuring;
use super::damage::{Doses, Harm, Kind};
use super::grants::Quirk;
use super::kit::Kit;
use super::movement::EXTRA_RUN;
use super::perform::HEIGHT;
use super::summon::Summons;
use super::usage::Power;
use super::weapon::Armed;
use super::{
    advance, attack, bid, condition, conjure, damage, fall, gear, health, knack, madness, minion, scores, stats,
    stealth, step, summon,
};
use crate::effects::Effect;
use crate::encounter::{Resolution, Step, Values, tell};
use crate::geometry::{Feet, Point};
use crate::ids::{CharacterId, Key, icon};
use crate::state::Feature;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    /// Puts the entry's own effect on them, and `End` takes it off.
    Activate(Lasts),
    End,
    Condition(Key),
    State(Key, Lasts),
    Ends(Key),
    /// Ends every shield that can be pierced.
    Unshield,
    Damage(Doses),
    /// Hit points that nothing protects.
    Lose(i32),
    Heal(i32),
    /// Heals the user.
    Feed(i32),
    /// The most hit points, divided by this and rounded up.
    HealShare(i32),
    Kill,
    Revive,
    /// Points, to a pool or from it.
    Add(Key, i32),
    Align(i32),
    /// Durability off their armour, or with less than none back on.
    Wear(i32),
    Disarm,
    /// The weapon is gone until their next turn.
    Throw,
    Draw(Key),
    Attack(Flurry),

    /// Feet away from the user, and feet up.
    Fling(i32, i32),
    Pull,
    Teleport,
    Sidestep(Feet),
    Pursue(Feet),
    Rise(i32),
    /// Whether the fall hurts.
    Land(bool),
    /// More feet to run this turn.
    Stride(i32),

    /// Raises what the spell leaves on the map.
    Conjure(Conjuring),
    Summon(Summons),
    Recall,
    /// One of their shriekers dies.
    Sacrifice,
    Command,
    /// Whether they keep still.
    Hide(bool),
    Search,
    /// Aims the entry's own effect at the other party.
    Mark,
    /// Remembers them, until the user's next turn.
    Note(Key),
    /// The moment's bid as Chaotic damage, to someone within this of the other party.
    Chain(Feet),
    Emulate,
    Shift,
    Madden,
    Soothe,
    Observe,
    Learn(Key),
    Become(Key),
}

/// A use that has been paid for.
#[derive(Clone)]
pub struct Taken<'a> {
    pub power: Power<'a>,
    pub user: CharacterId,
    /// What its bid came to.
    pub points: i32,
    pub weapon: Option<Armed<'a>>,
    pub other: Option<CharacterId>,
    /// Where it was aimed.
    pub places: Vec<Point>,
    pub values: Values,
}

impl<'a> Taken<'a> {
    pub fn new(power: Power<'a>, user: CharacterId) -> Self {
        Self { power, user, points: 0, weapon: None, other: None, places: Vec::new(), values: Values::default() }
    }

    pub fn id(&self) -> &'a Key {
        &self.power.held.entry.id
    }

    /// Does what it does to each target. Where it is opposed, all bid first, and its user wins a tie.
    pub fn affect(&self, cx: &mut Resolution<'a>, targets: &[CharacterId]) -> Step<()> {
        let (usage, entry) = (self.power.usage, self.power.held.entry);
        let (Some(own), Some(theirs)) = (&usage.bid, &usage.opposed) else {
            return targets.iter().try_for_each(|target| self.run(cx, &usage.does, *target));
        };
        let theirs = Stake { min: Some(0), ..Stake::of(theirs) };
        let (own, theirs) =
            (Bidding::new(own, &entry.name, entry.icon.clone()), Bidding::new(&theirs, "Resist", icon("shield")));
        let bidders: Vec<_> = [(self.user, &own)].into_iter().chain(targets.iter().map(|id| (*id, &theirs))).collect();
        let bids = bid::sealed(cx, &bidders, &entry.name)?;
        for (target, bid) in targets.iter().zip(&bids[1..]) {
            if bids[0] >= *bid {
                self.run(cx, &usage.does, *target)?;
            } else {
                tell::outcome(cx, &[*target], format!("{} resists", cx.character(*target).name()));
                self.run(cx, &usage.fails, self.user)?;
            }
        }
        Ok(())
    }

    pub fn run(&self, cx: &mut Resolution<'a>, deeds: &'a [Deed], on: CharacterId) -> Step<()> {
        for deed in deeds {
            if !cx.character(on).deleted && !cx.character(self.user).deleted {
                self.perform(cx, deed, on)?;
            }
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Resolution<'a>, deed: &'a Deed, on: CharacterId) -> Step<()> {
        let (user, name, subject) = (self.user, self.power.name(), cx.character(on));
        let source = (on != user).then_some(user);
        match deed {
            Deed::Activate(lasts) => condition::begin(cx, on, self.id(), *lasts, Some(self)),
            Deed::End => condition::end(cx, on, self.id())?,
            Deed::Condition(id) => condition::inflict(cx, on, id, source)?,
            Deed::State(id, lasts) => condition::begin(cx, on, id, *lasts, Some(self)),
            Deed::Ends(id) => condition::end(cx, on, id)?,
            Deed::Unshield => {
                for held in Kit::of(cx.catalogue, &subject)
                    .held()
                    .filter(|held| held.ability.grants.quirks.contains(&Quirk::Shield))
                {
                    condition::end(cx, on, &held.entry.id)?;
                }
            }
            Deed::Damage(doses) => {
                let parts = damage::parts(doses, self.points, Kind::Fist, name);
                damage::hurt(
                    cx,
                    on,
                    Harm {
                        source,
                        is_spell: self.power.held.entry.kind == "spell",
                        pierces: self.power.pierces,
                        ..Harm::new(parts)
                    },
                )?
            }
            Deed::Lose(amount) => health::lose(cx, on, *amount, name)?,
            Deed::Heal(amount) => health::heal(cx, on, *amount, name),
            Deed::Feed(amount) => health::heal(cx, user, *amount, name),
            Deed::HealShare(share) => {
                let most = stats::most_health(&Kit::of(cx.catalogue, &subject), &subject);
                health::heal(cx, on, (most + share - 1) / share, name)
            }
            Deed::Kill => health::slay(cx, on, name)?,
            Deed::Revive => health::revive(cx, on)?,
            Deed::Add(pool, amount) => scores::add(cx, on, pool, *amount, name),
            Deed::Align(by) => scores::align(cx, on, *by),
            Deed::Wear(amount) => gear::wear(cx, on, *amount, Some(name)),
            Deed::Disarm => gear::disarm(cx, on),
            Deed::Throw => gear::throw(cx, on, self.weapon),
            Deed::Draw(weapon) => gear::bestow(cx, on, weapon),
            Deed::Attack(flurry) => attack::follow_up(cx, self, flurry, on)?,

            Deed::Fling(away, up) => fall::fling_by(cx, self, on, *away, *up)?,
            Deed::Pull => step::pull(cx, user, on)?,
            Deed::Teleport => step::teleport(cx, self)?,
            Deed::Sidestep(feet) => step::sidestep(cx, on, *feet)?,
            Deed::Pursue(feet) => self.other.map_or(Ok(()), |other| step::approach(cx, user, other, *feet))?,
            Deed::Rise(feet) => {
                fall::rise(cx, on, Some(self.values.number(HEIGHT)).filter(|asked| *asked > 0).unwrap_or(*feet))
            }
            Deed::Land(hurts) => fall::land(cx, on, *hurts)?,
            Deed::Stride(feet) => cx.tally(on, EXTRA_RUN, *feet),

            Deed::Conjure(conjuring) => conjure::raise(cx, self, *conjuring)?,
            Deed::Summon(summons) => summon::call(cx, user, on, *summons)?,
            Deed::Recall => summon::recall(cx, user)?,
            Deed::Sacrifice => summon::sacrifice(cx, user),
            Deed::Command => minion::command(cx, user, &self.values)?,
            Deed::Hide(is_still) => stealth::hide(cx, self, *is_still),
            Deed::Search => stealth::search(cx, user, self.points)?,
            Deed::Mark => subject
                .effect(self.id())
                .into_iter()
                .for_each(|effect| cx.begin_effect(on, Effect { target: self.other, ..effect.clone() })),
            Deed::Note(state) => knack::note(cx, user, state, on),
            Deed::Chain(within) => knack::chain(cx, self, on, *within)?,
            Deed::Emulate => knack::emulate(cx, user)?,
            Deed::Shift => knack::shift(cx, self),
            Deed::Madden => madness::madden(cx, user, on)?,
            Deed::Soothe => madness::soothe(cx, user, on)?,
            Deed::Observe => knack::observe(cx, self)?,
            Deed::Learn(entry) => advance::gain(cx, on, &Feature { entry: entry.clone(), amount: 1, choice: None }),
            Deed::Become(race) => advance::change_race(cx, on, race),
        }
        Ok(())
    }
}
