// The hand-ins, grading them, and the teacher's decisions.

import { batch, computed, signal } from "@preact/signals";

import { Core, Crash } from "../core/client";
import type { Decision, Decisions, Lang, Ownership, Pile, Report } from "../core/types";
import { download, textFile, type UserFile } from "../kit/files";
import { stored, storedBulk } from "../kit/storage";
import { lang, say } from "../kit/words";
import { asTask } from "../task";
import { config, isTaskRead, judgingConfig, roster, taskFiles } from "./settings";

const MOST_WORKERS = 4;
const REHEARSED = 6;
const NO_DECISIONS: Decisions = { decision: [], file: [] };

type Paper = Uint8Array<ArrayBuffer>;

/** Plans, adds up and writes reports. It runs no program. */
export const office = new Core();
const markers = Array.from({ length: Math.min(MOST_WORKERS, navigator.hardwareConcurrency) }, () => new Core());

/** The stamp changes with the files or the task, so that papers from another tab's pile are never taken for these. */
const [stock, areHandInsRead] = storedBulk("hand-ins", { stamp: 0, files: [] as UserFile[] });
const handIns = computed(() => stock.value.files);
/** With the `basis` that they were marked on. */
const [marked, arePapersRead] = storedBulk<{ basis: string; papers: Paper[] } | null>("papers", null);
export const isRead = Promise.all([areHandInsRead, arePapersRead, isTaskRead]);
export const decisions = stored("decisions", NO_DECISIONS);
export const progress = signal<{ done: number; all: number } | undefined>(undefined);
export const tab = signal<"files" | "marks" | "review" | "copies" | "settings">("marks");

export const hasFiles = computed(() => handIns.value.length > 0);
export const files = computed(() => [...handIns.value, ...asTask(taskFiles.value)]);
const owners = computed(() => decisions.value.file);
const paths = computed(() => [...new Set(handIns.value.map(file => file.path.split("/")[0] as string))].sort());
export const pile = computed<Pile>(() => ({
    paths: paths.value,
    config: config.value,
    roster: roster.value,
    owners: owners.value,
}));
/** The pile without what only adds scores up. */
export const judgedPile = computed<Pile>(() => ({
    paths: paths.value,
    config: judgingConfig.value,
    roster: roster.value,
    owners: owners.value,
}));

// Papers made by another version of the page are not trusted.
const basis = computed(() => JSON.stringify([CORE_DIGEST, stock.value.stamp, judgedPile.value]));
const papers = computed(() => (marked.value?.basis === basis.value ? marked.value.papers : undefined));

function withPapers(papers: Paper[]) {
    return [...files.value, ...papers.map((bytes, student) => ({ path: `:papers/${student}`, bytes }))];
}

/** Absent until the pile, as it stands, has been graded. */
export const gradedFiles = computed(() => papers.value && withPapers(papers.value));

/** A worker that crashes says at which stage, and the student is marked again without that one. */
async function markOne(marker: Core, request: { pile: Pile; student: number; replays: Lang[] }, files: UserFile[]) {
    const broken: number[] = [];
    for (;;) {
        let stage: number | undefined;
        const onProgress = (reached: number) => {
            stage = reached;
        };
        try {
            return await marker.bytes("mark", { ...request, broken }, { files, onProgress });
        } catch (error) {
            if (!(error instanceof Crash) || stage === undefined || broken.includes(stage)) throw error;
            broken.push(stage);
        }
    }
}

function sampleFiles() {
    const sample: [string, string][] = JSON.parse(document.getElementById("sample")?.textContent ?? "[]");
    return sample.map(([path, text]) => textFile(`sample/${path}`, text));
}

/** A browser runs code slowly until it has run it for a while, so an idle worker marks some of the sample class. */
async function rehearse(marker: Core) {
    const files = sampleFiles();
    const pile = { paths: ["sample"], config: judgingConfig.value, roster: "", owners: [] };
    for (let student = 0; student < REHEARSED && !progress.value && taskFiles.value.length === 0; student++) {
        await marker.bytes("mark", { pile, student, replays: [], broken: [] }, { files });
    }
}

let isRehearsed = false;

/** Has the workers make the cases while the teacher is still choosing files. Grading reports what is wrong with a config. */
export async function prepare() {
    await isRead;
    const warm = (core: Core, config: string) => core.ask("task", { config }, { files: files.value });
    await Promise.allSettled([...markers.map(marker => warm(marker, judgingConfig.value)), warm(office, config.value)]);
    if (isRehearsed || papers.value) return;
    isRehearsed = true;
    void Promise.allSettled(markers.map(rehearse));
}

let latestRun = {};

export function cancel() {
    latestRun = {};
    if (progress.value) for (const marker of markers) marker.stop();
    progress.value = undefined;
}

