// Replays recorded answers of OpenBesluitvorming's server, which sends no CORS headers.
import { readFileSync } from "node:fs";
import path from "node:path";
import { THIRD_PARTY_DATA } from "./paths.ts";
import { listen, type Server } from "./server.ts";

interface Exchange {
  request: string;
  status: number;
  headers: Record<string, string>;
  body: string;
}

export interface Replay extends Server {
  /** A server that has nothing. Every recorded address is put below it, so that no test reaches a real supplier. */
  elsewhere: string;
  /** Every path and query asked for. */
  requests: string[];
  /** The names that the recording gives to a source's resources of one type, in the order of their records. */
  names: (source: string, type: string) => string[];
}

/** The recording was made with a small `limit`, which is therefore left out. */
function matchedOn(request: string): string {
  const { pathname, searchParams } = new URL(request, "http://localhost");
  return [pathname, searchParams.get("source"), searchParams.get("cursor")].join();
}

export async function replayOpenBesluitvorming(name: "exchanges" | "takedowns"): Promise<Replay> {
  const recording = readFileSync(path.join(THIRD_PARTY_DATA, `openbesluitvorming-${name}.json`), "utf8");
  const exchanges = JSON.parse(recording) as Exchange[];
  const requests: string[] = [];
  const elsewhere = await listen((_, response) => response.writeHead(404).end());
  const storage = await listen((_, response) => response.writeHead(404).end());
  const onOurHosts = (_: string, storageHost?: string): string => (storageHost ? `"${storage.url}` : `"${elsewhere.url}/`);
  const server = await listen(({ url = "/" }, response) => {
    requests.push(url);
    const found = exchanges.find(({ request }) => matchedOn(request) === matchedOn(url));
    response.writeHead(found?.status ?? 404, found?.headers).end(found?.body.replaceAll(/"https?:\/\/(127\.0\.0\.1:8712)?/g, onOurHosts));
  });
  const names = (source: string, type: string): string[] =>
    exchanges
      .filter(({ request, status }) => status === 200 && request.includes(`changes?source=${source}`))
      .flatMap(({ body }) => body.split("\n").filter(Boolean))
      .map((line) => JSON.parse(line) as { entity_type: string; payload?: { name: string } })
      .flatMap((record) => (record.entity_type === type && record.payload ? [record.payload.name] : []));
  const stop = async (): Promise<void> => void (await Promise.all([server.stop(), elsewhere.stop(), storage.stop()]));
  return { ...server, stop, requests, names, elsewhere: elsewhere.url };
}
