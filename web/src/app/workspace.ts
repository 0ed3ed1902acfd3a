import { createStore } from "zustand/vanilla";
import { describeError } from "../document/errors";
import { EMPTY_GRAPH, STARTER, type Example } from "../examples";
import { download, type ExportFormat } from "../export/formats";
import { Draft, type DraftSource } from "../storage/draft";
import { describeStorageError, Library } from "../storage/library";
import { createPreferences, openDocumentId } from "../storage/preferences";
import type { Theme } from "../theme/colours";
import type { CoreClient } from "../worker/core-client";
import { readModelFile } from "../worker/file-client";

export interface Message {
  text: string;
  tone: "info" | "error";
}

export type DialogName = "examples" | "documents" | "target" | "shortcuts" | "share" | "embed";

interface WorkspaceState {
  /** Null only while the first document loads. */
  draft: Draft | null;
  /** Documents that were left before they were saved. They stay in memory until they are. */
  unsaved: readonly Draft[];
  opening: { name: string; share: number; cancel: () => void } | null;
  /** Stays until it is dismissed, or another document opens. */
  message: Message | null;
  dialog: DialogName | null;
}

/** The app's documents. Whatever is opened gets a document of its own, so nothing is ever overwritten. */
export class Workspace {
  readonly library = new Library();
  readonly preferences = createPreferences();
  readonly store = createStore<WorkspaceState>(() => ({
    draft: null,
    unsaved: [],
    opening: null,
    message: null,
    dialog: null,
  }));
  private stopFollowing: (() => void) | undefined;

  constructor(private readonly core: CoreClient) {}

  get state(): WorkspaceState {
    return this.store.getState();
  }

  /** Whether closing the page now would lose anything. */
  get atRisk(): boolean {
    return this.drafts.some((draft) => draft.atRisk);
  }

  private get drafts(): Draft[] {
    const { draft, unsaved } = this.state;
    return draft ? [draft, ...unsaved] : [...unsaved];
  }

  /** Opens this tab's last document, else the latest, else the starter. Does nothing once another is open. */
  async resume() {
    const records = await this.library.list().catch(() => []);
    const record = records.find(({ id }) => id === openDocumentId.get()) ?? records[0];
    let problem: string | undefined;
    const source =
      record && (await this.library.load(record.id).catch((error) => void (problem = describeStorageError(error))));
    if (this.state.draft) return;
    const { message } = this.state;
    if (source) this.open(source);
    else this.openExample(STARTER);
    this.store.setState({ message });
    if (problem) this.tell(`${record?.name} could not be opened: ${problem}.`, "error");
  }

  /** The new document enters the library with its first change, or at once after `touch()`. */
  open(source: DraftSource): Draft {
    const draft = new Draft(this.core, this.library, source);
    this.show(draft);
    return draft;
  }

  openEmpty() {
    this.open({ name: "Untitled", text: EMPTY_GRAPH });
  }

  openExample({ title, text, sizes }: Example) {
    this.open({ name: title, text, settings: { options: { set: sizes } } });
  }

  async openSaved(id: string) {
    const inMemory = this.drafts.find((draft) => draft.state.id === id);
    try {
      if (inMemory) this.show(inMemory);
      else this.open(await this.library.load(id));
    } catch (error) {
      this.tell(`That document could not be opened: ${describeStorageError(error)}.`, "error");
    }
  }

  /** Each file becomes a document; the last stays open. */
  async openFiles(files: readonly File[]) {
    this.state.opening?.cancel();
    const controller = new AbortController();
    const { signal } = controller;
    const cancel = () => controller.abort();
    const refusals: string[] = [];
    for (const file of files) {
      const { name } = file;
      const onProgress = (share: number) => this.store.setState({ opening: { name, share, cancel } });
      onProgress(0);
      try {
        const { text, aside, notes } = await readModelFile(file, { signal, onProgress });
        this.open({ name, text, aside }).touch();
        if (notes.length > 0) this.tell(notes.join(" "), "info");
      } catch (error) {
        if (signal.aborted) break;
        refusals.push(`${name} could not be opened. ${describeError(error)}`);
      }
    }
    if (refusals.length > 0) this.tell(refusals.join(" "), "error");
    if (this.state.opening?.cancel === cancel) this.store.setState({ opening: null });
  }

  async remove(id: string) {
    if (this.state.draft?.state.id === id) {
      this.openEmpty();
      this.store.setState({ dialog: "documents" });
    }
    const inMemory = this.state.unsaved.find((draft) => draft.state.id === id);
    if (inMemory) {
      this.release(inMemory);
      await inMemory.flush();
    }
    try {
      await this.library.remove(id);
    } catch (error) {
      this.tell(`That document could not be deleted: ${describeStorageError(error)}.`, "error");
    }
    // Deleting may have made room.
    await this.flush();
  }

  async export(format: ExportFormat, theme: Theme) {
    try {
      if (this.state.draft) await download(this.state.draft, format, theme);
    } catch (error) {
      this.tell(`The export failed: ${describeError(error).replace(/\.$/, "")}.`, "error");
    }
  }

  /** Saves everything now. Afterwards `atRisk` tells whether that worked. */
  async flush() {
    await Promise.all(this.drafts.map((draft) => draft.flush()));
    for (const draft of this.state.unsaved) if (!draft.atRisk) this.release(draft);
  }

  tell(text: string, tone: Message["tone"]) {
    this.store.setState({ message: { text, tone } });
  }

  showDialog(dialog: DialogName | null) {
    this.store.setState({ dialog });
  }

  private show(draft: Draft) {
    const unsaved = this.drafts.filter((other) => other !== draft);
    this.store.setState({ draft, unsaved, message: null, dialog: null });
    this.stopFollowing?.();
    this.stopFollowing = draft.store.subscribe(({ id }) => openDocumentId.set(id));
    openDocumentId.set(draft.state.id);
    void this.flush();
  }

  private release(draft: Draft) {
    draft.close();
    this.store.setState({ unsaved: this.state.unsaved.filter((other) => other !== draft) });
  }
}
