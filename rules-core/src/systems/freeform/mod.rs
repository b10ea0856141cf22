//! Any other game, on a sheet that its GM defines. docs/freeform.md says what a sheet can hold.

mod button;
mod content;
mod design;
mod figures;
mod health;
mod sheet;
mod turn;
mod vetting;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use design::Design;

use self::content::Condition;
use self::design::SlotKind;
use self::figures::{DAMAGE, Figures, NUMBERS, ROLL};
use crate::catalogue::Catalogue;
use crate::effects::Effect;
use crate::encounter::{
    Act, Aim, Amount, Appraisal, BodyPart, Build, Built, ConditionShape, Direction, HouseRule, Initiative, Offer,
    Place, Pool, Resolution, Section, Step, System, Topic, clock,
};
use crate::geometry::Pace;
use crate::ids::{CharacterId, Key, icon};
use crate::refusal::{Refusal, within};
use crate::state::{Character, Settings, State};

const LOCKED_SHEETS: &str = "locked-sheets";

pub struct Freeform;

impl Design {
    pub fn in_use(catalogue: &Catalogue) -> &Self {
        &content::plan(catalogue).design
    }

    pub fn catalogue(self) -> Result<Catalogue, Refusal> {
        content::catalogue(self)
    }
}

fn is_a(catalogue: &Catalogue, name: &str, kind: SlotKind) -> bool {
    Design::in_use(catalogue).slot(name).is_some_and(|slot| slot.kind == kind)
}

