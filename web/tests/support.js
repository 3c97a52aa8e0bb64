// Opens target/dist/sharik.html from `file://` in headless Chromium. SHARIK names the command to compare it with,
// and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(path.join(tmpdir(), "sharik-app-"));

const onPath = (process.env.PATH ?? "").split(path.delimiter).map(directory => path.join(directory, "chromium"));
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(file => existsSync(file)),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    env: { ...process.env, LC_ALL: "C.UTF-8" },
});
/** @type {string[]} Script errors, breaches of the page's policy, and requests for anything but a file. */
const faults = [];

afterEach(async () => {
    await Promise.all(browser.contexts().map(context => context.close()));
    assert.deepEqual(faults.splice(0), []);
});

after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

/**
 * In a browser that has stored nothing.
 * @param {string} screen
 * @param {{ file?: string } & import("playwright-core").BrowserContextOptions} options
 */
export async function open(screen, { file = path.join(root, "target/dist/sharik.html"), ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-GB", ...options });
    // Only a test that fails waits this long.
    page.setDefaultTimeout(120_000);
    page.on("pageerror", error => faults.push(error.message));
    page.on("console", message => message.type() === "error" && faults.push(message.text()));
    page.on("request", request => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    page.on("dialog", dialog => dialog.accept());
    await page.goto(`${pathToFileURL(file).href}#${screen}`);
    return page;
}

/** Gives what it prints. @param {string[]} words */
export function sharik(...words) {
    const command = path.resolve(root, process.env.SHARIK ?? "target/debug/sharik");
    const done = spawnSync(command, ["--lang", "en", ...words], { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });
    assert.equal(done.status, 0, String(done.error ?? done.stderr));
    return done.stdout;
}

/** Gives the file's whole path. @param {string} name @param {string} text */
export function write(name, text) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
}

/** @param {Page} page @param {string | RegExp} name */
export function press(page, name) {
    return page.getByRole("button", { name, exact: true }).first().click();
}

/** Waits until a text is shown. @param {Page} page @param {string | RegExp} text */
export function see(page, text) {
    return page.getByText(text).first().waitFor();
}

/** Replaces the editor's text. @param {Page} page @param {string} text */
export async function put(page, text) {
    await page.locator(".cm-content").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
}

/** @param {Page} page */
export async function editorText(page) {
    return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** Presses a button that asks for files. @param {Page} page @param {string} button @param {string | string[]} files */
export async function give(page, button, files) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
    await chooser.setFiles(files);
}

/** Gives the path of the file that an action downloads. @param {Page} page @param {() => Promise<void>} action */
export async function downloaded(page, action) {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    const file = path.join(folder, "downloads", download.suggestedFilename());
    await download.saveAs(file);
    return file;
}
