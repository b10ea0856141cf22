//! Wait Actions that interrupt what someone else is doing.

use super::attack::{KNOCKOUT, attack};
use super::deed::Deed;
use super::strike::{Strike, Style};
use super::{actions, harm};
use crate::encounter::{Act, Choice, Question, Resolution, Route, Step};
use crate::geometry::Footprint;
use crate::ids::{CharacterId, Key, icon};
use crate::state::Character;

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
    let deeds = Deed::all(cx.catalogue, waiter).into_iter();
    let mut strikes: Vec<_> = deeds
        .filter_map(|deed| if let Deed::Strike(strike) = deed { Some(strike) } else { None })
        .filter(is_worthwhile)
        .collect();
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
        match interrupt(cx, *waiter, mover, &title, declines)? {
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

/// Offers a waiter the attacks that they could make on `actor` right now, and runs the one that they choose.
pub fn interrupt(
    cx: &mut Resolution,
    id: CharacterId,
    actor: CharacterId,
    title: &str,
    declines: Vec<Choice>,
) -> Step<Interruption> {
    let waiter = cx.character(id);
    let (mut choices, mut attacks) = (Vec::new(), Vec::new());
    let is_possible = waiter.pool(actions::WAITING) > 0 && cx.perceives(&waiter, &cx.character(actor));
    for strike in strikes(cx, &waiter).into_iter().filter(|_| is_possible) {
        if strike.weapon.bare_hands && !attacks.is_empty() {
            break;
        }
        let offer = Deed::Strike(strike).offer(cx.catalogue, &waiter);
        for (suffix, variant, options) in
            [("", "1 Action", vec![]), ("/concentrated", "2 Actions, reroll", vec![actions::CONCENTRATED.into()])]
        {
            let act = Act { options, ..Act::new(id, &offer.id).at(actor) };
            let tried = cx.trial(|cx| attack(cx, &waiter, &act, strike).map(drop))?;
            if let Some(forecast) = tried.forecast.filter(|_| tried.objections.is_empty()) {
                let choice = Choice::new(&format!("{}{suffix}", offer.id), &offer.label, offer.icon.clone())
                    .foreseeing(forecast);
                attacks.push((choice.id.clone(), strike, act));
                choices.push(Choice { variant: Some(variant.into()), ..choice });
            }
        }
    }
    if attacks.is_empty() {
        return Ok(Interruption::Declined(None));
    }
    choices.extend(declines);
    choices.push(Choice::new("pass", "Let it go", icon("open-palm")).saying("Keep the Wait Action"));
    let distance = cx.distance(&waiter, &cx.character(actor))?;
    let answer = cx.ask(
        Question::to(id, title, choices).noted(format!("{distance} from {}, who holds a Wait Action", waiter.name())),
    )?;

    let Some((_, strike, act)) = attacks.into_iter().find(|(choice, ..)| *choice == answer.choice) else {
        return Ok(Interruption::Declined(Some(answer.choice)));
    };
    let (waiter, mut act) = (cx.character(id), Act { adjust: answer.adjust, ..act });
    act.options.extend((cx.character(actor).pool(harm::WANTED_ALIVE) > 0).then(|| KNOCKOUT.into()));
    if !cx.trial(|cx| attack(cx, &waiter, &act, strike).map(drop))?.objections.is_empty() {
        return Ok(Interruption::Declined(None));
    }
    Ok(Interruption::Attacked { hit: attack(cx, &waiter, &act, strike)? })
}
