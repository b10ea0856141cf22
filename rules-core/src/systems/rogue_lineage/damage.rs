//! Damage: what adds to it, what stops it, and what follows.

use schemars::JsonSchema;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::deed::Taken;
use super::grants::{Grants, Quirk};
use super::health::DEAD;
use super::kit::{Held, Kit};
use super::moment::{Moment, Occasion};
use super::scores::MONSTER;
use super::weapon::Armed;
use super::{gear, health, stats, summon};
use crate::encounter::trade::Purse;
use crate::encounter::{Resolution, Step};
use crate::ids::{CharacterId, Key};

pub const SILVER: Purse = Purse { coin: "silver", ..Purse::PLAIN };
const HURT_THIS_ROUND: &str = "round:hurt";
/// What Silverguard takes off, and the pieces that it costs.
const SILVERGUARD: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Sword,
    Spear,
    Dagger,
    Fist,
    Fire,
    Cold,
    Thunder,
    Lightning,
    Wind,
    Poison,
    Orderly,
    Chaotic,
    Fall,
    /// In an entry: whatever it is added to.
    Same,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Dose {
    Bid,
    HalfBid,
    HalfBidUp,
    #[serde(untagged)]
    Fixed(i32),
}

pub type Doses = BTreeMap<Kind, Dose>;

#[derive(Clone)]
pub struct Part<'a> {
    pub kind: Kind,
    pub amount: i32,
    pub cause: &'a str,
    pub ignores_armour: bool,
}

pub struct Harm<'a> {
    pub parts: Vec<Part<'a>>,
    pub source: Option<CharacterId>,
    pub weapon: Option<Armed<'a>>,
    /// Shields don't stop it.
    pub pierces: bool,
    pub is_spell: bool,
}

impl Kind {
    pub fn tag(self) -> Key {
        Key::from(&format!("{self:?}").to_lowercase())
    }

    fn or(self, usual: Self) -> Self {
        if self == Self::Same { usual } else { self }
    }
}

impl<'a> Part<'a> {
    pub fn new(kind: Kind, amount: i32, cause: &'a str) -> Self {
        Self { kind, amount, cause, ignores_armour: false }
    }

    fn words(&self) -> String {
        format!("{} {:?}{}{}", self.amount, self.kind, if self.cause.is_empty() { "" } else { " from " }, self.cause)
    }
}

impl<'a> Harm<'a> {
    pub fn new(parts: Vec<Part<'a>>) -> Self {
        Self { parts, source: None, weapon: None, pierces: false, is_spell: false }
    }

    fn add(&mut self, kit: &Kit<'a>, more: fn(&Grants) -> &BTreeMap<Kind, i32>, needs_its_kind: bool) {
        let kinds: Vec<_> = self.parts.iter().map(|part| part.kind).collect();
        for held in kit.held().filter(|_| !kinds.is_empty()) {
            let all = more(&held.ability.grants).iter().filter(|(kind, _)| !needs_its_kind || kinds.contains(kind));
            self.parts.extend(all.map(|(kind, amount)| Part::new(kind.or(kinds[0]), *amount, &held.entry.name)));
        }
    }

    fn total(&self, counts: impl Fn(&Part) -> bool) -> i32 {
        self.parts.iter().filter(|part| counts(part)).map(|part| part.amount).sum()
    }

    /// Leaves out what they are immune to, and halves what they resist. A fall rounds down, and the rest up.
    fn resist(&mut self, kit: &Kit<'a>, working: &mut Vec<String>) {
        for Held { entry, ability, .. } in kit.held() {
            let (grants, before) = (&ability.grants, self.total(|_| true));
            if !(grants.immune.is_empty() || self.pierces && grants.quirks.contains(&Quirk::Shield)) {
                self.parts.retain(|part| !grants.immune.contains(&part.kind.tag()));
            }
            for kind in &grants.halves {
                let mut left = (self.total(|part| part.kind == *kind) + i32::from(*kind != Kind::Fall)) / 2;
                for part in self.parts.iter_mut().filter(|part| part.kind == *kind) {
                    part.amount = part.amount.min(left);
                    left -= part.amount;
                }
            }
            working.extend(
                Some(before - self.total(|_| true))
                    .filter(|stopped| *stopped > 0)
                    .map(|stopped| format!("{} stops {stopped}", entry.name)),
            );
        }
    }
}

