//! Turning other programs' map files into scenes.

pub mod csv;
mod foundry;
mod uvtt;

use std::collections::HashSet;

use axum::body::Bytes;
use rules_core::Refusal;
use rules_core::campaign::{NewScene, SceneChange};
use rules_core::geometry::{Point, Shape, ShapeKind};
use rules_core::state::{Light, Mark, Purpose, Wall};
use rules_core::text::{NAME_LIMIT, counted};
use serde_json::Value;

use crate::files;

#[derive(Default)]
pub struct Imported {
    pub scene: NewScene,
    pub picture: Option<Bytes>,
    /// What was left out or guessed.
    pub notes: Vec<String>,
}

/// Goes by what is in the file, never by its name.
pub fn read(file: Bytes) -> Result<Imported, Refusal> {
    if files::is_picture(&file) {
        let notes = vec!["The grid is a guess. Align it by dragging over a few of the picture's squares.".into()];
        return Ok(Imported { picture: Some(file), notes, ..Imported::default() });
    }
    let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file).trim_ascii_start();
    let wrong = || {
        Refusal::invalid(
            "That is not a map. Send a PNG, JPEG or WebP picture, a Universal VTT file or a Foundry scene, saved as UTF-8.",
        )
    };
    if !text.starts_with(b"{") {
        return Err(if file.is_empty() { Refusal::invalid("That file is empty.") } else { wrong() });
    }
    let json: Value = serde_json::from_slice(text)
        .map_err(|fault| Refusal::Invalid(format!("That file is damaged or cut off: {fault}.")))?;
    drop(file);
    let mut imported = match (json.get("resolution"), json.get("width").and(json.get("grid"))) {
        (Some(_), _) => uvtt::read(json)?,
        (None, Some(_)) => foundry::read(json)?,
        (None, None) => return Err(wrong()),
    };
    imported.tidy();
    Ok(imported)
}

/// Another program's name for a map, or a file's, cut down to what a scene's name can be.
pub fn scene_name(given: &str) -> Option<String> {
    let words: Vec<_> =
        given.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join(" ").chars().take(NAME_LIMIT).collect())
}

/// The size in squares of a picture that says nothing of its grid.
pub fn guess_size(width: u32, height: u32) -> (f64, f64) {
    let [width, height] = [width, height].map(f64::from);
    let fits = |pixels: &f64| width % pixels == 0.0 && height % pixels == 0.0 && width.min(height) / pixels >= 8.0;
    let pixels = [140.0, 100.0, 70.0, 128.0, 150.0, 72.0]
        .into_iter()
        .find(fits)
        .unwrap_or((width.max(height) / 30.0).min(100.0));
    let pixels = pixels.max(width.max(height) / 1_000.0).min(width.min(height));
    (width / pixels, height / pixels)
}

impl Imported {
    fn sized(size: Point, with: SceneChange) -> Self {
        let with = SceneChange { columns: Some(size.0), rows: Some(size.1), ..with };
        Self { scene: NewScene { with, ..NewScene::default() }, ..Self::default() }
    }

    fn add_light(&mut self, at: Point, light: Light, is_hidden: bool) {
        let light = Light { bright: light.bright.clamp(0.0, 1_000.0), dim: light.dim.clamp(0.0, 1_000.0), ..light };
        self.scene.marks.push(Mark {
            light: Some(light),
            gm_only: is_hidden,
            ..Mark::new(Purpose::Light, Shape::new(ShapeKind::Spot, [at]))
        });
    }

    fn left_out(&mut self, count: usize, what: &str, why: &str) {
        self.notes.extend((count > 0).then(|| format!("Left out: {}{why}.", counted(count as i32, what))));
    }

    /// A cropped export keeps the whole map's walls and lights.
    fn tidy(&mut self) {
        let (columns, rows) = (self.scene.with.columns.unwrap_or_default(), self.scene.with.rows.unwrap_or_default());
        let touches = |(low, high): (Point, Point)| high.0 >= 0.0 && high.1 >= 0.0 && low.0 <= columns && low.1 <= rows;
        let mut seen = HashSet::new();
        let mut is_new = |wall: &Wall| {
            let mut ends = [wall.from, wall.to].map(|end| (end.0.to_bits(), end.1.to_bits()));
            ends.sort_unstable();
            seen.insert((ends, wall.kind))
        };
        type Test<'a> = &'a mut dyn FnMut(&Wall) -> bool;
        let tests: [(Test, &str); 3] = [
            (&mut |wall| wall.from != wall.to, " of no length"),
            (&mut |wall| touches(Point::bounds([wall.from, wall.to])), " outside the picture"),
            (&mut is_new, " drawn twice"),
        ];
        for (keep, why) in tests {
            let before = self.scene.walls.len();
            self.scene.walls.retain(keep);
            self.left_out(before - self.scene.walls.len(), "wall", why);
        }
        let before = self.scene.marks.len();
        self.scene.marks.retain(|mark| {
            let reach =
                Point(1.0, 1.0) * mark.light.map_or(mark.shape.span().length(), |light| light.dim.max(light.bright));
            touches((mark.shape.anchor() - reach, mark.shape.anchor() + reach))
        });
        self.left_out(before - self.scene.marks.len(), "light", " outside the picture");
    }
}

/// UTF-8, or UTF-16 with its byte order mark.
pub fn text(file: &[u8]) -> Result<std::borrow::Cow<'_, str>, Refusal> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    if is_malformed {
        Err(Refusal::invalid("That file is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”."))
    } else {
        Ok(text)
    }
}
