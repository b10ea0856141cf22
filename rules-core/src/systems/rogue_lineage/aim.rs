//! Whom and where a use reaches.

use schemars::JsonSchema;
use serde::Deserialize;

use super::grants::Forbid;
use super::health::{DEAD, UNCONSCIOUS};
use super::kit::Kit;
use super::movement::Gait;
use super::scores::MONSTER;
use super::usage::{Power, Use};
use super::{fall, health, movement};
use crate::encounter::{Act, Area, Choice, Objection, Question, Resolution, Step, Values, tell};
use crate::geometry::{Feet, Footprint, Point, Segment, Shape};
use crate::ids::{CharacterId, Key, icon};
use crate::state::{Character, Token};

pub const PLACES: &str = "places";
pub const SPARED: &str = "spared";
/// The side of the square that a spell's several places must fit in.
const PLOT: Feet = Feet(20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Aiming {
    #[default]
    Oneself,
    One,
    /// Everyone else within its range.
    Around,
    Area,
    /// A place in its range, and whoever stands there.
    Spot,
    /// Up to `most` places in front of its user.
    Places,
    /// Whoever stands in the way of a run, a dash or a sprint.
    Rush(Gait),
    /// Whoever its effect is aimed at.
    Marked,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Whom {
    #[default]
    Others,
    /// The user too, and it does no harm.
    Anyone,
    /// Enemies, but for any whom the user spares.
    Foes,
    /// The user, and their side.
    Allies,
    /// Those who can see.
    Watchers,
    Humanoid,
    /// These two are living humanoids. The second can also agree to it.
    Unconscious,
    Helpless,
    /// Within the hour.
    Dead,
    /// Whom the user has noted under this state.
    Noted(Key),
}

#[derive(Default)]
pub struct Aimed {
    pub places: Vec<Point>,
    pub shape: Option<Shape>,
    pub targets: Vec<CharacterId>,
}

/// How far apart two are, if both are on one map.
pub fn apart(cx: &Resolution, a: &Character, b: &Character) -> Option<Feet> {
    cx.distance(a, b).ok().filter(|_| !cx.is_mapless(a) && a.scene == b.scene)
}

/// Objects to a target that is too far, behind a wall or unseen. Says how far it is.
pub fn check_target(cx: &mut Resolution, kit: &Kit, user: &Character, target: &Character, range: Feet) -> Step<Feet> {
    let (to, distance) = (cx.token(target)?, cx.check_reach(user, target, range)?);
    let is_lost = (to.senses.invisible && user.id != target.id && !cx.perceives(user, target))
        || (distance > Feet::HAND_TO_HAND && kit.forbids(Forbid::Seeing));
    cx.require(!is_lost, || format!("{} doesn't know where {} is.", user.name(), target.name()));
    Ok(distance)
}

impl Whom {
    /// What someone would have to be, if they aren't.
    fn excludes(&self, cx: &Resolution, user: &Character, other: &Character) -> Option<&'static str> {
        let (is_other, is_humanoid) = (other.id != user.id, other.number(MONSTER) == 0);
        let (fits, words) = match self {
            Self::Dead => (health::is_freshly_dead(cx, other), "dead for an hour at most"),
            _ if other.has(DEAD) => (false, "alive"),
            Self::Others => (is_other, "someone else"),
            Self::Anyone => (true, ""),
            Self::Foes => (other.opposes(user), "an enemy"),
            Self::Allies => (!other.opposes(user) && !health::is_down(other), "an ally"),
            Self::Watchers => (is_other && !Kit::of(cx.catalogue, other).forbids(Forbid::Seeing), "able to see"),
            Self::Humanoid | Self::Helpless => (is_other && is_humanoid, "another humanoid"),
            Self::Unconscious => (is_humanoid && other.has(UNCONSCIOUS), "an unconscious humanoid"),
            Self::Noted(state) => (
                user.effects.iter().any(|effect| effect.entry == *state && effect.target == Some(other.id)),
                "someone just struck in passing",
            ),
        };
        (!fits).then_some(words)
    }
}

/// Checks an act's aim. Nothing here depends on what its player can't know.
pub fn check(cx: &mut Resolution, kit: &Kit, user: &Character, usage: &Use, act: &Act) -> Step<Aimed> {
    let (token, grid) = (cx.token(user)?, cx.grid(user).clone());
    let places: Vec<_> = match usage.aim {
        Aiming::One => {
            let target = cx.target(act)?;
            if let Some(kind) = usage.whom.excludes(cx, user, &target) {
                cx.object(format_args!("The target must be {kind}."));
            }
            if !matches!(usage.whom, Whom::Noted(_)) {
                check_target(cx, kit, user, &target, usage.range)?;
            }
            return Ok(Aimed { targets: vec![target.id], ..Aimed::default() });
        }
        Aiming::Rush(gait) => {
            movement::check_gait(cx, kit, user, gait);
            vec![movement::destination(cx, user, act)?]
        }
        _ if cx.is_mapless(user) => Vec::new(),
        Aiming::Area | Aiming::Spot => vec![movement::destination(cx, user, act)?],
        Aiming::Places => act.values.points(PLACES).iter().map(|point| grid.snap(*point, 1).centre).collect(),
        _ => Vec::new(),
    };
    let is_direction = matches!(usage.aim, Aiming::Rush(_)) || usage.area.as_ref().is_some_and(Area::is_from_caster);
    for place in places.iter().filter(|_| !is_direction) {
        let distance = grid.distance(token.footprint(), Footprint { centre: *place, width: 1 }, Feet(0));
        cx.require(distance <= usage.range, || Objection::OutOfReach("That place", distance, usage.range));
        let ground = cx.known_ground(user, &token);
        let is_open = (ground.is_known)(*place)
            && !(ground.is_walled)(Segment(token.at, *place))
            && ground.holds(token.footprint().at(*place));
        drop(ground);
        cx.require(is_open, || Objection::NoLineOfSight("that place"));
    }
    if usage.aim == Aiming::Places && !places.is_empty() {
        let (low, high) = Point::bounds(places.iter().copied());
        let is_around = (low.0..=high.0).contains(&token.at.0) && (low.1..=high.1).contains(&token.at.1);
        let fits = (high.0 - low.0).max(high.1 - low.1) < grid.squares(PLOT) && !is_around;
        let is_level =
            |at: &Point| (fall::footing(cx, user, *at).height - token.elevation.0).abs() <= Feet::HAND_TO_HAND.0;
        cx.require(places.iter().all(is_level), || {
            format!("The places must be level with {}, within 5 ft.", user.name())
        });
        cx.require(fits, || format!("The places must all lie in one square of {PLOT}, in front of {}.", user.name()));
    }
    let shape = usage.area.as_ref().zip(places.first()).map(|(area, to)| area.place(&grid, token.at, *to, false).shape);
    Ok(Aimed { places, shape, targets: Vec::new() })
}

/// Those whom an area catches.
pub fn gather(
    cx: &mut Resolution,
    user: &Character,
    power: Power,
    places: &[Point],
    values: &Values,
) -> Step<Vec<CharacterId>> {
    let token = cx.token(user)?;
    let mut caught = match (power.aim, &power.usage.area, places) {
        (Aiming::Oneself | Aiming::One | Aiming::Rush(_), ..) => Vec::new(),
        _ if power.does.is_empty() && !power.strikes => Vec::new(),
        (Aiming::Marked, ..) => {
            let marked = user.effect(&power.held.entry.id).and_then(|effect| effect.target).map(|id| cx.character(id));
            marked.into_iter().filter(|marked| !marked.deleted && !health::is_down(marked)).collect()
        }
        (Aiming::Around, ..) if power.whom == Whom::Allies => cx.near(user, token.footprint(), power.range, true),
        _ if cx.is_mapless(user) => cx.caught_in_words(power.name())?,
        (Aiming::Around, ..) => cx.near(user, token.footprint(), power.range, false),
        (_, Some(area), [to, ..]) => {
            let caught = area.place(cx.grid(user), token.at, *to, false).caught(cx, user);
            caught.into_iter().filter(|one| one.id != user.id || !area.is_from_caster()).collect()
        }
        _ => {
            let is_there = |token: &&Token| {
                !token.hidden
                    && places
                        .iter()
                        .any(|at| cx.grid(user).overlaps(token.footprint(), Footprint { centre: *at, width: 1 }))
            };
            cx.stage(user).tokens.iter().filter(is_there).map(|token| cx.character(token.id)).collect()
        }
    };
    let spared = values.characters(SPARED);
    caught.retain(|other| {
        let is_in_own_blast = other.id == user.id && power.aim != Aiming::Around;
        (is_in_own_blast || power.whom.excludes(cx, user, other).is_none())
            && !spared.contains(&other.id)
            && power.spares.as_ref().is_none_or(|effect| !other.has(effect))
    });
    let most = power.most.filter(|_| power.whom == Whom::Allies).unwrap_or(usize::MAX);
    Ok(caught.iter().map(|one| one.id).take(most).collect())
}

/// Those of them who are unconscious, or who agree to it.
pub fn willing(cx: &mut Resolution, targets: &[CharacterId], deed: &str) -> Step<Vec<CharacterId>> {
    let (mut helpless, awake): (Vec<_>, Vec<_>) = targets.iter().partition(|id| health::is_down(&cx.character(**id)));
    let choices =
        vec![Choice::new("refuse", "Refuse", icon("cancel")), Choice::new("agree", "Let them", icon("check-mark"))];
    let ask = |id: &CharacterId| {
        Question::to(*id, format!("{deed}: is {} willing?", cx.character(*id).name()), choices.clone())
            .openly("to agree")
    };
    let questions: Vec<_> = awake.iter().map(ask).collect();
    for (id, answer) in awake.into_iter().zip(cx.ask_all(&questions)?) {
        match answer.choice == "agree" {
            true => helpless.push(id),
            false => tell::note(cx, &[id], format!("{} is not willing", cx.character(id).name())),
        }
    }
    Ok(helpless)
}
