//! Who is near whom: in range, in reach, about to be left behind, or worth walking to.

use std::sync::Arc;

use super::{Objection, Resolution, Step};
use crate::geometry::{Blocks, Feet, Footprint, Pace, Segment, Stride};
use crate::ids::CharacterId;
use crate::state::{Character, Token};

impl Resolution<'_> {
    /// Those in play within a range of a place on someone's map, nearest first.
    pub fn near(&self, on: &Character, from: Footprint, range: Feet, through_walls: bool) -> Vec<Arc<Character>> {
        let (stage, grid) = (self.stage(on), self.grid(on));
        let is_open =
            |token: &&Token| through_walls || !stage.is_blocked(Blocks::Sight, Segment(from.centre, token.at));
        let distance = |token: &Token| grid.distance(from, token.footprint(), Feet(0));
        let is_near = |token: &&Token| !token.hidden && (stage.scene.mapless || distance(token) <= range);
        let mut tokens: Vec<_> = stage.tokens.iter().filter(is_near).filter(is_open).collect();
        tokens.sort_by_key(|token| distance(token));
        tokens.iter().map(|token| self.character(token.id)).collect()
    }

    /// The others whom no wall parts from someone, within a range. With no map, that is everyone.
    pub fn around(&self, centre: &Character, range: Feet) -> Vec<Arc<Character>> {
        let mut near =
            self.token(centre).map(|token| self.near(centre, token.footprint(), range, false)).unwrap_or_default();
        near.retain(|other| other.id != centre.id);
        near
    }

    /// Objects to a target that is too far, or behind a wall. Says how far it is.
    pub fn check_reach(&mut self, actor: &Character, target: &Character, range: Feet) -> Step<Feet> {
        let (from, to, distance) = (self.token(actor)?, self.token(target)?, self.distance(actor, target)?);
        self.require(self.cover(from.at, target, to.footprint()) < 100, || Objection::NoLineOfSight(target.name()));
        self.require(distance <= range, || Objection::OutOfReach(target.name(), distance, range));
        Ok(distance)
    }

    /// The first step that leaves someone's side who is `ready` for it, and who that is.
    pub fn first_left(
        &self,
        mover: &Character,
        steps: &[Stride],
        ready: impl Fn(&Character) -> bool,
    ) -> Option<(usize, CharacterId)> {
        let (token, grid) =
            (self.token(mover).ok().filter(|token| !token.hidden && mover.encounter.is_some())?, self.grid(mover));
        let is_beside = |other: &Token, place| {
            grid.touches(other.footprint(), place) && (other.elevation - token.elevation).0.abs() <= 5
        };
        let starts = [token.footprint()].into_iter().chain(steps.iter().map(|step| step.place));
        starts.zip(steps).enumerate().find_map(|(index, (from, to))| {
            let is_left = |other: &&Token| {
                !other.hidden && other.id != mover.id && is_beside(other, from) && !is_beside(other, to.place)
            };
            let can_strike =
                |other: &&Token| ready(&self.character(other.id)) && self.cover(other.at, mover, from) < 100;
            Some((index, self.stage(mover).tokens.iter().filter(is_left).find(can_strike)?.id))
        })
    }

    /// Walks up to where something will happen. Says how many steps that was, and whether they got there, or as near as
    /// a crowd lets them.
    pub fn walk_up_to(&mut self, mover: &Character, steps: &[Stride], forced: bool) -> Step<(usize, bool)> {
        let token = self.token(mover)?;
        let is_crowded = steps.last().is_some_and(|end| !self.ground(mover, &token, |_, _| true).can_stand(end.place));
        let walked = self.walk(mover, steps, forced)?;
        Ok((walked, walked == steps.len() || is_crowded))
    }

    /// The way to as near a place as `most` gets them, which ends once they are next to whoever is there.
    pub fn steps_toward(&self, mover: &Character, goal: Footprint, most: Pace) -> Vec<Stride> {
        let Some(token) = self.token(mover).ok().filter(|_| !self.is_mapless(mover)) else { return Vec::new() };
        let ground = self.ground(mover, &token, |other, _| !other.hidden);
        let is_taken = !ground.can_stand(goal);
        let gap = |place: Footprint| {
            if is_taken && ground.grid.touches(place, goal) {
                0
            } else {
                ((place.centre - goal.centre).length() * 100.0) as i32
            }
        };
        let nearest = ground.reach(token.footprint(), most).min_by_key(|stride| gap(stride.place));
        let end = nearest.filter(|stride| gap(stride.place) < gap(token.footprint()));
        end.and_then(|end| ground.path(token.footprint(), end.place.centre)).unwrap_or_default()
    }
}
