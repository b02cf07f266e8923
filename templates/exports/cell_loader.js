(async () => {
  const bytes = Uint8Array.from(atob(document.body.dataset.packed), (each) => each.charCodeAt(0));
  const unpacked = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  document.body.hidden = true;
  const player = await new Response(unpacked).text();
  document.open();
  document.write(player);
  document.close();
})();
