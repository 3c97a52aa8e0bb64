import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

import { attempt } from "./failure";
import { dropped, type UserFile } from "./files";

interface Props {
    class: string;
    onFiles: (files: UserFile[]) => Promise<unknown>;
    children: ComponentChildren;
}

/** A screen that takes files and folders dropped anywhere on it, its editor included. */
export function Drop({ class: name, onFiles, children }: Props) {
    const isOver = useSignal(false);
    const hover = (event: DragEvent) => {
        isOver.value = event.type === "dragover" && (event.dataTransfer?.types.includes("Files") ?? false);
        if (isOver.value) event.preventDefault();
    };
    const drop = (event: DragEvent) => {
        const transfer = event.dataTransfer;
        isOver.value = false;
        if (!transfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        attempt(async () => onFiles(await dropped(transfer)));
    };
    return (
        <main class={name} data-over={isOver.value} onDragOver={hover} onDragLeave={hover} onDropCapture={drop}>
            {children}
        </main>
    );
}
