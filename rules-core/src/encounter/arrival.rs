//! Putting a character on the table.

use std::sync::Arc;

use super::{PoolStyle, Resolution, Step};
use crate::catalogue::{Found, Template};
use crate::geometry::Footprint;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Change, Character, Profile, Token};

pub const TOKEN_LIMIT: usize = 500;

impl Resolution<'_> {
    /// Puts a new character on the table, unhurt, leaving `gap` squares around it if there is room.
    pub fn bring(&mut self, mut character: Character, token: Token, gap: i32) -> Step<CharacterId> {
        let state = self.state();
        if state.tokens_on(token.scene).iter().filter(|other| state.sees(self.by, other)).count() >= TOKEN_LIMIT {
            return Err(Refusal::Invalid(format!("A map holds at most {TOKEN_LIMIT} tokens.")).into());
        }
        let token = self.settled(&character, token, gap)?;
        if !token.hidden {
            character.profile.name = self.unused_name(character.name(), &token);
        }
        let lasting = self.table().pools(&character).into_iter().filter(|pool| pool.style != PoolStyle::Actions);
        for pool in lasting.filter(|pool| pool.style != PoolStyle::Earned) {
            character.pools.insert(pool.id, pool.max);
        }
        self.emit(Change::CharacterMade(Arc::new(character)));
        self.emit(Change::TokenPlaced(token));
        Ok(token.id)
    }

    /// Brings a ready-made creature to stand by its master, played by whoever plays them.
    pub fn summon(&mut self, template: Found<Template>, master: &Character) -> Step<CharacterId> {
        let (by, made) = (self.token(master)?, template.character(CharacterId(self.new_id()?), master.scene));
        let Profile { side, owner, ref colour, .. } = master.profile;
        let profile = Profile { side, owner, colour: colour.clone(), ..made.profile.clone() };
        let place = Footprint { centre: by.at, width: template.squares.unwrap_or(1) };
        let token = Token { hidden: by.hidden, ..Token::new(made.id, by.scene, place, by.facing) };
        self.bring(Character { profile, ..made }, token, 0)
    }

    /// A token on the grid, as near to where it is as there is room.
    pub fn settled(&self, character: &Character, token: Token, gap: i32) -> Result<Token, Refusal> {
        let ground = self.ground(character, &token, |other, character| !other.hidden || self.by.controls(character));
        if !(0.0..ground.size.0).contains(&token.at.0) || !(0.0..ground.size.1).contains(&token.at.1) {
            return Err(Refusal::invalid("That is off the map."));
        }
        let wanted = ground.grid.snap(token.at, token.width);
        let place = ground.free_near(wanted, gap).or_else(|| ground.free_near(wanted, 0));
        let at = place.ok_or_else(|| Refusal::invalid("There is no room there."))?.centre;
        Ok(Token { at, noticed: false, ..token })
    }
}
