// Lists what makes the page hard to read or to tap. `least` is the smallest text allowed, in pixels,
// and `target` the smallest control.
({ least, target }) => {
  const faults = new Set();
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.add("the page scrolls sideways");

  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".unseen, .skip, title, option, textarea") &&
    !element.closest("svg")?.closest("details:not([open]) > :not(summary)");

  // The part of a box that the scrolling and clipping boxes around an element leave in sight.
  function clipped({ left, top, right, bottom }, element) {
    for (let each = element; each !== document.body; each = each.parentElement) {
      const style = getComputedStyle(each);
      if (style.display === "none") return null;
      if (style.overflow !== "visible" && !each.ownerSVGElement && style.display !== "inline" || each.matches("svg")) {
        const box = each.getBoundingClientRect();
        [left, top] = [Math.max(left, box.left), Math.max(top, box.top)];
        [right, bottom] = [Math.min(right, box.right), Math.min(bottom, box.bottom)];
      }
      if (style.position === "fixed") break;
    }
    return right - left > 1 && bottom - top > 1 ? { left, top, right, bottom } : null;
  }

  // An opaque box that floats over other text on purpose.
  function layerOf(element) {
    for (let each = element; each; each = each.parentElement) {
      const floats = ["fixed", "sticky"].includes(getComputedStyle(each).position);
      if (floats || each.matches(".zoom-buttons, .menu .card, #menus, dialog, .sheet, .error")) return each;
    }
    return null;
  }

  const boxes = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    const text = node.data.trim().slice(0, 24);
    if (!text || !shown(element)) continue;
    const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    const range = new Range();
    range.selectNodeContents(node);
    for (const { left, top, right, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const upright = Math.abs(a) > Math.abs(b);
      const spare = Math.max(0, (upright ? bottom - top : right - left) - 0.72 * size) / 2;
      const [x, y] = upright ? [0.5, spare] : [spare, 0.5];
      const box = clipped({ left: left + x, top: top + y, right: right - x, bottom: bottom - y }, element);
      if (!box) continue;
      if (size < least - 0.005) faults.add(`small: “${text}” is ${size.toFixed(1)} px`);
      if (box.right > width || box.left < 0) faults.add(`off the side: “${text}”`);
      const picture = element.closest(".picture svg:not([data-showing=part])");
      if (picture && !element.closest(".key") && box.right - box.left < right - left - 2 * x - 2)
        faults.add(`cut by its picture: “${text}”`);
      boxes.push({ ...box, node, text, layer: layerOf(element) });
    }
  }
  for (const [index, one] of boxes.entries()) {
    for (const other of boxes.slice(index + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > 0.5 && down > 0.5 && one.node !== other.node && one.layer === other.layer)
        faults.add(`overlap: “${one.text}” and “${other.text}”`);
    }
  }

  for (const element of document.querySelectorAll("button, summary, select, input, .button, nav a")) {
    if (!shown(element) || element.matches(".term, [type=checkbox], [type=radio]")) continue;
    const box = element.getBoundingClientRect();
    const name = (element.ariaLabel ?? element.textContent).trim().slice(0, 24) || element.id;
    if (Math.min(box.width, box.height) < target - 0.5)
      faults.add(`small target: “${name}” is ${box.width.toFixed()}×${box.height.toFixed()}`);
    if (element.matches("button, .button") && element.scrollWidth > element.clientWidth + 1)
      faults.add(`overflows its button: “${name}”`);
  }
  return [...faults];
};
