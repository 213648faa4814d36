import { expect, test } from "../support/fixtures.ts";

test("the site is served under a sub-path, and its worker from a hashed folder", async ({ app: { site } }) => {
  const html = await (await fetch(site.url)).text();
  const loader = /name="ori-worker" content="(worker-[0-9a-f]+\/[^"]+)"/.exec(html)?.[1] ?? "no hashed worker";
  const response = await fetch(new URL(loader, site.url));
  expect(response.status).toBe(200);
  expect(response.headers.get("Content-Security-Policy")).toContain("default-src 'none'");
  expect((await fetch(new URL("/", site.url))).status).toBe(404);
});

test("the demo takes writes and faults, and stops", async ({ startDemo }) => {
  const demo = await startDemo({ records: 200, organisations: 4 });
  const { live } = await demo.state();
  const letter = { organisation: "gm9001", id: "letter" };
  expect(await demo.upsert({ ...letter, title: "Brief" })).toBe(201);
  expect(await demo.delete({ ...letter, reason: "ingetrokken" })).toBe(202);
  expect(await demo.waterdam.upsert({ ...letter, title: "Nieuwe brief" })).toBe(203);
  expect(await demo.redact({ ...letter, reason: "overig", explanation: "Test" })).toBe(204);
  expect(await demo.state()).toEqual({ head: 204, live });

  const feed = `${demo.origin}/ori/v1/feed?limit=1`;
  await demo.setFault("server-error", { times: 1 });
  expect([(await fetch(feed)).status, (await fetch(feed)).status]).toEqual([500, 200]);
  expect(await demo.requests()).toEqual([feed, feed]);

  await demo.stop();
  await expect(fetch(feed)).rejects.toThrow();
});

test("Eemdal's pages follow each other", async ({ eemdal }) => {
  const get = async (path: string): Promise<unknown> => (await fetch(`${eemdal.url}/ori/v1/${path}`)).json();
  expect(await get("")).toMatchObject({ feedUrl: `${eemdal.url}/ori/v1/feed`, historieVanaf: "2026-10-21" });
  expect(await get("snapshot")).toMatchObject({ feedCursor: "c-16" });
  for (const start of ["feed", "feed?cursor=c-16"]) {
    expect(await get(start)).toMatchObject({ records: [{ op: "upsert" }, { op: "delete" }], cursor: "c-18" });
  }
  expect(await get("feed?cursor=c-18")).toMatchObject({ records: [], head: 17, hasMore: false });
  expect(await get("feed?cursor=other")).toMatchObject({ status: 400 });
});
