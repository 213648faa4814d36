// Flat OpenDocument, saved in each of the formats.
import { BSN, NAME, PROSE, type Sample } from "./sample.ts";

/** `as` has the extensions to save it with. `otherwise` says where one of them gives another result. */
export type OfficeSample = Sample & { as: string[]; otherwise?: Record<string, Pick<Sample, "signals" | "reason">> };

const NAMESPACES = Object.entries({
  office: "office",
  style: "style",
  text: "text",
  table: "table",
  draw: "drawing",
  fo: "xsl-fo-compatible",
  svg: "svg-compatible",
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);

const style = (name: string, family: string, properties: string): string =>
  `<style:style style:name="${name}" style:family="${family}">${properties}</style:style>`;
const WHITE_TEXT = `<style:text-properties fo:color="#ffffff"/>`;
const BLACK_CELL = `<style:table-cell-properties fo:background-color="#000000"/>`;
const STYLES = [
  style("next", "paragraph", `<style:paragraph-properties fo:break-before="page"/>`),
  style("banner", "paragraph", `<style:paragraph-properties fo:background-color="#003366"/>${WHITE_TEXT}`),
  style("bold", "text", `<style:text-properties fo:font-weight="bold"/>`),
  style("blacked", "text", `<style:text-properties fo:color="#000000" fo:background-color="#000000"/>`),
  style("marked", "text", `<style:text-properties fo:background-color="#ffff00"/>`),
  style("white", "text", WHITE_TEXT),
  style("off", "text", `<style:text-properties text:display="none"/>`),
  style("dark", "table-cell", BLACK_CELL + WHITE_TEXT),
  style("blackedCell", "table-cell", `${BLACK_CELL}<style:text-properties fo:color="#000000"/>`),
  style("box", "graphic", `<style:graphic-properties draw:fill="solid" draw:fill-color="#000000" style:wrap="run-through" style:run-through="foreground"/>`),
];

function document(kind: "text" | "spreadsheet", body: string, header = ""): string {
  const master = `<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page"><style:header>${header}</style:header></style:master-page></office:master-styles>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES.join(" ")} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${kind}">
<office:automatic-styles>${STYLES.join("")}<style:page-layout style:name="page"/></office:automatic-styles>${header && master}
<office:body><office:${kind}>${body}</office:${kind}></office:body></office:document>`;
}

const p = (text: string, name = "Standard"): string => `<text:p text:style-name="${name}">${text}</text:p>`;
const span = (text: string, name: string): string => `<text:span text:style-name="${name}">${text}</text:span>`;
const cell = (text: string, name = "Default"): string => {
  const value = /^\d+$/.test(text) ? `office:value-type="float" office:value="${text}"` : `office:value-type="string"`;
  return `<table:table-cell table:style-name="${name}" ${text && value}>${p(text)}</table:table-cell>`;
};
const table = (name: string, rows: string[][]): string => {
  const row = (cells: string[]): string => `<table:table-row>${cells.map((each) => (each.startsWith("<table:") ? each : cell(each))).join("")}</table:table-row>`;
  return `<table:table table:name="${name}"><table:table-column table:number-columns-repeated="${rows[0].length}"/>${rows.map(row).join("")}</table:table>`;
};
const text = (...parts: string[]): string => document("text", parts.join(""));
const sheets = (...parts: string[]): string => document("spreadsheet", parts.join(""));

const TEXTS = ["pdf", "docx", "odt"];
const SHEETS = ["xlsx", "ods"];
const CLIENTS = [["Wijk", "BSN", "Zaaknummer"], ["Noord", BSN[0], BSN[1]], ["Zuid", "onbekend", BSN[2]], ["West", BSN[3], "12"]];
const CASES = [["BSN", "Zaaknummer", "Bedrag"], ["", BSN[0], BSN[1]]];
const SHAPE = `<draw:rect text:anchor-type="paragraph" draw:z-index="0" draw:style-name="box" svg:width="5cm" svg:height="0.6cm" svg:x="0cm" svg:y="0cm"/>`;
const FLOATING = { signals: [], reason: "floating_shape" };

export const SAMPLES: OfficeSample[] = [
  { name: "bsn-split-over-runs", as: [...TEXTS, "txt"], source: text(p(PROSE), p(`BSN:<text:tab/>9999${span("900", "bold")}19`, "next")), signals: ["bsn@2"], otherwise: { txt: { signals: ["bsn@1"] } } },
  { name: "bsn-column", as: TEXTS, source: text(p(PROSE), table("Lijst", CLIENTS)), signals: ["bsn@1"] },
  { name: "bsn-label-above", as: ["docx"], source: text(p("Burgerservicenummer"), p("9999.90.019")), signals: ["bsn@1"] },
  {
    name: "sound-letter",
    as: TEXTS,
    source: text(
      p("Raadsvoorstel", "banner"),
      table("Kop", CASES),
      p(`BSN:<text:tab/><text:tab/>Kenmerk: ${BSN[2]}`),
      p(span(PROSE, "marked")),
      p("Het burgerservicenummer (BSN) staat niet in dit stuk. De raad kan de geheimhouding opheffen."),
      table("Donker", [[cell("Programma", "dark").replace("Programma", span("Programma", "white"))]]),
    ),
  },
  { name: "blacked-out", as: TEXTS, source: text(p(PROSE), p(`Ingediend door ${span(NAME, "blacked")}.`, "next")), signals: ["hidden-text@2"] },
  { name: "white-text", as: TEXTS, source: text(p(`Ingediend door ${span(NAME, "white")}.`)), signals: ["hidden-text@1"] },
  { name: "switched-off", as: ["docx", "odt"], source: text(p(`Ingediend door ${span(NAME, "off")}.`)), signals: ["hidden-text@1"] },
  { name: "shape-over-text", as: TEXTS, source: text(p(SHAPE + NAME), p(PROSE)), signals: ["hidden-text@1"], otherwise: { docx: FLOATING, odt: FLOATING } },
  {
    name: "marked-in-header",
    as: TEXTS,
    source: document("text", p(PROSE), p("VERTROUWELIJK")),
    signals: ["marked-confidential@1"],
    otherwise: { docx: { signals: ["marked-confidential@-"] }, odt: { signals: ["marked-confidential@-"] } },
  },
  { name: "resident", as: ["pdf", "docx"], source: text(p("Het bezwaar van de heer K. Proef, wonende aan de Lindelaan 12 te Proefdorp, is ongegrond.")), signals: ["contact-details@1"] },
  { name: "bsn-on-second-sheet", as: [...SHEETS, "pdf"], source: sheets(table("Zaken", CASES), table("Lijst", CLIENTS)), signals: ["bsn@2"] },
  { name: "bsn-list", as: ["csv"], source: sheets(table("Lijst", CLIENTS)), signals: ["bsn@1"] },
  { name: "sound-sheet", as: [...SHEETS, "csv"], source: sheets(table("Zaken", [CASES[0].map((heading) => cell(heading, "dark")), CASES[1]])) },
  { name: "blacked-cell", as: SHEETS, source: sheets(table("Lijst", [["Indiener", cell(NAME, "blackedCell")]])), signals: ["hidden-text@1"] },
  { name: "speakers", as: ["xlsx"], source: sheets(table("Insprekers", [["Naam", "Telefoon"], ["Q. Proefsma", "06-12345678"]])), signals: ["contact-details@1"] },
];
