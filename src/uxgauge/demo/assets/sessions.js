// The transcripts. A turn is something the user said, a reply, a tool call or a block of code.
const you = (text) => ({ kind: "you", text });
const reply = (text) => ({ kind: "reply", text });
const tool = (name, detail, output) => ({ kind: "tool", name, detail, output });
const code = (name, output) => ({ kind: "code", name, output });

export const sessions = {
  empty: { title: "New session", turns: [] },
  short: {
    title: "Slow search",
    turns: [
      you("Why is the search page slow on the first load?"),
      reply("It fetches every product before it draws the first one. With 12,000 products, that takes about four seconds."),
      reply("The list needs only twenty rows at a time. I can add paging to the query and load the rest as you scroll."),
      you("Do that, and keep the filters working."),
      reply("Done. The first rows now show in 180 ms, and all the filter tests still pass."),
    ],
  },
  tool: {
    title: "Failing tests",
    turns: [
      you("Run the tests and fix what fails."),
      tool("Ran the tests", "1 failed", "41 passed, 1 failed\ntest_refund_rounding\n  expected 10.05\n  received 10.04"),
      reply("The refund is rounded before the tax is added. I will round once, at the end."),
      tool("Edited refund.py", "2 lines", "- round(net) + tax\n+ round(net + tax)"),
      reply("All 42 tests pass now."),
    ],
  },
  long: {
    title: "Release plan",
    turns: [
      you("What is left before we can release?"),
      reply("Three things: the migration for the orders table, the new export format, and the notes for people who upgrade."),
      you("Start with the migration. Is it safe to run twice?"),
      reply("Yes. It checks for the column before it adds one, and it copies rows in batches of a thousand, so a second run picks up where the first stopped."),
      tool("Ran the migration", "8 seconds", "copied 48,200 rows\nskipped 0"),
      you("Good. What about the export?"),
      reply("Old files still open. The reader looks at the version in the first line and converts dates on the way in."),
      reply("I tried it on the six sample files from last year. Each gives the same totals as before."),
      you("Then draft the upgrade notes."),
      reply("They are in the docs folder now. They cover the migration, the export format, and how to go back if something looks wrong."),
      you("Thanks. Tag the release when the build is green."),
      reply("The build passed, and version 2.4 is tagged. Nothing else is waiting."),
    ],
  },
  code: {
    title: "Retry helper",
    turns: [
      you("Write a small retry helper with a growing delay."),
      reply("This one doubles the wait after each failure, and raises the last error if every try fails."),
      code(
        "retry.py",
        "def retry(call, tries=4, wait=0.5):\n    for left in reversed(range(tries)):\n        try:\n            return call()\n        except OSError:\n            if not left:\n                raise\n            sleep(wait)\n            wait *= 2",
      ),
      reply("It catches only network and file errors, so a real bug still fails at once."),
    ],
  },
};
