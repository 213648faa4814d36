// Runs before a page's own scripts, and times it from navigation until its status says "Up to date".
window.syncTimings = new Promise((resolve) => {
  let longestTaskMs = 0;
  let longestFrameGapMs = 0;
  let lastFrame = performance.now();
  /** @type {number | undefined} */
  let totalMs;

  /** @param {PerformanceEntry[]} entries */
  const noteTasks = (entries) => {
    longestTaskMs = Math.max(longestTaskMs, ...entries.map((task) => task.duration));
  };
  const tasks = new PerformanceObserver((list) => noteTasks(list.getEntries()));
  tasks.observe({ type: "longtask", buffered: true });

  new MutationObserver(() => {
    const regions = [...document.querySelectorAll('[role="status"]')];
    if (regions.some((region) => region.textContent.includes("Up to date"))) totalMs ??= performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true });

  // Ends at the next frame, so that the task which wrote the status is counted too.
  requestAnimationFrame(function onFrame() {
    const now = performance.now();
    longestFrameGapMs = Math.max(longestFrameGapMs, now - lastFrame);
    lastFrame = now;
    noteTasks(tasks.takeRecords());
    if (totalMs === undefined) requestAnimationFrame(onFrame);
    else resolve({ totalMs, longestTaskMs, longestFrameGapMs });
  });
});
