// The first column stays put, and would hide part of a value unless a whole column begins beside it.
function leftToShow(cell, list) {
  const [first, ...others] = cell.parentElement.cells;
  const least = cell.offsetLeft + cell.offsetWidth - list.clientWidth;
  const starts = others.map((each) => each.offsetLeft - first.offsetWidth);
  return starts.find((left) => left >= least) ?? least;
}

// Keeps a table's lit row in sight, and its chief cell. scrollIntoView would scroll the page too.
function showLitRows() {
  for (const row of document.querySelectorAll(".scroll.follows tr.next")) {
    const list = row.closest(".scroll");
    list.scrollTop = row.offsetTop + row.offsetHeight * 1.5 - list.clientHeight;
    const cell = row.querySelector(".focus");
    if (cell) list.scrollLeft = leftToShow(cell, list);
  }
}
document.addEventListener("htmx:after:swap", showLitRows);
addEventListener("resize", showLitRows);
requestAnimationFrame(showLitRows);
document.fonts.ready.then(showLitRows);
