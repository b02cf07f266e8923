// Keeps a table's lit row in sight, and its chief cell. scrollIntoView would scroll the page too.
function showLitRows() {
  for (const row of document.querySelectorAll(".scroll.follows tr.next")) {
    const list = row.closest(".scroll");
    list.scrollTop = row.offsetTop + row.offsetHeight * 1.5 - list.clientHeight;
    const cell = row.querySelector(".focus");
    if (cell) list.scrollLeft = cell.offsetLeft + cell.offsetWidth * 1.5 - list.clientWidth;
  }
}
document.addEventListener("htmx:after:swap", showLitRows);
addEventListener("resize", showLitRows);
requestAnimationFrame(showLitRows);
document.fonts.ready.then(showLitRows);
