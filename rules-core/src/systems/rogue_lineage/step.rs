//! Short moves that cards give: teleports, pulls, sidesteps and pursuits.

use super::deed::Taken;
use super::fall::AIRBORNE;
use super::grants::Forbid;
use super::kit::Kit;
use super::travel::Way;
use super::{fall, movement, travel};
use crate::encounter::{Choice, Question, Resolution, Step, Topic, tell};
use crate::geometry::{Facing, Feet, Footprint, Pace, Point, Segment};
use crate::ids::{CharacterId, icon};
use crate::state::{Change, Character, Token};

/// A point in each direction of the compass, so many squares off along the longer axis.
pub fn compass(from: Point, squares: f64) -> [Point; 8] {
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
        .map(|(x, y)| from + Point(x.into(), y.into()) * squares)
}

/// The free places next to someone, for another to stand in, nearest to that other first.
fn beside(cx: &Resolution, host: &Token, guest: &Character, token: &Token) -> Vec<Point> {
    let ground = cx.ground(guest, token, |other, _| !other.hidden);
    let places =
        compass(host.at, f64::from(host.width + token.width) / 2.0).map(|at| ground.grid.snap(at, token.width));
    let is_free = |place: &Footprint| ground.can_stand(*place) && !(ground.is_walled)(Segment(host.at, place.centre));
    let mut free: Vec<_> = places.into_iter().filter(is_free).map(|place| place.centre).collect();
    free.sort_by(|a, b| (*a - token.at).length().total_cmp(&(*b - token.at).length()));
    free.dedup();
    free
}

pub fn has_room(cx: &Resolution, host: &Character) -> bool {
    cx.is_mapless(host) || cx.token(host).is_ok_and(|token| !beside(cx, &token, host, &token).is_empty())
}

fn put(cx: &mut Resolution, id: CharacterId, at: Point) -> Step<()> {
    let Ok(token) = cx.token(&cx.character(id)) else { return Ok(()) };
    cx.emit(Change::TokenMoved(id, at, token.facing));
    fall::arrive(cx, id, token.at)
}

fn tokens(cx: &Resolution, ids: [CharacterId; 2]) -> Option<[Token; 2]> {
    let [a, b] = ids.map(|id| cx.token(&cx.character(id)).ok());
    Some([a?, b?]).filter(|[a, b]| a.scene == b.scene && !cx.is_mapless(&cx.character(a.id)))
}

/// To the place that was aimed at, or next to the target, and onto whatever ground is there.
pub fn teleport(cx: &mut Resolution, taken: &Taken) -> Step<()> {
    let user = cx.character(taken.user);
    let Some([token, host]) = tokens(cx, [user.id, taken.other.unwrap_or(user.id)]) else { return Ok(()) };
    let spot = taken.places.first().and_then(|at| cx.settled(&user, Token { at: *at, ..token }, 0).ok());
    let Some(at) = spot.map(|there| there.at).or_else(|| beside(cx, &host, &user, &token).first().copied()) else {
        tell::note(cx, &[user.id], "There is no room there".into());
        return Ok(());
    };
    let elevation = if host.id == user.id { Feet(fall::footing(cx, &user, at).height) } else { host.elevation };
    cx.end_effect(user.id, AIRBORNE);
    cx.emit(Change::TokenPlaced(Token { at, elevation, noticed: false, ..token }));
    fall::arrive(cx, user.id, at)
}

/// To a place that the puller picks beside them, unless the victim's cards hold them back.
pub fn pull(cx: &mut Resolution, puller: CharacterId, id: CharacterId) -> Step<()> {
    let braced = Feet(fall::brace(cx, id)?);
    let (Some([host, token]), victim) = (tokens(cx, [puller, id]), cx.character(id)) else { return Ok(()) };
    if braced > Feet(0) {
        let pulled = cx.distance(&cx.character(puller), &victim)? - Feet::HAND_TO_HAND - braced;
        if pulled > Feet(0) {
            cx.shove(&victim, token.at + (token.at - host.at), pulled)?;
        }
        return fall::arrive(cx, id, token.at);
    }
    let places = beside(cx, &host, &victim, &token);
    let labels = places.iter().map(|at| Facing::bearing(host.at, *at).into()).collect();
    let Some(index) = cx.pick(puller, &format!("On which side does {} land?", victim.name()), labels)? else {
        return Ok(());
    };
    tell::note(cx, &[puller, id], format!("{} is pulled in", victim.name()));
    put(cx, id, places[index])
}

/// In a straight line that they pick, or not at all.
pub fn sidestep(cx: &mut Resolution, id: CharacterId, length: Feet) -> Step<()> {
    let mover = cx.character(id);
    let Some([token, _]) = tokens(cx, [id, id]).filter(|_| !Kit::of(cx.catalogue, &mover).forbids(Forbid::Moving))
    else {
        return Ok(());
    };
    tell::note(cx, &[id], format!("{} has room to step away", mover.name()));
    let ends = compass(token.at, cx.grid(&mover).squares(length));
    let ways = Facing::COMPASS.iter().map(|way| Choice::new(&way.to_lowercase(), "Step away", icon("boot-prints")));
    let ways = ways.zip(Facing::COMPASS).map(|(choice, way)| Choice { variant: Some(way.into()), ..choice });
    let choices = [Choice::new("stay", "Stay", icon("open-palm"))].into_iter().chain(ways).collect();
    let answer = cx.ask(Question::to(id, format!("{} can step {length}", mover.name()), choices).optional(
        SIDESTEPPING,
        "stay",
        "stay",
    ))?;
    let way = Facing::COMPASS.iter().position(|way| way.eq_ignore_ascii_case(&answer.choice));
    let Some(end) = way.map(|way| ends[way]).filter(|_| cx.token(&mover).is_ok_and(|now| now.at == token.at)) else {
        return Ok(());
    };
    let ground = cx.ground(&mover, &token, |_, _| false);
    let steps = ground.straight(token.footprint(), ground.grid.snap(end, token.width).centre);
    drop(ground);
    travel::go(cx, id, &steps, Way { is_sly: true, ..Way::default() }).map(drop)
}

pub const SIDESTEPPING: Topic = Topic::new("sidestep", "Stay put when a Dodge lets me step away");

pub fn approach(cx: &mut Resolution, id: CharacterId, other: CharacterId, length: Feet) -> Step<()> {
    let Some([_, goal]) = tokens(cx, [id, other]) else { return Ok(()) };
    let pace = cx.grid(&cx.character(id)).pace(length);
    walk_toward(cx, id, goal.footprint(), pace, Way { is_sly: true, ..Way::default() })
}

/// As near to a place as `most` gets them, stopping once they are next to whoever is there.
pub fn walk_toward(cx: &mut Resolution, id: CharacterId, goal: Footprint, most: Pace, way: Way) -> Step<()> {
    let mover = cx.character(id);
    let steps = cx.steps_toward(&mover, goal, most);
    if !steps.is_empty() {
        travel::go(cx, id, &steps, way)?;
        movement::spend(cx, id, 0);
    }
    Ok(())
}
