import type { DocumentEditor } from "../document/editor";
import type { DocumentModel } from "../document/model";
import type { Theme } from "../theme/colours";
import type { Panes } from "./attributes";
import type * as EditingParts from "./editing-parts";
import type * as TextParts from "./text-parts";

/** What one embed draws. */
export interface EmbedState {
  theme: Theme;
  panes: Panes;
  editable: boolean;
  name: string;
  editorUrl: string | null;
  /** Null while the source loads, and if it could not be. */
  model: DocumentModel | null;
  /** Counts the texts that the page has given, since each is framed afresh. */
  shown: number;
  failure: string | null;
  /** What is wrong with the page's attributes, or what went wrong short of a failure. */
  remarks: readonly string[];
  /** These are null until they are needed and have loaded. */
  editor: DocumentEditor | null;
  textParts: typeof TextParts | null;
  editingParts: typeof EditingParts | null;
}

export interface EmbedActions {
  showPanes(panes: Panes): void;
  openInEditor(): void;
  retry(): void;
}
