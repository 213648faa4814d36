import { expect, test as base } from "../support/fixtures.ts";
import { listen } from "../support/server.ts";

const SCRIPTS: Record<string, string> = {
  "/throw.js": "throw new Error('on purpose');",
  "/violate.js": "fetch('/forbidden').catch(() => {});",
};

const test = base.extend<{ origin: string }>({
  origin: async ({}, use) => {
    const server = await listen(({ url = "/" }, response) => {
      response.setHeader("Content-Security-Policy", "script-src 'self'; connect-src 'none'");
      response.setHeader("Content-Type", url in SCRIPTS ? "text/javascript" : "text/html").end(SCRIPTS[url]);
    });
    await use(server.url);
    await server.stop();
  },
});

for (const [script, problem] of [
  ["/throw.js", "on purpose"],
  ["/violate.js", "Content Security Policy"],
]) {
  for (const place of ["page", "worker"]) {
    test(`notices ${script} in a ${place}`, async ({ page, profile, origin }) => {
      await page.goto(origin);
      await page.evaluate(
        ({ script, place }) => {
          if (place === "worker") new Worker(script);
          else document.head.append(Object.assign(document.createElement("script"), { src: script }));
        },
        { script, place },
      );
      await expect.poll(() => profile.problems).toContainEqual(expect.stringContaining(problem));
      await profile.close();
      profile.problems.length = 0;
    });
  }
}

test("keeps its data when the browser is closed and reopened", async ({ page, profile, origin }) => {
  await page.goto(origin);
  await page.evaluate(() => localStorage.setItem("kept", "yes"));
  await profile.close();
  expect(page.isClosed()).toBe(true);

  const reopened = await profile.newPage();
  await reopened.goto(origin);
  expect(await reopened.evaluate(() => localStorage.getItem("kept"))).toBe("yes");
});
