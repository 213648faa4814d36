//! The system's notifications, for what the page finds worth telling.

use notify_rust::Notification;
use tauri::Url;

pub const PATH: &str = "/notify";

/// `title` may hold a feed's text. `body` may not, since some desktops read it as markup.
pub fn show(request: &Url) {
    let text =
        |wanted| request.query_pairs().find(|(name, _)| name == wanted).map(|(_, text)| text).unwrap_or_default();
    let mut notification = Notification::new();
    notification.appname("ORI Inspector").summary(&text("title")).body(&text("body")).icon("ori-inspector-desktop");
    // Showing it waits for the desktop's answer.
    std::thread::spawn(move || {
        if let Err(error) = notification.show() {
            eprintln!("cannot show a notification: {error}");
        }
    });
}
