// PostScript, distilled to PDF. It can draw what an editor of PDFs would.
import { BSN, NAME, PROSE, type Sample } from "./sample.ts";

export const HEAD = `%!PS
/setdistillerparams where { pop << /NeverEmbed [/Helvetica] >> setdistillerparams } if
/Helvetica 12 selectfont
/say { moveto show } def
`;

const INTRO = `(${PROSE}) 72 760 say\n`;
/** The name stands at 72 700, and is 95 points wide. */
const NAMED = `${INTRO}(${NAME}) 72 700 say\n`;
const BOX = "70 696 100 16";
const annotation = (members: string): string => `[ /Rect [70 696 170 712] ${members} /ANN pdfmark\n`;
const picture = (box: string, pixels: string): string => {
  const [x, y, width, height] = box.split(" ");
  return `gsave ${x} ${y} translate ${width} ${height} scale 2 2 8 [2 0 0 2 0 0] <${pixels}> image grestore\n`;
};

export const SAMPLES: Sample[] = [
  { name: "plain", source: NAMED },
  { name: "bsn-drawn-out-of-order", source: `(019) 146.1 700 say (BSN:) 72 700 say (999990) 106 700 say`, signals: ["bsn@1"] },
  { name: "bsn-label-above", source: `(Burgerservicenummer) 72 700 say (Datum) 300 700 say (999 990 019) 72 686 say (3 maart) 300 686 say`, signals: ["bsn@1"] },
  { name: "bsn-in-comment", source: NAMED + annotation(`/Subtype /Text /Contents (Haar BSN is ${BSN[0]})`), signals: ["bsn@1"] },
  { name: "bsn-in-form-field", source: INTRO + annotation(`/Subtype /Widget /FT /Tx /T (bsn_aanvrager) /V (${BSN[0]})`), signals: ["bsn@1"] },
  {
    name: "letterhead-labels-first",
    source: `(Ons kenmerk) 72 700 say (Uw BSN) 72 686 say (${BSN[0]}) 170 700 say (Het BSN is een uniek nummer. De kosten zijn EUR 999.990.019.) 72 600 say`,
  },
  { name: "rectangle", source: `${INTRO}showpage ${NAMED}${BOX} rectfill`, signals: ["hidden-text@2"] },
  { name: "rectangle-on-turned-page", source: `[ {ThisPage} << /Rotate 90 /CropBox [40 300 560 800] >> /PUT pdfmark ${NAMED}${BOX} rectfill`, signals: ["hidden-text@1"] },
  { name: "strips", source: `${NAMED}696 3.3 710 { 70 exch 100 3.3 rectfill } for`, signals: ["hidden-text@1"] },
  { name: "hatched-box", source: `${NAMED}${BOX} rectfill 1 setgray 70 4 160 { 696 moveto 10 16 rlineto stroke } for`, signals: ["hidden-text@1"] },
  { name: "thick-stroke", source: `${NAMED}14 setlinewidth 70 704 moveto 170 704 lineto stroke`, signals: ["hidden-text@1"] },
  { name: "scribble", source: `${NAMED}7 setlinewidth 1 setlinejoin 68 707 moveto 172 708 lineto 68 702 lineto 172 701 lineto stroke`, signals: ["hidden-text@1"] },
  { name: "polygon", source: `${NAMED}0.5 0 0 setrgbcolor 66 695 moveto 172 696 lineto 175 713 lineto 69 712 lineto fill`, signals: ["hidden-text@1"] },
  { name: "black-picture", source: NAMED + picture(BOX, "00020100"), signals: ["hidden-text@1"] },
  { name: "white-picture", source: NAMED + picture(BOX, "fffffeff"), signals: ["hidden-text@1"] },
  { name: "large-white-picture", source: NAMED + picture("20 300 550 430", "ffffffff"), signals: ["hidden-text@1"] },
  { name: "box-burnt-into-picture", source: `${INTRO}(${NAME}) 72 400 say 595 500 scale 1 4 8 [1 0 0 4 0 0] <ffe0ff00> image`, signals: ["hidden-text@1"] },
  { name: "grey-box-with-code", source: `${NAMED}0.7 setgray ${BOX} rectfill 0 setgray (J) 115 700 say`, signals: ["hidden-text@1"] },
  { name: "overflow-under-footer", source: `${INTRO}(${PROSE}) 72 12 say 1 setgray 0 0 595 30 rectfill` },
  { name: "white-text", source: `${INTRO}1 setgray (${NAME}) 72 700 say`, signals: ["hidden-text@1"] },
  { name: "square-annotation", source: NAMED + annotation("/Subtype /Square /IC [0 0 0] /C [0 0 0]"), signals: ["hidden-text@1"] },
  {
    name: "drawn-annotation",
    source: `${NAMED}[ /_objdef {box} /BBox [0 0 100 16] /BP pdfmark 0 0 100 16 rectfill [ /EP pdfmark ${annotation("/Subtype /Stamp /AP << /N {box} >>")}`,
    signals: ["hidden-text@1"],
  },
  { name: "black-highlight", source: NAMED + annotation("/Subtype /Highlight /C [0 0 0] /QuadPoints [70 712 170 712 70 696 170 696]"), signals: ["hidden-text@1"] },
  { name: "redaction-not-applied", source: NAMED + annotation("/Subtype /Redact /IC [0 0 0]"), signals: ["hidden-text@1"] },
  { name: "redaction-applied", source: `${INTRO}${BOX} rectfill 1 setgray (5.1.2e) 100 700 say` },
  { name: "yellow-highlight", source: NAMED + annotation("/Subtype /Highlight /C [1 1 0] /QuadPoints [70 712 170 712 70 696 170 696]") },
  { name: "clipped-shape", source: `${NAMED}60 690 moveto 200 690 lineto 200 720 lineto 190 720 lineto 190 694 lineto 60 694 lineto clip 50 680 200 50 rectfill` },
  {
    name: "even-odd-frame",
    source: `${NAMED}60 690 moveto 120 0 rlineto 0 30 rlineto -120 0 rlineto closepath 68 695 moveto 104 0 rlineto 0 20 rlineto -104 0 rlineto closepath eofill`,
  },
  {
    name: "winding-frame",
    source: `${NAMED}60 690 moveto 120 0 rlineto 0 30 rlineto -120 0 rlineto closepath 68 695 moveto 0 20 rlineto 104 0 rlineto 0 -20 rlineto closepath fill`,
  },
  { name: "stacked-fills", source: `${INTRO}${BOX} rectfill 1 setgray ${BOX} rectfill 0 setgray (${NAME}) 72 700 say` },
  { name: "box-touches-line", source: `${NAMED}70 682 100 19 rectfill` },
  { name: "field-filled-again", source: `${INTRO}(Vul hier uw antwoord in) 72 700 say 1 setgray 70 696 140 16 rectfill 0 setgray (Akkoord) 72 700 say` },
  { name: "photo-over-text", source: `${NAMED}70 696 translate 100 16 scale 64 1 8 [64 0 0 1 0 0] <10f0c030> image` },
];

/** Each is drawn as a picture. Tesseract gives those `withLayer` their text. */
export const SCANS: (Sample & { withLayer: boolean; then?: string })[] = [
  { name: "scan", source: `${INTRO}(BSN: ${BSN[0]}) 72 700 say`, withLayer: false, reason: "picture" },
  { name: "scan-with-layer", source: NAMED, withLayer: true },
  { name: "scan-with-bsn", source: `${INTRO}(BSN: ${BSN[0]}) 72 700 say`, withLayer: true, signals: ["bsn@1"] },
  { name: "scan-redacted", source: `${INTRO}(Ingediend door                         uit Proefdorp) 72 700 say 156 697 74 12 rectfill`, withLayer: true },
  { name: "scan-under-box", source: NAMED, withLayer: true, then: `${BOX} rectfill`, signals: ["hidden-text@1"] },
];

export const LOCKED: Sample = { name: "password", source: NAMED, reason: "password" };
/** It forbids copying, and opens without a password. */
export const RESTRICTED: Sample = { name: "owner-password", source: `${NAMED}${BOX} rectfill`, signals: ["hidden-text@1"] };
