// In Firefox, `new Worker` inside a worker now and then never returns. There the page starts the engine's own workers,
// and passes their messages on: see `startForEngine` in `app/boot.js`. A message of null means a failure or the end.

/** @type {Set<WorkerOfPage>} */
const running = new Set();

/** As much of a `Worker` as the engine uses. */
class WorkerOfPage {
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;
  /** @type {((event: Event) => void) | null} */
  onerror = null;
  #port;

  /** @param {string} script */
  constructor(script) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event) => (event.data === null ? this.onerror?.(new Event("error")) : this.onmessage?.(event));
    this.#port = port1;
    running.add(this);
    self.postMessage(new URL(script, location.href).href, { transfer: [port2] });
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.#port.postMessage(message);
  }

  terminate() {
    running.delete(this);
    this.#port.postMessage(null);
    this.#port.close();
  }
}

if (navigator.userAgent.includes("Firefox/")) {
  const closeEngine = self.close.bind(self);
  // Or they would outlive the engine, with their handles to Blobs.
  const close = () => {
    running.forEach((worker) => worker.terminate());
    closeEngine();
  };
  Object.assign(self, { Worker: WorkerOfPage, close });
}
