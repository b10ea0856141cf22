//! The one place that decides what a viewer is told of each thing.

use std::sync::Arc;

use super::map;
use super::{
    CampaignView, CharacterView, EncounterView, HoardView, OwnView, PromptView, TurnView, View, WaitView, Whereabouts,
};
use crate::campaign::Campaign;
use crate::effects::Effect;
use crate::encounter::{BOT_TURNS, Pool, PoolStyle, Prompt};
use crate::ids::{ActionId, CharacterId, EncounterId, SceneId};
use crate::state::{Member, Scene, Token, Vision};

/// A campaign through one member's eyes. Each thing is None if they may not know of it.
#[derive(Clone, Copy)]
pub struct Lens<'a> {
    pub(super) campaign: &'a Campaign,
    pub(super) viewer: Member,
}

impl Campaign {
    pub fn lens(&self, viewer: Member) -> Lens<'_> {
        Lens { campaign: self, viewer }
    }

    pub fn view(&self, viewer: Member) -> View {
        let (lens, state) = (self.lens(viewer), self.state());
        let scenes: Vec<_> = state.scenes.keys().filter_map(|id| lens.scene(*id)).collect();
        let placed = || state.scenes.keys().flat_map(|id| state.tokens_on(*id)).map(|token| token.id);
        View {
            you: viewer.id,
            role: viewer.role,
            campaign: lens.heading(),
            own: lens.own(),
            marks: lens.marks(),
            doors: lens.picture().doors.clone(),
            fog: map::chunks(&Vision::default(), &lens.picture()).0,
            members: state.seats.values().cloned().collect(),
            scenes,
            characters: placed().filter_map(|id| lens.character(id)).collect(),
            tokens: placed().filter_map(|id| lens.token(id)).collect(),
            encounters: state.encounters.keys().filter_map(|id| lens.encounter(*id)).collect(),
            turns: state.encounters.keys().filter_map(|id| lens.turn(*id)).collect(),
            papers: state.desk.papers.keys().filter_map(|id| lens.paper(*id)).collect(),
            hoards: state.hoards.keys().filter_map(|id| lens.hoard(*id)).collect(),
            waits: lens.waits().collect(),
            prompts: lens.questions().collect(),
        }
    }
}

impl<'a> Lens<'a> {
    pub fn heading(self) -> CampaignView {
        let (campaign, state) = (self.campaign, self.campaign.state());
        let stage = state.stage_of(self.viewer);
        let seats = state.seats.values().filter(|_| self.viewer.is_gm());
        CampaignView {
            name: campaign.name.clone(),
            system: campaign.system,
            scene: stage.map(|stage| stage.scene.id),
            fogged: stage.is_some_and(|stage| stage.is_fogged()),
            sketched: stage.is_some_and(|stage| !stage.sketch().floor.is_empty()),
            whereabouts: seats
                .filter_map(|seat| {
                    Some(Whereabouts { member: seat.id, scene: state.stage_of(seat.member())?.scene.id })
                })
                .collect(),
            settings: state.settings.clone(),
            clock: state.clock,
            sounds: state.desk.sounds.clone(),
            time: campaign.table().system.time(campaign.table().catalogue, state),
        }
    }

    pub fn own(self) -> OwnView {
        let (state, id) = (self.campaign.state(), &self.viewer.id);
        let history = state.histories.get(id);
        OwnView {
            saved_rolls: state.saved_rolls.get(id).filter(|_| !self.viewer.borrowed).cloned().unwrap_or_default(),
            latest: self.latest(),
            can_undo: state.retreats.contains_key(id) || history.is_some_and(|history| !history.undo.is_empty()),
            can_redo: history.is_some_and(|history| !history.redo.is_empty()),
        }
    }

    pub fn scene(self, id: SceneId) -> Option<Arc<Scene>> {
        Some(self.campaign.state().stage_for(self.viewer, id).ok()?.scene.clone())
    }

