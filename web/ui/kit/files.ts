// Files in and out of the page.

export interface UserFile {
    /** With forward slashes. */
    path: string;
    bytes: Uint8Array<ArrayBuffer>;
}

export function textFile(path: string, text: string): UserFile {
    return { path, bytes: new TextEncoder().encode(text) };
}

export function inFolder(folder: string, files: UserFile[]) {
    return files.map(file => ({ ...file, path: `${folder}/${file.path}` }));
}

async function read(file: File, path: string): Promise<UserFile> {
    return { path, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Opens the browser's dialog. If that is cancelled, the promise never settles. */
export function choose(what: "file" | "files" | "folder") {
    const input = document.createElement("input");
    Object.assign(input, { type: "file", multiple: what === "files", webkitdirectory: what === "folder" });
    input.click();
    return new Promise<UserFile[]>(resolve => {
        input.onchange = () => {
            resolve(
                Promise.all(Array.from(input.files ?? [], file => read(file, file.webkitRelativePath || file.name))),
            );
        };
    });
}

async function walk(entry: FileSystemEntry): Promise<UserFile[]> {
    if (entry.isFile) {
        const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        return [await read(file, entry.fullPath.slice(1))];
    }
    const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as UserFile[]];
    // A folder gives its entries a hundred at a time.
    for (;;) {
        const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
        if (entries.length === 0) return files;
        files.push(...(await Promise.all(entries.map(walk))).flat());
    }
}

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;
/** Only Chromium has this, and from `file://` it refuses to list an entry. */
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> };

async function walkHandle(handle: Handle, path = handle.name): Promise<UserFile[]> {
    if (handle.kind === "file") return [await read(await handle.getFile(), path)];
    const files: UserFile[] = [];
    for await (const child of handle.values()) files.push(...(await walkHandle(child, `${path}/${child.name}`)));
    return files;
}

export async function dropped(transfer: DataTransfer) {
    const taken = Array.from(transfer.items, async (item: DroppedItem) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        if (!entry?.isDirectory) return file ? [await read(file, file.name)] : [];
        return item.getAsFileSystemHandle ? walkHandle(await item.getAsFileSystemHandle()) : walk(entry);
    });
    return (await Promise.all(taken)).flat();
}

export function download(name: string, contents: BlobPart) {
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
