// Makes one element's contents like another's. The nodes that are already there stay, so that the focus, the
// scroll position and a finger that is half-way through a tap are not lost.

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    // A fold that someone has opened stays open.
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

/**
 * @param {Element} shown
 * @param {ParentNode} wanted It is used up.
 */
export function morph(shown, wanted) {
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  fresh.forEach((node, index) => {
    const was = old[index];
    if (!was) return shown.append(node);
    // An element marked [data-own] draws its own contents.
    if (was.isEqualNode(node) || (was instanceof Element && was.matches("[data-own]"))) return;
    if (
      was instanceof Element && node instanceof Element && was.tagName === node.tagName && was.id === node.id
    ) {
      copyAttributes(was, node);
      morph(was, node);
    } else {
      was.replaceWith(node);
    }
  });
  for (const spare of old.slice(fresh.length)) spare.remove();
}
