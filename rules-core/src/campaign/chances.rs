//! The exact chances of an attack, found by running its real rule once for each way that the dice can fall.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Campaign, dispatch};
use crate::encounter::{Act, Halt, Watch};
use crate::refusal::Refusal;
use crate::state::Member;
use crate::world::World;

const RUN_LIMIT: usize = 100_000;

/// Of its first blow, if everyone answers as is suggested to them. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Chances {
    pub hit: f64,
    pub wound: f64,
    /// The target is out of the fight, dead or not.
    pub fell: f64,
    pub kill: f64,
}

impl Chances {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.hit += other.hit * weight;
        self.wound += other.wound * weight;
        self.fell += other.fell * weight;
        self.kill += other.kill * weight;
    }
}

/// Walks the tree of results, depth first. Each run follows the path of the one before, as far as its last fork.
#[derive(Default)]
struct Explorer {
    path: Vec<Fork>,
    depth: usize,
    chance: f64,
    /// For each kind of hit: the way by which it was first come to, its whole chance, and what follows from it.
    hits: BTreeMap<i32, (Vec<usize>, f64, Chances)>,
    /// The kind of hit that this run is following, or has left to another.
    following: Option<(i32, bool)>,
    ids: u128,
}

/// Each result with its chance, and the one that is being followed.
struct Fork(Vec<(Vec<i32>, f64)>, usize);

impl Explorer {
    fn fork(&mut self, results: impl FnOnce() -> Vec<(Vec<i32>, f64)>) -> Vec<i32> {
        if self.depth == self.path.len() {
            self.path.push(Fork(results(), 0));
        }
        let Fork(results, taken) = &self.path[self.depth];
        self.depth += 1;
        self.chance *= results[*taken].1;
        results[*taken].0.clone()
    }

    /// Says whether there is another way.
    fn advance(&mut self) -> bool {
        while let Some(Fork(results, taken)) = self.path.last_mut() {
            *taken += 1;
            if *taken < results.len() {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

impl World for Explorer {
    fn die(&mut self, sides: i32) -> i32 {
        self.dice("", 1, sides, &|face| face)[0]
    }

    /// For each sum, one throw that comes to it.
    fn dice(&mut self, _purpose: &str, count: i32, sides: i32, worth: &dyn Fn(i32) -> i32) -> Vec<i32> {
        self.fork(|| {
            let mut sums = BTreeMap::from([(0, (Vec::new(), 1.0))]);
            for _ in 0..count {
                for (sum, (faces, chance)) in std::mem::take(&mut sums) {
                    for face in 1..=sides {
                        let next =
                            sums.entry(sum + worth(face)).or_insert_with(|| ([&faces[..], &[face]].concat(), 0.0));
                        next.1 += chance / f64::from(sides);
                    }
                }
            }
            sums.into_values().collect()
        })
    }

    fn total(&mut self, odds: &dyn Fn() -> Option<Vec<(i64, f64)>>) -> Option<i64> {
        let totals = || {
            odds().map_or(vec![(Vec::new(), 1.0)], |odds| {
                odds.iter().map(|(total, chance)| (vec![*total as i32], *chance)).collect()
            })
        };
        self.fork(totals).first().map(|total| (*total).into())
    }

    fn has_followed(&mut self, kind: i32) -> bool {
        let way: Vec<_> = self.path[..self.depth].iter().map(|fork| fork.1).collect();
        let (first, chance, _) =
            self.hits.entry(kind).or_insert_with(|| (way.clone(), self.chance, Chances::default()));
        let is_another = *first != way;
        *chance += if is_another { self.chance } else { 0.0 };
        (self.following, self.chance) = (Some((kind, is_another)), 1.0);
        is_another
    }

    fn id(&mut self) -> Uuid {
        self.ids += 1;
        Uuid::from_u128(self.ids)
    }

    fn now(&self) -> i64 {
        0
    }
}

impl Campaign {
    /// They follow from the target's sheet, so they are only for those who can read it.
    pub fn chances(&self, viewer: Member, act: &Act) -> Result<Chances, Refusal> {
        act.adjust.check_size()?;
        let (mut explorer, mut chances) = (Explorer::default(), Chances::default());
        for _ in 0..RUN_LIMIT {
            (explorer.depth, explorer.chance, explorer.following) = (0, 1.0, None);
            let outcome = self.try_blow(viewer, act, &mut explorer)?;
            match explorer.following {
                None => chances.add(outcome, explorer.chance),
                Some((kind, false)) => explorer.hits.entry(kind).or_default().2.add(outcome, explorer.chance),
                Some((_, true)) => {}
            }
            if !explorer.advance() {
                explorer.hits.values().for_each(|(_, chance, after)| chances.add(*after, *chance));
                return Ok(chances);
            }
        }
        Err(Refusal::Invalid(format!("That can go more than {RUN_LIMIT} ways, which is too many to work out.")))
    }

    /// One way that an attack's first blow can go. Each part is 0 or 1, and nothing changes.
    pub fn try_blow(&self, viewer: Member, act: &Act, world: &mut dyn World) -> Result<Chances, Refusal> {
        let target =
            act.aimed_at().ok_or_else(|| Refusal::invalid("Chances are worked out for an act with one target."))?;
        self.controlled(viewer, act.character).and(self.controlled(viewer, target))?;
        let mut cx = self.resolution(viewer, &[], world);
        (cx.is_automatic, cx.watch) = (true, Some(Watch::on(target)));
        match dispatch::act(&mut cx, &Act { ask_gm: false, ..act.clone() }) {
            Ok(()) | Err(Halt::Foreseen(_)) => {}
            Err(halt) => return Err(halt.into()),
        }
        let (watch, victim) = (cx.watch.unwrap_or(Watch::on(target)), cx.character(target));
        let [hit, wound, fell, kill] =
            [watch.is_hit, watch.is_wounded, cx.table().is_down(&victim), victim.has("dead")]
                .map(|is_so| f64::from(u8::from(is_so)));
        Ok(Chances { hit, wound, fell, kill })
    }
}
