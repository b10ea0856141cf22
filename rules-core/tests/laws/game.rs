//! A campaign whose dice and ids follow from a seed.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rules_core::ids::MemberId;
use rules_core::state::Seat;
use rules_core::{Campaign, Command, Decision, Member, Refusal, Role, SystemId, World};
use uuid::Uuid;

pub const MEMBERS: [Member; 5] = [
    member(1, Role::Gm),
    member(2, Role::Player),
    member(3, Role::Player),
    member(4, Role::Player),
    member(5, Role::Spectator),
];
pub const GM: Member = MEMBERS[0];

const fn member(number: u128, role: Role) -> Member {
    Member::new(MemberId(Uuid::from_u128(number)), role)
}

/// Each command has a world of its own, so one that only a twin campaign runs shifts nothing in the rest.
pub struct Seeded {
    dice: StdRng,
    ids: StdRng,
    /// Hidden turns draw ids too. Where they may pass, every id is this one, so they shift no id that a player sees.
    only_id: Option<Uuid>,
}

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self { dice: StdRng::seed_from_u64(seed), ids: StdRng::seed_from_u64(!seed), only_id: None }
    }

    pub fn with_one_id(mut self) -> Self {
        self.only_id = Some(self.id());
        self
    }
}

impl World for Seeded {
    fn die(&mut self, sides: i32) -> i32 {
        self.dice.random_range(1..=sides)
    }

    fn id(&mut self) -> Uuid {
        self.only_id.unwrap_or_else(|| Uuid::from_u128(self.ids.random()))
    }

    fn now(&self) -> i64 {
        0
    }
}

/// An empty campaign, and the decisions that seat everyone in it.
pub fn seating(system: SystemId) -> (Campaign, Vec<Decision>) {
    let mut campaign = Campaign::new("Bots", system);
    let decisions = MEMBERS.map(|Member { id, role, .. }| {
        let decision =
            campaign.seat(&Seat { id, role, name: format!("Bot{}", id.0.as_u128()), revision: 0 }, &mut Seeded::new(0));
        campaign = after(&campaign, &decision);
        decision
    });
    (campaign, decisions.into())
}

pub fn after(campaign: &Campaign, decision: &Decision) -> Campaign {
    let mut next = campaign.clone();
    decision.facts.iter().for_each(|fact| next.apply(fact));
    next
}

pub fn decide(campaign: &Campaign, by: Member, command: &Command, seed: u64) -> Result<Decision, Refusal> {
    campaign.decide(by, command, &mut Seeded::new(seed))
}
