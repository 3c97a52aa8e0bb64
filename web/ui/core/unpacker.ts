// A worker that turns the page's packed text into the compiled core. Browsers unpack only gzip, which is half as large
// again as Brotli.

import { decompress, initSync } from "brotli-dec-wasm/web";
import decoder from "brotli-decoder";

/** The reverse of `asText` in bundle.js. */
function fromText(text: string) {
    const bytes = new Uint8Array(Math.floor((text.length * 7) / 8));
    for (let at = 0; at < bytes.length; at++) {
        const first = Math.floor((at * 8) / 7);
        bytes[at] = (((text.charCodeAt(first) & 127) << 7) | (text.charCodeAt(first + 1) & 127)) >> (6 - (at % 7));
    }
    return bytes;
}

initSync({ module: decoder });
self.onmessage = ({ data }: MessageEvent<string>) => {
    postMessage(new WebAssembly.Module(decompress(fromText(data)) as Uint8Array<ArrayBuffer>));
};
