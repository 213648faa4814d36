// Specs import `test` and `expect` from here.
import { existsSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { Demo, type DemoOptions } from "./demo.ts";
import { serveEemdal, THIRD_PARTY_DATA } from "./eemdal.ts";
import { Profile } from "./profile.ts";
import type { Server } from "./server.ts";
import { serveSite } from "./site.ts";

export { expect };
export { feedLink } from "./site.ts";

interface Fixtures {
  profile: Profile;
  startDemo: (options?: DemoOptions) => Promise<Demo>;
  eemdal: Server;
}

export const test = base.extend<Fixtures, { site: Server }>({
  site: [
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      await site.stop();
    },
    { scope: "worker" },
  ],

  profile: async ({}, use) => {
    const profile = new Profile();
    await use(profile);
    await profile.remove();
    expect(profile.problems, "page errors and CSP violations").toEqual([]);
  },

  page: async ({ profile }, use) => {
    await use(await profile.newPage());
  },

  context: async ({ page }, use) => {
    await use(page.context());
  },

  startDemo: async ({}, use) => {
    const started: Demo[] = [];
    await use(async (options) => {
      const demo = await Demo.start(options);
      started.push(demo);
      return demo;
    });
    await Promise.all(started.map((demo) => demo.stop()));
  },

  eemdal: async ({}, use, testInfo) => {
    testInfo.skip(!existsSync(THIRD_PARTY_DATA), `${THIRD_PARTY_DATA} is missing`);
    const eemdal = await serveEemdal();
    await use(eemdal);
    await eemdal.stop();
  },
});
