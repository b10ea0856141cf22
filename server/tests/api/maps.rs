//! Importing maps, and how much of their pictures a player can fetch.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ImageFormat, Rgb, RgbImage};
use jpeg_encoder::{ColorType, Encoder};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::harness::{Client, Reply, Table};

const RED: Rgb<u8> = Rgb([255, 0, 0]);

fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn is_red(pixel: &Rgb<u8>) -> bool {
    pixel[0] > 160 && pixel[1] < 90 && pixel[2] < 90
}

async fn import(client: &Client, file: impl Into<Vec<u8>>) -> Reply {
    Reply::of(client.request(Method::POST, "~/scenes/import").body(file.into())).await
}

async fn plan(client: &Client, imported: &Value) -> Value {
    client.get(&format!("~/scenes/{}", imported["id"].as_str().unwrap())).await.ok()
}

async fn tile(client: &Client, imported: &Value, tile: &str) -> Option<RgbImage> {
    let path = format!("~/scenes/{}/tiles/{tile}", imported["id"].as_str().unwrap());
    let response = client.request(Method::GET, &path).send().await.unwrap();
    if response.status() == 404 {
        return None;
    }
    Some(image::load_from_memory(&response.bytes().await.unwrap()).unwrap().into_rgb8())
}

/// The ends of the walls of one kind, as [x, y, x, y].
fn ends(plan: &Value, kind: &str) -> Vec<Vec<f64>> {
    let walls = plan["walls"].as_array().unwrap().iter().filter(|wall| wall["kind"] == kind);
    let numbers = |end: &Value| serde_json::from_value::<Vec<f64>>(end.clone()).unwrap();
    walls.map(|wall| [numbers(&wall["from"]), numbers(&wall["to"])].concat()).collect()
}

/// Sixteen squares by eight, all red, cropped from a larger map. A wall stands 6 squares in.
fn cropped() -> Value {
    let at = |x: i32, y: i32| json!({ "x": x + 20, "y": y + 30 });
    json!({
        "resolution": { "map_origin": at(0, 0), "map_size": { "x": 16, "y": 8 }, "pixels_per_grid": 64 },
        "line_of_sight": [[at(6, 0), at(6, 8)], [at(-9, -9), at(-5, -9)]],
        "objects_line_of_sight": [[at(10, 1), at(11, 1), at(11, 2)]],
        "portals": [{ "bounds": [at(12, 4), at(12, 5)], "closed": true }, { "bounds": [at(13, 4), at(13, 5)], "closed": false }],
        "lights": [{ "position": at(3, 2), "range": 4, "color": "FF112233" }],
        "environment": { "baked_lighting": true, "ambient_light": "ff101010" },
        "image": STANDARD.encode(saved(&RgbImage::from_pixel(1024, 512, RED), ImageFormat::Png)),
    })
}

#[tokio::test]
async fn a_cropped_export_lands_on_its_picture_however_it_was_saved() {
    let table = Table::new().await;
    let resaved = format!("\u{feff}{:#}\n", cropped()).replace('\n', "\r\n");
    for file in [cropped().to_string(), resaved] {
        let imported = import(&table.gm, file).await.ok();
        assert_eq!(imported["notes"], json!(["Left out: 1 wall outside the picture."]));
        let plan = plan(&table.gm, &imported).await;
        assert_eq!(ends(&plan, "wall"), [[6.0, 0.0, 6.0, 8.0]]);
        assert_eq!(ends(&plan, "door"), [[12.0, 4.0, 12.0, 5.0]]);
        assert_eq!(ends(&plan, "window"), [[13.0, 4.0, 13.0, 5.0]]);
        assert_eq!(ends(&plan, "object").len(), 3, "the outline is closed");
        assert_eq!([&plan["lights"][0]["at"], &plan["lights"][0]["colour"]], [&json!([3.0, 2.0]), &json!("#112233")]);
        assert_eq!([&plan["lighting"], &plan["baked"]], [&json!("lit"), &json!(true)]);
    }
}

#[tokio::test]
async fn foundry_scenes_of_each_shape_lose_their_padding() {
    let table = Table::new().await;
    // A quarter of 1,000 and of 800 pixels, rounded up to squares of 100, is 300 across and 200 down.
    let walls = json!([
        { "c": [300, 200, 500, 200], "move": 20, "sight": 20, "light": 20, "door": 0 },
        { "c": [500, 200, 500, 300], "move": 20, "sight": 20, "light": 20, "door": 2, "ds": 0 },
    ]);
    for grid in [json!(100), json!({ "size": 100, "type": 1, "distance": 5, "units": "ft" })] {
        let file =
            json!({ "name": "Tomb", "width": 1000, "height": 800, "padding": 0.25, "grid": grid, "walls": walls });
        let imported = import(&table.gm, file.to_string()).await.ok();
        assert_eq!(imported["needs_picture"], true);
        let plan = plan(&table.gm, &imported).await;
        assert_eq!(ends(&plan, "wall"), [[0.0, 0.0, 2.0, 0.0]]);
        assert_eq!(ends(&plan, "secret-door"), [[2.0, 0.0, 2.0, 1.0]]);
    }
}

