// The command line's first sync beside Ajv.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { withReplay } from "./feed.ts";
import { Program } from "./program.ts";
import { atLeast, middleOf, printMachine, RUNS } from "./report.ts";

const BASELINE = fileURLToPath(new URL("ajv.ts", import.meta.url));

await withReplay(500_000, async (origin, feed) => {
  const times = { Ajv: [] as number[], "ORI Inspector": [] as number[] };
  const note = (name: keyof typeof times, records: number, seconds: number): void => {
    if (records !== feed.records) throw new Error(`${name} read ${records} of ${feed.records} records`);
    console.error(`${name}: ${seconds.toFixed(2)} s`);
    times[name].push(seconds);
  };
  for (let run = 0; run < RUNS; run++) {
    const { stdout } = await promisify(execFile)(process.execPath, [...process.execArgv, BASELINE, feed.url]);
    const ajv = JSON.parse(stdout) as { records: number; seconds: number };
    note("Ajv", ajv.records, ajv.seconds);
    const program = new Program();
    const { output, seconds } = await program.run("sync", origin, "--format=json").finally(() => program.remove());
    note("ORI Inspector", (JSON.parse(output) as { records: number }).records, seconds);
  }
  printMachine();
  for (const [name, seconds] of Object.entries(times)) {
    console.log(`${name}: ${middleOf(seconds).toFixed(2)} s, ${(feed.records / middleOf(seconds)).toFixed(0)} records/s`);
  }
  atLeast("Speed against Ajv", middleOf(times.Ajv) / middleOf(times["ORI Inspector"]), 1.5);
});
