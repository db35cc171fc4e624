({
  // What Playwright's storage state leaves out: sessionStorage, and the tokens that a server puts into the markup.
  secrets: () => [
    { ...sessionStorage },
    [...document.querySelectorAll("input[type=hidden], meta[name]")].map((each) => [
      each.name,
      each.value ?? each.content,
    ]),
  ],

  // Those of the page itself and of its links to its own site. A page may show one as text too.
  addresses: () => [location.href, ...new Set(dom.all("a[href]").filter((link) => link.origin === location.origin).map((link) => link.href))],
})
