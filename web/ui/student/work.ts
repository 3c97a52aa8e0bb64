// A student's programs, and the field that each is tried on.

import { helper } from "../core/client";
import type { Program } from "../core/types";
import { download, inFolder, textFile, type UserFile } from "../kit/files";
import { stored } from "../kit/storage";
import { partName, say } from "../kit/words";
import { ownTask } from "../task";

export interface Draft {
    /** It hints at the language. */
    extension: string;
    text: string;
    rows: string[];
    input: string;
    /** At the latest check, if the text has not changed since. */
    score: number | null;
}

/** A tab with no part: every command is unlocked, and nothing is judged. */
export const SANDBOX = 0;

/** The lab's own examples, top row first. */
export const EXAMPLES: Record<number, Pick<Draft, "rows" | "input">> = {
    1: { rows: ["4341", "1221", "2513", "3435"], input: "0 1 up" },
    2: { rows: ["3412", "3221", "3335", "4115"], input: "0 1" },
    3: { rows: ["4441", "1231", "2531", "5552"], input: "" },
    4: { rows: ["4341", "2122", "1213", "3135"], input: "" },
    5: { rows: ["43412", "12214", "15255", "34353", "13241"], input: "" },
};
export const FIRST_FIELD = ["2541352", "1312541", "4125123", "3451431", "1143215", "5231542", "2415213"];

const sampleProgram = () =>
    say(
        `# Pops every ball number 1, and counts them.
count = 0
for x from 0 to size_x - 1:
    for y from 0 to size_y - 1:
        if get(x, y) == 1:
            set(x, y, 0)
            count = count + 1
print("Popped:", count)
`,
        `# Лопает все шарики с номером 1 и считает их.
счёт = 0
для x от 0 до size_x - 1:
    для y от 0 до size_y - 1:
        если get(x, y) = 1:
            set(x, y, 0)
            счёт = счёт + 1
вывод("Лопнуло:", счёт)
`,
    );

// Each task keeps its own drafts, since all the pages on a computer share one store.
const drafts = stored<Record<number, Partial<Draft>>>(`drafts:${ownTask?.title ?? ""}`, {});
export const chosenPart = stored(`part:${ownTask?.title ?? ""}`, 1);
export const author = stored("author", "");

export function draftOf(part: number): Draft {
    const example = ownTask ? { rows: [], input: "" } : (EXAMPLES[part] ?? { rows: FIRST_FIELD, input: "" });
    return {
        extension: "txt",
        text: part === SANDBOX ? sampleProgram() : "",
        score: null,
        ...example,
        ...drafts.value[part],
    };
}

export function revise(part: number, change: Partial<Draft>) {
    const isNewProgram = "text" in change || "extension" in change;
    drafts.value = {
        ...drafts.value,
        [part]: { ...drafts.value[part], ...(isNewProgram && { score: null }), ...change },
    };
}

export function programOf(part: number): Program {
    const { extension, text } = draftOf(part);
    return { name: part === SANDBOX ? `sandbox.${extension}` : `part${part}.${extension}`, text };
}

export function handIn() {
    const programs = Object.keys(drafts.value)
        .map(Number)
        .filter(part => part !== SANDBOX)
        .map(programOf);
    return programs.filter(({ text }) => text.trim()).map(({ name, text }) => textFile(name, text));
}

export const hasWork = () => handIn().length > 0;

/** What the core needs to run one part: the task, and the other parts, whose functions it may call. */
export function filesFor(part: number) {
    const { name, text } = programOf(part);
    return [...(ownTask?.files ?? []), ...inFolder("work", [...handIn(), textFile(name, text)])];
}

export async function saveWork() {
    const name = author.value.replace(/[\\/:*?"<>|\p{C}]/gu, " ").replace(/^[\s.]+|[\s.]+$/g, "");
    download(`${name}.zip`, await helper.bytes("zip", {}, { files: inFolder(name, handIn()) }));
}

/** Each program goes to the part that `grade` would take it for, and one that names no part to the open tab. */
export async function openWork(files: UserFile[]) {
    const all = [...(ownTask?.files ?? []), ...inFolder("work", files)];
    const found = await helper.ask("programs", {}, { files: all });
    const placed = found.map(program => ({ ...program, part: program.part ?? chosenPart.value }));
    const lost = placed.filter(({ part, text }) => drafts.value[part]?.text?.trim() && draftOf(part).text !== text);
    const names = lost.map(({ part }) => (part === SANDBOX ? say("Sandbox", "Песочница") : partName(part))).join(", ");
    if (names && !confirm(say(`Replace what is written here? ${names}`, `Заменить то, что уже написано? ${names}`)))
        return;
    for (const { part, text, extension } of placed) revise(part, { text, extension });
    chosenPart.value = placed[0]?.part ?? chosenPart.value;
}
