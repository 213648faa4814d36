// The same names as in `xtask/src/setup/system.rs`.
import which from "which";

function find(setting: string, names: string[]): string {
  const found = process.env[setting] ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!found) throw new Error(`none of ${names.join(", ")} is on PATH; install one, or set ${setting} to its path`);
  return found;
}

export function findChromium(): string {
  return find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
}

export function findFirefox(): string {
  return find("FIREFOX", ["firefox-esr", "firefox"]);
}
