//! Wait Actions that interrupt what someone else is doing.

use super::actions::{self, ACTIONS, WAITING};
use super::attack::{self, KNOCKOUT};
use super::deed::{Deed, Plain};
use super::objection::Barred;
use super::strike::{BASH, Strike, Style};
use super::{habit, harm};
use crate::encounter::{Act, Choice, Offer, Place, Question, Resolution, Route, Step, Topic};
use crate::geometry::{Feet, Footprint};
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::state::Character;

/// 1 while they want to be asked before an enemy attacks or casts.
pub const WATCHING: &str = "watching";

pub const WATCH: Plain = Plain {
    verb: "watch",
    applies: |_, character| character.encounter.is_some() && character.pool(WATCHING) == 0,
    offer: |_, _| {
        Offer::new("watch", "Keep watch", icon("eye-target"), Place::Menu)
            .noted("Use Wait Actions before an enemy acts")
            .under("Tactics")
    },
    rule: |cx, character, act| {
        cx.require(actions::spendable(character) > 0, || Barred::NoActions(character.name()));
        cx.proceed(act, || actions::forecast(character, 0))?;
        cx.set_pool(character.id, WATCHING, 1);
        cx.close_card(&[]);
        cx.tell_secretly(character, Wording::note(format!("{} watches for an enemy to act", character.name())));
        Ok(())
    },
};

/// A moment at which someone can strike out of turn.
pub struct Opening<'a> {
    pub actor: CharacterId,
    pub title: &'a str,
    pub topic: Topic<'a>,
    /// The other ways of not attacking.
    pub declines: Vec<Choice>,
    /// The attacks that it allows.
    pub allows: fn(Strike) -> bool,
}

impl<'a> Opening<'a> {
    pub fn new(actor: CharacterId, title: &'a str, topic: Topic<'a>) -> Self {
        Self { actor, title, topic, declines: Vec::new(), allows: |_| true }
    }
}

/// Those who could interrupt a move, in initiative order, each with the steps at which they could.
pub struct Watch(Vec<(CharacterId, Vec<usize>)>);

pub enum Interruption {
    Attacked {
        hit: bool,
    },
    /// One of the ways of not attacking was chosen, or there was no attack to choose.
    Declined(Option<Key>),
}

/// Those on the other side who hold a Wait Action and can see `actor`, in initiative order.
pub fn waiters(cx: &Resolution, actor: &Character) -> Vec<CharacterId> {
    let state = cx.state();
    let Some(fight) = state.encounter_of(actor).filter(|_| state.token_of(actor).is_some_and(|token| !token.hidden))
    else {
        return Vec::new();
    };
    let is_waiting = |other: &Character| {
        other.pool(actions::WAITING) > 0
            && other.scene == actor.scene
            && other.opposes(actor)
            && actions::can_act(cx, other)
    };
    fight.characters().filter(|id| is_waiting(&state.characters[id])).collect()
}

/// The attacks worth stopping the game for, fists last. Throwing one's sword is not among them.
fn strikes<'a>(cx: &Resolution<'a>, waiter: &Character) -> Vec<Strike<'a>> {
    let is_worthwhile = |strike: &Strike| match strike.style {
        Style::Charge => false,
        Style::Throw => strike.weapon.damage.thrown.is_some(),
        _ => true,
    };
    let mut strikes = Strike::all(cx.catalogue, waiter);
    strikes.retain(|strike| is_worthwhile(strike) && strike.weapon.entry.id != BASH);
    strikes.sort_by_key(|strike| strike.weapon.bare_hands);
    strikes
}

impl Watch {
    pub fn along(cx: &Resolution, mover: &Character, route: &Route) -> Step<Self> {
        let token = cx.token(mover)?;
        let places: Vec<Footprint> =
            [token.footprint()].into_iter().chain(route.steps.iter().map(|step| step.place)).collect();
        let (mut watch, mut ground) = (Vec::new(), None);
        for id in waiters(cx, mover) {
            let waiter = cx.character(id);
            let (post, mut strikes) = (cx.token(&waiter)?.footprint(), strikes(cx, &waiter));
            // A move isn't stopped to offer a punch to someone who has better.
            let has_better = strikes.iter().any(|strike| !strike.weapon.bare_hands);
            strikes.retain(|strike| !(has_better && strike.weapon.bare_hands));
            let is_covered = |step: &usize| {
                let is_in_range = |distance| strikes.iter().any(|strike| strike.is_effective_at(&waiter, distance));
                cx.distance_from(mover, places[*step], &waiter).is_ok_and(is_in_range)
                    && cx.cover(post.centre, mover, places[*step]) < 100
            };
            let mut chances: Vec<_> = (0..places.len()).filter(is_covered).collect();
            chances.retain(|step| {
                *step == 0 || ground.get_or_insert_with(|| cx.known_ground(mover, &token)).can_stand(places[*step])
            });
            watch.push((id, chances));
        }
        Ok(Self(watch))
    }

    /// How many steps the mover takes before someone is asked.
    pub fn next_pause(&self) -> Option<usize> {
        self.0.iter().filter_map(|(_, chances)| chances.first().copied()).min()
    }

