//! Where a token can walk and stand.

use pathfinding::prelude::{astar, dijkstra_reach};

use super::{Footprint, Square};

const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// A map as one mover finds it.
pub struct Ground {
    pub columns: i32,
    pub rows: i32,
    /// Can't be entered.
    pub blocked: Vec<Footprint>,
    /// Can be passed through, but not stopped in.
    pub crowded: Vec<Footprint>,
}

impl Ground {
    pub fn holds(&self, place: Footprint) -> bool {
        let Square { x, y } = place.corner;
        x >= 0 && y >= 0 && x + place.width <= self.columns && y + place.width <= self.rows
    }

    pub fn can_enter(&self, place: Footprint) -> bool {
        self.holds(place) && !self.blocked.iter().any(|other| other.overlaps(place))
    }

    pub fn can_stand(&self, place: Footprint) -> bool {
        self.can_enter(place) && !self.crowded.iter().any(|other| other.overlaps(place))
    }

    fn neighbours(&self, place: Footprint) -> impl Iterator<Item = (Footprint, i32)> + use<'_> {
        let around = STEPS.into_iter().map(move |(x, y)| place.at(place.corner.plus(x, y)));
        around.filter(|next| self.can_enter(*next)).map(|next| (next, 1))
    }

    /// The places after `from` on a shortest way to `to`: the straight one, if it is clear.
    pub fn path(&self, from: Footprint, to: Footprint) -> Option<Vec<Footprint>> {
        let straight = from.corner.line_to(to.corner).map(|corner| from.at(corner));
        if straight.clone().all(|place| self.can_enter(place)) {
            return Some(straight.collect());
        }
        let left = |place: &Footprint| (to.corner.x - place.corner.x).abs().max((to.corner.y - place.corner.y).abs());
        let (path, _) = astar(&from, |place| self.neighbours(*place), left, |place| *place == to)?;
        Some(path[1..].to_vec())
    }

    /// Each place to stop within `squares` of walking, with how far it is.
    pub fn reach(&self, from: Footprint, squares: i32) -> impl Iterator<Item = (Footprint, i32)> {
        dijkstra_reach(&from, |place| self.neighbours(*place))
            .map(|reached| (reached.node, reached.total_cost))
            .take_while(move |(_, steps)| *steps <= squares)
            .filter(|(place, steps)| *steps > 0 && self.can_stand(*place))
    }

    /// The free place nearest to `wanted`, leaving `gap` squares between places tried.
    pub fn free_near(&self, wanted: Footprint, gap: i32) -> Option<Footprint> {
        let ring = |radius: i32| {
            let sides = (0..=radius).flat_map(|along| [along, -along]);
            sides.flat_map(move |along| [(along, radius), (along, -radius), (-radius, along), (radius, along)])
        };
        (0..self.columns.max(self.rows))
            .flat_map(ring)
            .map(|(x, y)| wanted.at(wanted.corner.plus(x * (gap + 1), y * (gap + 1))))
            .find(|place| self.can_stand(*place))
    }
}
