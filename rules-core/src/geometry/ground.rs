//! Where a token can walk and stand.

use pathfinding::prelude::{astar, dijkstra_reach};

use super::{Footprint, Grid, GridKind, Pace, Point, Segment, Shape};

const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1), (1, 1), (-1, -1)];
/// A search gives up after this many places, so that an unreachable square can't hold up the table.
const SEARCH_LIMIT: usize = 8_000;

/// A map as one mover finds it.
pub struct Ground<'a> {
    pub grid: &'a Grid,
    pub size: Point,
    pub occupancy: Box<dyn Fn(Footprint) -> Occupancy + 'a>,
    /// Each step into these costs double.
    pub difficult: Vec<&'a Shape>,
    pub is_walled: Box<dyn Fn(Segment) -> bool + 'a>,
    /// A path finds its way only through known places.
    pub is_known: Box<dyn Fn(Point) -> bool + 'a>,
}

/// Who is in a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occupancy {
    Free,
    /// It can be passed through, but not stopped in.
    Crowded,
    Blocked,
}

/// A place on a path, and the cost of the path so far.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub place: Footprint,
    pub cost: Pace,
}

impl Ground<'_> {
    pub fn holds(&self, place: Footprint) -> bool {
        let (Point(x, y), inset) = (place.centre, f64::from(place.width - 1) / 2.0);
        x > inset && y > inset && x < self.size.0 - inset && y < self.size.1 - inset
    }

    pub fn can_enter(&self, place: Footprint) -> bool {
        self.holds(place) && (self.occupancy)(place) != Occupancy::Blocked
    }

    pub fn can_stand(&self, place: Footprint) -> bool {
        self.holds(place) && (self.occupancy)(place) == Occupancy::Free
    }

    fn can_step(&self, from: Point, to: Footprint) -> bool {
        self.can_enter(to) && !(self.is_walled)(Segment(from, to.centre))
    }

    /// How many of `steps` can be taken before something is in the way.
    pub fn open_steps(&self, from: Point, steps: &[Stride]) -> usize {
        let starts = [from].into_iter().chain(steps.iter().map(|step| step.place.centre));
        starts.zip(steps).take_while(|(from, step)| self.can_step(*from, step.place)).count()
    }

    fn step_cost(&self, from: Point, to: Point) -> Pace {
        let is_difficult = self.difficult.iter().any(|shape| shape.contains(to)) && (self.is_known)(to);
        self.grid.cost(to - from) * if is_difficult { 2 } else { 1 }
    }

    fn costed(&self, from: Footprint, places: impl IntoIterator<Item = Point>) -> Vec<Stride> {
        let step = |last: &mut Stride, next| {
            *last = Stride { place: from.at(next), cost: last.cost + self.step_cost(last.place.centre, next) };
            Some(*last)
        };
        places.into_iter().scan(Stride { place: from, cost: 0 }, step).collect()
    }

    /// The places after `from` on the straight way to `to`, whatever is in it.
    pub fn straight(&self, from: Footprint, to: Point) -> Vec<Stride> {
        let way = Segment(from.centre, to);
        let count = match self.grid.kind {
            GridKind::Square => (to.0 - way.0.0).abs().max((to.1 - way.0.1).abs()).round(),
            GridKind::None => way.length().ceil(),
            GridKind::HexRows | GridKind::HexColumns => f64::from(self.grid.cost(to - way.0) / Grid::SQUARE),
        };
        let places = (1..count as i32).map(|step| self.grid.snap(way.at(f64::from(step) / count), from.width).centre);
        self.costed(from, places.chain((to != way.0).then_some(to)))
    }

    fn neighbours(&self, from: Footprint, (i, j): (i32, i32)) -> impl Iterator<Item = ((i32, i32), Pace)> + use<'_> {
        let here = self.grid.stepped(from.centre, (i, j));
        STEPS[..if self.grid.is_hex() { 6 } else { 8 }].iter().filter_map(move |(di, dj)| {
            let next = self.grid.stepped(from.centre, (i + di, j + dj));
            ((self.is_known)(next) && self.can_step(here, from.at(next)))
                .then(|| ((i + di, j + dj), self.step_cost(here, next)))
        })
    }

    /// The cheapest way to `to`. Into the unknown it goes straight, and a single step never goes the long way round.
    pub fn path(&self, from: Footprint, to: Point) -> Option<Vec<Stride>> {
        let straight = Some(self.straight(from, to)).filter(|steps| self.open_steps(from.centre, steps) == steps.len());
        let is_plain = |steps: &Vec<Stride>| {
            steps.iter().all(|step| (self.is_known)(step.place.centre))
                && !steps.iter().any(|step| self.difficult.iter().any(|shape| shape.contains(step.place.centre)))
        };
        let is_one_step = self.grid.touches(Footprint { width: 1, ..from }, Footprint { centre: to, width: 1 });
        if straight.as_ref().is_some_and(is_plain) || is_one_step || !(self.is_known)(to) {
            return straight;
        }
        let (goal, mut searched) = (self.grid.steps(to - from.centre), 0);
        let neighbours = |at: &(i32, i32)| {
            searched += 1;
            self.neighbours(from, *at).take(if searched > SEARCH_LIMIT { 0 } else { STEPS.len() })
        };
        let left =
            |at: &(i32, i32)| self.grid.cost(self.grid.stepped(Point::default(), (goal.0 - at.0, goal.1 - at.1)));
        let Some((nodes, _)) = astar(&(0, 0), neighbours, left, |at| *at == goal) else { return straight };
        let mut places: Vec<_> = nodes[1..].iter().map(|at| self.grid.stepped(from.centre, *at)).collect();
        places.extend((places.last() != Some(&to)).then_some(to));
        Some(self.costed(from, places)).filter(|steps| self.open_steps(from.centre, steps) == steps.len())
    }

    /// Each place to stop that costs no more than `most`.
    pub fn reach(&self, from: Footprint, most: Pace) -> impl Iterator<Item = Stride> {
        dijkstra_reach(&(0, 0), move |at| self.neighbours(from, *at))
            .map(move |reached| Stride {
                place: from.at(self.grid.stepped(from.centre, reached.node)),
                cost: reached.total_cost,
            })
            .take_while(move |stride| stride.cost <= most)
            .take(SEARCH_LIMIT)
            .filter(|stride| stride.cost > 0 && self.can_stand(stride.place))
    }

    /// The free place nearest to `wanted` that no wall parts from it, leaving `gap` squares between places tried.
    pub fn free_near(&self, wanted: Footprint, gap: i32) -> Option<Footprint> {
        let ring = |radius: i32| {
            let sides = (0..=radius).flat_map(|along| [along, -along]);
            sides.flat_map(move |along| [(along, radius), (along, -radius), (-radius, along), (radius, along)])
        };
        let places = (0..30)
            .flat_map(ring)
            .map(|(i, j)| wanted.at(self.grid.stepped(wanted.centre, (i * (gap + 1), j * (gap + 1)))));
        let mut free = places.filter(|place| self.can_stand(*place));
        free.clone().find(|place| !(self.is_walled)(Segment(wanted.centre, place.centre))).or_else(|| free.next())
    }
}
