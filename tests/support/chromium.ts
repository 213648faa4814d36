import which from "which";

/** The same list as in `xtask/src/setup/system.rs`. */
const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function findChromium(): string {
  const found = process.env.CHROMIUM ?? NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!found) throw new Error(`none of ${NAMES.join(", ")} is on PATH; install one, or set CHROMIUM to its path`);
  return found;
}
