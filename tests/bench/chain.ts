// Comparing beside a first sync, and a trace's requests at two sizes, on the command line.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Demo } from "../support/demo.ts";
import { builtProgram } from "../support/paths.ts";

const SMALL = 1000;
const LETTER = { organisation: "gm9001", id: "letter" };

const { values: flags } = parseArgs({ options: { records: { type: "string" } } });
const large = Number(flags.records);
const cache = mkdtempSync(path.join(tmpdir(), "ori-bench-"));
const demos: Demo[] = [];

async function startDemo(records: number): Promise<Demo> {
  const demo = await Demo.start({ records, organisations: 300 }, "release");
  demos.push(demo);
  return demo;
}

function run(...words: string[]): Promise<{ seconds: number; output: string }> {
  const [program, start] = [builtProgram("ori-inspector", "release"), performance.now()];
  return new Promise((resolve, reject) => {
    execFile(program, [...words, "--from-start", "--lang=en", `--cache=${cache}`], (error, output) => {
      if (error && error.code !== 1) reject(new Error(error.message));
      else resolve({ seconds: (performance.now() - start) / 1000, output });
    });
  });
}

/** As the servers count them, once every copy in the chain is synced. */
async function requestsOfTrace(demo: Demo): Promise<{ requests: number; seconds: number }> {
  await demo.upsert({ ...LETTER, title: "Brief" });
  await Promise.all([run("sync", demo.origin), run("sync", demo.waterdam.origin)]);
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  const publishers = [demo, demo.waterdam, demo.heidebroek];
  await Promise.all(publishers.map(({ origin }) => fetch(`${origin}/mark`)));
  const { seconds } = await run("trace", demo.origin, LETTER.id);
  const logs = await Promise.all(publishers.map((publisher) => publisher.requests()));
  const counts = logs.map((log, index) => log.length - 1 - log.lastIndexOf(`${publishers[index].origin}/mark`));
  return { requests: counts.reduce((sum, count) => sum + count), seconds };
}

try {
  const [left, right] = [await startDemo(large), await startDemo(large)];
  const sync = Math.min((await run("sync", left.origin)).seconds, (await run("sync", right.origin)).seconds);
  const comparison = await run("compare", left.origin, right.origin);
  console.log(`First sync of ${large} records, the faster of two: ${sync.toFixed(1)} s`);
  console.log(`Comparing the two copies: ${comparison.seconds.toFixed(1)} s (${/^.*equal\.$|^No differences.*/m.exec(comparison.output)?.[0]})`);

  const [few, many] = [await requestsOfTrace(await startDemo(SMALL)), await requestsOfTrace(left)];
  console.log(`A trace at ${SMALL} records: ${few.requests} requests, ${few.seconds.toFixed(1)} s`);
  console.log(`A trace at ${large} records: ${many.requests} requests, ${many.seconds.toFixed(1)} s`);
  if (comparison.seconds >= sync || many.requests > few.requests) process.exitCode = 1;
} finally {
  await Promise.all(demos.map((demo) => demo.stop()));
  rmSync(cache, { recursive: true });
}
