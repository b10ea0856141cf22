//! Making a character, equipping them, and advancing.

use rules_core::SystemId;
use rules_core::catalogue::Template;
use rules_core::encounter::Appraisal;
use serde_json::{Value, json};

use crate::fight::*;

fn appraise(build: Value) -> Appraisal {
    Fight::gathering(SystemId::Titans, []).campaign.appraise(&serde_json::from_value(build).unwrap()).unwrap()
}

fn totals(appraisal: &Appraisal) -> Vec<(f64, f64)> {
    appraisal.budgets.iter().map(|budget| (budget.spent, budget.of)).collect()
}

fn shown<const N: usize>(appraisal: &Appraisal, labels: [&str; N]) -> [String; N] {
    labels.map(|label| {
        appraisal.sheet.iter().flat_map(|section| &section.rows).find(|row| row.label == label).unwrap().value.clone()
    })
}

fn tongue() -> Value {
    json!({ "entry": "native-tongue", "choice": "language-atlantean" })
}

fn ray() -> Value {
    json!({
        "name": "Amenias",
        "numbers": {
            "strength": 2, "resilience": 2, "finesse": 2, "focus": 3, "combat": 3, "athletics": 3, "mental-resistance": 2,
            "physical-resistance": 2, "communication": 2, "hylemanteia": 3, "recall": 3, "imprint": 3, "polearms": 3,
            "shield-block": 3, "climbing": 2, "jumping": 2, "balance": 2, "sight": 2, "sound": 2,
        },
        "features": [
            tongue(), { "entry": "ichor", "choice": "hylemanteia" }, { "entry": "incantations" },
            { "entry": "proficient", "choice": "dory" }, { "entry": "unattractive", "amount": 2 },
        ],
        "items": { "dory": 1, "tower-shield": 1, "linothorax": 1 },
    })
}

fn party() -> Fight {
    Fight::gathering(SystemId::Titans, [fighter("a").hero(), fighter("b").hero().friend()])
}

fn with_values(command: Value, values: Value) -> Value {
    and(command, json!({ "values": values }))
}

#[test]
fn ray_part_built() {
    let appraisal = appraise(json!({ "numbers": { "strength": 2, "finesse": 2, "focus": 3 } }));
    assert_eq!(totals(&appraisal)[..2], [(9.0, 10.0), (0.0, 160.0)]);
    assert_eq!(shown(&appraisal, ["Movement", "Jump", "Vertical reach"]), ["26 ft", "7 ft", "7 ft"]);
}

#[test]
fn ray_finished() {
    let appraisal = appraise(ray());
    assert_eq!(totals(&appraisal), [(11.0, 11.0), (142.0, 150.0), (40.0, 105.0), (11.0, 22.0)]);
    assert_eq!(shown(&appraisal, ["Combat", "Polearms", "Shield Block", "Oriki"]), ["2DT3", "3DT6", "3DT6", "65"]);
    assert_eq!(appraisal.objections, ["Proficient needs the GM's approval."]);

    let mut table = Fight::gathering(SystemId::Titans, []);
    assert!(table.send(ANN, json!({ "type": "build_character", "build": ray() })).is_err());
    table.send(ANN, json!({ "type": "build_character", "build": ray(), "ask_gm": true })).unwrap();
    table.answer("allow");
    let hero = &table.view(ANN).characters[0];
    assert_eq!((hero.owner, hero.pools[0].left), (Some(ANN.id), 9));
    assert!(
        table
            .campaign
            .offers(ANN, hero.id)
            .unwrap()
            .iter()
            .any(|offer| offer.id == "attack:dory" && offer.note.starts_with("3DT7"))
    );
}

#[test]
fn an_illegal_choice_says_why() {
    for (numbers, features, why) in [
        (json!({ "dodge": 4 }), json!([]), "Dodge can start at level 3 at most."),
        (json!({ "strength": 5 }), json!([]), "Attribute points: that spends 14, and there are 10."),
        (json!({ "taming": 1 }), json!([]), "Taming needs Animal Mastery 3."),
        (json!({ "lightning-reactions": 1 }), json!([]), "Lightning Reactions can't be higher than Dodge."),
        (json!({ "pyromanteia": 1 }), json!([]), "Pyromanteia needs the trait Ichor, taken for that realm."),
        (json!({ "fireball": 1 }), json!([]), "Fireball needs a level in Pyromanteia."),
        (json!({}), json!([{ "entry": "ichor", "choice": "pyromanteia" }]), "A caster needs an expression."),
        (json!({}), json!([{ "entry": "gigantism", "amount": 3 }]), "Gigantism needs Strength 3."),
        (json!({}), json!([{ "entry": "horns-large" }]), "Horns, Large needs Gigantism."),
        (json!({}), json!([{ "entry": "no-teeth" }, { "entry": "sores" }]), "A character has only one vulnerability."),
        (json!({}), json!([{ "entry": "poor-depth-perception" }]), "Poor Depth Perception can't be chosen."),
        (
            json!({ "focus": 3 }),
            json!([{ "entry": "reduced-attribute", "choice": "focus" }]),
            "Reduced Attribute keeps Focus at level 2 or less.",
        ),
    ] {
        let features = [features.as_array().unwrap().clone(), vec![tongue()]].concat();
        assert_eq!(appraise(json!({ "numbers": numbers, "features": features })).objections, [why]);
    }
}

