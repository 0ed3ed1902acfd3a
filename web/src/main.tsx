import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import "./app/app.css";
import { Workspace } from "./app/workspace";
import { CoreClient } from "./worker/core-client";
import { startCoreWorker } from "./worker/start-worker";

const workspace = new Workspace(new CoreClient(startCoreWorker));
void workspace.resume();

createRoot(document.getElementById("app")!).render(
  <StrictMode>
    <App workspace={workspace} />
  </StrictMode>,
);
