//! Using a card, a spell or an item on purpose.

use super::ability::Ability;
use super::aim::{Aimed, Aiming, PLACES, SPARED, Whom};
use super::bid::{BID, Bidding, CONTESTING};
use super::blow::Blow;
use super::condition::Lasts;
use super::deed::{Deed, Taken};
use super::grants::{Forbid, Quirk};
use super::kit::{Held, Kit};
use super::knack::SUBJECT;
use super::moment::{Moment, Occasion};
use super::usage::{Power, Test};
use super::weapon::{Armed, TOME, UNARMED};
use super::{aim, condition, cost, knack, minion, movement, spell, tempo, weapon};
use crate::catalogue::{Catalogue, Found};
use crate::encounter::{Act, Aim, Field, Forecast, Input, Offer, Place, Resolution, Step, tell};
use crate::geometry::Feet;
use crate::ids::CharacterId;
use crate::log::Wording;
use crate::state::Character;
use crate::text::listed;

pub const HEIGHT: &str = "height";

/// What a use is aimed like. One that casts a spell is aimed like that spell.
fn aimed_like<'a>(catalogue: &'a Catalogue, power: Power<'a>) -> Power<'a> {
    let cast = power.usage.casts.as_ref().and_then(|id| catalogue.get::<Ability>(id));
    cast.map_or(power, |Found { entry, rules }| Power {
        held: Held { entry, ability: rules, is_active: false },
        usage: &rules.uses[0],
    })
}

pub fn offer_id(power: Power) -> String {
    format!("{}:{}", if power.held.ability.spell.is_some() { "cast" } else { "use" }, power.key())
}

/// What starts an effect is offered only while that isn't on.
pub fn is_offered(power: Power, user: &Character) -> bool {
    let activates = power.gains.iter().any(|deed| matches!(deed, Deed::Activate(Lasts::Ended)));
    let is_on = activates && user.has(&power.held.entry.id) && !power.held.is_active;
    !is_on && (power.when.contains(&Moment::Falling) || (power.when.is_empty() && power.reach == Feet(0)))
}

pub fn offer(catalogue: &Catalogue, kit: &Kit, power: Power) -> Offer {
    let (entry, like) = (power.held.entry, aimed_like(catalogue, power));
    let (place, group) = match &*entry.kind {
        _ if power.held.is_active => (Place::BarIfPossible, "Effects"),
        "spell" => (Place::Menu, "Spells"),
        "card" | "ability" => (Place::BarIfPossible, "Cards and abilities"),
        "item" | "armour" => (Place::Menu, "Gear"),
        _ if entry.id == "charge-mana" && kit.holds(TOME) => (Place::BarIfPossible, "Basics"),
        _ => (Place::Menu, "Basics"),
    };
    let difficulty = power.held.ability.spell.as_ref().map(|spell| spell.difficulty.clone());
    let note = listed(difficulty.into_iter().chain([power.price(&cost::takes(kit, power))]));
    let mut offer = Offer::new(&offer_id(power), power.name(), entry.icon.clone(), place)
        .under(group)
        .noted(if note.is_empty() { "Free".into() } else { note });
    offer.covers_area =
        matches!(like.aim, Aiming::Area | Aiming::Places) || (like.aim == Aiming::Spot && entry.kind == "spell");
    offer = match (like.aim, &like.whom) {
        (Aiming::One, Whom::Noted(_)) => offer.against_a_foe(),
        (Aiming::One, Whom::Others) if !like.does.is_empty() => offer.against_a_foe().within(like.range),
        (Aiming::One, _) => offer.aimed(Aim::Character).within(like.range),
        (Aiming::Area | Aiming::Spot | Aiming::Rush(_), _) => offer.aimed(Aim::Point),
        (Aiming::Places, _) => {
            offer.asking(Field::new(PLACES, "Where", Input::Points { most: like.most.unwrap_or(1) }))
        }
        (Aiming::Around, Whom::Foes) => {
            offer.asking(Field::new(SPARED, "Enemies to spare", Input::Characters).optional())
        }
        _ => offer,
    };
    offer.fields.extend(power.gains.iter().flat_map(|deed| match deed {
        Deed::Rise(feet @ 15..) => vec![Field::number(HEIGHT, "Feet up", 5..=*feet, *feet)],
        Deed::Command => minion::fields(),
        Deed::Shift if power.aim != Aiming::One => vec![Field::text(SUBJECT, "What it looks like", "Barrel")],
        Deed::Observe => vec![Field::text(SUBJECT, "Through whose eyes", "")],
        _ => Vec::new(),
    }));
    offer
}

fn check<'a>(cx: &mut Resolution<'a>, kit: &Kit<'a>, user: &Character, power: Power<'a>) -> Option<Armed<'a>> {
    match power.anytime {
        true => kit.check(cx, user, Forbid::Everything),
        false => tempo::check(cx, kit, user, &cost::takes(kit, power)),
    }
    if let Some(tempo) = power.also_takes.filter(|_| cx.state().has_turn(user)) {
        tempo::check_one(cx, kit, user, tempo);
    }
    let unmet = power.only.iter().find_map(|test| test.fails(cx, kit, user));
    unmet.or_else(|| cost::shortfall(kit, user, power, None)).into_iter().for_each(|lack| cx.object(lack));
    cx.require(cost::uses_left(power, user).is_none_or(|left| left > 0), || {
        format!("{} can't use {} again yet.", user.name(), power.name())
    });
    if power.strikes || power.does.iter().any(|deed| matches!(deed, Deed::Attack(_))) {
        kit.check(cx, user, Forbid::Attacking);
    }
    if power.held.ability.spell.is_some() || power.casts.is_some() {
        spell::check(cx, kit, user, power);
    }
    let weapon = weapon::wielded(cx.catalogue, user).find(|weapon| weapon.is_any(&power.with));
    cx.require(power.with.is_empty() || weapon.is_some(), || {
        format!("{} isn't holding a weapon for {}.", user.name(), power.name())
    });
    power
        .usage
        .manoeuvre
        .as_ref()
        .and_then(|id| Armed::find(cx.catalogue, id))
        .or(weapon)
        .or_else(|| Armed::find(cx.catalogue, UNARMED).filter(|_| power.strikes))
}

