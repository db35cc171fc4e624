// Runs in the page's own world, where development builds keep on each element where it is written.
// Gives a list of frames for each path, and the maps of scripts that have no address to fetch.
// Lines count from 1 and columns from 0.
(/** @type {string} */ request) => {
  const MOST_FRAMES = 12;
  /** @type {Record<string, string>} */
  const maps = {};
  /** @type {(type: any) => string} */
  const nameOf = (type) =>
    type?.displayName || type?.name || (type?.render && nameOf(type.render)) || (type?.type && nameOf(type.type)) || "";
  /** @param {string} file */
  const stem = (file) => file.match(/([^/\\]+)\.\w+$/)?.[1] ?? "";

  // webpack, and so Next.js, runs each module from a string that ends in its map. A server's module is not in the page.
  /** @param {string} id */
  function mapOfModule(id) {
    const lists = Object.keys(window).filter((name) => name.startsWith("webpackChunk"));
    const chunks = lists.flatMap((name) => Reflect.get(window, name));
    const code = String(chunks.findLast((chunk) => chunk?.[1]?.[id])?.[1][id]);
    return code.match(/sourceMappingURL=(data:[\w/;=-]+,[\w+/=]+)/)?.[1] ?? "";
  }

  /** The place that made an element, from the stack that React 19.1 and later keep. @param {string} stack */
  function callerIn(stack) {
    const [, script, line, column] =
      stack.split("\n")[2]?.match(/((?:https?|webpack-internal):\/\/.+):(\d+):(\d+)\)?$/) ?? [];
    if (!script) return null;
    const place = { script, line: Number(line), column: Number(column) - 1 };
    const id = script.match(/^webpack-internal:\/\/\/(.+)/)?.[1];
    if (!id) return place;
    maps[script] ??= mapOfModule(id);
    return { ...place, file: id.replace(/^\([\w-]+\)\/|\?\d+$/g, "") };
  }

  // The element's own tag, and then the tag of each component that rendered the one before.
  /** @param {any} element */
  function react(element) {
    const frames = [];
    let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber$")) ?? ""];
    for (let steps = 0; fiber && steps < MOST_FRAMES; steps++, fiber = fiber._debugOwner) {
      const component = nameOf(fiber._debugOwner?.type ?? fiber._debugOwner); // a server's component has no fiber
      const [written, caller] = [fiber._debugSource, callerIn(fiber._debugStack?.stack ?? "")];
      if (written) {
        frames.push({ file: written.fileName, line: written.lineNumber, column: written.columnNumber - 1, component });
      } else if (caller) frames.push({ ...caller, component });
      else if ("_debugSource" in fiber || "_debugStack" in fiber)
        frames.push({}); // a package made it
      else frames.push({ component }); // React 19.0 keeps no place
    }
    return frames;
  }

  // The parent component of what is passed into a slot is the one that has the slot, so the node's own is asked first.
  /** @param {any} element */
  function vue(element) {
    const file = (element.__vnode?.ctx ?? element.__vueParentComponent)?.type.__file;
    return file ? [{ file, component: stem(file) }] : [];
  }

  // Before version 5, Svelte counts lines from 0, and gives the offset `char` too.
  /** @param {any} element */
  function svelte(element) {
    const { file, line, column, char } = element.__svelte_meta?.loc ?? {};
    return file ? [{ file, line: char === undefined ? line : line + 1, column, component: stem(file) }] : [];
  }

  /** @type {(node: any, step: number) => any} */
  const inward = (node, step) => (step < 0 ? (node.shadowRoot ?? node.contentDocument) : node.children[step]);
  const frames = JSON.parse(request).map((/** @type {number[]} */ path) => {
    try {
      const element = path.reduce(inward, document);
      return [...react(element), ...vue(element), ...svelte(element)];
    } catch {
      return [];
    }
  });
  return JSON.stringify({ frames, maps });
};
