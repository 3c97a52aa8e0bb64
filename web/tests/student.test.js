// A student's whole job.

import assert from "node:assert/strict";
import { test } from "node:test";

import { downloaded, editorText, give, open, press, put, see, sharik } from "./support.js";

const RIGHT = "for x in range(size_x):\n    for y in range(size_y):\n        pop(x, y)\n";

test("the sample program runs from the first screen", async () => {
    const page = await open("");
    await press(page, "Sample program");
    await press(page, "Run");
    await see(page, "Popped: 14");
});

test("a slip is mended, a bug is found and stepped through, and the work is handed in", async () => {
    const page = await open("lab");
    await press(page, "Part 3");
    const wrong = RIGHT.replace("pop", "if get(x, y) > 1: pop");
    await put(page, wrong.replace("pop(x, y)", "pop(x, y"));
    await press(page, "Fix");
    assert.equal(await editorText(page), wrong);

    await press(page, "Check");
    await see(page, "wrong answer");
    await press(page, "Step through this case");
    await page.locator(".cm-line.current", { hasText: "for x" }).waitFor();
    await page.locator(".breakpoints .cm-gutterElement").nth(2).click();
    await press(page, "On to a breakpoint");
    await page.locator(".cm-line.current", { hasText: "pop" }).waitFor();
    assert.deepEqual(await page.locator(".variables tr").allTextContents(), ["x0", "y0"]);
    await page.keyboard.press("ArrowLeft");
    await page.locator(".cm-line.current", { hasText: "for y" }).waitFor();

    await put(page, RIGHT);
    await press(page, "Check");
    await see(page, "100%");
    await page.reload();
    assert.equal(await editorText(page), RIGHT);

    await press(page, "Save to hand in");
    await page.getByLabel("Your surname and name").fill("Ученик Первый");
    const zip = await downloaded(page, () => press(page, "Save"));
    const [student] = JSON.parse(sharik("grade", zip, "--json")).students;
    assert.deepEqual([student.name, student.parts[2].verdict], ["Ученик Первый", "accepted"]);

    const elsewhere = await open("lab");
    await give(elsewhere, "Open", zip);
    await see(elsewhere, "Pop them all");
    assert.equal(await editorText(elsewhere), RIGHT);
});

test("a program asks for its input, its output stays text, and an endless one can be stopped", async () => {
    const page = await open("lab");
    await press(page, "Sandbox");
    await put(page, 'name = input("Who? ")\nprint("<b>" + name + "</b>")\n');
    await press(page, "Run");
    await page.getByLabel("The program is waiting for a line").fill("me");
    await page.keyboard.press("Enter");
    await see(page, "<b>me</b>");
    assert.equal(await page.locator(".output").textContent(), "Who? me\n<b>me</b>\n");

    await put(page, "while True:\n    pass\n");
    await press(page, "Run");
    await press(page, "Stop");
    await put(page, "print(6 * 7)\n");
    await press(page, "Run");
    await page.locator(".output", { hasText: "42" }).waitFor();
});

test("the field is edited by keyboard, and played on", async () => {
    const page = await open("lab");
    await page.getByRole("button", { name: "x 0, y 0: 3" }).focus();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("5");
    await page.getByRole("button", { name: "x 1, y 0: 5" }).waitFor();
    await press(page, "Play");
    await press(page, "x 0, y 1: 2");
    await press(page, "x 0, y 2: 1");
    await see(page, "balls popped: 3");
});

test("the console keeps variables, indents a block, and reads a line", async () => {
    const page = await open("console");
    const line = page.getByLabel("A line of code");
    for (const text of ["total = 0", "for i in 1..3:", "total += i", "", "total * int(input())", "111"]) {
        await line.pressSequentially(text);
        await line.press("Enter");
    }
    await see(page, "666");
});

test("a Russian phone gets Russian, and nothing wider than itself", async () => {
    const page = await open("", { locale: "ru-RU", viewport: { width: 360, height: 740 }, hasTouch: true });
    for (const name of ["Задачи", "Консоль", "Игры", "Арена", "Учителю"]) {
        await page.locator("nav").getByText(name).click();
        await page.locator("main .card").first().waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    }
});
