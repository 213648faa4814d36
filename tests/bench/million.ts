// A million records in the browser, beside a hundred thousand.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { Inspector } from "../support/inspector.ts";
import { Profile } from "../support/profile.ts";
import { feedLink, serveSite } from "../support/site.ts";
import { surveyFeed, withAggregator } from "./feed.ts";
import { indexedDbBytes, measureSync, SETTLE_MS, timeSync } from "./measure.ts";
import { atMost, megabytes, middleOf, printMachine, RUNS } from "./report.ts";

/** Of the page and the engine together. It never shrinks, so this is its peak. */
async function wasmBytes(page: Page): Promise<number> {
  // Started a second time, wasm-bindgen's glue gives the instance that runs.
  const sizeOf = (glue: string): string => `import(${glue}).then((glue) => glue.default()).then(({ memory }) => memory.buffer.byteLength)`;
  const [engine] = page.workers().filter((worker) => worker.url().endsWith("_loader.js"));
  const [ofEngine, ofPage] = [`location.href.replace("_loader", "")`, `document.querySelector("link[href$='ori-page.js']").href`];
  return (await engine.evaluate<number>(sizeOf(ofEngine))) + (await page.evaluate<number>(sizeOf(ofPage)));
}

const [site, profile] = [await serveSite(), new Profile()];
try {
  const smallMs = await withAggregator(100_000, async (demo) => {
    const [feed, times] = [await surveyFeed(demo.origin), [] as number[]];
    while (times.length < RUNS) times.push((await measureSync(feedLink(site, demo.origin), feed)).totalMs);
    return middleOf(times);
  });
  await withAggregator(1_000_000, async (demo) => {
    const [feed, page] = [await surveyFeed(demo.origin), await profile.newPage()];
    const { totalMs } = await timeSync(page, feedLink(site, demo.origin));
    await new Inspector(page, site).holds(await demo.state());
    const memory = await wasmBytes(page);
    await profile.close();
    const disk = indexedDbBytes(profile);

    const app = new Inspector(await profile.newPage(), site);
    await sleep(SETTLE_MS);
    await app.follow(demo.origin, { view: "log" });
    const drawn = await app.page.waitForFunction(() => document.querySelector(".log li a") && performance.now());
    const reopenMs = Number(await drawn.jsonValue());
    expect(profile.problems).toEqual([]);

    printMachine();
    const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
    atMost(`First sync, ${seconds(totalMs)} against ${seconds(smallMs)}`, totalMs / smallMs, 12);
    atMost("Wasm memory, in MB", memory / 1e6, 400);
    atMost(`On disk, ${megabytes(disk)} against the feed's ${megabytes(feed.bytes)}`, disk / feed.bytes, 0.5);
    atMost(`Reopening to the log's rows, ${seconds(reopenMs)} against the first sync`, reopenMs / totalMs, 0.04);
  });
} finally {
  await Promise.all([site.stop(), profile.remove()]);
}
