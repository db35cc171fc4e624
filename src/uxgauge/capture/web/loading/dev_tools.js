// The buttons, badges and error overlays that development tools put on a page.
(() => {
  const WEBPACK_OVERLAY = "#webpack-dev-server-client-overlay";
  const TOOLS = {
    Astro: "astro-dev-toolbar",
    Django: "#djDebugRoot, #djDebug",
    Flask: "#flDebug",
    "Next.js": "nextjs-portal, #__next-build-watcher, #__next-prerender-indicator",
    Nuxt: "#nuxt-devtools-container",
    "PHP Debug Bar": "div.phpdebugbar",
    Symfony: "div.sf-toolbar",
    TanStack: '.tsqd-parent-container, .ReactQueryDevtools, .TanStackRouterDevtools, [data-testid="tanstack_devtools"]',
    Vue: "#__vue-devtools-container__, #vue-inspector-container",
    webpack: WEBPACK_OVERLAY,
  };
  const hiding = new CSSStyleSheet();
  hiding.replaceSync(`:is(${Object.values(TOOLS).join()}):not(#a#b#c) { display: none !important }`);

  const inShadow = (host, selector) => [...document.querySelectorAll(host)].flatMap((each) => [...(each.shadowRoot?.querySelectorAll(selector) ?? [])]);
  const textOf = (elements) => elements.map((each) => each.textContent).join(" ").trim();

  // The overlays of Next.js and webpack show errors at run time too. Those reach the console, and the page is measured.
  function nextError() {
    const isBuildError = /Build Error|Failed to compile/.test(textOf(inShadow("nextjs-portal", "[data-nextjs-dialog-header]")));
    if (isBuildError) return textOf(inShadow("nextjs-portal", "[data-nextjs-terminal]"));
    try {
      const { buildId, err } = JSON.parse(document.querySelector("script#__NEXT_DATA__").textContent);
      return buildId === "development" ? err.message : "";
    } catch {
      return "";
    }
  }

  function webpackError() {
    const text = document.querySelector(WEBPACK_OVERLAY)?.contentDocument?.body?.textContent ?? "";
    return /^Compiled with problems:.*?(ERROR.*)/s.exec(text.trim())?.[1] ?? "";
  }

  return {
    // Hides the tools if asked. Returns those that are on the page, and the text of a build error.
    check(hide) {
      const found = Object.keys(TOOLS).filter((name) => document.querySelector(TOOLS[name]));
      if (hide && found.length && !document.adoptedStyleSheets.includes(hiding)) document.adoptedStyleSheets.push(hiding);
      return { found, error: textOf(inShadow("vite-error-overlay", ".message, .file")) || nextError() || webpackError() };
    },

    show: () => void (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== hiding)),
  };
})();
