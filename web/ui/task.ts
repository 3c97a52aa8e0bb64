// A copy of this page for students, which may carry a teacher's own task.

import { inFolder, textFile, type UserFile } from "./kit/files";

export interface CarriedTask {
    title: string;
    files: [path: string, text: string][];
}

/** Where the core looks for a teacher's own task. No dropped folder has such a name. */
const TASK_FOLDER = ":task";

// Taken before anything is drawn, so that a copy holds nothing of this visit.
const blank = document.documentElement.cloneNode(true) as HTMLElement;
const handout: { task: CarriedTask | null } | null = JSON.parse(
    document.getElementById("handout")?.textContent ?? "null",
);

export const isForStudents = handout !== null;

/** The files of one folder, or one zip. */
export function asTask(files: UserFile[]) {
    return inFolder(TASK_FOLDER, files);
}

/** Absent in a page for the match-3 lab. */
export const ownTask = handout?.task && {
    title: handout.task.title,
    files: asTask(handout.task.files.map(([path, text]) => textFile(`task/${path}`, text))),
};

/** The sample class is left out, because it holds solutions. */
export function pageForStudents(task: CarriedTask | null) {
    const page = blank.cloneNode(true) as HTMLElement;
    // With no `<`, nothing in the data can close its element.
    (page.querySelector("#handout") as Element).textContent = JSON.stringify({ task }).replaceAll("<", "\\u003c");
    page.querySelector("#sample")?.remove();
    return `<!doctype html>\n${page.outerHTML}`;
}
