import { readFileSync } from "node:fs";
import { listen, type Server } from "../support/server.ts";
import type { Feed } from "./feed.ts";

const FILES = new Map([
  ["/", "pages/baseline.html"],
  ["/baseline.js", "pages/baseline.js"],
  ["/dexie.js", "../node_modules/dexie/dist/modern/dexie.min.mjs"],
]);

export function serveBaselines(): Promise<Server> {
  return listen(({ url = "/" }, response) => {
    const file = FILES.get(url.split("?")[0]);
    if (file === undefined) return response.writeHead(404).end();
    response.setHeader("Content-Type", file.endsWith(".html") ? "text/html" : "text/javascript");
    return response.end(readFileSync(new URL(file, import.meta.url)));
  });
}

export function baselineLink(baselines: Server, feed: Feed, keep: "nothing" | "dexie"): string {
  return `${baselines.url}/?${new URLSearchParams({ feed: feed.url, records: String(feed.records), keep }).toString()}`;
}
