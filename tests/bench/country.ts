// Five million records on the command line, beside a hundred thousand.
import type { Demo } from "../support/demo.ts";
import { withAggregator } from "./feed.ts";
import { Program } from "./program.ts";
import { atMost, megabytes, middleOf, printMachine } from "./report.ts";

const REPEATS = 31;

async function firstSync(program: Program, demo: Demo): Promise<number> {
  const { seconds, output, peakBytes } = await program.run("sync", demo.origin, "--from-start", "--format=json");
  const { records, upToDate } = JSON.parse(output) as { records: number; upToDate: boolean };
  if (!upToDate) throw new Error(output);
  console.log(`First sync of ${records} records: ${seconds.toFixed(1)} s, ${megabytes(peakBytes)} of memory, ${megabytes(program.diskBytes())} on disk`);
  return peakBytes;
}

const programs = [new Program(), new Program()];
try {
  await withAggregator(100_000, (small) =>
    withAggregator(5_000_000, async (large) => {
      printMachine();
      await firstSync(programs[0], small);
      atMost("Memory for five million, in MB", (await firstSync(programs[1], large)) / 1e6, 1500);
      for (const command of ["status", "sync"]) {
        const times: number[][] = [[], []];
        for (let repeat = 0; repeat < REPEATS; repeat++) {
          for (const [size, demo] of [small, large].entries()) {
            times[size].push(1000 * (await programs[size].run(command, demo.origin)).seconds);
          }
        }
        const [few, many] = times.map(middleOf);
        atMost(`${command} with nothing new, ${many.toFixed(1)} ms against ${few.toFixed(1)} ms`, many / few, 2);
      }
    }),
  );
} finally {
  programs.forEach((program) => program.remove());
}
