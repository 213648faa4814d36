// Reads Blobs from IndexedDB for the engine's worker, which terminates this one before it replaces them.
// A browser keeps a replaced Blob's file for as long as any handle to it exists, and only the garbage collector or the
// end of a worker drops a handle.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {string} databaseName
 * @param {string} storeName
 * @param {string[]} keys
 * @returns {Promise<(ArrayBuffer | null)[]>}
 */
async function read(databaseName, storeName, keys) {
  const opening = indexedDB.open(databaseName);
  // The storage was cleared. A database made here would have our version and none of our stores, for good.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await result(opening);
  try {
    const store = database.transaction(storeName).objectStore(storeName);
    /** @type {(Blob | undefined)[]} */
    const blobs = await Promise.all(keys.map((key) => result(store.get(key))));
    return await Promise.all(blobs.map((blob) => blob?.arrayBuffer() ?? null));
  } finally {
    database.close();
  }
}

self.onmessage = (/** @type {MessageEvent<[string, string, string[]]>} */ event) => {
  read(...event.data).then(
    (buffers) => self.postMessage(buffers, { transfer: buffers.filter((buffer) => buffer !== null) }),
    (error) => self.postMessage(String(error)),
  );
};
