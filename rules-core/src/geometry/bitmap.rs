//! Areas of a map, as bits. Only the chunks that hold any are kept, so an area never outgrows its map.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Point;
use super::shape::edges;

pub const CELLS_A_SQUARE: i32 = 8;
const SIDE: i32 = 64;
/// A column's letter is this plus its number.
const FIRST_LETTER: u8 = b'0';
const LETTER_AFTER_BACKSLASH: u8 = b'\\' - FIRST_LETTER;

/// 64 rows of 64 cells: 8 squares each way.
/// Its text is described at [`crate::view::ChunkView`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub struct Chunk([u64; SIDE as usize]);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<((i32, i32), Arc<Chunk>)>", from = "Vec<((i32, i32), Arc<Chunk>)>")]
pub struct Bitmap(BTreeMap<(i32, i32), Arc<Chunk>>);

impl Chunk {
    const EMPTY: Self = Self([0; SIDE as usize]);

    fn merged(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|row| merge(self.0[row], other.0[row])))
    }
}

fn letter(number: u32) -> char {
    char::from(FIRST_LETTER + number as u8 + u8::from(number as u8 >= LETTER_AFTER_BACKSLASH))
}

impl Chunk {
    pub fn text(&self) -> String {
        let mut text = String::new();
        for same in self.0.chunk_by(|a, b| a == b) {
            let mut switches = same[0] ^ (same[0] << 1);
            while switches != 0 {
                text.push(letter(switches.trailing_zeros()));
                switches &= switches - 1;
            }
            text.push('.');
            text.extend((same.len() > 1).then(|| ['*', letter(same.len() as u32 - 1)]).into_iter().flatten());
        }
        text
    }
}

impl From<Chunk> for String {
    fn from(chunk: Chunk) -> Self {
        chunk.text()
    }
}

impl From<String> for Chunk {
    fn from(text: String) -> Self {
        let number = |letter: u8| u32::from(letter.saturating_sub(FIRST_LETTER + u8::from(letter > b'\\')));
        let (mut rows, mut row, mut letters) = (Vec::new(), 0, text.bytes());
        while let Some(letter) = letters.next() {
            match letter {
                b'.' => rows.push(std::mem::take(&mut row)),
                b'*' => rows.extend(vec![rows.last().copied().unwrap_or(0); letters.next().map_or(0, number) as usize]),
                _ => row ^= u64::MAX.unbounded_shl(number(letter)),
            }
        }
        Self(std::array::from_fn(|row| rows.get(row).copied().unwrap_or(0)))
    }
}

impl From<Bitmap> for Vec<((i32, i32), Arc<Chunk>)> {
    fn from(bitmap: Bitmap) -> Self {
        bitmap.0.into_iter().collect()
    }
}

impl From<Vec<((i32, i32), Arc<Chunk>)>> for Bitmap {
    fn from(chunks: Vec<((i32, i32), Arc<Chunk>)>) -> Self {
        Self(chunks.into_iter().collect())
    }
}

impl Bitmap {
    /// The cells whose centres are inside a polygon, on a map of this size.
    pub fn of(polygon: &[Point], size: Point) -> Self {
        let mut bitmap = Self::default();
        bitmap.fill(polygon, size);
        bitmap
    }

    pub fn whole(size: Point) -> Self {
        Self::of(&[Point(0.0, 0.0), Point(size.0, 0.0), size, Point(0.0, size.1)], size)
    }

    /// Each edge flips the cells to its right, so the inside is what is flipped an odd number of times.
    pub fn fill(&mut self, polygon: &[Point], size: Point) {
        let cell = |along: f64, limit: f64| (along.clamp(0.0, limit) * f64::from(CELLS_A_SQUARE) - 0.5).ceil() as i32;
        let (low, high) = Point::bounds(polygon.iter().copied());
        let (left, top) = (cell(low.0, size.0) / SIDE, cell(low.1, size.1) / SIDE);
        let (across, down) = (cell(high.0, size.0) / SIDE - left + 1, cell(high.1, size.1) / SIDE - top + 1);
        if polygon.len() < 3 || across < 1 || down < 1 {
            return;
        }
        let mut flips = vec![0_u64; (across * down * SIDE) as usize];
        for edge in edges(polygon) {
            let (upper, lower) = if edge.0.1 < edge.1.1 { (edge.0, edge.1) } else { (edge.1, edge.0) };
            let slope = (lower.0 - upper.0) / (lower.1 - upper.1);
            for row in cell(upper.1, size.1)..cell(lower.1, size.1) {
                let x = upper.0 + ((f64::from(row) + 0.5) / f64::from(CELLS_A_SQUARE) - upper.1) * slope;
                let column = cell(x.clamp(low.0, high.0), size.0) - left * SIDE;
                flips[((row - top * SIDE) * across + column / SIDE) as usize] ^= u64::MAX << (column % SIDE);
            }
        }
        for row in flips.chunks_mut(across as usize) {
            for word in 1..row.len() {
                row[word] ^= 0_u64.wrapping_sub(row[word - 1] >> (SIDE - 1));
            }
        }
        for (x, y) in (0..across).flat_map(|x| (0..down).map(move |y| (x, y))) {
            let chunk = Chunk(std::array::from_fn(|row| flips[((y * SIDE + row as i32) * across + x) as usize]));
            if chunk != Chunk::EMPTY {
                self.add_chunk((left + x, top + y), &Arc::new(chunk));
            }
        }
    }

