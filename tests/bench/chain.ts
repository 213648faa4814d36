// Comparing beside a first sync, and a trace's requests at two sizes, on the command line.
import { type Demo, LETTER } from "../support/demo.ts";
import { withAggregator } from "./feed.ts";
import { Program, type Run } from "./program.ts";
import { atMost } from "./report.ts";

const program = new Program();
const run = (...words: string[]): Promise<Run> => program.run(...words, "--from-start");

/** As the servers count them, once every copy in the chain is synced. */
async function requestsOfTrace(demo: Demo): Promise<{ requests: number; seconds: number }> {
  // A trace also goes through every other copy that carries the organisation.
  await program.run("remove", "--all");
  await demo.upsert({ ...LETTER, title: "Brief" });
  const syncBoth = (): Promise<Run[]> => Promise.all([run("sync", demo.origin), run("sync", demo.waterdam.origin)]);
  await syncBoth();
  // Or the trace's own sync would still ask for the files of earlier retractions.
  await syncBoth();
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  const publishers = [demo, demo.waterdam, demo.heidebroek];
  await Promise.all(publishers.map(({ origin }) => fetch(`${origin}/mark`)));
  const { seconds } = await run("trace", demo.origin, LETTER.id);
  const logs = await Promise.all(publishers.map((publisher) => publisher.requests()));
  const counts = logs.map((log, index) => log.length - 1 - log.lastIndexOf(`${publishers[index].origin}/mark`));
  return { requests: counts.reduce((sum, count) => sum + count), seconds };
}

await withAggregator(1_000_000, (left) =>
  withAggregator(1_000_000, async (right) => {
    const sync = Math.min((await run("sync", left.origin)).seconds, (await run("sync", right.origin)).seconds);
    const { seconds, output } = await run("compare", left.origin, right.origin);
    console.log(/^.*equal\.$|^No differences.*/m.exec(output)?.[0]);
    atMost(`Comparing two copies of a million, ${seconds.toFixed(1)} s against a first sync of ${sync.toFixed(1)} s`, seconds / sync, 1);

    const [few, many] = [await withAggregator(1000, requestsOfTrace), await requestsOfTrace(left)];
    console.log(`Requests of a trace among a thousand, in ${few.seconds.toFixed(1)} s: ${few.requests}`);
    atMost(`Among a million, in ${many.seconds.toFixed(1)} s`, many.requests, few.requests);
  }),
).finally(() => program.remove());
