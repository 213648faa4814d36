import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { filesBelow } from "../support/files.ts";
import { Profile } from "../support/profile.ts";
import type { Feed } from "./feed.ts";

interface Timings {
  totalMs: number;
  /** 0 if no task took 50 ms, below which the browser reports none. */
  longestTaskMs: number;
  longestFrameGapMs: number;
}

export interface Measurement extends Timings {
  diskBytes: number;
  sentBytes: number;
}

declare global {
  interface Window {
    /** Set by `pages/stopwatch.js`. */
    syncTimings: Promise<Timings>;
  }
}

/** A browser with a new profile is busy with itself at first. */
export const SETTLE_MS = 3000;
const PATIENCE_MS = 15 * 60_000;

/** Opens a link in a new browser's tab, and measures until the page says that it is up to date. */
export async function timeSync(page: Page, link: string): Promise<Timings> {
  await sleep(SETTLE_MS);
  const failed = new Promise<never>((_, reject) => page.once("pageerror", reject));
  const gaveUp = sleep(PATIENCE_MS, undefined, { ref: false }).then(() => {
    throw new Error(`${link} never said "Up to date"`);
  });
  await page.addInitScript({ path: fileURLToPath(new URL("pages/stopwatch.js", import.meta.url)) });
  const finished = page.goto(link).then(() => page.evaluate(() => window.syncTimings));
  return Promise.race([finished, failed, gaveUp]);
}

/** The same in a fresh profile, with what it loaded and stored. */
export async function measureSync(link: string, feed: Feed): Promise<Measurement> {
  const profile = new Profile();
  try {
    const page = await profile.newPage();
    const requested = new Set<string>();
    page.context().on("request", (request) => request.serviceWorker() ?? requested.add(request.url()));
    const timings = await timeSync(page, link);
    await profile.close();
    if (profile.problems.length > 0) throw new Error(profile.problems.join("\n"));
    const pages = [...requested].filter((url) => url.startsWith(feed.url.split("?")[0])).length;
    if (pages < feed.pages) throw new Error(`${link} said "Up to date" after ${pages} of ${feed.pages} pages`);

    const ownFiles = [...requested].filter((url) => new URL(url).origin === new URL(link).origin);
    return { ...timings, diskBytes: indexedDbBytes(profile), sentBytes: await sentBytes(ownFiles) };
  } finally {
    await profile.remove();
  }
}

export function indexedDbBytes(profile: Profile): number {
  const folder = path.join(profile.folder, "Default", "IndexedDB");
  return existsSync(folder) ? filesBelow(folder).reduce((sum, file) => sum + statSync(file).size, 0) : 0;
}

/** What the host sends for these addresses to a browser that takes Brotli, without the headers. */
async function sentBytes(urls: string[]): Promise<number> {
  const bodies = urls.map(async (url) => {
    const [answer] = (await once(get(url, { headers: { "Accept-Encoding": "gzip, br" } }), "response")) as [IncomingMessage];
    return buffer(answer);
  });
  return Buffer.concat(await Promise.all(bodies)).length;
}
