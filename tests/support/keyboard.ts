// A user without a mouse: every control is reached with the Tab key.
import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";

const MAX_TABS = 400;

export class Keyboard {
  constructor(private readonly page: Page) {}

  async reach(control: Locator): Promise<void> {
    await expect(control).toBeEnabled();
    const way = (): Promise<string> =>
      control.evaluate((target) => {
        const from = document.activeElement ?? document.body;
        if (from === target) return "";
        return from.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
      });
    for (let tabs = 0, key = await way(); key !== "" && tabs < MAX_TABS; tabs++, key = await way()) {
      await this.page.keyboard.press(key);
    }
    await expect(control).toBeFocused();
  }

  /** Takes the first if there are several. */
  async follow(name: string | RegExp): Promise<void> {
    await this.activate(this.page.getByRole("link", { name, exact: true }).first());
  }

  async press(name: string | RegExp): Promise<void> {
    await this.activate(this.page.getByRole("button", { name, exact: true }).first());
  }

  async unfold(summary: string): Promise<void> {
    await this.activate(this.page.locator("summary", { hasText: summary }).first());
  }

  /** Over what the field holds. In a list of choices, this picks the one that begins so. */
  async type(field: Locator, text: string): Promise<void> {
    await this.reach(field);
    if (await field.evaluate((element) => element.tagName !== "SELECT")) await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.type(text);
  }

  async download(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path());
  }

  private async activate(control: Locator): Promise<void> {
    await this.reach(control);
    await this.page.keyboard.press("Enter");
  }
}
