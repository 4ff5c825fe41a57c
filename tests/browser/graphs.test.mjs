// Mermaid and Graphviz must accept every graph, and find in it the nodes that we meant.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { after, before, test } from "node:test";
import { CERTIFICATES, HOSTILE, inRepository, launch, proofcheck } from "./support.mjs";

// LIBRARY names another library, whose pages are then all read as well.
const libraries = [CERTIFICATES, HOSTILE, process.env.LIBRARY].filter(Boolean);
let browser, page;

before(async () => {
  browser = await launch();
  page = await (await browser.newContext({ offline: true })).newPage();
  await page.addScriptTag({ path: inRepository("tests/browser/node_modules/mermaid/dist/mermaid.min.js") });
});
after(() => browser.close());

const draw = (scope, format) => proofcheck("graph", ...scope, "--format", format);

const renderMermaid = (text) =>
  page.evaluate(async (text) => {
    document.body.innerHTML = (await mermaid.render("figure", text)).svg;
    return [...document.querySelectorAll(".node")].map((node) => node.textContent);
  }, text);

async function assertAccepted(scope) {
  const { nodes, edges, teaching_edges } = JSON.parse(draw(scope, "json"));
  const expected = [nodes.length, edges.length + teaching_edges.length];
  await renderMermaid(draw(scope, "mermaid"));
  const parsed = await page.evaluate(() =>
    [".node[data-id^='n']", ".flowchart-link"].map((selector) => document.querySelectorAll(selector).length),
  );
  assert.deepEqual(parsed, expected, `Mermaid on ${scope}`);
  const plain = execFileSync("dot", ["-Tplain"], { input: draw(scope, "dot"), encoding: "utf8" }).split("\n");
  const count = (word) => plain.filter((line) => line.startsWith(word) && !line.includes('"legend/')).length;
  assert.deepEqual([count("node "), count("edge ")], expected, `Graphviz on ${scope}`);
  const isWellFormed = (svg) => !new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("parsererror, script");
  assert.ok(await page.evaluate(isWellFormed, draw(scope, "svg")), `SVG of ${scope}`);
}

for (const library of libraries) {
  test(`the pages of ${library}`, async (t) => {
    await assertAccepted([library, "--pages"]);
    const { nodes } = JSON.parse(draw([library, "--pages"], "json"));
    for (const { id } of nodes) await assertAccepted([library, "--page", id]);
    t.diagnostic(`${nodes.length} pages accepted`);
  });
}

test("every cone of our library, and some proofs", async () => {
  for (const file of readdirSync(`${CERTIFICATES}/items`)) await assertAccepted([CERTIFICATES, "--cone", file]);
  for (const id of ["lem-envelope-sum", "lem-log-lower-bounds"]) await assertAccepted([CERTIFICATES, "--item", id]);
  await assertAccepted([HOSTILE, "--item", "lem-markup"]);
});

test("Mermaid shows a hostile title as it was written", async () => {
  const labels = (await renderMermaid(draw([HOSTILE, "--cone", "lem-markup"], "mermaid"))).join("").replaceAll(" ", "");
  for (const text of ["<script>window.ran=1</script>", "&amp;", "`code`", "__bold__", "stylea:#fff;"]) {
    assert.ok(labels.includes(text), `${text} in ${labels}`);
  }
  assert.equal(await page.evaluate(() => window.ran), undefined);
});
