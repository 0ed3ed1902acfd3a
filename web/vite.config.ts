import react from "@vitejs/plugin-react";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { embed } from "./plugins/embed.ts";
import { offline } from "./plugins/offline.ts";
import { reference } from "./plugins/reference.ts";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("."),
  // Relative, so that the site works under any path.
  base: "./",
  cacheDir: path("../node_modules/.vite"),
  plugins: [react(), reference(), embed(), offline()],
  worker: { format: "es" },
  server: { fs: { allow: [path("..")] } },
  build: {
    outDir: path("../dist/site"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 1200,
    // React Flow's "use no memo" directives are for a compiler that has already run.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
