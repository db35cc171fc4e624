// Runs in the page's own world, where development builds keep on each element where it is written.
// Gives a list of frames for each path. Lines count from 1 and columns from 0.
(request) => {
  const MOST_FRAMES = 12;
  const nameOf = (type) => type?.displayName || type?.name || (type?.render && nameOf(type.render)) || (type?.type && nameOf(type.type)) || "";
  const stem = (file) => file.match(/([^/\\]+)\.\w+$/)?.[1] ?? "";

  // The element's own tag, and then the tag of each component that rendered the one before.
  function react(element) {
    const frames = [];
    let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber$"))];
    for (let steps = 0; fiber && steps < MOST_FRAMES; steps++, fiber = fiber._debugOwner) {
      const component = nameOf(fiber._debugOwner?.type);
      const [written, caller] = [fiber._debugSource, fiber._debugStack?.stack.split("\n")[2]?.match(/(https?:\/\/\S+):(\d+):(\d+)\)?$/)];
      if (written) frames.push({ file: written.fileName, line: written.lineNumber, column: written.columnNumber - 1, component });
      else if (caller) frames.push({ script: caller[1], line: Number(caller[2]), column: caller[3] - 1, component });
      else frames.push({}); // a package made it
    }
    return frames;
  }

  // The parent component of what is passed into a slot is the one that has the slot, so the node's own is asked first.
  function vue(element) {
    const file = (element.__vnode?.ctx ?? element.__vueParentComponent)?.type.__file;
    return file ? [{ file, component: stem(file) }] : [];
  }

  function svelte(element) {
    const { file, line, column } = element.__svelte_meta?.loc ?? {};
    return file ? [{ file, line, column, component: stem(file) }] : [];
  }

  const frames = JSON.parse(request).map((path) => {
    try {
      const element = path.reduce((node, step) => (step < 0 ? (node.shadowRoot ?? node.contentDocument) : node.children[step]), document);
      return [react, vue, svelte].flatMap((framework) => framework(element));
    } catch {
      return [];
    }
  });
  return JSON.stringify(frames);
}
