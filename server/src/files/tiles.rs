//! Cutting a map into tiles. Level 0 is full size, and each level is half the one before, down to a single tile.

use image::{DynamicImage, RgbImage};
use object_store::path::Path;

pub const SIDE: u32 = 512;
/// What shows through a transparent map, and in place of what is masked.
pub const BACKDROP: [u8; 3] = [0x0b, 0x0f, 0x13];
const QUALITY: u8 = 85;

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub level: u32,
    pub x: u32,
    pub y: u32,
}

impl Tile {
    pub fn path(self, folder: &str) -> Path {
        format!("{folder}/{}-{}-{}.jpg", self.level, self.x, self.y).into()
    }
}

/// Hands each tile to `keep`, until that says no. Only one level and the next are in memory at a time.
pub fn cut(mut image: DynamicImage, mut keep: impl FnMut(Tile, Vec<u8>) -> bool) {
    for level in 0.. {
        let (width, height) = (image.width(), image.height());
        let mut half = RgbImage::new(width.div_ceil(2), height.div_ceil(2));
        for (x, y) in (0..height.div_ceil(SIDE)).flat_map(|y| (0..width.div_ceil(SIDE)).map(move |x| (x, y))) {
            let pixels = opaque(image.crop_imm(x * SIDE, y * SIDE, SIDE, SIDE));
            halve(&pixels, &mut half, x * SIDE / 2, y * SIDE / 2);
            if !keep(Tile { level, x, y }, encode(&pixels)) {
                return;
            }
        }
        if width.max(height) <= SIDE {
            return;
        }
        image = half.into();
    }
}

fn opaque(tile: DynamicImage) -> RgbImage {
    if !tile.color().has_alpha() {
        return tile.into_rgb8();
    }
    let tile = tile.into_rgba8();
    let blend = |pixel: &[u8], channel: usize| {
        ((u32::from(pixel[channel]) * u32::from(pixel[3]) + u32::from(BACKDROP[channel]) * u32::from(255 - pixel[3]))
            / 255) as u8
    };
    let bytes = tile.chunks_exact(4).flat_map(|pixel| [0, 1, 2].map(|channel| blend(pixel, channel))).collect();
    RgbImage::from_raw(tile.width(), tile.height(), bytes).unwrap_or_default()
}

/// Each pixel is the mean of exactly four. A wider filter would carry hidden ground past a mask.
fn halve(tile: &RgbImage, into: &mut RgbImage, left: u32, top: u32) {
    let (row_bytes, into_bytes) = (tile.width() as usize * 3, into.width() as usize * 3);
    let rows = into.chunks_exact_mut(into_bytes).skip(top as usize);
    for (pair, row) in tile.chunks(row_bytes * 2).zip(rows) {
        let (upper, lower) = (&pair[..row_bytes], &pair[pair.len() - row_bytes..]);
        for ((upper, lower), pixel) in
            upper.chunks(6).zip(lower.chunks(6)).zip(row[left as usize * 3..].chunks_exact_mut(3))
        {
            let right = upper.len() - 3;
            for channel in 0..3 {
                let four = [upper[channel], upper[right + channel], lower[channel], lower[right + channel]];
                pixel[channel] = ((four.map(u16::from).iter().sum::<u16>() + 2) / 4) as u8;
            }
        }
    }
}

/// With colour at full resolution, so that none bleeds from a hidden pixel into its neighbour.
pub fn encode(tile: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, QUALITY);
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_4_4);
    let written = encoder.encode(tile, tile.width() as u16, tile.height() as u16, jpeg_encoder::ColorType::Rgb);
    written.expect("a tile has pixels, and memory takes any write");
    bytes
}
