//! Law 5: a bot uses every entry that has mechanics. Random play would take too long to meet them all, so it tours them.

use std::collections::BTreeSet;

use rules_core::catalogue::{Automation, Entry};
use rules_core::encounter::{Aim, Input, Offer, Picking};
use rules_core::ids::CharacterId;
use rules_core::{Campaign, SystemId};
use serde_json::{Value, json};

use crate::game::{GM, after, decide, seating};

/// A fight between a hero, who has the turn, and a foe a few steps off.
#[derive(Clone)]
pub struct Tour {
    pub campaign: Campaign,
    pub hero: CharacterId,
    pub foe: CharacterId,
    pub seed: u64,
    pub log: String,
    /// The choice that it makes whenever it can.
    pub prefers: String,
}

impl Tour {
    fn new(system: SystemId) -> Self {
        let (campaign, nobody) = (seating(system).0, CharacterId(uuid::Uuid::nil()));
        let mut tour = Self { campaign, hero: nobody, foe: nobody, seed: 0, log: String::new(), prefers: "?".into() };
        let first = |kind: &str| system.table().catalogue.entries().find(|entry| entry.kind == kind).unwrap();
        (tour.hero, tour.foe) = (tour.add(first("hero"), 3), tour.add(first("enemy"), 5));
        tour.send(json!({ "type": "start_encounter", "surprising": [tour.hero, tour.foe] }));
        tour
    }

    pub fn add(&mut self, template: &Entry, column: i32) -> CharacterId {
        let before = self.campaign.state().characters.clone();
        self.send(json!({ "type": "add_character", "template": template.id, "at": [column, 5] }));
        *self.campaign.state().characters.keys().find(|id| !before.contains_key(*id)).unwrap()
    }

    /// Answers every prompt that follows, with its first choice.
    #[track_caller]
    pub fn send(&mut self, mut command: Value) {
        loop {
            self.seed += 1;
            let decided = decide(&self.campaign, GM, &serde_json::from_value(command.clone()).unwrap(), self.seed);
            let decision = decided.unwrap_or_else(|refusal| panic!("{command}: {refusal}"));
            self.campaign = after(&self.campaign, &decision);
            self.log.extend(decision.lines.iter().filter_map(|line| line.read_by(GM)).map(|line| line.text + "\n"));
            assert!(!self.log.contains("can't go on"), "{}", self.log);
            let Some(prompt) = self.campaign.view(GM).prompts.pop() else { return };
            let open = prompt.question.choices.iter().filter(|choice| choice.barred.is_none());
            let choice = open.min_by_key(|choice| !choice.id.starts_with(&self.prefers)).unwrap();
            command = json!({ "type": "answer", "prompt": prompt.id, "choice": choice.id });
        }
    }

    pub fn offers(&self, id: CharacterId) -> Vec<Offer> {
        let table = self.campaign.table();
        table.system.offers(table.catalogue, &self.campaign.state().characters[&id])
    }

    /// The GM waives whatever stands in the way.
    pub fn take(&mut self, id: CharacterId, offer: &Offer, mut more: Value) {
        for field in offer.fields.iter().filter(|field| matches!(field.input, Input::Points { .. })) {
            more["values"][&*field.id] = json!([[5.5, 5.5]]);
        }
        let other = if id == self.hero { self.foe } else { self.hero };
        if offer.fields.iter().any(|field| field.id == "targets") {
            more["values"]["targets"] = json!([other]);
        }
        let mut act = json!({ "type": "act", "character": id, "offer": offer.id, "ask_gm": true });
        match offer.aim {
            Aim::Character => act["target"] = json!(other),
            Aim::Path | Aim::Point => act["to"] = json!([6.5, 5.5]),
            Aim::Nothing => {}
        }
        act.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.send(act);
    }

    /// Takes each offer that names the entry. Says whether there was one.
    pub fn use_up(&mut self, entry: &Entry) -> bool {
        let named = |tour: &Self| {
            tour.offers(tour.hero).into_iter().filter(|offer| offer.id.ends_with(&format!(":{}", entry.id)))
        };
        let ids: Vec<_> = named(self).map(|offer| offer.id).filter(|id| !id.starts_with("stow")).collect();
        for id in &ids {
            named(self)
                .find(|offer| offer.id == *id)
                .into_iter()
                .for_each(|offer| self.take(self.hero, &offer, json!({})));
        }
        !ids.is_empty()
    }

