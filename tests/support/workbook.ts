import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";

/** Every cell of a workbook that holds text, row by row. It may have no formula. */
export function textsIn(workbook: Buffer): string[] {
  const files = unzipSync(workbook);
  const [sheet, shared] = ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"].map((name) => strFromU8(files[name]));
  expect(sheet).not.toMatch(/<f[ >]/);
  const texts = [...shared.matchAll(/<t(?: [^>]*)?>([^<]*)<\/t>/g)].map(([, text]) => text);
  return [...sheet.matchAll(/ t="s"><v>(\d+)</g)].map(([, place]) => texts[Number(place)]);
}
