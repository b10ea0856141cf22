//! What a member can learn without changing anything: sheets, offers and previews.

use uuid::Uuid;

use super::dispatch::{resume, run};
use super::{Campaign, Command};
use crate::encounter::{
    Act, Aim, Named, Offer, Preview, Reach, Resolution, Sheet, Standing, Step, Topic, Tree, Values,
};
use crate::geometry::{Feet, Footprint, Grid};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::state::{Character, Member, Token};
use crate::world::World;

/// Trying every offer on everyone in a crowd would take too long, so each is tried on this many of the nearest.
const NEAREST: usize = 6;

/// A trial stops before it draws anything.
struct NoWorld;

impl World for NoWorld {
    fn die(&mut self, _: i32) -> i32 {
        unreachable!("a trial rolled a die")
    }

    fn id(&mut self) -> Uuid {
        unreachable!("a trial drew an id")
    }

    fn now(&self) -> i64 {
        unreachable!("a trial read the time")
    }
}

impl Campaign {
    pub fn sheet(&self, viewer: Member, id: CharacterId) -> Result<Sheet, Refusal> {
        let (character, table) = (self.controlled(viewer, id)?, self.table());
        let (mut sections, body) = table.sheet(character);
        let is_known = |id: &str| table.is_known(&self.state, viewer, id);
        sections.iter_mut().for_each(|section| section.rows.retain(|row| row.entry.as_deref().is_none_or(is_known)));
        for row in sections.iter_mut().flat_map(|section| &mut section.rows) {
            if row.entry.as_ref().is_some_and(|entry| table.is_veiled(viewer, entry)) {
                row.note.clear();
            }
        }
        let goods = character
            .items
            .iter()
            .filter(|item| table.is_loose(item))
            .map(|item| (item.entry.clone(), item.quantity))
            .collect();
        let standing = |topic: Topic| Standing {
            topic: Named::new(topic.id, topic.label),
            habit: character.habit(topic.id),
            is_bid: topic.is_bid,
            choice: character.standing_order(topic.id),
            bid: character.standing_bid(topic.id),
        };
        let habits = table.system.topics(table.catalogue, character).into_iter().map(standing).collect();
        let can_edit = viewer.is_gm() || table.system.has_open_sheets(&self.state.settings);
        Ok(Sheet {
            character: id,
            sections,
            body,
            next_roll: character.next_roll.clone(),
            habits,
            can_edit,
            coins: character.pool(table.system.purse().pool),
            goods,
            references: table.system.references(table.catalogue, character),
        })
    }

    pub fn tree(&self, viewer: Member, id: CharacterId) -> Result<Tree, Refusal> {
        let (character, table) = (self.controlled(viewer, id)?, self.table());
        let mut tree = table.system.tree(table.catalogue, character);
        tree.branches.iter_mut().for_each(|branch| branch.leaves.retain(|leaf| !table.is_veiled(viewer, &leaf.entry)));
        Ok(tree)
    }

    /// All that a character might do: what is legal now, with its targets, and why the rest is not.
    pub fn offers(&self, viewer: Member, id: CharacterId) -> Result<Vec<Offer>, Refusal> {
        self.offers_aiming(viewer, id, "")
    }

    /// As [`Self::offers`], with every target of the offer called `aimed`.
    pub fn offers_aiming(&self, viewer: Member, id: CharacterId, aimed: &str) -> Result<Vec<Offer>, Refusal> {
        let (character, table, world) = (self.controlled(viewer, id)?, self.table(), &mut NoWorld);
        let mut cx = self.resolution(viewer, &[], world);
        cx.skips_forecasts = true;
        let (own, grid, is_mapless) = (cx.token(character)?, cx.grid(character), cx.is_mapless(character));
        let distance = |other: &Token| match is_mapless || other.id == id {
            true => Feet(0),
            false => grid.distance(own.footprint(), other.footprint(), other.elevation - own.elevation),
        };
        let tokens = self.state.tokens_on(character.scene).iter().filter(|token| self.state.sees(viewer, token));
        let mut seen: Vec<_> = tokens.map(|token| (distance(token), token.id)).collect();
        seen.sort_by_key(|(distance, _)| *distance);
        let offers = table.system.offers(table.catalogue, character).into_iter();
        let mut offers: Vec<_> = offers.filter_map(|offer| offer.on_scene(is_mapless)).collect();
        let is_known = |id: &str| table.is_known(&self.state, viewer, id);
        offers.retain(|offer| offer.id.split(':').all(is_known));
        for offer in &mut offers {
            for field in &mut offer.fields {
                if let crate::encounter::Input::Choice { options } = &mut field.input {
                    options.retain(|option| is_known(&option.id));
                }
            }
            if offer.id.split_once(':').is_some_and(|(_, entry)| table.is_veiled(viewer, entry)) {
                offer.note.clear();
            }
            match self.is_busy(viewer, id) {
                true => offer.barred = Some(Refusal::Busy(character.name().into()).to_string()),
                false => {
                    try_out(&mut cx, character, offer, &seen, if offer.id == aimed { usize::MAX } else { NEAREST })?
                }
            }
        }
        Ok(offers)
    }

