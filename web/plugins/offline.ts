import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { transformWithOxc, type Plugin } from "vite";
import type { Build } from "../src/pwa/build.ts";
import { inWeb } from "./paths.ts";

async function describeBuild(folder: string): Promise<Build> {
  const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.name !== "sw.js" && !/\.(d\.ts|map)$/.test(entry.name))
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"))
    .sort();
  const assets = paths.filter((file) => file.startsWith("assets/"));
  const hash = createHash("sha256");
  const files = [];
  for (const file of paths) {
    const content = await readFile(path.join(folder, file));
    hash.update(`${file} ${content.length}\n`).update(content);
    files.push({ path: file, mentions: assets.includes(file) ? [] : assets.filter((name) => content.includes(name)) });
  }
  return { version: hash.digest("hex").slice(0, 16), files };
}

/** Writes sw.js, which lists every other file of the site. It must come after the plugins that add files. */
export function offline(): Plugin {
  return {
    name: "shapewright:offline",
    apply: "build",
    writeBundle: {
      sequential: true,
      async handler({ dir = "" }) {
        const source = inWeb("src/pwa/service-worker.ts");
        const { code } = await transformWithOxc(await readFile(source, "utf8"), source);
        // A classic script, which every browser with service workers can run.
        const script = code.replace(/^export \{\s*\};?$/m, "");
        const build = JSON.stringify(await describeBuild(dir));
        await writeFile(path.join(dir, "sw.js"), `const BUILD = ${build};\n${script}`);
      },
    },
  };
}
