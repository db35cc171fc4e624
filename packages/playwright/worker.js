// The Python process that measures and judges. src/uxgauge/api/playwright_worker.py describes the messages.
const { spawn } = require("node:child_process");
const { createInterface } = require("node:readline");

const PROTOCOL = 1;
const KEPT_ERROR_OUTPUT = 2000;
const CLOSING_MS = 5000;
const HOW_TO_INSTALL =
  "Install it with `pip install .` in the clone of uxgauge that this package came from; it needs Python 3.11 or newer. " +
  "If it is in a virtual environment, activate that, or set UXGAUGE_COMMAND or the option `uxCommand` to its path.";

/**
 * @typedef {(method: string, params: object) => Promise<unknown>} Send
 * @typedef {object} Judged
 * @property {string} failure Empty if the page passes.
 * @property {boolean} hasChanged The baseline that may be renewed is missing or out of date.
 * @property {import(".").CheckResult["verdict"]} verdict
 * @property {string} rewardFile
 * @property {string} reportFile
 */

class PythonProcess {
  #child;
  #lines;
  #errorOutput = "";
  #isGreeted = false;
  /** Why it has ended, once it has. @type {Promise<string>} */
  #ending;
  hasEnded = false;

  /** @param {readonly string[]} command */
  constructor([program, ...rest]) {
    this.#child = spawn(program, [...rest, "playwright-worker"], { windowsHide: true });
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    this.#child.stdin.on("error", () => {}); // its ending says why
    this.#child.stderr.setEncoding("utf8").on("data", (text) => {
      this.#errorOutput = (this.#errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
    });
    this.#ending = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve(`${program} could not be started: ${error.message}.`));
      this.#child.on("close", (code, signal) => resolve(`${program} ended with ${signal ?? `exit code ${code}`}.`));
    }).finally(() => {
      this.hasEnded = true;
    });
  }

  /** @param {object} request @param {Send} send @returns {Promise<Judged>} */
  async check(request, send) {
    if (!this.#isGreeted && (await this.#read()).protocol !== PROTOCOL) {
      await this.close();
      throw new Error(`This package and the installed uxgauge are of different releases. ${HOW_TO_INSTALL}`);
    }
    this.#isGreeted = true;
    this.#write({ check: request });
    for (;;) {
      const { id, method, params, result, error } = await this.#read();
      if (result) return result;
      if (!method) throw new Error(error);
      send(method, params).then(
        (answer) => this.#write({ id, result: answer ?? {} }),
        (failure) => this.#write({ id, error: { message: failure.message } }),
      );
    }
  }

  async close() {
    this.#child.stdin.end();
    const impatience = setTimeout(() => this.#child.kill("SIGKILL"), CLOSING_MS);
    await this.#ending;
    clearTimeout(impatience);
  }

  /** @param {object} message */
  #write(message) {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async #read() {
    for (let line = await this.#lines.next(); !line.done; line = await this.#lines.next()) {
      // A launcher, or a module as it is imported, may print before the channel is its own.
      if (this.#isGreeted || line.value.startsWith('{"protocol"')) return JSON.parse(line.value);
    }
    const said = `${await this.#ending} ${this.#errorOutput}`.trim();
    throw new Error(this.#isGreeted ? said : `uxgauge is missing or too old. ${HOW_TO_INSTALL}\n\n${said}`);
  }
}

/** Keeps one process warm, and starts another if it dies. Checks take turns. */
class Worker {
  #command;
  /** @type {PythonProcess | undefined} */
  #process;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {string | readonly string[]} command */
  constructor(command) {
    this.#command = [command].flat();
  }

  start() {
    if (!this.#process || this.#process.hasEnded) this.#process = new PythonProcess(this.#command);
    return this.#process;
  }

  /** @param {object} request @param {Send} send */
  check(request, send) {
    const judged = this.#turn.then(() => this.start().check(request, send));
    this.#turn = judged.catch(() => {});
    return judged;
  }

  async close() {
    await this.#process?.close();
  }
}

exports.Worker = Worker;
