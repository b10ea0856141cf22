//! How deadly an encounter is: bots fight it out, with the real rules, on an empty field.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::bots::{self, Did, MOST_STEPS, Repertoire};
use super::cast::{self, NewCharacter};
use super::{Campaign, Decision, Fact, fights};
use crate::encounter::{Act, Halt, Resolution, Step, turns};
use crate::geometry::{Facing, Footprint, Point};
use crate::ids::{CharacterId, SceneId};
use crate::refusal::{Refusal, within};
use crate::state::{Change, Character, CharacterChange, Extra, Lighting, Member, Profile, Scene, Side, Token};
use crate::world::World;

const MOST_ROUNDS: i32 = 30;
const LIMITS: &str = "Bots walk up and attack with what is in hand, on an open field, and defend as is suggested. They cast no spells, \
                      heal no one, use no cover or tactics, and never flee.";

/// The fighters in their places, before initiative.
pub struct Arena {
    campaign: Campaign,
    by: Member,
    party: Vec<CharacterId>,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub fights: u32,
    wins: [u32; 2],
    rounds: BTreeMap<i32, u32>,
    /// For each of the party, how often they fell and how often they died.
    losses: BTreeMap<CharacterId, [u32; 2]>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Report {
    pub fights: u32,
    pub party_wins: Share,
    pub foes_win: Share,
    /// Both sides still stood after 30 rounds, or neither did.
    pub undecided: Share,
    /// The share of fights that lasted 1 round, 2 rounds, and so on.
    pub rounds: Vec<f64>,
    pub heroes: Vec<Risk>,
    /// What the bots don't do.
    pub limits: &'static str,
}

/// From 0 to 1, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Share {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Risk {
    pub name: String,
    pub falls: Share,
    pub dies: Share,
}

impl Share {
    pub fn of(count: u32, fights: u32) -> Self {
        const Z: f64 = 1.96;
        let (fights, share) = (f64::from(fights.max(1)), f64::from(count) / f64::from(fights.max(1)));
        let (middle, spread) = (
            share + Z * Z / (2.0 * fights),
            Z * (share * (1.0 - share) / fights + Z * Z / (4.0 * fights * fights)).sqrt(),
        );
        let [low, high] =
            [middle - spread, middle + spread].map(|bound| (bound / (1.0 + Z * Z / fights)).clamp(0.0, 1.0));
        Self { share, low, high }
    }
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        self.fights += other.fights;
        self.wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
        other.rounds.iter().for_each(|(round, count)| *self.rounds.entry(*round).or_default() += count);
        for (id, losses) in &other.losses {
            let own = self.losses.entry(*id).or_default();
            *own = [0, 1].map(|kind| own[kind] + losses[kind]);
        }
    }
}

impl Campaign {
    /// The party is `heroes` as they are now, and any ready-made `allies`. With neither, it is the players' heroes.
    pub fn arena(
        &self,
        by: Member,
        heroes: &[CharacterId],
        allies: &[Extra],
        foes: &[Extra],
        world: &mut dyn World,
    ) -> Result<Arena, Refusal> {
        by.as_gm()?;
        let is_played = |one: &&Arc<Character>| {
            one.profile.hero && one.profile.owner.is_some() && !one.deleted && !self.table().is_down(one)
        };
        let mut party: Vec<_> = match heroes.is_empty() && allies.is_empty() {
            true => self.state.characters.values().filter(is_played).map(|one| one.id).collect(),
            false => heroes.iter().map(|id| self.controlled(by, *id).map(|one| one.id)).collect::<Result<_, _>>()?,
        };
        let count = |cast: &[Extra]| cast.iter().map(|extra| extra.count.clamp(0, 1_000) as usize).sum::<usize>();
        if party.len() + count(allies) == 0 {
            return Err(Refusal::invalid("There is no party yet. Let the players take heroes, or name some."));
        }
        let rows = within("The size of the party", party.len() + count(allies), 1..=20)?
            .max(within("The number of foes", count(foes), 1..=100)?.min(20));
        let mut cx = self.resolution(by, &[], world);
        cx.is_automatic = true;
        muster(&mut cx, rows as f64, &mut party, allies, foes)?;
        let facts = cx.finish().changes.into_iter().map(Fact::Changed).collect();
        Ok(Arena { campaign: self.after(&Decision { facts, ..Decision::default() }), by, party })
    }
}

/// Two lines, 30 ft apart.
fn muster(cx: &mut Resolution, rows: f64, party: &mut Vec<CharacterId>, allies: &[Extra], foes: &[Extra]) -> Step<()> {
    let scene = SceneId(cx.new_id()?);
    cx.emit(Change::SceneSet(Arc::new(Scene {
        columns: 16.0,
        rows: rows + 6.0,
        lighting: Lighting::Open,
        ..Scene::new(scene, "A field")
    })));
    cx.emit(Change::SceneShown(scene));
    let fights: Vec<_> = cx.state().encounters.values().cloned().collect();
    fights.iter().for_each(|fight| turns::end(cx, fight));
    let row = |index: usize| 3.5 + index as f64 % rows;
    let enlist = |cx: &mut Resolution, id, side| {
        cx.change(id, CharacterChange::Described(Profile { owner: None, side, ..cx.character(id).profile.clone() }));
    };
    for (index, id) in party.iter().enumerate() {
        let place = Footprint { centre: Point(3.5, row(index)), width: cx.token(&cx.character(*id))?.width };
        cx.emit(Change::TokenPlaced(cx.settled(&cx.character(*id), Token::new(*id, scene, place, Facing::EAST), 0)?));
        enlist(cx, *id, Side::Party);
    }
    for (cast, side, column) in [(allies, Side::Party, 3.5), (foes, Side::Foes, 9.5)] {
        for (index, extra) in
            cast.iter().flat_map(|extra| std::iter::repeat_n(extra, extra.count.max(0) as usize)).enumerate()
        {
            let new = NewCharacter {
                template: extra.template.clone(),
                at: Some(Point(column, row(index))),
                ..NewCharacter::default()
            };
            let id = cast::enter(cx, &new, None)?;
            enlist(cx, id, side);
            cx.face(id, Point(6.5, row(index)))?;
            party.extend((side == Side::Party).then_some(id));
        }
    }
    cx.settle();
    Ok(())
}

