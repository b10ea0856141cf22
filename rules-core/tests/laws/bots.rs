//! Bots that know no rules: they read views and offers, and pick at random. The GM meddles, between prompts too.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules_core::encounter::{Aim, Field, Input, Offer, Place};
use rules_core::ids::{CharacterId, Key};
use rules_core::systems::Design;
use rules_core::view::{CharacterView, PromptView, View};
use rules_core::{Campaign, Command, Member, SystemId};
use serde_json::{Value, json};

use crate::game::{GM, MEMBERS};

const MOST_STEPS: usize = 1_500;

pub struct Bots {
    random: StdRng,
    steps: usize,
    /// The commands that set the table, last first.
    opening: Vec<(Member, Value)>,
    has_begun: bool,
    pub has_ended: bool,
}

pub struct Move {
    pub by: Member,
    pub command: Command,
    pub seed: u64,
}

/// Every other game is played with walls and fog.
pub fn is_walled(seed: u64) -> bool {
    seed % 2 == 1
}

impl Bots {
    pub fn new(campaign: &Campaign, seed: u64) -> Self {
        let mut bots = Self {
            random: StdRng::seed_from_u64(seed),
            steps: 0,
            opening: Vec::new(),
            has_begun: false,
            has_ended: false,
        };
        for player in &MEMBERS[1..4] {
            let hero = bots.entry(campaign, &["hero"]);
            bots.opening.push((*player, json!({ "type": "take_hero", "template": hero })));
            let enemy = json!({ "type": "add_character", "template": bots.entry(campaign, &["enemy"]), "hidden": bots.chance(0.2) });
            bots.opening.push((GM, enemy));
        }
        if is_walled(seed) {
            let wall = |from: [i32; 2], to: [i32; 2], kind| json!({ "from": from, "to": to, "kind": kind });
            let walls = [
                wall([8, 0], [8, 3], "wall"),
                wall([8, 3], [8, 4], "door"),
                wall([8, 4], [8, 5], "secret-door"),
                wall([8, 5], [8, 6], "window"),
                wall([3, 6], [6, 8], "one-way"),
            ];
            let lamp = json!({ "purpose": "light", "shape": { "kind": "spot", "points": [[8, 8]] },
                "light": { "bright": 4, "dim": 9, "colour": "#ffffff" } });
            bots.opening.push((GM, json!({ "type": "edit_map", "walls": walls, "marks": [lamp] })));
            bots.opening
                .push((GM, json!({ "type": "edit_scene", "lighting": if seed % 4 == 1 { "lit" } else { "dark" } })));
        }
        bots
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    fn pick<T: Clone>(&mut self, all: impl IntoIterator<Item = T>) -> Option<T> {
        all.into_iter().collect::<Vec<_>>().choose(&mut self.random).cloned()
    }

    fn entry(&mut self, campaign: &Campaign, kinds: &[&str]) -> String {
        self.pick(campaign.table().catalogue.entries().filter(|entry| kinds.contains(&&*entry.kind)))
            .unwrap()
            .id
            .to_string()
    }

    /// None once the fight is over, or has gone on too long.
    pub fn next(&mut self, campaign: &Campaign) -> Option<Move> {
        self.steps += 1;
        if self.has_ended || self.steps > MOST_STEPS {
            return None;
        }
        let (by, command) = self.opening.pop().unwrap_or_else(|| self.choose(campaign, &campaign.view(GM)));
        Some(Move { by, command: serde_json::from_value(command).unwrap(), seed: self.random.random() })
    }

    fn choose(&mut self, campaign: &Campaign, view: &View) -> (Member, Value) {
        let Some(turn) = view.turns.first() else {
            self.has_ended = std::mem::replace(&mut self.has_begun, true);
            let all: Vec<_> = view.characters.iter().map(|character| character.id).collect();
            let surprising = Vec::from_iter(self.pick(all.clone()).filter(|_| self.chance(0.3)));
            return (
                GM,
                json!({ "type": "start_encounter", "characters": all, "surprising": surprising, "groups": self.chance(0.5) }),
            );
        };
        let fighting = || view.characters.iter().filter(|character| view.encounters[0].order.contains(&character.id));
        let sides: Vec<_> = fighting().filter(|character| !character.down).map(|character| character.side).collect();
        if sides.windows(2).all(|pair| pair[0] == pair[1]) {
            self.has_ended = true;
            return (GM, json!({ "type": "end_encounter", "encounter": turn.id }));
        }
        if self.chance(0.12) {
            return self.meddle(campaign, view);
        }
        if let Some(form) = self.pick(campaign.table().forms()).filter(|_| self.chance(0.03)) {
            return (
                GM,
                json!({ "type": "direct", "form": form.id, "values": self.values(campaign, view, &form.fields) }),
            );
        }
        if !view.doors.is_empty() && self.chance(0.04) {
            return self.meddle_with_map(view);
        }
        if let Some(prompt) = self.pick(&view.prompts).filter(|_| self.chance(0.9)) {
            return self.answer(view, prompt);
        }
        let acting = fighting().find(|character| Some(character.id) == turn.character).unwrap();
        let actor = if self.chance(0.1) { self.pick(&view.characters).unwrap() } else { acting };
        let act = self.chance(0.9).then(|| self.act(campaign, view, actor)).flatten();
        act.map_or_else(
            || (player_of(acting), json!({ "type": "end_turn", "turn": turn.turn })),
            |act| (player_of(actor), act),
        )
    }

    /// Mostly the defaults, and otherwise anything of the right shape.
    pub fn values(&mut self, campaign: &Campaign, view: &View, fields: &[Field]) -> Value {
        let mut values = json!({});
        for field in fields {
            let anyone = self.pick(&view.characters).map(|character| character.id);
            values[&*field.id] = match &field.input {
                _ if field.optional && self.chance(0.5) => continue,
                Input::Entry { kinds } => {
                    json!(self.entry(campaign, &kinds.iter().map(|kind| &**kind).collect::<Vec<_>>()))
                }
                Input::Character => json!(anyone),
                Input::Characters => json!([anyone]),
                Input::Point => self.square(),
                Input::Points { .. } => json!([self.square()]),
                _ if self.chance(0.4) => continue,
                Input::Number { min, max, default } => {
                    json!(self.random.random_range(*min.max(&(default - 2))..=*max.min(&(default + 2))))
                }
                Input::Flag { default } => json!(!default),
                Input::Text { .. } => json!("By Zeus"),
                Input::Choice { options } => json!(self.pick(options).map(|option| &option.id)),
            };
        }
        values
    }

    fn answer(&mut self, view: &View, prompt: &PromptView) -> (Member, Value) {
        let is_cheeky = self.chance(0.05);
        let choice =
            self.pick(prompt.question.choices.iter().filter(|choice| is_cheeky || choice.barred.is_none())).unwrap();
        let amount = choice
            .amount
            .as_ref()
            .map(|amount| self.random.random_range(amount.min..=amount.max.min(amount.default + 5)));
        let asked = view.characters.iter().find(|character| Some(character.id) == prompt.question.character);
        let by = asked.filter(|_| self.chance(0.9)).map_or(GM, player_of);
        let add = Vec::from_iter(
            (is_cheeky && !choice.forecast.adjustable.is_empty()).then(|| json!({ "name": "luck", "amount": 1 })),
        );
        (
            by,
            json!({ "type": "answer", "prompt": prompt.id, "choice": choice.id, "amount": amount, "adjust": { "add": add }, "ask_gm": is_cheeky }),
        )
    }

    /// Mostly attacks, then whatever leads to one, and now and then anything at all, legal or not.
    fn act(&mut self, campaign: &Campaign, view: &View, actor: &CharacterView) -> Option<Value> {
        let offers = campaign.offers(player_of(actor), actor.id).unwrap();
        let is_foe = |id: &CharacterId| {
            view.characters.iter().any(|other| other.id == *id && other.side != actor.side && !other.down)
        };
        let legal = || offers.iter().filter(|offer| offer.barred.is_none());
        let is_wild = self.chance(0.15);
        let spell = self.pick(legal().filter(|offer| offer.group == Some("Spells"))).filter(|_| self.chance(0.4));
        let is_plain = self.chance(0.85);
        let attacks = legal().filter(|offer| offer.hostile && offer.targets.iter().any(is_foe));
        let aimed = self.pick(legal().filter(|offer| offer.fields.iter().any(|field| field.id == "targets")));
        let spell = spell.or(aimed.filter(|_| self.chance(0.5)));
        let offer: &Offer = match self.pick(attacks.filter(|offer| !is_plain || offer.group != Some("Tactics"))) {
            _ if is_wild => self.pick(&offers)?,
            _ if spell.is_some() => spell?,
            Some(attack) if self.chance(0.8) => attack,
            _ => self.pick(
                legal().filter(|offer| !offer.hostile && matches!(offer.place, Place::Bar | Place::BarIfPossible)),
            )?,
        };
        let mut act =
            json!({ "type": "act", "character": actor.id, "offer": offer.id, "ask_gm": is_wild && self.chance(0.5) });
        act["options"] =
            json!(offer.options.iter().map(|option| &option.id).filter(|_| self.chance(0.15)).collect::<Vec<_>>());
        act["with"] = json!((offer.place == Place::Sheet).then(|| self.pick(rolls(campaign, actor.id))));
        act["values"] = self.values(campaign, view, &offer.fields);
        let anyone = self.pick(&view.tokens)?;
        let foe = self.pick(view.tokens.iter().filter(|token| is_foe(&token.id))).unwrap_or(anyone);
        if !is_wild && offer.fields.iter().any(|field| field.id == "targets") {
            act["values"]["targets"] = json!([foe.id]);
        }
        match offer.aim {
            Aim::Character => {
                act["target"] = json!(
                    self.pick(offer.targets.iter().filter(|id| !offer.hostile || is_wild || is_foe(id)))
                        .unwrap_or(&anyone.id)
                )
            }
            Aim::Path if !is_wild => {
                let away = |at: rules_core::geometry::Point| ((at.0 - foe.at.0).hypot(at.1 - foe.at.1) * 10.0) as i32;
                act["to"] = json!(offer.reach.iter().min_by_key(|reach| away(reach.at) + reach.actions * 15)?.at);
            }
            Aim::Path | Aim::Point => act["to"] = self.square(),
            Aim::Nothing => {}
        }
        Some(act)
    }

    pub fn square(&mut self) -> Value {
        json!([self.random.random_range(0..16), self.random.random_range(0..10)])
    }

    fn meddle_with_map(&mut self, view: &View) -> (Member, Value) {
        let shape = json!({ "kind": "box", "points": [self.square(), self.square()] });
        let command = match self.random.random_range(0..8) {
            0 => json!({ "type": "paint_fog", "tool": "reset" }),
            1 => json!({ "type": "paint_fog", "tool": self.pick(["cover", "reveal", "reveal"]), "shape": shape }),
            _ => {
                json!({ "type": "door", "door": self.pick(&view.doors).unwrap().id, "state": self.pick(["open", "open", "shut"]) })
            }
        };
        (if self.chance(0.7) { GM } else { MEMBERS[1] }, command)
    }

    fn meddle(&mut self, campaign: &Campaign, view: &View) -> (Member, Value) {
        let (table, character) = (campaign.table(), self.pick(&view.characters).unwrap());
        let shape = table.system.condition(table.catalogue, &self.entry(campaign, &["condition"])).unwrap();
        let (pool, had) = (self.pick(&character.pools).unwrap(), self.pick(&character.conditions));
        let switch = self
            .pick([
                "confirm_outcomes",
                "confirm_fates",
                "confirm_rolls",
                "npcs_answer",
                "show_npc_dice",
                "show_npc_modifiers",
                "players_adjust",
            ])
            .unwrap();
        let mut command = match self.random.random_range(0..20) {
            0 => json!({ "type": "damage", "amount": 2 }),
            1 | 2 => json!({ "type": "set_pool", "pool": pool.id, "left": self.random.random_range(0..=pool.max) }),
            3 if campaign.system == SystemId::Freeform && self.chance(0.2) => {
                return (GM, json!({ "type": "set_sheet", "sheet": self.pick(Design::starters()) }));
            }
            3..=6 if campaign.system == SystemId::Freeform => {
                let number = self.pick(&campaign.design(GM).unwrap().fields).unwrap();
                return (
                    player_of(character),
                    json!({ "type": "set_number", "character": character.id, "name": number.id, "value": 3 }),
                );
            }
            3 if table.catalogue.entries().any(|entry| entry.kind == "realm") && self.chance(0.8) => {
                json!({ "type": "set_number", "name": self.entry(campaign, &["realm"]), "value": 8 })
            }
            3 | 4 if table.system.tree_title().is_some() => {
                let entry = self.entry(campaign, &["card", "perk", "spell", "ability"]);
                json!({ "type": "set_feature", "feature": { "entry": entry } })
            }
            3..=5 if table.catalogue.entries().any(|entry| entry.kind == "arcanum") => {
                json!({ "type": "set_feature", "feature": { "entry": self.entry(campaign, &["arcanum"]) } })
            }
            3 => {
                json!({ "type": "set_number", "name": self.entry(campaign, &["attribute"]), "value": self.random.random_range(1..=6) })
            }
            4..=6 => {
                json!({ "type": "set_item", "entry": self.entry(campaign, &["weapon", "armour"]), "quantity": self.random.random_range(0..=2) })
            }
            7 => json!({ "type": "add_condition", "condition": shape.entry, "part": self.pick(&shape.parts) }),
            8 => {
                json!({ "type": "remove_condition", "condition": had.map_or("none", |had| &had.entry), "part": had.map(|had| &had.part) })
            }
            9 => json!({ "type": "place", "to": self.square() }),
            10..=12 => json!({ "type": "hide", "hidden": self.chance(0.25) }),
            13 => json!({ "type": "modify_next_roll", "modifiers": [{ "name": "omen", "amount": -1 }] }),
            14 => {
                json!({ "type": self.pick(["leave_encounter", "remove_character", "reorder", "reorder", "reorder"]) })
            }
            15 => json!({ "type": "join_encounter", "encounter": view.turns[0].id }),
            16 => {
                json!({ "type": "assign", "owner": self.pick(&MEMBERS[1..4]).filter(|_| self.chance(0.5)).map(|player| player.id) })
            }
            17 => {
                let rule = Vec::from_iter(self.pick(table.system.house_rules()).map(|rule| rule.id));
                return (GM, json!({ "type": "change_settings", switch: self.chance(0.5), "house_rules": rule }));
            }
            18 if !view.waits.is_empty() => {
                return (self.pick(MEMBERS).unwrap(), json!({ "type": "cancel", "action": view.waits[0].id }));
            }
            _ => {
                return (
                    self.pick(MEMBERS).unwrap(),
                    json!({ "type": "say", "text": self.pick(["Hold!", "/roll 3DT6", "/w Bot3 psst", "/gr d6"]) }),
                );
            }
        };
        command["character"] = json!(character.id);
        (GM, command)
    }
}

/// The rows of a sheet that a check can roll.
pub fn rolls(campaign: &Campaign, id: CharacterId) -> Vec<Key> {
    campaign
        .sheet(GM, id)
        .unwrap()
        .sections
        .into_iter()
        .flat_map(|section| section.rows)
        .filter_map(|row| row.roll)
        .collect()
}

pub fn player_of(character: &CharacterView) -> Member {
    MEMBERS.into_iter().find(|member| Some(member.id) == character.owner).unwrap_or(GM)
}
