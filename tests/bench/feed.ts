import type { Demo } from "../support/demo.ts";

export interface Feed {
  /** The first page. */
  url: string;
  /** Fewer than `head`, since redacted records are absent. */
  records: number;
  bytes: number;
  pages: number;
}

/** Reads the aggregator's whole feed to learn its size, which also warms the server up. */
export async function surveyFeed(demo: Demo): Promise<Feed> {
  const feed = { url: `${demo.origin}/ori/v1/feed?limit=1000`, records: 0, bytes: 0, pages: 0 };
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
