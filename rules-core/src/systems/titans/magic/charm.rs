//! Enchanted items. One casts its spell for 1 Action, with no preparation and no roll.

use super::casting::Casting;
use super::spell::{self, Spell, SpellKind};
use super::{cast, works};
use crate::catalogue::{Catalogue, Entry, Found};
use crate::encounter::{Act, Field, Forecast, Form, Input, Objection, Offer, Place, Resolution, Step, Values};
use crate::ids::{CharacterId, Key, icon};
use crate::log::Wording;
use crate::refusal::Refusal;
use crate::state::{Character, Item};
use crate::systems::titans::actions;
use crate::systems::titans::hero::trade;
use crate::systems::titans::objection::Barred;
use crate::systems::titans::time::span::{self, DAY, MINUTE, Span};
use crate::text::counted;

/// The marks of an enchantment: with a spell's id, its level; the uses left, or a day's; and the minute at which it fades.
const SPELL: &str = "spell:";
const USES: &str = "charm:uses";
const DAILY: &str = "charm:daily";
const USED_ON: &str = "charm:used-on";
const UNTIL: &str = "charm:until";

pub fn spell_in<'a>(catalogue: &'a Catalogue, item: &Item) -> Option<(Found<'a, Spell>, i32)> {
    item.marks.iter().find_map(|(mark, level)| Some((catalogue.get(mark.strip_prefix(SPELL)?)?, *level)))
}

pub fn describe(catalogue: &Catalogue, item: &Item) -> Option<String> {
    let (spell, level) = spell_in(catalogue, item)?;
    let limit = match (item.mark(DAILY), item.mark(USES)) {
        (1.., _) => " once a day".into(),
        (_, uses @ 1..) => format!(", {} left", counted(uses, "use")),
        _ => String::new(),
    };
    Some(format!("casts {} {level}{limit}", spell.entry.name))
}

pub fn strip(cx: &mut Resolution, id: CharacterId, item: &str) {
    cx.edit_item(id, item, |item| item.marks.retain(|mark, _| !mark.starts_with(SPELL) && !mark.starts_with("charm:")));
}

/// Ends those that have run their time.
pub fn fade(cx: &mut Resolution, owner: &Character) {
    let now = span::elapsed(cx.state(), MINUTE);
    owner
        .items
        .iter()
        .filter(|item| (1..=now).contains(&item.mark(UNTIL)))
        .for_each(|item| strip(cx, owner.id, &item.entry));
}

fn enchant(cx: &mut Resolution, id: CharacterId, item: &str, spell: &str, marks: [(&str, i32); 4]) {
    strip(cx, id, item);
    let name = |mark: &str| if mark == SPELL { Key::from(&format!("{SPELL}{spell}")) } else { mark.into() };
    cx.edit_item(id, item, |item| {
        item.marks.extend(marks.into_iter().filter(|(_, value)| *value > 0).map(|(mark, value)| (name(mark), value)))
    });
}

/// The spell goes in at level 1.
pub fn forge(
    cx: &mut Resolution,
    smith: &Character,
    uses: Option<i32>,
    is_daily: bool,
    lasts: Option<Span>,
) -> Step<()> {
    let spells: Vec<_> = spell::known(cx.catalogue, smith).filter(|spell| spell.kind != SpellKind::Ritual).collect();
    let item = works::pick_item(cx, smith.id, smith, "Which is enchanted?", |item| item.quantity > 0)?;
    let index =
        cx.pick(smith.id, "With which spell?", spells.iter().map(|spell| spell.entry.name.clone()).collect())?;
    let Some((item, spell)) = item.zip(index.map(|index| spells[index].entry)) else {
        cx.tell(Wording::outcome("It takes an item, and a spell that is no ritual"));
        return Ok(());
    };
    let until = lasts.map_or(0, |lasts| span::elapsed(cx.state(), MINUTE) + lasts.0 / MINUTE);
    enchant(
        cx,
        smith.id,
        &item,
        &spell.id,
        [(SPELL, 1), (USES, uses.filter(|_| !is_daily).unwrap_or(0)), (DAILY, is_daily.into()), (UNTIL, until)],
    );
    cx.tell(Wording::outcome(format!("The {} now holds {}", cx.catalogue.name(&item).to_lowercase(), spell.name)));
    Ok(())
}

