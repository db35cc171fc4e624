// Finds the images that the browser has given up on, and measures the others.
({
  // Each as the attributes that tell it from the others, and the address that was tried.
  async broken() {
    // A drawing without a size of its own has no natural width either, but it can be decoded.
    const suspects = dom.all("img").filter((image) => image.complete && !image.naturalWidth);
    const LONGEST_DECODING_MS = 3000;
    const decoded = await Promise.allSettled(suspects.map((image) => dom.atMost(LONGEST_DECODING_MS, image.decode())));
    return suspects
      .filter((_, at) => decoded[at].status === "rejected")
      .map((image) => [image.getAttribute("src"), image.getAttribute("srcset"), image.currentSrc || image.src]);
  },

  // The natural size of each image that loaded. A drawing scales without loss, so it is left out.
  bitmaps() {
    return dom
      .all("img")
      .filter((image) => image.naturalWidth && image.naturalHeight && !/^data:image\/svg|[./]svgz?($|[?#])/i.test(image.currentSrc))
      .map((image) => [image.getAttribute("src"), image.getAttribute("srcset"), image.naturalWidth, image.naturalHeight]);
  },
});
