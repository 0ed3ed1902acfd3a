import { hostSessions } from "./host";
import type { Reply, Request } from "./protocol";

const reply = (message: Reply, transfer: Transferable[] = []) => postMessage(message, { transfer });
const serve = hostSessions(reply);

addEventListener("message", (event: MessageEvent<Request>) => serve(event.data));

// A worker that is killed sends no event, but it does release its locks.
if ("locks" in navigator) {
  const lock = `shapewright-worker-${crypto.randomUUID()}`;
  navigator.locks
    .request(lock, () => new Promise(() => reply({ kind: "alive", lock })))
    .catch(() => {
      // A sandboxed frame has no locks; the client's watchdog covers it.
    });
}
