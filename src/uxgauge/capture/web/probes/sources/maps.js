// Follows source maps. Nothing is fetched from, or by way of, any origin but the page's own.
(() => {
  const LARGEST = 30e6;
  const SECONDS = 5;
  const maps = new Map();

  async function text(url) {
    if (url.startsWith("data:")) {
      const [head, data] = [url.slice(0, url.indexOf(",")), url.slice(url.indexOf(",") + 1)];
      if (!head.endsWith(";base64")) return decodeURIComponent(data);
      const bytes = atob(data);
      return /[\x80-\xff]/.test(bytes) ? new TextDecoder().decode(Uint8Array.from(bytes, (each) => each.charCodeAt(0))) : bytes;
    }
    if (new URL(url).origin !== location.origin) throw new Error("another origin");
    const response = await fetch(url, { mode: "same-origin", cache: "force-cache", signal: AbortSignal.timeout(1000 * SECONDS) });
    let whole = "";
    const parts = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part; !(part = await parts.read()).done; ) {
      if ((whole += part.value).length > LARGEST) {
        await parts.cancel();
        throw new Error("too large");
      }
    }
    return whole;
  }

  // A script's map is named by the script's last comment.
  async function load(url, mapUrl) {
    if (!mapUrl) {
      const script = await text(url);
      [, mapUrl] = script.slice(script.lastIndexOf("//# sourceMappingURL=")).match(/=(\S+)/);
    }
    const isInline = mapUrl.startsWith("data:");
    const address = isInline ? url : new URL(mapUrl, url).href;
    return { address, map: new traceMapping.AnyMap(await text(isInline ? mapUrl : address)) };
  }

  // Gives the places of the positions, null for each that the map lacks, and the text of each source among them.
  async function trace(url, mapUrl, positions) {
    const texts = {};
    try {
      const key = `${url} ${mapUrl}`;
      const { address, map } = await (maps.get(key) ?? maps.set(key, load(url, mapUrl)).get(key));
      const places = positions.map(([line, column]) => {
        const found = traceMapping.originalPositionFor(map, { line, column });
        if (!found.source) return null;
        const source = /^([a-z-]+:|\/)/i.test(found.source) ? found.source : new URL(found.source, address).href;
        texts[source] = traceMapping.sourceContentFor(map, found.source)?.toWellFormed() ?? null;
        return [source, found.line, found.column];
      });
      return { places, texts };
    } catch {
      return { places: positions.map(() => null), texts }; // it is missing, refused or broken
    }
  }

  return { trace: async (requests) => JSON.stringify(await Promise.all(requests.map((each) => trace(...each)))) };
})();
