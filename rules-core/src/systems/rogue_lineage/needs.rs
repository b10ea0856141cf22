//! What a card needs, and the tree of classes.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::ability::Ability;
use super::advance::PICKS;
use super::kit;
use super::kit::{Held, Kit};
use super::scores::ALIGNMENT;
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Branch, Leaf, Nearness, Need, Tree};
use crate::ids::Key;
use crate::state::Character;
use crate::text::{counted, signed, titled};

pub const WRAITH_OATH: &str = "oathbreaker-oathtaker";

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Needs {
    pub cards: Vec<Key>,
    /// A name such as `swords|spears` is met by either score.
    scores: BTreeMap<String, i32>,
    /// Any one of these sets of scores.
    either: Vec<BTreeMap<String, i32>>,
    /// At least this if it is above 0, and otherwise at most.
    alignment: Option<i32>,
    /// The card whose oath must not have been broken.
    oath: Option<Key>,
    /// What must have happened, which the GM ticks.
    pub story: Option<String>,
}

/// The pool that holds the GM's tick for a card: 1 once its story is told, and −1 if its oath is broken.
pub fn story_pool(card: &str) -> String {
    format!("story:{card}")
}

pub fn has_broken(character: &Character, card: &str) -> bool {
    character.pool(&story_pool(card)) < 0
}

fn score(character: &Character, (names, least): (&String, &i32)) -> Need {
    let label = format!("{} {least}", names.split('|').map(titled).collect::<Vec<_>>().join(" or "));
    Need { label, is_met: names.split('|').any(|name| character.number(name) >= *least) }
}

/// Each thing that a card needs, with its story last.
pub fn of(catalogue: &Catalogue, character: &Character, owned: &[Held], card: Found<Ability>) -> Vec<Need> {
    let (needs, alignment) = (&card.needs, character.number(ALIGNMENT));
    let cards = needs
        .cards
        .iter()
        .map(|id| Need { label: catalogue.name(id).into(), is_met: owned.iter().any(|held| held.entry.id == *id) });
    let ways = needs.either.iter().map(|way| way.iter().map(|one| score(character, one)).collect::<Vec<_>>());
    let either = ways.fold(None, |all: Option<Need>, way| {
        let (label, is_met) =
            (way.iter().map(|need| &*need.label).collect::<Vec<_>>().join(" and "), way.iter().all(|need| need.is_met));
        Some(all.map_or(Need { label: label.clone(), is_met }, |all| Need {
            label: format!("{}; or {label}", all.label),
            is_met: all.is_met || is_met,
        }))
    });
    let aligned = needs.alignment.map(|bound| match bound > 0 {
        true => Need { label: format!("Alignment {bound} or more"), is_met: alignment >= bound },
        false => Need { label: format!("Alignment {} or less", signed(bound)), is_met: alignment <= bound },
    });
    let oath =
        needs.oath.iter().map(|oath| Need { label: "The oath kept".into(), is_met: !has_broken(character, oath) });
    let story = needs.story.iter().map(|story| Need {
        label: format!("The GM's tick: {story}"),
        is_met: character.pool(&story_pool(&card.entry.id)) > 0,
    });
    cards
        .chain(needs.scores.iter().map(|one| score(character, one)))
        .chain(either)
        .chain(aligned)
        .chain(oath)
        .chain(story)
        .collect()
}

pub fn unmet(needs: Vec<Need>) -> Vec<String> {
    needs.into_iter().filter(|need| !need.is_met).map(|need| need.label).collect()
}

pub fn cards(catalogue: &Catalogue) -> impl Iterator<Item = Found<'_, Ability>> {
    catalogue.all::<Ability>().filter(|found| found.entry.kind == "card")
}

/// How many cards lead up to one.
fn depth(catalogue: &Catalogue, card: Found<Ability>) -> usize {
    card.needs
        .cards
        .iter()
        .filter_map(|id| catalogue.get(id))
        .map(|before| 1 + depth(catalogue, before))
        .max()
        .unwrap_or(0)
}

pub fn tree(catalogue: &Catalogue, character: &Character) -> Tree {
    let (owned, kit) = (kit::owned(catalogue, character), Kit::of(catalogue, character));
    let has = |id: &Key| owned.iter().any(|held| held.entry.id == *id);
    let mut all: Vec<_> = cards(catalogue).collect();
    all.sort_by_cached_key(|card| depth(catalogue, *card));
    let mut branches: Vec<Branch> = Vec::new();
    for card in all {
        let (id, needs) = (&card.entry.id, of(catalogue, character, &owned, card));
        let nearness = match has(id) {
            true if kit.holds(id) => Nearness::Held,
            true => Nearness::Lapsed,
            false if needs[..needs.len() - usize::from(card.needs.story.is_some())].iter().all(|need| need.is_met) => {
                Nearness::Open
            }
            false if card.needs.cards.iter().all(has) => Nearness::Near,
            false => Nearness::Far,
        };
        let leaf = Leaf { entry: id.clone(), nearness, needs };
        match branches.iter_mut().find(|branch| branch.title == card.class) {
            Some(branch) => branch.leaves.push(leaf),
            None => {
                let parent = card
                    .needs
                    .cards
                    .first()
                    .and_then(|id| catalogue.get::<Ability>(id))
                    .map(|before| before.class.clone());
                branches.push(Branch { title: card.class.clone(), parent, leaves: vec![leaf] });
            }
        }
    }
    Tree { note: format!("{} to spend", counted(character.number(PICKS), "card pick")), branches }
}
