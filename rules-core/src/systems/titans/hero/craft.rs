//! Making weapons, armour, goods and concoctions.

use super::trade;
use crate::catalogue::Catalogue;
use crate::encounter::trade::item_field;
use crate::encounter::{Act, Choice, Field, Input, Offer, Place, Question, Resolution, Step};
use crate::ids::icon;
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::Character;
use crate::systems::titans::actions::{self, CONCENTRATED};
use crate::systems::titans::armour::Armour;
use crate::systems::titans::called::{self, Degree};
use crate::systems::titans::check::FAILED;
use crate::systems::titans::deed::Plain;
use crate::systems::titans::dt::Dt;
use crate::systems::titans::item::{self, Goods};
use crate::systems::titans::objection::Barred;
use crate::systems::titans::weapon::Weapon;

pub const CRAFT: Plain = Plain {
    verb: "craft",
    applies: |_, maker| maker.encounter.is_none() && CRAFTS.iter().any(|craft| maker.number(craft) > 0),
    offer: |_, _| {
        let offer = Offer::new("craft", "Craft", icon("anvil"), Place::Menu)
            .noted("A shift's work")
            .under("Gear")
            .asking(item_field());
        actions::concentrating(
            offer.asking(Field::new("for", "Made to fit, if not the maker", Input::Character).optional()),
        )
    },
    rule: craft,
};

const CRAFTS: [&str; 5] = ["smithing", "carpentry", "fletching", "tailoring", "pharmakeia"];

pub fn check_tools(cx: &mut Resolution, worker: &Character, skill: &str) {
    if let Some(tool) = item::missing_tool(cx.catalogue, worker, skill).filter(|_| worker.profile.hero) {
        cx.object(Barred::NoTool(worker.name(), tool.to_lowercase()));
    }
}

/// Bows, staves and shields are a carpenter's work, and the lightest armour a tailor's.
fn skill_for<'a>(catalogue: &'a Catalogue, id: &str) -> Option<&'a str> {
    let of_weapon = catalogue
        .get::<Weapon>(id)
        .map(|weapon| if weapon.missile.is_some() || weapon.cost <= 1 { "carpentry" } else { "smithing" });
    let of_armour = catalogue.get::<Armour>(id).map(|armour| match (armour.shield, armour.rating) {
        (Some(_), _) => "carpentry",
        (_, ..=1) => "tailoring",
        _ => "smithing",
    });
    of_weapon.or(of_armour).or_else(|| catalogue.get::<Goods>(id)?.rules.craft.as_deref())
}

/// A critical success is of excellent quality. A partial one makes half a bundle, or one thing of low quality.
fn craft(cx: &mut Resolution, maker: &Character, act: &Act) -> Step<()> {
    let worked = format!("{FAILED}craft");
    actions::check_act(cx, maker, act);
    cx.require(maker.pool(&worked) == 0, || Barred::ShiftsWork);
    let entry = trade::ware(cx, &act.values)?;
    let skill = skill_for(cx.catalogue, &entry.id)
        .ok_or_else(|| Refusal::Invalid(format!("No craft makes {}.", entry.name)))?;
    let (name, wearer) =
        (cx.catalogue.name(skill), cx.characters_in(&act.values, "for")?.pop().map_or(maker.id, |wearer| wearer.id));
    cx.require(maker.number(skill) > 0, || Barred::Untrained(name));
    check_tools(cx, maker, skill);
    let mut dt = Dt::of(cx.catalogue, maker, skill).adjusted(&act.adjust);
    dt.concentrated = act.has(CONCENTRATED);
    cx.proceed(act, || dt.forecast(1))?;

    let choices = vec![
        Choice::new("roll", "They have the materials", icon("anvil")),
        Choice::new("no", "They lack them", icon("cancel")),
    ];
    let question = Question::to_gm(format!("{} sets about making: {}", maker.name(), entry.name), choices);
    let terms = cx.ask(question.asking(Field::number("difficulty", "Difficulty", 1..=5, 1)).asking(Field::flag(
        "poor",
        "The materials are poor",
        false,
    )))?;
    if terms.choice == "no" {
        cx.note(maker.id, format!("{} lacks the materials for: {}", maker.name(), entry.name));
        return Ok(());
    }
    let needed = terms.values.number("difficulty");
    cx.set_pool(maker.id, &worked, 1);
    cx.open_card(
        &[maker.id],
        Wording::title(maker, format!("{} makes: {}", maker.name(), entry.name))
            .with_detail(format!("difficulty {needed}")),
    )?;
    let successes = called::attempt(cx, maker.id, dt, name, needed)?;
    let bundle = cx.catalogue.get::<Goods>(&entry.id).map_or(1, |goods| goods.bundle);
    let (count, quality) = match Degree::of(cx.catalogue, maker, successes, needed) {
        Degree::Failure => (0, 0),
        Degree::Partial if bundle > 1 => (bundle / 2, 0),
        Degree::Partial => (1, -1),
        Degree::Success => (bundle, 0),
        Degree::Critical => (bundle, 1),
    };
    let quality = (quality - i32::from(terms.values.flag("poor"))).max(-1);
    if count > 0 {
        trade::receive(cx, &cx.character(wearer), entry, count, quality);
    }
    let made =
        format!("{count} × {}, of {} quality", entry.name, ["low", "standard", "excellent"][(quality + 1) as usize]);
    cx.tell(Wording::outcome(if count > 0 { &made } else { "The work is spoiled" }));
    Ok(())
}