    fn add_chunk(&mut self, place: (i32, i32), chunk: &Arc<Chunk>) {
        // A chunk that gains nothing stays shared, so that later comparisons with it are free.
        let merge = |old: &mut Arc<Chunk>| match old.merged(chunk, |a, b| a | b) {
            merged if merged == **old => {}
            merged => *old = Arc::new(merged),
        };
        self.0.entry(place).and_modify(merge).or_insert_with(|| chunk.clone());
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(place, chunk)| self.add_chunk(*place, chunk));
    }

    pub fn with(&self, other: &Self) -> Self {
        let mut both = self.clone();
        both.add(other);
        both
    }

    fn masked(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        let chunks = self.0.iter().filter_map(|(place, chunk)| {
            match chunk.merged(other.chunk(*place).unwrap_or(&Chunk::EMPTY), &merge) {
                merged if merged == **chunk => Some((*place, chunk.clone())),
                merged => (merged != Chunk::EMPTY).then(|| (*place, Arc::new(merged))),
            }
        });
        Self(chunks.collect())
    }

    pub fn within(&self, other: &Self) -> Self {
        let (fewer, more) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        fewer.masked(more, |a, b| a & b)
    }

    pub fn without(&self, other: &Self) -> Self {
        if other.is_empty() { self.clone() } else { self.masked(other, |a, b| a & !b) }
    }

    /// One cell larger, up, down and to each side.
    pub fn grown(&self) -> Self {
        let mut places: Vec<_> =
            self.0.keys().flat_map(|&(x, y)| [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]).collect();
        places.sort_unstable();
        places.dedup();
        let chunks = places.into_iter().filter(|(x, y)| *x >= 0 && *y >= 0).filter_map(|(x, y)| {
            let [own, left, right, up, down] = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                .map(|place| &self.chunk(place).unwrap_or(&Chunk::EMPTY).0);
            let grown = Chunk(std::array::from_fn(|row| {
                let (above, below) =
                    (if row == 0 { up[63] } else { own[row - 1] }, if row == 63 { down[0] } else { own[row + 1] });
                own[row] | own[row] << 1 | own[row] >> 1 | left[row] >> 63 | right[row] << 63 | above | below
            }));
            (grown != Chunk::EMPTY).then(|| ((x, y), Arc::new(grown)))
        });
        Self(chunks.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The places of the chunks in which two areas differ. Some come twice.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (i32, i32)> {
        let changed = self.0.iter().filter(|(place, chunk)| {
            other.0.get(place).is_none_or(|theirs| !Arc::ptr_eq(chunk, theirs) && *chunk != theirs)
        });
        changed.map(|(place, _)| *place).chain(other.0.keys().copied().filter(|place| !self.0.contains_key(place)))
    }

    pub fn chunk(&self, place: (i32, i32)) -> Option<&Chunk> {
        self.0.get(&place).map(|chunk| &**chunk)
    }

    fn has_cell(&self, x: i32, y: i32) -> bool {
        let chunk = self.chunk((x.div_euclid(SIDE), y.div_euclid(SIDE)));
        chunk.is_some_and(|chunk| chunk.0[y.rem_euclid(SIDE) as usize] >> x.rem_euclid(SIDE) & 1 == 1)
    }

    pub fn row(&self, y: i32, columns: std::ops::Range<i32>) -> impl Iterator<Item = bool> {
        let words = (columns.start / SIDE..=columns.end / SIDE)
            .map(move |x| (x, self.chunk((x, y / SIDE)).map_or(0, |chunk| chunk.0[(y % SIDE) as usize])));
        words.flat_map(move |(x, word)| {
            (columns.start.max(x * SIDE)..columns.end.min((x + 1) * SIDE))
                .map(move |column| word >> (column % SIDE) & 1 == 1)
        })
    }

    pub fn contains(&self, point: Point) -> bool {
        let cell = |along: f64| (along * f64::from(CELLS_A_SQUARE)).floor() as i32;
        self.has_cell(cell(point.0), cell(point.1))
    }
}
