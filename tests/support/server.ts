import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";

export interface Server {
  readonly url: string;
  /** May be called more than once. */
  readonly stop: () => Promise<void>;
}

/** Serves on a free loopback port. The URL is the origin. */
export async function listen(listener: RequestListener): Promise<Server> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Starts a program that prints one URL a line once it listens. The server's URL is the first. */
export async function spawnServer(
  program: string,
  flags: string[],
  urlCount = 1,
): Promise<Server & { urls: string[] }> {
  const child = spawn(program, flags, { stdio: ["ignore", "pipe", "inherit"] });
  await once(child, "spawn").catch((cause: unknown) => {
    throw new Error(`cannot start ${program}; \`cargo xtask browser-test\` builds it`, { cause });
  });
  const exited = once(child, "exit");
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
  };

  const urls: string[] = [];
  for await (const line of createInterface({ input: child.stdout })) {
    if (urls.push(line) === urlCount) return { url: urls[0], urls, stop };
  }
  await stop();
  throw new Error(`${program} ${flags.join(" ")} ended before it listened`);
}
