// The site as a reader meets it: from file://, with no network.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { CERTIFICATES, HOSTILE, launch, proofcheck } from "./support.mjs";

const out = mkdtempSync(join(tmpdir(), "proofcheck-site-"));
const complaints = [];
let browser;

before(async () => {
  proofcheck("site", CERTIFICATES, "--drafts", "--out", join(out, "ours"));
  proofcheck("site", HOSTILE, "--out", join(out, "hostile"));
  browser = await launch();
});
after(async () => {
  await browser.close();
  rmSync(out, { recursive: true });
});

async function open(path, options = {}) {
  const page = await (await browser.newContext({ offline: true, ...options })).newPage();
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("requestfailed", (request) => request.failure().errorText.includes("ABORTED") || complaints.push(request.url()));
  await page.goto(pathToFileURL(join(out, path)).href);
  return page;
}

const pagesOf = (site) => readdirSync(join(out, site), { recursive: true }).filter((path) => path.endsWith(".html"));

test("from the index through the flowchart to an item and a step that it cites", async () => {
  const page = await open("ours/index.html");
  await page.click('a[href="pages/stochastic-bandits.html"]');
  const node = page.locator('.flowchart a[href*="/thm-"]').first();
  const item = (await node.getAttribute("href")).slice(2);
  await node.click();
  await page.waitForURL(`**${item}`);
  const tag = page.locator('main .tags a[href^="#step-"]').last();
  const label = await tag.textContent();
  await tag.hover();
  assert.equal(await page.textContent(".preview .label"), label);
  await tag.click();
  assert.equal(await page.textContent(":target > .label"), label);
  const { y } = await page.locator(":target").boundingBox();
  assert.ok(y > 40 && y < page.viewportSize().height);
  await page.click('.flowchart a[href="#step-1.1"]');
  assert.equal(await page.textContent(":target > .label"), "1.1");
});

test("search by title and by id, with the keyboard alone", async () => {
  const page = await open("ours/index.html");
  await page.keyboard.press("/");
  await page.keyboard.type("least MAXIMISER");
  await page.waitForSelector('.results a[href*="lem-etc-tie-rule"]');
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/items/lem-etc-tie-rule.html");
  await page.fill(".search input", "qqq");
  assert.match(await page.textContent(".results p"), /No title/);
  await page.fill(".search input", "lem-envelope-sum");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/items/lem-envelope-sum.html");
});

test("a claim shows its values on demand", async () => {
  const page = await open("ours/items/lem-log-lower-bounds.html");
  const shown = page.locator("section:not(.declared) .verdicts:visible, details .verdicts:visible");
  assert.equal(await shown.count(), 0);
  await page.locator(".claim.proved").last().press("Enter");
  assert.match(await shown.textContent(), /proved.*left side.*\d/s);
  await page.click('[data-shows="decided"]');
  assert.ok((await shown.count()) > 1);
});

test("the theme follows the system, and can be switched", async () => {
  const page = await open("ours/index.html", { colorScheme: "dark" });
  const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  assert.ok((await red()) < 50);
  await page.click(".theme");
  assert.ok((await red()) > 200);
});

test("no page is wider than a phone", async () => {
  const page = await open("ours/index.html", { viewport: { width: 360, height: 740 } });
  for (const path of pagesOf("ours")) {
    await page.goto(pathToFileURL(join(out, "ours", path)).href);
    assert.equal(await page.evaluate(() => document.fonts.ready.then(() => document.documentElement.scrollWidth)), 360, path);
  }
});

test("hostile text runs nothing", async () => {
  for (const path of pagesOf("hostile")) {
    const page = await open(join("hostile", path));
    await page.fill(".search input", "script");
    await page.waitForSelector(".results a");
    const live = await page.evaluate(() => [
      window.ran ?? 0,
      document.querySelectorAll("body :is(script, style, img, iframe, [onclick], [onload], [onmouseover])").length,
      [...document.links].filter((link) => !["file:", "https:"].includes(link.protocol)).length,
    ]);
    assert.deepEqual(live, [0, 0, 0], path);
  }
});

test("no script failed and no file was missing", () => assert.deepEqual(complaints, []));
