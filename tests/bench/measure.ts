import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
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
  gzippedCodeBytes: number;
}

declare global {
  interface Window {
    /** Set by `pages/stopwatch.js`. */
    syncTimings: Promise<Timings>;
  }
}

/** A browser with a new profile is busy with itself at first. */
const SETTLE_MS = 3000;
const PATIENCE_MS = 15 * 60_000;

/** Opens a link in a fresh profile, and measures until the page says that it is up to date. */
export async function measureSync(link: string, feed: Feed): Promise<Measurement> {
  const profile = new Profile();
  try {
    const page = await profile.newPage();
    await sleep(SETTLE_MS);
    const requested = new Set<string>();
    page.context().on("request", (request) => requested.add(request.url()));
    const failed = new Promise<never>((_, reject) => page.once("pageerror", reject));
    const gaveUp = sleep(PATIENCE_MS, undefined, { ref: false }).then(() => {
      throw new Error(`${link} never said "Up to date"`);
    });

    await page.addInitScript({ path: fileURLToPath(new URL("pages/stopwatch.js", import.meta.url)) });
    const finished = page.goto(link).then(() => page.evaluate(() => window.syncTimings));
    const timings = await Promise.race([finished, failed, gaveUp]);
    await profile.close();
    if (profile.problems.length > 0) throw new Error(profile.problems.join("\n"));
    const pages = [...requested].filter((url) => url.startsWith(feed.url.split("?")[0])).length;
    if (pages < feed.pages) throw new Error(`${link} said "Up to date" after ${pages} of ${feed.pages} pages`);

    const ownFiles = [...requested].filter((url) => new URL(url).origin === new URL(link).origin);
    return { ...timings, diskBytes: indexedDbBytes(profile), gzippedCodeBytes: await gzippedBytes(ownFiles) };
  } finally {
    await profile.remove();
  }
}

function indexedDbBytes(profile: Profile): number {
  const folder = path.join(profile.folder, "Default", "IndexedDB");
  return existsSync(folder) ? filesBelow(folder).reduce((sum, file) => sum + statSync(file).size, 0) : 0;
}

async function gzippedBytes(urls: string[]): Promise<number> {
  const bodies = await Promise.all(urls.map(async (url) => (await fetch(url)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
}
