/** The documents saved in this browser. */
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { SetAside } from "../../../wasm/src/import-types";
import type { DocumentSettings } from "../document/state";

const DATABASE = "shapewright";
const DATABASE_VERSION = 1;
const RECORD_VERSION = 1;

/** Small, so that listing documents reads none of their text. */
export interface DocumentRecord {
  version: number;
  id: string;
  name: string;
  updatedAt: number;
  /** Counts the saves that changed the text, by which a tab learns that another has written. */
  revision: number;
  length: number;
  settings: DocumentSettings;
}

export interface DocumentContent {
  name: string;
  text: string;
  settings: DocumentSettings;
  aside: SetAside | null;
}

/** A document as one tab last saw it in the library. Revision 0 has never been saved. */
export interface Saved {
  id: string;
  revision: number;
}

interface Schema extends DBSchema {
  documents: { key: string; value: DocumentRecord };
  texts: { key: string; value: string };
  asides: { key: string; value: SetAside };
}

const STORES = ["documents", "texts", "asides"] as const;

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

export class Library {
  private database: Promise<IDBPDatabase<Schema>> | null = null;

  /** The most recently changed come first. */
  async list(): Promise<DocumentRecord[]> {
    const records = await (await this.open()).getAll("documents");
    return records.sort((a, b) => b.updatedAt - a.updatedAt);
  }

  async load(id: string): Promise<DocumentContent & { saved: Saved }> {
    const { objectStore } = await this.begin("readonly");
    const [record, text, aside] = await Promise.all([
      objectStore("documents").get(id),
      objectStore("texts").get(id),
      objectStore("asides").get(id),
    ]);
    if (record && record.version > RECORD_VERSION) {
      throw new Error("a newer version of Shapewright saved it. Reload the page to update");
    }
    if (!record || text === undefined) throw new Error("it is no longer in this browser's storage");
    const { name, settings, revision } = record;
    return { name, settings, text, aside: aside ?? null, saved: { id, revision } };
  }

  /** Writes all or nothing. Returns null, having written nothing, if another tab has changed the text since `base`. */
  async save(base: Saved, content: DocumentContent, textChanged: boolean): Promise<Saved | null> {
    const { id } = base;
    const { objectStore, done } = await this.begin("readwrite");
    async function write() {
      const stored = await objectStore("documents").get(id);
      if (stored && stored.revision !== base.revision) return null;
      const { name, text, settings, aside } = content;
      const revision = base.revision + Number(textChanged || !stored);
      if (revision !== base.revision) await objectStore("texts").put(text, id);
      if (!stored && aside) await objectStore("asides").put(aside, id);
      const record = {
        version: RECORD_VERSION,
        id,
        name,
        updatedAt: Date.now(),
        revision,
        length: text.length,
        settings,
      };
      await objectStore("documents").put(record);
      return { id, revision };
    }
    // A full quota shows only when the transaction ends.
    return (await Promise.all([write(), done]))[0];
  }

  async remove(id: string): Promise<void> {
    const { objectStore, done } = await this.begin("readwrite");
    await Promise.all([...STORES.map((store) => objectStore(store).delete(id)), done]);
  }

  private async begin<Mode extends IDBTransactionMode>(mode: Mode) {
    const transaction = (await this.open()).transaction(STORES, mode);
    return { objectStore: transaction.objectStore.bind(transaction), done: transaction.done };
  }

  private async open(): Promise<IDBPDatabase<Schema>> {
    const forget = () => (this.database = null);
    try {
      return await (this.database ??= openDB<Schema>(DATABASE, DATABASE_VERSION, {
        upgrade(database) {
          database.createObjectStore("documents", { keyPath: "id" });
          database.createObjectStore("texts");
          database.createObjectStore("asides");
        },
        // A newer version in another tab wants to upgrade the database.
        blocking: (_from, _to, event) => {
          (event.target as IDBDatabase).close();
          forget();
        },
        terminated: forget,
      }));
    } catch (error) {
      forget();
      throw error;
    }
  }
}

/** The cause of a failed read or write, as the end of a sentence. */
export function describeStorageError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name === "QuotaExceededError") return "this browser's storage is full";
  if (error.name === "VersionError") return "a newer version of Shapewright has taken over the storage";
  if (error.name === "SecurityError" || !globalThis.indexedDB) return "this browser blocks storage for this site";
  return error.message.replace(/\.$/, "") || error.name;
}
