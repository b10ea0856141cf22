//! Foundry scenes of versions 9 to 14, and the older shape that Dungeon Alchemist writes.

use rules_core::Refusal;
use rules_core::campaign::SceneChange;
use rules_core::geometry::{Grid, GridKind, Point, Shape, ShapeKind};
use rules_core::state::{Colour, DoorState, Light, Lighting, Mark, Purpose, Wall, WallKind};
use serde_json::Value;

use super::{Imported, scene_name};

/// The first of these that is there. Each version keeps things in its own places.
fn field<'a>(json: &'a Value, pointers: &[&str]) -> &'a Value {
    pointers
        .iter()
        .filter_map(|pointer| json.pointer(pointer))
        .find(|value| !value.is_null() && !value.is_object())
        .unwrap_or(&Value::Null)
}

fn number(json: &Value, pointers: &[&str], usual: f64) -> f64 {
    let value = field(json, pointers);
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite()).unwrap_or(usual)
}

fn list<'a>(json: &'a Value, name: &str) -> &'a [Value] {
    json[name].as_array().map_or(&[], |list| list)
}

pub fn read(json: Value) -> Result<Imported, Refusal> {
    let (pixels, extent) = (
        number(&json, &["/grid", "/grid/size"], 0.0),
        Point(number(&json, &["/width"], 0.0), number(&json, &["/height"], 0.0)),
    );
    if pixels <= 0.0 || extent.0 <= 0.0 || extent.1 <= 0.0 {
        return Err(Refusal::invalid("That Foundry scene is damaged: it needs a width, a height and a grid size."));
    }
    let padding = number(&json, &["/padding"], 0.25);
    let shift = Point(
        number(&json, &["/shiftX", "/background/offsetX"], 0.0),
        number(&json, &["/shiftY", "/background/offsetY"], 0.0),
    );
    let corner = Point((extent.0 * padding / pixels).ceil(), (extent.1 * padding / pixels).ceil()) * pixels - shift;
    let place = |x: f64, y: f64| (Point(x, y) - corner) * pixels.recip();

    let kind = match number(&json, &["/gridType", "/grid/type"], 1.0) as i32 {
        0 => GridKind::None,
        2 | 3 => GridKind::HexRows,
        4 | 5 => GridKind::HexColumns,
        _ => GridKind::Square,
    };
    let scale =
        Some(number(&json, &["/gridDistance", "/grid/distance"], 5.0)).filter(|scale| *scale > 0.0).unwrap_or(5.0);
    let unit =
        field(&json, &["/gridUnits", "/grid/units"]).as_str().filter(|unit| !unit.trim().is_empty()).unwrap_or("ft");
    let offset = Point((shift.0 / pixels).rem_euclid(1.0), (shift.1 / pixels).rem_euclid(1.0)).tidy();
    let is_lit = field(&json, &["/globalLight", "/environment/globalLight/enabled"]) == true
        || list(&json, "lights").iter().all(|light| light["hidden"] == true);
    let lighting = match (json["tokenVision"] == false, is_lit) {
        (true, _) if list(&json, "walls").is_empty() => Lighting::Open,
        (false, false) => Lighting::Dark,
        _ => Lighting::Lit,
    };
    let with = SceneChange {
        name: json["name"].as_str().and_then(scene_name),
        grid: Some(Grid { kind, scale, unit: unit.into(), offset, ..Grid::default() }),
        lighting: Some(lighting),
        // Dungeon Alchemist paints its lights into the picture.
        baked: Some(list(&json, "walls").iter().any(|wall| wall.get("sense").is_some()) && json.get("_id").is_none()),
        ..SceneChange::default()
    };
    let mut imported = Imported::sized(Point(extent.0 / pixels, extent.1 / pixels), with);

    for wall in list(&json, "walls") {
        let ends: [f64; 4] = serde_json::from_value(wall["c"].clone()).map_err(|_| {
            Refusal::Invalid(format!("That Foundry scene is damaged: a wall's ends are {}.", wall["c"]))
        })?;
        imported.scene.walls.extend(read_wall(wall, place(ends[0], ends[1]), place(ends[2], ends[3])));
    }
    imported.left_out(
        list(&json, "walls").len() - imported.scene.walls.len(),
        "wall",
        " that stopped neither sight nor movement",
    );

    let mut cones = 0;
    for light in list(&json, "lights") {
        let at = place(number(light, &["/x"], 0.0), number(light, &["/y"], 0.0));
        let [bright, dim] = [["/config/bright", "/bright"], ["/config/dim", "/dim"]]
            .map(|pointers| number(light, &pointers, 0.0).abs() / scale);
        let colour = field(light, &["/config/color", "/tintColor"])
            .as_str()
            .and_then(|text| Colour::try_from(text.to_owned()).ok());
        cones += i32::from(number(light, &["/config/angle", "/angle"], 0.0) % 360.0 != 0.0);
        if light["config"]["negative"] == true || number(light, &["/config/luminosity"], 0.0) < 0.0 {
            let dark = Shape::new(ShapeKind::Circle, [at, at + Point(dim.max(bright).clamp(0.1, 1_000.0), 0.0)]);
            imported.scene.marks.push(Mark { gm_only: light["hidden"] == true, ..Mark::new(Purpose::Darkness, dark) });
        } else {
            imported.add_light(
                at,
                Light { bright, dim, colour: colour.unwrap_or(Colour(0xfff3e0)) },
                light["hidden"] == true,
            );
        }
    }

    for what in ["token", "tile", "drawing", "note", "sound", "template", "region"] {
        imported.left_out(list(&json, &format!("{what}s")).len(), what, "");
    }
    imported.left_out(list(&json, "levels").len().saturating_sub(1), "further level", "");
    imported.notes.extend((cones > 0).then(|| format!("Cones of light shine all round here ({cones}).")));
    imported
        .notes
        .extend((lighting == Lighting::Dark).then(|| "It is dark: players see only what a light reaches.".into()));
    imported.notes.extend(
        matches!(kind, GridKind::HexRows | GridKind::HexColumns)
            .then(|| "Check that the hexes lie on the picture's own.".into()),
    );
    let picture = field(&json, &["/img", "/background/src", "/levels/0/background/src"])
        .as_str()
        .and_then(|path| path.rsplit('/').next());
    imported.notes.extend(picture.map(|name| format!("Its picture was called {}.", name.replace("%20", " "))));
    Ok(imported)
}

