//! The desktop app: the site in a window, with native HTTP. The page is granted none of Tauri's commands.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod downloads;
mod native_http;
mod window;

fn main() -> tauri::Result<()> {
    let builder = tauri::Builder::default()
        // First, so that a second instance ends before it touches anything.
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::bring_forward(app)))
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .plugin(tauri_plugin_dialog::init())
        .setup(|app| window::open(app.handle()));
    native_http::register(builder).run(tauri::generate_context!())
}
