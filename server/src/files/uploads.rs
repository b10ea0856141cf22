//! Pictures and sounds that are kept whole, and moving files about as plain bytes.

use std::io::Cursor;
use std::ops::Range;

use axum::body::Bytes;
use futures_util::{StreamExt, TryStreamExt};
use image::{DynamicImage, ImageFormat};
use object_store::path::Path;
use object_store::{ObjectStoreExt, Result as Filed};
use rules_core::Refusal;
use uuid::Uuid;

use super::{BYTE_LIMIT, Files, Turn, decode, folder};
use crate::api::Problem;
use crate::off_thread;

/// The longest side of a picture for a token, and of one for a page.
const SIZES: [(&str, u32); 2] = [("large", 1_920), ("small", 512)];
const SOUNDS: [&str; 8] =
    ["audio/mpeg", "audio/ogg", "audio/opus", "audio/x-wav", "audio/x-flac", "audio/m4a", "audio/aac", "video/webm"];

/// By its first bytes, and only ever a picture's or a sound's.
pub fn media_type(file: &[u8]) -> Option<&'static str> {
    let found = infer::get(file)
        .map(|kind| kind.mime_type())
        .filter(|found| SOUNDS.contains(found) || ["image/png", "image/jpeg"].contains(found))?;
    Some(match found {
        "audio/opus" => "audio/ogg",
        "audio/m4a" => "audio/mp4",
        "audio/x-flac" => "audio/flac",
        "video/webm" => "audio/webm",
        _ => found,
    })
}

pub fn is_sound(file: &[u8]) -> bool {
    media_type(file).is_some_and(|found| found.starts_with("audio/"))
}

fn encoded(image: &DynamicImage) -> Result<Vec<u8>, Refusal> {
    let mut file = Cursor::new(Vec::new());
    let written = match image.color().has_alpha() {
        true => image.to_rgba8().write_to(&mut file, ImageFormat::Png),
        false => image.to_rgb8().write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 88)),
    };
    written.map(|()| file.into_inner()).map_err(Refusal::invalid)
}

impl Files {
    /// A picture is written afresh, so nothing but its pixels is kept.
    pub async fn add_upload(&self, _: &Turn<'_>, campaign: Uuid, file: Bytes) -> Result<Uuid, Problem> {
        let id = Uuid::new_v4();
        let parts = match is_sound(&file) {
            true if file.len() > BYTE_LIMIT => {
                return Err(Refusal::Invalid(format!("A sound can be at most {} MB.", BYTE_LIMIT >> 20)).into());
            }
            true => vec![("sound", file)],
            false if !decode::is_picture(&file) => {
                return Err(Refusal::invalid(
                    "That is not a PNG, JPEG or WebP picture, nor an MP3, Ogg, WAV, FLAC, M4A or WebM sound.",
                )
                .into());
            }
            false => {
                let shrink = move || {
                    let mut image = decode::decode(&file)?;
                    let mut shrunk = |(name, side): (&'static str, u32)| {
                        image = image.thumbnail(side.min(image.width()), side.min(image.height()));
                        Ok((name, encoded(&image)?.into()))
                    };
                    SIZES.into_iter().map(&mut shrunk).collect::<Result<Vec<_>, Refusal>>()
                };
                off_thread(shrink).await??
            }
        };
        for (name, bytes) in parts {
            self.put(&format!("{}/{name}", folder(campaign, id)), bytes).await?;
        }
        Ok(id)
    }

    pub async fn picture(&self, campaign: Uuid, picture: Uuid, is_large: bool) -> Result<Bytes, Problem> {
        self.read(&format!("{}/{}", folder(campaign, picture), SIZES[usize::from(!is_large)].0).into()).await
    }

    pub async fn sound_length(&self, campaign: Uuid, sound: Uuid) -> Result<u64, Problem> {
        Ok(self.store.head(&format!("{}/sound", folder(campaign, sound)).into()).await?.size)
    }

    pub async fn sound(&self, campaign: Uuid, sound: Uuid, range: Range<u64>) -> Result<Bytes, Problem> {
        Ok(self.store.get_range(&format!("{}/sound", folder(campaign, sound)).into(), range).await?)
    }

    /// The paths under a folder, without the folder's own.
    pub async fn list(&self, folder: &str) -> Filed<Vec<String>> {
        let prefix = Path::from(folder);
        let inside = |file: object_store::ObjectMeta| {
            file.location.as_ref()[prefix.as_ref().len()..].trim_start_matches('/').to_owned()
        };
        self.store.list(Some(&prefix)).map_ok(inside).try_collect().await
    }

    pub async fn get(&self, path: &str) -> Filed<Option<Bytes>> {
        match self.store.get(&path.into()).await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => found?.bytes().await.map(Some),
        }
    }

    pub async fn put(&self, path: &str, bytes: Bytes) -> Filed<()> {
        self.store.put(&path.into(), bytes.into()).await.map(drop)
    }

    pub async fn copy(&self, from: Uuid, to: Uuid, upload: Uuid) -> Filed<()> {
        for name in self.list(&folder(from, upload)).await? {
            let [from, to] = [from, to].map(|campaign| Path::from(format!("{}/{name}", folder(campaign, upload))));
            self.store.copy(&from, &to).await?;
        }
        Ok(())
    }

    pub async fn discard_folder(&self, folder: &str) {
        let paths = self.store.list(Some(&folder.into())).map_ok(|file| file.location).boxed();
        if let Err(fault) = self.store.delete_stream(paths).try_collect::<Vec<_>>().await {
            tracing::warn!("can't remove {folder}: {fault}");
        }
    }
}
