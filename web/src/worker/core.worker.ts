/** Holds one core session for each open document. */
import { createSession } from "../../../wasm/src/session";
import type { Session, View } from "../../../wasm/src/session-types";
import { describeError } from "../document/errors";
import type { Reply, Request } from "./protocol";

const sessions = new Map<number, Session>();
let queue = Promise.resolve();

function reply(message: Reply, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

function buffersOf({ geometry }: View): Transferable[] {
  return Object.values(geometry ?? {}).flatMap((part) => (ArrayBuffer.isView(part) ? [part.buffer] : []));
}

async function serve({ id, document, method, args }: Request) {
  try {
    const session = sessions.get(document) ?? (await createSession());
    if (method === "dispose") sessions.delete(document);
    else sessions.set(document, session);
    const value = (session[method] as (...args: unknown[]) => unknown)(...args);
    reply({ kind: "answer", id, value }, method === "update" ? buffersOf(value as View) : []);
  } catch (error) {
    reply({ kind: "failure", message: describeError(error) });
  }
}

addEventListener("message", (event: MessageEvent<Request>) => {
  queue = queue.then(() => serve(event.data));
});

// A worker that is killed sends no event, but it does release its locks.
if ("locks" in navigator) {
  const lock = `shapewright-worker-${crypto.randomUUID()}`;
  navigator.locks
    .request(lock, () => new Promise(() => reply({ kind: "alive", lock })))
    .catch(() => {
      // A sandboxed frame has no locks; the client's watchdog covers it.
    });
}