/** Nothing if it was cancelled. */
async function markAll(replays: Lang[]) {
    cancel();
    const [run, pile, all] = [latestRun, judgedPile.value, files.value];
    progress.value = { done: 0, all: 0 };
    try {
        const { length } = (await office.ask("plan", { pile, lang: lang.value }, { files: all })).students;
        const [papers, waiting] = [[] as Paper[], Array(length).keys()];
        const work = async (marker: Core) => {
            for (const student of waiting) {
                if (run !== latestRun) return;
                progress.value = { done: Object.keys(papers).length, all: length };
                papers[student] = await markOne(marker, { pile, student, replays }, all);
            }
        };
        await Promise.all(markers.map(work));
        return run === latestRun ? papers : undefined;
    } finally {
        if (run === latestRun) cancel();
    }
}

export async function grade() {
    const begunOn = basis.value;
    const papers = await markAll([]);
    if (!papers) return;
    marked.value = { basis: begunOn, papers };
    if (tab.value === "files") tab.value = "marks";
}

function replaceFiles(files: UserFile[], alongside: () => void) {
    cancel();
    batch(() => {
        marked.value = null;
        stock.value = { stamp: Math.random(), files };
        alongside();
    });
}

/** A late hand-in joins the pile, and the decisions stay. A file replaces the one with its path. */
export async function addFiles(added: UserFile[]) {
    await isRead;
    const fresh = new Set(added.map(file => file.path));
    const before = paths.value;
    replaceFiles([...handIns.value.filter(file => !fresh.has(file.path)), ...added], () => {
        // A correction names its file from within a lone folder or zip, but from outside one of several.
        if (before.length === 1 && paths.value.length > 1) {
            const moved = (owner: Ownership) =>
                owner.path === before[0] ? owner : { ...owner, path: `${before[0]}/${owner.path}` };
            decisions.value = { ...decisions.value, file: owners.value.map(moved) };
        }
        tab.value = "files";
    });
}

export function setTask(files: UserFile[]) {
    replaceFiles(handIns.value, () => {
        taskFiles.value = files;
    });
}

/** Gives whether the teacher agreed. */
export function startAfresh() {
    const question = say(
        "Remove this class and your decisions on it from the page?",
        "Убрать со страницы этот класс и ваши решения по нему?",
    );
    if (hasFiles.value && !confirm(question)) return false;
    if (hasFiles.value) roster.value = "";
    replaceFiles([], () => {
        decisions.value = NO_DECISIONS;
    });
    return true;
}

export async function openSampleClass() {
    await isRead;
    if (
        taskFiles.value.length > 0 &&
        !confirm(
            say(
                "The sample class solves the match-3 lab. Remove your own task?",
                "Пример класса решает «Три в ряд». Убрать вашу задачу?",
            ),
        )
    )
        return;
    if (!startAfresh()) return;
    setTask([]);
    await addFiles(sampleFiles());
    await grade();
}

export function place(path: string, owner: Omit<Ownership, "path"> | null) {
    const others = decisions.value.file.filter(file => file.path !== path);
    decisions.value = { ...decisions.value, file: owner ? [...others, { path, ...owner }] : others };
}

/** Takes out the decisions at some places, and adds another. */
export function decide(replaced: (number | null)[], added?: Decision) {
    const kept = decisions.value.decision.filter((_, index) => !replaced.includes(index));
    decisions.value = { ...decisions.value, decision: added ? [...kept, added] : kept };
}

export async function loadDecisions(files: UserFile[]) {
    const loaded = await office.ask("decisions", { path: files[0]?.path ?? "" }, { files });
    const hasOwn = decisions.value.decision.length + decisions.value.file.length > 0;
    if (
        hasOwn &&
        !confirm(
            say(
                "Replace the decisions made here with those in the file?",
                "Заменить принятые здесь решения решениями из файла?",
            ),
        )
    )
        return;
    decisions.value = { ...NO_DECISIONS, ...loaded };
}

export async function saveReport(report: Report, name: string) {
    // Only the pages need each failure recorded step by step, so that is left until they are asked for.
    const used = report === "pages" ? await markAll([lang.value]) : papers.value;
    if (!used) return;
    const request = { pile: pile.value, decisions: decisions.value, report, lang: lang.value };
    download(name, await office.bytes("report", request, { files: withPapers(used) }));
}

/** Gives the warnings, such as of a student who is not in the worksheet. */
export async function fillWorksheet(empty: UserFile) {
    const path = `:worksheet/${empty.path}`;
    const files = [...(gradedFiles.value ?? []), { ...empty, path }];
    const request = { pile: pile.value, decisions: decisions.value, path, lang: lang.value };
    const { text, warnings } = await office.ask("worksheet", request, { files });
    download(empty.path, text);
    return warnings;
}
