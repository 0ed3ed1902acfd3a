import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import "./app/app.css";
import { Workspace } from "./app/workspace";
import { openLaunchedFiles } from "./pwa/file-handler";
import { workOffline } from "./pwa/updates";
import { followLinks } from "./share/open-link";
import { CoreClient } from "./worker/core-client";
import { startCoreWorker } from "./worker/start-worker";

const workspace = new Workspace(new CoreClient(startCoreWorker));
void followLinks(workspace).then(() => workspace.resume());
openLaunchedFiles(workspace);
void workOffline();

createRoot(document.getElementById("app")!).render(
  <StrictMode>
    <App workspace={workspace} />
  </StrictMode>,
);
