import { readFileSync } from "node:fs";
import path from "node:path";
import sirv from "sirv";
import { builtProgram, ROOT } from "./paths.ts";
import { listen, type Server, spawnServer } from "./server.ts";

const BASE = "/tools/ori-inspector/";
const DIST = path.join(ROOT, "dist");

/** The headers that the manual tells a host to send, so that the manual is what gets tested. */
export function recommendedHeaders(): [string, string][] {
  const manual = readFileSync(path.join(ROOT, "docs/hosting.md"), "utf8");
  return [...manual.matchAll(/add_header (\S+) "?([^"\n]+?)"?;$/gm)].map(([, name, value]) => [name, value]);
}

/** A plain static host, with the site under a sub-path. The URL ends in a slash. */
export async function serveSite(folder = DIST): Promise<Server> {
  const [files, headers] = [sirv(folder, { dev: true }), recommendedHeaders()];
  const { url, stop } = await listen((request, response) => {
    if (!request.url?.startsWith(BASE)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(BASE.length - 1);
    headers.forEach(([name, value]) => response.setHeader(name, value));
    files(request, response);
  });
  return { url: url + BASE, stop };
}

/** The site under `ori-inspector serve`. */
export function serveWithRelay(flags: string[]): Promise<Server> {
  const serve = ["serve", "--quiet", "--port=0", `--base=${BASE}`, `--site=${DIST}`];
  return spawnServer(builtProgram("ori-inspector", "debug"), [...serve, ...flags]);
}

/** The link that opens a feed in English. */
export function feedLink(site: Server, address: string, more: Record<string, string> = {}): string {
  return `${site.url}?${new URLSearchParams({ feed: address, lang: "en", ...more }).toString()}`;
}