impl System for Freeform {
    fn name(&self) -> &'static str {
        "Freeform: any other game"
    }

    fn catalogue(&self) -> Catalogue {
        let [first, ..] = Design::starters();
        first.catalogue().unwrap_or_else(|fault| panic!("a starter sheet: {fault}"))
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[HouseRule { id: LOCKED_SHEETS, label: "Only the GM changes sheets" }]
    }

    fn has_open_sheets(&self, settings: &Settings) -> bool {
        !settings.house_rules.contains(LOCKED_SHEETS)
    }

    fn condition(&self, catalogue: &Catalogue, id: &str) -> Option<ConditionShape> {
        let rounds = catalogue.get::<Condition>(id)?.rounds;
        Some(ConditionShape {
            entry: id.into(),
            amount: Some(Amount::new("Rounds", rounds.min(1)..=1_000, rounds)),
            parts: Vec::new(),
        })
    }

    fn counts_actions(&self) -> bool {
        false
    }

    fn adjustable(&self) -> &'static [&'static str] {
        &[ROLL, DAMAGE]
    }

    fn topics<'a>(&self, _: &'a Catalogue, _: &Character) -> Vec<Topic<'a>> {
        Vec::new()
    }

    fn forms(&self) -> &'static [Direction] {
        &[(turn::time_form, turn::pass), (sheet::award_form, sheet::award)]
    }

    fn time(&self, _: &Catalogue, state: &State) -> String {
        clock::words(state)
    }

    /// There is nothing to pick, since its player fills in the sheet afterwards.
    fn appraise(&self, catalogue: &Catalogue, _: &Settings, build: &Build) -> Result<(Appraisal, Built), Refusal> {
        if !build.features.is_empty() || !build.items.is_empty() {
            return Err(Refusal::invalid("A freeform hero is built from a name and `numbers` alone."));
        }
        for (name, value) in &build.numbers {
            within(name, *value, self.number_range(catalogue, name).ok_or(Refusal::NotFound("number"))?)?;
        }
        let appraisal = Appraisal { budgets: Vec::new(), pages: Vec::new(), objections: Vec::new(), sheet: Vec::new() };
        Ok((appraisal, Built { numbers: build.numbers.clone(), ..Built::default() }))
    }

    fn number_range(&self, catalogue: &Catalogue, name: &str) -> Option<RangeInclusive<i32>> {
        is_a(catalogue, name, SlotKind::Number).then_some(NUMBERS)
    }

    fn has_text(&self, catalogue: &Catalogue, name: &str) -> bool {
        is_a(catalogue, name, SlotKind::Text)
    }

    fn figure(&self, catalogue: &Catalogue, character: &Character, name: &str) -> Option<i32> {
        Figures::of(catalogue, character).get(name)
    }

    fn references(&self, catalogue: &Catalogue, character: &Character) -> BTreeMap<Key, i32> {
        let own = Figures::of(catalogue, character);
        let names = own.design.fields.iter().flat_map(|slot| [slot.id.clone(), Key::from(&format!("{}-max", slot.id))]);
        names.filter_map(|name| own.get(&name).map(|value| (name, value))).collect()
    }

    fn rolled(&self, cx: &mut Resolution, character: CharacterId, total: i64) {
        health::remember(cx, character, figures::bounded(total));
    }

    fn pools(&self, catalogue: &Catalogue, character: &Character) -> Vec<Pool> {
        figures::pools(catalogue, character)
    }

    fn sheet(&self, catalogue: &Catalogue, character: &Character) -> (Vec<Section>, Vec<BodyPart>) {
        (sheet::sections(catalogue, character), Vec::new())
    }

    fn badge_label(&self, catalogue: &Catalogue, effect: &Effect) -> String {
        let name = catalogue.name(&effect.entry);
        effect.left.map_or(name.into(), |left| format!("{name} {}", (left - 1) / turn::ROUND_SECONDS + 1))
    }

    fn is_down(&self, catalogue: &Catalogue, character: &Character) -> bool {
        figures::is_down(catalogue, character)
    }

    fn offers(&self, catalogue: &Catalogue, character: &Character) -> Vec<Offer> {
        let own = Figures::of(catalogue, character);
        let walk = Offer::new("move", "Move", icon("boot-prints"), Place::Bar).aimed(Aim::Path);
        let walk = walk.noted(turn::speed(&own).map(|speed| speed.to_string()).unwrap_or_default());
        let buttons = own.design.buttons.iter().map(|button| button.offer(&own));
        [walk].into_iter().chain(health::offers(catalogue, character)).chain(buttons).collect()
    }

    fn offer(&self, catalogue: &Catalogue, character: &Character, id: &str) -> Option<Offer> {
        self.offers(catalogue, character).into_iter().find(|offer| offer.id == id)
    }

    fn strides(&self, cx: &Resolution, character: &Character) -> Vec<Pace> {
        turn::stride(cx, character).into_iter().collect()
    }

    fn act(&self, cx: &mut Resolution, act: &Act) -> Step<()> {
        let (actor, buttons) = (cx.character(act.character), &Design::in_use(cx.catalogue).buttons);
        match act.offer.strip_prefix("roll:") {
            Some(id) => button::press(
                cx,
                &actor,
                buttons.iter().find(|one| one.id == id).ok_or(Refusal::NotFound("offer"))?,
                act,
            ),
            None if act.offer == "move" => turn::walk(cx, &actor, act),
            None => health::apply(cx, &actor, act),
        }
    }

    fn initiative(&self, cx: &mut Resolution, characters: &[Arc<Character>]) -> Step<Vec<Initiative>> {
        characters.iter().map(|character| turn::initiative(cx, character)).collect()
    }

    fn begin_round(&self, _: &mut Resolution, _: CharacterId) {}

    /// A hero who is down still has their turn, since many games roll for their life.
    fn begin_turn(&self, cx: &mut Resolution, character: CharacterId) -> Step<bool> {
        let character = cx.character(character);
        Ok(!figures::is_down(cx.catalogue, &character) || (character.profile.hero && !character.has("dead")))
    }

    fn end_turn(&self, cx: &mut Resolution, character: CharacterId) {
        self.leave_encounter(cx, character);
        turn::elapse(cx, character, turn::ROUND_SECONDS);
    }

    fn leave_encounter(&self, cx: &mut Resolution, character: CharacterId) {
        cx.set_pool(character, turn::WALKED, 0);
        health::remember(cx, character, 0);
    }

    fn harm(&self, cx: &mut Resolution, character: CharacterId, amount: i32) -> Step<()> {
        health::suffer(cx, character, amount)
    }

    fn afflict(&self, cx: &mut Resolution, character: CharacterId, effect: Effect) {
        turn::afflict(cx, character, effect);
    }

    fn pool_edited(&self, _: &mut Resolution, _: CharacterId, _: &Pool) {}
}
