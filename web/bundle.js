// Joins the interface, its worker and the core into one page. `web/build` runs it.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants as zlib } from "node:zlib";

import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const within = (/** @type {string} */ file) => path.join(root, file);

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants The values of the names that ui/constants.d.ts declares.
 */
async function bundle(entry, constants = {}) {
    const { outputFiles } = await build({
        entryPoints: [within(entry)],
        bundle: true,
        minify: true,
        write: false,
        charset: "utf8",
        target: ["chrome110", "firefox115", "safari16.4"],
        alias: {
            "sharik-core": within("target/web/bound/core.js"),
            "brotli-decoder": within("web/node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"),
        },
        loader: { ".wasm": "binary" },
        // The decoder names its own file only for a way of loading that is not used.
        logOverride: { "empty-import-meta": "silent" },
        define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    });
    return outputFiles.map(file => file.text).join("");
}

/** Six model-written students from the tests, and a seventh with work to look at: prose, and two copied parts. */
function sampleClass() {
    const file = (/** @type {string} */ name, from = name) => [
        name,
        readFileSync(within(`tests/corpus/${from}`), "utf8"),
    ];
    const students = ["s01", "s02", "s03", "s04", "s05", "s06"];
    return [
        ...students.flatMap(student =>
            readdirSync(within(`tests/corpus/${student}`)).map(name => file(`${student}/${name}`)),
        ),
        [
            "s07/part1.txt",
            "read(x, y, dir)\nменяем шарики местами и смотрим, есть ли три в ряд\nи так далее для всех направлений\n",
        ],
        file("s07/part2.py", "s01/part2.py"),
        file("s07/part3.py", "s01/part3.py"),
    ];
}

/**
 * Seven bits to a character, which is an eighth smaller than Base64. HTML would change three of the characters, so
 * they get their eighth bit set. ui/core/unpacker.ts reads it back.
 * @param {Uint8Array} bytes
 */
function asText(bytes) {
    const codes = Buffer.alloc(Math.ceil((bytes.length * 8) / 7));
    for (let at = 0; at < codes.length; at++) {
        const first = (at * 7) >> 3;
        const code = ((((bytes[first] ?? 0) << 8) | (bytes[first + 1] ?? 0)) >> (9 - ((at * 7) & 7))) & 127;
        codes[at] = "\0\r<".includes(String.fromCharCode(code)) ? code | 128 : code;
    }
    return codes.toString("latin1");
}

const digest = (/** @type {string | Buffer} */ bytes) => createHash("sha256").update(bytes).digest("base64");
const core = readFileSync(within("target/web/bound/core_bg.wasm"));
const loader = await bundle("web/ui/core/loader.ts", { UNPACKER_SCRIPT: await bundle("web/ui/core/unpacker.ts") });
const script = await bundle("web/ui/main.tsx", {
    WORKER_SCRIPT: await bundle("web/ui/core/worker.ts"),
    CORE_DIGEST: digest(core),
});
// The best packing takes a minute, which only a whole build spends.
const params = { [zlib.BROTLI_PARAM_QUALITY]: process.argv[2] ? 5 : 11, [zlib.BROTLI_PARAM_LGWIN]: 24 };
const policy = [
    "default-src 'none'",
    `script-src 'sha256-${digest(loader)}' 'sha256-${digest(script)}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
];
/** @type {Record<string, string>} */
const pieces = {
    policy: policy.join("; "),
    style: await bundle("web/ui/styles/main.css"),
    core: asText(brotliCompressSync(core, { params })),
    // With no `<`, nothing in the data can close its element.
    sample: JSON.stringify(sampleClass()).replaceAll("<", "\\u003c"),
    loader,
    script,
};
const page = readFileSync(within("web/page.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => pieces[name] ?? "");
mkdirSync(within("target/dist"), { recursive: true });
writeFileSync(within("target/dist/sharik.html"), page);
console.log(`target/dist/sharik.html: ${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB`);
