//! Universal VTT, from Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use rules_core::Refusal;
use rules_core::campaign::SceneChange;
use rules_core::geometry::Point;
use rules_core::state::{Colour, Light, Lighting, Wall, WallKind};
use serde::Deserialize;
use serde_json::Value;

use super::Imported;

const TORCHLIGHT: Colour = Colour(0xffcf8a);

#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Spot>>>,
    objects_line_of_sight: Option<Vec<Vec<Spot>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<Lamp>>,
    environment: Option<Environment>,
    image: Option<String>,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Spot,
    map_size: Spot,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Spot {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Spot; 2],
    closed: Option<bool>,
}

#[derive(Deserialize)]
struct Lamp {
    position: Spot,
    range: f64,
    color: Option<String>,
}

#[derive(Default, Deserialize)]
struct Environment {
    baked_lighting: Option<bool>,
    ambient_light: Option<String>,
}

/// Written AARRGGBB.
fn colour(text: Option<&str>) -> Option<Colour> {
    u32::from_str_radix(text?.trim_start_matches('#'), 16).ok().map(|argb| Colour(argb & 0xff_ffff))
}

pub fn read(json: Value) -> Result<Imported, Refusal> {
    let file: File = serde_json::from_value(json)
        .map_err(|fault| Refusal::Invalid(format!("That Universal VTT file is damaged: {fault}.")))?;
    let (origin, size) = (file.resolution.map_origin, file.resolution.map_size);
    let place = |spot: Spot| Point(spot.x - origin.x, spot.y - origin.y);
    let (environment, lamps) = (file.environment.unwrap_or_default(), file.lights.unwrap_or_default());
    let baked = environment.baked_lighting.unwrap_or(false);
    let is_night = colour(environment.ambient_light.as_deref())
        .is_some_and(|ambient| ambient.0.to_be_bytes().iter().all(|channel| *channel < 0x80));
    let lighting = if is_night && !baked && !lamps.is_empty() { Lighting::Dark } else { Lighting::Lit };
    let mut imported = Imported::sized(
        Point(size.x, size.y),
        SceneChange { baked: Some(baked), lighting: Some(lighting), ..SceneChange::default() },
    );

    let (lines, mut objects) = (file.line_of_sight.unwrap_or_default(), file.objects_line_of_sight.unwrap_or_default());
    let portals = file.portals.unwrap_or_default();
    // Arkenforge lists every wall as an object. Doors with no walls to stand in give that away.
    let object_kind = if lines.is_empty() && !portals.is_empty() { WallKind::Wall } else { WallKind::Object };
    for outline in objects.iter_mut().filter(|outline| outline.len() > 2 && object_kind == WallKind::Object) {
        outline
            .extend(Some(outline[0]).filter(|first| outline.last().is_some_and(|last| place(*last) != place(*first))));
    }
    for (lines, kind) in [(lines, WallKind::Wall), (objects, object_kind)] {
        imported.scene.walls.extend(
            lines.iter().flat_map(|line| line.windows(2)).map(|ends| Wall::new(place(ends[0]), place(ends[1]), kind)),
        );
    }
    for Portal { bounds: [from, to], closed } in portals {
        imported.scene.walls.push(Wall::new(
            place(from),
            place(to),
            if closed == Some(false) { WallKind::Window } else { WallKind::Door },
        ));
    }
    for lamp in lamps {
        let light = Light {
            bright: lamp.range / 2.0,
            dim: lamp.range,
            colour: colour(lamp.color.as_deref()).unwrap_or(TORCHLIGHT),
        };
        imported.add_light(place(lamp.position), light, false);
    }

    let mut encoded = file.image.unwrap_or_default().into_bytes();
    encoded.retain(|letter| !letter.is_ascii_whitespace() && *letter != b'=');
    let start = encoded.iter().take(40).position(|letter| *letter == b',').map_or(0, |comma| comma + 1);
    let picture = STANDARD_NO_PAD
        .decode(&encoded[start..])
        .map_err(|fault| Refusal::Invalid(format!("The picture in that file is damaged: {fault}")))?;
    imported.picture = (!picture.is_empty()).then(|| picture.into());
    Ok(imported)
}
