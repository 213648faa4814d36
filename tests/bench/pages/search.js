// Times a search in the product, from the keystroke until the results are laid out.
window.timeSearch = (word) =>
  new Promise((resolve) => {
    const box = /** @type {HTMLInputElement} */ (document.querySelector("input[type=search]"));
    const count = () => parseInt(document.querySelector(".filter-summary strong")?.textContent.replace(",", "") ?? "");
    const [before, began] = [count(), performance.now()];
    const observer = new MutationObserver(() => {
      const first = document.querySelector(".items > li");
      if (count() > 0 && count() !== before && first?.textContent.toLowerCase().includes(word)) {
        first.getBoundingClientRect();
        observer.disconnect();
        resolve({ ms: performance.now() - began, found: count() });
      }
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    box.value = word;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
