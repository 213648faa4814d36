// A fictional council that a test writes record by record. It has a stream, and serves the same feed under any path.
import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import { listen, type Server } from "./server.ts";

type ResourceType = "Vergadering" | "Agendapunt" | "Informatieobject";

interface FeedRecord {
  sequenceNumber: number;
  resourceType: ResourceType;
  resource: { organisatiecode: string; bronidentificatie: string };
  [member: string]: unknown;
}

const CODE = "gm9201";
const DAY_MS = 86_400_000;
export const PORTAL = "https://raad.rietveen.example";

export class Council implements Server {
  url = "";
  stop: () => Promise<void> = () => Promise.resolve();
  /** Every path and query asked for. */
  readonly requests: string[] = [];
  /** Whether the feed under this path says that it was last updated ten days ago. */
  isBehind: (base: string) => boolean = () => false;
  name = "Rietveen";
  private records: FeedRecord[] = [];
  private head = 0;
  private storedAt = Date.now() - 30 * DAY_MS;
  private readonly listeners = new Set<ServerResponse>();

  /** With one meeting of a month ago that lacks an item, and a year without anything before that. */
  static async start(): Promise<Council> {
    const council = new Council();
    const server = await listen(({ url = "/" }, response) => council.answer(new URL(url, council.url), response));
    Object.assign(council, server);
    const [to, body] = [(id: string): object => ({ bronidentificatie: id }), { gremiumidentificatie: "g", gremiumnaam: "Gemeenteraad" }];
    const items = ["p10", "p2", "zoek"].map(to);
    const meeting = { naam: "Raadsvergadering", aanvang: "2026-01-15T19:30:00+01:00", locatie: "Raadzaal" };
    council.publish("Vergadering", "raad", { ...meeting, georganiseerddoorgremium: body, agendapunten: items });
    const committee = { gremiumidentificatie: "c", gremiumnaam: "Commissie Ruimte" };
    council.publish("Vergadering", "commissie", { naam: "Commissie", vergaderdatum: "2026-01-06", georganiseerddoorgremium: committee });
    for (const [id, volgnummer, agendapuntnaam] of [["p10", "10", "Sluiting"], ["p2a", "2a", "Amendementen"], ["p2", "2", "Begroting"]]) {
      const parent = id === "p2a" ? { hoofdagendapunt: to("p2") } : {};
      council.publish("Agendapunt", id, { agendapuntnaam, volgnummer, vergadering: to("raad"), ...parent });
    }
    council.document("0042", "Motie financiën", { agendapunten: [to("p2")] });
    council.document("17249647", "Brief van Quispelaar", { agendapunten: [to("p10")] });
    council.document("007", "=1+1 is geen formule", { datumingediend: "2024-03-04", kleur: "rood" });
    council.storedAt = 0;
    return council;
  }

  get listening(): number {
    return this.listeners.size;
  }

  document(id: string, titel: string, more: object = {}): void {
    const required = { webpaginalink: `${PORTAL}/document/${id}/1`, wooinformatiecategorie: "c_8c840238" };
    this.publish("Informatieobject", id, { titel, datumingediend: "2026-01-05", ...required, ...more });
  }

  redact(id: string): void {
    const removed = this.records.filter((record) => record.resource.bronidentificatie === id);
    this.records = this.records.filter((record) => !removed.includes(record));
    const geredigeerdeSequenceNumbers = removed.map((record) => record.sequenceNumber);
    this.append(removed[0].resourceType, id, { op: "redact", verwijderreden: "persoonsgegevens", geredigeerdeSequenceNumbers });
  }

  publish(type: ResourceType, id: string, members: object): void {
    const organisatie = { gemeente: CODE, naam: "Rietveen" };
    const data = { bronidentificatie: id, dossiertype: type.toLowerCase(), organisatie, ...members };
    const contentHash = `sha256:${createHash("sha256").update(JSON.stringify(data)).digest("hex")}`;
    this.append(type, id, { op: "upsert", contentHash, data });
  }

  private append(resourceType: ResourceType, bronidentificatie: string, members: object): void {
    const storedAt = new Date(this.storedAt || Date.now()).toISOString();
    const record = { sequenceNumber: ++this.head, resourceType, resource: { organisatiecode: CODE, bronidentificatie }, storedAt, ...members };
    this.records.push(record);
    this.listeners.forEach((listener) => listener.write(eventOf(record)));
  }

  private answer({ pathname, search, searchParams }: URL, response: ServerResponse): unknown {
    this.requests.push(pathname + search);
    const [, base = "", end] = /^(.*)\/(ori|feed|snapshot|stream)\/?$/.exec(pathname.replace(".well-known/ori-feed", "ori")) ?? [];
    const later = this.records.filter((record) => record.sequenceNumber > Number(searchParams.get("cursor")));
    const json = (body: object, status = 200): unknown => response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (end === "ori") return json(this.service(base));
    if (end === "feed") {
      const records = later.slice(0, Number(searchParams.get("limit") ?? 100));
      const [hasMore, cursor] = [records.length < later.length, String(records.at(-1)?.sequenceNumber ?? this.head)];
      return json({ records, cursor, head: this.head, hasMore, next: hasMore ? `${this.url}${pathname}?cursor=${cursor}` : null });
    }
    if (end === "snapshot") {
      const latest = new Map(this.records.map((record) => [record.resource.bronidentificatie, record]));
      const records = [...latest.values()].filter((record) => record.op === "upsert");
      return json({ records, feedCursor: String(this.head), cursor: null, hasMore: false, next: null });
    }
    if (end !== "stream") return json({ status: 404, title: "Not found" }, 404);
    response.writeHead(200, { "Content-Type": "text/event-stream" }).write(`: open\n\n${later.map(eventOf).join("")}`);
    return this.listeners.add(response.once("close", () => this.listeners.delete(response)));
  }

  private service(base: string): object {
    const laatstBijgewerkt = new Date(Date.now() - (this.isBehind(base) ? 10 * DAY_MS : 0)).toISOString();
    return {
      rol: "bronhouder",
      organisaties: [{ organisatiecode: CODE, naam: `${this.name}${base.replace("/", " ")}`, laatstBijgewerkt }],
      resourceTypes: ["Vergadering", "Agendapunt", "Informatieobject"],
      feedUrl: `${this.url}${base}/feed`,
      snapshotUrl: `${this.url}${base}/snapshot`,
      streamUrl: `${this.url}${base}/stream`,
      licentie: "https://creativecommons.org/publicdomain/zero/1.0/",
      contact: "mailto:griffie@rietveen.example",
    };
  }
}

function eventOf(record: FeedRecord): string {
  return `id: ${record.sequenceNumber}\ndata: ${JSON.stringify(record)}\n\n`;
}
