//! A player taking back their own move, while nothing has come of it.

use std::sync::Arc;

use super::{Campaign, Command, Decision, Fact};
use crate::encounter::{Resolution, Step};
use crate::log::LineKind;
use crate::refusal::Refusal;
use crate::state::{Change, CharacterChange, Member, Retreat, State};

impl Campaign {
    /// A roll that a player reads, or a token put in their sight, ends their chance. What they aren't told of can't.
    pub(super) fn note_retreats(&self, by: Member, command: &Command, decision: &mut Decision) {
        let changes = || {
            decision.facts.iter().filter_map(|fact| if let Fact::Changed(change) = fact { Some(change) } else { None })
        };
        let is_overtaken = |member: Member| {
            let is_revealed = |change: &Change| match change {
                Change::TokenPlaced(token) => self.state.spots(member, self.state.vision(member).as_deref(), token),
                _ => false,
            };
            let mut read = decision.lines.iter().filter_map(|line| line.wording_for(member));
            read.any(|wording| wording.kind == LineKind::Roll) || changes().any(is_revealed)
        };
        let waiting = self.state.retreats.keys().filter_map(|id| self.state.seats.get(id)).map(|seat| seat.member());
        let mut noted: Vec<_> =
            waiting.filter(|member| is_overtaken(*member)).map(|member| Change::RetreatSet(member.id, None)).collect();
        if let (Command::Act(act), false) = (command, by.is_gm() || decision.lines.iter().any(|line| line.has_dice())) {
            let is_plain = act.to.is_some() && changes().any(|change| matches!(change, Change::TokenMoved(..)));
            let undoing = is_plain
                .then(|| decision.facts.iter().rev().map(|fact| inverse(&self.state, act.character, fact)).collect());
            let retreat = undoing.flatten().map(|changes: Vec<Option<Change>>| Retreat {
                character: act.character,
                changes: changes.into_iter().flatten().collect(),
            });
            noted.extend(retreat.map(|retreat| Change::RetreatSet(by.id, Some(Arc::new(retreat)))));
        }
        decision.facts.extend(noted.into_iter().map(Fact::Changed));
    }
}

/// None if it can't be taken back: it touches someone else, or shows new ground.
fn inverse(before: &State, mover: crate::ids::CharacterId, fact: &Fact) -> Option<Option<Change>> {
    let character = &before.characters[&mover];
    let restored = |entry: &crate::ids::Key, part: &Option<crate::ids::Key>| {
        let old = character.effects.iter().find(|old| old.entry == *entry && old.part == *part);
        old.map_or_else(
            || CharacterChange::EffectEnded(entry.clone(), part.clone()),
            |old| CharacterChange::EffectBegan(old.clone()),
        )
    };
    let own = match fact {
        Fact::Latest(_) => return Some(None),
        Fact::Changed(Change::TokenMoved(id, ..)) if *id == mover => {
            return before.token_of(character).map(|token| Some(Change::TokenMoved(mover, token.at, token.facing)));
        }
        Fact::Changed(Change::Character(id, change)) if *id == mover => match change {
            CharacterChange::PoolSet(pool, _) => CharacterChange::PoolSet(pool.clone(), character.pool(pool)),
            CharacterChange::EffectBegan(effect) => restored(&effect.entry, &effect.part),
            CharacterChange::EffectEnded(entry, part) => restored(entry, part),
            _ => return None,
        },
        _ => return None,
    };
    Some(Some(Change::Character(mover, own)))
}

pub fn take_back(cx: &mut Resolution, retreat: &Retreat) -> Step<()> {
    let (now, mover) = (cx.state().clone(), cx.character(retreat.character));
    retreat.changes.iter().for_each(|change| cx.emit(change.clone()));
    let (token, scene) = (cx.token(&mover)?, now.tokens_on(mover.scene));
    if scene.iter().any(|other| now.sees(cx.by, other) && !cx.state().sees(cx.by, other)) {
        return Err(Refusal::invalid("That move brought someone into sight, so it stands.").into());
    }
    if !cx.known_ground(&mover, &token).can_stand(token.footprint()) {
        return Err(Refusal::invalid("Someone now stands where that move began.").into());
    }
    Ok(())
}