    /// What an `act` or an `answer` would roll, and what the rules have against it.
    pub fn preview(&self, by: Member, command: &Command) -> Result<Preview, Refusal> {
        self.admit(by, command)?;
        let world = &mut NoWorld;
        match command {
            Command::Act(_) => Ok(self.resolution(by, &[], world).trial(|cx| run(cx, command))?),
            Command::Answer(answer) => {
                let (_, action, objections) = self.answered(by, answer)?;
                // With several questions, going on would act on the others' sealed answers.
                let is_alone = action.stretches.last().is_some_and(|stretch| stretch.replies.len() == 1);
                let mut cx = self.resolution(action.origin.by, &action.stretches, world);
                let is_adjusted = is_alone && !answer.adjust.is_empty();
                let tried = is_adjusted.then(|| cx.trial_after_replay(|cx| resume(cx, &action)).ok()).flatten();
                Ok(Preview { forecast: tried.and_then(|preview| preview.forecast), objections })
            }
            _ => Err(Refusal::invalid("Only an `act` or an `answer` has a preview.")),
        }
    }
}

fn try_out(
    cx: &mut Resolution,
    character: &Character,
    offer: &mut Offer,
    seen: &[(Feet, CharacterId)],
    most: usize,
) -> Step<()> {
    let amount = offer.amount.as_ref().map(|amount| amount.default);
    let mut act = Act { amount, values: Values::usual(&offer.fields), ..Act::new(character.id, &offer.id) };
    let objections =
        |cx: &mut Resolution, act: &Act| cx.trial(|cx| cx.system.act(cx, act)).map(|tried| tried.objections);
    let barred = objections(cx, &act)?;
    if !barred.is_empty() {
        offer.barred = Some(barred.join(" "));
        return Ok(());
    }
    let token = cx.token(character)?;
    match offer.aim {
        Aim::Character => {
            let near = seen.partition_point(|(distance, _)| offer.within.is_none_or(|range| *distance <= range));
            offer.targets = seen[..near.min(most)].iter().map(|(_, id)| *id).collect();
            offer.has_untried = near > most;
            offer.targets.retain(|target| {
                act.target = Some(*target);
                objections(cx, &act).is_ok_and(|found| found.is_empty())
            });
        }
        Aim::Path if character.encounter.is_some() => {
            let strides = cx.system.strides(cx, character);
            let ground = cx.known_ground(character, &token);
            let cost = |cost| strides.iter().position(|covered| *covered >= cx.price(character, cost));
            let places = ground.reach(token.footprint(), strides.last().map_or(0, |most| most + Grid::SQUARE / 2));
            // A neighbour that can only be reached the long way round is refused, so it isn't offered.
            let is_direct = |place| {
                !ground.grid.touches(Footprint { width: 1, ..token.footprint() }, Footprint { width: 1, ..place })
                    || ground.path(token.footprint(), place.centre).is_some()
            };
            offer.reach = places
                .filter(|step| is_direct(step.place) && !cx.system.shuns(cx, character, step.place.centre))
                .filter_map(|step| Some(Reach { at: step.place.centre, actions: cost(step.cost)? as i32 }))
                .collect();
        }
        _ => {}
    }
    Ok(())
}
