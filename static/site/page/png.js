// Draws an exported SVG as a PNG, which a worker cannot do.
export async function drawPng(svg, zoom) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(image.naturalWidth * zoom, image.naturalHeight * zoom);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return await (await canvas.convertToBlob()).arrayBuffer();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
