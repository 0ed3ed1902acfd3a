/** Starts the core's worker from the page's own origin. */
export function startCoreWorker(): Worker {
  return new Worker(new URL("./core.worker.ts", import.meta.url), { type: "module", name: "shapewright-core" });
}
