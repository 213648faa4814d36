// The baselines. Like the product, they fetch the next page while they handle the last, and bypass the HTTP cache.

/** @typedef {{ records: object[], cursor: string, hasMore: boolean }} FeedPage */
/** @typedef {(records: object[]) => Promise<unknown>} Keep */

const query = new URLSearchParams(location.search);

/** @returns {Promise<Keep>} */
async function openDexieMirror() {
  const { Dexie } = await import("dexie");
  const database = new Dexie("mirror");
  const key = "[resource.organisatiecode+resourceType+resource.bronidentificatie]";
  database.version(1).stores({ records: `sequenceNumber, ${key}, resource.organisatiecode, op` });
  window.timeSearch = async (word) => {
    const began = performance.now();
    /** @param {{ data?: Record<string, string | undefined> }} record */
    const matches = ({ data }) => (data?.titel ?? data?.agendapuntnaam ?? data?.naam ?? "").toLowerCase().includes(word);
    const found = await database.table("records").filter(matches).toArray();
    return { ms: performance.now() - began, found: found.length };
  };
  return (records) => database.table("records").bulkPut(records);
}

/**
 * @param {string} [cursor]
 * @returns {Promise<FeedPage>}
 */
async function fetchPage(cursor) {
  const url = new URL(query.get("feed") ?? "");
  if (cursor !== undefined) url.searchParams.set("cursor", cursor);
  return (await fetch(url, { cache: "no-store" })).json();
}

/** @type {Promise<FeedPage> | undefined} */
let next = fetchPage();
const keep = query.get("keep") === "dexie" ? await openDexieMirror() : undefined;
let count = 0;
while (next) {
  /** @type {FeedPage} */
  const page = await next;
  next = page.hasMore ? fetchPage(page.cursor) : undefined;
  await keep?.(page.records);
  count += page.records.length;
}
if (count !== Number(query.get("records"))) throw new Error(`read ${count} records, which is not the whole feed`);
document.getElementsByTagName("p")[0].textContent = "Up to date";