    /// Asks the first of those who could strike at this step.
    pub fn offer(&mut self, cx: &mut Resolution, mover: CharacterId, step: usize) -> Step<()> {
        let Some((waiter, chances)) = self.0.iter_mut().find(|(_, chances)| chances.first() == Some(&step)) else {
            return Ok(());
        };
        let mut declines = Vec::new();
        if chances.len() > 1 {
            declines.push(Choice::new("later", "A step later", icon("boot-prints")).saying("Ask again further on"));
        }
        if chances.len() > 2 {
            declines.push(
                Choice::new("last", "At the last moment", icon("sands-of-time")).saying("Ask again at the last chance"),
            );
        }
        let title = format!("{} is on the move", cx.character(mover).name());
        match interrupt(cx, *waiter, Opening { declines, ..Opening::new(mover, &title, habit::INTERRUPTING) })? {
            Interruption::Attacked { .. } => {}
            Interruption::Declined(choice) => match choice.as_deref() {
                None | Some("later") => drop(chances.remove(0)),
                Some("last") => drop(chances.drain(..chances.len() - 1)),
                Some(_) => chances.clear(),
            },
        }
        Ok(())
    }
}

/// Lets those on watch act first, in initiative order. Says whether there were any.
pub fn forestall(cx: &mut Resolution, actor: CharacterId, deed: &str) -> Step<bool> {
    let character = cx.character(actor);
    let mut watchers = if cx.state().has_turn(&character) { waiters(cx, &character) } else { Vec::new() };
    watchers.retain(|id| cx.character(*id).pool(WATCHING) > 0);
    let title = format!("{} is about to {deed}", character.name());
    for watcher in &watchers {
        interrupt(cx, *watcher, Opening::new(actor, &title, habit::FORESTALLING))?;
    }
    Ok(!watchers.is_empty())
}

/// A loaded bow meets a charge as it starts, and a spear as it arrives, with an Action of the coming turn.
/// Someone who holds a Wait Action is asked along the way instead.
pub fn counter_charge(cx: &mut Resolution, id: CharacterId, charger: CharacterId, has_arrived: bool) -> Step<()> {
    let defender = cx.character(id);
    let allows: fn(Strike) -> bool = match has_arrived {
        true => |strike| strike.style == Style::Melee && strike.weapon.range > Feet::HAND_TO_HAND,
        false => |strike| strike.style == Style::Shoot,
    };
    let is_able = defender.pool(WAITING) == 0 && defender.pool(ACTIONS) > 0 && !cx.state().has_turn(&defender);
    if !is_able || !strikes(cx, &defender).into_iter().any(allows) {
        return Ok(());
    }
    let borrow = |cx: &mut Resolution, from, to| {
        let moved = cx.drain(id, from, 1);
        cx.add_to_pool(id, to, moved);
    };
    borrow(cx, ACTIONS, WAITING);
    let title = format!("{} charges: counter it?", cx.character(charger).name());
    interrupt(cx, id, Opening { allows, ..Opening::new(charger, &title, habit::COUNTERING) })?;
    borrow(cx, WAITING, ACTIONS);
    Ok(())
}

/// Offers a waiter the attacks that they could make right now, and runs the one that they choose.
pub fn interrupt(cx: &mut Resolution, id: CharacterId, opening: Opening) -> Step<Interruption> {
    let Opening { actor, title, topic, declines, allows } = opening;
    let waiter = cx.character(id);
    let (mut choices, mut attacks) = (Vec::new(), Vec::new());
    let is_possible = waiter.pool(actions::WAITING) > 0 && cx.perceives(&waiter, &cx.character(actor));
    for strike in strikes(cx, &waiter).into_iter().filter(|strike| is_possible && allows(*strike)) {
        if strike.weapon.bare_hands && !attacks.is_empty() {
            break;
        }
        let offer = Deed::Strike(strike).offer(cx.catalogue, &waiter);
        for (suffix, variant, options) in
            [("", "1 Action", vec![]), ("/concentrated", "2 Actions, reroll", vec![actions::CONCENTRATED.into()])]
        {
            let act = Act { options, ..Act::new(id, &offer.id).at(actor) };
            let tried = cx.trial(|cx| attack::attack(cx, &waiter, &act, strike).map(drop))?;
            if let Some(forecast) = tried.forecast.filter(|_| tried.objections.is_empty()) {
                let choice = Choice::new(&format!("{}{suffix}", offer.id), &offer.label, offer.icon.clone())
                    .foreseeing(forecast);
                attacks.push((choice.id.clone(), strike, act));
                choices.push(Choice { variant: Some(variant.into()), ..choice });
            }
        }
    }
    // Someone on watch may have a spell or a move in mind.
    let leaves_free = topic == habit::FORESTALLING;
    if attacks.is_empty() && !(leaves_free && is_possible) {
        return Ok(Interruption::Declined(None));
    }
    choices.extend(declines);
    choices.push(Choice::new("pass", "Let it go", icon("open-palm")).saying("Keep the Action"));
    let (distance, always) = (cx.distance(&waiter, &cx.character(actor))?, choices[0].id.clone());
    let question =
        Question::to(id, title, choices).noted(format!("{distance} from {}, who can strike first", waiter.name()));
    let answer = cx.ask(Question { leaves_free, ..question.optional(topic, &always, "pass") })?;

    let Some((_, strike, act)) = attacks.into_iter().find(|(choice, ..)| *choice == answer.choice) else {
        return Ok(Interruption::Declined(Some(answer.choice)));
    };
    let (waiter, mut act) = (cx.character(id), Act { adjust: answer.adjust, ..act });
    act.options.extend((cx.character(actor).pool(harm::WANTED_ALIVE) > 0).then(|| KNOCKOUT.into()));
    if !cx.trial(|cx| attack::attack(cx, &waiter, &act, strike).map(drop))?.objections.is_empty() {
        return Ok(Interruption::Declined(None));
    }
    Ok(Interruption::Attacked { hit: attack::attack(cx, &waiter, &act, strike)? })
}
