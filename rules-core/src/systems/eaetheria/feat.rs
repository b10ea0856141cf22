//! Perks and racial abilities that are used on purpose.

use super::attack::DODGING;
use super::condition::{AFRAID, INVISIBLE, WITHDRAWN};
use super::cost::{Cost, SINCE_BREATHER};
use super::health::{DEAD, Harm};
use super::hit::FEY;
use super::roll::{INSPIRED, Roll};
use super::scores::{COPPER, ENDURANCE, HEALTH, INTELLIGENCE, WILLPOWER};
use super::traits::{Forbid, Held, Knack, Traits};
use super::weapon::Wielded;
use super::{attack, condition, cost, health, movement, scores, shape};
use crate::catalogue::Catalogue;
use crate::effects::{Beat, Effect, Until};
use crate::encounter::{Act, Aim, Amount, Field, Forecast, Objection, Offer, Place, Resolution, Step, tell};
use crate::geometry::{Facing, Feet};
use crate::log::Wording;
use crate::state::{Character, Colour, Patch};
use crate::text::{listed, titled};

pub const RAGING: &str = "raging";
pub const BURSTING: &str = "bursting";
pub const BURST_SPENT: &str = "fight:burst";
const KI: &str = "ki";
pub const DARKNESS: &str = "infernal-darkness";
const TURNING: Feet = Feet(30);
const SENSING: Feet = Feet(60);
const TEN_MINUTES: i32 = 600;
/// In gold, for each level that a potion heals.
const BREWING: i32 = 10;

/// The knacks that are offers.
pub const FEATS: [Knack; 15] = [
    Knack::Inspiration,
    Knack::Brewing,
    Knack::TurnUndead,
    Knack::DivineSense,
    Knack::Dodge,
    Knack::KiStrike,
    Knack::NaturesAwareness,
    Knack::Rage,
    Knack::WildShape,
    Knack::Charge,
    Knack::Rebuke,
    Knack::Darkness,
    Knack::Vanish,
    Knack::Shell,
    Knack::Feline,
];

pub fn ki(attacker: &Character, weapon: &Wielded) -> i32 {
    attacker.effect(KI).filter(|_| weapon.is_unarmed()).map_or(0, |effect| effect.amount)
}

fn cost(knack: Knack, user: &Character, act: Option<&Act>) -> Cost {
    match knack {
        Knack::TurnUndead | Knack::WildShape | Knack::Rebuke | Knack::Darkness | Knack::Vanish | Knack::Shell => {
            Cost::action(user)
        }
        Knack::Inspiration | Knack::Rage | Knack::Charge => Cost::quick(),
        Knack::DivineSense => Cost::default().and_stamina(1),
        Knack::KiStrike => Cost::default().and_mana(1),
        Knack::NaturesAwareness => Cost::default().and_mana(act.and_then(|act| act.amount).unwrap_or(1)),
        _ => Cost::default(),
    }
}

/// The pool that counts its uses, and how many there are.
pub fn limit(held: &Held, user: &Character) -> Option<(String, i32)> {
    let daily = |most| Some((cost::today(&held.entry.id), most));
    match held.rules.knack? {
        Knack::Inspiration => daily(user.number("influence")),
        Knack::TurnUndead | Knack::WildShape => daily(held.rank),
        Knack::Rage => daily(held.rank.min(user.number(ENDURANCE) / 2)),
        Knack::Rebuke
        | Knack::Darkness
        | Knack::Vanish
        | Knack::HalflingLuck
        | Knack::Lucky
        | Knack::JackOfAllTrades
        | Knack::Relentless => daily(1),
        Knack::Charge => Some((format!("{SINCE_BREATHER}charge"), 1)),
        Knack::Feline => Some((BURST_SPENT.into(), 1)),
        _ => None,
    }
}

fn range(knack: Knack) -> Option<Feet> {
    match knack {
        Knack::Inspiration | Knack::Rebuke | Knack::Darkness => Some(SENSING),
        Knack::Dodge => Some(Feet(120)),
        Knack::Charge => Some(Feet(10)),
        _ => None,
    }
}

