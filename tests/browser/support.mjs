import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const CERTIFICATES = inRepository("certificates");
export const HOSTILE = inRepository("tests/drawing/hostile");

export const proofcheck = (...args) => execFileSync(process.env.PROOFCHECK, args, { encoding: "utf8" });

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
