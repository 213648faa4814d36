import { builtProgram } from "./paths.ts";
import { type Server, spawnServer } from "./server.ts";

/** Serves `dist/` under a sub-path and a strict policy. The URL ends in a slash. */
export function serveSite(): Promise<Server> {
  return spawnServer(builtProgram("xtask", "debug"), ["serve", "--port=0", "--base=/tools/ori-inspector/"]);
}

/** The link that opens a feed in English. */
export function feedLink(site: Server, address: string): string {
  return `${site.url}?${new URLSearchParams({ feed: address, lang: "en" }).toString()}`;
}
