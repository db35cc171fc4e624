// The conditions under which someone else's page is shown.
({
  conditions() {
    const { width, height, scale } = /** @type {VisualViewport} */ (visualViewport);
    // A phone lays a wide page out in a window larger than its screen. Elsewhere, only the window includes scrollbars.
    const isPhone = Math.abs(width * scale - screen.width) < 1 && innerWidth !== screen.width;
    return {
      url: location.href,
      width: isPhone ? screen.width : innerWidth,
      height: isPhone ? Math.round(height * scale) : innerHeight,
      touch: matchMedia("(pointer: coarse)").matches,
      dark: matchMedia("(prefers-color-scheme: dark)").matches,
      reducesMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
    };
  },
});
