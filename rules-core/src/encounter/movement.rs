//! Moving tokens. A route is planned on what the mover's player knows, and walked on what is really there.

use std::sync::Arc;

use super::{Act, Halt, Objection, Resolution, Step};
use crate::geometry::{
    Bitmap, Blocks, Facing, Feet, Footprint, Grid, GridKind, Ground, Occupancy, Pace, Point, Segment, Stride,
};
use crate::ids::CharacterId;
use crate::log::{Audience, Wording};
use crate::refusal::{Refusal, within};
use crate::state::{Change, Character, DoorState, Mark, Member, Purpose, Role, State, Token};

/// The half diagonal that a turn's earlier moves left unpaid.
pub(super) const CARRIED: &str = "half-diagonal";
const WAYPOINT_LIMIT: usize = 20;

pub struct Route {
    /// The places after the start.
    pub steps: Vec<Stride>,
    /// It goes through walls or enemies, which only the GM can allow.
    pub forced: bool,
}

impl Route {
    /// The cost of its first steps.
    pub fn cost(&self, steps: usize) -> Pace {
        self.steps[..steps].last().map_or(0, |step| step.cost)
    }
}

impl Resolution<'_> {
    /// The ground as the acting member knows it.
    pub fn known_ground(&self, mover: &Character, token: &Token) -> Ground<'_> {
        let (state, stage) = (self.state(), &self.state().scenes[&token.scene]);
        let vision = state.vision(self.by);
        let seen = vision.clone();
        let ground = self.ground(mover, token, move |other, character| {
            self.by.controls(character) || state.spots(self.by, seen.as_deref(), other)
        });
        let Some(vision) = vision else { return ground };
        let remembered = vision.clone();
        let is_walled = move |way: Segment| {
            let is_open = |id| remembered.doors.iter().any(|door| door.id == id && door.state == DoorState::Open);
            let just_before = |along: f64| way.at(along - 0.05 / way.length());
            stage
                .barriers()
                .stop(Blocks::Movement, way, &is_open)
                .is_some_and(|along| remembered.explored.contains(just_before(along)))
        };
        Ground {
            is_walled: Box::new(is_walled),
            is_known: Box::new(move |point| vision.explored.contains(point)),
            ..ground
        }
    }

    /// The ground as it is, with the tokens that count. Who a token is gets looked up only when a step meets it.
    pub fn ground<'s>(
        &'s self,
        mover: &Character,
        token: &Token,
        counts: impl Fn(&Token, &Character) -> bool + 's,
    ) -> Ground<'s> {
        let (state, stage) = (self.state(), &self.state().scenes[&token.scene]);
        let is_difficult = |mark: &&Arc<Mark>| {
            token.elevation <= Feet(0)
                && ((mark.purpose == Purpose::Terrain && !self.system.is_surefooted(self.catalogue, mover))
                    || mark.patch.as_ref().is_some_and(|patch| patch.difficult))
        };
        let is_level = |other: &&Token| (other.elevation - token.elevation).0.abs() <= Feet::HAND_TO_HAND.0;
        let others = stage.tokens.iter().filter(|other| other.id != mover.id).filter(is_level);
        let others: Vec<_> = others.map(|other| (other.footprint(), other)).collect();
        let walker = state.characters.get(&mover.id).cloned().unwrap_or_else(|| Arc::new(mover.clone()));
        let stance = move |other: &Token| {
            let character = &state.characters[&other.id];
            let bars_the_way = || {
                character.opposes(&walker)
                    && !self.table().is_down(character)
                    && !self.system.slips_past(self.catalogue, &walker, character)
            };
            counts(other, character).then(|| if bars_the_way() { Occupancy::Blocked } else { Occupancy::Crowded })
        };
        let occupancy = move |place| {
            let met = others.iter().filter(|(footprint, _)| stage.scene.grid.overlaps(*footprint, place));
            met.filter_map(|(_, other)| stance(other)).max().unwrap_or(Occupancy::Free)
        };
        Ground {
            grid: &stage.scene.grid,
            size: stage.scene.size(),
            occupancy: Box::new(occupancy),
            difficult: stage.layout.marks.values().filter(is_difficult).map(|mark| &mark.shape).collect(),
            is_walled: Box::new(|way| stage.is_blocked(Blocks::Movement, way)),
            is_known: Box::new(|_| true),
        }
    }

    /// The way to an act's `to`, by its waypoints. Without one, a trial ends here.
    pub fn route(&mut self, mover: &Character, act: &Act) -> Step<Route> {
        let token = self.token(mover)?;
        self.require(!token.locked, || Objection::Locked(mover.name()));
        let end = act.to.ok_or(Halt::Foreseen(None))?;
        within("The number of waypoints", act.via.len(), 0..=WAYPOINT_LIMIT)?;
        let ground = self.known_ground(mover, &token);
        let mut route = Route { steps: Vec::new(), forced: false };
        for to in act.via.iter().chain([&end]).map(|point| ground.grid.snap(*point, token.width)) {
            if !ground.holds(to) {
                return Err(Refusal::invalid("That is off the map.").into());
            }
            let Stride { place: from, cost } =
                route.steps.last().copied().unwrap_or(Stride { place: token.footprint(), cost: 0 });
            let path = ground.path(from, to.centre);
            route.forced |= path.is_none();
            let leg = path.unwrap_or_else(|| ground.straight(from, to.centre));
            route.steps.extend(leg.into_iter().map(|step| Stride { cost: cost + step.cost, ..step }));
        }
        match route.steps.last() {
            None => return Err(Refusal::Invalid(format!("{} is already there.", mover.name())).into()),
            Some(last) if !ground.can_stand(last.place) => {
                return Err(Refusal::invalid("Someone is standing there. Pick a free square.").into());
            }
            Some(_) => drop(ground),
        }
        self.require(!route.forced, || Objection::NoWay(mover.name()));
        Ok(route)
    }

    /// A route and its price, with an objection if that is more than is `left`. Having none left is the caller's to object to.
    pub fn route_within(&mut self, mover: &Character, act: &Act, left: Option<Pace>) -> Step<(Route, Pace)> {
        let route = self.route(mover, act)?;
        let (length, grid) = (self.price(mover, route.cost(route.steps.len())), self.grid(mover));
        if let Some(left) = left.filter(|left| (1..length).contains(left)) {
            self.object(Objection::TooFar(mover.name(), grid.words(length), grid.words(left)));
        }
        Ok((route, length))
    }

    /// What a path's cost takes from a mover, given the diagonals of their turn so far.
    pub fn price(&self, mover: &Character, cost: Pace) -> Pace {
        self.grid(mover).paid(cost, mover.pool(CARRIED)).0
    }

    /// As [`Self::price`], for a path that has been walked.
    pub fn pay_for_path(&mut self, mover: &Character, cost: Pace) -> Pace {
        let (paid, carried) = self.grid(mover).paid(cost, mover.pool(CARRIED));
        self.set_pool(mover.id, CARRIED, if self.state().has_turn(mover) { carried } else { 0 });
        paid
    }

    /// Walks as many of `steps` as are clear, turning the way it goes and seeing all that it passes. Says how many.
    pub fn walk(&mut self, mover: &Character, steps: &[Stride], forced: bool) -> Step<usize> {
        let token = self.token(mover)?;
        let clear = self.clear_steps(mover, &token, steps, forced);
        let (halt, why) = self.first_halt(mover, &token, &steps[..clear]).unzip();
        let walked = halt.map_or(clear, |halt| self.clear_steps(mover, &token, &steps[..halt], forced));
        if let Some((end, passed)) = steps[..walked].split_last() {
            self.glance_along(&token, passed);
            let before = passed.last().map_or(token.at, |step| step.place.centre);
            self.emit(Change::TokenMoved(mover.id, end.place.centre, Facing::toward(before, end.place.centre)));
        }
        if let Some(why) = why {
            self.write([(Audience::GMS, Wording::note(format!("{} {why}, and stops", mover.name())))]);
        }
        Ok(walked)
    }

    /// After how many steps a player's token enters a hidden zone or first sees an enemy, and which.
    fn first_halt(&self, mover: &Character, token: &Token, steps: &[Stride]) -> Option<(usize, String)> {
        let player = Member::new(mover.profile.owner?, Role::Player);
        let (state, stage) = (self.state(), &self.state().scenes[&token.scene]);
        let zones = || {
            stage.layout.marks.values().filter(|mark| mark.purpose == Purpose::Zone && !mark.shape.contains(token.at))
        };
        let is_unmet = |other: &&Token| {
            let enemy = &state.characters[&other.id];
            enemy.opposes(mover)
                && !self.table().is_down(enemy)
                && (mover.encounter.is_none() || enemy.encounter != mover.encounter)
                && !state.sees(player, other)
        };
        let unmet: Vec<_> = stage
            .tokens
            .iter()
            .filter(|other| state.settings.stop_at_first_sight && !other.hidden)
            .filter(is_unmet)
            .collect();
        steps.iter().zip(1..).find_map(|(step, count)| {
            if let Some(zone) = zones().find(|zone| zone.shape.contains(step.place.centre)) {
                return Some((
                    count,
                    format!("enters {}", if zone.text.is_empty() { "a hidden zone" } else { &zone.text }),
                ));
            }
            let there = (!unmet.is_empty()).then(|| standing_at(state, token, step))?;
            unmet
                .iter()
                .find(|other| there.sees(player, other))
                .map(|seen| (count, format!("sees {}", state.characters[&seen.id].name())))
        })
    }

    fn glance_along(&mut self, token: &Token, passed: &[Stride]) {
        let state = self.state();
        let watchers =
            state.audience().filter(|viewer| state.is_eye(*viewer, token) && state.vision(*viewer).is_some());
        let mut glimpses: Vec<_> = watchers
            .filter(|viewer| state.stage_of(*viewer).is_some_and(|stage| stage.scene.id == token.scene))
            .map(|viewer| (viewer, Bitmap::default()))
            .collect();
        for step in passed.iter().take(if glimpses.is_empty() { 0 } else { usize::MAX }) {
            let there = standing_at(state, token, step);
            glimpses
                .iter_mut()
                .for_each(|(viewer, seen)| there.vision(*viewer).iter().for_each(|vision| seen.add(&vision.shown)));
        }
        for (viewer, seen) in glimpses {
            self.remember(viewer, &seen);
        }
    }

    /// Shoves someone straight away from a point, as far as there is room. Says how far that was.
    pub fn shove(&mut self, victim: &Character, from: Point, distance: Feet) -> Step<Feet> {
        let (token, grid) = (self.token(victim)?, self.grid(victim).clone());
        if self.is_mapless(victim) {
            return Ok(distance);
        }
        let step = grid.snap(token.at + (token.at - from).unit() * 1.25, token.width).centre - token.at;
        let step = if grid.kind == GridKind::None { step.unit() } else { step };
        let place = |count: i32| Footprint { centre: (token.at + step * f64::from(count)).tidy(), width: token.width };
        let steps: Vec<_> = (1..=(grid.pace(distance) / Grid::SQUARE).clamp(1, 20))
            .map(|count| Stride { place: place(count), cost: count * Grid::SQUARE })
            .collect();
        let Some(end) = steps[..self.clear_steps(victim, &token, &steps, false)].last() else { return Ok(Feet(0)) };
        self.emit(Change::TokenMoved(victim.id, end.place.centre, token.facing));
        Ok(grid.feet(end.cost))
    }

    fn clear_steps(&self, mover: &Character, token: &Token, steps: &[Stride], forced: bool) -> usize {
        let ground = self.ground(mover, token, |_, _| true);
        let open = if forced { steps.len() } else { ground.open_steps(token.at, steps) };
        steps[..open].iter().rposition(|step| ground.can_stand(step.place)).map_or(0, |last| last + 1)
    }

    pub fn face(&mut self, id: CharacterId, toward: Point) -> Step<()> {
        let token = self.token(&self.character(id))?;
        let facing = Facing::toward(token.at, toward);
        if toward != token.at && facing != token.facing {
            self.emit(Change::TokenMoved(id, token.at, facing));
        }
        Ok(())
    }
}

fn standing_at(state: &State, token: &Token, step: &Stride) -> State {
    let mut there = state.clone();
    there.apply(&Change::TokenMoved(token.id, step.place.centre, token.facing));
    there
}
