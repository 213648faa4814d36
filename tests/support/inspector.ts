// The site in English, as a user goes through it.
import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Report } from "./report.ts";
import type { Server } from "./server.ts";
import { feedLink } from "./site.ts";

/** Each view's group, and its own link there. */
export const LINKS = {
  Overview: ["Overview", "Summary"],
  Organisations: ["Overview", "Organisations"],
  Published: ["Published", "Meetings and documents"],
  Changes: ["Published", "Changes"],
  Retractions: ["Retracted", "Retractions"],
  Trace: ["Retracted", "Trace"],
  Findings: ["Checks", "Findings"],
  Screening: ["Checks", "Screening"],
  Compare: ["Checks", "Compare"],
  Feed: ["Technical", "Feed"],
  Profile: ["Technical", "Profile"],
  Log: ["Technical", "Log"],
  Chain: ["Technical", "Chain"],
} as const;
export type View = keyof typeof LINKS;
export const VIEWS = Object.keys(LINKS) as View[];

export class Inspector {
  readonly status: Locator;
  readonly alert: Locator;
  readonly main: Locator;
  /** The one sentence that the Overview opens with. */
  readonly verdict: Locator;
  /** The rows of the log that are drawn. */
  readonly logRows: Locator;
  /** The rows of the view's table. */
  readonly tableRows: Locator;

  constructor(
    readonly page: Page,
    readonly site: Server,
  ) {
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.main = page.getByRole("main");
    this.verdict = page.locator(".verdict");
    this.logRows = page.getByRole("region", { name: "Records, newest first" }).getByRole("link");
    this.tableRows = page.locator("tbody tr");
  }

  async home(): Promise<void> {
    await this.page.goto(`${this.site.url}?lang=en`);
  }

  /** Types an address on the start page. */
  async enter(address: string, { quickStart = false } = {}): Promise<void> {
    await this.home();
    await this.page.getByLabel("Name, website or address").fill(address);
    await this.page.getByLabel("Quick start").setChecked(quickStart);
    await this.page.getByRole("button", { name: "Inspect" }).click();
  }

  /** Follows a link to a feed. */
  async follow(address: string, more: Record<string, string> = {}): Promise<void> {
    await this.page.goto(feedLink(this.site, address, more));
  }

  /** Follows a link to a feed, and waits until it has been read. */
  async read(address: string, more: Record<string, string> = {}): Promise<void> {
    await this.follow(address, more);
    await this.upToDate();
  }

  async upToDate(): Promise<void> {
    await expect(this.status).toHaveText("Up to date", { timeout: 30_000 });
  }

  async view(name: View): Promise<void> {
    const navigation = this.page.getByRole("navigation", { name: "Views of this feed" });
    const [group, own] = LINKS[name].map((caption) => navigation.getByRole("link", { name: caption, exact: true }));
    if ((await group.getAttribute("aria-current")) === null) await group.click();
    await own.click();
    await expect(own).toHaveAttribute("aria-current", "page");
  }

  /** Asks the feed now, instead of at the next poll. */
  async poll(): Promise<void> {
    await this.press("Pause");
    await expect(this.status).toHaveText("Paused");
    await this.press("Resume");
  }

  async press(name: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** The value of a term in a list of facts. */
  fact(term: string): Locator {
    return this.page.locator(`dt:text-is("${term}") + dd`);
  }

  /** The Overview agrees with the publisher's own count. */
  async holds({ head, live }: { head: number; live: number }): Promise<void> {
    await this.upToDate();
    await expect(this.fact("Position")).toHaveText(head.toLocaleString("en"));
    await expect(this.main.getByText(`${live.toLocaleString("en")} live resources`, { exact: true })).toBeVisible();
  }

  finding(rule: string): Locator {
    return this.page.locator(`article#${rule}`);
  }

  /** Runs a thorough check from the Findings view. */
  async check(): Promise<void> {
    await this.view("Findings");
    await this.press("Check thoroughly");
    await expect(this.page.getByRole("button", { name: "Check again" })).toBeVisible({ timeout: 30_000 });
    await this.upToDate();
  }

  /** Traces an id or a link from the Trace view. */
  async trace(text: string): Promise<void> {
    await this.view("Trace");
    await this.page.getByLabel("Id, or link").fill(text);
    await this.press("Trace");
  }

  /** Waits for a trace or comparison to end with this headline. */
  async concludes(headline: string | RegExp): Promise<void> {
    await expect(this.page.locator("h3.headline")).toHaveText(headline, { timeout: 45_000 });
  }

  async report(): Promise<Report> {
    return JSON.parse((await this.download(/^Report \(JSON\)$/)).join("")) as Report;
  }

  /** Saves a backup from the Feed view. */
  async backUp(file: string): Promise<void> {
    await this.view("Feed");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Download a backup")]);
    await download.saveAs(file);
  }

  /** Chooses a backup on the start page. */
  async restore(file: string): Promise<void> {
    await this.home();
    await this.page.getByLabel("Choose a backup").setInputFiles(file);
  }

  async ledger(): Promise<object[]> {
    await this.view("Retractions");
    return (await this.download(/^Download the ledger \(NDJSON\)$/)).map((line) => JSON.parse(line) as object);
  }

  /** The lines of the file that a button downloads. */
  async download(button: RegExp): Promise<string[]> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return (await readFile(await download.path(), "utf8")).split("\n").filter(Boolean);
  }
}
