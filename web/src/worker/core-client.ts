import { describeError } from "../document/errors";
import type { Answer, Arguments, Method, Reply, Request } from "./protocol";

/** How long a worker with calls outstanding may stay silent before it counts as dead. */
const SILENCE_LIMIT_MS = 90_000;

export interface RemoteSession {
  /** Rejects if the worker is lost before it answers. */
  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>>;
  close(): void;
}

/** Shares one worker among any number of documents. The worker starts with the first call, and again after a loss. */
export class CoreClient {
  private worker: Worker | null = null;
  private nextId = 1;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private readonly pending = new Map<number, { resolve: (value: unknown) => void; reject: (error: Error) => void }>();
  private readonly lossHandlers = new Map<number, (reason: string) => void>();

  constructor(private readonly startWorker: () => Worker) {}

  /** `onLoss` is told when the session's state is gone and must be sent again. */
  open(onLoss: (reason: string) => void): RemoteSession {
    const document = this.nextId++;
    this.lossHandlers.set(document, onLoss);
    return {
      call: <M extends Method>(method: M, ...args: Arguments<M>) =>
        this.send(document, method, args) as Promise<Answer<M>>,
      close: () => {
        this.lossHandlers.delete(document);
        // If the worker is lost meanwhile, the session has gone with it.
        if (this.worker) this.send(document, "dispose", []).catch(() => undefined);
      },
    };
  }

  private send(document: number, method: Method, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const request: Request = { id: this.nextId++, document, method, args };
      this.pending.set(request.id, { resolve, reject });
      if (this.pending.size === 1) this.resetWatchdog();
      try {
        (this.worker ??= this.start()).postMessage(request);
      } catch (error) {
        this.lose(describeError(error));
      }
    });
  }

  private start(): Worker {
    const worker = this.startWorker();
    const lose = (reason: string) => {
      if (this.worker === worker) this.lose(reason);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      lose(event.message || "its script could not be loaded");
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.kind === "failure") {
        lose(data.message);
      } else if (data.kind === "alive") {
        void navigator.locks.request(data.lock, () => lose("the browser ended it"));
      } else {
        this.pending.get(data.id)?.resolve(data.value);
        this.pending.delete(data.id);
        this.resetWatchdog();
      }
    };
    return worker;
  }

  private resetWatchdog() {
    clearTimeout(this.watchdog);
    if (this.pending.size > 0) this.watchdog = setTimeout(() => this.lose("it stopped answering"), SILENCE_LIMIT_MS);
  }

  private lose(reason: string) {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.pending.values()) reject(new Error(reason));
    this.pending.clear();
    this.resetWatchdog();
    for (const onLoss of this.lossHandlers.values()) onLoss(reason);
  }
}