pub fn form() -> Form {
    Form {
        id: "special-item",
        label: "Give a special item",
        icon: icon("gem-pendant"),
        note: "One of rare quality, or one that casts a spell.",
        fields: vec![
            Field::new("who", "To", Input::Character),
            Field::entry("item", "Item", &["weapon", "armour", "item"]),
            Field::number("quality", "Quality", -1..=3, 0),
            Field::entry("spell", "The spell in it", &["spell"]).optional(),
            Field::number("level", "Cast level", 1..=5, 1),
            Field::number("uses", "Uses (0 for no limit)", 0..=99, 0),
            Field::flag("daily", "Once a day", false),
        ],
    }
}

/// Of all that someone has of one kind, only one can be enchanted.
pub fn check_room(catalogue: &Catalogue, owner: &Character, entry: &Entry) -> Result<(), Refusal> {
    match owner.item(&entry.id).and_then(|item| spell_in(catalogue, item)) {
        Some(_) => Err(Refusal::Invalid(format!(
            "{} can have only one enchanted {}.",
            owner.name(),
            entry.name.to_lowercase()
        ))),
        None => Ok(()),
    }
}

pub fn bestow(cx: &mut Resolution, values: &Values) -> Step<()> {
    let (owner, item) =
        (cx.characters_in(values, "who")?.pop().ok_or(Refusal::NotFound("character"))?, trade::ware(cx, values)?);
    let spell = (!values.word("spell").is_empty()).then(|| cx.entry_in::<Spell>(values, "spell")).transpose()?;
    if spell.is_some() {
        check_room(cx.catalogue, &owner, item)?;
    }
    trade::receive(cx, &owner, item, 1, values.number("quality"));
    if let Some(spell) = spell {
        let level = values.number("level").min(spell.levels.len() as i32);
        enchant(
            cx,
            owner.id,
            &item.id,
            &spell.entry.id,
            [
                (SPELL, level),
                (USES, if values.flag("daily") { 0 } else { values.number("uses") }),
                (DAILY, values.flag("daily").into()),
                (UNTIL, 0),
            ],
        );
    }
    cx.close_card(&[]);
    cx.tell_secretly(&owner, Wording::note(format!("{} is given the {}", owner.name(), item.name.to_lowercase())));
    Ok(())
}

pub fn offer(id: &str, item: &Entry, spell: Found<Spell>) -> Offer {
    let offer = Offer::new(
        id,
        format!("{}, from the {}", spell.entry.name, item.name.to_lowercase()),
        spell.entry.icon.clone(),
        Place::Menu,
    );
    Offer { within: None, ..cast::aimed(offer.noted("1 Action").under("Spells"), spell) }
}

pub fn invoke(cx: &mut Resolution, user: &Character, act: &Act, entry: &Entry, spell: Found<Spell>) -> Step<()> {
    let item = user.item(&entry.id).ok_or(Refusal::NotFound("item"))?;
    let (level, today) =
        (spell_in(cx.catalogue, item).map_or(1, |(_, level)| level), span::elapsed(cx.state(), DAY) + 1);
    actions::check(cx, user, 1);
    cx.require(item.mark(DAILY) == 0 || item.mark(USED_ON) < today, || Barred::OnceADay);
    cx.require(spell.kind != SpellKind::Projectile || user.encounter.is_some(), || Objection::NoFight(user.name()));
    let casting = Casting::declare(cx, user, act, spell, level)?;
    let area = casting.placed(cx)?.map(|placed| placed.shape);
    cx.proceed(act, || Forecast { area, ..actions::forecast(user, 1) })?;

    actions::pay(cx, user.id, 1);
    match item.mark(USES) {
        1 => strip(cx, user.id, &entry.id),
        uses => cx.edit_item(user.id, &entry.id, |item| {
            item.marks.extend([(USES.into(), (uses - 1).max(0)), (USED_ON.into(), today)])
        }),
    }
    casting.resolve(cx, None)
}
