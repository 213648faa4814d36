// A quiet round of `watch` over 400 feeds.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Demo } from "../support/demo.ts";
import { Program } from "./program.ts";
import { atMost, megabytes, printMachine } from "./report.ts";

const FEEDS = 400;
/** The demo remembers no more. */
const MOST_REQUESTS_SEEN = 1000;

const demo = await Demo.start({ records: 100_000, organisations: FEEDS }, "release");
const [program, folder] = [new Program(), mkdtempSync(path.join(tmpdir(), "ori-watch-"))];
try {
  // Each is a copy of its own, with a service document that lists all 400, as at the national aggregator.
  const lines = Array.from({ length: FEEDS }, (_, place) => `${demo.origin} only=gm${9001 + place}`);
  writeFileSync(path.join(folder, "feeds.txt"), lines.join("\n"));
  const round = ["watch", path.join(folder, "feeds.txt"), "--once", "--format=json", `--site=${path.join(folder, "site")}`];
  const first = await program.run(...round);
  // The first check leaves old leaks to trace.
  await program.run(...round);
  const mark = `/mark-${Date.now()}`;
  await fetch(demo.origin + mark);
  const quiet = await program.run(...round);

  const { feeds } = JSON.parse(quiet.output) as { feeds: { up: boolean }[] };
  if (feeds.filter(({ up }) => up).length !== FEEDS) throw new Error("not every feed was read");
  const asked = await demo.requests();
  const start = asked.findIndex((url) => url.endsWith(mark));
  const requests = start < 0 ? MOST_REQUESTS_SEEN : asked.length - start - 1;
  printMachine();
  console.log(`First round, with checks: ${first.seconds.toFixed(0)} s, ${megabytes(first.peakBytes)}`);
  console.log(`Quiet round: ${quiet.seconds.toFixed(1)} s, ${requests} requests; on disk ${megabytes(program.diskBytes())}`);
  atMost("Requests a feed", requests / FEEDS, 2);
  atMost("Memory in MB", quiet.peakBytes / 1e6, 300);
} finally {
  program.remove();
  rmSync(folder, { recursive: true });
  await demo.stop();
}