impl Arena {
    pub fn fight(&self, fights: u32, world: &mut dyn World) -> Result<Tally, Refusal> {
        let (mut tally, mut repertoires) = (Tally { fights, ..Tally::default() }, Repertoires::default());
        for _ in 0..fights {
            let mut cx = self.campaign.resolution(self.by, &[], world);
            (cx.is_automatic, cx.skips_forecasts) = (true, true);
            let (winner, rounds) = fight_out(&mut cx, &mut repertoires)?;
            winner.into_iter().for_each(|side| tally.wins[side as usize] += 1);
            *tally.rounds.entry(rounds).or_default() += 1;
            for hero in self.party.iter().map(|id| cx.character(*id)) {
                let losses = tally.losses.entry(hero.id).or_default();
                *losses = [losses[0] + u32::from(cx.table().is_down(&hero)), losses[1] + u32::from(hero.has("dead"))];
            }
        }
        Ok(tally)
    }

    pub fn report(&self, Tally { fights, wins, rounds, losses }: &Tally) -> Report {
        let share = |count| Share::of(count, *fights);
        let risk = |id: &CharacterId| {
            let [falls, dies] = losses.get(id).copied().unwrap_or_default().map(share);
            Risk { name: self.campaign.state.characters[id].name().into(), falls, dies }
        };
        let longest = rounds.keys().last().copied().unwrap_or(0);
        Report {
            fights: *fights,
            party_wins: share(wins[0]),
            foes_win: share(wins[1]),
            undecided: share(fights - wins[0] - wins[1]),
            rounds: (1..=longest).map(|round| share(rounds.get(&round).copied().unwrap_or(0)).share).collect(),
            heroes: self.party.iter().map(risk).collect(),
            limits: LIMITS,
        }
    }
}

/// Listing offers costs more than an attack, so a list is kept for each state of a character's gear and conditions.
#[derive(Default)]
struct Repertoires(std::collections::HashMap<u64, Arc<Repertoire>>);

impl Repertoires {
    fn of(&mut self, cx: &Resolution, actor: &Character) -> Arc<Repertoire> {
        use std::hash::{DefaultHasher, Hash, Hasher};
        let mut hash = DefaultHasher::new();
        actor.id.hash(&mut hash);
        actor.items.iter().for_each(|item| (&item.entry, item.equipped, item.tally, item.quantity > 0).hash(&mut hash));
        actor.effects.iter().filter(|effect| effect.target.is_none()).for_each(|effect| effect.entry.hash(&mut hash));
        self.0.entry(hash.finish()).or_insert_with(|| Arc::new(Repertoire::of(cx, actor))).clone()
    }
}

/// Gives the winner, and the rounds that it took.
fn fight_out(cx: &mut Resolution, repertoires: &mut Repertoires) -> Step<(Option<Side>, i32)> {
    let mut attempt = |cx: &mut Resolution, act: &Act| match cx.attempt_plainly(act) {
        Err(Halt::Refused(_)) => Ok(false),
        done => done.and_then(|()| turns::pass_if_down(cx, act.character)).map(|()| true),
    };
    fights::start(cx, None, &[], true)?;
    let mut round = 1;
    while let Some(turn) = cx.state().turns.values().next().copied().filter(|turn| turn.round <= MOST_ROUNDS) {
        round = turn.round;
        for _ in 0..MOST_STEPS {
            let actor = cx.character(turn.character);
            if !cx.state().has_turn(&actor) {
                break;
            }
            let did = bots::step(cx, &actor, &repertoires.of(cx, &actor), &mut attempt)?;
            if did == Did::Nothing || (did == Did::Attack && !cx.system.counts_actions()) {
                break;
            }
        }
        let fighters = cx
            .state()
            .tokens_on(cx.character(turn.character).scene)
            .iter()
            .map(|token| &cx.state().characters[&token.id]);
        let stands = |side| fighters.clone().any(|one| one.profile.side == side && !cx.table().is_down(one));
        match (stands(Side::Party), stands(Side::Foes)) {
            (true, true) if cx.state().turns.values().any(|current| *current == turn) => fights::end_turn(cx, turn.id)?,
            (true, true) => {}
            (party, foes) => {
                return Ok(((party || foes).then_some(if party { Side::Party } else { Side::Foes }), round));
            }
        }
        cx.settle();
        cx.forget_run();
    }
    Ok((None, round))
}
