import type { CatalogueEntry } from "../../../wasm/src/session-types";
import type { PickerGroup } from "./Picker";

const squeeze = (text: string) => text.toLowerCase().replace(/[\s_-]/g, "");

/** Lower is better; Infinity is no match. `max pool` and `maxpool` both find `max_pool2d`. */
function rank(entry: CatalogueEntry, query: string): number {
  const [title, wanted] = [squeeze(entry.title), squeeze(query)];
  const prose = `${entry.familyTitle} ${entry.help}`.toLowerCase();
  if (title === wanted || squeeze(entry.op) === wanted) return 0;
  const place = [
    title.startsWith(wanted),
    squeeze(entry.op).includes(wanted),
    query
      .toLowerCase()
      .split(/\s+/)
      .every((word) => prose.includes(word)),
  ].indexOf(true);
  return place < 0 ? Infinity : 1 + 2 * place + Number(!entry.fits);
}

/** The catalogue by family, or with a query, its matches with the best first. */
export function groupCatalogue(catalogue: readonly CatalogueEntry[], query: string): PickerGroup<CatalogueEntry>[] {
  const wanted = query.trim();
  if (wanted === "") {
    const titles = new Set(catalogue.map((entry) => entry.familyTitle));
    return [...titles].map((title) => ({ title, items: catalogue.filter((entry) => entry.familyTitle === title) }));
  }
  const matches = catalogue.filter((entry) => rank(entry, wanted) < Infinity);
  return [{ title: "Matches", items: matches.sort((a, b) => rank(a, wanted) - rank(b, wanted)) }];
}