#[tokio::test]
async fn pictures_show_as_in_a_viewer() {
    let table = Table::new().await;
    let mut cmyk = Vec::new();
    Encoder::new(&mut cmyk, 90).encode(&[0, 255, 255, 0].repeat(64 * 64), 64, 64, ColorType::Cmyk).unwrap();
    let webp = saved(&RgbImage::from_pixel(64, 64, RED), ImageFormat::WebP);
    for file in [cmyk, webp] {
        let imported = import(&table.gm, file).await.ok();
        assert!(tile(&table.gm, &imported, "0/0/0").await.unwrap().pixels().all(is_red));
    }

    // Orientation 6 is a quarter turn clockwise, which brings the red left half to the top.
    let photo = RgbImage::from_fn(128, 64, |x, _| if x < 64 { RED } else { Rgb([0, 0, 255]) });
    let mut turned = Vec::new();
    let mut encoder = Encoder::new(&mut turned, 90);
    let exif = b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.add_app_segment(1, exif.to_vec()).unwrap();
    encoder.encode(&photo, 128, 64, ColorType::Rgb).unwrap();
    let shown = tile(&table.gm, &import(&table.gm, turned).await.ok(), "0/0/0").await.unwrap();
    assert_eq!(shown.dimensions(), (64, 128));
    assert!(is_red(shown.get_pixel(50, 10)) && !is_red(shown.get_pixel(10, 110)));
}

#[tokio::test]
async fn a_bad_file_names_its_cause_and_leaves_nothing() {
    let table = Table::new().await;
    let files = || std::fs::read_dir(table.database.folder.path().join("files")).map_or(0, Iterator::count);
    let speckled = RgbImage::from_fn(256, 256, |x, y| Rgb([(x * y) as u8, (x * 7) as u8, (y * 13) as u8]));
    let half = |file: Vec<u8>| file[..file.len() / 2].to_vec();
    for (file, cause) in [
        (half(saved(&speckled, ImageFormat::Png)), "damaged"),
        (half(saved(&speckled, ImageFormat::Jpeg)), "cut off"),
        (half(cropped().to_string().into()), "cut off"),
        (b"%PDF-1.7".to_vec(), "not a map"),
        (b"{}".to_vec(), "not a map"),
        (Vec::new(), "empty"),
    ] {
        import(&table.gm, file).await.refused(422, cause);
    }
    import(&table.ann, "{}").await.refused(403, "GM");
    assert_eq!((table.gm.view().await["scenes"].as_array().unwrap().len(), files()), (1, 0));
    import(&table.gm, saved(&speckled, ImageFormat::Png)).await.ok();
    assert_eq!(files(), 1);
}

#[tokio::test]
async fn an_upload_that_stops_halfway_gets_a_message_and_leaves_nothing() {
    let table = Table::new().await;
    let (file, Client { url, token, campaign, .. }) = (cropped().to_string(), &table.gm);
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
    let request = format!(
        "POST /api/v1/campaigns/{campaign}/scenes/import HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{}",
        token.as_ref().unwrap(),
        file.len(),
        &file[..file.len() / 2]
    );
    stream.write_all(request.as_bytes()).await.unwrap();
    tokio::time::sleep(std::time::Duration::from_millis(300)).await;
    stream.shutdown().await.unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.unwrap();
    assert!(answer.contains("The upload was cut off."), "{answer}");
    assert_eq!(table.gm.view().await["scenes"].as_array().unwrap().len(), 1);
    assert_eq!(std::fs::read_dir(table.database.folder.path().join("files")).unwrap().count(), 0);
}

#[tokio::test]
async fn a_name_from_a_file_is_tidied_and_never_refused() {
    let table = Table::new().await;
    for (given, kept) in [(" The\tsunken\r\ntomb\u{0}", "The sunken tomb"), (&"x".repeat(99), &"x".repeat(60))] {
        let file = json!({ "name": given, "width": 1000, "height": 800, "grid": 100 });
        assert_eq!(plan(&table.gm, &import(&table.gm, file.to_string()).await.ok()).await["name"], *kept);
    }
}

#[tokio::test]
async fn a_player_fetches_only_what_they_explored_at_every_zoom_and_after_a_restart() {
    let mut table = Table::new().await;
    let hero = table.ann.send(json!({ "type": "take_hero", "template": "hoplite" })).await.ok()["created"].clone();
    let scene = import(&table.gm, cropped().to_string()).await.ok();
    assert!(tile(&table.ann, &scene, "0/0/0").await.is_none(), "it is still being prepared");
    table.gm.send(json!({ "type": "show_scene", "scene": scene["id"] })).await.ok();
    table.gm.send(json!({ "type": "place", "character": hero, "to": [2, 4] })).await.ok();
    table.gm.send(json!({ "type": "paint_fog", "tool": "reset" })).await.ok();
    table.restart().await;

    assert!(tile(&table.gm, &scene, "0/1/0").await.unwrap().pixels().all(is_red));
    assert!(tile(&table.ann, &scene, "0/1/0").await.is_none());
    for (level, square) in [(0, 64.0), (1, 32.0)] {
        let shown = tile(&table.ann, &scene, &format!("{level}/0/0")).await.unwrap();
        for (x, _, pixel) in shown.enumerate_pixels() {
            let along = f64::from(x) / square;
            assert!((5.5..6.25).contains(&along) || is_red(pixel) == (along < 6.0), "{along} squares in: {pixel:?}");
        }
    }
    assert_eq!(plan(&table.ann, &scene).await["walls"], json!([]));
}