    /// Each attacks the other and ends the turn, and then the fight ends and a day passes.
    fn play_on(&mut self) -> bool {
        for id in [self.hero, self.foe] {
            let attack =
                self.offers(id).into_iter().find(|offer| offer.id.starts_with("attack:") || offer.id == "roll:strike");
            attack.into_iter().for_each(|attack| self.take(id, &attack, json!({})));
            self.send(json!({ "type": "end_turn", "turn": self.campaign.view(GM).turns[0].turn }));
        }
        self.end_fight();
        self.send(json!({ "type": "direct", "form": "time", "values": { "unit": "days" } }));
        true
    }

    pub fn end_fight(&mut self) {
        self.send(json!({ "type": "end_encounter", "encounter": self.campaign.view(GM).turns[0].id }));
    }

    pub fn set(&mut self, name: &str, value: i32) {
        self.send(json!({ "type": "set_number", "character": self.hero, "name": name, "value": value }));
    }

    /// Until it works, at every level.
    fn cast(&mut self, spell: &Entry) -> bool {
        ["intelligence", "focus", &spell.id].into_iter().for_each(|name| self.set(name, 10));
        let is_hurled = spell.facts.contains("projectile");
        if !is_hurled {
            self.end_fight();
        }
        let offer = self.offers(self.hero).into_iter().find(|offer| *offer.id == format!("cast:{}", spell.id)).unwrap();
        (1..=5).filter(|level| spell.facts.contains(&format!(" {level}: "))).all(|level: i32| {
            (0..20).any(|attempt| {
                let mut tour = Self { seed: 1_000 * attempt, log: String::new(), ..self.clone() };
                let mut values = json!({ "level": level.to_string() });
                if is_hurled {
                    values["hurry"] = json!(4);
                }
                tour.take(tour.hero, &offer, json!({ "values": values }));
                let has_worked = tour.log.contains(if is_hurled { "Lethality" } else { "takes effect" });
                match is_hurled {
                    true => drop(tour.play_on()),
                    false => tour.send(json!({ "type": "direct", "form": "time", "values": { "count": 2 } })),
                }
                has_worked
            })
        })
    }

    fn walk_into(&mut self, ground: &Entry) -> bool {
        let area = json!({ "purpose": "area", "patch": { "entry": ground.id }, "shape": { "kind": "box", "points": [[4, 0], [9, 9]] } });
        self.send(json!({ "type": "edit_map", "marks": [area] }));
        self.take(self.hero, &self.offers(self.hero)[0], json!({}));
        self.play_on()
    }

    pub fn give(&mut self, entry: &str, choice: Option<&str>) {
        self.send(
            json!({ "type": "set_feature", "character": self.hero, "feature": { "entry": entry, "choice": choice } }),
        );
    }

    fn bid_to_cast(&mut self, spell: &Entry) -> bool {
        self.give(&spell.id, None);
        self.use_up(spell);
        self.play_on() && self.log.contains(&format!("{} takes effect", spell.name))
    }

    /// It must change the sheet or the offers, and an arcanum must be used too. Psychic Shield acts only by itself.
    fn attune(&mut self, entry: &Entry) -> bool {
        let figures = |tour: &Self| format!("{:?}", (tour.campaign.sheet(GM, tour.hero), tour.offers(tour.hero)));
        for feature in self.campaign.state().characters[&self.hero].features.clone().iter() {
            let removed = json!({ "entry": feature.entry, "choice": feature.choice, "amount": 0 });
            self.send(json!({ "type": "set_feature", "character": self.hero, "feature": removed }));
        }
        let (before, foe) = (figures(self), self.foe);
        self.send(json!({ "type": "set_feature", "character": foe, "feature": { "entry": "beast" } }));
        if entry.is_level {
            self.set(&entry.id, 9);
        } else {
            self.give(&entry.id, entry.variants.first().map(|variant| &*variant.id));
        }
        let has_changed = figures(self) != before;
        [("adept", 20), ("wisdom", 10)].into_iter().for_each(|(name, value)| self.set(name, value));
        let is_used = self.use_up(entry) && self.log.contains(&format!("uses {}", entry.name));
        self.play_on() && has_changed && (is_used || entry.kind != "arcanum" || entry.id == "psychic-shield")
    }

