//! The system's notifications, for what the page finds worth telling.

use notify_rust::Notification;
use tauri::Url;

pub const PATH: &str = "/notify";
/// The `identifier` in `tauri.conf.json`.
#[cfg(any(windows, target_os = "macos"))]
const APPLICATION_ID: &str = "ori-inspector.desktop-app";

/// `title` may hold a feed's text. `body` may not, since some desktops read it as markup.
pub fn show(request: &Url) {
    let text =
        |wanted| request.query_pairs().find(|(name, _)| name == wanted).map(|(_, text)| text).unwrap_or_default();
    let mut notification = Notification::new();
    notification.appname("ORI Inspector").summary(&text("title")).body(&text("body")).icon("ori-inspector-desktop");
    // Without it, these systems show the notification as another program's, or not at all.
    #[cfg(windows)]
    notification.app_id(APPLICATION_ID);
    #[cfg(target_os = "macos")]
    let _ = notify_rust::set_application(APPLICATION_ID);
    // Showing it waits for the desktop's answer.
    std::thread::spawn(move || {
        if let Err(error) = notification.show() {
            eprintln!("cannot show a notification: {error}");
        }
    });
}
