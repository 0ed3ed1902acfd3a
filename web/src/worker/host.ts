import { createSession } from "../../../wasm/src/session";
import type { Session, View } from "../../../wasm/src/session-types";
import { describeError } from "../document/errors";
import type { Reply, Request } from "./protocol";

function buffersOf({ geometry }: View): Transferable[] {
  return Object.values(geometry ?? {}).flatMap((part) => (ArrayBuffer.isView(part) ? [part.buffer] : []));
}

/** Holds one core session for each open document. Returns the function that takes requests, and answers in order. */
export function hostSessions(reply: (message: Reply, transfer?: Transferable[]) => void) {
  const sessions = new Map<number, Session>();
  let queue = Promise.resolve();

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

  return (request: Request) => {
    queue = queue.then(() => serve(request));
  };
}
