/**
 * Serves one build from its own cache, and leaves every other request alone.
 *
 * Not Workbox's precache, which deletes the previous build's files on activation: a tab that has not taken the update
 * still needs them, to open or export a file.
 */
import type { Build, BuildFile } from "./build";

// The few names needed from the WebWorker library, which cannot share a TypeScript project with the DOM's.
interface WorkerEvent extends Event {
  request: Request;
  source: Page;
  data: unknown;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
interface Page {
  id: string;
  url: string;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(query: { includeUncontrolled: true }): Promise<Page[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
/** Written in by web/plugins/offline.ts. */
declare const BUILD: Build;

const { version, files } = BUILD;
const { scope } = self.registration;
// Caches belong to the whole origin, where there may be other copies of the app, and other sites.
const CACHE_PREFIX = `shapewright ${scope} `;
const CACHE = CACHE_PREFIX + version;
const paths = new Set(files.map(({ path }) => path));

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));

/** A file under assets/ is named after its content, so any build's copy of it will do. */
async function findAsset(path: string): Promise<Response | undefined> {
  for (const cacheName of await ownCaches()) {
    const response = await caches.match(scope + path, { cacheName });
    if (response) return response;
  }
}

async function download({ path, mentions }: BuildFile): Promise<Response> {
  const isAsset = path.startsWith("assets/");
  const kept = isAsset && (await findAsset(path));
  if (kept) return kept;
  const response = await fetch(scope + path, { cache: isAsset ? "default" : "reload" });
  const body = await response.blob();
  const text = mentions.length > 0 ? await body.text() : "";
  // While a site is being deployed, a name may answer with another build's file, or with the host's fallback page.
  const isFallback = body.type.startsWith("text/html") && !path.endsWith(".html");
  if (!response.ok || isFallback || !mentions.every((name) => text.includes(name))) {
    throw new Error(`${path} is not from build ${version}`);
  }
  // A new response, since a page cannot be served from one that was redirected.
  const headers = new Headers(response.headers);
  for (const header of ["content-encoding", "content-length", "vary"]) headers.delete(header);
  return new Response(body, { headers });
}

/** All or nothing: if it fails, the present build stays, and the browser tries again later. */
async function install() {
  const responses = await Promise.all(files.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ path }, index) => cache.put(scope + path, responses[index]!)));
}

/** Deletes the other builds, once no page but the one that has just opened is left to need them. */
async function prune(opened: string) {
  const others = (await ownCaches()).filter((name) => name !== CACHE);
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = self.registration;
  if (installing || waiting || pages.some(({ id, url }) => id !== opened && url.startsWith(scope))) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function answer(path: string, request: Request): Promise<Response> {
  const cached = paths.has(path) ? await caches.match(scope + path, { cacheName: CACHE }) : await findAsset(path);
  return cached ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));

// Claiming the page that installed it lets that page go offline without a reload.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data === "take-over") event.waitUntil(self.skipWaiting());
  if (event.data === "opened") event.waitUntil(prune(event.source.id));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const path = (origin + pathname).slice(scope.length) || "index.html";
  if (!paths.has(path) && !path.startsWith("assets/")) return;
  event.respondWith(answer(path, request));
});
