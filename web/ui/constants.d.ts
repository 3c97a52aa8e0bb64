// What bundle.js supplies.

declare const WORKER_SCRIPT: string;
declare const CORE_DIGEST: string;

/** The exports of web/src/lib.rs. */
declare module "sharik-core" {
    export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
    export function clear_files(): void;
    export function add_file(path: string, bytes: Uint8Array): void;
    export function answer(request: string): Uint8Array<ArrayBuffer>;
}

declare const UNPACKER_SCRIPT: string;

declare module "brotli-decoder" {
    const bytes: Uint8Array<ArrayBuffer>;
    export default bytes;
}

/** Set by core/loader.ts, which is a script of its own. */
declare var compiledCore: Promise<WebAssembly.Module>;
