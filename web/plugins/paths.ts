import { fileURLToPath } from "node:url";

/** A path from the `web` folder. */
export const inWeb = (relative: string) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
