// The site's first sync beside its baselines.
import { feedLink, serveSite } from "../support/site.ts";
import { baselineLink, serveBaselines } from "./baselines.ts";
import { withReplay } from "./feed.ts";
import { measureSync } from "./measure.ts";
import { atLeast, atMost, type Contender, median, printReport, RUNS } from "./report.ts";

const [site, baselines] = await Promise.all([serveSite(), serveBaselines()]);
await withReplay(100_000, async (origin, feed) => {
  const parseOnly: Contender = { name: "Parse only", link: baselineLink(baselines, feed, "nothing"), runs: [] };
  const dexie: Contender = { name: "Dexie mirror", link: baselineLink(baselines, feed, "dexie"), runs: [] };
  const product: Contender = { name: "ORI Inspector", link: feedLink(site, origin), runs: [] };
  const contenders = [parseOnly, dexie, product];

  // In turns, so that a slow spell of the machine does not fall on one of them.
  for (let run = 1; run <= RUNS; run++) {
    for (const { name, link, runs } of contenders) {
      const measurement = await measureSync(link, feed);
      console.error(`${name}, run ${run}: ${(measurement.totalMs / 1000).toFixed(2)} s`);
      runs.push(measurement);
    }
  }

  printReport(feed, contenders);
  const speedAgainst = (baseline: Contender): number => median(baseline, "totalMs") / median(product, "totalMs");
  console.log(`Speed against parse only: ${speedAgainst(parseOnly).toFixed(2)}`);
  atLeast("Speed against the Dexie mirror", speedAgainst(dexie), 4.5);
  atMost("Sent to show a feed, in kB", median(product, "sentBytes") / 1000, 1100);
}).finally(() => Promise.all([site.stop(), baselines.stop()]));