/// A wall's `dir` is the side that it blocks from: 1 for its left, and 2 for its right.
fn read_wall(wall: &Value, from: Point, to: Point) -> Option<Wall> {
    let [sight, movement] = [&["/sight", "/sense"][..], &["/move"]].map(|pointers| number(wall, pointers, 1.0));
    // Limited sight, 10 or in the older shape 2, is for boulders and trees.
    let is_limited = sight == 10.0 || sight == 2.0;
    let kind = match (number(wall, &["/door"], 0.0) as i32, sight != 0.0, movement != 0.0) {
        (1, ..) => WallKind::Door,
        (2, ..) => WallKind::SecretDoor,
        (_, false, false) => return None,
        (_, false, true) => WallKind::Window,
        (_, true, false) => WallKind::Curtain,
        _ if is_limited => WallKind::Object,
        _ if number(wall, &["/dir"], 0.0) != 0.0 => WallKind::OneWay,
        _ => WallKind::Wall,
    };
    let (from, to) = if kind == WallKind::OneWay && wall["dir"] == 1 { (to, from) } else { (from, to) };
    let wall_state =
        [DoorState::Shut, DoorState::Open, DoorState::Locked].get(number(wall, &["/ds"], 0.0) as usize).copied();
    let made = Wall::new(from, to, kind);
    Some(Wall { state: wall_state.filter(|_| made.door().is_some()).unwrap_or_default(), ..made })
}
