//! A table to play examples on. The first fighter is on the party's side and has the turn; the rest are foes.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rules_core::encounter::{Offer, PoolStyle, Row};
use rules_core::geometry::{Facing, Footprint, Point};
use rules_core::ids::{CharacterId, Key, MemberId};
use rules_core::log::Line;
use rules_core::state::{Change, Character, Item, Profile, Seat, Side, Token};
use rules_core::view::{PromptView, Touched, View};
use rules_core::{Campaign, Command, Fact, Member, Refusal, Role, SystemId, World};
use serde_json::{Value, json};
use uuid::Uuid;

pub const GM: Member = member(1, Role::Gm);
/// Plays the first hero.
pub const ANN: Member = member(2, Role::Player);
/// Plays the second.
pub const BOB: Member = member(3, Role::Player);
pub const WATCHER: Member = member(4, Role::Spectator);

/// Three dice that miss any target, and three with exactly one success or two.
pub const MISS: [i32; 3] = [12, 12, 12];
pub const ONE: [i32; 3] = [2, 12, 12];
pub const TWO: [i32; 3] = [2, 2, 12];
/// A location and an intensity that add nothing.
pub const GRAZE: [i32; 2] = [3, 12];

const fn member(number: u128, role: Role) -> Member {
    Member::new(MemberId(Uuid::from_u128(number)), role)
}

#[derive(Clone)]
pub struct Fighter {
    name: &'static str,
    numbers: BTreeMap<Key, i32>,
    features: Vec<Value>,
    items: Vec<Item>,
    square: Option<(i32, i32)>,
    hero: bool,
    friend: bool,
    hidden: bool,
}

/// 3 in every attribute and general skill, so 11 Trauma, 30 ft an Action and 3DT3 at nearly everything.
pub fn fighter(name: &'static str) -> Fighter {
    let threes =
        "strength resilience finesse focus intelligence combat athletics mental-resistance education subterfuge";
    let numbers = threes.split(' ').map(|name| (name.into(), 3)).chain([("size".into(), 2)]).collect();
    Fighter {
        name,
        numbers,
        features: Vec::new(),
        items: Vec::new(),
        square: None,
        hero: false,
        friend: false,
        hidden: false,
    }
}

impl Fighter {
    pub fn with(mut self, number: &str, value: i32) -> Self {
        self.numbers.insert(number.into(), value);
        self
    }

    pub fn born_with(self, entry: &str) -> Self {
        self.feature(json!({ "entry": entry }))
    }

    pub fn feature(mut self, feature: Value) -> Self {
        self.features.push(feature);
        self
    }

    pub fn using(self, entry: &str) -> Self {
        self.item(Item { entry: entry.into(), equipped: true, ..Item::default() })
    }

    pub fn carrying(self, entry: &str, quantity: i32) -> Self {
        self.item(Item { entry: entry.into(), quantity, ..Item::default() })
    }

    /// Loaded, with arrows to spare.
    pub fn drawing(self, bow: &str) -> Self {
        self.item(Item { entry: bow.into(), equipped: true, tally: 1, ..Item::default() }).carrying("arrows", 10)
    }

    fn item(mut self, item: Item) -> Self {
        self.items.push(item);
        self
    }

    /// Unless told, they stand in a row from (2, 5) eastward.
    pub fn at(self, column: i32, row: i32) -> Self {
        Self { square: Some((column, row)), ..self }
    }

    pub fn hero(self) -> Self {
        Self { hero: true, ..self }
    }

    pub fn friend(self) -> Self {
        Self { friend: true, ..self }
    }

    pub fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }
}

#[derive(Default)]
struct Script {
    dice: VecDeque<i32>,
    ids: u128,
}

impl World for Script {
    fn die(&mut self, sides: i32) -> i32 {
        let face = self.dice.pop_front().expect("the rules rolled more dice than the example has");
        assert!(face <= sides, "a d{sides} can't show {face}");
        face
    }

    fn id(&mut self) -> Uuid {
        self.ids += 1;
        Uuid::from_u128(1_000 + self.ids)
    }

    fn now(&self) -> i64 {
        0
    }
}

pub struct Fight {
    pub campaign: Campaign,
    script: Script,
    names: BTreeMap<&'static str, CharacterId>,
    lines: Vec<Line>,
    /// Every update that each member has been sent.
    sent: BTreeMap<MemberId, String>,
}

impl Fight {
    pub fn between(first: Fighter, second: Fighter) -> Self {
        Self::among([first, second])
    }

    /// They take their turns in the order given.
    pub fn among<const N: usize>(fighters: [Fighter; N]) -> Self {
        Self::of(SystemId::Titans, fighters)
    }

    pub fn of<const N: usize>(system: SystemId, fighters: [Fighter; N]) -> Self {
        let order = fighters.each_ref().map(|fighter| fighter.name);
        let mut fight = Self::gathering(system, fighters);
        fight.gm(json!({ "type": "start_encounter", "surprising": order.map(|name| fight.id(name)).to_vec() }));
        fight
    }

