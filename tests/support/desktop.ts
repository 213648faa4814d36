// The desktop app in a real window, with a display, a session bus and a home folder of its own.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect } from "@playwright/test";
import { Builder, By, Key, until, type WebDriver, type WebElement } from "selenium-webdriver";
import { LINKS, type View } from "./inspector.ts";
import { builtProgram, ROOT } from "./paths.ts";
import { filesHolding } from "./scanner/scan.ts";
import { listen, spawnServer } from "./server.ts";

const PATIENCE_MS = 30_000;
const BUS_CONFIG = path.join(ROOT, "tests/support/session-bus.conf");
/** Set it to try an installed package. */
const PROGRAM = process.env.ORI_DESKTOP ?? builtProgram("ori-inspector-desktop", "debug");

export class Desktop {
  private session: { driver: WebDriver; server: ChildProcess } | undefined;

  private constructor(
    readonly home: string,
    private readonly environment: NodeJS.ProcessEnv,
    private readonly services: { stop: () => Promise<void> }[],
  ) {}

  static async prepare(): Promise<Desktop> {
    const home = mkdtempSync(path.join(tmpdir(), "ori-desktop-"));
    const display = await spawnServer("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]);
    const bus = await spawnServer("dbus-daemon", [`--config-file=${BUS_CONFIG}`, "--nofork", "--print-address"]);
    // Stands in for the system's browser, and notes what it is given.
    mkdirSync(path.join(home, "bin"));
    writeFileSync(path.join(home, "bin/xdg-open"), '#!/bin/sh\necho "$@" >> "$HOME/opened"\n', { mode: 0o755 });
    const environment = {
      HOME: home,
      PATH: `${home}/bin:${process.env.PATH}`,
      LANG: "C.UTF-8",
      DISPLAY: `:${display.url}`,
      DBUS_SESSION_BUS_ADDRESS: bus.url,
      TAURI_WEBVIEW_AUTOMATION: "true",
      NO_AT_BRIDGE: "1",
    };
    return new Desktop(home, environment, [bus, display]);
  }

  get driver(): WebDriver {
    if (!this.session) throw new Error("the app is not running");
    return this.session.driver;
  }

  /** Starts the app, and switches it to English. */
  async start(): Promise<void> {
    // The driver cannot pick a port itself.
    const { url, stop } = await listen(() => undefined);
    await stop();
    const options = { env: this.environment, stdio: "ignore", detached: true } as const;
    const server = spawn("WebKitWebDriver", [`--port=${new URL(url).port}`], options);
    await expect(() => fetch(`${url}/status`)).toPass({ timeout: PATIENCE_MS });
    const capabilities = { browserName: "wry", "webkitgtk:browserOptions": { binary: PROGRAM } };
    this.session = { server, driver: await new Builder().usingServer(url).withCapabilities(capabilities).build() };
    await this.click("English");
  }

  /** With SIGKILL the app gets no chance to tidy up. */
  async quit(signal: "SIGTERM" | "SIGKILL" = "SIGTERM"): Promise<void> {
    const session = this.session;
    this.session = undefined;
    if (!session) return;
    // The driver cannot say goodbye to an app that has closed its own window.
    if (signal === "SIGTERM") await session.driver.quit().catch(() => undefined);
    // The whole group, since the driver may not have ended the app yet.
    process.kill(-Number(session.server.pid), signal);
    await once(session.server, "exit");
    // Until it is gone, the next start would take itself for a second instance, and end.
    await expect.poll(() => this.namesOnBus(), { timeout: PATIENCE_MS }).not.toContain("SingleInstance");
  }

  /** Starts the program once more, and gives its exit code. */
  async startAnother(): Promise<number | null> {
    const other = spawn(PROGRAM, { env: this.environment, stdio: "ignore", timeout: PATIENCE_MS });
    await once(other, "exit");
    return other.exitCode;
  }

  async enter(address: string): Promise<void> {
    await (await this.find(By.id("address"))).sendKeys(address);
    await (await this.find(By.css("button[type=submit]"))).click();
  }

  /** Gives the file to the input with this label. */
  async upload(label: string, file: string): Promise<void> {
    await (await this.find(By.xpath(`//label[contains(., "${label}")]/input`))).sendKeys(file);
  }

  /** Activates the link or button with this text. By key, since a notice may move it away from under a pointer. */
  async click(text: string): Promise<void> {
    await (await this.find(By.xpath(`//*[self::a or self::button or self::summary][contains(., "${text}")]`))).sendKeys(Key.ENTER);
  }

  async view(name: View): Promise<void> {
    for (const caption of LINKS[name]) {
      await (await this.find(By.xpath(`//main//nav//a[starts-with(., "${caption}")]`))).sendKeys(Key.ENTER);
    }
  }

  async shows(text: string): Promise<void> {
    await expect.poll(() => this.text(), { timeout: PATIENCE_MS }).toContain(text);
  }

  text(): Promise<string> {
    return this.driver.executeScript("return document.body.innerText");
  }

  /** Works the windows as a mouse and keyboard would. */
  xdotool(...words: string[]): string {
    return execFileSync("xdotool", words, { env: this.environment, encoding: "utf8", timeout: PATIENCE_MS });
  }

  /** Answers the save dialog, and gives the file's path. */
  chooseFile(name: string): string {
    const file = path.join(this.home, name);
    const dialog = this.xdotool("search", "--sync", "--onlyvisible", "--name", "^Save the export$").trim();
    this.xdotool("windowfocus", "--sync", dialog, "key", "ctrl+a", "type", file);
    this.xdotool("key", "Return");
    return file;
  }

  /** The same, and gives the file's JSON once it is there. */
  async saveAs(name: string): Promise<string> {
    const file = this.chooseFile(name);
    await expect.poll(() => existsSync(file) && readFileSync(file, "utf8").endsWith("}\n")).toBe(true);
    return readFileSync(file, "utf8");
  }

  /** Gives what the desktop has been asked to show from now on. */
  async watchNotifications(): Promise<() => string> {
    const monitor = spawn("dbus-monitor", ["--session", "interface=org.freedesktop.Notifications"], { env: this.environment });
    this.services.unshift({ stop: () => Promise.resolve(void monitor.kill()) });
    let heard = "";
    monitor.stdout.on("data", (text) => (heard += String(text)));
    await expect.poll(() => heard).toContain("NameLost");
    return () => heard;
  }

  /** What the system's browser was asked to open. */
  opened(): string {
    const notes = path.join(this.home, "opened");
    return existsSync(notes) ? readFileSync(notes, "utf8") : "";
  }

  filesHolding(text: string): string[] {
    return filesHolding(this.home, text);
  }

  async stop(): Promise<void> {
    await this.quit();
    for (const service of this.services) await service.stop();
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  private namesOnBus(): string {
    const question = ["--session", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"];
    return execFileSync("dbus-send", question, { env: this.environment, encoding: "utf8", timeout: PATIENCE_MS });
  }

  private find(locator: By): Promise<WebElement> {
    return this.driver.wait(until.elementLocated(locator), PATIENCE_MS);
  }
}
