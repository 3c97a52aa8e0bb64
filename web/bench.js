// Times the built page beside the command and beside Pyodide, all in one run. It needs `npm install pyodide` somewhere:
//
//   SHARIK=target/release/sharik PYODIDE=…/node_modules/pyodide node web/bench.js

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { downloaded, folder, give, open, press, put, root, sharik } from "./tests/support.js";

const ROUNDS = 5;
/** Those that need no field. */
const WORKLOADS = ["calls", "distance", "letters", "objects", "queens", "sieve", "sorting", "words"];

const median = (/** @type {number[]} */ values) => values.toSorted((one, other) => one - other)[ROUNDS >> 1] ?? 0;

/** @param {() => unknown} action */
async function seconds(action) {
    const start = performance.now();
    await action();
    return (performance.now() - start) / 1000;
}

/** The median of each figure that a round gives. @param {() => Promise<number[]>} round */
async function measured(round) {
    /** @type {number[][]} */
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await round());
    return (rounds[0] ?? []).map((_, at) => median(rounds.map(figures => figures[at] ?? 0)).toFixed(2));
}

/** Playwright's own waiting looks only twice a second. @param {import("playwright-core").Page} page @param {string} text */
const shows = (page, text) =>
    page.waitForFunction(text => document.getElementById("app")?.textContent?.includes(text), text, { polling: 25 });

test("from opening the file to a program's result", async () => {
    const [ready, taken] = await measured(async () => {
        const page = await open("");
        await press(page, "Sample program");
        await press(page, "Run");
        await shows(page, "Popped: 14");
        const since = await page.evaluate(() => [
            performance.getEntriesByName("ready")[0]?.startTime ?? Number.NaN,
            performance.now(),
        ]);
        await page.close();
        return since.map(milliseconds => milliseconds / 1000);
    });
    console.log(`ready in ${ready} s; the sample opened and run in ${taken} s`);
});

for (const corpus of ["corpus", "corpus2"]) {
    test(`grading ${corpus}`, async () => {
        cpSync(path.join(root, "tests", corpus), path.join(folder, corpus), { recursive: true });
        const [inPage, ratio] = await measured(async () => {
            const page = await open("class");
            await give(page, "Choose a folder", path.join(folder, corpus));
            await press(page, "Grade");
            const ours = await seconds(() => shows(page, "Everything, as JSON"));
            const json = readFileSync(await downloaded(page, () => press(page, "Everything, as JSON")), "utf8");
            await page.close();
            return [ours, ours / (await seconds(() => assert.equal(sharik("grade", corpus, "--json"), json)))];
        });
        console.log(`${corpus}: ${inPage} s, ${ratio} times the command's time`);
    });
}

test("the interpreter", async () => {
    const [page, python] = [await open("lab"), await pyodide()];
    await press(page, "Sandbox");
    for (const name of WORKLOADS) {
        const file = path.join(root, `benches/workloads/${name}.py`);
        const text = readFileSync(file, "utf8");
        const [native, theirs] = await measured(async () => {
            await put(page, "print('ready')");
            await press(page, "Run");
            await page.locator(".output", { hasText: "ready" }).waitFor();
            await put(page, text);
            let printed = "";
            const command = await seconds(() => (printed = sharik("run", file).trim()));
            const ours = await seconds(async () => {
                await page.keyboard.press("Control+Enter");
                await page.waitForFunction(
                    text => document.querySelector(".output")?.textContent?.trim() === text,
                    printed,
                );
            });
            return [ours / command, ours / (await seconds(async () => assert.equal(await python(text), printed)))];
        });
        console.log(`${name}: ${native} of the command's time, ${theirs} of Pyodide's`);
    }
});

/** Gives a function that runs a program under Pyodide, in the same browser, and gives what it prints. */
async function pyodide() {
    const home = process.env.PYODIDE;
    assert.ok(home, "set PYODIDE to the folder of the npm package `pyodide`");
    const page = await open("");
    // Pyodide cannot load from `file://`, so its requests are answered here and never leave the browser.
    page.removeAllListeners("request");
    await page.route("http://localhost/**", route => {
        const name = new URL(route.request().url()).pathname;
        return route.fulfill(name === "/" ? { contentType: "text/html", body: "" } : { path: path.join(home, name) });
    });
    await page.goto("http://localhost/");
    const python = await page.evaluateHandle("import('/pyodide.mjs').then(module => module.loadPyodide())");
    return (/** @type {string} */ program) =>
        python.evaluate((python, program) => {
            /** @type {string[]} */
            const lines = [];
            const interpreter = /** @type {{ setStdout(to: object): void, runPython(text: string): void }} */ (python);
            interpreter.setStdout({ batched: (/** @type {string} */ line) => lines.push(line) });
            interpreter.runPython(program);
            return lines.join("\n").trim();
        }, program);
}
