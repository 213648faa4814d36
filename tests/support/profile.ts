import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { type BrowserContext, chromium, type Page } from "@playwright/test";
import { findChromium } from "./browsers.ts";
import { filesHolding } from "./scanner/scan.ts";

const CSP_VIOLATION = /Content Security Policy/;
const RUST_PANIC = /panicked at/;

export const STORES = ["LevelDB", "SQLite"] as const;
export type Store = (typeof STORES)[number];
const SQLITE = "--enable-features=IdbSqliteOnDiskRollout:stage/UseSqliteForNewStores";

/** A Chromium profile on disk, which outlives the browser that has it open. */
export class Profile {
  readonly folder = mkdtempSync(path.join(tmpdir(), "ori-profile-"));
  /** Uncaught errors, panics and CSP violations, of pages and their workers. */
  readonly problems: string[] = [];
  private browser: Promise<BrowserContext> | undefined;
  private processGroup: number | undefined;

  /** Which store Chromium keeps IndexedDB in. */
  constructor(private readonly store: Store = "LevelDB") {}

  /** Opens a tab, and first the browser if it is closed. */
  async newPage(): Promise<Page> {
    const browser = await (this.browser ??= this.launch());
    const page = await browser.newPage();
    // Playwright's console event leaves out what the browser itself logs about a worker.
    const devtools = await browser.newCDPSession(page);
    devtools.on("Log.entryAdded", ({ entry }) => {
      if (CSP_VIOLATION.test(entry.text) || RUST_PANIC.test(entry.text)) this.problems.push(entry.text);
    });
    await devtools.send("Log.enable");
    return page;
  }

  /** Quits the browser and keeps its files. */
  async close(): Promise<void> {
    const browser = this.browser;
    this.browser = undefined;
    await (await browser)?.close();
  }

  /** Ends the browser and all its processes at once, with SIGKILL. */
  async kill(): Promise<void> {
    const [browser, group] = [await this.browser, this.processGroup];
    if (browser === undefined || group === undefined) throw new Error("no browser runs");
    this.browser = undefined;
    const ended = browser.waitForEvent("close");
    process.kill(-group, "SIGKILL");
    await ended;
  }

  /** The files that hold this text now, relative to the profile. */
  filesHolding(text: string): string[] {
    return filesHolding(this.folder, text);
  }

  async remove(): Promise<void> {
    await this.close();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  private async launch(): Promise<BrowserContext> {
    const browser = await chromium.launchPersistentContext(this.folder, {
      executablePath: findChromium(),
      args: ["--disable-quic", ...(this.store === "SQLite" ? [SQLITE] : [])],
    });
    browser.on("weberror", (event) => this.problems.push(`Uncaught ${String(event.error())}`));
    // Playwright makes the browser the leader of a group.
    const processes = await (await browser.browser()?.newBrowserCDPSession())?.send("SystemInfo.getProcessInfo");
    this.processGroup = processes?.processInfo.find(({ type }) => type === "browser")?.id;
    return browser;
  }
}