pub fn perform<'a>(cx: &mut Resolution<'a>, kit: &Kit<'a>, user: &Character, power: Power<'a>, act: &Act) -> Step<()> {
    let (weapon, like) = (check(cx, kit, user, power), aimed_like(cx.catalogue, power));
    if like.gains.iter().any(|deed| matches!(deed, Deed::Observe)) {
        knack::check_unobserved(cx, user, &act.values);
    }
    let Aimed { places, shape, mut targets } = aim::check(cx, kit, user, like.usage, act)?;
    cx.proceed(act, || Forecast { area: shape, ..Forecast::saying(power.price(&cost::takes(kit, power))) })?;

    let is_spell = like.held.ability.spell.is_some();
    targets.extend(aim::gather(cx, user, like, &places, &act.values)?);
    for target in targets.iter().filter(|id| **id != user.id && !like.does.is_empty()) {
        cx.reveal_to(&cx.character(user.id), &cx.character(*target))?;
    }
    announce(cx, user.id, power, act)?;
    cost::pay(cx, user.id, power, None)?;
    knack::witness(cx, user.id, power);
    let mut taken =
        Taken { weapon, other: act.target, places, values: act.values.clone(), ..Taken::new(like, user.id) };
    if is_spell {
        if !spell::cast(cx, &taken, power.casts.is_some())? {
            return Ok(());
        }
        targets = spell::unwarded(cx, &taken, targets)?;
    }
    if like.whom == Whom::Helpless {
        targets = aim::willing(cx, &targets, power.name())?;
        targets.truncate(like.most.unwrap_or(1));
        if targets.len() < like.most.unwrap_or(1) {
            tell::outcome(cx, &[user.id], "Nothing happens".into());
            return Ok(());
        }
    }
    if let (Aiming::Rush(gait), [to]) = (like.aim, &taken.places[..]) {
        targets = movement::rush(cx, user.id, gait, *to, like.most)?;
    }
    carry_out(cx, &mut taken, &targets)?;
    Occasion::new(Moment::Used, power.name()).tagged([taken.id().clone()]).happen(cx, user.id).map(drop)
}

fn announce(cx: &mut Resolution, id: CharacterId, power: Power, act: &Act) -> Step<()> {
    let user = cx.character(id);
    let verb = if power.held.ability.spell.is_some() { " casts" } else { ":" };
    let target = act.target.filter(|target| *target != id).map(|target| cx.character(target));
    let on = target.as_ref().map(|target| format!(" on {}", target.name())).unwrap_or_default();
    let title = Wording::title(&user, format!("{}{verb} {}{on}", user.name(), power.name()));
    if power.held.ability.while_on().grants.quirks.contains(&Quirk::Secret) {
        cx.close_card(&[id]);
        cx.tell_secretly(&user, title);
        return Ok(());
    }
    cx.open_card(&[id].into_iter().chain(act.target).collect::<Vec<_>>(), title)
}

fn carry_out<'a>(cx: &mut Resolution<'a>, taken: &mut Taken<'a>, targets: &[CharacterId]) -> Step<()> {
    let (usage, entry, user) = (taken.power.usage, taken.power.held.entry, taken.user);
    let has_no_one = targets.is_empty() && usage.aim != Aiming::Oneself;
    if let Some(stake) = usage.bid.as_ref().filter(|_| usage.opposed.is_none() && !usage.attacks && !has_no_one) {
        let spent = Bidding::new(stake, taken.power.name(), entry.icon.clone()).ask(
            cx,
            user,
            taken.power.name(),
            CONTESTING,
        )?;
        spent.tell(cx, user, BID, spent.total());
        taken.points = spent.total();
    }
    taken.run(cx, &usage.gains, user)?;
    if has_no_one {
        if !usage.does.is_empty() || usage.strikes {
            tell::note(cx, &[user], "It catches no one".into());
        }
        Ok(())
    } else if usage.strikes || usage.attacks {
        Blow::by(taken).land(cx, targets)
    } else {
        taken.affect(cx, targets)
    }
}

/// Ends one of their own effects.
pub fn dismiss(cx: &mut Resolution, kit: &Kit, user: &Character, held: Held, act: &Act) -> Step<()> {
    let takes = held.ability.dismiss.as_deref().unwrap_or_default();
    if takes.is_empty() {
        kit.check(cx, user, Forbid::Everything);
    } else {
        tempo::check(cx, kit, user, takes);
    }
    if held.ability.grants.quirks.contains(&Quirk::Shield) {
        Test::OwnTurn.fails(cx, kit, user).into_iter().for_each(|lack| cx.object(lack));
    }
    cx.proceed(act, || Forecast::saying("Ends it"))?;
    tempo::spend(cx, user.id, takes, &held.entry.name)?;
    cx.close_card(&[user.id]);
    condition::end(cx, user.id, &held.entry.id)
}
