//! The backups that a server keeps in its own data folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::App;
use crate::files::Files;
use crate::store::Store;

const KEPT: usize = 7;
const A_DAY: Duration = Duration::from_secs(86_400);
const BETWEEN_LOOKS: Duration = Duration::from_secs(3_600);

/// Oldest first.
fn earlier(folder: &Path, kind: &str) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut ours: Vec<_> = all
        .filter(|file| file.file_name().to_string_lossy().starts_with(&format!("{kind}-")))
        .map(|file| file.path())
        .collect();
    ours.sort();
    ours
}

/// Of each kind, the last seven are kept.
pub fn back_up_into_folder(store: &Store, files: &Files, kind: &str) -> Result<PathBuf> {
    let folder = files.data_dir().join("backups");
    std::fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{kind}-{}.zip", jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S")));
    super::back_up(store, files, &path)?;
    earlier(&folder, kind).iter().rev().skip(KEPT).try_for_each(std::fs::remove_file)?;
    Ok(path)
}

/// It also looks at the start, since many servers run for only an evening.
pub async fn back_up_daily(app: App) {
    loop {
        let newest = earlier(&app.files.data_dir().join("backups"), "daily").pop();
        let is_fresh = newest
            .and_then(|path| path.metadata().ok()?.modified().ok()?.elapsed().ok())
            .is_some_and(|age| age < A_DAY);
        if !is_fresh && app.store.has_campaigns().await.unwrap_or(false) {
            let app = app.clone();
            if let Ok(Err(fault)) =
                tokio::task::spawn_blocking(move || back_up_into_folder(&app.store, &app.files, "daily")).await
            {
                tracing::error!("the daily backup failed: {fault:#}");
            }
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}
