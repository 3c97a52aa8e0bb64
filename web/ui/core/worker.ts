// Runs the core. It gets the compiled module first, and then one request at a time.

import start, { add_file, answer, clear_files } from "sharik-core";

import type { Letter, Reply } from "./client";

const reply = (message: Reply) => postMessage(message);
let started: Promise<unknown> | undefined;

Object.assign(globalThis, { reportProgress: (done: number) => reply({ done }) });

self.onmessage = async ({ data }: MessageEvent<Letter>) => {
    try {
        started ??= start({ module_or_path: data.module });
        await started;
        if (data.files) clear_files();
        for (const file of data.files ?? []) add_file(file.path, file.bytes);
        reply({ bytes: answer(data.request) });
    } catch (error) {
        // The core throws its refusals as JSON. Anything else is a trap, after which its memory cannot be trusted.
        reply(typeof error === "string" ? { refusal: error } : { crash: String(error) });
    }
};