pub fn offer(catalogue: &Catalogue, held: &Held, knack: Knack, user: &Character) -> Offer {
    let left = limit(held, user).map(|(pool, most)| format!("{} left", (most - user.pool(&pool)).max(0)));
    let place = if matches!(knack, Knack::Brewing | Knack::NaturesAwareness | Knack::DivineSense) {
        Place::Menu
    } else {
        Place::BarIfPossible
    };
    let offer = Offer::new(&format!("use:{}", held.entry.id), &held.entry.name, held.entry.icon.clone(), place);
    let offer =
        offer.under("Perks and abilities").noted(listed([cost(knack, user, None).words()].into_iter().chain(left)));
    match (knack, range(knack)) {
        (Knack::Inspiration | Knack::Darkness, Some(range)) => offer.aimed(Aim::Character).within(range),
        (_, Some(range)) => offer.against_a_foe().within(range),
        (Knack::NaturesAwareness, _) => Offer { amount: Some(Amount::new("Minutes", 1..=20, 1)), ..offer },
        (Knack::Brewing, _) => {
            Offer { amount: Some(Amount::new("Levels that it heals", 1..=held.rank.clamp(1, 5), held.rank)), ..offer }
        }
        (Knack::WildShape, _) => {
            offer.asking(Field::choice("beast", "A beast that your rank allows", shape::beasts(catalogue, held.rank)))
        }
        _ => offer,
    }
}

pub fn perform(
    cx: &mut Resolution,
    traits: &Traits,
    user: &Character,
    held: &Held,
    knack: Knack,
    act: &Act,
) -> Step<()> {
    let (name, id, cost, limit) = (user.name(), user.id, cost(knack, user, Some(act)), limit(held, user));
    let brewed = act.amount.unwrap_or(held.rank.min(5));
    cost.check(cx, traits, user);
    cx.require(limit.as_ref().is_none_or(|(pool, most)| user.pool(pool) < *most), || {
        format!("{name} can't use {} again yet.", held.entry.name)
    });
    match knack {
        Knack::Rage | Knack::KiStrike | Knack::Dodge | Knack::Feline if user.encounter.is_none() => {
            cx.object(Objection::NoFight(name))
        }
        Knack::Rage => cx.require(user.pool("fight:raged") == 0, || format!("{name} has already raged in this fight.")),
        Knack::KiStrike => cx.require(!user.has(KI), || format!("{name}'s fists are already charged.")),
        Knack::Charge => cx.require(cx.is_mapless(user) || movement::walked(cx, user) >= Feet(10), || {
            format!("{name} must first move 10 ft toward them.")
        }),
        Knack::Rebuke | Knack::Darkness => traits.check(cx, user, Forbid::Casting),
        Knack::WildShape => cx.require(user.true_form.is_none(), || format!("{name} must first take their own shape.")),
        Knack::Brewing => {
            cx.require(user.encounter.is_none(), || "There is no time to brew in a fight.");
            cx.require(user.pool(COPPER) >= brewed * BREWING * 100, || {
                format!("The ingredients cost {} gold.", brewed * BREWING)
            });
        }
        _ => {}
    }
    let mut target = cx.character(id);
    if let Some(range) = range(knack) {
        target = if matches!(knack, Knack::Inspiration | Knack::Darkness) {
            cx.target(act)?
        } else {
            attack::foe(cx, user, act)?
        };
        cx.require(knack != Knack::Inspiration || target.id != id, || "Only others can be inspired.");
        cx.check_reach(user, &target, range)?;
    }
    cx.proceed(act, || Forecast::saying(cost.words()))?;

    cost.pay(cx, id);
    limit.into_iter().for_each(|(pool, _)| cx.add_to_pool(id, &pool, 1));
    cx.open_card(&[id, target.id], Wording::title(user, format!("{name}: {}", held.entry.name)))?;
    let mine = |entry: &str| Effect { source: Some(id), ..Effect::new(entry) };
    match knack {
        Knack::Inspiration => {
            condition::inflict(cx, target.id, Effect::new(INSPIRED).with_amount(held.rank).lasting(TEN_MINUTES))
        }
        Knack::Brewing => {
            cx.drain(id, COPPER, brewed * BREWING * 100);
            cx.add_items(id, &format!("healing-potion-{brewed}"), 1);
        }
        Knack::TurnUndead => turn_undead(cx, user, held.rank)?,
        Knack::DivineSense => sense(cx, user, &["celestial", "fiend", "undead"], Some(SENSING)),
        Knack::NaturesAwareness => {
            sense(cx, user, &["aberration", "celestial", "dragon", "elemental", FEY, "fiend", "undead"], None)
        }
        Knack::Dodge => cx.begin_effect(id, Effect { target: Some(target.id), ..mine(DODGING) }),
        Knack::KiStrike => condition::inflict(cx, id, Effect::new(KI).with_amount(held.rank)),
        Knack::Rage => {
            cx.set_pool(id, "fight:raged", 1);
            condition::inflict(
                cx,
                id,
                Effect { until: Some(Until(Beat::TurnEnd, 3 + user.number(ENDURANCE) + 2)), ..Effect::new(RAGING) },
            );
            scores::restore(cx, id, HEALTH, 2);
        }
        Knack::WildShape => shape::take(cx, user, act.values.word("beast"))?,
        Knack::Charge => {
            let needed = user.number("intimidation").max(1);
            cx.begin_effect(id, Effect { until: Some(Until(Beat::TurnEnd, 1)), ..Effect::new("flapping") });
            if Roll::new(cx.catalogue, &target, &[WILLPOWER], &["fear"])
                .in_company(cx)
                .attempt(cx, "Willpower", needed)?
                .successes
                < needed
            {
                condition::inflict(
                    cx,
                    target.id,
                    Effect { until: Some(cx.end_of_next_turn(target.id)), ..mine(AFRAID) },
                );
            }
        }
        Knack::Rebuke => {
            condition::unveil(cx, id);
            let levels = Roll::own(cx.catalogue, user, &[INTELLIGENCE, WILLPOWER], &[])
                .attempt(cx, "Hellish rebuke", 1)?
                .successes;
            health::hurt(cx, target.id, &Harm::new(levels, "fire"))?;
        }
        Knack::Darkness => darken(cx, user, &target)?,
        Knack::Vanish => condition::inflict(cx, id, Effect::new(INVISIBLE).lasting(TEN_MINUTES)),
        Knack::Shell => condition::inflict(cx, id, Effect::new(WITHDRAWN)),
        _ => condition::inflict(cx, id, Effect { until: Some(Until(Beat::TurnEnd, 1)), ..Effect::new(BURSTING) }),
    }
    Ok(())
}

