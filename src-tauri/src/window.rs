//! The one window. It shows only the app's own page; any other address goes to the system's browser.

use std::error::Error;

use ori_feed::web_link;
use tauri::http::HeaderValue;
use tauri::http::header::CONTENT_SECURITY_POLICY;
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, Manager, Url, WebviewUrl, WebviewWindowBuilder};

use crate::downloads::Downloads;
use crate::native_http;

pub const APP_ORIGIN: &str = if cfg!(windows) { "http://tauri.localhost" } else { "tauri://localhost" };
const LABEL: &str = "main";

pub fn open(app: &AppHandle) -> Result<(), Box<dyn Error>> {
    let downloads = Downloads::start(app)?;
    let policy = app.config().app.security.csp.as_ref().ok_or("tauri.conf.json has no csp")?;
    let policy = HeaderValue::from_str(&policy.to_string())?;
    WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("ORI Inspector")
        .inner_size(1200.0, 820.0)
        .min_inner_size(360.0, 480.0)
        // Or the page would not hear of a dropped file.
        .disable_drag_drop_handler()
        .zoom_hotkeys_enabled(cfg!(windows))
        .initialization_script(format!("window.oriNativeHttp = {:?};", native_http::ADDRESS))
        // Tauri sends the policy with the page only, and a worker obeys the one on its own script.
        .on_web_resource_request(move |_, response| {
            response.headers_mut().insert(CONTENT_SECURITY_POLICY, policy.clone());
        })
        .on_navigation(|url| {
            if !is_own(url) {
                open_outside(url);
            }
            is_own(url)
        })
        .on_new_window(|url, _| {
            open_outside(&url);
            NewWindowResponse::Deny
        })
        .on_download(move |webview, event| downloads.handle(&webview, event))
        .on_document_title_changed(|window, title| drop(window.set_title(&title)))
        .build()?;
    Ok(())
}

pub fn bring_forward(app: &AppHandle) {
    if let Some(window) = app.get_webview_window(LABEL) {
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}

/// The page itself, or a file that it has made.
fn is_own(url: &Url) -> bool {
    let address = url.as_str().trim_start_matches("blob:");
    address.strip_prefix(APP_ORIGIN).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?', '#']))
}

fn open_outside(url: &Url) {
    if let Some(link) = web_link(url.as_str()).filter(|link| !is_own(link))
        && let Err(error) = open::that_detached(link.as_str())
    {
        eprintln!("cannot start the system's browser: {error}");
    }
}
