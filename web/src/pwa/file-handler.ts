import type { Workspace } from "../app/workspace";
import { describeError } from "../document/errors";

declare global {
  interface Window {
    launchQueue?: { setConsumer(consumer: (launch: { files: readonly FileSystemFileHandle[] }) => void): void };
  }
}

/** Opens the files that the system hands to the installed app, as `file_handlers` in the manifest asks it to. */
export function openLaunchedFiles(workspace: Workspace) {
  window.launchQueue?.setConsumer(({ files }) => {
    if (files.length === 0) return;
    Promise.all(files.map((handle) => handle.getFile())).then(
      (opened) => workspace.openFiles(opened),
      (error) => workspace.tell(`The file could not be opened. ${describeError(error)}`, "error"),
    );
  });
}