#[test]
fn traits_cost_what_the_book_says() {
    let ichor = |realm| json!({ "entry": "ichor", "choice": realm });
    for (features, cost) in [
        (json!([ichor("pyromanteia"), ichor("geomanteia")]), 35.0),
        (json!([{ "entry": "extra-arms", "amount": 4 }]), 40.0),
        (json!([{ "entry": "resilient-skin", "amount": 2 }]), 30.0),
        (json!([{ "entry": "gigantism", "amount": 4 }]), 50.0),
        (json!([{ "entry": "telesma", "choice": "heal" }]), 7.0),
    ] {
        assert_eq!(appraise(json!({ "features": features })).budgets[1].spent, cost);
    }
}

#[test]
fn the_ready_heroes_could_have_been_built() {
    for hero in SystemId::Titans.table().catalogue.all::<Template>().filter(|template| template.entry.kind == "hero") {
        let numbers: std::collections::BTreeMap<_, _> = hero.numbers.iter().filter(|(id, _)| *id != "size").collect();
        let bundles =
            |id: &str, count: i32| if ["arrows", "bandages"].contains(&id) { (count + 9) / 10 } else { count };
        let items: std::collections::BTreeMap<_, _> =
            hero.items.iter().map(|item| (&item.entry, bundles(&item.entry, item.quantity))).collect();
        let appraisal = appraise(json!({ "numbers": numbers, "features": hero.features, "items": items }));
        assert!(appraisal.objections.iter().all(|why| why.ends_with("approval.")), "{:?}", appraisal.objections);
    }
}

#[test]
fn a_shield_gives_its_own_dice_and_shrinks_for_a_giant() {
    let block = |who: Fighter| {
        Fight::gathering(SystemId::Titans, [who.with("shield-block", 1)]).row("Elche", "Shield Block").value
    };
    assert_eq!(block(fighter("Elche").using("tower-shield")), "3DT4");
    assert_eq!(block(fighter("Elche").using("small-shield")), "1DT4");
    assert_eq!(
        block(fighter("Elche").using("tower-shield").feature(json!({ "entry": "gigantism", "amount": 4 }))),
        "1DT4"
    );
    assert_eq!(block(fighter("Elche").using("aspis").born_with("short")), "3DT4");
}

#[test]
fn buying_giving_selling_and_being_weighed_down() {
    let mut table = party();
    let buying =
        |item: &str, quantity: i32| with_values(deed("a", "buy"), json!({ "item": item, "quantity": quantity }));
    table.direct("award", json!({ "who": ["a"], "oriki": 100 }));
    assert!(table.send(ANN, buying("arrows", 1)).unwrap_err().to_string().contains("shop"));
    table.settings(json!({ "house_rules": ["shop-open"] }));
    table.send(ANN, buying("arrows", 2)).unwrap();
    assert_eq!((table.character("a").count("arrows"), table.row("a", "Oriki").value), (20, "90".into()));
    assert_eq!(table.refusal(buying("orikhalkon-cuirass", 2)), "That costs 150 oriki, and a has 90 oriki.");

    table.gm(with_values(at("a", "give", "b"), json!({ "item": "arrows", "quantity": 10 })));
    table.gm(with_values(deed("b", "sell"), json!({ "item": "arrows", "quantity": 10 })));
    assert_eq!(table.row("b", "Oriki").value, "2.5");

    // 28 slots: the arrows take 1, and each club 2.
    table.gm(buying("club", 14));
    assert_eq!(table.conditions("a"), ["Encumbered"]);
    table.gm(buying("club", 14));
    assert_eq!(table.conditions("a"), ["Overburdened"]);
    table.settings(json!({ "house_rules": ["no-encumbrance"] }));
    assert!(table.conditions("a").is_empty());
}

#[test]
fn a_level_takes_points_and_a_success() {
    let mut table = party();
    let raising = |id: &str| with_values(deed("a", "improve"), json!({ "item": id }));
    table.direct("award", json!({ "who": ["a"], "skill-points": 13, "attribute-points": 4 }));
    assert_eq!(table.refusal(raising("athletics")), "Athletics must first be used with success.");
    table.dice(ONE).gm(and(deed("a", "check"), json!({ "with": "athletics" }))).gm(raising("athletics"));
    assert_eq!((table.character("a").number("athletics"), table.pool("a", "skill-points")), (4, 1));
    assert_eq!(table.refusal(raising("climbing")), "Climbing is new to them, and takes a trainer.");
    table.gm(raising("resilience"));
    assert_eq!((table.pool("a", "trauma"), table.pool("a", "attribute-points")), (13, 0));
}

#[test]
fn a_hero_teaches_up_to_two_levels_below_their_own() {
    let mut table =
        Fight::gathering(SystemId::Titans, [fighter("a").hero().with("climbing", 3), fighter("b").hero().friend()]);
    let teaching = with_values(at("a", "teach", "b"), json!({ "skill": "climbing" }));
    table.gm(teaching.clone()).pass(5, "hours");
    assert_eq!(table.character("b").number("climbing"), 0);
    table.pass(1, "hours");
    assert_eq!(table.character("b").number("climbing"), 1);
    assert!(table.refusal(teaching).contains("no further"));
}

#[test]
fn a_partial_success_at_fletching_makes_five_arrows() {
    let mut table =
        Fight::gathering(SystemId::Titans, [fighter("Telephus").hero().with("fletching", 3).carrying("knife", 1)]);
    table.gm(with_values(deed("Telephus", "craft"), json!({ "item": "arrows" })));
    table.dice([2, 8, 11]).answer("roll");
    assert_eq!(table.character("Telephus").count("arrows"), 5);
}
