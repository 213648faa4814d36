// The site's first sync beside its baselines. `cargo xtask bench` builds what this needs and gives the flags.
import { parseArgs } from "node:util";
import { Demo } from "../support/demo.ts";
import { feedLink, serveSite } from "../support/site.ts";
import { baselineLink, serveBaselines } from "./baselines.ts";
import { surveyFeed } from "./feed.ts";
import { measureSync } from "./measure.ts";
import { type Contender, median, printReport } from "./report.ts";

const REQUIRED_SPEED_UP = 3;

const { values: flags } = parseArgs({ options: { records: { type: "string" }, runs: { type: "string" } } });
const servers: { stop: () => Promise<void> }[] = [];

async function started<T extends (typeof servers)[number]>(starting: Promise<T>): Promise<T> {
  const server = await starting;
  servers.push(server);
  return server;
}

try {
  const demo = await started(Demo.start({ records: Number(flags.records), organisations: 300 }, "release"));
  const baselines = await started(serveBaselines());
  const site = await started(serveSite());
  const feed = await surveyFeed(demo);

  const parseOnly: Contender = { name: "Parse only", link: baselineLink(baselines, feed, "nothing"), runs: [] };
  const dexie: Contender = { name: "Dexie mirror", link: baselineLink(baselines, feed, "dexie"), runs: [] };
  const product: Contender = { name: "ORI Inspector", link: feedLink(site, demo.origin), runs: [] };
  const contenders = [parseOnly, dexie, product];

  // In turns, so that a slow spell of the machine does not fall on one of them.
  for (let run = 1; run <= Number(flags.runs); run++) {
    for (const { name, link, runs } of contenders) {
      const measurement = await measureSync(link, feed);
      console.error(`${name}, run ${run}: ${(measurement.totalMs / 1000).toFixed(2)} s`);
      runs.push(measurement);
    }
  }

  printReport(feed, contenders);
  const speedAgainst = (baseline: Contender): number => median(baseline, "totalMs") / median(product, "totalMs");
  console.log(`Speed against parse only: ${speedAgainst(parseOnly).toFixed(2)}`);
  console.log(`Speed against the Dexie mirror: ${speedAgainst(dexie).toFixed(2)} (required: ${REQUIRED_SPEED_UP})`);
  if (speedAgainst(dexie) < REQUIRED_SPEED_UP) process.exitCode = 1;
} finally {
  await Promise.all(servers.map((server) => server.stop()));
}