    fn visit(mut self, entry: &Entry, picks: &[rules_core::encounter::Pick]) -> bool {
        let hero = self.hero;
        match &*entry.kind {
            "arcanum" | "feat" | "trait" | "alignment" | "skill" | "role" | "attribute"
                if self.campaign.system == SystemId::BlueRose =>
            {
                self.attune(entry)
            }
            "race" | "ability" | "background" | "perk" | "material" | "attribute"
                if self.campaign.system == SystemId::Eaetheria =>
            {
                crate::ordeal::changes(self, entry)
            }
            "spell" if self.campaign.system == SystemId::Eaetheria => crate::ordeal::casts(self, entry),
            "ground" if self.campaign.system == SystemId::RogueLineage => self.walk_into(entry),
            "spell" if self.campaign.system == SystemId::RogueLineage => self.bid_to_cast(entry),
            "card" | "ability" | "race" => crate::gauntlet::changes(self, entry),
            "spell" => self.cast(entry),
            "skill" => {
                self.set(&entry.id, 3);
                let check = self.offers(hero).into_iter().find(|offer| offer.id == "check").unwrap();
                self.take(hero, &check, json!({ "with": entry.id }));
                self.log.contains(&format!("rolls {}", entry.name))
            }
            "weapon" | "armour" | "item" => {
                self.send(json!({ "type": "set_item", "character": hero, "entry": entry.id, "quantity": 2 }));
                let is_used = self.use_up(entry) | self.use_up(entry);
                self.play_on() && (is_used || entry.kind != "weapon")
            }
            "trait" | "vulnerability" | "expression" | "people" | "body" => {
                let how = picks.iter().find(|pick| pick.id == entry.id).map(|pick| &pick.how);
                let (amount, choice) = match how {
                    Some(Picking::Feature { amount, choices, .. }) => {
                        (amount.as_ref().map_or(1, |amount| amount.min), choices.first())
                    }
                    _ => (1, None),
                };
                let feature = json!({ "entry": entry.id, "amount": amount, "choice": choice.map(|choice| &choice.id) });
                self.send(json!({ "type": "set_feature", "character": hero, "feature": feature }));
                self.send(json!({ "type": "direct", "form": "hazard", "values": { "who": [hero], "kind": "test" } }));
                self.play_on()
            }
            "condition" | "weather" => {
                let table = self.campaign.table();
                let part = table.system.condition(table.catalogue, &entry.id).unwrap().parts.pop();
                self.send(json!({ "type": "add_condition", "character": hero, "condition": entry.id, "part": part }));
                self.play_on()
            }
            "land" | "ground" => {
                self.walk_into(entry);
                self.send(json!({ "type": "direct", "form": "journey", "values": { "who": [hero] } }));
                true
            }
            "hero" | "enemy" | "extra" | "vehicle" => {
                self.foe = self.add(entry, 2);
                self.play_on()
            }
            _ => false,
        }
    }
}

#[test]
fn bots_use_every_entry_that_has_mechanics() {
    // Realms are used by their spells. States and manoeuvres are the engine's own, and have examples under rules/.
    // Snap Excellence and Versatile work only in the builder, Swimmer only on a template, and nothing in its book deals the Wind damage that Sky's Sailors adds to.
    let is_toured = |entry: &&Entry| {
        entry.automation != Automation::None
            && !["realm", "state", "manoeuvre"].contains(&&*entry.kind)
            && !["snap-excellence", "skys-sailors", "versatile", "swimmer"].contains(&&*entry.id)
    };
    for system in SystemId::ALL {
        let tour = Tour::new(system);
        let pages = tour.campaign.appraise(&Default::default()).map(|appraisal| appraisal.pages).unwrap_or_default();
        let picks: Vec<_> = pages.into_iter().flat_map(|page| page.picks).collect();
        let entries = system.table().catalogue.entries().filter(is_toured);
        let missed: BTreeSet<_> =
            entries.filter(|entry| !tour.clone().visit(entry, &picks)).map(|entry| &entry.id).collect();
        assert!(missed.is_empty(), "{system:?}: never reached {missed:?}");
    }
}
