//! Moving tokens. A route is planned on what the mover's player knows, and walked on what is really there.

use super::{Act, Halt, Resolution, Step};
use crate::geometry::{Facing, Footprint, Ground, Point};
use crate::refusal::Refusal;
use crate::state::{Change, Character, CharacterChange, Profile, Token};

pub struct Route {
    /// The places after the start.
    pub steps: Vec<Footprint>,
    /// It goes through enemies, which only the GM can allow.
    pub forced: bool,
}

impl Resolution<'_> {
    /// The ground as the acting member knows it.
    pub fn known_ground(&self, mover: &Character, token: &Token) -> Ground {
        self.ground(mover, token, |other, character| !other.hidden || self.by.controls(character))
    }

    fn ground(&self, mover: &Character, token: &Token, counts: impl Fn(&Token, &Character) -> bool) -> Ground {
        let (state, scene) = (self.state(), &self.state().scenes[&token.scene]);
        let mut ground = Ground { columns: scene.columns, rows: scene.rows, blocked: Vec::new(), crowded: Vec::new() };
        for other in state.tokens_on(token.scene).iter().filter(|other| other.id != mover.id) {
            let character = &state.characters[&other.id];
            if counts(other, character) {
                let bars_the_way = character.opposes(mover) && !self.table().is_down(character);
                if bars_the_way { &mut ground.blocked } else { &mut ground.crowded }.push(other.footprint());
            }
        }
        ground
    }

    /// The way to an act's `to`. Without one, a trial ends here.
    pub fn route(&mut self, mover: &Character, act: &Act) -> Step<Route> {
        let token = self.token(mover)?;
        let (from, to) = (token.footprint(), Footprint::around(act.to.ok_or(Halt::Foreseen(None))?, token.width));
        let ground = self.known_ground(mover, &token);
        if !ground.holds(to) {
            return Err(Refusal::invalid("That is off the map.").into());
        }
        if from == to {
            return Err(Refusal::Invalid(format!("{} is already there.", mover.name())).into());
        }
        if !ground.can_stand(to) {
            return Err(Refusal::invalid("Someone is standing there. Pick a free square.").into());
        }
        if let Some(steps) = ground.path(from, to) {
            return Ok(Route { steps, forced: false });
        }
        self.object(format_args!("Enemies bar every way there for {}.", mover.name()));
        Ok(Route { steps: from.corner.line_to(to.corner).map(|corner| from.at(corner)).collect(), forced: true })
    }

    /// Walks as many of `steps` as are clear, turning the way it goes. Says how many that was.
    pub fn walk(&mut self, mover: &Character, steps: &[Footprint], forced: bool) -> Step<usize> {
        let token = self.token(mover)?;
        let walked = self.clear_steps(mover, &token, steps, forced);
        if let Some(end) = steps[..walked].last() {
            let before = if walked > 1 { steps[walked - 2].centre() } else { token.at };
            self.emit(Change::TokenMoved(mover.id, end.centre(), Facing::toward(before, end.centre())));
        }
        Ok(walked)
    }

    /// Shoves someone straight away from a point, as far as there is room. Says how many squares that was.
    pub fn shove(&mut self, victim: &Character, from: Point, squares: i32) -> Step<usize> {
        let token = self.token(victim)?;
        let ((x, y), start) = (Facing::toward(from, token.at).step(), token.footprint());
        let steps: Vec<_> = (1..=squares).map(|step| start.at(start.corner.plus(x * step, y * step))).collect();
        let shoved = self.clear_steps(victim, &token, &steps, false);
        if let Some(end) = steps[..shoved].last() {
            self.emit(Change::TokenMoved(victim.id, end.centre(), token.facing));
        }
        Ok(shoved)
    }

    fn clear_steps(&self, mover: &Character, token: &Token, steps: &[Footprint], forced: bool) -> usize {
        let ground = self.ground(mover, token, |other, _| steps.iter().any(|step| step.overlaps(other.footprint())));
        let open = steps.iter().take_while(|step| forced || ground.can_enter(**step)).count();
        steps[..open].iter().rposition(|step| ground.can_stand(*step)).map_or(0, |last| last + 1)
    }

    pub fn face(&mut self, character: &Character, toward: Point) -> Step<()> {
        let token = self.token(character)?;
        let facing = Facing::toward(token.at, toward);
        if toward != token.at && facing != token.facing {
            self.emit(Change::TokenMoved(character.id, token.at, facing));
        }
        Ok(())
    }

    /// Reveals whoever turns on someone that a player can see. Says whether a player can.
    pub fn reveal_to(&mut self, aggressor: &Character, target: &Character) -> Step<bool> {
        let is_seen = self.state().is_public(target) || target.profile.owner.is_some();
        if is_seen {
            self.reveal(aggressor)?;
        }
        Ok(is_seen)
    }

    /// Shows a hidden token to the table, under a name that no one else in sight has.
    pub fn reveal(&mut self, character: &Character) -> Step<()> {
        if self.token(character)?.hidden {
            let name = self.unused_name(character.name());
            self.emit(Change::TokenHidden(character.id, false));
            if name != character.name() {
                let profile = Profile { name, ..character.profile.clone() };
                self.change(character.id, CharacterChange::Described(profile));
            }
        }
        Ok(())
    }

    /// "Harpy", then "Harpy 2". Hidden tokens don't count, or the number would betray them.
    pub fn unused_name(&self, wanted: &str) -> String {
        let state = self.state();
        let in_sight = state.shown.iter().flat_map(|scene| state.tokens_on(*scene)).filter(|token| !token.hidden);
        let taken: Vec<&str> = in_sight.map(|token| state.characters[&token.id].name()).collect();
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(' ').unwrap_or(wanted);
        let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
    }
}
