// Search beside a Dexie mirror, and a very long list.
import { expect, type Page } from "@playwright/test";
import type { Demo } from "../support/demo.ts";
import { Inspector } from "../support/inspector.ts";
import { Profile } from "../support/profile.ts";
import type { Server } from "../support/server.ts";
import { serveSite } from "../support/site.ts";
import { baselineLink, serveBaselines } from "./baselines.ts";
import { surveyFeed, withAggregator } from "./feed.ts";
import { atLeast, atMost, middleOf } from "./report.ts";

declare global {
  interface Window {
    /** Set by `pages/baseline.js`, and for the product by `pages/search.js`. */
    timeSearch: (word: string) => Promise<{ ms: number; found: number }>;
  }
}

const SCROLL_STEPS = 200;
/** Each has its own number of results, by which the page is seen to have answered. */
const WORDS = ["begroting", "motie", "woning", "besluit", "parkeer", "raad", "jeugd", "brief"];
const PATIENCE = { timeout: 15 * 60_000 };

async function withFeed<T>(records: number, measure: (demo: Demo, page: Page) => Promise<T>): Promise<T> {
  const profile = new Profile();
  try {
    const outcome = await withAggregator(records, async (demo) => measure(demo, await profile.newPage()));
    expect(profile.problems).toEqual([]);
    return outcome;
  } finally {
    await profile.remove();
  }
}

/** The first search comes apart, since it has to read from the store. */
async function timeSearches(name: string, page: Page): Promise<number> {
  const times: number[] = [];
  for (const word of WORDS) {
    const { ms, found } = await page.evaluate((each) => window.timeSearch(each), word);
    expect(found, word).toBeGreaterThan(0);
    console.error(`${name}, ${word}: ${found} in ${ms.toFixed(0)} ms`);
    times.push(ms);
  }
  const [first, ...later] = times;
  console.log(`${name}: first search ${first.toFixed(0)} ms, then a median of ${middleOf(later).toFixed(1)} ms`);
  return middleOf(later);
}

async function search(site: Server, baselines: Server): Promise<void> {
  const mirror = await withFeed(100_000, async (demo, page) => {
    await page.goto(baselineLink(baselines, await surveyFeed(demo.origin), "dexie"));
    await expect(page.getByRole("status")).toHaveText("Up to date", PATIENCE);
    return timeSearches("Dexie mirror", page);
  });
  const product = await withFeed(100_000, async (demo, page) => {
    const app = new Inspector(page, site);
    await page.addInitScript({ path: new URL("pages/search.js", import.meta.url).pathname });
    await app.follow(demo.origin);
    await expect(app.status).toHaveText("Up to date", PATIENCE);
    await app.read(demo.origin);
    return timeSearches("ORI Inspector", page);
  });
  atLeast("Speed against the Dexie search", mirror / product, 50);
}

/** A little over a million, since redacted records leave the feed. */
function scroll(site: Server): Promise<void> {
  return withFeed(1_005_000, async (demo, page) => {
    const app = new Inspector(page, site);
    await app.follow(demo.origin, { view: "log" });
    await app.press("Read everything anyway");
    await expect(app.status).toHaveText("Up to date", PATIENCE);
    const list = page.getByRole("region", { name: "Records, newest first" });
    await list.scrollIntoViewIfNeeded();
    const [rows, began] = [await list.locator("li").first().getAttribute("aria-setsize"), performance.now()];
    let most = 0;
    for (let step = 1; step <= SCROLL_STEPS; step++) {
      const before = await list.locator("li").last().getAttribute("aria-posinset");
      await list.evaluate((element, part) => element.scrollTo(0, part * (element.scrollHeight - element.clientHeight)), step / SCROLL_STEPS);
      await page.waitForFunction((old) => document.querySelector(".log li:last-of-type")?.ariaPosInSet !== old, before);
      most = Math.max(most, await page.evaluate(() => document.querySelectorAll("*").length));
    }
    await expect(list.locator(`li[aria-posinset="${rows}"]`)).toBeInViewport({ ratio: 0.9 });
    const stepMs = (performance.now() - began) / SCROLL_STEPS;
    atLeast(`Rows scrolled through, at ${stepMs.toFixed(0)} ms a jump`, Number(rows), 1_000_000);
    atMost("Elements in the page", most, 2_000);
  });
}

const [site, baselines] = await Promise.all([serveSite(), serveBaselines()]);
try {
  await search(site, baselines);
  await scroll(site);
} finally {
  await Promise.all([site.stop(), baselines.stop()]);
}