/// Each takes its rank, which nothing resists.
fn turn_undead(cx: &mut Resolution, user: &Character, rank: i32) -> Step<()> {
    let near = if cx.is_mapless(user) { cx.caught_in_words("the turning")? } else { cx.around(user, TURNING) };
    let undead: Vec<_> = near
        .into_iter()
        .filter(|other| !other.has(DEAD) && Traits::of(cx.catalogue, other).rank_of("undead") > 0)
        .collect();
    undead.iter().try_for_each(|other| health::suffer(cx, other.id, rank, false, false))
}

/// Within a range it tells where each is. With none, it tells only which kinds are on the map.
fn sense(cx: &mut Resolution, user: &Character, kinds: &[&str], range: Option<Feet>) {
    let Ok(token) = cx.token(user) else { return };
    let mut found = Vec::new();
    for other in cx
        .near(user, token.footprint(), range.unwrap_or(Feet(5_280)), true)
        .iter()
        .filter(|other| other.id != user.id && !other.has(DEAD))
    {
        let traits = Traits::of(cx.catalogue, other);
        let place = cx.token(other).ok().filter(|_| range.is_some() && !cx.is_mapless(user)).map(|there| {
            format!(
                ", {} {}",
                cx.grid(user).distance(token.footprint(), there.footprint(), Feet(0)),
                Facing::bearing(token.at, there.at).to_lowercase()
            )
        });
        found.extend(
            kinds
                .iter()
                .filter(|kind| traits.rank_of(kind) > 0)
                .map(|kind| titled(kind) + place.as_deref().unwrap_or_default()),
        );
    }
    found.sort();
    found.dedup();
    tell::aside(
        cx,
        user.id,
        if found.is_empty() { "Nothing of the kind is near".into() } else { format!("Sensed: {}", found.join("; ")) },
    );
}

fn darken(cx: &mut Resolution, user: &Character, on: &Character) -> Step<()> {
    let patch = Patch { entry: DARKNESS.into(), source: Some(user.id), visibility: Some(0.0), ..Patch::default() };
    cx.begin_effect(user.id, Effect::new(DARKNESS).lasting(TEN_MINUTES));
    cx.lay_disc(user, cx.token(on)?.at, Feet(15), Colour(0x0b0f13), patch)
}

pub fn dispel_darkness(cx: &mut Resolution, character: &Character) {
    if character.deleted || !character.has(DARKNESS) {
        cx.remove_patches(|patch| patch.source == Some(character.id));
    }
}
