// The demo server and its control endpoints, which docs/example.md describes.
import { builtProgram, type CargoProfile } from "./paths.ts";
import { spawnServer } from "./server.ts";

export type Fault =
  | "no-cors"
  | "no-well-known"
  | "html-for-json"
  | "cut-off"
  | "bad-record"
  | "cursor-loop"
  | "rate-limited"
  | "unavailable"
  | "server-error"
  | "expired-cursors"
  | "empty-snapshot"
  | "no-head"
  | "hostile-text"
  | "slow";

export interface DemoOptions {
  port?: number;
  seed?: number;
  records?: number;
  organisations?: number;
  live?: boolean;
  fault?: Fault;
}

export interface Resource {
  organisation: string;
  id: string;
}

/** For a test to publish and retract. The title occurs nowhere else. */
export const LETTER: Resource = { organisation: "gm9001", id: "letter" };
export const TITLE = "Brief van familie Quispelaar over de Zwaluwdreef";

export interface Retraction extends Resource {
  reason: "ingetrokken" | "correctie" | "niet_langer_openbaar" | "persoonsgegevens" | "overig";
  explanation?: string;
}

/** One publisher of the demo. Each write gives the number of its record at the aggregator. */
export class Publisher {
  constructor(readonly origin: string) {}

  upsert(resource: Resource & { title: string }): Promise<number> {
    return this.write("upsert", resource);
  }

  delete(retraction: Retraction): Promise<number> {
    return this.write("delete", retraction);
  }

  redact(retraction: Retraction): Promise<number> {
    return this.write("redact", retraction);
  }

  /** With a full page of other records before it, and one after it. */
  async deleteAmidFiller(retraction: Retraction): Promise<number> {
    const fill = async (name: string): Promise<void> => {
      for (let count = 0; count < 1000; count++) await this.upsert({ organisation: retraction.organisation, id: `${name}-${count}`, title: "Bijlage" });
    };
    await fill("before");
    const number = await this.delete(retraction);
    await fill("after");
    return number;
  }

  /** `null` switches the fault off. */
  async setFault(name: Fault | null, limits: { times?: number; beyond?: number } = {}): Promise<void> {
    await this.control("fault", { name, ...limits });
  }

  state(): Promise<{ head: number; live: number }> {
    return this.control("state");
  }

  /** The URLs last asked for, oldest first. */
  requests(): Promise<string[]> {
    return this.control("requests");
  }

  private async write(operation: string, body: Resource): Promise<number> {
    return (await this.control<{ sequenceNumber: number }>(operation, body)).sequenceNumber;
  }

  private async control<T>(endpoint: string, body?: object): Promise<T> {
    const headers = { "Content-Type": "application/json" };
    const post = body && { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.origin}/_demo/${endpoint}`, post);
    if (!response.ok) throw new Error(`the demo refused ${endpoint}: ${response.status} ${await response.text()}`);
    return (await response.json()) as T;
  }
}

/** The aggregator, with the two bronhouders that it reads. */
export class Demo extends Publisher {
  readonly waterdam: Publisher;
  readonly heidebroek: Publisher;
  readonly port: number;

  private constructor(
    [aggregator, waterdam, heidebroek]: string[],
    readonly stop: () => Promise<void>,
  ) {
    super(aggregator);
    this.waterdam = new Publisher(waterdam);
    this.heidebroek = new Publisher(heidebroek);
    this.port = Number(new URL(aggregator).port);
  }

  static async start({ live, ...values }: DemoOptions = {}, profile: CargoProfile = "debug"): Promise<Demo> {
    const flags = Object.entries(values).map(([name, value]) => `--${name}=${value}`);
    const server = await spawnServer(builtProgram("ori-demo", profile), live ? [...flags, "--live"] : flags, 3);
    return new Demo(server.urls, server.stop);
  }
}
