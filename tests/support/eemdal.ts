// Serves a third party's fixture of a feed.
import { readFileSync } from "node:fs";
import path from "node:path";
import { THIRD_PARTY_DATA } from "./paths.ts";
import { listen, type Server } from "./server.ts";

interface Fixture {
  snapshot: { feedCursor: string };
  feed: { cursor: string };
}

const BASE = "/ori/v1";

/** The URL is the origin; the service document is at `/ori/v1/`. */
export async function serveEemdal(): Promise<Server> {
  const fixture = JSON.parse(readFileSync(path.join(THIRD_PARTY_DATA, "eemdal.json"), "utf8")) as Fixture;
  const server: Server = await listen((request, response) => {
    const [status, body] = answer(fixture, new URL(request.url ?? "/", server.url));
    response.writeHead(status, {
      "Access-Control-Allow-Origin": "*",
      "Content-Type": status === 200 ? "application/json" : "application/problem+json",
    });
    response.end(JSON.stringify(body));
  });
  return server;
}

function answer({ snapshot, feed }: Fixture, url: URL): [number, object] {
  const cursor = url.searchParams.get("cursor");
  switch (url.pathname.replace(/\/$/, "")) {
    case "/.well-known/ori-feed":
    case BASE:
      return [200, serviceDocument(url.origin)];
    case `${BASE}/snapshot`:
      return cursor === null ? [200, snapshot] : problem(400, "Unknown cursor");
    case `${BASE}/feed`:
      if (cursor === null || cursor === snapshot.feedCursor) return [200, feed];
      return cursor === feed.cursor ? [200, { ...feed, records: [] }] : problem(400, "Unknown cursor");
    default:
      return problem(404, "Not found");
  }
}

function problem(status: number, title: string): [number, object] {
  return [status, { status, title }];
}

function serviceDocument(origin: string): object {
  return {
    rol: "bronhouder",
    organisaties: [{ organisatiecode: "gm9999", naam: "Gemeente Eemdal" }],
    resourceTypes: ["Vergadering", "Agendapunt", "Informatieobject"],
    feedUrl: `${origin}${BASE}/feed`,
    snapshotUrl: `${origin}${BASE}/snapshot`,
    // The day of the feed page's first record: everything older is only in the snapshot.
    historieVanaf: "2026-10-21",
  };
}