pub fn parts<'a>(doses: &Doses, bid: i32, usual: Kind, cause: &'a str) -> Vec<Part<'a>> {
    let amount = |dose: &Dose| match dose {
        Dose::Bid => bid,
        Dose::HalfBid => bid / 2,
        Dose::HalfBidUp => (bid + 1) / 2,
        Dose::Fixed(amount) => *amount,
    };
    doses.iter().map(|(kind, dose)| Part::new(kind.or(usual), amount(dose), cause)).collect()
}

/// In order: the dealer's additions, immunity, frailty, Armour Class and durability, Silverguard, and the victim's cards.
pub fn hurt<'a>(cx: &mut Resolution<'a>, id: CharacterId, mut harm: Harm<'a>) -> Step<()> {
    let victim = cx.character(id);
    if victim.deleted || victim.has(DEAD) {
        return Ok(());
    }
    harm.parts.retain(|part| part.amount > 0);
    if let Some(dealer) =
        harm.source.filter(|source| *source != id).map(|source| Kit::of(cx.catalogue, &cx.character(source)))
    {
        harm.add(&dealer, |grants| &grants.adds, true);
        if harm.is_spell {
            harm.add(&dealer, |grants| &grants.adds_to_spells, true);
        }
        harm.add(&dealer, |grants| &grants.adds_always, false);
    }
    let (kit, mut stopped) = (Kit::of(cx.catalogue, &victim), Vec::new());
    let mut told: Vec<_> = harm.parts.iter().map(Part::words).collect();
    harm.resist(&kit, &mut stopped);
    if harm.total(|_| true) > 0 && victim.pool(HURT_THIS_ROUND) == 0 {
        let known = harm.parts.len();
        harm.add(&kit, |grants| &grants.frail, false);
        told.extend(harm.parts[known..].iter().map(Part::words));
        cx.tally(id, HURT_THIS_ROUND, 1);
    }
    let mut tags: Vec<_> = harm.parts.iter().map(|part| part.kind.tag()).collect();
    let blocked = stats::armour_class(cx.catalogue, &kit, &victim).total().min(harm.total(|part| !part.ignores_armour));
    let mut damage = harm.total(|_| true) - blocked;
    let worn = gear::worn(cx.catalogue, &victim).filter(|worn| blocked > 0 && worn.left > 0);
    stopped.extend((blocked > 0).then(|| format!("Armour Class stops {blocked}")));
    if damage > 0 && kit.has(Quirk::Silverguard) && victim.pool(SILVER.pool) > SILVERGUARD {
        stopped.push(format!("Silverguard stops {}", SILVERGUARD.min(damage - 1)));
        damage = (damage - SILVERGUARD).max(1);
        cx.drain(id, SILVER.pool, SILVERGUARD);
    }
    if damage > 0 {
        let title = format!("{} is about to take {damage} damage", victim.name());
        for Taken { power, points, .. } in Occasion::new(Moment::Damaged, title).tagged(tags.clone()).offer(cx, id)? {
            damage = if power.negates { 0 } else { (damage - power.reduces - points).max(power.leaves.min(damage)) };
        }
    }
    let was_up = !health::is_down(&cx.character(id));
    let Some(damage) = health::wound(cx, id, damage, told.join(" + "), stopped)? else { return Ok(()) };
    if let Some(worn) = worn {
        gear::wear(cx, id, worn.armour.wear, None);
        tags.extend(tags.contains(&Kind::Fist.tag()).then(|| "dent".into()));
    }
    let Some(source) = harm.source.filter(|source| *source != id) else { return Ok(()) };
    tags.retain(|tag| damage > 0 || tag == "dent");
    Occasion { weapon: harm.weapon, ..Occasion::new(Moment::Dealt, format!("{} is hurt", victim.name())) }
        .with(id)
        .tagged(tags)
        .happen(cx, source)?;
    if damage > 0 {
        summon::feed(cx, source);
    }
    if was_up && health::is_down(&cx.character(id)) && victim.number(MONSTER) == 0 {
        Occasion::new(Moment::Felling, "").happen(cx, source)?;
    }
    Ok(())
}
