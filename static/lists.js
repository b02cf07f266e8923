// Keeps the lit row of a game's table in sight. scrollIntoView would scroll the page too.
function showLitRows() {
  for (const row of document.querySelectorAll(".scroll.follows tr.next")) {
    const list = row.closest(".scroll");
    list.scrollTop = row.offsetTop + row.offsetHeight * 1.5 - list.clientHeight;
  }
}
document.addEventListener("htmx:after:swap", showLitRows);
addEventListener("resize", showLitRows);
requestAnimationFrame(showLitRows);
