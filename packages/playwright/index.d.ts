import type {
  Page,
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestType,
} from "@playwright/test";

/** A defect that has been accepted. */
export interface Waiver {
  rule: string;
  /** One CSS selector or several. Without it, the rule is waived on the whole page. */
  locator?: string | readonly string[];
  reason: string;
}

export interface CheckOptions {
  /** Fail only on what is worse than the test's stored baseline. A string names one of a test's several baselines. */
  baseline?: boolean | string;
  /** The mildest level of a defect, or severity of a finding, that fails. Without a baseline it is "fault". */
  failOn?: "broken" | "fault" | "critical" | "high" | "medium" | "low" | null;
  /** The least reward, from 0 to 100. */
  min?: number;
  /** The points by which the reward may fall from the baseline's (0.5). */
  tolerance?: number;
  /** Let the page lack content that the baseline has. */
  allowRemoval?: boolean;
  waive?: readonly Waiver[];
  /** "empty" grades an empty state. */
  kind?: "content" | "empty" | "reading" | "component";
  /** Folders of further scorers, from the working folder. */
  scorers?: readonly string[];
}

export interface Defect {
  id: string;
  rule: string;
  level: "broken" | "fault" | "advice";
  locator: string;
  message: string;
  fix: string;
}

export interface CheckResult {
  /** From 0 to 100. */
  reward: number;
  defects: Defect[];
  /** Null where the page was not compared with a baseline. */
  verdict: "better" | "worse" | "unchanged" | null;
  /** The run folder, which holds `report.html` and `reward.json`. */
  folder: string;
}

export interface Ux {
  /**
   * Checks the page as it stands, and leaves it so. It fails the test on any `broken` defect or `fault`; with
   * `baseline`, only on what is worse than that. In a browser other than Chromium it gives `undefined`.
   */
  check(page: Page, options?: CheckOptions): Promise<CheckResult | undefined>;
}

export interface UxOptions {
  /** The program and its first arguments, such as `["uv", "run", "uxgauge"]`. By default, `uxgauge` on the PATH. */
  uxCommand: string | readonly string[];
}

export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & { ux: Ux },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions & UxOptions
>;
export { expect } from "@playwright/test";
