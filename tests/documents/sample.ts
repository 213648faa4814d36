/** A document to make, and what screening it must give. */
export interface Sample {
  name: string;
  source: string;
  /** Each as `kind@page`, the gravest first. */
  signals?: string[];
  /** Why some of it is not read. */
  reason?: string;
}

/** From the range that is kept for tests. All people in these documents are invented. */
export const BSN = ["999990019", "999990020", "999990032", "999990044"];
export const NAME = "Quirine Proefsma";
export const PROSE = "De raad bespreekt het voorstel over het onderhoud van de bruggen in de binnenstad.";

function checked(field: string): string {
  const weighted = field.split("").map((letter, place) => (letter === "<" ? 0 : parseInt(letter, 36)) * [7, 3, 1][place % 3]);
  return `${field}${weighted.reduce((sum, value) => sum + value) % 10}`;
}

const [NUMBER, BIRTH, EXPIRY] = ["XA00PR0E4", "800229", "310615"].map(checked);
const OPTIONAL = checked("<".repeat(14));
const overAll = (fields: string): string => checked(fields).slice(-1);

export const PASSPORT = [
  "P<NLDPROEFSMA<<QUIRINE".padEnd(44, "<"),
  `${NUMBER}NLD${BIRTH}F${EXPIRY}${OPTIONAL}${overAll(NUMBER + BIRTH + EXPIRY + OPTIONAL)}`,
];

export const CARD = [
  `I<NLD${NUMBER}`.padEnd(30, "<"),
  `${BIRTH}F${EXPIRY}NLD`.padEnd(29, "<") + overAll(NUMBER.padEnd(25, "<") + BIRTH + EXPIRY + "<".repeat(11)),
  "PROEFSMA<<QUIRINE".padEnd(30, "<"),
];
