//! The desktop app: the site in a window, with native HTTP. The page is granted none of Tauri's commands.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod downloads;
mod native_http;
mod notifications;
mod window;

use tauri::{Manager, WindowEvent};
use tauri_plugin_window_state::{AppHandleExt, StateFlags};

fn main() -> tauri::Result<()> {
    let builder = tauri::Builder::default()
        // First, so that a second instance ends before it touches anything.
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::bring_forward(app)))
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .plugin(tauri_plugin_dialog::init())
        // Logging out ends the app without closing its window.
        .on_window_event(|window, event| {
            if let WindowEvent::Focused(false) = event {
                let _ = window.app_handle().save_window_state(StateFlags::all());
            }
        })
        .setup(|app| window::open(app.handle()));
    native_http::register(builder).run(tauri::generate_context!())
}
