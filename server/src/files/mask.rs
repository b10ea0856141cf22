//! Which pixels of a tile a player may have: those that lie wholly on ground that they have explored.

use std::ops::Range;

use image::{ImageFormat, Rgb};
use rules_core::Refusal;
use rules_core::geometry::{Bitmap, CELLS_A_SQUARE};
use rules_core::state::{Picture, Scene};
use sha2::{Digest, Sha256};

use super::tiles::{self, BACKDROP, SIDE, Tile};

pub struct Mask {
    pub picture: Picture,
    pub tile: Tile,
    /// The cells under each column and each row of pixels, counted from the tile's first cell.
    columns: Vec<Range<usize>>,
    rows: Vec<Range<usize>>,
    /// Whether each of those cells is explored, row by row. Empty if all may be seen.
    cells: Vec<Vec<bool>>,
}

/// The cells under each pixel of a tile along one axis.
fn spans(tile: u32, level: u32, pixels: u32, squares: f64) -> Vec<Range<i32>> {
    let cells = squares * f64::from(CELLS_A_SQUARE);
    // The last cell of a map counts only if its centre is on the map.
    let cell = |pixel: u64| (pixel.min(pixels.into()) as f64 / f64::from(pixels) * cells).min((cells - 0.5).ceil());
    let starts = (0..SIDE).map(|pixel| (u64::from(tile) * u64::from(SIDE) + u64::from(pixel)) << level);
    starts
        .take_while(|start| *start < pixels.into())
        .map(|start| cell(start).floor() as i32..cell(start + (1 << level)).ceil() as i32)
        .collect()
}

impl Mask {
    /// With no `explored`, all may be seen. A tile that shows nothing gets the same refusal as one that isn't there.
    pub fn of(scene: &Scene, tile: Tile, explored: Option<&Bitmap>) -> Result<Self, Refusal> {
        let picture = scene.picture.filter(|_| tile.level < 16).ok_or(Refusal::NotFound("picture"))?;
        let mut mask = Self { picture, tile, columns: Vec::new(), rows: Vec::new(), cells: Vec::new() };
        let Some(explored) = explored else { return Ok(mask) };
        let (columns, rows) = (
            spans(tile.x, tile.level, picture.width, scene.columns),
            spans(tile.y, tile.level, picture.height, scene.rows),
        );
        let whole = |spans: &[Range<i32>]| {
            spans.first().map_or(0, |first| first.start)..spans.last().map_or(0, |last| last.end)
        };
        let (across, down) = (whole(&columns), whole(&rows));
        mask.cells = down.clone().map(|y| explored.row(y, across.clone()).collect()).collect();
        let local = |spans: Vec<Range<i32>>, first: i32| {
            spans.into_iter().map(|span| (span.start - first) as usize..(span.end - first) as usize).collect()
        };
        (mask.columns, mask.rows) = (local(columns, across.start), local(rows, down.start));
        if mask.cells.iter().flatten().any(|is_explored| *is_explored) {
            Ok(mask)
        } else {
            Err(Refusal::NotFound("picture"))
        }
    }

    pub fn is_clear(&self) -> bool {
        self.cells.iter().flatten().all(|is_explored| *is_explored)
    }

    /// Equal hashes are equal tiles.
    pub fn hash(&self) -> String {
        let mut hash = Sha256::new()
            .chain_update(format!("{:?} {:?} {:?} {:?}", self.picture, self.tile, self.columns, self.rows));
        self.cells.iter().for_each(|row| hash.update(row.iter().map(|cell| u8::from(*cell)).collect::<Vec<_>>()));
        hex::encode(&hash.finalize()[..16])
    }

    pub fn apply(&self, tile: &[u8]) -> Result<Vec<u8>, Refusal> {
        let mut pixels =
            image::load_from_memory_with_format(tile, ImageFormat::Jpeg).map_err(Refusal::invalid)?.into_rgb8();
        for (y, row) in pixels.rows_mut().enumerate() {
            let cells = self.rows.get(y).map(|span| &self.cells[span.clone()]).filter(|cells| !cells.is_empty());
            for (x, pixel) in row.enumerate() {
                let span = self.columns.get(x).filter(|span| !span.is_empty());
                if !cells
                    .zip(span)
                    .is_some_and(|(cells, span)| cells.iter().all(|row| !row[span.clone()].contains(&false)))
                {
                    *pixel = Rgb(BACKDROP);
                }
            }
        }
        Ok(tiles::encode(&pixels))
    }
}
