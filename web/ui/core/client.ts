// The page's side of a worker. Programs never run in the page itself, so it cannot freeze.

import type { UserFile } from "../kit/files";
import type { Downloads, Problem, Requests } from "./types";

export interface Letter {
    module: WebAssembly.Module;
    request: string;
    /** Replace the files that the worker has. */
    files: UserFile[] | undefined;
}

export type Reply = { bytes: Uint8Array<ArrayBuffer> } | { refusal: string } | { crash: string } | { done: number };

/** The core could not do what was asked, and says why. */
export class Refusal extends Error {
    constructor(readonly problem: Problem) {
        super(problem.message.en);
    }
}

export class Crash extends Error {}

export class Stopped extends Error {}

interface Extras {
    /** What the request's paths name. A worker is sent the same array only once. */
    files?: UserFile[];
    onProgress?: (done: number) => void;
}

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** One worker, started when it is first needed and again after a crash or a stop. Requests wait their turn. */
export class Core {
    private worker: Worker | undefined;
    private files: UserFile[] | undefined;
    private queue: Promise<unknown> = compiledCore;
    private stops = 0;
    private abandon: ((reason: Error) => void) | undefined;

    async ask<Kind extends keyof Requests>(kind: Kind, request: Parameters<Requests[Kind]>[0], extras: Extras = {}) {
        const bytes = await this.enqueue({ [kind]: request }, extras);
        return JSON.parse(new TextDecoder().decode(bytes)) as ReturnType<Requests[Kind]>;
    }

    bytes<Kind extends keyof Downloads>(kind: Kind, request: Downloads[Kind], extras: Extras = {}) {
        return this.enqueue({ [kind]: request }, extras);
    }

    /** Every request that has not been answered fails with `Stopped`. */
    stop() {
        this.stops++;
        if (!this.abandon) return;
        this.abandon(new Stopped());
        this.discard();
    }

    private discard() {
        this.worker?.terminate();
        this.worker = this.files = undefined;
    }

    private enqueue(request: object, extras: Extras) {
        const stops = this.stops;
        const answered = this.queue.then(async () => {
            const module = await compiledCore;
            if (stops !== this.stops) throw new Stopped();
            return this.send(module, JSON.stringify(request), extras);
        });
        this.queue = answered.catch(() => {});
        return answered;
    }

    private send(module: WebAssembly.Module, request: string, { files, onProgress }: Extras) {
        this.worker ??= new Worker(script);
        const worker = this.worker;
        worker.postMessage({ module, request, files: files === this.files ? undefined : files } satisfies Letter);
        this.files = files ?? this.files;
        const answered = new Promise<Uint8Array<ArrayBuffer>>((resolve, reject) => {
            const crash = (cause: string) => {
                this.discard();
                reject(new Crash(cause));
            };
            this.abandon = reject;
            worker.onerror = event => crash(event.message);
            worker.onmessage = ({ data }: MessageEvent<Reply>) => {
                if ("done" in data) onProgress?.(data.done);
                else if ("bytes" in data) resolve(data.bytes);
                else if ("refusal" in data) reject(new Refusal(JSON.parse(data.refusal)));
                else crash(data.crash);
            };
        });
        return answered.finally(() => {
            this.abandon = undefined;
        });
    }
}

/** For answers that come at once, such as a file's errors. It never runs a user's program. */
export const helper = new Core();
