// Runs in the page's own world. It tells our isolated world of the effects that neither the DOM nor the network shows,
// and refuses those that would reach beyond the tab.
() => {
  /** @param {string} effect */
  const tell = (effect) => dispatchEvent(new CustomEvent("uxgauge-effect", { detail: effect }));

  /** @type {(owner: any, names: string, effect: string, instead?: (call: () => unknown, values: any[]) => unknown) => void} */
  function watch(owner, names, effect, instead = (/** @type {() => unknown} */ call) => call()) {
    for (const name of names.split(" ").filter((each) => typeof owner?.[each] === "function")) {
      owner[name] = new Proxy(owner[name], {
        apply(target, self, values) {
          tell(effect);
          return instead(() => Reflect.apply(target, self, values), values);
        },
      });
    }
  }
  /** @param {string} name */
  const prototype = (name) => Reflect.get(window, name)?.prototype;
  const never = () => new Promise(() => {});

  watch(prototype("Storage"), "setItem removeItem clear", "storage");
  watch(prototype("IDBObjectStore"), "add put delete clear", "storage");
  watch(prototype("History"), "pushState replaceState", "history");
  watch(prototype("Worker"), "postMessage", "message");
  watch(prototype("BroadcastChannel"), "postMessage", "message");
  watch(window, "scroll scrollTo scrollBy", "scroll");
  watch(prototype("Element"), "scroll scrollTo scrollBy scrollIntoView", "scroll");
  watch(prototype("HTMLMediaElement"), "play pause", "sound");
  watch(prototype("AudioScheduledSourceNode"), "start stop", "sound");
  watch(prototype("AudioBufferSourceNode"), "start", "sound");
  watch(prototype("AudioContext"), "resume suspend", "sound");
  watch(prototype("SpeechSynthesis"), "speak cancel", "sound", () => {});
  watch(prototype("Navigator"), "vibrate", "sound");
  watch(prototype("Clipboard"), "write writeText", "clipboard", async () => {});
  watch(prototype("Document"), "execCommand", "clipboard", (call, [name]) => /copy|cut/i.test(name) || call());

  watch(window, "open print close", "asked", () => null);
  watch(window, "showOpenFilePicker showSaveFilePicker showDirectoryPicker", "asked", never);
  watch(Reflect.get(window, "Notification"), "requestPermission", "asked", never);
  watch(prototype("Geolocation"), "getCurrentPosition watchPosition", "asked", () => 0);
  watch(prototype("MediaDevices"), "getUserMedia getDisplayMedia", "asked", never);
  watch(prototype("CredentialsContainer"), "get create", "asked", never);
  watch(prototype("Clipboard"), "read readText", "asked", never);
  watch(prototype("Navigator"), "share", "asked", never);
  watch(prototype("Element"), "requestFullscreen webkitRequestFullscreen requestPointerLock", "asked", never);
  watch(prototype("HTMLInputElement"), "showPicker", "asked", () => {});
  watch(prototype("History"), "back forward go", "left", () => {});

  // A form that is posted goes on to the guard, which counts it.
  Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
    if (event.destination.sameDocument || event.formData) return;
    tell(event.downloadRequest === null && event.destination.url.startsWith("http") ? "left" : "asked");
    event.preventDefault();
  });
};
