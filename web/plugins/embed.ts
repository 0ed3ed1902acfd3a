import react from "@vitejs/plugin-react";
import { build, type Plugin } from "vite";
import { inWeb } from "./paths.ts";

const ENTRY = "src/embed/index.ts";

/**
 * Adds embed.js and its parts to the site. They have a build of their own, so that they carry nothing of the app's
 * and name their files in ways that another bundler can follow. The wasm has the same name in both, and is shared.
 */
export function embed(): Plugin {
  return {
    name: "shapewright:embed",
    config: () => ({
      build: { rolldownOptions: { input: ["index.html", "embed.html", "operators.html"].map(inWeb) } },
    }),
    configureServer(server) {
      server.middlewares.use("/embed.js", (_request, response) => {
        response.setHeader("content-type", "text/javascript");
        response.end(`export * from "./${ENTRY}";`);
      });
    },
    writeBundle: {
      sequential: true,
      async handler({ dir }) {
        const { logLevel } = this.environment.config;
        const { chunkSizeWarningLimit } = this.environment.config.build;
        await build({
          configFile: false,
          root: inWeb("."),
          base: "./",
          publicDir: false,
          logLevel,
          plugins: [react()],
          worker: { format: "iife" },
          build: {
            outDir: dir,
            emptyOutDir: false,
            modulePreload: false,
            chunkSizeWarningLimit,
            rolldownOptions: {
              input: inWeb(ENTRY),
              preserveEntrySignatures: "exports-only",
              checks: { moduleLevelDirective: false },
              output: { entryFileNames: "embed.js", chunkFileNames: "assets/embed-[name]-[hash].js" },
            },
          },
        });
      },
    },
  };
}
