// Playwright drives only its own build of Firefox, so the system's is driven with Puppeteer, over WebDriver BiDi.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect } from "@playwright/test";
import { type Browser, launch, type Page } from "puppeteer-core";
import { findFirefox } from "./browsers.ts";
import { filesHolding } from "./scanner/scan.ts";

/** One tab, in a profile on disk. */
export class Firefox {
  /** Uncaught errors. */
  readonly problems: string[] = [];
  private readonly folder = mkdtempSync(path.join(tmpdir(), "ori-firefox-"));
  private running: Promise<{ browser: Browser; page: Page }> | undefined;

  /** First starts the browser if it is closed. */
  async visit(url: string): Promise<void> {
    await (await this.page()).goto(url);
  }

  async type(selector: string, text: string): Promise<void> {
    const page = await this.page();
    await page.waitForSelector(selector);
    await page.type(selector, text);
    await page.keyboard.press("Enter");
  }

  /** Clicks the first such element that has this text. */
  async click(selector: string, text: string): Promise<void> {
    await (await this.page()).locator(`${selector}::-p-text(${text})`).click();
  }

  async text(selector: string): Promise<string> {
    return (await this.page()).$$eval(selector, (elements) => elements.map((element) => element.textContent).join("\n"));
  }

  /** Waits longer than the site does for one stalled request. */
  async shows(selector: string, text: string): Promise<void> {
    await expect.poll(() => this.text(selector), { timeout: 100_000 }).toContain(text);
  }

  upToDate(): Promise<void> {
    return this.shows("[role=status]", "Up to date");
  }

  filesHolding(text: string): string[] {
    return filesHolding(this.folder, text);
  }

  /** Quits the browser and keeps its files. */
  async close(): Promise<void> {
    const running = this.running;
    this.running = undefined;
    await (await running)?.browser.close();
  }

  /** Ends the browser as a power cut would. */
  async kill(): Promise<void> {
    const program = (await this.running)?.browser.process();
    this.running = undefined;
    if (!program) return;
    process.kill(-Number(program.pid), "SIGKILL");
    await once(program, "exit");
  }

  async stop(): Promise<void> {
    await this.close();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  private async page(): Promise<Page> {
    return (await (this.running ??= this.launch())).page;
  }

  private async launch(): Promise<{ browser: Browser; page: Page }> {
    const browser = await launch({
      browser: "firefox",
      executablePath: findFirefox(),
      userDataDir: this.folder,
      defaultViewport: { width: 1280, height: 900 },
    });
    const page = await browser.newPage();
    page.on("pageerror", (error) => this.problems.push(String(error)));
    return { browser, page };
  }
}
