import { writeFileSync } from "node:fs";
import sirv from "sirv";
import { expectAccessible } from "../support/accessibility.ts";
import { expect, test } from "../support/fixtures.ts";
import { listen } from "../support/server.ts";

test("the status site of a watch passes axe, wide and narrow, and loads no script", async ({ page, startDemo, commandLine }) => {
  test.setTimeout(180_000);
  const demo = await startDemo({ records: 1000 });
  const [list, folder] = [commandLine.path("feeds.txt"), commandLine.path("site")];
  writeFileSync(list, [demo.origin, demo.waterdam.origin, `${demo.origin}/nothing`].join("\n"));
  await commandLine.run("watch", list, "--once", `--site=${folder}`);
  const server = await listen(sirv(folder, { dev: true }));
  try {
    for (const [colorScheme, width] of [["light", 1280], ["dark", 360]] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      await page.goto(server.url);
      await expect(page.getByText("The next round is due on")).toBeVisible();
      await expectAccessible(page, "the list");
      await page.getByRole("rowheader").getByRole("link", { name: "Waterdam" }).first().click();
      await expect(page.getByRole("img", { name: /^Days current: 1\./ })).toHaveCount(2);
      await expectAccessible(page, "an organisation");
      await expect(page.locator("script")).toHaveCount(0);
    }
  } finally {
    await server.stop();
  }
});
