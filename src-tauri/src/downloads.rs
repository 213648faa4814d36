//! Asks where an export should go. The web view wants a destination at once and cannot wait for a dialog, so the file
//! is first written to a folder of the app.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ori_text::Lang;
use tauri::webview::DownloadEvent;
use tauri::{AppHandle, Manager, Url, Webview};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

pub struct Downloads {
    folder: PathBuf,
    /// Where each is being written, and the name that the page gave it. macOS does not repeat that at the end.
    under_way: Mutex<HashMap<Url, (PathBuf, String)>>,
}

impl Downloads {
    /// Removes what a crash left behind, since no later retraction would reach it.
    pub fn start(app: &AppHandle) -> Result<Self, Box<dyn Error>> {
        let folder = app.path().app_local_data_dir()?.join("exports-under-way");
        match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ => Ok(Self { folder, under_way: Mutex::default() }),
        }
    }

    /// Whether the download may go on.
    pub fn handle(&self, webview: &Webview, event: DownloadEvent) -> bool {
        let mut under_way = self.under_way.lock().expect("nothing panics while holding this");
        match event {
            DownloadEvent::Requested { url, destination } if url.scheme() == "blob" => {
                let name = destination.file_name().unwrap_or_default().to_string_lossy().into_owned();
                // A blob's address ends in a UUID.
                *destination = self.folder.join(url.path().rsplit('/').next().unwrap_or_default());
                under_way.insert(url, (destination.clone(), name));
                // If this fails, so does the download, and that is reported.
                let _ = fs::create_dir_all(&self.folder);
                true
            }
            DownloadEvent::Finished { url, success, .. } => {
                match under_way.remove(&url) {
                    Some((file, name)) if success => offer(webview.clone(), file, &name),
                    Some((file, _)) => {
                        let _ = fs::remove_file(file);
                        report_failure(webview, &self.folder, &language(webview).desktop_not_written());
                    }
                    None => {}
                }
                true
            }
            _ => false,
        }
    }
}

fn offer(webview: Webview, file: PathBuf, name: &str) {
    let dialog = webview.dialog().file().set_title(language(&webview).desktop_save_title()).set_file_name(name);
    let folder = webview.path().download_dir().or_else(|_| webview.path().home_dir()).unwrap_or_default();
    dialog.set_directory(folder).set_parent(&webview.window()).save_file(move |chosen| {
        if let Some(chosen) = chosen.and_then(|chosen| chosen.into_path().ok())
            && let Err(error) = fs::copy(&file, &chosen)
        {
            report_failure(&webview, &chosen, &error.to_string());
        }
        let _ = fs::remove_file(file);
    });
}

fn report_failure(webview: &Webview, path: &Path, cause: &str) {
    let message = language(webview).desktop_not_saved(cause, path.display().to_string());
    webview.dialog().message(message).kind(MessageDialogKind::Error).show(|_| ());
}

fn language(webview: &Webview) -> Lang {
    let of_page =
        |url: Url| url.query_pairs().find(|(name, _)| name == "lang").and_then(|(_, tag)| Lang::from_tag(&tag));
    webview.url().ok().and_then(of_page).unwrap_or_default()
}
