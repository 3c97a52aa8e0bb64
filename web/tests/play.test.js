// The games and the arena.

import assert from "node:assert/strict";
import { test } from "node:test";

import { editorText, open, press, put, see, sharik, write } from "./support.js";

test("a game is changed, played by its keys, and ends", async () => {
    const page = await open("games");
    await page.getByRole("link", { name: /snake/ }).click();
    await press(page, "Change the code");
    await put(page, 'print("begun")\nwhile not pressed(left):\n    draw(0, 0, "█", "red")\n    next_frame()\n');
    await press(page, "Start again");
    await page.locator(".output", { hasText: "begun" }).waitFor();
    const corner = await page.evaluate(() => [
        ...(document.querySelector("canvas")?.getContext("2d")?.getImageData(1, 1, 1, 1).data ?? []),
    ]);
    assert.deepEqual(corner, [255, 0, 0, 255]);
    await page.keyboard.press("ArrowLeft");
    await see(page, "The game has ended.");
});

test("the arena ranks the bots as the command does", async () => {
    const page = await open("arena");
    await page.getByLabel("Rounds").fill("2");
    await press(page, "Fight");
    await page.locator(".own").waitFor();
    const { bots } = JSON.parse(
        sharik("arena", write("mine.js", await editorText(page)), "--bundled", "--rounds", "2", "--json"),
    );
    assert.deepEqual(
        await page.locator(".bar").allTextContents(),
        bots.map((/** @type {{ worth: number }} */ bot) => Math.round(bot.worth).toLocaleString("en")),
    );
});
