// Drives the pages that `sharik` writes in headless Chromium. SHARIK names the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(path.join(tmpdir(), "sharik-browser-"));
const onPath = (process.env.PATH ?? "").split(path.delimiter).map(directory => path.join(directory, "chromium"));
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(file => existsSync(file)),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
/** @type {string[]} Script errors, and requests for anything but a file. */
const faults = [];

after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

/** @param {string[]} words */
function sharik(...words) {
    const done = spawnSync(process.env.SHARIK ?? path.join(root, "target/debug/sharik"), words, { cwd: folder });
    assert.ok(done.status === 0 || done.status === 1, String(done.error ?? done.stderr));
}

/** @param {string} file */
async function open(file) {
    const page = await browser.newPage();
    page.on("pageerror", error => faults.push(error.message));
    page.on("request", request => /^(file|about):/.test(request.url()) || faults.push(request.url()));
    await page.goto(pathToFileURL(path.join(folder, file)).href);
    return page;
}

/** @param {string} program */
function replay(program, lang = "en") {
    writeFileSync(path.join(folder, "program.py"), program);
    sharik("--lang", lang, "run", "program.py", "--rows", "124/333", "--replay", "replay.html");
    return open("replay.html");
}

/**
 * @param {Page} page
 * @param {string} selector
 */
async function text(page, selector) {
    return (await page.locator(selector).allTextContents()).join("|");
}

/** @param {Page} page */
async function balls(page) {
    return (await text(page, "#field td")).replaceAll("|", "");
}

const PROGRAM = `def drop(x):
    ball = get(x, 1)
    set(x, 0, ball)
    set(x, 1, 0)

popped = pop(0, 0)
drop(0)
move(1, 1, "down")
print("popped", popped)
`;

test("keys step through the source, the field, the variables and the calls", async () => {
    const page = await replay(PROGRAM);
    assert.equal(await text(page, "#source .marked"), "popped = pop(0, 0)");
    assert.equal(await balls(page), "124333");
    await page.keyboard.press("ArrowRight");
    assert.equal(await text(page, "#field .pop"), "0|0|0");
    assert.equal(await text(page, "#variables .changed"), "popped3");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    assert.equal(await text(page, "#field .read"), "1");
    assert.equal(await text(page, "#variables tr"), "popped3|x0|ball1");
    assert.equal(await text(page, "#calls tr"), "dropline 3|the main programline 7");
    await page.keyboard.press("End");
    assert.equal(await text(page, "#output"), "popped 3\n");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await text(page, "#output"), "");
    await page.keyboard.press("Home");
    assert.equal(await balls(page), "124333");
});

test("the next change of the field shows pops, falls and writes", async () => {
    const page = await replay(PROGRAM);
    for (const [field, kind] of [["124000", "pop"], ["124100", "fall"], ["024100", "write"], ["004120", "fall"]]) {
        await page.getByRole("button", { name: "Next change of the field" }).click();
        assert.equal(await balls(page), field);
        assert.ok(await page.locator(`#field .${kind}`).count(), kind);
    }
    assert.ok(await page.locator("#next-change").isDisabled());
    await page.keyboard.press("p");
    assert.equal(await balls(page), "024100");
});

test("it plays to the end, in Russian too", async () => {
    const page = await replay(PROGRAM, "ru");
    await page.getByRole("button", { name: "Пуск" }).click();
    await page.locator("#ending").waitFor();
    assert.equal(await text(page, "#position, #play"), "Пуск|Конец");
});

test("the slider reaches any of 200,000 steps, and playing can pause", async () => {
    const page = await replay("for i in range(100000):\n    set(0, 0, i % 5 + 1)\n");
    for (const turn of [99999, 250, 51234]) {
        await page.locator("#slider").fill(String(2 * turn + 2));
        assert.equal(await text(page, "#variables td"), String(turn));
        assert.equal(await balls(page), `124${(turn % 5) + 1}33`);
    }
    await page.locator("#play").click();
    assert.equal(await text(page, "#play"), "Pause");
    await page.keyboard.press("Space");
    assert.equal(await text(page, "#play"), "Play");
    const position = await text(page, "#position");
    await page.waitForTimeout(450);
    assert.equal(await text(page, "#position"), position);
});

test("a program's text stays text", async () => {
    const markup = "</script><img src=x onerror=alert(1)>";
    const page = await replay(`tag = "${markup}"\nprint(tag)\nraise ValueError(tag)\n`);
    await page.keyboard.press("End");
    for (const part of ["#source", "#output", "#variables", "#ending"]) assert.match(await text(page, part), /<img/);
    assert.equal(await page.locator("img").count(), 0);
});

test("a student's page, sent alone, holds the replay of a counterexample", async () => {
    sharik("--lang", "en", "grade", path.join(root, "tests/corpus/s01"), "--part", "4", "--html", "class");
    rmSync(path.join(folder, "class/students/s01.part4.html"));
    const page = await open("class/students/s01.html");
    const shown = await page.locator(".board").first().locator("td").allTextContents();
    await page.locator(".replay summary").click();
    const replay = page.frameLocator(".replay iframe");
    await replay.locator("#field td").first().waitFor();
    assert.deepEqual(await replay.locator("#field td").allTextContents(), shown);
    assert.equal(await replay.locator("#verdict").textContent(), "wrong answer");
});

test("no page raised an error or used the network", () => assert.deepEqual(faults, []));
