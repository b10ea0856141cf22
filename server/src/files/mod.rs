//! Uploaded files, and maps among them, which are cut into tiles.

mod decode;
mod mask;
mod tiles;
mod uploads;

use std::path::Path as Folder;
use std::sync::Arc;

use axum::body::Bytes;
pub use decode::{BYTE_LIMIT, is_picture};
use futures_util::{StreamExt, TryStreamExt};
pub use mask::Mask;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt};
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use rules_core::Refusal;
use rules_core::state::Picture;
pub use tiles::Tile;
use tokio::sync::{Semaphore, SemaphorePermit};
pub use uploads::{is_sound, media_type};
use uuid::Uuid;

use crate::api::{Code, Problem};
use crate::off_thread;

const ARRIVING_MEGABYTES: usize = 300;
const CACHE_BYTES: u64 = 32 << 20;

pub struct Files {
    data_dir: std::path::PathBuf,
    store: Arc<dyn ObjectStore>,
    /// A permit for each megabyte of the files that are arriving or waiting their turn.
    arriving: Semaphore,
    /// One upload is decoded at a time, since the largest takes over a gigabyte.
    uploading: Semaphore,
    masking: Semaphore,
    /// By the hash of the tile and its mask.
    masked: Cache<String, Bytes, ByLength>,
}

/// The right to hold an upload in memory, or to decode one.
pub type Turn<'a> = SemaphorePermit<'a>;

#[derive(Clone)]
struct ByLength;

impl Weighter<String, Bytes> for ByLength {
    fn weight(&self, _: &String, tile: &Bytes) -> u64 {
        tile.len() as u64
    }
}

fn folder(campaign: Uuid, picture: Uuid) -> String {
    format!("{campaign}/{picture}")
}

impl Files {
    pub fn open(data_dir: &Folder) -> anyhow::Result<Self> {
        let folder = data_dir.join("files");
        std::fs::create_dir_all(&folder)
            .map_err(|fault| anyhow::anyhow!("can't make the folder {}: {fault}", folder.display()))?;
        let store = Arc::new(LocalFileSystem::new_with_prefix(folder)?.with_automatic_cleanup(true).with_fsync(true));
        Ok(Self {
            data_dir: data_dir.into(),
            store,
            arriving: Semaphore::new(ARRIVING_MEGABYTES),
            uploading: Semaphore::new(1),
            masking: Semaphore::new(1),
            masked: Cache::with_weighter(1_000, CACHE_BYTES, ByLength),
        })
    }

    pub async fn room_for(&self, bytes: usize) -> Result<Turn<'_>, Problem> {
        self.arriving.acquire_many(bytes.div_ceil(1 << 20) as u32).await.map_err(|_| Problem::unavailable())
    }

    pub async fn turn(&self) -> Result<Turn<'_>, Problem> {
        self.uploading.acquire().await.map_err(|_| Problem::unavailable())
    }

    /// Stores every tile of a map, or none.
    pub async fn add_map(&self, _: &Turn<'_>, campaign: Uuid, file: Bytes) -> Result<Picture, Problem> {
        let (id, (sender, mut cut)) = (Uuid::new_v4(), tokio::sync::mpsc::channel(8));
        let cutting = off_thread(move || {
            let image = decode::decode(&file)?;
            let (width, height) = (image.width(), image.height());
            drop(file);
            tiles::cut(image, |tile, bytes| sender.blocking_send((tile, bytes)).is_ok());
            Ok::<_, Refusal>(Picture { id, width, height })
        });
        let put = async |(tile, bytes): (Tile, Vec<u8>)| {
            self.store.put(&tile.path(&folder(campaign, id)), bytes.into()).await
        };
        let storing = futures_util::stream::poll_fn(move |cx| cut.poll_recv(cx))
            .map(put)
            .buffer_unordered(4)
            .try_for_each(async |_| Ok(()));
        let (picture, stored) = tokio::join!(cutting, storing);
        let picture = stored.map_err(Problem::from).and_then(|()| Ok(picture??));
        if picture.is_err() {
            self.discard(campaign, id).await;
        }
        picture
    }

    pub async fn discard(&self, campaign: Uuid, upload: Uuid) {
        self.discard_folder(&folder(campaign, upload)).await;
    }

    pub fn data_dir(&self) -> &Folder {
        &self.data_dir
    }

    /// A file with no name, which is gone once it is closed.
    pub fn scratch(&self) -> std::io::Result<std::fs::File> {
        tempfile::tempfile_in(&self.data_dir)
    }

    async fn read(&self, path: &Path) -> Result<Bytes, Problem> {
        Ok(self.store.get(path).await?.bytes().await?)
    }

    /// A tile, with all that its mask leaves out painted over.
    pub async fn tile(&self, campaign: Uuid, mask: Mask) -> Result<Bytes, Problem> {
        let path = mask.tile.path(&folder(campaign, mask.picture.id));
        if mask.is_clear() {
            return self.read(&path).await;
        }
        let key = mask.hash();
        let masking = async {
            let (tile, _turn) = (self.read(&path).await?, self.masking.acquire().await);
            Ok(off_thread(move || mask.apply(&tile)).await??.into())
        };
        self.masked.get_or_insert_async(&key, masking).await
    }
}

impl From<object_store::Error> for Problem {
    fn from(fault: object_store::Error) -> Self {
        if let object_store::Error::NotFound { .. } = fault {
            return Refusal::NotFound("picture").into();
        }
        tracing::error!("files: {fault}");
        Self::new(Code::Unavailable, "The server can't use its files just now. Its disk may be full.")
    }
}