    /// On the map, with no fight begun.
    pub fn gathering<const N: usize>(system: SystemId, fighters: [Fighter; N]) -> Self {
        let campaign = Campaign::new("Example", system);
        let mut fight = Self {
            campaign,
            script: Script::default(),
            names: BTreeMap::new(),
            lines: Vec::new(),
            sent: BTreeMap::new(),
        };
        for (member, name) in [(GM, "Gwen"), (ANN, "Ann"), (BOB, "Bob Ross"), (WATCHER, "Wat")] {
            let seated = fight
                .campaign
                .seat(&Seat { id: member.id, role: member.role, name: name.into(), revision: 0 }, &mut fight.script);
            seated.facts.iter().for_each(|fact| fight.campaign.apply(fact));
        }
        let scene = fight.campaign.state().shown.unwrap();
        fight.gm(json!({ "type": "edit_scene", "scene": scene, "columns": 40 }));

        let mut players = [ANN.id, BOB.id].into_iter();
        for (index, fighter) in fighters.into_iter().enumerate() {
            let (id, is_party) = (CharacterId(fight.script.id()), index == 0 || fighter.friend);
            let profile = Profile {
                name: fighter.name.into(),
                icon: Key::default(),
                colour: Key::default(),
                true_name: None,
                picture: None,
                shows_health: fighter.hero,
                hero: fighter.hero,
                side: if is_party { Side::Party } else { Side::Foes },
                lent: None,
                unmasked: None,
                owner: fighter.hero.then(|| players.next()).flatten(),
            };
            let mut character: Character = serde_json::from_value(json!({
                "id": id, "profile": profile, "template": "", "numbers": fighter.numbers, "pools": {},
                "features": fighter.features, "items": fighter.items, "effects": [], "next_roll": [], "deleted": false, "scene": scene,
            }))
            .unwrap();
            let lasting = system
                .table()
                .pools(&character)
                .into_iter()
                .filter(|pool| matches!(pool.style, PoolStyle::Health | PoolStyle::Points));
            character.pools = lasting.map(|pool| (pool.id, pool.max)).collect();
            let (column, row) = fighter.square.unwrap_or((2 + index as i32, 5));
            let facing = if is_party { Facing::EAST } else { Facing::WEST };
            let token = Token {
                hidden: fighter.hidden,
                ..Token::new(id, scene, Footprint { centre: centre(column, row), width: 1 }, facing)
            };
            for change in [Change::CharacterMade(Arc::new(character)), Change::TokenPlaced(token)] {
                fight.campaign.apply(&Fact::Changed(change));
            }
            fight.names.insert(fighter.name, id);
        }
        fight
    }

    pub fn id(&self, name: &str) -> CharacterId {
        self.names[name]
    }

    pub fn dice(&mut self, faces: impl IntoIterator<Item = i32>) -> &mut Self {
        self.script.dice.extend(faces);
        self
    }

    /// Characters are named as in the example.
    fn command(&self, mut command: Value) -> Command {
        for field in ["character", "target", "before"] {
            if let Some(id) = command[field].as_str().and_then(|name| self.names.get(name)) {
                command[field] = json!(id);
            }
        }
        for value in
            command.get_mut("values").and_then(Value::as_object_mut).into_iter().flat_map(|values| values.values_mut())
        {
            let names = if value.is_array() { value.as_array_mut().unwrap().iter_mut().collect() } else { vec![value] };
            for name in names {
                *name = name.as_str().and_then(|name| self.names.get(name)).map_or(name.clone(), |id| json!(id));
            }
        }
        serde_json::from_value(command).unwrap()
    }

    #[track_caller]
    pub fn direct(&mut self, form: &str, values: Value) -> &mut Self {
        self.gm(json!({ "type": "direct", "form": form, "values": values }))
    }

    #[track_caller]
    pub fn pass(&mut self, count: i32, unit: &str) -> &mut Self {
        self.direct("time", json!({ "count": count, "unit": unit }))
    }

    pub fn send(&mut self, by: Member, command: Value) -> Result<(), Refusal> {
        let before = self.campaign.clone();
        let decision = before.decide(by, &self.command(command), &mut self.script)?;
        decision.facts.iter().for_each(|fact| self.campaign.apply(fact));
        for member in [GM, ANN, BOB, WATCHER] {
            let update = Touched::by(&decision, &before, &self.campaign).update(member);
            self.sent.entry(member.id).or_default().extend(update.map(|update| json!(update).to_string()));
        }
        self.lines.extend(decision.lines);
        Ok(())
    }

    #[track_caller]
    pub fn gm(&mut self, command: Value) -> &mut Self {
        self.send(GM, command).unwrap();
        self
    }

    #[track_caller]
    pub fn act(&mut self, who: &str, offer: &str, target: &str) -> &mut Self {
        self.gm(at(who, offer, target))
    }

    #[track_caller]
    pub fn perform(&mut self, who: &str, offer: &str) -> &mut Self {
        self.gm(deed(who, offer))
    }

    /// An attack that the target meets with a free dodge, whose three dice must be in the script.
    #[track_caller]
    pub fn strike(&mut self, who: &str, offer: &str, target: &str) -> &mut Self {
        self.act(who, offer, target).answer("dodge-0")
    }

