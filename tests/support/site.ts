import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import sirv from "sirv";
import { builtProgram, DIST } from "./paths.ts";
import { listen, type Server, spawnServer } from "./server.ts";

const BASE = "/tools/ori-inspector/";

/** The headers that the site tells its host to send. */
export function recommendedHeaders(): [string, string][] {
  const file = readFileSync(path.join(DIST, "_headers"), "utf8");
  return [...file.matchAll(/^ +(\S+): (.+)$/gm)].map(([, name, value]) => [name, value]);
}

/** A plain static host, with the site under a sub-path. The URL ends in a slash. */
export async function serveSite(folder = DIST): Promise<Server> {
  const [files, headers] = [sirv(folder, { dev: true, brotli: true, gzip: true }), recommendedHeaders()];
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

/** For a test that edits the site's files. */
export async function serveCopyOfSite(): Promise<Server & { folder: string }> {
  const folder = mkdtempSync(path.join(tmpdir(), "ori-site-"));
  // A compressed file would be sent in place of one that a test has edited.
  cpSync(DIST, folder, { recursive: true, filter: (file) => !/\.(br|gz)$/.test(file) });
  const { url, stop } = await serveSite(folder);
  return { url, folder, stop: () => stop().then(() => rm(folder, { recursive: true, force: true })) };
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