    pub fn character(self, id: CharacterId) -> Option<CharacterView> {
        let (character, table) = (self.campaign.state().known(self.viewer, id)?, self.campaign.table());
        let (profile, controls) = (&character.profile, self.viewer.controls(character));
        let pools = if controls || profile.shows_health { table.pools(character) } else { Vec::new() };
        let is_shown = |effect: &&Effect| {
            let is_theirs = |source| self.viewer.controls(&self.campaign.state().characters[&source]);
            self.viewer.is_gm()
                || !table.system.is_unseen(table.catalogue, effect)
                || effect.source.is_some_and(is_theirs)
        };
        let is_listed = |pool: &Pool| match pool.style {
            PoolStyle::Health => true,
            PoolStyle::Actions => controls && character.encounter.is_some(),
            _ => controls,
        };
        Some(CharacterView {
            id,
            name: profile.name.clone(),
            true_name: profile.true_name.clone().filter(|_| self.viewer.is_gm()),
            icon: profile.icon.clone(),
            picture: profile.picture,
            shows_health: profile.shows_health,
            colour: profile.colour.clone(),
            hero: profile.hero,
            side: profile.side,
            owner: profile.owner,
            template: profile.hero.then(|| character.template.clone()),
            loot: table.body(character).map(|body| HoardView::of(table, &body)),
            bot_turns: Some(character.pool(BOT_TURNS)).filter(|turns| *turns > 0 && self.viewer.is_gm()),
            down: table.is_down(character),
            conditions: character
                .effects
                .iter()
                .filter(is_shown)
                .map(|effect| table.badge(effect))
                .filter(|badge| !badge.label.is_empty())
                .collect(),
            pools: pools.into_iter().filter(is_listed).collect(),
        })
    }

    pub fn token(self, id: CharacterId) -> Option<Token> {
        let state = self.campaign.state();
        let token = state.seen(self.viewer, id)?;
        let (Token { elevation, aura, .. }, light) = (*token, token.glow());
        let apparent = Token { elevation, light, aura, ..Token::new(id, token.scene, token.footprint(), token.facing) };
        Some(if self.viewer.controls(&state.characters[&id]) { Token { noticed: false, ..*token } } else { apparent })
    }

    fn combatants(self, id: EncounterId) -> impl Iterator<Item = CharacterId> {
        let state = self.campaign.state();
        let all = state.encounters.get(&id).into_iter().flat_map(|encounter| encounter.characters());
        all.filter(move |id| state.known(self.viewer, *id).is_some())
    }

    pub fn encounter(self, id: EncounterId) -> Option<EncounterView> {
        Some(EncounterView { id, order: self.combatants(id).collect() }).filter(|seen| !seen.order.is_empty())
    }

    pub fn turn(self, id: EncounterId) -> Option<TurnView> {
        self.combatants(id).next()?;
        let turn = self.campaign.state().turns.get(&id)?;
        let seen = self.campaign.state().known(self.viewer, turn.character);
        let order = self.campaign.state().encounters[&id].order.iter();
        let mut waiting = order.clone().filter(|other| other.last_round < turn.round).chain(order);
        let next = waiting.find_map(|other| self.campaign.state().known(self.viewer, other.character));
        let (character, next) = (seen.map(|seen| seen.id), next.map(|next| next.id));
        Some(TurnView { id, round: turn.round, character, turn: seen.map(|_| turn.id), next })
    }

    pub fn wait(self, id: ActionId) -> Option<WaitView> {
        let action =
            self.campaign.open_actions().get(&id).filter(|action| self.campaign.sees_action(self.viewer, action))?;
        let answerer = |prompt: &Prompt| {
            let character = self.campaign.state().known(self.viewer, prompt.question.character?)?;
            let purpose =
                prompt.question.purpose.as_deref().or(self.viewer.controls(character).then_some("to decide"))?;
            Some(format!("{} {purpose}", character.name()))
        };
        let mut answerers: Vec<_> =
            action.unanswered().map(|prompt| answerer(prompt).unwrap_or("the GM".into())).collect();
        answerers.dedup();
        let can_cancel = self.viewer.is_gm() || action.is_request();
        let encounter = action.engaged.first().and_then(|actor| self.campaign.state().characters.get(actor)?.encounter);
        Some(WaitView { id, card: action.card, encounter, waiting_for: answerers.join(" and "), can_cancel })
    }

    pub fn waits(self) -> impl Iterator<Item = WaitView> {
        self.campaign.open_actions().keys().filter_map(move |id| self.wait(*id))
    }

    pub fn questions(self) -> impl Iterator<Item = PromptView> {
        self.prompts().map(|(action, prompt)| PromptView::of(action, prompt))
    }

    pub(super) fn prompts(self) -> impl Iterator<Item = (ActionId, &'a Prompt)> {
        let all = self
            .campaign
            .open_actions()
            .iter()
            .flat_map(|(id, action)| action.unanswered().map(|prompt| (*id, prompt)));
        all.filter(move |(_, prompt)| self.campaign.may_answer(self.viewer, prompt))
    }
}

impl PromptView {
    pub(super) fn of(action: ActionId, prompt: &Prompt) -> Self {
        Self { id: prompt.id, action, deadline: prompt.deadline, question: prompt.question.clone() }
    }
}