    /// The words in which a command is refused.
    #[track_caller]
    pub fn refusal(&mut self, command: Value) -> String {
        self.send(GM, command).unwrap_err().to_string()
    }

    pub fn forecast(&self, command: Value) -> String {
        self.campaign.preview(GM, &self.command(command)).unwrap().forecast.unwrap().summary
    }

    #[track_caller]
    pub fn prompt(&self) -> PromptView {
        self.view(GM).prompts.into_iter().next().expect("nothing is being asked")
    }

    pub fn is_settled(&self) -> bool {
        self.view(GM).waits.is_empty()
    }

    /// The ids of the choices that the rules allow.
    pub fn choices(&self) -> Vec<String> {
        self.prompt()
            .question
            .choices
            .iter()
            .filter(|choice| choice.barred.is_none())
            .map(|choice| choice.id.to_string())
            .collect()
    }

    pub fn odds_of(&self, choice: &str) -> String {
        self.prompt().question.choices.into_iter().find(|offered| offered.id == choice).unwrap().forecast.summary
    }

    #[track_caller]
    pub fn answer(&mut self, choice: &str) -> &mut Self {
        self.gm(self.answering(choice))
    }

    #[track_caller]
    pub fn answering(&self, choice: &str) -> Value {
        json!({ "type": "answer", "prompt": self.prompt().id, "choice": choice })
    }

    pub fn ending_turn(&self) -> Value {
        json!({ "type": "end_turn", "turn": self.view(GM).turns[0].turn })
    }

    #[track_caller]
    pub fn end_turn(&mut self) -> &mut Self {
        self.gm(self.ending_turn())
    }

    pub fn afflict(&mut self, who: &str, condition: &str, more: Value) -> &mut Self {
        self.gm(and(json!({ "type": "add_condition", "character": who, "condition": condition }), more))
    }

    pub fn set_pool(&mut self, who: &str, pool: &str, left: i32) -> &mut Self {
        self.gm(json!({ "type": "set_pool", "character": who, "pool": pool, "left": left }))
    }

    pub fn settings(&mut self, changes: Value) -> &mut Self {
        self.gm(and(json!({ "type": "change_settings" }), changes))
    }

    pub fn view(&self, member: Member) -> View {
        self.campaign.view(member)
    }

    pub fn character(&self, name: &str) -> &Character {
        &self.campaign.state().characters[&self.id(name)]
    }

    pub fn pool(&self, name: &str, pool: &str) -> i32 {
        self.character(name).pool(pool)
    }

    pub fn conditions(&self, name: &str) -> Vec<String> {
        self.character(name).effects.iter().map(|effect| self.campaign.table().badge(effect).label).collect()
    }

    pub fn square(&self, name: &str) -> (i32, i32) {
        let at = self.campaign.state().token_of(self.character(name)).unwrap().at;
        (at.0 as i32, at.1 as i32)
    }

    /// The round, and whose turn it is.
    pub fn turn(&self) -> (i32, &str) {
        let turn = &self.view(GM).turns[0];
        (turn.round, self.campaign.state().characters[&turn.character.unwrap()].name())
    }

    pub fn order(&self, member: Member) -> Vec<&str> {
        self.view(member).encounters[0].order.iter().map(|id| self.campaign.state().characters[id].name()).collect()
    }

    pub fn offer(&self, who: &str, id: &str) -> Offer {
        self.campaign.offers(GM, self.id(who)).unwrap().into_iter().find(|offer| offer.id == id).unwrap()
    }

    pub fn row(&self, who: &str, label: &str) -> Row {
        let sheet = self.campaign.sheet(GM, self.id(who)).unwrap();
        sheet.sections.into_iter().flat_map(|section| section.rows).find(|row| row.label == label).unwrap()
    }

    pub fn log(&self, reader: Member) -> String {
        self.lines.iter().filter_map(|line| line.read_by(reader)).map(|line| line.text + "\n").collect()
    }

    #[track_caller]
    pub fn expect_log(&self, reader: Member, words: &str) {
        assert!(self.log(reader).contains(words), "no “{words}” in:\n{}", self.log(reader));
    }

    pub fn sent_to(&self, member: Member) -> &str {
        &self.sent[&member.id]
    }
}

impl Drop for Fight {
    fn drop(&mut self) {
        assert!(
            std::thread::panicking() || self.script.dice.is_empty(),
            "dice were left unrolled: {:?}",
            self.script.dice
        );
    }
}

pub fn centre(column: i32, row: i32) -> Point {
    Point(f64::from(column) + 0.5, f64::from(row) + 0.5)
}

pub fn deed(who: &str, offer: &str) -> Value {
    json!({ "type": "act", "character": who, "offer": offer })
}

pub fn at(who: &str, offer: &str, target: &str) -> Value {
    and(deed(who, offer), json!({ "target": target }))
}

pub fn moving(who: &str, column: i32, row: i32) -> Value {
    and(deed(who, "move"), json!({ "to": centre(column, row) }))
}

pub fn and(mut command: Value, more: Value) -> Value {
    command.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    command
}
