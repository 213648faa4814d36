// Starts the engine and the page side by side, and looks after the stand-in that index.html shows until then.
import start from "./ori-page.js";

/** The site's other files are fetched once a linked feed has been read, or after this long. */
const LONGEST_WAIT_MS = 20_000;

const worker = new Worker(document.querySelector("meta[name=ori-worker]").content, { type: "module" });
worker.addEventListener("message", startForEngine);
window.oriWorker = new Promise((resolve, reject) => {
  worker.onmessage = () => resolve(worker);
  worker.onerror = reject;
});
// The page reports it.
window.oriWorker.catch(() => {});

const standIn = document.getElementById("stand-in");
const box = document.getElementById("address");
let isSubmitted = false;
box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  isSubmitted = true;
});
// It is that of the start page in Dutch.
standIn.querySelector("main").hidden = location.search !== "";

await start();
const hadFocus = document.activeElement === box;
standIn.remove();
const ownBox = document.getElementById("address");
if (ownBox && box.value !== "") {
  ownBox.value = box.value;
  ownBox.dispatchEvent(new Event("input", { bubbles: true }));
}
if (hadFocus) ownBox?.focus();
if (isSubmitted) ownBox?.form.requestSubmit();

if (new URLSearchParams(location.search).has("feed")) {
  await new Promise((resolve) => {
    addEventListener("ori-at-rest", resolve);
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}
// The desktop app has its files with it. Without a secure origin there is no service worker, and the site works online.
if (!("__TAURI_INTERNALS__" in window)) navigator.serviceWorker?.register("service-worker.js").catch(() => {});

/**
 * Answers `public/ori-worker-in-firefox.js`, whose messages are the only ones with a port.
 * @param {MessageEvent<string>} event
 */
function startForEngine(event) {
  const [port] = event.ports;
  if (!port) return;
  event.stopImmediatePropagation();
  const started = new Worker(event.data);
  port.onmessage = ({ data }) => (data === null ? started.terminate() : started.postMessage(data));
  started.onmessage = ({ data }) => port.postMessage(data, Array.isArray(data) ? data.filter(Boolean) : []);
  started.onerror = (error) => {
    error.preventDefault();
    port.postMessage(null);
  };
}
