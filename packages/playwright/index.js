// The fixture `ux`. It lends the page to uxgauge, and turns the judgement into the test's result.
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { test: base, expect } = require("@playwright/test");
const { Worker } = require("./worker.js");

/** @import { Fixtures, Page, PlaywrightWorkerOptions, TestInfo } from "@playwright/test" */
/** @import { CheckOptions, CheckResult, Ux, UxOptions } from "." */

const LONGEST_NAME = 60;
/** More than uxgauge lets one page take. */
const LONGEST_CHECK_MS = 10 * 60_000;

/** The checks of one run of one test. */
class Checks {
  #worker;
  #info;
  #count = 0;
  #baselines = new Set();
  /** Why a check was left out, if one was. */
  skipped = "";

  /** @param {Worker} worker @param {TestInfo} info */
  constructor(worker, info) {
    this.#worker = worker;
    this.#info = info;
  }

  /** @param {Page} page @param {CheckOptions} given @returns {Promise<CheckResult | undefined>} */
  async check(page, { baseline = false, ...options } = {}) {
    const browser = page.context().browser()?.browserType().name() ?? "chromium";
    if (browser !== "chromium") {
      this.skipped = `uxgauge measures only Chromium's pages, and this one is in ${browser}.`;
      return undefined;
    }
    const { config, project } = this.#info;
    const name = baseline === false ? null : this.#baselineName(baseline);
    const file = name && this.#info.snapshotPath(name);
    const mode = config.updateSnapshots;
    const renews = !!file && (mode === "all" || mode === "changed" || project.ignoreSnapshots || !fs.existsSync(file));
    const label = `uxgauge-${++this.#count}`;
    const out = this.#info.outputPath(label);
    const request = { options, out, baseline: file, renews, viewport: page.viewportSize() };
    const judged = await this.#judged(page, { ...request, project: path.dirname(config.configFile ?? "./none") });

    await this.#info.attach(`${label}.html`, { path: judged.reportFile, contentType: "text/html" });
    if (judged.failure) throw new Error(judged.failure);
    const stored = fs.readFileSync(judged.rewardFile);
    // Playwright itself decides, by its mode, whether to write the baseline and whether that fails the test.
    if (name && renews && (judged.hasChanged || mode === "all")) expect(stored).toMatchSnapshot(name);
    const { reward, defects } = JSON.parse(stored.toString());
    return { reward, defects, verdict: judged.verdict, folder: out };
  }

  /** One that any file system takes. The hash keeps apart titles that differ only in what it leaves out. @param {true | string} baseline */
  #baselineName(baseline) {
    const words = [...this.#info.titlePath.slice(1), ...(baseline === true ? [] : [baseline])];
    const plain =
      words
        .join("-")
        .toLowerCase()
        .match(/[a-z0-9]+/g) ?? [];
    const hash = createHash("sha256").update(JSON.stringify(words)).digest("hex").slice(0, 8);
    const name = `ux-${plain.join("-").slice(0, LONGEST_NAME)}-${hash}.json`;
    if (this.#baselines.has(name)) {
      throw new Error('This test has used that baseline already. Give each a name, as in { baseline: "paid" }.');
    }
    this.#baselines.add(name);
    return name;
  }

  /** The time that it takes is not counted against the test. @param {Page} page @param {object} request */
  async #judged(page, request) {
    const session = await page.context().newCDPSession(page);
    let onCrash = () => {};
    /** A page that has crashed answers no call. */
    const crash = new Promise((_, reject) => {
      onCrash = () => reject(new Error("The page crashed."));
    });
    crash.catch(() => {});
    page.on("crash", onCrash);
    const began = Date.now();
    this.#addTime(LONGEST_CHECK_MS);
    try {
      return await this.#worker.check(request, (method, params) =>
        Promise.race([session.send(/** @type {any} */ (method), params), crash]),
      );
    } finally {
      this.#addTime(Date.now() - began - LONGEST_CHECK_MS);
      page.off("crash", onCrash);
      await Promise.race([session.detach(), crash]).catch(() => {}); // the page may have closed
    }
  }

  /** @param {number} milliseconds */
  #addTime(milliseconds) {
    if (this.#info.timeout) this.#info.setTimeout(Math.max(1, this.#info.timeout + milliseconds));
  }
}

/** @type {Fixtures<{ ux: Ux }, UxOptions & { _uxWorker: Worker }, {}, PlaywrightWorkerOptions>} */
const fixtures = {
  uxCommand: [process.env.UXGAUGE_COMMAND || "uxgauge", { scope: "worker", option: true }],

  _uxWorker: [
    async ({ uxCommand, browserName }, use) => {
      const worker = new Worker(uxCommand);
      if (browserName === "chromium") worker.start(); // it loads while the test goes to its page
      await use(worker);
      await worker.close();
    },
    { scope: "worker", box: true },
  ],

  ux: async ({ _uxWorker }, use, info) => {
    const checks = new Checks(_uxWorker, info);
    await use({ check: (page, options) => base.step("ux.check", () => checks.check(page, options), { box: true }) });
    // Only now, so that the test's other assertions still run in that browser, and can fail it.
    if (checks.skipped && info.status === "passed" && info.expectedStatus === "passed") {
      info.annotations.push({ type: "skip", description: checks.skipped });
      info.status = info.expectedStatus = "skipped";
    }
  },
};

/** @type {typeof import(".").test} */
exports.test = base.extend(fixtures);
exports.expect = expect;
