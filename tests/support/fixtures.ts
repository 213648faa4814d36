// Specs import `test` and `expect` from here.
import { existsSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { CommandLine } from "./command-line.ts";
import { Council } from "./council.ts";
import { Demo, type DemoOptions } from "./demo.ts";
import { Desktop } from "./desktop.ts";
import { serveEemdal } from "./eemdal.ts";
import { Firefox } from "./firefox.ts";
import { Inspector } from "./inspector.ts";
import { type Replay, replayOpenBesluitvorming } from "./openbesluitvorming.ts";
import { builtProgram, THIRD_PARTY_DATA } from "./paths.ts";
import { Profile, type Store } from "./profile.ts";
import { type Server, spawnServer } from "./server.ts";
import { serveSite, serveWithRelay } from "./site.ts";

export { expect };

interface Fixtures {
  /** Stops a server when the test ends. */
  keep: <T extends { stop: () => Promise<void> }>(starting: Promise<T>) => Promise<T>;
  /** An option, for `test.use`. */
  store: Store;
  profile: Profile;
  /** The site on a static host. */
  app: Inspector;
  /** The site under `ori-inspector serve`. */
  withRelay: (...flags: string[]) => Promise<Inspector>;
  commandLine: CommandLine;
  desktop: Desktop;
  firefox: Firefox;
  startDemo: (options?: DemoOptions) => Promise<Demo>;
  /** The small feed that breaks this rule. */
  proefdorp: (rule: string) => Promise<Server>;
  /** The example chain: two aggregators in a row and their bronhouder. */
  chain: { national: string; regional: string; source: string };
  council: Council;
  eemdal: Server;
  openBesluitvorming: Replay;
  /** The same service after takedowns and a purge. */
  takedowns: Replay;
}

function needsThirdPartyData(): void {
  test.skip(!existsSync(THIRD_PARTY_DATA), `${THIRD_PARTY_DATA} is missing`);
}

export const test = base.extend<Fixtures>({
  keep: async ({}, use) => {
    const started: { stop: () => Promise<void> }[] = [];
    await use(async (starting) => {
      const server = await starting;
      started.push(server);
      return server;
    });
    await Promise.all(started.map((server) => server.stop()));
  },

  store: ["LevelDB", { option: true }],

  profile: async ({ store }, use) => {
    const profile = new Profile(store);
    await use(profile);
    await profile.remove();
    expect(profile.problems, "page errors and CSP violations").toEqual([]);
  },

  page: async ({ profile }, use) => use(await profile.newPage()),
  context: ({ page }, use) => use(page.context()),
  app: async ({ keep, page }, use) => use(new Inspector(page, await keep(serveSite()))),
  withRelay: ({ keep, page }, use) => use(async (...flags) => new Inspector(page, await keep(serveWithRelay(flags)))),
  startDemo: ({ keep }, use) => use((options) => keep(Demo.start(options))),
  commandLine: async ({ keep }, use) => use(await keep(Promise.resolve(new CommandLine()))),
  council: async ({ keep }, use) => use(await keep(Council.start())),
  proefdorp: ({ keep }, use) => use((rule) => keep(spawnServer(builtProgram("ori-demo", "debug"), ["--breach", rule]))),

  chain: async ({ keep }, use) => {
    const [national, regional, source] = (await keep(spawnServer(builtProgram("ori-demo", "debug"), ["--chain"], 3))).urls;
    await use({ national, regional, source });
  },
  desktop: async ({ keep }, use) => {
    test.skip(process.platform !== "linux", "the desktop app is driven through WebKitGTK");
    await use(await keep(Desktop.prepare()));
  },

  firefox: async ({ keep }, use) => {
    const firefox = await keep(Promise.resolve(new Firefox()));
    await use(firefox);
    expect(firefox.problems, "page errors").toEqual([]);
  },

  eemdal: async ({ keep }, use) => {
    needsThirdPartyData();
    await use(await keep(serveEemdal()));
  },

  openBesluitvorming: async ({ keep }, use) => {
    needsThirdPartyData();
    await use(await keep(replayOpenBesluitvorming("exchanges")));
  },

  takedowns: async ({ keep }, use) => {
    needsThirdPartyData();
    await use(await keep(replayOpenBesluitvorming("takedowns")));
  },
});
