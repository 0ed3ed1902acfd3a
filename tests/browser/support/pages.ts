/** Pages of the test's own that embed graphs, with the built site on a second port as if it were a CDN. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../../support/chromium.mjs";
import { serveFolder } from "./server.mjs";

/** Halves a height `H`. */
export const POOL = `func.func @main(%x: tensor<1x?x8x3xf32> {shapewright.shape = "1, H, 8, 3"}) -> tensor<1x?x4x3xf32> {
  %pool = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x8x3xf32>) -> tensor<1x?x4x3xf32>
  return %pool : tensor<1x?x4x3xf32>
}
`;

/** Has a constant that is large enough to be set aside. */
export const WEIGHTED = `func.func @main(%x: tensor<4096xi8>) -> tensor<4096xi8> {
  %w = "tosa.const"() {values = dense<"0x${"C0FFEE42".repeat(1024)}"> : tensor<4096xi8>} : () -> tensor<4096xi8>
  %masked = tosa.bitwise_and %x, %w : (tensor<4096xi8>, tensor<4096xi8>) -> tensor<4096xi8>
  return %masked : tensor<4096xi8>
}
`;

export const inline = (attributes = "", text = POOL) =>
  `<shapewright-graph ${attributes}><script type="text/mlir">${text}</script></shapewright-graph>`;

/** The policy that docs/embedding.md gives, with nothing else allowed but the page's own files. */
export const strictPolicy = (cdn: string) =>
  `default-src 'none'; script-src 'self' ${cdn} 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self' ${cdn}; style-src 'self'; img-src 'self'`;

/** Waits for a value's label to show a shape: with the symbols' values, if they have any. */
export function expectShape(graph: Pick<Locator, "locator">, name: string, shape: string) {
  const lines = graph
    .locator(`.sw-edge-label[data-value="${name}"]`)
    .first()
    .locator(".sw-shape-formula, .sw-shape-value");
  return expect.poll(async () => (await lines.allTextContents()).at(-1), { timeout: 60_000 }).toBe(shape);
}

export const textOf = (locator: Locator) => expect.poll(async () => (await locator.allTextContents()).join("\n"));

type Server = Awaited<ReturnType<typeof serveFolder>>;

type Files = Record<string, string | Buffer>;

/** Folders and servers that last for one test. */
export function useServers() {
  const servers: Server[] = [];
  const folders: string[] = [];

  afterEach(async () => {
    await Promise.all(servers.splice(0).map((server) => server.close()));
    await Promise.all(folders.splice(0).map((made) => rm(made, { recursive: true })));
  });

  async function folder(files: Files = {}) {
    const made = await mkdtemp(join(tmpdir(), "shapewright-"));
    folders.push(made);
    await Promise.all(Object.entries(files).map(([name, content]) => writeFile(join(made, name), content)));
    return made;
  }

  async function serve(...where: Parameters<typeof serveFolder>) {
    const server = await serveFolder(...where);
    servers.push(server);
    return server;
  }

  const serveSite = () => serve("dist/site", "/cdn/shapewright/", { "access-control-allow-origin": "*" });

  /** A page with this body under the strict policy. Its `violations` lists what the policy has blocked in it. */
  async function serveDocs(body: string, files: Files = {}) {
    const cdn = await serveSite();
    const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title><script src="watch.js"></script>
      <script type="module" src="${cdn.url}embed.js"></script><body>${body}`;
    const watch = `var violations = [];
      addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective + " " + event.blockedURI));`;
    const headers = { "content-security-policy": strictPolicy(new URL(cdn.url).origin) };
    return {
      cdn,
      docs: await serve(await folder({ "index.html": html, "watch.js": watch, ...files }), "/docs/", headers),
    };
  }

  const isServed = (url: string) => servers.some((server) => url.startsWith(`${new URL(server.url).origin}/`));

  return { folder, serve, serveSite, serveDocs, isServed };
}

/** Adds Chromium. A test fails if a page throws, or requests anything of a server that the test did not start. */
export function usePages() {
  const servers = useServers();
  const faults: string[] = [];
  let browser: Browser;

  beforeAll(async () => void (browser = await launchChromium()));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("request", (request) => {
      const url = request.url();
      if (!/^(data|blob):/.test(url) && !servers.isServed(url)) faults.push(url);
    });
    return context.newPage();
  }

  async function embedding(body: string, files?: Files, options?: BrowserContextOptions) {
    const { cdn, docs } = await servers.serveDocs(body, files);
    const page = await newPage(options);
    await page.goto(docs.url);
    const graphs = page.locator("shapewright-graph");
    return { page, cdn, docs, graphs, graph: graphs.first(), violations: () => page.evaluate(() => window.violations) };
  }

  return { ...servers, newPage, embedding };
}
