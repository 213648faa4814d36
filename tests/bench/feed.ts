import { Demo } from "../support/demo.ts";
import { listen } from "../support/server.ts";

export interface Feed {
  /** The first page. */
  url: string;
  /** Fewer than `head`, since redacted records are absent. */
  records: number;
  bytes: number;
  pages: number;
}

/** The feed of every benchmark: 300 interleaved organisations, records of 1.2 kB, and 0.5% scattered retractions. */
export async function withAggregator<T>(records: number, measure: (demo: Demo) => Promise<T>): Promise<T> {
  const demo = await Demo.start({ records, organisations: 300 }, "release");
  return measure(demo).finally(demo.stop);
}

/** The same from memory. A real server has cores of its own, and making a page costs about as much as parsing it. */
export function withReplay<T>(records: number, measure: (origin: string, feed: Feed) => Promise<T>): Promise<T> {
  return withAggregator(records, async (demo) => {
    const answers = new Map<string, Promise<{ status: number; body: Buffer }>>();
    const record = async (target: string): Promise<{ status: number; body: Buffer }> => {
      const answer = await fetch(demo.origin + target);
      return { status: answer.status, body: Buffer.from((await answer.text()).replaceAll(demo.origin, replay.url)) };
    };
    const replay = await listen((request, response) => {
      const url = new URL(request.url ?? "", demo.origin);
      url.searchParams.sort();
      const answer = answers.get(url.href) ?? record(url.pathname + url.search);
      answers.set(url.href, answer);
      const headers = { "Content-Type": "application/json", "Access-Control-Allow-Origin": "*" };
      void answer.then(({ status, body }) => response.writeHead(status, { ...headers, "Content-Length": body.length }).end(body));
    });
    return measure(replay.url, await surveyFeed(replay.url)).finally(replay.stop);
  });
}

/** Reads the aggregator's whole feed to learn its size, which also warms the server up. */
export async function surveyFeed(origin: string): Promise<Feed> {
  const feed = { url: `${origin}/ori/v1/feed?limit=1000`, records: 0, bytes: 0, pages: 0 };
  for (let next: string | null = feed.url; next !== null; ) {
    const text: string = await (await fetch(next)).text();
    const page = JSON.parse(text) as { records: unknown[]; next: string | null };
    feed.records += page.records.length;
    feed.bytes += Buffer.byteLength(text);
    feed.pages += 1;
    next = page.next;
  }
  return feed;
}
