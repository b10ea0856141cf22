//! What the rules ask of the map (distance, line of sight and cover), and what play does to who knows what.

use super::{Halt, Resolution, Step};
use crate::geometry::{Bitmap, Blocks, Feet, Footprint, Grid, Point, Segment};
use crate::state::{Change, Character, CharacterChange, Member, Profile, Role, Senses, Token};

/// How many lines are drawn across a target to find its cover. Odd, so that none is exactly half hidden.
const COVER_LINES: i32 = 11;

impl Resolution<'_> {
    pub fn grid(&self, character: &Character) -> &Grid {
        &self.stage(character).scene.grid
    }

    pub fn is_mapless(&self, character: &Character) -> bool {
        self.stage(character).scene.mapless
    }

    pub fn distance(&self, a: &Character, b: &Character) -> Step<Feet> {
        self.distance_from(a, self.token(a)?.footprint(), b)
    }

    /// With `a` at a place. With no map, it is the range that was asked for, and a trial that has none ends here.
    pub fn distance_from(&self, a: &Character, place: Footprint, b: &Character) -> Step<Feet> {
        let (from, to) = (self.token(a)?, self.token(b)?);
        match self.is_mapless(a) {
            _ if a.id == b.id => Ok(Feet(0)),
            _ if from.scene != to.scene => Ok(Feet(i32::MAX / 2)),
            true => self.range.ok_or(Halt::Foreseen(None)),
            false => Ok(self.grid(a).distance(place, to.footprint(), to.elevation - from.elevation)),
        }
    }

    /// How much of someone's width walls hide from a point, in hundredths. At 100 there is no line of sight.
    pub fn cover(&self, from: Point, target: &Character, place: Footprint) -> i32 {
        let stage = self.stage(target);
        if stage.barriers().is_empty() {
            return 0;
        }
        let across = (place.centre - from).unit().turned() * (f64::from(place.width) - 0.2);
        let spots =
            (0..COVER_LINES).map(|line| place.centre + across * (f64::from(line) / f64::from(COVER_LINES - 1) - 0.5));
        spots.filter(|spot| stage.is_blocked(Blocks::Sight, Segment(from, *spot))).count() as i32 * 100 / COVER_LINES
    }

    /// Whether whoever plays `watcher` sees `other`. An NPC sees whatever isn't hidden or invisible.
    pub fn perceives(&self, watcher: &Character, other: &Character) -> bool {
        let is_seen = |token: &Token| {
            let is_plain = || {
                !token.senses.invisible
                    || token.noticed
                    || self.state().token_of(watcher).is_some_and(|eye| eye.detects(token))
            };
            watcher
                .profile
                .owner
                .map_or_else(is_plain, |owner| self.state().sees(Member::new(owner, Role::Player), token))
        };
        self.state()
            .token_of(other)
            .is_some_and(|token| !token.hidden && other.scene == watcher.scene && is_seen(token))
    }

    /// Reveals whoever turns on someone that a player knows of. Says whether a player does.
    pub fn reveal_to(&mut self, aggressor: &Character, target: &Character) -> Step<bool> {
        let is_seen = self.state().audience().any(|viewer| self.state().knows(viewer, target));
        if is_seen {
            self.reveal(aggressor)?;
        }
        if is_seen && !self.perceives(target, aggressor) {
            self.emit(Change::TokenPlaced(Token { noticed: true, ..self.token(aggressor)? }));
        }
        Ok(is_seen)
    }

    pub fn set_senses(&mut self, character: &Character, senses: Senses) {
        if let Some(token) = self.token(character).ok().filter(|token| token.senses != senses) {
            self.emit(Change::TokenPlaced(Token { senses, noticed: token.noticed && token.senses.invisible, ..token }));
        }
    }

    /// Stops hiding a token, under a name that no one else there has.
    pub fn reveal(&mut self, character: &Character) -> Step<()> {
        let token = self.token(character)?;
        if token.hidden {
            let name = self.unused_name(character.name(), &token);
            self.emit(Change::TokenPlaced(Token { hidden: false, ..token }));
            if name != character.name() {
                self.change(character.id, CharacterChange::Described(Profile { name, ..character.profile.clone() }));
            }
        }
        Ok(())
    }

    /// "Harpy", then "Harpy 2". Only tokens in sight of this one count, or the number would betray the others.
    pub fn unused_name(&self, wanted: &str, token: &Token) -> String {
        let (state, stage) = (self.state(), &self.state().scenes[&token.scene]);
        let is_in_sight =
            |other: &&Token| !other.hidden && !stage.is_blocked(Blocks::Sight, Segment(token.at, other.at));
        let taken: Vec<&str> =
            stage.tokens.iter().filter(is_in_sight).map(|other| state.characters[&other.id].name()).collect();
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(' ').unwrap_or(wanted);
        let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
    }

    /// Stores what each player now sees as explored.
    pub(super) fn look_around(&mut self) {
        let visions: Vec<_> =
            self.state().audience().filter_map(|viewer| Some((viewer, self.state().vision(viewer)?))).collect();
        for (viewer, vision) in visions {
            self.remember(viewer, &vision.shown);
            let stage = self
                .state()
                .stage_of(viewer)
                .filter(|stage| stage.memories.get(&viewer.id).map_or(&[][..], |memory| &memory.doors) != vision.doors);
            if let Some(stage) = stage {
                self.emit(Change::DoorsSeen(stage.scene.id, viewer.id, vision.doors.clone()));
            }
        }
    }

    pub(super) fn remember(&mut self, viewer: Member, seen: &Bitmap) {
        let Some(stage) = self.state().stage_of(viewer) else { return };
        let new = stage.memories.get(&viewer.id).map_or_else(|| seen.clone(), |memory| seen.without(&memory.explored));
        if !new.is_empty() {
            self.emit(Change::Explored(stage.scene.id, viewer.id, new));
        }
    }
}
