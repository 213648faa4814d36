import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";

test("the diagnostic log has requests, failures and erasure, and no content", async ({ app, startDemo }) => {
  const demo = await startDemo({ records: 500 });
  await demo.upsert({ ...LETTER, title: TITLE });
  await demo.setFault("server-error", { times: 1, beyond: 0 });
  await app.read(demo.origin);
  await demo.redact({ ...LETTER, reason: "persoonsgegevens", explanation: "Op verzoek van Quispelaar" });
  await app.poll();
  await app.holds(await demo.state());
  await app.trace(LETTER.id);
  await app.concludes(/Gone/);

  const log = (await app.download(/^Download the diagnostic log$/)).join("\n");
  expect(log).toMatch(/^ORI Inspector \d.*static site/);
  for (const line of [/GET http:\S+\/feed\?limit=\d+: 200/, /: 500, /, /HEAD a file at http/, /eras/]) expect(log).toMatch(line);
  expect(log).not.toMatch(/Quispelaar|\.pdf/);
});
