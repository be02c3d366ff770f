// What must hold of the layout in any scene and at any size.

/** Runs in the page, and lists what is cut off, covered or too small to read. */
export function layoutFaults() {
  const SLACK = 1.5;
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.dataset.pod ?? `${element.className || element.tagName} "${element.textContent.slice(0, 20)}"`;
  const isHiddenFromSight = (element) => getComputedStyle(element).clipPath === "inset(50%)";
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);

  const expectInside = (selector, boundsOf) => {
    for (const element of all(selector).filter((one) => !isHiddenFromSight(one))) {
      const [inner, outer] = [box(element), boundsOf(element)];
      const overhang = Math.max(outer.left - inner.left, inner.right - outer.right, outer.top - inner.top, inner.bottom - outer.bottom);
      if (overhang > SLACK) faults.push(`${name(element)} sticks out by ${overhang.toFixed(0)} px`);
    }
  };
  const expectApart = (selector) => {
    const elements = all(selector).filter((one) => !isHiddenFromSight(one));
    const boxes = elements.map(box);
    boxes.forEach((one, index) => {
      boxes.slice(0, index).forEach((other, otherIndex) => {
        const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
        const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
        if (across > SLACK && down > SLACK) faults.push(`${name(elements[index])} overlaps ${name(elements[otherIndex])}`);
      });
    });
  };

  const PANELS = "header > *, .caption, .lesson, .editor, .details, .stage, .transport > *, .timeline, .tabs, .drawer";
  expectInside(PANELS, () => viewport);
  expectApart(PANELS);
  expectInside("[data-pod], .outline, .row, .owner, .shelf > *", (element) => box(element.closest(".world")));
  expectInside(".station, .dial, .turn", (element) => box(element.closest(".stage")));
  expectInside(".column > *", (element) => box(element.parentElement));
  expectInside(".timeline > *, .editor .foot > button, .lesson .foot > *", (element) => box(element.closest(".panel")));
  expectApart("[data-pod], :not(.are-filled) > .outline, .owner, .column > *, .add-node, .shelf > *");
  expectApart(".station, .face, .api-server, .controller > *");

  for (const element of all(".said p, .reading .words").filter((one) => !isHiddenFromSight(one))) {
    const halfALine = parseFloat(getComputedStyle(element).fontSize) / 2;
    if (element.scrollHeight > element.clientHeight + halfALine) faults.push(`${name(element)} is cut short`);
  }
  for (const element of all(":is(.owner, .service) > b:has(+ .selector)").filter((one) => box(one.nextElementSibling).width > 1)) {
    const text = new Range();
    text.selectNodeContents(element);
    if (box(text).width - box(element).width > 0.02) faults.push(`${name(element)} is cut before its selector is`);
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const element of all("#app *:not(svg *)")) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (hasText && parseFloat(getComputedStyle(element).fontSize) < 14) faults.push(`${name(element)} is under 14 px`);
  }
  return faults;
}
