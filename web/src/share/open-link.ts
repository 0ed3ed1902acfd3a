import type { Workspace } from "../app/workspace";
import { describeError } from "../document/errors";
import type { Draft } from "../storage/draft";
import { isShareLink } from "./fragment";
import { decodeLink } from "./link";
import { describeLeftOut, restoreSelection } from "./shared-document";

/** The address keeps the link, so that a reload shows it again, until it no longer describes what is open. */
function dropLinkWhenOutgrown(workspace: Workspace, draft: Draft, fragment: string) {
  const check = () => {
    if (workspace.state.draft === draft && draft.state.status === "untouched") return;
    for (const stop of subscriptions) stop();
    if (location.hash === fragment) history.replaceState(null, "", location.pathname + location.search);
  };
  const subscriptions = [workspace.store.subscribe(check), draft.store.subscribe(check)];
}

async function openLink(workspace: Workspace) {
  const fragment = location.hash;
  if (!isShareLink(fragment)) return;
  try {
    const { selection, ...source } = await decodeLink(fragment);
    if (location.hash !== fragment) return;
    const draft = workspace.open(source);
    const leftOut = describeLeftOut(source.text);
    if (leftOut) workspace.tell(leftOut, "info");
    dropLinkWhenOutgrown(workspace, draft, fragment);
    void restoreSelection(draft.model, selection);
  } catch (error) {
    workspace.tell(describeError(error), "error");
  }
}

/** Opens the link in the address, now and whenever it changes, each as a new document. */
export function followLinks(workspace: Workspace): Promise<void> {
  addEventListener("hashchange", () => void openLink(workspace));
  return openLink(workspace);
}
