// Runs before the rest of the page is parsed, so that the core is unpacked while the interface is still starting.

const unpacker = new Worker(URL.createObjectURL(new Blob([UNPACKER_SCRIPT], { type: "text/javascript" })));

new MutationObserver((_, observer) => {
    const core = document.getElementById("core");
    if (!core?.nextSibling) return;
    observer.disconnect();
    unpacker.postMessage(core.textContent);
}).observe(document.documentElement, { childList: true, subtree: true });

globalThis.compiledCore = new Promise<WebAssembly.Module>((resolve, reject) => {
    unpacker.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => resolve(data);
    unpacker.onerror = event => reject(new Error(event.message));
}).finally(() => {
    performance.mark("ready");
    unpacker.terminate();
});
