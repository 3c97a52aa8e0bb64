// A teacher's whole job.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";

import { downloaded, folder, give, open, press, put, root, see, sharik, write } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const read = (/** @type {string} */ file) => readFileSync(path.resolve(folder, file), "utf8");
const solution = (/** @type {number} */ part) => read(path.join(root, `programs/solutions/part${part}.m3`));
const saved = async (/** @type {Page} */ page, /** @type {string} */ button) =>
    downloaded(page, () => press(page, button));

/** The text of each file in a zip. @param {string} file */
function unzip(file) {
    const [zip, texts] = [readFileSync(file), /** @type {string[]} */ ([])];
    for (let at = 0; zip.toString("latin1", at, at + 4) === "PK\x03\x04"; ) {
        const start = at + 30 + zip.readUInt16LE(at + 26) + zip.readUInt16LE(at + 28);
        at = start + zip.readUInt32LE(at + 18);
        texts.push(inflateRawSync(zip.subarray(start, at)).toString());
    }
    return texts;
}

test("a class is graded, corrected and decided, and its files are the command's", async () => {
    write("class/Первый/part1.m3", solution(1));
    write("class/Первый/part2.py", "import numpy\nprint(numpy.zeros(3))\n");
    write("class/Второй/part1.m3", solution(1));
    write("class/Второй/draft.txt", "stop(true)\n");
    const page = await open("class");
    await give(page, "Choose a folder", path.join(folder, "class"));
    await page.getByLabel(/^Part: .*draft/).selectOption("2");
    await press(page, "Settings");
    await press(page, "Add a scale of marks");
    const config = await saved(page, "Save");
    await press(page, "Files");
    await press(page, "Grade");

    await press(page, "Go through what waits");
    await see(page, "numpy");
    await put(page, solution(2));
    await page.keyboard.press("Control+Enter");
    await see(page, "With your edit");
    await page.locator("input[type=number]:focus").waitFor();
    await page.keyboard.type("80");
    await page.keyboard.press("Tab");
    await page.keyboard.type("<i>Идея верная</i>");
    await page.keyboard.press("Enter");
    await press(page, /^Likely copies/);
    await see(page, "Второй · Первый");

    await page.reload();
    await give(page, "Add files", write("Третий_1.m3", "stop(false)\n"));
    await press(page, "Grade");
    await page.getByRole("img", { name: "your decision" }).waitFor();
    const decisions = await saved(page, "My decisions");
    assert.match(read(decisions), /student = "Первый"\npart = 2\nscore = 0.8\ncomment = "<i>Идея верная<\/i>"/);

    const worksheet = write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 7,Первый,,100.00,\n",
    );
    const flags = ["--config", config, "--decisions", decisions, "--csv", "marks.csv", "--html", "pages"];
    const json = sharik(
        "grade",
        "class",
        "Третий_1.m3",
        ...flags,
        "--worksheet",
        worksheet,
        "--worksheet-out",
        "filled.csv",
        "--json",
    );
    assert.equal(read(await saved(page, "Everything, as JSON")), json);
    assert.equal(read(await saved(page, "Marks for Excel")), read("marks.csv"));
    assert.equal(
        read(await downloaded(page, () => give(page, "Fill in Moodle's worksheet", worksheet))),
        read("filled.csv"),
    );
    assert.ok(unzip(await saved(page, "Feedback for each student")).includes(read("pages/index.html")));

    await press(page, "Erase what is stored");
    await see(page, "Drop the class's work here");
    assert.equal(await page.evaluate(() => localStorage.length), 0);
});

for (const corpus of ["corpus", "corpus2"]) {
    test(`${corpus} gets the same results as natively, and grading can be cancelled`, async () => {
        cpSync(path.join(root, "tests", corpus), path.join(folder, corpus), { recursive: true });
        const page = await open("class");
        await give(page, "Choose a folder", path.join(folder, corpus));
        await press(page, "Grade");
        await press(page, "Cancel");
        await press(page, "Grade");
        assert.equal(read(await saved(page, "Everything, as JSON")), sharik("grade", corpus, "--json"));
    });
}

test("steps are counted as natively, so a tight limit cuts the same cases", async () => {
    cpSync(path.join(root, "tests/corpus"), path.join(folder, "tight"), { recursive: true });
    const config = write("tight.toml", "[limits]\nsteps = 1500\n");
    const page = await open("class");
    await give(page, "Choose a folder", path.join(folder, "tight"));
    await press(page, "Settings");
    await give(page, "Load", config);
    await see(page, "steps = 1500");
    await press(page, "Files");
    await press(page, "Grade");
    const json = read(await saved(page, "Everything, as JSON"));
    assert.match(json, /"step-limit"/);
    assert.equal(json, sharik("grade", "tight", "--config", config, "--json"));
});

test("folders and files can be dropped", async () => {
    const inner = write("dropped/Первый/part1.m3", solution(1));
    const files = [path.dirname(inner), write("dropped/Второй_2.m3", solution(2))];
    const page = await open("class");
    await see(page, "Drop the class's work here");
    const browser = await page.context().newCDPSession(page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
        const data = { items: [], files, dragOperationsMask: 1 };
        await browser.send("Input.dispatchDragEvent", { type, x: 680, y: 300, data });
    }
    await see(page, "Первый/part1.m3");
    await see(page, "Второй_2.m3");
});

test("a crash costs one part, which waits for the teacher", async () => {
    const files = [1, 2, 3].map(part => write(`Один/part${part}.m3`, solution(part)));
    const page = await open("class");
    // A worker that reaches its third stage, which is the second part, traps unless it was told to leave that out.
    await page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (/** @type {{ request: string }} */ letter) {
            const trap = (/** @type {MessageEvent} */ { data }) => {
                if (data.done === 3)
                    this.dispatchEvent(new MessageEvent("message", { data: { crash: "unreachable" } }));
            };
            // The page must hear of the stage first.
            const listen = () => this.addEventListener("message", trap);
            if (JSON.parse(letter.request).mark?.broken.length === 0) queueMicrotask(listen);
            postMessage.call(this, letter);
        };
    });
    await give(page, "Choose files or a zip", files);
    await press(page, "Grade");
    await see(page, "Go through what waits");
    const chips = await page.locator(".marks .chip").allTextContents();
    assert.deepEqual(
        chips.map(chip => chip.trim()),
        ["100%", "look", "100%", "", ""],
    );
});

test("a teacher's own task becomes a page for students, with nothing secret in it", async () => {
    write("sum/statement.md", "Add two numbers. </script>");
    write("sum/samples/1.in", "1 2\n");
    write("sum/samples/1.ans", "3\n");
    write("sum/secret/1.in", "70707 1\n");
    write("sum/secret/1.ans", "70708\n");
    const page = await open("class");
    await press(page, "Settings");
    await give(page, "Load my own task", path.join(folder, "sum"));
    await see(page, "tests: 2");
    const file = await saved(page, "Save a page for students");
    assert.ok(!/70707|id="sample"/.test(read(file).replace(/<script id="core".*/s, "")));

    const student = await open("", { file });
    await see(student, "Add two numbers. </script>");
    await put(student, "a, b = map(int, input().split())\nprint(a - b)\n");
    await press(student, "Check");
    await press(student, "Step through this case");
    await press(student, "On to a breakpoint");
    await student.locator(".output", { hasText: "-1" }).waitFor();
    await put(student, "a, b = map(int, input().split())\nprint(a + b)\n");
    await press(student, "Check");
    await see(student, "Tests passed: 1 of 1");
});
