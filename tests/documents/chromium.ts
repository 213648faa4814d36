// Web pages, printed to PDF.
import { BSN, CARD, NAME, PASSPORT, PROSE, type Sample } from "./sample.ts";

const NEXT_PAGE = `<p style="break-after: page">${PROSE}</p>`;

const table = (rows: string[][], style = ""): string =>
  `<table style="${style}">${rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("")}</table>`;

/** `over` is laid on the text. */
const covered = (text: string, style: string, over = ""): string =>
  `<p>Het bezwaar is ingediend door <span style="position: relative">${text}<span style="position: absolute; inset: 0; ${style}">${over}</span></span> uit Proefdorp.</p>`;

const zone = (lines: string[]): string => `<pre>${lines.join("\n").replaceAll("<", "&lt;")}</pre>`;
const lines = (...texts: string[]): string => `<p>${texts.join("<br>")}</p>`;

export const HEAD = `<!doctype html><meta charset="utf-8"><title>Stuk</title>
<style>* { print-color-adjust: exact; font-family: "Liberation Sans" } td { padding-right: 2em }</style>`;

export const SAMPLES: Sample[] = [
  { name: "bsn-in-sentence", source: `${NEXT_PAGE}<p>Mijn burgerservicenummer is ${BSN[0]}.</p>`, signals: ["bsn@2"] },
  { name: "bsn-split-over-runs", source: `<p>BSN: <b>9999</b><span style="color: navy">.90</span>.019</p>`, signals: ["bsn@1"] },
  { name: "bsn-on-next-line", source: `<p style="width: 19em">De aanvraag is van een inwoner met BSN ${BSN[1]} en is afgewezen.</p>`, signals: ["bsn@1"] },
  { name: "bsn-in-boxes", source: table([["BSN", ...BSN[0].split("")]]), signals: ["bsn@1"] },
  { name: "bsn-or-rsin", source: `<p>BSN/RSIN: ${BSN[2]}</p>`, signals: ["bsn@1"] },
  {
    name: "bsn-in-tight-column",
    source: `${NEXT_PAGE}<style>td { padding: 1px; text-align: right }</style>${table([["Wijk", "BSN", "Regeling"], ...BSN.map((bsn) => ["Noord", bsn, "Wmo"])])}`,
    signals: ["bsn@2"],
  },
  { name: "bsn-under-box", source: covered(`iemand met BSN ${BSN[0]}`, "background: black"), signals: ["bsn@1", "hidden-text@1"] },
  { name: "bsn-on-its-side", source: `${lines(PROSE)}<p style="writing-mode: vertical-rl">BSN ${BSN[3]}</p>`, signals: ["bsn@1"] },
  {
    name: "other-numbers",
    source: lines(`Zaaknummer: ${BSN[0]}`, `KvK ${BSN[1]}`, `RSIN ${BSN[2]}`, `Btw-nummer NL${BSN[3]}B01`, `Rekening ${BSN[0]}`, "BSN/RSIN: 800000006"),
  },
  { name: "table-of-figures", source: table([["Post", "Begroting"], ["BSN-koppeling", "999.990.019"], ["Invoering BSN", "999.990.020"], ["Wegen", BSN[2]]]) },
  { name: "letterhead-empty-beside", source: table([["Uw BSN", "Ons nummer", "Datum"], ["", BSN[0], "3 maart 2026"]]) },
  { name: "letterhead-empty-above", source: table([["BSN:", ""], ["Polis:", BSN[0]]]) + lines("BSN", "Relatie", BSN[1]) },
  { name: "black-box", source: NEXT_PAGE + covered(NAME, "background: black"), signals: ["hidden-text@2"] },
  { name: "white-box", source: covered(NAME, "background: white"), signals: ["hidden-text@1"] },
  { name: "rounded-box", source: covered(NAME, "background: #345; border-radius: 4px; rotate: 1deg"), signals: ["hidden-text@1"] },
  { name: "stamped-box", source: covered("Proefs", "background: black; color: white; text-align: center", "5.1.2e"), signals: ["hidden-text@1"] },
  { name: "black-on-black", source: `<p>Door <span style="background: black">${NAME}</span>.</p>`, signals: ["hidden-text@1"] },
  { name: "blue-on-blue", source: `<p style="background: #036; color: white">Door <span style="color: #036">${NAME}</span>.</p>`, signals: ["hidden-text@1"] },
  { name: "filled-heading", source: `<h1 style="background: black; color: white; border-radius: 9px">Begroting</h1>${table([["Wegen", "Groen"]], "background: #ccc")}` },
  { name: "heading-on-gradient", source: `<h1 style="background: linear-gradient(90deg, navy, teal); color: white">Begroting en jaarstukken</h1>` },
  { name: "highlights", source: `<p><mark>${PROSE}</mark></p>${covered(NAME, "background: #ff08")}${covered(NAME, "background: yellow; mix-blend-mode: multiply")}` },
  { name: "frame-and-strike", source: `${covered(NAME, "outline: 4px solid black")}<p><s>${PROSE}</s></p><p style="text-shadow: 1px 1px white">${PROSE}</p>` },
  { name: "box-over-date", source: covered("12-03-2026", "background: black") + covered("3 maart 2026", "background: black") },
  { name: "box-over-stamp", source: covered("5.1.2e", "background: black") + covered("art. 5.1, lid 2, sub e Woo", "background: black") },
  { name: "box-over-strays", source: covered("a.", "background: black") + covered("&nbsp;".repeat(20), "background: black") + covered("XXXXXX", "background: black") },
  { name: "passport", source: NEXT_PAGE + zone(PASSPORT), signals: ["identity-document@2"] },
  { name: "identity-card", source: zone(CARD), signals: ["identity-document@1"] },
  { name: "passport-with-wrong-digits", source: zone(PASSPORT.map((line) => line.replace("800229", "800228"))) },
  { name: "home-address", source: lines("Mevrouw Q. Proefsma", "Lindelaan 12", "1234 AB Proefdorp") + lines(PROSE), signals: ["contact-details@1"] },
  { name: "mobile-number", source: NEXT_PAGE + lines("Met vriendelijke groet,", "Q. Proefsma", "06-12345678"), signals: ["contact-details@2"] },
  { name: "date-of-birth", source: table([["Naam", NAME], ["Geboortedatum", "29 februari 1980"]]), signals: ["contact-details@1"] },
  { name: "iban", source: lines("Maak het bedrag over op NL13 TEST 0123 4567 89 t.n.v. Q. Proefsma."), signals: ["contact-details@1"] },
  {
    name: "letterhead",
    source: lines("Gemeente Proefdorp", "Burgemeester J. Proefsmalaan 1", "1234 AB Proefdorp", "IBAN NL13 TEST 0123 4567 89") + lines("Bouwbedrijf Proef B.V.", "t.a.v. de heer K. Proef", "Havenweg 3", "1234 CD Proefdorp"),
  },
  {
    name: "officials",
    source: lines("Behandeld door: mevrouw A. Toets", "Telefoon: 06-12345678") + lines("Wethouder P. de Proef is bereikbaar op 06 23456789.") + lines("R. Staal, griffier", "Raadhuisplein 1", "1234 AB Proefdorp"),
  },
  { name: "building-plan", source: lines("De heer K. Proef vraagt een vergunning voor een dakkapel aan de Lindelaan 12, 1234 AB Proefdorp.") },
  { name: "stamp", source: `${NEXT_PAGE}<p>${PROSE}</p><h1 style="rotate: -30deg; color: red; width: 6em">GEHEIM</h1>`, signals: ["marked-confidential@2"] },
  { name: "marked-heading", source: `<h1>Vertrouwelijk: taxatie van het havengebied</h1><p>${PROSE}</p>`, signals: ["marked-confidential@1"] },
  {
    name: "about-secrecy",
    source: `<h1>Opheffen geheimhouding</h1>${lines("De bijlage was tot vandaag als vertrouwelijk aangemerkt, en is niet langer", "geheim.")}${table([["Vertrouwelijk", "Nee"]])}`,
  },
];
