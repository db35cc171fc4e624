// Adds CSS that is being tried, before the page's own scripts run. It comes after every sheet of the page, as one that
// is linked last would, and like such a sheet it reaches no frame and no shadow root.
(css) => {
  if (window !== top) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const adopt = () => {
    document.adoptedStyleSheets = [...document.adoptedStyleSheets.filter((each) => each !== sheet), sheet];
  };
  adopt();
  addEventListener("load", adopt); // the page may have replaced the list meanwhile
}
